from collections import Counter
from statistics import mode

import numpy as np
import pandas as pd
from sklearn.metrics import precision_score, recall_score

from dtlearn.model import DecisionTree


def largest(y):
    return max(Counter(y).values())


def good(scores, slack):
    return [alpha for alpha in sorted(scores) if max(scores.values()) - scores[alpha] <= slack]


def hider(rows_to_learn, labels_to_learn=None, folds=5):
    """A `held_out` that hides every fifth row, and learns from rows_to_learn(is_hidden)."""

    def held_out(grow, X, y):
        predicted = y.copy()
        for fold in range(folds):
            hidden = np.arange(len(y)) % 5 == fold
            labels = y[(labels_to_learn or rows_to_learn)(hidden)]
            predicted[hidden] = grow(X[rows_to_learn(hidden)], labels).predict(X[hidden])
        return predicted

    return held_out


honest = hider(lambda hidden: ~hidden)


def by_index(grow, X, y):
    predicted = y.copy()
    for row in range(len(y)):
        rest = np.delete(np.arange(len(y)), row)
        predicted.iloc[[row]] = grow(X.iloc[rest], y[rest]).predict(X.iloc[[row]])
    return predicted


def swapped(grow, X, y):
    return [*grow(X[-1:], y[-1:]).predict(X[:-1]), *grow(X[:1], y[:1]).predict(X[-1:])]


def by_class(metric):
    def scores(y, predicted):
        classes = sorted(set(y))
        found = metric(y, predicted, labels=classes, average=None, zero_division=0)
        return pd.Series(found, classes)

    return scores


def hits(y, predicted):
    return {label: sum((y == label) & (predicted == label)) for label in set(y)}


def test_lesson(verify):
    km = [7.5, 1.2, 3, None, 0.8, 12.4, 999, 4.6, 5.1, 6.3, None, 2.2]
    raw = pd.DataFrame({"student no": range(101, 113), "km": km})
    survey = raw.replace(999, np.nan)
    X = pd.DataFrame({"weather": ["Dry"], "km": [1.2], "transport": pd.Categorical([3])})
    verify(
        {
            "penguins-dropped-rows": {
                "right": 11,
                "cells-for-rows": 19,
                "cells-for-rows columns": 5,
                "kept-for-lost": 333,
                "some-columns-only": 2,
            },
            "baseline-function": {
                "right": lambda y: (y == mode(y)).mean(),
                "counts-for-proportions": largest,
                "blind-guess-baseline": lambda y: 1 / len(set(y)),
                "wrong-type": lambda y: mode(y),
                "percentage": lambda y: 100 * largest(y) / len(y),
                "error-for-accuracy": lambda y: (y != mode(y)).mean(),
                "labels-for-counts": lambda y: max(y) / y.sum(),
                "position-for-name": lambda y: y.value_counts(normalize=True)[0],
                "one-table-only": lambda y: y.value_counts()["Adelie"] / len(y),
                "one-table-only total": lambda y: largest(y) / 344,
            },
            "simplest-alpha-function": {
                "right": lambda scores, slack: good(scores, slack)[-1],
                "ignores-slack": lambda scores, slack: max(scores, key=scores.get),
                "smallest-alpha": lambda scores, slack: good(scores, slack)[0],
                "score-for-setting": lambda scores, slack: scores[good(scores, slack)[-1]],
                "ignores-scores": lambda scores, slack: sorted(scores)[-1],
                "relies-on-order": lambda s, slack: [a for a in s if a in good(s, slack)][-1],
                "strict-less-than": lambda scores, slack: good(scores, slack - 1e-9)[-1],
            },
            "held-out-function": {
                "right": honest,
                "scores-training-rows": hider(lambda hidden: hidden | True),
                "scores-training-rows fold": hider(lambda hidden: hidden),
                "labels-drawn-apart": hider(lambda hidden: ~hidden, lambda hidden: hidden | True),
                "train-and-test-swapped": swapped,
                "ignores-grow": lambda grow, X, y: honest(DecisionTree().fit, X, y),
                "position-for-name": lambda grow, X, y: grow(X[np.arange(3)], y[:3]),
                "position-for-name index": by_index,
                "wrong-type": lambda grow, X, y: list(honest(grow, X, y)),
                "folds-skipped": hider(lambda hidden: ~hidden, folds=1),
            },
            "recall-function": {
                "right": by_class(recall_score),
                "precision-for-recall": by_class(precision_score),
                "counts-for-proportions": hits,
                "whole-table-weights": lambda y, p: {k: n / len(y) for k, n in hits(y, p).items()},
                "predictions-for-hits": lambda y, p: {k: sum(p == k) / sum(y == k) for k in y},
                "class-left-out lookup": lambda y, p: {
                    k: p[y == k].value_counts(normalize=True)[k] for k in y
                },
                "class-left-out": lambda y, p: {k: (p[y == k] == k).mean() for k in set(p)},
                "wrong-type": lambda y, p: (y == p).mean(),
            },
            "survey-missing-code": {
                "right": survey,
                "wrong-type": "999",
                "numbers-as-text": raw.astype({"km": str}),
                "missing-code-kept": raw,
                "drops-rows": raw[raw["km"] != 999],
                "invents-a-value": raw.replace(999, 0),
            },
            "survey-usable-features": {
                "right": X,
                "right as text": X.assign(transport=["walk"]),
                "wrong-type": (X, None),
                "label-or-id-as-feature": X.assign(late="No"),
                "leak-kept": X.assign(**{"excuse note": "no"}),
                "useful-feature-dropped": X.drop(columns="transport"),
                "codes-as-amounts": X.assign(transport=3),
                "numbers-as-text": X.astype({"km": "category"}),
            },
        }
    )
