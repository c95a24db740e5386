"""Walk a student's tree beside its rows, and find the first node that a right tree could not have.

Any of several tied splits, or of several tied labels, is right.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from dtlearn.model import LEFT, RIGHT, Split, rank_splits, split_on
from dtlearn.tutor.calls import brief
from dtlearn.tutor.exercise import Verdict, wrong

WHY = {
    "wrong-type": "One part of your tree is neither a leaf nor a split in the form asked for.",
    "no-return": "One part of your tree is None. Does every path through your code return a node?",
    "splits-pure-node": "Your tree splits a node whose rows all have one label. "
    "What is left to ask there?",
    "stops-at-zero-gain": "Your tree stops because no split gains anything at once. The rows are "
    "still mixed, and a second split can finish what the first began, so split anyway.",
    "stops-early": "Your tree has a leaf where the rows are mixed and can still be split. "
    "Which of your stopping rules fired?",
    "empty-side": "Your tree makes a split that leaves a branch with no rows. "
    "Where do its values or thresholds come from?",
    "missing-branch": "A value found in these rows has no branch. Does your loop reach every one?",
    "feature-reused": "Your tree asks about a feature that is not among those left to this node.",
    "not-best-split": "Your tree's split is not the best one for this node. Do you keep the "
    "highest gain, and work it out on this node's rows only?",
    "wrong-majority": "A leaf's label is not the most common one among the rows that reach it.",
    "sides-swapped": "Left and right are swapped. Rows at or below the threshold go left.",
    "strict-less-than": "Your threshold is a value from the data, and it works only with `<`. "
    "In this course `x <= threshold` goes left, and the threshold lies between two values.",
    "value-for-midpoint": "Your threshold is a value from the data. A new row just above it would "
    "go right, however far off the next value is. Where between the two is fairer?",
    "not-midpoint": "Your threshold is not halfway between the two values that it separates.",
    "one-depth-counter": "Your tree stops here, before `max_depth` is reached. Is one counter "
    "shared by all branches? Each child is exactly one deeper than its own parent.",
    "limit-off-by-one": "Your tree stops one step early. The root has depth 0, and a node with "
    "exactly `min_samples_split` rows may still be split.",
    "ignores-max-depth": "Your tree splits a node that is already at `max_depth`. "
    "Does each call pass on the limit, and a depth one greater than its own?",
    "ignores-min-samples-split": "Your tree splits a node with fewer than `min_samples_split` "
    "rows. Do you test for that, and pass the limit on to both children?",
    "ignores-impurity": "Your split is the best under the other impurity. Does every call, "
    "all the way down the tree, use the one that was asked for?",
}


@dataclass
class Seen:
    """One node of a student's tree, in whatever form it came. A leaf has no feature."""

    label: Any = None
    feature: Any = None
    threshold: Any = None
    children: dict[Any, Any] = field(default_factory=dict)


def read_dict(node: Any) -> Seen:
    """A label, or {feature: {value: subtree}}."""
    if not isinstance(node, dict):
        return Seen(label=node)
    ((feature, children),) = node.items()
    return Seen(feature=feature, children=dict(children.items()))


def read_node(node: Any) -> Seen:
    """An object with feature, threshold, left, right and label."""
    if node.feature is None:
        return Seen(label=node.label)
    return Seen(None, node.feature, float(node.threshold), {LEFT: node.left, RIGHT: node.right})


@dataclass
class Place:
    """A node's rows, how they got there, and the rules that the tree was to be grown by."""

    columns: dict[Any, np.ndarray]
    labels: np.ndarray
    criterion: str = "entropy"
    max_depth: int | None = None
    min_samples_split: int = 2
    path: tuple[str, ...] = ()

    def splits(self, criterion: str) -> list[Split]:
        if not self.columns:
            return []
        return rank_splits(pd.DataFrame(self.columns), self.labels, criterion)

    def is_majority(self, label: Any) -> bool:
        counts = Counter(self.labels.tolist())
        return counts[label] == max(counts.values())

    def stop_ignored(self) -> str | None:
        """The mistake that splitting here would be, if a stopping rule holds."""
        if len(set(self.labels)) == 1:
            return "splits-pure-node"
        if self.max_depth is not None and len(self.path) >= self.max_depth:
            return "ignores-max-depth"
        return "ignores-min-samples-split" if len(self.labels) < self.min_samples_split else None

    def below(self, node: Seen, branch: Any) -> "Place":
        values = self.columns[node.feature]
        if node.threshold is None:
            rows, step = values == branch, f"{node.feature} = {branch}"
        else:
            rows = (values <= node.threshold) == (branch == LEFT)
            step = f"column {node.feature} {branch} {node.threshold:g}"
        used = node.feature if node.threshold is None else None
        columns = {name: column[rows] for name, column in self.columns.items() if name != used}
        return replace(self, columns=columns, labels=self.labels[rows], path=(*self.path, step))


