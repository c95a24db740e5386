from collections import Counter
from math import log, log2, log10

import numpy as np

from tests.tutor import paper
from tests.tutor.kit import LessonTests, Sample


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


def any_labels(rng):
    classes = [list("uvwxyz"), [-3, 0, 1, 2, 7, 9]][rng.integers(2)][: rng.integers(1, 7)]
    return (rng.choice(classes, rng.integers(1, 80)).tolist(),)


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
    "logs-unweighted": ("-p * log2(p)", "-log2(p)"),
    "wrong-total": ("count / len(labels)", "count / len(set(labels))"),
    "wrong-total upside down": ("count / len(labels)", "len(labels) / count"),
    "counts-for-proportions in the logarithm": ("log2(p)", "log2(count)"),
    "counts-for-proportions as weights": ("-p *", "-count *"),
    "term-for-each-row as its own class": lambda y: -sum(log2(1 / len(y)) / len(y) for _ in y),
    "unweighted-mean": ("return total", "return total / len(set(labels))"),
    "log-arguments-swapped": lambda labels: -sum(p * log(2, p) for p in shares(labels)),
    "total-starts-at-one": ("0.0", "1"),
    "reads-notebook": ("def entropy(labels)", "def entropy(rows)"),
    "not-repeatable": (
        "def entropy(labels):\n    total = 0.0",
        "total = 0\ndef entropy(labels):\n    global total",
    ),
    "no-value-yet": ("total = 0.0", ""),
    "exception with values()": ("Counter(labels).values()", "labels.values()"),
    "wrong-container with ==": lambda y: (
        -sum(np.mean(y == c) * np.log2(np.mean(y == c)) for c in set(y))
    ),
    "right with a leftover blank": ("return total", "return total\n    return ..."),
    "blank-left": ("return total", "return ..."),
    "other with base e and no minus": lambda labels: sum(p * log(p) for p in shares(labels)),
    "wrong-container": ("Counter(labels).values()", "labels.value_counts()"),
    "exception over keys": lambda y: sum(-n / len(y) * log2(n / len(y)) for n in Counter(y)),
    "hard-coded": lambda labels: 0.940,
    "rounded-early": lambda labels: round(from_counts(labels), 3),
    "prints-not-returns": ("return total", "print(total)"),
}


class TestChecks(LessonTests):
    lesson = "02"
    samples = {"entropy-function": Sample(any_labels)}
    answers = {
        "questions-for-64": {
            "right": (64 - 1).bit_length(),
            "one-at-a-time": 63,
            "miscounts-halvings once": 32,
            "miscounts-halvings over": 7,
            "miscounts-halvings under": 5,
            "not-a-logarithm": 64**0.5,
            "natural-log": log(64),
            "other": 10,
        },
        "average-questions": {
            "right": "7/4",
            "unweighted-mean": (1 + 2 + 3 + 3) / 4,
            "unweighted-sum": 1 + 2 + 3 + 3,
            "counts-for-proportions": 4 + 4 + 3 + 3,
            "wrong-total": 14 / 4,
            "assumes-even-mix": 2,
            "missing-brackets": 4 * 1 + 2 * 2 + 1 * 3 + 1 * 3 / 8,
            "miscounts-halvings": (4 + 4 + 3 + 4) / 8,
        },
        "surprise-of-no": {
            "right": log(14 / 5, 2),
            "minus-dropped": log2(5 / 14),
            "natural-log": log(14 / 5),
            "base-10-log": log10(14 / 5),
            "counts-for-proportions": -log2(5),
            "not-a-logarithm": 0.357,
            "counts-the-rest": log2(14 / 9),
            "wrong-total": log2(9 / 5),
            "weighted-too-soon": 5 / 14 * log2(14 / 5),
        },
        "half-a-bit": {
            "right": 2 + sum(paper.H([2, yes]) >= 0.5 for yes in range(2, 21)),
            "gini-for-entropy": 3,
            "slider-off-target short": 16,
            "slider-off-target total": 19,
            "other": 0,
        },
        "entropy-three-classes": paper.impurity([2, 5, 7])
        | {
            "two-classes-only out of 12": paper.H([5, 7]),
            "two-classes-only out of 14": 0.5 + 5 / 14 * log2(14 / 5),
            "minus-dropped twice": 0.5 + 5 / 14 * log2(5 / 14) + 2 / 14 * log2(2 / 14),
            "base-3-log": paper.H([2, 5, 7], 3),
            "assumes-even-mix": 1.585,
            "earlier-shares": 0.94,
        },
        "highest-entropy": {
            "right": round(paper.H([6, 6, 6]), 3),
            "gini-for-entropy": 0.667,
            "two-classes-only": 1,
            "slider-off-target": paper.H([5, 6, 8]),
            "slider-off-target too high": 3,
            "natural-log": log(3),
            "too-few-digits": 1.58,
        },
        "entropy-baseball": paper.impurity([5, 9], feature=[5, 4, 5])
        | {
            "minus-dropped once": -9 / 14 * log2(9 / 14) + 5 / 14 * log2(5 / 14),
            "earlier-shares": paper.H([6, 2]),
            "assumes-even-mix": 1,
            "shares-swapped": 9 / 14 * log2(14 / 5) + 5 / 14 * log2(14 / 9),
            "other zero": 0,
        },
        "entropy-function": ENTROPY_FUNCTION,
    }
