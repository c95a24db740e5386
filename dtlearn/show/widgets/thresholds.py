"""Drag a threshold along a number feature."""

from typing import Any

import numpy as np

from dtlearn.model import split_on, threshold_gains
from dtlearn.show import palette, words
from dtlearn.show.live import Live
from dtlearn.show.widgets.chart import Axis, chart
from dtlearn.show.widgets.inputs import Table, within_limit
from dtlearn.show.widgets.panel import Scene, choice, panel, slider


def drag_threshold(X: Any, y: Any, feature: Any = None, criterion: str = "entropy") -> Live:
    """Try every midpoint of `feature`, or of another number feature, and see what it gains."""
    X, y, numbers = Table.of(X, y)
    features = [name for name in numbers if X[name].nunique() > 1]
    if not features:
        raise ValueError("A threshold needs a feature with at least two different numbers in it.")
    within_limit(features, "features")
    if feature is not None and feature not in features:
        raise ValueError(f"{feature!r} cannot take a threshold here. Use one of {features}.")
    curves = {name: threshold_gains(X[name], y, criterion) for name in features}
    styles, measure = palette.styles(y.tolist()), words.impurity_name(criterion)
    gain_axis = Axis(
        "gain", 0, 1.15 * max(gains.max() for _, gains in curves.values()) or 1, 350, 200
    )
    spread = np.random.default_rng(0).random(len(y))  # so that equal values do not hide each other

    start = 0 if feature is None else features.index(feature)
    chosen = choice("Feature", [(words.name(name), name) for name in features], start)
    handles = {}
    for name, (thresholds, gains) in curves.items():
        worse = np.flatnonzero(~np.isclose(gains, gains.max())).tolist() or [0]
        options = [(f"{value:.6g}", value) for value in thresholds.tolist()]
        handles[name] = slider("Threshold", options, worse[len(worse) // 2])

    def show_one_handle(_: Any = None) -> None:
        for name, handle in handles.items():
            handle.layout.display = "flex" if name == chosen.value else "none"

    def scene() -> Scene:
        values = X[chosen.value]
        split = split_on(values, y, handles[chosen.value].value, criterion)
        caption = [f"Threshold {words.threshold(split)}: gain {words.decimals(split.gain)}"] + [
            f"{words.condition(split, branch)}: {words.tally(counts)} "
            f"({measure} {words.decimals(split.impurities[branch])})."
            for branch, counts in split.branches.items()
        ]
        rows = {label: (y == label) & values.notna().to_numpy() for label in styles}
        picture = chart(
            "threshold.svg",
            f"Each class's rows along {words.name(chosen.value)}, cut by a line at "
            f"{words.threshold(split)}. Below them, the gain of every threshold.",
            x=Axis.around(chosen.value, values, 130, 810),
            y=gain_axis,
            lanes=[(c, styles[c], values.to_numpy()[r], spread[r]) for c, r in rows.items()],
            split=split,
            thresholds=curves[chosen.value][0],
            gains=curves[chosen.value][1],
        )
        return Scene(caption, picture)

    show_one_handle()
    chosen.observe(show_one_handle, "value")
    return panel([chosen, *handles.values()], scene)
