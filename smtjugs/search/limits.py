"""What the searches share: their memory limit, and the words for what they prove."""

import sys

from smtjugs.bounds.bound import Bound, Source
from smtjugs.puzzle.amounts import counted
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.space import Space
from smtjugs.running.run import Exhausted

MEMORY_LIMIT = 2**30


def room_for(space: Space, queued: bool) -> int:
    """How many states a search in plain Python may keep."""
    # A state takes its tuple, some new numbers and a table entry. A priority queue keeps more.
    each = sys.getsizeof(space.initial) + 2 * sys.getsizeof(max(space.sizes)) + 100
    return MEMORY_LIMIT // (each + (250 if queued else 0))


def out_of_memory() -> Exhausted:
    """The end of a search that has used its memory."""
    return Exhausted(f"Stopped at search's memory limit of {MEMORY_LIMIT >> 20:,} MB")


def too_deep() -> Exhausted:
    """The end of a search that could only fill its memory before it got to any plan."""
    return Exhausted("Stopped because search can't get that deep within its memory limit")


def searched(puzzle: Puzzle, cost: int, steered: bool = False) -> Bound:
    """The bound from a search that has tried everything cheaper, or all that a heuristic left."""
    shorter = f"plan of under {counted(cost, 'move')}"
    plans = shorter if puzzle.objective == "moves" else "cheaper plan"
    did = "Search, steered by a table of lower bounds, ruled out" if steered else "Search tried"
    return Bound(cost, Source.SEARCH, f"{did} every {plans}.")
