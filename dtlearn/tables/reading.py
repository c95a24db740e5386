"""Read a table as someone saved it, and say what was assumed."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from dtlearn.tables.files import read_lines
from dtlearn.tables.layout import find_table
from dtlearn.tables.messages import TableError, choose_all, plural, report
from dtlearn.tables.values import convert


def read_table(
    path: str | Path,
    *,
    sheet: str | None = None,
    separator: str | None = None,
    header_line: int | None = None,
    decimal: str | None = None,
    missing: Iterable[object] = (),
    text: Iterable[str] = (),
) -> pd.DataFrame:
    """Read a CSV, TSV or xlsx file, and print what was assumed, changed or left out.

    Most files need none of the options. A message names the one to give when it is needed.

    sheet: the sheet of a workbook to read, if not the largest.
    separator: the character between cells.
    header_line: the line with the column names, counting from 1; 0 if there is none.
    decimal: "." or ",", for numbers such as 1,234 that can be read both ways.
    missing: more values that mean missing, such as ["unknown", "-999"].
    text: columns to keep exactly as they were typed.
    """
    if not isinstance(path, str | Path):
        raise TableError('read_table takes the name of a file, as in read_table("survey.csv").')
    if decimal not in (None, ".", ","):
        raise TableError(f'The decimal mark must be "." or ",", not {decimal!r}.')
    file, notes = Path(path).expanduser(), list[str]()
    cells = find_table(read_lines(file, separator, sheet, notes), header_line, notes)
    blanks = {missing} if isinstance(missing, str) else set(map(str, missing))
    table = convert(cells, decimal, blanks, choose_all(text, cells.columns), notes)
    rows, columns = table.shape
    report(f"{file.name}: {plural(rows, 'row')}, {plural(columns, 'column')}.", notes)
    return table
