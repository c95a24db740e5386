"""Cost-complexity pruning: cut the weakest link, again and again.

A node's cost is its impurity times its share of the rows. The link at a node is worth

    alpha = (its cost as a leaf - the cost of the leaves below it) / (leaves below it - 1)
"""

import heapq
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from dtlearn.model.nodes import NONE, Nodes

NOISE = 1e-14


class Cut(NamedTuple):
    alpha: float
    cost: float  # of all the leaves, after this cut
    node: int


def weakest_links(nodes: Nodes) -> Iterator[Cut]:
    """The whole tree (alpha 0, no node), and then each cut, until only the root is left."""
    sizes = nodes.counts.sum(axis=1)
    is_leaf = nodes.column == NONE
    as_leaf = nodes.impurity * sizes / sizes[0]
    cost, below = as_leaf.tolist(), (as_leaf * is_leaf).tolist()
    parent, leaves = nodes.parent.tolist(), is_leaf.astype(int).tolist()
    for node in range(len(parent) - 1, 0, -1):
        below[parent[node]] += below[node]
        leaves[parent[node]] += leaves[node]

    def worth(node: int) -> float:
        return (cost[node] - below[node]) / (leaves[node] - 1)

    alpha = 0.0
    yield Cut(alpha, below[0], NONE)
    queue = sorted((worth(node), node) for node in range(len(parent)) if leaves[node] > 1)
    while leaves[0] > 1:
        queued, node = heapq.heappop(queue)
        if leaves[node] == 1:
            continue
        if worth(node) > queued:  # a cut below it has made this link stronger
            heapq.heappush(queue, (worth(node), node))
            continue
        alpha = queued if queued > alpha + NOISE else alpha  # tied links get the very same alpha
        rise, lost, above = cost[node] - below[node], leaves[node] - 1, node
        while above:
            above = parent[above]
            below[above] += rise
            leaves[above] -= lost
        below[node] = cost[node]
        gone = [node]
        for index in gone:
            if leaves[index] > 1:
                leaves[index] = 1
                gone += nodes.children[index]
        yield Cut(alpha, below[0], node)


def prune(nodes: Nodes, ccp_alpha: float) -> Nodes:
    """The tree without its links that are worth `ccp_alpha` or less."""
    cuts = list(takewhile(lambda cut: cut.alpha <= ccp_alpha + NOISE, weakest_links(nodes)))
    column = nodes.column.copy()
    column[[cut.node for cut in cuts[1:]]] = NONE
    reached = [0]
    for node in reached:
        if column[node] != NONE:
            reached += nodes.children[node]
    kept = np.sort(reached)
    pruned = nodes.only(kept)
    pruned.column = column[kept]
    return pruned
