"""The one error that reading or preparing a table raises, and wording that its messages share."""

from collections.abc import Iterable
from difflib import get_close_matches


class TableError(ValueError):
    """A table cannot be used as it is. The message names the cause and the fix."""


def choose(name: object, names: Iterable[object], what: str) -> str:
    """The one of `names` that `name` means, whatever its letter case and padding."""
    known = [str(each) for each in names]
    wanted = str(name)
    if wanted in known:
        return wanted
    folded = {each.strip().casefold(): each for each in known}
    key = wanted.strip().casefold()
    if key in folded:
        return folded[key]
    close = get_close_matches(key, folded, n=1)
    guess = f" Did you mean {folded[close[0]]!r}?" if close else ""
    raise TableError(f"There is no {what} {wanted!r}.{guess} Choose from: {listed(known, 20)}.")


def listed(items: Iterable[object], most: int = 5) -> str:
    """'a, b, c and 4 more': a list that stays short."""
    words = [str(item) for item in items]
    more = f" and {len(words) - most:,} more" if len(words) > most else ""
    return ", ".join(words[:most]) + more
