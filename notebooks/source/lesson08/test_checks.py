"""The scores here come from scikit-learn's cross-validation and from counting right predictions."""

import numpy as np
import pandas as pd
from sklearn.datasets import make_moons
from sklearn.model_selection import KFold, PredefinedSplit, cross_val_score, train_test_split

import dtlearn as dt
from dtlearn import DecisionTree
from tests.tutor.kit import LessonTests, Sample

points, classes = make_moons(800, noise=0.35, random_state=42)
everything = pd.DataFrame(points).round(2), classes
X, X_test, y, y_test = train_test_split(*everything, test_size=400, random_state=0)
X_train, X_valid, y_train, y_valid = train_test_split(X, y, test_size=200, random_state=0)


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


def any_folds(rng):
    rows, n_folds = rng.integers(12, 50), rng.integers(2, 8)
    X = pd.DataFrame(rng.normal(size=(rows, 2)), index=rng.permutation(rows))
    y = pd.Series(np.where(X[0] + rng.normal(size=rows) > 0, "u", "v"), index=X.index)
    folds = rng.permutation([*range(n_folds), *rng.integers(n_folds, size=rows - n_folds)])
    limits = [{}, {"max_depth": 2}, {"ccp_alpha": 0.05}][rng.integers(3)]
    return DecisionTree(**limits), X, y, folds


def by_position(model, table, labels, parts):
    total = 0
    for part in range(max(parts) + 1):
        grow, judge = np.flatnonzero(parts != part), np.flatnonzero(parts == part)
        model.fit(table.iloc[grow], labels.iloc[grow])
        total += model.score(table.iloc[judge], labels.iloc[judge])
    return total / (max(parts) + 1)


MEAN, FIT = "sum(scores) / len(scores)", "tree.fit("
CROSS_VALIDATE = {
    "right": turns(rest, fold),
    "right by the library": lambda *args: by_library(*args).mean(),
    "right by position": by_position,
    "scores-training-rows": turns(rest, rest),
    "scores-training-rows by growing on all": turns(every, fold),
    "scores-training-rows by scoring all": turns(rest, every),
    "scores-training-rows with no folds": lambda tree, X, y, folds: tree.fit(X, y).score(X, y),
    "scores-training-rows with no ~": ("~", ""),
    "folds-swapped": ("==", "!="),
    "one-fold-only first": ("    return", "        return"),
    "one-fold-only by its mask": ("folds == fold", "folds == 0"),
    "one-fold-only last": ("        scores.append", "    scores.append"),
    "one-fold-only with = for +=": (MEAN, "scores[-1] / len(scores)"),
    "fold-left-out first": ("np.unique(folds)", "range(1, max(folds) + 1)"),
    "fold-left-out last": ("np.unique(folds)", "range(max(folds))"),
    "folds-not-averaged sum": (MEAN, "sum(scores)"),
    "folds-not-averaged list": (MEAN, "scores"),
    "folds-not-averaged best": (MEAN, "max(scores)"),
    "wrong-total": ("len(scores)", "len(folds)"),
    "folds-counted-by-row": ("np.unique(folds)", "folds"),
    "ignores-given-tree": (FIT, "tree = dt.DecisionTree().fit("),
    "ignores-given-tree at 5": (FIT, "tree = dt.DecisionTree(max_depth=5).fit("),
    "ignores-given-tree in part": (FIT, "tree = dt.DecisionTree(max_depth=tree.max_depth).fit("),
    "five-folds-only": ("np.unique(folds)", "range(5)"),
    "five-folds-only dividing": ("len(scores)", "5"),
    "five-folds-only in the loop alone": (
        "np.unique(folds)",
        "range(5)",
        "len(scores)",
        "len(set(folds))",
    ),
    "rounded-early": (MEAN, f"round({MEAN}, 3)"),
    "reads-notebook": ("X[", "X_practice[", "y[", "y_practice["),
    "hard-coded": lambda tree, X, y, folds: 0.8575,
    "exception with no fit": ("tree.fit(X[~held_out], y[~held_out])", ""),
    "exception with the notebook's mask": ("held_out = folds == fold", ""),
    "other with the median": (MEAN, "np.median(scores)"),
    "other with the worst fold": (MEAN, "min(scores)"),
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
    "other-node": 0.126,
    "other below zero": -0.5,
}


def accuracy(tree, X, y):
    return np.mean(tree.predict(X) == y)


def each_price(measure):
    prices = [0, 0.005, 0.01, 0.02, 0.04, 0.08, 0.16]
    return {price: measure(DecisionTree(ccp_alpha=price)) for price in prices}


