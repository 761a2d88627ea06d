"""The states that a search has seen: a hash table with open addressing, probed in bulk."""

import numpy as np

from smtjugs.bounds.patterns import Array
from smtjugs.running.run import Run
from smtjugs.search import limits
from smtjugs.search.packed import KEY, LABEL, PARENT, Packed

_FREE = -1
_GOLDEN_RATIO, _HALF_WORD, _PRIME = np.uint64(0x9E3779B97F4A7C15), np.uint64(32), 2**61 - 1
_SLOTS_AT_ONCE = 2**16
_FEW_WAYS, _AHEAD = 200, np.arange(16)
_OBJECT_BYTES = 40


class Seen:
    """The best way to each state. It has `room` for so many, if `tables` share the memory.

    Rows are read and written whole, as waiting for memory takes most of a large search's time.
    """

    def __init__(self, packed: Packed, run: Run, tables: int = 1) -> None:
        self._kind, self._run, self.count = packed.key, run, 0
        # Two thirds full, the table leaves a quarter of the memory for its forerunner or the queue.
        row_bytes = 3 * (8 + _OBJECT_BYTES * (self._kind is object))
        self.room = limits.MEMORY_LIMIT // tables // 2 // row_bytes
        self._table = np.full((2**11, 3), _FREE, self._kind)

    def improve(self, ways: Array) -> Array:
        """Record the ways that beat those known, and give them."""
        self._reserve(len(ways))
        table, slots, recorded = self._table, self._home(ways[:, KEY]), [ways[:0]]
        while len(ways):
            held = table.take(slots, axis=0)
            free, same = held[:, KEY] == _FREE, held[:, KEY] == ways[:, KEY]
            pending = ~same
            if len(writers := (free | same & (ways[:, LABEL] < held[:, LABEL])).nonzero()[0]):
                # Of several ways that write one slot, the last wins and the others try again.
                at, written = slots.take(writers), ways.take(writers, axis=0)
                table[at] = written
                after = table.take(at, axis=0)
                alike = after == written
                won = alike[:, KEY] & alike[:, LABEL] & alike[:, PARENT]
                recorded.append(written.compress(won, axis=0))
                self.count += int(np.count_nonzero(won & free.take(writers)))
                same[writers] = alike[:, KEY]
                pending[writers] = ~alike[:, KEY] | (written[:, LABEL] < after[:, LABEL])
            rest = pending.nonzero()[0]
            ways, slots = ways.take(rest, axis=0), slots.take(rest) + ~same.take(rest)
            slots[slots == len(table)] = 0
            if 0 < len(ways) <= _FEW_WAYS:
                slots = self._further(slots, ways[:, KEY, None])
        return np.concatenate(recorded)

    def find(self, keys: Array) -> Array:
        """The recorded way to each of these states, all of which have been seen."""
        slots = self._home(keys)
        ways = self._table.take(slots, axis=0)
        missed = (ways[:, KEY] != keys).nonzero()[0]
        while len(missed):
            slots[missed] = (slots[missed] + 1) % len(self._table)
            ways[missed] = self._table.take(slots[missed], axis=0)
            missed = missed.compress(ways[missed, KEY] != keys[missed])
        return ways

    def ancestry(self, key: int) -> Array:
        """The key, its parent, and so on to the state that is its own parent."""
        line = [key]
        while True:
            (slot,) = self._home(np.array(line[-1:], self._kind)).tolist()
            while self._table[slot, KEY] != line[-1]:
                slot = (slot + 1) % len(self._table)
            if (parent := self._table[slot, PARENT]) == line[-1]:
                return np.array(line, self._kind)
            line.append(parent)

    def ways(self) -> Array:
        """All that are recorded."""
        return _used(self._table)

    def _further(self, slots: Array, keys: Array) -> Array:
        """Skip the slots that other keys hold. For a few keys, that saves many rounds of calls."""
        held = self._table.take((slots[:, None] + _AHEAD) * 3, mode="wrap")
        stops = (held == keys) | (held == _FREE)
        further: Array = (slots + stops.argmax(axis=1)) % len(self._table)
        return further

    def _home(self, keys: Array) -> Array:
        """Where the search for each key begins. Keys keep their order when the table grows."""
        words = (keys % _PRIME).astype(np.int64) if self._kind is object else keys
        mixed = words.view(np.uint64) * _GOLDEN_RATIO >> _HALF_WORD
        slots: Array = (mixed * np.uint64(len(self._table)) >> _HALF_WORD).view(np.int64)
        return slots

    def _reserve(self, more: int) -> None:
        """Keep the table at most half full, or two thirds once it can grow no more."""
        needed, old, most = self.count + more, self._table, self.room * 3 // 2
        if needed > self.room:
            raise limits.out_of_memory()
        if 2 * needed <= len(old) or len(old) == most:
            return
        size = most if 16 * needed > most else 6 * needed
        self._table, self.count = np.full((size, 3), _FREE, self._kind), 0
        for begin in range(0, len(old), _SLOTS_AT_ONCE):
            self._run.tick()
            self.improve(_used(old[begin : begin + _SLOTS_AT_ONCE]))


def _used(rows: Array) -> Array:
    used: Array = rows.compress(rows[:, KEY] != _FREE, axis=0)
    return used
