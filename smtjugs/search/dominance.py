"""Dominance: a way is needless if another costs no more, and has used less of a limit."""

import numpy as np

from smtjugs.bounds.patterns import Array
from smtjugs.puzzle.space import Space
from smtjugs.search.packed import KEY, LABEL, Packed
from smtjugs.search.seen import Seen

_FEW_COUNTS = 8
"""A counter this small multiplies the states too little to repay a second table."""


def widest_counter(space: Space) -> int | None:
    """The place in the state of the counter that multiplies the states most, if it matters."""
    counters = [
        (variable.ceiling, place)
        for place, variable in enumerate(space.variables, len(space.sizes))
        if variable.counter and variable.ceiling > _FEW_COUNTS
    ]
    return max(counters)[1] if counters else None


class Dominance:
    """For each state without its counter, the least count seen and the label that came with it."""

    def __init__(self, packed: Packed, counter: int, thriftiest: Seen) -> None:
        self._packed, self._counter, self._thriftiest = packed, counter, thriftiest

    def undominated(self, ways: Array, with_ties: bool) -> Array:
        """Record these ways, and give those that a best plan may need or, `with_ties`, use."""
        rest, counts = self._packed.split(ways[:, KEY], self._counter)
        # Seen keeps the row whose middle column is least.
        self._thriftiest.improve(np.stack([rest, counts, ways[:, LABEL]], axis=1))
        _, least, labels = self._thriftiest.find(rest).T
        needed = (counts == least) | (ways[:, LABEL] < labels + with_ties)
        return ways.compress(needed, axis=0)
