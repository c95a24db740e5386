"""Inputs on which tree libraries have gone wrong."""

import math
import pickle
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.model_selection import cross_val_score

import dtlearn as dt


def fit(x, y, **parameters):
    return dt.DecisionTree(**parameters).fit([[value] for value in x], y)


def predict(tree, x):
    return tree.predict([[value] for value in x]).tolist()


@pytest.mark.parametrize(
    "x", [(2e-8, 6e-8), (0.3, 0.1 + 0.2), (0, 5e-324), (1e308, 1.7e308), (-1.7e308, 1.7e308)]
)
def test_close_and_extreme_values_are_split(x):
    assert predict(fit(x, ["a", "b"]), x) == ["a", "b"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.floats(-1e308, 1e308), st.floats(-1e308, 1e308), st.booleans())
def test_a_threshold_separates_its_values_and_itself_goes_left(a, b, adjacent):
    lower, upper = sorted([a, math.nextafter(a, math.inf) if adjacent or a == b else b])
    tree = fit([lower, upper], ["a", "b"])
    assert lower <= tree.root_.threshold < upper
    assert predict(tree, [lower, tree.root_.threshold, upper]) == ["a", "a", "b"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.integers(-(10**6), 10**6), st.integers(1, 10**6), st.integers(0, 9))
def test_a_threshold_is_the_midpoint_on_paper(start, gap, decimals):
    lower, upper = Fraction(start, 10**decimals), Fraction(start + gap, 10**decimals)
    assert fit([float(lower), float(upper)], [0, 1]).root_.threshold == float((lower + upper) / 2)


@pytest.mark.parametrize("criterion", ["entropy", "gini"])
def test_the_left_of_two_equal_columns_always_wins_in_a_big_table(criterion):
    random = np.random.default_rng(0)
    x, y = random.random(20_000), random.integers(0, 3, 20_000)
    tree = dt.DecisionTree(criterion, max_depth=25).fit(np.c_[x, -x, x], y)
    assert tree.feature_importances_.tolist() == [1, 0, 0]


def test_xor_is_solved_through_a_split_that_gains_nothing():
    X, y = [[7, 0, 0], [7, 0, 1], [7, 1, 0], [7, 1, 1]], [0, 1, 1, 0]
    tree = dt.DecisionTree().fit(X, y)
    assert (tree.get_n_leaves(), tree.root_.feature, tree.root_.gain) == (4, "x1", 0)
    assert tree.predict(X).tolist() == y


@pytest.mark.parametrize(
    ("x", "y", "label"),
    [
        ([5, 5, 5], "abb", "b"),
        ([1, 2], "aa", "a"),
        ([1], "a", "a"),
        (["p", "p"], "ba", "a"),
        ([None, None], "ba", "a"),
    ],
)
def test_nothing_to_split(x, y, label):
    tree = fit(x, list(y))
    assert (tree.get_n_leaves(), tree.get_depth(), tree.root_.children) == (1, 0, {})
    assert predict(tree, x) == [label] * len(x)
    assert tree.feature_importances_.tolist() == [0]
    assert dt.information_gain(x, list(y)) == dt.gain_ratio(x, list(y)) == 0


def test_pure_labels_print_as_zero():
    assert (repr(dt.entropy(["a"] * 3)), repr(dt.gini(["a"] * 3))) == ("0.0", "0.0")


@pytest.mark.parametrize("y", [[1, -1], ["yes", "no"], [True, False], [2.0, 0.0], ["1", "0"]])
def test_labels_come_back_as_they_went_in(y):
    for labels in (y, np.array(y), pd.Series(y), pd.Series(y, dtype="category")):
        tree = fit([0, 1], labels)
        assert repr(predict(tree, [0, 1])) == repr(y)
        assert repr(tree.root_.children["<="].label) == repr(y[0])


def test_a_value_with_no_branch_takes_the_majority_of_its_node():
    tree = fit(["red", "red", "blue"], ["a", "a", "b"])
    assert predict(tree, ["green", None, "blue"]) == ["a", "a", "b"]
    assert tree.predict_proba([["green"]])[0] == pytest.approx([2 / 3, 1 / 3])
    assert tree.path(["green"]) == [tree.root_]
    assert predict(fit([1, 2, 3], ["a", "b", "b"]), [None, 1, np.inf]) == ["b", "a", "b"]


def test_columns_are_matched_by_name():
    X = pd.DataFrame({"u": [0, 0, 1, 1], "v": ["p", "q", "p", "q"]})
    tree = dt.DecisionTree().fit(X, list("abcd"))
    assert tree.predict(X[["v", "u"]].assign(extra=1)).tolist() == list("abcd")
    for row in ({"v": "p", "u": 1}, X.iloc[2], X.iloc[[2]], [1, "p"]):
        assert tree.path(row)[-1].label == "c"


