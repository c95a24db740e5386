"""Everyday stories for exam tables, and random tables that fit them."""

from dataclasses import dataclass
from itertools import product
from random import Random
from typing import Any

import pandas as pd


@dataclass(frozen=True)
class Theme:
    """Each feature lists its values from the one that most suggests No to the one for Yes.

    Every theme has two features of three values and two of two, so that all take the same work.
    `number` stands in for the first feature in a table with a number column.
    """

    story: str
    label: str
    features: dict[str, str]
    number: tuple[str, list[int]]

    def values(self, numeric: bool) -> dict[str, list[Any]]:
        values: list[tuple[str, list[Any]]] = [(f, v.split()) for f, v in self.features.items()]
        return dict([self.number, *values[1:]] if numeric else values)


THEMES = {
    "bus": Theme(
        "A commuter noted whether the morning bus was late.",
        "Late",
        {
            "Traffic": "Light Medium Heavy",
            "Weather": "Dry Rain Snow",
            "Roadworks": "Absent Present",
            "Day": "Weekend Weekday",
        },
        ("Passengers", [10, 20, 35, 50]),
    ),
    "cafe": Theme(
        "A café noted whether each new customer came back.",
        "Came back",
        {
            "Wait": "Long Medium Short",
            "Coffee": "Poor Fair Good",
            "Price": "High Low",
            "Room": "Noisy Quiet",
        },
        ("Minutes waited", [15, 10, 6, 2]),
    ),
    "film": Theme(
        "A viewer noted whether they watched each film to the end.",
        "Finished",
        {
            "Length": "Long Medium Short",
            "Reviews": "Poor Mixed Good",
            "Start": "Late Early",
            "Company": "Alone Friends",
        },
        ("Minutes", [170, 140, 110, 90]),
    ),
    "garden": Theme(
        "A gardener noted whether each plant flowered.",
        "Flowered",
        {
            "Light": "Shade Partial Full",
            "Soil": "Clay Sand Loam",
            "Watering": "Rare Regular",
            "Spot": "Windy Sheltered",
        },
        ("Hours of sun", [2, 4, 7, 9]),
    ),
    "phone": Theme(
        "A shop noted whether each used phone sold within a week.",
        "Sold",
        {
            "Price": "High Medium Low",
            "Screen": "Cracked Scratched Perfect",
            "Battery": "Worn Good",
            "Charger": "Lost Included",
        },
        ("Price", [300, 220, 150, 100]),
    ),
    "quiz": Theme(
        "A tutor noted whether each student passed a quiz.",
        "Passed",
        {
            "Study": "Little Some Plenty",
            "Lectures": "Few Most All",
            "Sleep": "Poor Good",
            "Homework": "Skipped Done",
        },
        ("Hours studied", [1, 3, 6, 8]),
    ),
}


def invent(theme: Theme, n_rows: int, numeric: bool, random: Random) -> tuple[pd.DataFrame, list]:
    """A table with the label last, and the possible rows that it leaves out.

    Each value earns random points, more the more it suggests Yes, and the rows with the most
    points are Yes. No two rows have the same features, so none contradicts another.
    """
    values = theme.values(numeric)
    features = random.sample(list(values), len(values))
    points = [
        dict(zip(values[f], sorted(random.random() for _ in values[f]), strict=True))
        for f in features
    ]
    possible = list(product(*points))
    random.shuffle(possible)
    rows = possible[:n_rows]
    totals = [sum(map(dict.__getitem__, points, row)) for row in rows]
    n_no = random.choice([n for n in range(n_rows) if 0.3 <= n / n_rows <= 0.7 and 2 * n != n_rows])
    lowest_yes = sorted(totals)[n_no]
    labelled = [
        (*row, "Yes" if total >= lowest_yes else "No")
        for row, total in zip(rows, totals, strict=True)
    ]
    return pd.DataFrame(labelled, columns=[*features, theme.label], dtype=object), possible[n_rows:]
