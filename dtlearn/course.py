"""The course's table of contents, which the build writes. Reading it loads no lesson."""

import json
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from dtlearn.shipped import NOTEBOOKS

# The course's own code is imported from here, as in `dtlearn.course.source.lesson02.checks`.
__path__ = [str(NOTEBOOKS)]


@dataclass
class Lesson:
    """`exercises` maps names to titles. `cells` maps them to their `solution` and `starter`."""

    key: str
    title: str
    file: str
    exercises: dict[str, str]
    quizzes: list[str]
    cells: dict[str, dict[str, str]] = field(default_factory=dict)
    retired: dict[str, str] = field(default_factory=dict)  # exercises of older notebooks only

    @property
    def label(self) -> str:
        return f"lesson {int(self.key)}" if self.cells else self.key

    @property
    def names(self) -> list[str]:
        return [*self.exercises, *self.quizzes]


@cache
def _contents() -> dict[str, Any]:
    return json.loads((NOTEBOOKS / "contents.json").read_bytes())


@cache
def lessons() -> list[Lesson]:
    return [Lesson(**lesson) for lesson in _contents()["lessons"]]


def kinds() -> dict[str, str]:
    """A few words on each kind of mistake, for answer keys and class reports."""
    return _contents()["kinds"]


def maker(exercise: str) -> str:
    """The name of the function in answers.py that makes this exercise's answer."""
    return "make_" + exercise.replace("-", "_")
