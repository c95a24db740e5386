"""Prune a tree, and watch its training and validation accuracy."""

from itertools import count, pairwise
from typing import Any

import numpy as np

from dtlearn.model import DecisionTree
from dtlearn.show import words
from dtlearn.show.live import Live
from dtlearn.show.widgets.chart import Axis, chart
from dtlearn.show.widgets.comparing import shape, twins
from dtlearn.show.widgets.panel import Scene, panel, slider
from dtlearn.show.widgets.plane import Plane

PARAMETERS = {"depth": "max_depth", "alpha": "ccp_alpha"}


def prune(X_train: Any, y_train: Any, X_valid: Any, y_valid: Any, by: str = "depth") -> Live:
    """Slide `max_depth` (by="depth") or `ccp_alpha` (by="alpha"), starting from the full tree."""
    if by not in PARAMETERS:
        raise ValueError(f'by is {by!r}. Use "depth" or "alpha".')
    if len(X_valid) != len(y_valid):
        raise ValueError(
            f"There are {len(X_valid)} validation rows but {len(y_valid)} labels. "
            "The order is prune(X_train, y_train, X_valid, y_valid)."
        )
    plane, parameter = Plane(X_train, y_train), PARAMETERS[by]
    settings = (
        list(range(1, max(1, plane.tree.get_depth()) + 1)) if by == "depth" else _alphas(plane)
    )
    trees = [DecisionTree().set_params(**{parameter: s}).fit(plane.X, plane.y) for s in settings]
    scores = {
        "training": [tree.score(plane.X, plane.y) for tree in trees],
        "validation": [tree.score(X_valid, y_valid) for tree in trees],
    }
    labels = [words.exact(setting) for setting in settings]
    start = len(trees) - 1 if by == "depth" else 0
    control = slider(parameter, list(zip(labels, count())), start)
    title = parameter if by == "depth" else f"{parameter} (one step for each different tree)"
    x = Axis(title, -0.5, len(trees) - 0.5, 56, 740)
    y = Axis.around("accuracy", np.array(list(scores.values())), 500, 372)

    def scene() -> Scene:
        now = control.value
        tree = trees[now]
        kept = {whole for whole, part in twins(plane.tree.root_, tree.root_) if not part.is_leaf}
        splits, leaves = plane.part(kept)
        caption = [
            f"{parameter} = {labels[now]}: {shape(len(leaves), tree.get_depth())}",
            *(
                f"Accuracy on the {rows} rows: {words.decimals(scores[rows][now])}."
                for rows in scores
            ),
        ]
        picture = chart(
            "prune.svg",
            f"{plane.describe(leaves)} Below, both accuracies for each {parameter}.",
            plane=plane,
            splits=splits,
            leaves=leaves,
            newest=None,
            x=x,
            y=y,
            labels=labels,
            scores=scores,
            now=now,
        )
        return Scene(caption, picture)

    return panel([control], scene)


def _alphas(plane: Plane) -> list[float]:
    """A short number for each tree on the pruning path, so that typing it gives that very tree."""
    cuts = np.unique(plane.tree.cost_complexity_pruning_path(plane.X, plane.y).ccp_alphas)[1:]
    alphas = [0.0]
    for low, high in pairwise([*cuts, *(1.2 * cuts[-1:])]):
        rounded = (float(f"{(low + high) / 2:.{digits}g}") for digits in count(2))
        alphas.append(next(alpha for alpha in rounded if low < alpha < high))
    return alphas
