"""`smtjugs check`."""

import json
from collections.abc import Iterator

from smtjugs.cli.arguments import Parser, one_puzzle, puzzles_from
from smtjugs.puzzle.amounts import counted
from smtjugs.puzzle.errors import PuzzleError
from smtjugs.puzzle.files import read_text
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.tools.check.lines import MAX_PLAN_FILE
from smtjugs.tools.check.verdict import USUAL_TIMEOUT, Verdict, check, unreadable
from smtjugs.views.data import dumps, identity

EXIT_CODES = {"valid": 0, "invalid": 1, "unreadable": 2, "unsettled": 3}

_EXAMPLES = """
  smtjugs check 3 5 4 --plan plan.txt
  smtjugs 3 5 4 | smtjugs check 3 5 4 --forbid fill:B --plan -
  smtjugs check puzzles.jsonl --plans answers.jsonl --json

exit codes: 0 valid, 1 invalid, 2 unreadable or bad input, 3 "impossible" was not settled"""


def run(words: list[str]) -> int:
    """With several plans, the exit code is the highest."""
    parser = _parser()
    options = parser.parse_intermixed_args(words)
    if (options.plan is None) == (options.plans is None):
        parser.error("give --plan FILE, or --plans FILE for a plan on each line")
    if "-" in (options.plan, options.plans) and options.puzzle == ["-"]:
        parser.error("standard input can hold the puzzle or the plan, not both")
    if options.plans is None:
        puzzles = [one_puzzle(options)]
        verdicts = iter(
            [check(puzzles[0], read_text(options.plan, MAX_PLAN_FILE), options.timeout)]
        )
    else:
        puzzles = puzzles_from(options)
        verdicts = _each(puzzles, read_text(options.plans, MAX_PLAN_FILE), options.timeout)
    code = 0
    for puzzle, verdict in zip(puzzles, verdicts, strict=True):
        if options.json:
            print(
                dumps(
                    identity(puzzle) | {k: x for k, x in vars(verdict).items() if k != "findings"}
                ),
                flush=True,
            )
        else:
            named = "" if puzzle.id is None else f" Id: {puzzle.id}."
            print(f"{verdict}{named}", flush=True)
        code = max(code, EXIT_CODES[verdict.verdict])
    return code


def _parser() -> Parser:
    about = "Replay a plan, and say whether it is valid and how far from minimal."
    parser = Parser("check", "PUZZLE --plan FILE [options]", about, _EXAMPLES)
    parser.add_puzzle()
    add = parser.add_argument
    add("--plan", metavar="FILE", help="moves, states or 'impossible'; - is standard input")
    add("--plans", metavar="FILE", help="a JSON string or list on each line, one for each puzzle")
    parser.add_timeout(USUAL_TIMEOUT, "for finding the minimum")
    add("--json", action="store_true", help="print one JSON object for each plan")
    return parser


def _each(puzzles: list[Puzzle], text: str, timeout: float) -> Iterator[Verdict]:
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if len(lines) != len(puzzles):
        raise PuzzleError(
            f"{counted(len(puzzles), 'puzzle')} and {counted(len(lines), 'plan')}: "
            "--plans needs a line for each puzzle"
        )
    for puzzle in puzzles:
        puzzle.require_goal()
    for puzzle, (number, line) in zip(puzzles, lines, strict=True):
        try:
            plan = json.loads(line)
        except (ValueError, RecursionError):
            plan = None
        if isinstance(plan, str | list | dict):
            yield check(puzzle, plan if isinstance(plan, str) else line, timeout)
        else:
            yield unreadable("it is not a JSON string or list", number)
