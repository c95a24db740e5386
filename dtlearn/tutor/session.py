"""What a student calls from a notebook."""

import ast
import inspect
import linecache
import sys
from collections import Counter
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from dtlearn.show.live import Live
from dtlearn.show.view import View
from dtlearn.tutor import catalogue, keeping, record
from dtlearn.tutor.exercise import BLANK, Exercise, Verdict
from dtlearn.tutor.notes import note
from dtlearn.tutor.quizzes import Quiz
from dtlearn.tutor.record import CORRECT, INCORRECT, NOT_ATTEMPTED

MIME = "application/vnd.dtlearn.check+json"
HEADINGS = {CORRECT: "Correct.", INCORRECT: "Not yet.", NOT_ATTEMPTED: "Not attempted."}
UNTOUCHED = Verdict(NOT_ATTEMPTED, "This is the code as it came. Find what is wrong and repair it.")
LENT = Verdict(
    NOT_ATTEMPTED,
    "This is the course's answer that `dt.use` lent you, or it uses that answer. "
    "Run the cell that holds your own, and check that.",
)
_NOTHING: Any = object()

asked: list[str] = []  # the exercises and quizzes that this kernel has met, in order
hints_shown: Counter[str] = Counter()


@dataclass(repr=False)
class Result(View):
    """A check's verdict."""

    status: str
    message: str
    mistake: str | None = None


def check(name: str, answer: Any = ...) -> Result:
    """Say whether the answer is right, and if it is not, what can be shown about why."""
    if not isinstance(exercise := catalogue.find(name), Exercise):
        view = unknown("exercise", name)
        return Result(view.text, view.html, NOT_ATTEMPTED, view.text).show()
    verdict, trouble = exercise.judge(answer), ""
    if verdict.status == CORRECT:
        borrowed, trouble = claim(name, answer)
        verdict = LENT if name in borrowed else verdict
    elif is_starter(exercise, answer, sys._getframe(1).f_code.co_filename):
        verdict = BLANK if "..." in exercise.starter else UNTOUCHED
    status, history = verdict.status, record.current().histories()[name]
    record.current().add(name, status=status, mistake=verdict.kind or "")
    asked.append(name)

    saved = {"format": 1, "exercise": name, "status": status, "mistake": verdict.kind}
    saved["earlier_mistakes"] = history.mistakes
    saved |= {key: seen for key in ("hints", "saw_solution") if (seen := getattr(history, key))}
    advice = f'For a hint, run `dt.hint("{name}")`.' if status != CORRECT and exercise.hints else ""
    footer = " ".join(filter(None, [advice, record.current().news() or trouble]))
    message = exercise.then if status == CORRECT else verdict.message
    view = note(status, HEADINGS[status], message, verdict.evidence, footer)
    return Result(view.text, view.html, status, view.text, verdict.kind, saved={MIME: saved}).show()


def claim(name: str, answer: Any) -> tuple[set[str], str]:
    """Keep a right function if it is the student's own. Returns its lent parts, and any trouble."""
    packer = keeping.Packer(answer)
    own_function = callable(answer) and name not in packer.borrowed
    problem = keeping.keep(name, answer, packer) if own_function else ""
    return packer.borrowed, problem and f"I could not keep a copy for later lessons: {problem}."


def is_starter(exercise: Exercise, answer: Any, caller: str) -> bool:
    """Whether the cell that made this answer is as it came, but for comments, spacing and tests."""
    members = vars(answer).values() if isinstance(answer, type) else [answer]
    files = [member.__code__.co_filename for member in members if inspect.isfunction(member)]

    def steps(code: str) -> list[str]:
        lines = map(ast.unparse, ast.parse(code).body)
        return [line for line in lines if not line.startswith(("dt.", "print("))]

    try:
        cell = "".join(linecache.getlines([*files, caller][0]))
        return bool(exercise.starter) and steps(cell) == steps(exercise.starter)
    except SyntaxError:
        return False


