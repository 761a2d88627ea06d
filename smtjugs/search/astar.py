"""A*, a batch of states at a time.

A state's *label* is the cost of the best known way to it. Its *priority* is a lower bound on the
label of any plan that goes on from there, so the lowest in the queue bounds every plan not yet
found. A state is queued again if its label improves, so the order within a batch does no harm.
"""

from collections.abc import Iterator

import numpy as np

from smtjugs.bounds.patterns import Array
from smtjugs.puzzle.moves import Move
from smtjugs.running.run import Run
from smtjugs.search.bfs import Parents, path_to
from smtjugs.search.dominance import Dominance, widest_counter
from smtjugs.search.packed import Packed
from smtjugs.search.priorities import HOPELESS, MOVE_BITS, Priorities
from smtjugs.search.queue import Queue
from smtjugs.search.seen import Seen

_BANDS = 64
"""A batch spans this fraction of the bound's rise so far, so that finely graded costs fill it."""


class AStar:
    """`goal` is the key of the best goal state so far, and `best` its label."""

    def __init__(self, priorities: Priorities, run: Run) -> None:
        self._priorities, self._run = priorities, run
        self.packed = Packed(priorities.space, priorities.needs_big_numbers)
        counter, self._dominance = widest_counter(priorities.space), None
        self.seen = Seen(self.packed, run, 2 if counter else 1)
        if counter:
            self._dominance = Dominance(self.packed, counter, Seen(self.packed, run, 2))
        self.goal: int | None = None
        self.best: int | None = None

    def bounds(self, with_ties: bool = False) -> Iterator[int]:
        """Search, yielding before each batch a label that no plan still unfound is below.

        It ends when no plan can beat the best or, `with_ties`, equal it. The last is then `best`.
        """
        batch = self._entries(self.packed.first_way(), 0)
        queue, margin = Queue(batch), int(with_ties)
        bound = first = int(batch[0].max(initial=0))
        while (batch := queue.pop((bound - first) // _BANDS)).size:
            bound = max(bound, int(batch[0].min()))
            self._run.horizon = int((batch[1] % (1 << MOVE_BITS)).max())
            for chunk in self.packed.chunks(batch[0]):
                if self.best is not None and bound >= self.best + margin:
                    yield self.best
                    return
                yield bound
                self._run.tick()
                _, labels, keys = batch[:, chunk]
                ways = self.packed.ways_from(keys, labels, self._priorities.steps)
                if self._dominance:
                    ways = self._dominance.undominated(ways, with_ties)
                queue.push(self._entries(ways, bound))
        if self.best is not None:
            yield self.best

    def plan(self) -> list[Move]:
        """The moves to the best goal state."""
        assert self.goal is not None
        states = self.packed.states(self.seen.ancestry(self.goal))
        parents: Parents = dict(zip(states, [*states[1:], None], strict=True))
        return path_to(self.packed.space, parents, states[0])

    def _entries(self, ways: Array, bound: int) -> Array:
        """Record these ways to states, and give queue entries for those worth going on from."""
        packed, space = self.packed, self.packed.space
        keys, labels, _ = np.ascontiguousarray(self.seen.improve(ways).T)
        self._run.states = self.seen.count
        parts = packed.unpack(keys)
        allowed, goals = packed.holds(space.allowed, parts), packed.holds(space.goal, parts)
        if len(found := (allowed & goals).nonzero()[0]):
            place = found[labels.take(found).argmin()]
            if self.best is None or labels[place] < self.best:
                self.goal, self.best = int(keys[place]), int(labels[place])
        priorities = self._priorities.of(parts, labels, bound)
        alive = allowed & ~goals & (priorities != HOPELESS)
        return np.array([np.maximum(priorities, bound), labels, keys]).compress(alive, axis=1)
