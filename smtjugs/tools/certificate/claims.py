"""What a certificate must prove beyond its plan: that no plan exists, or none is cheaper."""

from fractions import Fraction
from typing import NamedTuple

from smtjugs.nearest import Amounts
from smtjugs.puzzle.amounts import Amount, counted
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.rules.limit import cheaper_than
from smtjugs.puzzle.space import Space


class Claim(NamedTuple):
    """No plan for `puzzle` costs less than `least`. With None, it has no plan at all.

    The names of the files that prove it begin with `prefix`.
    """

    prefix: str
    puzzle: Puzzle
    least: int | None

    @property
    def moves(self) -> int | None:
        """The fewest moves claimed, if moves are the cost and there is a plan."""
        return self.least if self.puzzle.objective == "moves" else None

    @property
    def planless(self) -> Space:
        """A space that has no plan exactly if the claim is true."""
        return self.puzzle.space if self.least is None else cheaper_than(self.puzzle, self.least)

    @property
    def space(self) -> Space:
        """The space in which no plan has fewer than `moves` or, without those, none exists."""
        return self.planless if self.moves is None else self.puzzle.space

    def __str__(self) -> str:
        puzzle = self.puzzle
        plan = f"no plan for {puzzle.goal or puzzle.target}" if self.prefix else "no plan"
        if self.least is None:
            return f"{plan} exists"
        if self.moves is not None:
            return f"{plan} has fewer than {counted(self.least, 'move')}"
        return f"{plan} has {puzzle.objective} under {puzzle.cost_of(self.least)}"


def claims(puzzle: Puzzle, cost: Amount | None, reached: Amount | None) -> list[Claim]:
    """What makes a plan of this cost a best one or, with none, the puzzle unsolvable.

    With `nearest`, the plan has `reached` an amount.
    """
    least = None if cost is None else puzzle.spent(cost)
    found = [Claim("", puzzle, least)]
    if puzzle.nearest:
        amounts = Amounts(puzzle)
        if reached is None:
            return [Claim("", amounts.anywhere(), None)]
        distance = amounts.distance(reached)
        found = [
            Claim("" if amount == reached else "as-near-", amounts.exactly(amount), least)
            for amount in amounts.at(distance)
        ]
        if distance:
            # No level lies between this distance and the plan's.
            hair = Fraction(1, 2 * puzzle.scale * amounts.wanted.denominator)
            found.append(Claim("nearer-", amounts.within(distance - hair), None))
    return [claim for claim in found if claim.least != 0]
