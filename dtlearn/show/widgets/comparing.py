"""Set one tree beside another."""

from collections.abc import Iterator

from dtlearn.model import Node
from dtlearn.show import words


def shape(leaves: int, depth: int) -> str:
    return f"{words.plural(leaves, 'leaf', 'leaves')} and depth {depth}"


def question(node: Node) -> str:
    """What a node asks or, for a leaf, answers."""
    if node.is_leaf:
        return f"the leaf {words.name(node.label)}"
    test = "" if node.kind == "category" else f" {words.answer(node, next(iter(node.children)))}"
    return f"a split on {words.name(node.feature)}{test}"


def twins(one: Node, other: Node) -> Iterator[tuple[Node, Node]]:
    """The pairs of nodes that the same answers lead to in two trees, from the top down."""
    pairs = [(one, other)]
    for a, b in pairs:
        yield a, b
        if question(a) == question(b):
            pairs += zip(a.children.values(), b.children.values(), strict=True)
