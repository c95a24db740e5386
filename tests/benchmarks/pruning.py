"""A tree pruned by cross-validation, against a grid search over 20 alphas and 5 folds."""

import numpy as np
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeClassifier

import dtlearn as dt
from tests.benchmarks.timing import as_frame, best_times, numbers


def main():
    X, y = as_frame(*numbers(20_000))
    grid = {"ccp_alpha": np.geomspace(1e-4, 1e-1, 20)}
    search = GridSearchCV(DecisionTreeClassifier(criterion="entropy", random_state=0), grid, cv=5)
    tree, rows = dt.DecisionTree(ccp_alpha="cv"), (X[:10_000], y[:10_000])
    ours, theirs = best_times(lambda: tree.fit(*rows), lambda: search.fit(*rows))
    print(f"10,000 x 20: {theirs / ours:.1f} times as fast ({ours:.0f} ms)")
    for name, found in [("ours", tree), ("the search's", search.best_estimator_)]:
        accuracy = found.score(X[10_000:], y[10_000:])
        print(f"{name}: {found.get_n_leaves()} leaves, accuracy {accuracy:.3f} on new rows")
