"""The states that a search has seen: a hash table with open addressing, probed in bulk."""

import numpy as np

from smtjugs.bounds.patterns import Array
from smtjugs.running.run import Run
from smtjugs.search import limits
from smtjugs.search.packed import Packed

_FREE = -1
_LABEL, _PARENT, _WIDTH = 1, 2, 3
_GOLDEN_RATIO, _PRIME = np.uint64(0x9E3779B97F4A7C15), 2**61 - 1
_SLOTS_AT_ONCE = 2**17
_OBJECT_BYTES = 40


class Seen:
    """Each state's key, its *label* (the cost of the best way to it so far), and its parent's key.

    The three lie side by side, because waiting for memory takes most of a large search's time.
    """

    def __init__(self, packed: Packed, run: Run) -> None:
        self._kind, self._run, self.count = packed.key, run, 0
        # A quarter of the memory is left for the old table and the queue.
        each = _WIDTH * (8 + _OBJECT_BYTES * (self._kind is object))
        self.room = limits.MEMORY_LIMIT // 2 // each
        self._allocate(2**11)

    def improve(self, keys: Array, labels: Array, parents: Array) -> Array:
        """Record the ways that beat those known, and give their places: one for each key."""
        self._reserve(len(keys))
        table, slots = self._table, self._slots(keys)
        known = table.take(slots + _LABEL)
        better = np.flatnonzero((labels < known) | (known == _FREE))
        slots, labels, parents = slots.take(better), labels.take(better), parents.take(better)
        table[slots + _LABEL] = labels
        np.minimum.at(table, slots + _LABEL, labels)
        won = np.flatnonzero(table.take(slots + _LABEL) == labels)
        slots, parents = slots.take(won) + _PARENT, parents.take(won)
        table[slots] = parents
        places: Array = better.take(won.compress(table.take(slots) == parents))
        self.count += int(np.count_nonzero(known.take(places) == _FREE))
        return places

    def ancestry(self, key: Array) -> Array:
        """One key, its parent, and so on to the state that is its own parent."""
        line = [key]
        while (parent := self._table.take(self._slots(line[-1]) + _PARENT)) != line[-1]:
            line.append(parent)
        return np.concatenate(line)

    def entries(self) -> tuple[Array, Array]:
        """Every key, and its label."""
        used = np.flatnonzero(self._table[::_WIDTH] != _FREE) * _WIDTH
        return self._table.take(used), self._table.take(used + _LABEL)

    def _slots(self, keys: Array) -> Array:
        """Where each key is. One that is new claims a free slot."""
        table = self._table
        words = (keys % _PRIME).astype(np.int64) if self._kind is object else keys
        mixed = words.view(np.uint64) * _GOLDEN_RATIO >> np.uint64(32)
        slots: Array = (mixed * np.uint64(self._size) >> np.uint64(32)).view(np.int64) * _WIDTH
        at, waiting = slots, None
        while True:
            held = table.take(at)
            free = (held == _FREE).nonzero()[0]
            claimed = at.take(free)
            # Of several keys that claim one slot, the last wins and the others move on.
            table[claimed] = keys.take(free)
            held[free] = table.take(claimed)
            if not len(lost := (held != keys).nonzero()[0]):
                return slots
            waiting = lost if waiting is None else waiting.take(lost)
            keys, at = keys.take(lost), (at.take(lost) + _WIDTH) % len(table)
            slots[waiting] = at

    def _reserve(self, more: int) -> None:
        """Keep the table at most half full, or two thirds once it can grow no more."""
        needed = self.count + more
        if 2 * needed <= self._size:
            return
        if needed > self.room:
            raise limits.out_of_memory()
        if self._size == (most := self.room * 3 // 2):
            return
        old = self._table.reshape(-1, _WIDTH)
        self._allocate(most if 16 * needed > most else 6 * needed)
        for begin in range(0, len(old), _SLOTS_AT_ONCE):
            self._run.tick()
            rows = old[begin : begin + _SLOTS_AT_ONCE]
            rows = rows.compress(rows[:, 0] != _FREE, axis=0)
            slots = self._slots(np.ascontiguousarray(rows[:, 0]))
            for field in (_LABEL, _PARENT):
                self._table[slots + field] = rows[:, field]

    def _allocate(self, size: int) -> None:
        self._size, self._table = size, np.full(size * _WIDTH, _FREE, self._kind)
