"""The trees as scikit-learn estimators: fit, then predict."""

import math
from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, clone
from sklearn.exceptions import NotFittedError
from sklearn.metrics import accuracy_score
from sklearn.utils import Bunch, Tags, check_random_state, column_or_1d

from dtlearn.model.folds import cross_validate, one_standard_error_rule
from dtlearn.model.growing import grow
from dtlearn.model.inputs import Examples, as_table
from dtlearn.model.nodes import Node, Settings, one_of
from dtlearn.model.pruning import prune, weakest_links
from dtlearn.model.routing import Router

FOR_CLASSES, FOR_NUMBERS = ("entropy", "gini", "gain_ratio"), ("squared_error",)


class Tree(BaseEstimator):
    """What both sorts of tree share. DecisionTree says what each parameter means."""

    _criteria: tuple[str, ...] = FOR_CLASSES

    def __init__(
        self,
        criterion: str = "entropy",
        max_depth: int | None = None,
        min_samples_split: float = 2,
        min_samples_leaf: float = 1,
        min_impurity_decrease: float = 0.0,
        max_features: float | str | None = None,
        ccp_alpha: float | str = 0.0,
        random_state: int | np.random.RandomState | None = None,
        splits: str = "multiway",
    ) -> None:
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_samples_split = min_samples_split
        self.min_samples_leaf = min_samples_leaf
        self.min_impurity_decrease = min_impurity_decrease
        self.max_features = max_features
        self.ccp_alpha = ccp_alpha
        self.random_state = random_state
        self.splits = splits

    def fit(self, X: Any, y: Any) -> Self:
        """Grow the tree on the features X and the labels y, then prune it."""
        if not isinstance(y, list) and getattr(y, "ndim", 1) == 2:
            y = column_or_1d(y, warn=True)
        by_cv = isinstance(self.ccp_alpha, str) and self.ccp_alpha == "cv"
        alpha = 0.0 if by_cv else _amount("ccp_alpha", self.ccp_alpha, ', or "cv"')
        examples = Examples(X, y, amounts=self._criteria == FOR_NUMBERS)
        names = examples.features.names
        random = None if self.max_features is None else check_random_state(self.random_state)

        def grown(ids: np.ndarray) -> Node:
            return grow(examples, ids, self._settings(len(ids), len(names)), random)

        root = grown(examples.ids)
        for stale in ("cv_results_", "feature_names_in_"):
            self.__dict__.pop(stale, None)
        if by_cv:
            self.cv_results_ = cross_validate(root, examples, grown)
            alpha = one_standard_error_rule(self.cv_results_)
        prune(root, alpha)
        self._router, self.ccp_alpha_ = Router(root), alpha
        self.features_, self.n_features_in_ = names, len(names)
        if examples.classes is not None:
            self.classes_ = examples.classes
        if examples.features.named and all(isinstance(name, str) for name in names):
            self.feature_names_in_ = np.array(names, dtype=object)
        return self

    @property
    def root_(self) -> Node:
        if "_router" not in vars(self):
            raise NotFittedError("This tree has not been grown yet. Call tree.fit(X, y) first.")
        return self._router.root

    def path(self, row: Any) -> list[Node]:
        """The nodes that a row visits. The last is a leaf, unless a value has no branch there."""
        stop = self._stops([list(self.row_values(row).values())]).item()
        return self._router.nodes[stop].path()

    def row_values(self, row: Any) -> dict[Any, Any]:
        """A dict, Series, list or one-row table, as {feature: value}."""
        features = self.root_.features
        if isinstance(row, Mapping | pd.Series):
            row = pd.DataFrame([dict(row)], dtype=object)
        table = features.select(as_table(row if np.ndim(row) == 2 else [row]))
        if len(table) != 1:
            raise ValueError(f"These are {len(table)} rows. Give one, such as X.iloc[0].")
        values = pd.DataFrame(table).astype(object).iloc[0].tolist()
        return dict(zip(features.names, values, strict=True))

    @property
    def feature_importances_(self) -> np.ndarray:
        """Each feature's share of sum(rows * gain) over all the splits."""
        totals = np.zeros(len(self.root_.features.names))
        for node in self.root_.walk():
            if node.question:
                totals[node.question.column] += node.size * node.gain
        return totals / (totals.sum() or 1)

    def get_depth(self) -> int:
        return max(node.depth for node in self.root_.walk())

    def get_n_leaves(self) -> int:
        return sum(node.is_leaf for node in self.root_.walk())

    def cost_complexity_pruning_path(self, X: Any, y: Any) -> Bunch:
        """The `ccp_alphas` at which the tree loses a link, and its leaves' `impurities` then."""
        root = clone(self).set_params(ccp_alpha=0.0).fit(X, y).root_
        whole = sum(node.impurity * node.size for node in root.walk() if node.is_leaf) / root.size
        cuts = [(cut.alpha, max(0, root.impurity - cut.gained)) for cut in weakest_links(root)]
        alphas, costs = np.array([(0, whole), *cuts]).T
        return Bunch(ccp_alphas=alphas, impurities=costs)

    def _stops(self, X: Any) -> np.ndarray:
        values = self.root_.features.encode(as_table(X), type(self).__name__)
        return self._router.stops(values)

    def _settings(self, n_rows: int, n_features: int) -> Settings:
        depth, k = self.max_depth, self.max_features
        if depth is not None and not (isinstance(depth, Integral) and depth >= 1):
            raise ValueError(f"max_depth is {depth!r}. Use a whole number from 1 up, or None.")
        named = {None: n_features, "sqrt": math.sqrt(n_features), "log2": math.log2(n_features)}
        drawn = max(1, int(named[k] if k in named else _count("max_features", k, 1, n_features)))
        return Settings(
            one_of("criterion", self.criterion, self._criteria),
            self.splits,
            depth,
            math.ceil(_count("min_samples_split", self.min_samples_split, 2, n_rows)),
            math.ceil(_count("min_samples_leaf", self.min_samples_leaf, 1, n_rows)),
            _amount("min_impurity_decrease", self.min_impurity_decrease),
            drawn if drawn < n_features else None,
        )

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = True
        return tags


