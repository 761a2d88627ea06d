"""A*, a batch of states at a time.

A state's *label* is the cost of the best known way to it. Its *priority* is a lower bound on the
label of any plan that goes on from there, so the lowest in the queue bounds every plan not yet
found. A state is queued again if its label improves, so the order within a batch does no harm.
"""

from collections.abc import Iterator

import numpy as np

from smtjugs.bounds.patterns import Array
from smtjugs.puzzle.moves import Move
from smtjugs.puzzle.space import Space
from smtjugs.running.run import Run
from smtjugs.search.bfs import Parents, path_to
from smtjugs.search.packed import Packed
from smtjugs.search.priorities import HOPELESS, MOVE_BITS, Moves
from smtjugs.search.queue import Queue
from smtjugs.search.seen import Seen

_BANDS = 128
"""A batch spans this fraction of the bound's rise so far, so that finely graded costs fill it."""


class AStar:
    """`goal` is the key of the best goal state so far, and `best` its label."""

    def __init__(self, space: Space, priorities: Moves, run: Run) -> None:
        self._priorities, self._run = priorities, run
        self.packed = Packed(space, priorities.needs_big_numbers)
        self.seen = Seen(self.packed, run)
        self.goal: Array | None = None
        self.best: int | None = None

    def bounds(self, with_ties: bool = False) -> Iterator[int]:
        """Search, yielding before each batch a label that no plan still unfound is below.

        It ends when no plan can beat the best or, `with_ties`, equal it.
        """
        start = self.packed.pack(self.packed.space.initial)
        batch = self._entries(start, np.zeros_like(start), start, 0)
        if not batch.size:
            return
        queue, first = Queue(batch), int(batch[0, 0])
        bound, margin = first, int(with_ties)
        while (batch := queue.pop((bound - first) // _BANDS)).size:
            bound = max(bound, int(batch[0].min()))
            self._run.horizon = int((batch[1] % (1 << MOVE_BITS)).max())
            for chunk in self.packed.chunks(batch[0]):
                if self.best is not None and bound >= self.best + margin:
                    return
                yield bound
                self._run.tick()
                queue.push(self._expanded(batch[:, chunk], bound))

    def plan(self) -> list[Move]:
        """The moves to the best goal state."""
        assert self.goal is not None
        states = self.packed.states(self.seen.ancestry(self.goal))
        parents: Parents = dict(zip(states, [*states[1:], None], strict=True))
        return path_to(self.packed.space, parents, states[0])

    def _expanded(self, batch: Array, bound: int) -> Array:
        _, labels, keys = batch
        legal, moved, after = self.packed.successors(keys)
        places = np.flatnonzero(legal)
        origins = places % len(keys)
        labels = labels.take(origins) + self._priorities.steps(moved, places)
        return self._entries(after.take(places), labels, keys.take(origins), bound)

    def _entries(self, keys: Array, labels: Array, parents: Array, bound: int) -> Array:
        """Record these ways to states, and give queue entries for those worth going on from."""
        packed, space = self.packed, self.packed.space
        improved = self.seen.improve(keys, labels, parents)
        self._run.states = self.seen.count
        keys, labels = keys.take(improved), labels.take(improved)
        parts = packed.unpack(keys)
        allowed, goals = packed.holds(space.allowed, parts), packed.holds(space.goal, parts)
        if len(found := (allowed & goals).nonzero()[0]):
            place = found[labels.take(found).argmin()]
            if self.best is None or labels[place] < self.best:
                self.goal, self.best = keys[place : place + 1], int(labels[place])
        priorities = self._priorities.of(parts, labels, bound)
        alive = allowed & ~goals & (priorities != HOPELESS)
        return np.array([np.maximum(priorities, bound), labels, keys]).compress(alive, axis=1)
