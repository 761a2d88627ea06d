"""The abstraction behind the distance table: forget a state but for the water in a set of jugs.

A *pattern* is a set U of jugs and, in the sharper table, a demand on each other jug: not empty,
not full, both or neither. A *node* is a pattern and an amount s, and stands for the states that
meet the demands and hold s in U. An *edge* says what held one move earlier. See docs/bounds.md.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from smtjugs.bounds.covers import Cover, known_sums
from smtjugs.puzzle.moves import Move, State
from smtjugs.puzzle.space import Space

Array = NDArray[np.int64]
NOT_EMPTY, NOT_FULL = 1, 2


class Edges(NamedTuple):
    """Edge i leads from each node in `first[i]`…`last[i]` to the node `shift[i]` further on.

    `move[i]` is its move's place among the puzzle's.
    """

    first: Array
    last: Array
    shift: Array
    move: Array

    def reversed(self) -> "Edges":
        """The same edges, the other way."""
        return Edges(self.first + self.shift, self.last + self.shift, -self.shift, self.move)

    def leaving(self, nodes: Array) -> tuple[Array, Array]:
        """Of these sorted nodes, those that each edge leaves in turn, and how many they are."""
        begins = nodes.searchsorted(self.first)
        counts = nodes.searchsorted(self.last, "right") - begins
        ends = counts.cumsum()
        places = np.arange(ends[-1] if len(ends) else 0) + (begins + counts - ends).repeat(counts)
        return nodes[places], counts

    def follow(self, nodes: Array) -> Array:
        """Where every edge from these sorted nodes leads."""
        origins, counts = self.leaving(nodes)
        reached: Array = origins + self.shift.repeat(counts)
        return reached


class Patterns:
    """Every pattern, a row each. Node `offsets[p] + s` is pattern p with s units of the divisor."""

    def __init__(self, space: Space, sharp: bool) -> None:
        self.space, self.sharp = space, sharp
        self.sizes = np.array([size // space.divisor for size in space.sizes])
        self._roles = 5 if sharp else 2
        self._weights = self._roles ** np.arange(len(self.sizes))
        roles = np.arange(self._roles ** len(self.sizes))[:, None] // self._weights % self._roles
        self.inside = roles == self._roles - 1
        self.demands = np.where(self.inside, 0, roles)
        self.sets = self.inside @ (1 << np.arange(len(self.sizes)))
        self.widths = self.inside @ self.sizes + 1
        self.offsets = self.widths.cumsum() - self.widths
        self.undemanding = self.index(self.inside, 0 * self.demands)
        self.known = known_sums(space)
        totals = np.flatnonzero(self.known[(1 << len(self.sizes)) - 1])
        self.totals = range(totals[0], totals[-1] + 1) if len(totals) else range(0)
        self.backward = self.edges(self.totals)

    def edges(self, totals: range) -> Edges:
        """Backwards over each move that leaves one of these totals."""
        parts = [
            np.column_stack([edges, np.full(len(edges), place)])
            for place, move in enumerate(self.space.moves)
            for edges in self._edges_over(move, totals)
        ]
        table = np.concatenate([np.empty((0, 4), np.int64), *parts])
        return Edges(*np.ascontiguousarray(table[np.lexsort(table.T[::-1])].T))

    def index(self, inside: NDArray[np.bool_], demands: Array) -> Array:
        """The number of each of these patterns."""
        roles = np.where(inside, self._roles - 1, demands if self.sharp else 0)
        rows: Array = roles @ self._weights
        return rows

    def pattern_of(self, nodes: Array) -> Array:
        """Each node's pattern."""
        rows: Array = self.offsets.searchsorted(nodes, "right") - 1
        return rows

    def nodes_of(self, state: State) -> Array:
        """Every node that stands for the state."""
        levels = np.array([state[jug] // self.space.divisor for jug in self.space.jugs])
        unmet = np.where(levels == 0, NOT_EMPTY, 0) | np.where(levels == self.sizes, NOT_FULL, 0)
        nodes: Array = (self.offsets + self.inside @ levels)[~(self.demands & unmet).any(axis=1)]
        return nodes

    def sums_in(self, nodes: Array) -> list[tuple[tuple[int, ...], int]]:
        """What the nodes say without their demands: jugs, and the grains that they hold."""
        rows, space = self.pattern_of(nodes), self.space
        pairs = zip(self.sets[rows].tolist(), (nodes - self.offsets[rows]).tolist(), strict=True)
        return [(_members(jugs), water * space.divisor) for jugs, water in sorted(set(pairs))]

    def nodes_in(self, cover: Cover) -> Array:
        """The nodes, without demands, that the cover lists."""
        plain = {int(self.sets[row]): row for row in set(self.undemanding.tolist())}
        lists = [self.offsets[plain[jugs]] + np.flatnonzero(sums) for jugs, sums in cover.items()]
        return np.sort(np.concatenate([np.empty(0, np.int64), *lists]))

    def _edges_over(self, move: Move, totals: range) -> Iterator[Array]:
        """A move ends at its mark or, with none, with its source empty or its destination full."""
        source, destination, mark = move
        if mark:
            partner = destination if mark.jug == source else source
            yield self._regressed(mark.jug, partner, mark.level // self.space.divisor, totals)
            return
        if source is not None:
            yield self._regressed(source, destination, 0, totals)
        if destination is not None:
            yield self._regressed(destination, source, int(self.sizes[destination]), totals)

    def _regressed(self, jug: int, partner: int | None, level: int, totals: range) -> Array:
        """The edges over a move that leaves `jug` at a level. No partner is the tap or drain.

        Before a pour, only the two jugs' sum is known. So `jug` takes its partner's side of U.
        Demands are for plain moves, whose level is full unless it is 0.
        """
        full = level > 0
        inside, demands = self.inside.copy(), self.demands.copy()
        inside[:, jug] = False if partner is None else inside[:, partner]
        demands[:, jug] = 0
        if partner is not None:
            demands[:, [jug, partner]] = self._needed_to_pour(jug, partner, full)
        earlier = self.index(inside, demands)
        shift = level * (inside[:, jug].astype(np.int64) - self.inside[:, jug])
        least, most = self._sums_when(jug, level, totals)
        involved = [jug] if partner is None else [jug, partner]
        # Where neither U nor a demand is touched, the node itself held one move earlier.
        touched = (inside != self.inside).any(axis=1) | self.demands[:, involved].any(axis=1)
        touched |= partner is None and totals != self.totals
        possible = (self.demands[:, jug] & (NOT_FULL if full else NOT_EMPTY)) == 0
        edges = [self.offsets + least, self.offsets + most, self.offsets[earlier] - self.offsets]
        edges[2] += shift
        return np.stack(edges, axis=1).compress(touched & possible & (least <= most), axis=0)

    def _needed_to_pour(self, jug: int, partner: int, full: bool) -> tuple[int, int]:
        """A source has water and a destination has room. One pour can't fill a jug from empty, or
        empty it from full, if it is larger than its partner."""
        own, other = (NOT_FULL, NOT_EMPTY) if full else (NOT_EMPTY, NOT_FULL)
        return own | other if self.sizes[jug] > self.sizes[partner] else own, other

    def _sums_when(self, jug: int, level: int, totals: range) -> tuple[Array, Array]:
        """For each pattern, the least and the most that U can hold while the jug has this level."""
        low = np.where(self.demands & NOT_EMPTY, 1, 0)
        high = self.sizes - np.where(self.demands & NOT_FULL, 1, 0)
        low[:, jug] = high[:, jug] = level
        least, most = (low * self.inside).sum(axis=1), (high * self.inside).sum(axis=1)
        if not totals or not self.known.get(1 << jug, {level: True})[level]:
            return least, least - 1
        return (
            np.maximum(least, totals[0] - (high.sum(axis=1) - most)),
            np.minimum(most, totals[-1] - (low.sum(axis=1) - least)),
        )


@cache
def _members(jugs: int) -> tuple[int, ...]:
    return tuple(jug for jug in range(jugs.bit_length()) if jugs >> jug & 1)
