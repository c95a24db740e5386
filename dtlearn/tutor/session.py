"""What a student calls from a notebook, and what the tutor remembers until the kernel restarts."""

import linecache
import os
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from dtlearn.show.live import Live
from dtlearn.show.view import View
from dtlearn.tutor import sources
from dtlearn.tutor.catalogue import exercises, quizzes
from dtlearn.tutor.exercise import CORRECT, INCORRECT, NOT_ATTEMPTED, Verdict
from dtlearn.tutor.notes import MARKS, TEMPLATES, note
from dtlearn.tutor.quizzes import Quiz

MIME = "application/vnd.dtlearn.check+json"
HEADINGS = {CORRECT: "Correct.", INCORRECT: "Not yet.", NOT_ATTEMPTED: "Not attempted."}
UNTOUCHED = Verdict(NOT_ATTEMPTED, "This is the code as it came. Find what is wrong and repair it.")
_NOTHING: Any = object()


@dataclass
class Memory:
    lesson: str = ""
    checked: dict[str, str] = field(default_factory=dict)
    answered: dict[str, str] = field(default_factory=dict)
    mistakes: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    hints: Counter[str] = field(default_factory=Counter)


memory = Memory()


@dataclass(repr=False)
class Result(View):
    """A check's verdict. `record` is saved in the notebook, for the instructor's report."""

    status: str
    message: str
    mistake: str | None = None
    record: dict[str, Any] | None = None

    def bundle(self) -> dict[str, Any]:
        return super().bundle() | ({MIME: self.record} if self.record else {})


def check(name: str, answer: Any = ...) -> Result:
    """Say whether the answer is right, and if it is not, what the likely mistake is."""
    exercise = exercises().get(name) if isinstance(name, str) else None
    if exercise is None:
        view = unknown("exercise", name, exercises())
        return Result(view.text, view.html, NOT_ATTEMPTED, view.text).show()
    cell = "".join(linecache.getlines(sys._getframe(1).f_code.co_filename))
    verdict = UNTOUCHED if sources.is_untouched_starter(exercise, cell) else exercise.judge(answer)
    status, earlier = verdict.status, memory.mistakes[name]
    record = {
        "format": 1,
        "exercise": name,
        "status": status,
        "mistake": verdict.kind,
        "earlier_mistakes": list(earlier),
    }
    if verdict.kind and verdict.kind not in earlier:
        earlier.append(verdict.kind)
    memory.lesson, memory.checked[name] = exercise.lesson, status
    message = exercise.then if status == CORRECT else verdict.message
    footer = "" if status == CORRECT else f'For a hint, run `dt.hint("{name}")`.'
    view = note(status, HEADINGS[status], message, verdict.evidence, footer)
    return Result(view.text, view.html, status, view.text, verdict.kind, record).show()


def hint(name: str) -> View:
    """The exercise's next hint. Each call gives away a little more."""
    if name not in list(exercises()):
        return unknown("exercise", name, exercises()).show()
    hints = exercises()[name].hints
    step = memory.hints[name] = min(memory.hints[name] + 1, len(hints))
    footer = "Run this again for the next hint."
    if step == len(hints):
        footer = f'That is the last hint. `dt.solution("{name}")` shows a solution.'
    return note("", f"Hint {step} of {len(hints)}.", hints[step - 1], footer=footer).show()


def solution(name: str) -> View:
    """The exercise's cell, solved."""
    if name not in list(exercises()):
        return unknown("exercise", name, exercises()).show()
    code = sources.without_markers(sources.required_cells(exercises()[name])[-1][1])
    return note("", "One solution.", "Read it, then write your own without looking.", code).show()


def use(name: str, mine: Any = _NOTHING) -> Any:
    """Your answer to an exercise if it is right, and otherwise the course's. Says which.

    Without `mine`, your answer is taken from that lesson's notebook, as you last saved it.
    """
    if name not in list(exercises()):
        unknown("exercise", name, exercises()).show()
        return ... if mine is _NOTHING else mine
    exercise, has_own = exercises()[name], mine is not _NOTHING
    if has_own and exercise.judge(mine).status == CORRECT:
        note("", "Using your answer", f"to `{name}`.").show()
        return mine
    notebook, lesson = sys._getframe(1).f_globals, int(exercise.lesson)
    why = "for now. Once yours is correct, run this cell again to use it."
    if not has_own:
        why = f"from lesson {lesson}. To use yours, solve it there and save that notebook."
        with suppress(Exception):  # the notebook may be absent, unsolved or broken
            saved = sources.answer_in(sources.saved_cells(exercise), notebook, notebook_data=False)
            if exercise.judge(saved).status == CORRECT:
                note("", "Using your answer", f"to `{name}`, saved in lesson {lesson}.").show()
                return saved
    answer = sources.answer_in(sources.required_cells(exercise), notebook, notebook_data=has_own)
    note("", "Using the course's answer", f"to `{name}` {why}").show()
    return answer


def quiz(name: str, choice: str | None = None) -> Live | View:
    """Ask a quiz question, or with a letter, answer it."""
    if name not in list(quizzes()):
        return unknown("quiz", name, quizzes()).show()
    asked = quizzes()[name]
    memory.lesson = asked.lesson
    if choice is None:
        return asked.ask(lambda letter: reply(asked, letter))
    return reply(asked, str(choice).strip("() ").lower()).show()


def reply(asked: Quiz, letter: str) -> View:
    if letter not in asked.lettered:
        return note(NOT_ATTEMPTED, "Choose a letter:", ", ".join(asked.lettered) + ".")
    status = CORRECT if letter == asked.answer else INCORRECT
    if memory.answered.get(asked.name) != CORRECT:  # reading the other reasons loses nothing
        memory.answered[asked.name] = status
    heading = f"{'Correct:' if status == CORRECT else 'Not'} ({letter})."
    return note(status, heading, asked.options[asked.lettered[letter]])


def progress(lesson: int | str | None = None) -> View:
    """The state of each exercise and quiz in a lesson: by default, the one you are working on."""
    if lesson is None:
        lesson = memory.lesson or Path(os.environ.get("JPY_SESSION_NAME", "")).name[:2]
    number = str(lesson).zfill(2) if lesson != "" else ""
    items = [
        (memory.checked.get(name, NOT_ATTEMPTED), exercise.title, name)
        for name, exercise in exercises().items()
        if exercise.lesson == number
    ] + [
        (memory.answered.get(name, NOT_ATTEMPTED), "Quiz", name)
        for name, asked in quizzes().items()
        if asked.lesson == number
    ]
    if not items:
        return note("", "Which lesson?", "Give its number, as in `dt.progress(2)`.").show()
    rows = [(MARKS[status], status, title, name) for status, title, name in items]
    done = sum(status == CORRECT for status, _, _ in items)
    heading = f"Lesson {int(number)}: {done} of {len(rows)} correct since the kernel started."
    lines = [f"{status:<13}  {title} ({name})" for status, title, name in items]
    html = TEMPLATES.get_template("progress.html").render(heading=heading, rows=rows)
    return View("\n".join([heading, *lines]), html).show()


def unknown(sort: str, name: Any, known: Iterable[str]) -> View:
    if not isinstance(name, str):
        return note(NOT_ATTEMPTED, f"Which {sort}?", "Its name comes first, in quotes.")
    close = get_close_matches(name.lower(), list(known), n=1)
    advice = f'Did you mean "{close[0]}"?' if close else "`dt.progress()` lists the names."
    return note(NOT_ATTEMPTED, f'There is no {sort} called "{name}".', advice)
