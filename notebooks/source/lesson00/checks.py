"""Lesson 00: start here."""

from dtlearn.checks import Mistake, Value

EXERCISES = [
    Value(
        "first-check",
        "Name the penguin",
        answer="Chinstrap",
        choices=["Adelie", "Chinstrap", "Gentoo"],
        mistakes=[
            Mistake(
                "wrong-branch",
                "Gentoo is what you get if you answer no at the top. This penguin's flipper is "
                "195 mm: is that at most the number in the top box?",
                like="Gentoo",
            ),
            Mistake(
                "wrong-branch",
                "Adelie is what you get if you answer yes at the top, and yes again below it. "
                "This penguin's bill is 49 mm: look again at the second question.",
                like="Adelie",
            ),
        ],
        hints=[
            "Start at the top box. The sign ≤ means 'is at most'.",
            "195 is less than the number in the top box, so follow the arrow marked yes.",
            "49 is more than the number in the second box, so follow its arrow marked no. "
            "Type the name that you reach, in quotes.",
        ],
        then="A short flipper and a long bill: two questions were enough.",
    ),
]
