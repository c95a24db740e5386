"""Lesson 03: information gain by hand."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from math import log, log2, log10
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
    same,
)
from dtlearn.model import entropy, information_gain
from dtlearn.tables import load
from dtlearn.teach import sums
from dtlearn.teach.families import describe

from ..shared.by_hand import bits, gain_by_hand, mixed_signs, shares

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
outlook_sum = remainder_of(days["Outlook"], play)
overcast_share = (days["Outlook"] == "Overcast").mean()

PURE_IS_ONE = (
    "{answer} is what you get if Overcast has an entropy of 1. Every Overcast day has the same "
    "label: how many questions do you need?"
)
NEEDS_LABELS = (
    "{answer} is what you get if `entropy` is given counts. It takes `[4, 1]` for two labels, "
    'so give it the labels themselves, as in `4 * ["Yes"] + 1 * ["No"]`.'
)


def gain_at_root(feature: str, done: list[str], *more: Mistake) -> dict[str, Any]:
    """The remainders of the features that are `done` are still in the notebook's variables."""
    branches = describe(days[feature], play)[0]
    of_counts = sums.weighted([entropy(counts) for counts in branches], branches)
    stale = [
        Mistake(
            "earlier-remainder",
            f"{{answer}} is what you get if you subtract the remainder of {name}. Does your sum "
            f"use a variable that still holds it? You need the one for {feature}.",
            like=gains[name],
        )
        for name in done
    ]
    counted = Mistake("counts-as-labels", NEEDS_LABELS, like=entropy(play) - of_counts)
    return gain_by_hand(days[feature], play, counted, *stale, *more)


def columns(rng: np.random.Generator) -> Iterator[Case]:
    yield Case(["a", "a"], ["Yes", "No"])
    yield Case(["a", "b"], ["Yes", "No"])
    yield Case(["a", "a", "b"], ["Yes", "No", "No"])
    yield Case(["a", "a", "b", "b", "b"], ["Yes", "No", "Yes", "No", "No"])
    yield Case(["a", "a", "b", "c"], ["cat", "dog", "dog", "fox"])
    yield Case([2, 0, 2, 2, 0, 1], [0, 1, 1, 0, 0, 1])
    yield Case(days["Temperature"][sunny.index], sunny)
    yield Case(days["Wind"], days["Outlook"])
    for name in gains.index:
        yield Case(days[name], play)
    for branches, classes, rows in [*product((2, 3, 7), (2, 4), (9, 40)), (20, 6, 150)]:
        values = rng.choice([f"v{at}" for at in range(branches)], rows).tolist()
        yield Case(values, rng.choice(list("uvwxyz")[:classes], rows).tolist())
    yield Case(pd.Series(rng.integers(3, size=25)), pd.Series(rng.integers(3, size=25)))


def split(values: Any, labels: Any) -> dict[Any, list]:
    branches: dict[Any, list] = {}
    for value, label in zip(values, labels, strict=True):
        branches.setdefault(value, []).append(label)
    return branches


def gain(
    values: Any,
    labels: Any,
    weight: Callable[[int, int, int], float] = lambda size, rows, branches: size / rows,
    last_step: Callable[[float, float], float] = lambda before, after: before - after,
    measure: Callable[[Any], float] = bits,
) -> float:
    """The gain, with any of its steps replaced."""
    groups = split(values, labels).values()
    after = sum(weight(len(each), len(labels), len(groups)) * measure(each) for each in groups)
    return last_step(measure(labels), after)


def slip(kind: str, cause: str, like: Callable = gain, **steps: Callable) -> Mistake:
    return Mistake(kind, f"Your results are what you get if {cause}", partial(like, **steps))


remainder = partial(gain, last_step=lambda before, after: after)


def weighs_one_branch(result: float, values: Any, labels: Any) -> bool:
    terms = (len(each) / len(labels) * bits(each) for each in split(values, labels).values())
    return any(same(result, bits(labels) - term) for term in terms)


def gain_from_names(values: Any, labels: Any) -> float:
    """The gain if each branch's name is taken for its labels, one a letter."""
    return bits(labels) - sum(len(name) * bits(name) for name in set(values)) / len(labels)


def in_two(column: Any, first: str, rest: str) -> Any:
    """The same sort of column, with one name for its first value and one for all the others."""
    found = list(column)
    names = [first if each == found[0] else rest for each in found]
    return pd.Series(names, column.index) if isinstance(column, pd.Series) else names


