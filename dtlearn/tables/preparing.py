"""Choose the rows and columns of a table that a tree can learn from."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from dtlearn.tables.files import MOST_COLUMNS, check_limit
from dtlearn.tables.messages import (
    TableError,
    choose,
    choose_all,
    counted,
    distinct_names,
    listed,
    option,
    quoted,
    report,
)
from dtlearn.tables.values import FEW, is_whole

MOST_CLASSES = 100
MANY = 20  # More different values than a column of categories usually has.

ID_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|no|nr|number|code|zip|zipcode|postcode|phone)\.?"
    r"|id[\W_].*|index|row|#|unnamed: \d+)|.*[a-z]I[dD]"
)
DATE_NAME = re.compile(r"(?i:(.*[\W_])?(date|timestamp)([\W_].*)?)|.*[a-z]Date")
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    rf"([a-z]+,? )?(\d\d?:\d\d\b|\d{{4}}[-/.]\d\d?[-/.]\d|\d\d?[-/.]\d\d?[-/.]\d\d|\d{{4}}-[01]\d$"
    rf"|\d\d?[a-z.]{{0,2}}[-/ ]?{MONTH}[-/, ]*\d\d|{MONTH}[-/ ](\d\d?[a-z]*[-/, ]+\d\d|\d{{4}}))",
    re.IGNORECASE,
)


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
        notes.append(f"Left out {counted(unlabelled, 'row')} with no label.")

    features, left_out = {}, dict[str, list[str]]()
    for name in (name for name in names if name != label):
        column = _tidy(table[name], notes)
        if not _holds_numbers(column) and name not in codes:
            notes.extend(_numbers_as_text(column))
        if name not in kept and (reason := _why_useless(column, names)):
            left_out.setdefault(reason, []).append(name)
        else:
            features[name] = _as_categories(column[labelled]) if name in codes else column[labelled]
    reasons = [f"Left out {listed(group)}: {reason}." for reason, group in left_out.items()]
    if not features:
        fix = f"Add a feature, or keep a column with {option('keep', 'name', many=True)}."
        raise TableError(" ".join([f"No feature is left to predict {label} from.", *reasons, fix]))
    X = pd.DataFrame({name: column.array for name, column in features.items()}, index=y.index)

    numbers = [name for name in features if _holds_numbers(X[name])]
    words = [name for name in features if not _holds_numbers(X[name])]
    classes = [f"{value} ({count:,})" for value, count in y.value_counts().sort_index().items()]
    summary = [
        f"The label is {quoted(label)}{' (the last column)' * (target is None)}, "
        f"with {counted(len(classes), 'class', 'classes')}: {listed(classes)}.",
        *([f"Numbers: {listed(numbers, 15)}."] if numbers else []),
        *([f"Categories: {listed(words, 15)}."] if words else []),
    ]
    heading = f"Prepared {counted(len(X), 'row')} and {counted(X.shape[1], 'feature')}."
    report(heading, summary + reasons + notes + _warnings(X, y))
    return X, y


def _holds_numbers(column: pd.Series) -> bool:
    return column.dtype.kind in "iuf"


def _tidy(column: pd.Series, notes: list[str]) -> pd.Series:
    """A column of one type, in which blanks and infinities are missing."""
    kind = infer_dtype(column)
    if kind in ("integer", "floating", "mixed-integer-float", "decimal"):
        if not isinstance(column.dtype, np.dtype) or column.dtype == object:
            column = column.mask(column.isna(), np.nan).astype(float)
        if infinite := int(np.isinf(column).sum()):
            notes.append(
                f"In {column.name}, read {counted(infinite, 'infinite value')} as missing."
            )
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
    if _holds_numbers(column) and is_whole(column.dropna()):
        return column.astype("Int64" if column.hasnans else "int64").astype("category")
    return column.astype("category")


def _labels(y: pd.Series, is_codes: bool) -> pd.Series:
    """The labels, if they are classes."""
    other = 'Name another column with target="name" (--target name)'
    if y.empty:
        raise TableError(f"The label column {quoted(y.name)} is empty. {other}.")
    different = y.nunique()
    found = f"it has {different:,} different values in {counted(len(y), 'row')}"
    scattered = different > max(FEW, len(y) / 2) and not is_codes
    amounts = _holds_numbers(y) and not is_codes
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
    if _holds_numbers(y):
        return y.astype("int64") if is_whole(y) else y.map(str)
    return y.infer_objects()


def _why_useless(column: pd.Series, names: list[str]) -> str | None:
    """Why a column says nothing about new rows, if that is so."""
    name, values = str(column.name), column.dropna()
    different = values.unique()
    if len(different) == 0:
        return "no values"
    if len(different) == 1 and not column.hasnans:
        return "the same value in every row"
    if _holds_dates(name, values):
        return "dates or times, which new rows will not repeat (a month or an age can be a feature)"
    mostly_different = len(different) > max(2, len(values) / 2)
    named_as_id = mostly_different and ID_NAME.fullmatch(name)
    if _holds_numbers(column):
        counts_up = len(values) > FEW and values.iloc[0] in (0, 1) and (np.diff(values) == 1).all()
        # pandas and R save their row numbers, in any order, in a first column with no name.
        saved_index = name == "column 1" and "column 2" not in names and values.is_unique
        if (counts_up and named_as_id) or (saved_index and is_whole(column)):
            return "row numbers"
        if counts_up and len(names) > 2:
            return f"row numbers, it seems. If not, give {option('keep', name, many=True)}"
        return "an ID" if named_as_id and (values.round() == values).all() else None
    all_different = len(different) == len(values) >= FEW
    if all_different or named_as_id or (mostly_different and len(different) > MANY):
        return "an ID or free text, with a different value in all or most rows"
    return None


def _holds_dates(name: str, values: pd.Series) -> bool:
    if _holds_numbers(values):  # A spreadsheet's day counts, or 20240131.
        in_range = values.between(10_000, 80_000) | values.between(19_000_101, 21_001_231)
        return bool(DATE_NAME.fullmatch(name) and in_range.all())
    sample = values.iloc[:200].tolist()
    return sum(bool(DATE.match(str(value))) for value in sample) > len(sample) / 2


def _warnings(X: pd.DataFrame, y: pd.Series) -> list[str]:
    """What is kept, but deserves a second look."""
    classes, distinct = pd.factorize(y)
    if len(distinct) == 1:
        return ["Every row has the same label, so the tree will be one leaf."]
    warnings = [
        f"{name} alone gives the label of every row. If it is only known once the label is, "
        "leave it out."
        for name in X
        if _gives_away(X[name], classes)
    ]
    for name, column in X.items():
        if _holds_numbers(column):
            if ID_NAME.fullmatch(name):
                fix = option("categories", name, many=True)
                warnings.append(f"If the numbers in {name} are codes, give {fix}.")
            elif column.dropna().between(40_000, 50_000).all():
                warnings.append(f"If {name} holds a spreadsheet's dates as numbers, leave it out.")
        elif len(values := column.dropna().unique()) > 2 * MANY:
            warnings.append(f"{name} has {len(values):,} values, and each gets its own branch.")
    return warnings


def _gives_away(column: pd.Series, classes: np.ndarray) -> bool:
    """Whether each category, or one range of numbers for each class, holds a single class."""
    groups, values = pd.factorize(column, use_na_sentinel=False)
    class_of = np.empty(len(values), dtype=int)
    class_of[groups] = classes
    if len(classes) < 2 * FEW or (class_of[groups] != classes).any():
        return False
    if not _holds_numbers(column):
        return len(values) <= len(classes) / 2
    return bool(np.count_nonzero(np.diff(class_of[values.argsort()])) == classes.max())
