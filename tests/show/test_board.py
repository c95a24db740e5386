import re

import numpy as np
import pandas as pd
import pytest

import dtlearn as dt
from dtlearn.show import working_view


def table(name):
    rows = dt.load(name)
    return rows.iloc[:, :-1], rows.iloc[:, -1]


def lines(*args, **options):
    return [" ".join(line.split()) for line in working_view(*args, **options).text.splitlines()]


def ranking(*args, **options):
    return [line for line in lines(*args, **options) if re.match(r"\d+ [A-Za-z]", line)]


def test_wind_as_on_paper(capsys):
    view = dt.working(*table("baseball"), "Wind")
    assert capsys.readouterr().out == view.text + "\n"
    assert lines(*table("baseball"), "Wind")[:9] == [
        "All rows: 5 No, 9 Yes",
        "entropy = - 5/14 log2(5/14) - 9/14 log2(9/14) = 0.940",
        "",
        "Split on Wind",
        "Branch Rows Weight Entropy",
        "Strong 3 No, 3 Yes 6/14 - 3/6 log2(3/6) - 3/6 log2(3/6) = 1.000",
        "Weak 2 No, 6 Yes 8/14 - 2/8 log2(2/8) - 6/8 log2(6/8) = 0.811",
        "remainder = 6/14 * 1.000 + 8/14 * 0.811 = 0.892",
        "gain = 0.940 - 0.892 = 0.048",
    ]


@pytest.mark.parametrize("criterion", ["entropy", "gini", "gain_ratio"])
@pytest.mark.parametrize("name", ["baseball", "penguins"])
def test_every_written_sum_comes_to_its_written_result(name, criterion):
    text = working_view(*table(name), criterion=criterion).text
    sums = re.findall(r"(?:= |\d  +)((?:[-+*/^().\d]|log2| (?! ))+) = ([\d.]+)$", text, re.M)
    assert len(sums) >= 17
    for written, result in sums:
        python = re.sub(r"(\d) log2", r"\1 * log2", written).replace("^", "**")
        assert eval(python, {"log2": np.log2}) == pytest.approx(float(result), abs=0.002)


def test_the_ranking_at_the_root_and_below():
    assert ranking(*table("baseball")) == [
        "1 Outlook 0.247 best",
        "2 Humidity 0.152",
        "3 Wind 0.048",
        "4 Temperature 0.029",
    ]
    assert ranking(*table("baseball"), where={"Outlook": "Rain"}) == [
        "1 Wind 0.971 best",
        "2 Temperature 0.020 tie",
        "2 Humidity 0.020 tie",
    ]
    assert ranking(*table("baseball"), criterion="gain_ratio") == [
        "1 Outlook 0.247 0.156 best",
        "2 Humidity 0.152 0.152",
        "3 Wind 0.048 0.049 set aside",
        "4 Temperature 0.029 0.019 set aside",
    ]


def test_ties_and_how_they_are_broken():
    assert ranking(*table("iris"))[:2] == [
        "1 petal length <= 2.45 0.918 best, tie",
        "1 petal width <= 0.8 0.918 tie",
    ]
    assert "The leftmost column wins" in working_view(*table("iris")).text
    written = lines([[1], [2], [3]], list("aba"), "x0")
    assert "1 and 2 1.5 0.252 best, tie" in written
    assert "2 thresholds tie for the highest gain. The lowest wins." in written


@pytest.mark.parametrize("criterion", ["entropy", "gain_ratio"])
def test_the_working_at_every_node_agrees_with_the_tree(criterion):
    X, y = table("penguins")
    X = X.mask(np.random.default_rng(0).random(X.shape) < 0.1)[::3]
    tree = dt.DecisionTree(criterion).fit(X, y[::3])
    for node in tree.root_.walk():
        text = working_view(X, y[::3], where=node, criterion=criterion).text
        counts = ", ".join(f"{n} {label}" for label, n in node.counts.items() if n)
        assert text.splitlines()[0].endswith(f": {counts}")
        assert ("is a leaf" if node.is_leaf else f"Best split: {node.feature}") in text


def test_a_given_threshold():
    written = lines([[1], [2], [3], [4]], list("aabb"), "x0", criterion="gini", threshold=1.5)
    assert "gain = 0.500 - 0.333 = 0.167" in written
    assert "every row the same way" in lines([[1], [2]], list("ab"), "x0", threshold=9)[-1]


def test_missing_values():
    X = pd.DataFrame({"x": [1, 2, None, None]})
    assert "is missing 0 a, 2 b 2/4 - 2/2 log2(2/2) = 0.000" in lines(X, list("aabb"))
    assert lines(X, list("aabb"), where={"x": None})[0] == "Rows where x is missing: 2 b"


def test_nothing_to_split_and_nothing_to_gain():
    assert lines([[1], [2], [3]], list("aaa"))[1:] == [
        "entropy = - 3/3 log2(3/3) = 0.000",
        "These rows are pure, so this node is a leaf.",
    ]
    assert "No feature separates" in working_view([[5]] * 3, list("abb")).text
    xor = lines([[7, 0, 0], [7, 0, 1], [7, 1, 0], [7, 1, 1]], list("abba"))
    assert "Best split: x1 <= 0.5." in xor


@pytest.mark.parametrize("feature", [None, "id", 0])
def test_a_huge_table_gives_a_short_board(feature):
    random = np.random.default_rng(0)
    X = pd.DataFrame(random.normal(size=(3000, 40))).assign(id=[f"v{i}" for i in range(3000)])
    assert len(working_view(X, random.integers(0, 100, 3000), feature).text) < 8000


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"feature": "wind"}, "nearest name is 'Wind'"),
        ({"where": {"Outlook": "sunny"}}, "No row has Outlook = sunny"),
        ({"where": "Sunny"}, "where takes a dict"),
        ({"criterion": "Entropy"}, "Use one of"),
        ({"threshold": 3}, "feature="),
        ({"feature": "Wind", "threshold": 3}, "needs numbers"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        dt.working(*table("baseball"), **options)
