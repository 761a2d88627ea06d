"""What stands in the way of an unsolvable puzzle, and what could be had instead."""

from dataclasses import dataclass, replace
from time import monotonic

from smtjugs.puzzle.amounts import Amount, format_amount
from smtjugs.puzzle.errors import PuzzleError
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.result import Status
from smtjugs.puzzle.rules.rule import Rule
from smtjugs.solving import solve_quickly

USUAL_TIMEOUT = 2.0


@dataclass(frozen=True)
class WhyNot:
    """Empty if there is a plan, the rules are not to blame, the goal is no amount, or time ran out.

    `rules` together leave no plan. If `minimal`, dropping any one of them leaves one.
    `nearest` holds the measurable amounts next below and next above the one wanted.
    """

    rules: tuple[Rule, ...]
    minimal: bool
    nearest: tuple[Amount, ...]

    def sentences(self, puzzle: Puzzle) -> list[str]:
        """The findings in words."""
        found = []
        if len(self.rules) == 1:
            found.append(f"The rule '{self.rules[0]}' alone makes it unsolvable.")
        elif self.rules:
            each = ", and each is needed" * self.minimal
            found.append(
                f"These rules make it unsolvable{each}: {'; '.join(map(str, self.rules))}."
            )
        if self.nearest:
            amounts = " and ".join(map(puzzle.written, self.nearest))
            found.append(f"Nearest measurable: {amounts}. --nearest either gives a plan.")
        if max(puzzle.capacities) < (puzzle.target or 0) <= sum(puzzle.capacities):
            total = f"total == {format_amount(puzzle.target or 0)}"
            found.append(f"No one jug holds that much. For all together, use --goal '{total}'.")
        return found


def why_not(puzzle: Puzzle, timeout: float = USUAL_TIMEOUT, *, proved: bool = False) -> WhyNot:
    """Explain an unsolvable puzzle as far as the time allows. Only what is proved is reported.

    That it is unsolvable is checked first, unless the caller has `proved` it.
    """
    inquiry = _Inquiry(puzzle.by_moves(), monotonic() + timeout)
    if not proved and inquiry.solvable(inquiry.puzzle) is not False:
        return WhyNot((), False, ())
    return WhyNot(*inquiry.culprits(), inquiry.nearest())


@dataclass
class _Inquiry:
    puzzle: Puzzle
    deadline: float

    def culprits(self) -> tuple[tuple[Rule, ...], bool]:
        """Drop each rule in turn, and keep it dropped if there is still no plan."""
        puzzle, minimal = self.puzzle, True
        kept = list(dict.fromkeys(puzzle.rules()))
        if not kept or not self.solvable(puzzle.with_rules([])):
            return (), False
        for rule in list(kept):
            if monotonic() > self.deadline:
                return tuple(kept), False
            rest = [other for other in kept if other != rule]
            solvable = self.solvable(puzzle.with_rules(rest))
            minimal &= solvable is not None
            kept = rest if solvable is False else kept
        return tuple(kept), minimal

    def nearest(self) -> tuple[Amount, ...]:
        if self.puzzle.nearest:
            return ()
        try:
            sides = [replace(self.puzzle, nearest=side) for side in ("below", "above")]
        except PuzzleError:
            # The goal is no amount.
            return ()
        answers = [solve_quickly(side, self._seconds_left()) for side in sides]
        if any(answer.status in (Status.UNKNOWN, Status.FEASIBLE) for answer in answers):
            return ()
        return tuple(answer.reached for answer in answers if answer.reached)

    def solvable(self, puzzle: Puzzle) -> bool | None:
        status = solve_quickly(puzzle, self._seconds_left()).status
        return None if status is Status.UNKNOWN else status is not Status.UNSOLVABLE

    def _seconds_left(self) -> float:
        return max(self.deadline - monotonic(), 1e-9)
