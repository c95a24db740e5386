"""The usual slips in each sum of the course, worded for one exercise's own counts.

Each function returns the `answer` and `mistakes` of a Number: `Number(..., **gain_of(...))`.
"""

from typing import Any

import pandas as pd

from dtlearn.teach import sums
from dtlearn.tutor.exercise import Mistake

WORDS = {
    "natural-log": "{answer} is what the natural logarithm gives. Bits count yes/no questions, "
    "so which base do you need? `log` in Python is base e.",
    "base-10-log": "{answer} is what base-10 logarithms give, as from a calculator's log key. "
    "Bits count yes/no questions, so which base do you need?",
    "minus-dropped": "{answer} is what you get when an entropy comes out negative. The logarithm "
    "of a proportion is below zero: what in the formula turns it round?",
    "one-class-only": "{answer} uses one class's term only. The rows here are {counts}, "
    "and every class adds a term of its own.",
    "counts-for-proportions": "{answer} comes from putting counts into the formula. It takes "
    "proportions: the rows here are {counts}, so what share is each class?",
    "logs-unweighted": "{answer} adds up the bare logarithms. The rows here are {counts}: "
    "how much should each class's logarithm weigh?",
    "feature-entropy": "{answer} comes from the entropy of {feature}'s own values. "
    "Entropy here measures how mixed the labels are: which column should you count?",
    "label-entropy": "{answer} uses the entropy of the labels. Split information ignores the "
    "labels: it asks how the {rows} rows are shared among the branches.",
    "gini-for-entropy": "{answer} comes from Gini impurity, which squares the proportions. "
    "This exercise uses entropy, which takes their logarithms.",
    "entropy-for-gini": "{answer} comes from entropy. This exercise uses Gini impurity, "
    "which has no logarithm in it.",
    "one-minus-gini": "{answer} uses the sum of the squared proportions: the chance that two rows "
    "drawn at random agree. Gini impurity is the chance that they differ.",
    "unweighted-mean": "{answer} is what you get when the branches count equally. {sizes}: "
    "how much should each weigh?",
    "unweighted-sum": "{answer} is what you get when the branches are added with no weights. "
    "{sizes}: how much should each weigh?",
    "whole-table-weights": "{answer} weighs each branch against all {table} rows of the table. "
    "Only {rows} rows reach this node: what should the weights add up to?",
    "remainder-for-gain": "{answer} uses the remainder, the {measure} left after the split. "
    "The gain is how much the split took away: from what?",
    "gain-for-remainder": "{answer} is the gain, which is one step too far. "
    "The remainder is the {measure} still left in the branches.",
    "subtraction-reversed": "{answer} has the wrong sign: a gain is never negative. Which is "
    "larger, the {measure} before the split or after? Check the sign of each as well.",
    "root-impurity": "{answer} starts from the {measure} of all {table} rows. Only {rows} rows "
    "reach this node ({counts}): how mixed are they before the split?",
    "gain-for-ratio": "{answer} is the gain itself. What does the ratio divide it by?",
    "ratio-upside-down": "{answer} is the ratio upside down. Many small branches should lower "
    "the score: which number belongs underneath?",
}


def impurity_of(labels: Any, criterion: str = "entropy", features: Any = None) -> dict[str, Any]:
    """`features` is a table of the other columns, any of which might be counted by mistake."""
    tally = count(labels)
    counts = tally.tolist()
    words = {"counts": listed(tally)}
    mistakes = worded(sums.impurity_mistakes(counts, criterion), words)
    for term in sums.one_class_only(counts, criterion)[1:]:
        mistakes += worded({"one-class-only": term}, words)
    for feature in [] if features is None else features:
        value = sums.impurity(count(features[feature]).tolist(), criterion)
        mistakes += worded({"feature-entropy": value}, {"feature": feature})
    return {"answer": sums.impurity(counts, criterion), "mistakes": mistakes}


def remainder_of(
    values: Any, labels: Any, criterion: str = "entropy", root: Any = None
) -> dict[str, Any]:
    """`values` names each row's branch. At a lower node, `root` is the whole table's labels."""
    branches, words, whole = describe(values, labels, criterion, root)
    slips = sums.remainder_mistakes(branches, criterion, whole)
    return {"answer": sums.remainder(branches, criterion), "mistakes": worded(slips, words)}


def gain_of(
    values: Any, labels: Any, criterion: str = "entropy", root: Any = None
) -> dict[str, Any]:
    branches, words, whole = describe(values, labels, criterion, root)
    slips = sums.gain_mistakes(branches, criterion, whole)
    return {"answer": sums.gain(branches, criterion), "mistakes": worded(slips, words)}


def split_information_of(values: Any, labels: Any) -> dict[str, Any]:
    branches, words, _ = describe(values, labels)
    sizes = sums.sizes(branches)
    slips = sums.impurity_mistakes(sizes) | {"label-entropy": sums.impurity(sums.merged(branches))}
    del slips["one-class-only"], slips["logs-unweighted"]
    mistakes = worded(slips, words | {"counts": listed(count(values))}, "branch")
    return {"answer": sums.impurity(sizes), "mistakes": mistakes}


def ratio_of(values: Any, labels: Any) -> dict[str, Any]:
    branches, words, _ = describe(values, labels)
    answer = sums.gain(branches) / sums.impurity(sums.sizes(branches))
    return {"answer": answer, "mistakes": worded(sums.ratio_mistakes(branches), words)}


def count(labels: Any) -> pd.Series:
    return pd.Series(list(labels)).value_counts().sort_index()


def listed(tally: pd.Series) -> str:
    return ", ".join(f"{rows} {name}" for name, rows in tally.items())


def describe(
    values: Any, labels: Any, criterion: str = "entropy", root: Any = None
) -> tuple[list[list[int]], dict[str, Any], list[int] | None]:
    """A split's class counts, the words that fill its messages, and the whole table's counts."""
    classes, sizes = count(labels), count(values)
    pairs = list(zip(values, labels, strict=True))
    branches = [[pairs.count((value, label)) for label in classes.index] for value in sizes.index]
    most, least = sizes.idxmax(), sizes.idxmin()
    words = {
        "counts": listed(classes),
        "rows": len(pairs),
        "table": len(labels if root is None else root),
        "feature": getattr(values, "name", None) or "the feature",
        "measure": "impurity" if criterion == "gini" else "entropy",
        "sizes": f"{most} holds {sizes.max()} of the {len(pairs)} rows"
        + (f" and {least} only {sizes.min()}" if most != least else ""),
    }
    return branches, words, None if root is None else count(root).tolist()


def worded(slips: dict[str, float], words: dict[str, Any], part: str = "class") -> list[Mistake]:
    return [
        Mistake(kind, WORDS[kind].replace("class", part).format(answer="{answer}", **words), value)
        for kind, value in slips.items()
    ]
