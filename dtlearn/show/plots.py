"""The plots that the lessons use. Each returns a Picture, and takes `alt` to describe it."""

import warnings
from collections.abc import Mapping
from io import BytesIO
from typing import Any

import matplotlib.style
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from sklearn.metrics import confusion_matrix

from dtlearn.model import split_on, threshold_gains
from dtlearn.show import palette, words
from dtlearn.show.palette import FAINT, GREY, INK, PAPER
from dtlearn.show.picture import Picture, image
from dtlearn.show.words import decimals, name, plural

MAX_BARS, MAX_CLASSES, MAX_MARKERS, GRID = 30, 20, 2_000, 200
DASHES = ("-", "--", ":", "-.")
LOOK: dict[Any, Any] = {
    "figure.constrained_layout.use": True,
    "figure.constrained_layout.h_pad": 0.08,
    "figure.constrained_layout.w_pad": 0.12,
    "font.size": 10.5,
    "axes.titlesize": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.axisbelow": True,
    "grid.color": FAINT,
    "legend.frameon": False,
    "text.color": INK,
    "text.parse_math": False,  # "$5 to $10" is a name
}
SAVING: dict[Any, Any] = {
    "svg.fonttype": "none",  # the browser sets the text, so any alphabet shows
    "svg.hashsalt": "dtlearn",  # the same plot gives the same bytes
    "savefig.dpi": 200,
}
styled = matplotlib.style.context(["default", LOOK])  # applies only while a plot is made


@styled
def scatter(X: Any, y: Any, alt: str | None = None) -> Picture:
    """The rows of a table with two number columns, with one colour and shape a class."""
    points, labels = _two_columns(X, y)
    fig = Figure((6.4, 4.2))
    _legend(fig, _points(fig.subplots(), points, labels, palette.styles(labels.tolist())))
    ranges = [
        f"{name(label)}, {plural(len(rows), 'row')}: "
        + ", ".join(f"{name(c)} {x.min():.4g} to {x.max():.4g}" for c, x in rows.items())
        for label, rows in points.groupby(labels)
    ]
    return _picture(fig, f"Scatter plot of {_against(points)}. {'; '.join(ranges)}.", "", alt)


@styled
def gain_curve(
    values: Any, labels: Any, criterion: str = "entropy", alt: str | None = None
) -> Picture:
    """The gain at every threshold of one number column, above the rows that it would split."""
    thresholds, gains = threshold_gains(values, labels, criterion)
    if len(gains) == 0:
        raise ValueError("There is no threshold to try: the column needs two different numbers.")
    feature, top = name(split_on(values, labels).feature), int(gains.round(10).argmax())
    best = f"gain {decimals(gains[top])} at {thresholds[top]:g}"
    fig = Figure((6.4, 4.4))
    axes, strip = fig.subplots(2, sharex=True, height_ratios=[3, 1])
    axes.plot(thresholds, gains, color=INK, marker="o" if len(gains) < 150 else "", markersize=3.5)
    axes.plot(thresholds[top], gains[top], "o", color=INK, markersize=11, fillstyle="none")
    axes.set(ylabel=f"gain ({words.impurity_name(criterion)})", title=f"Best: {best}")
    axes.set_ylim(0, 1.1 * gains[top] or 1)
    axes.grid(axis="y")
    numbers, labels = pd.Series(values).to_numpy(float, na_value=np.nan), np.asarray(labels)
    styles = _few(palette.styles(labels.tolist()))
    for place, (label, style) in enumerate(styles.items()):
        own = np.unique(numbers[labels == label])
        _mark(strip, own, np.full(len(own), place), style)
    strip.set_yticks(range(len(styles)), list(map(name, styles)))
    strip.set(xlabel=f"threshold on {feature}", ylim=(len(styles) - 0.4, -0.6))
    for each in (axes, strip):
        each.axvline(thresholds[top], color=GREY, linestyle="--", linewidth=1)
    said = f"Gain against {plural(len(gains), 'threshold')} on {feature}. The best is {best}."
    return _picture(fig, said, _numbers(pd.DataFrame({"gain": gains}, thresholds)), alt)


