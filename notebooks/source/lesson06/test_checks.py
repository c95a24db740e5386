import random
from collections import Counter
from dataclasses import replace
from operator import gt, le, lt

import numpy as np
from sklearn.metrics import accuracy_score

from dtlearn.tutor.catalogue import exercises


def node_class(is_leaf, swapped=False):
    class Node:
        def __init__(self, label, feature=None, threshold=None, left=None, right=None):
            self.label, self.feature, self.threshold = label, feature, threshold
            self.left, self.right = (right, left) if swapped else (left, right)

        def is_leaf(self):
            return is_leaf(self)

    return Node


class Childless(node_class(lambda node: node.left is None)):
    def __init__(self, *args):
        super().__init__(*args[:3])


class Forgetful:
    def __init__(self, label, *rest):
        self.label = label


def stop_with(fault):
    def must_stop(labels, depth, max_depth, fewest):
        if max_depth is None and fault != "depth-compared-with-none":
            max_depth = 99
        if fault == "zero-for-none":
            max_depth = max_depth or 99
        reasons = [
            all(labels == labels[0]) and fault != "splits-pure-node",
            len(labels) < {"ignores-min-samples-split": 0, "rows": fewest + 1}.get(fault, fewest),
            depth + {"ignores-max-depth": -1, "limit-off-by-one": 1}.get(fault, 0) >= max_depth,
        ]
        return all(reasons) if fault == "and-for-or" else any(reasons)

    return must_stop


def drawing(grow, fault="right"):
    """Give paper's `grow` max_features: each node takes its split from a stump on drawn columns."""

    def grow_some(X, y, max_features=None, columns=None, **limits):
        if max_features is None or fault == "ignores-max-features":
            return grow(X, y, **limits)
        if fault != "columns-drawn-once" or columns is None:
            columns = random.sample(range(X.shape[1]), 1 if fault == "one" else max_features)
        node = grow(X[:, columns], y, max_depth=1)
        if node.feature is not None:
            node.feature = columns[node.feature]
            left = X[:, node.feature] <= node.threshold
            node.left = grow_some(X[left], y[left], max_features, columns)
            passed_on = None if fault == "left only" else max_features
            node.right = grow_some(X[~left], y[~left], passed_on, columns)
        return node

    return grow_some


def rebuilt(grow, leaf=lambda node: node, split=lambda node: node):
    """A right grower, with each leaf or decision node then remade."""

    def remake(node):
        if node.feature is None:
            return leaf(node)
        return split(replace(node, left=remake(node.left), right=remake(node.right)))

    return lambda X, y, **limits: remake(grow(X, y, **limits))


def unnamed(node):
    return replace(node, label=max)


def walk(node, row, goes_left=le, result=lambda leaf: leaf.label):
    if node.left is None:
        return result(node)
    child = node.left if goes_left(row[node.feature], node.threshold) else node.right
    return walk(child, row, goes_left, result)


def one_step(node, row):
    if node.is_leaf():
        return node.label
    return (node.left if row[node.feature] <= node.threshold else node.right).label


def labels_of(root, X):
    return np.array([walk(root, X[i]) for i in range(len(X))])


def classifier(paper, without=None, predict=labels_of, rows=None):
    def entropy(labels):
        return paper.H(list(Counter(labels).values()))

    class Tree:
        def __init__(self, criterion="gini", **limits):
            self.settings = limits | {"impurity": entropy if criterion == "entropy" else paper.gini}
            self.settings.pop(without, None)

        def fit(self, X, y):
            X, y = rows or (X, y)
            self.root = drawing(paper.grow_with("right"))(X, y, **self.settings)
            return self

        def predict(self, X):
            return predict(self.root, X)

    return Tree


class Rootless:
    def __init__(self, **settings):
        pass

    def fit(self, X, y):
        return self


STOP_FAULTS = """right depth-compared-with-none splits-pure-node limit-off-by-one zero-for-none
    ignores-min-samples-split ignores-max-depth and-for-or"""

