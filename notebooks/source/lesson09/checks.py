"""Lesson 09: where trees go wrong."""

from collections.abc import Callable, Iterator
from functools import cache
from math import log2
from operator import ge, gt, le, lt
from typing import Any

import numpy as np
import pandas as pd

from dtlearn.checks import (
    Case,
    Function,
    Mistake,
    Number,
    Quiz,
    Value,
    ratio_of,
    split_information_of,
)
from dtlearn.model import DecisionTree, entropy, information_gain
from dtlearn.tables import load

from ..shared.id3 import Id3

days = load("baseball")
weather, play = days.iloc[:, :-1], days.iloc[:, -1]
charge, ratio = split_information_of(days["Outlook"], play), ratio_of(days["Outlook"], play)
gain = information_gain(days["Outlook"], play)

OTHER_FEATURE = "other-features-number"
STOPS_SHORT = "one-step-only"
LOSES_SIDE = "feature-hides-boundary"
MISROUTED = "missing-misrouted"


def names_in(answer: Any) -> set[str]:
    parts = answer.split(",") if isinstance(answer, str) else answer
    return {str(part).strip().upper() for part in parts}


def says(place: int, label: str) -> Callable[[Any], bool]:
    """A test of one prediction in a list of four."""
    return lambda answer: len(answer) == 4 and answer[place].strip().capitalize() == label


def household_cases(rng: np.random.Generator) -> Iterator[Case]:
    few = [[1000, 2000], [2000, 1500], [3000, 3200], [4500, 4000], [4000, 4900], [3500, 1200]]
    for rows in (few, [*few, [2500, 2500]], rng.integers(1000, 5000, (60, 2))):
        yield Case(pd.DataFrame(rows, columns=["Income", "Spending"]))


def one_split_is_enough(column: Any, table: pd.DataFrame) -> bool:
    saves, new = table["Income"] > table["Spending"], pd.DataFrame({"New": list(column)})
    tree = DecisionTree().fit(new, saves)
    return len(column) == len(table) and tree.get_n_leaves() == 2 and tree.score(new, saves) == 1


@cache
def toppling_days() -> set[str]:
    def root(labels: pd.Series) -> Any:
        return DecisionTree().fit(weather, labels).root_.feature

    plays = play == "Yes"
    return {day for day in days.index if root(plays ^ (days.index == day)) != root(plays)}


def shuffle_cases(rng: np.random.Generator) -> Iterator[Case]:
    """Each tree is grown on other rows than it is scored on, so that it makes some mistakes."""
    for n_rows, column in [(6, "a"), (20, "a"), (20, "b"), (30, "b")]:
        X = pd.DataFrame(rng.integers(0, 10, (2 * n_rows, 2)), columns=["a", "b"])
        y = np.where(X["a"] + X["b"] > 9, "Yes", "No")
        tree, new = DecisionTree().fit(X[:n_rows], y[:n_rows]), X[n_rows:]
        yield Case(tree, new, y[n_rows:], column, rng.permutation(new[column]))


def shuffled_score(tree: DecisionTree, X: Any, y: Any, column: str, shuffled: Any) -> float:
    return tree.score(X.assign(**{column: shuffled}), y)


def accuracy_drop(tree: DecisionTree, X: Any, y: Any, column: str, shuffled: Any) -> float:
    return tree.score(X, y) - shuffled_score(tree, X, y, column, shuffled)


def drop_with_refit(tree: DecisionTree, X: Any, y: Any, column: str, shuffled: Any) -> float:
    before, spoilt = tree.score(X, y), X.assign(**{column: shuffled})
    return before - tree.fit(spoilt, y).score(spoilt, y)


def parcel_predictions() -> list[str]:
    carriers = ["Bike"] * 5 + ["Van"] * 5 + [None, None]
    miles = [1, 2, 5, 7, None, 2, 4, 8, 9, None, 1, 3]
    parcels = pd.DataFrame({"Carrier": carriers, "Miles": miles})
    awkward = pd.DataFrame({"Carrier": ["Van", None, "Drone", "Bike"], "Miles": [None, 2, 9, None]})
    return DecisionTree().fit(parcels, ["On time"] * 7 + ["Late"] * 5).predict(awkward).tolist()


