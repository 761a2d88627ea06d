"""The guide: what the distance table knows of every plan of a given length, as formulas."""

from collections.abc import Iterator

from smtjugs.bounds.table import Table
from smtjugs.smt.backend.terms import Formula, any_of
from smtjugs.smt.backend.timeline import Timeline


def corridors(tables: list[Table], timeline: Timeline, horizon: int) -> Iterator[Formula]:
    """At each time, some set of jugs holds an amount from which the goal is still in reach.

    The sharper table's demands are left out: stating them saved Z3 no time.
    """
    for table in tables:
        for time, nodes in enumerate(table.corridor(horizon)):
            sums = table.patterns.sums_in(nodes)
            somewhere = any_of(timeline.adds_up_to(jugs, water) for jugs, water in sums)
            yield timeline.later(somewhere, time, span=range(1))
