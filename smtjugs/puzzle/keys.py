"""The value of each of a puzzle's keys, checked and put in its standard form."""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from itertools import islice
from typing import Any

from smtjugs.puzzle.amounts import NUMBER, Amount, format_amount, parse_amount, split_levels
from smtjugs.puzzle.costs import COSTS
from smtjugs.puzzle.errors import PuzzleError, quoted
from smtjugs.puzzle.moves import JUG_NAMES, parse_pattern

MAX_JUGS = len(JUG_NAMES)
MAX_RULES = 1000
MAX_ID_LENGTH = 200


def usual_start(capacities: tuple[Amount, ...], tap: bool) -> tuple[Amount, ...]:
    """All empty or, without a tap, the largest jug full."""
    full = None if tap else capacities.index(max(capacities))
    return tuple(size if jug == full else 0 for jug, size in enumerate(capacities))


def _listed(values: object, key: str, most: int) -> list[Any]:
    if isinstance(values, Mapping | bytes) or not isinstance(values, Iterable):
        raise PuzzleError(f"{key} must be a list, not {quoted(values)}")
    items = list(islice(values, most + 1))
    if len(items) > most:
        raise PuzzleError(f"{key} may have at most {most} entries")
    return items


def level_list(values: object, key: str, jugs: int | None = None) -> list[Any]:
    """The entries of a state, or of the capacities if `jugs` is not yet known."""
    if jugs is None and isinstance(values, str) and re.search(r"\d,\d", values):
        raise PuzzleError(f"the comma in {quoted(values)} is unclear: write a list, as in [3, 5]")
    items = _listed(split_levels(values) if isinstance(values, str) else values, key, MAX_RULES)
    if jugs is None and not 1 <= len(items) <= MAX_JUGS:
        raise PuzzleError(f"a puzzle has 1 to {MAX_JUGS} jugs, not {len(items)}")
    if jugs is not None and len(items) != jugs:
        raise PuzzleError(f"{key} needs one level for each of the {jugs} jugs, not {len(items)}")
    return items


def rule_list(values: object, key: str) -> list[Any]:
    """The entries of a repeatable key. One may stand bare, and limits may be a table."""
    if key == "limit" and isinstance(values, Mapping):
        values = values.items()
    return _listed([values] if isinstance(values, str) else values, key, MAX_RULES)


def goal_text(goal: object, jugs: int) -> str:
    """The goal as a condition, whether it was given as one or as a state."""
    if isinstance(goal, str) and (
        re.search(r"[=<>≠≤≥]|^\W*[A-Za-z]", goal) or not re.search(r"[\d_]", goal)
    ):
        return one_line(goal)
    if jugs > 1 and re.fullmatch(NUMBER, str(goal).strip()):
        raise PuzzleError(f"the goal {goal} names no jug: give it as the target, or as A == {goal}")
    levels = zip(JUG_NAMES, level_list(goal, "a goal state", jugs), strict=False)
    wanted = [
        (name, *parse_amount(level, "goal level"))
        for name, level in levels
        if level is not None and str(level) not in ("_", "*")
    ]
    parts = [f"{name} == {format_amount(level)}{unit}" for name, level, unit in wanted]
    return " and ".join(parts) or "total >= 0"


def one_line(text: object) -> str:
    """A condition's text, with its white space made plain."""
    return " ".join(str(text).split())


def switch(value: object, key: str) -> bool:
    """A key that is true or false."""
    if not isinstance(value, bool):
        raise PuzzleError(f"{key} must be true or false, not {quoted(value)}")
    return value


def limits(limit: object, jugs: int) -> tuple[tuple[str, int], ...]:
    """Each pattern with its tightest limit."""
    tightest: dict[str, int] = {}
    for entry in rule_list(limit, "limit"):
        pair = re.split("<?=", entry) if isinstance(entry, str) else entry
        if not isinstance(pair, list | tuple) or len(pair) != 2:
            raise PuzzleError(f"the limit {quoted(entry)} needs a pattern and a count: fill:A=2")
        pattern, (most, unit) = parse_pattern(pair[0], jugs), parse_amount(pair[1], "limit")
        if unit or not isinstance(most, int):
            raise PuzzleError(f"the limit on {pattern} must be a whole number of moves")
        tightest[pattern] = min(most, tightest.get(pattern, most))
    return tuple(tightest.items())


def identifier(name: object) -> str | int | None:
    """A puzzle's id. It is printed, so it must be plain text on one line."""
    if name is None or (type(name) is int and abs(name) < 10**MAX_ID_LENGTH):
        return name
    text = str(name) if isinstance(name, str | Decimal | float) else ""
    if not (text.isprintable() and 0 < len(text) <= MAX_ID_LENGTH):
        raise PuzzleError(
            f"an id is a number or one line of up to {MAX_ID_LENGTH} characters, not {quoted(name)}"
        )
    return text


def objective(minimize: object) -> str:
    """What is minimised."""
    name = str(minimize).strip().lower()
    if name not in COSTS:
        raise PuzzleError(f"minimize is one of {', '.join(COSTS)}, not {quoted(minimize)}")
    return name
