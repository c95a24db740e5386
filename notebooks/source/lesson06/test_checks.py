import random
from collections import Counter
from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import accuracy_score
from sklearn.tree import DecisionTreeClassifier

from dtlearn.tutor import catalogue
from tests.tutor import paper
from tests.tutor.kit import LessonTests, Sample, edited

LEAF_TEST = "self.feature is None"
NODE = {
    "right by its children": (LEAF_TEST, "self.left is None and self.right is None"),
    "right by their class": (LEAF_TEST, "not isinstance(self.left, Node)"),
    "right as a dataclass": (
        "from dataclasses import make_dataclass\n"
        "fields = [(name, object, None) for name in 'label feature threshold left right'.split()]\n"
        "Node = make_dataclass('Node', fields, namespace={'is_leaf': lambda node: not node.left})"
    ),
    "argument-not-stored on self": ("self.feature, self.threshold =", "feature, threshold ="),
    "argument-not-stored but None": ("= left, right", "= None, None"),
    "argument-not-stored in its place": ("= feature, threshold", "= threshold, feature"),
    "sides-swapped": ("= left, right", "= right, left"),
    "zero-for-none": (LEAF_TEST, "not self.feature"),
    "zero-for-none as a threshold": (LEAF_TEST, "not self.threshold"),
    "test-reversed": (LEAF_TEST, "self.feature is not None"),
    "wrong-leaf-test always": (LEAF_TEST, "self.label is not None"),
    "wrong-leaf-test never": (LEAF_TEST, "self.label is None"),
    "no-return": (f"return {LEAF_TEST}", LEAF_TEST),
    "unknown-name true": (f"return {LEAF_TEST}", f"if {LEAF_TEST}: return true"),
    "exception with an unknown attribute": (LEAF_TEST, "self.criterion is None"),
    "other with one child twice": ("= left, right", "= left, left"),
}

