"""The `bfs` engine: the reference search, within a run's limits on time and memory."""

import sys
from dataclasses import replace

from smtjugs.bounds.bound import Bound, NoPlan, Source
from smtjugs.puzzle.amounts import counted
from smtjugs.puzzle.plan import Plan
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.result import Result
from smtjugs.puzzle.space import Space
from smtjugs.running.run import Exhausted, Run
from smtjugs.search.bfs import Parents, Visits, breadth_first, cheapest_first, path_to
from smtjugs.search.shortest_plans import ShortestPlans, layers_of

MEMORY_LIMIT = 2**30


def solve_bfs(puzzle: Puzzle, run: Run) -> Result:
    """The `bfs` engine."""
    run.refuse_constraints()
    space, parents = puzzle.space, Parents()
    visits, proved = explore(space, run, parents), 0
    for cost, depth, state in visits:
        if cost > proved:
            proved, run.horizon = cost, depth
            run.prove(searched(puzzle, cost))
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
    run.states, run.best = len(parents), Plan.of(puzzle, path_to(space, parents, state))
    if not run.all_plans:
        return run.conclude(run.best)
    next((visit for visit in visits if visit[1] > depth), None)
    plans = ShortestPlans(puzzle, layers_of(parents, run)[: depth + 1], run)
    return replace(run.conclude(run.best), count=plans.count, plans=plans)


def searched(puzzle: Puzzle, cost: int) -> Bound:
    """The bound from a search that has tried everything cheaper."""
    if puzzle.minimize == "moves":
        return Bound(
            cost, Source.SEARCH, f"Search tried every plan of under {counted(cost, 'move')}."
        )
    return Bound(cost, Source.SEARCH, "Search tried every cheaper plan.")


def explore(space: Space, run: Run, parents: Parents) -> Visits:
    """Visit the reachable states, the best first, until the run's time or memory is used up."""
    # A state takes its tuple, some new numbers and a table entry. Dijkstra's keeps more of it.
    each = sys.getsizeof(space.initial) + 2 * sys.getsizeof(max(space.sizes)) + 100
    order, extra = (breadth_first, 0) if space.minimize == "moves" else (cheapest_first, 250)
    room = MEMORY_LIMIT // (each + extra)

    def tick() -> None:
        run.states = len(parents)
        if run.states > room:
            raise out_of_memory()
        run.tick()

    return order(space, parents, tick) if space.allowed.holds(space.initial) else iter(())


def out_of_memory() -> Exhausted:
    """The end of a search that has used its memory."""
    return Exhausted(f"Stopped at search's memory limit of {MEMORY_LIMIT >> 20:,} MB")
