"""What every exercise has, and the two simplest sorts: a value to match, and a judge of its own."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from dtlearn.tutor.calls import Case, attempt, brief, is_blank
from dtlearn.tutor.mistakes import Mistake

CORRECT, INCORRECT, NOT_ATTEMPTED = "correct", "incorrect", "not attempted"


@dataclass(frozen=True)
class Verdict:
    """`evidence` is shown below the message, in a fixed-width font."""

    status: str
    message: str = ""
    kind: str | None = None
    evidence: str = ""


RIGHT = Verdict(CORRECT)
BLANK = Verdict(NOT_ATTEMPTED, "Replace each `...` with your own work, then run the cell again.")


def wrong(kind: str | None, message: str, evidence: str = "") -> Verdict:
    return Verdict(INCORRECT, message, kind, evidence)


@dataclass
class Exercise:
    """`then` follows "Correct." and says what the answer means. `otherwise` is the last resort."""

    name: str
    title: str
    _: KW_ONLY
    hints: Sequence[str]
    mistakes: Sequence[Mistake] = ()
    then: str = ""
    otherwise: str = "That is not a slip I recognise. Go through your steps one at a time."
    lesson: str = field(default="", init=False)

    def judge(self, answer: Any) -> Verdict:
        """The verdict on any answer at all. Only an interrupt gets past this."""
        if is_blank(answer):
            return BLANK
        try:
            return self.assess(answer)
        except Exception as error:
            problem = f"{type(error).__name__}: {error}"
            return wrong("wrong-type", "I could not read that answer. Check its form.", problem)

    def assess(self, answer: Any) -> Verdict:
        raise NotImplementedError

    def kinds(self) -> set[str]:
        """The mistakes that this exercise claims to recognise."""
        return {mistake.kind for mistake in self.mistakes}


def holds(test: Callable[[Any], Any] | None, value: Any) -> bool:
    """A test that cannot be applied to this value does not hold."""
    try:
        return test is not None and bool(test(value))
    except Exception:
        return False


def computed(value: Any) -> Any:
    """A value that is slow to work out may be given as a function of no arguments."""
    return value() if callable(value) else value


def named(mistake: Mistake, answer: str) -> Verdict:
    return wrong(mistake.kind, mistake.message.replace("{answer}", answer))


def plain(value: Any, model: Any) -> Any:
    """`value` in the shape of `model`, without differences of case, spacing or container."""
    if isinstance(model, Mapping):
        models = {plain(key, key): item for key, item in model.items()}
        items = {plain(key, key): item for key, item in value.items()}
        return {key: plain(item, models.get(key, item)) for key, item in items.items()}
    if isinstance(model, list | tuple | Set):
        parts = value.split(",") if isinstance(value, str) else list(value)
        if isinstance(model, Set):
            return frozenset(plain(part, part) for part in parts)
        return tuple(map(plain, parts, [*model, *parts]))
    if isinstance(value, np.ndarray | pd.Series | list) and len(value) == 1:
        value = next(iter(value))
    if isinstance(value, Iterable) and not isinstance(value, str):
        raise TypeError("one value was expected")
    if isinstance(value, float | np.floating):
        value = f"{value:.9g}"
    return "".join(str(value).casefold().split())


@dataclass(kw_only=True)
class Value(Exercise):
    """A word, choice, list, set or dict. `also` holds other right answers."""

    answer: Any
    also: Sequence[Any] = ()
    choices: Sequence[Any] = ()

    def assess(self, answer: Any) -> Verdict:
        right = computed(self.answer)
        try:
            given = plain(answer, right)
        except (TypeError, AttributeError):
            form = "list" if isinstance(right, list | tuple | Set) else "value"
            form = "dict" if isinstance(right, dict) else form
            return wrong("wrong-type", f"Give one {form}.", f"You gave: {brief(answer)}")
        if any(given == plain(other, right) for other in [right, *self.also]):
            return RIGHT
        for mistake in self.mistakes:
            like = computed(mistake.like)
            if holds(mistake.when, answer) or (like is not None and given == plain(like, right)):
                return named(mistake, brief(answer))
        if self.choices and given not in [plain(choice, right) for choice in self.choices]:
            return wrong("wrong-type", f"Give one of: {', '.join(map(str, self.choices))}.")
        return wrong(None, self.otherwise, where_it_differs(given, plain(right, right)))


def where_it_differs(given: Any, right: Any) -> str:
    """Which parts of a collection need another look, but not what they should be."""
    if isinstance(right, dict):
        keys = [key for key in {**right, **given} if given.get(key) != right.get(key)]
        return f"Look again at: {', '.join(map(str, keys))}"
    if isinstance(right, frozenset):
        return f"Do not belong: {len(given - right)}. Missing: {len(right - given)}."
    if isinstance(right, tuple):
        if len(given) != len(right):
            return f"Your list is too {'long' if len(given) > len(right) else 'short'}."
        first = next(i for i in range(len(right)) if given[i] != right[i])
        return f"The first item to look at again is number {first + 1}."
    return ""


@dataclass(kw_only=True)
class Custom(Exercise):
    """`test(answer)` returns None if it is right, else a message or one of `mistakes`."""

    test: Callable[[Any], Mistake | str | None]

    def assess(self, answer: Any) -> Verdict:
        call = attempt(self.test, Case(answer), copy=False)
        if call.error is None and call.result is None:
            return RIGHT
        known = [mistake for mistake in self.mistakes if holds(mistake.when, answer)]
        if isinstance(call.result, Mistake) or known:
            mistake = call.result if isinstance(call.result, Mistake) else known[0]
            return named(mistake, brief(answer))
        if call.error is not None:
            message = "I could not use that answer. Is it the sort of thing the exercise asks for?"
            return wrong("wrong-type", message, call.outcome())
        return wrong(None, call.result)
