"""What `solve` promises: honest statuses, limits, refusals, and users' own constraints."""

import gc
import json
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import FrozenInstanceError, replace
from decimal import Decimal
from fractions import Fraction

import pytest
import z3
from hypothesis import given, settings
from random_puzzles import puzzles, verdict

from smtjugs import (
    Interrupted,
    Puzzle,
    PuzzleError,
    Result,
    Status,
    Unsupported,
    explain,
    solve,
    to_json,
    to_svg,
    to_text,
)
from smtjugs.bounds.bound import Bound
from smtjugs.running import run, z3_session
from smtjugs.search import limits as search

ENGINES = ["auto", "smt", "smt-plain", "bezout", "astar", "bfs"]
DIE_HARD = Puzzle((3, 5), 4)
HARD = Puzzle((10007, 21013, 33331, 47059), goal="A == 5000 and B == 7000", forbid="fill:C")
MANY_JUGS = Puzzle([7**20 % (10**15 + 9973 * n * n) for n in range(26)], 123456789)


def test_z3_answers_the_classic():
    result = solve(DIE_HARD)
    assert (result.status, result.engine, result.length) == (Status.OPTIMAL, "smt", 6)
    assert result.plan[0] == ("fill:B", (0, 5))
    assert result.reason == "Z3 refuted every plan of 5 moves or fewer. Z3 found this plan."


@pytest.mark.parametrize(
    ("engine", "puzzle"),
    [
        *((engine, DIE_HARD) for engine in ("auto", "smt", "smt-plain")),
        ("smt", Puzzle((3001, 5003, 70001), 4004)),
    ],
)
def test_z3_refutes_every_horizon_below_a_short_plan(engine, puzzle):
    verdicts = [(each.moves, each.verdict) for each in solve(puzzle, engine).horizons]
    assert verdicts == [*((moves, "unsat") for moves in range(6)), (6, "sat")]


def test_the_reason_credits_z3_with_the_horizons_that_it_saw():
    result = solve(Puzzle((307, 211, 101), 150, forbid="pour:A:B"), "smt")
    assert [horizon.moves for horizon in result.horizons] == [30, 31, 32, 33, 34]
    assert result.reason == (
        "The distance table shows that every plan needs at least 30 moves. "
        "Z3 refuted every plan of 30 to 33 moves. Z3 found this plan."
    )


def test_optimal_takes_a_plan_that_meets_the_proved_bound():
    plan, attempt = solve(DIE_HARD).plan, run.Run(DIE_HARD, "smt")
    statuses = [attempt.prove(Bound(n)) or attempt.conclude(plan).status for n in (5, 6)]
    assert statuses == [Status.FEASIBLE, Status.OPTIMAL]
    attempt.prove(7)
    with pytest.raises(AssertionError, match="costs less"):
        attempt.conclude(plan)


def test_puzzles_are_immutable_values():
    puzzle = Puzzle([3, 5], 4, forbid=["Fill b"], limit={"pour": 9})
    assert puzzle == pickle.loads(pickle.dumps(puzzle)) == Puzzle(**puzzle.to_dict())
    assert len({puzzle, Puzzle((3, 5), "4", forbid="fill:B", limit=["pour=9"])}) == 1
    with pytest.raises(FrozenInstanceError):
        puzzle.target = 1


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("puzzle", "length"),
    [
        (Puzzle([0], 0), 0),
        (Puzzle([7], 7), 1),
        (Puzzle([0, 3, 5], 4), 6),
        (Puzzle([0, 0], 1), None),
    ],
)
def test_edge_cases(engine, puzzle, length):
    result = solve(puzzle, engine)
    assert result.length == length
    assert result.status is (Status.UNSOLVABLE if length is None else Status.OPTIMAL)


@pytest.mark.parametrize("engine", ["auto", "smt", "bezout"])
@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        (Puzzle((600, 1002), 301), "multiple of 6, the gcd"),
        (Puzzle((7, 4, 3), goal="3.5,3.5,0"), "multiple of 1, the gcd"),
        (Puzzle((3, 5), 6), "capacities (3, 5)"),
        (Puzzle((10**9, 10**9 + 7), goal="5,5"), "some jug is always empty or full"),
    ],
)
def test_arithmetic_reasons(engine, puzzle, words):
    result = solve(puzzle, engine)
    assert result.status is Status.UNSOLVABLE
    assert words in result.reason


@pytest.mark.parametrize("engine", ["auto", "smt", "smt-plain", "bfs"])
@pytest.mark.parametrize(
    ("sizes", "goal"), [((10, 6, 4), "A == 5"), ((12, 9, 8), "A == 6 and B == 6")]
)
def test_closed_puzzles_end(engine, sizes, goal):
    assert (
        solve(Puzzle(sizes, goal=goal, tap=False, drain=False), engine).status is Status.UNSOLVABLE
    )


