"""How long a student waits for a check of each solution: the first in its kernel, and again."""

import io
import os
import statistics
import tempfile
import time
from contextlib import chdir, redirect_stdout

import dtlearn as dt
from dtlearn import course
from dtlearn.checks import Function
from dtlearn.tutor import catalogue
from tests.tutor.kit import solution, typed


def milliseconds(name, answer):
    with redirect_stdout(io.StringIO()):
        began = time.perf_counter()
        result = dt.check(name, answer)
    assert result.status == "correct", result
    return 1000 * (time.perf_counter() - began)


def main():
    times = {}
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["DTLEARN_RECORD"] = folder
        for name in (name for lesson in course.lessons() for name in lesson.exercises):
            if isinstance(catalogue.find(name), Function):
                with redirect_stdout(io.StringIO()):
                    answer = typed(name, solution(name))
                times[name] = [milliseconds(name, answer) for _ in range(3)]
    median = statistics.median(first for first, *_ in times.values())
    print(f"{len(times)} functions. Median of their first checks: {median:.0f} ms. The slowest:")
    for name, (first, *again) in sorted(times.items(), key=lambda item: -item[1][0])[:8]:
        print(f"{name:28} first {first:4.0f} ms, again {min(again):4.0f} ms")
