"""Every engine against the reference search."""

from itertools import product

import pytest
from hypothesis import given, settings
from random_puzzles import puzzles, solvable_puzzles, verdict

from smtjugs import Puzzle, Status, solve
from smtjugs.bezout.engine import out_of_reach


def all_plans(result):
    return sorted([str(move) for move in plan.moves] for plan in result.plans)


@pytest.mark.parametrize("engine", ["smt", "smt-plain"])
def test_z3_on_every_small_pair(engine):
    for small, large, target in product(range(7), repeat=3):
        if small <= large and target <= large + 1:
            puzzle = Puzzle((small, large), target)
            assert verdict(solve(puzzle, engine)) == verdict(solve(puzzle, "bfs")), puzzle


def test_bezout_on_every_small_triple():
    for *sizes, target in product(range(8), repeat=4):
        if sizes == sorted(sizes):
            puzzle = Puzzle(sizes, target)
            assert verdict(solve(puzzle, "bezout")) == verdict(solve(puzzle, "bfs")), puzzle


def test_bezout_on_every_state_and_total_of_two_jugs():
    for a, b in product(range(6), repeat=2):
        goals = [*product(range(a + 1), range(b + 1)), *(f"total == {t}" for t in range(a + b + 2))]
        for start, goal in product(product({0, a}, {0, b}), goals):
            puzzle = Puzzle((a, b), goal=goal, start=start)
            assert verdict(solve(puzzle, "bezout")) == verdict(solve(puzzle, "bfs")), puzzle


def test_bezout_with_full_starts_and_jugs_that_must_end_empty():
    for sizes in [(12, 1, 9, 12), (4, 4, 6), (3, 7, 10), (2, 5, 9)]:
        starts = product(*((0, size) for size in sizes))
        for start, amount, rest in product(starts, range(sizes[-1] + 1), (0, None)):
            puzzle = Puzzle(sizes, goal=[0, *[rest] * (len(sizes) - 2), amount], start=start)
            assert verdict(solve(puzzle, "bezout")) == verdict(solve(puzzle, "bfs")), puzzle


@settings(max_examples=150)
@given(puzzles())
def test_random_rules(puzzle):
    expected = verdict(solve(puzzle, "bfs"))
    within_reach = [] if out_of_reach(puzzle.space) else ["bezout"]
    for engine in ("auto", "smt", "smt-plain", *within_reach):
        assert verdict(solve(puzzle, engine)) == expected, engine


@pytest.mark.parametrize("minimize", ["water", "volume"])
def test_costs_and_the_shortest_plan_of_that_cost(minimize):
    for puzzle, cheapest in solvable_puzzles(25, 3, largest=6, minimize=minimize):
        assert verdict(solve(puzzle, "smt")) == verdict(cheapest), puzzle


def test_the_same_set_of_shortest_plans():
    for puzzle, _ in solvable_puzzles(60, 3, largest=9):
        listed = solve(puzzle, "bfs", all_plans=True)
        if listed.count <= 60:
            found = solve(puzzle, "smt", all_plans=True)
            assert all_plans(found) == all_plans(listed), puzzle
            assert found.count == listed.count == len({tuple(plan) for plan in all_plans(listed)})


def test_search_counts_more_plans_than_could_be_listed():
    result = solve(Puzzle([1] * 15, goal="total == 15", forbid="pour"), "bfs", all_plans=True)
    assert result.count == 1_307_674_368_000
    assert next(iter(result.plans)).length == 15


def test_the_least_water_takes_more_moves():
    puzzle = Puzzle((2, 16, 32), 13, start=(1, 1, 1), minimize="water")
    assert verdict(solve(puzzle)) == (Status.OPTIMAL, 12, 10)
    cut_short = solve(puzzle, "smt", max_moves=5)
    assert cut_short.status is Status.FEASIBLE
    assert cut_short.cost > 10
