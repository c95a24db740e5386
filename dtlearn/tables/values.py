"""Decide what the text in each column means: numbers, categories or missing values."""

import re
import unicodedata
from collections import Counter
from itertools import product

import pandas as pd

from dtlearn.tables.messages import TableError, first_cell, listed, option, plural, quoted
from dtlearn.tables.numbers import number_columns, readings_of

BLANKS = {"", "?", "#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}
NOT_AVAILABLE = {"na", "n/a", "n.a.", "nan", "null", "-", "--", "\u2013", "\u2014", "."}
FEW = 5  # A column with no more different numbers than this may be codes, not a measurement.

YES_NO = dict.fromkeys(["yes", "true", "y", "t", "1"], "true")
YES_NO |= dict.fromkeys(["no", "false", "n", "f", "0"], "false")

NUMBER_LIKE = re.compile(r"\W*\d[\d\W]*([eEtT][-+]?\d[\d:.]*)?")  # Dates and times, too.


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
    numbers = number_columns([filled[name] for name in filled if name not in text], decimal, notes)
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


def _in_any_case(word: str) -> set[str]:
    return set(map("".join, product(*zip(word, word.upper(), strict=True))))


def _are_codes(column: pd.Series) -> bool:
    """Whether these are postcodes or the like: five or more digits each, and some start with 0."""
    digits = all(value.isdigit() and len(value) >= 5 for value in column)
    return digits and any(value.startswith("0") for value in column)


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
    readings = {value: readings_of(value) for value in values}
    mark = max(".,", key=lambda mark: sum(mark in reading for reading in readings.values()))
    words = [value for value in values if mark not in readings[value]]
    strays, numbers = sum(counts[word] for word in words), len(values) - len(words)
    if strays >= total * 3 / 4:
        return
    if not words:
        raise TableError(f"{column.name} mixes currency or per cent signs. Use one throughout.")
    problem = (
        f"{first_cell(column, words[0])}, but {plural(total - strays, 'cell')} there hold numbers"
    )
    if strays == 1 < total - 2 or (numbers > FEW and (len(words) <= 3 or strays <= total / 10)):
        raise TableError(
            f"{problem}. Correct the cell, or give {option('missing', words[0], many=True)} to "
            f"read it as missing, or {option('text', column.name, many=True)} for categories."
        )
    notes.append(f"{problem}. The whole column is read as categories.")
