import random
from collections import Counter
from math import log2
from statistics import mean, median, mode, pstdev, pvariance, variance

import numpy as np
import pandas as pd
import pytest

from dtlearn.model import DecisionTree
from dtlearn.tutor import catalogue
from tests.tutor.kit import LessonTests, Sample, edited

DRAW = "rng.integers(len(y), size=len(y))"
SAMPLE = "X_sample, y_sample = bootstrap(X, y, rng)"
SEED = "rng.integers(1_000_000)"


def sampler(draw):
    def bootstrap(features, labels, generator):
        rows = draw(generator, len(labels))
        return features[rows], labels[rows]

    return bootstrap


bootstrap = sampler(lambda rng, n: [rng.choice(n) for _ in range(n)])


def with_pandas(X, y, rng):
    sample = pd.DataFrame(X).sample(frac=1, replace=True, random_state=rng)
    return sample.to_numpy(), y[sample.index]


FAIR_DRAWS = {
    "choice": lambda rng, n: rng.choice(n, n),
    "random": lambda rng, n: (rng.random(n) * n).astype(int),
    "sorted draws": lambda rng, n: np.sort(rng.integers(0, n - 1, n, endpoint=True)),
    "counts": lambda rng, n: np.repeat(np.arange(n), rng.multinomial(n, [1 / n] * n)),
    "a seed from rng": lambda rng, n: np.random.default_rng(rng.integers(2**31)).choice(n, n),
}
OTHER_SOURCES = {
    "np.random": lambda rng, n: np.random.randint(n, size=n),
    "random": lambda rng, n: random.choices(range(n), k=n),
    "a fresh generator": lambda rng, n: np.random.default_rng().integers(n, size=n),
    "rng and np.random": lambda rng, n: (rng.integers(n, size=n) + np.random.randint(n)) % n,
}
same_sample = sampler(lambda rng, n: np.random.default_rng(3).integers(n, size=n))

