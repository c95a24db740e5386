"""Every exercise and quiz of the course, found in lessons/lessonNN.py."""

import pkgutil
from functools import cache
from importlib import import_module
from typing import Any

from dtlearn.tutor import lessons
from dtlearn.tutor.exercise import Exercise
from dtlearn.tutor.quizzes import Quiz


@cache
def exercises() -> dict[str, Exercise]:
    """By name, in course order."""
    return collect("EXERCISES")


@cache
def quizzes() -> dict[str, Quiz]:
    return collect("QUIZZES")


def collect(attribute: str) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for module in sorted(info.name for info in pkgutil.iter_modules(lessons.__path__)):
        for item in getattr(import_module(f"{lessons.__name__}.{module}"), attribute, []):
            if item.name in found:
                raise ValueError(f"{module} reuses the name {item.name!r}. Choose another.")
            item.lesson = module.removeprefix("lesson")
            found[item.name] = item
    return found
