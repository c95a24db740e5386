"""Split a column of categories: a branch for each, or the best two sets of them."""

from collections.abc import Iterator

import numpy as np

from dtlearn.model.impurity import Tally, first_best, gain, two_way_gains
from dtlearn.model.nodes import Settings
from dtlearn.model.questions import Categories, Question
from dtlearn.model.rows import Rows

MOST_TRIED_IN_FULL = 12  # categories, which can be split into two sets in 2,047 ways


def add_up(rows: Rows, tally: Tally, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A crosstab: the size and the totals of each place, given each row's place in some columns."""
    amounts = tally.amounts(rows.examples.labels.take(rows.ids))
    amounts, places = amounts.repeat(len(np.atleast_2d(places)), axis=1), places.T.ravel()
    totals = np.array([np.bincount(places, each) for each in amounts], tally.totals.dtype)
    return np.bincount(places), totals


def gain_of(question: Question, rows: Rows, tally: Tally) -> float:
    """The gain of any one question that has a branch for every row."""
    sizes, totals = add_up(rows, tally, question.branch_of(rows.column(question.column)))
    return gain(tally, tally.cost(sizes[sizes > 0], totals[:, sizes > 0]).sum())


def questions(
    rows: Rows, tally: Tally, columns: np.ndarray, settings: Settings, every_column: bool
) -> Iterator[tuple[Categories, float]]:
    """Each column's best question and its gain; or only those that might win."""
    names, fewest = rows.examples.features.categories, settings.min_samples_leaf
    # One crosstab serves all the columns: column i's category c has the place i * width + c.
    # With a width of 3, Outlook's categories get the places 0, 1 and 2, and Wind's get 3 and 4.
    codes = rows.examples.values[columns[:, np.newaxis], rows.ids].astype(int)
    width = codes.max() + 1
    sizes, totals = add_up(rows, tally, codes + width * np.arange(len(columns))[:, np.newaxis])
    places = sizes.nonzero()[0]  # those that have rows
    sizes, totals = sizes[places], totals[:, places]
    column_of, code = places // width, places % width

    gains = gain(tally, np.bincount(column_of, tally.cost(sizes, totals)))
    usable = (np.bincount(column_of) > 1).nonzero()[0]
    plain = settings.splits == "multiway" and fewest == 1
    if plain and len(usable) and not every_column:
        usable = usable[[first_best(gains[usable], tally)]]
    for i in usable.tolist():
        column, own = columns.item(i), column_of == i
        if plain:
            yield Categories(column, names[column], [[c] for c in code[own].tolist()]), gains[i]
            continue
        if settings.splits == "binary":
            groups = two_sets(tally, sizes[own], totals[:, own], fewest)
        else:
            groups = rare_ones_together(sizes[own], fewest)
        if len(groups) > 1:
            question = Categories(
                column, names[column], sorted(code[own][g].tolist() for g in groups)
            )
            yield question, gain_of(question, rows, tally)


def rare_ones_together(sizes: np.ndarray, fewest: int) -> list[np.ndarray]:
    """Categories too rare for a branch share one. If still too few, they join the smallest."""
    shared = sizes < fewest
    if 0 < sizes[shared].sum() < fewest and not shared.all():
        shared[np.where(shared, np.inf, sizes).argmin()] = True
    alone = list((~shared).nonzero()[0][:, np.newaxis])
    return [*alone, shared.nonzero()[0]] if shared.any() else alone


def two_sets(tally: Tally, sizes: np.ndarray, totals: np.ndarray, fewest: int) -> list[np.ndarray]:
    """CART's split. Few categories are split in every way, and many only along a few orders.

    Each order ranks them by one class's share, or by their mean. With two classes or with numbers,
    the best split is always a cut in that order (Breiman and others, 1984).
    """
    count = len(sizes)
    if count <= MOST_TRIED_IN_FULL:
        # The digits of 1, 2, 3... in binary say which categories go left. The last never does.
        # Three give [1, 0, 0], [0, 1, 0] and [1, 1, 0]. Then @ adds up the ones marked 1.
        goes_left = np.arange(1, 2 ** (count - 1))[:, np.newaxis] >> np.arange(count) & 1
        left_sizes, left_totals = goes_left @ sizes, totals @ goes_left.T
    else:
        orders = np.round(totals / sizes / tally.impurity**0.5, 9).argsort(kind="stable")[:, :-1]
        left_sizes = sizes[orders].cumsum(axis=1).ravel()
        left_totals = totals[:, orders].cumsum(axis=2).reshape(len(totals), -1)
    allowed = (left_sizes >= fewest) & (left_sizes <= tally.size - fewest)
    if not allowed.any():
        return []
    best = first_best(
        np.where(allowed, two_way_gains(tally, left_sizes, left_totals), -np.inf), tally
    )
    if count <= MOST_TRIED_IN_FULL:
        left = goes_left[best] == 1
    else:
        order, cut = divmod(best, count - 1)
        left = np.isin(np.arange(count), orders[order, : cut + 1])
    return [left.nonzero()[0], (~left).nonzero()[0]]
