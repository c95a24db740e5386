"""What a file of exercises and quizzes is written with. See docs/exercises.md."""

from dtlearn.teach.families import (
    gain_of,
    impurity_of,
    ratio_of,
    remainder_of,
    split_information_of,
)
from dtlearn.tutor.calls import Case
from dtlearn.tutor.exercise import Custom, Mistake, Value
from dtlearn.tutor.function import Function
from dtlearn.tutor.number import Number
from dtlearn.tutor.quizzes import Quiz
from dtlearn.tutor.values import same

__all__ = [
    "Case",
    "Custom",
    "Function",
    "Mistake",
    "Number",
    "Quiz",
    "Value",
    "gain_of",
    "impurity_of",
    "ratio_of",
    "remainder_of",
    "same",
    "split_information_of",
]
