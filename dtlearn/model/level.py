"""The rows in one level of a growing tree, kept sorted by every number column.

NumPy is quick on long arrays and slow to start on short ones, so a whole level is worked on at
once: its nodes' rows lie end to end in one array. Each number column is sorted once, at the root.
"""

from collections.abc import Iterator
from typing import Self

import numpy as np

BLOCK = 2**15  # entries worked on at a time: few enough to stay in the processor's cache
PART = 2**17  # a level with more rows than this grows on in two halves, for the same reason
ROW = 2**32 - 1  # entry & ROW is the row; entry >> 32 is the rank of its value in the column


class Level:
    def __init__(self, rows: np.ndarray, counts: np.ndarray, entries: np.ndarray) -> None:
        self.rows = rows  # grouped by node
        self.counts = counts  # each node's rows by class
        self.entries = entries  # a line a column: the same rows, by node and then by value
        self.sizes = np.add.reduce(counts, axis=1)
        self.ends = self.sizes.cumsum()
        self.starts = self.ends - self.sizes
        self.node = np.arange(len(counts)).repeat(self.sizes)
        step = BLOCK // len(rows) + 1
        self.blocks = [slice(start, start + step) for start in range(0, len(entries), step)]

    @classmethod
    def root(cls, columns: np.ndarray, labels: np.ndarray) -> Self:
        level = cls(np.arange(len(labels)), np.bincount(labels)[None], columns.argsort())
        for block in level.blocks:
            values = np.sort(columns[block])  # quicker than looking each one up
            level.entries[block, 1:] += (values[:, 1:] > values[:, :-1]).cumsum(axis=1) << 32
        return level

    def next(
        self, rows: np.ndarray, branch: np.ndarray, counts: np.ndarray, n_rows: int
    ) -> "Level":
        """The level below, which holds just `rows`: all first branches, then all second ones...

        Dealing rows into two piles keeps each pile in order. One deal is enough for two branches;
        more take one deal for each binary digit of the branch number.
        """
        entries, pile = self.entries, np.full(n_rows, 2, np.uint8)
        for digit in range(int(branch[-1] | 1).bit_length()):
            pile[rows] = branch >> digit & 1
            for block in self.blocks:
                old = entries[block]
                piles = pile.take(old & ROW).ravel()
                dealt = [old.compress(piles == side).reshape(len(old), -1) for side in (0, 1)]
                np.concatenate(dealt, axis=1, out=old[:, : len(rows)])
            entries = entries[:, : len(rows)]
        return Level(rows, counts, entries)

    def parts(self) -> Iterator[tuple[slice, "Level"]]:
        """This level, or its two halves if it is long; and which of its nodes each one holds."""
        if len(self.rows) < PART or len(self.sizes) == 1:
            yield slice(None), self
            return
        middle = max(1, self.node[len(self.rows) // 2])
        for nodes in (slice(middle), slice(middle, None)):
            rows = slice(self.starts[nodes][0], self.ends[nodes][-1])
            yield nodes, Level(self.rows[rows], self.counts[nodes], self.entries[:, rows])


def run_starts(keys: np.ndarray) -> np.ndarray:
    """True where a key differs from the one before it."""
    return np.concatenate([[True], keys[1:] != keys[:-1]])
