"""Lesson 02: entropy by hand."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import log, log2, log10

import numpy as np

from dtlearn.checks import Case, Function, Mistake, Number, Quiz, impurity_of, same
from dtlearn.model import entropy, gini
from dtlearn.tables import load

from ..shared.by_hand import mixed_signs, shares

days = load("baseball")
play = days.iloc[:, -1]
journeys = np.array([4, 2, 1, 1])
questions = np.log2(journeys.sum() / journeys)
no_share = (play == "No").mean()
with_maybe = ["Yes"] * 7 + ["No"] * 5 + ["Maybe"] * 2
three_classes = impurity_of(with_maybe)
all_days = impurity_of(play, features=days.iloc[:, :-1])

READS_GINI = "{answer} is what you get if you read the Gini figure. Watch the one marked Entropy."


def label_lists(rng: np.random.Generator) -> Iterator[Case]:
    yield Case(["Yes"])
    yield Case(["No", "No", "No"])
    yield Case(["Yes", "No"])
    yield Case(["Yes", "No", "Yes"])
    yield Case([0])
    yield Case([0, 0, 0])
    yield Case([0, 1, 1, 1])
    yield Case([0, 2, 2, 0])
    yield Case([0, 1, 2, 2, 2])
    yield Case([-1, 1, 1, 1, 1])
    yield Case(["cat", "dog", "dog", "dog"])
    yield Case(["Yes", "No", "Maybe", "Yes"])
    yield Case(list(play))
    yield Case(["Yes"] * 199 + ["No"])
    for classes, rows in product((2, 3, 5, 12), (7, 12, 60)):
        yield Case(rng.choice(list("abcdefghijkl")[:classes], rows).tolist())


def terms(labels: list) -> list[float]:
    return [-p * log2(p) for p in shares(labels)]


def summing(term: Callable[[int, int, int], float]) -> Callable[[list], float]:
    """A function that adds `term(rows of the class, all rows, classes)` for each class."""
    return lambda y: sum(term(count, len(y), len(set(y))) for count in Counter(y).values())


def slightly_low(result: float, labels: list) -> bool:
    """Adding a tiny number inside a logarithm lowers every result, and a pure node's below 0."""
    return 0 < entropy(labels) - result < 1e-3


def renamed(labels: list, names: Sequence) -> Case:
    """The same mix under other names. With too few names, the last takes in the other classes."""
    order = list(dict.fromkeys(labels))
    return Case([names[min(order.index(label), len(names) - 1)] for label in labels])


def yes_rows_needed(measure: Callable[[list[str]], float]) -> int:
    """How many Yes rows, from 2 upwards, first bring the impurity beside 2 No below a half."""
    return next(n for n in range(2, 21) if measure(["No"] * 2 + ["Yes"] * n) < 0.5)


KINDS = {
    "one-at-a-time": "Rules out one possibility a question",
    "miscounts-halvings": "Miscounts the halvings",
    "not-a-logarithm": "Scales or takes a root in place of a logarithm",
    "assumes-even-mix": "Treats the classes as equally common",
    "weighted-too-soon": "Multiplies a surprise by its share",
    "slider-off-target": "Stops the slider in the wrong place",
    "earlier-shares": "Uses the shares of the worked example",
    "shares-swapped": "Weighs a logarithm by another class's share",
    "log-arguments-swapped": "Gives log its base first",
    "total-starts-at-one": "A total that starts at 1",
    "base-3-log": "Base-3 logarithm for three classes",
    "term-for-each-row": "One term for each row, not for each class",
}