@styled
def regions(model: Any, X: Any, y: Any, alt: str | None = None) -> Picture:
    """Shade the plane of two features by the class that a model predicts, under the rows.

    A model is anything with `predict`, or a function from a table to its labels. A dict of
    {title: model} draws several side by side. An estimator is given what it was fitted on, a
    DataFrame or an array; a student's own class gets an array; a function gets the same type as X.
    """
    models = model if isinstance(model, Mapping) else {"": model}
    points, labels = _two_columns(X, y)
    across, up = (_span(column) for _, column in points.items())
    grid = pd.DataFrame(np.dstack(np.meshgrid(across, up)).reshape(-1, 2), columns=points.columns)
    guesses = {t: _predict(m, grid, isinstance(X, pd.DataFrame)) for t, m in models.items()}
    predicted = [label for guess in guesses.values() for label in pd.unique(guess).tolist()]
    if not set(predicted) & set(labels.tolist()):
        raise ValueError(f"The model predicts {predicted[0]!r}, but y holds no such label.")
    styles = _few(palette.styles([*labels.tolist(), *predicted]))
    tints = ListedColormap([style.tint for style in styles.values()])

    columns = 2 if len(models) == 4 else min(len(models), 3)
    rows = -(-len(models) // columns)
    fig = Figure((6.4, 4.4) if len(models) == 1 else (3.3 * columns + 0.6, 3 * rows + 0.5))
    said = [f"Decision regions for {_against(points)}, under {plural(len(points), 'row')}."]
    for place, (title, guess) in enumerate(guesses.items()):
        axes = fig.add_subplot(rows, columns, place + 1, title=title)
        codes = pd.Index(list(styles)).get_indexer(guess).reshape(GRID, GRID)
        box = (across[0], across[-1], up[0], up[-1])
        axes.imshow(codes, tints, vmin=0, vmax=len(styles) - 1, extent=box, **_FLAT)
        shares = []
        for code, label in enumerate(styles):
            if (inside := codes == code).any():
                shares.append(f"{name(label)} {inside.mean():.0%}")
                axes.contour(across, up, inside, [0.5], colors=GREY, linewidths=0.7)
        marks = _points(axes, points, labels, styles, size=38 if len(models) == 1 else 22)
        axes.label_outer()
        said.append(f"{name(title) if title != '' else 'Area'}: {', '.join(shares)}.")
    _legend(fig, marks)
    return _picture(fig, " ".join(said), "", alt)


@styled
def bars(series: Any, xlabel: str = "", title: str = "", alt: str | None = None) -> Picture:
    """One bar a name, in the order given. A DataFrame gives a group of bars for each row."""
    table = _frame(series)
    if len(table) > MAX_BARS:
        raise ValueError(f"{len(table):,} bars will not fit. Try series.nlargest({MAX_BARS}).")
    n = table.shape[1]
    axes = Figure((6.4, 1 + len(table) * (0.08 + 0.2 * n))).subplots()
    whole = bool((table.fillna(0) % 1 == 0).all(axis=None))
    for place, (column, values) in enumerate(table.items()):
        drawn = axes.barh(
            np.arange(len(table)) + (place - (n - 1) / 2) * 0.8 / n,
            values,
            height=0.8 / n,
            label=name(column),
            color=_SERIES[place % len(_SERIES)],
            hatch=("", "///", "...", "xxx")[place % 4],
            edgecolor=PAPER,
        )
        axes.bar_label(drawn, fmt="{:,.0f}" if whole else "{:z.3f}", padding=3, fontsize=9)
    axes.set_yticks(range(len(table)), list(map(name, table.index)))
    axes.set(xlabel=xlabel, title=title, ylim=(len(table) - 0.4, -0.6), xmargin=0.12)
    if n > 1:
        _legend(axes.figure, axes.containers)
    tops = [
        f"{name(c) + ': ' if n > 1 else ''}{name(x.idxmax())} is highest, at {x.max():.3g}"
        for c, x in table.items()
    ]
    said = f"Bar chart of {title or xlabel or plural(len(table), 'value')}. {'; '.join(tops)}."
    return _picture(axes.figure, said, _numbers(table), alt)


@styled
def curves(
    frame: Any,
    xlabel: str = "",
    ylabel: str = "accuracy",
    title: str = "",
    mark: float | None = None,
    alt: str | None = None,
) -> Picture:
    """One line a column, against the index (depth, say). `mark` draws a line at that index."""
    table = _frame(frame)
    table = table.rename_axis(xlabel or table.index.name or "")
    axes = _lines(table, ylabel)
    axes.set_title(title)
    said = [f"Line chart of {ylabel} against {table.index.name or 'the index'}."]
    for column, line in table.items():
        said.append(
            f"{name(column)} goes from {decimals(line.iloc[0])} to {decimals(line.iloc[-1])}, "
            f"and is highest at {_short(line.idxmax())} ({decimals(line.max())})."
        )
    if mark is not None:
        axes.axvline(mark, color=GREY, linestyle=":")
        said.append(f"A dotted line marks {_short(mark)}.")
    return _picture(axes.figure, " ".join(said), _numbers(table), alt)


@styled
def confusion(y_true: Any, y_pred: Any, alt: str | None = None) -> Picture:
    """How many rows of each true class were given each predicted class."""
    classes = list(_few(palette.styles([*y_true, *y_pred])))
    counts, names = confusion_matrix(y_true, y_pred, labels=classes), list(map(name, classes))
    side = 1.9 + 0.55 * len(names)
    axes = Figure((side + 0.6, side)).subplots()
    axes.imshow(counts, "Purples", vmin=0, aspect="auto")
    for (row, column), count in np.ndenumerate(counts):
        ink = PAPER if count > 0.6 * counts.max() else INK
        axes.text(column, row, f"{count:,}", color=ink, ha="center", va="center", fontsize=12)
    slant: Any = {"rotation": 30, "ha": "right"} if max(map(len, names)) > 8 else {}
    axes.set_xticks(range(len(names)), names, **slant)
    axes.set_yticks(range(len(names)), names)
    axes.set(xlabel="predicted label", ylabel="true label")
    axes.spines[:].set_visible(True)
    said = f"Confusion matrix: {counts.trace():,} of {plural(counts.sum(), 'row')} are right."
    wrong = counts - np.diag(counts.diagonal())
    if wrong.any():
        true, given = divmod(int(wrong.argmax()), len(names))
        mistaken = words.tally({classes[true]: wrong.max()})
        said += f" The commonest mistake: {mistaken} called {names[given]}."
    return _picture(axes.figure, said, _numbers(pd.DataFrame(counts, names, names)), alt)


def figure(fig: Any, alt: str) -> Picture:
    """Your own Matplotlib figure (or its axes), with `alt` saying what it shows."""
    from matplotlib import pyplot  # slow to load, and only this function needs it

    fig = getattr(fig, "figure", None)
    if not isinstance(fig, Figure):
        raise TypeError("Pass a Matplotlib figure, such as the first result of plt.subplots().")
    if not alt.strip():
        raise ValueError("alt is empty. Say in a sentence what the figure shows.")
    pyplot.close(fig)  # or the notebook would show it a second time
    titles = [t for a in fig.axes for t in (a.get_title(), a.get_xlabel(), a.get_ylabel()) if t]
    return _picture(fig, alt, " | ".join(titles), None, {"savefig.bbox": "tight"})


# Series are not classes, so they keep away from the first classes' colours.
_SERIES = ("#4b3f8f", "#d55e00", "#555555", "#cc79a7", "#56b4e9")
_FLAT: dict[str, Any] = {"origin": "lower", "aspect": "auto", "interpolation": "none"}


def _picture(fig: Any, said: str, numbers: str, alt: str | None, look: Any = LOOK) -> Picture:
    def render(form: str) -> bytes:
        file = BytesIO()
        with matplotlib.style.context(["default", look, SAVING]), warnings.catch_warnings():
            if form == "svg":  # its text is set in the reader's fonts, not in Matplotlib's
                warnings.filterwarnings("ignore", "Glyph .* missing from font")
            stamp = {"Date": None} if form == "svg" else None
            fig.savefig(file, format=form, metadata=stamp)
        return file.getvalue()

    text = f"{said}\n{numbers}".strip()
    return Picture(text, image(render("svg"), alt or said), alt or said, render)


def _short(value: Any) -> str:
    return f"{value:z.4g}" if isinstance(value, float) else name(value)


def _numbers(table: pd.DataFrame) -> str:
    """A table as rounded text, thinned evenly if it is long."""
    shown = table.iloc[:: 1 + len(table) // 60]
    lines = [
        f"{_short(index)}: " + ", ".join(f"{round(value, 3):zg}" for value in row)
        for index, row in zip(shown.index, shown.to_numpy(float).tolist(), strict=True)
    ]
    return "\n".join([", ".join(map(name, table.columns)), *lines])


def _frame(data: Any) -> pd.DataFrame:
    """A Series, a DataFrame or a dict of either's contents, as a table of numbers."""
    if isinstance(data, Mapping) and all(map(np.isscalar, data.values())):
        data = pd.Series(data)
    if isinstance(data, pd.Series) and data.name is None:
        data = data.rename("value")
    table = pd.DataFrame(data).astype(float)
    if table.empty:
        raise ValueError("There is nothing to plot. Give at least one number.")
    return table


def _few(styles: dict[Any, palette.Style]) -> dict[Any, palette.Style]:
    if len(styles) > MAX_CLASSES:
        raise ValueError(f"A plot has room for {MAX_CLASSES} classes, not {len(styles):,}.")
    return styles


def _two_columns(X: Any, y: Any) -> tuple[pd.DataFrame, np.ndarray]:
    """The rows that have both numbers, and their labels."""
    points = pd.DataFrame(X).infer_objects()
    if points.shape[1] != 2 or points.select_dtypes("number").shape[1] != 2:
        raise ValueError("This plot needs exactly two number columns, such as X[['a', 'b']].")
    if len(points) != len(y):
        raise ValueError(f"There are {len(points)} rows but {len(y)} labels. Give one a row.")
    points = points.astype(float)
    complete = np.isfinite(points.to_numpy()).all(axis=1)
    if not complete.any():
        raise ValueError("No row has a number in both columns, so there is nothing to plot.")
    if not isinstance(X, pd.DataFrame):
        points.columns = ["x0", "x1"]
    return points[complete], np.asarray(y)[complete]


def _against(points: pd.DataFrame) -> str:
    return f"{name(points.columns[1])} against {name(points.columns[0])}"


def _span(column: pd.Series) -> np.ndarray:
    # The margin is an odd size so that the grid does not land on round thresholds.
    margin = 0.0617 * (column.max() - column.min()) or 1
    return np.linspace(column.min() - margin, column.max() + margin, GRID)


def _predict(model: Any, grid: pd.DataFrame, named: bool) -> np.ndarray:
    if hasattr(model, "predict"):
        named = named and (hasattr(model, "features_") or hasattr(model, "feature_names_in_"))
        model = model.predict
    guess = np.asarray(model(grid if named else grid.to_numpy()))
    if guess.shape != (len(grid),):
        raise ValueError("The model must take a table of rows and return one label for each row.")
    return guess


def _mark(axes: Axes, x: Any, y: Any, style: palette.Style, size: int = 38, **more: Any) -> Any:
    look: Any = {"c": style.colour, "marker": style.marker, "edgecolors": PAPER, "linewidths": 0.5}
    return axes.scatter(x, y, size, rasterized=len(x) > MAX_MARKERS, zorder=3, **look, **more)


def _points(
    axes: Axes,
    points: pd.DataFrame,
    labels: np.ndarray,
    styles: dict[Any, palette.Style],
    size: int = 38,
) -> list[Any]:
    marks = []
    for label, style in _few(styles).items():
        x, y = points[labels == label].to_numpy().T
        marks.append(_mark(axes, x, y, style, size, label=name(label)))
    axes.set(xlabel=name(points.columns[0]), ylabel=name(points.columns[1]))
    return marks


def _lines(table: pd.DataFrame, ylabel: str) -> Axes:
    axes = Figure((6.4, 3.8)).subplots()
    x = table.index if pd.api.types.is_numeric_dtype(table.index) else list(map(name, table.index))
    for place, (column, values) in enumerate(table.items()):
        axes.plot(
            x,
            values.to_numpy(),
            DASHES[place % len(DASHES)],
            color=_SERIES[place % len(_SERIES)],
            marker=palette.style(place).marker if len(table) <= 40 else "",
            markersize=5,
            label=name(column),
        )
    if pd.api.types.is_integer_dtype(table.index):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.set(xlabel=table.index.name, ylabel=ylabel)
    axes.grid(axis="y")
    if table.shape[1] > 1:
        _legend(axes.figure, axes.lines)
    return axes


def _legend(fig: Any, handles: Any) -> None:
    names = [handle.get_label() for handle in handles]
    fig.legend(handles, names, loc="outside upper center", ncols=min(len(names), 4))
