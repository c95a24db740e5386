"""Compare and show whatever a student's code gives back."""

import math
import re
from collections.abc import Iterable
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray

COLUMN = list | np.ndarray | pd.Series | pd.Index | ExtensionArray
ROWS = COLUMN | pd.DataFrame


def same(got: Any, expected: Any) -> bool:
    """Equal, but for rounding noise and the choice of list, tuple, array or Series."""
    got, expected = (x.item() if getattr(x, "shape", 0) == () else x for x in (got, expected))
    if isinstance(expected, pd.DataFrame):
        return isinstance(got, pd.DataFrame) and expected.equals(got)
    if isinstance(expected, dict):
        got = dict(got) if isinstance(got, pd.Series) else got
        matched = isinstance(got, dict) and got.keys() == expected.keys()
        return matched and all(same(got[key], expected[key]) for key in expected)
    if isinstance(expected, COLUMN | tuple):
        matched = isinstance(got, COLUMN | tuple) and len(got) == len(expected)
        return matched and all(map(same, got, expected))
    if isinstance(got, Real) and isinstance(expected, Real):
        both_nan = math.isnan(got) and math.isnan(expected)
        return both_nan or math.isclose(got, expected, rel_tol=1e-9, abs_tol=1e-13)
    return not isinstance(got, ROWS) and bool(got == expected)


def is_blank(value: Any, depth: int = 4) -> bool:
    """Whether `...` stands for this value or for a part of it."""
    parts: Iterable[Any] = ()
    if isinstance(value, dict):
        parts = [*value, *value.values()]
    elif isinstance(value, list | tuple | set):
        parts = value
    elif isinstance(value, np.ndarray) and value.dtype == object:
        parts = value.flat
    return value is ... or (depth > 0 and any(is_blank(part, depth - 1) for part in parts))


def form(value: Any) -> str:
    """What sort of thing this is, in a beginner's words."""
    forms: dict[str, Any] = {
        "True or False": bool | np.bool_,
        "one number": Real,
        "one piece of text": str,
        "a dictionary": dict,
        "a table": pd.DataFrame,
        "several values": COLUMN | tuple,
    }
    found = (words for words, sort in forms.items() if isinstance(value, sort))
    return next(found, f"a `{type(value).__name__}`")


def brief(value: Any) -> str:
    """A value as a student would type it, the same on every machine."""
    if isinstance(value, pd.DataFrame):
        return shorten(value.to_string(max_rows=16), 1500)
    if isinstance(value, np.ndarray):
        return f"np.array({brief(value.tolist())})"
    if isinstance(value, pd.Series):
        numbered = list(value.index) == list(range(len(value)))
        index = "" if numbered else f", index={brief(list(value.index))}"
        return f"pd.Series({brief(value.tolist())}{index})"
    if isinstance(value, set) and value:
        return shorten("{" + ", ".join(sorted(map(brief, value))) + "}")
    return shorten(in_full(value))


def in_full(value: Any) -> str:
    return tidy(value.__name__ if callable(value) and hasattr(value, "__name__") else repr(value))


def tidy(text: str) -> str:
    """Without NumPy's type names, memory addresses or rounding noise."""
    text = re.sub(r"np\.\w+\(([^()]*)\)| at 0x\w+", r"\1", text)
    return re.sub(r"\d+\.\d{10,}(e[-+]\d+)?", lambda m: f"{float(m[0]):.10g}", text)


def shorten(text: str, limit: int = 400) -> str:
    return text if len(text) <= limit else text[:limit] + " ..."