EXERCISES = [
    Number(
        "questions-for-64",
        "A bigger game",
        answer=int(log2(64)),
        mistakes=[
            *(
                Mistake(
                    "one-at-a-time",
                    "{answer} is what you get if you try one number at a time. A good question "
                    "rules out half of those that are left.",
                    like=tries,
                )
                for tries in (63, 64)
            ),
            *(
                Mistake(
                    "miscounts-halvings",
                    "{answer} is what you get if you halve once or twice, and give the numbers "
                    "that are left. Keep halving until one is left, and count the halvings.",
                    like=left,
                )
                for left in (32, 16)
            ),
            Mistake(
                "miscounts-halvings",
                "{answer} is what you get if you count the numbers 64, 32 and so on down to 1. "
                "Count the steps between them: once one number is left, you need not ask again.",
                like=7,
            ),
            Mistake(
                "miscounts-halvings",
                "{answer} is what you get if you stop with two numbers left. Which of the two is "
                "it?",
                like=5,
            ),
            Mistake(
                "not-a-logarithm",
                "{answer} is what you get if you take the square root of 64, or divide it by 8. "
                "Count how many times you can halve it.",
                like=8,
            ),
            Mistake(
                "not-a-logarithm",
                "{answer} is what you get if eight times the numbers take eight times the "
                "questions. If the numbers double, how many more questions do you need?",
                like=24,
            ),
            Mistake(
                "natural-log",
                "{answer} is what you get if you use `log`, which has base e. Count halvings.",
                like=log(64),
            ),
        ],
        hints=[
            "Each question halves the numbers that are left.",
            "Write 64, 32, 16 and so on down to 1. Each step is one question.",
            "Three questions take 64 down to 8, and you know how many 8 takes.",
        ],
        then="Doubling the possibilities adds only one question.",
    ),
    Number(
        "average-questions",
        "The average morning",
        answer=np.average(questions, weights=journeys),
        mistakes=[
            Mistake(
                "unweighted-mean",
                "{answer} is what you get if the four classes count equally. Bus comes up on 4 "
                "mornings and Car on only 1: how much should each weigh?",
                like=questions.mean(),
            ),
            Mistake(
                "unweighted-sum",
                "{answer} is what you get if you add one path for each class. Some paths are "
                "taken on more mornings than others, and we want the average for one morning.",
                like=questions.sum(),
            ),
            Mistake(
                "unweighted-sum",
                "{answer} is what you get if you count each path once, and divide by 8. On how "
                "many mornings is each path taken?",
                like=questions.sum() / journeys.sum(),
            ),
            Mistake(
                "counts-for-proportions",
                "{answer} is what you get if you stop at the total for all the mornings. What is "
                "that for one morning?",
                like=questions @ journeys,
            ),
            Mistake(
                "wrong-total",
                "{answer} is what you get if you divide by the number of classes. How many "
                "mornings were there?",
                like=questions @ journeys / len(journeys),
            ),
            Mistake(
                "missing-brackets",
                "{answer} is what you get if only the last term is divided by 8. Put the whole "
                "sum in brackets.",
                like=4 * 1 + 2 * 2 + 3 + 3 / 8,
            ),
            Mistake(
                "miscounts-halvings",
                "{answer} is what you get if Car takes a fourth question. After a no to Bike, is "
                "there anything left to ask?",
                like=(questions @ journeys + 1) / journeys.sum(),
            ),
            Mistake(
                "assumes-even-mix",
                "{answer} is what you get if you round to a whole number, or halve four equally "
                "likely classes. This plan asks about Bus first: count its questions over all 8 "
                "mornings, and do not round.",
                like=log2(len(journeys)),
            ),
        ],
        hints=[
            "Play the game on all 8 mornings, and count every question that you ask.",
            "The 4 Bus mornings take 1 question each, and the 2 Walk mornings take 2 each.",
            "Add `4 * 1 + 2 * 2` to the questions for Bike and for Car, then divide by 8.",
        ],
        then="Splitting the four classes two and two would always take 2 questions. You did "
        "better because the mix is uneven.",
    ),
    Number(
        "surprise-of-no",
        "The surprise of a No",
        answer=-log2(no_share),
        mistakes=[
            Mistake(
                "minus-dropped",
                "{answer} is what you get if you leave out the minus sign, or turn the share "
                "upside down. Can a number of questions be negative?",
                like=log2(no_share),
            ),
            Mistake(
                "natural-log",
                "{answer} is what you get if you use `log`, which has base e. Which base counts "
                "halvings?",
                like=-log(no_share),
            ),
            Mistake(
                "base-10-log",
                "{answer} is what you get if you use base 10, as a calculator's log key does. "
                "Which base counts halvings?",
                like=-log10(no_share),
            ),
            *(
                Mistake(
                    "counts-for-proportions",
                    "{answer} is what you get if you take the logarithm of a count, 5 or 14. What "
                    "share of the days are No?",
                    like=sign * log2(count),
                )
                for sign, count in product((1, -1), (5, 14))
            ),
            Mistake(
                "not-a-logarithm",
                "{answer} is what you get if you stop at the share of No. What turns a share into "
                "a surprise?",
                like=no_share,
            ),
            Mistake(
                "counts-the-rest",
                "{answer} is what you get if you use the share of Yes. No is rarer, so it should "
                "surprise you more.",
                like=-log2(1 - no_share),
            ),
            Mistake(
                "wrong-total",
                "{answer} is what you get if you divide the No days by the Yes days. A share is "
                "out of all the days.",
                like=-log2(no_share / (1 - no_share)),
            ),
            Mistake(
                "weighted-too-soon",
                "{answer} is what you get if you multiply the surprise by the share. That step "
                "comes next: for now, give the surprise of one No.",
                like=-no_share * log2(no_share),
            ),
            Mistake(
                "weighted-too-soon",
                "{answer} is what you get if you average the surprises of Yes and No. That step "
                "comes next: for now, give the surprise of one No.",
                like=all_days["answer"],
            ),
        ],
        hints=[
            "First find `p`, the share of the 14 days that are No.",
            "The share lies between 1/4 and 1/2, so expect between 1 and 2 bits.",
            "Put `5 / 14` in place of `p` in `-log2(p)`.",
        ],
        then="No is rarer than a half and commoner than a quarter, so it costs between 1 and 2 "
        "questions.",
    ),
    Number(
        "entropy-baseball",
        "The entropy of the 14 days",
        answer=all_days["answer"],
        mistakes=[
            *all_days["mistakes"],
            *mixed_signs(list(play)),
            Mistake(
                "earlier-shares",
                "{answer} is what you get if `p_yes` and `p_no` are still 6/8 and 2/8, the shares "
                "for weak wind. What are they for all 14 days?",
                like=entropy(play[days["Wind"] == "Weak"]),
            ),
            Mistake(
                "assumes-even-mix",
                "{answer} is what you get if Yes and No are equally common, or if you round to a "
                "whole number. What is each one's share of the 14 days?",
                like=1,
            ),
            Mistake(
                "shares-swapped",
                "{answer} is what you get if each logarithm is multiplied by the other class's "
                "share. A term uses the same `p` twice.",
                like=-no_share * log2(1 - no_share) - (1 - no_share) * log2(no_share),
            ),
        ],
        hints=[
            "Start from two proportions: what share of the days are Yes, and what share No?",
            "Each class adds one term, `-p * log2(p)`, where `p` is its share of the days.",
            "The Yes term is `-9/14 * log2(9/14)`. Write the No term the same way and add them.",
        ],
        then="That is a little under the 1 bit of a coin toss.",
    ),
    Number(
        "half-a-bit",
        "Half a bit",
        answer=yes_rows_needed(entropy),
        mistakes=[
            Mistake("gini-for-entropy", READS_GINI, like=yes_rows_needed(gini)),
            Mistake(
                "slider-off-target",
                "{answer} is what you get if you count the No rows too. Give the Yes rows only.",
                like=yes_rows_needed(entropy) + 2,
            ),
            Mistake(
                "slider-off-target",
                "{answer} is what you get if you count only the Yes rows that you added. Count "
                "the first two as well.",
                like=yes_rows_needed(entropy) - 2,
            ),
            *(
                Mistake(
                    "slider-off-target",
                    "With {answer} Yes and 2 No the entropy is not yet below 0.5. Check that No is "
                    "at 2, read all three decimals, and keep adding Yes rows.",
                    like=rows,
                )
                for rows in range(2, yes_rows_needed(entropy))
            ),
            Mistake(
                "slider-off-target",
                "The entropy is below 0.5 before you reach {answer} Yes. Step back one row at a "
                "time.",
                when=lambda answer: answer > yes_rows_needed(entropy),
            ),
        ],
        otherwise="Start from 2 No and 2 Yes, and move Yes upwards. Give a count of rows.",
        hints=[
            "Set both sliders to 2. The entropy is now 1 bit.",
            "Click the Yes slider's handle, then press the right arrow key to add one row.",
            "It takes more than 14 Yes rows. Stop at the first entropy that begins 0.4.",
        ],
        then="Nearly nine rows in ten must agree before the entropy halves. A few odd rows keep "
        "it high.",
    ),
    Number(
        "entropy-three-classes",
        "Yes, No and Maybe",
        answer=three_classes["answer"],
        mistakes=[
            *three_classes["mistakes"],
            *mixed_signs(with_maybe),
            *(
                Mistake(
                    "two-classes-only",
                    "{answer} is what you get if you have terms for Yes and No only. Maybe is a "
                    "class too: it needs its own term, and all three shares are out of 14.",
                    like=value,
                )
                for value in (entropy(with_maybe[:-2]), sum(terms(with_maybe)[:2]))
            ),
            Mistake(
                "earlier-shares",
                "{answer} is what you get if you use 9 Yes and 5 No, as in exercise 4. These days "
                "have three classes.",
                like=all_days["answer"],
            ),
            Mistake(
                "base-3-log",
                "{answer} is what you get if you use logarithms in base 3. There are three "
                "classes, but each question still has two answers.",
                like=entropy(with_maybe) / log2(3),
            ),
            Mistake(
                "assumes-even-mix",
                "{answer} is what you get if the three classes are equally common. What is each "
                "one's share of the 14 days?",
                like=log2(3),
            ),
        ],
        hints=[
            "The formula is the same. It now has three terms.",
            "The shares are 7/14, 5/14 and 2/14. Each gives one term, `-p * log2(p)`.",
            "Start with `-7/14 * log2(7/14) - 5/14 * log2(5/14)`, and add the term for Maybe.",
        ],
        then="It is more than 1 bit: one yes/no question cannot always settle three classes.",
    ),
    Number(
        "highest-entropy",
        "The most mixed",
        answer=log2(3),
        mistakes=[
            Mistake("gini-for-entropy", READS_GINI, like=gini(["Yes", "No", "Maybe"])),
            Mistake(
                "two-classes-only",
                "{answer} is what you get if only two classes have rows. Give all three some rows.",
                like=1,
            ),
            Mistake(
                "natural-log",
                "{answer} is what you get if you use `log`, which has base e. Read the figure "
                "from the sliders.",
                like=log(3),
            ),
            Mistake(
                "slider-off-target",
                "{answer} is what you get if one class has half the rows, and the others a "
                "quarter each. Is there a mix that is harder to guess?",
                like=1.5,
            ),
            Mistake(
                "slider-off-target",
                "Three classes can reach more than {answer}. Which mix was hardest to guess with "
                "two classes? Try the same with three, and copy all the decimals.",
                when=lambda answer: 0 <= answer < log2(3),
            ),
            Mistake(
                "slider-off-target",
                "No mix of three classes reaches {answer}. Read the figure from the sliders, and "
                "copy all the decimals.",
                when=lambda answer: answer > log2(3),
            ),
        ],
        hints=[
            "Which mix would make a row's class hardest to guess?",
            "With two classes, the peak came when neither was commoner than the other.",
            "Set all three sliders to the same number, and read the entropy.",
        ],
        then="That is `log2(3)`. An even mix is the guessing game again, so `k` classes reach "
        "at most `log2(k)` bits.",
    ),
    Function(
        "entropy-function",
        "Write entropy",
        right=entropy,
        cases=label_lists,
        shrink=[0],
        mistakes=[
            Mistake(
                "natural-log",
                "Your results are what the natural logarithm gives. Which base counts bits?",
                like=lambda labels: entropy(labels) * log(2),
            ),
            Mistake(
                "base-10-log",
                "Your results are what base-10 logarithms give. Which base counts bits?",
                like=lambda labels: entropy(labels) * log10(2),
            ),
            Mistake(
                "minus-dropped",
                "Your results have the right size and the wrong sign. The logarithm of a "
                "proportion is below zero: what in the formula changes the sign?",
                like=lambda labels: -entropy(labels),
            ),
            Mistake(
                "counts-for-proportions",
                "Your results are what you get if counts go into the formula. What turns a count "
                "into a proportion?",
                like=summing(lambda n, rows, k: -n * log2(n)),
            ),
            Mistake(
                "counts-for-proportions",
                "Your results are what you get if the logarithm is taken of the count. Which "
                "number belongs inside it?",
                like=summing(lambda n, rows, k: -n / rows * log2(n)),
            ),
            Mistake(
                "counts-for-proportions",
                "Your results are what you get if you add up the surprise of every row. Entropy "
                "is the average for one row: what is left to do?",
                like=summing(lambda n, rows, k: -n * log2(n / rows)),
            ),
            Mistake(
                "gini-for-entropy",
                "Your results are what you get if you square the proportions, as Gini impurity "
                "does. Entropy takes their logarithms.",
                like=gini,
            ),
            Mistake(
                "term-for-each-row",
                "Your results are what you get if every row adds its class's term, so a common "
                "class is counted many times. How many terms did your sum by hand have?",
                like=summing(lambda n, rows, k: -n * n / rows * log2(n / rows)),
            ),
            Mistake(
                "term-for-each-row",
                "Your results are what you get if every row is a class of its own: they depend "
                "only on the number of rows. How many rows has each class?",
                like=lambda labels: log2(len(labels)),
            ),
            Mistake(
                "logs-unweighted",
                "Your results are what you get if you add the logarithms with no weights. A "
                "common class is met more often than a rare one: how much should each logarithm "
                "weigh?",
                like=summing(lambda n, rows, k: -log2(n / rows)),
            ),
            Mistake(
                "wrong-total",
                "Your results are what you get if each count is divided by the number of classes. "
                "A share is out of all the rows.",
                like=summing(lambda n, rows, k: -n / k * log2(n / k)),
            ),
            Mistake(
                "wrong-total",
                "Your results are what you get if each share is upside down. Which is the part, "
                "and which is the whole?",
                like=summing(lambda n, rows, k: -rows / n * log2(rows / n)),
            ),
            Mistake(
                "unweighted-mean",
                "Your results are what you get if the sum is divided by the number of classes. "
                "The shares have already made it an average.",
                like=summing(lambda n, rows, k: -n / rows * log2(n / rows) / k),
            ),
            Mistake(
                "log-arguments-swapped",
                "Your results are what you get if you divide by the logarithm, or if you write "
                "`log(2, p)`, which puts the base first. Compare your term with the formula.",
                like=summing(lambda n, rows, k: -n / rows * log(2, n / rows)),
            ),
            Mistake(
                "total-starts-at-one",
                "Each of your results is too high by exactly 1. What does your total start from?",
                like=lambda labels: 1 + entropy(labels),
            ),
            Mistake(
                "one-class-only",
                "Each of your results is a single class's term. Is `return` inside the loop, or "
                "does each term replace the total when it should add to it?",
                when=lambda result, labels: any(same(result, term) for term in terms(labels)),
            ),
            Mistake(
                "epsilon",
                "Each result is slightly too low, so a pure node is not exactly 0. A tiny number "
                "added inside the logarithm does that. Leave out classes with no rows instead.",
                when=slightly_low,
            ),
            Mistake(
                "integer-labels-only",
                "Your function is right when I rename the classes 0, 1, 2 and so on, but labels "
                "can have any names. How can you count whichever ones turn up?",
                probe=lambda labels: renamed(labels, range(len(labels))),
            ),
            Mistake(
                "two-classes-only",
                "Your function is right when the only labels are Yes and No. Labels can have any "
                "names, and there can be more than two. How can you count whichever turn up?",
                probe=lambda labels: renamed(labels, ["Yes", "No"]),
            ),
            Mistake(
                "empty-class",
                "Your function is right when the labels are Yes and No and both are there, but "
                "not for this input. How can you count whichever classes turn up, and only those?",
                probe=lambda labels: renamed(["Yes", "No", *labels], ["Yes", "No"]),
            ),
        ],
        hints=[
            "Do what you did by hand: count each class, turn counts into proportions, add terms.",
            "`Counter(labels).values()` gives one count for each class that is present.",
            "For each count, `p = count / len(labels)`. Add up `-p * log2(p)` and return the sum.",
        ],
        then="It works for any labels and any number of classes.",
    ),
]

