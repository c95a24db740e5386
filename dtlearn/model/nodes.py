"""A grown tree: stored as arrays with one entry a node, and read through Node."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from dtlearn.model.inputs import Features

LEFT, RIGHT, PRESENT, MISSING = "<=", ">", "present", None
SIDES = {0: LEFT, 1: RIGHT}
NONE = -1


def kind_of(threshold: float) -> str:
    """The stored threshold tells the kind of split: NaN for categories, inf for missing or not."""
    if np.isnan(threshold):
        return "category"
    return "presence" if np.isinf(threshold) else "threshold"


def branch_names(features: Features, column: int, threshold: float) -> list[Any]:
    if kind_of(threshold) == "category":
        return features.categories[column]
    return [LEFT, RIGHT] if kind_of(threshold) == "threshold" else [PRESENT, MISSING]


def branch_codes(values: np.ndarray, threshold: Any, missing: Any) -> np.ndarray:
    """Each value's branch: its category, or 0 for left and 1 for right. NONE if it has none."""
    side = np.where(np.isnan(values), missing, values > threshold)
    return np.where(np.isnan(threshold), values, side).astype(int)


@dataclass(eq=False)
class Nodes:
    """Flat arrays pickle and predict at any depth. The root is node 0; parents precede children."""

    features: Features
    classes: np.ndarray
    counts: np.ndarray
    parent: np.ndarray
    code: np.ndarray  # the branch that leads here from the parent
    depth: np.ndarray
    column: np.ndarray  # NONE in a leaf, which has no use for the entries after `impurity`
    impurity: np.ndarray
    gain: np.ndarray
    threshold: np.ndarray
    lower: np.ndarray
    upper: np.ndarray
    missing: np.ndarray  # the branch for missing numbers; NONE if the node saw none

    @classmethod
    def leaves(cls, n: int, features: Features, classes: np.ndarray) -> Self:
        """Room for n nodes, none of them split yet."""
        counts = np.zeros((n, len(classes)), np.int32)
        nodes = cls(features, classes, counts, *np.zeros((4, n), int), *np.zeros((6, n)))
        nodes.column[:] = NONE
        return nodes

    def only(self, kept: np.ndarray) -> Self:
        """A copy that holds just the nodes with these indexes."""
        arrays = {field.name: getattr(self, field.name)[kept] for field in fields(self)[2:]}
        arrays["parent"][1:] = kept.searchsorted(arrays["parent"][1:])
        return replace(self, **arrays)

    @cached_property
    def majority(self) -> np.ndarray:
        return self.classes[self.counts.argmax(axis=1)]

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.parent]
        for child, parent in enumerate(self.parent[1:].tolist(), start=1):
            children[parent].append(child)
        return children


@dataclass(frozen=True, repr=False)
class Node:
    """One node of a fitted tree."""

    nodes: Nodes
    index: int

    @property
    def is_leaf(self) -> bool:
        return bool(self.nodes.column[self.index] == NONE)

    @property
    def kind(self) -> str:
        """One of "leaf", "category", "threshold" and "presence" (a number: missing or not)."""
        return "leaf" if self.is_leaf else kind_of(self.nodes.threshold[self.index])

    @property
    def feature(self) -> Any:
        return None if self.is_leaf else self.nodes.features.names[self.nodes.column[self.index]]

    @property
    def threshold(self) -> float | None:
        return self.nodes.threshold.item(self.index) if self.kind == "threshold" else None

    @property
    def between(self) -> tuple[float, float] | None:
        """The two training values that the threshold separates."""
        pair = self.nodes.lower.item(self.index), self.nodes.upper.item(self.index)
        return pair if self.kind == "threshold" else None

    @property
    def missing(self) -> str | None:
        """The side of the threshold that missing numbers go to, if any reached this node."""
        return SIDES.get(self.nodes.missing[self.index]) if self.kind == "threshold" else None

    @property
    def children(self) -> dict[Any, "Node"]:
        children = (Node(self.nodes, index) for index in self.nodes.children[self.index])
        return {child.branch: child for child in children}

    @property
    def parent(self) -> "Node | None":
        return Node(self.nodes, self.nodes.parent.item(self.index)) if self.index else None

    @property
    def branch(self) -> Any:
        """This node's key in its parent's `children`."""
        if self.index == 0:
            return None
        nodes, parent = self.nodes, self.nodes.parent[self.index]
        names = branch_names(nodes.features, nodes.column[parent], nodes.threshold[parent])
        return names[nodes.code[self.index]]

    @property
    def counts(self) -> dict[Any, int]:
        counts = self.nodes.counts[self.index].tolist()
        return dict(zip(self.nodes.classes.tolist(), counts, strict=True))

    @property
    def size(self) -> int:
        return int(self.nodes.counts[self.index].sum())

    @property
    def label(self) -> Any:
        """The commonest class here; the first in sorted order, if several tie."""
        return self.nodes.majority.item(self.index)

    @property
    def impurity(self) -> float:
        return self.nodes.impurity.item(self.index)

    @property
    def gain(self) -> float:
        return 0.0 if self.is_leaf else self.nodes.gain.item(self.index)

    @property
    def depth(self) -> int:
        return self.nodes.depth.item(self.index)

    def path(self) -> list["Node"]:
        """The nodes from the root down to this one."""
        path = [self]
        while parent := path[-1].parent:
            path.append(parent)
        return path[::-1]

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, each parent before its children."""
        waiting = [self.index]
        while waiting:
            index = waiting.pop()
            yield Node(self.nodes, index)
            waiting += reversed(self.nodes.children[index])

    def __repr__(self) -> str:
        shown = ["label"] if self.is_leaf else ["feature", "threshold"]
        return (
            f"Node({', '.join(f'{name}={getattr(self, name)!r}' for name in [*shown, 'counts'])})"
        )
