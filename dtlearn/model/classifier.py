"""The tree as a scikit-learn estimator: fit, then predict."""

import math
from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.exceptions import NotFittedError
from sklearn.utils import Bunch, Tags, check_random_state, column_or_1d

from dtlearn.model.growing import Limits, grow
from dtlearn.model.inputs import Examples, as_table
from dtlearn.model.nodes import NONE, Node, Nodes
from dtlearn.model.pruning import prune, weakest_links
from dtlearn.model.routing import Router


class DecisionTree(ClassifierMixin, BaseEstimator):
    """A classifier that splits categories many ways (ID3) and numbers in two (CART).

    criterion: "entropy", "gini" or "gain_ratio".
    max_depth: the most questions on any path; None for no limit.
    min_samples_split: the fewest rows that a node needs to be split.
    min_samples_leaf: a split needs two branches with at least this many rows.
    min_impurity_decrease: the least that a split's gain, times its share of all rows, may be.
    max_features: how many random columns each node tries: a count, a share, "sqrt" or "log2".
    ccp_alpha: once grown, cut every link worth this much or less; 0 cuts nothing.
    random_state: the seed for max_features. Nothing else is random.
    """

    def __init__(
        self,
        criterion: str = "entropy",
        max_depth: int | None = None,
        min_samples_split: float = 2,
        min_samples_leaf: float = 1,
        min_impurity_decrease: float = 0.0,
        max_features: float | str | None = None,
        ccp_alpha: float = 0.0,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_samples_split = min_samples_split
        self.min_samples_leaf = min_samples_leaf
        self.min_impurity_decrease = min_impurity_decrease
        self.max_features = max_features
        self.ccp_alpha = ccp_alpha
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        """Grow the tree on the features X and the labels y."""
        if not isinstance(y, list) and getattr(y, "ndim", 1) == 2:
            y = column_or_1d(y, warn=True)
        examples = Examples.of(X, y)
        n_features, n_rows = examples.values.shape
        limits, ccp_alpha = self._limits(n_rows, n_features), _amount("ccp_alpha", self.ccp_alpha)
        random = check_random_state(self.random_state) if limits.max_features < n_features else None
        nodes = grow(examples, self.criterion, limits, random)
        self._router = Router(prune(nodes, ccp_alpha) if ccp_alpha else nodes)
        self.classes_, self.n_features_in_ = examples.classes, n_features
        self.features_ = examples.features.names
        return self

    def predict(self, X: Any) -> np.ndarray:
        """The label of the node where each row stops."""
        return self._nodes.majority[self._stops(X)]

    def predict_proba(self, X: Any) -> np.ndarray:
        """Each class's share of the training rows where each row stops, in `classes_` order."""
        counts = self._nodes.counts[self._stops(X)]
        return counts / counts.sum(axis=1, keepdims=True)

    def path(self, row: Any) -> list[Node]:
        """The nodes that a row visits. The last is a leaf, unless a value has no branch there."""
        stop = self._stops([list(self.row_values(row).values())]).item()
        return Node(self._nodes, stop).path()

    def row_values(self, row: Any) -> dict[Any, Any]:
        """A dict, Series, list or one-row table, as {feature: value}."""
        features = self._nodes.features
        if isinstance(row, Mapping | pd.Series):
            row = pd.DataFrame([dict(row)], dtype=object)
        table = features.select(as_table(row if np.ndim(row) == 2 else [row]))
        if len(table) != 1:
            raise ValueError(f"These are {len(table)} rows. Give one, such as X.iloc[0].")
        values = pd.DataFrame(table).astype(object).iloc[0].tolist()
        return dict(zip(features.names, values, strict=True))

    @property
    def root_(self) -> Node:
        return Node(self._nodes, 0)

    @property
    def feature_importances_(self) -> np.ndarray:
        """Each feature's share of sum(rows * gain) over all the splits."""
        nodes = self._nodes
        split = nodes.column != NONE
        gains = nodes.counts[split].sum(axis=1) * nodes.gain[split]
        totals = np.bincount(nodes.column[split], gains, minlength=self.n_features_in_)
        return totals / (totals.sum() or 1)

    def get_depth(self) -> int:
        return int(self._nodes.depth.max())

    def get_n_leaves(self) -> int:
        return int((self._nodes.column == NONE).sum())

    def cost_complexity_pruning_path(self, X: Any, y: Any) -> Bunch:
        """The `ccp_alphas` at which the tree loses a link, and its leaves' `impurities` then."""
        whole = clone(self).set_params(ccp_alpha=0.0).fit(X, y)
        alphas, costs, _ = np.array(list(weakest_links(whole._nodes))).T
        return Bunch(ccp_alphas=alphas, impurities=costs)

    @property
    def _nodes(self) -> Nodes:
        if "_router" not in vars(self):
            raise NotFittedError("This tree has not been grown yet. Call tree.fit(X, y) first.")
        return self._router.nodes

    def _stops(self, X: Any) -> np.ndarray:
        features = self._nodes.features
        return self._router.stops(features.encode(features.select(as_table(X))))

    def _limits(self, n_rows: int, n_features: int) -> Limits:
        depth, k = self.max_depth, self.max_features
        if depth is not None and not (isinstance(depth, Integral) and depth >= 1):
            raise ValueError(f"max_depth is {depth!r}. Use a whole number from 1 up, or None.")
        named = {None: n_features, "sqrt": math.sqrt(n_features), "log2": math.log2(n_features)}
        features = named[k] if k in named else _count("max_features", k, 1, n_features)
        return Limits(
            math.inf if depth is None else depth,
            math.ceil(_count("min_samples_split", self.min_samples_split, 2, n_rows)),
            math.ceil(_count("min_samples_leaf", self.min_samples_leaf, 1, n_rows)),
            _amount("min_impurity_decrease", self.min_impurity_decrease),
            max(1, int(features)),
        )

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


def _count(name: str, value: Any, least: int, whole: int) -> float:
    """A parameter given either as a count or as a share of the whole."""
    if isinstance(value, Integral):
        if int(value) >= least:
            return int(value)
    elif isinstance(value, Real) and 0 < float(value) <= 1:
        return float(value) * whole
    raise ValueError(
        f"{name} is {value!r}. Use a whole number from {least} up, or a share like 0.1."
    )


def _amount(name: str, value: Any) -> float:
    if not (isinstance(value, Real) and float(value) >= 0):
        raise ValueError(f"{name} is {value!r}. Use a number from 0 up.")
    return float(value)
