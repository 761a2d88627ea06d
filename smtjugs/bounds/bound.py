"""A lower bound, with who proved it."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple


class Source(StrEnum):
    """Who can prove a bound."""

    NOBODY = "nobody"
    Z3 = "Z3"
    CVC5 = "cvc5"
    TABLE = "the distance table"
    FLOOR = "the Bézout floor"
    SEARCH = "search"


class Bound(NamedTuple):
    """No plan costs less than `value`. The proof may carry on `after` another bound's."""

    value: int
    source: Source = Source.NOBODY
    reason: str = ""
    after: Bound | None = None

    def or_higher(self, other: Bound) -> Bound:
        """This bound, unless the other says more."""
        return other if other.value > self.value else self


class NoPlan(Exception):
    """There is no plan of any length. The message is the proof, in a sentence."""

    def __init__(self, reason: str, source: Source) -> None:
        super().__init__(reason)
        self.source = source
