"""Conditions on moves, history, via, limits, prices, marks and nearest: what each means."""

import json
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
import z3
from random_puzzles import random_puzzle, solvable_puzzles, verdict
from second_solver import cvc5_verdict

from smtjugs import (
    Puzzle,
    PuzzleError,
    Status,
    Unsupported,
    check,
    explain,
    reach,
    solve,
    to_json,
    to_pddl,
    to_smtlib,
    to_svg,
    to_text,
    why_not,
)
from smtjugs.smt.backend.arithmetic import InBits

ENGINES = ["auto", "smt", "smt-plain", "astar", "bfs"]
DIE_HARD = Puzzle((3, 5), 4)

CASES = [
    ({"forbid": "fill:B if A == 0"}, 8, 8),
    ({"forbid": "pour if moved < source"}, None, None),
    ({"forbid": "empty if full(source)"}, None, None),
    ({"forbid": "Pour b to a AFTER fill IF destination > 0"}, 8, 8),
    ({"via": 1}, 8, 8),
    ({"via": ["A == 2 then total == 0"]}, 11, 11),
    ({"via": "B == 4 then 4"}, 6, 6),
    ({"limit": {"water": 9}}, 8, 8),
    ({"limit": {"spill": 2}}, None, None),
    ({"limit": {"moves": 5}}, None, None),
    ({"limit": ["moves=6", "volume=19"]}, 6, 6),
    ({"minimize": "spill"}, 6, 3),
    ({"cost": {"fill:B": 5, "pour": 0}}, 8, 4),
    ({"cost": ["*=0", "pour:B:*=0.5", "pour:*:A=0.25"]}, 8, 0),
    ({"marks": {"B": [4]}}, 1, 1),
    ({"marks": {"B": [4]}, "forbid": "fill:B"}, 4, 4),
    ({"marks": "A=1", "first": "fill:B"}, 2, 2),
    ({"marks": "A=1", "first": "fill a until A = 1"}, 4, 4),
]


@pytest.mark.parametrize(("rules", "length", "cost"), CASES, ids=str)
def test_each_rule_in_every_engine_and_view(rules, length, cost):
    puzzle = replace(DIE_HARD, **rules)
    for engine in ENGINES:
        result = solve(puzzle, engine)
        assert (result.length, result.cost) == (length, cost), engine
    assert Puzzle(**json.loads(to_json(result))["puzzle"]) == puzzle
    assert check(puzzle, to_text(result)).valid
    assert "<svg" in to_svg(result)
    assert "Z3" in explain(result)
    assert reach(puzzle).amounts.get(4) == cost


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"forbid": "pour after"}, "missing a part"),
        ({"forbid": "pour if"}, "missing a part"),
        ({"forbid": "after pour"}, "missing a part"),
        ({"forbid": "pour after lunch"}, "not a move"),
        ({"forbid": "pour if spilt > 0"}, "'spilt' is not"),
        ({"forbid": "pour if full(total)"}, "full takes one jug"),
        ({"forbid": "pour if full"}, "full takes one jug"),
        ({"always": "moved > 0"}, "only after the 'if'"),
        ({"via": "1 then"}, "something is missing"),
        ({"via": " then ".join("1" * 21)}, "at most 20"),
        ({"marks": "B=6"}, "above B's capacity"),
        ({"marks": "C=1"}, "no jug 'C'"),
        ({"marks": "B"}, "needs a jug and its levels"),
        ({"first": "fill:B until B=2"}, "no mark"),
        ({"limit": "time=3"}, "a limit is on"),
        ({"limit": "moves=1.5"}, "whole number"),
        ({"limit": "water=3gal", "unit": "L"}, "gal"),
        ({"cost": "fill=-1"}, "price"),
        ({"cost": "fill=1", "minimize": "water"}, "not both"),
        ({"nearest": "close"}, "either, below, above"),
        ({"nearest": "below", "target": None, "goal": "A > 1"}, "nearest needs a target"),
    ],
    ids=str,
)
def test_a_rule_that_cannot_be_read_names_the_cause(rules, cause):
    with pytest.raises(PuzzleError, match=cause):
        replace(DIE_HARD, **rules)


def test_new_rules_take_fractions_and_units():
    rules = {"marks": "B=1/8L", "via": "0.125 L", "limit": "water=1.05 litres"}
    result = solve(Puzzle(("0.3", "0.5"), "0.425", **rules))
    assert "fill:B until B=0.125" in [step.move for step in result.plan]
    assert (result.puzzle.unit, result.plan[-1].levels[1]) == ("L", Fraction(17, 40))


@pytest.mark.parametrize(
    "text",
    [
        "fill B until B=2; fill A; pour A into B until A holds 1",
        "1. Fill jug B to 2\n2. fill A\n3. pour:A:B until A=1",
        "(0,2) (3,2) (1,4)",
        "0.0: (fill-b-until-b-2 n2)\n1.0: (fill-a)\n2.0: (pour-a-b-until-a-1)",
    ],
)
def test_check_reads_moves_that_stop_at_marks(text):
    assert check(replace(DIE_HARD, marks=["A=1", "B=2"]), text).valid
    assert check(replace(DIE_HARD, marks=["A=1", "B=3"]), text).valid is False


def test_check_names_the_rule_that_a_plan_breaks():
    plan = solve(DIE_HARD).plan
    assert check(replace(DIE_HARD, via=1), plan).error == "the plan breaks the rule 'via 1'"
    assert check(replace(DIE_HARD, forbid="fill after pour"), plan).bad_move == 5