def first_departure(tree: Any, read: Callable[[Any], Seen], place: Place) -> Verdict | None:
    """None if the tree is right. `read` is read_dict, read_node or another such adapter."""
    try:
        node = read(tree)
        hash((node.label, node.feature))
    except (AttributeError, TypeError, ValueError):
        return departure("no-return" if tree is None else "wrong-type", place, brief(tree))
    if node.feature is None:
        kind = "no-return" if tree is None else leaf_fault(node, place)
        return departure(kind, place, f"a leaf, {brief(node.label)}") if kind else None
    if kind := split_fault(node, read, place):
        question = f"column {node.feature} <= {node.threshold or 0:g}"
        found = node.feature if node.threshold is None else question
        return departure(kind, place, f"a split on {found}")
    for branch, child in node.children.items():
        below = place.below(node, branch)
        if len(below.labels) and (verdict := first_departure(child, read, below)):
            return verdict
    return None


def departure(kind: str, place: Place, found: str) -> Verdict:
    counts = ", ".join(f"{n} {label}" for label, n in sorted(Counter(place.labels).items()))
    where = " and ".join(place.path) or "the root"
    lines = f"First wrong node: {where} (depth {len(place.path)})\nIts rows: {counts}"
    return wrong(kind, WHY[kind], f"{lines}\nYour tree has: {found}")


def leaf_fault(node: Seen, place: Place) -> str | None:
    splits = [] if place.stop_ignored() else place.splits(place.criterion)
    if not splits:
        return None if place.is_majority(node.label) else "wrong-majority"
    if splits[0].gain < 1e-9:
        return "stops-at-zero-gain"
    if place.max_depth is not None:
        return "limit-off-by-one" if place.max_depth == 1 else "one-depth-counter"
    at_limit = len(place.labels) == place.min_samples_split and is_numeric(place)
    return "limit-off-by-one" if at_limit else "stops-early"


def is_numeric(place: Place) -> bool:
    return all(column.dtype.kind in "iuf" for column in place.columns.values())


def split_fault(node: Seen, read: Callable[[Any], Seen], place: Place) -> str | None:
    if kind := place.stop_ignored():
        return kind
    if node.feature not in place.columns:
        return "feature-reused"
    shape_fault = branches_fault if node.threshold is None else threshold_fault
    if kind := shape_fault(node, read, place):
        return kind
    if is_best(node, place, place.criterion):
        return None
    other = "gini" if place.criterion == "entropy" else "entropy"
    # ID3 has no choice of impurity to ignore.
    ignored = node.threshold is not None and is_best(node, place, other)
    return "ignores-impurity" if ignored else "not-best-split"


def is_best(node: Seen, place: Place, criterion: str) -> bool:
    splits, values = place.splits(criterion), place.columns[node.feature]
    if len(set(values)) == 1:  # ID3 may use up a feature that tells it nothing
        return not splits or splits[0].gain < 1e-9
    return split_on(values, place.labels, node.threshold, criterion).ties(splits[0])


def branches_fault(node: Seen, read: Callable[[Any], Seen], place: Place) -> str | None:
    values = set(place.columns[node.feature])
    if values - node.children.keys():
        return "missing-branch"
    # Textbook ID3 gives a value with no rows here a leaf with this node's majority.
    spare = [read(child) for value, child in node.children.items() if value not in values]
    return None if all(place.is_majority(leaf.label) for leaf in spare) else "empty-side"


def threshold_fault(node: Seen, read: Callable[[Any], Seen], place: Place) -> str | None:
    values, threshold = place.columns[node.feature], node.threshold
    left, right = values[values <= threshold], values[values > threshold]
    if threshold in values and min(values) < threshold:
        strictly = replace(node, threshold=(max(values[values < threshold]) + threshold) / 2)
        if is_best(strictly, place, place.criterion):
            return "strict-less-than"
    if not len(left) or not len(right):
        return "empty-side"
    if threshold in values:
        return "value-for-midpoint"
    if not np.isclose(threshold, (max(left) + min(right)) / 2):
        return "not-midpoint"
    sides = [set(place.below(node, branch).labels) for branch in (RIGHT, LEFT)]
    labels = [{getattr(child, "label", None)} for child in node.children.values()]
    return "sides-swapped" if sides == labels and sides[0] != sides[1] else None
