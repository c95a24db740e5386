"""From a text file or a workbook to lines of cells. Every cell is text; none is interpreted."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections import Counter
from pathlib import Path
from typing import Any

import charset_normalizer

from dtlearn.tables.messages import TableError, choose, listed, option, plural, quoted

MOST_MEGABYTES = 50
MOST_CELLS = 5_000_000
MOST_COLUMNS = 2_000

ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252"}  # strictest first
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}
# Control characters, and the colour codes that a terminal starts with one.
INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\ufeff]((?<=\x1b)\[[0-9;]*m)?")

Lines = dict[int, list[str]]  # line number -> cells


def read_lines(file: Path, separator: str | None, sheet: str | None, notes: list[str]) -> Lines:
    """The lines of a file that hold anything, with the padding taken off their cells."""
    if not file.is_file():
        raise TableError(f"There is no file {quoted(file.name)} there. Check the name and folder.")
    check_limit(file.stat().st_size / 1e6, MOST_MEGABYTES, "MB")
    data = file.read_bytes()
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise TableError("This is an old or locked Excel file. Save it as plain .xlsx or as CSV.")
    if data.startswith(b"PK\x03\x04"):
        typed = _workbook_lines(data, sheet, notes)
    else:
        typed = _text_lines(data, separator, notes)
    lines = {line: bare for line, cells in typed.items() if any(bare := _unpadded(cells))}
    if not lines:
        raise TableError(f"{file.name} is empty. Save the table again.")
    if padded := [line for line, cells in lines.items() if cells != typed[line]]:
        notes.append(f"Removed extra spaces from cells on {numbered(padded)}.")
    last = max(lines)
    if empty := [line for line in typed if line < last and line not in lines]:
        notes.append(f"Skipped empty {numbered(empty)}.")
    return lines


def _unpadded(cells: list[str]) -> list[str]:
    whole = "".join(cells)
    return cells if whole.split() == [whole] else [" ".join(cell.split()) for cell in cells]


def numbered(lines: list[int]) -> str:
    return f"line {lines[0]}" if len(lines) == 1 else f"lines {listed(lines, 5)}"


def check_limit(amount: float, most: int, unit: str) -> None:
    if amount > most:
        raise TableError(f"The table is over the limit of {most:,} {unit}. Use a part of it.")


def _visible(text: str, notes: list[str]) -> str:
    """Text without control characters, and with one spelling for each accented letter."""
    text, removed = INVISIBLE.subn("", text)
    if removed and (note := "Removed invisible control characters.") not in notes:
        notes.append(note)
    return unicodedata.normalize("NFC", text)


def _text_lines(data: bytes, separator: str | None, notes: list[str]) -> Lines:
    # The library ranks by likeness to prose, which a table lacks. So take the strictest that fits.
    fitting = charset_normalizer.from_bytes(
        data, cp_isolation=[*ENCODINGS], threshold=float("inf"), preemptive_behaviour=False
    )
    decoded = min(fitting, key=lambda match: [*ENCODINGS].index(match.encoding), default=None)
    if decoded is None:
        raise TableError(
            "This file is not text in UTF-8, UTF-16 or Windows-1252. Save it as CSV UTF-8."
        )
    text = _visible(str(decoded), notes)
    check_limit(max(text.count("\n"), text.count("\r")), MOST_CELLS // 5, "lines")
    source = io.StringIO(text, newline=None).readlines()
    if stated := re.match(r'"?sep=(.)"?[,;\t]*[\r\n]', text, re.IGNORECASE):
        separator, source[0] = separator or stated[1], "\n"
    separator = "\t" if separator in ("tab", "\\t") else separator or _separator(source)
    if len(separator) != 1 or separator in '"\r\n':
        raise TableError(f"The separator must be one character, as in {option('separator', ';')}.")
    check_limit(text.count(separator) + len(source), MOST_CELLS, "cells")
    between = SEPARATORS.get(separator, quoted(separator))
    notes.append(f"Read as {ENCODINGS[decoded.encoding]} text with {between} between cells.")

    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    lines, done = {}, 0
    try:
        for cells in reader:
            if reader.line_num > done + 1:  # A quote left open would swallow the rows below it.
                whole = source[done : reader.line_num]
                next(csv.reader(whole, reader.dialect, strict=True))
            lines[done + 1], done = cells, reader.line_num
    except csv.Error:
        raise TableError(
            f'Line {done + 1} has a quote mark (") that is never closed, or a cell of more than '
            f"{csv.field_size_limit():,} characters. Correct that line."
        ) from None
    return lines


def _separator(source: list[str]) -> str:
    """The separator that cuts the most lines into the same number of cells."""
    sample = [line[:20_000] for line in source[:300]]

    def agreeing(separator: str) -> int:
        rows = (next(csv.reader([line], delimiter=separator)) for line in sample)
        return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)

    return max(SEPARATORS, key=agreeing)


def _workbook_lines(data: bytes, sheet: str | None, notes: list[str]) -> Lines:
    import openpyxl  # Slow to import, and most tables are text.

    try:
        unzipped = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        check_limit(unzipped / 1e6, MOST_MEGABYTES, "MB when unzipped")
        with warnings.catch_warnings(action="ignore"):  # They are about styles, not values.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            names = [page.title for page in book.worksheets if page.sheet_state == "visible"]
            wanted = names if sheet is None else [choose(sheet, book.sheetnames, "sheet")]
            sheets = {name: _sheet_lines(book[name], notes) for name in wanted}
        name = max(sheets, key=lambda name: sum(map(len, sheets[name].values())))
    except TableError:
        raise
    except Exception as error:  # A damaged workbook can fail in zipfile, XML or openpyxl.
        raise TableError("This is not a readable .xlsx file. Save it as .xlsx or CSV.") from error
    notes.append(f"Read the sheet {quoted(name)}.")
    if others := [other for other in wanted if other != name]:
        notes[-1] += (
            f" It is the largest of {plural(len(wanted), 'sheet')}; "
            f"for another, give {option('sheet', others[0])}."
        )
    return sheets[name]


def _sheet_lines(page: Any, notes: list[str]) -> Lines:
    page.reset_dimensions()  # The size that a sheet states for itself is often wrong.
    lines, width = {}, 0
    for line, values in enumerate(page.iter_rows(values_only=True), start=1):
        if values.count(None) < len(values):
            lines[line] = [_cell_text(value, notes) for value in values]
            width = max(width, len(values))
        check_limit(max(width * len(lines), line), MOST_CELLS, "cells")
    full = {line: cells + [""] * (width - len(cells)) for line, cells in lines.items()}
    return {line: full.get(line, []) for line in range(1, max(full, default=0) + 1)}


def _cell_text(value: object, notes: list[str]) -> str:
    if isinstance(value, str):
        return _visible(value, notes)
    text = "" if value is None else str(value)
    # A fourth decimal keeps the number 1.234 from being taken for 1,234.
    return text + "0" if isinstance(value, float) and text[-4:-3] == "." else text
