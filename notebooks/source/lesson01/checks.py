"""Lesson 01: reading a tree."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from dtlearn.checks import Case, Function, Mistake, Number, Quiz, Value
from dtlearn.tables import load
from dtlearn.tutor.calls import Call
from dtlearn.tutor.exercise import plain

days = load("baseball")
yes, humid = days.iloc[:, -1] == "Yes", days["Humidity"] == "High"

SKIPS_A_QUESTION = "skips-a-question"
OFF_THE_PATH = "feature-off-the-path"
WRONG_PART = "wrong-part-of-tree"


def travel(weather: str, time: str, tyres: str, bag: str) -> str:
    """The tree that the lesson's diary grows."""
    late = {"Flat": "Bus", "Pumped": "Bike"}[tyres]
    dry = {"Early": "Walk", "Late": late}[time]
    drizzle = {"Heavy": "Bus", "Light": "Walk"}[bag]
    return {"Dry": dry, "Drizzle": drizzle, "Storm": "Bus"}[weather]


def mornings(rng: np.random.Generator) -> Iterator[Case]:
    weathers = ["Dry", "Drizzle", "Storm"]
    for row in product(weathers, ["Early", "Late"], ["Flat", "Pumped"], ["Heavy", "Light"]):
        yield Case(*row)


def misspelt(call: Call) -> bool:
    return isinstance(call.result, str) and call.result not in ("Bike", "Bus", "Walk")


def chosen(answer: Any) -> frozenset[str]:
    """The items of a list, in lower case."""
    return plain(answer, set())


KINDS = {
    "skips-a-question": "Skips a question on the path",
    "feature-off-the-path": "Uses a feature that the path never asks about",
    "wrong-part-of-tree": "Counts the wrong part of the tree",
    "path-for-prediction": "Takes a new path for a new prediction",
    "depth-counts-nodes": "Counts a path's nodes, not its branches",
    "not-deepest-leaf": "Measures to a leaf that is not the deepest",
    "misspelt-class": "Returns a name that is not a class",
    "regression-for-classification": "Takes regression for classification",
    "judges-by-features": "Names a task by its features, not its label",
    "number-for-amount": "Takes any number for an amount",
}

