from collections import Counter
from math import log, log2, log10

import numpy as np


def shares(labels):
    return [labels.count(label) / len(labels) for label in set(labels)]


def from_counts(labels):
    counts = np.unique(labels, return_counts=True)[1]
    return np.log2(len(labels)) - counts @ np.log2(counts) / len(labels)


def yes_and_no(labels):
    p = labels.count("Yes") / len(labels)
    return -p * log2(p) - (1 - p) * log2(1 - p)


def first_and_rest(labels):
    p = labels.count(labels[0]) / len(labels)
    return -sum(q * log2(q) for q in (p, 1 - p) if q)


def returns_inside_loop(labels):
    for count in Counter(labels).values():
        return -count / len(labels) * log2(count / len(labels))
    return 0


def by_bincount(labels):
    p = np.bincount(labels) / len(labels)
    return -np.sum([q * np.log2(q) for q in p if q > 0])


ENTROPY_FUNCTION = {
    "right": lambda labels: sum(p * log(1 / p, 2) for p in shares(labels)),
    "right with NumPy": from_counts,
    "natural-log": lambda labels: -sum(p * log(p) for p in shares(labels)),
    "base-10-log": lambda labels: -sum(p * log10(p) for p in shares(labels)),
    "minus-dropped": lambda labels: sum(p * log2(p) for p in shares(labels)),
    "counts-for-proportions": lambda y: -sum(y.count(c) * log2(y.count(c)) for c in set(y)),
    "gini-for-entropy": lambda labels: 1 - sum(p * p for p in shares(labels)),
    "one-class-only": returns_inside_loop,
    "epsilon": lambda labels: -sum(p * log2(p + 1e-9) for p in shares(labels)),
    "epsilon of 1e-12": lambda labels: -sum(p * log2(p + 1e-12) for p in shares(labels)),
    "empty-class": yes_and_no,
    "two-classes-only": first_and_rest,
    "integer-labels-only": by_bincount,
    "term-for-each-row": lambda y: -sum(y.count(c) / len(y) * log2(y.count(c) / len(y)) for c in y),
    "minus-dropped with base e": lambda labels: sum(p * log(p) for p in shares(labels)),
    "wrong-type": lambda labels: labels.value_counts(),
    "hard-coded": lambda labels: 0.940,
    "rounded-early": lambda labels: round(from_counts(labels), 3),
    "prints-not-returns": lambda labels: print(from_counts(labels)),
}


def test_lesson(verify, paper):
    verify(
        {
            "entropy-baseball": paper.impurity([5, 9], feature=[5, 4, 5]),
            "entropy-function": ENTROPY_FUNCTION,
        }
    )
