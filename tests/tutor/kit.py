"""What each lesson's test_checks.py is written with. See docs/exercises.md."""

import ast
import linecache
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from numbers import Integral

import numpy as np
from dtlearn.course.source.shared.kinds import KINDS

from dtlearn.checks import Function, Number, Value, same
from dtlearn.course import answers
from dtlearn.tutor import catalogue
from dtlearn.tutor.calls import Case, attempt, steady_randomness
from dtlearn.tutor.exercise import computed, holds
from notebooks import build, extract
from tests.tutor import mutation

SEVERAL = "More than one slip fits"
_cell_numbers = count()


def run_cell(code, notebook):
    """Run code as Jupyter would, so that its lines can be quoted."""
    file = f"<cell {next(_cell_numbers)}>"
    linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
    exec(compile(code, file, "exec"), notebook)
    return notebook


@cache
def cells_before(name):
    (source,) = (s for s in build.sources() if s.name[:2] == catalogue.lesson_of(name).key)
    cells = build.code_cells(build.read(source))
    return cells[: [exercise for exercise, _ in cells].index(name)]


def solution(name):
    """The solved cell without its check."""
    return catalogue.find(name).solution.rpartition("dt.check(")[0]


def notebook_for(name, code):
    """What the lesson's earlier cells give to this code, with earlier exercises solved."""
    own = [*map(ast.unparse, ast.parse(code).body), extract.checked(catalogue.find(name).solution)]
    earlier = "\n".join(extract.needed(cells_before(name), own))
    return run_cell(earlier, vars(answers) | {"__name__": "__main__"})


def typed(name, code, notebook=None):
    """The answer that the check gets if a student types this into the exercise's cell."""
    notebook = run_cell(code, dict(notebook or notebook_for(name, code)))
    return eval(extract.checked(catalogue.find(name).solution), notebook)


def edited(name, *changes):
    """The answer from the solved cell, with each old text replaced by the new one after it."""
    code = solution(name)
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in code, f"{name} has no {old!r}"
        code = code.replace(old, new)
    return typed(name, code)


@dataclass
class Sample:
    """Inputs that the check has never seen. `draw(rng)` gives one tuple of arguments.

    `observe(answer, *args)` gives what any right answer must share, however it breaks ties.
    """

    draw: Callable
    observe: Callable = lambda answer, *args: answer(*args)
    size: int = 300

    def outcomes(self, answer):
        rng = np.random.default_rng(2027)
        for _ in range(self.size):
            with steady_randomness():
                yield attempt(lambda *args: self.observe(answer, *args), Case(*self.draw(rng)))


class LessonTests:
    """Set `lesson`, `answers` (a table for each exercise) and `samples` (one for each function)."""

    samples = {}
    may_name_answer = ()

    def pytest_generate_tests(self, metafunc):
        items = catalogue.shipped(self.lesson)
        for argument, sort in [("name", catalogue.Exercise), ("function", Function)]:
            if argument in metafunc.fixturenames:
                metafunc.parametrize(argument, [n for n in items if isinstance(items[n], sort)])

    def test_each_answer_gets_its_own_verdict(self, name):
        problems = list(faults(catalogue.find(name), self.answers[name], self.may_name_answer))
        assert not problems, "\n\n".join(problems)

    def test_each_mutant_that_behaves_differently_is_refused(self, function):
        exercise = replace(catalogue.find(function), seconds=0.25)
        code, sample, missed = solution(function), self.samples[function], []
        notebook = notebook_for(function, code)
        right = list(sample.outcomes(typed(function, code, notebook)))
        assert [call.outcome() for call in right if call.error] == []
        mutants = list(mutation.mutants(code))
        assert mutants
        for mutant in mutants:
            made = attempt(typed, Case(function, mutant, notebook), copy=False)
            if made.error is None and exercise.passes(made.result):
                for got, wanted in zip(sample.outcomes(made.result), right, strict=True):
                    if got.error or not holds(same, got.result, wanted.result):
                        missed.append(f"{mutant}\non {got.case.args}:\n{got.outcome()}")
                        break
        assert not missed, "\n\n".join(missed)

    def test_a_typo_gets_no_cause_beyond_itself(self, function):
        exercise, code, problems = catalogue.find(function), solution(function), []
        notebook = notebook_for(function, code)
        for typo, must_raise in mutation.typos(code):
            made = attempt(typed, Case(function, typo, notebook), copy=False)
            if made.error is None and (must_raise or raises(exercise, made.result)):
                verdict = exercise.judge(made.result)
                if verdict.kind not in ("unknown-name", "no-value-yet", "exception"):
                    problems.append(f"{typo}\n{verdict}")
        assert not problems, "\n\n".join(problems)

    def test_quizzes_have_a_reason_for_each_option(self):
        quizzes = [q for q in catalogue.shipped(self.lesson).values() if hasattr(q, "options")]
        for quiz in quizzes:
            assert 1 < len(set(quiz.options.values()) - {""}) == len(quiz.options), quiz.name
        assert len(quizzes) < 3 or len({quiz.answer for quiz in quizzes}) > 1


