"""The distance table in layers: for each band of the total water, and what is left of a limit.

It takes several times as long to fill, so A* turns to it only once a search has grown large.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from smtjugs.bounds.patterns import Array, Edges
from smtjugs.bounds.table import Table
from smtjugs.puzzle.moves import Move
from smtjugs.puzzle.rules.limit import Limit
from smtjugs.puzzle.space import Space

_MOST_NODES, _MOST_COUNTED = 2**21, 4
_BANDS = (4, 2)
"""Most of the gain is from the cut at half of the largest total."""


def states_worth_layers(table: Table) -> int:
    """How many states a search sees in about the time that the layers take to fill."""
    return max(2**16, table.size // 2)


def layered(table: Table, space: Space) -> Table:
    """The table in layers, if they fit and a fill or an empty is forbidden or limited.

    `space` is the table's own, or that with more rules.
    """
    changes = [move for move in space.moves if move.kind != "pour"]
    limits = [
        (rule.most, own, rule)
        for rule, own in space.placed_rules
        if isinstance(rule, Limit) and any(_counts(rule, move) for move in changes)
    ]
    if limits or 0 < len(changes) < 2 * sum(size > 0 for size in space.sizes):
        most, own, limit = min(limits, default=(0, 0, None))
        top = most if most <= _MOST_COUNTED else 1
        for bands in _BANDS:
            if table.size * bands * (top + 1) <= _MOST_NODES:
                return _Layered(table, bands, top, limit, own)
    return table


class _Layered(Table):
    """Layer n × bands + b is for the states with n left of the limit, and a total in band b.

    The `top` n stands for any more than that too.
    """

    def __init__(self, table: Table, bands: int, top: int, limit: Limit | None, own: int) -> None:
        super().__init__(table.patterns, table.goal, table.run, layers=(top + 1) * bands)
        self._bands, self._top, self._limit, self._own = bands, top, limit, own
        self._width = -(-len(self.patterns.totals) // bands)
        self._edges = Edges(*map(np.concatenate, zip(*self._edges_by_band(), strict=True)))

    def located(self, nodes: Array, parts: Array) -> Array:
        space, totals = self.patterns.space, self.patterns.totals
        total = parts[: len(space.sizes)].sum(axis=0) // space.divisor
        # A state that breaks a rule can have any total.
        layers = (total.clip(totals[0], totals[-1]) - totals[0]) // self._width
        if self._limit:
            layers += np.minimum(self._limit.most - parts[self._own], self._top) * self._bands
        found: Array = nodes + layers.astype(np.int64, copy=False) * self.size
        return found

    def _edges_by_band(self) -> Iterator[Edges]:
        patterns, bands, width = self.patterns, self._bands, self._width
        for band in range(bands):
            self.run.tick()
            first, last, shift, move = patterns.edges(patterns.totals[band * width :][:width])
            links = [
                self._left_before(each)[:, :, None] & self._bands_before(each, band)
                for each in patterns.space.moves
            ]
            edge, left, earlier_left, earlier_band = np.array(links)[move].nonzero()
            layer, earlier = left * bands + band, earlier_left * bands + earlier_band
            base, rise = layer * self.size, (earlier - layer) * self.size
            yield Edges(base + first[edge], base + last[edge], shift[edge] + rise, move[edge])

    def _bands_before(self, move: Move, band: int) -> NDArray[np.bool_]:
        """A pour keeps the total. A fill or an empty changes it by a jugful at most."""
        crossed = (band - np.arange(self._bands)) * (1 if move.kind == "fill" else -1)
        change = 0 if move.kind == "pour" else int(self.patterns.sizes[move.jugs[0]])
        return (crossed >= 0) & (crossed <= -(-change // self._width))

    def _left_before(self, move: Move) -> NDArray[np.bool_]:
        """A row for each n that may be left after the move, and a column for each n before it."""
        after, before = np.indices((self._top + 1, self._top + 1))
        found: NDArray[np.bool_] = before == after
        if self._limit and _counts(self._limit, move):
            found = (before > after) | ((before == self._top) & (self._top < self._limit.most))
        return found


def _counts(limit: Limit, move: Move) -> bool:
    return any(limit.measure.price(move))
