"""The rows that reach a node, kept in order of each number column to save sorting them again."""

from dataclasses import dataclass

import numpy as np

from dtlearn.model.impurity import Spread, Tally, Votes
from dtlearn.model.inputs import Examples


def tally_of(examples: Examples, ids: np.ndarray, criterion: str) -> Tally:
    labels = examples.labels.take(ids)
    return Spread(labels) if examples.classes is None else Votes(labels, examples.names, criterion)


@dataclass
class Rows:
    """`order` and `values` have a line for each number column, from its lowest value upwards.

    For a column that holds 5, 3, NaN, 4, they are 1, 3, 0, 2 and 3, 4, 5, NaN (a missing number).
    Like `examples.values`, they are X on its side: the column comes first, then the row.
    """

    examples: Examples  # the whole table
    ids: np.ndarray  # which of its rows are here
    order: np.ndarray
    values: np.ndarray

    @classmethod
    def sorted(cls, examples: Examples, ids: np.ndarray) -> "Rows":
        values = examples.values[examples.number_columns[:, np.newaxis], ids]
        order = ids[values.argsort(axis=1)]
        values.sort(axis=1)
        return cls(examples, ids, order, values)

    def column(self, column: int) -> np.ndarray:
        return self.examples.values[column].take(self.ids)

    def only(self, ids: np.ndarray) -> "Rows":
        """Some of these rows, still in order."""
        if len(ids) < len(self.ids) / 16:  # So few are quicker to sort than to pick out.
            return Rows.sorted(self.examples, ids)
        wanted = self.examples.scratch_mask  # One False for each row of the table, made only once.
        wanted[ids] = True
        keep = wanted.take(self.order)  # True wherever a wanted row stands in a sorted line
        wanted[ids] = False
        places = keep.ravel().nonzero()[0].reshape(-1, len(ids))
        return Rows(self.examples, ids, self.order.take(places), self.values.take(places))
