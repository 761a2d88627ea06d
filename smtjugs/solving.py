"""`solve`: one run of an engine, and every way that it can end."""

from dataclasses import replace
from typing import Any

from smtjugs.bounds.bound import NoPlan
from smtjugs.engines import engine_named
from smtjugs.puzzle.errors import Unsupported
from smtjugs.puzzle.plan import broken_condition
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.result import Result, Status
from smtjugs.running.ctrl_c import reliable_ctrl_c
from smtjugs.running.run import (
    Constraints,
    Engine,
    Listed,
    ProgressCallback,
    Run,
    Stopped,
    listed_constraints,
)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during `solve` or `reach`. `result` holds what was proved so far."""

    def __init__(self, message: str, result: Any) -> None:
        super().__init__(message)
        self.result = result

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.result)


def solve(
    puzzle: Puzzle,
    engine: str = "auto",
    *,
    timeout: float | None = None,
    max_moves: int | None = None,
    all_plans: bool = False,
    constraints: Constraints = (),
    progress: ProgressCallback | None = None,
    began: float | None = None,
) -> Result:
    """Find a best plan, or prove that there is none.

    `timeout` (seconds) and `max_moves` say where to give up. `all_plans` adds every shortest plan.
    Each of `constraints` takes a Trace and returns Z3 formulas that the plan must satisfy.
    `progress` is called up to ten times a second. Time counts from `began`, a `time.monotonic()`,
    if that is given. Raises PuzzleError for a request that is wrong or that the engine can't
    honour, and Interrupted on Ctrl-C.
    """
    puzzle.require_goal()
    if all_plans and puzzle.objective != "moves":
        raise Unsupported(f"all plans are listed by fewest moves, not by least {puzzle.objective}")
    own = listed_constraints(constraints)
    run = Run(puzzle, engine, timeout, max_moves, all_plans, own, progress)
    run.began = run.began if began is None else began
    return run_engine(engine_named(engine), run)


def solve_quickly(puzzle: Puzzle, timeout: float | None, constraints: Listed = ()) -> Result:
    """As `solve`, but without `auto`'s preference for Z3 on textbook puzzles."""
    from smtjugs.auto import solve_auto, solve_quickest

    engine = solve_auto if constraints else solve_quickest
    return run_engine(engine, Run(puzzle, "auto", timeout, constraints=constraints))


def run_engine(engine: Engine, run: Run) -> Result:
    """The engine's result, or what it had proved when it was stopped."""
    puzzle = run.puzzle
    if puzzle.nearest:
        return _nearest(engine, run)
    if not puzzle.space.allowed.holds(puzzle.space.initial):
        run.engine = "bfs" if run.engine == "auto" else run.engine
        return run.unsolvable(f"The start {broken_condition(puzzle.space, puzzle.space.initial)}.")
    try:
        with reliable_ctrl_c():
            return engine(puzzle, run)
    except NoPlan as proof:
        return run.unsolvable(str(proof))
    except Stopped as stop:
        return run.undecided(str(stop))
    except MemoryError:
        return run.undecided("Stopped by a lack of memory")
    except KeyboardInterrupt:
        result = run.undecided("Interrupted")
        raise Interrupted(result.reason, result) from None


def _nearest(engine: Engine, run: Run) -> Result:
    """Each question gets a run of its own, on the same clock."""
    from smtjugs.nearest import solve_nearest

    def ask(puzzle: Puzzle, all_plans: bool = run.all_plans) -> Result:
        return run_engine(engine, replace(run, puzzle=puzzle, all_plans=all_plans))

    if run.engine == "bezout":
        raise Unsupported("the bezout engine takes no nearest: use auto, smt, astar or bfs")
    try:
        result = solve_nearest(run.puzzle, ask, lambda puzzle: ask(puzzle, False))
    except KeyboardInterrupt:
        result = run.undecided("Interrupted")
        raise Interrupted(result.reason, result) from None
    if run.all_plans and result.status is Status.UNSOLVABLE:
        result = replace(result, count=0, plans=())
    return replace(result, seconds=run.seconds, horizons=tuple(run.horizons))
