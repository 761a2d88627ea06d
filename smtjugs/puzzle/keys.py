"""The value of each of a puzzle's keys, checked and put in its standard form."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from itertools import islice
from numbers import Number
from typing import Any

from smtjugs.puzzle.amounts import NUMBER, Amount, format_amount, parse_amount, split_levels
from smtjugs.puzzle.costs import COSTS, Measure
from smtjugs.puzzle.errors import PuzzleError, quoted
from smtjugs.puzzle.moves import JUG_NAMES, jug_named, parse_pattern

MAX_JUGS = len(JUG_NAMES)
MAX_RULES = 1000
MAX_MARKS = 100
MAX_ID_LENGTH = 200

TABLE_KEYS = ("limit", "cost", "marks")
SIDES = ("either", "below", "above")

Read = Callable[[object, str], Amount]
"""From a value and its role to an amount of water. The puzzle notes its unit."""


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
    """The entries of a repeatable key. One may stand bare, and pairs may be a table."""
    if key in TABLE_KEYS and isinstance(values, Mapping):
        values = values.items()
    bare = isinstance(values, str) or (key in ("via", "marks") and isinstance(values, Number))
    return _listed([values] if bare else values, key, MAX_RULES)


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


def limits(limit: object, jugs: int, read: Read) -> tuple[tuple[str, Amount], ...]:
    """Each pattern or cost with its tightest limit."""
    tightest: dict[str, Amount] = {}
    for name, value in _pairs(limit, "limit", "a pattern and a count: fill:A=2"):
        name = one_line(name).lower()
        if name not in COSTS:
            name = _pattern(name, jugs, f"a limit is on {', '.join(COSTS)} or a pattern")
        if Measure(name).is_water:
            most = read(value, "limit")
        else:
            most, unit = parse_amount(value, "limit")
            if unit or not isinstance(most, int):
                raise PuzzleError(f"the limit on {name} must be a whole number of moves")
        tightest[name] = min(most, tightest.get(name, most))
    return tuple(tightest.items())


def prices(cost: object, jugs: int) -> tuple[tuple[str, Amount], ...]:
    """Each pattern with its dearest price."""
    dearest: dict[str, Amount] = {}
    for name, value in _pairs(cost, "cost", "a pattern and a price: fill=3"):
        pattern, (price, unit) = parse_pattern(name, jugs), parse_amount(value, "the price")
        if unit:
            raise PuzzleError(f"the price of {pattern} must be a bare number")
        dearest[pattern] = max(price, dearest.get(pattern, price))
    return tuple(dearest.items())


def graduations(
    marks: object, capacities: tuple[Amount, ...], read: Read
) -> tuple[tuple[str, tuple[Amount, ...]], ...]:
    """Each marked jug's name with its marks, in order."""
    found: dict[int, set[Amount]] = {}
    for name, values in _pairs(marks, "marks", "a jug and its levels: B=2,4"):
        jug = jug_named(one_line(name), len(capacities))
        levels = split_levels(values) if isinstance(values, str) else values
        for level in (read(value, "mark") for value in rule_list(levels, "marks")):
            if level > capacities[jug]:
                raise PuzzleError(
                    f"the mark {format_amount(level)} is above {JUG_NAMES[jug]}'s capacity, "
                    f"{format_amount(capacities[jug])}"
                )
            found.setdefault(jug, set()).add(level)
    if sum(map(len, found.values())) > MAX_MARKS:
        raise PuzzleError(f"a puzzle may have at most {MAX_MARKS} marks")
    return tuple((JUG_NAMES[jug], tuple(sorted(found[jug]))) for jug in sorted(found))


def side(nearest: object) -> str:
    """Where the nearest amount may lie."""
    if (name := one_line(nearest).lower()) not in SIDES:
        raise PuzzleError(f"nearest is one of {', '.join(SIDES)}, not {quoted(nearest)}")
    return name


def _pairs(entries: object, key: str, needs: str) -> Iterator[tuple[Any, Any]]:
    for entry in rule_list(entries, key):
        pair = re.split("<?=", entry) if isinstance(entry, str) else entry
        if not isinstance(pair, list | tuple) or len(pair) != 2:
            raise PuzzleError(f"the {key} {quoted(entry)} needs {needs}")
        yield pair[0], pair[1]


def _pattern(text: str, jugs: int, advice: str) -> str:
    if re.fullmatch(r"(?!fill|empty|pour)[a-z]{2,}", text):
        raise PuzzleError(f"{advice}, not {quoted(text)}")
    return parse_pattern(text, jugs)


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
