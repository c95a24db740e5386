from collections import Counter
from math import log2

import numpy as np
import pandas as pd

import dtlearn as dt
from tests.tutor import paper
from tests.tutor.kit import LessonTests, Sample

OUTLOOK = [[3, 2], [0, 4], [2, 3]]


def any_households(rng):
    income = rng.integers(1000, 5000, 40)
    spending = np.maximum(income + rng.choice([-900, -40, -1, 0, 1, 40, 900], 40), 500)
    return (pd.DataFrame({"Income": income, "Spending": spending}),)


def separates(new_feature, table):
    column, saves = np.array(new_feature(table)), np.array(table["Income"] > table["Spending"])
    return column[saves].min() > column[~saves].max() or column[saves].max() < column[~saves].min()


NEW_FEATURE = {
    "right as a ratio": lambda table: table["Spending"] / table["Income"],
    "right as a mask": lambda table: table["Income"] > table["Spending"],
    "right as text": lambda table: np.where(table["Income"] > table["Spending"], "Yes", "No"),
    "right as a list": lambda table: [spent - earned for earned, spent in table.to_numpy()],
    "feature-hides-boundary sum": lambda table: table["Income"] + table["Spending"],
    "feature-hides-boundary mean": lambda table: table.mean(axis=1),
    "feature-hides-boundary product": lambda table: table["Income"] * table["Spending"],
    "feature-hides-boundary distance": lambda table: abs(table["Spending"] - table["Income"]),
    "feature-hides-boundary square": lambda table: (table["Spending"] - table["Income"]) ** 2,
    "feature-hides-boundary level": lambda table: table["Income"] >= table["Spending"],
    "feature-hides-boundary level turned round": lambda table: table["Income"] < table["Spending"],
    "feature-hides-boundary level by //": lambda table: table["Income"] // table["Spending"],
    "exception from if": lambda table: 1 if table["Income"] > table["Spending"] else 0,
    "reads-notebook": ('table["Income"] - table', 'money["Income"] - money'),
    "rescales-one-feature": lambda table: table["Income"] / 1000,
    "rescales-one-feature turned round": lambda table: 3000 - table["Spending"],
    "wrong-type table": lambda table: table.assign(New=table["Income"] - table["Spending"]),
    "wrong-type number": lambda table: (table["Income"] - table["Spending"]).mean(),
    "other generator": lambda table: (a - b for a, b in table.to_numpy()),
    "other with a slant": lambda table: table["Income"] - 1.01 * table["Spending"],
    "other rounded": lambda table: (table["Income"] - table["Spending"]).round(-1),
}


def any_shuffle(rng):
    X = pd.DataFrame({"p": rng.random(40), "q": rng.choice(["u", "v"], 40), "r": rng.random(40)})
    y = np.where((X["q"] == "u") + X["p"] + rng.random(40) > 1.5, "Pass", "Fail")
    column = "pqr"[rng.integers(3)]
    return dt.DecisionTree().fit(X[20:], y[20:]), X[:20], y[:20], column, X[column].to_numpy()[20:]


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
    "right from predictions": lambda *args: scores(*args) @ [1, -1],
    "right from error rates": lambda *args: (1 - scores(*args)) @ [-1, 1],
    "right with loc": ("spoilt[column]", "spoilt.loc[:, column]"),
    "subtraction-reversed": lambda *args: scores(*args) @ [-1, 1],
    "drop-made-positive": lambda *args: abs(scores(*args) @ [1, -1]),
    "drop-made-positive by max": lambda *args: max(scores(*args) @ [1, -1], 0),
    "score-for-drop": lambda *args: scores(*args)[1],
    "one-score-only": lambda *args: scores(*args)[0],
    "drop-from-perfect": lambda *args: 1 - scores(*args)[1],
    "divides-for-drop": lambda *args: 1 - scores(*args)[1] / scores(*args)[0],
    "percentage": lambda *args: scores(*args) @ [100, -100],
    "scores-training-rows": refits,
    "scores-training-rows from the start": ("spoilt = X", "tree.fit(X, y); spoilt = X"),
    "name-in-quotes": ("spoilt[column]", "spoilt['column']"),
    "hard-coded with one table twice": ("score(spoilt", "score(X"),
    "changes-input": in_place,
    "changes-input with no copy": ("X.copy()", "X"),
    "rounded-early": lambda *args: round(scores(*args) @ [1, -1], 3),
    "other shuffling again": ("= shuffled", "= shuffled[::-1]"),
    "other with the first column": ("spoilt[column] = shuffled", "spoilt['a'] = range(len(X))"),
}


