"""A bound on the water shifted: each jugful added or taken away must first flow into its jug.

It needs plain moves. docs/bounds.md proves it.
"""

import numpy as np

from smtjugs.bounds.covers import Cover, goal_covers
from smtjugs.bounds.heuristic import subset_sums
from smtjugs.bounds.patterns import Array
from smtjugs.bounds.table import distinct
from smtjugs.puzzle.space import Space
from smtjugs.running.run import Run

_MOST_COVERS = 2
_HIGHEST = 2**31 - 1
"""Estimates stop here, so that they fit in a search's labels."""


def applies(space: Space) -> bool:
    """Whether the cost counts all the water that enters a jug."""
    return all(price.per_grain for move, price in space.prices.items() if move.kind != "empty")


class Jugfuls:
    """For each amount s, the least Σ |xᵢ|cᵢ such that s + Σ xᵢcᵢ is an amount of the goal."""

    def __init__(self, space: Space, run: Run) -> None:
        self._divisor = space.divisor
        sizes = np.array([size // space.divisor for size in space.sizes if size], np.int64)
        self._tables = [_filled(cover, sizes, run) for cover in goal_covers(space)[:_MOST_COVERS]]

    def estimates(self, levels: Array) -> Array:
        """The least that is still to be shifted. Water already in the jugs need not flow in."""
        sums = subset_sums(levels, self._divisor)
        needed = np.max([table.take(sums).min(axis=0) for table in self._tables], axis=0)
        left: Array = np.maximum(needed - sums[-1], 0)
        return np.minimum(left, _HIGHEST // self._divisor) * min(self._divisor, _HIGHEST)


def _filled(goal: Cover, sizes: Array, run: Run) -> Array:
    """Shortest paths over the amounts, by steps of a jugful. A round starts from the improved."""
    least = np.full(sizes.sum() + 1, _HIGHEST)
    for sums in goal.values():
        least[: len(sums)][sums] = 0
    steps, improved = np.concatenate([sizes, -sizes])[:, None], np.flatnonzero(least == 0)
    while len(improved):
        run.tick()
        reached, offers = improved + steps, least[improved] + abs(steps)
        inside = (reached >= 0) & (reached < len(least))
        better = inside & (offers < least.take(reached, mode="clip"))
        np.minimum.at(least, reached[better], offers[better])
        improved = distinct(reached[better])
    return least
