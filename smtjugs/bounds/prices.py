"""The distance table with each edge at its move's fixed price: a bound on what is left to pay."""

from collections.abc import Callable

import numpy as np

from smtjugs.bounds.covers import Cover, goal_covers
from smtjugs.bounds.heuristic import subset_sums
from smtjugs.bounds.patterns import Array, Patterns
from smtjugs.bounds.table import distinct
from smtjugs.puzzle.space import Space
from smtjugs.running.run import Run

HIGHEST = 2**31 - 1
"""Estimates stop here, so that they fit in a search's labels."""
MOST_COVERS = 2

_MOST_NODES, _NODES_AT_ONCE = 2**22, 2**15


def applies(space: Space) -> bool:
    """Whether some move has a fixed price, and the table is small enough at eight bytes a node."""
    nodes = sum(space.sizes) // space.divisor << len(space.sizes) - 1
    return nodes <= _MOST_NODES and any(price.fixed for price in space.prices.values())


class PricedTable:
    """The puzzle must have a distance table."""

    def __init__(self, space: Space, run: Run) -> None:
        self._patterns = Patterns(space, sharp=False)
        self._tables = [self._filled(cover, run) for cover in goal_covers(space)[:MOST_COVERS]]

    def estimates(self, levels: Array) -> Array:
        """The least that is still to be paid, from each of these states."""
        nodes = subset_sums(levels, self._patterns.space.divisor) + self._patterns.offsets[:, None]
        left: Array = np.max([table.take(nodes).min(axis=0) for table in self._tables], axis=0)
        return left

    def _filled(self, goal: Cover, run: Run) -> Array:
        patterns, edges = self._patterns, self._patterns.backward
        fixed = [min(price.fixed, HIGHEST) for price in patterns.space.prices.values()]
        prices, least = np.array(fixed)[edges.move], np.full(patterns.widths.sum(), HIGHEST)
        least[patterns.nodes_in(goal)] = 0

        def offers(nodes: Array) -> tuple[Array, Array]:
            origins, counts = edges.leaving(nodes)
            return origins + edges.shift.repeat(counts), least[origins] + prices.repeat(counts)

        return shortest_paths(least, offers, run)


def shortest_paths(least: Array, offers: Callable[[Array], tuple[Array, Array]], run: Run) -> Array:
    """Lower `least`, from its zeros on, by the neighbours and distances that nodes offer."""
    improved = np.flatnonzero(least == 0)
    while len(improved):
        found = []
        for begin in range(0, len(improved), _NODES_AT_ONCE):
            run.tick()
            reached, distances = offers(improved[begin : begin + _NODES_AT_ONCE])
            better = distances < least.take(reached)
            np.minimum.at(least, reached[better], distances[better])
            found.append(reached[better])
        improved = distinct(np.concatenate(found))
    return least
