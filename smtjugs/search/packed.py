"""States packed into one number each, so that numpy can move thousands at a time."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import accumulate, combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from smtjugs.bounds.patterns import Array
from smtjugs.puzzle.conditions import TRUE, Condition, interpret, value_of
from smtjugs.puzzle.moves import State
from smtjugs.puzzle.rules.rule import Update
from smtjugs.puzzle.space import Space

KEY, LABEL, PARENT = range(3)
"""A *way* is a row: a state's key, the cost of getting there, and the key of the state before."""

Steps = Callable[[Array, Array], Array | int]
"""What moves add to a label, from the water moved and their places in that array, flattened."""

_MOST_BITS = 63
_SUCCESSORS_AT_ONCE = 2**16
"""Fewer cost more in calls, and more would delay a time limit."""


class Successors(NamedTuple):
    """`legal` and `moved` have a row for each move and a column for each state."""

    legal: NDArray[np.bool_]
    moved: Array
    after: Array


class Packed:
    """A *key* holds each part of a state in bits of its own.

    numpy's integers wrap without a word, so keys or sums past 63 bits are Python's instead.
    """

    def __init__(self, space: Space, big_numbers: bool = False) -> None:
        self.space = space
        widths = [ceiling.bit_length() for ceiling in space.ceilings]
        *self._shifts, bits = accumulate(widths, initial=0)
        self.number = np.int64 if space.largest_sum.bit_length() < _MOST_BITS else object
        self.key = self.number if bits < _MOST_BITS and not big_numbers else object
        self.chunk = _SUCCESSORS_AT_ONCE // (len(space.moves) + 1) + 1
        # One more part, always 0, stands for the tap and the drain.
        self._offsets = self._column([*self._shifts, 0], self.key)
        self._masks = self._column([*((1 << width) - 1 for width in widths), 0], self.key)
        self._ceilings = self._column([*space.ceilings, max(space.sizes)], self.number)
        ends = [
            [-1 if end is None else end for end in (m.source, m.destination)] for m in space.moves
        ]
        self._sources, self._destinations = np.array(ends, np.int64).reshape(-1, 2).T
        grains = self._column([*(1 << shift for shift in self._shifts), 0], self.key)
        self._changes = grains[self._destinations] - grains[self._sources]
        # Moves that share a guard or an update are worked out together.
        self._guards: dict[Condition, list[int]] = {}
        self._updates: dict[Update, list[int]] = {}
        for row, (guard, updates) in enumerate(space.actions.values()):
            for part in guard.parts:
                self._guards.setdefault(part, []).append(row)
            for update in updates:
                self._updates.setdefault(update, []).append(row)
        self._marked = [(row, move) for row, move in enumerate(space.moves) if move.until]
        pairs = combinations(self._marked, 2)
        self._rivals = [(i, j) for (i, one), (j, other) in pairs if one.plain == other.plain]

    def first_way(self) -> Array:
        """The way to the start, which is its own parent."""
        key = sum(part << at for part, at in zip(self.space.initial, self._shifts, strict=True))
        return np.array([[key, 0, key]], self.key)

    def ways_from(self, keys: Array, labels: Array, steps: Steps = lambda *_: 1) -> Array:
        """The ways that go one legal move further."""
        legal, moved, after = self.successors(keys)
        for one, other in self._rivals:
            # A pour can meet a mark on each jug at once. Twin ways would multiply at every move.
            legal[other] &= ~legal[one] | (after[one] != after[other])
        places = np.flatnonzero(legal)
        origins = np.arange(len(keys))[None].repeat(len(legal), axis=0).take(places)
        ways = np.empty((len(places), 3), self.key)
        ways[:, KEY], ways[:, PARENT] = after.take(places), keys.take(origins)
        ways[:, LABEL] = labels.take(origins) + steps(moved, places)
        return ways

    def unpack(self, keys: Array) -> Array:
        """A row for each part of the states, and a last row of zeros."""
        parts: Array = ((keys >> self._offsets) & self._masks).astype(self.number, copy=False)
        return parts

    def split(self, keys: Array, place: int) -> tuple[Array, Array]:
        """The keys with one part set to 0, and that part."""
        part = (keys >> self._offsets[place]) & self._masks[place]
        return keys - (part << self._offsets[place]), part

    def states(self, keys: Array) -> list[State]:
        """The keys as tuples."""
        return list(zip(*self.unpack(keys)[:-1].tolist(), strict=True))

    def chunks(self, keys: Array) -> list[slice]:
        """Slices of a size that is quick to work on."""
        return [slice(begin, begin + self.chunk) for begin in range(0, len(keys), self.chunk)]

    def successors(self, keys: Array) -> Successors:
        """Every move from every state. Whether the next state is allowed is left to the caller."""
        parts = self.unpack(keys)
        room = self._ceilings - parts
        parts[-1] = room[-1]
        moved = np.minimum(parts.take(self._sources, 0), room.take(self._destinations, 0))
        for row, (source, _, mark) in self._marked:
            assert mark
            above = parts[mark.jug] - mark.level
            needed = above if mark.jug == source else -above
            moved[row] = np.where((needed > 0) & (needed < moved[row]), needed, 0)
        legal, after = moved > 0, moved * self._changes
        after += keys
        for guard, rows in self._guards.items():
            legal[rows] &= truth(guard, [*parts[:-1], moved[rows]])
        for (place, terms, constant, when), rows in self._updates.items():
            before = [*parts[:-1], moved[rows]]
            change = value_of(terms, before) + constant - parts[place]
            if when is not TRUE:
                change = np.where(truth(when, before), change, 0)
            after[rows] += change.astype(self.key) << self._shifts[place]
        return Successors(legal, moved, after)

    def holds(self, condition: Condition, parts: Array) -> NDArray[np.bool_]:
        """For each unpacked state, whether it meets the condition."""
        return np.full(parts.shape[1], truth(condition, [*parts]), np.bool_)

    @staticmethod
    def _column(values: list[int], kind: Any) -> Array:
        return np.array(values, kind)[:, None]


def truth(condition: Condition, parts: Sequence[Array]) -> Any:
    """The condition over arrays of parts: an array of truths, or just one if it is constant."""
    return interpret(
        condition,
        parts,
        lambda truths: reduce(np.logical_and, truths) if truths else True,
        lambda truths: reduce(np.logical_or, truths) if truths else False,
    )
