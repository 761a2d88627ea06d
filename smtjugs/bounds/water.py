"""A bound on the water drawn: the least that the jugs must at some time hold between them."""

from bisect import bisect_left
from dataclasses import replace
from typing import NamedTuple

from smtjugs.bounds.bound import Bound, Source
from smtjugs.bounds.distances import table_bound, tables
from smtjugs.bounds.table import DEEPEST, Table
from smtjugs.puzzle.conditions import Comparison, total_of
from smtjugs.puzzle.costs import COSTS
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.rules import Always
from smtjugs.puzzle.space import Space
from smtjugs.running.run import Run


class Peak(NamedTuple):
    """In every plan the total reaches this. The tables are for plans in which it goes no higher."""

    total: int
    tables: list[Table]


def applies(space: Space) -> bool:
    """Whether the cost is the water drawn, and nothing else."""
    return all(price == COSTS["water"](move) for move, price in space.prices.items())


def least_peak(space: Space, run: Run) -> Peak | None:
    """The lowest cap on the total under which the table still reaches the goal, by bisection."""

    def capped(total: int) -> list[Table]:
        cap = Always("", Comparison(total_of(space.jugs), "<=", total))
        return tables(replace(space, rules=(*space.rules, cap)), run)

    def suffices(total: int) -> bool:
        return all(table.start_distance(DEEPEST) is not None for table in capped(total))

    if not (uncapped := tables(space, run)):
        return None
    table_bound(uncapped, DEEPEST)
    totals = range(sum(space.start), sum(space.sizes) + 1, space.divisor)
    total = totals[bisect_left(totals, True, hi=len(totals) - 1, key=suffices)]
    return Peak(total, capped(total))


def bound_from(peak: Peak, puzzle: Puzzle) -> Bound:
    """The water that the start lacks for the peak."""
    drawn, shown = peak.total - sum(puzzle.space.start), puzzle.shown
    reason = (
        f"The distance table shows that the jugs must at some time hold {shown(peak.total)}, "
        f"so every plan draws at least {shown(drawn)}."
    )
    return Bound(drawn, Source.TABLE, reason)
