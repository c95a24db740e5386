"""Lesson 01: reading a tree."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np

from dtlearn.checks import Case, Function, Mistake, Number, Quiz, Value
from dtlearn.tables import load
from dtlearn.tutor.exercise import plain

days = load("baseball")
yes, humid = days.iloc[:, -1] == "Yes", days["Humidity"] == "High"
weak = days["Wind"] == "Weak"

VALUES = {
    "Weather": ["Dry", "Drizzle", "Storm"],
    "Time": ["Early", "Late"],
    "Tyres": ["Flat", "Pumped"],
    "Bag": ["Heavy", "Light"],
}
CLASSES = ["Bike", "Bus", "Walk"]


def travel(weather: str, time: str, tyres: str, bag: str) -> str:
    """The tree that the lesson's diary grows. The probes give it words in small letters too."""
    late = {"Flat": "Bus", "Pumped": "Bike"}[tyres.title()]
    dry = {"Early": "Walk", "Late": late}[time.title()]
    drizzle = {"Heavy": "Bus", "Light": "Walk"}[bag]
    return {"Dry": dry, "Drizzle": drizzle, "Storm": "Bus"}[weather]


def mornings(rng: np.random.Generator) -> Iterator[Case]:
    return (Case(*row) for row in product(*VALUES.values()))


def dry_side(leaves: str, second: str = "Tyres") -> Callable[..., str]:
    """`travel` with other Dry classes: for Early and Flat, Early and Pumped, and then Late."""
    table = dict(zip(product(VALUES["Time"], VALUES[second]), leaves.split(), strict=True))

    def twin(weather: str, time: str, tyres: str, bag: str) -> str:
        dry = table[time, tyres if second == "Tyres" else bag]
        return dry if weather == "Dry" else travel(weather, time, tyres, bag)

    return twin


def in_small_letters(*places: int) -> Callable[..., Case]:
    return lambda *row: Case(*(x.lower() if at in places else x for at, x in enumerate(row)))


def right_or_no_class(result: Any, *row: str) -> bool:
    return isinstance(result, str) and (result == travel(*row) or result not in CLASSES)


def chosen(answer: Any) -> frozenset[str]:
    """The items of a list, in lower case."""
    return plain(answer, set())


KINDS = {
    "skips-a-question": "Skips a question on the path",
    "feature-off-the-path": "Uses a feature that the path never asks about",
    "wrong-part-of-tree": "Counts the wrong part of the tree",
    "questions-out-of-order": "Asks a path's questions in the wrong order",
    "misspelt-value": "Compares a feature with a value in small letters",
    "value-for-feature": "Names a value in place of its feature",
    "path-for-prediction": "Takes a new path for a new prediction",
    "depth-counts-nodes": "Counts a path's nodes, not its branches",
    "not-deepest-leaf": "Measures to a leaf that is not the deepest",
    "misspelt-class": "Returns a name that is not a class",
    "regression-for-classification": "Takes regression for classification",
    "judges-by-features": "Names a task by its features, not its label",
    "number-for-amount": "Takes any number for an amount",
    "earlier-rows": "Uses the rows of the worked example",
}