@pytest.mark.parametrize("dtype", [float, "Int64", "Float64", object])
def test_missing_numbers_can_have_their_own_side(dtype):
    X = pd.DataFrame({"x": pd.Series([1, 2, None, None], dtype=dtype)})
    tree = dt.DecisionTree().fit(X, list("aabb"))
    assert tree.predict(X).tolist() == list("aabb")
    assert (tree.root_.threshold, list(tree.root_.children)) == (None, ["present", None])


@pytest.mark.parametrize("dtype", [bool, "boolean", "category", object])
def test_booleans_are_categories(dtype):
    X = pd.DataFrame({"x": pd.Series([True, False], dtype=dtype)})
    assert list(dt.DecisionTree().fit(X, ["a", "b"]).root_.children) == [False, True]


def test_a_deep_tree_fits_predicts_prunes_and_pickles():
    x, y = range(1200), [0, 1] * 600
    tree = pickle.loads(pickle.dumps(fit(x, y, ccp_alpha=1e-9)))
    assert (tree.get_depth(), len(list(tree.root_.walk()))) == (1199, 2399)
    assert predict(tree, x) == y
    assert len(tree.path([1199])) == 1200


def test_thousands_of_categories_beside_numbers():
    random = np.random.default_rng(0)
    X = pd.DataFrame({"code": np.arange(6000) % 2000, "x": random.random(6000)})
    X, y = X.astype({"code": "category"}), random.integers(0, 100, 6000)
    tree = dt.DecisionTree().fit(X, y)
    assert (len(tree.root_.children), tree.score(X, y)) == (2000, 1)


def test_fit_changes_no_parameter_and_no_input():
    X, y = np.asfortranarray([[3, np.nan], [1, 2], [2, 1]]), np.array([1, 0, 1])
    tree = dt.DecisionTree(max_features=1, random_state=0)
    before = repr((X, y, tree.get_params()))
    assert repr((X, y, tree.fit(X, y).get_params())) == before


TWO = pd.DataFrame({"u": [1, 2], "v": [3, 4]})


@pytest.mark.parametrize(
    ("parameters", "X", "y", "message"),
    [
        ({"criterion": "Entropy"}, TWO, [0, 1], "'Entropy'. Use one of .*'entropy'"),
        ({"max_depth": -1}, TWO, [0, 1], "max_depth is -1. Use"),
        ({"max_depth": 2.5}, TWO, [0, 1], "max_depth is 2.5"),
        ({"min_samples_split": 1}, TWO, [0, 1], "min_samples_split is 1"),
        ({"min_samples_leaf": 0}, TWO, [0, 1], "min_samples_leaf is 0"),
        ({"max_features": "all"}, TWO, [0, 1], "max_features is 'all'"),
        ({"ccp_alpha": np.nan}, TWO, [0, 1], "ccp_alpha is nan"),
        ({"min_impurity_decrease": -1}, TWO, [0, 1], "min_impurity_decrease is -1"),
        ({}, TWO, [0, 1, 1], "2 rows but 3 labels"),
        ({}, TWO[:0], [], "no rows"),
        ({}, TWO, ["a", None], "position 1 is missing"),
        ({}, TWO, ["a", np.nan], "position 1 is missing"),
        ({}, TWO, ["a", 1], "mix text and numbers"),
        ({}, TWO, [0.5, 1.2], "measurements"),
        ({}, TWO.u, [0, 1], "Reshape"),
        ({}, [[1, 2], [3]], [0, 1], "equally long"),
        ({}, TWO.assign(v=[1, np.inf]), [0, 1], "'v' holds infinity"),
        ({}, TWO.assign(v=[1, "two"]), [0, 1], "'v' mixes text, such as 'two'"),
        ({}, TWO[["u", "u"]], [0, 1], "Two columns are named 'u'"),
        ({}, np.zeros((1001, 1)), list(map(str, range(1001))), "1,001 classes; the limit is 1,000"),
    ],
)
def test_bad_input_to_fit(parameters, X, y, message):
    with pytest.raises(ValueError, match=message):
        dt.DecisionTree(**parameters).fit(X, y)


def test_dates_are_refused_with_a_fix():
    with pytest.raises(TypeError, match="'u' holds datetime.*year"):
        dt.DecisionTree().fit(TWO.assign(u=pd.to_datetime(["2020", "2021"])), [0, 1])


def test_bad_input_to_predict():
    with pytest.raises(ValueError, match=r"Call tree.fit"):
        dt.DecisionTree().predict(TWO)
    tree = dt.DecisionTree().fit(TWO, [0, 1])
    with pytest.raises(ValueError, match="needs the column 'v'"):
        tree.predict(TWO[["u"]])
    with pytest.raises(ValueError, match="'u' must hold numbers.*'big'"):
        tree.predict(TWO.assign(u="big"))
    with pytest.raises(ValueError, match="2 rows. Give one"):
        tree.path(TWO)


@pytest.mark.parametrize("labels", [[], "aab", TWO])
def test_entropy_needs_a_list_of_labels(labels):
    with pytest.raises(ValueError, match="label"):
        dt.entropy(labels)


