"""Why a function fails. A cause is named only on proof; without one, we say what we saw."""

import inspect
import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, combinations, islice
from numbers import Real
from types import CodeType, FunctionType, ModuleType
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from dtlearn.tutor.calls import Call, Case, Stopped, steady_randomness
from dtlearn.tutor.exercise import Mistake, Verdict, holds, offer, wrong
from dtlearn.tutor.values import COLUMN, ROWS, form, is_blank, same

if TYPE_CHECKING:
    from dtlearn.tutor.function import Function

PROBE_SECONDS = 0.5
CONVERSIONS: list[tuple[Any, str, Callable]] = [  # from what, the code to show, and the same code
    (list | pd.Series | pd.DataFrame, "np.array({})", np.array),
    (np.ndarray | pd.Series, "list({})", list),
    (COLUMN, "pd.Series(list({}))", lambda rows: pd.Series(list(rows))),
    (pd.Series | pd.DataFrame, "{}.reset_index(drop=True)", lambda t: t.reset_index(drop=True)),
    (np.ndarray, "pd.DataFrame({})", pd.DataFrame),
]


@dataclass
class Inquiry:
    """A proof covers every case: a known fault matches them all, or one change mends them all."""

    exercise: "Function"
    answer: Callable
    names: list[str]
    run: Callable[[Case], Call]
    failed: Call

    def cause(self) -> Verdict | None:
        if self.failed.ran_away or isinstance(self.failed.error, NameError):
            return None
        if known := [mistake for mistake in self.exercise.mistakes if self.matches(mistake)]:
            return offer(known)
        proofs = [self.keeps_state, self.rounds, self.reads_notebook, self.converts, self.probes]
        found = next(chain(*(proof() for proof in [*proofs, self.one_result])), None)
        return offer([found]) if found else None

    def everywhere(self, test: Callable[[Call], bool]) -> bool:
        return test(self.failed) and all(test(self.run(case)) for case in self.exercise.inputs)

    def mended(self, function: Callable, change: Callable[..., Case] = Case) -> bool:
        cases = (change(*c.args, **c.keywords) for c in [self.failed.case, *self.exercise.inputs])
        calls = (self.exercise.run(function, case, PROBE_SECONDS) for case in cases)
        return not any(map(self.exercise.fails, calls))

    def matches(self, mistake: Mistake) -> bool:
        if mistake.when:
            return self.everywhere(
                lambda call: (
                    call.error is None
                    and holds(mistake.when, call.result, *call.case.args, **call.case.keywords)
                )
            )

        def like_its_twin(call: Call) -> bool:
            twin = self.exercise.run(mistake.like, call.case)
            return type(twin.error) is type(call.error) and holds(same, call.result, twin.result)

        # Unrelated faults can crash alike, so the two must also return the same wrong result.
        calls = map(self.run, self.exercise.inputs)
        return (
            mistake.like is not None
            and self.everywhere(like_its_twin)
            and any(call.result is not None and self.exercise.fails(call) for call in calls)
        )

    def keeps_state(self) -> Iterator[Mistake]:
        def once(case: Case) -> Call:
            with steady_randomness():
                return self.exercise.run(self.answer, case, PROBE_SECONDS)

        for case in [self.failed.case, *self.exercise.inputs[:4]]:
            if (first := once(case)).ran_away or (second := once(case)).ran_away:
                return
            if first.outcome() != second.outcome():
                yield Mistake(
                    "not-repeatable",
                    "I gave your function the same input twice, and got two different results. "
                    "It depends on something besides its arguments, which changes between calls.",
                )

    def rounds(self) -> Iterator[Mistake]:
        def rounded(places: int) -> Callable[[Call], bool]:
            return lambda call: same(call.result, round(self.exercise.expected(call.case), places))

        if any(holds(self.everywhere, rounded(places)) for places in range(2, 13)):
            message = "Your results are right, but rounded. Round only when you print."
            yield Mistake("rounded-early", message)

    def reads_notebook(self) -> Iterator[Mistake]:
        if not isinstance(function := self.answer, FunctionType) or self.exercise.via:
            return
        case, notebook = self.failed.case, function.__globals__
        arguments = dict(zip(self.names, case.args, strict=False)) | case.keywords
        read = sorted(names_in(function.__code__) & notebook.keys() - {function.__name__})
        pairs = [
            (name, parameter)
            for name in read
            for parameter, value in arguments.items()
            if not isinstance(notebook[name], ModuleType) and sort(notebook[name]) == sort(value)
        ]
        for wiring in map(dict, islice(chain(combinations(pairs, 1), combinations(pairs, 2)), 30)):
            if self.mended(rewired(function, wiring)):
                swaps = " and ".join(f"`{new}` in place of `{old}`" for old, new in wiring.items())
                yield Mistake(
                    "reads-notebook",
                    f"Your function takes `{'` and `'.join(wiring)}` from the notebook, and not "
                    f"from its own arguments. With {swaps}, it was right on every input.",
                )

    def converts(self) -> Iterator[Mistake]:
        args = zip(self.names, self.failed.case.args, strict=False)
        places = [at for at, (_, arg) in enumerate(args) if isinstance(arg, ROWS)]
        groups = [[at] for at in places] + ([places] if len(places) > 1 else [])
        for group in [] if self.exercise.via else groups:
            for source, code, convert in CONVERSIONS:
                applies = any(isinstance(self.failed.case.args[at], source) for at in group)
                if applies and self.mended(converting(self.answer, group, convert)):
                    names = [self.names[at] for at in group]
                    lines = " and ".join(f"`{name} = {code.format(name)}`" for name in names)
                    yield Mistake(
                        "wrong-container",
                        f"Your function needs `{'` and `'.join(names)}` in another form than it "
                        f"is given here. When I began with {lines}, it was right on every input.",
                    )

    def probes(self) -> Iterator[Mistake]:
        return (m for m in self.exercise.mistakes if m.probe and self.mended(self.answer, m.probe))

    def one_result(self) -> Iterator[Mistake]:
        first, count = self.failed.result, len(self.exercise.inputs)
        if first is None or is_blank(first) or count < 3:
            return
        if self.everywhere(lambda call: holds(same, call.result, first)):
            yield Mistake("hard-coded", f"Your function gave one result for all {count} inputs.")


