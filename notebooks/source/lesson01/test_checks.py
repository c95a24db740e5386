from itertools import product

import pandas as pd
from dtlearn.tutor.lessons import lesson01

import dtlearn as dt
from tests.course.lessons import LESSONS, of_type


def with_dry_branch(dry):
    def travel(weather, time, tyres, bag):
        if weather == "Dry":
            return dry(time, tyres)
        return "Walk" if (weather, bag) == ("Drizzle", "Light") else "Bus"

    return travel


def leaves(early_flat, early_pumped, late_flat, late_pumped):
    table = {
        "Early": {"Flat": early_flat, "Pumped": early_pumped},
        "Late": {"Flat": late_flat, "Pumped": late_pumped},
    }
    return with_dry_branch(lambda time, tyres: table[time][tyres])


def test_lesson(verify):
    verify(
        {
            "morning-path": {
                "right": " walk",
                "feature-off-the-path": "Bike",
                "skips-a-question": "Bus",
                "wrong-type": "Light",
            },
            "morning-what-if": {
                "right": ("tyres", "time"),
                "wrong-type": ["Early", "Pumped"],
                "feature-off-the-path": ["Weather", "Time", "Tyres", "Bag"],
                "path-for-prediction": ["Weather", "Time", "Tyres"],
                "skips-a-question": "Tyres",
            },
            "morning-leaves": {
                "right": 2 + 3 + 1,
                "counts-nodes": 10,
                "wrong-part-of-tree classes": 3,
                "wrong-part-of-tree decision nodes": 4,
                "wrong-part-of-tree branches": 9,
                "other": 2,
            },
            "morning-depth": {
                "right": "3",
                "depth-counts-nodes": 4,
                "not-deepest-leaf": 2,
                "wrong-part-of-tree": 9,
            },
            "morning-function": {
                "right": leaves("Walk", "Walk", "Bus", "Bike"),
                "misspelt-class": leaves("walk", "walk", "bus", "bike"),
                "wrong-branch at Tyres": leaves("Walk", "Walk", "Bike", "Bus"),
                "wrong-branch at Time": leaves("Bus", "Bike", "Walk", "Walk"),
                "skips-a-question Time": leaves("Bus", "Bike", "Bus", "Bike"),
                "skips-a-question Tyres": leaves("Walk", "Walk", "Bike", "Bike"),
                "no-return": leaves("Walk", "Walk", "Bus", None),
                "other": leaves("Bus", "Bus", "Bus", "Bus"),
            },
            "class-or-amount": {
                "right": "E, C, A",
                "wrong-type": ["spam"],
                "regression-for-classification": ["b", "d"],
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
                "wrong-total Yes days": 3 / 9,
                "wrong-total no filter": 9 / 14,
                "wrong-total no label": 7 / 14,
                "wrong-total No days": 3 / 4,
                "counts-for-proportions": 3,
            },
        }
    )


def test_the_answers_are_those_of_the_tree_that_the_diary_grows():
    names = {"pd": pd}
    cells = of_type("code", LESSONS[1].cells)
    exec(next(cell.source for cell in cells if "diary = " in cell.source), names)
    X, y = names["diary"].iloc[:, :-1], names["diary"].iloc[:, -1]
    tree = dt.DecisionTree().fit(X, y)
    rows = list(product(*(X[feature].unique() for feature in X)))
    predicted = tree.predict(pd.DataFrame(rows, columns=X.columns))
    assert list(predicted) == [lesson01.travel(*row) for row in rows]
    answers = {exercise.name: exercise for exercise in lesson01.EXERCISES}
    assert answers["morning-leaves"].answer == tree.get_n_leaves()
    assert answers["morning-depth"].answer == tree.get_depth()
