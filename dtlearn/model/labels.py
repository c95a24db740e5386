"""Turn the labels that users bring into numbers, or say what is wrong with them."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

MAX_CLASSES, MAX_ROWS_TIMES_CLASSES, MAX_AMOUNT = 1_000, 50_000_000, 1e60
NUMBERS = {"integer", "floating", "mixed-integer-float", "decimal", "empty"}  # as pandas names them


def as_column(labels: Any) -> np.ndarray:
    given = list(labels) if isinstance(labels, Iterator) else labels
    labels = np.asarray(given)
    if labels.ndim != 1:
        raise ValueError("y should be a 1d array: a list or a column, with one label a row.")
    if len(labels) == 0:
        raise ValueError("There are no rows. Give at least one label.")
    if isinstance(given, list | tuple) and labels.dtype.kind == "U":
        return np.array(given, dtype=object)  # NumPy turns the 1 in ["a", 1] into text
    return labels


def refuse_missing(missing: np.ndarray) -> None:
    if missing.any():
        raise ValueError(
            f"The label at position {missing.argmax()} is missing (NaN). Leave out such rows."
        )


def encode_labels(labels: Any) -> tuple[np.ndarray, np.ndarray]:
    """The classes in sorted order, and each row's position among them."""
    codes, found = pd.factorize(as_column(labels))
    refuse_missing(codes < 0)
    try:
        order = found.argsort()
    except TypeError:
        raise ValueError(
            "The labels mix text and numbers. Make them all one or the other."
        ) from None
    return found[order], order.argsort()[codes].astype(np.min_scalar_type(len(found)))


def are_amounts(y: Any, classes: np.ndarray, rows: int | None) -> bool:
    """Whether the labels have fractions or, given the rows, are too many numbers to be classes."""
    if isinstance(getattr(y, "dtype", None), pd.CategoricalDtype):
        return False
    if pd.api.types.infer_dtype(classes) not in NUMBERS:
        return False
    are_codes = classes[0] >= 0 and classes[-1] < 2 * len(classes)  # such as 0, 1, 2... with gaps
    too_many = rows and len(classes) > min(np.inf if are_codes else 20, max(10, 0.9 * rows))
    return bool(too_many) or not all(float(label).is_integer() for label in classes)


def read_classes(y: Any, need_repeats: bool) -> tuple[np.ndarray, np.ndarray]:
    classes, labels = encode_labels(y)
    if are_amounts(y, classes, len(labels) if need_repeats else None):
        raise ValueError(
            f"Unknown label type: continuous. These {len(classes):,} different numbers look like "
            "measurements, which dt.RegressionTree predicts. If they are classes, say so with "
            "pd.Series(y, dtype='category')."
        )
    if len(classes) > (limit := min(MAX_CLASSES, MAX_ROWS_TIMES_CLASSES // len(labels))):
        raise ValueError(
            f"There are {len(classes):,} classes; the limit is {limit:,} for this many rows. "
            "Is the label really an ID or a measurement?"
        )
    return classes, labels


def read_amounts(y: Any) -> np.ndarray:
    labels = as_column(y)
    refuse_missing(pd.isna(labels))
    if labels.dtype.kind == "c":
        raise ValueError("Complex data not supported: the labels must be real numbers.")
    if (kind := pd.api.types.infer_dtype(labels)) not in NUMBERS | {"boolean"}:
        raise ValueError(
            f"Unknown label type: {kind}. A regression tree's labels must be real numbers, and the "
            f"first here is {labels.tolist()[0]!r}. For classes, use dt.DecisionTree."
        )
    labels = labels.astype(float)
    if np.abs(labels).max() > MAX_AMOUNT:
        raise ValueError(f"A label is infinity, or above {MAX_AMOUNT:g}. Use a larger unit.")
    return labels
