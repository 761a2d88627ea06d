"""Kinds of rule and goal, each as a random change to a plain puzzle of two jugs or more."""

from collections.abc import Callable
from random import Random
from typing import Any

from smtjugs.puzzle.moves import JUG_NAMES, all_moves

Sizes = list[int]
Kind = Callable[[Random, Sizes], dict[str, Any]]
"""From the capacities to the keys of a puzzle that change."""


def _some_jug(random: Random, sizes: Sizes) -> str:
    return random.choice(JUG_NAMES[: len(sizes)])


def _band(random: Random, sizes: Sizes) -> dict[str, Any]:
    name, size = random.choice([*zip(JUG_NAMES, sizes, strict=False)])
    return {"never": f"{size // 3} < {name} < {size // 2}"}


def _one_tap(random: Random, sizes: Sizes) -> dict[str, Any]:
    names = JUG_NAMES[: len(sizes)]
    allowed = zip(("fill", "empty"), random.sample(names, 2), strict=True)
    return {
        "forbid": [f"{kind}:{name}" for kind, only in allowed for name in names if name != only]
    }


def _two_amounts(random: Random, sizes: Sizes) -> dict[str, Any]:
    first, second = (random.randint(1, size) for size in sizes[:2])
    return {"target": None, "goal": f"A == {first} and B == {second}"}


def _line(random: Random, sizes: Sizes) -> dict[str, Any]:
    moves = all_moves(len(sizes))
    return {"forbid": [str(move) for move in moves if max(move.jugs) - min(move.jugs) > 1]}


KINDS: dict[str, Kind] = {
    "no-fill": lambda random, sizes: {"forbid": f"fill:{_some_jug(random, sizes)}"},
    "no-empty": lambda random, sizes: {"forbid": f"empty:{_some_jug(random, sizes)}"},
    "weight": lambda random, sizes: {
        "always": f"total <= {random.randint(max(sizes), (max(sizes) + sum(sizes)) // 2)}"
    },
    "band": _band,
    "part-filled": lambda random, sizes: {"start": [random.randint(0, size) for size in sizes]},
    "total": lambda random, sizes: {
        "target": None,
        "goal": f"total == {random.randint(max(sizes), sum(sizes))}",
    },
    "limit": lambda random, sizes: {"limit": {f"fill:{_some_jug(random, sizes)}": 2}},
    "pours-only": lambda random, sizes: {"tap": False, "drain": False},
    "no-drain": lambda random, sizes: {"drain": False},
    "one-tap": _one_tap,
    "two-amounts": _two_amounts,
    "line": _line,
    "water": lambda random, sizes: {"minimize": "water"},
    "volume": lambda random, sizes: {"minimize": "volume"},
}