KINDS = {
    "counts-as-labels": "Gives entropy a list of counts, not of labels",
    "earlier-remainder": "Uses another feature's remainder",
    "whole-table-proportions": "A branch's counts divided by the whole table",
    "weighted-branch": "Gives a branch's weighted term in place of its entropy",
    "pure-is-one": "Gives a pure branch an entropy of 1",
    "swapped-mix-differs": "Expects another entropy when two classes change places",
    "parent-for-each-branch": "Counts the parent's entropy once for each branch",
    "arguments-swapped": "Splits the values by the labels",
    "two-branches-only": "Handles two branches only",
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
            Mistake("counts-as-labels", NEEDS_LABELS, like=entropy(sunny.value_counts())),
            Mistake(
                "whole-table-proportions",
                "{answer} is what you get if you divide the Sunny counts by all 14 days. Once you "
                "hear Sunny, how many days are still possible? Your two proportions should add up "
                "to 1.",
                like=-sum(p * log2(p) for p in sunny.value_counts() / len(play)),
            ),
            Mistake(
                "root-impurity",
                "{answer} is what you get if you use all 14 days. Use only the Sunny line of the "
                "counts.",
                like=entropy(play),
            ),
            Mistake(
                "wrong-branch",
                "{answer} is what you get if you use the counts for weak wind, 6 and 2. Read the "
                "Sunny line of the counts.",
                like=entropy(play[days["Wind"] == "Weak"]),
            ),
            Mistake(
                "weighted-branch",
                "{answer} is what you get if you multiply by the branch's weight. That step comes "
                "next: for now, give the entropy of the branch alone.",
                like=entropy(sunny) * len(sunny) / len(play),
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
        answer=outlook_sum["answer"],
        mistakes=[
            *outlook_sum["mistakes"],
            Mistake("pure-is-one", PURE_IS_ONE, like=outlook_sum["answer"] + overcast_share),
            Mistake(
                "wrong-total",
                "{answer} is what you get if each branch is weighed by its share of the Yes days. "
                "A weight counts all of a branch's days, whatever their label.",
                like=(2 + 3) / 9 * entropy(sunny),
            ),
            Mistake(
                "swapped-mix-differs",
                "{answer} is what you get if Rain has 1 minus the entropy of Sunny. Does a mix "
                "change when Yes and No change places?",
                like=5 / 14,
            ),
            Mistake(
                "counts-for-proportions",
                "{answer} is what you get if each branch is weighed by its number of days. The "
                "weights should add up to 1: what do you divide by?",
                like=outlook_sum["answer"] * len(play),
            ),
            Mistake(
                "earlier-remainder",
                "{answer} is what you get if you use the remainder of Wind, which is still in "
                "`after`. Weigh the three branches of Outlook.",
                like=entropy(play) - gains["Wind"],
            ),
        ],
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
        **gain_at_root(
            "Outlook",
            ["Wind"],
            Mistake("pure-is-one", PURE_IS_ONE, like=gains["Outlook"] - overcast_share),
        ),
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
                "{answer} is what you get if you pick the lowest gain, or the highest remainder. "
                "The gain is the doubt that a question removes. Do you want little of that, or a "
                "lot?",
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
        answer={value for value, mix in children.items() if mix > entropy(play)},
        choices=list(children),
        mistakes=[
            Mistake(
                "purity-reversed",
                "{answer} is what you get if you pick the branches with lower entropy than their "
                "parent. Does low entropy mean more mixed, or less?",
                like={value for value, mix in children.items() if mix < entropy(play)},
            ),
            Mistake(
                "every-child-purer",
                "There is at least one. A split lowers the entropy on average, not in every "
                "branch. Compare each branch's entropy with `before`.",
                like=set(),
            ),
            Mistake(
                "even-mix-only",
                "{answer} is what you get if you take only an even mix, or only the highest "
                "entropy. A branch need only be nearer to even than 9 against 5. Is there "
                "another?",
                like={value for value, mix in children.items() if mix == 1},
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
        right=gain,
        cases=columns,
        shrink=[0, 1],
        mistakes=[
            slip(
                "unweighted-mean",
                "every branch counts equally. More days end up in a branch with more rows: how "
                "much should each weigh?",
                weight=lambda size, rows, branches: 1 / branches,
            ),
            slip(
                "unweighted-sum",
                "every branch has a weight of 1, or no weight. What did you multiply each entropy "
                "by in step 3?",
                weight=lambda size, rows, branches: 1,
            ),
            slip(
                "counts-for-proportions",
                "each branch is weighed by its number of rows. The weights should add up to 1: "
                "what do you divide by?",
                weight=lambda size, rows, branches: size,
            ),
            slip(
                "whole-table-weights",
                "the weights are always out of 14. How can your function find the number of rows "
                "from its arguments?",
                weight=lambda size, rows, branches: size / len(play),
            ),
            slip(
                "wrong-total",
                "the weights are divided by the number of branches. They should add up to 1: how "
                "many rows has the parent?",
                weight=lambda size, rows, branches: size / branches,
            ),
            slip(
                "wrong-total",
                "each weight is upside down. Which is the part, and which is the whole?",
                weight=lambda size, rows, branches: rows / size,
            ),
            slip(
                "wrong-total",
                "each branch weighs as much as one row. How many rows has the branch?",
                weight=lambda size, rows, branches: 1 / rows,
            ),
            slip(
                "unweighted-mean",
                "the remainder is divided by the number of branches. The weights have already "
                "made it an average.",
                weight=lambda size, rows, branches: size / rows / branches,
            ),
            slip(
                "remainder-for-gain",
                "you return the remainder, the entropy left after the split. Which step is "
                "missing?",
                remainder,
            ),
            slip(
                "subtraction-reversed",
                "you subtract in the wrong order. Which is larger, the entropy before the split "
                "or after it?",
                last_step=lambda before, after: after - before,
            ),
            slip(
                "minus-dropped",
                "the branches' terms are added to the parent's entropy. Check each plus and "
                "minus: should a question raise your doubt, or lower it?",
                last_step=lambda before, after: before + after,
            ),
            slip(
                "parent-for-gain",
                "nothing is taken from the parent's entropy. Print your remainder just before "
                "`return`. Is it 0, or is it not used?",
                last_step=lambda before, after: before,
            ),
            slip(
                "parent-for-each-branch",
                "the parent's entropy is counted once for each branch. How many times does it "
                "appear in the formula?",
                lambda x, y: len(set(x)) * bits(y) - remainder(x, y),
            ),
            slip(
                "feature-entropy",
                "you start from the entropy of `values`. Which argument holds the thing that you "
                "are unsure of?",
                lambda x, y: bits(x) - remainder(x, y),
            ),
            slip(
                "arguments-swapped",
                "the labels make the branches, and the values fill them. In which order does "
                "`split_labels` take its arguments?",
                lambda x, y: bits(y) - remainder(y, x),
            ),
            slip(
                "loops-over-keys",
                "each branch's name is taken for its labels. A loop over a dictionary gives its "
                "keys: what gives the lists that go with them?",
                gain_from_names,
            ),
            slip(
                "counts-as-labels",
                "`entropy` is given each branch's counts. It takes the labels themselves.",
                lambda x, y: (
                    bits(y) - remainder(x, y, measure=lambda each: bits(shares(list(each))))
                ),
            ),
            slip(
                "natural-log",
                "you use the natural logarithm. Call `entropy`, which counts in bits.",
                measure=lambda labels: bits(labels) * log(2),
            ),
            slip(
                "base-10-log",
                "you use base-10 logarithms. Call `entropy`, which counts in bits.",
                measure=lambda labels: bits(labels) * log10(2),
            ),
            slip(
                "gini-for-entropy",
                "you measure each node with Gini impurity. This gain uses entropy.",
                measure=lambda labels: 1 - sum(p * p for p in shares(list(labels))),
            ),
            Mistake(
                "root-impurity",
                "Your results are what you get if you always start from the entropy of the 14 "
                "days, as in `before`. The parent is whichever rows your function is given: where "
                "are their labels?",
                when=lambda result, x, y: abs(result + remainder(x, y) - bits(play)) < 1e-3,
            ),
            Mistake(
                "one-branch-only",
                "Your results are what you get if the remainder holds one branch's term. Is "
                "`return` inside the loop, or does the total keep only one term when it should "
                "add them all?",
                when=weighs_one_branch,
            ),
            Mistake(
                "two-classes-only",
                "Your function is right when the only labels are Yes and No. Labels can have any "
                "names, and there can be more than two. Can `entropy` do the counting for you?",
                probe=lambda x, y: Case(x, in_two(y, "Yes", "No")),
            ),
            Mistake(
                "two-branches-only",
                "Your function is right when the feature has at most two values, and both are "
                "text. Does it add a term for every branch, whatever its name?",
                probe=lambda x, y: Case(in_two(x, "a", "b"), y),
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