def test_rare_categories_share_a_branch_so_that_no_leaf_is_too_small():
    x = ["p"] * 100 + ["q"] * 100 + [f"rare {n % 80}" for n in range(160)]
    tree = fit(x, np.random.default_rng(0).integers(0, 2, 360), min_samples_leaf=25)
    assert sorted(node.size for node in tree.root_.children.values()) == [100, 100, 160]
    assert tree.path(["rare 3"])[-1].size == 160


DOORS = pd.DataFrame({"doors": ["2", "4", "more"] * 2})


@pytest.mark.parametrize("new", [[2, 4], [2.0, 4.0], pd.Categorical([2, 4])])
def test_numbers_are_matched_to_the_same_categories_as_text(new):
    tree = dt.DecisionTree().fit(DOORS, list("abcabc"))
    assert tree.predict(pd.DataFrame({"doors": new})).tolist() == ["a", "b"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (DOORS.doors, DOORS.doors.astype("category").cat.codes),
        (DOORS.doors, [3]),
        (DOORS.doors, ["MORE ", "More"]),
        (DOORS.doors, ["two", "four", "five"] * 2),
        (pd.Categorical([2, 4, 5] * 2), [0, 1, 2]),
        ([True, False] * 3, ["yes"]),
        ([1.5, 2.5] * 3, pd.to_datetime(["2020", "2021"])),
    ],
)
def test_a_column_written_another_way_is_refused_by_name(old, new):
    tree = dt.DecisionTree().fit(pd.DataFrame({"doors": old}), list("abcabc"))
    with pytest.raises(ValueError, match="'doors'"):
        tree.predict(pd.DataFrame({"doors": new}))


def test_new_ids_are_not_refused():
    tree = fit([f"D{n}" for n in range(9)], list("aabaabaab"))
    assert predict(tree, [f"D{n}" for n in range(9, 20)]) == ["a"] * 11


def test_another_librarys_table_is_matched_by_name():
    class Frame(dict):
        """As much of a polars table as the tree uses."""

        columns = property(list)

    tree = dt.DecisionTree().fit(Frame(u=[0, 1], v=[5, 5]), ["a", "b"])
    assert tree.predict(Frame(v=[5, 5], u=[0, 1])).tolist() == ["a", "b"]
    assert tree.feature_names_in_.tolist() == ["u", "v"]
    assert not hasattr(tree.fit([[0], [1]], ["a", "b"]), "feature_names_in_")


@pytest.mark.parametrize("label", ["body_mass_g", "flipper_length_mm"])
def test_whole_number_measurements_are_not_taken_for_classes(label):
    penguins = dt.load("penguins").dropna()
    X, y = penguins[["species"]], penguins[label].astype(int)
    with pytest.raises(ValueError, match="RegressionTree"):
        dt.DecisionTree().fit(X, y)
    assert len(dt.DecisionTree().fit(X, y.astype("category")).classes_) == y.nunique()


@pytest.mark.parametrize(
    ("y", "message"),
    [(["a", "b"], "DecisionTree"), ([1, None], "missing"), ([1, np.inf], "infinity")],
)
def test_bad_labels_for_regression(y, message):
    with pytest.raises(ValueError, match=message):
        dt.RegressionTree().fit(TWO, y)


@pytest.mark.parametrize("ccp_alpha", [0, "cv"])
@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), (1e12, 0), (1, 1e9), (0.001, -273.15)])
def test_a_regression_tree_is_the_same_in_any_unit(scale, shift, ccp_alpha):
    penguins = dt.load("penguins").dropna(subset="body_mass_g")
    X, y = penguins.drop(columns="body_mass_g"), penguins["body_mass_g"]

    def shape(labels):
        tree = dt.RegressionTree(splits="binary", ccp_alpha=ccp_alpha).fit(X, labels)
        return [(node.feature, node.threshold, node.size) for node in tree.root_.walk()]

    assert shape(y * scale + shift) == shape(y)


@pytest.mark.parametrize(
    ("x", "y"),
    [
        (range(12), pd.Series([0.5, 1.5] * 6, dtype="category")),
        (range(100), np.repeat(np.arange(25), 4)),
        (pd.Series([np.nan] * 11 + ["x"], dtype=object), list("ab") * 6),
        (pd.Categorical(["x", "y", "x"] * 3 + ["x", "y", 3]), list("ab") * 6),
    ],
)
def test_a_fold_is_not_refused_where_the_whole_table_is_accepted(x, y):
    scores = cross_val_score(
        dt.DecisionTree(), pd.DataFrame({"x": x}), y, cv=2, error_score="raise"
    )
    assert np.isfinite(scores).all()


def test_rounding_in_shifted_labels_breaks_no_tie():
    tree = dt.RegressionTree(max_depth=1).fit([[0], [1], [2]], np.array([0.1, 0.2, 0.3]) + 1e6)
    assert tree.root_.threshold == 0.5
