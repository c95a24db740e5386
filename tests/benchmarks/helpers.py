"""What students call between fits: on the lessons' data, and as tables grow."""

import io
import tempfile
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from sklearn.tree import DecisionTreeClassifier, plot_tree

import dtlearn as dt
from tests.benchmarks.timing import as_frame, best_times, numbers


def quietly(job):
    with redirect_stdout(io.StringIO()):
        return job()


def views(X, y):
    tree = dt.DecisionTree().fit(X, y)
    return {
        "working": partial(dt.working, X, y),
        "rules": partial(dt.rules, tree),
        "explain": partial(dt.explain, tree, X.iloc[0]),
        "draw": partial(dt.draw, tree),
        "pruning path": partial(tree.cost_complexity_pruning_path, X, y),
    }


def report(title, jobs):
    times = quietly(lambda: best_times(*jobs.values(), seconds=0.3))
    print(f"{title:14}", ", ".join(f"{job} {ms:.0f}" for job, ms in zip(jobs, times, strict=True)))


def main():
    iris = dt.load("iris")
    X, y = iris.iloc[:, :-1], iris.species
    ours, theirs = dt.DecisionTree().fit(X, y), DecisionTreeClassifier().fit(X, y)

    def plot():
        figure = FigureCanvasAgg(Figure()).figure
        plot_tree(theirs, filled=True, feature_names=list(X), ax=figure.subplots())
        figure.savefig(io.BytesIO(), format="png")

    drawn, plotted = best_times(lambda: dt.draw(ours).html, plot, seconds=2)
    print(f"Drawing the Iris tree: {plotted / drawn:.1f} times as fast as plot_tree to PNG\n\nms:")

    for name in ["baseball", "iris", "wine", "penguins"]:
        table = dt.load(name)
        report(name, views(table.iloc[:, :-1], table.iloc[:, -1]))
    with tempfile.TemporaryDirectory() as folder:
        for n_rows in [1_000, 10_000, 100_000]:
            X, y = as_frame(*numbers(n_rows))
            table, file = X.round(4).assign(label=y), Path(folder, "table.csv")
            table.to_csv(file, index=False)
            jobs = {
                "read_table": partial(dt.read_table, file),
                "prepare": partial(dt.prepare, table),
            }
            report(f"{n_rows:,} x 20", jobs | views(X, y))
