from collections import Counter
from math import log2
from statistics import mean, mode, pvariance, variance

import numpy as np

from dtlearn.model import DecisionTree


def sampler(draw):
    def bootstrap(X, y, rng):
        rows = draw(rng, len(y))
        return X[rows], y[rows]

    return bootstrap


bootstrap = sampler(lambda rng, n: [rng.choice(n) for _ in range(n)])


def drawn_apart(X, y, rng):
    return bootstrap(X, y, rng)[0], bootstrap(X, y, rng)[1]


same_sample = sampler(lambda rng, n: np.random.default_rng(3).integers(n, size=n))


def growers(make):
    """Answers to `bag` or `forest`, whose trees come from make(rng)."""

    def grower(sample=bootstrap, make=make, extra=0):
        return lambda X, y, n, rng: [make(rng).fit(*sample(X, y, rng)) for _ in range(n + extra)]

    def refits(X, y, n, rng):
        tree = make(rng)
        return [tree.fit(*bootstrap(X, y, rng)) for _ in range(n)]

    def overwrites(X, y, n, rng):
        trees = []
        for _ in range(n):
            X, y = bootstrap(X, y, rng)
            trees.append(make(rng).fit(X, y))
        return trees

    def variant(**settings):
        return grower(make=lambda rng: make(rng).set_params(**settings))

    table = {
        "right": grower(),
        "right gini": variant(criterion="gini"),
        "wrong-type": lambda X, y, n, rng: make(rng).fit(X, y),
        "number-of-trees": grower(extra=-1),
        "tree-not-fitted": lambda X, y, n, rng: [make(rng) for _ in range(n)],
        "one-tree-refitted": refits,
        "sample-of-a-sample": overwrites,
        "no-bootstrap": grower(lambda X, y, rng: (X, y)),
        "same-sample": grower(same_sample),
        "labels-drawn-apart": grower(drawn_apart),
        "labels-drawn-apart unsampled": grower(lambda X, y, rng: (bootstrap(X, y, rng)[0], y)),
        "stops-early": variant(max_depth=1),
        "stops-early leaf": variant(min_samples_leaf=3),
        "wrong-max-features": variant(max_features=1),
    }
    return table, variant


def stumper(cost=lambda a, b: len(a) * pvariance(a) + len(b) * pvariance(b), of="y", leaf=mean):
    def stump(x, y):
        pairs, found = sorted(zip(x.tolist(), y.tolist(), strict=True)), []
        xs, ys = zip(*pairs, strict=True)
        measured = ys if of == "y" else xs
        for i in range(1, len(xs)):
            if xs[i - 1] < xs[i]:
                score = cost(measured[:i], measured[i:])
                found.append((score, (xs[i - 1] + xs[i]) / 2, leaf(ys[:i]), leaf(ys[i:])))
        return list(min(found)[1:])

    return stump


stump = stumper()


def each_row(choose):
    return lambda lists: [choose([p[i] for p in lists]) for i in range(len(lists[0]))]


def test_lesson(verify):
    bags, _ = growers(lambda rng: DecisionTree())
    forests, forest_with = growers(
        lambda rng: DecisionTree(max_features="sqrt", random_state=int(rng.integers(9999)))
    )
    verify(
        {
            "bootstrap-left-out": {
                "right": 0.349,
                "one-draw-only": 0.9,
                "one-draw-only picked": 0.1,
                "opposite-chance": 0.651,
                "no-replacement": 0,
                "sample-size": 0.729,
                "sample-size huge": 0.368,
            },
            "bootstrap-function": {
                "right": bootstrap,
                "wrong-type": lambda X, y, rng: rng.integers(len(y), size=len(y)),
                "labels-drawn-apart": drawn_apart,
                "sample-size": sampler(lambda rng, n: rng.integers(n, size=10)),
                "no-replacement": sampler(lambda rng, n: rng.permutation(n)),
                "same-sample": same_sample,
                "sample-size one": sampler(lambda rng, n: rng.integers(n)),
                "row-out-of-range": sampler(lambda rng, n: rng.integers(10, size=10)),
                "row-never-drawn": sampler(lambda rng, n: rng.integers(0, n - 1, n)),
                "no-return": lambda X, y, rng: None,
            },
            "vote-function": {
                "right": each_row(mode),
                "right last": each_row(lambda votes: mode(votes[::-1])),
                "votes-within-a-tree": lambda lists: [mode(p) for p in lists],
                "wrong-majority": each_row(max),
                "one-voter": each_row(lambda votes: next(iter(Counter(votes)))),
                "wrong-type": each_row(lambda votes: Counter(votes).most_common(1)[0]),
                "wrong-type one": lambda lists: each_row(mode)(lists)[0],
            },
            "bagging-function": bags,
            "forest-function": forests
            | {
                "generator-for-seed": forest_with(random_state=np.random.default_rng(0)),
                "same-seed": forest_with(random_state=0),
                "wrong-max-features all": forest_with(max_features=None),
            },
            "variance-gain": {
                "right": 18,
                "right rounded": 21 - 0.333 - 2.667,
                "unweighted-mean": 18.5,
                "unweighted-sum": 16,
                "remainder-for-gain": 3,
                "subtraction-reversed": -18,
                "squares-not-averaged": 126 - 2 - 16,
                "squares-not-averaged branches": 21 - 2 / 6 * 2 - 4 / 6 * 16,
                "divides-by-n-minus-1": 21
                - variance([2, 4]) / 3
                - variance([10, 10, 14, 14]) / 1.5,
                "parent-mean": 21 - 2 / 6 * 37 - 4 / 6 * 13,
                "entropy-for-variance": log2(3) - 2 / 3,
            },
            "regression-stump-function": {
                "right": stump,
                "unweighted-mean": stumper(lambda a, b: pvariance(a) + pvariance(b)),
                "subtraction-reversed": stumper(
                    lambda a, b: -len(a) * pvariance(a) - len(b) * pvariance(b)
                ),
                "sides-swapped": lambda x, y: [stump(x, y)[0], *stump(x, y)[:0:-1]],
                "rounded-early": lambda x, y: [round(number, 2) for number in stump(x, y)],
                "leaf-not-mean": stumper(leaf=max),
                "feature-variance": stumper(of="x"),
                "value-for-midpoint": lambda x, y: [x[x < stump(x, y)[0]].max(), *stump(x, y)[1:]],
                "wrong-type": lambda x, y: stump(x, y)[0],
            },
        }
    )
