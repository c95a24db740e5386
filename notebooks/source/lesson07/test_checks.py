from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.datasets import load_wine
from sklearn.tree import DecisionTreeClassifier, export_graphviz

import dtlearn as dt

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
    },
    "wine-leaf-probability": {
        "right": "1/11",
        "counts-for-proportions": 4,
        "other-class": 0.909,
        "other-class with no rows": 0,
        "wrong-leaf": 54 / 57,
        "wrong-leaf on the left": 1,
        "stops-above-leaf": 58 / 101,
        "wrong-total": 4 / 62,
        "wrong-total as odds": 4 / 40,
    },
    "wine-confusion": {
        "right": 0.556,
        "matrix-transposed": 5 / 5,
        "wrong-total": 5 / 36,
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
        "percentage": 10.4,
    },
    "running-count": {
        "right": by_index,
        "right with NumPy": lambda labels, wanted: np.cumsum(np.array(labels) == wanted),
        "recounts": recounting,
        "count-lags": lambda labels, wanted: [0, *by_index(labels, wanted)[:-1]],
        "count-resets": lambda labels, wanted: [int(label == wanted) for label in labels],
        "skips-other-rows": lambda labels, wanted: list(range(1, labels.count(wanted) + 1)),
        "wrong-type": lambda labels, wanted: labels.count(wanted),
    },
}


@pytest.fixture
def files(tmp_path):
    dt.draw(export_graphviz(fitted(), **NAMES)).save(tmp_path / "wine.pdf")
    (tmp_path / "text").mkdir()
    (tmp_path / "text" / "wine.pdf").write_text("digraph Tree {}", encoding="utf-8")
    return {
        "right": tmp_path / "wine.pdf",
        "other-file-name": "wine.png",
        "not-saved": str(tmp_path / "elsewhere" / "wine.pdf"),
        "not-saved as a PDF": tmp_path / "text" / "wine.pdf",
    }


def test_lesson(verify, files):
    tree = fitted()
    trees = {
        "right": as_students(tree),
        "not-fitted": SimpleNamespace(fit=print),
        "wrong-type": tree,
        "gini-for-entropy": as_students(fitted("gini")),
        "stops-early": as_students(fitted(max_depth=2)),
        "other": as_students(fitted(rows=slice(0, None, 3))),
    }
    looks = {"filled": True, "special_characters": True, "proportion": True, "node_ids": True}
    exports = {
        "right": export_graphviz(tree, **NAMES, rounded=True),
        "right with other looks": export_graphviz(tree, **NAMES, **looks),
        "wrong-type": None,
        "no-feature-names": export_graphviz(tree, class_names=WINE.target_names),
        "no-class-names": export_graphviz(tree, feature_names=WINE.feature_names),
        "names-out-of-order": export_graphviz(tree, **NAMES | {"class_names": y[[70, 0, 140]]}),
        "other": export_graphviz(fitted("gini"), **NAMES),
    }
    verify(TABLES | {"wine-own-tree": trees, "wine-export": exports, "wine-pdf": files})
