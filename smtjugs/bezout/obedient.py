"""A legal plan for jugs too large to search: the cheapest coefficients that obey the rules."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from smtjugs.bezout.construction import first_obedient
from smtjugs.bezout.lattice import Lattice, Vector, euclid_solutions
from smtjugs.bounds.floor import Aim, applies, cheaper_recipes, hardest_aims, recipes_within
from smtjugs.puzzle.moves import Move
from smtjugs.puzzle.plan import Plan
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.space import Space
from smtjugs.running.run import Run

_MOST_RECIPES, _MOST_SETS = 60, 12


def obedient_plan(puzzle: Puzzle, run: Run) -> Plan | None:
    """Where none of the cheap coefficients will do, it tries with fewer and fewer of the jugs."""
    space = puzzle.space
    if not applies(space):
        return None
    aims = [aim for aim in hardest_aims(space, run) if not aim.seeds]
    for count in range(len(space.sizes), 1, -1):
        sets = islice(_workable_sets(space, count), _MOST_SETS)
        if plans := [plan for jugs in sets if (plan := _plan_with(jugs, aims, puzzle, run))]:
            return min(plans, key=lambda plan: plan.length)
    return None


def _workable_sets(space: Space, count: int) -> Iterator[Sequence[int]]:
    """Sets in which each jug can be filled and poured into another that is emptied, or be that."""
    routes = [
        {move.source, move.destination}
        for move in space.moves
        if move.kind == "pour"
        and (
            space.closed
            or {Move(None, move.source), Move(move.destination, None)} <= {*space.moves}
        )
    ]
    usable = [jug for jug in space.jugs if any(jug in route for route in routes)]
    for jugs in combinations(usable, count):
        if all(any(jug in route and route <= {*jugs} for route in routes) for jug in jugs):
            yield jugs


def _plan_with(jugs: Sequence[int], aims: list[Aim], puzzle: Puzzle, run: Run) -> Plan | None:
    """Try these jugs' coefficients, cheapest first, in a range that doubles."""
    space = puzzle.space

    def solutions(sizes: Vector, amount: int) -> Lattice | None:
        return euclid_solutions(tuple(sizes[n] if n in jugs else 0 for n in space.jugs), amount)

    least = min((each.moves for each in cheaper_recipes(space, aims, run, solutions)), default=None)
    tried, spare = 0, 0
    while least is not None and tried < _MOST_RECIPES and spare <= 8 * sum(space.sizes):
        if (recipes := recipes_within(space, aims, run, least + spare, solutions)) is None:
            break
        if found := first_obedient(puzzle, recipes[tried:_MOST_RECIPES], run):
            return found[1]
        tried, spare = len(recipes), 2 * spare + 1 + least // 16
    return None
