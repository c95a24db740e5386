"""The tutor: checks, hints, solutions, quizzes and progress."""

from dtlearn.tutor.catalogue import exercises
from dtlearn.tutor.session import check, hint, progress, quiz, solution, use

__all__ = ["check", "hint", "progress", "quiz", "solution", "use"]

exercises()  # Lessons declare kinds of mistake as they load, and KINDS should always be whole.
