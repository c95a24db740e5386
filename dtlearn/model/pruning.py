"""Cost-complexity pruning: cut the weakest link, again and again.

A node's cost is its impurity times its share of the rows. The link at a node is worth

    alpha = (its cost as a leaf - the cost of the leaves below it) / (leaves below it - 1)

The top of that fraction is what the splits at and below the node gained, each times its share.
"""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

from dtlearn.model.nodes import Node

NOISE = 1e-14  # times the root's impurity: links that are closer than this tie


class Cut(NamedTuple):
    alpha: float
    node: Node
    gained: float  # what the whole tree still gains after this cut
    leaves: int  # and how many leaves it has


def weakest_links(root: Node) -> Iterator[Cut]:
    """Each cut in turn, until only the root is left. The tree itself is not changed."""
    gained: dict[Node, float] = {}
    extra: dict[Node, int] = {}  # the leaves below a node, less the one that it would become
    links = [node for node in root.walk() if not node.is_leaf]
    for node in reversed(links):
        below = [child for child in node.children.values() if not child.is_leaf]
        gained[node] = node.gain * node.size / root.size + sum(gained[child] for child in below)
        extra[node] = len(node.children) - 1 + sum(extra[child] for child in below)

    alpha, noise = 0.0, NOISE * root.impurity
    queue = sorted((gained[node] / extra[node], i) for i, node in enumerate(links))
    while queue:
        queued, i = heapq.heappop(queue)
        node = links[i]
        if not extra[node]:  # It went with an earlier cut.
            continue
        if (worth := gained[node] / extra[node]) > queued:  # A cut below has made it stronger.
            heapq.heappush(queue, (worth, i))
            continue
        alpha = queued if queued > alpha + noise else alpha
        lost_gain, lost_leaves = gained[node], extra[node]
        for above in node.path():
            gained[above] -= lost_gain
            extra[above] -= lost_leaves
        gone = list(node.children.values())
        for child in gone:
            if extra.get(child):
                extra[child] = 0
                gone += child.children.values()
        yield Cut(alpha, node, gained[root], extra[root] + 1)


def prune(root: Node, ccp_alpha: float) -> None:
    """Cut every link that is worth `ccp_alpha` or less. As in scikit-learn, 0 cuts nothing."""
    most = ccp_alpha + NOISE * root.impurity
    for alpha, node, *_ in weakest_links(root) if ccp_alpha else []:
        if alpha > most:
            break
        node.question, node.gain, node.children, node.why_leaf = None, 0.0, {}, "ccp_alpha"
