"""The distance table's estimate for one state at a time, for searches in plain Python."""

from collections.abc import Callable
from functools import lru_cache
from math import inf

import numpy as np

from smtjugs.bounds.distances import tables
from smtjugs.bounds.heuristic import Heuristic
from smtjugs.bounds.table import DEEPEST, ENDLESS
from smtjugs.puzzle.moves import State
from smtjugs.running.run import Run


def estimator(run: Run) -> Callable[[State], float]:
    """Never more than the moves left: infinite if there is no way on, and 0 with no table."""
    if not (found := tables(run.puzzle.space, run)):
        return lambda state: 0
    heuristic = Heuristic(found)
    depth = 2 * max(table.start_distance(DEEPEST) or 0 for table in found)

    @lru_cache(2**18)
    def estimate(state: State) -> float:
        moves = int(heuristic.estimates(np.array(state, object)[:, None], depth)[0])
        return moves if moves < ENDLESS else inf

    return estimate
