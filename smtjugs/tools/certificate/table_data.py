"""The distance table as a certificate's data. table_check.py says what the data means."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from smtjugs.bounds import distances
from smtjugs.bounds.covers import goal_covers
from smtjugs.bounds.patterns import NOT_EMPTY, NOT_FULL, Array, Edges, Patterns
from smtjugs.bounds.prices import HIGHEST, shortest_paths
from smtjugs.bounds.table import DEEPEST, Table
from smtjugs.puzzle.space import Space
from smtjugs.running.run import Run
from smtjugs.tools.certificate import table_check

_MOST_NODES, _MOST_EDGES = 2**21, 20_000


def table_data(space: Space, moves: int | None, run: Run) -> table_check.Table | None:
    """The plainest table that puts the start this far away, or out of reach, if one is small."""
    for sharp in (sharp for sharp in (False, True) if distances.fits(space, sharp)):
        patterns = Patterns(space, sharp)
        for cover in goal_covers(space) if patterns.widths.sum() <= _MOST_NODES else ():
            found = Table(patterns, cover, run).start_distance(moves or DEEPEST)
            if found is None or (moves is not None and found >= moves):
                return _data(patterns, patterns.nodes_in(cover), moves, run)
    return None


def _data(patterns: Patterns, goal: Array, moves: int | None, run: Run) -> table_check.Table | None:
    possible = np.ones(patterns.widths.sum(), np.bool_)
    for jugs, sums in patterns.known.items():
        for offset in patterns.offsets[patterns.sets == jugs]:
            possible[offset : offset + len(sums)] = sums
    is_goal = np.isin(np.arange(len(possible)), goal) & possible
    used = [*dict.fromkeys(patterns.pattern_of(np.flatnonzero(is_goal)).tolist())]
    goals = [(row, *each) for row in used for each in _runs(is_goal[_nodes(patterns, row)])]
    edges: list[tuple[int, ...]] = []
    for row in used:
        run.tick()
        edges += (leaving := sorted(set(_edges_from(patterns, row, possible))))
        used += [each for each in dict.fromkeys(edge[3] for edge in leaving) if each not in used]
        if len(edges) + len(goals) > _MOST_EDGES:
            return None
    least = _distances(patterns, edges, is_goal, run)
    least = (least == HIGHEST).astype(np.int64) if moves is None else least.clip(0, moves)
    number = {row: place for place, row in enumerate(used)}
    groups = (patterns.inside, patterns.demands & NOT_EMPTY, patterns.demands & NOT_FULL)
    return {
        "unit": patterns.space.divisor,
        "patterns": [[np.flatnonzero(group[row]).tolist() for group in groups] for row in used],
        "goal": [[number[row], first, last] for row, first, last in goals],
        "edges": [[number[p], first, last, number[q], by] for p, first, last, q, by in edges],
        "distances": [least[_nodes(patterns, row)].tolist() for row in used],
    }


def _nodes(patterns: Patterns, row: int) -> slice:
    return slice(patterns.offsets[row], patterns.offsets[row] + patterns.widths[row])


def _runs(flags: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """The first and last place of each run of true flags."""
    ends = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return [(first, after - 1) for first, after in zip(ends[::2], ends[1::2], strict=True)]


def _edges_from(
    patterns: Patterns, row: int, possible: NDArray[np.bool_]
) -> Iterator[tuple[int, int, int, int, int]]:
    """A pattern's edges, cut into pieces that leave out the nodes which the rules exclude."""
    edges, offset = patterns.backward, int(patterns.offsets[row])
    own = np.flatnonzero(patterns.pattern_of(edges.first) == row)
    for first, last, shift in np.stack(edges[:3], axis=1)[own].tolist():
        earlier = int(patterns.pattern_of(np.array([first + shift]))[0])
        by = shift + offset - int(patterns.offsets[earlier])
        both = possible[first : last + 1] & possible[first + shift : last + shift + 1]
        for low, high in _runs(both):
            yield row, first - offset + low, first - offset + high, earlier, by


def _distances(
    patterns: Patterns, edges: list[tuple[int, ...]], is_goal: NDArray[np.bool_], run: Run
) -> Array:
    """Over every edge: the table itself skips nodes that another includes."""
    rows, first, last, earlier, by = np.array(edges, np.int64).reshape(-1, 5).T
    own, other = patterns.offsets[rows], patterns.offsets[earlier]
    backward = Edges(own + first, own + last, other - own + by, rows)
    least = np.where(is_goal, 0, HIGHEST)

    def offers(nodes: Array) -> tuple[Array, Array]:
        origins, counts = backward.leaving(nodes)
        return origins + backward.shift.repeat(counts), least[origins] + 1

    return shortest_paths(least, offers, run)
