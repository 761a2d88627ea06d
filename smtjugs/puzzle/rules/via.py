"""States that a plan must pass through."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from smtjugs.puzzle.amounts import NUMBER, UNIT_WORD
from smtjugs.puzzle.conditions import (
    FALSE,
    TRUE,
    AllOf,
    AnyOf,
    Condition,
    folded,
    level_is,
)
from smtjugs.puzzle.errors import PuzzleError
from smtjugs.puzzle.moves import Move
from smtjugs.puzzle.rules.rule import Keeps, Landmark, Rule, Update, Variable

if TYPE_CHECKING:
    from smtjugs.puzzle.puzzle import Puzzle


MAX_STOPS = 20

_AMOUNT = re.compile(rf"{NUMBER}(?: ?/ ?{NUMBER})? ?(?:{UNIT_WORD})?", re.IGNORECASE)


@dataclass(frozen=True)
class Via(Rule):
    """Each condition holds in some state, in this order. One state may serve several.

    Its variable counts those served before the present state, which is looked at as it is left.
    """

    key, keeps = "via", Keeps.PLAIN_MOVES
    option = "COND", "holds in some state: 1, 'A == 2 then total == 0'"

    stops: tuple[Condition, ...]

    @classmethod
    def stated_in(cls, puzzle: Puzzle) -> list[Self]:
        def stop(text: str) -> Condition:
            if _AMOUNT.fullmatch(text):
                return AnyOf(tuple(puzzle.condition(f"{name} == {text}") for name in puzzle.names))
            return puzzle.condition(text)

        chains = {text: re.split(r"(?i),? ?\bthen\b ?", text) for text in puzzle.via}
        if any(len(chain) > MAX_STOPS for chain in chains.values()):
            raise PuzzleError(f"one via may have at most {MAX_STOPS} conditions")
        return [cls(text, tuple(map(stop, chain))) for text, chain in chains.items()]

    def variables(self) -> tuple[Variable, ...]:
        return (Variable("served", len(self.stops)),)

    def updates(self, move: Move, own: int) -> tuple[Update, ...]:
        served = [*self._served(own), FALSE]
        return tuple(
            Update(own, (), count, AllOf((served[count - 1], served[count].negated())))
            for count in range(1, len(served))
        )

    def final(self, own: int) -> Condition:
        return [*self._served(own)][-1]

    def landmarks(self, own: int) -> list[Landmark]:
        return [Landmark(stop, level_is(own, "<=", n)) for n, stop in enumerate(self.stops)]

    def _served(self, own: int) -> Iterator[Condition]:
        """For each stop, whether it has been served, the present state included."""
        served: Condition = TRUE
        for count, stop in enumerate(self.stops, 1):
            served = folded(AnyOf((level_is(own, ">=", count), AllOf((served, stop)))))
            yield served
