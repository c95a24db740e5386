"""Exercises whose answer is a function: run it, find its smallest failure, and name the cause."""

import inspect
import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property, partial
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from dtlearn.tutor.calls import SECONDS, Call, Case, TooSlow, attempt, brief, has_rows, is_blank
from dtlearn.tutor.exercise import BLANK, RIGHT, Exercise, Verdict, holds, named, wrong
from dtlearn.tutor.mistakes import Mistake


def same(got: Any, expected: Any) -> bool:
    """Equal, but for rounding noise and the choice of list, tuple, array or Series."""
    if isinstance(expected, pd.DataFrame):
        return isinstance(got, pd.DataFrame) and expected.equals(got)
    if isinstance(expected, dict):
        got = dict(got) if isinstance(got, pd.Series) else got
        matched = isinstance(got, dict) and got.keys() == expected.keys()
        return matched and all(same(got[key], expected[key]) for key in expected)
    if has_rows(expected) or isinstance(expected, tuple):
        matched = (has_rows(got) or isinstance(got, tuple)) and len(got) == len(expected)
        return matched and all(map(same, got, expected))
    if isinstance(got, Real) and isinstance(expected, Real):
        both_nan = math.isnan(got) and math.isnan(expected)
        return both_nan or math.isclose(got, expected, rel_tol=1e-9, abs_tol=1e-13)
    return not has_rows(got) and bool(got == expected)


def changed(before: Any, after: Any) -> bool:
    """Only containers are compared: a copy of any other object need not equal its original."""
    if isinstance(before, list | np.ndarray | pd.Series | pd.DataFrame | dict | set):
        return not same(after, before) and brief(after) != brief(before)
    return False


def has_blank(function: Any) -> bool:
    """Whether a `...` is still in this function, or in a method of this class."""
    members = vars(function).values() if isinstance(function, type) else [function]
    return any(... in member.__code__.co_consts for member in members if inspect.isfunction(member))


def accident(call: Call) -> Verdict | None:
    """The failures that any function can have, whatever it is for."""
    error = call.error
    if isinstance(error, RecursionError):
        return wrong(
            "no-base-case",
            "Your function calls itself without end. When should it return without calling "
            "itself, and does every call get fewer rows than the last?",
        )
    if isinstance(error, TooSlow):
        return wrong("endless-loop", "Your function did not finish. What should end its loop?")
    if isinstance(error, SystemExit):
        return wrong("exception", "Your function tries to exit Python. Use `return` to leave it.")
    if isinstance(error, NameError):
        return wrong("exception", "A name is unknown. Is it misspelt, or in a cell not yet run?")
    if error is not None:
        return wrong("exception", "Your function stopped with an error. Try it on this input.")
    pairs = zip(call.args, call.after.args, strict=True)
    if spoilt := [after for before, after in pairs if changed(before, after)]:
        return wrong(
            "changes-input",
            "Your function changes what it was given, and its caller still needs that. "
            "Build a new list or table, and leave the argument alone.",
            f"After the call, one argument was:\n{brief(spoilt[0])}",
        )
    return None


def nothing_returned(call: Call) -> Verdict:
    if call.printed:
        message = "Your function prints but does not return. Only `return` hands a value back."
        return wrong("prints-not-returns", message)
    return wrong("no-return", "Your function gave back None. Does every path end in a `return`?")


