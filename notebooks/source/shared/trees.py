"""Walk a student's tree beside its rows, and find the first node that a right tree could not have.

A `Place` holds the rules, and any of several tied splits or labels is right. To describe a wrong
algorithm, change one rule in a subclass: a student's function has that fault only if every tree
that it grows follows the changed rules.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from operator import index
from typing import Any, Self

import numpy as np

from dtlearn.model import LEFT, RIGHT, information_gain
from dtlearn.model.impurity import impurity
from dtlearn.tutor.values import brief

Question = tuple[Any, float | None]  # a feature, and its threshold if it is a number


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
    children = {LEFT: node.left, RIGHT: node.right}
    return Seen(node.label, index(node.feature), float(node.threshold), children)


@lru_cache(maxsize=4096)
def midpoint_gains(values: tuple, labels: tuple, criterion: str) -> dict[float, float]:
    """Cached, since each wrong algorithm that is tried walks much the same nodes again."""
    distinct, column = np.unique(values), np.array(values)
    classes = np.array(labels)[:, None] == np.array(list(dict.fromkeys(labels)))
    left = (column <= distinct[:-1, None]).astype(float) @ classes
    sides = np.array([left, classes.sum(axis=0) - left])
    remainders = (sides.sum(axis=2) * impurity(sides, criterion)).sum(axis=0) / len(labels)
    gains = impurity(classes.sum(axis=0), criterion) - remainders
    return dict(zip(((distinct[:-1] + distinct[1:]) / 2).tolist(), gains.tolist(), strict=True))


@dataclass
class Place:
    """A node's rows, how they got there, and the rules that the tree was to be grown by."""

    columns: dict[Any, np.ndarray]
    labels: np.ndarray
    criterion: str = "entropy"
    max_depth: int | None = None
    min_samples_split: int = 2
    path: tuple[str, ...] = ()
    parent: Any = None

    def reason_to_stop(self) -> str | None:
        if len(set(self.labels)) == 1:
            return "its rows all have one label"
        if self.max_depth is not None and len(self.path) >= self.max_depth:
            return f"max_depth is {self.max_depth}"
        if len(self.labels) < self.min_samples_split:
            return f"min_samples_split is {self.min_samples_split}"
        return None

    def can_split(self) -> bool:
        return any(len(set(values)) > 1 for values in self.columns.values())

    def gains(self) -> dict[Question, float]:
        """ID3 may use up a feature that has one value here, so that gets a gain of 0."""
        found: dict[Question, float] = {}
        for name, values in self.columns.items():
            if values.dtype.kind in "iuf":
                rows = tuple(values.tolist()), tuple(self.labels.tolist())
                gains = midpoint_gains(*rows, self.criterion)
                found |= {(name, cut): gain for cut, gain in gains.items()}
            else:
                found[name, None] = information_gain(values, self.labels)
        return found

    def best(self) -> list[Question]:
        gains = self.gains()
        most = max(gains.values(), default=0)
        return [question for question, gain in gains.items() if gain > most - 1e-9]

    def majorities(self) -> set[Any]:
        counts = Counter(self.labels.tolist())
        most = max(counts.values(), default=0)
        return {label for label, count in counts.items() if count == most}

    def label_is_right(self, node: Seen) -> bool:
        """A dictionary tree has labels only in its leaves."""
        return bool(node.children and node.threshold is None) or node.label in self.majorities()

    def below(self, node: Seen, branch: Any) -> Self:
        values = self.columns[node.feature]
        if node.threshold is None:
            rows, step = values == branch, f"{node.feature} = {branch}"
        else:
            rows = (values <= node.threshold) == (branch == LEFT)
            step = f"column {node.feature} {branch} {node.threshold:g}"
        used = node.feature if node.threshold is None else None
        columns = {name: column[rows] for name, column in self.columns.items() if name != used}
        path = (*self.path, step)
        return replace(self, columns=columns, labels=self.labels[rows], path=path, parent=self)


def first_departure(tree: Any, read: Callable[[Any], Seen], place: Place) -> str | None:
    """None if the tree follows the rules. Otherwise, where it first leaves them, and how."""
    try:
        node = read(tree)
        hash((node.label, node.feature))
    except (AttributeError, TypeError, ValueError):
        return departure(place, brief(tree), "a leaf or a split, in the form asked for")
    if (
        wanted := split_wanted(node, place)
        if node.feature is not None
        else leaf_wanted(node, place)
    ):
        found = "None" if tree is None else f"a leaf, {brief(node.label)}"
        if node.feature is not None:
            found = f"a split on {asking((node.feature, node.threshold))}"
            found += "" if node.threshold is None else f", with the label {brief(node.label)}"
        return departure(place, found, wanted)
    for branch, child in node.children.items():
        below = place.below(node, branch)
        if not len(below.labels):
            # Textbook ID3 gives a value with no rows here a leaf with this node's majority.
            if isinstance(child, dict) or child not in place.majorities():
                return departure(below, brief(child), "no branch, or the majority of its parent")
        elif problem := first_departure(child, read, below):
            return problem
    return None


def leaf_wanted(node: Seen, place: Place) -> str | None:
    """What should stand in place of this leaf, if anything."""
    if not place.reason_to_stop() and place.can_split():
        return f"a split, such as on {asking(place.best()[0])}"
    return label_wanted(node, place)


def label_wanted(node: Seen, place: Place) -> str | None:
    if place.label_is_right(node):
        return None
    names = " or ".join(sorted(map(brief, place.majorities())))
    return f"the label {names}, the commonest in its rows"


def split_wanted(node: Seen, place: Place) -> str | None:
    """What should stand in place of this split, if anything."""
    if reason := place.reason_to_stop():
        return f"a leaf, since {reason}"
    if not (best := place.best()):
        return "a leaf, since nothing is left to ask about"
    cuts = [cut for feature, cut in best if feature == node.feature]
    if not any(cut is node.threshold or abs(cut - node.threshold) <= 1e-9 for cut in cuts):
        return f"a split with the highest gain, such as on {asking(best[0])}"
    if node.threshold is None and (lost := set(place.columns[node.feature]) - node.children.keys()):
        return f"a branch for {brief(min(lost))} too"
    return label_wanted(node, place)


def asking(question: Question) -> str:
    feature, threshold = question
    return str(feature) if threshold is None else f"column {feature} <= {threshold:g}"


def departure(place: Place, found: str, wanted: str) -> str:
    counts = ", ".join(f"{n} {label}" for label, n in sorted(Counter(place.labels).items()))
    return (
        f"First wrong node: {' and '.join(place.path) or 'the root'} (depth {len(place.path)})\n"
        f"Its rows: {counts or 'none'}\nYour tree has: {found}\nIt should have: {wanted}"
    )
