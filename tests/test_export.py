"""SMT-LIB and certificates go to cvc5, and PDDL to unified-planning."""

import pytest
from random_puzzles import solvable_puzzles
from second_solver import cvc5_verdict
from unified_planning.engines import SequentialPlanValidator, ValidationResultStatus
from unified_planning.io import PDDLReader

from smtjugs import (
    Puzzle,
    Unsupported,
    solve,
    to_pddl,
    to_smtlib,
)
from smtjugs.puzzle.moves import outcomes

DIE_HARD = Puzzle((3, 5), 4)


def test_exports_are_sat_from_the_minimum_on():
    drawn = solvable_puzzles(25, 2, largest=7, rules=0.3)
    for puzzle, result in (pair for pair in drawn if pair[1].length <= 7):
        verdicts = [cvc5_verdict(to_smtlib(puzzle, result.length + more)) for more in (-1, 0, 2)]
        assert verdicts == ["unsat", "sat", "sat"], puzzle


@pytest.mark.parametrize(
    ("puzzle", "expected"),
    [
        (Puzzle([0], 0), "sat"),
        (Puzzle([3], 3, forbid="*"), "unsat"),
        (Puzzle((3, 5), 0, never="A == 0"), "unsat"),
        (Puzzle(("0.3", "0.5"), goal="A == 0.3\nand (A - B) % 0.2 == 0.1"), "sat"),
    ],
)
def test_odd_exports(puzzle, expected):
    assert cvc5_verdict(to_smtlib(puzzle, 2)) == expected


def test_what_a_format_cannot_hold_is_refused_by_name():
    with pytest.raises(Unsupported, match="never A % 2 == 1"):
        to_pddl(Puzzle((3, 5), 4, never="A % 2 == 1"))
    with pytest.raises(Unsupported, match="at most 100,000"):
        to_pddl(Puzzle((3, 10**9), 4, minimize="water"))
    with pytest.raises(Unsupported, match="minimize water"):
        to_smtlib(Puzzle((3, 5), 4, minimize="water"), 3)


def validated(puzzle, moves):
    reader = PDDLReader()
    problem = reader.parse_problem_string(*to_pddl(puzzle))
    lines, levels = "", puzzle.space.start
    for move in moves:
        ((_, shifted, levels),) = outcomes([move], puzzle.space.sizes, levels)
        name = move.identifier("-").lower()
        lines += f"({name} n{shifted})\n" if problem.action(name).parameters else f"({name})\n"
    outcome = SequentialPlanValidator().validate(problem, reader.parse_plan_string(problem, lines))
    return outcome.status is ValidationResultStatus.VALID, outcome.metric_evaluations


@pytest.mark.parametrize("minimize", ["moves", "water", "volume", "cost"])
def test_pddl_accepts_best_plans_at_their_cost(minimize):
    for puzzle, result in solvable_puzzles(6, 3, jugs=(2, 2, 3), rules=0.3, minimize=minimize):
        if "%" not in repr(puzzle):
            valid, metrics = validated(puzzle, result.plan.moves)
            assert valid, puzzle
            assert [puzzle.cost_of(spent) for spent in metrics.values()] == [result.cost]
            assert not validated(puzzle, result.plan.moves[:-1])[0]


@pytest.mark.parametrize("minimize", ["moves", "water", "volume"])
def test_pddl_charges_each_action_a_constant(minimize):
    """ENHSP works out a cost once, and charges for every branch of a `when`."""
    domain, problem = to_pddl(Puzzle((7, 3, 12), goal="6,3,5", minimize=minimize))
    for action in PDDLReader().parse_problem_string(domain, problem).actions:
        charges = [effect for effect in action.effects if str(effect.fluent) == "spent"]
        assert [effect.is_conditional() for effect in charges] == [False]
        assert "level" not in str(charges[0].value)
    assert " :fluents " in domain


@pytest.mark.parametrize(
    "rule",
    [
        {"first": "fill:A"},
        {"limit": {"pour": 2}},
        {"never": "A - B == 2"},
        {"always": "total != 7"},
        {"forbid": "fill after pour"},
        {"forbid": "pour if moved == 1"},
        {"via": "2 then 1"},
        {"limit": {"volume": 18}},
    ],
)
def test_pddl_holds_the_rules(rule):
    assert not validated(Puzzle((3, 5), 4, **rule), solve(DIE_HARD).plan.moves)[0]


@pytest.mark.parametrize("pruned", [True, False])
def test_the_readable_export_is_sat_from_the_minimum_on(pruned):
    drawn = solvable_puzzles(40, 1, largest=6, jugs=(1, 2, 2, 3), rules=0.3)
    for puzzle, result in (pair for pair in drawn if pair[1].length <= 6):
        scripts = (to_smtlib(puzzle, result.length + n, pruned, numbers="int") for n in (-1, 0, 2))
        assert [*map(cvc5_verdict, scripts)] == ["unsat", "sat", "sat"], puzzle


def test_the_readable_export_fits_a_slide(cli):
    _, out, _ = cli("export 3 5 4 --format smt2 --horizon 2 --numbers int --pruning off")
    assert len(out.splitlines()) <= 26
    assert "pruning" not in out
