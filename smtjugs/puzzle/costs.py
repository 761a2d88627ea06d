"""What can be minimised or limited. Each cost is stated once, as a price for every move."""

from collections.abc import Callable
from typing import NamedTuple

from smtjugs.puzzle.moves import Move


class Price(NamedTuple):
    """A move costs `fixed`, and `per_grain` for each grain of water that it shifts."""

    fixed: int = 0
    per_grain: int = 0


COSTS: dict[str, Callable[[Move], Price]] = {
    "moves": lambda move: Price(fixed=1),
    "water": lambda move: Price(per_grain=1) if move.kind == "fill" else Price(),
    "volume": lambda move: Price(per_grain=1),
}
