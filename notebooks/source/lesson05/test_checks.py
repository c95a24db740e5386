from collections import Counter
from itertools import pairwise
from math import log2

import numpy as np

VERSICOLOR, VIRGINICA = "versicolor", "virginica"


def shares(labels):
    return [count / len(labels) for count in Counter(labels).values()]


def gini(labels):
    return sum(p * (1 - p) for p in shares(labels))


def between(values):
    return [(lower + upper) / 2 for lower, upper in pairwise(values)]


def gain_with(fault):
    def split_gain(values, labels, threshold, impurity):
        impurity = gini if fault == "ignores-impurity" else impurity
        labels = values if fault == "feature-entropy" else labels
        left = values < threshold if fault == "strict-less-than" else values <= threshold
        after = 0
        parted = values if fault == "values-for-labels" else labels
        right = not left if fault == "mask-as-one-value" else ~left
        for side in parted[left], parted[right]:
            after *= -1 if fault == "missing-brackets" else 1
            weights = {"unweighted-mean": 0.5, "unweighted-sum": 1}
            weights["counts-for-proportions"] = len(side)
            after += weights.get(fault, len(side) / len(labels)) * impurity(side)
        results = {"remainder-for-gain": after, "subtraction-reversed": after - impurity(labels)}
        results["missing-brackets"] = impurity(labels) + after
        return results.get(fault, impurity(labels) - after)

    return split_gain


def search_with(fault):
    """Of tied splits this keeps the last, where the course's solution keeps the first."""

    def best_split(X, y, impurity=gini, columns=None):
        if columns is None or fault == "ignores-columns":
            columns = range(len(X[0]))
        found = []
        for place, column in enumerate(columns):
            found = [] if fault == "last-column-only" else found
            cells = X[column] if fault == "row-for-column" else X[:, column]
            values = sorted(set(cells))
            for threshold in values[:-1] if fault == "value-for-midpoint" else between(values):
                gain = round(gain_with(fault)(cells, y, threshold, impurity), 9)
                found.append((gain, place if fault == "place-for-column" else column, threshold))
            if fault == "first-column-only":
                break
        if fault == "stops-at-zero-gain":
            found = [split for split in found if split[0] > 0]
        if not found and fault != "nothing-to-split":
            return (columns[0], X[0, columns[0]]) if fault == "empty-side" else None
        best = {"not-best-split": min(found), "best-not-updated": found[-1]}.get(fault, max(found))
        if fault.startswith("round"):
            return best[1], round(best[2], int(fault[-1]))
        return {"with the gain": best, "reversed": best[:0:-1]}.get(fault, best[1:])

    return best_split


GAIN_FAULTS = """right strict-less-than unweighted-mean unweighted-sum remainder-for-gain
    subtraction-reversed counts-for-proportions feature-entropy ignores-impurity
    values-for-labels missing-brackets mask-as-one-value"""
SEARCH_FAULTS = """right stops-at-zero-gain empty-side nothing-to-split value-for-midpoint
    place-for-column ignores-columns ignores-impurity first-column-only last-column-only
    best-not-updated not-best-split unweighted-mean row-for-column"""

