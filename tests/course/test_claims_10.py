"""What lesson 10 says of forests holds for seeds that it does not show. Its own code is run."""

import ast
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeRegressor

import dtlearn as dt
from notebooks import build

SEEDS = range(100, 130)


@pytest.fixture(scope="module")
def lesson():
    """The lesson's imports and solved functions, with Wine as X and y."""
    (source,) = build.HERE.glob("source/lesson10/10-*.py")
    steps = ast.parse(source.read_text(encoding="utf-8")).body
    kept = [s for s in steps if isinstance(s, ast.Import | ast.ImportFrom | ast.FunctionDef)]
    wine = dt.load("wine")
    names = {"wine": wine, "X": wine.iloc[:, :-1].to_numpy(), "y": wine.iloc[:, -1].to_numpy()}
    exec(compile(ast.Module(kept, []), source.name, "exec"), names)
    return SimpleNamespace(**names)


@pytest.fixture(scope="module")
def deals(lesson):
    entrants = {
        "tree": (lesson.single, 1),
        "bagging": (lesson.bag, 25),
        "forest": (lesson.forest, 25),
        "forest of 1": (lesson.forest, 1),
        "forest of 5": (lesson.forest, 5),
        "forest of 50": (lesson.forest, 50),
    }
    played = {
        name: pd.DataFrame([lesson.contest(grow, n_trees, seed) for seed in SEEDS])
        for name, (grow, n_trees) in entrants.items()
    }
    return pd.concat(played, axis="columns").swaplevel(axis="columns")


def test_bagging_is_steadier_than_a_tree_and_a_forest_steadier_still(deals):
    share = deals["disagreement"]
    assert share["forest"].mean() < share["bagging"].mean() < share["tree"].mean()
    assert share["forest"].mean() < share["tree"].mean() / 2
    assert (share["forest"] < share["tree"]).mean() >= 0.9


def test_accuracy_rises_in_the_same_order(deals):
    accuracy = deals["accuracy"]
    assert accuracy["forest"].mean() > accuracy["bagging"].mean() > accuracy["tree"].mean()
    assert (accuracy["forest"] > accuracy["tree"]).mean() >= 0.9


def test_a_forests_tree_is_worse_alone_and_more_trees_level_off(deals):
    accuracy = deals["accuracy"].mean()
    assert accuracy["forest of 1"] < accuracy["tree"] < accuracy["forest of 5"] < accuracy["forest"]
    assert abs(accuracy["forest of 50"] - accuracy["forest"]) < 0.01


def test_a_few_features_take_baggings_roots_and_a_forest_has_more(lesson):
    for seed in SEEDS[:20]:
        bagged, forest = (
            lesson.roots(grow(lesson.X, lesson.y, 30, np.random.default_rng(seed)))
            for grow in (lesson.bag, lesson.forest)
        )
        assert bagged.nlargest(3).sum() > bagged.sum() * 2 / 3
        assert len(forest) > len(bagged)


def test_the_stump_predicts_what_scikit_learns_does(lesson):
    for seed in SEEDS:
        rng = np.random.default_rng(seed)
        x, y = rng.integers(20, size=40), rng.normal(size=40)
        threshold, left, right = lesson.stump(x, y)
        theirs = DecisionTreeRegressor(max_depth=1).fit(x[:, None], y).predict(x[:, None])
        assert np.where(x <= threshold, left, right) == pytest.approx(theirs)
