from collections import Counter
from itertools import pairwise
from math import log2

import numpy as np
import pandas as pd

from tests.tutor import paper
from tests.tutor.kit import LessonTests, Sample

VERSICOLOR, VIRGINICA = "versicolor", "virginica"


def shares(labels):
    return [count / len(labels) for count in Counter(labels).values()]


def gini(labels):
    return sum(p * (1 - p) for p in shares(labels))


def entropy(labels):
    return sum(p * log2(1 / p) for p in shares(labels))


def between(values):
    return [(lower + upper) / 2 for lower, upper in pairwise(values)]


def gain(column, classes, cut, measure):
    sides = [[], []]
    for value, label in zip(column, classes, strict=True):
        sides[int(value > cut)].append(label)
    return measure(classes) - sum(len(side) / len(classes) * measure(side) for side in sides)


def gain_by_groups(values, labels, threshold, impurity):
    groups = pd.Series(labels).groupby(values > threshold)
    return impurity(labels) - np.average(groups.apply(impurity), weights=groups.size())


def scored(X, y, impurity=gini, columns=None):
    return [
        (gain(X[:, column], y, cut, impurity), column, cut)
        for column in (range(len(X[0])) if columns is None else columns)
        for cut in between(sorted(set(X[:, column])))
    ]


def by_sorting(table, classes, measure=gini, columns=None):
    found = sorted(scored(table, classes, measure, columns))
    return list(found[-1][1:]) if found else None


def column_by_column(X, y, impurity=gini, columns=None):
    if not scored(X, y, impurity, columns):
        return None
    return max(max(scored(X, y, impurity, [c])) for c in columns or range(X.shape[1]))[1:]


def any_labels(rng):
    classes = [list("uvwxyz"), [-3, 0, 1, 2, 7, 9]][rng.integers(2)][: rng.integers(1, 7)]
    labels = rng.choice(classes, rng.integers(1, 80))
    return (labels if rng.integers(2) else labels.tolist(),)


def any_column(rng):
    return (rng.normal(0, 3, rng.integers(1, 30)).round(rng.integers(4)),)


def any_split(rng):
    values = np.append(rng.integers(-6, 7, rng.integers(30)), [-7, 7]) / 4
    labels = rng.choice(list("uvwx")[: rng.integers(1, 5)], len(values))
    return values, labels, rng.integers(-14, 14) / 8, [gini, entropy][rng.integers(2)]


def any_table(rng):
    rows, width = rng.integers(2, 20), rng.integers(1, 5)
    X = rng.integers(0, rng.integers(1, 7, width), (rows, width)) * 0.7 - 1
    y = rng.permutation([*rng.choice(list("uvw"), rows - 2), "u", "v"])
    columns = rng.permutation(width)[: rng.integers(width + 1)].tolist() or None
    return X, y, [gini, entropy][rng.integers(2)], columns


def gain_reached(best_split, X, y, impurity, columns):
    found, offered = best_split(X, y, impurity, columns), scored(X, y, impurity, columns)
    if found is None:
        return None
    return [score for score, *split in offered if np.allclose(split, found)] or "not on offer"


