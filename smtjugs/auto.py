"""The `auto` engine: a short list of tries. None looks at the clock, so answers repeat."""

from collections.abc import Callable

from smtjugs.bezout.engine import out_of_reach, plan_at_floor, solve_by
from smtjugs.bezout.obedient import obedient_plan
from smtjugs.bounds.bound import NoPlan, Source
from smtjugs.bounds.distances import has_table
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.result import Result
from smtjugs.running.run import Exhausted, Run
from smtjugs.search.bfs_engine import FEW_STATES, solve_bfs
from smtjugs.search.listing import MOST_STATES, Listing

_TEXTBOOK_STATES, _TEXTBOOK_JUG = 1000, 24
_GENEROUS_COUNT = 100
_Z3_MOVES = 20
"""Where A* has failed, Z3 has no hope of a longer plan."""

Try = Callable[[Puzzle, Run], Result | None]
"""It answers, or gives way to the next: with None if it doesn't apply, or by being Exhausted."""


def solve_auto(puzzle: Puzzle, run: Run) -> Result:
    """The `auto` engine."""
    if run.constraints:
        from smtjugs.smt.engine import solve_smt

        run.engine = "smt"
        return solve_smt(puzzle, run)
    return _first_answer([_textbook, *_TRIES], puzzle, run)


def solve_quickest(puzzle: Puzzle, run: Run) -> Result:
    """For tools, which want the answer and don't mind whose it is."""
    return _first_answer([_few_states, *_TRIES], puzzle, run)


def _first_answer(tries: list[Try], puzzle: Puzzle, run: Run) -> Result:
    stop = Exhausted()
    for attempt in tries:
        run.states = None
        try:
            if result := attempt(puzzle, run):
                return result
        except Exhausted as exhausted:
            # The traceback would keep a search's memory.
            stop = Exhausted(str(exhausted))
    raise stop


def _textbook(puzzle: Puzzle, run: Run) -> Result | None:
    """Z3 alone, for small jugs and a short plan."""
    space = puzzle.space
    small = (
        space.most_levels <= _TEXTBOOK_STATES and max(space.sizes) <= _TEXTBOOK_JUG * space.divisor
    )
    if not (small and _wants_one_shortest(run)):
        return None
    from smtjugs.smt.engine import solve_smt

    run.engine = "smt"
    return solve_smt(puzzle, run, bound=False, guide=False, deep=False)


def _few_states(puzzle: Puzzle, run: Run) -> Result | None:
    """Plain search, where it can't take long."""
    run.engine = "bfs"
    return solve_bfs(puzzle, run) if puzzle.space.most_states <= FEW_STATES else None


def _bezout(puzzle: Puzzle, run: Run) -> Result | None:
    """A plan from Bézout coefficients that meets the floor."""
    run.engine = "bezout"
    if _wants_one_shortest(run) and not out_of_reach(puzzle.space):
        return solve_by(puzzle, run)
    if not (plan := plan_at_floor(puzzle, run)):
        return None
    run.offer(plan)
    return run.conclude(plan) if _wants_one_shortest(run) else None


def _thin(puzzle: Puzzle, run: Run) -> Result | None:
    """Plain search, while it meets so few states at each depth that numpy would be slower."""
    space, run.engine = puzzle.space, "bfs"
    # Counting up to a generous limit would multiply the states of a puzzle that has no plan.
    generous = space.most_states > max(_GENEROUS_COUNT * space.most_levels, FEW_STATES)
    if generous and space.most_levels <= FEW_STATES and Listing(space, run).extended(MOST_STATES):
        raise NoPlan(
            "Search saw every state that can be reached within the limits: none is a goal.",
            Source.SEARCH,
        )
    return solve_bfs(puzzle, run, only_if_thin=True)


def _without_table(puzzle: Puzzle, run: Run) -> None:
    """Search may fail. So Z3 looks for an arithmetic obstacle, and Bézout for some legal plan."""
    if run.best is None and not has_table(puzzle.space):
        from smtjugs.running.z3_session import Session
        from smtjugs.smt.invariant import require_no_obstacle

        run.engine = "smt"
        require_no_obstacle(puzzle.space, Session(run))
        run.engine = "bezout"
        if plan := obedient_plan(puzzle, run):
            run.offer(plan)


def _astar(puzzle: Puzzle, run: Run) -> Result:
    """A*, unless its first states show that it can't get deep enough."""
    from smtjugs.search.astar_engine import solve_astar

    run.engine = "astar"
    return solve_astar(puzzle, run, only_with_hope=True)


def _short_plan(puzzle: Puzzle, run: Run) -> Result | None:
    """Z3, which can find a short plan among more jugs than search can."""
    if run.fewest_moves > _Z3_MOVES:
        return None
    from smtjugs.smt.engine import solve_smt

    run.engine = "smt"
    return solve_smt(puzzle, run, patient=False)


def _wants_one_shortest(run: Run) -> bool:
    return run.puzzle.objective == "moves" and not run.all_plans


_TRIES: list[Try] = [_bezout, _thin, _without_table, _astar, _short_plan]
