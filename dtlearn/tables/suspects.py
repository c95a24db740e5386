"""Spot the columns that would mislead a tree: IDs, dates, codes and leaks."""

import re

import numpy as np
import pandas as pd

from dtlearn.tables.messages import option
from dtlearn.tables.numbers import is_whole
from dtlearn.tables.values import FEW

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


def why_useless(column: pd.Series, names: list[str]) -> str | None:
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
    if holds_numbers(column):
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


def second_looks(X: pd.DataFrame, y: pd.Series) -> list[str]:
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
        if holds_numbers(column):
            if ID_NAME.fullmatch(name):
                fix = option("categories", name, many=True)
                warnings.append(f"If the numbers in {name} are codes, give {fix}.")
            elif column.dropna().between(40_000, 50_000).all():
                warnings.append(f"If {name} holds a spreadsheet's dates as numbers, leave it out.")
        elif len(values := column.dropna().unique()) > 2 * MANY:
            warnings.append(f"{name} has {len(values):,} values, and each gets its own branch.")
    return warnings


def _holds_dates(name: str, values: pd.Series) -> bool:
    if holds_numbers(values):  # A spreadsheet's day counts, or 20240131.
        in_range = values.between(10_000, 80_000) | values.between(19_000_101, 21_001_231)
        return bool(DATE_NAME.fullmatch(name) and in_range.all())
    sample = values.iloc[:200].tolist()
    return sum(bool(DATE.match(str(value))) for value in sample) > len(sample) / 2


def _gives_away(column: pd.Series, classes: np.ndarray) -> bool:
    """Whether each category, or one range of numbers for each class, holds a single class."""
    groups, values = pd.factorize(column, use_na_sentinel=False)
    class_of = np.empty(len(values), dtype=int)
    class_of[groups] = classes
    if len(classes) < 2 * FEW or (class_of[groups] != classes).any():
        return False
    if not holds_numbers(column):
        return len(values) <= len(classes) / 2
    return bool(np.count_nonzero(np.diff(class_of[values.argsort()])) == classes.max())


def holds_numbers(column: pd.Series) -> bool:
    return column.dtype.kind in "iuf"