def any_walk(rng):
    def grown(depth):
        if not depth or rng.random() < 0.15:
            return f"leaf {rng.integers(1000)}"
        node = {"feature": "pq"[rng.integers(2)], "threshold": rng.integers(8) / 4}
        return node | {"left": grown(depth - 1), "right": grown(depth - 1)}

    return grown(5), {name: rng.integers(8) / 4 for name in "pq"}


def walk_with(goes_right, recursive=True):
    def walk(node, row):
        if isinstance(node, str):
            return node
        child = node["right" if goes_right(row[node["feature"]] - node["threshold"]) else "left"]
        return walk(child, row) if recursive else child

    return walk


WHILE = "while isinstance(node, dict):"
WALK = {
    "right by recursion": walk_with(lambda excess: excess > 0),
    "right until text": (WHILE, "while type(node) is not str:"),
    "right by index": (
        'node["left"] if goes_left else node["right"]',
        'node[["right", "left"][goes_left]]',
    ),
    "strict-less-than": walk_with(lambda excess: excess >= 0),
    "one-step-only": walk_with(lambda excess: excess > 0, recursive=False),
    "one-step-only and <": walk_with(lambda excess: excess >= 0, recursive=False),
    **{
        f"one-step-only {steps} times with {test}": (
            *(WHILE, f"for _ in range({steps}):\n        if type(node) is str: break"),
            *("<=", test),
        )
        for steps in (2, 3)
        for test in ("<", "<=")
    },
    "sides-swapped": walk_with(lambda excess: excess <= 0),
    "sides-swapped for one step": ("while", "if", "<=", ">="),
    "wrong-comparison": ("<=", "=="),
    "other with 1 added": ('<= node["threshold"]', '< node["threshold"] + 1'),
    "exception with no test for a leaf": lambda node, row: node["left"]["left"],
}


def any_table(rng):
    rows, features = rng.integers(1, 20), rng.permutation(list("PQRS"))[: rng.integers(1, 5)]
    table = {name: rng.choice(list("uvw")[: rng.integers(1, 4)], rows) for name in "PyQRS"}
    return pd.DataFrame(table), features.tolist(), "y"


def is_id3(tree, table, features, target):
    votes = Counter(table[target])
    if len(votes) == 1 or not features:
        return votes[tree] == max(votes.values())
    ((best, branches),) = tree.items()
    gains = {name: dt.information_gain(table[name], table[target]) for name in features}
    others, parts = [name for name in features if name != best], dict(iter(table.groupby(best)))
    right = gains[best] > max(gains.values()) - 1e-9 and parts.keys() == branches.keys()
    return right and all(is_id3(branches[v], parts[v], others, target) for v in parts)


GAIN, BEST = "dt.information_gain(table[feature], labels)", "max(gains, key=gains.get)"
LEAF, CALL = "labels.mode()[0]", "id3(rows, rest, target)"
REST = "[feature for feature in features if feature != best]"
WITH_ABOVE = "features, target):", "features, target, above=None):"
ZERO_GAIN = "    rest =", "    if gains[best] == 0:\n        return majority\n    rest ="
ONE_LIST = REST, "features; features.remove(best)"
ID3 = {
    "right with a copied list": (REST, "list(features); rest.remove(best)"),
    "right with other ties": (BEST, "max(reversed(gains), key=gains.get)"),
    "right with value_counts": (LEAF, "labels.value_counts().idxmax()"),
    "right stopping at equal rows": ("not features", "len({*zip(*map(table.get, features))}) < 2"),
    "changes-input with both bugs": (*ZERO_GAIN, *ONE_LIST),
    "changes-input": ONE_LIST,
    "stops-at-zero-gain": ZERO_GAIN,
    "shared-feature-list": (
        *WITH_ABOVE,
        *(REST, "features if above else list(features); rest.remove(best)"),
        *(CALL, "id3(rows, rest, target, True)"),
    ),
    "no-base-case": (REST, "features"),
    "ranks-once": (
        *WITH_ABOVE,
        *(BEST, "max(features, key=(above or gains).get)"),
        *(CALL, "id3(rows, rest, target, above or gains)"),
    ),
    "inherited-majority of the parent": (
        *WITH_ABOVE,
        *("return majority", "return majority if labels.nunique() == 1 else above"),
        *(CALL, "id3(rows, rest, target, majority)"),
    ),
    "inherited-majority of the table": (
        *WITH_ABOVE,
        *("return majority", "return majority if features else above"),
        *(CALL, "id3(rows, rest, target, above or majority)"),
    ),
    "lowest-gain": ("max(", "min("),
    "ratio-for-gain": ("information_gain", "gain_ratio"),
    "gini-for-entropy": (
        GAIN,
        "-sum(len(y) * dt.gini(y) for _, y in labels.groupby(table[feature]))",
    ),
    "unweighted-mean": (GAIN, "-labels.groupby(table[feature]).apply(dt.entropy).mean()"),
    "compares-names": (BEST, "max(gains)"),
    "first-feature": (BEST, "features[0]"),
    "last-feature": (BEST, "features[-1]"),
    "wrong-majority first row": (LEAF, "labels.iloc[0]"),
    "wrong-majority last row": (LEAF, "labels.iloc[-1]"),
    "wrong-majority rarest": (LEAF, "labels.value_counts().idxmin()"),
    "wrong-majority min": (LEAF, "labels.min()"),
    "wrong-majority max": (LEAF, "labels.max()"),
    "series-for-label": (LEAF, "labels.mode()"),
    "splits-pure-node": ("labels.nunique() == 1 or ", ""),
    "needs-both-rules": (" or not", " and not"),
    "nothing-to-split": (" or not features", ""),
    "stops-early always": ("not features", "features"),
    "stops-early by one feature": ("not features", "len(features) < 2"),
    "no-recursion": (REST, "[]"),
    "no-recursion below two levels": (
        *WITH_ABOVE,
        CALL,
        "id3(rows, [] if above else rest, target, 1)",
    ),
    "ignores-table": (CALL, "id3(table, rest, target)"),
    "wrong-feature-dropped": (REST, "features[1:]"),
    "one-branch-only": ("table.groupby(best)", "list(table.groupby(best))[:1]"),
    "feature-not-named": ("{best: {", "{", "}}", "}"),
    "ignores-features": ("table[target]", "table.iloc[:, -1]"),
    "other keeping only the used feature": ("!= best", "== best and len(features) > 1"),
    "exception with labels[0]": lambda table, features, target: table[target].iloc[1:][0],
}


