import dtlearn as dt
from tests.tutor.kit import LessonTests

PENGUINS = dt.load("penguins").dropna()
ALIKE = PENGUINS.query("190 <= flipper_length_mm <= 200 and 47 <= bill_length_mm <= 51")


class TestChecks(LessonTests):
    lesson = "00"
    answers = {
        "first-check": {
            "right": ALIKE["species"].mode()[0].lower(),
            "wrong-branch at the top": "Gentoo",
            "wrong-branch lower down": "Adelie",
            "not-a-choice": "Emperor",
            "not-a-choice misspelt": "Chinstap",
            "wrong-type": ["Adelie", "Gentoo"],
        }
    }
