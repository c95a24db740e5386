"""Find the table among a file's lines: below any title, above any totals, with or without names."""

import re
from collections import Counter
from itertools import islice, zip_longest
from typing import NamedTuple

import pandas as pd

from dtlearn.tables.files import MOST_COLUMNS, Lines, check_limit, numbered
from dtlearn.tables.messages import TableError, distinct_names, listed, option, plural, quoted
from dtlearn.tables.values import BLANKS, FEW, NOT_AVAILABLE, NUMBER_LIKE

SAMPLE = 300  # Rows enough to tell what a column holds.
TOTAL = re.compile(r"(grand )?(totals?|sum|average|mean):?", re.IGNORECASE)
REMARK = re.compile(r"#|\*|(notes?|sources?|exported|generated|created)\b.*:", re.IGNORECASE)
RULER = re.compile(r"[-=:+]{3,}")  # A line of these only draws a rule across the table.


class Clues(NamedTuple):
    """How many of a line's cells suggest that it holds names, and how many that it is a row."""

    over_numbers: int  # words above a column of numbers
    names: int  # those, and words that a column of repeating values never uses
    row: int  # numbers above numbers, and values that come again below


def find_table(lines: Lines, header_line: int | None, notes: list[str]) -> pd.DataFrame:
    """The table's cells as text, with its line numbers as the index."""
    check_limit(max(map(_filled, islice(lines.values(), SAMPLE))), MOST_COLUMNS, "columns")
    rows = _without_surroundings(lines, header_line)
    first = next(iter(rows))
    has_names = _holds_names(first, rows) if header_line is None else header_line > 0
    header = rows.pop(first) if has_names else []
    if has_names:
        notes.append(f"Line {first} names the columns: {listed(filter(None, header))}.")
        if header_line is None and not _clues(header, *islice(rows.values(), SAMPLE)).names:
            notes[-1] += f" If it is a row, give {option('header_line', 0)}."
        rows = {line: cells for line, cells in rows.items() if cells != header}
        if not rows:
            raise TableError(
                f"There are no rows below the column names on line {first}. Add the rows."
            )
        for _ in range(2):  # Survey tools put two such lines under the names.
            if _holds_units(*islice(rows.values(), SAMPLE)):
                del rows[next(iter(rows))]
        if _starts_with_row_names(header, rows):
            notes.append(f"Line {first} is one cell short, so each row starts with its own name.")
            header = ["", *header]
    else:
        notes.append(
            f"Line {first} is read as a row, and the columns are called column 1, column 2 and "
            f"so on. If it holds their names, give {option('header_line', first)}."
        )
    if others := [line for line in lines if line not in rows and line != first]:
        notes.append(
            f"Left out {numbered(others)}, taken for titles, units, totals or notes: "
            f"{listed((quoted(' '.join(filter(None, lines[line]))) for line in others), 3)}."
        )
    return _columns(header, rows, notes)


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _without_surroundings(lines: Lines, header_line: int | None) -> Lines:
    """The lines from the table's first to its last."""
    numbers = [
        n for n, cells in lines.items() if not all(map(RULER.fullmatch, filter(None, cells)))
    ]
    wide = [lines[line] for line in numbers[:SAMPLE] if _filled(lines[line]) > 1]
    if not wide:
        raise TableError(
            "No line has two cells, and a table needs a feature and a label. Put commas, "
            f"semicolons or tabs between the cells, or give {option('separator', ' ')}."
        )
    width = Counter(map(len, wide)).most_common(1)[0][0]
    usual = Counter(map(_filled, wide)).most_common(1)[0][0]
    numbers = [n for n in numbers if len(lines[n]) == width or not lines[n][0].startswith("#")]

    def rows_from(place: int) -> list[list[str]]:
        return [lines[line] for line in numbers[place : place + SAMPLE]]

    def is_title(place: int) -> bool:
        cells, *below = rows_from(place)
        under, apart = _clues(*below), numbers[place + 1] > numbers[place] + 1
        above_names = under.names > 0 and under.row == 0
        if apart and above_names and (under.over_numbers or len(cells) != width):
            return True
        if _filled(cells) >= usual or (len(cells) == width and _clues(cells, *below).row):
            return False
        return above_names or _filled(cells) <= usual / 2 or bool(REMARK.match(cells[0]))

    def is_footer(place: int) -> bool:
        line, cells = numbers[place], lines[numbers[place]]
        words = [cell for cell in cells if cell and not NUMBER_LIKE.fullmatch(cell)]
        if len(words) == 1 and TOTAL.fullmatch(words[0]):
            return not any(words[0] in lines[above] for above in numbers[:place])
        apart = line > numbers[place - 1] + 1 and len(cells) != width
        alone = _filled(cells) == 1 and (len(cells) < width or (usual > 2 and not cells[-1]))
        return apart or alone or (_filled(cells) < usual and bool(REMARK.match(cells[0])))

    if header_line and header_line not in numbers:
        raise TableError(f"Line {header_line} holds no column names. The first line is line 1.")
    start, end = numbers.index(header_line) if header_line else 0, len(numbers) - 1
    while not header_line and start < min(end, 50) and is_title(start):
        start += 1
    while end > max(start, len(numbers) - 50) and is_footer(end):
        end -= 1
    return {line: lines[line] for line in numbers[start : end + 1]}


