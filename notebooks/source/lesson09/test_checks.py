import numpy as np

NEW_FEATURE = {
    "right as a ratio": lambda table: table["Spending"] / table["Income"],
    "right as a mask": lambda table: table["Income"] > table["Spending"],
    "right as a list": lambda table: [spent - earned for earned, spent in table.to_numpy()],
    "feature-hides-boundary sum": lambda table: table["Income"] + table["Spending"],
    "feature-hides-boundary product": lambda table: table["Income"] * table["Spending"],
    "feature-hides-boundary distance": lambda table: abs(table["Spending"] - table["Income"]),
    "feature-hides-boundary level": lambda table: table["Income"] >= table["Spending"],
    "feature-hides-boundary level turned round": lambda table: table["Income"] < table["Spending"],
    "if-on-a-column": lambda table: 1 if table["Income"] > table["Spending"] else 0,
    "wrong-type generator": lambda table: (a - b for a, b in table.to_numpy()),
    "hard-coded": lambda table: np.arange(200),
    "rescales-one-feature": lambda table: table["Income"] / 1000,
    "wrong-type": lambda table: table.assign(New=table["Income"] - table["Spending"]),
    "other": lambda table: table["Income"] - 3 * table["Spending"],
}


def scores(tree, X, y, column, shuffled):
    """The accuracy before shuffling, and after."""
    spoilt = X.drop(columns=column)
    spoilt.insert(0, column, shuffled)
    return np.array([np.mean(tree.predict(table) == y) for table in (X, spoilt)])


def in_place(tree, X, y, column, shuffled):
    before = tree.score(X, y)
    X[column] = shuffled
    return before - tree.score(X, y)


def refits(tree, X, y, column, shuffled):
    before, X = tree.score(X, y), X.copy()
    X[column] = shuffled
    return before - tree.fit(X, y).score(X, y)


ACCURACY_DROP = {
    "right": lambda *args: scores(*args) @ [1, -1],
    "subtraction-reversed": lambda *args: scores(*args) @ [-1, 1],
    "drop-made-positive": lambda *args: abs(scores(*args) @ [1, -1]),
    "score-for-drop": lambda *args: scores(*args)[1],
    "drop-from-perfect": lambda *args: 1 - scores(*args)[1],
    "scores-training-rows": refits,
    "same-table-twice": lambda tree, X, y, column, _: tree.score(X, y) - tree.score(X.copy(), y),
    "changes-input": in_place,
}


def walk_with(goes_right, recursive=True):
    def walk(node, row):
        if isinstance(node, str):
            return node
        child = node["right" if goes_right(row[node["feature"]] - node["threshold"]) else "left"]
        return walk(child, row) if recursive else child

    return walk


WALK = {
    "right": walk_with(lambda excess: excess > 0),
    "strict-less-than": walk_with(lambda excess: excess >= 0),
    "one-step-only": walk_with(lambda excess: excess > 0, recursive=False),
    "one-step-only and <": walk_with(lambda excess: excess >= 0, recursive=False),
    "one-step-only twice over": lambda node, row: WALK["one-step-only"](
        WALK["one-step-only"](node, row), row
    ),
    "sides-swapped": walk_with(lambda excess: excess <= 0),
}


def sharing_its_list(id3):
    def shares(table, features, target):
        tree = id3(table, features, target)
        if isinstance(tree, dict):
            features.remove(*tree)
        return tree

    return shares


def test_lesson(verify, paper):
    id3 = paper.id3()
    verify(
        {
            "split-information-outlook": paper.split_information([[3, 2], [0, 4], [2, 3]])
            | {"branches-taken-equal": 1.585, "branches-taken-equal to five days": 1.592},
            "gain-ratio-outlook": paper.ratio([[3, 2], [0, 4], [2, 3]])
            | {"other-features-number": 0.247 / 3.807, "other-features-number gain": 0.94 / 1.577},
            "smaller-than-greedy": {
                "right": ("d", "a"),
                "trusts-highest-gain": ["C", "D"],
                "zero-gain-assumed-useful": ["A", "B"],
                "wrong-type": ["A", "B", "D"],
            },
            "diagonal-feature": NEW_FEATURE,
            "flips-that-change-root": {
                "right": {"D13", "D12", "D7", "D6", "d3"},
                "right as text": "D3, D6, D7, D12, D13",
                "any-change-for-root": ["D1", "D3", "D6", "D7", "D12", "D13"],
                "stops-looking": ["D3", "D6"],
                "stops-looking as text": "D3, D6",
                "other": [],
                "wrong-type": [3, 6, 7, 12, 13],
            },
            "shuffle-drop-function": ACCURACY_DROP,
            "awkward-parcels": {
                "right": np.array(["late", "late", "on time", "on time"]),
                "missing-misrouted number": ["On time", "Late", "On time", "On time"],
                "missing-misrouted category": ["Late", "On time", "On time", "On time"],
                "missing-misrouted unasked": ["Late", "Late", "On time", "Late"],
                "unseen-as-missing": ["Late", "Late", "Late", "On time"],
                "other": ["Late", "Late"],
            },
            "bug-hunt-walk": WALK,
            "bug-hunt-id3": id3 | {"changes-input": sharing_its_list(id3["right"])},
        }
    )
