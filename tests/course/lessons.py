"""The lessons on disk, and what their notebooks hold."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import nbformat
import pytest

from notebooks import build

ROOT = build.HERE.parent
CHECK = "application/vnd.dtlearn.check+json"


@dataclass
class Lesson:
    source: Path

    @property
    def number(self):
        return self.source.name[:2]

    @property
    def student_path(self):
        return build.HERE / f"{self.source.stem}.ipynb"

    @property
    def solved_path(self):
        return self.student_path.parent / "solutions" / self.student_path.name

    @cached_property
    def cells(self):
        return build.read(self.source)

    @cached_property
    def solved(self):
        assert self.solved_path.exists(), self.rebuild
        return nbformat.read(self.solved_path, as_version=4).cells

    @property
    def exercises(self):
        return [cell.metadata.exercise for cell in self.cells if "exercise" in cell.metadata]

    @property
    def rebuild(self):
        return f"Out of date. Run: python notebooks/build.py {self.number}"


LESSONS = [Lesson(source) for source in build.sources()]


def for_each(lessons):
    return pytest.mark.parametrize("lesson", lessons, ids=lambda lesson: lesson.source.stem)


def of_type(cell_type, cells):
    return [cell for cell in cells if cell.cell_type == cell_type]


def outputs(cells):
    return [output for cell in of_type("code", cells) for output in cell.outputs]


def checks(cell):
    """(exercise, status) for each check that a cell shows."""
    results = [output.data[CHECK] for output in cell.outputs if CHECK in output.get("data", {})]
    return [(result["exercise"], result["status"]) for result in results]
