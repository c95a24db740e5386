"""Mix classes, and watch their entropy and Gini impurity move."""

import numpy as np

from dtlearn.model.impurity import impurity
from dtlearn.show import palette, words
from dtlearn.show.live import Live
from dtlearn.show.widgets.chart import Axis, chart
from dtlearn.show.widgets.panel import Scene, panel, slider

OPENING = {"No": 3, "Yes": 13, "Maybe": 2}
MOST_ROWS = 20
SHARES = np.linspace(0, 1, 121)


def mix_classes(classes: int = 2) -> Live:
    """Set how many rows each of two or three classes has."""
    if classes not in (2, 3):
        raise ValueError(f"classes is {classes!r}. Use 2 or 3.")
    names = list(OPENING)[: int(classes)]
    sizes = [(str(size), size) for size in range(MOST_ROWS + 1)]
    sliders = [slider(f"Rows of {name}", sizes, OPENING[name]) for name in names]
    styles = {name: palette.style(place) for place, name in enumerate(names)}
    held = " (No and Maybe keep their ratio)" if classes == 3 else ""
    x = Axis(f"share of Yes{held}", 0, 1, 440, 840)
    most = {name: impurity(np.ones(len(names)), name.lower()) for name in ("entropy", "Gini")}
    y = Axis("impurity", 0, 1.08 * most["entropy"], 250, 16)

    def scene() -> Scene:
        counts = np.array([control.value for control in sliders])
        mix = dict(zip(names, counts.tolist(), strict=True))
        is_yes = np.array(names) == "Yes"
        others = counts * ~is_yes if counts[~is_yes].any() else ~is_yes
        mixes = np.outer(SHARES, is_yes) + np.outer(1 - SHARES, others / others.sum())
        curves = {name: impurity(mixes, name.lower()) for name in most}
        if total := counts.sum():
            now = {name: float(impurity(counts, name.lower())) for name in curves}
            caption = [
                "Entropy {} bits, Gini {}".format(*map(words.decimals, now.values())),
                f"{words.plural(total, 'row')}: {words.tally(mix)}.",
                f"Shares: {', '.join(f'{words.decimals(n / total)} {c}' for c, n in mix.items())}.",
            ]
        else:
            now, caption = {}, ["There is nothing to measure", "Add a row of any class."]
        alt = (
            f"{words.tally(mix)}, beside curves of entropy and Gini against the share of Yes. "
            "The Gini curve is the lower one."
        )
        picture = chart(
            "mix.svg",
            alt,
            x=x,
            y=y,
            styles=styles,
            mix=mix,
            shares=SHARES,
            curves=curves,
            now=now,
            most=most,
        )
        return Scene(caption, picture)

    return panel(sliders, scene)