SQUARE = "(count / len(labels)) ** 2"
GINI = {
    "right": gini,
    "right by pairs": lambda y: np.mean(np.array(y)[:, None] != np.array(y)),
    "right with pandas": lambda y: 1 - (pd.Series(y).value_counts(normalize=True) ** 2).sum(),
    "one-minus-gini": ("1 - sum", "sum"),
    "entropy-for-gini": entropy,
    "subtraction-reversed": ("1 - sum", "-1 + sum"),
    "adds-for-subtracts": ("1 - sum", "1 + sum"),
    "counts-for-proportions": (SQUARE, "count**2"),
    "wrong-total": ("len(labels)", "len(counts)"),
    "square-misplaced below": (SQUARE, "count / len(labels) ** 2"),
    "square-misplaced above": (SQUARE, "count**2 / len(labels)"),
    "square-misplaced outside": lambda labels: sum((1 - p) ** 2 for p in shares(labels)),
    "one-minus-each": lambda labels: sum(1 - p**2 for p in shares(labels)),
    "term-for-each-row": ("Counter(labels).values()", "[list(labels).count(c) for c in labels]"),
    "loops-over-keys": ("Counter(labels).values()", "Counter(labels)"),
    "one-class-only first": lambda labels: 1 - shares(labels)[0] ** 2,
    "one-class-only last": lambda labels: 1 - shares(labels)[-1] ** 2,
    "two-classes-only": lambda labels: 2 * shares(labels)[0] * (1 - shares(labels)[0]),
    "two-classes-only by place": lambda y: 1 - shares(y)[0] ** 2 - shares(y)[1] ** 2,
    "fixed-classes": (
        "Counter(labels).values()",
        "[list(labels).count(c) for c in ('setosa', 'versicolor', 'virginica')]",
    ),
    "integer-labels-only": lambda y: 1 - ((np.bincount(y) / len(y)) ** 2).sum(),
    "wrong-container": lambda y: 1 - sum((y.count(c) / len(y)) ** 2 for c in set(y)),
    "reads-notebook": ("Counter(labels)", "Counter(y_few)"),
    "rounded-early": lambda labels: round(gini(labels), 3),
    "hard-coded by squaring the sum": lambda labels: 1 - sum(shares(labels)) ** 2,
    "hard-coded by doubling": ("** 2", "* 2"),
    "exception with ^": ("** 2", "^ 2"),
    "other with cubes": ("** 2", "** 3"),
    "other with a mean": lambda labels: 1 - np.mean(np.square(shares(labels))),
}

MEAN = "(distinct[:-1] + distinct[1:]) / 2"
MIDPOINTS = {
    "right": lambda column: between(sorted(set(column))),
    "right by half gaps": (MEAN, "distinct[:-1] + np.diff(distinct) / 2"),
    "right with pandas": lambda v: pd.Series(np.unique(v)).rolling(2).mean().dropna(),
    "keeps-repeats": ("np.unique", "np.sort"),
    "unsorted-values": between,
    "unsorted-values in a set": lambda values: between(set(values)),
    "unsorted-values from pandas": lambda values: between(pd.unique(values)),
    "unsorted-values from the top": lambda values: between(sorted(set(values), reverse=True)),
    "half-the-gap": (MEAN, "(distinct[1:] - distinct[:-1]) / 2"),
    "half-the-gap whole": (MEAN, "distinct[1:] - distinct[:-1]"),
    "missing-brackets": (MEAN, "distinct[:-1] + distinct[1:] / 2"),
    "not-midpoint with no halving": (" / 2", ""),
    "not-midpoint with //": (" / 2", " // 2"),
    "gap-left-out first": lambda values: between(sorted(set(values))[1:]),
    "gap-left-out last": lambda values: between(sorted(set(values))[:-1]),
    "gap-left-out by an early return": lambda v: next(iter(between(sorted(set(v)))), None),
    "rounded-early": lambda values: [round(t, 2) for t in between(sorted(set(values)))],
    "rounded-early to 6": lambda values: np.round(between(sorted(set(values))), 6),
    "value-for-midpoint": (MEAN, "distinct"),
    "value-for-midpoint below": (MEAN, "distinct[:-1]"),
    "changes-input": ("distinct = ", "values.sort()\n    distinct = "),
    "reads-notebook": ("np.unique(values)", "np.unique(lengths)"),
    "exception with lists": ("np.unique(values)", "sorted(set(values))"),
    "exception past the end": lambda v: [(v[i] + v[i + 1]) / 2 for i in range(len(v))],
    "exception with a value for a place": lambda v: [(v[i] + v[i + 1]) / 2 for i in v[:-1]],
    "other with None for one value": (MEAN, f"{MEAN} if len(distinct) > 1 else None"),
    "other with even steps": lambda v: np.linspace(min(v), max(v), 2 * len(set(v)) - 1)[1::2],
}

