"""Exercises whose answer is a function: run it, and show the smallest input on which it fails."""

import inspect
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from dtlearn.tutor import causes
from dtlearn.tutor.calls import SECONDS, Call, Case, attempt, steady_randomness
from dtlearn.tutor.exercise import BLANK, RIGHT, Exercise, Verdict, holds, wrong
from dtlearn.tutor.values import brief, in_full, is_blank, same

SHRINKING_SECONDS = 0.15


@dataclass(kw_only=True)
class Function(Exercise):
    """`cases(rng)` yields Cases, on which the student's function must agree with `right`.

    `accept(result, *args)` replaces that comparison where several results are right.
    `via(answer, *args)` says how to use an answer that is not simply called, such as a class.
    `shrink` lists the positions of the arguments whose rows may be dropped from a failing case.
    """

    cases: Callable[[np.random.Generator], Iterable[Case]]
    right: Callable | None = None
    accept: Callable | None = None
    via: Callable | None = None
    shrink: Sequence[int] = ()
    seconds: float = SECONDS
    otherwise: str = "Your function's result is wrong for this input. Work it by hand and compare."

    @cached_property
    def inputs(self) -> list[Case]:
        return sorted(self.cases(np.random.default_rng(0)), key=Case.rows)

    def model_answer(self) -> Any:
        return partial(self.right) if self.right and not self.via else ...

    def run(self, function: Callable, case: Case, seconds: float | None = None) -> Call:
        used = partial(self.via, function) if self.via else function
        return attempt(used, case, seconds or self.seconds)

    def expected(self, case: Case) -> Any:
        case = deepcopy(case)  # `right` may fit a tree that the case holds
        return self.right(*case.args, **case.keywords) if self.right else None

    def flaw(self, result: Any, case: Case) -> str | None:
        """None if a result is right. Otherwise, anything to show in place of the bare result."""
        if self.accept:
            return None if holds(self.accept, result, *case.args, **case.keywords) else ""
        return None if holds(same, result, self.expected(case)) else ""

    def fails(self, call: Call) -> bool:
        if call.error is not None or changed_argument(call) is not None:
            return True
        return self.flaw(call.result, call.case) is not None

    def passes(self, answer: Any) -> bool:
        with steady_randomness():
            return not any(self.fails(self.run(answer, case)) for case in self.inputs)

    def assess(self, answer: Any) -> Verdict:
        if not callable(answer):
            message = "Give the function itself: its name, with no brackets after it."
            return wrong("wrong-type", message, f"You gave: {brief(answer)}")
        run = cache(partial(self.run, answer))
        failed = next(filter(self.fails, map(run, self.inputs)), None)
        if failed is None:
            return RIGHT
        if is_blank(failed.result) and only_blanks(answer):
            return BLANK
        names = parameters(self.via)[1:] if self.via else parameters(answer)
        if not failed.ran_away and (at := changed_argument(failed)) is not None:
            message = "Your function changes what it was given, and its caller still needs that."
            after = f"Afterwards, {[*names, 'it'][min(at, len(names))]} was:"
            evidence = f"{given(names, failed.case)}\n{after}\n{brief(failed.after.args[at])}"
            return wrong("changes-input", f"{message} Work on a copy.", evidence)
        proved = causes.Inquiry(self, answer, names, run, failed).cause()
        smallest = self.smallest(answer, failed)
        verdict = proved or causes.observed(self, answer, smallest)
        return replace(verdict, evidence=self.evidence(names, smallest))

    def evidence(self, names: list[str], call: Call) -> str:
        flaw = call.error is None and call.result is not None and self.flaw(call.result, call.case)
        lines = [given(names, call.case)]
        lines.append(flaw or call.outcome("It gave" if self.via else "It returned"))
        if call.error is None and not self.via and (call.result is None or is_blank(call.result)):
            lines.append(call.last_line)
        if self.right:
            lines.append(f"A right result: {brief(self.expected(call.case))}")
        return "\n".join(filter(None, lines))

    def smallest(self, function: Callable, call: Call) -> Call:
        """Drop half the rows, then quarters and so on, while the function fails in the same way."""
        if not self.shrink or call.ran_away:
            return call
        case, stop = call.case, time.process_time() + SHRINKING_SECONDS
        rows = list(range(len(case.args[self.shrink[0]])))
        size = len(rows) // 2
        while size:
            for start in reversed(range(0, len(rows), size)):
                fewer = rows[:start] + rows[start + size :]
                if fewer and time.process_time() < stop:
                    trial = self.run(function, case.keeping(fewer, self.shrink), SHRINKING_SECONDS)
                    alike = type(trial.error) is type(call.error)
                    alike &= (trial.result is None) == (call.result is None)
                    with suppress(Exception):  # so few rows may be no fair input
                        self.expected(trial.case)
                        if alike and changed_argument(trial) is None and self.fails(trial):
                            rows, call = fewer, trial
            size //= 2
        return call


def only_blanks(function: Callable) -> bool:
    code = getattr(function, "__code__", None)
    return bool(code and not code.co_names and {*code.co_consts} <= {..., None, function.__doc__})


def changed_argument(call: Call) -> int | None:
    pairs = enumerate(zip(call.case.args, call.after.args, strict=True))
    return next((at for at, (before, after) in pairs if changed(before, after)), None)


def changed(before: Any, after: Any) -> bool:
    """Only containers are compared: a copy of any other object need not equal its original."""
    if isinstance(before, pd.DataFrame | pd.Series):
        return not before.equals(after)
    if isinstance(before, np.ndarray):
        return before.tobytes() != after.tobytes() and not same(after, before)
    return isinstance(before, list | dict | set) and in_full(before) != in_full(after)


def parameters(function: Callable) -> list[str]:
    try:
        found = inspect.signature(function).parameters.values()
    except ValueError:  # some built-in functions have no signature
        return []
    return [each.name for each in found if each.kind <= each.POSITIONAL_OR_KEYWORD]


def given(names: list[str], case: Case) -> str:
    """The input, one argument a line, under the function's own names for them."""
    names = names + [f"argument {i + 1}" for i in range(len(names), len(case.args))]
    lines = ["Given:"]
    for name, value in [*zip(names, case.args, strict=False), *case.keywords.items()]:
        lines.append(f"  {name} = " + brief(value).replace("\n", "\n" + " " * (len(name) + 5)))
    return "\n".join(lines)
