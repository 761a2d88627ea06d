"""The `auto` engine: a short list of tries. None looks at the clock, so answers repeat."""

from collections.abc import Callable
from contextlib import suppress

from smtjugs.bezout.engine import out_of_reach, plan_at_floor, solve_by
from smtjugs.bounds.bound import NoPlan, Source
from smtjugs.puzzle.plan import LONG_PLAN
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.result import Result
from smtjugs.running.run import Exhausted, Run
from smtjugs.search.engine import solve_bfs
from smtjugs.search.listing import MOST_STATES, Listing

_TEXTBOOK_STATES, _TEXTBOOK_JUG = 1000, 24
_FEW_STATES = 200_000
"""Plain search sees this many in about a second."""
_DEEPEST_SEARCH = 10**7

Try = Callable[[Puzzle, Run], Result | None]
"""It answers, or gives way to the next: with None if it doesn't apply, or by being Exhausted."""


def solve_auto(puzzle: Puzzle, run: Run) -> Result:
    """The `auto` engine."""
    tries: list[Try] = [] if run.constraints else [_textbook, _bezout, _few_states]
    for attempt in tries:
        with suppress(Exhausted):
            if result := attempt(puzzle, run):
                return result
    from smtjugs.smt.engine import solve_smt

    run.engine = "smt"
    return solve_smt(puzzle, run)


def _textbook(puzzle: Puzzle, run: Run) -> Result | None:
    """Z3 alone, for small jugs and a short plan."""
    space = puzzle.space
    small = (
        space.most_levels <= _TEXTBOOK_STATES and max(space.sizes) <= _TEXTBOOK_JUG * space.divisor
    )
    if not (small and _wants_one_shortest(run)):
        return None
    from smtjugs.smt.advisor import Aids
    from smtjugs.smt.engine import solve_smt

    run.engine = "smt"
    return solve_smt(puzzle, run, Aids(bound=False, guide=False, deep=False))


def _bezout(puzzle: Puzzle, run: Run) -> Result | None:
    """A plan from Bézout coefficients that meets the floor."""
    run.engine = "bezout"
    if _wants_one_shortest(run) and not out_of_reach(puzzle.space):
        return solve_by(puzzle, run)
    plan = plan_at_floor(puzzle, run)
    if plan and _wants_one_shortest(run):
        return run.conclude(plan)
    if plan and (run.all_plans or plan.length <= LONG_PLAN):
        # Something to show if no later try finishes the list or the cost.
        run.best = plan
    return None


def _few_states(puzzle: Puzzle, run: Run) -> Result | None:
    """Plain search, where it can't take long."""
    space = puzzle.space
    if space.most_levels > _FEW_STATES and _wants_one_shortest(run):
        return None
    if puzzle.minimize == "moves" and run.lower_bound > _DEEPEST_SEARCH:
        return None
    run.engine = "bfs"
    # Counting up to a generous limit would multiply the states of a puzzle that has no plan.
    if space.most_states > _FEW_STATES and Listing(space, run).extended(MOST_STATES) is not None:
        raise NoPlan(
            "Search saw every state that can be reached within the limits: none is a goal.",
            Source.SEARCH,
        )
    return solve_bfs(puzzle, run)


def _wants_one_shortest(run: Run) -> bool:
    return run.puzzle.minimize == "moves" and not run.all_plans
