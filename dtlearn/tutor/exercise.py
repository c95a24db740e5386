"""What every exercise has, and the two simplest sorts: a value to match, and a judge of its own."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import KW_ONLY, dataclass
from difflib import get_close_matches
from typing import Any

import numpy as np
import pandas as pd

from dtlearn.tutor.calls import Case, attempt, steady_randomness
from dtlearn.tutor.record import CORRECT, INCORRECT, NOT_ATTEMPTED
from dtlearn.tutor.values import brief, is_blank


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


@dataclass(frozen=True)
class Mistake:
    """A slip, what to say about it, and one way to prove it. {answer} stands for the answer.

    `like` is the wrong value, or a function with this fault. `when` tests a value, or each result
    of a function with its arguments. `probe` changes a function's arguments to avoid the slip.
    """

    kind: str
    message: str
    like: Any = None
    when: Callable | None = None
    probe: Callable[..., Case] | None = None


def offer(mistakes: Sequence[Mistake], answer: str = "") -> Verdict:
    """Name the one mistake that fits. Where several do, give them all and choose none."""
    said = list(dict.fromkeys(each.message.replace("{answer}", answer) for each in mistakes))
    if len(said) > 1:
        said = ["More than one slip fits, and I cannot tell which is yours.", *said]
    kinds = {mistake.kind for mistake in mistakes}
    return wrong(kinds.pop() if len(kinds) == 1 else None, "\n".join(said))


@dataclass
class Exercise:
    """`then` follows "Correct.". `otherwise` is said when no cause is proved, so it names none."""

    name: str
    title: str
    _: KW_ONLY
    hints: Sequence[str] = ()
    mistakes: Sequence[Mistake] = ()
    then: str = ""
    otherwise: str = "That is not a slip I recognise. Go through your steps one at a time."
    solution: str = ""
    starter: str = ""

    def judge(self, answer: Any) -> Verdict:
        """The verdict on any answer at all. Only an interrupt gets past this."""
        if is_blank(answer):
            return BLANK
        try:
            with steady_randomness():
                return self.assess(answer)
        except Exception as error:
            problem = f"{type(error).__name__}: {error}"
            return wrong(None, "I could not judge that answer: the check met an error.", problem)

    def assess(self, answer: Any) -> Verdict:
        raise NotImplementedError

    def passes(self, answer: Any) -> bool:
        return self.judge(answer).status == CORRECT

    def model_answer(self) -> Any:
        """A right answer to lend, where the exercise holds one itself."""
        return ...


def holds(test: Callable | None, /, *args: Any, **keywords: Any) -> bool:
    """A test that cannot be applied to these arguments does not hold."""
    try:
        return test is not None and bool(test(*args, **keywords))
    except Exception:
        return False


def computed(value: Any) -> Any:
    """A value that is slow to work out may be given as a function of no arguments."""
    return value() if callable(value) else value


def plain(value: Any, model: Any) -> Any:
    """`value` in the shape of `model`, without differences of case, spacing or container."""
    if isinstance(model, Mapping):
        models = {plain(key, key): item for key, item in model.items()}
        items = {plain(key, key): item for key, item in value.items()}
        return {key: plain(item, models.get(key, item)) for key, item in items.items()}
    if isinstance(model, list | tuple | Set):
        parts = items_of(value)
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


def items_of(value: Any) -> list[Any]:
    if isinstance(value, str):
        return [part.strip() for part in value.split(",")]
    return list(value.values() if isinstance(value, Mapping) else value)


@dataclass(kw_only=True)
class Value(Exercise):
    """A word, list, set or dict, made from `choices` if given. `also` holds other right answers."""

    answer: Any
    also: Sequence[Any] = ()
    choices: Sequence[Any] = ()

    def model_answer(self) -> Any:
        return computed(self.answer)

    def assess(self, answer: Any) -> Verdict:
        right = computed(self.answer)
        several = isinstance(right, list | tuple | Set | dict)
        try:
            given = plain(answer, right)
        except (TypeError, AttributeError):
            form = "dict" if isinstance(right, dict) else "list" if several else "value"
            return wrong("wrong-type", f"Give one {form}.", f"You gave: {brief(answer)}")
        if any(given == plain(other, right) for other in [right, *self.also]):
            return RIGHT
        known = [m for m in self.mistakes if m.like is not None]
        fits = [m for m in known if given == plain(computed(m.like), right)]
        if fits := fits or [m for m in self.mistakes if holds(m.when, answer)]:
            return offer(fits, brief(answer))
        choices = {plain(choice, choice): choice for choice in self.choices}
        for item in (items_of(answer) if several else [answer]) if choices else []:
            if (typed := plain(item, "")) not in choices:
                close = get_close_matches(typed, choices, 1, 0.7) if isinstance(item, str) else []
                advice = f"Choose from: {', '.join(map(str, self.choices))}."
                advice = f"Did you mean `{choices[close[0]]}`?" if close else advice
                return wrong("not-a-choice", f"`{item}` is not one of the choices. {advice}")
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
    """`test(answer)` returns None if it is right, else what it saw, or a Mistake that it proved."""

    test: Callable[[Any], Mistake | str | None]

    def assess(self, answer: Any) -> Verdict:
        call = attempt(self.test, Case(answer), copy=False)
        if call.error is None and call.result is None:
            return RIGHT
        proved = [call.result] if isinstance(call.result, Mistake) else []
        if fits := proved or [m for m in self.mistakes if holds(m.when, answer)]:
            return offer(fits, brief(answer))
        if call.error is not None:
            evidence = f"You gave: {brief(answer)}\n{call.outcome()}"
            return wrong("exception", "I met an error when I tried that answer.", evidence)
        return wrong(None, call.result)
