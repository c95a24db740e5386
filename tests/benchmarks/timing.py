"""What the benchmarks share: a stopwatch and seeded tables."""

import time

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification


def best_times(*jobs, seconds=1.0):
    """Each job's best time in ms. They take turns, at least three, so that noise hits all alike."""
    times, stop = [], time.perf_counter() + seconds
    while len(times) < 3 or time.perf_counter() < stop:
        times.append([stopwatch(job) for job in jobs])
    return np.min(times, axis=0)


def stopwatch(job):
    start = time.perf_counter()
    job()
    return (time.perf_counter() - start) * 1000


def numbers(n_rows, seed=11):
    return make_classification(n_rows, 20, n_informative=10, n_classes=5, random_state=seed)


def as_frame(X, y):
    """The same data as the lessons pass it: named columns and text labels."""
    return pd.DataFrame(X).add_prefix("column "), "class " + pd.Series(y).astype(str)


def texts(n_rows):
    """Twenty text columns of 3 to 8 values each."""
    X, y = as_frame(*numbers(n_rows))
    for j, name in enumerate(X):
        X[name] = "value " + pd.qcut(X[name], 3 + j % 6, labels=False).astype(str)
    return X, y
