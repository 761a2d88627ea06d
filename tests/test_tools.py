"""reach, generate, why not and explain."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from random_puzzles import puzzles

from smtjugs import NoSuchPuzzles, Puzzle, Status, explain, generate, reach, solve, why_not

DIE_HARD = Puzzle((3, 5), 4)


def test_reach(cli):
    answer = json.loads(cli("reach 3 5 --json --states")[1])
    assert answer["amounts"] == {"0": 0, "1": 4, "2": 2, "3": 1, "4": 6, "5": 1}
    assert (answer["states"], len(answer["reachable"]), answer["hardest"]) == (16, 16, [4])


@pytest.mark.parametrize("target", [None, 4, "0.5"])
def test_reach_does_not_depend_on_the_target(target):
    assert reach(Puzzle((3, 5), target), "A", "B == 5").amounts == {0: 1, 1: 4, 2: 5, 3: 2}


def test_reach_solves_mothers_milk():
    """The sample of USACO's Mother's Milk."""
    found = reach(Puzzle((8, 9, 10), tap=False, drain=False), "C", "A == 0")
    assert list(found.amounts) == [1, 2, 8, 9, 10]


@settings(max_examples=40)
@given(puzzles(largest=8))
def test_reach_agrees_with_solving_for_each_amount(puzzle):
    amounts = reach(puzzle).amounts
    for amount in map(puzzle.amount, range(max(puzzle.space.sizes) + 1)):
        assert amounts.get(amount) == solve(replace(puzzle, target=amount, goal=None), "bfs").length


@pytest.mark.parametrize(
    ("jugs", "moves"), [(1, 1), (2, 0), (2, 30), (3, 1), (3, 20), (4, 7), (6, 3)]
)
def test_generated_puzzles_are_distinct_and_of_that_length(jugs, moves):
    made = list(generate(jugs, moves, 12, seed=3))
    assert (
        made == list(generate(jugs, moves, 12, seed=3)) != list(generate(jugs, moves, 12, seed=4))
    )
    assert len({(*sorted(puzzle.capacities), puzzle.target) for puzzle in made}) == 12
    assert {(len(puzzle.capacities), solve(puzzle, "bfs").length) for puzzle in made} == {
        (jugs, moves)
    }


def test_generate_says_when_there_are_none():
    with pytest.raises(NoSuchPuzzles, match="even number"):
        list(generate(2, 7))
    with pytest.raises(NoSuchPuzzles, match="found 3 of 4"):
        list(generate(1, 1, count=4, max_capacity=3))


@settings(max_examples=120)
@given(puzzles(largest=8, rules=0.35))
def test_the_rules_blamed_are_a_minimal_set(puzzle):
    def solvable(rules):
        return solve(puzzle.with_rules(rules), "bfs").status is Status.OPTIMAL

    blamed = why_not(puzzle, timeout=60).rules
    assert bool(blamed) == (solvable([]) and not solvable(puzzle.rules()))
    if blamed:
        assert not solvable(blamed)
        assert all(solvable(set(blamed) - {rule}) for rule in blamed)


@pytest.mark.parametrize(
    ("puzzle", "nearest"),
    [
        (Puzzle((3, 5), 9), (5,)),
        (Puzzle((3, 5), 4), ()),
        (Puzzle((30011, 50021), 4), ()),
        (Puzzle((2000, 3002, 5006), 1001), (1000, 1002)),
        (Puzzle((6, 15), goal="A == 4"), (3, 6)),
        (Puzzle((3, 5), 4, limit={"fill": 1}), (3, 5)),
    ],
)
def test_nearest_amounts(puzzle, nearest):
    assert why_not(puzzle, timeout=60).nearest == nearest


def test_the_command_line_says_why_not(cli):
    out = cli("3 5 4 --forbid pour:A:B --forbid fill:A --forbid fill:B")[1]
    assert "each is needed: forbid fill:A; forbid fill:B." in out


def test_explain_teaches_the_classic():
    text = explain(solve(DIE_HARD, "smt-plain"))
    for words in [
        "gcd(3, 5) = 1",
        "x_A = ",
        "4 = 2*B - 2*A",
        "2 fills",
        "A into B: 8 moves",
        "B < 5 and B' = 5 and A' = A",
    ]:
        assert words in text
    assert text.count("unsat") == 6


@settings(max_examples=80)
@given(puzzles(largest=8))
def test_explain_denies_an_amount_only_when_there_is_no_plan(puzzle):
    result = solve(puzzle, "bfs")
    assert not (result.plan and "can ever hold" in " ".join(explain(result).split()))
