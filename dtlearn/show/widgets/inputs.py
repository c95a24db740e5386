"""Check that a table suits a widget. The model's own checks come first."""

from collections.abc import Sized
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from dtlearn.model.inputs import Examples, as_table

LIMITS = {"rows": 2_000, "classes": 6, "features": 20, "values in a feature": 12}


def within_limit(things: Sized, kind: str) -> None:
    if len(things) > LIMITS[kind]:
        raise ValueError(
            f"This widget has room for {LIMITS[kind]:,} {kind}, and there are {len(things):,}. "
            "Give it a smaller part of the table."
        )


class Table(NamedTuple):
    X: pd.DataFrame
    y: np.ndarray
    numbers: list[Any]  # the features that hold numbers, not categories

    @classmethod
    def of(cls, X: Any, y: Any) -> Self:
        X = as_table(X)
        within_limit(X, "rows")
        examples = Examples(X, y)
        within_limit(examples.names, "classes")
        names, categories = examples.features.names, examples.features.categories
        numbers = {name: examples.values[j] for j, name in enumerate(names) if j not in categories}
        table = pd.DataFrame(X, copy=True).set_axis(names, axis="columns")
        for name, values in numbers.items():
            table[name] = values
        return cls(table, np.asarray(examples.classes)[examples.labels], list(numbers))
