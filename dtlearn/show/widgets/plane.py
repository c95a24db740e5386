"""A tree on two number features, laid out once so that nothing moves as it grows or shrinks."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from dtlearn.model import LEFT, RIGHT, DecisionTree, Node
from dtlearn.show import palette, words
from dtlearn.show.widgets.chart import Axis
from dtlearn.show.widgets.inputs import Table

TREE_LEFT, TREE_TOP, TREE_WIDTH, TREE_HEIGHT = 385, 22, 470, 270


@dataclass
class Spot:
    """Where one node appears, in pixels."""

    node: Node
    parent: "Spot | None"
    region: list[list[float]]  # [left, right] and [bottom, top]
    start: float  # the tree's picture gives this node and those below it `width` from `start`
    width: float
    y: float
    style: palette.Style
    question: str = ""
    cut: list[list[float]] | None = None  # like `region`, but a line

    @property
    def x(self) -> float:
        return round(self.start + self.width / 2, 1)

    def fits(self, text: str) -> bool:
        """Whether there is room to write this at the node."""
        tall = self.parent is None or self.y - self.parent.y >= 24
        return tall and 5.6 * len(text) + 8 <= self.width


class Plane:
    def __init__(self, X: Any, y: Any) -> None:
        self.X, self.y, numbers = Table.of(X, y)
        if len(numbers) != 2 or self.X.shape[1] != 2:
            raise ValueError(
                "This widget needs exactly two features, both of numbers, such as "
                f"iris[['petal length', 'petal width']]. X has {self.X.columns.tolist()}."
            )
        if self.X.isna().any(axis=None):
            raise ValueError("A row with a missing number has no place in the plot. Leave it out.")
        self.tree = DecisionTree().fit(self.X, self.y)
        self.styles = palette.styles(self.tree.root_.counts)
        across, up = numbers
        self.axes = (
            Axis.around(across, self.X[across], 56, 372),
            Axis.around(up, self.X[up], 304, 12),
        )
        places = [axis(self.X[name]) for axis, name in zip(self.axes, numbers, strict=True)]
        self.rows = {c: [place[self.y == c] for place in places] for c in self.styles}
        self.spots = self._lay_out()

    def _lay_out(self) -> list[Spot]:
        root = self.tree.root_
        leaves: dict[Node, int] = {}
        for node in reversed(list(root.walk())):
            leaves[node] = sum(leaves[child] for child in node.children.values()) or 1
        slot = TREE_WIDTH / leaves[root]
        depth = max(4, self.tree.get_depth())
        # The top levels get more of the height, so that their questions fit even in a deep tree.
        levels = [round(TREE_TOP + TREE_HEIGHT * (d / depth) ** 0.75, 1) for d in range(depth + 1)]
        whole = [[axis.start, axis.end] for axis in self.axes]
        spots = [Spot(root, None, whole, TREE_LEFT, TREE_WIDTH, TREE_TOP, self.styles[root.label])]
        for spot in spots:
            if (node := spot.node).is_leaf:
                continue
            j = self.tree.features_.index(node.feature)
            (low, high), at = spot.region[j], float(self.axes[j](node.threshold))
            spot.question = f"{words.name(node.feature)} ≤ {words.threshold(node)}"
            spot.cut = [*spot.region[:j], [at, at], *spot.region[j + 1 :]]
            start = spot.start
            for branch, side in ((LEFT, [low, at]), (RIGHT, [at, high])):
                child = node.children[branch]
                region = [*spot.region[:j], side, *spot.region[j + 1 :]]
                width, style = slot * leaves[child], self.styles[child.label]
                spots.append(Spot(child, spot, region, start, width, levels[child.depth], style))
                start += width
        return spots

    def part(self, opened: Collection[Node]) -> tuple[list[Spot], list[Spot]]:
        """The splits and the leaves of the tree in which only the `opened` nodes are split."""
        splits = [spot for spot in self.spots if spot.node in opened]
        reached = [s for s in self.spots if s.parent is None or s.parent.node in opened]
        return splits, [spot for spot in reached if spot.node not in opened]

    def describe(self, leaves: list[Spot]) -> str:
        return (
            f"The rows by {self.axes[0].title} and {self.axes[1].title}, in "
            f"{words.plural(len(leaves), 'region')}, beside the tree that has a leaf for each."
        )
