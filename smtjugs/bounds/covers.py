"""What a condition says about the water in sets of jugs, which is all that the table can see."""

from collections.abc import Iterator
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from smtjugs.bounds.invariants import bounds_on_total
from smtjugs.puzzle.conditions import (
    AllOf,
    AnyOf,
    Comparison,
    Condition,
    Terms,
    interpret,
    levels_are,
    magnitude,
)
from smtjugs.puzzle.endings import endings
from smtjugs.puzzle.space import Space

Cover = dict[int, NDArray[np.bool_]]
"""Sets of jugs as bit masks, each with the amounts (in units of the divisor) that it may hold.
It covers a condition if, wherever that holds, some set holds one of its amounts."""


def goal_covers(space: Space) -> list[Cover]:
    """Different covers of the goal. Each gives a table, and the largest distance counts."""
    found = _covers(space, space.goal)
    found = found or _covers(
        space, AnyOf(tuple(levels_are(e.levels.items()) for e in endings(space)))
    )
    return [cover for cover in found if not any(sums.all() for sums in cover.values())]


def known_sums(space: Space) -> Cover:
    """Amounts that these sets are confined to in every reachable state. The total is one."""
    implied = (rule.consequence(space, own) for rule, own in space.placed_rules)
    facts = AllOf((space.allowed, *implied, *(fact.condition for fact in bounds_on_total(space))))
    everything = (1 << len(space.sizes)) - 1
    known = {everything: np.ones(sum(space.sizes) // space.divisor + 1, np.bool_)}
    for cover in _covers(space, facts):
        if len(cover) == 1:
            ((jugs, sums),) = cover.items()
            known[jugs] = sums & known.get(jugs, True)
    return known


def _covers(space: Space, condition: Condition) -> list[Cover]:
    if isinstance(condition, Comparison):
        return list(_of_comparison(space, condition))
    parts = [_covers(space, part) for part in condition.parts]
    if isinstance(condition, AllOf):
        return _of_all([cover for part in parts for cover in part])
    if not all(parts):
        return []
    choices = range(max(map(len, parts), default=1))
    return [reduce(_union, (part[n % len(part)] for part in parts), Cover()) for n in choices]


def _union(one: Cover, other: Cover) -> Cover:
    return one | {jugs: sums | one.get(jugs, False) for jugs, sums in other.items()}


def _of_all(covers: list[Cover]) -> list[Cover]:
    """A cover of any part covers the whole. So does the sum of the levels that the parts fix."""
    single: Cover = {}
    for cover in (cover for cover in covers if len(cover) == 1):
        ((jugs, sums),) = cover.items()
        single[jugs] = sums & single.get(jugs, True)
    fixed = {jugs: sums for jugs, sums in single.items() if jugs.bit_count() == sums.sum() == 1}
    if len(fixed) > 1:
        together = np.zeros(sum(len(sums) - 1 for sums in fixed.values()) + 1, np.bool_)
        together[sum(int(sums.argmax()) for sums in fixed.values())] = True
        single = (
            {sum(fixed): together} | single | {sum(fixed): together & single.get(sum(fixed), True)}
        )
    return [*({jugs: sums} for jugs, sums in single.items()), *(c for c in covers if len(c) != 1)]


def _of_comparison(space: Space, comparison: Comparison) -> Iterator[Cover]:
    """Its cover, if it depends on nothing but one set's sum."""
    sets = set(_summed_sets(comparison.terms))
    if len(sets) > 1 or not (jugs := min(sets, default=frozenset())) <= set(space.jugs):
        return
    room = sum(space.sizes[jug] for jug in jugs)
    largest = magnitude(comparison.terms, [room] * len(space.sizes)) + abs(comparison.bound)
    sums = np.arange(room // space.divisor + 1).astype(np.int64 if largest < 2**62 else object)
    # Put all of the set's water in its first jug.
    levels = [sums * space.divisor if jug == min(jugs, default=-1) else 0 for jug in space.jugs]
    truth = interpret(comparison, levels, all, any)
    yield {sum(1 << jug for jug in jugs): np.broadcast_to(truth, len(sums)).astype(np.bool_)}


def _summed_sets(terms: Terms) -> Iterator[frozenset[int]]:
    """The parts of a state that the terms mention, grouped by their factors."""
    factors = {factor for part, factor in terms if isinstance(part, int)}
    for wanted in factors:
        yield frozenset(
            part for part, factor in terms if isinstance(part, int) and factor == wanted
        )
    for part, _ in terms:
        if not isinstance(part, int):
            yield from _summed_sets(part.terms)
