"""Why a tree gives one row the label that it does."""

from typing import Any

import pandas as pd

from dtlearn.model import LEFT, Group, Node, Tree
from dtlearn.show import palette, words
from dtlearn.show.picture import TEMPLATES
from dtlearn.show.view import View
from dtlearn.show.words import name, plural


def explain(tree: Tree, row: Any) -> View:
    """Show the path that a row takes and why. A row is a dict, a Series or a list of values."""
    return explain_view(tree, row).show()


def explain_view(tree: Tree, row: Any) -> View:
    """What `explain` shows, without showing it."""
    root = words.root_of(tree)
    values, path = tree.row_values(row), tree.path(row)
    steps = [("Start at the root", _rows(root))]
    for number, (node, child) in enumerate(zip(path, path[1:], strict=False), start=1):
        reason = _reason(node, child.branch, values[node.feature])
        steps.append((f"{number}. {reason}", _rows(child)))

    end, notes = path[-1], []
    if not end.is_leaf:
        value = values[end.feature]
        notes.append(
            f"{name(end.feature)} is {'missing' if pd.isna(value) else name(value)}, which has no "
            "branch: no training row at this node was like that. The row stops here."
        )
    why, *more = _vote(end) if end.counts else _mean(end)
    lines = [f"{reason}: {rows}" for reason, rows in steps]
    lines += [*notes, f"Prediction: {words.prediction(end)}, {why}", *more]
    page = TEMPLATES.get_template("explain.html").render(
        steps=steps,
        notes=notes,
        label=words.prediction(end),
        style=palette.styles(end.counts).get(end.label, palette.AMOUNT),
        why=why,
        more=more,
    )
    return View("\n".join(lines), page)


def _vote(end: Node) -> list[str]:
    counts, place = end.counts, "leaf" if end.is_leaf else "node"
    why = f"the commonest class at this {place} ({counts[end.label]:,} of {end.size:,})."
    if list(counts.values()).count(counts[end.label]) > 1:
        why += " The vote is tied, so the first class in sorted order wins."
    listed = words.commonest(counts, words.CLASSES_LISTED)
    shares = [f"{name(label)} = {words.decimals(n / end.size)}" for label, n in listed.items()]
    if rest := end.size - sum(listed.values()):
        shares.append(f"other classes = {words.decimals(rest / end.size)}")
    return [why, f"Probabilities: {', '.join(shares)}."]


def _mean(end: Node) -> list[str]:
    return [
        f"the mean label at this {'leaf' if end.is_leaf else 'node'}.",
        f"The standard deviation of its training labels is {words.amount(end.impurity**0.5)}.",
    ]


def _rows(node: Node) -> str:
    labels = words.tally(node.counts) if node.counts else f"mean {words.prediction(node)}"
    return f"{plural(node.size, 'training row')} ({labels})"


def _reason(node: Node, branch: Any, value: Any) -> str:
    if isinstance(branch, Group):
        held = "missing" if pd.isna(value) else name(value)
        return f"{name(node.feature)} is {held}, so {words.condition(node, branch)}"
    if node.kind != "threshold":
        return words.condition(node, branch)
    feature, sign = name(node.feature), "<=" if branch == LEFT else ">"
    if pd.isna(value):
        side = f"{sign} {words.threshold(node)}"
        return f"{feature} is missing, and here missing numbers go with those {side}"
    number = float(value)
    return f"{feature} is {words.exact(number)}, which is {sign} {words.threshold(node, number)}"
