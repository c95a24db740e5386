"""The kinds of question that a node can ask about one column.

`branch_of` is the one rule for where a row goes. It takes a column's values, with NaN for a missing
number and a code for each category, and gives each row's position in `branches`.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

LEFT, RIGHT, PRESENT, MISSING = "<=", ">", "present", None
NO_BRANCH = -1


class Group(tuple):
    """Several categories that share a branch."""


@dataclass
class Threshold:
    """Is the number at most `threshold`? `missing` is the side for rows without one, if any."""

    column: int
    threshold: float
    between: tuple[float, float] | None = None  # the two values that it separates
    missing: str | None = None
    kind, branches = "threshold", (LEFT, RIGHT)

    def branch_of(self, values: np.ndarray) -> np.ndarray:
        if_missing = self.branches.index(self.missing) if self.missing else NO_BRANCH
        goes_right = values > self.threshold  # False counts as 0, and True as 1
        return np.where(np.isnan(values), if_missing, goes_right)


@dataclass
class Presence:
    """Is the number there, or is it missing?"""

    column: int
    kind, branches = "presence", (PRESENT, MISSING)

    def branch_of(self, values: np.ndarray) -> np.ndarray:
        return np.isnan(values).astype(int)


@dataclass
class Categories:
    """Which of these groups of categories is it in? In ID3, each group is one category."""

    column: int
    names: list[Any]  # each category of the column, by its code
    groups: list[list[int]]  # the codes that go down each branch
    kind = "category"

    @property
    def branches(self) -> list[Any]:
        name = self.names.__getitem__
        return [Group(map(name, group)) if group[1:] else name(group[0]) for group in self.groups]

    def branch_of(self, values: np.ndarray) -> np.ndarray:
        branch = np.full(len(self.names) + 1, NO_BRANCH)  # The extra place is for a new category.
        for position, group in enumerate(self.groups):
            for code in group:
                branch[code] = position
        return branch[values.astype(int)]


Question = Threshold | Presence | Categories


def midpoint(lower: float, upper: float) -> float:
    """Halfway as on paper: 0.4 for 0.1 and 0.7, where floats alone give 0.39999999999999997."""
    decimals = 14 - math.floor(math.log10(max(upper, -lower)))  # 15 digits in all
    middle = round(lower / 2 + upper / 2, max(decimals, 1))
    return middle if lower <= middle < upper else lower  # There may be no float between the two.