def test_pours_that_meet_two_marks_at_once_do_not_multiply():
    puzzle = Puzzle((4, 4, 40), goal="C == 38", marks=["A=2", "B=2"], forbid=["fill:C", "fill:B"])
    found, expected = (solve(puzzle, engine, all_plans=True) for engine in ("astar", "bfs"))
    assert found.count == expected.count
    assert found.states <= puzzle.space.most_states


@pytest.mark.parametrize("side", ["either", "below", "above"])
def test_nearest_is_the_best_of_all_that_can_be_reached(side):
    for seed in range(120):
        cost = Random(seed).choice(["moves", "moves", "water", "cost"])
        puzzle = random_puzzle(Random(seed), largest=9, nearest=side, minimize=cost)
        holders, wanted = puzzle.wanted_amount()
        amounts = reach(puzzle, None if puzzle.target is not None else holders[0]).amounts
        allowed = {"either": amounts, "below": [x for x in amounts if x <= wanted]}
        options = allowed.get(side, [x for x in amounts if x >= wanted])
        best = min(options, key=lambda x: (abs(x - wanted), amounts[x], x), default=None)
        for engine in ("astar", "bfs", *["smt"] * (seed % 10 == 0)):
            result = solve(puzzle, engine)
            assert (result.reached, result.cost) == (best, amounts.get(best)), puzzle
            assert result.status is (Status.UNSOLVABLE if best is None else Status.OPTIMAL)


def test_nearest_everywhere():
    puzzle = Puzzle((6, 10), 7, nearest="either")
    result = solve(puzzle, all_plans=True)
    assert (json.loads(to_json(result))["reached"], result.count) == (6, 1)
    to_eight, to_ten = (solve(Puzzle((6, 10), amount)).plan for amount in (8, 10))
    assert [check(puzzle, plan).valid for plan in (result.plan, to_eight, to_ten)] == [1, 1, 0]
    assert solve(Puzzle((10**18 + 2, 10**18), 7, nearest="above")).reached == 8
    assert solve(replace(puzzle, nearest="above"), max_moves=2).status is Status.UNKNOWN
    for export in (to_pddl, lambda puzzle: to_smtlib(puzzle, 1)):
        with pytest.raises(Unsupported, match="nearest"):
            export(puzzle)


@pytest.mark.parametrize("minimize", ["spill", "cost"])
def test_z3_minimises_spill_and_prices(minimize):
    for puzzle, cheapest in solvable_puzzles(20, 3, largest=5, minimize=minimize):
        assert verdict(solve(puzzle, "smt")) == verdict(cheapest), puzzle


def test_a_limit_on_moves_is_proved_from_the_bound():
    for engine in ("auto", "smt", "astar"):
        result = solve(Puzzle((1009, 2003, 3001), 1500, limit="moves=158"), engine)
        assert result.status is Status.UNSOLVABLE
        assert "at least 159 moves" in result.reason


def test_a_via_is_one_more_goal_for_the_table():
    result = solve(Puzzle((1009, 2003, 3001), 3001, via=1500), "astar")
    assert (result.length, result.states < 200_000) == (159, True)


def test_help_at_the_dead_ends():
    assert solve(DIE_HARD, max_moves=5).reason.startswith("5 moves won't do.")
    too_much, odd = Puzzle((1, 2), 3), Puzzle((6, 10), 7)
    assert "total == 3" in " ".join(why_not(too_much).sentences(too_much))
    assert "--nearest" in " ".join(why_not(odd).sentences(odd))
    assert [*map(str, why_not(replace(DIE_HARD, via=7, marks="A=1")).rules)] == ["via 7"]
    assert reach(Puzzle((1, 2)), "total").amounts == {0: 0, 1: 1, 2: 1, 3: 2}


def through_one(trace):
    return z3.Or([level == 1 for levels in trace.levels for level in levels])


def test_constraints_reach_check_and_the_export():
    short, long = solve(DIE_HARD).plan, solve(DIE_HARD, constraints=through_one).plan
    verdicts = [check(DIE_HARD, plan, constraints=through_one) for plan in (short, long)]
    assert [(each.valid, each.minimal_length) for each in verdicts] == [(False, 8), (True, 8)]
    scripts = (to_smtlib(DIE_HARD, horizon, constraints=through_one) for horizon in (7, 8))
    assert [*map(cvc5_verdict, scripts)] == ["unsat", "sat"]


def test_constraints_get_the_bound_the_guide_and_proofs():
    assert solve(Puzzle((32, 7), 27), constraints=through_one).length == 46
    closed = Puzzle((10, 6, 4), goal="A == 4 and B == 4", tap=False, drain=False, never="C == 4")
    assert solve(closed, constraints=through_one).status is Status.UNSOLVABLE


def test_comparisons_in_bits_mean_the_same():
    x, y = (z3.BV2Int(z3.BitVec(name, 3)) for name in "xy")
    half = z3.ToReal(x) / 2 - z3.Q(1, 3) * y
    formulas = [
        *(x + y + 7 > 20, x - 9 * y <= -60, -x * 3 == y - 21, half >= z3.Q(7, 6)),
        *((x - 2 * y) % 5 == 3, z3.Distinct(x, y, 3), z3.If(x > y, x, 1 - y) < 0),
    ]
    for formula in formulas:
        rewritten = InBits(lambda term: term)(z3.And(formula, True))
        assert "int" not in rewritten.sexpr()
        assert z3.Solver().check(rewritten != formula) == z3.unsat
    own = x * y == z3.Int("mine")
    assert InBits(lambda term: term)(own).eq(own)
