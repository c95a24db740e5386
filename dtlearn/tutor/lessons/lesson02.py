"""Lesson 02: entropy by hand."""

from collections import Counter
from collections.abc import Iterator
from math import log, log2, log10

import numpy as np

from dtlearn.model import entropy, gini
from dtlearn.tables import load
from dtlearn.tutor.lessons import Call, Case, Function, Mistake, Number, Quiz, declare, impurity_of

days = load("baseball")
play = days.iloc[:, -1]


def label_lists(rng: np.random.Generator) -> Iterator[Case]:
    yield Case(["Yes"])
    yield Case(["No", "No", "No"])
    yield Case(["Yes", "No"])
    yield Case(["Yes", "No", "Yes"])
    yield Case([0])
    yield Case([0, 0, 0])
    yield Case([0, 1, 1, 1])
    yield Case([0, 2, 2, 0])
    yield Case([0, 1, 2, 2, 2])
    yield Case([-1, 1, 1, 1, 1])
    yield Case(["cat", "dog", "dog", "dog"])
    yield Case(["Yes", "No", "Maybe", "Yes"])
    yield Case(list(play))
    for classes in (2, 3, 5):
        yield Case(rng.choice(list("abcde")[:classes], 12).tolist())


def shares(labels: list) -> list[float]:
    return [count / len(labels) for count in Counter(labels).values()]


def takes_log_of_zero(call: Call) -> bool:
    if call.error is None:
        return np.isnan(call.result)
    return "domain error" in str(call.error) or "positive input" in str(call.error)


EXERCISES = [
    Number(
        "entropy-baseball",
        "The entropy of the 14 days",
        **impurity_of(play, features=days[["Outlook", "Temperature", "Wind"]]),
        hints=[
            "Start from two proportions: what share of the days are Yes, and what share No?",
            "Each class adds one term, `-p * log2(p)`, where `p` is its share of the days.",
            "The Yes term is `-9/14 * log2(9/14)`. Write the No term the same way and add them.",
        ],
        then="That is a little under the 1 bit of a coin toss.",
    ),
    Function(
        "entropy-function",
        "Write entropy",
        right=entropy,
        cases=label_lists,
        shrink=True,
        mistakes=[
            Mistake(
                "natural-log",
                "Your results are what the natural logarithm gives. Which base counts bits?",
                like=lambda labels: entropy(labels) * log(2),
            ),
            Mistake(
                "base-10-log",
                "Your results are what base-10 logarithms give. Which base counts bits?",
                like=lambda labels: entropy(labels) * log10(2),
            ),
            Mistake(
                "minus-dropped",
                "Your results have the right size and the wrong sign. The logarithm of a "
                "proportion is below zero: what in the formula turns it round?",
                like=lambda labels: -entropy(labels),
            ),
            Mistake(
                "counts-for-proportions",
                "Your function puts counts into the formula. What turns a count into a proportion?",
                like=lambda labels: -sum(n * log2(n) for n in Counter(labels).values()),
            ),
            Mistake(
                "gini-for-entropy",
                "Your function squares the proportions, which gives Gini impurity. "
                "Entropy takes their logarithms.",
                like=gini,
            ),
            Mistake(
                declare("term-for-each-row", "One term for each row, not for each class"),
                "Your function adds a term for every row, so a common class is counted many "
                "times. How many terms did your sum by hand have?",
                like=lambda labels: -len(labels) * sum(p * p * log2(p) for p in shares(labels)),
            ),
            Mistake(
                "minus-dropped",
                "Your results are below zero, and entropy never is. Check the sign of each term.",
                when=lambda call: call.result < -0.01,
            ),
            Mistake(
                "wrong-type",
                "Your function uses a pandas method, but the labels may be a plain list. "
                "`pd.Series(labels)` accepts either.",
                when=lambda call: "'list' object has no attribute" in str(call.error),
            ),
            Mistake(
                "one-class-only",
                "Your result is one class's term. Is `return` inside the loop, or does each term "
                "replace the total when it should add to it?",
                when=lambda call: any(
                    np.isclose(call.result, -p * log2(p)) for p in shares(call.args[0]) if p < 1
                ),
            ),
            Mistake(
                "epsilon",
                "Your results are off by a hair, so a pure node is not exactly 0. Did you add a "
                "tiny number inside the logarithm? Leave out classes with no rows instead.",
                when=lambda call: (
                    0 < abs(call.result - entropy(call.args[0])) < 1e-3
                    and call.result != round(call.result, 8)
                ),
            ),
            Mistake(
                "empty-class",
                "Your function takes the logarithm of 0 when a class has no rows. "
                "Such a class adds nothing to the entropy: how can you leave it out?",
                when=takes_log_of_zero,
            ),
            Mistake(
                "two-classes-only",
                "Your function works for Yes and No, but not here. Labels can have any names, "
                "and there can be more than two. How can you count whichever ones turn up?",
                when=lambda call: not set(call.args[0]) <= {"Yes", "No"},
            ),
            Mistake(
                "integer-labels-only",
                "Your function works only when the labels are 0, 1, 2 and so on. Labels can be "
                "words, or -1 and 1. How can you count whichever ones turn up?",
                when=lambda call: set(call.args[0]) != set(range(len(set(call.args[0])))),
            ),
        ],
        hints=[
            "Do what you did by hand: count each class, turn counts into proportions, add terms.",
            "`Counter(labels).values()` gives one count for each class that is present.",
            "For each count, `p = count / len(labels)`. Add up `-p * log2(p)` and return the sum.",
        ],
        then="It works for any labels and any number of classes.",
    ),
]

QUIZZES = [
    Quiz(
        "entropy-above-one",
        "Can entropy be more than 1 bit?",
        {
            "No: it is a proportion, so it lies between 0 and 1.": "Entropy is built from "
            "proportions, but it counts yes/no questions. How many pick one of four classes?",
            "Yes, if there are many rows.": "Only the proportions matter. Doubling every count "
            "leaves the entropy as it was.",
            "Yes, if there are more than two classes.": "Four equally common classes take two "
            "yes/no questions to tell apart: 2 bits. The limit of 1 holds for two classes.",
        },
        answer="c",
    ),
]
