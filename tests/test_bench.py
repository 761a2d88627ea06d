"""Baselines, engine options, repeats, scaling and the generator's rules."""

import json
import runpy
import shutil
from itertools import product
from pathlib import Path
from random import Random

import pytest
from random_puzzles import random_puzzle, solvable_puzzles, verdict

from smtjugs import (
    Puzzle,
    PuzzleError,
    Run,
    Status,
    compare,
    generate,
    plot,
    register_engine,
    solve,
    vary,
)
from smtjugs.running import cvc5_process
from smtjugs.smt import advisor
from smtjugs.views.tabular import Table

HERE = Path(__file__).parent
DIE_HARD = Puzzle((3, 5), 4)
SWITCHES = ["bound=off", "guide=off", "pruning=off", "numbers=int", "solver=cvc5", "seed=7"]


@pytest.mark.parametrize("part", range(4))
def test_smt_agrees_with_the_reference_under_every_combination(monkeypatch, part):
    monkeypatch.setattr(advisor, "MOST_UNAIDED_MOVES", 1)
    puzzles = solvable_puzzles(64, 3, largest=5, jugs=(2, 3))
    for chosen, (puzzle, best) in [*zip(product((0, 1), repeat=6), puzzles, strict=True)][part::4]:
        name = "/".join(
            ["smt", *(option for option, on in zip(SWITCHES, chosen, strict=True) if on)]
        )
        result = solve(puzzle, name)
        assert (verdict(result), result.engine) == (verdict(best), name), puzzle


@pytest.mark.parametrize("engine", ["smt/solver=cvc5", "smt/numbers=int/seed=2"])
def test_options_reach_costs_lists_and_proofs(engine):
    assert solve(Puzzle((5, 3, 3), 4), engine, all_plans=True).count == 2
    assert solve(Puzzle((3, 5), 4, minimize="water"), engine).cost == 9
    assert solve(Puzzle((3, 5), 4, limit="fill=1"), engine).status is Status.UNSOLVABLE


def test_each_option_changes_the_run():
    def run(options):
        return solve(Puzzle((53, 38, 49), 37), f"smt/{options}")

    def conflicts(options):
        return sum(horizon.conflicts for horizon in run(options).horizons)

    assert [run(f"bound={word}").horizons[0].moves for word in ("on", "off")] == [10, 0]
    assert conflicts("guide=on") < conflicts("guide=off") < conflicts("guide=off/pruning=off")
    assert len({conflicts(f"guide=off/{x}") for x in ("seed=0", "seed=1", "seed=2")}) > 1
    assert "Z3" not in solve(DIE_HARD, "smt/solver=cvc5").reason
    steered, blind = (
        solve(Puzzle((307, 211, 101), 150), f"astar/heuristic={h}") for h in ("table", "none")
    )
    assert steered.states < blind.states


def test_cvc5_stops_at_the_time_limit_and_says_when_it_is_missing(monkeypatch):
    hard = Puzzle((1009, 2003, 3001), 1500)
    assert "time limit" in solve(hard, "smt-plain/solver=cvc5", timeout=0.5).reason
    monkeypatch.setattr(cvc5_process, "find_spec", lambda name: None)
    with pytest.raises(PuzzleError, match=r"\[cvc5\]"):
        solve(DIE_HARD, "smt/solver=cvc5")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("smt/speed=on", "bound=on|off, guide"),
        ("smt/guide=maybe", "guide=on|off"),
        ("smt/seed=-1", "seed=N"),
        ("smt/guide=on/guide=off", "twice"),
        ("astar/guide=off", "heuristic=table|none"),
        ("bfs/seed=1", "takes none"),
    ],
)
def test_an_unknown_option_is_refused_with_the_known_ones(name, words):
    with pytest.raises(PuzzleError) as caught:
        solve(DIE_HARD, name)
    assert words in str(caught.value)


@pytest.mark.parametrize("minimize", ["moves", "water", "cost"])
def test_baselines_claim_what_is_true_and_no_more(minimize):
    for seed in range(120):
        puzzle = random_puzzle(Random(seed), largest=5, jugs=(1, 2, 2, 3), minimize=minimize)
        best = solve(puzzle, "bfs")
        small = ["iddfs", "idastar"] if (best.states or 0) < 25 else []
        for engine in ("astar/heuristic=none", *small):
            assert verdict(solve(puzzle, engine)) == verdict(best), (engine, puzzle)
        for result in (solve(puzzle, engine) for engine in ("dfs", "greedy")):
            assert (result.plan is None) == (best.plan is None) == (result.status == "unsolvable")
            if result.plan:
                assert result.lower_bound <= best.cost <= result.cost
                assert result.status is Status.FEASIBLE or result.cost == best.cost


def test_baselines_count_their_states():
    puzzle = Puzzle((5, 8), 4, forbid="fill:B")
    blind, steered = (solve(puzzle, engine).states for engine in ("iddfs", "idastar"))
    assert blind > 3 * steered > 0
    assert solve(Puzzle((53, 38, 49), 37), "dfs").status is Status.FEASIBLE


