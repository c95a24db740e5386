"""Change one row's label, grow the tree again, and see how much of it changes."""

from typing import Any

from dtlearn.model import DecisionTree
from dtlearn.show import words
from dtlearn.show.drawing import draw
from dtlearn.show.live import Live
from dtlearn.show.widgets.comparing import question, shape, twins
from dtlearn.show.widgets.inputs import Table
from dtlearn.show.widgets.panel import Scene, panel, side_by_side, slider


def flip_a_label(X: Any, y: Any) -> Live:
    """Give one row at a time the other class or, with more than two, the next class in order."""
    X, y, _ = Table.of(X, y)
    before = DecisionTree().fit(X, y)
    classes = before.classes_.tolist()
    if len(classes) < 2:
        raise ValueError("Every row has the same label. Flipping one needs at least two classes.")
    other = dict(zip(classes, classes[1:] + classes[:1], strict=True))
    original, size = draw(before), shape(before.get_n_leaves(), before.get_depth())
    names = [(words.name(name), row) for row, name in enumerate(X.index)]
    control = slider("Row to flip", [("none", -1), *names])

    def scene() -> Scene:
        if (row := control.value) < 0:
            picture = original
            caption = [
                "No label is flipped",
                "Move the slider to flip one.",
                f"The tree has {size}.",
            ]
        else:
            flipped = y.copy()
            flipped[row] = other[y[row]]
            after = DecisionTree().fit(X, flipped)
            picture = draw(after, X.iloc[[row]])
            caption = [
                f"{control.label} flips from {words.name(y[row])} to {words.name(flipped[row])}",
                _change(before, after),
                f"The tree had {size}. Now: {shape(after.get_n_leaves(), after.get_depth())}.",
            ]
        panes = {"Before": original, "After": picture}
        return Scene(caption, side_by_side(panes, widths=[2, 3], height=440))

    return panel([control], scene)


def _change(before: DecisionTree, after: DecisionTree) -> str:
    for old, new in twins(before.root_, after.root_):
        if question(old) != question(new):
            change = f"from {question(old)} to {question(new)}."
            if old.parent is None:
                return f"The root changes {change}"
            place = words.condition(old.parent, old.branch)
            return f"The root stays. The node after {place} changes {change}"
    return "The questions and the predictions stay the same."
