"""The distance tables as a heuristic: a lower bound on the moves left, for many states at once."""

from itertools import combinations

import numpy as np

from smtjugs.bounds.patterns import NOT_EMPTY, NOT_FULL, Array
from smtjugs.bounds.table import Table


def subset_sums(levels: Array, divisor: int) -> Array:
    """Row U, as a bit mask, is the water in that set of jugs, in units of the divisor."""
    sums = np.zeros((1 << len(levels), levels.shape[1]), np.int64)
    for jug, level in enumerate((levels // divisor).astype(np.int64, copy=False)):
        np.add(sums[: 1 << jug], level, out=sums[1 << jug : 2 << jug])
    return sums


class Heuristic:
    """Over one or more tables that share their patterns."""

    def __init__(self, tables: list[Table]) -> None:
        self._tables, patterns = tables, tables[0].patterns
        self._patterns, jugs, self._depth = patterns, np.arange(len(patterns.sizes)), -1
        # A jug is empty, part filled or full. Of a set's patterns, that with every demand that the
        # state meets is the nearest, as it has inherited from the others.
        self._places = 3**jugs
        fullness = np.arange(3 ** len(jugs) if patterns.sharp else 1)[:, None] // self._places % 3
        met = np.array([NOT_FULL, NOT_FULL | NOT_EMPTY, NOT_EMPTY])[fullness]
        inside = (np.arange(1 << len(jugs))[:, None, None] >> jugs & 1).astype(np.bool_)
        self._offsets = patterns.offsets[patterns.index(inside, met)]
        self._shares = len(tables) if patterns.sharp else _most_tables_served(tables, len(jugs))

    def estimates(self, parts: Array, depth: int) -> Array:
        """For states whose levels are the first rows. ENDLESS or more means no way to the goal.

        Past `depth`, the tables may not be filled in, and the estimates are then lower.
        """
        patterns, space = self._patterns, self._patterns.space
        if depth > self._depth:
            self._depth = depth + depth // 4 + 4
        levels = parts[: len(space.sizes)]
        nodes = subset_sums(levels, space.divisor)
        if patterns.sharp:
            units = nodes[1 << np.arange(len(levels))]
            fullness = np.sign(units) + (units == patterns.sizes[:, None])
            nodes += self._offsets.take(self._places @ fullness, axis=1)
        else:
            nodes += self._offsets
        each = [table.nearest(table.located(nodes, parts), self._depth) for table in self._tables]
        if len(each) == 1:
            return each[0]
        shared: Array = -(-np.sum(each, axis=0) // self._shares)
        best: Array = np.maximum(np.max(each, axis=0), shared)
        return best


def _most_tables_served(tables: list[Table], jugs: int) -> int:
    """In how many plain tables one move can be an edge. Their sum over this is a bound too.

    Going back from the goal, each jug's water is on its way to one jug or to none. A move changes
    that for one jug, from i to j, so it is an edge only where a goal's set has one of i and j.
    """
    served = (
        sum(any((s >> i ^ s >> j) & 1 for s in table.goal) for table in tables)
        for i, j in combinations(range(jugs + 1), 2)
    )
    return max(*served, 1)
