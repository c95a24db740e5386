"""One file a lesson, lessonNN.py, with its EXERCISES and QUIZZES. Those files import from here."""

from dtlearn.tutor.calls import Call, Case
from dtlearn.tutor.exercise import Custom, Value
from dtlearn.tutor.families import (
    gain_of,
    impurity_of,
    ratio_of,
    remainder_of,
    split_information_of,
)
from dtlearn.tutor.function import Function, same
from dtlearn.tutor.growers import Grow, Id3
from dtlearn.tutor.mistakes import Mistake, declare
from dtlearn.tutor.number import Number
from dtlearn.tutor.quizzes import Quiz

__all__ = [
    "Call",
    "Case",
    "Custom",
    "Function",
    "Grow",
    "Id3",
    "Mistake",
    "Number",
    "Quiz",
    "Value",
    "declare",
    "gain_of",
    "impurity_of",
    "ratio_of",
    "remainder_of",
    "same",
    "split_information_of",
]
