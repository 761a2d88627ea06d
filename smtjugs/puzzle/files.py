"""Puzzle files: TOML for one puzzle, or JSON objects for many."""

import json
import re
import sys
import tomllib
from collections.abc import Callable
from contextlib import nullcontext
from decimal import Decimal
from difflib import get_close_matches
from os import PathLike
from pathlib import Path
from typing import Any

from smtjugs.puzzle.amounts import plain_letters
from smtjugs.puzzle.errors import PuzzleError, quoted
from smtjugs.puzzle.puzzle import KEYS, Puzzle

MAX_PUZZLE_FILE = 2**21

_STARTS_AS_JSON = re.compile(r"\s*(\[\s*)?\{")
_BLANK = re.compile(r"\s*")


def read_text(path: str | PathLike[str], most_bytes: int) -> str:
    """A UTF-8 file, or standard input for `-`."""
    if path == "-" and sys.stdin is None:
        raise PuzzleError("can't read standard input: it is closed")
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            data = file.read(most_bytes + 1)
        if len(data) > most_bytes:
            raise PuzzleError(f"{path} is larger than the limit of {most_bytes >> 20} MB")
        return data.decode("utf-8-sig")
    except OSError as error:
        raise PuzzleError(f"can't read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise PuzzleError(f"{path} is not UTF-8 text: save it as UTF-8") from None


def unfenced(text: str) -> str:
    """The text with plain line ends, and without the fences that come with a copy from Markdown."""
    return "\n".join("" if line.lstrip().startswith("```") else line for line in text.splitlines())


def _tables(text: str) -> list[Any]:
    """What a file's text holds for each puzzle."""
    text = unfenced(plain_letters(text))
    try:
        if _STARTS_AS_JSON.match(text):
            return json_values(text)
        return [tomllib.loads(text, parse_float=Decimal)]
    except RecursionError:
        raise PuzzleError("the file is nested too deeply") from None
    except (ValueError, ArithmeticError) as error:
        raise PuzzleError(f"the file is not valid TOML or JSON: {error}") from None


def json_values(text: str) -> list[Any]:
    """The JSON values that follow each other in the text, with top-level lists opened up."""
    decoder = json.JSONDecoder(parse_float=Decimal, object_pairs_hook=_once_each)
    values, position = [], 0
    while (blank := _BLANK.match(text, position)) and blank.end() < len(text):
        value, position = decoder.raw_decode(text, blank.end())
        values += value if isinstance(value, list) else [value]
    return values


def load_puzzles(
    path: str | PathLike[str], amend: Callable[[dict[str, Any]], dict[str, Any]] = dict
) -> list[Puzzle]:
    """Every puzzle in a file. `amend` may change each one's keys first."""
    text, puzzles, place = read_text(path, MAX_PUZZLE_FILE), list[Puzzle](), str(path)
    try:
        tables = _tables(text)
        for number, table in enumerate(tables, 1):
            place = f"{path}, puzzle {number}" if len(tables) > 1 else place
            puzzles.append(Puzzle(**amend(_checked(table))))
    except PuzzleError as error:
        raise PuzzleError(f"{place}: {error}") from None
    return puzzles


def load_puzzle(path: str | PathLike[str]) -> Puzzle:
    """The one puzzle in a file."""
    return only(load_puzzles(path))


def only(puzzles: list[Puzzle]) -> Puzzle:
    """The puzzle, where a file may hold just one."""
    if len(puzzles) != 1:
        raise PuzzleError(f"the file holds {len(puzzles)} puzzles, and one is needed here")
    return puzzles[0]


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = dict(pairs)
    if len(table) < len(pairs):
        raise PuzzleError("a key is given twice")
    return table


def _checked(table: object) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise PuzzleError(f"a puzzle is a table of keys, not {quoted(table)}")
    keys = _once_each([(key.strip().lower(), value) for key, value in table.items()])
    for key in keys:
        if key not in KEYS:
            nearest = get_close_matches(key[:40], KEYS, n=1, cutoff=0.5)
            advice = f"did you mean {nearest[0]!r}?" if nearest else f"use {', '.join(KEYS)}"
            advice = "write tap = false and drain = false" if key == "closed" else advice
            raise PuzzleError(f"unknown key {quoted(key)}: {advice}")
    if "capacities" not in keys:
        raise PuzzleError("the key 'capacities' is missing")
    return keys
