"""The trusted check of a distance table given as data. It uses none of the code that made it.

A pattern is [jugs in U, jugs not empty, jugs not full], and a node is a pattern's number and U's
water in units of `unit`. `goal` lists [pattern, first, last], and `edges` lists [pattern, first,
last, earlier pattern, shift]. The lemma says that every goal state has a node in `goal`, and that
each node of a state holds before any move too, or has an edge to one that does. So a state that is
t moves from a goal has a node whose distance is at most t.
"""

from typing import Any

import numpy as np

from smtjugs.puzzle.space import Space
from smtjugs.tools.readable import call, joined, names

Table = dict[str, Any]


def is_consistent(table: Table, space: Space, moves: int | None) -> bool:
    """Whether the distances put the start at least this far away. With None, moves cost nothing."""
    least, step = (1, 0) if moves is None else (moves, 1)
    distances = [np.array(row, np.int64).clip(0, least) for row in table["distances"]]

    def span(pattern: int, first: int, last: int) -> Any:
        if not (pattern >= 0 and 0 <= first <= last < len(distances[pattern])):
            raise ValueError("a node is outside the table")
        return distances[pattern][first : last + 1]

    def start_is_far(number: int, inside: list[int], wet: list[int], roomy: list[int]) -> bool:
        start, water = space.start, sum(space.start[jug] for jug in inside) // table["unit"]
        met = all(start[j] > 0 for j in wet) and all(start[j] < space.sizes[j] for j in roomy)
        return not met or bool(span(number, water, water)[0] == least)

    return (
        not any(span(*nodes).any() for nodes in table["goal"])
        and all(
            (span(earlier, first + shift, last + shift) <= span(pattern, first, last) + step).all()
            for pattern, first, last, earlier, shift in table["edges"]
        )
        and all(start_is_far(number, *each) for number, each in enumerate(table["patterns"]))
    )


def lemma_failures(table: Table, space: Space) -> dict[str, str]:
    """The ways in which the table's nodes and edges could fail to cover the puzzle, in SMT-LIB."""
    now, then = names(space), names(space, "+")
    _require_whole_numbers(table)

    def water(pattern: int, state: list[str]) -> str:
        total = joined("+", (state[jug] for jug in table["patterns"][pattern][0]))
        return total if table["unit"] == 1 else call("div", total, table["unit"])

    def meets(pattern: int, state: list[str]) -> str:
        _, wet, roomy = table["patterns"][pattern]
        demands = [call(">", state[jug], 0) for jug in wet]
        return joined("and", demands + [call("<", state[jug], space.sizes[jug]) for jug in roomy])

    def held(pattern: int, earlier: int, shift: int) -> str:
        same = call("=", water(earlier, now), joined("+", [water(pattern, then), shift]))
        return joined("and", [meets(earlier, now), same])

    covers = [[held(pattern, pattern, 0)] for pattern in range(len(table["patterns"]))]
    for pattern, first, last, earlier, shift in table["edges"]:
        within = call("<=", first, water(pattern, then), last)
        covers[pattern].append(call("and", within, held(pattern, earlier, shift)))
    uncovered = (
        "\n    " + call("and", meets(pattern, then), call("not", joined("or", ways)))
        for pattern, ways in enumerate(covers)
    )
    goals = (
        call("and", meets(p, now), call("<=", a, water(p, now), b)) for p, a, b in table["goal"]
    )
    known, step = call("invariant", *now), call("step", *now, "move", *then)
    return {
        "a goal has no node at distance 0": call(
            "and", known, call("goal", *now), call("not", joined("or", goals))
        ),
        "a move has no edge": call(
            "and", known, call("invariant", *then), step, joined("or", uncovered)
        ),
    }


def _require_whole_numbers(table: Table) -> None:
    """They are pasted into the lemma, and used as places in lists."""
    jugs = [jug for pattern in table["patterns"] for group in pattern for jug in group]
    places = [row[place] for row in table["edges"] for place in (0, 3)]
    numbers = [x for row in (*table["goal"], *table["edges"]) for x in row]
    if not all(type(x) is int for x in (*jugs, *numbers, table["unit"])):
        raise ValueError("it holds something other than whole numbers")
    if min(table["unit"] - 1, *jugs, *places, *(row[0] for row in table["goal"]), 0) < 0:
        raise ValueError("it holds a negative place")
