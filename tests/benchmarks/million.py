"""How time and memory grow from 100,000 rows to 1,000,000."""

import tracemalloc
from functools import partial

import dtlearn as dt
from tests.benchmarks.timing import best_times, numbers


def main():
    X, y = numbers(1_000_000)
    tree = dt.DecisionTree()
    small, big = best_times(partial(tree.fit, X[:100_000], y[:100_000]), partial(tree.fit, X, y))
    tracemalloc.start()
    tree.fit(X, y)
    peak = tracemalloc.get_traced_memory()[1] + X.nbytes
    tracemalloc.stop()
    print(f"{big / small:.1f} times as long ({big / 1000:.1f} s)")
    print(f"Peak memory, table included: {peak / 1e9:.2f} GB")
