"""The default command: solve a puzzle, or each one in a file."""

import argparse
import sys
from time import monotonic, process_time
from typing import Any

import smtjugs
from smtjugs.cli import terminal
from smtjugs.cli.arguments import Parser, puzzles_from
from smtjugs.cli.extras import Extras
from smtjugs.engines import BUILT_IN
from smtjugs.puzzle.errors import PuzzleError
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.result import Result, Status
from smtjugs.solving import Interrupted, solve
from smtjugs.views import table

EXIT_CODES = {Status.OPTIMAL: 0, Status.UNSOLVABLE: 1, Status.FEASIBLE: 3, Status.UNKNOWN: 3}

_EXAMPLES = """
  smtjugs 3 5 4                         jugs of 3 and 5; measure 4
  smtjugs 3 5 4 --forbid fill:B         8 moves instead of 6
  smtjugs 8 5 3 --closed --goal 4,4,0   with --goal, every number is a capacity
  smtjugs 3 5 4 --via 1 --limit water=9
  smtjugs 3 5 4 --explain --svg plan.svg

other commands, each with its own --help:
  check      judge a plan             export     write SMT-LIB or PDDL
  reach      all measurable amounts   generate   puzzles with a given minimum
  compare    engines side by side     verify     check a certificate

exit codes: 0 optimal, 1 unsolvable, 2 bad input, 3 feasible or unknown, 130 interrupted"""


def run(words: list[str]) -> int:
    """With several puzzles, the exit code is the highest."""
    options = _parser().parse_intermixed_args(words)
    reading = process_time()
    puzzles = puzzles_from(options)
    # Reading counts against the time limit. Waiting for a pipe does not.
    share = (process_time() - reading) / len(puzzles)
    if len(puzzles) > 1 and (options.svg or options.certificate):
        raise PuzzleError(f"--svg and --certificate take one puzzle, not {len(puzzles)}")
    if options.svg:
        from smtjugs.tools.saving import require_picture_path

        require_picture_path(options.svg, (".svg",))
    codes: list[int] = []
    for puzzle in puzzles:
        if codes and not options.json:
            print()
        codes.append(EXIT_CODES[_answer(puzzle, options, monotonic() - share).status])
    return max(codes)


def _parser() -> Parser:
    about = "Find a provably shortest plan for a water-jug puzzle."
    parser = Parser("", "CAPACITY... AMOUNT [options]", about, _EXAMPLES)
    parser.add_puzzle()
    parser.add_argument("--version", action="version", version=f"smtjugs {smtjugs.__version__}")
    add = parser.add_argument_group("solving").add_argument
    add(
        "--engine",
        default="auto",
        metavar="NAME",
        help=f"{', '.join(BUILT_IN)}; with options as in smt/guide=off",
    )
    add("--all", action="store_true", help="every shortest plan")
    add("--max-moves", type=int, metavar="N", help="give up on plans longer than this")
    add("--timeout", type=float, metavar="SECONDS", help="give up after this long")
    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print one JSON object")
    add("--full", action="store_true", help="print every move and plan, however many")
    add("--explain", action="store_true", help="teach the answer")
    add("--svg", metavar="FILE", help="draw the plan")
    add("--certificate", metavar="DIR", help="write proofs that another solver can check")
    return parser


def _answer(puzzle: Puzzle, options: argparse.Namespace, began: float) -> Result:
    try:
        with terminal.status_line() as status:
            result = solve(
                puzzle,
                options.engine.lower(),
                timeout=options.timeout,
                max_moves=options.max_moves,
                all_plans=options.all,
                progress=status.report,
                began=began,
            )
    except Interrupted as interrupt:
        _print(interrupt.result, options, {}, [])
        if options.json or not sys.stdout.isatty():
            raise
        raise KeyboardInterrupt from None
    extras = Extras(result, options)
    try:
        extras.make()
    finally:
        _print(result, options, extras.keys, extras.notes)
    if extras.failures:
        raise PuzzleError("; ".join(extras.failures))
    return result


def _print(
    result: Result, options: argparse.Namespace, extra: dict[str, Any], notes: list[str]
) -> None:
    if options.json:
        from smtjugs.views import data

        sys.stdout.writelines(data.chunks(result, options.full, extra))
        print()
    else:
        sys.stdout.writelines(
            f"{line}\n" for line in table.lines(result, options.full, terminal.style())
        )
        sys.stdout.writelines(f"{line}\n" for line in notes)
