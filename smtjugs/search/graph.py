"""A small puzzle's states and moves, for pictures."""

from itertools import islice
from typing import NamedTuple

from smtjugs.puzzle.moves import Move, State
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.rules.limit import uncounted
from smtjugs.search.bfs import breadth_first


class StateGraph(NamedTuple):
    """Levels with their fewest moves, the nearest first. What rules remember is left out."""

    puzzle: Puzzle
    depths: dict[State, int]
    edges: list[tuple[State, Move, State]]
    goals: set[State]


def state_graph(puzzle: Puzzle, most: int) -> StateGraph | None:
    """The whole graph, or None if search would meet more states than this."""
    (space, deepest), jugs = uncounted(puzzle.by_moves().space), len(puzzle.capacities)
    visits = breadth_first(space, {}, lambda: None) if space.allowed.holds(space.initial) else ()
    found = [
        (d, state) for _, d, state in islice(visits, most + 1) if deepest is None or d <= deepest
    ]
    if len(found) > most:
        return None
    depths: dict[State, int] = {}
    for depth, state in found:
        depths.setdefault(state[:jugs], depth)
    edges = (
        (state[:jugs], move, after[:jugs])
        for depth, state in found
        if depth != deepest
        for move, _, after in space.successors(state)
    )
    goals = {state[:jugs] for _, state in found if space.goal.holds(state)}
    return StateGraph(puzzle, depths, [*dict.fromkeys(edges)], goals)
