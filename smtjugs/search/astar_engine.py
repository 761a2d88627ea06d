"""The `astar` engine: A* within a run's limits, with its proof in words."""

from dataclasses import replace

import numpy as np

from smtjugs.bounds.bound import NoPlan, Source
from smtjugs.puzzle.moves import State
from smtjugs.puzzle.plan import Plan
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.result import Result
from smtjugs.running.run import Run
from smtjugs.search.astar import AStar
from smtjugs.search.limits import searched, too_deep
from smtjugs.search.priorities import Priorities, stages
from smtjugs.search.shortest_plans import ShortestPlans

_FOUND = "Search found this plan."


def solve_astar(
    puzzle: Puzzle, run: Run, heuristic: bool = True, only_with_hope: bool = False
) -> Result:
    """The `astar` engine."""
    run.refuse_constraints()
    for priorities in stages(puzzle.space, run, heuristic):
        if (search := _searched(priorities, run, only_with_hope)).goal is not None:
            break
    else:
        unless = " that no bound rules out" if priorities.steered else ""
        raise NoPlan(f"Search saw every reachable state{unless}: none is a goal.", Source.SEARCH)
    plan = Plan.of(puzzle, search.plan())
    run.allow_moves(plan.length)
    result = run.conclude(plan, _FOUND)
    if not run.all_plans:
        return result
    plans = ShortestPlans(priorities.space, _layers_of_plans(search, plan.length, run), run)
    return replace(result, count=plans.count, plans=plans)


def _searched(priorities: Priorities, run: Run, only_with_hope: bool) -> AStar:
    """A finished search. On the way, the run gets each bound and each better plan."""
    puzzle, search, offered = run.puzzle, AStar(priorities, run), None
    for bound in search.bounds(with_ties=run.all_plans):
        if (cost := priorities.cost(bound)) > run.lower_bound:
            run.prove(searched(puzzle, cost, priorities.steered))
        if puzzle.objective == "moves":
            run.allow_moves(bound)
        elif search.best not in (offered, bound):
            offered = search.best
            run.offer(Plan.of(puzzle, search.plan()))
        if only_with_hope and not priorities.steered and _is_hopeless(search, run):
            raise too_deep()
    return search


def _is_hopeless(search: AStar, run: Run) -> bool:
    """Whether memory would run out before the fewest moves, even if layers grew no wider."""
    seen, most = search.seen, search.packed.space.most_states
    return min(seen.count * run.fewest_moves // ((run.horizon or 0) + 1), most) > seen.room


def _layers_of_plans(search: AStar, length: int, run: Run) -> list[list[State]]:
    """The states on shortest plans, by their distance from the start."""
    packed, space = search.packed, search.packed.space
    keys, depths, _ = search.seen.ways().T
    order = depths.argsort()
    layers = np.split(keys[order], depths[order].searchsorted(np.arange(1, length + 2)))[:-1]
    for depth in range(length, -1, -1):
        kept = []
        for chunk in packed.chunks(layers[depth]):
            run.tick()
            keys = layers[depth][chunk]
            parts = packed.unpack(keys)
            if depth == length:
                onward = packed.holds(space.goal, parts)
            else:
                legal, _, after = packed.successors(keys)
                later = layers[depth + 1]
                onward = (
                    legal & (later.take(later.searchsorted(after), mode="clip") == after)
                ).any(0)
            kept.append(keys[onward & packed.holds(space.allowed, parts)])
        layers[depth] = np.sort(np.concatenate(kept))
    return [packed.states(layer) for layer in layers]
