"""A second opinion on a proof file: cvc5's if it is installed, and otherwise Z3's."""

from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.running.cvc5_process import Cvc5Process, has_cvc5
from smtjugs.running.run import Run, Stopped


def solver_name() -> str:
    """The solver that is asked."""
    return "cvc5" if has_cvc5() else "Z3"


def verdict(script: str, puzzle: Puzzle, timeout: float | None) -> str:
    """What the solver prints, or `unknown` if it is stopped."""
    run = Run(puzzle, solver_name(), timeout)
    try:
        return Cvc5Process(run).ask(script) if has_cvc5() else _by_z3(script, run)
    except Stopped:
        return "unknown"


def _by_z3(script: str, run: Run) -> str:
    import z3

    from smtjugs.running.z3_session import Session

    session = Session(run)
    solver = session.solver()
    try:
        session.call(lambda: solver.from_string(script))
    except z3.Z3Exception as error:
        return f"(error {error})"
    return str(session.check(solver))
