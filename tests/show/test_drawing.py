import html
import re
from base64 import b64decode
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import dtlearn as dt
from dtlearn.show import draw_part, explain_view, rules_view, working_view

NAMES = ["R&D", "<=50K", '5" disk', r"C:\new", "L'Aquila", "天気", "&amp;", r"\N", "<b>", "a\\"]


def fitted(name, **options):
    rows = dt.load(name)
    return dt.DecisionTree(**options).fit(rows.iloc[:, :-1], rows.iloc[:, -1])


def read(picture, kind):
    """The lines of text in each node or edge of the SVG that a notebook is given."""
    svg = ElementTree.fromstring(b64decode(re.search(r'base64,([^"]+)', picture.html)[1]))
    groups = svg.findall(f".//{{*}}g[@class='{kind}']")
    return [[text.text.strip() for text in group.findall("{*}text")] for group in groups]


def test_baseball():
    picture = dt.draw(fitted("baseball"))
    assert read(picture, "node")[0] == ["Outlook?", "●", "5 No", "■", "9 Yes", "entropy 0.940"]
    edges = sorted(label for (label,) in read(picture, "edge"))
    assert edges == ["High", "Normal", "Overcast", "Rain", "Strong", "Sunny", "Weak"]
    assert picture.source.count("rounded") == 5
    assert picture.text.splitlines()[:4] == [
        "Outlook? [5 No, 9 Yes; entropy 0.940]",
        "    Outlook = Overcast -> Yes [0 No, 4 Yes; entropy 0.000]",
        "    Outlook = Rain -> Wind? [2 No, 3 Yes; entropy 0.971]",
        "        Wind = Strong -> No [2 No, 0 Yes; entropy 0.000]",
    ]
    assert "Outlook = Overcast leads to Yes." in picture.alt
    assert 'alt="Five rules"' in dt.draw(fitted("baseball"), alt="Five rules").html


@pytest.mark.parametrize(
    ("name", "criterion", "leaves"),
    [("iris", "entropy", 9), ("iris", "gini", 9), ("wine", "entropy", 8), ("wine", "gini", 12)],
)
def test_iris_and_wine_are_drawn_whole(name, criterion, leaves):
    picture = dt.draw(fitted(name, criterion=criterion))
    assert len(read(picture, "node")) == 2 * leaves - 1
    assert sorted(read(picture, "edge")) == [["no"]] * (leaves - 1) + [["yes"]] * (leaves - 1)
    assert "Folded" not in picture.text


def test_a_rows_path_is_thick():
    tree = fitted("baseball")
    picture = dt.draw(tree, ["Sunny", "Hot", "High", "Weak"])
    marked = [line.split()[:3] for line in picture.text.splitlines() if line.endswith("*")]
    assert marked[1:] == [["Outlook", "=", "Sunny"], ["Humidity", "=", "High"]]
    assert picture.source.count("penwidth=3") == 3 + 2
    assert "has no branch. It gets Yes." in dt.draw(tree, ["Fog", "Hot", "High", "Weak"]).text


def test_folding_says_what_it_hides():
    picture = dt.draw(fitted("iris"), max_depth=1)
    assert len(read(picture, "node")) == 3
    assert "Folded below depth 1: dashed boxes hide 14 nodes." in read(picture, "graph")[0]


def test_a_deep_tree_folds():
    tree = dt.DecisionTree().fit(np.arange(1200)[:, None], np.arange(1200) % 2)
    assert "Folded below depth 8: dashed boxes hide 2,382 nodes." in dt.draw(tree).text
    assert len(read(dt.draw(tree, [1199]), "node")) == 61
    assert len(read(dt.draw(tree, max_depth=5000), "node")) == 499


def test_a_wide_tree_with_many_classes_folds_but_keeps_the_rows_branch():
    X = pd.DataFrame({"id": [f"v{i}" for i in range(10_000)]})
    picture = dt.draw(dt.DecisionTree().fit(X, np.arange(10_000) % 100), ["v777"])
    assert len(read(picture, "node")) == 1 + 7 + 1
    assert "9,993 more branches" in picture.text
    assert "Folded to fit: dashed boxes hide 9,993 nodes." in picture.text
    assert "id = v777 -> 77 [1 of class 77; entropy 0.000] *" in picture.text


def test_one_leaf():
    picture = dt.draw(dt.DecisionTree().fit([[5]] * 3, list("aaa")))
    assert read(picture, "node") == [["a", "●", "3 a", "entropy 0.000"]]


@pytest.mark.parametrize(
    ("values", "labels", "edges"),
    [
        ([1, 2, None, None], "aabb", ["yes", "no, missing"]),
        ([1, 2, None], "aba", ["yes, or missing", "no"]),
        (["missing", None], "ab", ["missing", "(missing)"]),
    ],
)
def test_missing_values(values, labels, edges):
    tree = dt.DecisionTree().fit(pd.DataFrame({"x": values}), list(labels))
    assert read(dt.draw(tree), "edge") == [[edge] for edge in edges]


@pytest.mark.parametrize("name", NAMES)
def test_names_are_shown_as_typed_in_every_output(name):
    X, y = pd.DataFrame({name: [name, "~"]}), [name, "~"]
    tree = dt.DecisionTree().fit(X, y)
    picture = dt.draw(tree)
    titles = [lines[0] for lines in read(picture, "node")]
    assert titles[0] == f"{name}?"
    assert name in titles
    assert [name] in read(picture, "edge")
    assert name in read(picture, "graph")[0]
    for view in (
        rules_view(tree),
        explain_view(tree, [name]),
        working_view(X, y, where={name: name}),
    ):
        assert f"{name} = {name}" in view.text
        assert f"{name} = {name}" in html.unescape(re.sub("<[^>]*>", "", view.html))


def test_a_subtree():
    picture = dt.draw(fitted("baseball").root_.children["Sunny"])
    assert [lines[0] for lines in read(picture, "node")] == ["Humidity?", "No", "Yes"]


def test_a_tree_as_it_stood_after_its_first_split():
    root = fitted("baseball").root_
    titles = [lines[0] for lines in read(draw_part(root, [root]), "node")]
    assert titles == ["Outlook?", "Yes", "Yes", "No"]


def test_bad_arguments():
    with pytest.raises(ValueError, match="max_depth must be"):
        dt.draw(fitted("baseball"), max_depth=-1)
    with pytest.raises(ValueError, match="Call tree.fit"):
        dt.draw(dt.DecisionTree())
    with pytest.raises(TypeError, match="export_graphviz"):
        dt.draw({"Outlook": {}})
    with pytest.raises(ValueError, match="need a dt.DecisionTree"):
        dt.draw("digraph { a }", row=[1])