LEFT_TERM, RIGHT_TERM = "len(left) * impurity(left)", "len(right) * impurity(right)"
RESULT = "impurity(labels) - remainder"
SPLIT_GAIN = {
    "right": gain,
    "right with pandas": gain_by_groups,
    "right with two masks": ("~goes_left", "values > threshold"),
    "strict-less-than": ("<=", "<"),
    "branches-overlap in neither": ("<=", "<", "~goes_left", "values > threshold"),
    "branches-overlap in both": ("~goes_left", "values >= threshold"),
    "one-branch-only with no ~": ("~", ""),
    "one-branch-only with one term": (f" + {RIGHT_TERM}", ""),
    "unweighted-mean": ("len(left) * ", "", "len(right) * ", "", "len(labels)", "2"),
    "unweighted-sum": ("len(left)", "len(goes_left)", "len(right)", "len(~goes_left)"),
    "weights-swapped": ("len(right)", "len(left)"),
    "counts-for-proportions": (" / len(labels)", ""),
    "missing-brackets above": (f"({LEFT_TERM}", LEFT_TERM, f"{RIGHT_TERM})", RIGHT_TERM),
    "missing-brackets after the minus": (" + ", " - "),
    "remainder-for-gain": (RESULT, "remainder"),
    "subtraction-reversed": (RESULT, "remainder - impurity(labels)"),
    "adds-for-subtracts": (" - remainder", " + remainder"),
    "feature-entropy": ("labels[", "values[", "impurity(labels)", "impurity(values)"),
    "feature-entropy before the split": ("impurity(labels)", "impurity(values)"),
    "values-for-labels": ("labels[", "values["),
    "ignores-impurity": ("impurity(", "gini("),
    "reads-notebook with Gini in one place": ("impurity(labels)", "gini(labels)"),
    "reads-notebook": ("values <=", "lengths <="),
    "exception with not": ("~goes_left", "not goes_left"),
    "other with one impurity twice": ("impurity(right)", "impurity(left)"),
    "other with a fixed threshold": ("<= threshold", "<= 4.5"),
}

KEEP = "best, best_gain = (column, threshold), gain"
CUTS = "midpoints(X[:, column])"
BEST_SPLIT = {
    "right": by_sorting,
    "other on a long column": ("in midpoints(X[:, column])", "in midpoints(X[:, column])[:50]"),
    "right with the last of a tie": ("gain > best_gain", "gain >= best_gain"),
    "right from 0 with >=": ("gain > best_gain", "gain >= best_gain", "None, -1", "None, 0"),
    "right with a margin": ("gain > best_gain", "gain > best_gain + 1e-12"),
    "right with no split of one class": (
        "    for column",
        "    if len(set(y)) == 1:\n        return None\n    for column",
    ),
    "stops-at-zero-gain": ("None, -1", "None, 0"),
    "stops-at-zero-gain with a pair of None": ("None, -1", "(None, None), 0"),
    "row-for-column": ("X[:, column]", "X[column]"),
    "wrong-type turned round": ("(column, threshold)", "(threshold, column)"),
    "wrong-type with the gain": ("(column, threshold)", "(column, threshold, gain)"),
    "gain-for-threshold": ("(column, threshold)", "(column, gain)"),
    "gain-for-threshold alone": ("return best", "return best_gain"),
    "rounded-early": ("(column, threshold)", "(column, round(threshold, 2))"),
    "rounded-early to 6": ("(column, threshold)", "(column, round(threshold, 6))"),
    "value-for-midpoint": (CUTS, "X[:, column]"),
    "value-for-midpoint but the last": (CUTS, "np.unique(X[:, column])[:-1]"),
    "place-for-column": ("(column, threshold)", "(list(columns).index(column), threshold)"),
    "place-for-column in the loop": ("in columns", "in range(len(columns))"),
    "ignores-columns": ("in columns", "in range(X.shape[1])"),
    "ignores-impurity": ("threshold, impurity)", "threshold, gini)"),
    "first-column-only": ("    return best", "        return best"),
    "first-column-only from 0": ("    return best", "        return best", "None, -1", "None, 0"),
    "last-column-only": ("in columns:", "in columns:\n        best, best_gain = None, -1"),
    "last-column-only by its gain": ("in columns:", "in columns:\n        best_gain = -1"),
    "one-threshold-only first": (CUTS, f"{CUTS}[:1]"),
    "one-threshold-only last": (CUTS, f"{CUTS}[-1:]"),
    "not-best-split": (KEEP, "return column, threshold"),
    "best-not-updated": (KEEP, "best = column, threshold"),
    "best-not-updated from 0": (KEEP, "best = column, threshold", "None, -1", "None, 0"),
    "lowest-gain": ("gain > best_gain", "gain < best_gain", "None, -1", "None, 9"),
    "unweighted-mean": (
        "split_gain(X[:, column], y, threshold, impurity)",
        "9 - impurity(y[X[:, column] <= threshold]) - impurity(y[X[:, column] > threshold])",
    ),
    "nothing-to-split": lambda *args, **keywords: max(scored(*args, **keywords))[1:],
    "nothing-to-split with a pair of None": ("None, -1", "(None, None), -1"),
    "nothing-to-split in one column": column_by_column,
    "reads-notebook for the labels": ("y, threshold", "y_few, threshold"),
    "no-value-yet when set only inside the if": ("best, best_gain = None, -1", "best_gain = -1"),
    "other with a column that is not an integer": (
        "(column, threshold)",
        "(column / 1, threshold)",
    ),
    "other stopping at the first peak": (KEEP, f"{KEEP}\n            else:\n                break"),
    "other trying every second midpoint": (CUTS, f"{CUTS}[::2]"),
    "other with < from -1": ("gain > best_gain", "gain < best_gain"),
}


