"""Convex costs on Bézout coefficients."""

from collections.abc import Sequence
from typing import NamedTuple


class Cost(NamedTuple):
    """constant + Σ max(sign·xᵢ + offset, 0), with `slope` hinges of each sign for every i."""

    hinges: tuple[tuple[tuple[int, int], ...], ...]
    constant: int = 0

    @property
    def slope(self) -> int:
        """What one more unit of a large coefficient costs."""
        return len(self.hinges[0]) // 2

    def share(self, place: int, x: int) -> int:
        """One coefficient's part of the cost."""
        return sum(max(sign * x + offset, 0) for sign, offset in self.hinges[place])

    def of(self, point: Sequence[int]) -> int:
        """The cost of these coefficients."""
        return self.constant + sum(self.share(place, x) for place, x in enumerate(point))
