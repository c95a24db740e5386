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
        "rounded-early": lambda v, y: round(right(v, y), 3),
        "hard-coded": lambda v, y: 0.247,
    }


def test_lesson(verify, paper):
    outlook = [[3, 2], [0, 4], [2, 3]]
    verify(
        {
            "gain-sunny-entropy": paper.impurity([3, 2], feature=[5, 4, 5])
            | {
                "right cut short": 0.970,
                "whole-table-proportions": 2 / 14 * log2(7) + 3 / 14 * log2(14 / 3),
                "root-impurity": 0.940,
            },
            "remainder-outlook": paper.remainder(outlook) | {"right rounded": 0.694},
            "gain-outlook": paper.gain(outlook) | {"right cut short": 0.246},
            "gain-humidity": paper.gain([[4, 3], [1, 6]]) | {"right cut short": 0.151},
            "gain-temperature": paper.gain([[2, 2], [2, 4], [1, 3]]) | {"right rounded": 0.029},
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
