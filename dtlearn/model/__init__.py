"""Decision trees on NumPy. After lesson 7, read the files in this order.

growing.py     your `grow`: stop, choose, part, repeat
nodes.py       your `Node`
questions.py   the kinds of split, and which branch a row takes
impurity.py    how mixed a node's labels are, and the gain
rows.py        a node's rows, kept in sorted order
search.py      your `best_split`, with the running counts of lesson 7
sets.py        the same for columns of categories
pruning.py     lesson 8

The other files read users' tables, predict, cross-validate and set out the working.

Some NumPy that the lessons did not need:

a.take(places)        a[places], but quicker
mask.nonzero()[0]     the places where a mask is True
a.cumsum()            a running total: 1, 0, 1 gives 1, 1, 2
a.ravel()             a table's lines laid end to end; reshape cuts them into lines again
axis=0, axis=1        work down a table, or along each of its lines
a[:, np.newaxis]      a list stood upright, so that each item meets a whole line of a table
np.bincount(a)        how many 0s, 1s, 2s and so on there are
np.where(mask, a, b)  a where the mask is True, and b elsewhere
"""

from dtlearn.model.estimators import DecisionTree, RegressionTree, Tree
from dtlearn.model.impurity import entropy, gini
from dtlearn.model.nodes import Node
from dtlearn.model.questions import LEFT, MISSING, PRESENT, RIGHT, Group
from dtlearn.model.splits import (
    Split,
    gain_ratio,
    information_gain,
    rank_splits,
    split_on,
    threshold_gains,
)

__all__ = [
    "LEFT",
    "MISSING",
    "PRESENT",
    "RIGHT",
    "DecisionTree",
    "Group",
    "Node",
    "RegressionTree",
    "Split",
    "Tree",
    "entropy",
    "gain_ratio",
    "gini",
    "information_gain",
    "rank_splits",
    "split_on",
    "threshold_gains",
]
