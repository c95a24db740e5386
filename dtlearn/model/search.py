"""Find every column's best split in every node of one level of the tree.

NumPy is quick on long arrays and slow to start on short ones, so a whole level is scored at once:
its nodes' rows lie end to end in one array. Each number column is sorted once, at the root, and
stays sorted within each node from then on.
"""

import math
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from dtlearn.model.impurity import Tally, x_log_x
from dtlearn.model.inputs import Examples
from dtlearn.model.nodes import NONE

TIE = 1e-10  # scores closer than this differ only by rounding
BLOCK = 2**15  # values worked on at a time: few enough to stay in the processor's cache


class Level:
    """The nodes still to be split. `counts` holds each one's rows by class."""

    def __init__(self, rows: np.ndarray, counts: np.ndarray, order: np.ndarray) -> None:
        self.rows, self.counts = rows, counts
        self.order = order  # for each sweep: the same rows, by node and then by value
        self.sizes = counts.sum(axis=1)
        self.ends = self.sizes.cumsum()
        self.starts = self.ends - self.sizes
        self.node = np.arange(len(counts)).repeat(self.sizes)

    def blocks(self) -> Iterator[slice]:
        step = max(1, BLOCK // len(self.rows))
        return (slice(start, start + step) for start in range(0, len(self.order), step))


class Candidates(NamedTuple):
    """The best split of each column (first index) in each node (second index)."""

    gain: np.ndarray  # -inf if the column cannot split the node
    score: np.ndarray  # what columns are ranked by: the gain, or the gain ratio
    lower: np.ndarray  # the values on either side of the threshold; NaN for categories
    upper: np.ndarray
    missing: (
        np.ndarray
    )  # the side that missing numbers go to: 0 left, 1 right, NONE if there are none


class Search:
    """A sweep walks along one number column, moving the rows one by one from right to left.

    Missing numbers count as +inf, so they stay on the right. A column that has any gets a second
    sweep, with -inf, to try them on the left; its first cut puts them on a side of their own.
    """

    def __init__(self, examples: Examples, criterion: str, min_samples_leaf: int = 1) -> None:
        self.examples, self.min_samples_leaf = examples, min_samples_leaf
        self.tally = Tally(criterion, len(examples.labels))
        self.numbers = [
            j for j in range(len(examples.values)) if j not in examples.features.categories
        ]
        self.sweeps = (
            examples.values[self.numbers] if examples.features.categories else examples.values
        )
        gaps = np.isnan(self.sweeps)
        self.twice = gaps.any(axis=1).nonzero()[0]
        if len(self.twice):
            last = np.where(gaps, np.inf, self.sweeps)
            self.sweeps = np.vstack([last, np.where(gaps, -np.inf, last)[self.twice]])

    def root(self) -> Level:
        labels = self.examples.labels
        return Level(np.arange(len(labels)), np.bincount(labels)[None], self.sweeps.argsort())

    def candidates(self, level: Level) -> Candidates:
        found = np.full((5, len(self.examples.values), len(level.sizes)), np.nan)
        if self.numbers:
            found[:, self.numbers] = self._best_thresholds(level)
        for column in self.examples.features.categories:
            found[:2, column] = self._category_splits(level, column)
        gain, split_information, lower, upper, missing = found
        gain[abs(gain) < TIE] = 0
        ratio = self.tally.criterion == "gain_ratio"
        score = gain / np.maximum(split_information, TIE) if ratio else gain
        return Candidates(gain, score, lower, upper, missing)

    def cut_gains(self, level: Level) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """A few sweeps at a time: the sorted values, and the gain of cutting after each one."""
        tally, n = self.tally, len(level.rows)
        size = level.sizes[level.node]
        n_right = level.ends[level.node] - np.arange(1, n + 1)
        n_left = size - n_right

        # The k-th row of its class to move adds step[k] to the left tally, and takes the matching
        # step off the right. Listed by class and then by node, these are the same for every sweep.
        groups = level.counts.T.ravel()
        waiting = groups.cumsum().repeat(groups) - np.arange(1, n + 1)
        left_steps, right_steps = (
            tally.step[groups.repeat(groups) - 1 - waiting],
            tally.step[waiting],
        )

        whole = tally.term[level.counts].sum(axis=1)
        through = whole.cumsum()[level.node]  # the running sums carry on from node to node
        whole = whole[level.node]
        before = through - whole
        start = (tally.total(size, whole) - tally.base[n_left] - tally.base[n_right]) / size
        start[np.minimum(n_left, n_right) < self.min_samples_leaf] = -np.inf
        left_weight, right_weight = tally.weight[n_left] / size, tally.weight[n_right] / size

        for block in level.blocks():
            order = level.order[block]
            values = pick(self.sweeps[block], order)
            by_class = self.examples.labels.take(order).argsort(kind="stable")
            by_class += np.arange(0, order.size, n)[:, None]
            left, right = np.empty((2, *order.shape), np.int64)
            left.ravel()[by_class] = left_steps
            right.ravel()[by_class] = right_steps
            gains = (left.cumsum(axis=1) - before) * left_weight
            gains += (through - right.cumsum(axis=1)) * right_weight
            gains += start
            np.putmask(gains.ravel()[:-1], values.ravel()[:-1] == values.ravel()[1:], -np.inf)
            yield values, gains

    def _best_thresholds(self, level: Level) -> np.ndarray:
        blocks = []
        for values, gains in self.cut_gains(level):
            best = np.maximum.reduceat(gains, level.starts, axis=1)
            tied = (gains >= (best - TIE).repeat(level.sizes, axis=1)).ravel().nonzero()[0]
            starts = level.starts + np.arange(0, gains.size, len(level.rows))[:, None]
            cut = tied[tied.searchsorted(starts)]  # the lowest of each node's tied thresholds
            lower, upper = values.take(cut), values.take(cut + 1, mode="clip")
            missing = np.where(values.take(level.ends - 1, axis=1) == np.inf, 1, NONE)
            blocks.append([best, cut + 1 - starts, lower, upper, missing])
        found = np.concatenate(blocks, axis=1)
        if self.tally.criterion == "gain_ratio":
            share = found[1] / level.sizes
            found[1] = -x_log_x(share) - x_log_x(1 - share)
        found, second = found[:, : len(self.numbers)], found[:, len(self.numbers) :]
        if len(self.twice):
            first = found[:, self.twice]
            second[4] = second[2] == -np.inf
            lower = (second[0] >= first[0] - TIE) & (second[2] < first[2])
            found[:, self.twice] = np.where((second[0] > first[0] + TIE) | lower, second, first)
        return found

    def _category_splits(self, level: Level, column: int) -> tuple[np.ndarray, np.ndarray]:
        """The gain and split information of one branch a value, in each node."""
        examples, tally, sizes = self.examples, self.tally, level.sizes
        n_values, n_classes = len(examples.features.categories[column]), len(examples.classes)
        branch = level.node * n_values + examples.values[column].take(level.rows).astype(int)
        cells, counts = np.unique(
            branch * n_classes + examples.labels[level.rows], return_counts=True
        )
        firsts = run_starts(cells // n_classes).nonzero()[0]
        node = cells[firsts] // (n_values * n_classes)
        n = np.add.reduceat(counts, firsts)
        after = np.bincount(node, tally.total(n, np.add.reduceat(tally.term[counts], firsts)))
        gain = (tally.total(sizes, tally.term[level.counts].sum(axis=1)) - after) / sizes
        gain[np.bincount(node, n >= self.min_samples_leaf) < 2] = -np.inf
        return gain, -np.bincount(node, x_log_x(n / sizes[node]))


def winner(scores: np.ndarray) -> np.ndarray:
    """The column with the best score in each node; the leftmost, if several tie."""
    return (scores >= scores.max(axis=0) - TIE).argmax(axis=0)


def midpoint(lower: float, upper: float) -> float:
    """Halfway as on paper: 0.4 for 0.1 and 0.7, where floats alone give 0.39999999999999997.

    Missing numbers on a side of their own have the threshold inf: every number is on the left.
    """
    if lower == -math.inf:
        return math.inf
    if math.isnan(lower):
        return math.nan
    middle = float((Decimal(repr(lower)) + Decimal(repr(upper))) / 2)
    return middle if lower <= middle < upper else lower


def run_starts(keys: np.ndarray) -> np.ndarray:
    """True where a key differs from the one before it."""
    return np.concatenate([[True], keys[1:] != keys[:-1]])


def pick(table: np.ndarray, positions: np.ndarray) -> np.ndarray:
    """table[i][positions[i]] for each i; several times quicker than np.take_along_axis."""
    return table.take(positions + np.arange(0, table.size, table.shape[1])[:, None])
