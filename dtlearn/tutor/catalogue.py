"""Find an exercise or quiz by its name, loading only the file of checks that holds it."""

import runpy
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from dtlearn import course
from dtlearn.course import Lesson
from dtlearn.tutor.exercise import Exercise
from dtlearn.tutor.quizzes import Quiz

added: dict[str, tuple[Lesson, dict[str, Any]]] = {}  # instructors' own files, by path


def lessons() -> list[Lesson]:
    return [*course.lessons(), *(lesson for lesson, _ in added.values())]


def lesson_of(name: str) -> Lesson | None:
    return next((each for each in lessons() if name in [*each.names, *each.retired]), None)


def find(name: Any) -> Any:
    """The Exercise or Quiz of this name, or None."""
    lesson = lesson_of(name) if isinstance(name, str) else None
    if lesson is None:
        return None
    return (added[lesson.file][1] if lesson.file in added else shipped(lesson.key))[name]


@cache
def shipped(key: str) -> dict[str, Any]:
    items = items_in(vars(import_module(f"dtlearn.course.source.lesson{key}.checks")))
    cells = next(lesson.cells for lesson in course.lessons() if lesson.key == key)
    for name, cell in cells.items():
        items[name].solution, items[name].starter = cell["solution"], cell["starter"]
    return items


def items_in(checks: dict[str, Any]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for listed in ("EXERCISES", "QUIZZES", "RETIRED"):
        for item in checks.get(listed, []):
            if not isinstance(item, Quiz if listed == "QUIZZES" else Exercise):
                raise ValueError(f"{listed} holds a {type(item).__name__}, which does not belong.")
            if found.setdefault(item.name, item) is not item:
                raise ValueError(f"The name {item.name!r} is used twice. Choose another.")
    return found


def add_checks(file: str | Path) -> None:
    """Make the EXERCISES and QUIZZES of a Python file known to the tutor. Again, to reload it."""
    path = Path(file).resolve()
    items = items_in(runpy.run_path(str(path), run_name="dtlearn.added"))
    if not items:
        raise ValueError(f"{file} has no list called EXERCISES or QUIZZES.")
    for name in items:
        if (other := lesson_of(name)) and other.file != str(path):
            raise ValueError(f"{Path(other.file).name} already uses the name {name!r}.")
    exercises = {name: item.title for name, item in items.items() if isinstance(item, Exercise)}
    quizzes = [name for name in items if name not in exercises]
    added[str(path)] = Lesson(path.stem, path.stem, str(path), exercises, quizzes), items
