"""Which distance tables a puzzle gets, decided before numpy is loaded."""

from dataclasses import replace
from typing import TYPE_CHECKING

from smtjugs.bounds.bound import Bound, NoPlan, Source
from smtjugs.puzzle.amounts import counted
from smtjugs.puzzle.conditions import Condition
from smtjugs.puzzle.rules.rule import Keeps
from smtjugs.puzzle.space import Space
from smtjugs.running.run import Run

if TYPE_CHECKING:
    from smtjugs.bounds.table import Table

MOST_NODES = 2**25
"""In all of a puzzle's tables, at two bytes each."""

_MOST_LANDMARKS = 6
_MOST_EDGES = 2**19
_MOST_SHARP_NODES = 2**22
"""A sharper table of this size takes about a quarter of a second."""


def fits(space: Space, sharp: bool = False) -> bool:
    """Whether the table holds for this puzzle, and is within its memory limit."""
    edges = (5 if sharp else 2) ** len(space.sizes) * (2 * len(space.moves) + 1)
    most = _MOST_SHARP_NODES if sharp else MOST_NODES
    needed = Keeps.PLAIN_MOVES if sharp else Keeps.KNOWN_LEVELS
    return space.keeps(needed) and edges <= _MOST_EDGES and _nodes(space, sharp) <= most


def has_table(space: Space) -> bool:
    """Whether a table fits, and can see something of the goal."""
    if not fits(space):
        return False
    from smtjugs.bounds.covers import goal_covers

    return bool(goal_covers(space))


def tables(space: Space, run: Run) -> "list[Table]":
    """A table for each way of seeing the goal, as many as fit. There may be none."""
    if not fits(space):
        return []
    from smtjugs.bounds.covers import goal_covers
    from smtjugs.bounds.patterns import Patterns
    from smtjugs.bounds.table import Table

    sharp = _sharper_pays(space) and fits(space, sharp=True)
    covers = goal_covers(space)[: MOST_NODES // _nodes(space, sharp)]
    patterns = Patterns(space, sharp) if covers else None
    return [Table(patterns, cover, run) for cover in covers if patterns]


def landmark_tables(space: Space, run: Run) -> "list[tuple[Condition, list[Table]]]":
    """Tables for the rules' further goals, each with the condition under which it is pending."""
    if not fits(space):
        return []
    rules = tuple(rule for rule, own in space.placed_rules if not rule.landmarks(own))
    room = min(_MOST_LANDMARKS, _MOST_SHARP_NODES // _nodes(space, sharp=False))
    found = (
        (pending, tables(replace(space, wanted=wanted, rules=rules), run))
        for wanted, pending in space.landmarks[:room]
    )
    return [(pending, each) for pending, each in found if each]


def table_bound(found: "list[Table]", deepest: int) -> Bound:
    """The start's largest distance, or one more than `deepest`. Raises NoPlan if it has none."""
    moves = 0
    for table in found:
        if (distance := table.start_distance(deepest)) is None:
            raise NoPlan(
                "The distance table shows that no number of moves reaches the goal.", Source.TABLE
            )
        moves = max(moves, distance)
    return tabled(moves)


def tabled(moves: int) -> Bound:
    """The bound from a table that puts the start this far from the goal."""
    reason = f"The distance table shows that every plan needs at least {counted(moves, 'move')}."
    return Bound(moves, Source.TABLE, reason)


def _sharper_pays(space: Space) -> bool:
    """Demands matter where pours must stand in for a fill or an empty that some jugs lack."""
    usable = sum(size > 0 for size in space.sizes)
    counts = (sum(move.kind == kind for move in space.moves) for kind in ("fill", "empty"))
    return any(0 < count < usable for count in counts)


def _nodes(space: Space, sharp: bool) -> int:
    roles = 5 if sharp else 2
    count: int = roles ** (len(space.sizes) - 1) * (sum(space.sizes) // space.divisor + roles)
    return count
