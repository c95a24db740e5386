"""Grow a tree one node at a time: stop, choose, part, repeat.

A row's id is its place in the whole table. A tally sums up the labels of a node's rows.
"""

from typing import Any

import numpy as np

from dtlearn.model.inputs import Examples
from dtlearn.model.nodes import Node, Settings
from dtlearn.model.rows import Rows, tally_of
from dtlearn.model.search import Option, best_split


def grow(examples: Examples, ids: np.ndarray, settings: Settings, random: Any) -> Node:
    """The tree for the rows `ids`. A list of waiting nodes stands in for recursion."""
    root = Node(tally_of(examples, ids, settings.criterion), examples.features, settings)
    waiting = [] if must_stop(root) else [(root, Rows.sorted(examples, ids))]
    while waiting:
        node, rows = waiting.pop()
        split = choose(node, rows, random)
        if split is None:
            node.why_leaf = "no split"
            continue
        weighted_gain = (split.gain + node.tally.tolerance) * node.size / root.size
        if weighted_gain < settings.min_impurity_decrease:
            node.why_leaf = "min_impurity_decrease"
            continue
        node.question, node.gain = split.question, split.gain

        goes_to = split.question.branch_of(rows.column(split.question.column))
        for position, branch in enumerate(split.question.branches):
            part = rows.ids[goes_to == position]
            child = node.add_child(branch, tally_of(examples, part, settings.criterion))
            if not must_stop(child):
                waiting.append((child, rows.only(part)))
    return root


def must_stop(node: Node) -> bool:
    """Whether the node is a leaf whatever its features say. If so, it notes the reason."""
    if node.tally.is_pure:
        node.why_leaf = "pure"
    elif node.depth == node.settings.max_depth:
        node.why_leaf = "max_depth"
    elif node.size < node.settings.min_samples_split:
        node.why_leaf = "min_samples_split"
    return bool(node.why_leaf)


def choose(node: Node, rows: Rows, random: Any) -> Option | None:
    """The best split, or with max_features, the best in that many random columns."""
    if node.settings.max_features is None:
        return best_split(rows, node.tally, node.settings)
    shuffled = random.permutation(len(node.features.names))
    # If none of those columns can split the rows, one more is drawn, and so on.
    for count in range(node.settings.max_features, len(shuffled) + 1):
        node.columns = shuffled[:count]
        if split := best_split(rows, node.tally, node.settings, node.columns):
            return split
    return None
