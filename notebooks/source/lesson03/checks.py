"""Lesson 03: information gain by hand."""

from collections.abc import Callable, Iterator
from math import log2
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
    impurity_of,
    remainder_of,
)
from dtlearn.model import entropy, information_gain
from dtlearn.tables import load
from dtlearn.teach import sums
from dtlearn.teach.families import describe
from dtlearn.tutor.calls import Call

from ..shared.by_hand import gain_by_hand, mixed_signs, weighted_terms

days = load("baseball")
play = days.iloc[:, -1]
sunny = play[days["Outlook"] == "Sunny"]
gains = pd.Series({name: information_gain(days[name], play) for name in days.columns[:-1]})
children = {
    value: entropy(labels)
    for name in ("Humidity", "Temperature")
    for value, labels in play.groupby(days[name])
}
sunny_sum = impurity_of(sunny, features=days[["Outlook"]])

COUNTS_AS_LABELS = "counts-as-labels"
NEEDS_LABELS = (
    "{answer} is what you get if `entropy` is given counts. It takes `[4, 1]` for two labels, "
    'so give it the labels themselves, as in `4 * ["Yes"] + 1 * ["No"]`.'
)


def gain_at_root(feature: str, done: list[str]) -> dict[str, Any]:
    """The remainders of the features that are `done` are still in the notebook's variables."""
    branches = describe(days[feature], play)[0]
    of_counts = sums.weighted([entropy(counts) for counts in branches], branches)
    stale = [
        Mistake(
            "earlier-remainder",
            f"{{answer}} is the gain of {name}. Does your sum use a variable that still holds "
            f"its remainder? You need the one for {feature}.",
            like=gains[name],
        )
        for name in done
    ]
    counted = Mistake(COUNTS_AS_LABELS, NEEDS_LABELS, like=entropy(play) - of_counts)
    return gain_by_hand(days[feature], play, counted, *stale)


def columns(rng: np.random.Generator) -> Iterator[Case]:
    yield Case(["a", "a"], ["Yes", "No"])
    yield Case(["a", "b"], ["Yes", "No"])
    yield Case(["a", "a", "b"], ["Yes", "No", "No"])
    yield Case(["a", "a", "b", "b", "b"], ["Yes", "No", "Yes", "No", "No"])
    yield Case(["a", "a", "b", "c"], ["cat", "dog", "dog", "fox"])
    yield Case(days["Temperature"][sunny.index], sunny)
    yield Case(days["Wind"], days["Outlook"])
    yield Case(rng.choice(list("abcd"), 15).tolist(), rng.choice(list("xyz"), 15).tolist())


def slip(kind: str, message: str) -> Mistake:
    """A function that makes, on every input, one of the slips of a sum by hand."""
    return Mistake(kind, message, like=lambda *args: sums.gain_mistakes(describe(*args)[0])[kind])


def remainder(values: Any, labels: Any) -> float:
    return sums.remainder(describe(values, labels)[0])


def gives(formula: Callable[[Any, Any], float]) -> Callable[[Call], bool]:
    """A test that allows for a constant typed in to three places."""
    return lambda call: abs(call.result - formula(*call.args)) < 1e-3


def weighs_one_branch(call: Call) -> bool:
    taken = entropy(call.args[1]) - call.result
    return bool(np.isclose(taken, weighted_terms(*call.args)).any())


def gain_from_names(values: Any, labels: Any) -> float:
    """The gain if each branch's name is taken for its labels, one a letter."""
    after = sum(len(name) * entropy(list(name)) for name in set(values)) / len(labels)
    return entropy(labels) - after


KINDS = {
    "counts-as-labels": "Gives entropy a list of counts, not of labels",
    "earlier-remainder": "Uses another feature's remainder",
    "whole-table-proportions": "A branch's counts divided by the whole table",
    "purity-reversed": "Takes lower entropy for less pure",
    "every-child-purer": "Expects every child to be purer than its parent",
    "even-mix-only": "Takes only an even mix as less pure",
}

