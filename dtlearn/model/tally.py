"""Impurity rearranged so that it can be kept up to date as rows change sides.

For n rows with class counts k:

    n * entropy = n log2 n - sum(k log2 k)
    n * Gini    = n        - sum(k ** 2) / n

Either way the classes enter only through a sum of one term each, the tally. Moving a row across a
threshold changes one term on each side, so a running sum scores every threshold in one pass.
"""

from collections.abc import Iterator

import numpy as np

from dtlearn.model.impurity import x_log_x
from dtlearn.model.level import ROW, Level

CRITERIA = ("entropy", "gini", "gain_ratio")


class Tally:
    def __init__(self, criterion: str, n_rows: int) -> None:
        if criterion not in CRITERIA:
            raise ValueError(f"criterion is {criterion!r}. Use one of {CRITERIA}.")
        self.gini = criterion == "gini"
        k = np.arange(n_rows + 1)
        if self.gini:
            self.term, self.inverse = k * k, 1 / np.maximum(k, 1)
        else:  # counted in tiny whole units, because long running sums of floats would drift
            self.unit = 2.0 ** ((n_rows * n_rows.bit_length()).bit_length() - 61)
            self.term = np.rint(x_log_x(k) / self.unit).astype(int)
        self.step = self.term[1:] - self.term[:-1]

    def total(self, n: np.ndarray, tally: np.ndarray) -> np.ndarray:
        """n times the impurity of n rows with this tally."""
        return n - tally / n if self.gini else (self.term[n] - tally) * self.unit

    def sweep(
        self, level: Level, labels: np.ndarray, min_samples_leaf: int
    ) -> Iterator[tuple[slice, np.ndarray]]:
        """A block at a time: n times the gain of a cut after each entry, or -inf if not allowed."""
        n, sizes = len(level.rows), level.sizes
        moved = np.arange(1, n + 1)
        n_left, n_right = moved - level.starts.repeat(sizes), level.ends.repeat(sizes) - moved

        # The k-th row of its class to move adds step[k] to the left tally, and takes the matching
        # step off the right. Listed by class and then by node, these are the same in every column.
        groups = level.counts.T.ravel()
        waiting = groups.cumsum().repeat(groups) - moved
        added, taken = self.step[(groups - 1).repeat(groups) - waiting], self.step[waiting]

        if self.gini:
            whole = np.add.reduce(self.term[level.counts], axis=1)
            through = whole.cumsum()  # the running sums carry on from one node into the next
            before, through = (through - whole).repeat(sizes), through.repeat(sizes)
            left, right = self.inverse[n_left], self.inverse[n_right]
            start = (-whole / sizes).repeat(sizes)
        else:
            added -= taken  # the two sides weigh the same, so one running sum serves for both
            start = (
                self.term[sizes].repeat(sizes) - self.term[n_left] - self.term[n_right]
            ) * self.unit
        start[np.minimum(n_left, n_right) < min_samples_leaf] = -np.inf

        for block in level.blocks:
            entries = level.entries[block]
            by_class = labels.take(entries & ROW).argsort(kind="stable")
            by_class += np.arange(0, entries.size, n)[:, None]
            if self.gini:
                gains = (_running(added, by_class) - before) * left
                gains += (through - _running(taken, by_class)) * right
            else:
                gains = _running(added, by_class) * self.unit
            gains += start
            rank = (entries >> 32).ravel()
            np.copyto(gains.ravel()[:-1], -np.inf, where=rank[:-1] == rank[1:])  # equal values
            yield block, gains


def _running(steps: np.ndarray, places: np.ndarray) -> np.ndarray:
    """Put the steps in their places, and add them up from left to right."""
    sums = np.empty(places.shape, int)
    sums.ravel()[places] = steps
    return sums.cumsum(axis=1, out=sums)
