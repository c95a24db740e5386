from collections import Counter
from itertools import accumulate, islice
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_wine
from sklearn.tree import DecisionTreeClassifier, export_graphviz

import dtlearn as dt
from dtlearn.tutor import catalogue
from tests.tutor.kit import LessonTests, Sample

WINE = load_wine()
X, y = WINE.data, WINE.target_names[WINE.target]
NAMES = {"feature_names": WINE.feature_names, "class_names": WINE.target_names}


def fitted(criterion="entropy", rows=slice(None), **limits):
    tree = DecisionTreeClassifier(criterion=criterion, random_state=3, **limits)
    return tree.fit(X[rows], y[rows])


def as_students(tree):
    """scikit-learn's tree in the form of lesson 06."""
    arrays = tree.tree_

    def node(i):
        return SimpleNamespace(
            label=tree.classes_[arrays.value[i].argmax()],
            feature=(column := arrays.feature[i] if arrays.feature[i] >= 0 else None),
            threshold=arrays.threshold[i].round(4),
            left=None if column is None else node(arrays.children_left[i]),
            right=None if column is None else node(arrays.children_right[i]),
        )

    return SimpleNamespace(root=node(0))


def recounting(labels, wanted):
    return [labels[: i + 1].count(wanted) for i in range(len(labels))]


def by_index(labels, wanted):
    counts = [0]
    for i in range(len(labels)):
        counts.append(counts[-1] + (labels[i] == wanted))
    return counts[1:]


TABLES = {
    "wine-tied-features": {
        "right": ["Magnesium", "alcalinity_of_ash", "malic_acid", "alcohol"],
        "one-side-only": ["malic_acid", "magnesium"],
        "misses-ties": ["alcohol"],
        "misses-ties as one word": "Alcohol",
        "value-in-the-middle": ["alcohol", "ash"],
        "not-a-choice": ["alcohol", "malic acid"],
    },
    "wine-leaf-probability": {
        "right": "1/11",
        "counts-for-proportions": 4,
        "other-class": 0.909,
        "other-class with no rows": 0,
        "wrong-leaf": 54 / 57,
        "wrong-leaf on the left": 1,
        "stops-above-leaf": 58 / 101,
        "stops-above-leaf at the root": 62 / 142,
        "wrong-total": 4 / 62,
        "wrong-total of all wines": 4 / 142,
        "wrong-total as odds": 4 / 40,
    },
    "wine-confusion": {
        "right": 0.556,
        "matrix-transposed": 5 / 5,
        "wrong-total": 5 / 36,
        "wrong-total as odds": 5 / 4,
        "error-rate": 4 / 9,
        "counts-for-proportions": 5,
        "accuracy-for-recall": 0.861,
    },
    "wine-importance": {
        "right": 18.9 / (90.3 + 18.9 + 72.0),
        "unweighted-mean": 0.461 / (0.636 + 0.461 + 0.713),
        "gain-for-importance": 0.461,
        "gain-for-importance times rows": 41 * 0.461,
        "wrong-total": 41 / 142 * 0.461,
        "wrong-total of rows": 41 * 0.461 / 284,
        "counts-splits": 1 / 3,
        "missing-brackets": 18.9 / 90.3 + 18.9 + 72.0,
        "missing-brackets anywhere": 41 * 0.461 / 142 * 0.636 + 41 * 0.461 + 101 * 0.713,
        "wrong-total of the others": 18.9 / (90.3 + 72.0),
        "counts-splits by rows": 41 / 284,
        "percentage": 10.4,
        "other": 50,
    },
    "running-count": {
        "right": by_index,
        "right with NumPy": lambda labels, wanted: np.cumsum(np.array(labels) == wanted),
        "right with pandas": lambda labels, wanted: pd.Series(labels).eq(wanted).cumsum(),
        "right with accumulate": lambda y, wanted: list(accumulate(int(x == wanted) for x in y)),
        "recounts": recounting,
        "recounts with no slice": lambda y, wanted: [
            Counter(islice(y, i + 1))[wanted] for i in range(len(y))
        ],
        "count-lags": lambda labels, wanted: [0, *by_index(labels, wanted)[:-1]],
        "count-resets": lambda labels, wanted: [int(label == wanted) for label in labels],
        "count-resets with =": ("+= 1", "= 1"),
        "count-resets in an else": ("+= 1", "+= 1\n        else: so_far = 0"),
        "count-resets in the list": ("append(so_far)", "append(so_far * (label == wanted))"),
        "skips-other-rows": ("counts.append", "    counts.append"),
        "count-starts-wrong at 1": ("[], 0", "[], 1"),
        "count-starts-wrong with a 0": ("[], 0", "[0], 0"),
        "counts-every-row": ("label == wanted", "label == label"),
        "counts-the-rest": ("==", "!="),
        "stops-in-loop": ("return counts", "    return counts"),
        "count-not-running": ("return counts", "return so_far"),
        "count-not-running in a list": ("    counts.append", "counts.append"),
        "wrong-container": lambda labels, wanted: (labels == wanted).cumsum(),
        "no-return": ("return counts", "counts"),
        "other adding 2": ("+= 1", "+= 2"),
        "exception": ("counts.append(so_far)", "counts += so_far"),
    },
}