EXERCISES = [
    Number(
        "gain-sunny-entropy",
        "The entropy of the Sunny branch",
        answer=sunny_sum["answer"],
        mistakes=[
            *sunny_sum["mistakes"],
            *mixed_signs(list(sunny)),
            Mistake(COUNTS_AS_LABELS, NEEDS_LABELS, like=entropy(sunny.value_counts())),
            Mistake(
                "whole-table-proportions",
                "{answer} divides the Sunny counts by all 14 days. Once you hear Sunny, how many "
                "days are still possible? Your two proportions should add up to 1.",
                like=-sum(p * log2(p) for p in sunny.value_counts() / len(play)),
            ),
            Mistake(
                "root-impurity",
                "{answer} is the entropy of all 14 days. Use only the Sunny line of the counts.",
                like=entropy(play),
            ),
        ],
        hints=[
            "Read the Sunny line of the counts. How many days does it hold in all?",
            "Divide each count by that total. Each proportion `p` adds a term, `-p * log2(p)`.",
            "The Yes term is `-2/5 * log2(2/5)`. Add the No term to it.",
        ],
        then="Two against three is as near to even as five days can be.",
    ),
    Number(
        "remainder-outlook",
        "The remainder after Outlook",
        **remainder_of(days["Outlook"], play),
        hints=[
            "What is the entropy of a pure branch? And does swapping Yes with No change a mix?",
            "Overcast has entropy 0, and Rain the same as Sunny. Each weighs its share of 14 days.",
            "Start with `5/14 * sunny`, and add a term like it for each of the other two branches.",
        ],
        then="The pure Overcast branch adds nothing, which pulls the average down.",
    ),
    Number(
        "gain-outlook",
        "The gain of Outlook",
        **gain_at_root("Outlook", done=["Wind"]),
        hints=[
            "The gain is how far the entropy falls. What was it before the split, and after?",
            "Before, it is the entropy of all 14 days. After, it is the remainder.",
            "The remainder is `5/14 * sunny + 4/14 * overcast + 5/14 * rain`. "
            "Take it from `before`.",
        ],
        then="The outlook removes about a quarter of a bit, five times as much as the wind.",
    ),
    Number(
        "gain-humidity",
        "The gain of Humidity",
        **gain_at_root("Humidity", done=["Wind", "Outlook"]),
        hints=[
            "Find the entropy of High and of Normal, weigh them, and subtract from `before`.",
            'High is `entropy(3 * ["Yes"] + 4 * ["No"])`. Each branch holds 7 of the 14 days.',
            "The gain is `before - (7/14 * high + 7/14 * normal)`. Keep the brackets.",
        ],
        then="Normal humidity nearly settles the matter, but high humidity is almost a coin toss.",
    ),
    Number(
        "gain-temperature",
        "The gain of Temperature",
        **gain_at_root("Temperature", done=["Wind", "Outlook", "Humidity"]),
        tolerance=0.0005,  # forgetting the weights moves this gain by only 0.0012
        hints=[
            'Count first: run `pd.crosstab(days["Temperature"], play)` in a cell of its own.',
            "Hot is 2 Yes and 2 No, Mild 4 and 2, Cool 3 and 1. Find the entropy of each.",
            "The remainder is `4/14 * hot + 6/14 * mild + 4/14 * cool`. Take it from `before`.",
        ],
        then="Even less than the wind: all three branches are mixed much like their parent.",
    ),
    Value(
        "gain-choose-root",
        "Choose the root",
        answer=gains.idxmax(),
        choices=list(gains.index),
        mistakes=[
            Mistake(
                "lowest-gain",
                "{answer} has the lowest gain. A low remainder is good, but the gain is the doubt "
                "that a question removes. Do you want little of that, or a lot?",
                like=gains.idxmin(),
            ),
            *(
                Mistake(
                    "not-best-split",
                    "{answer} helps, but another feature removes more doubt. "
                    "Put your four gains side by side.",
                    like=name,
                )
                for name in gains.sort_values().index[1:-1]
            ),
        ],
        hints=[
            "The best first question leaves you least unsure of the label.",
            "The least doubt left means the most doubt removed.",
            "Compare `gain_outlook`, `gain_humidity`, `gain_temperature` and the wind's 0.048. "
            "Take the highest.",
        ],
        then="The highest gain wins. A tree chooses every one of its splits in this way.",
    ),
    Value(
        "gain-less-pure-children",
        "Branches that raise the entropy",
        answer={value for value, bits in children.items() if bits > entropy(play)},
        mistakes=[
            Mistake(
                "purity-reversed",
                "Those are the branches with lower entropy than their parent. "
                "Does low entropy mean more mixed, or less?",
                like={value for value, bits in children.items() if bits < entropy(play)},
            ),
            Mistake(
                "every-child-purer",
                "There is at least one. A split lowers the entropy on average, not in every "
                "branch. Compare each branch's entropy with `before`.",
                like=set(),
            ),
            Mistake(
                "even-mix-only",
                "That branch is an even mix, so it belongs. But a branch need only be nearer to "
                "even than 9 against 5. Is there another?",
                like={value for value, bits in children.items() if bits == 1},
            ),
        ],
        otherwise="Compare the entropy of each of the five branches with `before`.",
        hints=[
            "Less pure means higher entropy. You found all five entropies in exercises 4 and 5.",
            "Which of them are above the parent's 0.940?",
            "Two are: the two whose counts are nearest to even.",
        ],
        then="All four features have such a branch, even the winner, and all four still gain.",
    ),
    Function(
        "gain-function",
        "Write information_gain",
        right=information_gain,
        cases=columns,
        shrink=True,
        mistakes=[
            slip(
                "unweighted-mean",
                "Your function lets every branch count equally. A branch with more rows is where "
                "more days end up: how much should each weigh?",
            ),
            slip(
                "unweighted-sum",
                "Your function adds the branches' entropies with no weights. "
                "What did you multiply each by in step 3?",
            ),
            slip(
                "remainder-for-gain",
                "Your function returns the remainder, the entropy left after the split. "
                "Which step is missing?",
            ),
            slip(
                "subtraction-reversed",
                "Your results have the right size and the wrong sign. "
                "Which is larger, the entropy before the split or after it?",
            ),
            slip(
                "minus-dropped",
                "Your function adds the remainder to the parent's entropy. "
                "Should a question raise your doubt, or lower it?",
            ),
            slip(
                "feature-entropy",
                "Your function starts from the entropy of `values`. "
                "Which argument holds the thing that you are unsure of?",
            ),
            slip(
                "natural-log",
                "Your results are what the natural logarithm gives. Call `entropy`, "
                "which counts in bits.",
            ),
            slip(
                "base-10-log",
                "Your results are what base-10 logarithms give. Call `entropy`, "
                "which counts in bits.",
            ),
            slip(
                "gini-for-entropy",
                "Your function measures each node with Gini impurity. This gain uses entropy.",
            ),
            Mistake(
                "counts-for-proportions",
                "Your function weighs each branch by its number of rows. The weights should add "
                "up to 1: what do you need to divide by?",
                like=lambda values, labels: (
                    entropy(labels) - len(labels) * remainder(values, labels)
                ),
            ),
            Mistake(
                "whole-table-weights",
                "Your weights are out of 14, however many rows the function is given. "
                "How can it find the number of rows from its arguments?",
                like=lambda values, labels: (
                    entropy(labels) - len(labels) / len(play) * remainder(values, labels)
                ),
            ),
            Mistake(
                "wrong-total",
                "Your weights divide by the number of branches. They should add up to 1: "
                "how many rows has the parent?",
                like=lambda values, labels: (
                    entropy(labels) - len(labels) / len(set(values)) * remainder(values, labels)
                ),
            ),
            Mistake(
                "loops-over-keys",
                "Your function takes each branch's name for its labels. A loop over a dictionary "
                "gives its keys: what gives the lists that go with them?",
                like=gain_from_names,
            ),
            Mistake(
                "root-impurity",
                "Your function always starts from the entropy of the 14 days. "
                "The parent is whichever rows it is given: where are their labels?",
                when=gives(lambda values, labels: entropy(play) - remainder(values, labels)),
            ),
            Mistake(
                "one-branch-only",
                "Your remainder holds one branch's term. Is `return` inside the loop, or does "
                "each term replace the total when it should add to it?",
                when=weighs_one_branch,
            ),
            Mistake(
                "wrong-type",
                "Your function treats a pandas column as a list, but `[0]` and `.count` mean "
                "something else there. `split_labels` copes with both, and so does `list(values)`.",
                when=lambda call: call.error and isinstance(call.args[0], pd.Series),
            ),
            Mistake(
                "wrong-type",
                "Your function works on pandas columns, but not on these plain lists. A list "
                "cannot pick rows with `==`, or use pandas methods. `split_labels` takes both.",
                when=lambda call: isinstance(call.args[0], list),
            ),
        ],
        hints=[
            "Follow the four steps. `split_labels(values, labels).values()` gives the branches, "
            "each as a list of labels.",
            "Start a total at 0 and loop over the branches. A branch's weight is "
            "`len(branch) / len(labels)`.",
            "In the loop, add the weight times `entropy(branch)` to the total. After the loop, "
            "take the total from `entropy(labels)` and return that.",
        ],
        then="It works for any rows, so it can score a split anywhere in a tree.",
    ),
]

