"""Lesson 03: information gain by hand."""

from dtlearn.tables import load
from dtlearn.tutor.lessons import Number, gain_of

days = load("baseball")
play = days.iloc[:, -1]

EXERCISES = [
    Number(
        "gain-outlook",
        "The gain of Outlook",
        **gain_of(days["Outlook"], play),
        hints=[
            "Count Yes and No in each of the three branches, and find each branch's entropy.",
            "Weigh each branch's entropy by its share of the 14 days. The sum is the remainder.",
            "The remainder is `5/14 * sunny + 4/14 * overcast + 5/14 * rain`. "
            "Take it from the entropy of all 14 days.",
        ],
        then="Knowing the outlook removes about a quarter of a bit.",
    ),
]
