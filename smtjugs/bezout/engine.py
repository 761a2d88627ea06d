"""The `bezout` engine: the cheapest coefficients, and the plan that carries them out."""

from itertools import islice

from smtjugs.bezout.construction import Pouring, first_obedient
from smtjugs.bezout.lattice import Solutions, euclid_solutions
from smtjugs.bounds.floor import (
    applies,
    cheaper_recipes,
    cheapest,
    floor_of,
    hardest_aims,
    meets_goal_exactly,
    recipes_within,
)
from smtjugs.puzzle.errors import Unsupported
from smtjugs.puzzle.plan import LONG_PLAN, Plan
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.result import Result
from smtjugs.puzzle.space import Space
from smtjugs.running.run import Run

_MOST_TRIES = 200


def out_of_reach(space: Space) -> str | None:
    """What keeps the floor from being exact for this puzzle, or None if it is."""
    if space.minimize != "moves":
        return f"minimises moves, not {space.minimize}"
    if not space.unruled:
        return "needs a tap and a drain, and takes no rule"
    if space.part_filled:
        return "needs every jug to start empty or full"
    if not meets_goal_exactly(space):
        return (
            "takes as its goal an amount in one jug, with or without other jugs empty, "
            "or with two jugs a state or a total"
        )
    return None


def solve_bezout(puzzle: Puzzle, run: Run) -> Result:
    """The `bezout` engine. sympy solves the equation."""
    run.refuse_constraints()
    obstacle = "gives one plan, not all" if run.all_plans else out_of_reach(puzzle.space)
    if obstacle:
        raise Unsupported(f"the bezout engine {obstacle}: use auto, smt, astar or bfs")
    from smtjugs.bezout.symbolic import sympy_solutions

    return solve_by(puzzle, run, sympy_solutions)


def solve_by(puzzle: Puzzle, run: Run, solutions: Solutions = euclid_solutions) -> Result:
    """The answer for a puzzle within reach. Dearer plans stand in if the run is cut short."""
    space, recipe, plan = puzzle.space, None, None
    for recipe in cheaper_recipes(space, hardest_aims(space, run), run, solutions):
        plan = Pouring(puzzle, recipe).plan()
        if recipe.moves <= LONG_PLAN:
            run.offer(plan)
    run.prove(floor_of(puzzle, recipe))
    assert plan
    run.allow_moves(plan.length)
    return run.conclude(plan)


def plan_at_floor(puzzle: Puzzle, run: Run) -> Plan | None:
    """A plan from Bézout coefficients that meets the floor, if one happens to obey the rules."""
    space = puzzle.space
    if not applies(space):
        return None
    aims = hardest_aims(space, run)
    best = cheapest(space, aims, run)
    run.prove_length(floor_of(puzzle, best))
    assert best
    found = first_obedient(puzzle, [best], run) or first_obedient(
        puzzle, islice(recipes_within(space, aims, run, best.moves) or (), _MOST_TRIES), run
    )
    if found is None:
        return None
    recipe, plan = found
    run.prove_length(floor_of(puzzle, recipe), replacing=True)
    run.allow_moves(plan.length)
    return plan