class TestChecks(LessonTests):
    lesson = "05"
    samples = {
        "gini-function": Sample(any_labels),
        "midpoints-function": Sample(any_column),
        "split-gain-function": Sample(any_split),
        "best-split-function": Sample(any_table, gain_reached),
    }
    answers = {
        "left-labels": {
            "right": np.array([VERSICOLOR, VIRGINICA, VERSICOLOR]),
            "strict-less-than": [VERSICOLOR, VERSICOLOR],
            "sides-swapped": [VERSICOLOR, VIRGINICA, VIRGINICA, VERSICOLOR],
            "mask-for-rows": np.array([0, 0, 1, 1, 0, 1, 0], bool),
            "values-for-labels": np.array([3.3, 4.5, 4.0]),
            "old-mask": [VIRGINICA, VIRGINICA],
            "old-mask turned round": [VERSICOLOR, VERSICOLOR, VIRGINICA, VERSICOLOR, VERSICOLOR],
            "not-a-choice": ["versicolour", VIRGINICA, VERSICOLOR],
            "wrong-type": np.array([[4.9, 2.4, 3.3, 1.0], [4.9, 2.5, 4.5, 1.7]]),
            "other": [VIRGINICA],
        },
        "midpoints-by-hand": {
            "right": between([6.0, 5.1, 4.7, 4.5, 4.0, 3.3]),
            "keeps-repeats": [3.65, 4.25, 4.6, 4.7, 4.9, 5.55],
            "unsorted-values": between([4.7, 5.1, 3.3, 4.5, 6.0, 4.0, 4.7]),
            "class-changes-only": [4.25, 4.6, 4.9],
            "gap-left-out": [3.65, 4.25, 4.6, 4.9],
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
            "too-few-digits": 0.67,
        },
        "threshold-gain": paper.gain([[4, 1], [0, 2]], "gini")
        | {
            "weights-swapped": 24 / 49 - 2 / 7 * 0.32,
            "entropy-for-gini before the split": 0.9852 - 5 / 7 * 0.32,
            "parent-for-gain": 24 / 49,
            "other-threshold": 0.147,
        },
        "drag-best-threshold": {
            "right": 5.45,
            "gain-for-threshold": 0.228,
            "other-feature": 3.35,
            "value-for-midpoint": 5.6,
            "too-few-digits": 5.4,
            "not-best-split": 5.55,
        },
        "gini-function": GINI,
        "midpoints-function": MIDPOINTS,
        "split-gain-function": SPLIT_GAIN,
        "best-split-function": BEST_SPLIT,
    }
