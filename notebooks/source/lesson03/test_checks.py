from collections import Counter
from math import log2

import pandas as pd


def counted(values, labels):
    pairs = Counter(zip(values, labels, strict=True))
    return [[pairs[value, label] for label in sorted(set(labels))] for value in sorted(set(values))]


def gain_functions(paper):
    def with_slip(kind):
        return lambda values, labels: paper.gain(counted(values, labels))[kind]

    def terms(values, labels):
        return [sum(branch) * paper.H(branch) for branch in counted(values, labels)]

    def parent(labels):
        return paper.H(list(Counter(labels).values()))

    right = with_slip("right")
    slips = set(paper.gain([[1, 1]])) - {"one-class-only", "counts-for-proportions"}
    return {kind: with_slip(kind) for kind in slips} | {
        "right with pandas": lambda v, y: paper.gain(
            pd.crosstab(pd.Series(v), pd.Series(y)).to_numpy().tolist()
        )["right"],
        "counts-for-proportions": lambda v, y: parent(y) - sum(terms(v, y)),
        "whole-table-weights": lambda v, y: parent(y) - sum(terms(v, y)) / 14,
        "root-impurity": lambda v, y: 0.940 - sum(terms(v, y)) / len(y),
        "one-branch-only first": lambda v, y: parent(y) - terms(v, y)[0] / len(y),
        "one-branch-only last": lambda v, y: parent(y) - terms(v, y)[-1] / len(y),
        "wrong-type positions": lambda v, y: right([v[i] for i in range(len(v))], y),
        "wrong-type methods": lambda v, y: right(v.tolist(), y),
        "wrong-type masks": lambda v, y: (
            parent(y) - sum(len(y[v == x]) * parent(y[v == x]) for x in set(v)) / len(y)
        ),
        "wrong-type count": lambda v, y: right(v, y) if v.count(next(iter(v))) else 0,
        "wrong-total": lambda v, y: parent(y) - sum(terms(v, y)) / len(set(v)),
        "loops-over-keys": lambda v, y: (
            parent(y) - sum(len(k) * parent(k) for k in set(v)) / len(y)
        ),
        "rounded-early": lambda v, y: round(right(v, y), 3),
        "hard-coded": lambda v, y: 0.247,
    }


def test_lesson(verify, paper):
    outlook = [[3, 2], [0, 4], [2, 3]]
    high, normal, mild, cool = map(paper.H, [[4, 3], [1, 6], [2, 4], [1, 3]])
    before = paper.H([5, 9])
    at_root = {"parent-for-gain": before, "earlier-remainder": 0.048}
    verify(
        {
            "gain-sunny-entropy": paper.impurity([3, 2], feature=[5, 4, 5])
            | {
                "right cut short": 0.970,
                "whole-table-proportions": 2 / 14 * log2(7) + 3 / 14 * log2(14 / 3),
                "root-impurity": 0.940,
                "minus-dropped once": -2 / 5 * log2(2 / 5) + 3 / 5 * log2(3 / 5),
                "counts-as-labels": 1.0,
            },
            "remainder-outlook": paper.remainder(outlook) | {"right rounded": 0.694},
            "gain-outlook": paper.gain(outlook)
            | at_root
            | {"right cut short": 0.246, "counts-as-labels": before - 1},
            "gain-humidity": paper.gain([[4, 3], [1, 6]])
            | at_root
            | {
                "right cut short": 0.151,
                "earlier-remainder Outlook": 0.2467,
                "brackets-dropped": before - high / 2 + normal / 2,
                "counts-as-labels": before - 1,
            },
            "gain-temperature": paper.gain([[2, 2], [2, 4], [1, 3]])
            | at_root
            | {
                "right rounded": 0.029,
                "brackets-dropped": before - 4 / 14 + 6 / 14 * mild + 4 / 14 * cool,
                "counts-as-labels": before - 10 / 14,
            },
            "gain-choose-root": {
                "right": " outlook",
                "lowest-gain": "Temperature",
                "not-best-split": "Humidity",
                "not-best-split 2": "Wind",
                "wrong-type": "Sunny",
            },
            "gain-less-pure-children": {
                "right": "hot, high",
                "purity-reversed": ["Normal", "Mild", "Cool"],
                "every-child-purer": [],
                "even-mix-only": ["Hot"],
                "other": ["High", "Hot", "Mild"],
            },
            "gain-function": gain_functions(paper),
        }
    )