QUIZZES = [
    Quiz(
        "gain-negative",
        "A classmate works out a gain of -0.12 bits. What does that tell you?",
        {
            "The feature is misleading, so the tree should avoid it.": "The worst that a feature "
            "can do is leave each child mixed like the parent. What gain is that?",
            "There is a slip somewhere in the sum.": "The remainder is never more than the "
            "parent's entropy. Look for missing weights or a reversed subtraction.",
            "The feature points towards No more than Yes.": "Entropy does not care which class "
            "leads. A branch of all No is as pure as a branch of all Yes.",
        },
        answer="b",
    ),
    Quiz(
        "gain-child-less-pure",
        "A split has a gain above 0. What must be true of its children?",
        {
            "Every one of them is purer than the parent.": "Wind gains 0.048 bits, yet its Strong "
            "child is an even mix, which is less pure than the parent.",
            "At least one of them holds a single class.": "Humidity has a gain, and both of its "
            "children hold Yes and No.",
            "Their weighted entropy is below the parent's.": "That is all a gain says. One child "
            "can be worse, as long as the others more than make up for it.",
        },
        answer="c",
    ),
    Quiz(
        "gain-small-pure-branch",
        "A node has 500 Yes and 500 No. A split puts 2 Yes in one branch and the rest in the "
        "other. About how much does it gain?",
        {
            "Almost nothing, because the pure branch is tiny.": "It weighs 2/1000. The other 998 "
            "rows are still almost an even mix, so nearly the whole bit remains.",
            "Half a bit, because one branch of the two is pure.": "That lets both branches count "
            "equally. How often does a row go down the pure one?",
            "One bit, because the split finds a pure branch.": "To gain the whole bit, every "
            "branch would have to be pure.",
        },
        answer="a",
    ),
    Quiz(
        "gain-lowest-remainder",
        "At one node, you choose the split with the lowest remainder, not the highest gain. "
        "What changes?",
        {
            "You get the worst split in place of the best.": "The remainder is the doubt that is "
            "left, so a low one is good.",
            "You favour the splits that have fewer branches.": "The weights add up to 1 however "
            "many branches there are. Fewer terms need not make a smaller sum.",
            "Nothing: you choose the same split as before.": "Every remainder is taken from the "
            "same parent's entropy, so the lowest remainder gives the highest gain.",
        },
        answer="c",
    ),
]