@dataclass(kw_only=True)
class Function(Exercise):
    """`cases(rng)` yields Cases, on which the student's function must agree with `right`.

    `accept(result, *args)` replaces that comparison where several results are right.
    `via(answer, *args)` says how to use an answer that is not simply called, such as a class.
    `shrink` allows rows to be dropped from a failing case, to show a smaller one.
    """

    cases: Callable[[np.random.Generator], Iterable[Case]]
    right: Callable | None = None
    accept: Callable | None = None
    via: Callable | None = None
    shrink: bool = False
    seconds: float = SECONDS
    otherwise: str = "Your function's result is wrong for this input. Work it by hand and compare."

    @cached_property
    def inputs(self) -> list[Case]:
        return sorted(self.cases(np.random.default_rng(0)), key=Case.rows)

    def assess(self, answer: Any) -> Verdict:
        if not callable(answer):
            message = "Give the function itself: its name, with no brackets after it."
            return wrong("wrong-type", message, f"You gave: {brief(answer)}")
        calls, failed = [], []
        for case in self.inputs:
            call = self.run(answer, case)
            if is_blank(call.result) or "'ellipsis'" in str(call.error):
                return BLANK
            calls.append(call)
            if self.fault(call):
                failed.append(call)
            if call.ran_away:
                break
        if not failed:
            return RIGHT
        if has_blank(answer):
            return BLANK
        return self.misfit(answer, failed[0].case) or self.diagnose(answer, calls, failed)

    def run(self, function: Callable, case: Case) -> Call:
        return attempt(partial(self.via, function) if self.via else function, case, self.seconds)

    def expected(self, case: Case) -> Any:
        case = deepcopy(case)  # `right` may fit a tree that the case holds
        return self.right(*case.args, **case.keywords) if self.right else None

    def fault(self, call: Call) -> Verdict | None:
        return accident(call) or self.compare(call)

    def compare(self, call: Call) -> Verdict | None:
        """What is wrong with the result of a call that ran properly, if anything."""
        got, case, accept = call.result, call.case, self.accept
        if accept and holds(lambda got: accept(got, *case.args, **case.keywords), got):
            return None
        expected = self.expected(case)
        if not accept and holds(lambda got: same(got, expected), got):
            return None
        if got is None:
            return nothing_returned(call)
        if isinstance(expected, Real):
            if not isinstance(got, Real):
                return wrong("wrong-type", "Your function should return one number.")
            if not math.isfinite(got):
                message = f"Your function gave {got}. Does it divide by 0, or take the log of 0?"
                return wrong("not-finite", message)
            if any(got == round(float(expected), places) for places in range(2, 9)):
                return wrong("rounded-early", "Your function rounds. Round only when you print.")
        return wrong(None, self.otherwise)

    def misfit(self, function: Callable, case: Case) -> Verdict | None:
        """A verdict if the function's parameters cannot take these arguments."""
        try:
            if not self.via:
                inspect.signature(function).bind(*case.args, **case.keywords)
        except TypeError as error:
            message = "Your `def` line does not take the arguments that the exercise names."
            return wrong("wrong-arguments", message, f"{given(None, case)}\n{error}")
        except ValueError:  # some built-in functions have no signature
            pass
        return None

    def diagnose(self, function: Callable, calls: list[Call], failed: list[Call]) -> Verdict:
        mistake, call = self.cause(calls, failed)
        if self.shrink and not call.ran_away:
            call = self.smallest(function, call, mistake)
        verdict = self.fault(call)
        assert verdict is not None
        evidence = [given(self.via or function, call.case, skip=bool(self.via))]
        evidence.append(verdict.evidence or call.outcome("It gave" if self.via else "It returned"))
        if self.right and verdict.kind != "changes-input":
            evidence.append(f"A right result: {brief(self.expected(call.case))}")
        if mistake:
            verdict = named(mistake, brief(call.result))
        elif verdict.kind is None and self.ignores_input(calls):
            message = "Your function gives one result for every input. Does it use its arguments?"
            verdict = wrong("hard-coded", message)
        return replace(verdict, evidence="\n".join(evidence))

    def ignores_input(self, calls: list[Call]) -> bool:
        return len(calls) > 2 and len({brief(call.result) for call in calls}) == 1

    def cause(self, calls: list[Call], failed: list[Call]) -> tuple[Mistake | None, Call]:
        """The first mistake that explains every failure, and the smallest call that shows it."""
        # With two faults at once, try the calls that raised and those that returned separately.
        raised = [call for call in calls if call.error is not None]
        returned = [call for call in calls if call.error is None]
        for group in [calls, raised, returned] if failed[0].error else [calls, returned]:
            failures = [call for call in failed if call in group]
            for mistake in self.mistakes if failures else []:
                if all(self.shows(mistake, call) for call in (group if mistake.like else failures)):
                    return mistake, failures[0]
        return None, failed[0]

    def shows(self, mistake: Mistake, call: Call) -> bool:
        if mistake.like is None:
            # A test of the input alone does not explain a runaway or a misspelt name.
            evident = call.ran_away or isinstance(call.error, NameError)
            beside_the_point = evident and holds(mistake.when, replace(call, error=None))
            return holds(mistake.when, call) and not beside_the_point
        twin = self.run(mistake.like, call.case)
        if twin.error or call.error:
            return type(twin.error) is type(call.error)
        return holds(lambda got: same(got, twin.result), call.result)

    def smallest(self, function: Callable, call: Call, mistake: Mistake | None) -> Call:
        """Drop rows one at a time, for as long as the function fails in the same way."""
        kind = getattr(self.fault(call), "kind", None)
        for row in reversed(range(call.case.rows())):
            if call.case.rows() == 1:
                break
            smaller = self.run(function, call.case.without_row(row))
            if smaller.ran_away:
                break
            fault = self.fault(smaller)
            if fault and fault.kind == kind and (not mistake or self.shows(mistake, smaller)):
                call = smaller
        return call


def given(function: Callable | None, case: Case, skip: int = 0) -> str:
    """The input, one argument a line, under the function's names for them after `skip`."""
    names: list[str] = []
    if function:
        with suppress(ValueError):
            names = list(inspect.signature(function).parameters)[skip:]
    names += [f"argument {i + 1}" for i in range(len(names), len(case.args))]
    lines = ["Given:"]
    for name, value in [*zip(names, case.args, strict=False), *case.keywords.items()]:
        lines.append(f"  {name} = " + brief(value).replace("\n", "\n" + " " * (len(name) + 5)))
    return "\n".join(lines)
