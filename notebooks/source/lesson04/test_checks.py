from collections import Counter

import pytest

import dtlearn as dt

DAYS = dt.load("baseball")
*FEATURES, TARGET = DAYS.columns


def children(tree):
    [branches] = tree.values()
    return list(branches.values())


def leaf_counters():
    def recursive(leaf=1, own=0, keep=slice(None)):
        def count(tree):
            return leaf if isinstance(tree, str) else own + sum(map(count, children(tree)[keep]))

        return count

    def never_stops(tree):
        return sum(map(never_stops, children(tree)))

    return {
        "right": recursive(),
        "counts-nodes": recursive(own=1),
        "wrong-base-case": recursive(leaf=0),
        "one-branch-only": recursive(keep=slice(1)),
        "no-recursion": lambda tree: 1 if isinstance(tree, str) else len(children(tree)),
        "no-base-case": never_stops,
    }


def choosers(paper):
    def gain(table, name, target):
        pairs = Counter(zip(table[name], table[target], strict=True))
        counts = [[pairs[v, y] for y in set(table[target])] for v in set(table[name])]
        return round(paper.gain(counts)["right"], 9)

    def best(table, features, target):
        return sorted(features, key=lambda name: gain(table, name, target))[-1]

    return {
        "right": best,
        "gain-for-feature": lambda t, f, y: gain(t, best(t, f, y), y),
        "ignores-table": lambda t, f, y: best(DAYS, f, y),
        "compares-names": lambda t, f, y: sorted(f)[-1],
        "lowest-gain": lambda t, f, y: min(f, key=lambda name: gain(t, name, y)),
        "stops-at-zero-gain": lambda t, f, y: best(t, f, y) if gain(t, best(t, f, y), y) else None,
    }


def id3_without_narrowing(table, features, target):
    if len(set(table[target])) == 1 or not features:
        return max(sorted(table[target]), key=list(table[target]).count)
    best = max(features[::-1], key=lambda name: dt.information_gain(table[name], table[target]))
    others = [name for name in features if name != best]
    return {best: {v: id3_without_narrowing(table, others, target) for v in set(table[best])}}


def id3_with_the_same_features(table, features, target):
    if len(set(table[target])) == 1 or not features:
        return table[target].iloc[0]
    best = max(features, key=lambda name: table[name].nunique())
    parts = table.groupby(best)
    return {best: {v: id3_with_the_same_features(rows, features, target) for v, rows in parts}}


def drawer(fault):
    def add_tree(graph, tree, name):
        if isinstance(tree, str):
            graph.node(name, label=tree)
            return graph
        [(feature, branches)] = tree.items()
        graph.node(name, feature, color="grey")
        for value in list(branches)[: 1 if fault == "missing-branch" else None]:
            child = value if fault == "shared-node-name" else f"{value}/{name}"
            ends = (child, name) if fault == "edge-reversed" else (name, child)
            ends = (feature, child) if fault == "edge-by-text" else ends
            graph.edge(*ends, None if fault == "unlabelled-branch" else value)
            if fault != "no-recursion":
                add_tree(graph, branches[value], child)
        return None if fault == "no-return" else graph

    return add_tree


def rule_lists():
    right = [
        ({"Wind": "Strong", "Outlook": "Rain"}, "No"),
        ({"Wind": "Weak", "Outlook": "Rain"}, "Yes"),
        ({"Humidity": "Normal", "Outlook": "Sunny"}, "Yes"),
        ({"Humidity": "High", "Outlook": "Sunny"}, "No"),
        ({"Outlook": "Overcast"}, "Yes"),
    ]
    return {
        "right": right,
        "rules-clash": [*right, ({"Outlook": "Rain", "Humidity": "High"}, "No")],
        "rules-gap": right[1:],
        "rule-wrong-label": [(right[0][0], "Yes"), *right[1:]],
        "rules-not-the-tree": [(dict(day[FEATURES]), day[TARGET]) for _, day in DAYS.iterrows()],
        "wrong-type spelling": [({"Outlook": "Rainy"}, "No")],
        "wrong-type form": ["IF Overcast THEN Yes"],
    }


def test_lesson(verify, paper):
    faults = """right unlabelled-branch no-recursion missing-branch shared-node-name edge-reversed
        edge-by-text no-return"""
    verify(
        {
            "id3-sunny-temperature": paper.gain([[2, 0], [1, 1], [0, 1]], root=[5, 9])
            | {"right cut short": 0.570, "parent-for-gain": 0.971},
            "id3-rain-humidity": paper.gain([[1, 1], [1, 2]], root=[5, 9])
            | {
                "right cut short": 0.019,
                "parent-for-gain": 0.971,
                "brackets-dropped": paper.H([2, 3]) - 2 / 5 + 3 / 5 * paper.H([1, 2]),
            },
            "id3-next-questions": {
                "right": {"Rain": "wind", "Sunny": "humidity"},
                "feature-reused": {"Sunny": "Humidity", "Rain": "Outlook"},
                "not-best-split": {"Sunny": "Temperature", "Rain": "Wind"},
                "not-best-split 2": {"Sunny": "Humidity", "Rain": "Humidity"},
                "other": {"Sunny": "High", "Rain": "Wind"},
            },
            "id3-count-leaves": leaf_counters(),
            "id3-best-feature": choosers(paper),
            "id3-function": paper.id3()
            | {
                "ignores-table": id3_without_narrowing,
                "no-base-case": id3_with_the_same_features,
                "ignores-table by name": lambda table, features, target: DAYS[target].mode()[0],
                "majority-of-table": lambda table, features, target: table.mode()[0],
                "majority-of-table name": lambda table, features, target: target.mode()[0],
            },
            "id3-drawing": {fault: drawer(fault) for fault in faults.split()},
            "id3-failing-days": {
                "right": "d14, d11, d9, d6, d4",
                "rules-gap": ["D4", "D6", "D14"],
                "rules-clash": ["D6", "D9", "D11"],
                "rule-wrong-label": ["D4", "D9", "D11", "D14"],
                "other": ["D1", "D6"],
            },
            "id3-repair-rules": rule_lists(),
        }
    )


def fewest_leaves(table, first, features):
    if table[TARGET].nunique() == 1:
        return 1
    others = [name for name in features if name != first]
    return sum(
        min(fewest_leaves(rows, name, others) for name in others or [None])
        for _, rows in table.groupby(first)
    )


@pytest.mark.parametrize(("root", "leaves"), [("Outlook", 5), ("Humidity", 8)])
def test_the_leaf_counts_that_the_lesson_quotes_are_the_fewest(root, leaves):
    assert fewest_leaves(DAYS, root, FEATURES) == leaves
