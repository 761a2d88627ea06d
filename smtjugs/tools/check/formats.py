"""The formats that a plan comes in. Each gives the plan's lines, or None for another format."""

import re
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from typing import Any

from smtjugs.puzzle.errors import quoted
from smtjugs.puzzle.files import json_values, unfenced
from smtjugs.tools.check.phrases import LEVEL, Unreadable

Line = tuple[int, str]
"""A line's number in the text, from 1, and its words."""

_ANSWER = re.compile(r"<answer>((?:(?!<answer>).)*?)</answer>", re.DOTALL | re.IGNORECASE)
_JSON = re.compile(r'\s*(\{|\[\s*(["{\]]|\[\s*["\d]))')
_PLAN_KEYS = ("moves", "plan", "steps", "actions", "solution", "states", "answer")
_STEP_KEYS = ("move", "action", "levels", "state")
_PLAN_FOLLOWS = re.compile(
    r"(found plan:|ff: found legal plan as follows|sequentialplan:)\s*", re.I
)
_ACTION = re.compile(r"\s*(?:step\s*)?(?:[\d.]+:)?\s*\(?(?:fill|empty|pour)-", re.IGNORECASE)
_NO_PLAN = re.compile(
    r"(problem unsolvable|unsolvable problem|problem proven unsolvable\.)\s*", re.I
)
_OWN_HEADER = re.compile(r"\s*step\s+move\b", re.IGNORECASE)
_OWN_ROW = re.compile(r"\s*\d+\s+(\D.*?)(?:\s\s|\t)\s*\d")
_OWN_VERDICT = re.compile(r"\s*(optimal|feasible)\b")
_OWN_REFUSAL = re.compile(r"unsolvable(, [a-z ]+)? \(\S+\)\. ")
_RULER = re.compile(r"[\s|:-]*")
_MOVE_TITLE = re.compile(r"\b(move|action|operation|step|description)", re.IGNORECASE)
_COUNT_TITLE = re.compile(r"\W*(step|move|no|n)?\W*", re.IGNORECASE)
_NUMBERS = re.compile(rf"\s*{LEVEL}(?:[\s,]+{LEVEL})*\s*")


def plan_lines(text: str, jugs: int) -> list[Line]:
    """The lines that hold the plan, from the first format that the text is in."""
    lines = [pair for pair in enumerate(unfenced(_answer(text)).split("\n"), 1) if pair[1].strip()]
    formats: list[Callable[[list[Line]], list[Line] | None]] = [
        _json,
        _planner_log,
        _own_output,
        _markdown_table,
        lambda lines: _columns(lines, jugs),
    ]
    return next((found for read in formats if (found := read(lines)) is not None), lines)


def _answer(text: str) -> str:
    """What stands between <answer> tags, on the lines where it stood, or else all the text."""
    answers = [found for found in _ANSWER.finditer(text) if found[1].strip(" .…")]
    if not answers:
        return text
    for other in answers:
        if other[1].split() != answers[0][1].split():
            line = text.count("\n", 0, other.start()) + 1
            raise Unreadable("this <answer> differs from the first", line)
    return "\n" * text.count("\n", 0, answers[0].start()) + answers[0][1]


def _json(lines: list[Line]) -> list[Line] | None:
    """A list of moves or of states, bare or under a key, as in this program's own JSON."""
    text = "\n".join(words for _, words in lines)
    if not _JSON.match(text):
        return None
    first = lines[0][0]
    try:
        steps: Any = json_values(text)
    except (ValueError, ArithmeticError, RecursionError) as error:
        line = lines[getattr(error, "lineno", 1) - 1][0]
        raise Unreadable(f"it is not valid JSON: {getattr(error, 'msg', error)}", line) from None
    whole = steps[0] if len(steps) == 1 and isinstance(steps[0], dict) else {}
    if whole.get("status") == "unsolvable":
        return [(first, "impossible")]
    if key := next((key for key in _PLAN_KEYS if key in whole), None):
        steps = [whole[key]] if isinstance(whole[key], str) else whole[key]
        if not isinstance(steps, list):
            advice = ": a long plan must be printed with --full" * bool(whole.get("length"))
            raise Unreadable(f"the JSON holds no moves{advice}", first)
    found, place = [], 0
    for step in steps:
        words = _json_step(step, first)
        # The parser keeps no positions, but in JSON laid out over lines a move is on its own.
        ahead = range(place, min(place + 12, len(lines))) if len(lines) > 1 else ()
        place = next((row for row in ahead if words in lines[row][1]), place)
        found += [(lines[place][0], part) for part in words.splitlines()]
    return found


