"""The distance table: a pattern database of each node's fewest moves to the goal.

Each move must end at a known level. Rules only remove plans, so those that it can't see do no harm.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from smtjugs.bounds.covers import Cover
from smtjugs.bounds.patterns import NOT_EMPTY, NOT_FULL, Array, Patterns
from smtjugs.running.run import Run

DEEPEST, ENDLESS = 65_000, 2**40
_RULED_OUT, _UNSEEN = 2**16 - 2, 2**16 - 1
_EDGES_AT_ONCE = 2**18


def distinct(values: Array) -> Array:
    """The values in order, each once. It sorts its argument. np.unique takes ten times as long."""
    values.sort()
    first = np.empty(len(values), np.bool_)
    first[:1] = True
    np.not_equal(values[1:], values[:-1], out=first[1:])
    return values[first]


class Table:
    """Filled backwards from the goal, breadth first, and only as deep as is asked for."""

    def __init__(self, patterns: Patterns, goal: Cover, run: Run, layers: int = 1) -> None:
        self.patterns, self.run, self._edges = patterns, run, patterns.backward
        self._starts = patterns.nodes_of(patterns.space.start)
        self.size = int(patterns.widths.sum())
        self._layers = np.full((layers, self.size), _UNSEEN, np.uint16)
        self._distances = self._layers.ravel()
        for jugs, sums in patterns.known.items():
            for offset in patterns.offsets[patterns.sets == jugs]:
                self._layers[:, offset : offset + len(sums)][:, ~sums] = _RULED_OUT
        self._depth, self._inherited, self.goal = 0, -1, goal
        goals = patterns.nodes_in(goal) + self.size * np.arange(layers)[:, None]
        self._frontier = self._admitted(goals.ravel())

    def start_distance(self, deepest: int) -> int | None:
        """The start's distance, or one more than `deepest` if it is further. None is infinite."""
        while (nearest := self._distances[self._starts].min()) > self._depth:
            if not len(self._frontier):
                return None
            if self._depth >= min(deepest, DEEPEST):
                return self._depth + 1
            self._advance()
        return int(nearest)

    def distances(self, depth: int) -> NDArray[np.uint16]:
        """Each node's distance if that is at most `depth`, and otherwise some larger number."""
        while self._depth < min(depth, DEEPEST) and len(self._frontier):
            self._advance()
        if self.patterns.sharp and self._inherited < self._depth:
            self._inherit()
        return self._distances

    def located(self, nodes: Array, parts: Array) -> Array:
        """These states' nodes, each in its state's layer."""
        return nodes

    def nearest(self, nodes: Array, depth: int) -> Array:
        """Each column's least distance if that is at most `depth`, and otherwise a lower bound."""
        least = self.distances(depth).take(nodes).min(axis=0).astype(np.int64)
        return np.where(
            least > self._depth, self._depth + 1 if len(self._frontier) else ENDLESS, least
        )

    def corridor(self, horizon: int) -> Iterator[Array]:
        """For each time, nodes of which one holds then in any plan of `horizon` moves, however it
        strays: those that the start can reach by then, and that can still reach the goal."""
        distances, forward = self.distances(horizon), self._edges.reversed()
        nodes = self._starts
        for left in range(horizon, -1, -1):
            self.run.tick()
            nodes = distinct(nodes[distances[nodes] <= left])
            yield nodes
            nodes = np.concatenate([nodes, forward.follow(nodes)])

    def _advance(self) -> None:
        self._depth += 1
        edges, frontier, found = self._edges, self._frontier, []
        stride = max(_EDGES_AT_ONCE // (len(self.patterns.space.moves) + 1), len(edges.first))
        for begin in range(0, len(frontier), stride):
            self.run.tick()
            found.append(self._admitted(edges.follow(frontier[begin : begin + stride])))
        self._frontier = found[0] if len(found) == 1 else np.sort(np.concatenate(found))

    def _admitted(self, nodes: Array) -> Array:
        """Record the new nodes, and give those that are worth going back from."""
        nodes = distinct(nodes[self._distances[nodes] == _UNSEEN])
        self._distances[nodes] = self._depth
        if not self.patterns.sharp:
            return nodes
        rows, offsets = self.patterns.pattern_of(nodes % self.size), self.patterns.offsets
        undemanding = nodes + (offsets[self.patterns.undemanding] - offsets)[rows]
        kept: Array = nodes[(undemanding == nodes) | (self._distances[undemanding] == _UNSEEN)]
        return kept

    def _inherit(self) -> None:
        """A node is no further than the same node with a demand less, which includes it."""
        patterns, layers = self.patterns, self._layers
        for jug in patterns.space.jugs:
            for demand in (NOT_EMPTY, NOT_FULL):
                self.run.tick()
                rows = np.flatnonzero(patterns.demands[:, jug] & demand)
                relaxed = patterns.demands[rows]
                relaxed[:, jug] -= demand
                sources = patterns.offsets[patterns.index(patterns.inside[rows], relaxed)]
                spans = np.stack([patterns.offsets[rows], sources, patterns.widths[rows]], axis=1)
                for own, source, width in spans.tolist():
                    span = layers[:, own : own + width]
                    np.minimum(span, layers[:, source : source + width], out=span)
        self._inherited = self._depth
