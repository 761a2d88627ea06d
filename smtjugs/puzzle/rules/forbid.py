"""Moves that may not be made: ever, under a condition, or straight after another."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Self

from smtjugs.puzzle.conditions import (
    TRUE,
    AnyOf,
    Condition,
    folded,
    level_is,
)
from smtjugs.puzzle.errors import PuzzleError, quoted
from smtjugs.puzzle.keys import one_line
from smtjugs.puzzle.moves import Move, matches, parse_pattern
from smtjugs.puzzle.rules.rule import Keeps, Rule, Update, Variable

if TYPE_CHECKING:
    from smtjugs.puzzle.puzzle import Puzzle


_CLAUSES = re.compile(r"(.*?)(?: ?\bafter\b ?(.*?))?(?: ?\bif\b ?(.*))?", re.IGNORECASE)


@dataclass(frozen=True)
class Forbid(Rule):
    """No move matches the pattern, where the move before matches `after` and `when` holds."""

    key = "forbid"
    option: ClassVar[tuple[str, str] | None] = (
        "PATTERN",
        "never make these moves: fill:B, 'pour after pour', 'empty if A < 3'",
    )

    pattern: str
    after: str | None = None
    when: tuple[tuple[Move, Condition], ...] | None = None
    """The condition as it reads for each plain move."""

    @classmethod
    def standard(cls, text: object, jugs: int) -> str:
        pattern, after, condition = _clauses(one_line(text))
        if "" in (pattern, after, condition):
            raise PuzzleError(
                f"{quoted(text)} is missing a part: write 'fill after empty' or 'fill if A > 0'"
            )
        words = [parse_pattern(pattern, jugs)]
        words += ["after", parse_pattern(after, jugs)] if after else []
        return " ".join([*words, "if", condition] if condition else words)

    @classmethod
    def stated_in(cls, puzzle: Puzzle) -> list[Self]:
        rules = []
        for text in puzzle.forbid:
            pattern, after, condition = _clauses(text)
            when = None if condition is None else puzzle.move_conditions(condition, pattern)
            rules.append(cls(text, pattern, after, when))
        return rules

    @property
    def keeps(self) -> Keeps:
        if self.after:
            return Keeps.PLAIN_MOVES
        return Keeps.EVERYTHING if self.when is None else Keeps.PLAIN_MOVES | Keeps.REROUTING

    @property
    def refusal(self) -> str:
        return "is forbidden" if self.value == self.pattern else super().refusal

    def variables(self) -> tuple[Variable, ...]:
        return (Variable("after", 1),) if self.after else ()

    def guard(self, move: Move, own: int) -> Condition:
        if not matches(move, self.pattern):
            return TRUE
        excuses: list[Condition] = [level_is(own, "==", 0)] if self.after else []
        excuses += [when.negated() for plain, when in self.when or () if plain == move.plain]
        return folded(AnyOf(tuple(excuses)))

    def updates(self, move: Move, own: int) -> tuple[Update, ...]:
        return (Update(own, (), int(matches(move, self.after))),) if self.after else ()


class NoTap(Forbid):
    """No jug is filled."""

    key, option, refusal = "tap", None, "needs a tap, and there is none"

    @classmethod
    def stated_in(cls, puzzle: Puzzle) -> list[Self]:
        return [] if puzzle.tap else [cls(False, "fill")]


class NoDrain(Forbid):
    """No jug is emptied."""

    key, option, refusal = "drain", None, "needs a drain, and there is none"

    @classmethod
    def stated_in(cls, puzzle: Puzzle) -> list[Self]:
        return [] if puzzle.drain else [cls(False, "empty")]


def _clauses(text: str) -> tuple[str, str | None, str | None]:
    found = _CLAUSES.fullmatch(text)
    assert found
    return found[1], found[2], found[3]
