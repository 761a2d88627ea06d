"""Every combination of levels that can be reached, with its fewest moves, a layer at a time."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from smtjugs.bounds.patterns import Array
from smtjugs.bounds.table import distinct
from smtjugs.puzzle.conditions import Condition, Terms, value_of
from smtjugs.puzzle.moves import State
from smtjugs.puzzle.space import Space
from smtjugs.running.run import Run
from smtjugs.search.packed import KEY, PARENT, Packed
from smtjugs.search.seen import Seen


class Census:
    """It reads like a dict from levels to moves, the nearest first."""

    def __init__(self, space: Space) -> None:
        self._packed = Packed(space)
        self._found: list[tuple[int, Array]] = []

    def __len__(self) -> int:
        return sum(len(keys) for _, keys in self._found)

    def layer_sizes(self) -> Counter[int]:
        """How many are first reached at each depth."""
        sizes: Counter[int] = Counter()
        for depth, keys in self._found:
            sizes[depth] += len(keys)
        return +sizes

    def items(self) -> Iterator[tuple[State, int]]:
        """The levels found so far, each with its moves."""
        jugs = len(self._packed.space.sizes)
        for depth, keys in self._found:
            yield from ((state[:jugs], depth) for state in self._packed.states(keys))

    def take(
        self, watched: list[Terms], where: Condition, most: int | None, run: Run
    ) -> Iterator[tuple[int, list[int]]]:
        """Search, yielding depths up to `most`, with the watched sums there where `where` holds."""
        packed, space = self._packed, self._packed.space
        seen, levels_seen = Seen(packed, run), Seen(packed, run)
        levels_mask = (1 << sum(size.bit_length() for size in space.sizes)) - 1
        batches, depth = iter([packed.first_way()]), 0
        while most is None or depth <= most:
            layer = []
            for ways in batches:
                run.tick()
                ways = seen.improve(ways)
                parts = packed.unpack(ways[:, KEY])
                allowed = packed.holds(space.allowed, parts)
                ways, wanted = ways[allowed], allowed & packed.holds(where, parts)
                layer.append(ways[:, KEY].copy())
                if space.variables:
                    ways[:, PARENT] = ways[:, KEY]
                    ways[:, KEY] &= levels_mask
                    ways = levels_seen.improve(ways)
                self._found.append((depth, ways[:, KEY].copy()))
                sums = [value_of(terms, [*parts])[wanted] for terms in watched]
                yield depth, distinct(np.concatenate(sums)).tolist()
            if not len(keys := np.concatenate(layer)):
                return
            labels, depth = np.full(len(keys), depth), depth + 1
            batches = (packed.ways_from(keys[c], labels[c]) for c in packed.chunks(keys))
