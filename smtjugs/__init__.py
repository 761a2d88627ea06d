"""Provably shortest plans for water-jug puzzles."""

__version__ = "0.2.0"

# Each name is imported when it is first used. Z3, sympy and the rest then load only when needed,
# and the command line takes charge of Ctrl-C before anything slow happens.
_MODULES = {
    "bezout.schoolbook": "pouring_method smallest_formula",
    "bezout.symbolic": "bezout_solution",
    "running.run": "Progress Run",
    "smt.trace": "Trace",
    "puzzle.errors": "PuzzleError Unsupported",
    "puzzle.files": "load_puzzle load_puzzles",
    "puzzle.moves": "Move",
    "puzzle.plan": "Plan Step",
    "puzzle.puzzle": "Puzzle",
    "puzzle.result": "Result Status",
    "engines": "register_engine",
    "solving": "Interrupted solve",
    "tools.certificate.verifying": "verify",
    "tools.certificate.writing": "write_certificate",
    "tools.check.verdict": "check",
    "tools.compare.families": "family",
    "tools.compare.scaling": "vary",
    "tools.compare.plots": "plot",
    "tools.compare.sweep": "Disagreement compare",
    "tools.explain": "explain",
    "tools.generate": "NoSuchPuzzles generate",
    "tools.pddl": "to_pddl",
    "tools.reach": "reach",
    "tools.smtlib": "to_smtlib",
    "tools.why_not": "why_not",
    "views.data": "to_json",
    "views.picture": "to_svg",
    "views.table": "to_text",
}

TYPE_CHECKING = False
if TYPE_CHECKING:
    from smtjugs.bezout.schoolbook import pouring_method as pouring_method
    from smtjugs.bezout.schoolbook import smallest_formula as smallest_formula
    from smtjugs.bezout.symbolic import bezout_solution as bezout_solution
    from smtjugs.engines import register_engine as register_engine
    from smtjugs.puzzle.errors import PuzzleError as PuzzleError
    from smtjugs.puzzle.errors import Unsupported as Unsupported
    from smtjugs.puzzle.files import load_puzzle as load_puzzle
    from smtjugs.puzzle.files import load_puzzles as load_puzzles
    from smtjugs.puzzle.moves import Move as Move
    from smtjugs.puzzle.plan import Plan as Plan
    from smtjugs.puzzle.plan import Step as Step
    from smtjugs.puzzle.puzzle import Puzzle as Puzzle
    from smtjugs.puzzle.result import Result as Result
    from smtjugs.puzzle.result import Status as Status
    from smtjugs.running.run import Progress as Progress
    from smtjugs.running.run import Run as Run
    from smtjugs.smt.trace import Trace as Trace
    from smtjugs.solving import Interrupted as Interrupted
    from smtjugs.solving import solve as solve
    from smtjugs.tools.certificate.verifying import verify as verify
    from smtjugs.tools.certificate.writing import write_certificate as write_certificate
    from smtjugs.tools.check.verdict import check as check
    from smtjugs.tools.compare.families import family as family
    from smtjugs.tools.compare.plots import plot as plot
    from smtjugs.tools.compare.scaling import vary as vary
    from smtjugs.tools.compare.sweep import Disagreement as Disagreement
    from smtjugs.tools.compare.sweep import compare as compare
    from smtjugs.tools.explain import explain as explain
    from smtjugs.tools.generate import NoSuchPuzzles as NoSuchPuzzles
    from smtjugs.tools.generate import generate as generate
    from smtjugs.tools.pddl import to_pddl as to_pddl
    from smtjugs.tools.reach import reach as reach
    from smtjugs.tools.smtlib import to_smtlib as to_smtlib
    from smtjugs.tools.why_not import why_not as why_not
    from smtjugs.views.data import to_json as to_json
    from smtjugs.views.picture import to_svg as to_svg
    from smtjugs.views.table import to_text as to_text
else:
    _HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'smtjugs' has no attribute {name!r}")
        return getattr(__import__(f"smtjugs.{_HOMES[name]}", fromlist=[name]), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