class DecisionTree(ClassifierMixin, Tree):
    """A classifier. It splits numbers in two, and categories many ways (ID3) or in two (CART).

    criterion: "entropy", "gini" or "gain_ratio".
    max_depth: the most questions on any path; None for no limit.
    min_samples_split: the fewest rows that a node needs to be split.
    min_samples_leaf: the fewest rows in a leaf. Categories too rare for a branch share one.
    min_impurity_decrease: the least that a split's gain, times its share of all rows, may be.
    max_features: how many random columns each node tries: a count, a share, "sqrt" or "log2".
    ccp_alpha: cut every link worth this much or less; "cv" chooses it by cross-validation.
    random_state: the seed for max_features. Nothing else is random.
    splits: "multiway" for a branch a category, or "binary" for the best two sets.
    """

    def predict(self, X: Any) -> np.ndarray:
        """The commonest class of the node where each row stops."""
        stops = self._stops(X)
        return self.classes_.take(self._router.labels.take(stops))

    def predict_proba(self, X: Any) -> np.ndarray:
        """Each class's share of the training rows where each row stops, in `classes_` order."""
        stops = self._stops(X)
        votes = self._router.votes[stops]
        return votes / votes.sum(axis=1, keepdims=True)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The accuracy."""
        predicted = self.predict(X)
        if predicted.dtype.kind in "fO" and not isinstance(predicted[0], str):
            # scikit-learn cannot compare such classes as 0.5, or the intervals that pd.cut makes.
            y, predicted = (pd.Index(self.classes_).get_indexer(each) for each in (y, predicted))
        return accuracy_score(y, predicted, sample_weight=sample_weight)


class RegressionTree(RegressorMixin, Tree):
    """A tree for labels that are numbers. A leaf predicts its mean, and impurity is the variance.

    The parameters are DecisionTree's, but the one criterion is "squared_error".
    """

    _criteria = FOR_NUMBERS

    def __init__(
        self,
        criterion: str = "squared_error",
        max_depth: int | None = None,
        min_samples_split: float = 2,
        min_samples_leaf: float = 1,
        min_impurity_decrease: float = 0.0,
        max_features: float | str | None = None,
        ccp_alpha: float | str = 0.0,
        random_state: int | np.random.RandomState | None = None,
        splits: str = "multiway",
    ) -> None:
        limits = max_depth, min_samples_split, min_samples_leaf, min_impurity_decrease
        super().__init__(criterion, *limits, max_features, ccp_alpha, random_state, splits)

    def predict(self, X: Any) -> np.ndarray:
        """The mean label of the node where each row stops."""
        stops = self._stops(X)
        return self._router.labels.take(stops)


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


def _amount(name: str, value: Any, other: str = "") -> float:
    if not (isinstance(value, Real) and float(value) >= 0):
        raise ValueError(f"{name} is {value!r}. Use a number from 0 up{other}.")
    return float(value)
