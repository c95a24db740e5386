"""The tutor: checks, hints, solutions, quizzes and progress."""
