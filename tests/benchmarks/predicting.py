"""predict against scikit-learn's, on rows that neither tree has seen."""

from functools import partial

from sklearn.tree import DecisionTreeClassifier

import dtlearn as dt
from tests.benchmarks.timing import as_frame, best_times, numbers


def main():
    arrays = numbers(200_000)
    print("Times as fast as scikit-learn (our ms)")
    for form, (X, y) in {"DataFrame": as_frame(*arrays), "array": arrays}.items():
        for n_fitted in [200, 100_000]:
            trees = dt.DecisionTree(), DecisionTreeClassifier(criterion="entropy")
            trees = [tree.fit(X[:n_fitted], y[:n_fitted]) for tree in trees]
            for n in [1, 100_000]:
                ours, theirs = best_times(*[partial(tree.predict, X[-n:]) for tree in trees])
                case = f"{form:10} fitted on {n_fitted:7,}, predicting {n:7,}"
                print(f"{case}: {theirs / ours:5.2f} ({ours:.2f})")
