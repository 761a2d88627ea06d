"""Conditions on every state."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from smtjugs.puzzle.conditions import (
    Condition,
)
from smtjugs.puzzle.rules.rule import Keeps, Rule

if TYPE_CHECKING:
    from smtjugs.puzzle.puzzle import Puzzle


@dataclass(frozen=True)
class Always(Rule):
    """The condition holds in every state. Swapping two moves changes the state between them."""

    key, keeps = "always", Keeps.PLAIN_MOVES | Keeps.DROPPING | Keeps.REROUTING
    option = "COND", "holds in every state"

    condition: Condition

    @classmethod
    def stated_in(cls, puzzle: Puzzle) -> list[Self]:
        return [cls(text, puzzle.condition(text)) for text in puzzle.always]

    def always(self, own: int) -> Condition:
        return self.condition


class Never(Always):
    """The condition holds in no state."""

    key, option = "never", ("COND", "holds in no state")

    @classmethod
    def stated_in(cls, puzzle: Puzzle) -> list[Self]:
        return [cls(text, puzzle.condition(text).negated()) for text in puzzle.never]