@pytest.mark.parametrize("engine", ENGINES)
def test_max_moves_gives_unknown_and_the_bound(engine):
    result = solve(DIE_HARD, engine, max_moves=5)
    assert (result.status, result.plan, result.lower_bound) == (Status.UNKNOWN, None, 6)
    assert solve(DIE_HARD, engine, max_moves=6).status is Status.OPTIMAL


@pytest.mark.parametrize("engine", ENGINES)
def test_a_timeout_claims_no_proof(engine):
    result = solve(MANY_JUGS if engine == "bezout" else HARD, engine, timeout=0.3)
    assert result.status in (Status.UNKNOWN, Status.FEASIBLE)
    assert "time limit" in result.reason


@pytest.mark.parametrize("engine", ["auto", "smt-plain", "bfs"])
def test_ctrl_c_carries_the_bound(engine):
    def press_ctrl_c(progress):
        if progress.lower_bound > 2:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as caught:
        solve(HARD, engine, progress=press_ctrl_c)
    assert caught.value.result.status is Status.UNKNOWN
    assert pickle.loads(pickle.dumps(caught.value)).result.lower_bound > 2


def test_ctrl_c_inside_a_z3_destructor_is_not_lost(monkeypatch):
    release, pressed = z3.z3.Z3_solver_dec_ref, []

    def press_once(*arguments):
        if not pressed:
            pressed.append(True)
            signal.raise_signal(signal.SIGINT)
        release(*arguments)

    gc.collect()
    monkeypatch.setattr(z3.z3, "Z3_solver_dec_ref", press_once)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(Interrupted):
            solve(DIE_HARD, "smt-plain")
    finally:
        signal.signal(signal.SIGINT, usual)


def test_unknown_from_z3_never_raises_the_horizon(monkeypatch):
    monkeypatch.setattr(z3.Solver, "check", lambda *_: z3.unknown)
    result = solve(DIE_HARD, "smt-plain")
    assert (result.status, result.lower_bound) == (Status.UNKNOWN, 0)


def test_memory_limits(monkeypatch):
    monkeypatch.setattr(search, "MEMORY_LIMIT", 2**20)
    monkeypatch.setattr(z3_session, "MEMORY_LIMIT", -1)
    for engine in ("bfs", "smt-plain", "astar", "auto"):
        result = solve(HARD, engine)
        assert result.status is Status.UNKNOWN
        assert "memory limit" in result.reason


def test_z3_declines_a_horizon_that_cannot_fit():
    result = solve(Puzzle((99991, 100003), 50000), "smt")
    assert (result.status, result.lower_bound) == (Status.UNKNOWN, 149994)


@pytest.mark.parametrize(
    ("puzzle", "engine"),
    [
        (Puzzle((1009, 2003, 3001), 1500), "bezout"),
        (Puzzle((1009, 2003, 3001), 1500, forbid="pour:C:A"), "bezout"),
        (Puzzle((997, 1009), 500, minimize="volume"), "bfs"),
        (Puzzle((10**18 + 9, 10**18 + 3), 1, forbid="fill:A"), "bezout"),
        (Puzzle((10**18 + 9, 10**18 + 3), 1, forbid="fill:B"), "bezout"),
        (Puzzle((8750, 3921, 1675, 2733), 255, tap=False, drain=False), "astar"),
        (Puzzle((401, 307, 211, 101), 57, forbid="fill:A"), "astar"),
    ],
)
def test_auto_takes_the_engine_that_suits_and_repeats_itself(puzzle, engine):
    first, second = solve(puzzle), solve(puzzle)
    assert (first.status, first.engine) == (Status.OPTIMAL, engine)
    assert first.plan[:2000] == second.plan[:2000]


def test_a_generous_limit_does_not_keep_auto_searching():
    rules = {"limit": {"fill": 10**6}, "never": ["total == 7", "total == 6"]}
    assert solve(Puzzle((3, 5), 4, **rules)).status is Status.UNSOLVABLE


@settings(max_examples=60)
@given(puzzles(largest=8, limit={"fill": 10**6, "empty:A": 1}))
def test_a_limit_that_cannot_bind_changes_nothing(puzzle):
    assert verdict(solve(puzzle)) == verdict(solve(replace(puzzle, limit={"empty:A": 1}), "bfs"))


def test_auto_keeps_a_plan_when_it_cannot_finish():
    assert solve(Puzzle((10**9 + 7, 998244353), 5), all_plans=True).status is Status.FEASIBLE
    result = solve(Puzzle((3, 5), 4, minimize="water"), max_moves=6)
    assert (result.status, result.cost, result.lower_bound) == (Status.FEASIBLE, 10, 9)


def test_replace_works_the_usual_start_out_afresh():
    assert replace(Puzzle((8, 5, 3), 4), tap=False) == Puzzle((8, 5, 3), 4, tap=False)
    assert replace(Puzzle((8, 5), 4, start=(0, 0)), tap=False).start == (0, 0)


