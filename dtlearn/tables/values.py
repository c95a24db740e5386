"""Decide what the text in each column means: numbers, categories or missing values."""

import re
import unicodedata
from collections import Counter
from contextlib import suppress
from itertools import product

import numpy as np
import pandas as pd

from dtlearn.tables.messages import TableError, counted, listed, option, quoted

BLANKS = {"", "?", "#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}
NOT_AVAILABLE = {"na", "n/a", "n.a.", "nan", "null", "-", "--", "\u2013", "\u2014", "."}
FEW = 5  # A column with no more different numbers than this may be codes, not a measurement.

YES_NO = dict.fromkeys(["yes", "true", "y", "t", "1"], "true")
YES_NO |= dict.fromkeys(["no", "false", "n", "f", "0"], "false")

NUMBER_LIKE = re.compile(r"\W*\d[\d\W]*([eEtT][-+]?\d[\d:.]*)?")  # Dates and times, too.
GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([, '\u2019]\d{2,3})*[, '\u2019]\d{3}(\.\d*)?")
SYMBOLS = "$%£¥€₹"
WITH_UNIT = re.compile(r"-?\d[\d.,]* ?(°[CF]?|[mk]?g|[mck]?m|ml|lbs?|mph|min|hours|years)\n")
SWAP_MARKS = str.maketrans(".,", ",.")


def convert(
    cells: pd.DataFrame, decimal: str | None, missing: set[str], text: set[str], notes: list[str]
) -> pd.DataFrame:
    """A table of text as numbers and categories. Its index holds the line numbers."""
    blanks = BLANKS | missing
    no_number = blanks | {spelling for word in NOT_AVAILABLE for spelling in _in_any_case(word)}
    filled = {name: cells[name][~cells[name].isin(no_number)] for name in cells if name not in text}
    if codes := [name for name, column in filled.items() if _are_codes(column)]:
        notes.append(f"Kept as text, since a leading zero marks a code: {listed(codes)}.")
        text = text | set(codes)
    numbers = _number_columns([filled[name] for name in filled if name not in text], decimal, notes)
    columns = {name: column.reindex(cells.index) for name, column in numbers.items()}

    # NA is missing among words only if the number columns use it too.
    blanks |= {value for name in columns for value in cells[name][columns[name].isna()].unique()}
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


def _number_columns(
    columns: list[pd.Series], decimal: str | None, notes: list[str]
) -> dict[str, pd.Series]:
    """Those of the columns that hold only numbers, as numbers."""
    typed = [(column, "\n".join(column.tolist())) for column in columns]
    read = [(column, text, reading) for column, text in typed if (reading := _readings(text))]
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


def _number(text: str) -> float:
    """The value of 1234.5, 1,234.5, (12) or 12-. Anything else raises ValueError."""
    text = re.sub(r"^\((.*)\)$|^(.*)-$|^[-\u2212\u2013] ?(.*)", r"-\1\2\3", text.strip())
    return float(re.sub(r"[^-\d.]", "", text) if GROUPED.fullmatch(text) else text)


def _in_any_case(word: str) -> set[str]:
    return set(map("".join, product(*zip(word, word.upper(), strict=True))))


def _are_codes(column: pd.Series) -> bool:
    """Whether these are postcodes or the like: five or more digits each, and some start with 0."""
    digits = all(value.isdigit() and len(value) >= 5 for value in column)
    return digits and any(value.startswith("0") for value in column)


def _sign(text: str) -> str:
    """The unit that every line ends in, or a currency or per cent sign that any line has."""
    first = WITH_UNIT.match(text)
    if first and text.count(f"{first[1]}\n") == text.count("\n") and text.endswith(first[1]):
        return first[1]
    return next((symbol for symbol in SYMBOLS if symbol in text), "")


def _readings(text: str) -> dict[str, np.ndarray]:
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


def _decimal_mark(
    column: pd.Series, reading: dict[str, np.ndarray], decimal: str | None, notes: list[str]
) -> str:
    if len(reading) == 1 or np.array_equal(reading["."], reading[","], equal_nan=True):
        return next(iter(reading))
    place = int(np.argmax(np.not_equal(reading["."], reading[","])))
    value = column.iloc[place]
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


def is_whole(numbers: pd.Series) -> bool:
    return bool(((numbers.round() == numbers) & (numbers.abs() < 2**53)).all())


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


def _words(column: pd.Series, notes: list[str]) -> pd.Series:
    """A column of categories, each in its commonest spelling. Among yes and no, Y and 1 are yes."""
    counts = Counter(column.dropna().tolist())
    meaning = {value: _plain(value) for value, _ in counts.most_common()}
    plain = set(meaning.values()) - NOT_AVAILABLE
    if plain <= YES_NO.keys() and plain & {"yes", "no", "true", "false"}:
        words_first = sorted(meaning, key=lambda value: len(value) == 1)
        meaning = {value: YES_NO.get(meaning[value], meaning[value]) for value in words_first}
    else:
        _check_for_numbers(column, counts, notes)
    usual: dict[str, str] = {}
    spelling = {value: usual.setdefault(meant, value) for value, meant in meaning.items()}
    if changed := [
        f"{quoted(old)} as {quoted(new)}" for old, new in spelling.items() if old != new
    ]:
        notes.append(f"In {column.name}, read {listed(changed, 4)}.")
    if kept := [value for key, value in usual.items() if key in ("na", "n/a", "nan", "null")]:
        notes.append(
            f"In {column.name}, {quoted(kept[0])} is kept as a value. "
            f"If it means missing, give {option('missing', kept[0], many=True)}."
        )
    if set(map(_plain, usual.values())) == {"true", "false"}:
        return column.map({value: meant == "true" for value, meant in meaning.items()})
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
    readings = {value: _readings(value) for value in values}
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
