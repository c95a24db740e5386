"""An instructor's pages and spreadsheets, written over nothing unasked."""

import csv
import io
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from dtlearn import course
from dtlearn.show import words
from dtlearn.show.view import templates

TEMPLATES = templates("dtlearn.teach")
TEMPLATES.globals.update(words=words, KINDS=course.kinds())


def check_free(folder: Path, names: Iterable[str], overwrite: bool) -> None:
    """Refuse, before any work is done, if one of these files cannot or may not be written."""
    for path in (folder / name for name in names):
        if os.path.lexists(path) and not overwrite:
            raise ValueError(f"{path} exists. Choose another --out, or add --overwrite.")
        if path.is_dir():
            raise ValueError(f"{path} is a folder. Move it, or choose another --out.")
        for above in path.parents:
            if above.is_file():
                raise ValueError(f"{above} is a file, not a folder. Choose another --out.")


def write(folder: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode("utf-8", errors="backslashreplace"))


def spreadsheet(rows: Iterable[Iterable[Any]]) -> str:
    """CSV text. The byte order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    cells = ([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(cells)
    return "\ufeff" + text.getvalue()


def _as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet reading =1+1 as a formula, 007 as 7 or 1-2 as a date.

    In many countries Excel also starts a new cell at a semicolon.
    """
    return cell and re.sub(r"^(?=[\W\d])|(?<=;)(?=[\s\"]*[-=+@])", "'", words.name(cell))
