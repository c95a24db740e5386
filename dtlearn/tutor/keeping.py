"""Carry a student's right functions into later lessons, and lend the course's in their absence.

A kept file is only a cache: whatever is loaded from one is checked again before it is used.
"""

import gzip
import io
import os
import pickle
import sys
import uuid
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import quote

import cloudpickle

from dtlearn.course import maker
from dtlearn.tutor import catalogue, record
from dtlearn.tutor.calls import Case, attempt, is_students
from dtlearn.tutor.exercise import Exercise

# Python shares small numbers and short strings, so lent ones get a type of their own.
MARKED = {sort: type(sort.__name__, (sort,), {}) for sort in (int, float, str)}
CACHED: Any = type(cache(len))

lent: dict[int, tuple[str, Any]] = {}  # by id; holding the object keeps its id from being reused
passed: dict[str, Any] = {}  # the functions that have passed in this kernel


def lend(exercise: Exercise) -> Any:
    """The course's answer, or `...` if there is none."""
    make = getattr(import_module("dtlearn.course.answers"), maker(exercise.name), None)
    answer = make() if make else deepcopy(exercise.model_answer())
    answer = MARKED[type(answer)](answer) if type(answer) in MARKED else answer
    if answer is not ... and not isinstance(answer, bool):
        lent[id(answer)] = exercise.name, answer
    return answer


class Packer(cloudpickle.Pickler):
    """Packs an answer with its helpers. A lent part goes in by name, and is noted in `borrowed`."""

    def __init__(self, answer: Any) -> None:
        self.packed, self.problem = io.BytesIO(), ""
        self.borrowed: set[str] = set()
        super().__init__(self.packed)
        own = [module for name, module in list(sys.modules.items()) if is_own_file(name, module)]
        own = [m for m in own if m.__name__ not in cloudpickle.list_registry_pickle_by_value()]
        for module in own:
            cloudpickle.register_pickle_by_value(module)
        try:
            self.dump(answer)
        except Exception as error:
            self.problem = str(error)
        finally:
            for module in own:
                cloudpickle.unregister_pickle_by_value(module)

    def persistent_id(self, part: Any) -> str | None:
        if id(part) not in lent:
            return None
        self.borrowed.add(lent[id(part)][0])
        return lent[id(part)][0]

    def reducer_override(self, part: Any) -> Any:
        # A function under @cache would go in by name, and no other notebook has that name.
        if isinstance(part, CACHED) and is_students(part.__wrapped__.__code__.co_filename, ""):
            return cache, (part.__wrapped__,)
        return super().reducer_override(part)


class Unpacker(pickle.Unpickler):
    def __init__(self, file: Path, supply: Callable[[Exercise], Any]) -> None:
        super().__init__(io.BytesIO(gzip.decompress(file.read_bytes())))
        self.part = cache(lambda name: supply(catalogue.find(name)))

    def persistent_load(self, name: str) -> Any:
        return self.part(name)


def is_own_file(name: str, module: Any) -> bool:
    names = getattr(module, "__dict__", {})
    file = names.get("__file__")
    return names.get("__name__") == name and isinstance(file, str) and is_students(file, name)


def kept_file(name: str) -> Path | None:
    """One version of Python cannot safely load the code of another, so each has its own file."""
    folder, python = record.current().folder, sys.implementation.cache_tag
    return folder and folder / "functions-1" / f"{quote(name, safe='')}.{python}.gz"


def keep(name: str, answer: Any, packer: Packer) -> str:
    """Save a function that has just passed. Returns why that was not possible, if it was not."""
    passed[name], file = answer, kept_file(name)
    if file is None or packer.problem:
        return packer.problem
    draft = file.with_name(uuid.uuid4().hex)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(gzip.compress(packer.packed.getvalue(), compresslevel=1))
        draft.replace(file)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        return str(error.strerror)
    return ""


def students_own(exercise: Exercise, within: tuple[str, ...] = ()) -> Any:
    """The function that last passed, if it still does, else None."""
    name, file = exercise.name, kept_file(exercise.name)
    if name in passed and exercise.passes(passed[name]):
        return passed[name]

    def own_if_written(part: Exercise) -> Any:
        path = (*within, name)
        return (part.name not in path and students_own(part, path)) or lend(part)

    if file is None or not os.path.exists(file):
        return None
    # A part that was lent then is the student's own now, if they have written one that fits.
    for supply in (own_if_written, lend):
        answer = attempt(lambda how: Unpacker(file, how).load(), Case(supply), 10).result
        if answer and exercise.passes(answer):
            return answer
    return None
