"""SMT-LIB and certificates go to cvc5, and PDDL to unified-planning."""

from dataclasses import replace

import pytest
from random_puzzles import solvable_puzzles
from second_solver import cvc5_verdict
from unified_planning.engines import SequentialPlanValidator, ValidationResultStatus
from unified_planning.io import PDDLReader

from smtjugs import (
    Plan,
    Puzzle,
    PuzzleError,
    Status,
    Unsupported,
    check,
    load_puzzle,
    solve,
    to_pddl,
    to_smtlib,
    write_certificate,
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
    for puzzle, result in solvable_puzzles(10, 3, jugs=(2, 3), rules=0.3, minimize=minimize):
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


@pytest.mark.parametrize(
    ("puzzle", "names"),
    [
        (DIE_HARD, ["no-shorter-plan.smt2", "invariant.smt2"]),
        (Puzzle((3, 5), 0), ["invariant.smt2"]),
        (Puzzle((59, 11), 19, forbid="fill:A", first="fill:B"), ["invariant.smt2"]),
        (Puzzle((5, 4), goal="A == 2", minimize="volume"), ["invariant.smt2"]),
        (Puzzle((7, 9), 8, minimize="water"), ["invariant.smt2"]),
        (Puzzle((600, 1002), 301), ["invariant.smt2"]),
        (Puzzle((3000, 5001), goal="3,3"), ["invariant.smt2"]),
        (Puzzle((3, 5), 4, limit={"fill": 1}), ["invariant.smt2"]),
        (Puzzle((3, 5), 4, never="A == 0"), ["invariant.smt2"]),
        (Puzzle((99991, 100003), 50000), ["floor.smt2"]),
    ],
    ids=repr,
)
def test_cvc5_confirms_certificates(tmp_path, puzzle, names):
    result = solve(puzzle)
    paths = write_certificate(result, tmp_path)
    assert [path.name for path in paths] == names
    for path in paths:
        assert cvc5_verdict(path.read_text()) == "unsat"
        assert path.name in (tmp_path / "certificate.txt").read_text()
    if result.plan:
        assert check(
            load_puzzle(tmp_path / "puzzle.json"), (tmp_path / "plan.txt").read_text()
        ).valid


def test_certificates_for_false_claims_fail(tmp_path):
    longer = Plan.of(DIE_HARD, solve(Puzzle((3, 5), 4, forbid="fill:B")).plan.moves)
    claims = [
        replace(solve(DIE_HARD), plan=longer),
        replace(solve(DIE_HARD), plan=None, status=Status.UNSOLVABLE),
    ]
    for claim in claims:
        assert {cvc5_verdict(path.read_text()) for path in write_certificate(claim, tmp_path)} == {
            "sat"
        }


@pytest.mark.parametrize(
    "options", [{"max_moves": 2}, {"constraints": lambda trace: trace.length > 6}]
)
def test_a_certificate_says_when_it_has_no_proof(tmp_path, options):
    write_certificate(solve(DIE_HARD), tmp_path)
    assert write_certificate(solve(DIE_HARD, **options), tmp_path) == []
    assert "No proof file" in (tmp_path / "certificate.txt").read_text()
    assert not list(tmp_path.glob("*.smt2"))


@pytest.mark.parametrize("name", ["plan.txt", "certificate.txt"])
def test_a_certificate_overwrites_nothing_else(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(PuzzleError, match="another directory"):
        write_certificate(solve(DIE_HARD), tmp_path)
    assert (tmp_path / name).read_text() == "mine"
