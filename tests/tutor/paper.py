"""Right and wrong answers worked as a student would, with none of dtlearn's arithmetic.

Each public function returns one exercise's table for `verify`.
"""

from collections import Counter
from dataclasses import dataclass
from math import e, log

import numpy as np


def H(counts, base=2):
    return sum(c / sum(counts) * log(sum(counts) / c, base) for c in counts if c)


def G(counts):
    return sum(c / sum(counts) * (1 - c / sum(counts)) for c in counts)


FORMULAS = {
    "entropy": {
        "right": H,
        "natural-log": lambda counts: H(counts, e),
        "base-10-log": lambda counts: H(counts, 10),
        "minus-dropped": lambda counts: -H(counts),
        "one-class-only": lambda n: n[0] / sum(n) * log(sum(n) / n[0], 2) if n[0] else 0,
        "counts-for-proportions": lambda counts: -sum(c * log(c, 2) for c in counts if c),
        "gini-for-entropy": G,
    },
    "gini": {
        "right": G,
        "entropy-for-gini": H,
        "one-minus-gini": lambda counts: sum((c / sum(counts)) ** 2 for c in counts),
        "one-class-only": lambda counts: 1 - (counts[0] / sum(counts)) ** 2,
        "counts-for-proportions": lambda counts: 1 - sum(c * c for c in counts),
    },
}


def impurity(counts, criterion="entropy", feature=None):
    """`feature` is the value counts of a column that might be counted by mistake."""
    table = {kind: formula(counts) for kind, formula in FORMULAS[criterion].items()}
    if criterion == "entropy":
        table["logs-unweighted"] = sum(log(sum(counts) / c, 2) for c in counts if c)
    if feature:
        table["feature-entropy"] = FORMULAS[criterion]["right"](feature)
    return table


def remainder(branches, criterion="entropy", root=None):
    """One list of class counts a branch, with the classes in sorted order (No, Yes)."""
    rows, right = np.sum(branches), FORMULAS[criterion]["right"]
    table = {
        kind: sum(sum(branch) / rows * formula(branch) for branch in branches)
        for kind, formula in FORMULAS[criterion].items()
    }
    table["unweighted-sum"] = sum(map(right, branches))
    table["unweighted-mean"] = np.mean([right(branch) for branch in branches])
    table["gain-for-remainder"] = right(np.sum(branches, axis=0)) - table["right"]
    if root:
        table["whole-table-weights"] = sum(sum(b) / sum(root) * right(b) for b in branches)
    return table


def gain(branches, criterion="entropy", root=None):
    formulas, node = FORMULAS[criterion], np.sum(branches, axis=0).tolist()
    after, right = remainder(branches, criterion, root), formulas["right"]
    del after["gain-for-remainder"]
    table = {}
    for kind, value in after.items():
        in_branches_only = kind in ("minus-dropped", "one-minus-gini") or kind not in formulas
        table[kind] = (right if in_branches_only else formulas[kind])(node) - value
    table["remainder-for-gain"] = after["right"]
    table["subtraction-reversed"] = after["right"] - right(node)
    if criterion == "entropy":
        table["feature-entropy"] = H(np.sum(branches, axis=1)) - after["right"]
    if root:
        table["root-impurity"] = right(root) - after["right"]
    return table


def split_information(branches):
    table = impurity(np.sum(branches, axis=1).tolist())
    del table["one-class-only"], table["logs-unweighted"]
    return table | {"label-entropy": H(np.sum(branches, axis=0))}


def ratio(branches):
    top, sizes = gain(branches)["right"], np.sum(branches, axis=1)
    return {
        "right": top / H(sizes),
        "gain-for-ratio": top,
        "label-entropy": top / H(np.sum(branches, axis=0)),
        "natural-log": top / H(sizes, e),
        "base-10-log": top / H(sizes, 10),
        "minus-dropped": top / -H(sizes),
        "remainder-for-gain": remainder(branches)["right"] / H(sizes),
        "ratio-upside-down": H(sizes) / top,
    }


