"""Exercises whose answer is a number."""

import math
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from dtlearn.tutor.exercise import RIGHT, Exercise, Mistake, Verdict, computed, holds, offer, wrong
from dtlearn.tutor.values import brief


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


def could_be_short_for(given: float, value: float, places: range) -> bool:
    """Whether `given` is `value` rounded, or cut short, to one of these numbers of decimals."""
    shorter = [x for n in places for x in (round(value, n), math.trunc(value * 10**n) / 10**n)]
    return given != round(given) and given in shorter


@dataclass(kw_only=True)
class Number(Exercise):
    """Right to within `tolerance`, which covers rounded steps and books that cut 0.2467 to 0.246.

    An `answer` that is an int must be met exactly.
    """

    answer: Any
    tolerance: float = 0.001

    def model_answer(self) -> Any:
        return computed(self.answer)

    def slips(self) -> list[tuple[float, Mistake]]:
        return [(float(computed(m.like)), m) for m in self.mistakes if m.like is not None]

    def assess(self, answer: Any) -> Verdict:
        given, right = read_number(answer), computed(self.answer)
        if given is None:
            message = "Give one number, such as `0.125` or `1 / 8`."
            if isinstance(right, Integral):
                message = "Give one whole number."
            if isinstance(answer, tuple):
                message += " Python reads a comma as the end of one value and the start of another."
            elif callable(answer):
                message += " This is a function: call it, and check what it returns."
            return wrong("wrong-type", message, f"You gave: {brief(answer)}")
        if not math.isfinite(given):
            return wrong("not-finite", f"Your answer is {given}. Print each step to see where.")
        tolerance = 1e-9 if isinstance(right, Integral) else self.tolerance + 1e-12
        return RIGHT if abs(given - right) <= tolerance else self.diagnose(given, right, tolerance)

    def diagnose(self, given: float, right: float, tolerance: float) -> Verdict:
        shown = f"{given:.4g}"
        places = 0 if isinstance(right, Integral) else math.ceil(-math.log10(tolerance))
        more = f"Give at least {places} decimal places, or let Python work it out."

        def near(value: float) -> bool:
            # The second limit keeps a tiny number from passing for 0, or for another tiny number.
            reach = min(tolerance * max(1, abs(value)), abs(value) / 10 + 1e-12)
            return abs(given - value) <= reach or could_be_short_for(given, value, range(2, places))

        fits = [mistake for value, mistake in self.slips() if near(value)]
        if could_be_short_for(given, right, range(1, places)):
            fits.append(Mistake("too-few-digits", f"{shown} has too few digits to judge. {more}"))
        if fits := fits or [m for m in self.mistakes if holds(m.when, given)]:
            return offer(fits, shown)
        if places and abs(given - right) <= min(5 * tolerance, abs(right) / 10):
            return wrong("close", f"{shown} is close, but not within {self.tolerance:g}. {more}")
        if 0 < right <= 1 < given and abs(given / 100 - right) <= min(5 * tolerance, right / 20):
            return wrong("percentage", f"{shown} is the answer as a percentage. Give it out of 1.")
        return wrong(None, self.otherwise, f"You gave: {shown}")
