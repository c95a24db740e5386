from collections import Counter
from statistics import mode

import numpy as np
import pandas as pd
from sklearn.metrics import precision_score, recall_score

from dtlearn.model import DecisionTree
from tests.tutor.kit import LessonTests, Sample


def largest(y):
    return max(Counter(y).values())


BASELINE = {
    "right": lambda y: (y == mode(y)).mean(),
    "right with Counter": lambda labels: largest(labels) / labels.size,
    "right with NumPy": lambda y: np.unique(y, return_counts=True)[1].max() / len(y),
    "right by position": lambda y: y.value_counts(normalize=True).iloc[0],
    "counts-for-proportions": largest,
    "blind-guess-baseline": lambda y: 1 / len(set(y)),
    "percentage": lambda y: 100 * largest(y) / len(y),
    "error-for-accuracy": lambda y: (y != mode(y)).mean(),
    "share-upside-down": lambda y: len(y) / largest(y),
    "wrong-majority rarest": (".max()", ".min()"),
    "wrong-majority first": lambda y: next(iter(Counter(y).values())) / len(y),
    "wrong-majority last": lambda y: Counter(y)[max(Counter(y))] / len(y),
    "wrong-total": ("len(y)", "len(y.value_counts())"),
    "labels-for-counts": lambda y: max(y) / y.sum(),
    "labels-for-counts commonest": lambda y: mode(y),
    "integer-labels-only": lambda y: np.bincount(y).max() / len(y),
    "position-for-name": lambda y: y.value_counts(normalize=True)[0],
    "one-table-only": lambda y: y.value_counts()["Adelie"] / len(y),
    "one-table-only total": ("len(y)", "344"),
    "hard-coded": lambda y: 152 / 344,
    "wrong-type": (".max()", ""),
    "exception without brackets": (".max()", ".max"),
    "other with one row too many": ("len(y)", "(len(y) + 1)"),
}


def good(scores, slack):
    return [alpha for alpha in sorted(scores) if max(scores.values()) - scores[alpha] <= slack]


def stops_at_a_drop(scores, slack):
    best = None
    for alpha in sorted(scores):
        if alpha in good(scores, slack):
            best = alpha
        elif best is not None:
            break
    return best


SIMPLEST = {
    "right": lambda scores, slack: good(scores, slack)[-1],
    "right with pandas": lambda s, slack: (s := pd.Series(s))[s + slack >= s.max()].index.max(),
    "right with a margin": (">= good_enough", "> good_enough - 1e-12"),
    "ignores-slack": lambda scores, slack: max(scores, key=scores.get),
    "ignores-slack fixed": ("- slack", "- 0.01"),
    "slack-as-share": ("- slack", "* (1 - slack)"),
    "smallest-alpha": ("max(alpha", "min(alpha"),
    "lowest-good-score": lambda scores, slack: min(good(scores, slack), key=scores.get),
    "score-for-setting": ("max(alpha", "max(score"),
    "ignores-scores": ("scores.values()", "scores"),
    "relies-on-order last": lambda s, slack: [a for a in s if a in good(s, slack)][-1],
    "relies-on-order first": ("max(alpha", "next(alpha"),
    "relies-on-order of the scores": stops_at_a_drop,
    "strict-less-than": (">=", ">"),
    "exception with slack added": ("- slack", "+ slack"),
    "other with the bad alphas": (">=", "<="),
}


def hider(rows_to_learn, folds=5):
    """A `held_out` that hides every fifth row, and learns from rows_to_learn(is_hidden)."""

    def held_out(grow, X, y):
        predicted = y.copy()
        for fold in range(folds):
            hidden = np.arange(len(y)) % 5 == fold
            rows = rows_to_learn(hidden)
            predicted[hidden] = grow(X[rows], y[rows]).predict(X[hidden])
        return predicted

    return held_out


honest = hider(lambda hidden: ~hidden)


def one_at_a_time(grow, X, y):
    said = [grow(X.drop(i), y.drop(i)).predict(X.loc[[i]])[0] for i in y.index]
    return pd.Series(said, y.index)


HELD_OUT = {
    "right": honest,
    "right one row at a time": one_at_a_time,
    "right with all rows predicted": ("predict(X.iloc[test])", "predict(X)[test]"),
    "scores-training-rows": ("X.iloc[train], y.iloc[train]", "X, y"),
    "scores-training-rows of the fold": ("[train]", "[test]"),
    "labels-drawn-apart": ("y.iloc[train]", "y"),
    "train-and-test-swapped": ("train, test", "test, train"),
    "ignores-grow": lambda grow, X, y: honest(DecisionTree().fit, X, y),
    "ignores-grow for pruned_tree": ("= grow(", "= pruned_tree("),
    "ignores-grow and returns y": ("return predicted", "return y"),
    "folds-skipped": ("return predicted", "    return predicted"),
    "rows-out-of-order": lambda grow, X, y: list(honest(grow, X, y))[::-1],
    "position-for-name": ("y.iloc[train]", "y[train]"),
    "position-for-name when storing": ("predicted.iloc[test]", "predicted.loc[test]"),
    "wrong-type": ("return predicted", "return list(predicted)"),
    "wrong-type without the index": ("return predicted", "return pd.Series(list(predicted))"),
    "changes-input": ("y.copy()", "y"),
    "exception without labels": (", y.iloc[train]", ""),
    "exception with labels as an array": ("y.iloc[train]", "y.to_numpy()[train]"),
}


