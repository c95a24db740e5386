"""Read the check results saved in handed-in notebooks. A notebook is only ever parsed as JSON."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from dtlearn import course
from dtlearn.tutor.record import STATUSES
from dtlearn.tutor.session import MIME

FORMAT = 1
MAX_MEGABYTES, MAX_NAMES, MAX_NAME_LENGTH = 50, 200, 100


@dataclass
class Result:
    """All of one student's checks of one exercise: the best status, and every kind of mistake."""

    status: str = STATUSES[0]
    mistakes: set[str] = field(default_factory=set)


@dataclass
class Student:
    name: str
    notebooks: list[str] = field(default_factory=list)
    results: dict[str, Result] = field(default_factory=dict)


@dataclass
class HandIns:
    students: list[Student]
    skipped: dict[str, str]  # the reason, by file
    doubts: list[str]  # where it is unclear whose notebooks are whose


def read_folder(folder: Path, ignore: tuple[str, ...] = ()) -> HandIns:
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. Name the folder that holds the notebooks.")
    lessons = [Path(lesson.file).stem for lesson in course.lessons()]
    found = HandIns([], {}, [])
    by_name: dict[str, dict[str, dict[str, Result]]] = defaultdict(dict)
    for path in _files(folder):
        file = PurePosixPath(path.relative_to(folder).as_posix())
        if file.name in ignore:
            continue
        try:
            if "solutions" in file.parent.parts:
                raise ValueError("In a solutions folder, so taken for the solved edition")
            results = read_notebook(path)
        except ValueError as error:
            found.skipped[str(file)] = str(error)
        except OSError as error:
            found.skipped[str(file)] = f"Cannot be opened: {error.strerror}"
        else:
            by_name[student_name(file, lessons)][str(file)] = results

    for name, notebooks in by_name.items():
        _add_student(found, name, notebooks, lessons)
    found.students.sort(key=lambda student: student.name.casefold())
    return found


def _add_student(
    found: HandIns, name: str, notebooks: dict[str, dict[str, Result]], lessons: list[str]
) -> None:
    """Two notebooks with the same exercise may be two people's, so each gets a row to itself."""
    copies = Counter(exercise for results in notebooks.values() for exercise in results)
    student, apart = Student(name), []
    for notebook, results in notebooks.items():
        if any(copies[exercise] > 1 for exercise in results):
            apart.append(notebook)
            found.students.append(Student(notebook, [notebook], results))
        else:
            student.notebooks.append(notebook)
            student.results |= results
    if student.notebooks:
        found.students.append(student)
    if apart:
        found.doubts.append(f"Kept apart, since their exercises overlap: {', '.join(apart)}")
    stems = [PurePosixPath(notebook).stem for notebook in student.notebooks]
    if len(stems) > 1 and not all(stem.endswith(tuple(lessons)) for stem in stems):
        found.doubts.append(f"Taken for one student's: {', '.join(student.notebooks)}")


def student_name(file: PurePosixPath, lessons: list[str]) -> str:
    """The file's folders, and whatever comes before a lesson's name; else the file's own name."""
    parts = list(file.parent.parts)
    named = re.fullmatch(rf"(.+?)[-_ ]+(?:{'|'.join(map(re.escape, lessons))})", file.stem)
    if named and named[1] not in parts:
        parts.append(named[1])
    return "/".join(parts) or file.stem


def read_notebook(path: Path) -> dict[str, Result]:
    """Each exercise's result. A ValueError says why the file is of no use."""
    if path.is_dir():
        raise ValueError("A link to a folder, or a folder that cannot be opened")
    if path.suffix.lower() != ".ipynb" or not path.is_file():
        raise ValueError("Not a notebook (.ipynb)")
    if path.stat().st_size > MAX_MEGABYTES * 10**6:
        raise ValueError(f"Larger than {MAX_MEGABYTES} MB")
    try:
        notebook = json.loads(path.read_bytes())
    except RecursionError:
        raise ValueError("Broken: nested too deeply") from None
    except ValueError:
        raise ValueError("Broken: not valid JSON") from None

    results: dict[str, Result] = defaultdict(Result)
    for check in _checks(notebook):
        exercise, status, mistakes = _parse(check)
        results[exercise].status = max(results[exercise].status, status, key=STATUSES.index)
        results[exercise].mistakes |= mistakes
    if not results:
        raise ValueError("No saved check results: not a lesson, or saved without its outputs")
    if len(results) > MAX_NAMES:
        raise ValueError(f"More than {MAX_NAMES} exercises")
    return dict(results)


def _checks(notebook: Any) -> list[Any]:
    match notebook:
        case {"nbformat": 4, "cells": list(cells)}:
            try:
                outputs = [output for cell in cells for output in cell.get("outputs", [])]
                return [out["data"][MIME] for out in outputs if MIME in out.get("data", {})]
            except (AttributeError, TypeError):
                raise ValueError("Broken: its cells are damaged") from None
        case {"nbformat": int(version)} if version != 4:
            raise ValueError("Saved in a notebook format other than 4")
    raise ValueError("Broken: JSON, but not a notebook")


def _parse(check: Any) -> tuple[str, str, set[str]]:
    match check:
        case {"format": int(version)} if version > FORMAT:
            raise ValueError("Saved by a newer dtlearn. Upgrade dtlearn to read it")
        case {
            "format": 1,
            "exercise": exercise,
            "status": status,
            "mistake": mistake,
            "earlier_mistakes": list(earlier),
        } if status in STATUSES:
            kinds = earlier if mistake is None else [mistake, *earlier]
            names = [exercise, *kinds]
            if all(isinstance(name, str) and 0 < len(name) <= MAX_NAME_LENGTH for name in names):
                return exercise, status, set(kinds)
    raise ValueError("Broken: a check result is damaged")


def _files(folder: Path) -> Iterator[Path]:
    """Everything below the folder but hidden files (such as checkpoints) and macOS's zip litter."""
    waiting = sorted(folder.iterdir(), reverse=True)
    while waiting:
        path = waiting.pop()
        if path.name.startswith(".") or path.name == "__MACOSX":
            continue
        try:
            if not path.is_symlink():
                waiting += sorted(path.iterdir(), reverse=True)
                continue
        except OSError:
            pass  # It is a file, or a folder that cannot be opened.
        yield path
