"""A list of a small puzzle's reachable states, as a candidate invariant. It keeps no moves."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import islice
from operator import le

from smtjugs.puzzle.moves import State
from smtjugs.puzzle.space import Space
from smtjugs.running.run import Run

MOST_STATES = 20_000


class Listing:
    """Of states that differ only in their counters, it lists those that have used the least."""

    def __init__(self, space: Space, run: Run) -> None:
        self._space, self._run = space, run
        self._states: list[State] = []
        self._unlisted, self._failed = self._reachable(), False

    def extended(self, more: int, past_goals: bool = False) -> list[State] | None:
        """The whole list, if so many more states complete it. A goal ends the attempt."""
        if self._failed:
            return None
        wanted = len(self._states) + more
        for state in islice(self._unlisted, more):
            self._states.append(state)
            if (not past_goals and self._space.goal.holds(state)) or len(
                self._states
            ) > MOST_STATES:
                self._failed = True
                return None
        return self._states if len(self._states) < wanted else None

    def _reachable(self) -> Iterator[State]:
        space, jugs = self._space, len(self._space.sizes)
        counters = [jugs + n for n, variable in enumerate(space.variables) if variable.counter]
        others = [place for place in range(len(space.initial)) if place not in counters]
        listed: dict[State, list[list[int]]] = {}
        queue = [(0, 0, space.initial)] if space.allowed.holds(space.initial) else []
        while queue:
            self._run.tick()
            _, depth, state = heappop(queue)
            used = [state[place] for place in counters]
            rivals = listed.setdefault(tuple([state[place] for place in others]), [])
            if not any(all(map(le, rival, used)) for rival in rivals):
                rivals.append(used)
                yield state
                for _, _, after in space.successors(state):
                    if counters or after not in listed:
                        heappush(queue, (sum([after[n] for n in counters]), depth + 1, after))