def by_class(metric):
    def scores(y, predicted):
        classes = sorted(set(y))
        found = metric(y, predicted, labels=classes, average=None, zero_division=0)
        return pd.Series(found, classes)

    return scores


def hits(y, predicted):
    return {label: sum((y == label) & (predicted == label)) for label in set(y)}


SHARE = "(predicted[y == label] == label).mean()"
RECALL = {
    "right": by_class(recall_score),
    "right with groupby": lambda y, p: (y == p).groupby(y).mean().to_dict(),
    "right with counts": lambda y, p: {k: n / list(y).count(k) for k, n in hits(y, p).items()},
    "precision-for-recall": by_class(precision_score),
    "precision-for-recall with NaN": (SHARE, "(y[predicted == label] == label).mean()"),
    "precision-for-recall over 0": lambda y, p: {k: n / sum(p == k) for k, n in hits(y, p).items()},
    "counts-for-proportions": hits,
    "whole-table-weights": (".mean()", ".sum() / len(y)"),
    "predictions-for-hits": lambda y, p: {k: sum(p == k) / sum(y == k) for k in y},
    "predictions-for-hits unmasked": ("[y == label]", ""),
    "accuracy-for-recall": (SHARE, "(predicted == y).mean()"),
    "accuracy-for-recall of a class": (SHARE, "((predicted == label) == (y == label)).mean()"),
    "error-for-accuracy": ("] == label", "] != label"),
    "percentage": (".mean()", ".mean() * 100"),
    "rounded-early": (".mean()", ".mean().round(3)"),
    "class-left-out after the first": ("y.unique()", "y.unique()[:1]"),
    "class-left-out lookup": (SHARE, "predicted[y == label].value_counts(normalize=True)[label]"),
    "class-left-out": ("y.unique()", "predicted.unique()"),
    "wrong-type": lambda y, p: (y == p).mean(),
    "other with the other rows": ("y == label", "y != label"),
}


def any_labels(rng, n=None):
    n = n or rng.integers(1, 50)
    classes = [list("uvwxyz"), [-3, 0, 1, 2, 7, 9]][rng.integers(2)][: rng.integers(1, 7)]
    return pd.Series(rng.choice(classes, n), rng.permutation(n) * 3)


def any_predictions(rng):
    y = any_labels(rng)
    return y, pd.Series(rng.choice(y, len(y)), y.index)


def any_scores(rng):
    n = rng.integers(1, 12)
    scores = dict(zip(rng.random(n), rng.integers(0, 17, n) / 16, strict=True))
    return scores, rng.integers(6) / 16


def any_table(rng):
    y = any_labels(rng, rng.integers(2, 40))
    return pd.DataFrame(rng.normal(size=(len(y), 2)), y.index), y


def with_real_trees(answer, X, y):
    return answer(lambda X, y: DecisionTree().fit(X, y), X, y)


km = [7.5, 1.2, 3, None, 0.8, 12.4, 999, 4.6, 5.1, 6.3, None, 2.2]
raw = pd.DataFrame({"student no": range(101, 113), "km": km, "late": "No"})
survey = raw.replace(999, np.nan)
X = pd.DataFrame({"weather": "Dry", "km": km[:11], "transport": pd.Categorical([3] * 11)})


class TestChecks(LessonTests):
    lesson = "11"
    samples = {
        "baseline-function": Sample(lambda rng: (any_labels(rng),)),
        "simplest-alpha-function": Sample(any_scores),
        "held-out-function": Sample(any_table, with_real_trees, size=25),
        "recall-function": Sample(any_predictions, size=100),
    }
    answers = {
        "penguins-dropped-rows": {
            "right": 11,
            "cells-for-rows": 19,
            "cells-for-rows columns": 5,
            "kept-for-lost": 333,
            "subtraction-reversed": -11,
            "some-columns-only": 2,
            "some-columns-only sex": 9,
            "other": 344,
        },
        "baseline-function": BASELINE,
        "simplest-alpha-function": SIMPLEST,
        "held-out-function": HELD_OUT,
        "recall-function": RECALL,
        "survey-missing-code": {
            "right": survey,
            "right in another order": survey.sort_values("km").convert_dtypes(),
            "wrong-type": "999",
            "numbers-as-text": raw.astype({"km": str}),
            "missing-code-kept": raw,
            "drops-rows": raw[raw["km"] != 999],
            "invents-a-value": raw.replace(999, 0),
            "other with a true distance lost": survey.replace(12.4, np.nan),
        },
        "survey-usable-features": {
            "right": X,
            "right as text": X.assign(transport="walk"),
            "wrong-type": (X, None),
            "label-or-id-as-feature": X.assign(late="No"),
            "leak-kept": X.assign(**{"excuse note": "no"}),
            "useful-feature-dropped": X.drop(columns="transport"),
            "codes-as-amounts": X.assign(transport=3),
            "numbers-as-text": X.astype({"km": "category"}),
            "other with rows lost": X.dropna(),
        },
    }
