"""Full-depth fit against scikit-learn's."""

from functools import partial
from statistics import geometric_mean

from sklearn import datasets
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import dtlearn as dt
from tests.benchmarks.timing import as_frame, best_times, numbers, texts


def main():
    tables = {
        name: getattr(datasets, f"load_{name}")(return_X_y=True)
        for name in ["iris", "wine", "breast_cancer", "digits"]
    } | {f"{n:,} x 20": numbers(n) for n in [10_000, 100_000]}
    print("Times as fast as scikit-learn (our ms)")
    print(f"{'':15}{'DataFrame':>36}{'array':>36}\n{'':15}" + f"{'entropy':>18}{'gini':>18}" * 2)
    ratios = []
    for name, arrays in tables.items():
        cells = [
            compare(c, *data) for data in (as_frame(*arrays), arrays) for c in ("entropy", "gini")
        ]
        ratios.append([theirs / ours for ours, theirs in cells])
        print(
            f"{name:15}" + "".join(f"{f'{b / a:.2f} ({a:.1f})':>18}" for a, b in cells), flush=True
        )
    means = [geometric_mean(r for row in ratios for r in row[k : k + 2]) for k in (0, 2)]
    print(f"{'geometric mean':15}{means[0]:36.2f}{means[1]:36.2f}")

    X, y = datasets.make_friedman1(100_000, 20, noise=1, random_state=11)
    trees = dt.RegressionTree(), DecisionTreeRegressor()
    ours, theirs = best_times(*[partial(tree.fit, as_frame(X, y)[0], y) for tree in trees])
    print(f"100,000 x 20 regression: {theirs / ours:.2f} ({ours:.0f})", flush=True)

    X, y = texts(100_000)
    one_hot = make_pipeline(
        OneHotEncoder(sparse_output=False), DecisionTreeClassifier(criterion="entropy")
    )
    ours, theirs = best_times(lambda: dt.DecisionTree().fit(X, y), lambda: one_hot.fit(X, y))
    print(f"100,000 x 20 text, against one-hot and scikit-learn: {theirs / ours:.2f} ({ours:.0f})")


def compare(criterion, X, y):
    trees = dt.DecisionTree(criterion), DecisionTreeClassifier(criterion=criterion)
    return best_times(*[partial(tree.fit, X, y) for tree in trees])
