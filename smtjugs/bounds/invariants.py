"""Facts about every reachable state. A goal that contradicts them can't be reached."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from smtjugs.puzzle.conditions import (
    TRUE,
    AllOf,
    AnyOf,
    Comparison,
    Condition,
    Remainder,
    level_is,
    levels_are,
    total_of,
)
from smtjugs.puzzle.rules.rule import Keeps
from smtjugs.puzzle.space import Space


class Invariant(NamedTuple):
    """A fact, and the words for a goal that it rules out, given the facts before it."""

    condition: Condition
    reason: str


def invariants(space: Space, shown: Callable[[int], str] = str) -> Iterator[Invariant]:
    """Facts that hold at an allowed start and after every legal move, the plainest first.

    `shown` writes a number of grains as the user would.
    """
    step = shown(space.divisor)
    if space.keeps(Keeps.KNOWN_LEVELS):
        # This comes first even for a gcd of 1: a goal may ask for a level between two grains.
        remainders = [Remainder(((jug, 1),), 0, space.divisor) for jug in space.jugs]
        multiples = [Comparison(((part, 1),), "==", 0) for part in remainders]
        sources = "capacities and the start" if any(space.start) else "capacities"
        sources += ", marks included" if space.marks else ""
        yield Invariant(
            AllOf(tuple(multiples)) if space.divisor > 1 else TRUE,
            f"Every level stays a multiple of {step}, the gcd of the {sources}, "
            "and no such levels meet the goal.",
        )
    ceilings = list(enumerate(space.ceilings))
    yield Invariant(
        AllOf(
            tuple(level_is(n, *side) for n, top in ceilings for side in ((">=", 0), ("<=", top)))
        ),
        f"No levels within the capacities ({', '.join(map(shown, space.sizes))}), "
        f"in steps of {step}, meet the goal.",
    )
    yield from bounds_on_total(space, shown)
    for rule, own in space.placed_rules:
        if (consequence := rule.consequence(space, own)) is not TRUE:
            yield Invariant(consequence, f"The rule '{rule}' rules out the goal.")
    if space.keeps(Keeps.KNOWN_LEVELS):
        jugs = [jug for jug in space.jugs if space.sizes[jug]]
        edges = [level_is(jug, "==", level) for jug in jugs for level in space.known_levels(jug)]
        where = "empty, full or at a mark" if space.marks else "empty or full"
        yield Invariant(
            AnyOf((*edges, levels_are(enumerate(space.start)))),
            f"After any move some jug is always {where}, and the goal allows no such state.",
        )
    if space.allowed.parts:
        yield Invariant(space.allowed, "The always and never rules forbid every goal state left.")


def bounds_on_total(space: Space, shown: Callable[[int], str] = str) -> Iterator[Invariant]:
    """Without a tap the total can't rise, and without a drain it can't fall."""
    water = sum(space.start)
    for kind, relation, way in (("fill", "<=", "rises above"), ("empty", ">=", "falls below")):
        if kind not in space.kinds:
            yield Invariant(
                Comparison(total_of(space.jugs), relation, water),
                f"With no way to {kind} a jug, the total never {way} {shown(water)}, "
                "which rules out the goal.",
            )
