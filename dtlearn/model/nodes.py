"""One node of a tree, and the settings that the whole tree was grown with."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np

from dtlearn.model.impurity import Tally
from dtlearn.model.inputs import Features, as_table
from dtlearn.model.questions import Question


@dataclass(frozen=True)
class Settings:
    """The estimators' parameters, with every share turned into a count."""

    criterion: str = "entropy"
    splits: str = "multiway"
    max_depth: int | None = None
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    min_impurity_decrease: float = 0.0
    max_features: int | None = None

    def __post_init__(self) -> None:
        one_of("splits", self.splits, ("multiway", "binary"))


def one_of(name: str, value: Any, choices: tuple[str, ...]) -> str:
    if value not in choices:
        raise ValueError(f"{name} is {value!r}. Use one of {', '.join(map(repr, choices))}.")
    return value


class Asking:
    """The parts of a question, for anything that holds one. A part that it lacks is None."""

    question: Any
    features: Features

    @property
    def kind(self) -> str:
        """One of "leaf", "category", "threshold" and "presence"."""
        return self.question.kind if self.question else "leaf"

    @property
    def feature(self) -> Any:
        return self.features.names[self.question.column] if self.question else None

    @property
    def threshold(self) -> Any:
        return getattr(self.question, "threshold", None)

    @property
    def between(self) -> Any:
        return getattr(self.question, "between", None)

    @property
    def missing(self) -> str | None:
        return getattr(self.question, "missing", None)

    def rows_in(self, branch: Any, X: Any) -> np.ndarray:
        """True for each row of X that the question sends down this branch."""
        return self._sends(branch, self.features.encode(as_table(X)))

    def _sends(self, branch: Any, values: np.ndarray) -> np.ndarray:
        goes_to = self.question.branch_of(values[:, self.question.column])
        return goes_to == self.question.branches.index(branch)


@dataclass(eq=False, repr=False)
class Node(Asking):
    """A leaf has no question and no children, and `why_leaf` gives the reason."""

    tally: Tally
    features: Features
    settings: Settings
    parent: "Node | None" = None
    branch: Any = None  # this node's key in its parent's `children`
    depth: int = 0
    question: Question | None = None
    gain: float = 0.0
    children: dict[Any, "Node"] = field(default_factory=dict)
    why_leaf: str = ""
    columns: Any = None  # those that it could choose from, under max_features

    def add_child(self, branch: Any, tally: Tally) -> "Node":
        child = Node(tally, self.features, self.settings, self, branch, self.depth + 1)
        self.children[branch] = child
        return child

    @property
    def is_leaf(self) -> bool:
        return self.question is None

    @property
    def size(self) -> int:
        return self.tally.size

    @property
    def counts(self) -> dict[Any, int]:
        """The rows of each class. It is empty in a regression tree."""
        return self.tally.counts

    @property
    def label(self) -> Any:
        """The commonest class here, or the mean."""
        return self.tally.label

    @property
    def impurity(self) -> float:
        return self.tally.impurity

    def path(self) -> list["Node"]:
        """The nodes from the root down to this one."""
        path = [self]
        while parent := path[-1].parent:
            path.append(parent)
        return path[::-1]

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, each parent before its children."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.children.values())

    def reached_by(self, X: Any) -> np.ndarray:
        """True for each row of X that comes to this node."""
        values = self.features.encode(as_table(X))
        here = np.ones(len(values), bool)
        for node, child in pairwise(self.path()):
            here &= node._sends(child.branch, values)
        return here

    def __repr__(self) -> str:
        shown = ["label"] if self.is_leaf else ["feature", "threshold"]
        shown.append("counts" if self.counts else "size")
        return f"Node({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the tree as a flat list, since a deep one would pass Python's recursion limit."""
        place: dict[Any, int] = {node: i for i, node in enumerate(self.path()[0].walk())}
        flat = [vars(node) | {"parent": place.get(node.parent), "children": {}} for node in place]
        return unflatten, (flat, place[self])


def unflatten(flat: list[dict[str, Any]], wanted: int) -> Node:
    nodes = [Node(**fields) for fields in flat]
    for node, fields in zip(nodes[1:], flat[1:], strict=True):
        node.parent = nodes[fields["parent"]]
        node.parent.children[node.branch] = node
    return nodes[wanted]
