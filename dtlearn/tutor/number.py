"""Exercises whose answer is a number."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from dtlearn.tutor.calls import brief
from dtlearn.tutor.exercise import RIGHT, Exercise, Verdict, computed, holds, named, wrong
from dtlearn.tutor.mistakes import Mistake


def read_number(answer: Any) -> float | None:
    """Python and NumPy numbers, and text such as "9/14", "0,247" or "64.3%"."""
    if isinstance(answer, np.ndarray | pd.Series) and answer.size == 1:
        answer = answer.item()
    with suppress(ValueError, ZeroDivisionError, OverflowError):
        if isinstance(answer, str):
            text = answer.strip().replace(",", ".").replace("\N{MINUS SIGN}", "-")
            top, _, bottom = text.removesuffix("%").partition("/")
            return float(top) / float(bottom or 1) / (100 if text.endswith("%") else 1)
        if isinstance(answer, Real | Decimal) and not isinstance(answer, bool):
            return float(answer)
    return None


def could_be_short_for(given: float, value: float, places: int) -> bool:
    """Whether `given` is `value` rounded, or cut short, to fewer than `places` decimals."""
    return any(
        given == round(value, n) or (n > 0 and given == math.trunc(value * 10**n) / 10**n)
        for n in range(places)
    )


@dataclass(kw_only=True)
class Number(Exercise):
    """Right to within `tolerance`, which covers rounded steps and books that cut 0.2467 to 0.246.

    An `answer` that is an int must be met exactly. `without` drops kinds from `mistakes`.
    """

    answer: Any
    tolerance: float = 0.001
    without: Sequence[str] = ()

    def __post_init__(self) -> None:
        self.mistakes = [mistake for mistake in self.mistakes if mistake.kind not in self.without]

    def slips(self) -> list[tuple[float, Mistake]]:
        return [(float(computed(m.like)), m) for m in self.mistakes if m.like is not None]

    def assess(self, answer: Any) -> Verdict:
        given = read_number(answer)
        if given is None:
            message = "Give one number, such as `0.125` or `1 / 8`."
            if isinstance(computed(self.answer), Integral):
                message = "Give one whole number."
            if isinstance(answer, tuple):
                message += " Python reads a comma as two numbers: use a decimal point."
            elif callable(answer):
                message += " This is a function: call it, and check what it returns."
            return wrong("wrong-type", message, f"You gave: {brief(answer)}")
        if not math.isfinite(given):
            message = "Look for a division by 0, or the logarithm of 0 or of a negative number."
            return wrong("not-finite", f"Your sum came to {given}. {message}")
        right = computed(self.answer)
        tolerance = 1e-9 if isinstance(right, Integral) else self.tolerance + 1e-12
        if abs(given - right) <= tolerance:
            return RIGHT
        return self.diagnose(given, right, tolerance)

    def diagnose(self, given: float, right: float, tolerance: float) -> Verdict:
        shown = f"{given:.4g}"
        places = 0 if isinstance(right, Integral) else math.ceil(-math.log10(tolerance))
        more = f"Give at least {places} decimal places, or let Python do the sum."
        slips = sorted(self.slips(), key=lambda slip: abs(given - slip[0]))
        coarse = could_be_short_for(given, right, places)
        for value, mistake in slips:
            if abs(given - value) <= (1e-9 if coarse else tolerance * max(1, abs(value))):
                return named(mistake, shown)
        for mistake in self.mistakes:
            if holds(mistake.when, given):
                return named(mistake, shown)
        fits = [mistake for value, mistake in slips if could_be_short_for(given, value, places)]
        if len(fits) == 1 and not coarse and given != round(given, 1):
            return named(fits[0], shown)
        if coarse:
            return wrong("too-few-digits", f"{shown} has too few digits to judge. {more}")
        if fits:
            message = f"{shown} is not right, and has too few digits to show why. {more}"
            return wrong("too-few-digits", message)
        if places and abs(given - right) <= min(5 * tolerance, abs(right) / 10):
            return wrong("rounded-early", f"{shown} is close. Did you round along the way? {more}")
        if 0 < right <= 1 < given and abs(given / 100 - right) <= 5 * tolerance:
            return wrong("percentage", f"{shown} looks like a percentage. Give it out of 1.")
        return wrong(None, self.otherwise, f"You gave: {shown}")