def names_in(code: CodeType) -> set[str]:
    inner = (names_in(part) for part in code.co_consts if isinstance(part, CodeType))
    return set(code.co_names).union(*inner)


def sort(value: Any) -> tuple[bool, bool]:
    return callable(value), isinstance(value, ROWS | dict)


def rewired(function: FunctionType, wiring: dict[str, str]) -> Callable:
    """A copy of a function, in which each of these notebook names stands for an argument."""

    def copy(*args: Any, **keywords: Any) -> Any:
        bound = inspect.signature(function).bind(*args, **keywords)
        bound.apply_defaults()
        names = function.__globals__ | {function.__name__: copy}
        names |= {name: bound.arguments[parameter] for name, parameter in wiring.items()}
        body = FunctionType(function.__code__, names, closure=function.__closure__)
        return body(*bound.args, **bound.kwargs)

    return copy


def converting(function: Callable, places: list[int], convert: Callable) -> Callable:
    return lambda *args, **keywords: function(
        *(convert(arg) if at in places else arg for at, arg in enumerate(args)), **keywords
    )


def observed(exercise: "Function", answer: Callable, call: Call) -> Verdict:
    """What this one call shows, and no more."""
    error, result = call.error, call.result
    if isinstance(error, Stopped) and not error.nested:
        message = f"Your function was still running after {exercise.seconds:g} seconds."
        return wrong("endless-loop", message)
    if call.ran_away:
        message = "Your function keeps calling itself on this input, far deeper than it needs to."
        return wrong("no-base-case", message)
    if isinstance(error, UnboundLocalError):
        message = "On this input, your function reads a variable before it has given it a value."
        return wrong("no-value-yet", message)
    if isinstance(error, NameError) and error.name:
        return wrong("unknown-name", f"The name `{error.name}` is not defined where you use it.")
    if error is not None:
        if not exercise.via and holds(misfits, answer, call.case):
            message = "Your `def` line does not take the arguments that the exercise names."
            return wrong("wrong-arguments", message)
        return wrong("exception", "Your function stopped with an error. Try it on this input.")
    if is_blank(result):
        return wrong("blank-left", "Your function reaches a `...` that is still in it.")
    if result is None and not exercise.via:
        ran_out = call.last_line and not re.search(r"\b(return|lambda)\b", call.last_line)
        message = "On this input, your function reaches its end without meeting a `return`."
        message = message if ran_out else "Your function gave back None for this input."
        if call.printed and (ran_out or "print(" in call.last_line):
            return wrong("prints-not-returns", f"{message} Printing a value does not return it.")
        return wrong("no-return" if ran_out else None, message)
    if isinstance(result, Real) and not math.isfinite(result):
        return wrong("not-finite", f"Your function gave {result}. Print each step to see where.")
    expected = exercise.expected(call.case)
    if expected is not None and not exercise.via and form(result) != form(expected):
        message = f"Your function returns {form(result)}, where {form(expected)} would be right."
        return wrong("wrong-type", message)
    return wrong(None, exercise.otherwise)


def misfits(function: Callable, case: Case) -> bool:
    try:
        inspect.signature(function).bind(*case.args, **case.keywords)
    except TypeError:
        return True
    return False
