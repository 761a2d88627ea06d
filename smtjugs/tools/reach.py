"""Everything that some jugs can measure, from one search."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from smtjugs.puzzle.amounts import Amount
from smtjugs.puzzle.conditions import TRUE
from smtjugs.puzzle.moves import State, jug_named
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.running.run import ProgressCallback, Run, Stopped
from smtjugs.search.bfs_engine import Widening, explore
from smtjugs.solving import Interrupted

if TYPE_CHECKING:
    from smtjugs.search.census import Census


@dataclass(frozen=True)
class Reach:
    """`amounts` maps each amount to its fewest moves. If `stopped` is set, some may be missing."""

    puzzle: Puzzle
    amounts: dict[Amount, int]
    stopped: str | None
    _depths: "dict[State, int] | Census" = field(repr=False, compare=False)

    @property
    def states(self) -> int:
        """How many combinations of levels can be reached."""
        return len(self._depths)

    @cached_property
    def levels(self) -> dict[tuple[Amount, ...], int]:
        """Each of them with its fewest moves, the nearest first."""
        amount = self.puzzle.amount
        return {tuple(map(amount, state)): moves for state, moves in self._depths.items()}

    @property
    def hardest(self) -> list[Amount]:
        """The amounts that take the most moves."""
        most = max(self.amounts.values(), default=0)
        return [amount for amount, moves in self.amounts.items() if moves == most]


def reach(
    puzzle: Puzzle,
    jug: str | None = None,
    where: str | None = None,
    *,
    timeout: float | None = None,
    progress: ProgressCallback | None = None,
) -> Reach:
    """The amounts that any jug, or the one named, can hold while `where` holds. No goal is used."""
    puzzle = replace(puzzle, minimize="moves", target=None, goal=where)
    space, jugs = puzzle.space, len(puzzle.capacities)
    watched = [*space.jugs] if jug is None else [jug_named(jug, jugs)]
    run = Run(puzzle, "bfs", timeout, progress=progress)
    fewest: dict[int, int] = {}
    thin: dict[State, int] = {}
    depths: dict[State, int] | Census = thin

    def found(stopped: str | None) -> Reach:
        amounts = {puzzle.amount(grains): fewest[grains] for grains in sorted(fewest)}
        return Reach(puzzle, amounts, stopped, depths)

    def note(depth: int, levels: list[int]) -> None:
        if depth != run.horizon:
            run.horizon = depth
            run.prove(depth)
        for level in levels:
            fewest.setdefault(level, depth)

    wanted = TRUE if where is None else space.goal
    try:
        try:
            for _, depth, state in explore(space, run, {}, only_if_thin=True):
                thin.setdefault(state[:jugs], depth)
                note(depth, [state[place] for place in watched] if wanted.holds(state) else [])
        except Widening:
            from smtjugs.search import census

            depths = wide = census.Census(space)
            for depth, levels in wide.take(watched, wanted, run):
                note(depth, levels)
    except Stopped as stop:
        return found(str(stop))
    except KeyboardInterrupt:
        message = f"Interrupted. Every amount that takes under {run.lower_bound} moves was found."
        raise Interrupted(message, found("Interrupted")) from None
    return found(None)
