"""Plans, and the replay that checks them against the rules."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, overload

from smtjugs.puzzle.amounts import Amount
from smtjugs.puzzle.errors import PuzzleError
from smtjugs.puzzle.moves import Move, State, outcomes
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.space import Space

LONG_PLAN = 10_000
"""A plan of more moves is produced, and printed, only on demand."""
_PLANS_SHOWN = 10


class Step(NamedTuple):
    """A move, written as `pour:A:B`, and the levels after it."""

    move: str
    levels: tuple[Amount, ...]


class InvalidPlan(ValueError):
    """A plan breaks a rule at move `number`, from 1. It is None if the start or end is at fault."""

    def __init__(self, message: str, number: int | None = None) -> None:
        super().__init__(message)
        self.number = number


class _TooLong(PuzzleError, OverflowError):
    """Python's len() stops at the size of a machine word."""


def replay(puzzle: Puzzle, moves: Iterable[Move]) -> Iterator[tuple[Move, int, State]]:
    """Each move with its cost and the state after it. Raises InvalidPlan at the first fault."""
    space = puzzle.space
    state, permitted = space.initial, frozenset(space.moves)
    if not space.allowed.holds(state):
        raise InvalidPlan(f"the start {broken_condition(space, state)}")
    for number, move in enumerate(moves, 1):
        outcome = next(space.successors(state, (move,)), None) if move in permitted else None
        if outcome is None:
            fault = _fault(space, state, move)
            raise InvalidPlan(f"move {number}, {move}, {fault}", number)
        _, shifted, state = outcome
        yield move, space.price(move, shifted), state
    if space.wanted.holds(state) and not space.goal.holds(state):
        unmet = (rule for rule, own in space.placed_rules if not rule.final(own).holds(state))
        raise InvalidPlan(f"the plan {next(unmet).refusal}")
    if not space.goal.holds(state):
        levels = ", ".join(puzzle.written(puzzle.amount(state[jug])) for jug in space.jugs)
        raise InvalidPlan(f"the plan ends at {levels}, which misses the goal")


def broken_condition(space: Space, state: State) -> str:
    """Words for the rule that a forbidden state breaks."""
    return next(
        rule.refusal for rule, own in space.placed_rules if not rule.always(own).holds(state)
    )


def _fault(space: Space, state: State, move: Move) -> str:
    _, moved, after = next(outcomes((move,), space.sizes, state), (move, 0, state))
    for rule, own in space.placed_rules:
        if not rule.guard(move, own).holds((*state, moved)):
            return rule.refusal
    if not moved:
        return "can't stop at that mark from there" if move.until else "changes nothing"
    return broken_condition(space, after)


@dataclass(frozen=True)
class Plan:
    """A sequence of steps. `moves` may be lazy; iterating replays them against the rules."""

    puzzle: Puzzle
    moves: Iterable[Move]
    length: int
    cost: Amount

    @classmethod
    def of(cls, puzzle: Puzzle, moves: Iterable[Move]) -> "Plan":
        """The plan of these moves, replayed now."""
        listed, spent = [], 0
        for move, price, _ in replay(puzzle, moves):
            listed.append(move)
            spent += price
        return cls(puzzle, tuple(listed), len(listed), puzzle.cost_of(spent))

    def __iter__(self) -> Iterator[Step]:
        jugs, amount = len(self.puzzle.capacities), self.puzzle.amount
        written = {move: str(move) for move in self.puzzle.space.moves}
        for move, _, state in replay(self.puzzle, self.moves):
            yield Step(written[move], tuple(map(amount, state[:jugs])))

    def __len__(self) -> int:
        if self.length > sys.maxsize:
            raise _TooLong(f"len() can't count to {self.length:,}: use plan.length")
        return self.length

    def __bool__(self) -> bool:
        """True even with no moves: `if result.plan` asks whether there is a plan."""
        return True

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | list[Step]:
        places = range(self.length)[index]
        if isinstance(places, int):
            return next(step for place, step in enumerate(self) if place == places)
        if places.step < 0:
            return list(self)[index]
        return [
            step for place, step in zip(range(places.stop), self, strict=False) if place in places
        ]

    def __repr__(self) -> str:
        shown = [*map(str, islice(self.moves, 12)), *["..."] * (self.length > 12)]
        return f"<Plan of {self.length} moves: {' '.join(shown)}>"


class PlanList(list[Plan]):
    """Plans, which show a line each."""

    def __repr__(self) -> str:
        return listing(self, len(self))


def listing(plans: Iterable[Plan], count: int) -> str:
    """The first few plans as text."""
    lines = [
        " ".join(
            [f"plan {number}:", *map(str, islice(plan.moves, 200)), *["..."] * (plan.length > 200)]
        )
        for number, plan in enumerate(islice(plans, _PLANS_SHOWN), 1)
    ]
    more = [f"... and {count - len(lines):,} more"] if count > len(lines) else []
    return "\n".join([*lines, *more])
