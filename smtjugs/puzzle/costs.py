"""What can be minimised or limited. Each cost is stated once, as a price for every move."""

from collections.abc import Callable
from typing import NamedTuple

from smtjugs.puzzle.moves import Move, matches


class Price(NamedTuple):
    """A move costs `fixed`, and `per_grain` for each grain of water that it shifts."""

    fixed: int = 0
    per_grain: int = 0


COSTS: dict[str, Callable[[Move], Price]] = {
    "moves": lambda move: Price(fixed=1),
    "water": lambda move: Price(per_grain=1) if move.kind == "fill" else Price(),
    "spill": lambda move: Price(per_grain=1) if move.kind == "empty" else Price(),
    "volume": lambda move: Price(per_grain=1),
}


class Measure(NamedTuple):
    """One of COSTS by name, the count of a pattern's moves, or `cost` with a table of prices."""

    name: str
    table: tuple[tuple[str, int], ...] = ()

    @property
    def is_water(self) -> bool:
        """Whether it is an amount of water, and so counts in grains."""
        return self.name in COSTS and self.name != "moves"

    def price(self, move: Move) -> Price:
        """In a table, the pattern that names most counts, and of equals the dearer."""
        if self.name in COSTS:
            return COSTS[self.name](move)
        if not self.table:
            return Price(fixed=int(matches(move, self.name)))
        offers = [
            (sum(word != "*" for word in pattern.split(":")), price)
            for pattern, price in self.table
            if matches(move, pattern)
        ]
        return Price(fixed=max(offers)[1])
