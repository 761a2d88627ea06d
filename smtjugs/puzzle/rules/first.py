"""The opening move."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self

from smtjugs.puzzle.conditions import (
    TRUE,
    Condition,
    level_is,
)
from smtjugs.puzzle.moves import Move
from smtjugs.puzzle.rules.rule import Keeps, Rule, Update, Variable

if TYPE_CHECKING:
    from smtjugs.puzzle.puzzle import Puzzle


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
