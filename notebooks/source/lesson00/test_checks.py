import dtlearn as dt


def test_lesson(verify):
    penguins = dt.load("penguins").dropna()
    alike = penguins.query("190 <= flipper_length_mm <= 200 and 47 <= bill_length_mm <= 51")
    verify(
        {
            "first-check": {
                "right": alike["species"].mode()[0].lower(),
                "wrong-branch at the top": "Gentoo",
                "wrong-branch lower down": "Adelie",
                "wrong-type": "Emperor",
            }
        }
    )
