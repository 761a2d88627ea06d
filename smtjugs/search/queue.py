"""A priority queue that gives its entries a batch at a time."""

import numpy as np

from smtjugs.bounds.patterns import Array

_SMALL_BATCH = 256
"""A batch takes about as long as this many states, however few it has."""
_BATCHES_NEAR = 8


class Queue:
    """An entry is a column whose first number is its priority, and lower is sooner.

    Only a few batches' worth are *near*, and looked at each time. No *far* one is below the cut.
    """

    def __init__(self, entries: Array) -> None:
        self._near, self._cut, self._batch = [entries], 0, 0
        self._far: list[Array] = []

    def push(self, entries: Array) -> None:
        """Add entries."""
        if self._far:
            far = entries[0] >= self._cut
            self._far.append(entries.compress(far, axis=1))
            entries = entries.compress(~far, axis=1)
        self._near.append(entries)

    def pop(self, width: int) -> Array:
        """Entries within `width` of the best, or more if those are few. None are left if empty."""
        near = self._gathered()
        if near.shape[1] <= _SMALL_BATCH:
            self._near = [near[:, :0]]
            return near
        priorities = near[0]
        filling = np.partition(priorities, _SMALL_BATCH)[_SMALL_BATCH] - 1
        due = priorities <= max(priorities.min() + width, filling)
        self._near, batch = [near.compress(~due, axis=1)], near.compress(due, axis=1)
        self._batch = batch.shape[1]
        return batch

    def _gathered(self) -> Array:
        near = np.concatenate(self._near, axis=1)
        if near.shape[1] <= _SMALL_BATCH and self._far:
            near, self._far = np.concatenate([near, *self._far], axis=1), []
        kept = _BATCHES_NEAR * max(_SMALL_BATCH, self._batch)
        if near.shape[1] <= 3 * kept:
            return near
        order = near[0].argpartition(kept)
        self._cut = near[0, order[kept]]
        self._far.append(near.take(order[kept:], axis=1))
        nearest: Array = near.take(order[:kept], axis=1)
        return nearest
