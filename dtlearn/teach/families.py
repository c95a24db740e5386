"""The usual slips in each sum of the course, worded for one exercise's own counts.

Each function returns the `answer` and `mistakes` of a Number: `Number(..., **gain_of(...))`.
"""

from typing import Any

import pandas as pd

from dtlearn.teach import sums
from dtlearn.tutor.exercise import Mistake

# Each follows "{answer} is what you get if". That stays true if another slip gave the number.
WORDS = {
    "natural-log": "an entropy uses the natural logarithm, as Python's `log` does. Bits count "
    "yes/no questions, so which base do you need?",
    "base-10-log": "an entropy uses base-10 logarithms, as a calculator's log key does. Bits "
    "count yes/no questions, so which base do you need?",
    "minus-dropped": "an entropy has the wrong sign. The logarithm of a proportion is below zero, "
    "but an entropy never is: check each plus and minus.",
    "one-class-only": "you use one class's term only. Every class adds a term of its own.",
    "counts-for-proportions": "you put counts into the formula. It takes proportions: the rows "
    "here are {counts}, so what share is each class?",
    "logs-unweighted": "you add the logarithms with no weights. How much should each weigh?",
    "feature-entropy": "you take the {measure} of {feature}'s own values. We want to know how "
    "mixed the labels are: which column should you count?",
    "label-entropy": "you use the entropy of the labels. Split information ignores the labels: "
    "it asks how the {rows} rows are shared among the branches.",
    "gini-for-entropy": "you use Gini impurity. This exercise uses entropy, with its logarithms.",
    "entropy-for-gini": "you use entropy. This exercise uses Gini impurity, with no logarithm.",
    "one-minus-gini": "you stop at the sum of the squared proportions: the chance that two rows "
    "drawn at random agree. Gini impurity is the chance that they differ.",
    "unweighted-mean": "the branches count equally. {sizes}: how much should each weigh?",
    "unweighted-sum": "you add the branches with no weights. {sizes}: how much should each weigh?",
    "branch-left-out": "a branch is left out of the remainder, or counted as 0. Does your sum have "
    "a term for every branch, so that it covers all {rows} rows?",
    "whole-table-weights": "the weights are out of all {table} rows of the table. "
    "Only {rows} rows reach this node: what should the weights add up to?",
    "remainder-for-gain": "you take the remainder for the gain. The remainder is the {measure} "
    "left after the split. The gain is how much the split took away: from what?",
    "gain-for-remainder": "you go on to the gain. The remainder is the {measure} that is left.",
    "subtraction-reversed": "you subtract in the wrong order, or if every {measure} lacks the "
    "minus in its formula. A gain is never negative: which is larger, before the split or after?",
    "root-impurity": "you start from the {measure} of all {table} rows. Only {rows} rows "
    "reach this node ({counts}): how mixed are they before the split?",
    "gain-for-ratio": "you stop at the gain. What does the ratio divide it by?",
    "ratio-upside-down": "the ratio is upside down. Which number belongs below the line?",
}


def impurity_of(labels: Any, criterion: str = "entropy", features: Any = None) -> dict[str, Any]:
    """`features` is a table of the other columns, any of which might be counted by mistake."""
    counts, words = count(labels).tolist(), describe(labels, labels, criterion)[1]
    terms = [("one-class-only", term) for term in sums.one_class_only(counts, criterion)[1:]]
    mistakes = worded([*sums.impurity_mistakes(counts, criterion).items(), *terms], words)
    for feature in [] if features is None else features:
        value = sums.impurity(count(features[feature]).tolist(), criterion)
        mistakes += worded([("feature-entropy", value)], words | {"feature": feature})
    return family(sums.impurity(counts, criterion), mistakes)


def remainder_of(
    values: Any, labels: Any, criterion: str = "entropy", root: Any = None
) -> dict[str, Any]:
    """`values` names each row's branch. At a lower node, `root` is the whole table's labels."""
    branches, words, whole = describe(values, labels, criterion, root)
    slips = [*sums.remainder_mistakes(branches, criterion, whole).items()]
    slips += [("branch-left-out", rest) for rest in sums.branch_left_out(branches, criterion)]
    return family(sums.remainder(branches, criterion), worded(slips, words))


def gain_of(
    values: Any, labels: Any, criterion: str = "entropy", root: Any = None
) -> dict[str, Any]:
    branches, words, whole = describe(values, labels, criterion, root)
    before, own = (sums.impurity(f(branches), criterion) for f in (sums.merged, sums.sizes))
    slips = [*sums.gain_mistakes(branches, criterion, whole).items(), ("feature-entropy", own)]
    slips += [("branch-left-out", before - x) for x in sums.branch_left_out(branches, criterion)]
    return family(sums.gain(branches, criterion), worded(slips, words))


def split_information_of(values: Any, labels: Any) -> dict[str, Any]:
    branches, words, _ = describe(values, labels)
    sizes = sums.sizes(branches)
    slips = sums.impurity_mistakes(sizes) | {"label-entropy": sums.impurity(sums.merged(branches))}
    del slips["one-class-only"], slips["logs-unweighted"]
    mistakes = worded(slips.items(), words | {"counts": listed(count(values))}, "branch")
    return family(sums.impurity(sizes), mistakes)


def ratio_of(values: Any, labels: Any) -> dict[str, Any]:
    branches, words, _ = describe(values, labels)
    answer = sums.gain(branches) / sums.impurity(sums.sizes(branches))
    kind = "ratio-upside-down"  # near 1, a ratio and its inverse are too alike to tell apart
    message = "{answer} is close to what you get if " + WORDS[kind]
    rounded = Mistake(kind, message, when=lambda x: answer < 0.9 and abs(x * answer - 1) < 0.03)
    return family(answer, [*worded(sums.ratio_mistakes(branches).items(), words), rounded])


def family(answer: float, mistakes: list[Mistake]) -> dict[str, Any]:
    """On some counts a slip gives the right answer. There it is no mistake."""
    kept = [m for m in mistakes if m.like is None or abs(m.like - answer) > 1e-9]
    return {"answer": answer, "mistakes": kept}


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


def worded(slips: Any, words: dict[str, Any], part: str = "class") -> list[Mistake]:
    """A Mistake for each pair of a kind and its value."""
    said = {kind: WORDS[kind].replace("class", part).format(**words) for kind, _ in slips}
    return [Mistake(kind, "{answer} is what you get if " + said[kind], x) for kind, x in slips]
