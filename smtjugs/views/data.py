"""A result as one JSON object."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from smtjugs.puzzle.amounts import plain_amount
from smtjugs.puzzle.plan import LONG_PLAN
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.result import Result

MOST_LISTED_MOVES = 1_000_000
"""Past this many moves in all the shortest plans together, `plans` is null unless asked for."""

dumps = json.JSONEncoder(default=plain_amount).encode
"""JSON text in which a Fraction is a number where that is exact, and otherwise a string."""


def to_json(result: Result, full: bool = False) -> str:
    """The result as `--json` prints it."""
    return "".join(chunks(result, full))


def identity(puzzle: Puzzle) -> dict[str, Any]:
    """The puzzle's `id`, if it has one, for the front of an answer."""
    return {} if puzzle.id is None else {"id": puzzle.id}


def chunks(
    result: Result, full: bool = False, extra: Mapping[str, Any] | None = None
) -> Iterator[str]:
    """The JSON in pieces, so that a plan of any length takes no memory."""
    head = {
        **identity(result.puzzle),
        "status": result.status,
        "engine": result.engine,
        "length": result.length,
        "cost": result.cost,
        "lower_bound": result.lower_bound,
        **({"reached": result.reached} if result.puzzle.nearest else {}),
        "reason": result.reason,
        "puzzle": result.puzzle.to_dict(),
        **({"constrained": True} if result.constrained else {}),
        "seconds": round(result.seconds, 6),
        "states": result.states,
        "horizons": [horizon._asdict() for horizon in result.horizons],
        **(extra or {}),
    }
    yield dumps(head).removesuffix("}")
    moves = plans = None
    if result.plan is not None and (full or result.plan.length <= LONG_PLAN):
        moves = (step._asdict() for step in result.plan)
    yield from _member("moves", moves)
    if result.count is not None:
        if full or result.count * (result.length or 0) <= MOST_LISTED_MOVES:
            plans = ([*map(str, plan.moves)] for plan in result.plans or ())
        yield f', "count": {result.count}'
        yield from _member("plans", plans)
    yield "}"


def _member(key: str, items: Iterable[Any] | None) -> Iterator[str]:
    yield f', "{key}": ' + ("null" if items is None else "[")
    if items is not None:
        for place, item in enumerate(items):
            yield ", " * (place > 0) + dumps(item)
        yield "]"