MAJORITY = {
    "right with the last of a tie": lambda y: max(sorted(y, reverse=True), key=list(y).count),
    "right with pandas": lambda labels: pd.Series(labels).mode()[0],
    "right with NumPy": lambda y: np.unique(y)[np.unique(y, return_counts=True)[1].argmax()],
    "last-in-order": lambda labels: max(Counter(labels)),
    "count-for-label": ("[0][0]", "[0][1]"),
    "position-for-label": lambda labels: np.argmax(np.unique(labels, return_counts=True)[1]),
    "wrong-type as a pair": ("[0][0]", "[0]"),
    "wrong-type as a list": lambda labels: Counter(labels).most_common(1),
    "wrong-container for pandas": lambda labels: labels.mode()[0],
    "wrong-container for a list": lambda labels: max(set(labels), key=labels.count),
    "wrong-majority rarest": ("[0][0]", "[-1][0]"),
    "wrong-majority first row": lambda labels: next(iter(Counter(labels))),
    "wrong-majority last row": lambda labels: labels[-1],
    "wrong-majority last key": lambda labels: Counter(labels).popitem()[0],
    "wrong-majority first in order": lambda labels: np.unique(labels)[0],
    "wrong-majority median": lambda y: sorted(y)[len(y) // 2],
    "other from the first half": lambda y: Counter(y[: len(y) // 2 + 1]).most_common()[0][0],
    "exception": ("[0][0]", "[1][0]"),
}

JOINED = "is_pure or too_few or too_deep"
MUST_STOP = {
    "right with ==": ("max_depth is not None and depth >= max_depth", "depth == max_depth"),
    "right with NumPy": ("len(set(labels)) == 1", "(labels == labels[0]).all()"),
    "right with no False": (f"return {JOINED}", f"if {JOINED}: return True"),
    "splits-pure-node": (JOINED, "too_few or too_deep"),
    "splits-pure-node with no set": ("len(set(labels))", "len(labels)"),
    "ignores-min-samples-split": (JOINED, "is_pure or too_deep"),
    "ignores-max-depth": ("depth >= max_depth", "depth > max_depth"),
    "limit-off-by-one in rows": ("< min_samples_split", "<= min_samples_split"),
    "limit-off-by-one in depth": ("depth >= max_depth", "depth + 1 >= max_depth"),
    "wrong-total": ("len(labels) <", "len(set(labels)) <"),
    "zero-for-none": ("max_depth is not None", "max_depth"),
    "test-reversed": (JOINED, f"not ({JOINED})"),
    "test-reversed for pure": ("== 1", "> 1"),
    "and-for-or": (JOINED, "is_pure and too_few and too_deep"),
    "and-for-or for the limits": (JOINED, "is_pure or too_few and too_deep"),
    "and-for-or for the rows": (JOINED, "is_pure and too_few or too_deep"),
    "fails-without-limit": ("max_depth is not None and ", ""),
    "fails-without-limit by an early False": (
        "    is_pure =",
        "    if max_depth is None: return False\n    is_pure =",
    ),
    "other comparing the two limits": ("depth >= max", "min_samples_split >= max"),
    "other comparing the two ends": ("len(set(labels)) == 1", "labels[0] == labels[-1]"),
    "exception": ("len(labels) <", "labels.rows <"),
}

SPLIT = "best_split(X, y, impurity, pick_columns(X, max_features))"
DECISION = "Node(majority(y), feature, threshold, left, right)"
LEFT, RIGHT = "y[goes_left], *settings, depth + 1", "y[~goes_left], *settings, depth + 1"
INNER = """
def grow(rows, labels, measure=gini, deepest=None, fewest=2, offered=None):
    once = pick_columns(rows, offered)
    def node(at, depth):
        made = Node(majority(labels[at]))
        if not must_stop(labels[at], depth, deepest, fewest):
            columns = np.random.default_rng().permutation(rows.shape[1])[:offered]
            if split := best_split(rows[at], labels[at], measure, columns):
                made.feature, made.threshold = split
                above = rows[at, split[0]] > split[1]
                made.right, made.left = node(at[above], depth + 1), node(at[~above], depth + 1)
        return made
    return node(np.arange(len(labels)), 0)
"""
GROW = {
    "right with its own draws and names": INNER,
    "right with <": ("<= threshold", "< threshold"),
    "right with the last of tied columns": ("max_features))", "max_features)[::-1])"),
    "right with keywords": (
        DECISION,
        "Node(feature=feature, threshold=threshold, right=right, left=left, label=majority(y))",
    ),
    "label-for-leaf": ("return Node(majority(y))", "return majority(y)"),
    "node-arguments-shifted": (DECISION, "Node(feature, threshold, left, right)"),
    "decision-node-unlabelled": ("Node(majority(y), feature", "Node(None, feature"),
    "not-called": ("majority(y)", "majority"),
    "wrong-majority": ("Node(majority(y))", "Node(y[0])"),
    "sides-swapped": ("<= threshold", "> threshold"),
    "one-branch-only with the same mask": ("~goes_left", "goes_left"),
    "one-branch-only with the same child": ("left, right)", "right, right)"),
    "stops-early at the root": ("must_stop(y, depth, max_depth, min_samples_split)", "must_stop"),
    "stops-early below it": ("*settings, depth + 1", "impurity, 0"),
    "stops-at-zero-gain": (
        "    left = grow(",
        "    sides = [len(y[m]) * impurity(y[m]) for m in (goes_left, ~goes_left)]\n"
        "    if sum(sides) > len(y) * impurity(y) - 1e-9:\n"
        "        return Node(majority(y))\n    left = grow(",
    ),
    "splits-pure-node": ("must_stop(y, depth, max_depth, min_samples_split)", "False"),
    "ignores-settings": (", *settings, depth + 1", ""),
    "ignores-settings but the impurity": ("*settings, depth + 1", "impurity, depth=depth + 1"),
    "ignores-impurity": ("best_split(X, y, impurity", "best_split(X, y, gini"),
    "ignores-impurity below the root": ("settings = (impurity", "settings = (gini"),
    "ignores-max-depth": ("depth + 1", "depth"),
    "wrong-depth-step counting on": (RIGHT, RIGHT + " + 1"),
    "wrong-depth-step on the right": (RIGHT, RIGHT + " - 1"),
    "wrong-depth-step on the left": (LEFT, LEFT + " - 1"),
    "wrong-depth-step twice": ("depth + 1", "depth + 2"),
    "limit-off-by-one": ("must_stop(y, depth,", "must_stop(y, depth + 1,"),
    "ignores-max-depth by a level": ("depth=0", "depth=-1"),
    "other with the left depth set to 0": (LEFT, "y[goes_left], *settings"),
    "ignores-min-samples-split": ("max_depth, min_samples_split):", "max_depth, 2):"),
    "ignores-max-features": (SPLIT, "best_split(X, y, impurity)"),
    "ignores-max-features below the root": ("split, max_features)", "split, None)"),
    "columns-drawn-once": INNER.replace("measure, columns", "measure, once"),
    "nothing-to-split": ("split is None", "False"),
    "reads-notebook": ("def grow(X, y,", "def grow(X, labels,"),
    "no-return": (f"return {DECISION}", DECISION),
    "no-base-case": ("X[goes_left], y[goes_left]", "X, y"),
    "exception with no star": ("*settings", "settings"),
    "exception with a mask of the table": ("X[:, feature]", "X"),
    "other with one column too few": ("(X, max_features)", "(X, max_features and 1)"),
    "other with no draw on the right": (RIGHT, RIGHT.replace("*settings", "*settings[:3], None")),
    "other with the left child's label": ("Node(majority(y), f", "Node(left.label, f"),
}


def recursive(tree, values):
    if tree.left is None:
        return tree.label
    return recursive(tree.right if values[tree.feature] > tree.threshold else tree.left, values)


VALUE = "row[node.feature]"
TRAVERSE = {
    "right by recursion": recursive,
    "right with an array": (VALUE, "np.asarray(row)[node.feature]"),
    "right by the feature": ("not node.is_leaf()", "node.feature is not None"),
    "strict-less-than": ("<=", "<"),
    "sides-swapped": ("<=", ">"),
    "sides-swapped with >=": ("<=", ">="),
    "one-branch-only left": ("node.right", "node.left"),
    "one-branch-only right": ("node.left", "node.right"),
    "stops-above-leaf after a step": ("while", "if"),
    "stops-above-leaf at the root": ("is_leaf()", "is_leaf"),
    "stops-above-leaf with no test": ("while not node.is_leaf()", "if True"),
    "stops-above-leaf with no not": ("while not", "while"),
    "column-for-value": (VALUE, "node.feature"),
    "one-question-only column 0": (VALUE, "row[0]"),
    "one-question-only column": (VALUE, "row[at]", "    while", "    at = node.feature\n    while"),
    "one-question-only": (
        f"{VALUE} <= node.threshold",
        "row[top.feature] <= top.threshold",
        "    while",
        "    top = node\n    while",
    ),
    "wrong-type": ("return node.label", "return node"),
    "other stopping at column 0": ("not node.is_leaf()", "node.feature"),
    "exception": (VALUE, "row[node.threshold]"),
}

EACH = "[traverse(root, row) for row in X]"
PREDICT = {
    "right as an array": lambda tree, rows: np.array([recursive(tree, row) for row in rows]),
    "right by position": (EACH, "[traverse(root, X[i, :]) for i in range(X.shape[0])]"),
    "right with map": (EACH, "list(map(lambda row: traverse(root, list(row)), X))"),
    "one-row-only first": (EACH, "traverse(root, X[0])"),
    "one-row-only last": (EACH, EACH + "[-1:]"),
    "one-row-only repeated": ("(root, row)", "(root, X[0])"),
    "row-left-out first": ("in X", "in X[1:]"),
    "row-left-out last": ("in X", "in X[:-1]"),
    "letters-for-labels": (EACH, f"[letter for label in {EACH} for letter in label]"),
    "stops-above-leaf": ("traverse(root, row)", "root.label"),
    "other in sorted order": (EACH, f"sorted({EACH})"),
    "exception": ("(root, row)", "(row, root)"),
}


def hits(true, predicted):
    return [int(label == guess) for label, guess in zip(true, predicted, strict=True)]


ACCURACY = {
    "right with scikit-learn": accuracy_score,
    "right with NumPy": lambda a, b: np.mean(np.array(a) == b),
    "right with pandas": lambda a, b: (pd.Series(a) == pd.Series(b)).mean(),
    "counts-for-proportions": (" / len(true)", ""),
    "percentage": ("right / ", "100 * right / "),
    "error-rate": ("==", "!="),
    "all-or-nothing": (" / ", " // "),
    "one-row-only first": lambda a, b: hits(a, b)[0] / len(a),
    "one-row-only last": lambda a, b: hits(a, b)[-1] / len(a),
    "count-resets": ("sum(", "any("),
    "row-left-out first": lambda a, b: sum(hits(a, b)[1:]) / len(a),
    "row-left-out last": lambda a, b: sum(hits(a, b)[:-1]) / len(a),
    "wrong-total wrong rows": lambda a, b: sum(hits(a, b)) / (len(a) - sum(hits(a, b))),
    "wrong-total one less": lambda a, b: sum(hits(a, b)) / (len(a) - 1),
    "wrong-total both lists": ("len(true)", "(len(true) + len(predicted))"),
    "ignores-row-order with in": ("label == guess", "guess in true"),
    "ignores-row-order with two loops": lambda a, b: sum(x == y for x in a for y in b) / len(a),
    "wrong-container": lambda a, b: np.mean(a == b),
    "wrong-container with sum": lambda a, b: sum(a == b) / len(a),
    "hard-coded": ("label == guess", "label == label"),
    "other over the classes": ("len(true)", "len(set(true))"),
    "exception": ("len(true)", "true.rows"),
}

GROWN = "grow(X, y, self.impurity, *limits)"
SETTINGS = ["impurity", "max_depth", "min_samples_split", "max_features"]


def passing_all_but(names):
    passed = "".join(f", {name}=self.{name}" for name in SETTINGS if name not in names)
    return GROWN, f"grow(X, y{passed})"


CLASSIFIER = {
    "right with keywords": passing_all_but([]),
    "other keeping its first tree": (
        "self.root = grow",
        "self.root = vars(self).get('root') or grow",
    ),
    "wrong-predict-method on a second call": (
        "return self\n",
        "self.found = []\n        return self\n",
        "return predict(self.root, X)",
        "self.found += predict(self.root, X)\n        return self.found",
    ),
    "right with an array": ("predict(self.root, X)", "np.array(predict(self.root, X))"),
    "right with traverse": ("predict(self.root, X)", "[traverse(self.root, row) for row in X]"),
    **{f"ignores-{name.replace('_', '-')}": passing_all_but([name]) for name in SETTINGS},
    **{
        f"ignores-settings {names}": passing_all_but(names)
        for count in (2, 3, 4)
        for names in combinations(SETTINGS, count)
    },
    "reads-notebook": ("grow(X, y,", "grow(X_train, y_train,"),
    "wrong-predict-method on another tree": ("predict(self.root, X)", "predict(root, X)"),
    "wrong-predict-method with no return": ("return predict(", "predict("),
    "wrong-predict-method left blank": ("predict(self.root, X)", "..."),
    "unknown-name": ("(self.max_depth,", "(max_depth,"),
    "exception with self.criterion": ("self.impurity, *", "self.criterion, *"),
    "exception with no root": ("self.root = ", "root = "),
    "no-base-case": ("predict(self.root, X)", "self.predict(X)"),
    "other with a fixed depth": ("(self.max_depth,", "(2,"),
}


def any_labels(rng):
    return rng.choice(["u", "vv", "w", "xyz"][: rng.integers(1, 5)], rng.integers(1, 30))


def any_limits(rng):
    limit = [None, *range(8)][rng.integers(9)]
    return any_labels(rng), int(rng.integers(30 if limit is None else limit + 1)), limit


def any_tree(rng, depth=0):
    node = SimpleNamespace(label=f"class {rng.integers(99)}", feature=None, threshold=None)
    node.left = node.right = None
    node.is_leaf = (lambda: True) if depth > rng.integers(6) else (lambda: False)
    if not node.is_leaf():
        node.feature, node.threshold = int(rng.integers(4)), float(rng.integers(5))
        node.left, node.right = any_tree(rng, depth + 1), any_tree(rng, depth + 1)
    return node


def any_node(rng):
    question = (int(rng.integers(3)), float(rng.integers(3)), "L", "R")
    return int(rng.integers(3)), *question[: 4 * rng.integers(2)]


def any_training(rng):
    rows = rng.integers(1, 16)
    X, y = rng.integers(0, rng.integers(2, 7), (rows, 3)) / 2, rng.choice(list("pqrs"), rows)
    limits = [None, 1, 2, 3][rng.integers(4)], int(rng.integers(2, 6))
    return X, y, ["gini", "entropy"][rng.integers(2)], *limits, [None, 1, 2][rng.integers(3)]


def any_guesses(rng):
    true = any_labels(rng)
    return [true, list(true)][rng.integers(2)], list(rng.permutation(true))


def described(node):
    if node.feature is None:
        return node.label
    return node.label, node.feature, node.threshold, described(node.left), described(node.right)


def entropy(labels):
    return paper.H(list(Counter(labels).values()))


def gini(labels):
    return 1 - sum((n / len(labels)) ** 2 for n in Counter(labels).values())


def drawn_by_rows(X, max_features):
    columns = range(X.shape[1])
    return (
        columns
        if max_features is None
        else random.Random(X.tobytes()).sample(columns, max_features)
    )


def grown(grow, X, y, criterion, *limits):
    """Mutants share one `best_split` and a draw fixed by the rows, so their ties fall alike."""
    grow.__globals__["pick_columns"] = drawn_by_rows
    return described(grow(X, y)), described(grow(X, y, globals()[criterion], *limits))


def fitted(tree_class, X, y, *settings):
    trees = [tree_class(*given).fit(pd.DataFrame(X), list(y)) for given in ((), settings)]
    return [(described(tree.root), tree.predict(pd.DataFrame(X + 0.25))) for tree in trees]


class TestChecks(LessonTests):
    lesson = "06"
    samples = {
        "node-class": Sample(any_node, lambda cls, *args: (vars(cls(*args)), cls(*args).is_leaf())),
        "majority-label": Sample(
            lambda rng: (any_labels(rng),), lambda majority, y: list(y).count(majority(y))
        ),
        "must-stop": Sample(
            lambda rng: (*any_limits(rng), int(rng.integers(2, 20))),
            lambda must_stop, *args: bool(must_stop(*args)),
        ),
        "grow-function": Sample(any_training, grown, size=60),
        "traverse-function": Sample(lambda rng: (any_tree(rng), rng.integers(0, 5, 4)), size=100),
        "predict-rows": Sample(
            lambda rng: (any_tree(rng), rng.integers(0, 5, (rng.integers(1, 9), 4))), size=100
        ),
        "accuracy-function": Sample(any_guesses),
        "classifier-class": Sample(any_training, fitted, size=40),
    }
    answers = {
        "node-class": NODE,
        "majority-label": MAJORITY,
        "must-stop": MUST_STOP,
        "grow-function": GROW,
        "traverse-function": TRAVERSE,
        "predict-rows": PREDICT,
        "accuracy-function": ACCURACY,
        "classifier-class": CLASSIFIER,
        "iris-accuracy": {
            "right": "28/30",
            "scores-training-rows": 1.0,
            "compares-with-itself": 1.0,
            "scores-training-rows among all": 148 / 150,
            "error-rate": 0.067,
            "counts-for-proportions": 28,
            "other": 0.867,
        },
        "growth-extra-rows": {
            "right": 149 - 144,
            "total-for-difference": 149,
            "total-for-difference after two splits": 144,
            "subtraction-reversed": -5,
            "leaves-for-splits": 49,
            "assumes-all-right": 6,
            "other": 3,
        },
    }


def test_a_grow_that_ignores_max_features_is_not_used_in_later_lessons():
    exercise = catalogue.find("grow-function")
    assert not exercise.passes(edited("grow-function", *GROW["ignores-max-features"]))


@pytest.mark.parametrize("seed", range(3))
def test_the_ties_and_draws_of_scikit_learn_are_right(seed):
    def grow(X, y, impurity=gini, max_depth=None, min_samples_split=2, max_features=None):
        limits = {"max_depth": max_depth, "min_samples_split": min_samples_split}
        theirs = DecisionTreeClassifier(criterion=impurity.__name__, **limits)
        theirs.set_params(max_features=max_features, random_state=seed + random.randrange(99))
        arrays = theirs.fit(X, y).tree_

        def node(i):
            made = SimpleNamespace(label=theirs.classes_[arrays.value[i].argmax()], feature=None)
            if arrays.children_left[i] >= 0:
                made.feature, made.threshold = arrays.feature[i], arrays.threshold[i].round(4)
                made.left, made.right = (
                    node(arrays.children_left[i]),
                    node(arrays.children_right[i]),
                )
            return made

        return node(0)

    assert catalogue.find("grow-function").judge(grow).evidence == ""
