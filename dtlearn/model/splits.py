"""The splits of one set of rows, with every number that goes into their scores."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from dtlearn.model.impurity import impurity
from dtlearn.model.inputs import Examples
from dtlearn.model.nodes import NONE, SIDES, branch_codes, branch_names, kind_of
from dtlearn.model.search import TIE, Search, denoise, midpoints, winner


@dataclass(frozen=True)
class Split:
    """One question put to some rows. The fields that Node also has mean the same."""

    feature: Any
    kind: str
    threshold: float | None
    between: tuple[float, float] | None
    missing: str | None
    counts: dict[Any, int]
    branches: dict[Any, dict[Any, int]]  # each branch's rows by class
    impurity: float
    impurities: dict[Any, float]  # of each branch
    remainder: float  # the branches' impurities, weighted by their shares of the rows
    gain: float
    split_information: float  # the entropy of those shares
    score: float  # the gain; under "gain_ratio", gain / split_information

    def ties(self, other: "Split") -> bool:
        return abs(self.score - other.score) <= TIE


def information_gain(values: Any, labels: Any) -> float:
    """entropy(labels) - sum(share * entropy(branch)) over the branches.

    As in the tree, text has one branch a value and numbers are cut at their best threshold.
    """
    return split_on(values, labels).gain


def gain_ratio(values: Any, labels: Any) -> float:
    """information_gain / the entropy of the branches' shares; 0 if there is only one branch."""
    return split_on(values, labels, criterion="gain_ratio").score


def rank_splits(X: Any, y: Any, criterion: str = "entropy") -> list[Split]:
    """The best split of each column that separates these rows. The tree would choose the first."""
    return _rank(Examples.of(X, y), criterion)


def split_on(
    values: Any, labels: Any, threshold: float | None = None, criterion: str = "entropy"
) -> Split:
    """The split of one column: at the given threshold, or else the best one."""
    examples = _one_column(values, labels, numbers=threshold is not None)
    if threshold is None:
        if best := _rank(examples, criterion):
            return best[0]
        threshold = math.nan if examples.features.categories else math.inf
    sides = [1, 0] if np.isnan(examples.values).any() else [NONE]
    splits = [_describe(examples, criterion, 0, float(threshold), side) for side in sides]
    return splits[winner(np.array([split.gain for split in splits]))]


def threshold_gains(
    values: Any, labels: Any, criterion: str = "entropy"
) -> tuple[np.ndarray, np.ndarray]:
    """Every midpoint of a number column, and its gain with missing numbers on their better side."""
    search = Search(_one_column(values, labels, numbers=True), criterion)
    root, ordered = search.root(), np.sort(search.sweeps)
    gains = np.vstack([block for _, block in search.tally.sweep(root, search.examples.labels, 1)])
    lower, upper = ordered[:, :-1], ordered[:, 1:]
    cuts = (-np.inf < lower) & (lower < upper) & (upper < np.inf)
    thresholds = midpoints(lower[0, cuts[0]], upper[0, cuts[0]])
    best = gains[:, :-1][cuts].reshape(len(gains), len(thresholds)).max(axis=0)
    return thresholds, denoise(best / len(root.rows))


def _one_column(values: Any, labels: Any, numbers: bool) -> Examples:
    if np.ndim(values) != 1:
        raise ValueError("Give one column of values, such as table['Wind'], and then the labels.")
    column = pd.Series(values)
    examples = Examples.of(column.to_frame("x" if column.name is None else column.name), labels)
    if numbers and examples.features.categories:
        raise ValueError(
            f"{examples.features.names[0]!r} holds categories. A threshold needs numbers."
        )
    return examples


def _rank(examples: Examples, criterion: str) -> list[Split]:
    search = Search(examples, criterion)
    root = search.root()
    best = search.best(root)
    lower, upper, missing = search.around(root, best.cut[:, 0])
    scores, thresholds, ranked = best.score[:, 0], midpoints(lower, upper).tolist(), []
    while scores.max() > -np.inf:
        j = int(winner(scores))
        between = lower.item(j), upper.item(j)
        ranked.append(_describe(examples, criterion, j, thresholds[j], missing[j], between))
        scores[j] = -np.inf
    return ranked


def _describe(
    examples: Examples,
    criterion: str,
    column: int,
    threshold: float,
    missing: int,
    between: tuple[float, float] | None = None,
) -> Split:
    names, classes = branch_names(examples.features, column, threshold), examples.classes.tolist()
    counts = np.zeros((len(names), len(classes)), int)
    np.add.at(
        counts, (branch_codes(examples.values[column], threshold, missing), examples.labels), 1
    )
    used = np.flatnonzero(counts.any(axis=1))
    names, counts = [names[k] for k in used], counts[used]

    sizes, whole = counts.sum(axis=1), counts.sum(axis=0)
    before, after = float(impurity(whole, criterion)), impurity(counts, criterion)
    remainder = float(sizes @ after / sizes.sum())
    gain = before - remainder if before - remainder >= TIE else 0.0
    split_information = float(impurity(sizes, "entropy"))
    numeric = kind_of(threshold) == "threshold"
    return Split(
        feature=examples.features.names[column],
        kind=kind_of(threshold),
        threshold=threshold if numeric else None,
        between=between if numeric else None,
        missing=SIDES.get(missing) if numeric else None,
        counts=dict(zip(classes, whole.tolist(), strict=True)),
        branches={
            name: dict(zip(classes, row, strict=True))
            for name, row in zip(names, counts.tolist(), strict=True)
        },
        impurity=before,
        impurities=dict(zip(names, after.tolist(), strict=True)),
        remainder=remainder,
        gain=gain,
        split_information=split_information,
        score=gain / split_information if gain and criterion == "gain_ratio" else gain,
    )
