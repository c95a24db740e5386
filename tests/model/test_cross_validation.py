"""ccp_alpha="cv", against growing and pruning a tree for every alpha and fold."""

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_regressor

import dtlearn as dt
from dtlearn.model.folds import deal
from dtlearn.model.inputs import Examples

PENGUINS = dt.load("penguins").dropna(subset=["sex"]).iloc[::3]


@pytest.mark.parametrize(
    ("tree", "label"),
    [
        (dt.DecisionTree(), "sex"),
        (dt.DecisionTree("gini", splits="binary"), "island"),
        (dt.RegressionTree(min_samples_leaf=5), "bill_depth_mm"),
    ],
)
def test_every_score_and_the_choice_match_the_slow_way(tree, label):
    X, y = PENGUINS.drop(columns=label), PENGUINS[label].to_numpy()
    chosen = clone(tree).set_params(ccp_alpha="cv").fit(X, y)
    alphas = np.unique(tree.cost_complexity_pruning_path(X, y).ccp_alphas)
    assert chosen.cv_results_.index.tolist() == alphas.tolist()

    folds, table = deal(Examples(X, y, is_regressor(tree))), []
    for alpha, middle in zip(alphas, [*np.sqrt(alphas[:-1] * alphas[1:]), 1e9], strict=True):
        guesses = y.copy()
        for held in (folds == fold for fold in range(5)):
            pruned = clone(tree).set_params(ccp_alpha=middle).fit(X[~held], y[~held])
            guesses[held] = pruned.predict(X[held])
        errors = (guesses - y) ** 2 if is_regressor(tree) else guesses != y
        leaves = clone(tree).set_params(ccp_alpha=alpha).fit(X, y).get_n_leaves()
        table.append([leaves, errors.mean(), errors.std() / len(y) ** 0.5])
    assert chosen.cv_results_.to_numpy() == pytest.approx(np.array(table))

    _, lowest, margin = min(table, key=lambda line: line[1])
    assert chosen.get_n_leaves() == min(n for n, error, _ in table if error <= lowest + margin)
    again = clone(tree).set_params(ccp_alpha=chosen.ccp_alpha_).fit(X, y)
    assert again.predict(X).tolist() == chosen.predict(X).tolist()


def test_the_order_of_the_rows_makes_no_difference():
    one, other = (
        dt.DecisionTree(ccp_alpha="cv").fit(rows.drop(columns="sex"), rows["sex"]).cv_results_
        for rows in (PENGUINS, PENGUINS[::-1])
    )
    pd.testing.assert_frame_equal(one, other)


@pytest.mark.parametrize("columns", [1, 5])
def test_noise_entered_twice_is_not_learnt(columns):
    random = np.random.default_rng(0)
    X, y = random.random((200, columns)).repeat(2, axis=0), random.integers(0, 2, 200).repeat(2)
    folds = deal(Examples(X, y))
    assert (folds[::2] == folds[1::2]).all()
    assert dt.DecisionTree(ccp_alpha="cv").fit(X, y).cv_results_["error"].min() > 0.35


def test_a_rule_is_learnt_where_rows_repeat_by_nature():
    X = np.random.default_rng(0).integers(0, 2, (300, 3))
    assert dt.DecisionTree(ccp_alpha="cv").fit(X, X.all(axis=1)).score(X, X.all(axis=1)) == 1


@pytest.mark.parametrize("sort", [dt.DecisionTree, dt.RegressionTree])
@pytest.mark.parametrize(
    ("x", "y"), [([1], [0]), ([1, 1], [0, 1]), ([1, 2], [0, 1]), (range(9), [0] * 8 + [1])]
)
def test_tiny_tables_and_rare_classes(sort, x, y):
    tree = sort(ccp_alpha="cv").fit([[value] for value in x], y)
    assert tree.get_n_leaves() == 1
    assert tree.ccp_alpha_ in tree.cv_results_.index
