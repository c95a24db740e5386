"""The sums behind a split, as a teacher would write them on the board."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from dtlearn.model import Group, Node, Split, rank_splits, split_on, threshold_gains
from dtlearn.model.inputs import Examples, as_table
from dtlearn.model.labels import are_amounts, encode_labels
from dtlearn.model.search import average_gain
from dtlearn.show import words
from dtlearn.show.picture import TEMPLATES
from dtlearn.show.rulebook import Condition, follow
from dtlearn.show.view import View
from dtlearn.show.words import decimals, measured, name, plural

# The most that a board holds: splits worked in full, lines in a table, and terms in a sum.
MAX_WORKED, MAX_LINES, MAX_TERMS = 4, 15, 6
ROUNDING = "Each result comes from unrounded numbers, so your last digit may differ."
WHY_LEAF = {
    "max_depth": "it is at max_depth",
    "min_samples_split": "it has fewer rows than min_samples_split",
    "min_impurity_decrease": "its gain times its share of the rows is under min_impurity_decrease",
    "ccp_alpha": "pruning cut its branches",
}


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
    criterion: str | None = None,
    threshold: float | None = None,
    splits: str | None = None,
) -> View:
    """Show the counts, impurities, weights and gain of each way to split, and rank the ways.

    `feature` works one column only: if it holds numbers, at `threshold` or else at its best one.
    `where` keeps one node's rows: `{"Outlook": "Sunny"}`, or a Node of a tree fitted on X. A Node
    brings its tree's settings. Otherwise `criterion` is "entropy", or for labels that are
    measurements "squared_error", and `splits` is "multiway".
    """
    return working_view(X, y, feature, where, criterion, threshold, splits).show()


def working_view(
    X: Any,
    y: Any,
    feature: Any = None,
    where: Mapping[Any, Any] | Node | None = None,
    criterion: str | None = None,
    threshold: float | None = None,
    splits: str | None = None,
) -> View:
    """What `working` shows, without showing it."""
    if feature is None and threshold is not None:
        raise ValueError("A threshold belongs to one column. Name it with feature=...")
    node = where if isinstance(where, Node) else None
    usual = "squared_error" if are_amounts(y, encode_labels(y)[0], len(y)) else "entropy"
    criterion = criterion or (node.settings.criterion if node else usual)
    fewest = node.settings.min_samples_leaf if node else 1
    rules: dict[str, Any] = {"splits": splits or (node.settings.splits if node else "multiway")}
    rules |= {"criterion": criterion, "min_samples_leaf": fewest}

    examples = Examples(X, y, criterion == "squared_error", need_repeats=False)
    table = pd.DataFrame(as_table(X)).set_axis(examples.features.names, axis="columns")
    keep, conditions = _rows_at(table, where)
    table, labels = table[keep], examples.labels[keep]
    if examples.classes is not None:
        labels = pd.Series(examples.classes[labels], dtype="category")

    values = table.iloc[:, 0] if feature is None else _column(table, feature)
    given = split_on(values, labels, threshold, **rules)
    place = f"Rows where {' and '.join(conditions)}" if conditions else "All rows"
    before = Sum(f"{words.impurity_name(criterion)} = {_impurity(given.tally)}")
    sections = [Section(f"{place}: {words.holding(given.tally)}", lines=[before])]
    if criterion == "squared_error":
        sections[0].lines.append("A variance is the sum of squared distances from the mean / rows.")
    if fewest > 1:
        sections[0].lines.append(f"Each branch needs {fewest:,} rows or more (min_samples_leaf).")

    if given.tally.is_pure:
        sections[0].lines.append("These rows are pure, so this node is a leaf.")
    elif feature is None:
        if node:
            drawn = (
                range(len(node.features.names)) if node.columns is None else sorted(node.columns)
            )
            table = pd.DataFrame(node.features.select(table)).iloc[:, list(drawn)]
            if node.columns is not None:
                offered = ", ".join(map(name, table.columns))
                sections[0].lines.append(f"The columns drawn here (max_features): {offered}.")
        ranked = rank_splits(table, labels, **rules)
        sections += [_worked(split) for split in ranked[:MAX_WORKED]]
        sections.append(_ranking(ranked))
    elif len(given.branches) == 1:
        same_way = "sends every row the same way" if fewest == 1 else "has no split that is allowed"
        sections[0].lines.append(
            f"{name(feature) if threshold is None else _question(given)} {same_way}: the gain is 0."
        )
    else:
        if given.kind == "threshold" and threshold is None:
            sections.append(_thresholds(values, labels, given, fewest))
        sections.append(_worked(given))
    if node and not np.allclose(
        [node.size, node.impurity], [given.tally.size, given.impurity], atol=0
    ):
        sections[0].lines.append("The tree had other rows at this node, so its split may differ.")
    elif node and node.why_leaf in WHY_LEAF:
        sections[-1].lines.append(f"In the tree this node is a leaf: {WHY_LEAF[node.why_leaf]}.")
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
    keep = np.ones(len(table), bool)
    if isinstance(where, Node):
        keep = where.reached_by(table)
        for node, child in pairwise(where.path()):
            conditions = follow(conditions, node, child.branch)
    elif isinstance(where, Mapping):
        for feature, value in where.items():
            listed = list(value) if isinstance(value, list | tuple | set) else [value]
            column, blank = _column(table, feature), pd.isna(listed).all()
            conditions[feature] = Condition(feature, Group(listed), present=not blank)
            keep = keep & (column.isin(listed) | column.isna() & pd.isna(listed).any()).to_numpy()
    elif where is not None:
        raise TypeError("where takes a dict, such as {'Outlook': 'Sunny'}, or a tree's Node.")
    said = list(map(str, conditions.values()))
    if not keep.any():
        raise ValueError(f"No row has {' and '.join(said)}. Check the spelling and the capitals.")
    return keep, said


def _terms(terms: list[str], sign: str) -> str:
    shown = terms if len(terms) <= MAX_TERMS else [*terms[:2], "...", terms[-1]]
    return f" {sign} ".join(shown)


def _impurity(tally: Any) -> Sum:
    if tally.counts:
        return _formula(tally.counts.values(), tally.impurity, tally.criterion)
    squares, variance = map(words.amount, (tally.impurity * tally.size, tally.impurity))
    return Sum(f"{squares} / {tally.size} = {variance}")


def _formula(counts: Iterable[int], result: float, criterion: str) -> Sum:
    """-sum(p log2 p), or 1 - sum(p^2), written out. A class with no rows adds nothing."""
    sizes = [count for count in counts if count]
    total = sum(sizes)
    shares = [f"{size}/{total}" for size in sizes]
    if criterion == "gini":
        return Sum(f"1 - {_terms([f'({p})^2' for p in shares], '-')} = {decimals(result)}")
    return Sum(f"- {_terms([f'{p} log2({p})' for p in shares], '-')} = {decimals(result)}")


def _question(split: Split) -> str:
    if split.kind == "threshold":
        return f"{name(split.feature)} <= {words.threshold(split)}"
    if len(split.branches) == 2 and any(isinstance(branch, Group) for branch in split.branches):
        return words.condition(
            split, min(split.branches, key=lambda b: len(b) if isinstance(b, Group) else 1)
        )
    return name(split.feature) + (" (missing or not)" if split.kind == "presence" else "")


def _worked(split: Split) -> Section:
    criterion, total = split.tally.criterion, split.tally.size
    table = [["Branch", "Rows", "Weight", words.impurity_name(criterion).capitalize()]]
    for branch, tally in list(split.tallies.items())[:MAX_LINES]:
        said = words.answer(split, branch).removeprefix("= ")
        table.append([said, words.holding(tally), Sum(f"{tally.size}/{total}"), _impurity(tally)])
    if len(split.tallies) > MAX_LINES:
        table.append([f"and {len(split.tallies) - MAX_LINES:,} more", "", "", ""])

    weighted = [f"{t.size}/{total} * {measured(t.impurity, t)}" for t in split.tallies.values()]
    before, after, gain = (
        measured(x, split) for x in (split.impurity, split.remainder, split.gain)
    )
    lines = [
        f"remainder = {_terms(weighted, '+')} = {after}",
        f"gain = {before} - {after} = {gain}",
    ]
    if criterion == "gain_ratio":
        ratio, information = split.score, split.split_information
        if (tried := split.option.thresholds_tried) > 1:
            ratio, reduced = split.option.ratio, decimals(split.option.reduced_gain)
            lines.append(
                f"reduced for {tried} thresholds = {gain} - log2({tried}) / {total} = {reduced}"
            )
            gain = reduced
        sizes = [tally.size for tally in split.tallies.values()]
        lines += [
            f"split information = {_formula(sizes, information, criterion)}",
            f"gain ratio = {gain} / {decimals(information)} = {decimals(ratio)}",
        ]
    return Section(f"Split on {_question(split)}", table, list(map(Sum, lines)))


def _ranking(splits: list[Split]) -> Section:
    if not splits:
        return Section("No feature separates these rows, so this node is a leaf.")
    best, lines = splits[0], []
    with_ratio = best.tally.criterion == "gain_ratio"
    by_ratio = with_ratio and best.option.competes
    score = "gain ratio" if by_ratio else "gain"
    scores = [split.option.ratio if by_ratio else split.gain for split in splits]
    table = [["Rank", "Split", *["Gain"] * by_ratio, score.capitalize(), ""]]
    for split, value in list(zip(splits, scores, strict=True))[:MAX_LINES]:
        tied = [rank for rank, other in enumerate(splits, start=1) if split.ties(other)]
        marks = ["best"] * (split is best) + ["tie"] * (len(tied) > 1)
        if by_ratio and not split.option.competes:
            marks = ["set aside"]
        numbers = [*[decimals(split.option.reduced_gain)] * by_ratio, measured(value, split)]
        table.append([str(tied[0]), _question(split), *numbers, ", ".join(marks)])

    if by_ratio:
        average = decimals(average_gain([split.option.reduced_gain for split in splits]))
        lines.append(f"As in C4.5, a gain must be above 0 and at least the average, {average}.")
        if any(split.option.thresholds_tried > 1 for split in splits):
            lines.append(
                "A number column's gain is the reduced one. The average omits any below 0."
            )
    elif with_ratio:
        lines.append("C4.5 sets every column aside, as no reduced gain is above 0. Gain decides.")
    if len(splits) > MAX_LINES:
        lines.append(f"Not listed: {plural(len(splits) - MAX_LINES, 'more feature')}.")
    if len(splits) > MAX_WORKED:
        lines.append(f"The first {MAX_WORKED} are worked above. For another, add feature=its name.")
    if (tied_best := sum(map(best.ties, splits))) > 1:
        lines.append(f"{tied_best:,} splits tie for the highest {score}. The leftmost column wins.")
    elif splits[1:] and scores[0] > scores[1] and table[1][-2] == table[2][-2]:
        lines.append(f"Rounding hides the first one's lead of {scores[0] - scores[1]:.1g}.")
    if best.gain == 0:
        lines.append("No split gains anything yet, but one may open the way for the next.")
    return Section(f"Ranked by {score}", table, [*lines, f"Best split: {_question(best)}."])


def _thresholds(values: pd.Series, labels: Any, best: Split, fewest: int) -> Section:
    thresholds, gains = threshold_gains(values, labels, best.tally.criterion, fewest)
    distinct = np.unique(values.dropna().to_numpy(float))
    tied = gains >= best.gain - best.tally.tolerance
    table = [["Between", "Threshold", "Gain", ""]]
    for i in sorted(np.argsort(-np.where(tied, best.gain, gains), kind="stable")[:MAX_LINES]):
        above = distinct.searchsorted(thresholds[i], side="right")
        pair = distinct[above - 1 : above + 1].tolist()
        marks = ["best"] * int(thresholds[i] == best.threshold)
        marks += ["tie"] * int(tied[i] and tied.sum() > 1)
        between, gain = " and ".join(map(words.exact, pair)), measured(gains[i], best)
        table.append([between, words.cut(thresholds[i], pair), gain, ", ".join(marks)])
    lines = []
    if len(gains) > MAX_LINES:
        lines.append(f"These are the best {MAX_LINES} of {len(gains):,} thresholds.")
    if tied.sum() > 1:
        lines.append(f"{tied.sum():,} thresholds tie for the highest gain. The lowest wins.")
    if best.missing:
        lines.append("At each threshold, the missing numbers go to the side that gains more.")
    return Section(f"Thresholds for {name(best.feature)}", table, lines)