def hint(name: str) -> View:
    """The exercise's next hint. Each call gives away a little more."""
    if not isinstance(exercise := catalogue.find(name), Exercise):
        return unknown("exercise", name).show()
    if not (hints := exercise.hints):
        return note("", "No hints.", "This exercise has none.").show()
    step = hints_shown[name] = min(hints_shown[name] + 1, len(hints))
    record.current().add(name, hint=step)
    footer = "Run this again for the next hint." if step < len(hints) else "That is the last hint."
    if step == len(hints) and exercise.solution:
        footer += f' `dt.solution("{name}")` shows a solution.'
    return note("", f"Hint {step} of {len(hints)}.", hints[step - 1], footer=footer).show()


def solution(name: str) -> View:
    """The exercise's cell, solved."""
    if not isinstance(exercise := catalogue.find(name), Exercise):
        return unknown("exercise", name).show()
    if not exercise.solution:
        return note("", "No solution.", "This exercise comes without one.").show()
    record.current().add(name, solution=True)
    advice = "Read it, then write your own without looking."
    return note("", "One solution.", advice, exercise.solution).show()


def use(name: str, mine: Any = _NOTHING) -> Any:
    """`mine` if it is right; else your function that last passed; else the course's. Says which."""
    if not isinstance(exercise := catalogue.find(name), Exercise):
        unknown("exercise", name).show()
        return ... if mine is _NOTHING else mine
    given = mine is not _NOTHING
    if given and exercise.passes(mine) and name not in (borrowed := claim(name, mine)[0]):
        return using(mine, f"to `{name}`.", borrowed)
    if own := keeping.students_own(exercise):
        but = ", since the one given here is not a correct one of yours" if given else ""
        message = f"to `{name}` as it was when it last passed{but}."
        return using(own, message, keeping.Packer(own).borrowed)

    if (answer := keeping.lend(exercise)) is ...:
        note("", "No answer to lend.", f"Solve `{name}`, then run this cell again.").show()
        return mine if given else ...
    lesson = catalogue.lesson_of(name)
    there = f"its cell in {lesson.label if lesson else 'its lesson'}"
    if given:
        why = " for now. Once yours is correct, run its cell and then this one to use it."
    elif not callable(answer):
        why = ", since only functions and classes are carried from one notebook to another."
    elif record.current().histories()[name].status == CORRECT:
        why = f". You solved it, but I have no copy that loads and passes here. Run {there} again."
    else:
        why = f", since your record has no correct one. To use yours, solve and run {there}."
    note("", "Using the course's answer", f"to `{name}`{why}", "", record.current().news()).show()
    return answer


def using(answer: Any, message: str, borrowed: set[str]) -> Any:
    if borrowed:
        names = ", ".join(f"`{name}`" for name in sorted(borrowed))
        message += f" It uses the course's answer to {names}, lent when I had none of yours."
    note("", "Using your answer", message).show()
    return answer


def quiz(name: str, choice: str | None = None) -> Live | View:
    """Ask a quiz question, or with a letter, answer it."""
    if not isinstance(found := catalogue.find(name), Quiz):
        return unknown("quiz", name).show()
    asked.append(name)
    return found.ask() if choice is None else found.choose(str(choice).strip("() ").lower()).show()


def unknown(sort: str, name: Any) -> View:
    if not isinstance(name, str):
        return note(NOT_ATTEMPTED, f"Which {sort}?", "Its name comes first, in quotes.")
    lists = (each.quizzes if sort == "quiz" else each.exercises for each in catalogue.lessons())
    close = get_close_matches(name.lower(), [known for names in lists for known in names], n=1)
    advice = f'Did you mean "{close[0]}"?' if close else "`dt.progress()` lists the names."
    return note(NOT_ATTEMPTED, f'There is no {sort} called "{name}".', advice)
