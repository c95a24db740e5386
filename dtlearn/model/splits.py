"""The splits of one set of rows, with every number that goes into their scores, for showing."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from dtlearn.model import search, sets
from dtlearn.model.estimators import FOR_CLASSES, FOR_NUMBERS
from dtlearn.model.impurity import Tally, impurity
from dtlearn.model.inputs import Examples, Features
from dtlearn.model.nodes import Asking, Settings, one_of
from dtlearn.model.questions import LEFT, RIGHT, Categories, Question, Threshold, midpoint
from dtlearn.model.rows import Rows, tally_of


@dataclass
class Split(Asking):
    """One question put to some rows. What Node also has means the same."""

    features: Features
    option: search.Option
    tally: Tally
    tallies: dict[Any, Tally]  # of each branch

    def __post_init__(self) -> None:
        self.question, self.gain = self.option.question, self.option.gain
        self.counts, self.impurity = self.tally.counts, self.tally.impurity
        self.branches = {branch: tally.counts for branch, tally in self.tallies.items()}
        self.impurities = {branch: tally.impurity for branch, tally in self.tallies.items()}
        sizes = np.array([tally.size for tally in self.tallies.values()])
        self.remainder = float(sizes @ list(self.impurities.values()) / self.tally.size)
        self.split_information = float(impurity(sizes, "entropy"))
        by_ratio = self.gain and self.tally.criterion == "gain_ratio"
        self.score = self.gain / self.split_information if by_ratio else self.gain  # no safeguards

    def ties(self, other: "Split") -> bool:
        """Whether only the order of the columns would make a tree choose between the two."""
        mine, theirs = self.option, other.option
        if self.tally.criterion == "gain_ratio" and (mine.competes or theirs.competes):
            return (
                mine.competes == theirs.competes
                and abs(mine.ratio - theirs.ratio) <= self.tally.tolerance
            )
        return abs(mine.gain - theirs.gain) <= self.tally.tolerance


def information_gain(values: Any, labels: Any) -> float:
    """entropy(labels) - sum(share * entropy(branch)) over the branches.

    As in the tree, text has one branch a value and numbers are cut at their best threshold.
    """
    return split_on(values, labels).gain


def gain_ratio(values: Any, labels: Any) -> float:
    """information_gain / the entropy of the branches' shares; 0 if there is only one branch."""
    return split_on(values, labels, criterion="gain_ratio").score


def rank_splits(X: Any, y: Any, criterion: str = "entropy", **limits: Any) -> list[Split]:
    """The best split of each column that separates these rows. The tree would choose the first."""
    rows, tally = _all_rows(X, y, criterion)
    settings = Settings(criterion, **limits)
    found, ranked = search.options(rows, tally, settings), []
    while found:
        ranked.append(search.winner(found, tally, settings))
        found.remove(ranked[-1])
    return [_describe(option, rows, tally) for option in ranked]


def split_on(
    values: Any,
    labels: Any,
    threshold: float | None = None,
    criterion: str = "entropy",
    **limits: Any,
) -> Split:
    """The split of one column: at the given threshold, or else the best one."""
    rows, tally = _one_column(values, labels, criterion, numbers=threshold is not None)
    asked: list[Question]
    if threshold is not None:
        sides = [RIGHT, LEFT] if rows.examples.has_gaps else [None]
        asked = [Threshold(0, float(threshold), missing=side) for side in sides]
    elif found := search.options(rows, tally, Settings(criterion, **limits)):
        return _describe(found[0], rows, tally)
    elif names := rows.examples.features.categories.get(0):  # Nothing splits, so all go one way.
        asked = [Categories(0, names, [list(range(len(names)))])]
    else:
        asked = [Threshold(0, np.inf, missing=LEFT)]
    gains = [float(sets.gain_of(question, rows, tally)) for question in asked]
    found = [search.Option(q, g * (g > tally.tolerance)) for q, g in zip(asked, gains, strict=True)]
    return _describe(search.winner(found, tally, Settings()), rows, tally)


def threshold_gains(
    values: Any, labels: Any, criterion: str = "entropy", min_samples_leaf: int = 1
) -> tuple[np.ndarray, np.ndarray]:
    """Every midpoint of a number column, and its gain with missing numbers on their better side."""
    rows, tally = _one_column(values, labels, criterion, numbers=True)
    gains = np.maximum(*search.gains_with_gaps(rows, tally, 0, min_samples_leaf))
    cuts = (gains > -np.inf).nonzero()[0]
    thresholds = np.array([midpoint(*rows.values[0, cut : cut + 2].tolist()) for cut in cuts])
    return thresholds, np.where(gains[cuts] > tally.tolerance, gains[cuts], 0.0)


def _all_rows(X: Any, y: Any, criterion: str) -> tuple[Rows, Tally]:
    one_of("criterion", criterion, FOR_CLASSES + FOR_NUMBERS)
    examples = Examples(X, y, amounts=criterion in FOR_NUMBERS, need_repeats=False)
    return Rows.sorted(examples, examples.ids), tally_of(examples, examples.ids, criterion)


def _one_column(values: Any, labels: Any, criterion: str, numbers: bool) -> tuple[Rows, Tally]:
    if np.ndim(values) != 1:
        raise ValueError("Give one column of values, such as table['Wind'], and then the labels.")
    column = pd.Series(values)
    name = "x" if column.name is None else column.name
    rows, tally = _all_rows(column.to_frame(name), labels, criterion)
    if numbers and rows.examples.features.categories:
        raise ValueError(f"{name!r} holds categories. A threshold needs numbers.")
    return rows, tally


def _describe(option: search.Option, rows: Rows, tally: Tally) -> Split:
    question = option.question
    goes_to = question.branch_of(rows.column(question.column))
    parts = {branch: rows.ids[goes_to == i] for i, branch in enumerate(question.branches)}
    tallies = {
        b: tally_of(rows.examples, ids, tally.criterion) for b, ids in parts.items() if len(ids)
    }
    return Split(rows.examples.features, option, tally, tallies)
