"""One run of an engine: what it was asked, how long it may take, and what it has proved so far."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from time import monotonic
from typing import Any, NamedTuple

from smtjugs.bounds.bound import Bound, NoPlan
from smtjugs.puzzle.amounts import Amount, counted
from smtjugs.puzzle.errors import PuzzleError, Unsupported, positive_seconds, whole_number
from smtjugs.puzzle.moves import Move, State, parse_move
from smtjugs.puzzle.plan import Plan
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.result import Horizon, Result, Status
from smtjugs.puzzle.rules.limit import move_limits

_SECONDS_BETWEEN_REPORTS = 0.1
_NO_BOUND = Bound(0)


class Progress(NamedTuple):
    """Where a run has got to. `horizon` is Z3's, or the depth of a search."""

    engine: str
    horizon: int | None
    lower_bound: Amount
    seconds: float


ProgressCallback = Callable[[Progress], None]


Listed = tuple[Callable[[Any], Any], ...]
Constraints = Callable[[Any], Any] | Iterable[Callable[[Any], Any]]


def listed_constraints(constraints: Constraints) -> Listed:
    """A user's Z3 constraints, of which one may stand bare."""
    listed = (constraints,) if callable(constraints) else tuple(constraints)
    if not all(map(callable, listed)):
        raise PuzzleError("a constraint is a function that takes the trace and returns Z3 formulas")
    return listed


class Stopped(Exception):
    """Ends a run without a proof. The message says why, as in "Stopped at the time limit"."""


class Exhausted(Stopped):
    """This engine can go no further, though another might."""


