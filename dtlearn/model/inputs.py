"""Turn the tables that users bring into arrays of numbers, or say what is wrong with them."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.sparse import issparse

from dtlearn.model.labels import NUMBERS, read_amounts, read_classes

NEW = -1  # the code of a category that the tree has not seen
MAX_SPARSE_CELLS = 100_000_000


def as_table(X: Any) -> pd.DataFrame | np.ndarray:
    """X as a DataFrame if it names its columns, and as a 2-d array if it does not."""
    if issparse(X):
        if X.shape[0] * X.shape[-1] > MAX_SPARSE_CELLS:
            raise ValueError(
                f"X is a sparse table of over {MAX_SPARSE_CELLS:,} cells. If it is one-hot "
                "encoded, give the categories as they were: this tree needs no encoding."
            )
        X = X.toarray()
    elif hasattr(X, "columns") and not isinstance(X, pd.DataFrame | pd.Series):  # such as polars
        X = pd.DataFrame(
            {name: np.asarray(X[name]) for name in getattr(X, "column_names", X.columns)}
        )
    elif isinstance(X, Mapping) or (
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
    rare: set[int]  # the columns with a category seen only once, where new ones are to be expected

    @classmethod
    def of(cls, X: pd.DataFrame | np.ndarray) -> Self:
        named = isinstance(X, pd.DataFrame)
        names = (
            X.columns.tolist()
            if isinstance(X, pd.DataFrame)
            else [f"x{j}" for j in range(X.shape[1])]
        )
        categories, rare = {}, set()
        if not _all_numbers(X):
            for j, (_, column) in enumerate(pd.DataFrame(X).items()):
                if _is_category(column, names[j]):
                    rows, found = column.factorize()
                    categories[j] = [*sorted(found.tolist(), key=_reading_order), None]
                    rare |= {j} if 1 in np.bincount(rows + 1)[1:] else set()
        return cls(names, named, categories, rare)

    def select(self, X: Any, who: str = "the tree") -> pd.DataFrame | np.ndarray:
        """These columns of X: by name if both sides have names, otherwise by position."""
        if self.named and isinstance(X, pd.DataFrame):
            if X.columns.tolist() == self.names:
                return X
            if absent := [name for name in self.names if name not in X.columns]:
                raise ValueError(
                    f"The tree needs the column {absent[0]!r}. Add it, or check its spelling."
                )
            return X[self.names]
        if X.shape[1] != len(self.names):
            raise ValueError(
                f"X has {X.shape[1]} features, but {who} is expecting {len(self.names)} "
                "features as input. Give the columns that it was fitted on."
            )
        return X

    def encode(self, X: Any, who: str = "the tree") -> np.ndarray:
        """These columns of X as float64: NaN for a missing number, and a code for a category."""
        X = self.select(X, who)
        if not self.categories and _all_numbers(X):
            return X.to_numpy(float) if isinstance(X, pd.DataFrame) else np.asarray(X, float)
        values = np.empty(X.shape, order="F")
        for j, (_, column) in enumerate(pd.DataFrame(X).items()):
            values[:, j] = (
                self._codes(j, column) if j in self.categories else self._numbers(j, column)
            )
        return values

    def _numbers(self, j: int, column: pd.Series) -> np.ndarray:
        try:
            if column.dtype.kind in "mM":
                raise ValueError("these are dates or times")
            return column.to_numpy(float, na_value=np.nan)
        except ValueError as error:
            raise ValueError(f"{self.names[j]!r} must hold numbers: {error}.") from None

    def _codes(self, j: int, column: pd.Series) -> np.ndarray:
        """2 matches "2". Other new values are refused if they seem to be another way of writing."""
        known, (rows, found) = self.categories[j][:-1], column.factorize()
        exact = {value: code for code, value in enumerate(known)}
        codes = [exact.get(value, NEW) for value in found]
        if NEW in codes:
            spelt = {_spelling(value): code for value, code in exact.items()}
            codes = [exact.get(value, spelt.get(_spelling(value), NEW)) for value in found]
        declared = known and set(known) <= set(getattr(column.dtype, "categories", []))
        if not declared and (
            new := [value for value, code in zip(found.tolist(), codes, strict=True) if code == NEW]
        ):
            other_type = {isinstance(v, str) for v in new} - {isinstance(v, str) for v in known}
            as_codes = column.dtype.kind in "iuf" and len(found) > 1
            other_case = {str(v).strip().casefold() for v in new} & set(map(str.casefold, spelt))
            unexpected = other_case or (j not in self.rare and len(column) >= 5)
            if known and (other_type or as_codes or (len(new) == len(found) > 1 and unexpected)):
                raise ValueError(
                    f"{self.names[j]!r} holds {new[0]!r}, but the tree was fitted on values such "
                    f"as {', '.join(map(repr, known[:3]))}. Write the column in the same way, or "
                    "put None where a value really is new."
                )
        return np.array([*codes, len(known)])[rows]  # A missing value's row is -1: the last entry.


def _spelling(value: Any) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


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
    if column.isna().all():  # It is never asked about, so later it may hold anything.
        return column.dtype == object
    if kind in NUMBERS:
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


class Examples:
    """Labelled rows, ready to learn from. With `amounts`, the labels are numbers, not classes."""

    def __init__(self, X: Any, y: Any, amounts: bool = False, need_repeats: bool = True) -> None:
        X = as_table(X)
        self.classes: np.ndarray | None
        self.classes, self.labels = (
            (None, read_amounts(y)) if amounts else read_classes(y, need_repeats)
        )
        self.names = [] if self.classes is None else self.classes.tolist()
        if len(X) != len(self.labels):
            raise ValueError(
                f"There are {len(X)} rows but {len(self.labels)} labels. Give one a row."
            )
        self.features = Features.of(X)
        self.values = np.ascontiguousarray(self.features.encode(X).T)  # X on its side
        self.has_gaps = not np.isfinite(self.values).all()
        if self.has_gaps and (infinite := np.isinf(self.values)).any():
            name = self.features.names[infinite.any(axis=1).argmax()]
            raise ValueError(f"{name!r} holds infinity. Replace it with a number, or with NaN.")
        self.category_columns = np.array(list(self.features.categories), int)
        self.number_columns = np.delete(np.arange(len(self.values)), self.category_columns)
        self.ids, self.scratch_mask = np.arange(len(X)), np.zeros(len(X), bool)
