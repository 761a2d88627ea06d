"""What the peers share: the puzzles they take, and the loop that raises the horizon."""

from collections.abc import Callable
from itertools import count

from smtjugs import Move, Puzzle, Result, Run, Unsupported
from smtjugs.puzzle.endings import endings

Ask = Callable[[int], list[Move] | None]
"""A plan of exactly this many moves, or None if there is none."""


def wanted_levels(puzzle: Puzzle) -> list[dict[int, int]]:
    """The goal as alternatives, each of which gives some jugs' levels."""
    space, cases = puzzle.space, endings(puzzle.space)
    if space.watches_states or space.marks or puzzle.objective != "moves":
        raise Unsupported("the peers take forbidden moves and no other rule")
    if not all(case.exact for case in cases):
        raise Unsupported("the peers take an amount or a state as the goal")
    return [
        case.levels
        for case in cases
        if all(0 <= level <= space.sizes[jug] for jug, level in case.levels.items())
    ]


def raise_horizon(run: Run, ask: Ask) -> Result:
    """Bounded model checking as it is usually written. It can't prove a puzzle unsolvable."""
    for horizon in count():
        run.prove(horizon)
        run.tick()
        if (moves := ask(horizon)) is not None:
            return run.optimal(moves, "Every shorter horizon was unsatisfiable.")
    raise AssertionError
