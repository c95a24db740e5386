"""Choose ccp_alpha by cross-validation, growing only one tree for each fold."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from dtlearn.model.inputs import Examples
from dtlearn.model.nodes import Node
from dtlearn.model.pruning import weakest_links
from dtlearn.model.routing import Router

FOLDS = 5
NATURAL_REPEATS = 5


def deal(examples: Examples) -> np.ndarray:
    """Each row's fold. Rows with the same features share one, and the labels are spread evenly.

    A row's hash shuffles it, so the same rows get the same folds in any order and need no seed.
    """
    table = pd.DataFrame(examples.values.T + 0.0)  # Adding 0 turns -0.0 into 0.0.
    possible_rows = table.nunique(dropna=False).astype(float).prod()
    groups = pd.util.hash_pandas_object(table, index=False).to_numpy()
    if possible_rows * NATURAL_REPEATS <= len(table):
        # With so few possible rows, repeats are not copies. Holding all of one out hides a rule.
        groups = np.lexsort([groups, examples.labels]).argsort()
    lowest_label = pd.Series(examples.labels).groupby(groups).min().sort_values(kind="stable")
    return lowest_label.index.get_indexer(groups) % FOLDS


def cross_validate(root: Node, examples: Examples, grow: Callable) -> pd.DataFrame:
    """A line for each tree on the root's pruning path, with its error on rows held out.

    The error is the share of rows wrong, or the mean squared error. `grow(ids)` grows a tree.
    """
    leaves = {0.0: sum(node.is_leaf for node in root.walk())}
    leaves |= {cut.alpha: cut.leaves for cut in weakest_links(root) if cut.alpha}
    alphas = np.array(list(leaves))
    # Each tree is the best for a range of alphas, and is tried in the middle of that range.
    tried = np.append(np.sqrt(alphas[:-1]) * np.sqrt(alphas[1:]), np.inf if alphas[-1] else 0)

    folds, sums = deal(examples), np.zeros((2, len(alphas)))
    for fold in range(folds.max() + 1) if folds.any() else []:
        tree = grow((folds != fold).nonzero()[0])
        sums += summed_errors(tree, examples, (folds == fold).nonzero()[0], tried)
    error, mean_square = (sums / len(folds)).clip(0) if folds.any() else sums + np.nan
    standard_error = np.sqrt((mean_square - error**2).clip(0) / len(folds))
    columns = {"leaves": leaves.values(), "error": error, "standard_error": standard_error}
    return pd.DataFrame(columns, pd.Index(alphas, name="ccp_alpha"))


def summed_errors(
    root: Node, examples: Examples, ids: np.ndarray, alphas: np.ndarray
) -> np.ndarray:
    """The sum of these rows' errors, and of their squares, with the tree pruned at each alpha."""
    router = Router(root)
    cut_at = dict.fromkeys(router.nodes, np.inf) | {c.node: c.alpha for c in weakest_links(root)}
    for node in router.nodes[1:]:
        cut_at[node] = min(cut_at[node], cut_at[node.parent or root])
    # The first of `alphas` at which each node is a leaf, or gone. An alpha of 0 cuts nothing.
    first = alphas.searchsorted(list(cut_at.values())).clip(1)

    def errors(nodes: np.ndarray, labels: np.ndarray) -> np.ndarray:
        miss = router.labels[nodes] - labels
        error = miss**2 if examples.classes is None else 1.0 * (miss != 0)
        return np.array([error, error**2])

    # Walk every row from where it stops up to the root. At the alpha that cuts the node above it,
    # a row changes from its present node's error to that node's.
    nodes, labels = router.stops(examples.values.T[ids]), examples.labels[ids]
    changes = np.zeros((2, len(alphas) + 1))
    changes[:, 0] = errors(nodes, labels).sum(axis=1)
    while nodes.any():
        nodes, labels = nodes[nodes > 0], labels[nodes > 0]
        above = router.parents[nodes]
        np.add.at(changes.T, first[above], (errors(above, labels) - errors(nodes, labels)).T)
        nodes = above
    return changes.cumsum(axis=1)[:, :-1]


def one_standard_error_rule(scores: pd.DataFrame) -> float:
    """The alpha of the smallest tree whose error is within one standard error of the lowest."""
    best = scores.iloc[scores["error"].fillna(0).argmin()]
    good_enough = scores["error"] <= (best["error"] + best["standard_error"]) * (1 + 1e-9)
    return float(max(scores.index[good_enough], default=0))