TABLES = {
    "left-labels": {
        "right": np.array([VERSICOLOR, VIRGINICA, VERSICOLOR]),
        "strict-less-than": [VERSICOLOR, VERSICOLOR],
        "sides-swapped": [VERSICOLOR, VIRGINICA, VIRGINICA, VERSICOLOR],
        "mask-for-rows": np.array([0, 0, 1, 1, 0, 1, 0], bool),
        "values-for-labels": np.array([3.3, 4.5, 4.0]),
        "old-mask": [VIRGINICA, VIRGINICA],
        "old-mask turned round": [VERSICOLOR, VERSICOLOR, VIRGINICA, VERSICOLOR, VERSICOLOR],
        "wrong-type": np.array([[4.9, 2.4, 3.3, 1.0], [4.9, 2.5, 4.5, 1.7]]),
    },
    "midpoints-by-hand": {
        "right": between([6.0, 5.1, 4.7, 4.5, 4.0, 3.3]),
        "keeps-repeats": [3.65, 4.25, 4.6, 4.7, 4.9, 5.55],
        "unsorted-values": between([4.7, 5.1, 3.3, 4.5, 6.0, 4.0, 4.7]),
        "value-for-midpoint": [3.65, 4.0, 4.5, 4.7, 5.1],
        "empty-side": [3.65, 4.25, 4.6, 4.9, 5.55, 6.5],
        "other": [3.65, 4.25, 4.6],
    },
    "gini-highest": {
        "right": "2/3",
        "entropy-for-gini": 1.585,
        "two-classes-only": 0.5,
        "one-minus-gini": 0.333,
        "gini-reaches-one": 1,
    },
    "gini-function": {
        "right": gini,
        "right by pairs": lambda labels: np.mean([a != b for a in labels for b in labels]),
        "one-minus-gini": lambda labels: sum(p * p for p in shares(labels)),
        "entropy-for-gini": lambda labels: -sum(p * log2(p) for p in shares(labels)),
        "counts-for-proportions": lambda y: 1 - sum(n * n for n in Counter(y).values()),
        "proportions-not-squared": lambda labels: 1 - sum(shares(labels)) ** 2,
        "proportions-not-squared but doubled": lambda y: 1 - sum(p * 2 for p in shares(y)),
        "wrong-type": lambda y: 1 - sum((y.count(c) / len(y)) ** 2 for c in set(y)),
        "wrong-type of power": lambda labels: 1 - sum(p ^ 2 for p in shares(labels)),
        "one-class-only": lambda labels: 1 - shares(labels)[0] ** 2,
        "two-classes-only": lambda labels: 2 * shares(labels)[0] * (1 - shares(labels)[0]),
        "integer-labels-only": lambda y: 1 - ((np.bincount(y) / len(y)) ** 2).sum(),
    },
    "drag-best-threshold": {
        "right": 5.45,
        "gain-for-threshold": 0.228,
        "other-feature": 3.35,
        "value-for-midpoint": 5.4,
        "not-best-split": 5.55,
    },
    "midpoints-function": {
        "right": lambda values: between(sorted(set(values))),
        "keeps-repeats": lambda values: between(sorted(values)),
        "unsorted-values": between,
        "half-the-gap": lambda values: [(b - a) / 2 for a, b in pairwise(sorted(set(values)))],
        "not-midpoint": lambda values: [a + b / 2 for a, b in pairwise(sorted(set(values)))],
        "not-midpoint the other way": lambda v: [a / 2 + b for a, b in pairwise(sorted(set(v)))],
        "rounded-early": lambda values: [round(t, 2) for t in between(sorted(set(values)))],
        "rounded-early to 6": lambda values: np.round(between(sorted(set(values))), 6),
        "wrong-type": lambda values: (sorted(values)[:-1] + sorted(values)[1:]) / 2,
        "past-the-end": lambda v: [(v[i] + v[i + 1]) / 2 for i in range(len(v))],
        "value-for-midpoint": np.unique,
    },
    "split-gain-function": {fault: gain_with(fault) for fault in GAIN_FAULTS.split()},
    "best-split-function": {fault: search_with(fault) for fault in SEARCH_FAULTS.split()}
    | {f"wrong-type {form}": search_with(form) for form in ("with the gain", "reversed")}
    | {f"rounded-early to {n}": search_with(f"round {n}") for n in (2, 6)}
    | {"unweighted-mean as a sum": search_with("unweighted-sum")},
}


def test_lesson(verify, paper):
    by_hand = paper.gain([[4, 1], [0, 2]], "gini") | {
        "weights-swapped": 24 / 49 - 2 / 7 * 0.32,
        "entropy-for-gini before the split": 0.9852 - 5 / 7 * 0.32,
    }
    verify(TABLES | {"threshold-gain": by_hand})
