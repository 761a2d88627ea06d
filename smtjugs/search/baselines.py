"""The textbook searches, as baselines. `states` counts every visit, repeated ones too."""

from collections.abc import Callable
from heapq import heappop, heappush
from math import inf

from smtjugs.bounds.bound import NoPlan, Source
from smtjugs.bounds.distances import tabled
from smtjugs.puzzle.errors import Unsupported
from smtjugs.puzzle.moves import Move, State
from smtjugs.puzzle.plan import Plan
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.result import Result
from smtjugs.running.run import Run
from smtjugs.search import limits
from smtjugs.search.bfs import Parents, path_to

_EXHAUSTED = "Search ran out of states to try, and none is a goal."


def iddfs(puzzle: Puzzle, run: Run) -> Result:
    """Iterative deepening: depth first, to a limit that rises by a move at a time."""
    return _deepening(puzzle, run, lambda state: 0, steered=False)


def idastar(puzzle: Puzzle, run: Run) -> Result:
    """IDA*: the same, with the limit on the moves so far plus the table's estimate of the rest."""
    return _deepening(puzzle, run, run.heuristic, steered=True)


def dfs(puzzle: Puzzle, run: Run) -> Result:
    """Depth first: always on from the newest state."""
    return _best_first(puzzle, run, lambda state: -(run.states or 0))


def greedy(puzzle: Puzzle, run: Run) -> Result:
    """Greedy best first: always on from the state that looks nearest to the goal."""
    if (fewest := run.heuristic(puzzle.space.initial)) < inf:
        run.prove_length(tabled(int(fewest)))
    return _best_first(puzzle, run, run.heuristic)


def _deepening(puzzle: Puzzle, run: Run, h: Callable[[State], float], steered: bool) -> Result:
    """A limit is a cost and then a number of moves. Only the present path is remembered."""
    _begin(run)
    space, by_moves, limit = puzzle.space, puzzle.objective == "moves", (0.0, 0.0)
    while limit[1] < inf:
        run.prove(limits.searched(puzzle, int(limit[0]), steered))
        run.allow_moves(int(limit[1]) if by_moves else 0)
        path: dict[State, Move | None] = {}
        stack: list[tuple[int, int, Move | None, State]] = [(0, 0, None, space.initial)]
        next_limit = (inf, inf)
        while stack:
            cost, depth, move, state = stack.pop()
            while len(path) > depth:
                path.popitem()
            if state in path or (moves := depth + h(state)) == inf:
                continue
            _visit(run)
            if (f := (moves if by_moves else cost, moves)) > limit:
                next_limit = min(next_limit, f)
                continue
            path[state] = move
            if space.goal.holds(state):
                run.allow_moves(depth)
                return run.conclude(Plan.of(puzzle, filter(None, path.values())))
            onward = space.successors(state)
            stack += [(cost + space.price(m, moved), depth + 1, m, s) for m, moved, s in onward]
        limit = next_limit
    raise NoPlan(_EXHAUSTED, Source.SEARCH)


def _best_first(puzzle: Puzzle, run: Run, priority: Callable[[State], float]) -> Result:
    _begin(run)
    space, room = puzzle.space, limits.room_for(puzzle.space, queued=True)
    parents: Parents = {space.initial: None}
    queue = [(0.0, space.initial)]
    while queue:
        _, state = heappop(queue)
        if space.goal.holds(state):
            return run.feasible(path_to(space, parents, state))
        for _, _, after in space.successors(state):
            if after not in parents:
                _visit(run)
                parents[after] = state
                if (rank := priority(after)) < inf:
                    heappush(queue, (rank, after))
        if len(parents) > room:
            raise limits.out_of_memory()
    raise NoPlan(_EXHAUSTED, Source.SEARCH)


def _begin(run: Run) -> None:
    run.refuse_constraints()
    if run.all_plans:
        raise Unsupported(f"the {run.engine} engine gives one plan, not all: use astar, bfs or smt")
    run.states = 1


def _visit(run: Run) -> None:
    run.tick()
    run.states = (run.states or 0) + 1
