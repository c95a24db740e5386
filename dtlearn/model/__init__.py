"""Decision trees on NumPy.

The ideas are in `impurity`, `splits`, `growing` and `pruning`; `classifier` puts them together.
`level`, `tally`, `search` and `routing` do the same sums for many nodes or rows at once.
"""

from dtlearn.model.classifier import DecisionTree
from dtlearn.model.impurity import entropy, gini
from dtlearn.model.nodes import LEFT, MISSING, PRESENT, RIGHT, Node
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
    "Node",
    "Split",
    "entropy",
    "gain_ratio",
    "gini",
    "information_gain",
    "rank_splits",
    "split_on",
    "threshold_gains",
]
