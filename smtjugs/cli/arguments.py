"""The options that state a puzzle, shared by the commands."""

import argparse
import os
import re
from difflib import get_close_matches
from typing import Any, NoReturn

from smtjugs.puzzle.amounts import parse_amount, unit_named
from smtjugs.puzzle.costs import COSTS
from smtjugs.puzzle.errors import PuzzleError, quoted
from smtjugs.puzzle.keys import rule_list
from smtjugs.puzzle.puzzle import LIST_KEYS, Puzzle
from smtjugs.puzzle.rules import KINDS

COMMANDS = ("solve", "check", "reach", "export", "generate", "compare", "verify")

_ADDING = (*LIST_KEYS, "marks", "cost")
_NUMERIC = re.compile(r"\s*[-+−]?[\d.]")
_FILE_NAME = re.compile(r"-|.*\.(toml|jsonl?|txt)|\.\.?/.*", re.IGNORECASE)


class Parser(argparse.ArgumentParser):
    """A parser whose errors are one line, like every other mistake in the input."""

    def __init__(self, command: str, usage: str, description: str, examples: str) -> None:
        super().__init__(
            prog=f"smtjugs {command}".strip(),
            usage=f"%(prog)s {usage}",
            description=description,
            epilog=f"examples:{examples}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )

    def error(self, message: str) -> NoReturn:
        raise PuzzleError(f"{message} (see {self.prog} --help)")

    def add_timeout(self, usual: float, scope: str) -> None:
        """A time limit that has a default."""
        words = f"{scope} (default %(default)g)"
        self.add_argument("--timeout", type=float, default=usual, metavar="SECONDS", help=words)

    def add_puzzle(self, goal: bool = True) -> None:
        """The numbers or file, the goal, and the rules."""
        numbers = "capacities, then the amount wanted" if goal else "the capacities"
        self.add_argument(
            "puzzle", nargs="*", metavar="PUZZLE", help=f"{numbers}; or a puzzle file"
        )
        self.add_rules(goal)

    def add_rules(self, goal: bool) -> None:
        """The rules and, if wanted, the goal."""
        add = self.add_argument_group("goal and rules" if goal else "rules").add_argument
        if goal:
            add(
                "--goal",
                metavar="COND",
                action=_Once,
                help="a condition, or a state such as 4,4,0 or _,3",
            )
        add("--start", metavar="LEVELS", action=_Once, help="starting levels, such as 8,0,0")
        add("--no-tap", action="store_true", help="no filling; the largest jug starts full")
        add("--no-drain", action="store_true", help="no emptying")
        add("--closed", action="store_true", help="neither filling nor emptying")
        many: dict[str, Any] = {"action": "append", "default": []}
        for kind in KINDS:
            if kind.option:
                add(f"--{kind.key}", metavar=kind.option[0], help=kind.option[1], **many)
        add("--first", metavar="MOVE", action=_Once, help="the opening move")
        add("--marks", metavar="JUG=LEVELS", help="where a move may stop early: B=2,4", **many)
        add("--minimize", metavar="COST", action=_Once, help=f"one of {', '.join(COSTS)}")
        add("--cost", metavar="PATTERN=N", help="a price; the least total is sought", **many)
        if goal:
            add(
                "--nearest",
                metavar="SIDE",
                action=_Once,
                help="settle for the closest amount: either, below or above",
            )


class _Once(argparse.Action):
    """A second value would silently replace the first."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        options: argparse.Namespace,
        value: Any,
        flag: str | None = None,
    ) -> None:
        if getattr(options, self.dest) is not None:
            parser.error(f"{flag} is given twice")
        setattr(options, self.dest, value)


def rules_from(options: argparse.Namespace) -> dict[str, Any]:
    """The keys of a puzzle that the options give."""
    keys = _with_options({}, _replacing(options), options)
    return {key: value for key, value in keys.items() if value != []}


def _replacing(options: argparse.Namespace) -> dict[str, Any]:
    """The options that replace a file's keys, where the others add to them."""
    given, single = vars(options), ("goal", "start", "first", "minimize", "nearest")
    stated = {key: given[key] for key in single if given.get(key) is not None}
    sides = (side for side in ("tap", "drain") if options.closed or given[f"no_{side}"])
    return stated | dict.fromkeys(sides, False)


def puzzles_from(options: argparse.Namespace) -> list[Puzzle]:
    """The puzzles that the numbers or the file state, with the options added."""
    given, stated = vars(options), _replacing(options)
    words = options.puzzle
    if len(words) == 1 and _is_file(words[0]):
        from smtjugs.puzzle.files import load_puzzles

        return load_puzzles(words[0], lambda keys: _with_options(keys, stated, options))
    numbers = _numbers(words)
    keys: dict[str, Any] = {"capacities": numbers}
    if "goal" in given and "goal" not in stated:
        keys["target"] = numbers.pop() if numbers else None
    if not numbers:
        wanted = " and then the amount wanted, as in 3 5 4" * ("target" in keys)
        raise PuzzleError(f"give the capacities{wanted} (see --help)")
    return [Puzzle(**_with_options(keys, stated, options))]


def one_puzzle(options: argparse.Namespace) -> Puzzle:
    """The puzzle, for commands that take just one."""
    from smtjugs.puzzle.files import only

    return only(puzzles_from(options))


def _is_file(word: str) -> bool:
    """A lone number is no puzzle, so a lone word that names a file is that file."""
    return bool(_FILE_NAME.fullmatch(word)) or os.path.exists(word) or not _NUMERIC.match(word)  # noqa: PTH110


def _numbers(words: list[str]) -> list[str]:
    """The amounts, with `3, 5` and `3 L` read as they were meant."""
    numbers: list[str] = []
    for word in " ".join(words).split():
        word = word.removesuffix(",")
        if numbers and unit_named(word):
            numbers[-1] += word
        elif _FILE_NAME.fullmatch(word):
            raise PuzzleError(f"{quoted(word)} is a file: give one file alone, or numbers")
        elif meant := get_close_matches(word, COMMANDS, n=1, cutoff=0.7) if word.isalpha() else []:
            raise PuzzleError(
                f"{quoted(word)} is not a number: for {meant[0]}, put that word first"
            )
        elif word:
            parse_amount(word, "the amount")
            numbers.append(word)
    return numbers


def _with_options(
    keys: dict[str, Any], stated: dict[str, Any], options: argparse.Namespace
) -> dict[str, Any]:
    merged = keys | stated | ({"target": None} if "goal" in stated else {})
    for key in _ADDING:
        merged[key] = [*rule_list(keys.get(key, []), key), *getattr(options, key)]
    if merged["cost"] and "minimize" in stated:
        raise PuzzleError("give prices with --cost, or something to --minimize, not both")
    if stated or any(getattr(options, key) for key in _ADDING):
        # A noted minimum was that of the puzzle as it stood.
        merged.pop("minimum", None)
    return merged