EXERCISES = [
    Value(
        "morning-path",
        "Follow a path",
        answer=travel("Drizzle", "Late", "Pumped", "Light"),
        choices=["Bike", "Bus", "Walk"],
        mistakes=[
            Mistake(
                OFF_THE_PATH,
                "Late with pumped tyres leads to Bike only on the Dry side of the tree. Start at "
                "the top: which arrow does today's weather take, and what is asked there?",
                like="Bike",
            ),
            Mistake(
                SKIPS_A_QUESTION,
                "Most of the drizzly mornings were Bus, but the Drizzle arrow leads to another "
                "question. Which arrow does today's bag take?",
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
        mistakes=[
            Mistake(
                "wrong-type",
                "Give the names of features, not their values. They stand left of the buttons.",
                when=lambda answer: not chosen(answer) <= {"weather", "time", "tyres", "bag"},
            ),
            Mistake(
                OFF_THE_PATH,
                "On a dry morning, does the path ever ask about the bag? Put each feature back "
                "before you try the next.",
                when=lambda answer: "bag" in chosen(answer),
            ),
            Mistake(
                "path-for-prediction",
                "Changing the weather does change the path. With the bag still Heavy, read the "
                "class at the end of each new path: is it any different?",
                when=lambda answer: "weather" in chosen(answer),
            ),
            Mistake(
                SKIPS_A_QUESTION,
                "Your list is too short. Try each question on this morning's path in turn.",
                when=lambda answer: len(chosen(answer)) < 2,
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
                "{answer} counts every node. Which of them have no question to ask?",
                like=10,
            ),
            Mistake(
                WRONG_PART,
                "{answer} is the number of classes. Several leaves can predict the same class, "
                "and each one counts.",
                like=3,
            ),
            Mistake(
                WRONG_PART,
                "{answer} is the number of decision nodes. A leaf is a node where a path ends.",
                like=4,
            ),
            Mistake(
                WRONG_PART,
                "{answer} counts the branches, or every node but the root. A node that asks a "
                "question is not a leaf.",
                like=9,
            ),
        ],
        otherwise="A leaf can be at any height in the picture. Look for every box that has no "
        "arrow leaving it.",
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
                "{answer} counts boxes. The root is at depth 0: how many arrows do you follow "
                "on the longest path?",
                like=4,
            ),
            Mistake(
                "not-deepest-leaf",
                "Some leaves are at depth {answer}, but others lie further down. Count every "
                "arrow on the longest path, the last one included.",
                when=lambda depth: depth in (1, 2),
            ),
            Mistake(
                WRONG_PART,
                "{answer} is too many for one path. Count the arrows from the root to a single "
                "leaf, the lowest in the picture.",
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
                'A leaf returns "Bike", "Bus" or "Walk", spelt as in the table, capital included.',
                when=misspelt,
            ),
            Mistake(
                "wrong-branch",
                "Your function rides a bike with flat tyres, and leaves a pumped one at home. "
                "Which class is at the end of each arrow below Tyres?",
                like=lambda weather, time, tyres, bag: travel(
                    weather, time, "Flat" if tyres == "Pumped" else "Pumped", bag
                ),
            ),
            Mistake(
                "wrong-branch",
                "Your function has Early and Late the wrong way round. Which of them leads "
                "straight to a leaf?",
                like=lambda weather, time, tyres, bag: travel(
                    weather, "Late" if time == "Early" else "Early", tyres, bag
                ),
            ),
            Mistake(
                SKIPS_A_QUESTION,
                "Your function is right when you are late, but not when you are early. Is the "
                'time the first thing that the Dry branch asks, and is "Early" spelt as here?',
                when=lambda call: call.args[:2] == ("Dry", "Early") and bool(call.result),
            ),
            Mistake(
                SKIPS_A_QUESTION,
                "Your function is right when you are early, but not when you are late. That "
                "branch leads to one more question. Check its spelling too, capitals included.",
                when=lambda call: call.args[:2] == ("Dry", "Late") and bool(call.result),
            ),
        ],
        otherwise="Follow this morning down the picture, then through your code. Where do the "
        "two part?",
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
        mistakes=[
            Mistake(
                "wrong-type",
                'Give letters from a to e, each in its own quotes, as in `["x", "y"]`.',
                when=lambda answer: not chosen(answer) <= set("abcde"),
            ),
            Mistake(
                "regression-for-classification",
                "Your list holds the rent, which is an amount: a prediction can be a little too "
                "high or a little too low. Classification picks from a list of classes.",
                when=lambda answer: "b" in chosen(answer),
            ),
            Mistake(
                "judges-by-features",
                "Clear or cloudy is a feature, and so is a petal's length. Only the label decides "
                "the kind of task: look again at what d and e predict.",
                when=lambda answer: "d" in chosen(answer) or "e" not in chosen(answer),
            ),
            Mistake(
                "number-for-amount",
                "The buses have numbers, but are they amounts? If you need the 7 or the 41, is "
                "the 23 a good compromise?",
                when=lambda answer: "c" not in chosen(answer),
            ),
        ],
        otherwise="One is missing. A yes or no answer is a choice between two classes.",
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
                "{answer} is the score on the training rows, or of the predictions against "
                "themselves. In the test table, do Travel and Predicted always agree?",
                like=1,
            ),
            Mistake(
                "scores-training-rows",
                "{answer} mixes the ten training rows in with the test rows. Which of them had "
                "the tree never seen?",
                like=14 / 15,
            ),
            Mistake(
                "counts-the-rest",
                "{answer} is the share that the tree gets wrong. Accuracy counts the others.",
                like=1 / 5,
            ),
            Mistake(
                "counts-for-proportions",
                "{answer} is a count of rows. Accuracy is a share: out of how many?",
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
                "{answer} is the share of No. `value_counts` lists the commonest value first, "
                "so read the name beside each count.",
                like=(~yes[humid]).mean(),
            ),
            Mistake(
                "counts-the-rest",
                "{answer} is the share among the days of Normal humidity. Keep the High ones.",
                like=yes[~humid].mean(),
            ),
            Mistake(
                "wrong-total",
                "{answer} divides by all 14 days. How many of them are humid?",
                like=(yes & humid).mean(),
            ),
            Mistake(
                "wrong-total",
                "{answer} is the share of the Yes days that are humid. The question runs the "
                "other way: start from the humid days.",
                like=humid[yes].mean(),
            ),
            Mistake(
                "wrong-total",
                "{answer} is the share of Yes in the whole table. Pick out the humid rows first.",
                like=yes.mean(),
            ),
            Mistake(
                "wrong-total",
                "{answer} is the share of all days that are humid. How many of those are Yes?",
                like=humid.mean(),
            ),
            Mistake(
                "wrong-total",
                "{answer} is the Yes days divided by the No days, or the share for weak wind. "
                "Divide the humid Yes days by all the humid days.",
                like=yes[humid].sum() / (~yes[humid]).sum(),
            ),
            Mistake(
                "counts-for-proportions",
                "{answer} is a count of days. To make it a share, divide by what?",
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
