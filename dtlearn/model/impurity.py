"""How mixed a set of labels is."""

from typing import Any

import numpy as np

from dtlearn.model.inputs import encode_labels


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
