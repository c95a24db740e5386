"""The scores here come from scikit-learn's cross-validation and from counting right predictions."""

import numpy as np
import pandas as pd
from sklearn.datasets import make_moons
from sklearn.model_selection import KFold, PredefinedSplit, cross_val_score, train_test_split

from dtlearn import DecisionTree


def by_library(tree, X, y, folds):
    return cross_val_score(tree, X, y, cv=PredefinedSplit(folds))


def turns(grow, judge):
    def cross_validate(tree, X, y, folds):
        masks = [(grow(folds == k), judge(folds == k)) for k in set(folds)]
        return np.mean([np.mean(tree.fit(X[a], y[a]).predict(X[b]) == y[b]) for a, b in masks])

    return cross_validate


def fold(mask):
    return mask


def rest(mask):
    return ~mask


def every(mask):
    return mask | ~mask


def always_five(tree, X, y, folds):
    masks = [folds == k for k in range(5)]
    return sum(tree.fit(X[~mask], y[~mask]).score(X[mask], y[mask]) for mask in masks) / 5


def once_a_row(tree, X, y, folds):
    return by_library(tree, X, y, folds)[folds].mean()


CROSS_VALIDATE = {
    "right": turns(rest, fold),
    "right by the library": lambda *args: by_library(*args).mean(),
    "scores-training-rows": turns(rest, rest),
    "scores-training-rows by growing on all": turns(every, fold),
    "scores-training-rows by scoring all": turns(rest, every),
    "scores-training-rows with no ~": turns(fold, fold),
    "folds-swapped": turns(fold, rest),
    "one-fold-only first": lambda *args: by_library(*args)[0],
    "one-fold-only last": lambda *args: by_library(*args)[-1],
    "folds-not-averaged sum": lambda *args: by_library(*args).sum(),
    "folds-not-averaged list": lambda *args: list(by_library(*args)),
    "folds-not-averaged best": lambda *args: by_library(*args).max(),
    "folds-not-averaged by rows": lambda *args: by_library(*args).sum() / len(args[3]),
    "folds-counted-by-row": once_a_row,
    "ignores-given-tree": lambda _, *rest: by_library(DecisionTree(), *rest).mean(),
    "ignores-given-tree at 5": lambda _, *rest: by_library(DecisionTree(max_depth=5), *rest).mean(),
    "never-fitted": lambda tree, X, y, folds: tree.score(X[folds == 0], y[folds == 0]),
    "rounded-early": lambda *args: round(by_library(*args).mean(), 3),
    "five-folds-only": always_five,
    "five-folds-only dividing": lambda *args: by_library(*args).sum() / 5,
    "hard-coded table": lambda tree, X, y, folds: pd.DataFrame({"x": range(400)})[folds == 0],
    "hard-coded": lambda tree, X, y, folds: 0.8575,
}

LINK_ALPHA = {
    "right": 0.086,
    "right by the sum": (0.6 * 0.650 - 0.4 * 0.544) / 2,
    "miscounts-extra-leaves by none": 0.390 - 0.218,
    "miscounts-extra-leaves by three": (0.390 - 0.218) / 3,
    "miscounts-extra-leaves by nodes": (0.390 - 0.218) / 4,
    "cost-unweighted": (0.650 - 0.544) / 2,
    "share-of-node": (0.650 - 8 / 12 * 0.544) / 2,
    "leaves-cost-dropped": 0.390 / 2,
    "children-for-leaves": 0.390 - 0.344,
    "children-for-leaves halved": (0.390 - 0.344) / 2,
    "alpha-brackets above": 0.390 - 0.218 / 2,
    "alpha-brackets below": (0.390 - 0.218) / 3 - 1,
    "subtraction-reversed": -0.086,
}


def accuracy(tree, X, y):
    return np.mean(tree.predict(X) == y)


def test_lesson(verify):
    points, y = make_moons(800, noise=0.35, random_state=42)
    everything = pd.DataFrame(points).round(2), y
    X, X_test, y, y_test = train_test_split(*everything, test_size=400, random_state=0)
    X_train, X_valid, y_train, y_valid = train_test_split(X, y, test_size=200, random_state=0)
    full, final = DecisionTree().fit(X_train, y_train), DecisionTree(ccp_alpha=0.04).fit(X, y)
    validated = cross_val_score(final, X, y, cv=KFold(5)).mean()
    refitted = DecisionTree(ccp_alpha=0.04).fit(X[:320], y[:320])
    verify(
        {
            "validation-accuracy": {
                "right": accuracy(full, X_valid, y_valid),
                "scores-training-rows": 1.0,
                "scores-training-rows in part": accuracy(full, X, y),
                "scores-training-rows among all": accuracy(full, *everything),
                "other": 0.7,
                "tunes-on-test-rows": accuracy(full, X_test, y_test),
            },
            "choose-depth": {
                "right": "2",
                "scores-training-rows": 12,
                "worst-setting": 1,
                "score-for-setting": 0.885,
                "other": 5,
            },
            "limits-that-forbid": {
                "right": "D, c",
                "right in one string": ["c, d"],
                "right run together": "cd",
                "limit-off-by-one in depth": ["a", "c", "d"],
                "limit-off-by-one in rows": ["b", "c", "d"],
                "cost-unweighted": ["c"],
                "limit-misread": ["d"],
                "wrong-type": ["min_samples_leaf"],
                "other": [],
            },
            "cross-validate-function": CROSS_VALIDATE,
            "link-alpha": LINK_ALPHA,
            "leaves-after-cut": {
                "right": 2.0,
                "cuts-wrong-link lowest": 3,
                "cuts-wrong-link root": 1,
                "cuts-wrong-link none": 4,
            },
            "choose-ccp-alpha": {
                "right": np.float64(4 / 100),
                "scores-training-rows": 0.0,
                "tunes-on-test-rows": 0.01,
                "worst-setting": 0.16,
                "score-for-setting": validated,
                "other": 0.02,
                "wrong-type": 0.03,
                "wrong-type in a list": [0.04],
                "wrong-type as text": "0.04",
            },
            "honest-pruned-score": {
                "right": accuracy(final, X_test, y_test),
                "scores-training-rows": accuracy(final, X, y),
                "scores-training-rows first half": accuracy(final, X_train, y_train),
                "scores-training-rows second half": accuracy(final, X_valid, y_valid),
                "scores-other-tree or all rows": accuracy(final, *everything),
                "scores-other-tree refitted": accuracy(refitted, X_test, y_test),
                "reports-tuning-score": validated,
                "scores-other-tree": accuracy(DecisionTree().fit(X, y), X_test, y_test),
            },
        }
    )
