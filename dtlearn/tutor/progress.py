"""The student's record, shown for one lesson or for the whole course."""

import os
from pathlib import Path

from dtlearn.course import Lesson
from dtlearn.show.view import View
from dtlearn.tutor import catalogue, record, session
from dtlearn.tutor.notes import MARKS, TEMPLATES, note
from dtlearn.tutor.record import CORRECT, NOT_ATTEMPTED, History


def progress(lesson: int | str | None = None) -> View:
    """Your exercises and quizzes in a lesson, by default this one. "all" shows the whole course."""
    histories, key = record.current().histories(), str(lesson).strip().lower()
    if key == "all":
        return whole_course(histories).show()
    named = (each for each in catalogue.lessons() if each.key.lower() in (key, key.zfill(2)))
    if found := this_lesson() if lesson is None else next(named, None):
        return one_lesson(found, histories).show()
    advice = 'Give its number, as in `dt.progress(2)`, or try `dt.progress("all")`.'
    return note("", "Which lesson?", advice).show()


def this_lesson() -> Lesson | None:
    """That of this kernel's last check, or of its notebook, or of the last work in the record."""
    notebook = Path(Path(os.environ.get("JPY_SESSION_NAME", "")).name)
    names = [*session.asked[-1:], *record.names_in(notebook), record.current().latest()]
    return next(filter(None, map(catalogue.lesson_of, names)), None)


def one_lesson(lesson: Lesson, histories: dict[str, History]) -> View:
    rows = []
    for name in lesson.names:
        history = histories[name]
        seen = " (solution seen)" if history.saw_solution else ""
        title = lesson.exercises.get(name, "Quiz") + seen
        rows.append((MARKS[history.status], history.status, title, name))
    done = sum(histories[name].status == CORRECT for name in lesson.names)
    return table(f"{lesson.label.capitalize()}: {done} of {len(rows)} correct.", rows)


def whole_course(histories: dict[str, History]) -> View:
    lessons, rows, left = catalogue.lessons(), [], {}
    for lesson in lessons:
        left[lesson.key] = [name for name in lesson.names if histories[name].status != CORRECT]
        count = f"{len(lesson.names) - len(left[lesson.key])} of {len(lesson.names)}"
        mark = MARKS[NOT_ATTEMPTED if left[lesson.key] else CORRECT]
        rows.append((mark, count, lesson.title, Path(lesson.file).name))
    last = catalogue.lesson_of(record.current().latest())
    start = lessons.index(last) if last else 0
    step = "You have finished the course."
    if due := next((each for each in lessons[start:] + lessons if left[each.key]), None):
        name = left[due.key][0]
        step = f"Next: {due.exercises.get(name, 'a quiz')} (`{name}`), in {due.label}."
    total, to_do = sum(len(each.names) for each in lessons), sum(map(len, left.values()))
    return table(f"The course: {total - to_do} of {total} correct.", rows, step)


def table(heading: str, rows: list[tuple[str, str, str, str]], footer: str = "") -> View:
    footer = f"{footer} {record.current().news()}".strip()
    lines = [f"{state:<13}  {title} ({name})" for _, state, title, name in rows]
    html = TEMPLATES.get_template("progress.html").render(heading=heading, rows=rows, footer=footer)
    return View("\n".join(filter(None, [heading, *lines, footer])), html)
