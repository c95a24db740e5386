from itertools import product

import pandas as pd

import dtlearn as dt
from dtlearn.tutor import catalogue
from tests.tutor.kit import LessonTests, Sample, notebook_for, solution

VALUES = [["Storm", "Drizzle", "Dry"], ["Late", "Early"], ["Pumped", "Flat"], ["Light", "Heavy"]]
DRY_SIDE = solution("morning-function").partition("is Dry.\n")[2]


def dry(*lines):
    """The solved cell with another Dry branch."""
    return DRY_SIDE, "".join(f"    {line}\n" for line in lines)


def by_leaf(weather, time, tyres, bag):
    if (weather, time) == ("Dry", "Early") or (weather, bag) == ("Drizzle", "Light"):
        return "Walk"
    return "Bike" if (weather, tyres) == ("Dry", "Pumped") else "Bus"


EARLY, FLAT = 'if time == "Early": return "Walk"', 'if tyres == "Flat": return "Bus"'
PUMPED, BIKE = 'if tyres == "Pumped": return "Bike"', 'return "Bike"'

MORNING_FUNCTION = {
    "right": by_leaf,
    "right with other names": lambda a, b, c, d: by_leaf(a, b, c, d),
    "right from Late": dry('if time != "Late": return "Walk"', PUMPED, 'return "Bus"'),
    "right in small letters": ('time == "Early"', 'time.lower() == "early"'),
    "right with a leftover blank": dry(EARLY, FLAT, BIKE, "return ..."),
    "misspelt-class": ('"Bike"', '"bike"'),
    "misspelt-class as another word": ('"Bike"', '"Cycle"'),
    "wrong-branch at Tyres": ('"Flat"', '"Pumped"'),
    "wrong-branch at Time": ('"Early"', '"Late"'),
    "skips-a-question Time": dry(FLAT, BIKE),
    "skips-a-question by spelling": ('"Early"', '"early"'),
    "skips-a-question Tyres": dry(EARLY, BIKE),
    "skips-a-question with or": ('== "Flat"', '== "Flat" or "Pumped"'),
    "skips-a-question both": dry('return "Walk"'),
    "questions-out-of-order Flat": dry(FLAT, EARLY, BIKE),
    "questions-out-of-order Pumped": dry(PUMPED, EARLY, 'return "Bus"'),
    "feature-off-the-path": ('tyres == "Flat"', 'bag == "Heavy"'),
    "misspelt-value": dry(EARLY, FLAT.replace("Flat", "flat"), PUMPED.replace("Pumped", "pumped")),
    "no-return": (BIKE, ""),
    "blank-left": dry(EARLY, "return ..."),
    "prints-not-returns": (BIKE, 'print("Bike")'),
    "unknown-name": ("if tyres", "if tires"),
    "other at one leaf": (BIKE, 'return "Walk"'),
    "other on the Drizzle side": ('"Heavy"', '"Light"'),
    "other with two slips": ('"Early"', '"Late"', '"Bike"', '"bike"'),
}


class TestChecks(LessonTests):
    lesson = "01"
    samples = {"morning-function": Sample(lambda rng: [str(rng.choice(v)) for v in VALUES])}
    answers = {
        "morning-path": {
            "right": " walk",
            "feature-off-the-path": "Bike",
            "skips-a-question": "Bus",
            "wrong-branch": "Bus",
            "not-a-choice": "Light",
        },
        "morning-what-if": {
            "right": ("tyres", "time"),
            "not-a-choice Tires for Tyres": ["Time", "Tires"],
            "not-a-choice Tires alone": ["Tires"],
            "value-for-feature": ["Early", "Pumped"],
            "feature-off-the-path": ["Weather", "Time", "Tyres", "Bag"],
            "path-for-prediction": ["Weather", "Time", "Tyres"],
            "path-for-prediction alone": ["Weather"],
            "skips-a-question": "Tyres",
        },
        "morning-leaves": {
            "right": 2 + 3 + 1,
            "counts-nodes": 10,
            "wrong-part-of-tree classes": 3,
            "wrong-part-of-tree decision nodes": 4,
            "wrong-part-of-tree branches": 9,
            "wrong-part-of-tree lowest line": 2,
            "other": 12,
        },
        "morning-depth": {
            "right": "3",
            "depth-counts-nodes": 4,
            "not-deepest-leaf": 2,
            "wrong-part-of-tree": 9,
        },
        "morning-function": MORNING_FUNCTION,
        "class-or-amount": {
            "right": "E, C, A",
            "not-a-choice": ["spam"],
            "regression-for-classification": ["b", "d"],
            "regression-for-classification rent": ["a", "b", "c", "e"],
            "judges-by-features rainfall": ["a", "c", "d", "e"],
            "judges-by-features petals": ["a", "c"],
            "number-for-amount": ["a", "e"],
            "other": ["c", "e"],
        },
        "morning-accuracy": {
            "right": "80%",
            "scores-training-rows": 1.0,
            "scores-training-rows too": 0.933,
            "counts-the-rest": 0.2,
            "wrong-total": 0.4,
            "counts-for-proportions": 4,
            "percentage": 80,
        },
        "humid-share": {
            "right": 0.429,
            "right to two places": 0.43,
            "other": 0.1,
            "counts-the-rest No": 4 / 7,
            "counts-the-rest Normal": 6 / 7,
            "wrong-total all days": 3 / 14,
            "wrong-total weak days": 3 / 8,
            "wrong-total Yes days": 3 / 9,
            "wrong-total no filter": 9 / 14,
            "wrong-total no label": 7 / 14,
            "wrong-total No days": 3 / 4,
            "earlier-rows": 6 / 8,
            "counts-for-proportions": 3,
        },
    }


def test_the_answers_are_those_of_the_tree_that_the_diary_grows():
    diary = notebook_for("morning-path", "diary")["diary"]
    X, y = diary.iloc[:, :-1], diary.iloc[:, -1]
    tree = dt.DecisionTree().fit(X, y)
    rows = list(product(*VALUES))
    predicted = tree.predict(pd.DataFrame(rows, columns=X.columns))
    assert list(predicted) == [catalogue.find("morning-function").right(*row) for row in rows]
    assert catalogue.find("morning-leaves").answer == tree.get_n_leaves()
    assert catalogue.find("morning-depth").answer == tree.get_depth()
