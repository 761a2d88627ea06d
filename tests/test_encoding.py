"""The encoding and each pruning rule."""

from itertools import product

import pytest
import z3
from hypothesis import given, settings
from random_puzzles import puzzles, solvable_puzzles

from smtjugs import Puzzle, solve
from smtjugs.puzzle.moves import outcomes, parse_move
from smtjugs.smt import pruning
from smtjugs.smt.backend.terms import as_term
from smtjugs.smt.backend.timeline import Timeline


def holds(*facts):
    solver = z3.SimpleSolver(ctx=facts[0].ctx)
    solver.add(facts)
    return solver.check() == z3.sat


@pytest.mark.parametrize("numbers", ["integers", "words", "bits"])
@pytest.mark.parametrize("sizes", [(3, 5), (8, 8, 15), (1000003, 77, 4096)])
def test_z3_proves_that_a_step_is_the_move_as_defined(numbers, sizes):
    space = Puzzle(sizes, 1).space
    timeline = Timeline(space, numbers, z3.Context())
    before, after, lowered = timeline.state(0), timeline.state(1), timeline.lowered
    in_range = z3.And([z3.And(x >= 0, x <= size) for x, size in zip(before, sizes, strict=True)])
    for move in space.moves:
        water, room = before[move.jugs[0]], sizes[move.jugs[-1]] - before[move.jugs[-1]]
        shifted = {"fill": room, "empty": water, "pour": z3.If(water < room, water, room)}[
            move.kind
        ]
        change = {move.source: -shifted, move.destination: shifted}
        levels = [after[jug] == before[jug] + change.get(jug, 0) for jug in space.jugs]
        defined = lowered(z3.And(shifted > 0, *levels))
        only_this = [timeline.made(other, 0) == (other == move) for other in space.moves]
        assert not holds(lowered(in_range), *only_this, timeline.step != defined)
        assert not holds(timeline.step, timeline.made(move, 0), z3.Not(z3.And(only_this)))


def test_the_python_move_is_the_move_as_defined():
    sizes = (2, 3, 3)
    moves = Puzzle(sizes).space.moves
    for levels, move in product(product(*(range(size + 1) for size in sizes)), moves):
        water = 99 if move.source is None else levels[move.source]
        room = (
            99 if move.destination is None else sizes[move.destination] - levels[move.destination]
        )
        shifted = min(water, room)
        change = {move.source: -shifted, move.destination: shifted}
        after = tuple(level + change.get(jug, 0) for jug, level in enumerate(levels))
        assert list(outcomes([move], sizes, levels)) == [(move, shifted, after)] * bool(shifted)


@settings(max_examples=60)
@given(puzzles(largest=4, jugs=(2, 3)))
def test_conditions_mean_the_same_to_z3(puzzle):
    space = puzzle.space
    timeline = Timeline(space, "words", z3.Context())
    goal, state = timeline.goal, timeline.state(0)
    solver = z3.SimpleSolver(ctx=goal.ctx)
    solver.add(goal)
    for levels in product(*(range(size + 1) for size in space.sizes)):
        levels += (0,) * len(space.variables)
        fixed = [part == level for part, level in zip(state, levels, strict=True)]
        assert (solver.check(fixed) == z3.sat) == space.goal.holds(levels)


def test_large_factors_do_not_wrap():
    wanted = (1000000007 * 3 - 99999999999 * 4) % 1000003
    puzzle = Puzzle((3, 5), goal=f"(1000000007*A - 99999999999*B) % 1000003 == {wanted}")
    assert solve(puzzle, "smt").plan[-1].levels == (3, 4)


def survivors(puzzle, rules, sequences):
    """How many of these sequences of moves, all of one length, the encoding and the cuts allow."""
    timeline = Timeline(puzzle.space, "bits", z3.Context())
    cuts, solver = pruning.Pruning(timeline, rules), z3.SimpleSolver(ctx=timeline.context)
    solver.add(timeline.start)
    for time in range(len(sequences[0])):
        solver.add(timeline.later(timeline.step, time), as_term(cuts.at(time), timeline.context))
    followed = ([timeline.made(move, t) for t, move in enumerate(moves)] for moves in sequences)
    return sum(solver.check(moves) == z3.sat for moves in followed)


each_rule = pytest.mark.parametrize("rule", pruning.PRUNING_RULES, ids=lambda r: r.cuts.__name__)


@each_rule
def test_each_pruning_rule_keeps_what_it_promises(rule):
    for puzzle, _ in solvable_puzzles(150, 2, largest=6, rules=0.3):
        result = solve(puzzle, "bfs", all_plans=True)
        if result.count <= 200:
            kept = survivors(puzzle, [rule], [plan.moves for plan in result.plans])
            assert kept >= (result.count if rule.keeps_every_shortest_plan else 1), puzzle


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("no_second_thoughts", "fill:C pour:C:A pour:A:C"),
        ("no_late_corners", "fill:A pour:A:B"),
        ("fixed_order", "fill:C fill:A"),
        ("twins_in_order", "fill:B"),
    ],
)
def test_each_pruning_rule_cuts_what_it_is_for(name, moves):
    puzzle, sequence = Puzzle((3, 3, 5), 4), [parse_move(move, 3) for move in moves.split()]
    (rule,) = [rule for rule in pruning.PRUNING_RULES if rule.cuts.__name__ == name]
    assert [survivors(puzzle, rules, [sequence]) for rules in ([], [rule])] == [1, 0]


@pytest.mark.parametrize(
    ("puzzle", "length"),
    [
        (Puzzle((3, 5), goal="3,5", never="A == 3 and B == 0"), 2),
        (Puzzle((3, 5), goal="3,5", first="fill:B"), 2),
        (Puzzle((3, 5), goal="0,0", start=(1, 0), first="fill:A"), 2),
        (Puzzle((4, 4), goal="B == 4"), 1),
        (Puzzle((2, 3), goal="2,2", limit={"fill:A": 1}), 5),
        (Puzzle((4, 4), 4, first="fill:B"), 1),
        (Puzzle((4, 4), 4, never="A == 4"), 1),
        (Puzzle((4, 4), 4, limit={"fill:A": 0}), 1),
    ],
)
def test_plans_that_careless_pruning_would_lose(puzzle, length):
    assert solve(puzzle, "smt-plain").length == length