EXERCISES = [
    Value(
        "morning-path",
        "Follow a path",
        answer=travel("Drizzle", "Late", "Pumped", "Light"),
        choices=CLASSES,
        mistakes=[
            Mistake(
                "feature-off-the-path",
                "Bike is what you get if you follow Late and Pumped on the Dry side of the tree. "
                "Start at the top: which arrow does today's weather take, and what is asked "
                "there?",
                like="Bike",
            ),
            Mistake(
                "skips-a-question",
                "Bus is what you get if you stop at the Drizzle box and take its commonest class. "
                "That box asks another question.",
                like="Bus",
            ),
            Mistake(
                "wrong-branch",
                "Bus is what you get if you follow Heavy, or Storm. Which arrows do today's "
                "weather and bag take?",
                like="Bus",
            ),
        ],
        hints=[
            "Start at the top box, and answer only the questions that you meet.",
            "The Drizzle arrow leads to a question about the bag.",
            "Follow Drizzle, then Light. The name in that box is the prediction.",
        ],
        then="This path never asks about the time or the tyres, so they made no difference.",
    ),
    Value(
        "morning-what-if",
        "What would change your mind?",
        answer={"Time", "Tyres"},
        choices=list(VALUES),
        mistakes=[
            Mistake(
                "value-for-feature",
                "Your list holds a value of a feature. Give the features' names, which are to the "
                "left of the buttons.",
                when=lambda answer: any(chosen(answer) & chosen(each) for each in VALUES.values()),
            ),
            Mistake(
                "path-for-prediction",
                "{answer} is what you get if you list every feature that changes the path. With "
                "the bag still Heavy, read the class at the end of each new path: is it any "
                "different?",
                like={"Weather", "Time", "Tyres"},
            ),
            Mistake(
                "feature-off-the-path",
                "Your list holds Bag. On a dry morning, does the path ever ask about the bag? Put "
                "each feature back before you try the next.",
                when=lambda answer: "bag" in chosen(answer),
            ),
            Mistake(
                "path-for-prediction",
                "Your list holds Weather. With the bag still Heavy, read the class at the end of "
                "the path for each weather: is it any different?",
                when=lambda answer: "weather" in chosen(answer) and "bag" not in chosen(answer),
            ),
            Mistake(
                "skips-a-question",
                "Your list is too short. Try each question on this morning's path in turn.",
                when=lambda answer: chosen(answer) < {"time", "tyres"},
            ),
        ],
        hints=[
            "Note the prediction for Dry, Late, Flat and Heavy. You are looking for any other.",
            "Only a feature that the path asks about can matter, and this path asks about three.",
            "Drizzle with a heavy bag is still Bus, and so is Storm. Try the other two questions.",
        ],
        then="The weather is asked first, yet on this morning all its answers end at Bus. "
        "Which features matter depends on the row.",
    ),
    Number(
        "morning-leaves",
        "Count the leaves",
        answer=6,
        mistakes=[
            Mistake(
                "counts-nodes",
                "{answer} is what you get if you count every node. Which of them have no question "
                "to ask?",
                like=10,
            ),
            Mistake(
                "wrong-part-of-tree",
                "{answer} is what you get if you count the classes. Several leaves can predict "
                "the same class, and each one counts.",
                like=3,
            ),
            Mistake(
                "wrong-part-of-tree",
                "{answer} is what you get if you count the decision nodes. A leaf is a node where "
                "a path ends.",
                like=4,
            ),
            Mistake(
                "wrong-part-of-tree",
                "{answer} is what you get if you count the branches, or every node but the root. "
                "A node that asks a question is not a leaf.",
                like=9,
            ),
            Mistake(
                "wrong-part-of-tree",
                "{answer} is what you get if you count only the lowest line of boxes. A path can "
                "end higher up too.",
                like=2,
            ),
            Mistake(
                "wrong-part-of-tree",
                "{answer} is what you get if you miss one leaf. Follow every arrow from the root, "
                "the shortest path included.",
                like=5,
            ),
        ],
        otherwise="Go through the boxes one at a time, and ask of each whether it is a leaf.",
        hints=[
            "A leaf is a box with no arrow leaving it.",
            "Leaves need not be on the bottom line, and two can predict the same class.",
            "Storm leads to one leaf and Drizzle to two. Add those on the Dry side.",
        ],
        then="There are more leaves than classes, because there are several reasons to take the "
        "bus. `tree.get_n_leaves()` counts them for you.",
    ),
    Number(
        "morning-depth",
        "Measure the depth",
        answer=3,
        mistakes=[
            Mistake(
                "depth-counts-nodes",
                "{answer} is what you get if you count the boxes on the longest path, or start "
                "the root at depth 1. How many arrows do you follow on that path?",
                like=4,
            ),
            Mistake(
                "wrong-part-of-tree",
                "{answer} is what you get if you count every question in the tree. Depth is "
                "measured along one path.",
                like=4,
            ),
            Mistake(
                "not-deepest-leaf",
                "Some leaves are at depth {answer}, but others lie further down. Count every "
                "arrow on the longest path, the last one included.",
                when=lambda depth: depth in (1, 2),
            ),
            Mistake(
                "wrong-part-of-tree",
                "No path has as many as {answer} arrows. Count the arrows from the root to a "
                "single leaf, the lowest in the picture.",
                when=lambda depth: depth > 4,
            ),
        ],
        hints=[
            "Find the leaf that is lowest in the picture.",
            "Count the arrows from the root to that leaf, not the boxes.",
            "One longest path is Dry, Late, Pumped. Each of those is a branch.",
        ],
        then="The depth is the most questions that any row is asked. `tree.get_depth()` gives it.",
    ),
    Function(
        "morning-function",
        "The tree as code",
        right=travel,
        cases=mornings,
        mistakes=[
            Mistake(
                "misspelt-class",
                "Wherever your function is wrong, it returns a word that is not a class. A leaf "
                'returns "Bike", "Bus" or "Walk", spelt as in the table, capital letter included.',
                when=right_or_no_class,
            ),
            Mistake(
                "wrong-branch",
                "Your results are what you get if Flat and Pumped change places. Which class is "
                "at the end of each arrow below Tyres?",
                like=dry_side("Walk Walk Bike Bus"),
            ),
            Mistake(
                "wrong-branch",
                "Your results are what you get if Early and Late change places. Which of them "
                "leads straight to a leaf?",
                like=dry_side("Bus Bike Walk Walk"),
            ),
            Mistake(
                "skips-a-question",
                "Your function treats every dry morning as a late one. Does it ask about the time "
                'before it returns, and is "Early" spelt as here?',
                like=dry_side("Bus Bike Bus Bike"),
            ),
            *(
                Mistake(
                    "skips-a-question",
                    "On a dry, late morning, the tyres make no difference to your function. Does "
                    'it test `tyres`, with "Flat" or "Pumped" spelt as here? Do the leaves differ?',
                    like=dry_side(f"Walk Walk {leaf} {leaf}"),
                )
                for leaf in ("Bike", "Bus")
            ),
            *(
                Mistake(
                    "skips-a-question",
                    "Your function gives one class for every dry morning, and the tree does not. "
                    "Can each of your tests be true, and can it be false? Check its spelling, "
                    "capital letters included.",
                    like=dry_side(f"{leaf} " * 4),
                )
                for leaf in CLASSES
            ),
            *(
                Mistake(
                    "questions-out-of-order",
                    "Your results are what you get if the tyres can decide the class on an early "
                    "morning too. Which question comes first on the Dry side?",
                    like=dry_side(leaves),
                )
                for leaves in ("Bus Walk Bus Bike", "Walk Bike Bus Bike")
            ),
            Mistake(
                "feature-off-the-path",
                "Your results are what you get if the Dry side asks about the bag. Which question "
                "follows Late in the picture?",
                like=dry_side("Walk Walk Bus Bike", second="Bag"),
            ),
            *(
                Mistake(
                    "misspelt-value",
                    "Your function is right when I give it the time or the tyres in small letters, "
                    'as in "late". The table begins each value with a capital letter: do your '
                    "tests?",
                    probe=in_small_letters(*places),
                )
                for places in ([1], [2], [1, 2])
            ),
        ],
        otherwise="Follow this morning down the picture, then through your code. Where do the "
        "two first differ?",
        hints=[
            "The Dry side has two decision nodes, so it needs two `if`s.",
            'Begin with `if time == "Early":` and return that leaf. Any row still going is Late.',
            'Next comes `if tyres == "Flat":` with its leaf, then one last `return` for Pumped.',
        ],
        then="It agrees with the tree on all 24 possible mornings, though the diary held only 10.",
    ),
    Value(
        "class-or-amount",
        "Class or amount?",
        answer={"a", "c", "e"},
        choices=list("abcde"),
        mistakes=[
            Mistake(
                "regression-for-classification",
                "{answer} is what you get if you list the regression tasks, which predict an "
                "amount. Classification picks from a list of classes.",
                like={"b", "d"},
            ),
            Mistake(
                "number-for-amount",
                "{answer} is what you get if you take the number of a bus for an amount. If you "
                "need the 7 or the 41, is the 23 nearly right?",
                like={"a", "e"},
            ),
            *(
                Mistake(
                    "judges-by-features",
                    "{answer} is what you get if you judge d or e by what is given. Only the label "
                    "decides the kind of task: look again at what they predict.",
                    like=set(tasks),
                )
                for tasks in ("acd", "acde", "ac")
            ),
            Mistake(
                "regression-for-classification",
                "Your list holds a task that predicts an amount, where a prediction can be a "
                "little too high or a little too low. Classification picks from a list of "
                "classes.",
                when=lambda answer: chosen(answer) <= set("abcde") and chosen(answer) & set("bd"),
            ),
        ],
        otherwise="For each task in turn, ask what sort of thing is predicted.",
        hints=[
            "Cover the Given column. Only what is predicted matters.",
            "Ask whether a value halfway between two answers would mean anything.",
            "Rent and rainfall are amounts. A bus's number is only its name.",
        ],
        then="The label decides the kind of task, and a number can be the name of a class.",
    ),
    Number(
        "morning-accuracy",
        "A fair score",
        answer=4 / 5,
        mistakes=[
            Mistake(
                "scores-training-rows",
                "{answer} is what you get if you score the training rows, or score the "
                "predictions against themselves. In the test table, do Travel and Predicted "
                "always agree?",
                like=1,
            ),
            Mistake(
                "scores-training-rows",
                "{answer} is what you get if you score the ten training rows together with the "
                "test rows. Which of them had the tree never seen?",
                like=14 / 15,
            ),
            Mistake(
                "counts-the-rest",
                "{answer} is what you get if you count the rows that the tree gets wrong. "
                "Accuracy counts the others.",
                like=1 / 5,
            ),
            Mistake(
                "wrong-total",
                "{answer} is what you get if you divide by the ten training rows. How many test "
                "rows are there?",
                like=4 / 10,
            ),
            Mistake(
                "wrong-total",
                "{answer} is what you get if you count one row too few. The rows are numbered "
                "from 0: how many are there?",
                like=3 / 4,
            ),
            Mistake(
                "counts-for-proportions",
                "{answer} is what you get if you count the right rows and stop. Accuracy is a "
                "share: out of how many?",
                like=4,
            ),
        ],
        hints=[
            "Compare the Travel and Predicted columns, one row at a time.",
            "Divide the number of rows where they agree by the number of test rows.",
            "Or call `tree.score` as above, with `X_test` and `y_test` in place of `X` and `y`.",
        ],
        then="Row 3 was dry and early, and you took the bike. A tree that is perfect on its "
        "training rows can still be wrong on new ones.",
    ),
    Number(
        "humid-share",
        "Humid days",
        answer=yes[humid].mean(),
        tolerance=0.005,
        mistakes=[
            Mistake(
                "counts-the-rest",
                "{answer} is what you get if you count the No days. `value_counts` lists the "
                "commonest value first, so read the name beside each count.",
                like=(~yes[humid]).mean(),
            ),
            Mistake(
                "counts-the-rest",
                "{answer} is what you get if you keep the days of Normal humidity. Keep the High "
                "ones.",
                like=yes[~humid].mean(),
            ),
            Mistake(
                "wrong-total",
                "{answer} is what you get if you divide by all 14 days. How many of them are "
                "humid?",
                like=(yes & humid).mean(),
            ),
            Mistake(
                "wrong-total",
                "{answer} is what you get if you divide by the 8 days with weak wind. How many "
                "days are humid?",
                like=(yes & humid).sum() / weak.sum(),
            ),
            Mistake(
                "wrong-total",
                "{answer} is what you get if you divide by all the Yes days. The question asks "
                "for a share of the humid days.",
                like=humid[yes].mean(),
            ),
            Mistake(
                "wrong-total",
                "{answer} is what you get if you take the share of Yes in the whole table. Pick "
                "out the humid rows first.",
                like=yes.mean(),
            ),
            Mistake(
                "wrong-total",
                "{answer} is what you get if you take the share of all days that are humid. How "
                "many of those are Yes?",
                like=humid.mean(),
            ),
            Mistake(
                "wrong-total",
                "{answer} is what you get if you divide the humid Yes days by the humid No days. "
                "A share is out of all the humid days.",
                like=yes[humid].sum() / (~yes[humid]).sum(),
            ),
            Mistake(
                "earlier-rows",
                "{answer} is what you get if you use the days with weak wind. Pick out the humid "
                "days.",
                like=yes[weak].mean(),
            ),
            Mistake(
                "counts-for-proportions",
                "{answer} is what you get if you count the days and stop. To make a count into a "
                "share, what do you divide by?",
                like=int((yes & humid).sum()),
            ),
        ],
        hints=[
            "Copy the cell about weak wind, and change the feature and its value.",
            '`humid = days[days["Humidity"] == "High"]` keeps the rows that you need.',
            "Run `humid[label].value_counts()`, then divide the count of Yes by `len(humid)`.",
        ],
        then="Yes is the commoner class in the whole table, but not on humid days. Knowing one "
        "feature can change your best guess.",
    ),
]

