"""How mixed a set of labels is."""

from typing import Any

import numpy as np

from dtlearn.model.inputs import encode_labels

CRITERIA = ("entropy", "gini", "gain_ratio")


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


class Tally:
    """Impurity rearranged so that it can be kept up to date as rows change sides.

    For n rows with class counts k:

        n * entropy = n log2 n - sum(k log2 k)
        n * Gini    = n        - sum(k ** 2) / n

    Either way the classes enter only through a sum of one term each, the tally. Moving a row
    changes one term. Terms are stored as whole numbers, so that long running sums stay exact.
    """

    def __init__(self, criterion: str, n_rows: int) -> None:
        if criterion not in CRITERIA:
            raise ValueError(f"criterion is {criterion!r}. Use one of {CRITERIA}.")
        self.criterion = criterion
        k = np.arange(n_rows + 1)
        if criterion == "gini":
            self.term = k * k
            self.base = k.astype(float)
            self.weight = 1 / np.maximum(k, 1)
        else:
            self.base = x_log_x(k)
            scale = 2.0 ** (61 - int(self.base[-1]).bit_length())  # as fine as int64 allows
            self.term = np.rint(self.base * scale).astype(np.int64)
            self.weight = np.full(n_rows + 1, 1 / scale)
        self.step = self.term[1:] - self.term[:-1]

    def total(self, n: np.ndarray, tally: np.ndarray) -> np.ndarray:
        """n times the impurity of n rows with this tally."""
        return self.base[n] - self.weight[n] * tally
