from types import SimpleNamespace as Node

import numpy as np
import pytest
from dtlearn.course.source.shared.trees import Place, first_departure, read_dict, read_node
from sklearn.tree import DecisionTreeClassifier

import dtlearn as dt


@pytest.mark.parametrize("seed", range(3))
def test_any_way_of_breaking_ties_is_right(seed):
    X, y = np.random.default_rng(seed).integers(0, 4, (30, 3)), np.arange(30) % 3
    tree = DecisionTreeClassifier(random_state=seed).fit(X, y).tree_

    def node(i):
        made = Node(label=tree.value[i].argmax(), feature=None)
        if tree.children_left[i] >= 0:
            made.feature, made.threshold = tree.feature[i], tree.threshold[i]
            made.left, made.right = node(tree.children_left[i]), node(tree.children_right[i])
        return made

    assert first_departure(node(0), read_node, Place(dict(enumerate(X.T)), y, "gini")) is None


@pytest.mark.parametrize(
    ("rain", "wanted"),
    [
        ({"Wind": {"Weak": "Yes", "Strong": "No"}}, None),
        ({"Wind": {"Weak": "Yes", "Strong": "No", "Gale": "Yes"}}, None),
        ({"Wind": {"Weak": "Yes", "Strong": "No", "Gale": "No"}}, "no branch"),
        ({"Wind": {"Weak": "Yes"}}, "a branch for 'Strong'"),
        ({"Wind": {"Weak": "Yes", "Strong": "Yes"}}, "the label 'No'"),
        ({"Humidity": {"High": "No", "Normal": "Yes"}}, "a split with the highest gain"),
        ({"Outlook": {"Rain": "Yes"}}, "a split with the highest gain"),
        ({"Weak": "Yes", "Strong": "No"}, "a leaf or a split"),
        (["Yes"], "a leaf or a split"),
        ("Yes", "a split, such as on Wind"),
        (None, "a split, such as on Wind"),
    ],
)
def test_the_first_wrong_node_is_located(rain, wanted):
    *features, labels = dt.load("baseball").items()
    place = Place({name: column.to_numpy() for name, column in features}, labels[1].to_numpy())
    sunny = {"Humidity": {"High": "No", "Normal": "Yes"}}
    tree = {"Outlook": {"Sunny": sunny, "Overcast": "Yes", "Rain": rain}}
    found = first_departure(tree, read_dict, place)
    assert (found is None) == (wanted is None)
    assert not wanted or found.startswith("First wrong node: Outlook = Rain")
    assert not wanted or f"It should have: {wanted}" in found