QUIZZES = [
    Quiz(
        "nodes-and-leaves",
        "A tree asks one question, which has three answers. How many nodes and leaves has it?",
        {
            "3 nodes and 3 leaves.": "Nodes and leaves are not the same thing. Every box is a "
            "node, including the one that asks the question.",
            "4 nodes and 3 leaves.": "The root is a decision node, and its three children are "
            "leaves. Every leaf is a node, but not every node is a leaf.",
            "1 node and 3 leaves.": "There is one decision node, but a leaf is a node too.",
            "4 nodes and 4 leaves.": "The root asks a question, so it is not a leaf.",
        },
        answer="b",
    ),
    Quiz(
        "features-on-a-path",
        "A tree was trained on ten features. Which of them does it look at to predict one row?",
        {
            "All ten, one after another.": "A path stops as soon as it reaches a leaf. In a "
            "storm, the morning tree asked one question and ignored three features.",
            "Every feature that is in the tree.": "The morning tree asks about the tyres, but "
            "only on one path. A row never meets the questions on the other branches.",
            "Those asked on that row's path.": "Each answer decides which question comes next, "
            "so two rows can be judged on different features.",
        },
        answer="c",
    ),
    Quiz(
        "perfect-on-the-diary",
        "A tree is right on every one of its training rows. What does that say about new rows?",
        {
            "Little, until it is scored on some.": "It had seen those labels. It may have found "
            "a real pattern or learned the rows by heart, and only test rows can tell you which.",
            "It will be right on all of them too.": "The morning tree was right on all ten "
            "training rows, and still missed a test row.",
            "It can predict only exact copies.": "A new row follows a path like any other. The "
            "morning in exercise 1 was not in the diary, and it reached a leaf.",
        },
        answer="a",
    ),
]
