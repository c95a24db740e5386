"""Read numbers as people write them: 12,5 and 1,234.5, $12 and 70 kg."""

import re
from contextlib import suppress

import numpy as np
import pandas as pd

from dtlearn.tables.messages import TableError, first_cell, listed, option

GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([, '\u2019]\d{2,3})*[, '\u2019]\d{3}(\.\d*)?")
SYMBOLS = "$%£¥€₹"
WITH_UNIT = re.compile(r"-?\d[\d.,]* ?(°[CF]?|[mk]?g|[mck]?m|ml|lbs?|mph|min|hours|years)\n")
SWAP_MARKS = str.maketrans(".,", ",.")


def number_columns(
    columns: list[pd.Series], decimal: str | None, notes: list[str]
) -> dict[str, pd.Series]:
    """Those of the columns that hold only numbers, as numbers."""
    typed = [(column, "\n".join(column.tolist())) for column in columns]
    read = [(column, text, reading) for column, text in typed if (reading := readings_of(text))]
    # Columns that can be read one way only settle the others: 0.5 shows what 1.234 means.
    marks = {mark for *_, reading in read if len(reading) == 1 for mark in reading}
    decimal = decimal or (marks.pop() if len(marks) == 1 else None)

    found, changes = {}, dict[str, list[str]]()
    for column, text, reading in read:
        name, mark = str(column.name), _decimal_mark(column, reading, decimal, notes)
        numbers = pd.Series(reading[mark], index=column.index)
        found[name] = numbers.astype("int64") if is_whole(numbers) else numbers
        for change in _changes(text, mark):
            changes.setdefault(change, []).append(name)
    notes.extend(f"{change} in: {listed(names)}." for change, names in changes.items())
    return found


def readings_of(text: str) -> dict[str, np.ndarray]:
    """The lines of a text as numbers, for each decimal mark that makes numbers of them all."""
    if "_" in text:  # Python reads 1_2 as 12.
        return {}
    if sign := _sign(text):
        text = text.replace(sign, "")
    readings = {}
    for mark, spelled in ((".", text), (",", text.translate(SWAP_MARKS))):
        values = spelled.split("\n")
        with suppress(ValueError):
            try:
                readings[mark] = np.fromiter(map(float, values), float)
            except ValueError:
                readings[mark] = np.fromiter(map(_number, values), float)
    return readings


def _number(text: str) -> float:
    """The value of 1234.5, 1,234.5, (12) or 12-. Anything else raises ValueError."""
    text = re.sub(r"^\((.*)\)$|^(.*)-$|^[-\u2212\u2013] ?(.*)", r"-\1\2\3", text.strip())
    return float(re.sub(r"[^-\d.]", "", text) if GROUPED.fullmatch(text) else text)


def _sign(text: str) -> str:
    """The unit that every line ends in, or a currency or per cent sign that any line has."""
    first = WITH_UNIT.match(text)
    if first and text.count(f"{first[1]}\n") == text.count("\n") and text.endswith(first[1]):
        return first[1]
    return next((symbol for symbol in SYMBOLS if symbol in text), "")


def _decimal_mark(
    column: pd.Series, reading: dict[str, np.ndarray], decimal: str | None, notes: list[str]
) -> str:
    if len(reading) == 1 or np.array_equal(reading["."], reading[","], equal_nan=True):
        return next(iter(reading))
    place = int(np.argmax(np.not_equal(reading["."], reading[","])))
    value = column.iloc[place]
    if decimal is None and "," in value:
        raise TableError(
            f"{first_cell(column, value)}, which could be {reading['.'][place]:g} or "
            f"{reading[','][place]:g}. Give {option('decimal', '.')} for the first, "
            f"or {option('decimal', ',')} for the second."
        )
    if decimal is None:
        notes.append(
            f"{first_cell(column, value)}, read with a decimal point. "
            f"If it means {reading[','][place]:g}, give {option('decimal', ',')}."
        )
    return decimal or "."


def _changes(text: str, mark: str) -> list[str]:
    """What was assumed in making numbers of the lines of this text."""
    changes = ["Read decimal commas"] if mark == "," and "," in text else []
    if re.search(rf"[{mark.translate(SWAP_MARKS)} '\u2019](?<=\d.)\d", text):
        changes.append("Removed thousands separators")
    if sign := _sign(text):
        changes.append(f"Removed the {'sign' if sign in SYMBOLS else 'unit'} {sign}")
    if "(" in text:
        changes.append("Read numbers in brackets as negative")
    return changes


def is_whole(numbers: pd.Series) -> bool:
    return bool(((numbers.round() == numbers) & (numbers.abs() < 2**53)).all())
