"""Choose the rows and columns of a table that a tree can learn from."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from dtlearn.tables.files import MOST_COLUMNS, check_limit
from dtlearn.tables.messages import (
    TableError,
    choose,
    choose_all,
    distinct_names,
    listed,
    option,
    plural,
    quoted,
    report,
)
from dtlearn.tables.numbers import is_whole
from dtlearn.tables.suspects import MANY, holds_numbers, second_looks, why_useless
from dtlearn.tables.values import FEW

MOST_CLASSES = 100


def prepare(
    table: pd.DataFrame,
    target: str | None = None,
    categories: Iterable[str] = (),
    keep: Iterable[str] = (),
) -> tuple[pd.DataFrame, pd.Series]:
    """Split a table into features X and labels y, and print what was left out and why.

    target: the column that holds the label; the last one if not given.
    categories: columns whose numbers are codes (1 = bus, 2 = train), not amounts.
    keep: columns to keep although they look like row numbers, IDs or dates.
    """
    if not isinstance(table, pd.DataFrame):
        raise TableError("prepare takes a DataFrame. To read a file, call dt.read_table first.")
    if table.empty:
        raise TableError("The table is empty. It needs rows, a feature and a label.")
    check_limit(table.shape[1], MOST_COLUMNS, "columns")
    notes: list[str] = []
    names = distinct_names(table.columns, notes)
    table = table.set_axis(names, axis="columns")
    label = names[-1] if target is None else choose(target, names)
    codes = choose_all(categories, names)
    kept = choose_all(keep, names) | codes

    labels = _tidy(table[label], notes)
    labelled = labels.notna().to_numpy()
    y = _labels(labels[labelled], label in codes)
    if unlabelled := len(table) - len(y):
        notes.append(f"Left out {plural(unlabelled, 'row')} with no label.")

    features, left_out = {}, dict[str, list[str]]()
    for name in (name for name in names if name != label):
        column = _tidy(table[name], notes)
        if not holds_numbers(column) and name not in codes:
            notes.extend(_numbers_as_text(column))
        if name not in kept and (reason := why_useless(column, names)):
            left_out.setdefault(reason, []).append(name)
        else:
            features[name] = _as_categories(column[labelled]) if name in codes else column[labelled]
    reasons = [f"Left out {listed(group)}: {reason}." for reason, group in left_out.items()]
    if not features:
        fix = f"Add a feature, or keep a column with {option('keep', 'name', many=True)}."
        raise TableError(" ".join([f"No feature is left to predict {label} from.", *reasons, fix]))
    X = pd.DataFrame({name: column.array for name, column in features.items()}, index=y.index)

    heading = f"Prepared {plural(len(X), 'row')} and {plural(X.shape[1], 'feature')}."
    report(heading, _summary(X, y, target is None) + reasons + notes + second_looks(X, y))
    return X, y


def _summary(X: pd.DataFrame, y: pd.Series, label_was_assumed: bool) -> list[str]:
    classes = [f"{value} ({count:,})" for value, count in y.value_counts().sort_index().items()]
    lines = [
        f"The label is {quoted(y.name)}{' (the last column)' if label_was_assumed else ''}, "
        f"with {plural(len(classes), 'class', 'classes')}: {listed(classes)}."
    ]
    if numbers := [name for name in X if holds_numbers(X[name])]:
        lines.append(f"Numbers: {listed(numbers, 15)}.")
    if words := [name for name in X if not holds_numbers(X[name])]:
        lines.append(f"Categories: {listed(words, 15)}.")
    return lines


def _tidy(column: pd.Series, notes: list[str]) -> pd.Series:
    """A column of one type, in which blanks and infinities are missing."""
    kind = infer_dtype(column)
    if kind in ("integer", "floating", "mixed-integer-float", "decimal"):
        if not isinstance(column.dtype, np.dtype) or column.dtype == object:
            column = column.mask(column.isna(), np.nan).astype(float)
        if infinite := int(np.isinf(column).sum()):
            notes.append(f"In {column.name}, read {plural(infinite, 'infinite value')} as missing.")
            return column.mask(np.isinf(column))
        return column
    if kind in ("boolean", "categorical"):
        return column
    column = column if kind == "string" else column.astype(object).map(str, na_action="ignore")
    if blanks := [value for value in column.dropna().unique() if not value.strip()]:
        notes.append(f"In {column.name}, read blank text as missing.")
    return column.mask(column.isin(blanks))


def _numbers_as_text(column: pd.Series) -> list[str]:
    """A note if a column of text is really numbers, as one stray word makes it in pandas."""
    values = pd.Series(column.dropna().unique(), dtype=object)
    words = values[pd.to_numeric(values, errors="coerce").isna()].tolist()
    if not words or len(values) - len(words) <= max(2, len(values) * 0.7):
        return []
    row = column.index[column.isin(words[:1]).argmax()]
    return [f"{column.name} is text, not numbers, because of {quoted(words[0])} in row {row}."]


def _as_categories(column: pd.Series) -> pd.Series:
    if holds_numbers(column) and is_whole(column.dropna()):
        return column.astype("Int64" if column.hasnans else "int64").astype("category")
    return column.astype("category")


def _labels(y: pd.Series, is_codes: bool) -> pd.Series:
    """The labels, if they are classes."""
    other = 'Name another column with target="name" (--target name)'
    if y.empty:
        raise TableError(f"The label column {quoted(y.name)} is empty. {other}.")
    different = y.nunique()
    found = f"it has {different:,} different values in {plural(len(y), 'row')}"
    scattered = different > max(FEW, len(y) / 2) and not is_codes
    amounts = holds_numbers(y) and not is_codes
    if amounts and (scattered or different > (MANY if is_whole(y) else 2 * FEW)):
        raise TableError(
            f"{quoted(y.name)} looks like a measurement, not a label: {found}, and these trees "
            f"predict classes. {other}, or group the values into a few ranges. If they are "
            f"classes already, give {option('categories', y.name, many=True)}."
        )
    if scattered or different > MOST_CLASSES:
        raise TableError(
            f"{quoted(y.name)} cannot be the label: {found}. A tree needs several rows of each "
            f"class, and the limit is {MOST_CLASSES} classes. {other}, or merge the rare classes."
        )
    if isinstance(y.dtype, pd.CategoricalDtype):
        y = y.astype(object).infer_objects()
    if holds_numbers(y):
        return y.astype("int64") if is_whole(y) else y.map(str)
    return y.infer_objects()
