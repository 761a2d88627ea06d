"""What A* adds up along a plan, and its lower bound on the whole, for each kind of cost."""

from collections.abc import Iterator, Sequence

import numpy as np

from smtjugs.bounds import prices, volume, water
from smtjugs.bounds.distances import landmark_tables, table_bound, tables
from smtjugs.bounds.heuristic import Heuristic
from smtjugs.bounds.layers import layered, states_worth_layers
from smtjugs.bounds.patterns import Array
from smtjugs.bounds.table import DEEPEST, ENDLESS, Table
from smtjugs.puzzle.conditions import Condition
from smtjugs.puzzle.rules.limit import uncounted
from smtjugs.puzzle.space import Space
from smtjugs.running.run import Exhausted, Run
from smtjugs.search.packed import truth

Further = Sequence[tuple[Condition, list[Table]]]

HOPELESS = -1
"""The priority of a state from which no plan goes on."""

MOVE_BITS = 26
"""No plan is longer than the number of states that fit in memory."""
_LARGE_PRICE, _LARGEST_LABEL = 2**24, 2**61


class Priorities:
    """A label is the moves made. As it stands, this knows only that a move is still to come."""

    steered = needs_big_numbers = False

    def __init__(self, space: Space) -> None:
        self.space = space

    def steps(self, moved: Array, places: Array) -> Array | int:
        """What moves add to a label."""
        return 1

    def of(self, parts: Array, labels: Array, bound: int) -> Array:
        """The priorities of states that aren't goals, while the lowest in the queue is `bound`."""
        return labels + 1

    def cost(self, label: int) -> int:
        """The least that a plan with this label costs."""
        return label


class ByTable(Priorities):
    """The distance tables bound the moves that are left: to the goal, and to each landmark."""

    steered = True

    def __init__(self, space: Space, found: list[Table], further: Further = ()) -> None:
        super().__init__(space)
        self._heuristic, self._fewest = Heuristic(found), table_bound(found, DEEPEST).value
        self._further = [(pending, Heuristic(each)) for pending, each in further]
        self._found, self._until_layers = found, states_worth_layers(found[0])

    def of(self, parts: Array, labels: Array, bound: int) -> Array:
        if 0 <= self._until_layers < len(labels) and len(self._found) == 1:
            self._heuristic = Heuristic([layered(self._found[0], self.space)])
        self._until_layers -= len(labels)
        depth = max(bound % (1 << MOVE_BITS), self._fewest)
        left = self._heuristic.estimates(parts, depth)
        for pending, heuristic in self._further:
            further = np.where(truth(pending, [*parts]), heuristic.estimates(parts, depth), 0)
            left = np.maximum(left, further)
        return np.where(left < ENDLESS, labels + left, HOPELESS)


class Thrifty(ByTable):
    """Only the plans that draw no more water than they must, by fewest moves."""

    def __init__(self, space: Space, peak: water.Peak) -> None:
        super().__init__(water.without_waste(space, peak), peak.tables)
        self._drawn = peak.drawn

    def cost(self, label: int) -> int:
        return self._drawn


class Costs(Priorities):
    """A label is the cost so far and, in its lowest bits, the moves made."""

    def __init__(self, space: Space) -> None:
        super().__init__(space)
        dearest = max((space.price(move, max(space.sizes)) for move in space.moves), default=0)
        self.needs_big_numbers = dearest >= _LARGE_PRICE
        each = np.array([*space.prices.values()], object if self.needs_big_numbers else np.int64)
        self._fixed, self._per_grain = each.reshape(-1, 2).T[:, :, None]

    def steps(self, moved: Array, places: Array) -> Array:
        paid: Array = (moved * self._per_grain + self._fixed).take(places)
        return (paid << MOVE_BITS) + 1

    def of(self, parts: Array, labels: Array, bound: int) -> Array:
        if labels.dtype != object and labels.max(initial=0) > _LARGEST_LABEL:
            raise Exhausted("Stopped because the costs grew too large for A*")
        left = self._cost_left(parts[: len(self.space.sizes)], labels >> MOVE_BITS)
        return labels + (left.astype(labels.dtype) << MOVE_BITS) + 1

    def cost(self, label: int) -> int:
        return label >> MOVE_BITS

    def _cost_left(self, levels: Array, spent: Array) -> Array:
        return np.zeros_like(spent)


class Water(Costs):
    """Until enough has been drawn for the peak, all that the jugs lack of it is still to come."""

    def __init__(self, space: Space, peak: water.Peak) -> None:
        super().__init__(space)
        self._peak, self.steered = peak, True

    def _cost_left(self, levels: Array, spent: Array) -> Array:
        return np.where(spent < self._peak.drawn, self._peak.total - levels.sum(axis=0), 0)


class Volume(Costs):
    """The jugfuls that are still to be added and taken away must each be poured in."""

    def __init__(self, space: Space, jugfuls: volume.Jugfuls) -> None:
        super().__init__(space)
        self._jugfuls, self.steered = jugfuls, True

    def _cost_left(self, levels: Array, spent: Array) -> Array:
        return self._jugfuls.estimates(levels)


class Priced(Costs):
    """A table may bound the fixed prices left. The moves left order states of equal cost."""

    def __init__(self, moves: ByTable, table: prices.PricedTable | None) -> None:
        super().__init__(moves.space)
        self._moves, self._table, self.steered = moves, table, True

    def of(self, parts: Array, labels: Array, bound: int) -> Array:
        moves = self._moves.of(parts, np.zeros_like(labels), bound)
        return np.where(moves == HOPELESS, HOPELESS, super().of(parts, labels, bound) + moves - 1)

    def _cost_left(self, levels: Array, spent: Array) -> Array:
        return self._table.estimates(levels) if self._table else np.zeros_like(spent)


def stages(space: Space, run: Run, heuristic: bool) -> Iterator[Priorities]:
    """The searches to make until one finds a plan. Raises NoPlan if a table shows there is none."""
    # The run itself ends when its bound passes a limit on the moves.
    space, _ = uncounted(space)
    found, further = (tables(space, run), landmark_tables(space, run)) if heuristic else ([], [])
    run.prove_length(table_bound([*found, *(t for _, each in further for t in each)], DEEPEST))
    if not found:
        yield Priorities(space) if space.minimize == "moves" else Costs(space)
    elif space.minimize == "moves":
        yield ByTable(space, found, further)
    elif water.applies(space):
        peak = water.least_peak(space, run)
        run.prove(water.bound_from(peak, run.puzzle))
        yield Thrifty(space, peak)
        yield Water(space, peak)
    elif volume.applies(space):
        yield Volume(space, volume.Jugfuls(space, run))
    else:
        table = prices.PricedTable(space, run) if prices.applies(space) else None
        yield Priced(ByTable(space, found, further), table)