def crossed(X, y):
    return each_price(lambda tree: cross_val_score(tree, X, y, cv=KFold(5)).mean())


def once(X, y, *scored):
    return each_price(lambda tree: accuracy(tree.fit(X, y), *scored))


SCORES, ON_TEST_ROWS = crossed(X, y), crossed(X_test, y_test)
ALPHA_SCORES = {
    "right": SCORES,
    "right to three places": {price: round(score, 3) for price, score in SCORES.items()},
    "right in another order": dict(sorted(SCORES.items(), reverse=True)),
    "right as a Series": pd.Series(SCORES),
    "tunes-on-test-rows": ON_TEST_ROWS,
    "tunes-on-test-rows with no folds": once(X, y, X_test, y_test),
    "scores-training-rows": once(X, y, X, y),
    "scores-training-rows of 200": once(X_train, y_train, X_train, y_train),
    "one-validation-pile": once(X_train, y_train, X_valid, y_valid),
    "one-fold-only": once(X[80:], y[80:], X[:80], y[:80]),
    "labels-drawn-apart": crossed(X, y_test),
    "price-not-used": dict.fromkeys(SCORES, SCORES[0]),
    "percentage": {price: 100 * score for price, score in SCORES.items()},
    "too-few-digits": {price: round(score, 2) for price, score in SCORES.items()},
    "wrong-keys turned round": {score: price for price, score in SCORES.items()},
    "wrong-keys as text": {str(price): score for price, score in SCORES.items()},
    "wrong-keys with the last only": {0.16: SCORES[0.16]},
    "wrong-type as a list": list(SCORES.values()),
    "wrong-type with the winner only": 0.04,
    "wrong-type with lists of scores": {price: [score] * 5 for price, score in SCORES.items()},
    "other by one row": SCORES | {0.08: SCORES[0.08] + 1 / 400},
    "other with NaN": SCORES | {0.04: np.nan},
}

full, final = DecisionTree().fit(X_train, y_train), DecisionTree(ccp_alpha=0.04).fit(X, y)
refitted = DecisionTree(ccp_alpha=0.04).fit(X[:320], y[:320])


class TestChecks(LessonTests):
    lesson = "08"
    samples = {"cross-validate-function": Sample(any_folds, size=60)}
    answers = {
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
            "limit-misread in depth": ["a", "c", "d"],
            "limit-misread in rows": ["b", "c", "d"],
            "cost-unweighted": ["c"],
            "limit-misread": ["d"],
            "not-a-choice": ["min_samples_leaf"],
            "other": [],
        },
        "cross-validate-function": CROSS_VALIDATE,
        "link-alpha": LINK_ALPHA,
        "leaves-after-cut": {
            "right": 2.0,
            "cuts-wrong-link lowest": 3,
            "counts-nodes": 3,
            "cuts-wrong-link root": 1,
            "cut-node-dropped": 1,
            "cuts-wrong-link none": 4,
        },
        "alpha-scores": ALPHA_SCORES,
        "choose-ccp-alpha": {
            "right": np.float64(4 / 100),
            "scores-training-rows": 0.0,
            "price-not-used": 0,
            "tunes-on-test-rows": 0.01,
            "worst-setting": 0.16,
            "score-for-setting": SCORES[0.04],
            "other": 0.02,
            "not-a-choice": 0.03,
            "wrong-type in a list": [0.04],
            "wrong-type as text": "0.04",
        },
        "honest-pruned-score": {
            "right": accuracy(final, X_test, y_test),
            "scores-training-rows": accuracy(final, X, y),
            "scores-training-rows first half": accuracy(final, X_train, y_train),
            "scores-training-rows second half": accuracy(final, X_valid, y_valid),
            "scores-training-rows among all": accuracy(final, *everything),
            "scores-other-tree refitted": accuracy(refitted, X_test, y_test),
            "reports-tuning-score": SCORES[0.04],
            "scores-other-tree": accuracy(DecisionTree().fit(X, y), X_test, y_test),
        },
    }

    def test_the_test_rows_choose_the_same_price_and_are_still_refused(self):
        assert max(ON_TEST_ROWS, key=ON_TEST_ROWS.get) == max(SCORES, key=SCORES.get)
        assert dt.check("alpha-scores", ON_TEST_ROWS).mistake == "tunes-on-test-rows"

    def test_a_released_notebook_is_still_lent_its_price(self):
        assert dt.use("choose-ccp-alpha", ...) == 0.04