class TestChecks(LessonTests):
    lesson = "09"
    samples = {
        "diagonal-feature": Sample(any_households, separates, size=30),
        "shuffle-drop-function": Sample(any_shuffle, size=20),
        "bug-hunt-walk": Sample(any_walk),
        "bug-hunt-id3": Sample(any_table, lambda id3, *args: is_id3(id3(*args), *args), size=25),
    }
    answers = {
        "split-information-outlook": paper.split_information(OUTLOOK)
        | {
            "branches-taken-equal": 1.585,
            "branches-taken-equal to five days": 1.592,
            "branch-left-out": 5 / 14 * log2(14 / 5) + 4 / 14 * log2(14 / 4),
        },
        "gain-ratio-outlook": paper.ratio(OUTLOOK)
        | {
            "ratio-upside-down from rounded numbers": 1.577 / 0.247,
            "other-features-number": 0.247 / 3.807,
            "other-features-number gain": 0.94 / 1.577,
            "other-features-number twice": 0.94 / 3.807,
            "wrong-operation": 0.247 * 1.577,
        },
        "smaller-than-greedy": {
            "right": ("d", "a"),
            "trusts-highest-gain": ["C", "D"],
            "trusts-highest-gain with B": ["B", "C"],
            "zero-gain-assumed-useful": ["A", "B"],
            "wrong-type": ["A", "B", "D"],
            "not-a-choice": ["A", "E"],
        },
        "diagonal-feature": NEW_FEATURE,
        "flips-that-change-root": {
            "right": {"D13", "D12", "D7", "D6", "d3"},
            "right as text": "D3, D6, D7, D12, D13",
            "counts-the-rest": [f"D{day}" for day in (1, 2, 4, 5, 8, 9, 10, 11, 14)],
            "any-change-for-root": ["D1", "D3", "D6", "D7", "D12", "D13"],
            "stops-looking": ["D3", "D6"],
            "stops-looking as text": "D3, D6",
            "other": [],
            "not-a-choice": [3, 6, 7, 12, 13],
        },
        "shuffle-drop-function": ACCURACY_DROP,
        "awkward-parcels": {
            "right": np.array(["late", "late", "on time", "on time"]),
            "missing-misrouted number": ["On time", "Late", "On time", "On time"],
            "missing-misrouted category": ["Late", "On time", "On time", "On time"],
            "missing-misrouted unasked": ["Late", "Late", "On time", "Late"],
            "missing-misrouted twice": ["On time"] * 4,
            "unseen-as-missing": ["Late", "Late", "Late", "On time"],
            "not-a-choice": ["Late", "Late", "On tme", "On time"],
            "other": ["Late", "Late"],
        },
        "bug-hunt-walk": WALK,
        "bug-hunt-id3": ID3,
    }
