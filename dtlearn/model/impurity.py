"""How mixed some rows' labels are, and how much a split gains.

A tally sums up the labels at one node: `Votes` for classes, `Spread` for numbers. In both, each row
adds some `amounts` to a few totals, and a branch's impurity follows from its size and its totals.
So one search serves both sorts of tree.
"""

from functools import cache
from typing import Any

import numpy as np

from dtlearn.model.labels import encode_labels

TIE = 1e-10  # Gains that are closer than this differ only by rounding.


def entropy(labels: Any) -> float:
    """-sum(p * log2(p)) over the classes' shares p, in bits."""
    return float(impurity(np.bincount(encode_labels(labels)[1]), "entropy"))


def gini(labels: Any) -> float:
    """1 - sum(p ** 2) over the classes' shares p."""
    return float(impurity(np.bincount(encode_labels(labels)[1]), "gini"))


def impurity(counts: Any, criterion: str) -> Any:
    """The entropy or Gini impurity of class counts; of each row, for a table of counts."""
    shares = counts / np.sum(counts, axis=-1, keepdims=True)
    if criterion == "gini":
        return 1 - (shares**2).sum(axis=-1)
    return 0.0 - x_log_x(shares).sum(axis=-1)  # a bare minus would make a pure node -0.0


def x_log_x(x: np.ndarray) -> np.ndarray:
    """x * log2(x), taking 0 * log2(0) as 0."""
    return x * np.log2(np.where(x > 0, x, 1))


@cache
def k_log_k(bits: int) -> np.ndarray:
    """k * log2(k) for each count k below 2 ** bits. To look one up is quicker than a logarithm."""
    return x_log_x(np.arange(2**bits))


class Votes:
    """The classes at a node. Its totals are the number of rows of each class that is present."""

    tolerance = TIE

    def __init__(self, labels: np.ndarray, classes: list[Any], criterion: str) -> None:
        """Each of `labels` is a position in `classes`."""
        self.size, self.classes, self.criterion = len(labels), classes, criterion
        self.votes = np.bincount(labels, minlength=len(classes))
        self.classes_here = self.votes.nonzero()[0].astype(labels.dtype)
        self.totals, self.is_pure = self.votes[self.classes_here], len(self.classes_here) == 1

    @property
    def counts(self) -> dict[Any, int]:
        return dict(zip(self.classes, self.votes.tolist(), strict=True))

    @property
    def label(self) -> Any:
        """The commonest class; the first in sorted order, if several tie."""
        return self.classes[self.votes.argmax()]

    @property
    def impurity(self) -> float:
        return float(impurity(self.votes, self.criterion))

    def amounts(self, labels: np.ndarray) -> np.ndarray:
        """What each row adds to each total. The labels a, b, a give [[1, 0, 1], [0, 1, 0]]."""
        return np.equal.outer(self.classes_here, labels)

    def cost(self, sizes: Any, totals: np.ndarray) -> Any:
        """size * impurity, for many branches at once. With n rows and class counts k, p is k / n:

        n * Gini = n - sum(k ** 2) / n
        n * entropy = n * log2(n) - sum(k * log2(k))
        """
        if self.criterion == "gini":
            return sizes - (totals * totals).sum(axis=0) / sizes
        table = k_log_k(self.size.bit_length())  # table[k] is k * log2(k), for k up to our size
        return table.take(sizes) - table.take(totals).sum(axis=0)


class Spread:
    """The numbers at a node. Its one total is the sum of their distances from the node's mean."""

    criterion = "squared_error"

    def __init__(self, labels: np.ndarray) -> None:
        self.size, self.is_pure = len(labels), not np.count_nonzero(labels != labels[0])
        self.label = float(labels[0] if self.is_pure else labels.sum() / self.size)
        distances = labels - self.label
        self.totals = distances.sum(keepdims=True)
        self.impurity = float(distances @ distances) / self.size  # the variance
        # Rounding grows with the labels' unit, and with their distance from 0.
        self.tolerance = TIE * self.impurity + 4e-16 * abs(self.label) * self.impurity**0.5

    @property
    def counts(self) -> dict[Any, int]:
        return {}

    def amounts(self, labels: np.ndarray) -> np.ndarray:
        return (labels - self.label)[np.newaxis]

    def cost(self, sizes: Any, totals: np.ndarray) -> Any:
        """size * variance = sum(distance ** 2) - total ** 2 / size.

        The first term is left out: the branches' add up to the node's, so it cancels in a gain.
        """
        return -(totals[0] ** 2) / sizes


Tally = Votes | Spread


def gain(tally: Tally, cost_of_branches: Any) -> Any:
    """The node's impurity, less its branches' impurities weighted by their shares of the rows."""
    return (tally.cost(tally.size, tally.totals) - cost_of_branches) / tally.size


def two_way_gains(tally: Tally, left_sizes: np.ndarray, left_totals: np.ndarray) -> np.ndarray:
    """The gains of many splits in two. What does not go left goes right."""
    right_sizes, right_totals = tally.size - left_sizes, tally.totals[:, np.newaxis] - left_totals
    return gain(tally, tally.cost(left_sizes, left_totals) + tally.cost(right_sizes, right_totals))


def first_best(gains: np.ndarray, tally: Tally) -> int:
    """The position of the highest gain. Of several that tie, the first."""
    highest = gains.item(gains.argmax())
    return int((gains >= highest - tally.tolerance).argmax())
