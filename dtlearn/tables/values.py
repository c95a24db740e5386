"""Decide what the text in each column means: numbers, categories or missing values."""

import re
import unicodedata
from collections import Counter
from contextlib import suppress

import numpy as np
import pandas as pd

from dtlearn.tables.messages import TableError, counted, listed, option, quoted

BLANKS = {"", "?", "#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}
NOT_AVAILABLE = {"na", "n/a", "n.a.", "nan", "null", "-", "--", "\u2013", "\u2014", "."}
FEW = 5  # A column with no more different numbers than this may be codes, not a measurement.

NUMBER_LIKE = re.compile(r"\W*\d[\d\W]*([eEtT][-+]?\d[\d:.]*)?")  # Dates and times, too.
GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([, '\u2019]\d{2,3})*[, '\u2019]\d{3}(\.\d*)?")
SYMBOL = re.compile("[$%\u00a3\u00a5\u20ac\u20b9]")
SWAP_MARKS = str.maketrans(".,", ",.")


def convert(
    cells: pd.DataFrame, decimal: str | None, missing: set[str], text: set[str], notes: list[str]
) -> pd.DataFrame:
    """A table of text as numbers and categories. Its index holds the line numbers."""
    blanks = BLANKS | missing
    found = {name: _values(cells[name], blanks) for name in cells}
    readings = {name: _readings(found[name]) for name in cells if name not in text}
    readings = {name: reading for name, reading in readings.items() if reading}
    # Columns that can be read one way only settle the others: 0.5 shows what 1.234 means.
    marks = {mark for reading in readings.values() if len(reading) == 1 for mark in reading}
    decimal = decimal or (marks.pop() if len(marks) == 1 else None)

    columns, changes = {}, dict[str, list[str]]()
    for name, reading in readings.items():
        mark = _decimal_mark(cells[name], found[name], reading, decimal, notes)
        columns[name] = _numbers(cells[name], found[name], reading[mark])
        for change in _changes("\n".join(found[name]), mark):
            changes.setdefault(change, []).append(name)
    notes.extend(f"{change} in: {listed(names)}." for change, names in changes.items())

    gaps = {value for name in columns for value in cells[name][columns[name].isna()].unique()}
    blanks |= gaps  # So NA is missing among words only if the number columns use it too.
    for name in cells:
        if name not in columns:
            column = cells[name].mask(cells[name].isin(blanks))
            columns[name] = column.infer_objects() if name in text else _words(column, notes)
    table = pd.DataFrame({name: columns[name] for name in cells})

    absent = table.isna()
    if absent.any(axis=None):
        spellings = sorted(set(cells.to_numpy()[absent.to_numpy()]))
        where = (f"{name} ({count:,})" for name, count in absent.sum().items() if count)
        typed = listed(quoted(value) if value else "blank cells" for value in spellings)
        notes.append(f"Read {typed} as missing in: {listed(where)}.")
    return table.reset_index(drop=True)


def _number(text: str) -> float:
    """The value of 1234.5, 1,234.5, (12) or 12-. Anything else raises ValueError."""
    if "_" in text:  # Python reads 1_2 as 12.
        raise ValueError(text)
    try:
        return float(text)
    except ValueError:
        text = re.sub(r"^\((.*)\)$|^(.*)-$|^[-\u2212\u2013] ?(.*)", r"-\1\2\3", text.strip())
        return float(re.sub(r"[^-\d.]", "", text) if GROUPED.fullmatch(text) else text)


def _values(column: pd.Series, blanks: set[str]) -> list[str]:
    """The different values in a column, apart from every spelling of a missing number."""
    values = column.unique().tolist()
    return [value for value in values if value not in blanks and value.lower() not in NOT_AVAILABLE]


def _readings(values: list[str]) -> dict[str, list[float]]:
    """The values as numbers, for each decimal mark that makes numbers of them all."""
    text = "\n".join(values)
    if symbol := SYMBOL.search(text):
        text = text.replace(symbol[0], "")
    readings = {}
    for mark, spelled in ((".", text), (",", text.translate(SWAP_MARKS))):
        with suppress(ValueError):
            readings[mark] = list(map(_number, spelled.split("\n")))
    return readings


def _decimal_mark(
    column: pd.Series,
    values: list[str],
    reading: dict[str, list[float]],
    decimal: str | None,
    notes: list[str],
) -> str:
    if len(reading) == 1 or reading["."] == reading[","]:
        return next(iter(reading))
    place = int(np.argmax(np.not_equal(reading["."], reading[","])))
    value = values[place]
    if decimal is None and "," in value:
        raise TableError(
            f"{_cell(column, value)}, which could be {reading['.'][place]:g} or "
            f"{reading[','][place]:g}. Give {option('decimal', '.')} for the first, "
            f"or {option('decimal', ',')} for the second."
        )
    if decimal is None:
        notes.append(
            f"{_cell(column, value)}, read with a decimal point. "
            f"If it means {reading[','][place]:g}, give {option('decimal', ',')}."
        )
    return decimal or "."


def _numbers(column: pd.Series, values: list[str], numbers: list[float]) -> pd.Series:
    places = pd.Index(values, dtype=object).get_indexer(column)  # -1 where a value is missing
    result = pd.Series(np.append(numbers, np.nan)[places], index=column.index)
    return result.astype("int64") if is_whole(result) else result


def is_whole(numbers: pd.Series) -> bool:
    return bool(((numbers.round() == numbers) & (numbers.abs() < 2**53)).all())


def _changes(text: str, mark: str) -> list[str]:
    """What was assumed in making numbers of these values, one to a line."""
    changes = ["Read decimal commas"] if mark == "," and "," in text else []
    if re.search(rf"[{mark.translate(SWAP_MARKS)} '\u2019](?<=\d.)\d", text):
        changes.append("Removed thousands separators")
    if symbol := SYMBOL.search(text):
        changes.append(f"Removed the sign {symbol[0]}")
    if "(" in text:
        changes.append("Read numbers in brackets as negative")
    return changes


def _words(column: pd.Series, notes: list[str]) -> pd.Series:
    """A column of categories, each in its commonest spelling."""
    counts = Counter(column.dropna().tolist())
    _check_for_numbers(column, counts, notes)
    usual: dict[str, str] = {}
    spelling = {value: usual.setdefault(_plain(value), value) for value, _ in counts.most_common()}
    if changed := [
        f"{quoted(old)} as {quoted(new)}" for old, new in spelling.items() if old != new
    ]:
        notes.append(f"In {column.name}, read {listed(changed, 4)}.")
    if kept := [value for key, value in usual.items() if key in ("na", "n/a", "nan", "null")]:
        notes.append(
            f"In {column.name}, {quoted(kept[0])} is kept as a value. "
            f"If it means missing, give {option('missing', kept[0], many=True)}."
        )
    if usual.keys() == {"true", "false"}:
        return column.map({value: _plain(value) == "true" for value in spelling})
    return column.map(spelling)


def _plain(value: str) -> str:
    """What is left of a value without its letter case, letter width and final full stop."""
    return unicodedata.normalize("NFKC", value).casefold().removesuffix(".")


def _check_for_numbers(column: pd.Series, counts: Counter[str], notes: list[str]) -> None:
    """Never let a column of numbers become categories unnoticed because of a stray word."""
    values = [value for value in counts if value.lower() not in NOT_AVAILABLE]
    total = sum(counts[value] for value in values)
    if sum(counts[value] for value in values if NUMBER_LIKE.fullmatch(value)) <= total / 4:
        return
    readings = {value: _readings([value]) for value in values}
    mark = max(".,", key=lambda mark: sum(mark in reading for reading in readings.values()))
    words = [value for value in values if mark not in readings[value]]
    strays, numbers = sum(counts[word] for word in words), len(values) - len(words)
    if strays >= total * 3 / 4:
        return
    if not words:
        raise TableError(f"{column.name} mixes currency or per cent signs. Use one throughout.")
    problem = f"{_cell(column, words[0])}, but {counted(total - strays, 'cell')} there hold numbers"
    if strays == 1 < total - 2 or (numbers > FEW and (len(words) <= 3 or strays <= total / 10)):
        raise TableError(
            f"{problem}. Correct the cell, or give {option('missing', words[0], many=True)} to "
            f"read it as missing, or {option('text', column.name, many=True)} for categories."
        )
    notes.append(f"{problem}. The whole column is read as categories.")


def _cell(column: pd.Series, value: str) -> str:
    return f"Line {(column == value).idxmax()} has {quoted(value)} in {column.name}"
