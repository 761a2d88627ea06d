"""Conditions on a state, in the one form that every engine reads: whole numbers, no `not`."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

RELATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "<": operator.lt,
}
_OPPOSITE = {"==": "!=", "!=": "==", "<=": ">", ">": "<=", ">=": "<", "<": ">="}


@dataclass(frozen=True, slots=True)
class Remainder:
    """(terms + offset) % modulus, where the modulus is positive."""

    terms: Terms
    offset: int
    modulus: int


Terms = tuple[tuple[int | Remainder, int], ...]
"""A sum: each part of the state, or remainder, with its factor."""

MOVED = -1
"""In a rule's guard or update, the part that stands for the water that the move shifts."""


def value_of(terms: Terms, levels: Sequence[Any]) -> Any:
    """The sum at these levels, which may be numbers or a solver's terms."""
    total = None
    for part, factor in terms:
        if isinstance(part, int):
            value = levels[part]
        else:
            value = (value_of(part.terms, levels) + part.offset) % part.modulus
        if factor != 1:
            value = factor * value
        total = value if total is None else total + value
    return 0 if total is None else total


def magnitude(terms: Terms, sizes: Sequence[int]) -> int:
    """A bound on every number met while the sum is worked out."""
    return sum(
        abs(factor)
        * (
            sizes[part] + 1
            if isinstance(part, int)
            else magnitude(part.terms, sizes) + abs(part.offset) + part.modulus
        )
        for part, factor in terms
    )


@dataclass(frozen=True, slots=True)
class Comparison:
    """terms <relation> bound."""

    terms: Terms
    relation: str
    bound: int

    def holds(self, levels: Sequence[int]) -> bool:
        return bool(RELATIONS[self.relation](value_of(self.terms, levels), self.bound))

    def negated(self) -> Comparison:
        return Comparison(self.terms, _OPPOSITE[self.relation], self.bound)


@dataclass(frozen=True, slots=True)
class AllOf:
    """Every part holds. With no parts it is true."""

    parts: tuple[Condition, ...]

    def holds(self, levels: Sequence[int]) -> bool:
        for part in self.parts:  # noqa: SIM110  (all() takes twice as long, and search lives here)
            if not part.holds(levels):
                return False
        return True

    def negated(self) -> AnyOf:
        return AnyOf(tuple(part.negated() for part in self.parts))


@dataclass(frozen=True, slots=True)
class AnyOf:
    """Some part holds. With no parts it is false."""

    parts: tuple[Condition, ...]

    def holds(self, levels: Sequence[int]) -> bool:
        for part in self.parts:  # noqa: SIM110
            if part.holds(levels):
                return True
        return False

    def negated(self) -> AllOf:
        return AllOf(tuple(part.negated() for part in self.parts))


Condition = Comparison | AllOf | AnyOf
TRUE, FALSE = AllOf(()), AnyOf(())


def interpret(
    condition: Condition,
    state: Sequence[Any],
    all_of: Callable[[list[Any]], Any],
    any_of: Callable[[list[Any]], Any],
) -> Any:
    """The condition over a state of a solver's terms, or of arrays, with their own connectives."""
    if isinstance(condition, Comparison):
        return RELATIONS[condition.relation](value_of(condition.terms, state), condition.bound)
    parts = [interpret(part, state, all_of, any_of) for part in condition.parts]
    return all_of(parts) if isinstance(condition, AllOf) else any_of(parts)


def conjunction(parts: Iterable[Condition]) -> AllOf:
    """All of the parts, without those that say nothing."""
    return AllOf(tuple(part for part in parts if part is not TRUE))


def folded(condition: Condition) -> Condition:
    """The same condition without its constant parts: TRUE or FALSE itself, if that is all."""
    if isinstance(condition, Comparison):
        return condition if condition.terms else TRUE if condition.holds(()) else FALSE
    neutral, deciding = (TRUE, FALSE) if isinstance(condition, AllOf) else (FALSE, TRUE)
    parts = tuple(part for part in map(folded, condition.parts) if part is not neutral)
    if any(part is deciding for part in parts):
        return deciding
    return type(condition)(parts) if len(parts) > 1 else parts[0] if parts else neutral


def total_of(jugs: Iterable[int]) -> Terms:
    """The water in these jugs."""
    return tuple((jug, 1) for jug in jugs)


def level_is(jug: int, relation: str, bound: int) -> Comparison:
    """A comparison of one jug's level, or of a rule's variable, with a number."""
    return Comparison(((jug, 1),), relation, bound)


def levels_are(levels: Iterable[tuple[int, int]]) -> AllOf:
    """Each of these jugs holds the level paired with it."""
    return AllOf(tuple(level_is(jug, "==", level) for jug, level in levels))


def comparisons(condition: Condition) -> Iterator[Comparison]:
    """Every comparison in the condition."""
    if isinstance(condition, Comparison):
        yield condition
    else:
        for part in condition.parts:
            yield from comparisons(part)