def walk_cases(_: np.random.Generator) -> Iterator[Case]:
    stump = {"feature": "x", "threshold": 2, "left": "a", "right": "b"}
    middle = {"feature": "y", "threshold": 5.5, "left": stump, "right": "c"}
    deep = {"feature": "x", "threshold": 0, "left": "d", "right": middle}
    yield Case("a", {"x": 1})
    yield from (Case(stump, {"x": x}) for x in (1, 2, 3))
    yield from (Case(middle, {"x": 3, "y": y}) for y in (4, 5.5, 6))
    yield from (Case(deep, {"x": x, "y": 1}) for x in (-1, 0, 1, 2, 2.5))


def walker(goes_left: Callable = le, steps: int = 3) -> Callable:
    def walk(node: Any, row: dict) -> Any:
        for _ in range(steps):
            if isinstance(node, dict):
                left = goes_left(row[node["feature"]], node["threshold"])
                node = node["left" if left else "right"]
        return node

    return walk


KINDS = {
    "other-features-number": "Uses another feature's gain or split information",
    "one-step-only": "Stops before it reaches a leaf",
    "feature-hides-boundary": "A new feature that mixes the classes",
    "missing-misrouted": "Sends a missing value the wrong way",
    "branches-taken-equal": "Takes the branches to be of one size",
    "trusts-highest-gain": "Takes the highest gain to be part of the best tree",
    "zero-gain-assumed-useful": "Takes any zero-gain feature to be useful",
    "if-on-a-column": "Gives `if` a whole column",
    "rescales-one-feature": "Rescales a feature, which changes no split",
    "any-change-for-root": "Takes a change lower down for a change of root",
    "stops-looking": "Finds some of the cases, not all",
    "drop-made-positive": "Takes a rise in accuracy for a drop",
    "score-for-drop": "Gives the shuffled accuracy, not the drop",
    "drop-from-perfect": "Measures a drop from a perfect score",
    "same-table-twice": "Scores the same table before and after shuffling",
    "unseen-as-missing": "Sends an unseen value down a branch",
}

