"""The `bfs` engine: the reference search, within a run's limits on time and memory."""

from dataclasses import replace

from smtjugs.bounds.bound import NoPlan, Source
from smtjugs.puzzle.plan import Plan
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.result import Result
from smtjugs.puzzle.space import Space
from smtjugs.running.run import Exhausted, Run
from smtjugs.search import limits
from smtjugs.search.bfs import Parents, Visits, breadth_first, cheapest_first, path_to
from smtjugs.search.shortest_plans import ShortestPlans, layers_of

FEW_STATES = 10_000
"""This search sees so many in the time that numpy takes to load."""
_THIN_START, _THIN_LAYER = 1000, 24
"""A* takes as long over a batch as this search takes over some 24 states."""


class Widening(Exhausted):
    """There are so many states at each depth that numpy is quicker."""


def solve_bfs(puzzle: Puzzle, run: Run, only_if_thin: bool = False) -> Result:
    """The `bfs` engine."""
    run.refuse_constraints()
    space, parents = puzzle.space, Parents()
    run.horizon = 0
    visits, proved = explore(space, run, parents, only_if_thin), 0
    for cost, depth, state in visits:
        run.horizon = depth
        if cost > proved:
            proved = cost
            run.prove(limits.searched(puzzle, cost))
        found = space.goal.holds(state)
        if found or space.minimize == "moves":
            run.allow_moves(depth)
        if found:
            break
    else:
        run.states = len(parents)
        raise NoPlan(
            f"Search saw every reachable state ({len(parents):,}), and none is a goal.",
            Source.SEARCH,
        )
    run.states = len(parents)
    result = run.conclude(Plan.of(puzzle, path_to(space, parents, state)))
    if not run.all_plans:
        return result
    next((visit for visit in visits if visit[1] > depth), None)
    plans = ShortestPlans(space, layers_of(parents, run)[: depth + 1], run)
    return replace(result, count=plans.count, plans=plans)


def explore(space: Space, run: Run, parents: Parents, only_if_thin: bool = False) -> Visits:
    """Visit the reachable states, the best first, until the run's time or memory is used up.

    With `only_if_thin`, it raises Widening if there are many states for `run.horizon` moves, and
    doesn't begin if the goal is known to lie deeper than memory allows.
    """
    order = breadth_first if space.minimize == "moves" else cheapest_first
    room = limits.room_for(space, queued=order is cheapest_first)
    watching = only_if_thin and space.most_states > FEW_STATES
    if only_if_thin and run.fewest_moves > room:
        raise limits.too_deep()

    def tick() -> None:
        run.states = len(parents)
        if run.states > room:
            raise limits.out_of_memory()
        if watching and run.states > _THIN_START + _THIN_LAYER * (run.horizon or 0):
            raise Widening("Stopped where numpy is quicker")
        run.tick()

    return order(space, parents, tick) if space.allowed.holds(space.initial) else iter(())