def id3_with(fault):
    def id3(table, features, target):
        labels = list(table[target])
        votes = Counter(labels).most_common()
        leaf = votes[-1 if fault == "wrong-majority" else 0][0]
        if len(votes) == 1 and fault != "splits-pure-node":
            return leaf
        if not features and fault != "nothing-to-split":
            return leaf

        def left_over(feature):
            pairs = Counter(zip(table[feature], labels, strict=True))
            groups = [[pairs[v, label] for label in set(labels)] for v in set(table[feature])]
            return round(sum(sum(group) * H(group) for group in groups) / len(labels), 9)

        best = (max if fault == "not-best-split" else min)(reversed(features), key=left_over)
        if fault == "stops-at-zero-gain" and left_over(best) > H([n for _, n in votes]) - 1e-6:
            return leaf
        values = sorted(set(table[best]))[fault == "missing-branch" :]
        rest = [feature for feature in features if feature != best]
        return {best: {v: id3(table[table[best] == v], rest, target) for v in values}}

    return id3


def id3():
    faults = "splits-pure-node stops-at-zero-gain not-best-split wrong-majority missing-branch"
    return {fault: id3_with(fault) for fault in ["right", "nothing-to-split", *faults.split()]}


@dataclass
class Node:
    feature: object = None
    threshold: object = None
    left: object = None
    right: object = None
    label: object = None


def gini(labels):
    return G(list(Counter(labels).values()))


def grow_with(fault):
    splits_made = 0

    def grow(X, y, depth=0, max_depth=None, min_samples_split=2, impurity=gini):
        nonlocal splits_made
        splits_made = splits_made if depth else 0
        leaf = Node(label=Counter(y).most_common()[-1 if fault == "wrong-majority" else 0][0])
        level = {"one-depth-counter": splits_made, "limit-off-by-one": depth + 1}.get(fault, depth)
        if (max_depth is not None or fault == "depth-compared-with-none") and level >= max_depth:
            return leaf
        if len(y) < min_samples_split or (len(set(y)) == 1 and fault != "splits-pure-node"):
            return leaf
        found = []
        for j, column in enumerate(X.T):
            values = sorted(set(column))
            for lower, upper in zip(values, values[1:], strict=False):
                sides = y[column <= lower], y[column > lower]
                score = sum(len(side) * impurity(side) for side in sides) / len(y)
                found.append((round(score, 9), -j, lower, upper))
        if not found and fault != "nothing-to-split":
            return leaf
        score, j, lower, upper = (max if fault == "not-best-split" else min)(found)
        if fault == "stops-at-zero-gain" and score > impurity(y) - 1e-6:
            return leaf
        splits_made += 1
        threshold = {
            "value-for-midpoint": lower,
            "strict-less-than": upper,
            "not-midpoint": lower + 0.01,
            "empty-side": 100,
        }.get(fault, (lower + upper) / 2)
        limits = {
            "depth": depth + (fault != "ignores-max-depth"),
            "max_depth": max_depth,
            "min_samples_split": 2 if fault == "ignores-min-samples-split" else min_samples_split,
            "impurity": gini if fault == "ignores-impurity" else impurity,
        }
        left = (X[:, -j] <= lower) != (fault == "sides-swapped")
        return Node(-j, threshold, *(grow(X[rows], y[rows], **limits) for rows in (left, ~left)))

    return grow


def grow(limits=("max_depth", "min_samples_split", "impurity")):
    faults = """right splits-pure-node stops-at-zero-gain not-best-split wrong-majority empty-side
        value-for-midpoint strict-less-than not-midpoint sides-swapped nothing-to-split """
    by_limit = {
        "max_depth": "ignores-max-depth one-depth-counter limit-off-by-one "
        "depth-compared-with-none",
        "min_samples_split": "ignores-min-samples-split",
        "impurity": "ignores-impurity",
    }
    faults += " ".join(by_limit[limit] for limit in limits)
    return {fault: grow_with(fault) for fault in faults.split()}