@dataclass
class Run:
    """An engine calls `tick` often, records bounds with `prove`, and ends with a result."""

    puzzle: Puzzle
    engine: str
    timeout: float | None = None
    max_moves: int | None = None
    all_plans: bool = False
    constraints: Listed = ()
    progress: ProgressCallback | None = None

    bound: Bound = _NO_BOUND
    fewest_moves: int = 0
    horizon: int | None = None
    best: Plan | None = None
    horizons: list[Horizon] = field(default_factory=list)
    states: int | None = None

    began: float = field(default_factory=monotonic)
    _reported: float = 0.0
    _finder: str = ""

    def __post_init__(self) -> None:
        positive_seconds(self.timeout)
        whole_number(self.max_moves or 0, "the most moves", 0)
        self._move_limits = move_limits(self.puzzle.space)

    @property
    def seconds(self) -> float:
        """The time since the run began."""
        return monotonic() - self.began

    @property
    def lower_bound(self) -> int:
        """No plan costs less: in moves, or in grains if water is minimised."""
        return self.bound.value

    @cached_property
    def heuristic(self) -> Callable[[State], float]:
        """For any state, the distance table's lower bound on the moves left. It may be infinite."""
        from smtjugs.bounds.one_state import estimator

        return estimator(self)

    def tick(self) -> None:
        """Report progress, and raise Stopped once the time is up."""
        seconds = self.seconds
        if self.timeout is not None and seconds > self.timeout:
            raise Stopped(f"Stopped at the time limit of {self.timeout:g} s")
        if self.progress and seconds - self._reported >= _SECONDS_BETWEEN_REPORTS:
            self._reported = seconds
            bound = self.puzzle.cost_of(self.lower_bound)
            self.progress(Progress(self.engine, self.horizon, bound, seconds))

    def prove(self, bound: Bound | int) -> None:
        """Record that no plan costs less."""
        bound = Bound(bound) if isinstance(bound, int) else bound
        if self.puzzle.objective == "moves":
            self.prove_length(bound)
        self.bound = self.bound.or_higher(bound)

    def prove_length(self, bound: Bound, replacing: bool = False) -> None:
        """Record that no plan is shorter, whatever is minimised. `replacing` wins a tie.

        Raises NoPlan if that is more moves than a rule allows.
        """
        for limit in self._move_limits:
            if bound.value > limit.most:
                reason = f"{bound.reason} So the rule '{limit}' leaves none."
                raise NoPlan(reason.lstrip(), bound.source)
        self.fewest_moves = max(self.fewest_moves, bound.value)
        if self.puzzle.objective == "moves":
            self.bound = bound.or_higher(self.bound) if replacing else self.bound.or_higher(bound)

    def offer(self, plan: Plan) -> None:
        """Keep a plan to show if the run ends without a proof, unless a better one is kept."""
        if self.allows_moves(plan.length) and (self.best is None or plan.cost < self.best.cost):
            self.best, self._finder = plan, self.engine

    def allows_moves(self, moves: int) -> bool:
        """Whether plans of this length are within the caller's limit."""
        return self.max_moves is None or moves <= self.max_moves

    def allow_moves(self, moves: int) -> None:
        """Raise Stopped if they are not."""
        if not self.allows_moves(moves):
            most = counted(self.max_moves or 0, "move")
            proved = self.best is None and self.fewest_moves > (self.max_moves or 0)
            raise Stopped(f"{most} won't do" if proved else f"Stopped at the limit of {most}")

    def refuse_constraints(self) -> None:
        """For engines that don't run Z3."""
        if self.constraints:
            raise Unsupported(f"the {self.engine} engine can't honour Z3 constraints: use smt")

    def conclude(self, plan: Plan, finder: str = "") -> Result:
        """A built-in engine's result. It is `optimal` only if the plan's cost is the proved bound.

        A Plan is replayed when it is made or, if it is long, as it is read.
        """
        self.best, self._finder = plan, self.engine
        least = self.puzzle.cost_of(self.lower_bound)
        if plan.cost < least:
            raise AssertionError(f"{plan} costs less than {self.bound}")
        if plan.cost > least:
            return self.undecided(finder.removesuffix(".") or "This plan is not proved best")
        proof = self.bound.reason or ("It meets the bound." if least else "It costs nothing.")
        return self.optimal(plan, f"{proof} {finder}".rstrip())

    def feasible(self, plan: Plan | Iterable[Move | str]) -> Result:
        """The result for a plan with no proof of its own. It may still meet the run's bound."""
        found = self._replayed(plan)
        self.allow_moves(found.length)
        return self.conclude(found)

    def optimal(self, plan: Plan | Iterable[Move | str], reason: str) -> Result:
        """The result for a plan that the caller has proved best. Bare moves are replayed first."""
        best = self._replayed(plan)
        reason = reason if best.length else "The goal holds at the start."
        return self._result(Status.OPTIMAL, reason, best, best.cost)

    def unsolvable(self, reason: str) -> Result:
        """The result for a proof that there is no plan."""
        result = self._result(Status.UNSOLVABLE, reason, None, None)
        return replace(result, count=0, plans=()) if self.all_plans else result

    def undecided(self, cause: str) -> Result:
        """The result for a run that ends without a proof: the best plan and bound so far."""
        bound = self.puzzle.cost_of(self.lower_bound)
        if self.puzzle.objective == "moves":
            proved = f"has fewer than {counted(self.lower_bound, 'move')}"
        else:
            proved = f"costs less than {self.puzzle.written_cost(bound)}"
        reason = f"{cause}. " + (f"No plan {proved}." if bound else "No bound is proved.")
        status = Status.UNKNOWN if self.best is None else Status.FEASIBLE
        if self.best and bound and self.best.cost > bound and self.puzzle.objective == "moves":
            reason += f" This one has {self.best.length - self.lower_bound:,} more."
        result = self._result(status, reason, self.best, bound)
        return replace(result, engine=self._finder or self.engine)

    def _replayed(self, plan: Plan | Iterable[Move | str]) -> Plan:
        if isinstance(plan, Plan):
            return plan
        jugs, marks = len(self.puzzle.capacities), self.puzzle.space.marks
        moves = (move if isinstance(move, Move) else parse_move(move, jugs, marks) for move in plan)
        return Plan.of(self.puzzle, moves)

    def _result(
        self, status: Status, reason: str, plan: Plan | None, bound: Amount | None
    ) -> Result:
        return Result(
            self.puzzle,
            status,
            self.engine,
            f"With the added constraints: {reason}" if self.constraints else reason,
            plan,
            bound,
            constrained=bool(self.constraints),
            horizons=tuple(self.horizons),
            states=self.states,
            seconds=self.seconds,
        )


Engine = Callable[[Puzzle, Run], Result]
