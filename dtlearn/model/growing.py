"""Grow a tree from the root down, one level at a time."""

from dataclasses import dataclass

import numpy as np

from dtlearn.model.impurity import impurity
from dtlearn.model.inputs import Examples
from dtlearn.model.level import run_starts
from dtlearn.model.nodes import NONE, Nodes, branch_codes
from dtlearn.model.search import TIE, Search, denoise, midpoints, winner


@dataclass
class Limits:
    max_depth: float
    min_samples_split: int
    min_samples_leaf: int
    min_impurity_decrease: float
    max_features: int

    def allow(self, counts: np.ndarray, depth: int) -> np.ndarray:
        """Which of these nodes may be split: those that are mixed, big enough and not too deep."""
        sizes = np.add.reduce(counts, axis=1)
        smallest = self.min_samples_split if depth < self.max_depth else np.inf
        return (np.maximum.reduce(counts, axis=1) < sizes) & (sizes >= smallest)


def grow(
    examples: Examples, criterion: str, limits: Limits, random: np.random.RandomState | None
) -> Nodes:
    """`random` draws each node's `max_features` columns; with None, every column is tried."""
    n_rows, n_classes = len(examples.labels), len(examples.classes)
    search = Search(examples, criterion, limits.min_samples_leaf)
    level = search.root()
    nodes = Nodes.leaves(2 * n_rows, examples.features, examples.classes)
    nodes.counts[0] = level.counts
    n_nodes = 1
    # Each level waits with its depth, and with the places where `nodes` keeps its nodes.
    waiting = [(level, 0, np.array([0]))] if limits.allow(level.counts, 0).item() else []

    while waiting:
        level, depth, ids = waiting.pop()

        # Choose each node's question.
        best = search.best(level)
        scores = best.score if random is None else _draw(best.score, limits.max_features, random)
        column, each = winner(scores), np.arange(len(ids))
        gain = best.gain[column, each]
        lower, upper, missing = search.around(level, best.cut[column, each])
        threshold = midpoints(lower, upper)
        split = gain >= (limits.min_impurity_decrease * n_rows) / level.sizes - TIE
        nodes.column[ids] = np.where(split, column, NONE)
        nodes.gain[ids], nodes.threshold[ids] = gain, threshold
        nodes.lower[ids], nodes.upper[ids], nodes.missing[ids] = lower, upper, missing

        # Send each row down its branch. A child is the rows with the same branch and parent.
        moving = split[level.node]
        rows, node = level.rows[moving], level.node[moving]
        if not len(rows):
            continue
        values = examples.values.take(column[node] * n_rows + rows)
        key = branch_codes(values, threshold[node], missing[node]) * len(ids) + node
        by_key = key.astype(np.min_scalar_type(key.max())).argsort(kind="stable")  # a radix sort
        rows, key = rows[by_key], key[by_key]
        first = run_starts(key)
        child = first.cumsum() - 1
        branch, parent = divmod(key[first], len(ids))
        cells = child * n_classes + examples.labels.take(rows)
        counts = np.bincount(cells, minlength=len(parent) * n_classes).reshape(-1, n_classes)

        depth += 1
        new = slice(n_nodes, n_nodes + len(counts))
        nodes.parent[new], nodes.code[new] = ids[parent], branch
        nodes.depth[new], nodes.counts[new] = depth, counts

        # The children that may be split again are the next level.
        allowed = limits.allow(counts, depth)
        ids, n_nodes = n_nodes + allowed.nonzero()[0], new.stop
        if len(ids):
            staying = allowed[child]
            level = level.next(rows[staying], branch[child[staying]], counts[allowed], n_rows)
            waiting += [(part, depth, ids[which]) for which, part in level.parts()]

    nodes = nodes.only(np.arange(n_nodes))
    nodes.impurity, nodes.gain = impurity(nodes.counts, criterion), denoise(nodes.gain)
    return nodes


def _draw(scores: np.ndarray, k: int, random: np.random.RandomState) -> np.ndarray:
    """Keep k random columns in each node. If none can split it, draw on until one can."""
    turn = random.random_sample(scores.shape).argsort(axis=0)
    first_usable = np.where(scores > -np.inf, turn, len(scores)).min(axis=0)
    return np.where(turn <= np.maximum(k - 1, first_usable), scores, -np.inf)