def raises(exercise, answer):
    """Whether the first failure is an error. Other typos change the algorithm, as mutants do."""
    calls = (exercise.run(answer, case, 0.25) for case in exercise.inputs)
    failed = next(filter(exercise.fails, calls), None)
    return bool(failed and failed.error and not failed.ran_away)


def faults(exercise, table, may_name_answer=()):
    """All that is wrong with an exercise, given its table of answers.

    A key starts with `right`, a kind of mistake, or `other` for no cause. For a function, an answer
    is a function, a cell's code, or a tuple of changes to the solved cell.
    """
    name, is_function = exercise.name, isinstance(exercise, Function)
    described = known_kinds(catalogue.lesson_of(name).key)
    if len(exercise.hints) < 2:
        yield "needs at least two hints"
    kinds = [key.split()[0] for key in table]
    if "right" not in kinds or set(kinds) == {"right"}:
        yield "the table needs a right answer and a wrong one"
    messages = []
    for kind, (key, answer) in zip(kinds, table.items(), strict=True):
        if is_function and not callable(answer):
            answer = typed(name, answer) if isinstance(answer, str) else edited(name, *answer)
        verdict = exercise.judge(answer)
        messages.append(verdict.message)
        judged = {"right" if verdict.status == "correct" else verdict.kind or "other"}
        if SEVERAL in verdict.message and not is_function:
            judged = {m.kind for m in exercise.mistakes if says(m, verdict.message)}
        elif SEVERAL in verdict.message:
            judged = {"several"}
        if kind not in judged or verdict.status == "not attempted":
            yield f"{key!r} was judged {judged}: {verdict.message}\n{verdict.evidence}"
        if verdict.kind and verdict.kind not in described:
            yield f"{verdict.kind} is in no KINDS"
    for mistake in exercise.mistakes:
        shown = any(says(mistake, message) for message in messages)
        if not shown and (is_function or mistake.kind not in kinds):
            yield f"the table has no answer for {mistake.kind}: {mistake.message}"
        if mistake.kind not in described:
            yield f"{mistake.kind} is in no KINDS"
    right = computed(getattr(exercise, "answer", None))
    texts = [message for message in [exercise.otherwise, *messages] if "choices" not in message]
    if isinstance(exercise, Number) and not isinstance(right, Integral):
        for text in [*texts, *exercise.hints]:
            numbers = map(float, re.findall(r"-?\d*\.\d+", text))
            if any(abs(number - right) <= exercise.tolerance for number in numbers):
                yield f"gives the answer away: {text}"
    elif isinstance(exercise, Value) and isinstance(right, str) and name not in may_name_answer:
        for text in texts if len(right) > 3 else []:
            if re.search(rf"\b{re.escape(right)}\b", text, re.I):
                yield f"gives the answer away: {text}"


def says(mistake, message):
    return all(part in message for part in mistake.message.split("{answer}"))


@cache
def known_kinds(lesson):
    """From the files themselves, so that a new kind can be tested before it is built."""
    return {*KINDS, *extract.checks_of(lesson).get("KINDS", {})}
