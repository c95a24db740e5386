"""Lesson 09: where trees go wrong."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations
from math import log2
from operator import eq, ge, gt, le, lt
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

from ..shared import id3

days = load("baseball")
weather, play = days.iloc[:, :-1], days.iloc[:, -1]
charge, ratio = split_information_of(days["Outlook"], play), ratio_of(days["Outlook"], play)
gain = information_gain(days["Outlook"], play)

OTHER_FEATURE = "other-features-number"
STOPS_SHORT = "one-step-only"
LOSES_SIDE = "feature-hides-boundary"
MISROUTED = "missing-misrouted"
ARRIVALS = ["Late", "On time"]


def names_in(answer: Any) -> set[str]:
    parts = answer.split(",") if isinstance(answer, str) else answer
    return {str(part).strip().upper() for part in parts}


def pair_with(switch: str, others: str) -> Callable[[Any], bool]:
    return lambda answer: names_in(answer) in [{switch, other} for other in others]


def first_wrong(place: int) -> Callable[[Any], bool]:
    """Whether this is the first wrong one in a list of four predictions."""

    def test(answer: Any) -> bool:
        parts = answer.split(",") if isinstance(answer, str) else answer
        given = [part.strip().capitalize() for part in parts]
        right = [a == b for a, b in zip(given, parcel_predictions(), strict=True)]
        return set(given) <= {*ARRIVALS} and right.index(False) == place

    return test


def household_cases(rng: np.random.Generator) -> Iterator[Case]:
    few = [[1000, 2000], [2000, 1500], [3000, 3200], [4500, 4000], [4000, 4900], [3500, 1200]]
    close = [[income, income + extra] for income in (1001, 2500, 4998) for extra in (-1, 1)]
    many = rng.integers(1000, 5000, (60, 2)).tolist()
    for rows in (few, [*few, [2500, 2500]], few + close, many, [*many, *close, [1200, 1200]]):
        yield Case(pd.DataFrame(rows, columns=["Income", "Spending"]))


def one_split_gives(column: Any, classes: pd.Series) -> bool:
    if np.shape(column) != classes.shape:
        return False
    new = pd.DataFrame({"New": list(column)})
    tree = DecisionTree(max_depth=1).fit(new, classes)
    return tree.get_n_leaves() <= 2 and tree.score(new, classes) == 1


def ordered_like(formula: str) -> Callable[..., bool]:
    """Whether a column offers the same splits as this formula."""

    def test(column: Any, table: pd.DataFrame) -> bool:
        ranks, other = pd.Series(list(column)).rank(), table.eval(formula)
        return any(np.array_equal(ranks, other.rank(ascending=up)) for up in (True, False))

    return test


@cache
def toppling_days() -> set[str]:
    def root(labels: pd.Series) -> Any:
        return DecisionTree().fit(weather, labels).root_.feature

    plays = play == "Yes"
    return {day for day in days.index if root(plays ^ (days.index == day)) != root(plays)}


def shuffle_cases(rng: np.random.Generator) -> Iterator[Case]:
    """Each tree is grown on other rows than it is scored on, so that it makes some mistakes."""
    for n_rows, column in [(6, "a"), (20, "a"), (20, "b"), (47, "c")]:
        X = pd.DataFrame(rng.integers(0, 10, (2 * n_rows, 2)), columns=["a", "b"])
        if column == "c":
            X["c"] = rng.choice(["Heads", "Tails"], 2 * n_rows)
        y = np.where(X["a"] + X["b"] + 4 * (X[column] == "Heads") > 9, "Yes", "No")
        tree, new = DecisionTree().fit(X[:n_rows], y[:n_rows]), X[n_rows:]
        yield Case(tree, new, y[n_rows:], column, rng.permutation(new[column]))


def shuffled_score(tree: DecisionTree, X: Any, y: Any, column: str, shuffled: Any) -> float:
    return tree.score(X.assign(**{column: shuffled}), y)


def accuracy_drop(tree: DecisionTree, X: Any, y: Any, column: str, shuffled: Any) -> float:
    return tree.score(X, y) - shuffled_score(tree, X, y, column, shuffled)


def drop_with_refit(tree: DecisionTree, X: Any, y: Any, column: str, shuffled: Any) -> float:
    before, spoilt = tree.score(X, y), X.assign(**{column: shuffled})
    return before - tree.fit(spoilt, y).score(spoilt, y)


def drop_after_fit(tree: DecisionTree, X: Any, y: Any, column: str, shuffled: Any) -> float:
    return accuracy_drop(tree.fit(X, y), X, y, column, shuffled)


def named_column(_: DecisionTree, X: Any, y: Any, column: str, shuffled: Any) -> Case:
    X = X.rename(columns={column: "column"})
    return Case(DecisionTree().fit(X[::2], y[::2]), X, y, "column", shuffled)


@cache
def parcel_predictions() -> list[str]:
    carriers = ["Bike"] * 5 + ["Van"] * 5 + [None, None]
    miles = [1, 2, 5, 7, None, 2, 4, 8, 9, None, 1, 3]
    parcels = pd.DataFrame({"Carrier": carriers, "Miles": miles})
    awkward = pd.DataFrame({"Carrier": ["Van", None, "Drone", "Bike"], "Miles": [None, 2, 9, None]})
    return DecisionTree().fit(parcels, ["On time"] * 7 + ["Late"] * 5).predict(awkward).tolist()


def walk_cases(rng: np.random.Generator) -> Iterator[Case]:
    stump = {"feature": "x", "threshold": 2, "left": "a", "right": "b"}
    middle = {"feature": "y", "threshold": 5.5, "left": stump, "right": "c"}
    deep = {"feature": "x", "threshold": 0, "left": "d", "right": middle}
    yield Case("a", {"x": 1})
    yield from (Case(stump, {"x": x}) for x in (1, 2, 3))
    yield from (Case(middle, {"x": 3, "y": y}) for y in (4, 5.5, 6))
    yield from (Case(deep, {"x": x, "y": 1}) for x in (-1, 0, 1, 2, 2.5))
    yield from (Case(stump, {"x": x}) for x in (1.999999, 2.000001))

    def grown(depth: int, path: str = "") -> Any:
        if not depth:
            return path
        node = {"feature": "xyz"[rng.integers(3)], "threshold": int(rng.integers(-4, 5)) / 2}
        return node | {side: grown(depth - 1, path + side[0]) for side in ("left", "right")}

    for depth in (3, 3, 3, 4, 4, 5, 6):
        yield Case(grown(depth), {name: int(rng.integers(-4, 5)) / 2 for name in "zxy"})


def walker(goes_left: Callable = le, steps: int = 99) -> Callable:
    def walk(node: Any, row: dict) -> Any:
        for _ in range(steps):
            if isinstance(node, dict):
                left = goes_left(row[node["feature"]], node["threshold"])
                node = node["left" if left else "right"]
        return node

    return walk


KINDS = id3.KINDS | {
    "other-features-number": "Uses another feature's gain or split information",
    "one-step-only": "Stops before it reaches a leaf",
    "feature-hides-boundary": "A new feature that mixes the classes",
    "missing-misrouted": "Wrong prediction for a missing value",
    "branches-taken-equal": "Takes the branches to be of one size",
    "trusts-highest-gain": "Picks a feature with the highest gain, which is not needed",
    "zero-gain-assumed-useful": "Picks a zero-gain feature that is useless",
    "rescales-one-feature": "Rescales a feature, which changes no split",
    "any-change-for-root": "Lists a flip that keeps the root's feature",
    "stops-looking": "Finds some of the cases, not all",
    "drop-made-positive": "Takes a rise in accuracy for a drop",
    "score-for-drop": "Gives the shuffled accuracy, not the drop",
    "drop-from-perfect": "Measures a drop from a perfect score",
    "name-in-quotes": "Takes a variable's name for a column's name",
    "one-score-only": "Gives the accuracy before shuffling, not the drop",
    "divides-for-drop": "Divides by an accuracy to measure a drop",
    "wrong-operation": "Multiplies or subtracts in place of dividing",
    "wrong-comparison": "Tests for equality with a threshold",
    "unseen-as-missing": "Wrong prediction for an unseen value",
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
                    "{answer} is what you get if you take one term three times. That works for "
                    "Day, whose branches are all of one size. Are Outlook's?",
                    like=-3 * share * log2(share),
                )
                for share in (1 / 3, 4 / 14, 5 / 14)
            ),
            *(
                Mistake(
                    "branch-left-out",
                    "{answer} is what you get if a branch has no term. Outlook has three "
                    "branches, and two of the same size need a term each.",
                    like=-sum(size / 14 * log2(size / 14) for size in sizes),
                )
                for count in (1, 2)
                for sizes in sorted({*combinations((4, 5, 5), count)})
            ),
        ],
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
                "{answer} is what you get if you divide by `split_information`, which is Day's "
                "charge. Where did you keep Outlook's?",
                like=gain / entropy(days.index),
            ),
            Mistake(
                OTHER_FEATURE,
                "{answer} is what you get if you start from Day's gain. What is Outlook's?",
                like=entropy(play) / charge["answer"],
            ),
            Mistake(
                OTHER_FEATURE,
                "{answer} is what you get if both numbers are Day's. What are Outlook's?",
                like=entropy(play) / entropy(days.index),
            ),
            *(
                Mistake(
                    "wrong-operation",
                    f"{{answer}} is what you get if you {verb}. How does a ratio combine the gain "
                    "and the charge?",
                    like=value,
                )
                for verb, value in [
                    ("multiply", gain * charge["answer"]),
                    ("subtract", gain - charge["answer"]),
                ]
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
        choices=list("ABCD"),
        mistakes=[
            Mistake(
                "wrong-type",
                'Give exactly two of the switches A to D, as in `["A", "B"]`.',
                when=lambda answer: len(names_in(answer)) != 2 and names_in(answer) <= set("ABCD"),
            ),
            Mistake(
                "trusts-highest-gain",
                "C has the highest gain, but no pair with C in it gets every evening right. "
                "What gains did the stair light's two switches have?",
                when=pair_with("C", "ABD"),
            ),
            Mistake(
                "zero-gain-assumed-useful",
                "A gain of zero can hide a useful switch, but a useless one has it too. Find two "
                "evenings on which your pair is set the same way and the lamp differs.",
                when=pair_with("B", "AD"),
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
        accept=lambda column, table: one_split_gives(column, table["Income"] > table["Spending"]),
        cases=household_cases,
        shrink=[0],
        mistakes=[
            Mistake(
                "wrong-type",
                "Your function returns a table. Return the new column alone.",
                when=lambda result, table: isinstance(result, pd.DataFrame),
            ),
            Mistake(
                "wrong-type",
                "Your function returns one value for the whole table. A column needs one value "
                "for each row.",
                when=lambda result, table: np.isscalar(result),
            ),
            *(
                Mistake(
                    LOSES_SIDE,
                    f"Your feature offers the same splits as `{formula}`. A household with a high "
                    "value of that may save or not. What tells you which of the two is larger?",
                    when=ordered_like(formula),
                )
                for formula in ("Income + Spending", "Income * Spending")
            ),
            Mistake(
                LOSES_SIDE,
                "Your feature says how far a household is from the boundary, but not on which "
                "side, as after `abs` or squaring. How can you keep the side?",
                when=ordered_like("abs(Income - Spending)"),
            ),
            Mistake(
                LOSES_SIDE,
                "Your feature puts a household that spends exactly its income with the savers. "
                "Does it save anything?",
                when=lambda new, table: one_split_gives(new, table["Income"] >= table["Spending"]),
            ),
            *(
                Mistake(
                    "rescales-one-feature",
                    f"Your feature offers the same splits as {name}, which the tree already has. "
                    "Whether a household saves depends on both columns.",
                    when=ordered_like(name),
                )
                for name in ("Income", "Spending")
            ),
        ],
        otherwise="Your result is not a column on which one split separates the savers from the "
        "rest. What number is above some threshold exactly when a household saves?",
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
        choices=list(days.index),
        mistakes=[
            Mistake(
                "counts-the-rest",
                "Those are the days whose flip keeps the root's feature. Which days change it?",
                like=lambda: set(days.index) - toppling_days(),
            ),
            Mistake(
                "any-change-for-root",
                "At least one of your days does not change the root's feature. "
                "Keep a day only if the top box asks about a different feature.",
                when=lambda answer: (
                    names_in(answer) <= set(days.index) and names_in(answer) - toppling_days()
                ),
            ),
            Mistake(
                "stops-looking",
                "Every day that you list does change the root, but there are more. Try all 14.",
                when=lambda answer: set() < names_in(answer) < toppling_days(),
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
            *(
                Mistake(
                    "drop-made-positive",
                    "Your results are right, except that they are never below zero. By chance, a "
                    "shuffle can raise the accuracy. A fair mean needs those results too.",
                    like=like,
                )
                for like in (
                    lambda *args: abs(accuracy_drop(*args)),
                    lambda *args: max(0, accuracy_drop(*args)),
                )
            ),
            Mistake(
                "score-for-drop",
                "Your results are the accuracy after shuffling. What does a drop compare it with?",
                like=shuffled_score,
            ),
            Mistake(
                "one-score-only",
                "Your results are the accuracy on `X` as it came. What should you take from it?",
                like=lambda tree, X, y, *_: tree.score(X, y),
            ),
            Mistake(
                "drop-from-perfect",
                "Your results are what you get if the drop is measured from 1. On unseen rows a "
                "tree makes mistakes before any shuffling: what should you start from?",
                like=lambda *args: 1 - shuffled_score(*args),
            ),
            Mistake(
                "divides-for-drop",
                "Your results are the drop as a share of the first accuracy. Give the plain "
                "difference between the two.",
                like=lambda tree, X, y, *rest: accuracy_drop(tree, X, y, *rest) / tree.score(X, y),
            ),
            Mistake(
                "percentage",
                "Your results are 100 times too large. Keep each accuracy as a share of 1.",
                like=lambda *args: 100 * accuracy_drop(*args),
            ),
            *(
                Mistake(
                    "scores-training-rows",
                    "Your results are what you get if the tree is grown again, on rows that it "
                    "then scores. The tree is already fitted: use it as it is.",
                    like=like,
                )
                for like in (drop_with_refit, drop_after_fit)
            ),
            Mistake(
                "name-in-quotes",
                'Your function is right when I give the column the name `"column"`. The argument '
                "`column` holds a name, which can be any text. How do you use what it holds?",
                probe=named_column,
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
        choices=ARRIVALS,
        mistakes=[
            Mistake(
                MISROUTED,
                "Look again at the first parcel, which has no distance. "
                "Which branch below Van says that it takes missing numbers?",
                when=first_wrong(0),
            ),
            Mistake(
                MISROUTED,
                "Look again at the second parcel, which has no carrier. "
                "Some training parcels had no carrier either. Where did they go?",
                when=first_wrong(1),
            ),
            Mistake(
                "unseen-as-missing",
                "Look again at the third parcel. No training parcel went by Drone, so it has "
                "no branch. Where does it stop, and which class is commonest there?",
                when=first_wrong(2),
            ),
            Mistake(
                MISROUTED,
                "Look again at the fourth parcel. A gap matters only if a node asks about that "
                "feature. Does anything on the Bike branch ask for the distance?",
                when=first_wrong(3),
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
        seconds=0.25,
        mistakes=[
            Mistake(
                "strict-less-than",
                "Your function goes wrong only when a value is exactly on a threshold. "
                "Which way should that value go?",
                like=walker(lt),
            ),
            *(
                Mistake(
                    STOPS_SHORT,
                    f"Your results are what you get if the walk stops after {words}{also}. "
                    "A tree can be any depth: when should the walk stop?",
                    like=walker(test, steps),
                )
                for steps, words in [(1, "one step"), (2, "two steps"), (3, "three steps")]
                for test, also in [(le, ""), (lt, ", and a value on a threshold goes right")]
            ),
            *(
                Mistake(
                    "sides-swapped",
                    "Your function sends values below a threshold right, and values above it "
                    "left. Which way should each go?",
                    like=walker(test, steps),
                )
                for test in (gt, ge)
                for steps in (1, 99)
            ),
            Mistake(
                "wrong-comparison",
                "Your function goes left only when a value is exactly on the threshold. "
                "Which way should a smaller value go?",
                like=walker(eq),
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
    id3.Id3(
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
