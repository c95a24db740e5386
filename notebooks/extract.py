"""What the tutor takes from the lessons' sources: their contents, and their answers as code."""

import ast
import json
import re
import subprocess
import symtable
import sys
import textwrap
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from dtlearn.checks import Number, Value
from dtlearn.course import maker
from dtlearn.tutor.catalogue import items_in

Cell = tuple[str | None, str]  # a solved code cell: the name of its exercise, if any, and its code
HEADER = (
    '''"""The course's answers, which `dt.use` lends. build.py writes this from source/."""\n'''
)


def checks_of(key: str) -> dict[str, Any]:
    return vars(import_module(f"dtlearn.course.source.lesson{key}.checks"))


def contents(lessons: list[dict[str, Any]]) -> str:
    """Add what each lesson's checks.py knows to what its text gave."""
    kinds = dict(import_module("dtlearn.course.source.shared.kinds").KINDS)
    owners: dict[str, str] = {}
    for lesson in lessons:
        checks = checks_of(lesson["key"])
        for name in items_in(checks):
            if owners.setdefault(name, lesson["key"]) != lesson["key"]:
                raise ValueError(f"Lessons {owners[name]} and {lesson['key']} both use {name!r}.")
        lesson["exercises"] = {each.name: each.title for each in checks["EXERCISES"]}
        lesson["quizzes"] = [quiz.name for quiz in checks.get("QUIZZES", [])]
        lesson["retired"] = {each.name: each.title for each in checks.get("RETIRED", [])}
        kinds |= checks.get("KINDS", {})
    whole = {"lessons": lessons, "kinds": dict(sorted(kinds.items()))}
    return json.dumps(whole, indent=1, ensure_ascii=False) + "\n"


def answers(lessons: dict[str, list[Cell]]) -> str:
    """A function for each exercise, which makes its answer. Numbers and values hold their own."""
    parts = [HEADER]
    for key, cells in lessons.items():
        exercises = items_in(checks_of(key))
        for at, (name, code) in enumerate(cells):
            if name and not isinstance(exercises[name], Number | Value):
                own = [*map(ast.unparse, work(code)), checked(code)]
                *body, answer = needed(cells[:at], own) + own
                text = textwrap.indent("\n".join([*body, f"return {answer}"]), "    ")
                parts.append(f"def {maker(name)}():\n{text}\n")
    tidy = [sys.executable, "-m", "ruff", "format", "--isolated", "--line-length=100", "-"]
    return subprocess.check_output(tidy, input="\n".join(parts), encoding="utf-8")


def work(code: str) -> list[ast.stmt]:
    """A cell's statements, without its check and what it prints."""
    steps = ast.parse(code).body
    return [step for step in steps if not ast.unparse(step).startswith(("dt.check(", "print("))]


def checked(code: str) -> str:
    """The answer in the `dt.check` line that ends an exercise's cell."""
    check: Any = ast.parse(code).body[-1]
    return ast.unparse(check.value.args[1])


def needed(earlier: list[Cell], own: list[str]) -> list[str]:
    """The earlier statements that give a value to some name which `own` needs, in order."""
    before, kept = list(statements(earlier)), []
    wanted: set[str] = set()
    for at, step in reversed(list(enumerate(before + own))):
        reads, writes = names(step)
        if at >= len(before) or wanted & writes:
            wanted = (wanted - writes) | reads
            kept += [step] if at < len(before) else []
    return kept[::-1]


def statements(cells: list[Cell]) -> Iterator[str]:
    """Each statement, with any function that answers an exercise fetched from that one's maker."""
    for exercise, code in cells:
        for step in work(code):
            text = ast.unparse(step)
            if exercise and getattr(step, "name", None) == checked(code):
                yield f"{checked(code)} = {maker(exercise)}()"
            elif use := re.fullmatch(r"(\w+) = dt\.use\('([\w-]+)'\)", text):
                yield f"{use[1]} = {maker(use[2])}()"
            elif "dt.use(" not in text:
                yield text


def names(statement: str) -> tuple[set[str], set[str]]:
    """The notebook's names that a statement reads, and those that it gives a value to."""
    top = symtable.symtable(statement, "lesson", "exec")
    step, scopes = ast.parse(statement).body[0], top.get_children()
    reads = {each.get_name() for each in top.get_symbols() if each.is_referenced()}
    for scope in scopes:
        scopes += scope.get_children()
        reads |= {each.get_name() for each in scope.get_symbols() if each.is_global()}
    writes = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
    # From Python 3.12, a comprehension's own variables are listed with those around it.
    loops = [node.target for node in ast.walk(step) if isinstance(node, ast.comprehension)]
    inner = {node.id for loop in loops for node in ast.walk(loop) if isinstance(node, ast.Name)}
    if isinstance(step, ast.FunctionDef | ast.ClassDef):
        return reads - {step.name}, writes
    return reads - inner, writes - inner