def test_a_move_past_the_horizon_is_not_made():
    assert (
        solve(DIE_HARD, "smt-plain", constraints=lambda trace: trace.made("fill:A", 0)).length == 8
    )


def test_progress_is_reported(monkeypatch):
    monkeypatch.setattr(run, "_SECONDS_BETWEEN_REPORTS", 0)
    reports = []
    solve(DIE_HARD, "smt-plain", progress=reports.append)
    assert {report.engine for report in reports} == {"smt-plain"}
    assert (reports[-1].horizon, reports[-1].lower_bound) == (6, 6)


@pytest.mark.parametrize(
    ("engine", "unused"), [("auto", "numpy sympy flint"), ("bfs", "z3 numpy sympy flint")]
)
def test_libraries_load_only_when_needed(engine, unused):
    program = (
        f"import sys, smtjugs; smtjugs.solve(smtjugs.Puzzle((3, 5), 4), {engine!r}); "
        f"sys.exit(any(name in sys.modules for name in {unused.split()}))"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.parametrize("engine", ["auto", "smt", "smt-plain"])
def test_own_constraints(engine):
    assert solve(DIE_HARD, engine, constraints=lambda trace: trace.count("fill:B") == 0).length == 8


def test_own_constraints_may_ask_for_a_detour():
    def undo(trace):
        return trace.length >= 2 and z3.And(trace.made("fill:A", 0), trace.made("empty:A", 1))

    assert solve(DIE_HARD, constraints=[undo]).length == 8


def test_own_constraints_hold_in_a_guided_unrolling():
    puzzle = Puzzle((101, 211, 307), 150)
    result = solve(
        puzzle, constraints=lambda t: [z3.Not(t.made("pour:C:B", n)) for n in range(t.length)]
    )
    assert result.length == 34
    assert "pour:C:B" not in [step.move for step in result.plan]


def test_levels_in_constraints_are_exact_and_in_the_puzzle_unit():
    result = solve(DIE_HARD, constraints=lambda trace: trace.level("a", -1) * 10**9 - 5 < 0)
    assert result.plan[-1].levels == (0, 4)
    small = Puzzle(("0.3", "0.5"), "0.4")
    result = solve(small, constraints=lambda trace: 10 * trace.levels[-1][0] < 1)
    assert result.plan[-1].levels == (0, Fraction(2, 5))


@pytest.mark.parametrize(
    "mistake",
    [
        lambda trace: trace.levels[-1][0] == 3 or trace.levels[-1][1] == 4,
        lambda trace: 4 in trace.levels[-1],
        lambda trace: sum(trace.levels[-1]) == 3 and trace.made("fill", 0),
        lambda trace: trace.made("fill:B", 0) == trace.made("fill", 1) or trace.made("fill", 0),
        lambda trace: None,
    ],
)
def test_python_logic_in_a_constraint_is_an_error(mistake):
    with pytest.raises(PuzzleError, match="Z3"):
        solve(DIE_HARD, constraints=mistake)


@pytest.mark.parametrize("scale", [1, Fraction(1, 2)])
def test_division_in_constraints_is_exact(scale):
    def half_of_eight(trace):
        level = trace.level("B", -1)
        return [level / 8 * 2 == float(scale), level % 3 == float(4 * scale % 3)]

    assert solve(Puzzle((3 * scale, 5 * scale), 4 * scale), constraints=half_of_eight).length == 6


@pytest.mark.parametrize("amount", [Fraction(7, 2), Decimal("3.5"), 3.5])
def test_levels_compare_with_any_kind_of_number(amount):
    def between(trace):
        level = trace.level("B", -1)
        return [level > amount, amount <= level, level != amount, level - amount < 1]

    assert solve(Puzzle((3, 5), goal="B > 0"), constraints=between).length == 6


def test_constraints_from_many_threads():
    def length(_):
        return solve(DIE_HARD, constraints=lambda trace: trace.count("fill:B") == 0).length

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(length, range(12))) == {8}


def test_every_view_says_that_constraints_apply():
    result = solve(DIE_HARD, constraints=lambda trace: trace.count("fill:B") == 0)
    for view in (to_text, to_json, to_svg, explain, Result._repr_html_):
        assert "added constraints" in " ".join(view(result).split())
    assert json.loads(to_json(result))["constrained"] is True


def test_search_passing_the_most_moves_leaves_z3_its_say():
    assert solve(Puzzle((4, 6), 5), all_plans=True, max_moves=1).status is Status.UNSOLVABLE


def test_contradictory_constraints_end_without_a_claim():
    assert solve(DIE_HARD, constraints=lambda trace: False).status is Status.UNKNOWN


@pytest.mark.parametrize("engine", ["bfs", "bezout"])
def test_engines_without_z3_refuse_constraints(engine):
    with pytest.raises(Unsupported, match="constraints"):
        solve(DIE_HARD, engine, constraints=lambda trace: True)
