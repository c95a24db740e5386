"""The tree agrees with scikit-learn's up to ties, and works with scikit-learn's tools."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_digits, load_wine, make_classification, make_friedman1
from sklearn.impute import SimpleImputer
from sklearn.inspection import permutation_importance
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils.estimator_checks import parametrize_with_checks

import dtlearn as dt


def sample(seed, n_rows=600):
    X, y = make_classification(n_rows, 6, n_informative=4, n_classes=3, random_state=seed)
    return X.astype(np.float32).astype(float), y


@pytest.mark.parametrize("criterion", ["entropy", "gini"])
@pytest.mark.parametrize(
    "data", [load_wine(return_X_y=True), load_digits(return_X_y=True), sample(0, 2000)]
)
def test_every_split_is_as_good_as_scikit_learns(data, criterion):
    X, y = data
    waiting = [(dt.DecisionTree(criterion).fit(X, y).root_, X, y)]
    for node, X, y in waiting:
        assert node.is_leaf == (len(set(y)) == 1)
        if not node.is_leaf:
            stump = DecisionTreeClassifier(criterion=criterion, max_depth=1).fit(X, y).tree_
            gain = stump.impurity[0] - stump.impurity[1:] @ stump.n_node_samples[1:] / len(y)
            assert (node.impurity, node.gain) == pytest.approx((stump.impurity[0], gain), abs=1e-9)
            left = X[:, int(node.feature[1:])] <= node.threshold
            waiting.append((node.children["<="], X[left], y[left]))
            waiting.append((node.children[">"], X[~left], y[~left]))


@pytest.mark.parametrize("criterion", ["entropy", "gini"])
@pytest.mark.parametrize(
    "limits",
    [
        {"max_depth": 3},
        {"min_samples_split": 150},
        {"min_samples_split": 0.2},
        {"min_samples_leaf": 35},
        {"min_samples_leaf": 0.07},
        {"min_impurity_decrease": 0.02},
        {"ccp_alpha": 0.02},
    ],
)
def test_parameters_mean_the_same(criterion, limits):
    X, y = sample(1)
    ours = dt.DecisionTree(criterion, **limits).fit(X, y)
    theirs = DecisionTreeClassifier(criterion=criterion, random_state=0, **limits).fit(X, y)
    assert (ours.get_depth(), ours.get_n_leaves()) == (theirs.get_depth(), theirs.get_n_leaves())
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X))
    # Two columns can make the very same split, and scikit-learn's seed then decides the credit.
    seeded = (theirs.set_params(random_state=seed).fit(X, y) for seed in range(40))
    assert any(np.allclose(ours.feature_importances_, t.feature_importances_) for t in seeded)


@pytest.mark.parametrize("criterion", ["entropy", "gini"])
@pytest.mark.parametrize("seed", range(3))
def test_pruning_paths_are_equal(criterion, seed):
    X, y = sample(seed)
    limits = {"criterion": criterion, "min_samples_leaf": 30}  # small nodes would tie
    ours = dt.DecisionTree(**limits).cost_complexity_pruning_path(X, y)
    theirs = DecisionTreeClassifier(random_state=0, **limits).cost_complexity_pruning_path(X, y)
    assert ours.ccp_alphas == pytest.approx(theirs.ccp_alphas)
    assert ours.impurities == pytest.approx(theirs.impurities)


@pytest.mark.parametrize("alpha", [0.001, 0.005, 0.02, 0.1, 1])
def test_pruning_a_mixed_tree_finds_the_cheapest_subtree(alpha):
    penguins = dt.load("penguins").dropna(subset="sex").astype({"year": "category"})
    X, y = penguins[["island", "species", "year", "bill_length_mm"]], penguins.sex

    def cost(node):
        return node.impurity * node.size / len(y) + alpha

    def cheapest(node):
        return min(cost(node), sum(map(cheapest, node.children.values())) or np.inf)

    pruned = dt.DecisionTree(ccp_alpha=alpha).fit(X, y).root_
    assert sum(cost(node) for node in pruned.walk() if node.is_leaf) == pytest.approx(
        cheapest(dt.DecisionTree().fit(X, y).root_)
    )


def test_max_features_is_seeded_fair_and_never_stops_early():
    X, y = sample(0, 60)
    X[:, 0] = 1
    trees = [dt.DecisionTree(max_features=1, random_state=seed).fit(X, y) for seed in range(40)]
    assert {tree.root_.feature for tree in trees} == {"x1", "x2", "x3", "x4", "x5"}
    assert all(tree.score(X, y) == 1 for tree in trees)
    again = dt.DecisionTree(max_features=1, random_state=0).fit(X, y)
    assert repr(list(again.root_.walk())) == repr(list(trees[0].root_.walk()))


def test_searching_pipelines_and_importances():
    penguins = dt.load("penguins")
    X, y = penguins.iloc[:, :-1].assign(constant=0), penguins.species
    search = GridSearchCV(dt.DecisionTree(), {"max_depth": [1, 4]}, error_score="raise").fit(X, y)
    assert search.best_params_ == {"max_depth": 4}
    drops = permutation_importance(search.best_estimator_, X, y, random_state=0).importances_mean
    assert drops[-1] == 0 < drops[1]
    pipeline = make_pipeline(SimpleImputer(), dt.DecisionTree())
    assert cross_val_score(pipeline, X.select_dtypes("number"), y).mean() > 0.9


@pytest.mark.parametrize(
    "limits", [{}, {"max_depth": 3}, {"min_impurity_decrease": 0.1}, {"ccp_alpha": 0.2}]
)
def test_regression_agrees(limits):
    X, y = make_friedman1(500, noise=1, random_state=0)
    X, limits = X.astype(np.float32).astype(float), limits | {"min_samples_leaf": 12}
    ours, theirs = dt.RegressionTree(**limits), DecisionTreeRegressor(random_state=0, **limits)
    assert ours.fit(X, y).predict(X) == pytest.approx(theirs.fit(X, y).predict(X))
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_)
    path, their_path = (tree.cost_complexity_pruning_path(X, y) for tree in (ours, theirs))
    assert path.ccp_alphas == pytest.approx(their_path.ccp_alphas)
    assert path.impurities == pytest.approx(their_path.impurities)


def test_it_takes_one_hot_columns_and_labels_from_pd_cut():
    days, iris = dt.load("baseball"), dt.load("iris")
    X, y = days.iloc[:, :-1], days.iloc[:, -1]
    assert make_pipeline(OneHotEncoder(), dt.DecisionTree()).fit(X, y).score(X, y) == 1
    X, y = iris.iloc[:, :3], pd.cut(iris["petal width"], 3)
    tree = dt.DecisionTree(max_depth=2).fit(X, y)
    assert tree.score(X, y) == np.mean(tree.predict(X) == y.to_numpy())
    assert cross_val_score(tree, X, y, error_score="raise").mean() > 0.5


@parametrize_with_checks(
    [dt.DecisionTree(), dt.RegressionTree(), dt.DecisionTree(ccp_alpha="cv", splits="binary")]
)
def test_estimator_checks(estimator, check):
    check(estimator)