def test_an_engine_of_ones_own_gets_what_the_baselines_use():
    plan = ["fill B", "B -> A", "empty:A", "pour:B:A", "fill:B", "pour:B:A"]
    run = Run(DIE_HARD, "mine")
    assert run.feasible(plan).status is Status.FEASIBLE
    assert [run.heuristic(state) for state in ((0, 0), (2, 5), (3, 4))] == [6, 1, 0]
    run.prove(run.heuristic((0, 0)))
    run.states = 7
    assert (run.feasible(plan).status, run.feasible(plan).states) == (Status.OPTIMAL, 7)
    assert Run(Puzzle((2, 4), 3), "mine").heuristic((0, 0)) == float("inf")
    register_engine("mine", lambda puzzle, run: run.feasible(plan))
    with pytest.raises(PuzzleError, match="no options"):
        solve(DIE_HARD, "mine/seed=1")


def test_repeats_and_varied_values_are_rows(cli):
    command = "compare --vary jugs=2,3 --vary capacity=12 --count 1"
    command += " --repeat 2 --engines smt/guide=off,bfs --jobs 2"
    code, out, _ = cli(f"{command} --out rows.csv --format jsonl --plot p.svg")
    rows = [json.loads(line) for line in out.splitlines()]
    assert (code, [(row["jugs"], row["repeat"]) for row in rows]) == (
        0,
        [(jugs, repeat) for jugs in (2, 3) for repeat in (0, 1, 0, 1)],
    )
    assert [row["conflicts"] is None for row in rows[:4]] == [False, False, True, True]
    assert "Time against jugs" in Path("p.svg").read_text()
    latex = cli(f"{command} --out rows.csv --format latex")[1]
    assert latex.startswith("\\begin{tabular}{lrr}")
    assert "PAR-2" in latex
    assert len(Path("rows.csv").read_text().splitlines()) == 9


def test_cells_stay_text():
    table = Table(["a_b", "50%"], [["[x] \\input{y} <b>", "$"]])
    assert r"{[}x{]} \textbackslash{}input\{y\} $<$b$>$ & \$ \\" in table.latex()
    assert "<b>" not in table.html()


@pytest.mark.parametrize("kind", ["csv", "jsonl"])
def test_a_journal_of_the_first_format_resumes(tmp_path, kind):
    out = shutil.copy(HERE / f"stored/journal-1.{kind}", tmp_path)
    for _ in range(2):
        rows = compare([Puzzle((12, 7), 11)], ["bfs"], out=out, repeat=2)
        assert [row.versions["smtjugs"] == "0.1.0" for row in rows] == [True, False]
        assert len(Path(out).read_text("utf-8").splitlines()) == 5 + (kind == "csv")
    assert "The cheapest B" in Path(out).read_text("utf-8")
    assert plot(rows)._repr_png_().startswith(b"\x89PNG")


def test_capacity_scales():
    for top in (100, 10**6, 10**30):
        drawn = [*generate(3, 12, 3, seed=1, max_capacity=top)]
        drawn += [puzzle for puzzle, _ in vary(capacity=[top], count=3)]
        assert all(top // 20 < max(puzzle.capacities) <= top for puzzle in drawn)


@pytest.mark.parametrize(
    "asked",
    [
        {"moves": range(6, 12)},
        {"moves": range(8, 10), "forbid": ["fill:A"]},
        {"moves": 7, "kind": "water"},
        {"unsolvable": True},
        {"unsolvable": True, "tap": False, "drain": False},
    ],
    ids=str,
)
def test_generated_puzzles_carry_their_minimum(asked):
    drawn = [*generate(3, count=4, **asked)]
    assert len({puzzle.id for puzzle in drawn}) == len(set(drawn)) == 4
    for puzzle in drawn:
        best, moves = solve(puzzle, "bfs"), asked.get("moves")
        assert Puzzle(**puzzle.to_dict()).minimum == ("none" if best.cost is None else best.cost)
        assert best.length == moves or best.length in moves


def test_a_changed_puzzle_drops_its_noted_minimum(cli):
    Path("p.jsonl").write_text(cli("generate --jugs 2 --moves 6-8")[1])
    assert "minimum" in json.loads(cli("p.jsonl --json")[1])["puzzle"]
    assert "minimum" not in json.loads(cli("p.jsonl --json --forbid fill:A")[1])["puzzle"]


def test_the_study_makes_its_tables_and_figures(tmp_path):
    program = runpy.run_path(HERE.parent / "examples/study/__main__.py")
    sweeps = {
        name: (engines[:2], {key: x if key == "kind" else x[:1] for key, x in parameters.items()})
        for name, (engines, parameters) in program["SWEEPS"].items()
    }
    program["study"](tmp_path, sweeps, count=1)
    assert len([*tmp_path.iterdir()]) == 9
