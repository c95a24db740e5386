"""The sums behind a split, as a teacher would write them on the board."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from dtlearn.model import Node, Split, rank_splits, split_on, threshold_gains
from dtlearn.model.inputs import Examples, as_table
from dtlearn.model.search import TIE
from dtlearn.show import words
from dtlearn.show.picture import TEMPLATES
from dtlearn.show.rulebook import Condition, follow
from dtlearn.show.view import View
from dtlearn.show.words import decimals, name, plural

# The most that a board holds: splits worked in full, lines in a table, and terms in a sum.
MAX_WORKED, MAX_LINES, MAX_TERMS = 4, 15, 6
ROUNDING = "Each result comes from unrounded numbers, so your last digit may differ."


class Sum(str):
    """Arithmetic with no names in it, which the page sets with stacked fractions."""

    @property
    def pieces(self) -> list[str]:
        return re.split(r"(\d+/\d+|log2|\^2)", self.replace(" * ", " × ").replace("- ", "− "))


@dataclass
class Section:
    """A heading, a table whose first line names its columns, and lines below that."""

    title: str
    table: list[list[str]] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        widths = [max(map(len, column)) for column in zip(*self.table, strict=True)]
        table = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in self.table]
        return "\n  ".join([self.title, *table, *self.lines])


def working(
    X: Any,
    y: Any,
    feature: Any = None,
    where: Mapping[Any, Any] | Node | None = None,
    criterion: str = "entropy",
    threshold: float | None = None,
) -> View:
    """Show the counts, impurities, weights and gain of each way to split, and rank the ways.

    `feature` works one column only: if it holds numbers, at `threshold` or else at its best one.
    `where` keeps one node's rows: `{"Outlook": "Sunny"}`, or a Node of a tree fitted on X.
    """
    return working_view(X, y, feature, where, criterion, threshold).show()


def working_view(
    X: Any,
    y: Any,
    feature: Any = None,
    where: Mapping[Any, Any] | Node | None = None,
    criterion: str = "entropy",
    threshold: float | None = None,
) -> View:
    """What `working` shows, without showing it."""
    if feature is None and threshold is not None:
        raise ValueError("A threshold belongs to one column. Name it with feature=...")
    examples = Examples.of(X, y)
    table = pd.DataFrame(as_table(X)).set_axis(examples.features.names, axis="columns")
    keep, conditions = _rows_at(table, where)
    table, labels = table[keep], examples.classes[examples.labels[keep]]

    values = table.iloc[:, 0] if feature is None else _column(table, feature)
    given = split_on(values, labels, threshold, criterion)
    place = f"Rows where {' and '.join(conditions)}" if conditions else "All rows"
    measure = words.impurity_name(criterion)
    before = Sum(f"{measure} = {_impurity(given.counts.values(), given.impurity, measure)}")
    sections = [Section(f"{place}: {words.tally(given.counts)}", lines=[before])]

    if len(given.counts) == 1:
        sections[0].lines.append("These rows are pure, so this node is a leaf.")
    elif feature is None:
        splits = rank_splits(table, labels, criterion)
        sections += [_worked(split, criterion) for split in splits[:MAX_WORKED]]
        sections.append(_ranking(splits, criterion))
    elif len(given.branches) == 1:
        sections[0].lines.append(f"{_question(given)} sends every row the same way: the gain is 0.")
    else:
        if given.kind == "threshold" and threshold is None:
            sections.append(_thresholds(values, labels, given, criterion))
        sections.append(_worked(given, criterion))
    notes = [ROUNDING] if len(sections) > 1 else []
    page = TEMPLATES.get_template("working.html").render(sections=sections, notes=notes)
    return View("\n\n".join([*map(str, sections), *notes]), page)


def _column(table: pd.DataFrame, feature: Any) -> pd.Series:
    if feature not in list(table.columns):
        nearest = get_close_matches(str(feature), list(map(str, table.columns)), 1, 0)[0]
        raise ValueError(f"X has no column {feature!r}. The nearest name is {nearest!r}.")
    return table[feature]


def _rows_at(table: pd.DataFrame, where: Any) -> tuple[np.ndarray, list[str]]:
    """Which rows reach a node, and the conditions that they meet."""
    conditions: dict[Any, Condition] = {}
    if isinstance(where, Node):
        for node, child in pairwise(where.path()):
            conditions = follow(conditions, node, child.branch)
    elif isinstance(where, Mapping):
        for feature, value in where.items():
            blank = pd.isna(value) is True
            conditions[feature] = Condition(feature, value, present=not blank, missing=blank)
    elif where is not None:
        raise TypeError("where takes a dict, such as {'Outlook': 'Sunny'}, or a tree's Node.")
    keep, said = np.ones(len(table), bool), list(map(str, conditions.values()))
    for feature, condition in conditions.items():
        keep &= condition.holds(_column(table, feature))
    if not keep.any():
        raise ValueError(f"No row has {' and '.join(said)}. Check the spelling and the capitals.")
    return keep, said


def _terms(terms: list[str], sign: str) -> str:
    shown = terms if len(terms) <= MAX_TERMS else [*terms[:2], "...", terms[-1]]
    return f" {sign} ".join(shown)


def _impurity(counts: Iterable[int], result: float, measure: str) -> Sum:
    """-sum(p log2 p), or 1 - sum(p^2), written out. A class with no rows adds nothing."""
    sizes = [count for count in counts if count]
    total = sum(sizes)
    shares = [f"{size}/{total}" for size in sizes]
    if measure == "Gini":
        return Sum(f"1 - {_terms([f'({p})^2' for p in shares], '-')} = {decimals(result)}")
    return Sum(f"- {_terms([f'{p} log2({p})' for p in shares], '-')} = {decimals(result)}")


def _question(split: Split) -> str:
    if split.kind == "threshold":
        return f"{name(split.feature)} <= {words.threshold(split)}"
    return name(split.feature) + (" (missing or not)" if split.kind == "presence" else "")


def _worked(split: Split, criterion: str) -> Section:
    measure, total = words.impurity_name(criterion), sum(split.counts.values())
    sizes = {branch: sum(counts.values()) for branch, counts in split.branches.items()}
    table = [["Branch", "Rows", "Weight", measure.capitalize()]]
    for branch, counts in list(split.branches.items())[:MAX_LINES]:
        said = words.answer(split, branch).removeprefix("= ")
        impurity = _impurity(counts.values(), split.impurities[branch], measure)
        table.append([said, words.tally(counts), Sum(f"{sizes[branch]}/{total}"), impurity])
    if len(sizes) > MAX_LINES:
        table.append([f"and {len(sizes) - MAX_LINES:,} more", "", "", ""])

    weighted = [f"{sizes[b]}/{total} * {decimals(x)}" for b, x in split.impurities.items()]
    remainder, gain = decimals(split.remainder), decimals(split.gain)
    lines = [
        f"remainder = {_terms(weighted, '+')} = {remainder}",
        f"gain = {decimals(split.impurity)} - {remainder} = {gain}",
    ]
    if criterion == "gain_ratio":
        lines += [
            f"split information = {_impurity(sizes.values(), split.split_information, measure)}",
            f"gain ratio = {gain} / {decimals(split.split_information)} = {decimals(split.score)}",
        ]
    return Section(f"Split on {_question(split)}", table, list(map(Sum, lines)))


def _ranking(splits: list[Split], criterion: str) -> Section:
    if not splits:
        return Section("No feature separates these rows, so this node is a leaf.")
    score = "gain ratio" if criterion == "gain_ratio" else "gain"
    table = [["Rank", "Split", score.capitalize(), ""]]
    for split in splits[:MAX_LINES]:
        tied = [rank for rank, other in enumerate(splits, start=1) if split.ties(other)]
        marks = ["best"] * (split is splits[0]) + ["tie"] * (len(tied) > 1)
        table.append([str(tied[0]), _question(split), decimals(split.score), ", ".join(marks)])

    best, lines = splits[0], []
    if len(splits) > MAX_LINES:
        lines.append(f"Not listed: {plural(len(splits) - MAX_LINES, 'more feature')}.")
    if len(splits) > MAX_WORKED:
        lines.append(f"The first {MAX_WORKED} are worked above. For another, add feature=its name.")
    if (tied_best := sum(map(best.ties, splits))) > 1:
        lines.append(f"{tied_best:,} splits tie for the highest {score}. The leftmost column wins.")
    elif len(splits) > 1 and decimals(best.score) == decimals(splits[1].score):
        lines.append(f"Rounding hides the first one's lead of {best.score - splits[1].score:.1g}.")
    if best.gain == 0:
        lines.append("No split gains anything yet, but one may open the way for the next.")
    return Section(f"Ranked by {score}", table, [*lines, f"Best split: {_question(best)}."])


def _thresholds(values: pd.Series, labels: np.ndarray, best: Split, criterion: str) -> Section:
    thresholds, gains = threshold_gains(values, labels, criterion)
    distinct = np.unique(values.dropna().to_numpy(float))
    tied = gains >= best.gain - TIE
    table = [["Between", "Threshold", "Gain", ""]]
    for i in sorted(np.argsort(-np.where(tied, best.gain, gains), kind="stable")[:MAX_LINES]):
        pair = distinct[i : i + 2].tolist()
        marks = ["best"] * int(thresholds[i] == best.threshold) + ["tie"] * int(
            tied[i] and tied.sum() > 1
        )
        between = " and ".join(map(words.exact, pair))
        table.append(
            [between, words.cut(thresholds[i], pair), decimals(gains[i]), ", ".join(marks)]
        )
    lines = []
    if len(gains) > MAX_LINES:
        lines.append(f"These are the best {MAX_LINES} of {len(gains):,} thresholds.")
    if tied.sum() > 1:
        lines.append(f"{tied.sum():,} thresholds tie for the highest gain. The lowest wins.")
    if best.missing:
        lines.append("At each threshold, the missing numbers go to the side that gains more.")
    return Section(f"Thresholds for {name(best.feature)}", table, lines)
