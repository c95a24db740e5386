"""Find every column's best split in every node of one level of the tree."""

import math
from typing import NamedTuple

import numpy as np

from dtlearn.model.impurity import x_log_x
from dtlearn.model.inputs import Examples
from dtlearn.model.level import ROW, Level, run_starts
from dtlearn.model.nodes import NONE
from dtlearn.model.tally import Tally

TIE = 1e-10  # scores closer than this differ only by rounding


class Best(NamedTuple):
    """The best split of each column (first index) in each node (second index)."""

    gain: np.ndarray  # -inf if the column cannot split the node
    score: np.ndarray  # what columns are ranked by: the gain, or the gain ratio
    cut: np.ndarray  # the last of the level's entries to go left; NONE for categories


class Search:
    """A sweep walks along one number column, moving the rows one by one from right to left.

    Missing numbers count as +inf, so they stay on the right. A column that has any gets a second
    sweep, with -inf, to try them on the left; its first cut puts them on a side of their own.
    """

    def __init__(self, examples: Examples, criterion: str, min_samples_leaf: int = 1) -> None:
        self.examples, self.min_samples_leaf = examples, min_samples_leaf
        self.tally = Tally(criterion, len(examples.labels))
        self.by_ratio = criterion == "gain_ratio"
        self.categories = examples.features.categories
        self.numbers = [j for j in range(len(examples.values)) if j not in self.categories]
        self.sweeps = examples.values[self.numbers] if self.categories else examples.values
        gaps = np.isnan(self.sweeps)
        self.twice = gaps.any(axis=1).nonzero()[0]
        if len(self.twice):
            last = np.where(gaps, np.inf, self.sweeps)
            self.sweeps = np.vstack([last, np.where(gaps, -np.inf, last)[self.twice]])

    def root(self) -> Level:
        return Level.root(self.sweeps, self.examples.labels)

    def best(self, level: Level) -> Best:
        if not self.categories:
            return self._best_cuts(level)
        shape = len(self.examples.values), len(level.sizes)
        gain, score, cut = np.empty(shape), np.empty(shape), np.full(shape, NONE)
        if self.numbers:
            gain[self.numbers], score[self.numbers], cut[self.numbers] = self._best_cuts(level)
        for column in self.categories:
            gain[column], score[column] = self._many_ways(level, column)
        return Best(gain, score, cut)

    def around(self, level: Level, cut: np.ndarray) -> np.ndarray:
        """The values just below and just above each cut, and the side for missing numbers."""
        if not self.numbers:
            return np.full((3, len(cut)), np.nan)
        sweep, at = divmod(cut, len(level.rows))
        ends = np.array([at, at + 1, level.ends[level.node[at]] - 1]) % len(level.rows)
        found = self.sweeps[sweep, level.entries[sweep, ends] & ROW]
        found[2] = np.where(found[2] == np.inf, 1, NONE)
        if len(self.twice):
            found[2] = np.where(sweep < len(self.numbers), found[2], found[0] == -np.inf)
        return np.where(cut == NONE, np.nan, found) if self.categories else found

    def _best_cuts(self, level: Level) -> Best:
        gain = np.empty((len(self.sweeps), len(level.sizes)))
        cut, noise = np.empty(gain.shape, int), TIE * level.sizes
        first = level.starts + np.arange(0, level.entries.size, len(level.rows))[:, None]
        for block, gains in self.tally.sweep(level, self.examples.labels, self.min_samples_leaf):
            best = np.maximum.reduceat(gains, level.starts, axis=1, out=gain[block])
            tied = (gains >= (best - noise).repeat(level.sizes, axis=1)).ravel().nonzero()[0]
            tied += block.start * len(level.rows)
            cut[block] = tied[tied.searchsorted(first[block])]  # the lowest of the tied thresholds
        score = gain = gain / level.sizes
        if self.by_ratio:
            share = (cut + 1 - first) / level.sizes
            score = _ratio(gain, -x_log_x(share) - x_log_x(1 - share))
        if not len(self.twice):
            return Best(gain, score, cut)

        # Of a column's two sweeps, keep the one that gains more, or else cuts lower.
        n, one, two = len(self.numbers), self.twice, slice(len(self.numbers), None)
        lower = self.around(level, cut[two])[0] < self.around(level, cut[one])[0]
        better = gain[two] > gain[one] + np.where(lower, -TIE, TIE)
        for found in (gain, score, cut):
            found[one] = np.where(better, found[two], found[one])
        return Best(gain[:n], score[:n], cut[:n])

    def _many_ways(self, level: Level, column: int) -> tuple[np.ndarray, np.ndarray]:
        """The gain and the score of one branch a value, in each node."""
        tally, sizes = self.tally, level.sizes
        n_values, n_classes = len(self.categories[column]), len(self.examples.classes)
        branch = level.node * n_values + self.examples.values[column].take(level.rows).astype(int)
        cells = branch * n_classes + self.examples.labels.take(level.rows)
        cells, counts = np.unique(cells, return_counts=True)  # most cells are empty: list the rest
        firsts = run_starts(cells // n_classes).nonzero()[0]
        node, n = cells[firsts] // (n_values * n_classes), np.add.reduceat(counts, firsts)
        after = np.bincount(node, tally.total(n, np.add.reduceat(tally.term[counts], firsts)))
        gain = (tally.total(sizes, tally.term[level.counts].sum(axis=1)) - after) / sizes
        gain[np.bincount(node, n >= self.min_samples_leaf) < 2] = -np.inf
        if self.by_ratio:
            return gain, _ratio(gain, -np.bincount(node, x_log_x(n / sizes[node])))
        return gain, gain


def _ratio(gain: np.ndarray, split_information: np.ndarray) -> np.ndarray:
    return denoise(gain) / np.maximum(split_information, TIE)


def denoise(gain: np.ndarray) -> np.ndarray:
    """A gain that is 0 but for rounding becomes 0."""
    return np.where(abs(gain) < TIE, 0, gain)


def winner(scores: np.ndarray) -> np.ndarray:
    """The column with the best score in each node; the leftmost, if several tie."""
    return (scores >= np.maximum.reduce(scores) - TIE).argmax(axis=0)


def midpoints(lowers: np.ndarray, uppers: np.ndarray) -> np.ndarray:
    """Halfway as on paper: 0.4 for 0.1 and 0.7, where floats alone give 0.39999999999999997."""
    found = []
    for lower, upper in zip(lowers.tolist(), uppers.tolist(), strict=True):
        if lower == -math.inf:  # missing numbers on a side of their own: every number goes left
            found.append(math.inf)
        elif lower < upper < math.inf:
            decimals = 14 - math.floor(math.log10(max(upper, -lower)))
            middle = round(lower / 2 + upper / 2, max(decimals, 1))
            found.append(middle if lower <= middle < upper else lower)
        else:  # categories, or no split
            found.append(math.nan)
    return np.array(found)
