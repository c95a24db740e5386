"""Right and wrong answers worked as a student would, with none of dtlearn's arithmetic.

Each function from `impurity` on returns one exercise's table for `LessonTests.answers`.
"""

from functools import wraps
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


def distinct(worked):
    """Leave out each slip that gives the right answer on these counts."""

    @wraps(worked)
    def table(*args, **keywords):
        found = worked(*args, **keywords)
        return {k: x for k, x in found.items() if k == "right" or abs(x - found["right"]) > 1e-9}

    return table


@distinct
def impurity(counts, criterion="entropy", feature=None):
    """`feature` is the value counts of a column that might be counted by mistake."""
    table = {kind: formula(counts) for kind, formula in FORMULAS[criterion].items()}
    if criterion == "entropy":
        table["logs-unweighted"] = sum(log(sum(counts) / c, 2) for c in counts if c)
    if feature:
        table["feature-entropy"] = FORMULAS[criterion]["right"](feature)
    return table


@distinct
def remainder(branches, criterion="entropy", root=None):
    """One list of class counts a branch, with the classes in sorted order (No, Yes)."""
    rows, right = np.sum(branches), FORMULAS[criterion]["right"]
    table = {
        kind: sum(sum(branch) / rows * formula(branch) for branch in branches)
        for kind, formula in FORMULAS[criterion].items()
    }
    table["unweighted-sum"] = sum(map(right, branches))
    table["unweighted-mean"] = np.mean([right(branch) for branch in branches])
    largest = max(sum(branch) / rows * right(branch) for branch in branches)
    table["branch-left-out"] = table["right"] - largest
    table["gain-for-remainder"] = right(np.sum(branches, axis=0)) - table["right"]
    if root:
        table["whole-table-weights"] = sum(sum(b) / sum(root) * right(b) for b in branches)
    return table


@distinct
def gain(branches, criterion="entropy", root=None):
    formulas, node = FORMULAS[criterion], np.sum(branches, axis=0).tolist()
    after, right = remainder.__wrapped__(branches, criterion, root), formulas["right"]
    del after["gain-for-remainder"]
    table = {}
    for kind, value in after.items():
        in_branches_only = kind in ("minus-dropped", "one-minus-gini") or kind not in formulas
        table[kind] = (right if in_branches_only else formulas[kind])(node) - value
    table["remainder-for-gain"] = after["right"]
    table["subtraction-reversed"] = after["right"] - right(node)
    if criterion == "entropy":
        table["feature-entropy"] = H(np.sum(branches, axis=1)) - after["right"]
    table["feature-entropy alone"] = right(np.sum(branches, axis=1))
    if root:
        table["root-impurity"] = right(root) - after["right"]
    return table


@distinct
def split_information(branches):
    table = impurity.__wrapped__(np.sum(branches, axis=1).tolist())
    del table["one-class-only"], table["logs-unweighted"]
    return table | {"label-entropy": H(np.sum(branches, axis=0))}


@distinct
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
