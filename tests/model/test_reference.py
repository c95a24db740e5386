"""Values worked by hand or published for the baseball table, Iris and Wine."""

import numpy as np
import pytest

import dtlearn as dt
from dtlearn.model import rank_splits, split_on, threshold_gains


def data(name):
    table = dt.load(name)
    return table.iloc[:, :-1], table.iloc[:, -1]


def nested(node):
    if node.is_leaf:
        return node.label
    return {node.feature: {branch: nested(child) for branch, child in node.children.items()}}


def test_impurity_of_the_baseball_labels():
    X, y = data("baseball")
    assert dt.entropy(y) == pytest.approx(0.9402859586706309, abs=1e-15)
    assert dt.gini(y) == pytest.approx(45 / 98)
    assert dt.entropy(y[X.Wind == "Weak"]) == pytest.approx(0.8112781244591328, abs=1e-15)
    assert dt.entropy(y[X.Wind == "Strong"]) == 1


@pytest.mark.parametrize(
    ("feature", "gain", "split_information", "ratio"),
    [
        ("Outlook", 0.2467498198, 1.577406, 0.156428),
        ("Humidity", 0.1518355014, 1, 0.151836),
        ("Wind", 0.0481270304, 0.985228, 0.048849),
        ("Temperature", 0.0292225657, 1.556657, 0.018773),
        ("Day", 0.9402859587, 3.807355, 0.246966),
    ],
)
def test_gains_at_the_root(feature, gain, split_information, ratio):
    X, y = data("baseball")
    values = X.reset_index()[feature]
    assert dt.information_gain(values, y) == pytest.approx(gain, abs=1e-10)
    assert split_on(values, y).split_information == pytest.approx(split_information, abs=1e-6)
    assert dt.gain_ratio(values, y) == pytest.approx(ratio, abs=1e-6)


@pytest.mark.parametrize(
    ("outlook", "gains"),
    [
        ("Sunny", {"Humidity": 0.9709505945, "Temperature": 0.5709505945, "Wind": 0.0199730940}),
        ("Rain", {"Wind": 0.9709505945, "Temperature": 0.0199730940, "Humidity": 0.0199730940}),
    ],
)
def test_ranking_below_the_root(outlook, gains):
    X, y = data("baseball")
    ranked = rank_splits(X[X.Outlook == outlook], y[X.Outlook == outlook])
    assert [split.feature for split in ranked] == list(gains)
    assert {split.feature: split.gain for split in ranked} == pytest.approx(gains, abs=1e-10)
    assert ranked[1].ties(ranked[2]) == (outlook == "Rain")


@pytest.mark.parametrize("criterion", ["entropy", "gini", "gain_ratio"])
def test_the_baseball_tree(criterion):
    assert nested(dt.DecisionTree(criterion).fit(*data("baseball")).root_) == {
        "Outlook": {
            "Overcast": "Yes",
            "Rain": {"Wind": {"Strong": "No", "Weak": "Yes"}},
            "Sunny": {"Humidity": {"High": "No", "Normal": "Yes"}},
        }
    }


@pytest.mark.parametrize("criterion", ["entropy", "gain_ratio"])
def test_day_wins(criterion):
    X, y = data("baseball")
    root = dt.DecisionTree(criterion).fit(X.reset_index(), y).root_
    assert (root.feature, list(root.children)) == ("Day", [f"D{n}" for n in range(1, 15)])


def test_flips_that_change_the_root():
    X, y = data("baseball")
    roots = {}
    for day in X.index:
        flipped = y.copy()
        flipped[day] = "No" if y[day] == "Yes" else "Yes"
        roots[day] = dt.DecisionTree().fit(X, flipped).root_.feature
    assert {day: root for day, root in roots.items() if root != "Outlook"} == {
        "D3": "Humidity",
        "D6": "Humidity",
        "D7": "Wind",
        "D12": "Humidity",
        "D13": "Temperature",
    }


