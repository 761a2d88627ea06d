"""Facts about every reachable state. A goal that contradicts them can't be reached."""

from collections.abc import Iterator
from typing import NamedTuple

from smtjugs.puzzle.conditions import (
    AllOf,
    AnyOf,
    Comparison,
    Condition,
    Remainder,
    level_is,
    levels_are,
)
from smtjugs.puzzle.puzzle import Puzzle


class Invariant(NamedTuple):
    """A fact, and the words for a goal that it rules out, given the facts before it."""

    condition: Condition
    reason: str


def invariants(puzzle: Puzzle, budget: int | None = None) -> Iterator[Invariant]:
    """Facts that hold at an allowed start and after every legal move, the plainest first.

    With a `budget`, they hold for plans that draw at most that many grains from the tap.
    """
    space = puzzle.space

    def shown(grains: int) -> str:
        return puzzle.written(puzzle.amount(grains))

    def each_end(low: str, high: str) -> Iterator[Condition]:
        for jug, size in enumerate(space.sizes):
            yield from (level_is(jug, low, 0), level_is(jug, high, size))

    step, sources = shown(space.divisor), "capacities" + " and the start" * any(space.start)
    remainders = (Remainder(((jug, 1),), 0, space.divisor) for jug in space.jugs)
    # This comes first even for a gcd of 1: a goal may ask for a level between two grains.
    yield Invariant(
        AllOf(tuple(Comparison(((part, 1),), "==", 0) for part in remainders if space.divisor > 1)),
        f"Every level stays a multiple of {step}, the gcd of the {sources}, "
        "and no such levels meet the goal.",
    )
    yield Invariant(
        AllOf(tuple(each_end(">=", "<="))),
        f"No levels within the capacities ({', '.join(map(shown, space.sizes))}), "
        f"in steps of {step}, meet the goal.",
    )
    total, water = tuple((jug, 1) for jug in space.jugs), sum(space.start)
    for kind, relation, way in (("fill", "<=", "rises above"), ("empty", ">=", "falls below")):
        if kind not in space.kinds:
            yield Invariant(
                Comparison(total, relation, water),
                f"With no way to {kind} a jug, the total never {way} {shown(water)}, "
                "which rules out the goal.",
            )
    if budget is not None:
        yield Invariant(Comparison(total, "<=", water + budget), "The goal needs more water.")
    yield Invariant(
        AnyOf((*each_end("==", "=="), levels_are(enumerate(space.start)))),
        "After any move some jug is always empty or full, and the goal allows no such state.",
    )
    if space.allowed.parts:
        yield Invariant(space.allowed, "The always and never rules forbid every goal state left.")
