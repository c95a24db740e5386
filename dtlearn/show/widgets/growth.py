"""Step through the growth of a tree."""

from typing import Any

from dtlearn.show import words
from dtlearn.show.live import Live
from dtlearn.show.widgets.chart import chart
from dtlearn.show.widgets.comparing import question
from dtlearn.show.widgets.panel import Scene, panel, slider
from dtlearn.show.widgets.plane import Plane


def watch_growth(X: Any, y: Any) -> Live:
    """Add one split at a time, left branch first, and see it cut a region of the plane in two."""
    plane = Plane(X, y)
    order = [node for node in plane.tree.root_.walk() if not node.is_leaf]
    control = slider("Splits made", [(f"{n} of {len(order)}", n) for n in range(len(order) + 1)])

    def scene() -> Scene:
        made = order[: control.value]
        splits, leaves = plane.part(set(made))
        newest = made[-1] if made else None
        if newest:
            sides = [words.tally(child.counts) for child in newest.children.values()]
            caption = [
                f"Step {len(made)}: {question(newest)} gains {words.decimals(newest.gain)} bits",
                f"Left: {sides[0]}. Right: {sides[1]}.",
            ]
        else:
            caption = ["No splits yet", f"The root holds {words.tally(plane.tree.root_.counts)}."]
        right = sum(leaf.node.counts[leaf.node.label] for leaf in leaves)
        caption.append(
            f"With {words.plural(len(leaves), 'leaf', 'leaves')}, the tree gets "
            f"{right:,} of the {len(plane.y):,} training rows right."
        )
        alt = plane.describe(leaves)
        picture = chart("plane.svg", alt, plane=plane, splits=splits, leaves=leaves, newest=newest)
        return Scene(caption, picture)

    return panel([control], scene)
