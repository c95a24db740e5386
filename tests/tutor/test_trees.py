import numpy as np
import pytest
from dtlearn.tutor.lessons import Grow, Id3
from dtlearn.tutor.trees import Place, first_departure, read_dict, read_node
from sklearn.tree import DecisionTreeClassifier

import dtlearn as dt

from . import paper

HINTS = ["one", "two"]


def test_each_fault_in_id3_is_named(faults):
    assert faults(Id3("id3", "ID3", hints=HINTS), paper.id3()) == []


@pytest.mark.parametrize("limits", [(), ("max_depth", "min_samples_split", "impurity")])
def test_each_fault_in_grow_is_named(faults, limits):
    assert faults(Grow("grow", "Grow", hints=HINTS, limits=limits), paper.grow(limits)) == []


@pytest.mark.parametrize("seed", range(3))
def test_any_way_of_breaking_ties_is_right(seed):
    X, y = np.random.default_rng(seed).integers(0, 4, (30, 3)), np.arange(30) % 3
    tree = DecisionTreeClassifier(random_state=seed).fit(X, y).tree_

    def node(i):
        if tree.children_left[i] < 0:
            return paper.Node(label=tree.value[i].argmax())
        children = node(tree.children_left[i]), node(tree.children_right[i])
        return paper.Node(tree.feature[i], tree.threshold[i], *children)

    assert first_departure(node(0), read_node, Place(dict(enumerate(X.T)), y, "gini")) is None


@pytest.mark.parametrize(
    ("rain", "kind"),
    [
        ({"Wind": {"Weak": "Yes", "Strong": "No"}}, None),
        ({"Wind": {"Weak": "Yes", "Strong": "No", "Gale": "Yes"}}, None),
        ({"Wind": {"Weak": "Yes", "Strong": "No", "Gale": "No"}}, "empty-side"),
        ({"Humidity": {"High": "No", "Normal": "Yes"}}, "not-best-split"),
        ({"Outlook": {"Rain": "Yes"}}, "feature-reused"),
        ({"Weak": "Yes", "Strong": "No"}, "wrong-type"),
        (["Yes"], "wrong-type"),
        ("Yes", "stops-early"),
        (None, "no-return"),
    ],
)
def test_the_first_wrong_node_is_located(rain, kind):
    *features, labels = dt.load("baseball").items()
    place = Place({name: column.to_numpy() for name, column in features}, labels[1].to_numpy())
    sunny = {"Humidity": {"High": "No", "Normal": "Yes"}}
    tree = {"Outlook": {"Sunny": sunny, "Overcast": "Yes", "Rain": rain}}
    verdict = first_departure(tree, read_dict, place)
    assert (verdict and verdict.kind) == kind
    assert not kind or "Outlook = Rain (depth 1)\nIts rows: 2 No, 3 Yes" in verdict.evidence