def _clues(cells: list[str], *below: list[str]) -> Clues:
    over_numbers = unused = row = 0
    for cell, column in zip(cells, zip_longest(*below, fillvalue=""), strict=False):
        values = [value.casefold() for value in column]
        values = [value for value in values if value not in BLANKS and value not in NOT_AVAILABLE]
        if cell in BLANKS or cell.casefold() in NOT_AVAILABLE or not values:
            continue
        numbers = sum(bool(NUMBER_LIKE.fullmatch(value)) for value in values[:20])
        if cell.casefold() in values or (numbers and NUMBER_LIKE.fullmatch(cell)):
            row += 1
        elif numbers > len(values[:20]) / 2:
            over_numbers += 1
        elif len(set(values)) <= len(values) / 2:
            unused += 1
    return Clues(over_numbers, over_numbers + unused, row)


def _holds_names(line: int, rows: Lines) -> bool:
    cells, *below = islice(rows.values(), SAMPLE)
    clues = _clues(cells, *(other for other in below if other != cells))
    repeated = cells in below and not clues.over_numbers
    if clues.names >= 2 * clues.row and not repeated:
        return True
    if not clues.names or (clues.row > 2 * clues.names and not NUMBER_LIKE.fullmatch(cells[0])):
        return False
    raise TableError(
        f"Line {line} ({listed(cells)}) could be the column names or the first row. "
        f"Give {option('header_line', line)} for names, or {option('header_line', 0)} for a row."
    )


def _holds_units(cells: list[str], *below: list[str]) -> bool:
    """Whether the line under the names holds only such things as "cm", "kg" and "-"."""
    clues = _clues(cells, *below)
    only_dashes = set(cells) <= {"", "-"} and not any("-" in other for other in below)
    return bool(below) and not clues.row and (clues.over_numbers > 0 or only_dashes)


def _starts_with_row_names(header: list[str], rows: Lines) -> bool:
    """Whether every row has one more cell than the header, and a first cell of its own, as in R."""
    return (
        all(len(cells) == len(header) + 1 for cells in rows.values())
        and any(cells[-1] for cells in rows.values())
        and len({cells[0] for cells in rows.values() if "." not in cells[0]}) == len(rows) > FEW
    )


def _columns(header: list[str], rows: Lines, notes: list[str]) -> pd.DataFrame:
    """The rows cut into named columns. Every row must fit."""
    width = len(header) or Counter(map(len, rows.values())).most_common(1)[0][0]
    needed = max((place for place, name in enumerate(header, start=1) if name), default=width)
    check_limit(width, MOST_COLUMNS, "columns")
    for line, cells in rows.items():
        if len(cells) != width:
            if len(cells) < needed or any(cells[width:]):
                raise TableError(
                    f"Line {line} has {plural(len(cells), 'cell')} ({listed(cells)}), but the "
                    f"table has {plural(needed, 'column')}. Give every row one cell a column, "
                    "and put quote marks around a value that holds the separator."
                )
            rows[line] = (cells + [""] * width)[:width]
    table = pd.DataFrame(list(rows.values()), index=list(rows), dtype=object)
    names, kept, empty = header or [""] * width, [], []
    for place, name in enumerate(names):
        used = [] if name else table.index[table[place] != ""].tolist()
        if not name and not used:
            empty.append(place + 1)
        elif header and not name and len(used) < len(table) / 2:
            notes.append(f"Left out column {place + 1}: no name, and only on {numbered(used)}.")
        else:
            kept.append(place)
    if empty:
        notes.append(f"Left out empty column{'s' * (len(empty) > 1)} {listed(empty)}.")
    names = distinct_names((names[place] for place in kept), notes if header else [])
    return table[kept].set_axis(names, axis="columns")
