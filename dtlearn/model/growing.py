"""Grow a tree from the root down, one level at a time."""

from dataclasses import dataclass

import numpy as np

from dtlearn.model.impurity import impurity
from dtlearn.model.inputs import Examples
from dtlearn.model.nodes import NONE, Nodes, branch_codes
from dtlearn.model.search import TIE, Level, Search, midpoint, pick, run_starts, winner


@dataclass
class Limits:
    max_depth: float
    min_samples_split: int
    min_samples_leaf: int
    min_impurity_decrease: float
    max_features: int

    def allow(self, counts: np.ndarray, depth: int) -> np.ndarray:
        """Which of these nodes may be split: those that are mixed, big enough and not too deep."""
        sizes = counts.sum(axis=1)
        smallest = self.min_samples_split if depth < self.max_depth else np.inf
        return (counts.max(axis=1) < sizes) & (sizes >= smallest)


def grow(
    examples: Examples, criterion: str, limits: Limits, random: np.random.RandomState | None
) -> Nodes:
    """`random` draws each node's `max_features` columns; with None, every column is tried."""
    n_rows, n_classes = len(examples.labels), len(examples.classes)
    search = Search(examples, criterion, limits.min_samples_leaf)
    level = search.root()
    nodes = Nodes.leaves(2 * n_rows, examples.features, examples.classes)
    nodes.counts[0] = level.counts
    n_nodes, depth = 1, 0
    ids = limits.allow(level.counts, depth).nonzero()[0]  # where `nodes` keeps the level's nodes

    while len(ids):
        # Choose each node's question.
        found = search.candidates(level)
        scores = found.score if random is None else _draw(found.score, limits.max_features, random)
        column = winner(scores)
        gain, _, lower, upper, missing = np.array(found)[:, column, np.arange(len(ids))]
        split = gain >= limits.min_impurity_decrease * n_rows / level.sizes - TIE
        if not split.any():
            break
        threshold = np.array(list(map(midpoint, lower.tolist(), upper.tolist())))
        nodes.column[ids] = np.where(split, column, NONE)
        nodes.gain[ids], nodes.threshold[ids] = gain, threshold
        nodes.lower[ids], nodes.upper[ids], nodes.missing[ids] = lower, upper, missing

        # Send each row down its branch. A child is a run of rows with the same branch and parent.
        moving = split[level.node]
        rows, node = level.rows[moving], level.node[moving]
        values = examples.values.take(column[node] * n_rows + rows)
        branch = branch_codes(values, threshold[node], missing[node])
        branch = branch.astype(np.min_scalar_type(branch.max() + 1))  # small types sort faster
        by_branch = branch.argsort(kind="stable")
        rows, node, branch = rows[by_branch], node[by_branch], branch[by_branch]
        first = run_starts(node) | run_starts(branch)
        child = first.cumsum() - 1
        counts = np.bincount(
            child * n_classes + examples.labels.take(rows), minlength=(child[-1] + 1) * n_classes
        ).reshape(-1, n_classes)

        depth += 1
        new = slice(n_nodes, n_nodes + len(counts))
        nodes.parent[new], nodes.code[new] = ids[node[first]], branch[first]
        nodes.depth[new], nodes.counts[new] = depth, counts

        # The children that may be split again are the next level.
        allowed = limits.allow(counts, depth)
        ids, n_nodes = n_nodes + allowed.nonzero()[0], new.stop
        if len(ids):
            staying = allowed[child]
            level = _regroup(level, rows[staying], branch[staying], counts[allowed], n_rows)

    nodes = nodes.only(np.arange(n_nodes))
    nodes.impurity = impurity(nodes.counts, criterion)
    return nodes


def _draw(scores: np.ndarray, k: int, random: np.random.RandomState) -> np.ndarray:
    """Keep k random columns in each node. If none of them can split it, draw on until one can."""
    turn = random.random_sample(scores.shape).argsort(axis=0)
    first_usable = np.where(scores > -np.inf, turn, len(scores)).min(axis=0)
    return np.where(turn <= np.maximum(k - 1, first_usable), scores, -np.inf)


def _regroup(
    level: Level, rows: np.ndarray, branch: np.ndarray, counts: np.ndarray, n_rows: int
) -> Level:
    """Group every sweep by branch too. The sort is stable, so values stay in order within a child."""
    goes = np.full(n_rows, branch[-1] + 1)  # rows that have reached a leaf sort last, and drop off
    goes[rows] = branch
    order = np.empty((len(level.order), len(rows)), int)
    for block in level.blocks():
        old = level.order[block]
        order[block] = pick(old, goes.take(old).argsort(kind="stable")[:, : len(rows)])
    return Level(rows, counts, order)
