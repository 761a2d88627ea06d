"""A bound on the water shifted: each jugful added or taken away must first flow into its jug.

docs/search.md proves it.
"""

import numpy as np

from smtjugs.bounds.covers import Cover, goal_covers
from smtjugs.bounds.heuristic import subset_sums
from smtjugs.bounds.patterns import Array
from smtjugs.bounds.prices import HIGHEST, MOST_COVERS, shortest_paths
from smtjugs.puzzle.rules.rule import Keeps
from smtjugs.puzzle.space import Space
from smtjugs.running.run import Run


def applies(space: Space) -> bool:
    """Whether moves are plain, and the cost counts all the water that enters a jug."""
    inflows = (price for move, price in space.prices.items() if move.kind != "empty")
    return space.keeps(Keeps.PLAIN_MOVES) and all(price.per_grain for price in inflows)


class Jugfuls:
    """For each amount s, the least Σ |xᵢ|cᵢ such that s + Σ xᵢcᵢ is an amount of the goal."""

    def __init__(self, space: Space, run: Run) -> None:
        self._divisor = space.divisor
        sizes = np.array([size // space.divisor for size in space.sizes if size], np.int64)
        self._tables = [_filled(cover, sizes, run) for cover in goal_covers(space)[:MOST_COVERS]]

    def estimates(self, levels: Array) -> Array:
        """The least that is still to be shifted. Water already in the jugs need not flow in."""
        sums = subset_sums(levels, self._divisor)
        needed = np.max([table.take(sums).min(axis=0) for table in self._tables], axis=0)
        left: Array = np.maximum(needed - sums[-1], 0)
        return np.minimum(left, HIGHEST // self._divisor) * min(self._divisor, HIGHEST)


def _filled(goal: Cover, sizes: Array, run: Run) -> Array:
    """Shortest paths over the amounts, by steps of a jugful."""
    least = np.full(sizes.sum() + 1, HIGHEST)
    for sums in goal.values():
        least[: len(sums)][sums] = 0
    steps = np.concatenate([sizes, -sizes])[:, None]

    def offers(amounts: Array) -> tuple[Array, Array]:
        reached = amounts + steps
        inside = (reached >= 0) & (reached < len(least))
        return reached[inside], (least[amounts] + abs(steps))[inside]

    return shortest_paths(least, offers, run)
