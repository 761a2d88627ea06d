"""What an engine found, and how much of it is proved."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from smtjugs.puzzle.amounts import Amount
from smtjugs.puzzle.plan import Plan
from smtjugs.puzzle.puzzle import Puzzle


class Status(StrEnum):
    """OPTIMAL and UNSOLVABLE are claims of proof. The other two are not."""

    OPTIMAL = "optimal"
    UNSOLVABLE = "unsolvable"
    FEASIBLE = "feasible"
    UNKNOWN = "unknown"


class Horizon(NamedTuple):
    """Z3's verdict on plans of exactly this many moves: `sat`, `unsat` or `unknown`."""

    moves: int
    verdict: str
    seconds: float
    conflicts: int


@dataclass(frozen=True)
class Result:
    """An answer. No plan costs less than `lower_bound`, which is None if there is no plan at all.

    `count` and `plans` are set when every shortest plan was asked for. `horizons` is Z3's record,
    and `states` is how many states search saw. `constrained` means with the caller's constraints.
    With `nearest`, `reached` is the amount found, which the plan's own puzzle asks for.
    """

    puzzle: Puzzle
    status: Status
    engine: str
    reason: str
    plan: Plan | None = None
    lower_bound: Amount | None = None
    count: int | None = None
    plans: Iterable[Plan] | None = field(default=None, repr=False, compare=False)
    reached: Amount | None = None
    constrained: bool = field(default=False, repr=False)
    horizons: tuple[Horizon, ...] = field(default=(), repr=False, compare=False)
    states: int | None = field(default=None, repr=False, compare=False)
    seconds: float = field(default=0.0, repr=False, compare=False)

    @property
    def length(self) -> int | None:
        """The number of moves in the plan."""
        return None if self.plan is None else self.plan.length

    @property
    def cost(self) -> Amount | None:
        """The plan's cost in the unit minimised."""
        return None if self.plan is None else self.plan.cost

    def _repr_html_(self) -> str:
        # Jupyter looks for this on the class, so it is the one import that points at the views.
        from smtjugs.views.notebook import to_html

        return to_html(self)
