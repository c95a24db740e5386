"""Regression, sets of categories and a tree's own settings, in every view."""

import re

import numpy as np
import pandas as pd
import pytest

import dtlearn as dt
from dtlearn.show import explain_view, rules_view, working_view

PENGUINS = dt.load("penguins").dropna()
X, GRAMS = PENGUINS.drop(columns="body_mass_g"), PENGUINS["body_mass_g"]
TREE = dt.RegressionTree(max_depth=2, splits="binary").fit(X, GRAMS)


def test_rules_give_sets_and_means():
    first = rules_view(TREE).text.splitlines()[0]
    assert first.startswith("IF species in {Adelie, Chinstrap} AND sex = female THEN 3419.159 (")
    rows = GRAMS[(X.species != "Gentoo") & (X.sex == "female")]
    assert first.endswith(f"107 rows, standard deviation {rows.std(ddof=0):.3f})")


def test_explain_and_draw_follow_a_row_to_its_mean():
    row = X.iloc[0]
    said = explain_view(TREE, row).text
    assert "species is Adelie, so species in {Adelie, Chinstrap}" in said
    assert "Prediction: 4010.280, the mean" in said
    picture = dt.draw(TREE, row)
    assert "It gets 4010.280" in picture.text and "Adelie," in picture.source
    assert f"[333 rows, mean {GRAMS.mean():.3f}; variance {GRAMS.var(ddof=0):.3f}]" in picture.text


def test_the_working_for_prices_is_in_variance_and_adds_up():
    text = working_view(X, GRAMS, splits="binary").text
    assert text.count("Best split: species = Gentoo.") == 1
    sums = re.findall(r"(?:= |\d  +)((?:[-+*/.\d]| (?! ))+) = ([\d.]+)$", text, re.M)
    assert len(sums) == 17
    for written, result in sums:
        assert eval(written) == pytest.approx(float(result), abs=0.002)


def test_tiny_amounts_are_not_shown_as_zero():
    tree = dt.RegressionTree(max_depth=1).fit(X, GRAMS * 1e-9)
    assert re.search(r"THEN 3\.\d+e-06", rules_view(tree).text)


def test_missing_values_in_a_set_are_named():
    table = pd.DataFrame({"c": ["p", "q", None, "r"]})
    tree = dt.DecisionTree(splits="binary").fit(table, list("aaab"))
    assert rules_view(tree).text.startswith("IF (c in {p, q} or missing) THEN a")


@pytest.mark.parametrize(
    "tree",
    [
        dt.DecisionTree(min_samples_leaf=10),
        dt.DecisionTree("gain_ratio", max_depth=3),
        dt.DecisionTree("gini", splits="binary", max_depth=3, max_features=2, random_state=0),
    ],
)
def test_the_working_at_a_node_chooses_what_the_tree_chose(tree):
    table = dt.load("penguins").dropna(subset="sex").astype({"year": "category"})
    features, y = table.drop(columns="sex"), table["sex"]
    for node in tree.fit(features, y).root_.walk():
        text = working_view(features, y, where=node).text
        if node.is_leaf:
            assert "is a leaf" in text
            continue
        best = re.search(r"Best split: (.*)\.\n", text)[1]
        assert best.startswith(node.feature)
        assert node.threshold is None or float(best.split()[-1]) == node.threshold


def test_a_picture_names_the_criterion_that_grew_the_tree():
    iris = dt.load("iris")
    tree = dt.DecisionTree().fit(iris.iloc[:, :-1], iris.species).set_params(criterion="gini")
    assert "entropy 1.585" in dt.draw(tree).text


def test_the_scores_behind_an_alpha_can_be_plotted():
    tree = dt.RegressionTree(ccp_alpha="cv", min_samples_leaf=20).fit(X, GRAMS)
    picture = dt.plots.curves(tree.cv_results_[["error"]], ylabel="error", mark=tree.ccp_alpha_)
    assert "error against ccp_alpha" in picture.text
    assert np.isfinite(tree.cv_results_.to_numpy()).all()


def test_a_comma_inside_a_category_cannot_be_misread():
    tree = dt.DecisionTree(splits="binary").fit({"c": ["a, b", "a", "b", "c"]}, list("xyyx"))
    assert 'IF c in {"a, b", c} THEN x' in rules_view(tree).text


def test_where_takes_a_set_of_values_and_notices_other_rows():
    by_hand = working_view(X, GRAMS, where={"species": ["Adelie", "Chinstrap"]}, splits="binary")
    node = TREE.root_.children["Adelie", "Chinstrap"]
    assert by_hand.text == working_view(X, GRAMS, where=node).text
    assert "The tree had other rows" in working_view(X[9:], GRAMS[9:], where=node).text
