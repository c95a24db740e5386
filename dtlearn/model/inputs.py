"""Turn the tables and labels that users bring into arrays of numbers, or say what is wrong."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.sparse import issparse

MAX_CLASSES = 1_000
UNSEEN = -1
_NUMBERS = {"integer", "floating", "mixed-integer-float", "decimal", "empty"}


def encode_labels(labels: Any) -> tuple[np.ndarray, np.ndarray]:
    """The classes in sorted order, and each row's position among them."""
    given = list(labels) if isinstance(labels, Iterator) else labels
    labels = np.asarray(given)
    if labels.ndim != 1:
        raise ValueError("y should be a 1d array: a list or a column, with one label a row.")
    if len(labels) == 0:
        raise ValueError("There are no rows. Give at least one label.")
    if isinstance(given, list | tuple) and labels.dtype.kind == "U":
        labels = np.array(given, dtype=object)  # NumPy turns the 1 in ["a", 1] into text
    codes, found = pd.factorize(labels)
    if codes.min() < 0:
        raise ValueError(
            f"The label at position {codes.argmin()} is missing (NaN). Leave out such rows."
        )
    try:
        order = found.argsort()
    except TypeError:
        raise ValueError(
            "The labels mix text and numbers. Make them all one or the other."
        ) from None
    return found[order], order.argsort()[codes]


def as_table(X: Any) -> pd.DataFrame | np.ndarray:
    """X as a DataFrame if it names its columns, and as a 2-d array if it does not."""
    if issparse(X):
        raise TypeError("X is a sparse matrix. Pass X.toarray() instead.")
    if isinstance(X, Mapping) or (
        isinstance(X, list) and X and isinstance(X[0], Mapping | pd.Series)
    ):
        X = pd.DataFrame(X)
    elif not isinstance(X, pd.DataFrame):
        X = np.array(X, dtype=object) if isinstance(X, list | tuple) else np.asarray(X)
    if X.shape[:1] == (0,):
        raise ValueError("X has no rows. Give at least one.")
    if X.ndim != 2:
        raise ValueError(
            "X must be a table whose rows are equally long. Reshape your data: "
            "[row] for a single row, table[['name']] for a single feature."
        )
    if X.shape[1] == 0:
        raise ValueError(f"X has 0 feature(s) (shape={X.shape}) while a minimum of 1 is required.")
    if isinstance(X, pd.DataFrame) and not X.columns.is_unique:
        name = Counter(X.columns).most_common(1)[0][0]
        raise ValueError(f"Two columns are named {name!r}. Rename or drop one.")
    return X


@dataclass
class Features:
    """The columns that a tree learns from. A category is stored as its position in a list."""

    names: list[Any]
    named: bool
    categories: dict[int, list[Any]]  # by column; None, for a missing value, comes last

    @classmethod
    def of(cls, X: pd.DataFrame | np.ndarray) -> Self:
        named = isinstance(X, pd.DataFrame)
        names = (
            X.columns.tolist()
            if isinstance(X, pd.DataFrame)
            else [f"x{j}" for j in range(X.shape[1])]
        )
        categories = {}
        if not _all_numbers(X):
            for j, (_, column) in enumerate(pd.DataFrame(X).items()):
                if _is_category(column, names[j]):
                    found = [v for v in column.unique().tolist() if not pd.isna(v)]
                    categories[j] = [*sorted(found, key=_reading_order), None]
        return cls(names, named, categories)

    def select(self, X: pd.DataFrame | np.ndarray) -> pd.DataFrame | np.ndarray:
        """These columns of X: by name if both sides have names, otherwise by position."""
        if self.named and isinstance(X, pd.DataFrame):
            if absent := [name for name in self.names if name not in X.columns]:
                raise ValueError(
                    f"The tree needs the column {absent[0]!r}. Add it, or check its spelling."
                )
            return X if X.columns.tolist() == self.names else X[self.names]
        if X.shape[1] != len(self.names):
            raise ValueError(
                f"X has {X.shape[1]} features, but DecisionTree is expecting {len(self.names)} "
                "features as input. Give the columns that it was fitted on."
            )
        return X

    def encode(self, X: pd.DataFrame | np.ndarray) -> np.ndarray:
        """X as float64, with NaN for a missing number."""
        if not self.categories and _all_numbers(X):
            return X.to_numpy(float) if isinstance(X, pd.DataFrame) else np.asarray(X, float)
        values = np.empty(X.shape, order="F")
        for j, (_, column) in enumerate(pd.DataFrame(X).items()):
            if j in self.categories:
                position = {value: k for k, value in enumerate(self.categories[j])}
                codes, found = column.factorize()  # a missing value gets -1: the last entry below
                values[:, j] = np.array([position.get(v, UNSEEN) for v in [*found, None]])[codes]
            else:
                try:
                    values[:, j] = column.to_numpy(float, na_value=np.nan)
                except ValueError as error:
                    raise ValueError(f"{self.names[j]!r} must hold numbers: {error}.") from None
        return values


def _reading_order(value: Any) -> tuple[Any, ...]:
    """Sorts D2 before D10, and other values before text."""
    if isinstance(value, str):
        return 1, re.sub(r"\d+", lambda digits: digits[0].zfill(12), value), value
    return 0, value


def _all_numbers(X: pd.DataFrame | np.ndarray) -> bool:
    dtypes = set(X.dtypes.tolist()) if isinstance(X, pd.DataFrame) else [X.dtype]
    return all(isinstance(dtype, np.dtype) and dtype.kind in "iuf" for dtype in dtypes)


def _is_category(column: pd.Series, name: Any) -> bool:
    kind = pd.api.types.infer_dtype(column)
    if kind in ("string", "boolean", "categorical"):
        return True
    if kind in _NUMBERS or column.isna().all():
        return False
    if kind == "complex":
        raise ValueError(f"Complex data not supported: {name!r} must hold real numbers.")
    if word := next((value for value in column if isinstance(value, str)), None):
        raise ValueError(
            f"{name!r} mixes text, such as {word!r}, with other values. "
            "Correct that cell, or mark the column with .astype('category')."
        )
    raise TypeError(
        f"{name!r} holds {kind} values. Each value in the argument must be a string, a boolean or "
        "a number. For dates, use a number such as the year."
    )


@dataclass
class Examples:
    """Labelled rows, ready to learn from."""

    features: Features
    values: np.ndarray  # one row a feature, one column an example
    classes: np.ndarray
    labels: np.ndarray

    @classmethod
    def of(cls, X: Any, y: Any) -> Self:
        X = as_table(X)
        classes, labels = encode_labels(y)
        if len(X) != len(labels):
            raise ValueError(f"There are {len(X)} rows but {len(labels)} labels. Give one a row.")
        if classes.dtype.kind == "f" and not all(label.is_integer() for label in classes):
            raise ValueError(
                "Unknown label type: continuous. These labels are measurements, and this tree "
                "predicts classes. Group them first, for example with pd.cut."
            )
        if len(classes) > MAX_CLASSES:
            raise ValueError(
                f"There are {len(classes):,} classes; the limit is {MAX_CLASSES:,}. "
                "Is the label really an ID or a measurement?"
            )
        features = Features.of(X)
        values = np.ascontiguousarray(features.encode(X).T)
        if (infinite := np.isinf(values)).any():
            name = features.names[infinite.any(axis=1).argmax()]
            raise ValueError(f"{name!r} holds infinity. Replace it with a number, or with NaN.")
        return cls(features, values, classes, labels.astype(np.min_scalar_type(len(classes))))
