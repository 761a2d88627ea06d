"""What A* adds up along a plan, and its lower bound on the whole, for each kind of cost."""

import numpy as np

from smtjugs.bounds import volume, water
from smtjugs.bounds.bound import Bound
from smtjugs.bounds.distances import table_bound, tables
from smtjugs.bounds.heuristic import Heuristic
from smtjugs.bounds.patterns import Array
from smtjugs.bounds.table import DEEPEST, ENDLESS
from smtjugs.puzzle.space import Space
from smtjugs.running.run import Exhausted, Run

HOPELESS = -1
"""The priority of a state from which no plan goes on."""

MOVE_BITS = 26
"""No plan is longer than the number of states that fit in memory."""
_LARGE_PRICE, _LARGEST_LABEL = 2**24, 2**61


class Moves:
    """A label is the moves made. As it stands, it knows only that a move is still to come."""

    start = Bound(0)
    """What is proved before any search."""
    steered = needs_big_numbers = False

    def steps(self, moved: Array, places: Array) -> Array | int:
        """What moves add to a label. `places` are in the flattened array of the water moved."""
        return 1

    def of(self, parts: Array, labels: Array, bound: int) -> Array:
        """The priorities of states that aren't goals, while the lowest in the queue is `bound`."""
        return labels + 1

    def cost(self, label: int) -> int:
        """The part of a label that is minimised first."""
        return label


class MovesByTable(Moves):
    """The distance table bounds the moves that are left."""

    steered = True

    def __init__(self, heuristic: Heuristic, start: Bound) -> None:
        self._heuristic, self.start = heuristic, start

    def of(self, parts: Array, labels: Array, bound: int) -> Array:
        left = self._heuristic.estimates(parts, max(bound, self.start.value))
        return np.where(left < ENDLESS, labels + left, HOPELESS)


class Cost(Moves):
    """A label is the cost so far and, in its lowest bits, the moves made."""

    def __init__(self, space: Space) -> None:
        self._jugs = len(space.sizes)
        prices = space.prices.values()
        dearest = max((space.price(move, max(space.sizes)) for move in space.moves), default=0)
        self.needs_big_numbers = dearest >= _LARGE_PRICE
        kind = object if self.needs_big_numbers else np.int64
        self._fixed, self._per_grain = np.array([*prices], kind).reshape(-1, 2).T[:, :, None]

    def steps(self, moved: Array, places: Array) -> Array:
        prices: Array = (moved * self._per_grain + self._fixed).take(places)
        return (prices << MOVE_BITS) + 1

    def of(self, parts: Array, labels: Array, bound: int) -> Array:
        if labels.dtype != object and labels.max(initial=0) > _LARGEST_LABEL:
            raise Exhausted("Stopped because the costs grew too large for A*")
        return self._estimated(parts, labels, bound)

    def cost(self, label: int) -> int:
        return label >> MOVE_BITS

    def _estimated(self, parts: Array, labels: Array, bound: int) -> Array:
        return labels + 1


class Water(Cost):
    """The jugs must at some time hold the *peak*. Whatever is drained before that is drawn again.

    A plan that draws no more than that never passes the peak, so that table bounds its moves.
    """

    steered = True

    def __init__(self, space: Space, run: Run, peak: water.Peak) -> None:
        super().__init__(space)
        self._peak, self._heuristic = peak.total, Heuristic(peak.tables)
        self.start = water.bound_from(peak, run.puzzle)
        self._moves = table_bound(peak.tables, DEEPEST).value

    def _estimated(self, parts: Array, labels: Array, bound: int) -> Array:
        drawn, least = labels >> MOVE_BITS, self.start.value
        missing = np.where(drawn < least, self._peak - parts[: self._jugs].sum(axis=0), 0)
        priorities: Array = labels + (missing.astype(labels.dtype) << MOVE_BITS)
        thrifty = np.flatnonzero(drawn + missing == least)
        depth = bound % (1 << MOVE_BITS) if self.cost(bound) == least else 0
        left = self._heuristic.estimates(parts[:, thrifty], max(depth, self._moves))
        priorities[thrifty] += np.minimum(left, 1 << MOVE_BITS)
        return priorities


class Volume(Cost):
    """The jugfuls that are still to be added and taken away must each be poured in."""

    steered = True

    def __init__(self, space: Space, jugfuls: volume.Jugfuls) -> None:
        super().__init__(space)
        self._jugfuls = jugfuls

    def _estimated(self, parts: Array, labels: Array, bound: int) -> Array:
        left = self._jugfuls.estimates(parts[: self._jugs]).astype(labels.dtype)
        return labels + (left << MOVE_BITS) + 1


def priorities_for(space: Space, run: Run) -> Moves:
    """The best that the puzzle earns. Raises NoPlan if a table proves that there is none."""
    if water.applies(space) and (peak := water.least_peak(space, run)):
        return Water(space, run, peak)
    found = tables(space, run)
    run.prove_length(start := table_bound(found, DEEPEST))
    if space.minimize == "moves":
        return MovesByTable(Heuristic(found), start) if found else Moves()
    if found and volume.applies(space):
        return Volume(space, volume.Jugfuls(space, run))
    return Cost(space)
