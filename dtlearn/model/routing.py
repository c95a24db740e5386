"""Send many rows down a grown tree at once, for `predict`."""

from functools import cached_property

import numpy as np

from dtlearn.model.impurity import Votes
from dtlearn.model.nodes import Node
from dtlearn.model.questions import NO_BRANCH

BATCH = 2**13  # rows sent together: few enough to stay in the processor's cache
STRIDE = 4  # steps taken between looks at which rows have stopped
LOW_HIGH_MISSING = np.array([-np.inf, np.inf, np.nan])


class Router:
    """The tree as arrays, made when first needed. A node is its place in `nodes`."""

    def __init__(self, root: Node) -> None:
        self.root = root

    def __reduce__(self) -> tuple[type, tuple[Node]]:
        return Router, (self.root,)

    @cached_property
    def nodes(self) -> list[Node]:
        return list(self.root.walk())

    @cached_property
    def position(self) -> dict[Node, int]:
        return {node: i for i, node in enumerate(self.nodes)}

    @cached_property
    def parents(self) -> np.ndarray:
        return np.array([self.position[node.parent or node] for node in self.nodes])

    @cached_property
    def votes(self) -> np.ndarray:
        return np.array([node.tally.votes for node in self.nodes if isinstance(node.tally, Votes)])

    @cached_property
    def labels(self) -> np.ndarray:
        """Each node's mean, or the position of its class."""
        if len(self.votes):
            return self.votes.argmax(axis=1)
        return np.array([node.label for node in self.nodes])

    def stops(self, values: np.ndarray) -> np.ndarray:
        """The node where each row stops."""
        if self.root.features.categories:
            return self.node_by_node(values)
        batches = (values[start : start + BATCH] for start in range(0, len(values), BATCH))
        return np.concatenate([self.step_by_step(batch) for batch in batches])

    def node_by_node(self, values: np.ndarray) -> np.ndarray:
        stops, waiting = np.zeros(len(values), int), [(self.root, np.arange(len(values)))]
        while waiting:
            node, rows = waiting.pop()
            stops[rows] = self.position[node]
            if node.question and len(rows):
                goes_to = node.question.branch_of(values[rows, node.question.column])
                children = list(node.children.values())
                for position in set(goes_to.tolist()) - {NO_BRANCH}:
                    waiting.append((children[position], rows[goes_to == position]))
        return stops

    @cached_property
    def steps(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each node's column and threshold, and where a low, a high and a missing number go."""
        columns, thresholds = np.zeros(len(self.nodes), int), np.zeros(len(self.nodes))
        leads_to = np.arange(len(self.nodes)).repeat(3).reshape(-1, 3)
        for i, node in enumerate(self.nodes):
            if node.question:
                columns[i], thresholds[i] = node.question.column, node.threshold or 0
                ends = np.array([*(self.position[child] for child in node.children.values()), i])
                leads_to[i] = ends[node.question.branch_of(LOW_HIGH_MISSING)]  # NO_BRANCH stays put
        return columns, thresholds, leads_to.ravel()

    def step_by_step(self, values: np.ndarray) -> np.ndarray:
        """With numbers alone, rows at different nodes can all take their next step together."""
        (columns, thresholds, leads_to), cells = self.steps, values.ravel()
        has_gaps, stops = np.isnan(cells.min()), np.zeros(len(values), int)
        rows, nodes = np.arange(len(values)), stops.copy()
        while len(rows):
            starts = rows * values.shape[1]
            for _ in range(STRIDE):
                value = cells.take(starts + columns.take(nodes))
                way = 3 * nodes + (value > thresholds.take(nodes))
                before, nodes = nodes, leads_to.take(way + 2 * np.isnan(value) if has_gaps else way)
            stops[rows] = nodes
            moving = (nodes != before).nonzero()[0]
            rows, nodes = rows.take(moving), nodes.take(moving)
        return stops
