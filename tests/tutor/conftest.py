"""`verify` holds a lesson's exercises to a table of answers. See docs/exercises.md."""

import re
from itertools import combinations
from numbers import Integral

import pytest

from dtlearn.tutor import catalogue, session
from dtlearn.tutor.exercise import computed
from dtlearn.tutor.lessons import Function, Number, Value

from . import paper as paper_module


def recurses(*args, **keywords):
    return recurses(*args, **keywords)


# Tried on every function exercise, so that a loose `when` cannot take the blame for them.
COMMON = {
    "no-base-case": recurses,
    "prints-not-returns": lambda *args, **keywords: print(1),
    "exception": lambda *args, **keywords: 1 / 0,
}


@pytest.fixture(autouse=True)
def fresh_kernel(monkeypatch):
    monkeypatch.setattr(session, "memory", session.Memory())


@pytest.fixture
def paper():
    return paper_module


@pytest.fixture
def faults():
    """Everything that is wrong with one exercise, given its table of answers."""
    return lambda exercise, table: list(exercise_faults(exercise, table))


@pytest.fixture
def verify(request):
    lesson = request.path.stem.removeprefix("test_lesson")

    def verify(tables, may_name_answer=()):
        own = {name: e for name, e in catalogue.exercises().items() if e.lesson == lesson}
        found = [f"{name}: not in both the lesson and the table" for name in own.keys() ^ tables]
        for name in sorted(own.keys() & tables):
            problems = exercise_faults(own[name], tables[name], name in may_name_answer)
            found += [f"{name}: {problem}" for problem in problems]
        found += quiz_faults([q for q in catalogue.quizzes().values() if q.lesson == lesson])
        assert not found, "\n".join(found)

    return verify


def exercise_faults(exercise, table, may_name_answer=False):
    if len(exercise.hints) < 2:
        yield "needs at least two hints"
    if exercise.judge(...).status != "not attempted":
        yield "takes a blank for an attempt"
    dropped = getattr(exercise, "without", ())
    rows = [(key.split()[0], key, answer) for key, answer in table.items() if key not in dropped]
    kinds = {kind for kind, _, _ in rows}
    for kind in sorted(({"right"} | exercise.kinds()) - kinds):
        yield f"the table has no answer for {kind!r}"
    if not kinds - {"right"}:
        yield "the table has no wrong answer"
    if isinstance(exercise, Function) and not exercise.via:
        rows += [(kind, kind, answer) for kind, answer in COMMON.items() if kind not in kinds]
    messages = [exercise.otherwise]
    for kind, key, answer in rows:
        verdict = exercise.judge(answer)
        messages.append(verdict.message)
        judged = "right" if verdict.status == "correct" else verdict.kind or "other"
        if judged != kind or verdict.status == "not attempted":
            yield f"{key!r} was judged {judged!r}: {verdict.message}\n{verdict.evidence}"
    if isinstance(exercise, Number):
        yield from number_faults(exercise, messages)
    elif isinstance(exercise, Value) and not may_name_answer:
        answer = computed(exercise.answer)
        for message in messages if isinstance(answer, str) and len(answer) > 3 else []:
            if re.search(rf"\b{re.escape(answer)}\b", message, re.I) and "one of:" not in message:
                yield f"gives the answer away: {message}"


def number_faults(exercise, messages):
    right = computed(exercise.answer)
    values = [(right, "right"), *((value, mistake.kind) for value, mistake in exercise.slips())]
    for (a, kind), (b, other) in combinations(values, 2):
        if kind != other and abs(a - b) <= 2 * exercise.tolerance:
            yield f"{kind} ({a:.4f}) and {other} ({b:.4f}) look alike: drop one with `without`"
    for text in [] if isinstance(right, Integral) else [*messages, *exercise.hints]:
        numbers = map(float, re.findall(r"-?\d*\.\d+", text))
        if any(abs(number - right) <= exercise.tolerance for number in numbers):
            yield f"gives the answer away: {text}"


def quiz_faults(quizzes):
    for quiz in quizzes:
        reasons = set(quiz.options.values()) - {""}
        if quiz.answer not in quiz.lettered or not 1 < len(reasons) == len(quiz.options):
            yield f"{quiz.name}: needs a letter for its answer, and a reason for each option"
    if len(quizzes) > 2 and len({quiz.answer for quiz in quizzes}) == 1:
        yield "every quiz has the same letter for its answer"
