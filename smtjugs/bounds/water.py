"""A bound on the water drawn: the least that the jugs must at some time hold between them."""

from bisect import bisect_left
from dataclasses import replace
from typing import NamedTuple

from smtjugs.bounds.bound import Bound, Source
from smtjugs.bounds.distances import tables
from smtjugs.bounds.table import DEEPEST, Table
from smtjugs.puzzle.conditions import Comparison, Condition, level_is, total_of
from smtjugs.puzzle.costs import COSTS, Measure
from smtjugs.puzzle.moves import Move
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.rules.limit import Limit
from smtjugs.puzzle.rules.rule import Variable
from smtjugs.puzzle.rules.states import Always
from smtjugs.puzzle.space import Space
from smtjugs.running.run import Run


class Peak(NamedTuple):
    """Every plan reaches this total, and so draws this much. The tables allow no higher total."""

    total: int
    drawn: int
    tables: list[Table]


def applies(space: Space) -> bool:
    """Whether the cost is the water drawn, and nothing else."""
    return all(price == COSTS["water"](move) for move, price in space.prices.items())


def least_peak(space: Space, run: Run) -> Peak:
    """The lowest cap on the total under which the table still reaches the goal, by bisection.

    The puzzle must have a table, and that must reach the goal.
    """

    def capped(total: int) -> list[Table]:
        cap = Always("", Comparison(total_of(space.jugs), "<=", total))
        return tables(replace(space, rules=(*space.rules, cap)), run)

    def suffices(total: int) -> bool:
        return all(table.start_distance(DEEPEST) is not None for table in capped(total))

    totals = range(sum(space.start), sum(space.sizes) + 1, space.divisor)
    total = totals[bisect_left(totals, True, hi=len(totals) - 1, key=suffices)]
    return Peak(total, total - totals[0], capped(total))


def bound_from(peak: Peak, puzzle: Puzzle) -> Bound:
    """The water that the start lacks for the peak."""
    shown = puzzle.shown
    reason = (
        f"The distance table shows that the jugs must at some time hold {shown(peak.total)}, "
        f"so every plan draws at least {shown(peak.drawn)}."
    )
    return Bound(peak.drawn, Source.TABLE, reason)


def without_waste(space: Space, peak: Peak) -> Space:
    """The space of the plans that draw just enough for the peak."""
    return replace(space, rules=(*space.rules, _NoWaste("", Measure("water"), peak.drawn)))


class _NoWaste(Limit):
    """What is drained before the peak would have to be drawn again."""

    def variables(self) -> tuple[Variable, ...]:
        # To have drawn less can be worse, as it bars the drain.
        return (Variable("used", self.most),)

    def guard(self, move: Move, own: int) -> Condition:
        return level_is(own, "==", self.most) if move.kind == "empty" else super().guard(move, own)