EXERCISES = [
    Number(
        "split-information-outlook",
        "Outlook's split information",
        answer=charge["answer"],
        mistakes=[
            *charge["mistakes"],
            *(
                Mistake(
                    "branches-taken-equal",
                    "{answer} is one term taken three times. That short cut worked for Day, whose "
                    "branches are all of one size. Are Outlook's?",
                    like=-3 * share * log2(share),
                )
                for share in (1 / 3, 4 / 14, 5 / 14)
            ),
        ],
        otherwise="Check that you have one term for each branch, and that each uses that branch's "
        "share of the 14 rows.",
        hints=[
            "Split information needs only the branch sizes, not Yes and No.",
            "It is an entropy with three terms, one for each of the shares 5/14, 4/14 and 5/14.",
            "The first term is `-5/14 * log2(5/14)`. Add the other two.",
        ],
        then="Three branches cost far less than fourteen.",
    ),
    Number(
        "gain-ratio-outlook",
        "Outlook's gain ratio",
        answer=ratio["answer"],
        mistakes=[
            *ratio["mistakes"],
            Mistake(
                OTHER_FEATURE,
                "{answer} divides by `split_information`, which is Day's charge. "
                "Where did you keep Outlook's?",
                like=gain / entropy(days.index),
            ),
            Mistake(
                OTHER_FEATURE,
                "{answer} starts from Day's gain. What is Outlook's?",
                like=entropy(play) / charge["answer"],
            ),
        ],
        hints=[
            "You need two numbers, and both must be Outlook's.",
            "The gain is in the question. The split information is your last answer.",
            "Divide the gain by `charge`.",
        ],
        then="Day pays more than twice Outlook's charge, but began with nearly four times the "
        "gain.",
    ),
    Value(
        "smaller-than-greedy",
        "Beat the greedy tree",
        answer={"A", "D"},
        mistakes=[
            Mistake(
                "wrong-type",
                'Give exactly two of the switches A to D, as in `["A", "B"]`.',
                when=lambda answer: len(names_in(answer)) != 2 or names_in(answer) - set("ABCD"),
            ),
            Mistake(
                "trusts-highest-gain",
                "C has the highest gain, but no second switch finishes what it starts. "
                "What gains did the stair light's two switches have?",
                when=lambda answer: "C" in names_in(answer),
            ),
            Mistake(
                "zero-gain-assumed-useful",
                "A gain of zero can hide a useful switch, but a useless one has it too. Find two "
                "evenings on which your pair is set the same way and the lamp differs.",
                when=lambda answer: "B" in names_in(answer),
            ),
        ],
        hints=[
            "Think of the stair light. A switch's own gain may tell you nothing.",
            "Look for two switches that agree on every Off evening and differ on every On one.",
            "Try `pair = hall[['A', 'B']]` and `dt.DecisionTree().fit(pair, lamp).score(pair, "
            "lamp)`. Change the pair until the score is 1.",
        ],
        then="The lamp is the XOR of those two. The switch with the best gain was not needed.",
    ),
    Function(
        "diagonal-feature",
        "Give the tree a better feature",
        accept=one_split_is_enough,
        cases=household_cases,
        mistakes=[
            Mistake(
                "hard-coded",
                "Your column has a different number of rows from the table that was passed in. "
                "Do you use the notebook's `money`, in place of `table`?",
                when=lambda call: (
                    np.ndim(call.result) == 1 and len(call.result) != len(call.args[0])
                ),
            ),
            Mistake(
                "wrong-type",
                "Return the new column alone, with one value for each row of `table`.",
                when=lambda call: (
                    call.result is not None and np.shape(call.result) != (len(call.args[0]),)
                ),
            ),
            *(
                Mistake(
                    LOSES_SIDE,
                    "Your feature grows with both columns, so it runs along the boundary. A big "
                    "earner may save or not. What tells you which of the two is larger?",
                    like=like,
                )
                for like in (lambda table: table.sum(axis=1), lambda table: table.prod(axis=1))
            ),
            Mistake(
                LOSES_SIDE,
                "Your feature says how far a household is from the boundary, but not on which "
                "side. What did `abs` throw away?",
                like=lambda table: (table["Income"] - table["Spending"]).abs(),
            ),
            Mistake(
                LOSES_SIDE,
                "Your feature puts a household that spends exactly its income with the savers. "
                "Does it save anything?",
                when=lambda call: np.array_equal(
                    pd.factorize(np.asarray(call.result))[0],
                    pd.factorize(call.args[0]["Income"] >= call.args[0]["Spending"])[0],
                ),
            ),
            Mistake(
                "if-on-a-column",
                "`if` needs one True or False, and comparing two columns gives one for every row. "
                "Can arithmetic on the two columns do the job, with no `if`?",
                when=lambda call: "truth value" in str(call.error),
            ),
            Mistake(
                "rescales-one-feature",
                "Your feature puts the rows in the same order as one column that the tree "
                "already has, so it offers the same splits. Use both columns.",
                when=lambda call: any(
                    np.array_equal(old.rank(), pd.Series(call.result).rank())
                    for _, old in call.args[0].items()
                ),
            ),
        ],
        otherwise="No single split on your feature parts the savers from the rest. "
        "What number is above some threshold exactly when a household saves?",
        hints=[
            "How would you tell, from one number, whether a household saves?",
            "Think of what it has left at the end of the month.",
            'Start from `table["Income"]`, and take something away.',
        ],
        then="What you know about a problem can save a tree a great many splits.",
    ),
    Value(
        "flips-that-change-root",
        "Days that topple the root",
        answer=toppling_days,
        mistakes=[
            Mistake(
                "wrong-type",
                'Name the days as the slider does, each in quotes, as in `["D1", "D2"]`.',
                when=lambda answer: not names_in(answer) <= set(days.index),
            ),
            Mistake(
                "any-change-for-root",
                "At least one of your days changes the tree only lower down. "
                "Keep a day only if the top box asks about a different feature.",
                when=lambda answer: names_in(answer) - toppling_days(),
            ),
            Mistake(
                "stops-looking",
                "Every day that you list does change the root, but there are more. "
                "Go on to the end of the slider.",
                when=lambda answer: answer and names_in(answer) < toppling_days(),
            ),
        ],
        otherwise="Some flips do change the root. Step through the days, and watch the top box.",
        hints=[
            "Click the slider's handle, then step through the days with the arrow keys.",
            "The line above the pictures says whether the root changes or stays.",
            "There are five. Four of them spoil the pure Overcast branch.",
        ],
        then="Five of the 14 flips change the very first question, and each of the other three "
        "features gets a turn at the root.",
    ),
    Function(
        "shuffle-drop-function",
        "Measure the drop in accuracy",
        right=accuracy_drop,
        cases=shuffle_cases,
        mistakes=[
            Mistake(
                "subtraction-reversed",
                "Your results have the wrong sign. A column that matters should give a drop above "
                "zero: which accuracy is then the larger?",
                like=lambda *args: -accuracy_drop(*args),
            ),
            Mistake(
                "drop-made-positive",
                "Your drop is never below zero. By luck, a shuffle can raise the accuracy, and "
                "those rises must cancel the lucky falls. Do you use `abs`?",
                like=lambda *args: abs(accuracy_drop(*args)),
            ),
            Mistake(
                "score-for-drop",
                "Your function returns the accuracy after shuffling. A drop compares it with "
                "something: what?",
                like=shuffled_score,
            ),
            Mistake(
                "drop-from-perfect",
                "Your function measures the drop from 1. On unseen rows a tree makes mistakes "
                "before any shuffling: what should you start from?",
                like=lambda *args: 1 - shuffled_score(*args),
            ),
            Mistake(
                "scores-training-rows",
                "Your function grows the tree again, so it scores rows that the tree has now "
                "seen. The question is what this tree leans on: leave out `fit`.",
                like=drop_with_refit,
            ),
            Mistake(
                "same-table-twice",
                "Your drop is always 0. Do you leave out `fit`, and score "
                "one table as it came, and a separate copy that holds `shuffled`? `column` holds "
                "the column's name, so it needs no quotes.",
                like=lambda *_: 0,
            ),
        ],
        hints=[
            "You need two scores from the same tree: one on `X`, and one on a changed copy.",
            "`spoilt = X.copy()` makes the copy, and `spoilt[column] = ...` replaces one column.",
            "Put `shuffled` in that column, then take `tree.score(spoilt, y)` away from the score "
            "on `X`.",
        ],
        then="If the tree does as well without a column's true values, they were no help to it.",
    ),
    Value(
        "awkward-parcels",
        "Four awkward parcels",
        answer=parcel_predictions,
        mistakes=[
            Mistake(
                MISROUTED,
                "Look again at the first parcel. A missing distance is not 0 miles. "
                "Which branch below Van says that it takes missing numbers?",
                when=says(0, "On time"),
            ),
            Mistake(
                MISROUTED,
                "Look again at the second parcel. It does not stop at the root, because some "
                "training parcels had no carrier either. Where did they go?",
                when=says(1, "On time"),
            ),
            Mistake(
                "unseen-as-missing",
                "Look again at the third parcel. Drone is not missing, and it is not Van: it has "
                "no branch. Where does it stop, and which class is commonest there?",
                when=says(2, "Late"),
            ),
            Mistake(
                MISROUTED,
                "Look again at the fourth parcel. A gap matters only if a node asks about that "
                "feature. Does anything on the Bike branch ask for the distance?",
                when=says(3, "Late"),
            ),
        ],
        otherwise='Give a list of four predictions, each `"Late"` or `"On time"`.',
        hints=[
            "Follow each parcel down the picture, starting with its carrier.",
            "Missing and unseen are different. One has a branch at the root, and one does not.",
            "Only the drone stops early, at the root. The other three each fit one of the rules.",
        ],
        then="The drone's answer is no more than the majority of all 12 parcels.",
    ),
    Function(
        "bug-hunt-walk",
        "Bug hunt: a walk that goes astray",
        right=walker(),
        cases=walk_cases,
        mistakes=[
            Mistake(
                "strict-less-than",
                "Your function goes wrong only when a value is exactly on a threshold. "
                "Which way should that value go?",
                like=walker(lt),
            ),
            Mistake(
                STOPS_SHORT,
                "Your function stops before it reaches a leaf, and returns a node. How many times "
                "does it step down, and how many times should it?",
                when=lambda call: isinstance(call.result, dict),
            ),
            Mistake(
                STOPS_SHORT,
                "Both bugs are still there. One shows on the input below. The other returns a "
                "node, not a label, when the tree has more than one level.",
                like=walker(lt, steps=1),
            ),
            *(
                Mistake(
                    "sides-swapped",
                    "Your function sends small values right and large ones left.",
                    like=walker(test),
                )
                for test in (gt, ge)
            ),
        ],
        hints=[
            "Follow the two printed rows by hand. Each shows a different bug.",
            "For 3 miles, look at the comparison. For 5 miles, count the steps taken.",
            "One bug is a missing character. The other is a keyword that runs its block once, "
            "where you need it run until a leaf is reached.",
        ],
        then="A midpoint lies between a node's training values, so the `<` bug would pass any test "
        "on the training rows.",
    ),
    Id3(
        "bug-hunt-id3",
        "Bug hunt: an ID3 that gives up",
        hints=[
            "Both bugs are in the last four lines. Think back to the stair light's gains.",
            "One stopping rule should not be there. And `remove` changes the one list that every "
            "branch, and the caller, is sharing.",
            "Delete the test for zero gain. Then pass down a new list, "
            "`[f for f in features if f != best]`, and leave `features` alone.",
        ],
        then="With one shared list, a feature used in one branch was lost to all the later ones.",
    ),
]