def _json_step(step: object, line: int) -> str:
    if isinstance(step, dict):
        step = next((step[key] for key in _STEP_KEYS if key in step), step)
    match step:
        case str():
            return step
        case [str(), *_] if all(isinstance(part, str | int | Decimal) for part in step):
            return " ".join(map(str, step)) if str(step[0]).isalpha() else _state(step)
        case [int() | Decimal(), *_]:
            return _state(step)
        case dict() if step and all(isinstance(part, int | Decimal) for part in step.values()):
            return ", ".join(f"{name}={level}" for name, level in step.items())
    raise Unreadable(f"{quoted(step)} is neither a move nor a state", line)


def _state(levels: Iterable[object]) -> str:
    return f"({', '.join(map(str, levels))})"


def _planner_log(lines: list[Line]) -> list[Line] | None:
    """All that ENHSP, Metric-FF or unified-planning prints: the actions follow a heading."""
    headings = [place for place, (_, words) in enumerate(lines) if _PLAN_FOLLOWS.fullmatch(words)]
    if not headings:
        return [(n, "impossible") for n, words in lines if _NO_PLAN.fullmatch(words)][:1] or None
    # A planner that goes on improving prints its best plan last.
    actions = [line for line in lines[headings[-1] + 1 :] if _ACTION.match(line[1])]
    return actions if actions or headings[0] else None


def _own_output(lines: list[Line]) -> list[Line] | None:
    """This program's table, down to its verdict, or its answer that there is no plan."""
    header = next((place for place, line in enumerate(lines) if _OWN_HEADER.match(line[1])), None)
    if header is None:
        return [(n, "impossible") for n, words in lines[:2] if _OWN_REFUSAL.match(words)] or None
    found = []
    for number, words in lines[header + 1 :]:
        if words.lstrip().startswith("..."):
            raise Unreadable("the table leaves out moves: print the plan with --full", number)
        if _OWN_VERDICT.match(words):
            break
        row = _OWN_ROW.match(words)
        found.append((number, row[1] if row else words))
    return found


def _markdown_table(lines: list[Line]) -> list[Line] | None:
    """The column of moves or, failing that, the columns of levels. Lines below it count too."""
    rows = [
        (number, [cell.strip() for cell in words.strip().strip("|").split("|")])
        for number, words in lines
        if "|" in words and not _RULER.fullmatch(words)
    ]
    if len(rows) < 2 or len({len(cells) for _, cells in rows}) > 1:
        return None
    (top, titles), *body = rows
    if not (
        _MOVE_TITLE.search(" ".join(titles)) or _RULER.fullmatch(dict(lines).get(top + 1, "."))
    ):
        return None
    below = [line for line in lines if line[0] > top and "|" not in line[1]]
    for column, title in enumerate(titles):
        cells = [(number, row[column]) for number, row in body]
        if _MOVE_TITLE.search(title) and re.search(r"[^\W\d]", cells[-1][1]):
            return sorted([*cells, *below])
    shown = [column for column, title in enumerate(titles) if not _COUNT_TITLE.fullmatch(title)]
    label = len(shown) > 1
    states = [
        (number, ", ".join(f"{titles[column]}=" * label + row[column] for column in shown))
        for number, row in body
    ]
    return sorted([*states, *below])


def _columns(lines: list[Line], jugs: int) -> list[Line] | None:
    """A state on each line, in bare numbers. A first column may count the steps."""
    if not lines or not all(_NUMBERS.fullmatch(words) for _, words in lines):
        return None
    rows = [(number, re.findall(LEVEL, words)) for number, words in lines]
    counts = [cells[0].rstrip(".") for _, cells in rows if len(cells) == jugs + 1]
    counted = any(counts == [*map(str, range(first, first + len(rows)))] for first in (0, 1))
    return list(_rows_as_states(rows, jugs, skip=int(counted)))


def _rows_as_states(rows: list[tuple[int, list[str]]], jugs: int, skip: int) -> Iterator[Line]:
    for number, cells in rows:
        if len(cells) != jugs + skip:
            raise Unreadable(f"a state has {jugs} levels, not {len(cells)}", number)
        yield number, _state(cells[skip:])