TABLES = {
    "node-class": {
        "right": node_class(lambda node: node.left is None and node.right is None),
        "forgets-self": Forgetful,
        "argument-not-stored": Childless,
        "sides-swapped": node_class(lambda node: node.left is None, swapped=True),
        "zero-for-none": node_class(lambda node: not node.feature),
        "zero-for-none as a threshold": node_class(lambda node: not node.threshold),
        "wrong-leaf-test": node_class(lambda node: node.label is not None),
        "wrong-leaf-test reversed": node_class(lambda node: node.feature is not None),
    },
    "majority-label": {
        "right": lambda labels: max(sorted(labels, reverse=True), key=list(labels).count),
        "last-in-order": lambda labels: max(Counter(labels)),
        "count-for-label": lambda labels: Counter(labels).most_common()[0][1],
        "wrong-type": lambda labels: Counter(labels).most_common(1),
        "wrong-type as in pandas": lambda labels: labels.mode()[0],
        "wrong-type as in a list": lambda labels: max(set(labels), key=labels.count),
        "wrong-majority": lambda labels: Counter(labels).most_common()[-1][0],
        "wrong-majority from the first row": lambda labels: next(iter(Counter(labels))),
    },
    "must-stop": {fault: stop_with(fault) for fault in STOP_FAULTS.split()}
    | {"limit-off-by-one in rows": stop_with("rows")},
    "traverse-function": {
        "right": walk,
        "strict-less-than": lambda node, row: walk(node, row, lt),
        "sides-swapped": lambda node, row: walk(node, row, gt),
        "stops-above-leaf": one_step,
        "column-for-value": lambda node, row: walk(node, range(9)),
        "stops-above-leaf at the root": lambda node, row: node.label if node.is_leaf else None,
        "wrong-type": lambda node, row: walk(node, row, result=lambda leaf: leaf),
    },
    "predict-rows": {
        "right": labels_of,
        "one-row-only": lambda root, X: [walk(root, X[0])],
        "table-for-row": walk,
    },
    "accuracy-function": {
        "right": accuracy_score,
        "counts-for-proportions": lambda a, b: accuracy_score(a, b, normalize=False),
        "percentage": lambda a, b: 100 * accuracy_score(a, b),
        "error-rate": lambda a, b: np.mean(np.array(a) != b),
        "compares-whole-lists": lambda a, b: np.mean(a == b),
        "compares-whole-lists with sum": lambda a, b: sum(a == b) / len(a),
    },
    "iris-accuracy": {
        "right": "28/30",
        "scores-training-rows": 1.0,
        "scores-training-rows among all": 148 / 150,
        "error-rate": 0.067,
    },
    "growth-extra-rows": {
        "right": 149 - 144,
        "total-for-difference": 149,
        "leaves-for-splits": 49,
        "assumes-all-right": 6,
    },
}


def test_lesson(verify, paper):
    right = paper.grow_with("right")
    growers = paper.grow() | {
        "right": drawing(right),
        "ignores-max-features": drawing(right, "ignores-max-features"),
        "ignores-max-features on the right": drawing(right, "left only"),
        "ignores-max-features but for one": drawing(right, "one"),
        "columns-drawn-once": drawing(right, "columns-drawn-once"),
        "label-for-leaf": rebuilt(right, leaf=lambda node: node.label),
        "node-arguments-shifted": rebuilt(
            right, split=lambda n: paper.Node(n.threshold, n.left, n.right, label=n.feature)
        ),
        "rows-and-labels-apart": lambda X, y, **limits: right(X, np.tile(y, 2), **limits),
        "mask-of-table": lambda X, y, **limits: y[X <= 1.5],
        "missing-star": lambda X, y, **limits: tuple(limits.values())(y),
        "not-called": rebuilt(right, leaf=unnamed, split=unnamed),
        "not-called for columns": lambda X, y, **limits: [X[:, column] for column in drawing],
        "stops-early at every root": lambda X, y, **limits: right(X, y, max_depth=0),
    }
    settings = ["max_depth", "min_samples_split", "max_features", "impurity"]
    classifiers = {f"ignores-{s.replace('_', '-')}": classifier(paper, s) for s in settings} | {
        "right": classifier(paper),
        "forgets-self": Rootless,
        "wrong-predict-method": classifier(paper, predict=lambda root, X: walk(root, X[0])),
        "wrong-predict-method on another tree": classifier(paper, predict=lambda root, X: X[0, 3]),
        "hard-coded": classifier(paper, rows=(np.arange(6.0)[:, None], np.array(list("pppqqq")))),
        "no-return": classifier(paper, predict=lambda root, X: None),
    }
    verify(TABLES | {"grow-function": growers, "classifier-class": classifiers})


def test_a_classifier_with_predict_left_blank_is_not_attempted(paper):
    half_done = classifier(paper, predict=lambda root, X: ...)
    assert exercises()["classifier-class"].judge(half_done).status == "not attempted"
