"""Find the best split of a node's rows.

The two loops of lesson 5 are `number_options`, over the columns, and `sweep`, over the thresholds.
On a first reading, stop before `gains_with_gaps`: the rest is for missing numbers and gain ratio.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from dtlearn.model import sets
from dtlearn.model.impurity import Tally, first_best, impurity, two_way_gains
from dtlearn.model.nodes import Settings
from dtlearn.model.questions import LEFT, RIGHT, Presence, Question, Threshold, midpoint
from dtlearn.model.rows import Rows

BLOCK = 2**15  # Columns are searched a few at a time, so that the running totals stay this few.


@dataclass
class Option:
    """One column's best question. The last three fields are filled in only for gain ratio."""

    question: Question
    gain: float
    thresholds_tried: int = 0
    reduced_gain: float = 0.0
    ratio: float = 0.0
    competes: bool = True


def best_split(rows: Rows, tally: Tally, settings: Settings, columns: Any = None) -> Option | None:
    """None if no column can split these rows. Of several that tie, the leftmost column wins."""
    by_ratio = settings.criterion == "gain_ratio"
    found = options(rows, tally, settings, columns, every_column=by_ratio)
    return winner(found, tally, settings) if found else None


def winner(found: list[Option], tally: Tally, settings: Settings) -> Option:
    if len(found) == 1:
        return found[0]
    if settings.criterion == "gain_ratio" and (fit := [each for each in found if each.competes]):
        return fit[first_best(np.array([each.ratio for each in fit]), tally)]
    return found[first_best(np.array([each.gain for each in found]), tally)]


def options(
    rows: Rows, tally: Tally, settings: Settings, columns: Any = None, every_column: bool = True
) -> list[Option]:
    """Each column's best question, from left to right; or only those that might win."""
    numbers, categories = rows.examples.number_columns, rows.examples.category_columns
    lines = np.arange(len(numbers))  # the number columns' lines in `rows.order`
    if columns is not None:
        lines, categories = lines[np.isin(numbers, columns)], np.intersect1d(categories, columns)
    found = list(number_options(rows, tally, lines, settings.min_samples_leaf, every_column))
    if len(categories):
        for question, gain in sets.questions(rows, tally, categories, settings, every_column):
            found.append(Option(question, gain))
    for option in found:
        option.gain = float(option.gain) if option.gain > tally.tolerance else 0.0
    found.sort(key=lambda option: option.question.column)
    if settings.criterion == "gain_ratio":
        apply_safeguards(found, rows, tally)
    return found


def sweep(
    rows: Rows, tally: Tally, order: np.ndarray, values: np.ndarray, fewest: int
) -> np.ndarray:
    """The gain of cutting each line of `order` after each row, or -inf where there is no threshold.

    `fewest` is min_samples_leaf.
    """
    # A threshold lies between two different values: this is lesson 5's [:-1] against [1:].
    allowed = np.zeros(order.shape, bool)
    allowed[:, :-1] = values[:, :-1] < values[:, 1:]
    if fewest > 1:
        allowed[:, : fewest - 1] = allowed[:, max(0, tally.size - fewest) :] = False

    # running[c, line] is your running_count of class c, along that line's sorted labels.
    # For the labels a, b, a, a, b, it is 1, 1, 2, 3, 3 for a, and 0, 1, 1, 1, 2 for b.
    labels = rows.examples.labels.take(order)
    running = tally.amounts(labels).cumsum(axis=2)

    # With the lines laid end to end, one list holds every cut, and % gives its place in its line.
    cuts = allowed.ravel().nonzero()[0]
    left_sizes = cuts % tally.size + 1
    left_totals = running.reshape(len(running), -1).take(cuts, axis=1)
    gains = np.full(order.size, -np.inf)
    gains[cuts] = two_way_gains(tally, left_sizes, left_totals)
    return gains.reshape(order.shape)


def number_options(
    rows: Rows, tally: Tally, lines: np.ndarray, fewest: int, every_column: bool
) -> Iterator[Option]:
    if tally.size < 2 * fewest:
        return
    if rows.examples.has_gaps:
        gappy = np.isnan(rows.values[lines, -1])
        yield from filter(None, (option_with_gaps(rows, tally, i, fewest) for i in lines[gappy]))
        lines = lines[~gappy]
    step = max(1, BLOCK // (tally.size * len(tally.totals)))
    for start in range(0, len(lines), step):
        block = lines[start : start + step]
        gains = sweep(rows, tally, rows.order[block], rows.values[block], fewest)
        highest = gains.max(axis=1)
        for i in range(len(block)) if every_column else [first_best(highest, tally)]:
            if highest[i] > -np.inf:
                yield threshold_option(rows, tally, block[i], gains[i])


def threshold_option(
    rows: Rows, tally: Tally, line: int, gains: np.ndarray, side: Any = None
) -> Option:
    cut = first_best(gains, tally)
    lower, upper = rows.values[line, cut : cut + 2].tolist()
    question = Threshold(
        rows.examples.number_columns.item(line), midpoint(lower, upper), (lower, upper), side
    )
    return Option(question, gains[cut], int(np.count_nonzero(gains > -np.inf)))


def gains_with_gaps(rows: Rows, tally: Tally, line: int, fewest: int) -> list[np.ndarray]:
    """Each threshold's gain when the rows with no number go right, and when they go left."""
    order, values = rows.order[[line]], rows.values[[line]]
    gaps = np.isnan(values).sum()  # Those rows are last in the order. Rolled round, they are first.
    gaps_first = sweep(rows, tally, np.roll(order, gaps), np.roll(values, gaps), fewest)
    return [sweep(rows, tally, order, values, fewest)[0], np.roll(gaps_first[0], -gaps)]


def option_with_gaps(rows: Rows, tally: Tally, line: int, fewest: int) -> Option | None:
    """Missing numbers form their own side, unless they gain more on one side of a threshold."""
    found: list[Option] = []
    presence = Presence(rows.examples.number_columns.item(line))
    if fewest <= np.isnan(rows.values[line]).sum() <= tally.size - fewest:
        found.append(Option(presence, sets.gain_of(presence, rows, tally)))
    right, left = gains_with_gaps(rows, tally, line, fewest)
    if (gains := np.maximum(right, left)).max() > -np.inf:
        cut = first_best(gains, tally)
        side = LEFT if left[cut] > right[cut] + tally.tolerance else RIGHT
        found.append(threshold_option(rows, tally, line, gains, side))
    return winner(found, tally, Settings()) if found else None


def apply_safeguards(found: list[Option], rows: Rows, tally: Tally) -> None:
    """C4.5's two rules. Without them, a tiny split information lifts a useless split to the top.

    1. The best of many thresholds gains something by luck, so log2(thresholds) / rows is taken off.
    2. Only a gain that is above 0 and at least the average competes on the ratio.
    """
    for option in found:
        option.reduced_gain = option.gain - math.log2(option.thresholds_tried or 1) / tally.size
        sizes = np.bincount(option.question.branch_of(rows.column(option.question.column)))
        option.ratio = option.reduced_gain / float(impurity(sizes, "entropy"))
    least = average_gain([option.reduced_gain for option in found]) - tally.tolerance
    for option in found:
        option.competes = option.reduced_gain >= max(least, tally.tolerance)


def average_gain(reduced_gains: list[float]) -> float:
    """As in C4.5, a column whose reduced gain is below 0 is left out of the average."""
    counted = [gain for gain in reduced_gains if gain >= 0]
    return sum(counted) / (len(counted) or 1)
