"""Limits on a count of moves, or on a cost."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

from smtjugs.puzzle.amounts import format_amount
from smtjugs.puzzle.conditions import (
    FALSE,
    MOVED,
    TRUE,
    AllOf,
    Comparison,
    Condition,
    total_of,
)
from smtjugs.puzzle.costs import Measure
from smtjugs.puzzle.moves import Move
from smtjugs.puzzle.rules.rule import Keeps, Rule, Update, Variable

if TYPE_CHECKING:
    from smtjugs.puzzle.puzzle import Puzzle
    from smtjugs.puzzle.space import Space


@dataclass(frozen=True)
class Limit(Rule):
    """At most `most` of a measure."""

    key, keeps = "limit", Keeps.EVERYTHING
    option = (
        "WHAT=N",
        "at most N of a pattern's moves, or of water, spill, volume or moves",
    )

    measure: Measure
    most: int

    @classmethod
    def stated_in(cls, puzzle: Puzzle) -> list[Self]:
        return [
            cls(
                f"{name}={format_amount(most)}",
                Measure(name),
                puzzle.grains(most) if Measure(name).is_water else int(most),
            )
            for name, most in puzzle.limit
        ]

    @property
    def refusal(self) -> str:
        return f"goes over the limit {self.value}"

    def variables(self) -> tuple[Variable, ...]:
        return (Variable("used", max(self.most, 0), counter=True),)

    def guard(self, move: Move, own: int) -> Condition:
        for update in self.updates(move, own):
            # Every move shifts at least a grain.
            if sum(self.measure.price(move)) > self.most:
                return FALSE
            return Comparison(update.terms, "<=", self.most - update.constant)
        return TRUE

    def updates(self, move: Move, own: int) -> tuple[Update, ...]:
        fixed, per_grain = self.measure.price(move)
        terms = ((own, 1), (MOVED, per_grain)) if per_grain else ((own, 1),)
        return (Update(own, terms, fixed),) if fixed or per_grain else ()

    def final(self, own: int) -> Condition:
        return FALSE if self.most < 0 else TRUE

    def consequence(self, space: Space, own: int) -> Condition:
        """If all water from the tap is counted, the total can't pass the start's and the count."""
        fills = (move for move in space.moves if move.kind == "fill")
        if not all(self.measure.price(move).per_grain for move in fills):
            return TRUE
        total, water = total_of(space.jugs), sum(space.start)
        counted = Comparison((*total, (own, -1)), "<=", water)
        return AllOf((counted, Comparison(total, "<=", water + self.most)))


def cheaper_than(puzzle: Puzzle, spent: int) -> Space:
    """The puzzle's space, with a limit that leaves only plans that cost less than this."""
    space, written = (
        puzzle.space,
        f"{puzzle.objective} < {puzzle.written_cost(puzzle.cost_of(spent))}",
    )
    return replace(space, rules=(*space.rules, Limit(written, space.measure, spent - 1)))


def move_limits(space: Space) -> list[Limit]:
    """The limits on the plan's whole length."""
    limits = (rule for rule in space.rules if isinstance(rule, Limit))
    return [limit for limit in limits if limit.measure.name in ("moves", "*")]


def uncounted(space: Space) -> tuple[Space, int | None]:
    """For a search by fewest moves, which can just stop: the space without those, and the least.

    Their counters would only multiply the states. With another cost, they must stay.
    """
    if space.minimize != "moves" or not (limits := move_limits(space)):
        return space, None
    rules = tuple(rule for rule in space.rules if rule not in limits)
    return replace(space, rules=rules), min(limit.most for limit in limits)
