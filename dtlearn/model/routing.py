"""Send rows down a grown tree, many at a time."""

import numpy as np

from dtlearn.model.nodes import NONE, Nodes, branch_codes

BATCH = 2**13  # rows sent together: few enough to stay in the processor's cache
STRIDE = 4  # steps taken between looks at which rows have stopped


class Router:
    """A table of where each branch leads. A step from a leaf, or with no branch, stays put."""

    def __init__(self, nodes: Nodes) -> None:
        self.nodes = nodes
        self.column = np.maximum(nodes.column, 0)
        self.width = max([2, *map(len, nodes.features.categories.values())]) + 1
        keys = nodes.parent * self.width + nodes.code
        keys[0] = len(keys) * self.width  # no branch leads to the root
        self.child = keys.argsort()
        self.keys = keys[self.child]
        # Numbers with none missing always go left or right, so they need no search.
        self.left_or_right = np.arange(len(keys)).repeat(2)
        if not nodes.features.categories:
            self.left_or_right[2 * nodes.parent[1:] + nodes.code[1:]] = np.arange(1, len(keys))

    def stops(self, values: np.ndarray) -> np.ndarray:
        """The index of the node where each row stops."""
        stops = np.empty(len(values), int)
        for start in range(0, len(values), BATCH):
            batch = values[start : start + BATCH].ravel()
            plain = not self.nodes.features.categories and not np.isnan(batch.min())
            step = self._plain_step if plain else self._step
            offset = np.arange(0, batch.size, values.shape[1])
            row, node = np.arange(start, start + len(offset)), np.zeros(len(offset), int)
            while len(row):
                for _ in range(STRIDE):
                    previous, node = node, step(node, batch[offset + self.column[node]])
                stops[row] = node
                moving = ((node != previous) & (self.nodes.column[node] != NONE)).nonzero()[0]
                row, node, offset = row[moving], node[moving], offset[moving]
        return stops

    def _plain_step(self, node: np.ndarray, values: np.ndarray) -> np.ndarray:
        return self.left_or_right[node + node + (values > self.nodes.threshold[node])]

    def _step(self, node: np.ndarray, values: np.ndarray) -> np.ndarray:
        asks = self.nodes.column[node] != NONE
        threshold = np.where(asks, self.nodes.threshold[node], 0)
        keys = node * self.width + branch_codes(
            values, threshold, np.where(asks, self.nodes.missing[node], 0)
        )
        at = self.keys.searchsorted(keys)
        return np.where(self.keys[at] == keys, self.child[at], node)