TREE = fitted()
LOOKS = {"filled": True, "special_characters": True, "proportion": True, "node_ids": True}
TABLES["wine-own-tree"] = {
    "right": as_students(TREE),
    "not-fitted": SimpleNamespace(fit=print),
    "wrong-type": TREE,
    "wrong-type as a node": SimpleNamespace(is_leaf=print),
    "gini-for-entropy": as_students(fitted("gini")),
    "gini-for-entropy with a limit": as_students(fitted("gini", max_depth=2)),
    "stops-early": as_students(fitted(max_depth=2)),
    "other": as_students(fitted(rows=slice(0, None, 3))),
    "other as predictions": y,
}
TABLES["wine-export"] = {
    "right": export_graphviz(TREE, **NAMES, rounded=True),
    "right with other looks": export_graphviz(TREE, **NAMES, **LOOKS),
    "right with special characters": export_graphviz(TREE, **NAMES, special_characters=True),
    "wrong-type": None,
    "no-feature-names": export_graphviz(TREE, class_names=WINE.target_names),
    "no-class-names": export_graphviz(TREE, feature_names=WINE.feature_names),
    "names-out-of-order": export_graphviz(TREE, **NAMES | {"class_names": y[[70, 0, 140]]}),
    "other with every row's label": export_graphviz(TREE, **NAMES | {"class_names": y}),
    "other with numbered classes": export_graphviz(TREE, **NAMES | {"class_names": True}),
    "other tree": export_graphviz(fitted("gini"), **NAMES),
}


def any_labels(rng):
    classes = [["x", "yy", "y"], [0, 1, 5]][rng.integers(2)]
    return rng.choice(classes, rng.integers(1, 50)).tolist(), classes[rng.integers(3)]


class TestChecks(LessonTests):
    lesson = "07"
    samples = {"running-count": Sample(any_labels)}

    @pytest.fixture(autouse=True, scope="class")
    @classmethod
    def answers_with_files(cls, tmp_path_factory):
        folder, text = tmp_path_factory.mktemp("saved"), tmp_path_factory.mktemp("text")
        dt.draw(export_graphviz(TREE, **NAMES)).save(folder / "wine.pdf")
        (text / "wine.pdf").write_text("digraph Tree {}", encoding="utf-8")
        files = {
            "right": folder / "wine.pdf",
            "other-file-name": "wine.png",
            "not-saved": str(folder / "elsewhere" / "wine.pdf"),
            "not-saved as a PDF": text / "wine.pdf",
        }
        cls.answers = TABLES | {"wine-pdf": files}


def test_a_running_count_that_recounts_is_not_used():
    assert not catalogue.find("running-count").passes(recounting)
