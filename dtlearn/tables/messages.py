"""The one error that reading or preparing a table raises, and wording that the reports share."""

import json
from collections.abc import Iterable
from difflib import get_close_matches

import pandas as pd

MOST_NOTES = 30


class TableError(ValueError):
    """A table cannot be used as it is. The message names the cause and the fix."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows. The fault is in the table, so the reader's own lines are noise."""
        return [f"TableError: {self}"]


def report(heading: str, notes: list[str]) -> None:
    """Print what was assumed, changed or left out."""
    if len(notes) > MOST_NOTES + 1:
        notes = [*notes[:MOST_NOTES], f"There are {len(notes) - MOST_NOTES:,} more such notes."]
    print("\n- ".join([heading, *notes]))


def choose(name: object, names: Iterable[str], what: str = "column") -> str:
    """The one of `names` that `name` means, whatever its letter case and padding."""
    known, wanted = list(names), str(name)
    if wanted in known:
        return wanted
    folded = {each.strip().casefold(): each for each in known}
    key = wanted.strip().casefold()
    if key in folded:
        return folded[key]
    close = get_close_matches(key, folded, n=1)
    guess = f" Did you mean {quoted(folded[close[0]])}?" if close else ""
    choices = listed(known, 20)
    raise TableError(f"There is no {what} {quoted(wanted)}.{guess} Choose from: {choices}.")


def choose_all(wanted: Iterable[object], names: Iterable[str]) -> set[str]:
    """`choose` for a list of column names, or for one name on its own."""
    return {choose(name, names) for name in ([wanted] if isinstance(wanted, str) else wanted)}


def distinct_names(columns: Iterable[object], notes: list[str]) -> list[str]:
    """A name of its own for every column: blank and repeated names get the column's number."""
    given = [str(column) for column in columns]
    taken, seen, names = set(given), set(), []
    for place, name in enumerate(given, start=1):
        if not name or name in seen:
            why = f"repeats the name {quoted(name)}" if name else "has no name"
            name = f"{name} (column {place})" if name else f"column {place}"
            while name in taken:
                name += "'"
            notes.append(f"Column {place} {why}, so it is called {quoted(name)}.")
        seen.add(name)
        names.append(name)
    return names


def option(name: str, value: object, *, many: bool = False) -> str:
    """An option as it is typed in Python and, in brackets, at the command line."""
    typed = json.dumps(value, ensure_ascii=False)
    return f"{name}={f'[{typed}]' if many else typed} (--{name.replace('_', '-')} {typed})"


def first_cell(column: pd.Series, value: str) -> str:
    """Where a value first comes in a column whose index holds the line numbers."""
    return f"Line {(column == value).idxmax()} has {quoted(value)} in {column.name}"


def quoted(value: object) -> str:
    text = str(value)
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def plural(count: int, one: str, many: str = "") -> str:
    """1 row, 1,200 rows, 2 leaves."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listed(items: Iterable[object], most: int = 8) -> str:
    """A list that stays short: "a, b, c and 4 more"."""
    words = [quoted(item)[1:-1] for item in items]
    more = f" and {len(words) - most:,} more" if len(words) > most else ""
    return ", ".join(words[:most]) + more
