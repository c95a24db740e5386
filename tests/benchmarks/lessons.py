"""Run All on each solved lesson in a fresh kernel, and how long its exercise cells take."""

import tempfile
from datetime import datetime
from statistics import median

import nbformat
from nbclient import NotebookClient

from dtlearn.shipped import NOTEBOOKS
from tests.benchmarks.timing import stopwatch


def milliseconds(cell):
    times = cell.metadata.execution
    start, end = (datetime.fromisoformat(times[f"iopub.status.{s}"]) for s in ("busy", "idle"))
    return (end - start).total_seconds() * 1000


def main():
    checks = {}
    for file in sorted(NOTEBOOKS.glob("solutions/*.ipynb")):
        notebook = nbformat.read(file, as_version=4)
        with tempfile.TemporaryDirectory() as folder:
            client = NotebookClient(notebook, resources={"metadata": {"path": folder}})
            print(f"{file.stem:32}{stopwatch(client.execute) / 1000:5.1f} s", flush=True)
        checks |= {
            c.metadata.exercise: milliseconds(c) for c in notebook.cells if "exercise" in c.metadata
        }
    slowest = sorted(checks, key=checks.get)[-10:]
    print(
        f"{len(checks)} exercise cells, solution and check: median {median(checks.values()):.0f} ms"
    )
    print("Slowest:", ", ".join(f"{name} {checks[name]:.0f}" for name in reversed(slowest)))