QUIZZES = [
    Quiz(
        "entropy-above-one",
        "Can entropy be more than 1 bit?",
        {
            "No: it is a proportion, so it lies between 0 and 1.": "Entropy is built from "
            "proportions, but it counts yes/no questions. How many pick one of four classes?",
            "Yes, if there are many rows.": "Only the proportions matter. Doubling every count "
            "leaves the entropy as it was.",
            "Yes, if there are more than two classes.": "Four equally common classes take two "
            "yes/no questions to tell apart: 2 bits. The limit of 1 holds for two classes.",
        },
        answer="c",
    ),
    Quiz(
        "entropy-and-size",
        "One group has 3 Yes and 1 No. Another has 100 Yes and 300 No. Which has more entropy?",
        {
            "Neither: they have the same.": "Both have shares of 3/4 and 1/4. Entropy sees only "
            "the shares, not the number of rows or which class is the commoner.",
            "The first, as it has more Yes than No.": "Entropy does not prefer a class. Swapping "
            "Yes and No only swaps the two terms of the sum.",
            "The second, as it has many more rows.": "The formula takes shares, not counts. "
            "What share of each group is its commoner class?",
        },
        answer="a",
    ),
    Quiz(
        "entropy-of-zero",
        "A group of days has an entropy of 0. What do you know about it?",
        {
            "Every day in it is a No.": "It could be, but a group that is all Yes has an "
            "entropy of 0 too. Entropy does not say which class.",
            "Every day has the same label.": "The group is pure, so you need no questions to "
            "know a day's label.",
            "Every day has the same weather.": "We measure the entropy of the labels. The "
            "features can differ as much as they like.",
            "Its Yes and No days cancel out.": "No term is negative, so nothing can cancel. An "
            "even mix has the highest entropy, not the lowest.",
        },
        answer="b",
    ),
]
