"""The rules that a puzzle can state, each in one class."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

from smtjugs.puzzle.conditions import (
    FALSE,
    MOVED,
    TRUE,
    AllOf,
    Comparison,
    Condition,
    level_is,
    total_of,
)
from smtjugs.puzzle.costs import COSTS, Price
from smtjugs.puzzle.moves import Move, matches
from smtjugs.puzzle.rule import Keeps, Rule, Update, Variable

if TYPE_CHECKING:
    from smtjugs.puzzle.puzzle import Puzzle
    from smtjugs.puzzle.space import Space


@dataclass(frozen=True)
class Forbid(Rule):
    """No move matches the pattern."""

    key, keeps = "forbid", Keeps.EVERYTHING
    refusal = "is forbidden"

    pattern: str

    @classmethod
    def stated_in(cls, puzzle: Puzzle) -> list[Self]:
        return [cls(pattern, pattern) for pattern in puzzle.forbid]

    def guard(self, move: Move, own: int) -> Condition:
        return FALSE if matches(move, self.pattern) else TRUE


class NoTap(Forbid):
    """No jug is filled."""

    key, refusal = "tap", "needs a tap, and there is none"

    @classmethod
    def stated_in(cls, puzzle: Puzzle) -> list[Self]:
        return [] if puzzle.tap else [cls(False, "fill")]


class NoDrain(Forbid):
    """No jug is emptied."""

    key, refusal = "drain", "needs a drain, and there is none"

    @classmethod
    def stated_in(cls, puzzle: Puzzle) -> list[Self]:
        return [] if puzzle.drain else [cls(False, "empty")]


@dataclass(frozen=True)
class Always(Rule):
    """The condition holds in every state. Swapping two moves changes the state between them."""

    key, keeps = "always", Keeps.PLAIN_MOVES | Keeps.DROPPING | Keeps.REROUTING

    condition: Condition

    @classmethod
    def stated_in(cls, puzzle: Puzzle) -> list[Self]:
        return [cls(text, puzzle.condition(text)) for text in puzzle.always]

    def always(self, own: int) -> Condition:
        return self.condition


class Never(Always):
    """The condition holds in no state."""

    key = "never"

    @classmethod
    def stated_in(cls, puzzle: Puzzle) -> list[Self]:
        return [cls(text, puzzle.condition(text).negated()) for text in puzzle.never]


class First(Rule):
    """A plan that has any moves opens with this one."""

    key, keeps, opening = "first", Keeps.PLAIN_MOVES | Keeps.DROPPING | Keeps.SWAPPING, 1

    @classmethod
    def stated_in(cls, puzzle: Puzzle) -> list[Self]:
        return [cls(puzzle.first)] if puzzle.first else []

    @property
    def refusal(self) -> str:
        return f"is not the required first move, {self.value}"

    def variables(self) -> tuple[Variable, ...]:
        return (Variable("opened", 1),)

    def guard(self, move: Move, own: int) -> Condition:
        return TRUE if str(move) == self.value else level_is(own, "==", 1)

    def updates(self, move: Move, own: int) -> tuple[Update, ...]:
        return (Update(own, (), 1),) if str(move) == self.value else ()


@dataclass(frozen=True)
class Limit(Rule):
    """At most `most` of a measure: moves that match a pattern, or one of the costs."""

    key, keeps = "limit", Keeps.EVERYTHING

    measure: str
    most: int

    @classmethod
    def stated_in(cls, puzzle: Puzzle) -> list[Self]:
        return [cls(f"{pattern}={most}", pattern, most) for pattern, most in puzzle.limit]

    @property
    def refusal(self) -> str:
        return f"goes over the limit {self.value}"

    def variables(self) -> tuple[Variable, ...]:
        return (Variable("used", max(self.most, 0), counter=True),)

    def guard(self, move: Move, own: int) -> Condition:
        for update in self.updates(move, own):
            if update.constant > self.most:
                return FALSE
            return Comparison(update.terms, "<=", self.most - update.constant)
        return TRUE

    def updates(self, move: Move, own: int) -> tuple[Update, ...]:
        fixed, per_grain = self._price(move)
        terms = ((own, 1), (MOVED, per_grain)) if per_grain else ((own, 1),)
        return (Update(own, terms, fixed),) if fixed or per_grain else ()

    def final(self, own: int) -> Condition:
        return FALSE if self.most < 0 else TRUE

    def consequence(self, space: Space, own: int) -> Condition:
        """If all water from the tap is counted, the total can't pass the start's and the count."""
        if not all(self._price(move).per_grain for move in space.moves if move.kind == "fill"):
            return TRUE
        total, water = total_of(space.jugs), sum(space.start)
        counted = Comparison((*total, (own, -1)), "<=", water)
        return AllOf((counted, Comparison(total, "<=", water + self.most)))

    def _price(self, move: Move) -> Price:
        if self.measure in COSTS:
            return COSTS[self.measure](move)
        return Price(fixed=1) if matches(move, self.measure) else Price()


def cheaper_than(puzzle: Puzzle, spent: int) -> Space:
    """The puzzle's space, with a limit that leaves only plans that cost less than this."""
    written = f"{puzzle.minimize} < {puzzle.written(puzzle.cost(spent))}"
    rule = Limit(written, puzzle.minimize, spent - 1)
    return replace(puzzle.space, rules=(*puzzle.space.rules, rule))


KINDS: tuple[type[Rule], ...] = (NoTap, NoDrain, Forbid, Always, Never, First, Limit)