@pytest.mark.parametrize(
    ("name", "criterion", "feature", "threshold", "impurity", "depth", "leaves"),
    [
        ("iris", "entropy", "petal length", 2.45, 1.584963, 5, 9),
        ("iris", "gini", "petal length", 2.45, 0.666667, 5, 9),
        ("wine", "entropy", "flavanoids", 1.575, 1.566822, 4, 8),
        ("wine", "gini", "proline", 755, 0.658313, 5, 12),
    ],
)
def test_full_trees(name, criterion, feature, threshold, impurity, depth, leaves):
    tree = dt.DecisionTree(criterion).fit(*data(name))
    assert (tree.root_.feature, tree.root_.threshold) == (feature, threshold)
    assert tree.root_.impurity == pytest.approx(impurity, abs=1e-6)
    assert (tree.get_depth(), tree.get_n_leaves()) == (depth, leaves)
    assert tree.score(*data(name)) == 1


def test_the_tie_at_the_iris_root():
    first, second, third, _ = rank_splits(*data("iris"))
    assert (second.feature, second.threshold) == ("petal width", 0.8)
    assert first.ties(second)
    assert not first.ties(third)


def test_iris_pruning_path():
    X, y = data("iris")
    alphas = dt.DecisionTree("gini").cost_complexity_pruning_path(X, y).ccp_alphas
    expected = [0, 0.00652174, 0.00888889, 0.01305556, 0.02966049, 0.25979603, 0.33333333]
    assert alphas == pytest.approx(expected, abs=1e-8)
    trees = [dt.DecisionTree("gini", ccp_alpha=alpha).fit(X, y) for alpha in alphas]
    assert [tree.get_n_leaves() for tree in trees] == [9, 7, 5, 4, 3, 2, 1]


def test_many_way_pruning():
    """The root's link is worth 0.940 / 4, less than the 0.971 * 5 / 14 of either link below."""
    path = dt.DecisionTree().cost_complexity_pruning_path(*data("baseball"))
    assert path.ccp_alphas == pytest.approx([0, 0.9402859587 / 4])
    assert path.impurities == pytest.approx([0, 0.9402859587])


def test_gain_at_each_threshold():
    thresholds, gains = threshold_gains([4, 1, 2, 2, None], list("baabb"), "gini")
    assert thresholds.tolist() == [1.5, 3]
    assert gains == pytest.approx([0.48 - 4 / 5 * 3 / 8, 0.48 - 3 / 5 * 4 / 9])


def test_carts_two_sets_on_the_baseball_table():
    X, y = data("baseball")
    left = {s.feature: s.remainder for s in rank_splits(X, y, "gini", splits="binary")}
    expected = {
        "Outlook": 0.357143,
        "Humidity": 0.367347,
        "Wind": 0.428571,
        "Temperature": 0.442857,
    }
    assert left == pytest.approx(expected, abs=1e-6)
    tree = dt.DecisionTree("gini", splits="binary").fit(X, y)
    assert list(tree.root_.children) == ["Overcast", ("Rain", "Sunny")]
    asked = [node.feature for node in tree.root_.walk() if not node.is_leaf]
    assert asked == ["Outlook", "Humidity", "Outlook", "Wind", "Wind", "Outlook"]


def test_rparts_regression_tree_for_penguins():
    penguins = dt.load("penguins").dropna()
    X, y = penguins.drop(columns="body_mass_g"), penguins["body_mass_g"]
    root = dt.RegressionTree(max_depth=2, splits="binary").fit(X, y).root_
    assert list(root.children) == [("Adelie", "Chinstrap"), "Gentoo"]
    assert [child.feature for child in root.children.values()] == ["sex", "sex"]
    leaves = [(node.size, round(node.label, 3)) for node in root.walk() if node.is_leaf]
    assert leaves == [(107, 3419.159), (107, 4010.280), (58, 4679.741), (61, 5484.836)]


def test_c45s_safeguards_keep_noise_from_the_root():
    for seed in range(20):
        random = np.random.default_rng(seed)
        X = random.normal(size=(300, 20))
        y = X[:, 7] + 1.5 * random.normal(size=300) > 0
        assert dt.DecisionTree("gain_ratio", max_depth=1).fit(X, y).root_.feature == "x7"