QUIZZES = [
    Quiz(
        "zero-gain-feature",
        "A feature has a gain of zero at the root. What can you conclude?",
        {
            "It is useless, and can safely be deleted.": "Both of the stair light's switches had "
            "zero gain, and both were needed.",
            "It must be useful further down the tree.": "It may be, but switch B had zero gain "
            "and nothing to do with the lamp.",
            "On its own, it says nothing about the label.": "That is all that gain measures. "
            "Beside another feature it may still settle everything.",
        },
        answer="c",
    ),
    Quiz(
        "greedy-promise",
        "A tree takes the highest gain at every node. What does that guarantee?",
        {
            "No other split at that node gains more.": "The promise covers one step. It says "
            "nothing about the tree that those steps add up to.",
            "No smaller tree fits the training rows.": "In the hall, the highest gains led to six "
            "leaves where four were enough.",
            "No other tree does better on new rows.": "Gain is measured on the training rows. "
            "Day had the highest gain possible, and is no use on new rows.",
        },
        answer="a",
    ),
    Quiz(
        "scaling-for-trees",
        "Age runs from 18 to 90, and income from 10,000 to 200,000. What does a tree need?",
        {
            "Scale both, or income will win every split.": "A gain comes from counting labels on "
            "each side. The size of the numbers never enters the sum.",
            "Nothing: it can use both columns as they are.": "Scaling moves the thresholds with "
            "the values, and the same rows fall on each side.",
            "Scale both, so that it can split on a slant.": "A split looks at one feature, "
            "whatever its units. A slant takes a new feature made from both.",
        },
        answer="b",
    ),
    Quiz(
        "important-so-change-it",
        "In a tree that predicts fire damage, the number of fire engines sent has the highest "
        "permutation importance. What follows?",
        {
            "Sending fewer engines would reduce the damage.": "Big fires bring both engines and "
            "damage. Importance cannot tell a cause from something that comes along with it.",
            "The tree has overfitted and needs to be pruned.": "The link is real, and holds on "
            "new fires. It is good for predicting, though not for deciding what to send.",
            "The tree leans on that number to predict damage.": "That is all it shows. To learn "
            "what sending fewer would do, you need an experiment or knowledge of fires.",
        },
        answer="c",
    ),
    Quiz(
        "customer-number",
        "Your tree's root asks for the customer's ID. What should you do?",
        {
            "Leave that column out and grow it again.": "An ID names a row, and says nothing that "
            "carries over to a new customer.",
            "Switch to gain ratio, which rules IDs out.": "It lowers an ID's score, and the ID "
            "can still win, as Day did.",
            "Keep it, as no other feature gains as much.": "Its gain comes from branches of one "
            "row each. A new customer's ID has no branch at all.",
        },
        answer="a",
    ),
]