BOOTSTRAP = {
    **{f"right with {how}": sampler(draw) for how, draw in FAIR_DRAWS.items()},
    **{f"ignores-rng with {how}": sampler(draw) for how, draw in OTHER_SOURCES.items()},
    "right one draw at a time": bootstrap,
    "right with pandas": with_pandas,
    "right as lists": ("X[rows], y[rows]", "[[X[i] for i in rows], [y[i] for i in rows]]"),
    "ignores-rng with the notebook's generator": ("y, rng)", "y, generator)"),
    "ignores-rng with a fixed seed": same_sample,
    "wrong-type": ("X[rows], y[rows]", "rows"),
    "pair-reversed": ("X[rows], y[rows]", "y[rows], X[rows]"),
    "other-rows": ("X[rows]", "X[rows] + 0.5"),
    "labels-drawn-apart": ("y[rows]", f"y[{DRAW}]"),
    "labels-drawn-apart unsampled": ("y[rows]", "y"),
    "sample-size": ("size=len(y)", "size=10"),
    "sample-size of one": (", size=len(y)", ""),
    "sample-size without repeats": (DRAW, f"list(set({DRAW}))"),
    "no-replacement": (DRAW, "rng.permutation(len(y))"),
    "row-never-drawn": (DRAW, "rng.integers(1, len(y), len(y))"),
    "unfair-draws used twice": sampler(lambda rng, n: np.resize(rng.choice(n, n // 2), n)),
    "other with rounded draws": sampler(
        lambda rng, n: (rng.random(n) * (n - 1)).round().astype(int)
    ),
    "fixed-size of 10": ("len(y)", "10"),
    "exception with 178 rows": ("len(y)", "178"),
    "exception past the end": (DRAW, "rng.integers(len(y) + 1, size=len(y))"),
    "no-return": ("return ", ""),
    "blank-left": ("y[rows]", "..."),
    "changes-input": ("return", "X.sort(axis=0)\n    return"),
}


def growers(make):
    """Answers to `bag` or `forest`, whose trees come from make(rng)."""

    def grower(sample=bootstrap, make=make):
        return lambda X, y, n, rng: [make(rng).fit(*sample(X, y, rng)) for _ in range(n)]

    def refits(X, y, n, rng):
        tree = make(rng)
        return [tree.fit(*bootstrap(X, y, rng)) for _ in range(n)]

    def variant(**settings):
        return grower(make=lambda rng: make(rng).set_params(**settings))

    return {
        **{f"right with {how}": grower(sampler(draw)) for how, draw in FAIR_DRAWS.items()},
        **{f"ignores-rng with {how}": grower(sampler(d)) for how, d in OTHER_SOURCES.items()},
        "right with Gini": variant(criterion="gini"),
        "ignores-rng with a fixed seed": lambda X, y, n, _: grower()(
            X, y, n, np.random.default_rng(1)
        ),
        "no-return": ("return trees", "print(trees)"),
        "wrong-type": ("return trees", "return trees[0]"),
        "number-of-trees": ("range(n_trees)", "range(1, n_trees)"),
        "number-of-trees with an early return": ("return trees", "    return trees"),
        "tree-not-fitted": (".fit(X_sample, y_sample)", ""),
        "one-tree-refitted": refits,
        "other-rows": ("fit(X_sample, y_sample)", "fit(X_sample, X_sample[:, 0] % 2)"),
        "columns-left-out": ("fit(X_sample,", "fit(X_sample[:, :2],"),
        "sample-size": ("fit(X_sample, y_sample)", "fit(X_sample[1:], y_sample[1:])"),
        "sample-of-a-sample": ("X_sample", "X", "y_sample", "y"),
        "no-bootstrap": ("fit(X_sample, y_sample)", "fit(X, y)"),
        "same-sample": (SAMPLE, "", "trees = []", f"trees = []\n    {SAMPLE}"),
        "same-sample with a fixed seed": grower(same_sample),
        "labels-drawn-apart": ("fit(X_sample, y_sample)", "fit(X_sample, y)"),
        "stops-early": variant(max_depth=1),
        "stops-early with large leaves": variant(min_samples_leaf=3),
        "wrong-max-features": variant(max_features=1),
        "exception without rng": ("bootstrap(X, y, rng)", "bootstrap(X, y)"),
        "other with four trees": ("range(n_trees)", "range(4)"),
    }


FOREST = growers(lambda rng: DecisionTree(max_features="sqrt", random_state=rng.choice(9999))) | {
    "right with numbered seeds": (SEED, "_"),
    "right with a RandomState": (SEED, f"np.random.RandomState({SEED})"),
    "ignores-rng for the seeds": (SEED, "np.random.randint(1_000_000)"),
    "generator-for-seed": (SEED, "rng"),
    "generator-for-seed with randint": (SEED, "rng.randint(1000)"),
    "exception with a fraction for a seed": (SEED, "rng.random()"),
    "same-seed": (SEED, "0"),
    "no-seed": (f", random_state={SEED}", ""),
    "wrong-max-features left out": ('max_features="sqrt", ', ""),
}


def each_row(choose):
    return lambda lists: [choose([p[i] for p in lists]) for i in range(len(lists[0]))]


VOTE = {
    "right": each_row(mode),
    "right with the last leader": each_row(lambda votes: mode(votes[::-1])),
    "right with pandas": lambda lists: pd.DataFrame(lists).mode().iloc[0],
    "right as an array": lambda lists: np.array(each_row(lambda v: max(v, key=v.count))(lists)),
    "votes-within-a-tree": lambda lists: [mode(p) for p in lists],
    "wrong-majority last": each_row(lambda votes: max(Counter(votes))),
    "wrong-majority first": each_row(min),
    "wrong-majority rarest": ("most_common(1)[0]", "most_common()[-1]"),
    "one-voter": each_row(lambda votes: next(iter(Counter(votes)))),
    "one-voter last": lambda lists: lists[-1],
    "one-row-only": lambda lists: each_row(mode)(lists)[0],
    "one-row-only in a list": lambda lists: each_row(mode)(lists)[-1:],
    "count-for-label in a pair": ("[0][0]", "[0]"),
    "count-for-label in a list": ("[0][0]", ""),
    "count-for-label": ("[0][0]", "[0][1]"),
    "integer-labels-only": each_row(lambda votes: np.bincount(votes).argmax()),
    "fixed-size of three trees": each_row(lambda v: v[0] if v[0] == v[1] else v[2]),
    "fixed-size square": lambda lists: [mode(p[i] for p in lists) for i in range(len(lists))],
    "other with the rows reversed": lambda lists: each_row(mode)(lists)[::-1],
    "fixed-size with the middle label": each_row(lambda votes: sorted(votes)[len(votes) // 2]),
}


def squares(labels):
    return len(labels) * pvariance(labels)


def stumper(cost=lambda a, b: squares(a) + squares(b), of="y", leaf=mean):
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
BEST = "min(midpoints(x), key=remainder)"
STUMP = {
    "right": stump,
    "right with the last of a tie": ("midpoints(x)", "midpoints(x)[::-1]"),
    "right by gain": (BEST, "max(midpoints(x), key=lambda t: np.var(y) - remainder(t))"),
    "unweighted-mean": stumper(lambda a, b: pvariance(a) + pvariance(b)),
    "weights-swapped": stumper(lambda a, b: len(b) * pvariance(a) + len(a) * pvariance(b)),
    "not-best-split": ("min(", "max("),
    "not-best-split with a minus": ("+ len(right)", "- len(right)"),
    "not-best-split first": (BEST, "midpoints(x)[0]"),
    "not-best-split last": (BEST, "midpoints(x)[-1]"),
    "other with the right branch only": stumper(lambda a, b: squares(b)),
    "root-of-variance": stumper(lambda a, b: len(a) * pstdev(a) + len(b) * pstdev(b)),
    "sides-swapped": lambda x, y: [stump(x, y)[0], *stump(x, y)[:0:-1]],
    "rounded-early": lambda x, y: [round(number, 3) for number in stump(x, y)],
    "leaf-not-mean last": ("<= best", "< x.max()", "> best", "== x.max()"),
    "leaf-not-mean of x": ("y[x <= best]", "x[x <= best]", "y[x > best]", "x[x > best]"),
    "leaf-not-mean median": stumper(leaf=median),
    "leaf-not-mean variance": (".mean()", ".var()"),
    "leaf-not-mean labels": (".mean()", ""),
    "score-for-setting": ("return best", "return variance(y) - remainder(best)"),
    "feature-variance": stumper(of="x"),
    "value-for-midpoint": ("midpoints(x)", "np.unique(x)[:-1]"),
    "stops-at-zero-gain": (
        "midpoints(x)",
        "[t for t in midpoints(x) if remainder(t) < variance(y)]",
    ),
    "needs-sorted-rows": ("midpoints(x)", "[(a + b) / 2 for a, b in zip(x, x[1:]) if a != b]"),
    "wrong-type": lambda x, y: stump(x, y)[0],
    "other with the largest label": stumper(leaf=max),
    "other with the widest gap": stumper(lambda a, b: -abs(mean(a) - mean(b))),
}


def any_table(rng):
    n = rng.integers(2, 40)
    return rng.normal(size=(n, rng.integers(1, 11))), rng.choice(list("abc"), n), rng.integers(99)


def any_forest(rng):
    return *any_table(rng), rng.integers(1, 6)


def samples_drawn(answer, X, y, seed):
    return answer(X, y, np.random.default_rng(seed))


def trees_grown(answer, X, y, seed, n_trees):
    """Each seed is as good as any other, so only their number is seen."""
    trees = answer(X, np.arange(len(y)).astype(str), n_trees, np.random.default_rng(seed))
    seeds = {tree.random_state for tree in trees}
    return len(seeds), [(tree.max_features, sum(tree.root_.counts.values())) for tree in trees]


def any_votes(rng):
    return (rng.choice(list("pqrst"), rng.integers(1, 15, size=2)).tolist(),)


def votes_won(answer, lists):
    return [[p[i] for p in lists].count(label) for i, label in enumerate(answer(lists))]


def any_measurements(rng):
    x = np.append(rng.integers(-9, 9, rng.integers(1, 25)), 10) * rng.choice([1, 0.1])
    return x, rng.normal(size=len(x)) * 10.0 ** rng.integers(-2, 4)


class TestChecks(LessonTests):
    lesson = "10"
    samples = {
        "bootstrap-function": Sample(any_table, samples_drawn),
        "vote-function": Sample(any_votes, votes_won),
        "bagging-function": Sample(any_forest, trees_grown, size=40),
        "forest-function": Sample(any_forest, trees_grown, size=40),
        "regression-stump-function": Sample(any_measurements, size=150),
    }
    answers = {
        "bootstrap-left-out": {
            "right": 0.349,
            "one-draw-only": 0.9,
            "one-draw-only picked": 0.1,
            "opposite-chance": 0.651,
            "opposite-chance always drawn": (1 / 10) ** 10,
            "missing-brackets": 9 / 10**10,
            "no-replacement": 0,
            "rounded-early": round((1 / 10) ** 10, 3),
            "sample-size": 0.729,
            "sample-size huge": 0.368,
            "wrong-total": 0.0173,
            "other": 0.5,
        },
        "bootstrap-function": BOOTSTRAP,
        "vote-function": VOTE,
        "bagging-function": growers(lambda rng: DecisionTree()),
        "forest-function": FOREST,
        "variance-gain": {
            "right": 18,
            "right rounded": 21 - 0.333 - 2.667,
            "unweighted-mean": 18.5,
            "unweighted-sum": 16,
            "weights-swapped": 19,
            "brackets-dropped": 21 - 2 / 6 * 1 + 4 / 6 * 4,
            "remainder-for-gain": 3,
            "parent-variance": 21,
            "subtraction-reversed": -18,
            "squares-not-averaged": 108,
            "squares-not-averaged branches": 21 - 2 / 6 * 2 - 4 / 6 * 16,
            "divides-by-n-minus-1": 21 - variance([2, 4]) / 3 - variance([10, 10, 14, 14]) / 1.5,
            "parent-mean": 21 - 2 / 6 * 37 - 4 / 6 * 13,
            "root-of-variance": 21**0.5 - 2 / 6 * 1 - 4 / 6 * 2,
            "feature-variance": 32,
            "entropy-for-variance": log2(3) - 2 / 3,
            "other": 12,
        },
        "regression-stump-function": STUMP,
    }


@pytest.mark.parametrize("name", ["bootstrap-function", "bagging-function", "forest-function"])
@pytest.mark.parametrize("seed", ["", "0", "np.random.randint(9999)"])
def test_use_refuses_a_generator_of_the_functions_own(name, seed):
    answer = edited(name, "rng):", f"rng):\n    rng = np.random.default_rng({seed})")
    assert not catalogue.find(name).passes(answer)


def test_fair_draws_pass_whatever_numbers_come_up():
    for skip in range(40):
        answer = sampler(lambda rng, n, skip=skip: rng.integers(n, size=n + skip)[skip:])
        assert catalogue.find("bootstrap-function").passes(answer)
