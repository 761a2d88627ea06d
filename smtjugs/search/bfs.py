"""The reference: breadth-first search, and Dijkstra's for costs. It knows no solver or bound."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush

from smtjugs.puzzle.moves import Move, State
from smtjugs.puzzle.space import Space

Parents = dict[State, State | None]
Visits = Iterator[tuple[int, int, State]]
"""Reachable states, each once and the best first, as (cost, moves, state)."""


def breadth_first(space: Space, parents: Parents, tick: Callable[[], None]) -> Visits:
    """Visit states by fewest moves, filling in `parents`."""
    layer, depth = [space.initial], 0
    parents[space.initial] = None
    yield 0, 0, space.initial
    while layer:
        previous, layer, depth = layer, [], depth + 1
        for state in previous:
            tick()
            for _, _, after in space.successors(state):
                if after not in parents:
                    parents[after] = state
                    layer.append(after)
                    yield depth, depth, after


def cheapest_first(space: Space, parents: Parents, tick: Callable[[], None]) -> Visits:
    """Visit states by least cost and then fewest moves, filling in `parents`."""
    best = {space.initial: (0, 0, space.initial)}
    queue = [best[space.initial]]
    parents[space.initial] = None
    while queue:
        tick()
        cost, depth, state = entry = heappop(queue)
        if best[state] is entry:
            yield entry
            for move, moved, after in space.successors(state):
                offer = (cost + space.price(move, moved), depth + 1, after)
                if after not in best or offer < best[after]:
                    best[after], parents[after] = offer, state
                    heappush(queue, offer)


def path_to(space: Space, parents: Parents, state: State) -> list[Move]:
    """The moves that led to a state."""
    moves = []
    while (parent := parents[state]) is not None:
        moves.append(next(move for move, _, after in space.successors(parent) if after == state))
        state = parent
    return moves[::-1]
