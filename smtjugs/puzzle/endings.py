"""The levels that a goal pins down, which is all that counting arguments can use of it."""

from itertools import product
from math import prod
from typing import NamedTuple

from smtjugs.puzzle.conditions import AnyOf, Comparison, Condition
from smtjugs.puzzle.rules.rule import Keeps
from smtjugs.puzzle.space import Space

_MOST_CASES = 256


class Ending(NamedTuple):
    """One way to meet the goal. If it is `exact`, these levels are all that it takes."""

    levels: dict[int, int]
    exact: bool


def endings(space: Space) -> list[Ending]:
    """Endings such that every reachable goal state has the levels of one of them."""
    edges = [{jug: level} for jug, size in enumerate(space.sizes) for level in (0, size)]
    stays_on_edge = len(space.part_filled) < len(space.sizes) and space.keeps(Keeps.PLAIN_MOVES)
    found = []
    for case, whole in _cases(space.wanted):
        settled = [_settle(case, {}, whole)]
        if settled[0] and not settled[0].exact and len(space.sizes) == 2 and stays_on_edge:
            # One of two jugs is always empty or full, so an equation fixes the other.
            settled = [_settle(case, edge, whole) for edge in edges]
        found += [ending for ending in settled if ending]
    return found


def _cases(condition: Condition) -> list[tuple[list[Comparison], bool]]:
    """The condition as alternatives, each with whether nothing was dropped to keep them few."""
    if isinstance(condition, Comparison):
        return [([condition], True)]
    parts = [_cases(part) for part in condition.parts]
    if isinstance(condition, AnyOf):
        return [case for part in parts for case in part]
    if prod(map(len, parts)) > _MOST_CASES:
        return [([], False)]
    return [
        ([each for case, _ in chosen for each in case], all(whole for _, whole in chosen))
        for chosen in product(*parts)
    ]


def _settle(case: list[Comparison], given: dict[int, int], whole: bool) -> Ending | None:
    """Solve equations in one unknown until none is left. None if the case is contradictory."""
    levels, pending = dict(given), case
    while True:
        left = []
        for comparison in pending:
            unknown = [term for term in comparison.terms if term[0] not in levels]
            known = [levels.get(jug, 0) for jug in range(max(levels, default=-1) + 1)]
            rest = comparison.bound - sum(
                factor * known[part]
                for part, factor in comparison.terms
                if isinstance(part, int) and part in levels
            )
            match unknown:
                case []:
                    if not comparison.holds(known):
                        return None
                case [(int(jug), factor)] if comparison.relation == "==":
                    if rest % factor:
                        return None
                    levels[jug] = rest // factor
                case _:
                    left.append(comparison)
        if len(left) == len(pending):
            return Ending(levels, whole and not left)
        pending = left
