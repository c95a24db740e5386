"""Lesson 10: from a tree to a forest."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from math import exp
from typing import Any

import numpy as np

from dtlearn.checks import Case, Function, Mistake, Number, Quiz, same
from dtlearn.model import DecisionTree, information_gain
from dtlearn.tutor.calls import Call

# Bootstrap samples


class Samples(list):
    """Many samples from one generator: no single one shows that the draws are right."""

    def __repr__(self) -> str:
        return f"{self[0]!r}\nand next: {self[1]!r}"


def small_tables(rng: np.random.Generator) -> Iterator[Case]:
    for n in (4, 7):
        yield Case(np.arange(n * 2).reshape(n, 2), np.array(list("abcdefg")[:n]))


def many_samples(bootstrap: Callable, X: np.ndarray, y: np.ndarray) -> Samples | None:
    rng = np.random.default_rng(0)
    samples = Samples(bootstrap(X, y, rng) for _ in range(40))
    return None if samples[0] is None else samples


def sample_fault(samples: Samples, X: np.ndarray, y: np.ndarray) -> str | None:
    """The kind of mistake that these samples show. Each row of the table has its own label."""
    if any(len(s) != 2 or (np.ndim(s[0]), np.ndim(s[1])) != (2, 1) for s in samples):
        return "wrong-type"
    row_of = dict(zip(y, X, strict=True))
    if not all(same(rows, [row_of[label] for label in labels]) for rows, labels in samples):
        return "labels-drawn-apart"
    drawn = [tuple(labels) for _, labels in samples]
    if any(len(labels) != len(y) for labels in drawn):
        return "sample-size"
    if all(len(set(labels)) == len(y) for labels in drawn):
        return "no-replacement"
    if len(set(drawn)) == 1:
        return "same-sample"
    return "row-never-drawn" if set().union(*drawn) != set(y) else None


def found_by(fault: Callable, kind: str, message: str) -> Mistake:
    """The mistake for which `fault(result, *args)` gives this kind."""
    return Mistake(
        kind, message, when=lambda call: call.result and fault(call.result, *call.args) == kind
    )


# Votes


def ballots(rng: np.random.Generator) -> Iterator[Case]:
    yield Case([["A", "B"], ["B", "A"], ["B", "A"]])
    yield Case([["B", "C", "A"], ["A", "B", "C"], ["A", "B", "C"], ["C", "A", "B"]])
    yield Case([[0, 5], [0, 5], [7, 2], [3, 2], [0, 2]])
    yield Case(rng.choice(["cat", "dog", "fox"], (7, 9)).tolist())


def columns(predictions: list) -> list[tuple]:
    return list(zip(*predictions, strict=True))


def winners(groups: list) -> list:
    return [Counter(votes).most_common(1)[0][0] for votes in groups]


def all_lead(result: Any, predictions: list) -> bool:
    pairs = zip(result, map(Counter, columns(predictions)), strict=True)
    return all(votes[label] == max(votes.values()) for label, votes in pairs)


# Bags and forests


def tables_to_bag(rng: np.random.Generator) -> Iterator[Case]:
    """Every row is its own class, so a tree's root counts show which rows it was grown on."""
    for n_rows, n_trees in [(8, 3), (9, 5)]:
        X = rng.permutation(n_rows * 4).reshape(n_rows, 4)
        yield Case(X, np.array(list("abcdefghi")[:n_rows]), n_trees, np.random.default_rng(n_rows))


def full_size(tree: DecisionTree) -> DecisionTree:
    """The same tree with no limits on its growth."""
    return DecisionTree(
        tree.criterion, max_features=tree.max_features, random_state=tree.random_state
    )


def trees_fault(
    trees: Any, X: np.ndarray, y: np.ndarray, n_trees: int, rng: Any, *, features: str | None
) -> str | None:
    """The kind of mistake that these trees show, if each should have max_features=`features`."""
    if not isinstance(trees, list | tuple) or not all(isinstance(t, DecisionTree) for t in trees):
        return "wrong-type"
    if len(trees) != n_trees:
        return "number-of-trees"
    if not all(hasattr(tree, "classes_") for tree in trees):
        return "tree-not-fitted"
    if len(set(map(id, trees))) == 1:
        return "one-tree-refitted"
    for tree in trees:
        if tree.max_features != features:
            return "wrong-max-features"
        if tree.get_params() != full_size(tree).get_params():
            return "stops-early"
        seen = np.isin(y, tree.classes_)
        if tree.score(X[seen], y[seen]) < 1:
            return "labels-drawn-apart"
    drawn = [tree.root_.counts for tree in trees]
    if all(max(counts.values()) == 1 for counts in drawn):
        return "no-bootstrap"
    if all(counts == drawn[0] for counts in drawn):
        return "same-sample"
    # A few independent samples can each lie within the last by chance. Five all but never do.
    if n_trees >= 5 and all(new.keys() <= old.keys() for old, new in pairwise(drawn)):
        return "sample-of-a-sample"
    seeds = [tree.random_state for tree in trees]
    shared = isinstance(seeds[0], int | np.integer) and len(set(seeds)) == 1
    return "same-seed" if features and shared else None


GENERATOR_AS_SEED = Mistake(
    "generator-for-seed",
    "`random_state` takes a whole number, and you give it the generator. Draw a number from it.",
    when=lambda call: isinstance(call.error, ValueError) and "Generator" in str(call.error),
)


def grows_trees(features: str | None, messages: dict[str, str]) -> dict[str, Any]:
    """What `bag` and `forest` are both held to, and what to say of their own mistakes."""
    fault = partial(trees_fault, features=features)
    shared = {
        "wrong-type": "Return a list of `dt.DecisionTree` objects, not one tree or predictions. "
        "Is `return` after the loop?",
        "number-of-trees": "Your list does not hold "
        "`n_trees` trees. Check the loop's range, and that `return` comes after the loop.",
        "tree-not-fitted": "Your trees are made but "
        "never grown. Which method shows a tree its rows?",
        "one-tree-refitted": "Your list holds one "
        "tree many times, and each `fit` wipes out the last. Where should a new tree be made?",
        "no-bootstrap": "Every tree sees each row "
        "exactly once. Are you fitting on the sample, or on `X` and `y`?",
        "same-sample": "All your trees have the same sample. Where must `bootstrap` be called "
        "for each tree to get its own?",
        "sample-of-a-sample": "Each tree's rows "
        "come from the tree before, so a row once left out never returns. Does your loop store "
        "the sample in `X` and `y`?",
        "labels-drawn-apart": "Your trees learn rows with other rows' labels. Take a tree's "
        "features and labels from one call of `bootstrap`.",
        "stops-early": "Your trees are cut short. Let them grow in full: the vote deals with "
        "overfitting.",
    }
    return {
        "cases": tables_to_bag,
        "accept": lambda *result_and_args: fault(*result_and_args) is None,
        "mistakes": [found_by(fault, *pair) for pair in (shared | messages).items()]
        + ([GENERATOR_AS_SEED] if features else []),
    }


# Regression

sold = np.array([2, 4, 10, 10, 14, 14])
cool, warm = sold[:2], sold[2:]


def weighted(left: np.ndarray, right: np.ndarray, spread: Callable = np.var) -> float:
    return np.average([spread(left), spread(right)], weights=[len(left), len(right)])


def gain_with(spread: Callable) -> float:
    return float(spread(sold) - weighted(cool, warm, spread))


def stump(x: np.ndarray, y: np.ndarray, cost: Callable = weighted, leaf: Callable = np.mean) -> Any:
    values = np.unique(x)
    best = min((values[:-1] + values[1:]) / 2, key=lambda t: cost(y[x <= t], y[x > t]))
    return best, leaf(y[x <= best]), leaf(y[x > best])


def measurements(rng: np.random.Generator) -> Iterator[Case]:
    """No two thresholds tie on any of these."""
    yield Case(np.array([1, 2, 4]), np.array([1, 2, 9]))
    yield Case(np.array([6, 1, 3, 1, 8]), np.array([7, 1, 8, 2, 12]))
    yield Case(np.array([1, 2, 3, 4, 5, 6]), np.array([0, 3, 1, 6, 5, 10]))
    for n in (8, 12, 16):
        yield Case(rng.integers(10, size=n), rng.normal(10, 4, n).round(2))


def is_rounded(call: Call) -> bool:
    pairs = zip(call.result, stump(*call.args), strict=True)
    return all(np.isclose(got, right, rtol=0, atol=0.0501) for got, right in pairs)


def is_a_value(call: Call) -> bool:
    return call.result[0] in call.args[0] and same(call.result[1:], stump(*call.args)[1:])


KINDS = {
    "generator-for-seed": "The generator itself given as a seed",
    "number-of-trees": "Grows the wrong number of trees",
    "tree-not-fitted": "A tree is made but never fitted",
    "one-tree-refitted": "One tree fitted again and again",
    "no-bootstrap": "Every tree gets the whole table",
    "sample-of-a-sample": "Each sample is drawn from the last",
    "one-draw-only": "The chance for one draw, not for the whole sample",
    "opposite-chance": "The chance of the opposite event",
    "no-replacement": "Draws without putting rows back",
    "sample-size": "A sample of the wrong size",
    "row-out-of-range": "Draws a row number that the table lacks",
    "same-sample": "The same sample every time",
    "row-never-drawn": "A row can never be drawn",
    "votes-within-a-tree": "Votes across rows, not across trees",
    "one-voter": "Only one tree is heard",
    "wrong-max-features": "The wrong number of features at a node",
    "same-seed": "One seed for every tree",
    "squares-not-averaged": "Squares added up but not averaged",
    "divides-by-n-minus-1": "Variance divided by n - 1",
    "parent-mean": "Distances measured from the parent's mean",
    "entropy-for-variance": "Entropy in place of variance",
    "leaf-not-mean": "A regression leaf does not predict its labels' mean",
    "feature-variance": "Variance of the feature, not of the labels",
}

EXERCISES = [
    Number(
        "bootstrap-left-out",
        "Left out of a sample",
        answer=(9 / 10) ** 10,
        mistakes=[
            Mistake(
                "one-draw-only",
                "{answer} is the chance that one draw misses the row. How many draws must miss it?",
                like=9 / 10,
            ),
            Mistake(
                "one-draw-only",
                "{answer} is the chance that one draw picks the row. Start from the chance that "
                "it misses. How many draws must miss?",
                like=1 / 10,
            ),
            Mistake(
                "opposite-chance",
                "{answer} is the chance that the row is drawn at least once. You want the rest.",
                like=1 - (9 / 10) ** 10,
            ),
            Mistake(
                "no-replacement",
                "Next to no chance? That holds only if drawn rows stay out of the hat. They go "
                "back in, so what is the chance that one draw misses your row?",
                like=0,
            ),
            Mistake(
                "sample-size",
                "{answer} is the chance for three draws. How many draws does this table get?",
                like=(9 / 10) ** 3,
            ),
            Mistake(
                "sample-size",
                "{answer} is the chance in a very large table. Work it out for 10 rows.",
                like=exp(-1),
            ),
        ],
        hints=[
            "One draw picks one of 10 rows. How many of those are not row 0?",
            "A sample of this table takes 10 draws, and every one of them must miss.",
            "Follow `(2 / 3) ** 3`: the chance of one miss, to the power of the number of draws.",
        ],
        then="It barely changes in larger tables: each tree misses a little over a third of the "
        "rows.",
    ),
    Function(
        "bootstrap-function",
        "Write bootstrap",
        cases=small_tables,
        via=many_samples,
        accept=lambda samples, X, y: sample_fault(samples, X, y) is None,
        mistakes=[
            Mistake(
                "sample-size",
                "You draw one row, and a sample needs as many as the table has. Which argument "
                "of `rng.integers` sets the number of draws?",
                when=lambda call: [np.ndim(part) for part in call.result[0]] == [1, 0],
            ),
            Mistake(
                "row-out-of-range",
                "You ask for a row that this table does not have. Tables differ in size: take "
                "the number of rows from `y`, and remember that they are counted from 0.",
                when=lambda call: (
                    isinstance(call.error, IndexError) and "out of bounds" in str(call.error)
                ),
            ),
        ]
        + [
            found_by(sample_fault, kind, message)
            for kind, message in {
                "wrong-type": "Return two things: the sample's rows of `X`, then their labels.",
                "labels-drawn-apart": "Your rows "
                "have lost their own labels. Draw the row numbers once, and use them twice.",
                "sample-size": "Your sample is not the size of the table. How many draws does a "
                "bootstrap sample take?",
                "no-replacement": "Each row appears exactly once, so every tree would be the "
                "same. Which call can draw a row again?",
                "same-sample": "Every call gives the same "
                "sample. Draw from the `rng` that you are given, and do not seed a new one.",
                "row-never-drawn": "One row is never drawn, "
                "in 40 samples. `rng.integers(n)` gives 0 to n - 1: is that all your rows?",
            }.items()
        ],
        hints=[
            "First draw row numbers, then pick out those rows.",
            "The lesson drew ten from ten with `rng.integers(10, size=10)`. You have `len(y)`.",
            "Keep the draws in `rows`. `X[rows]` gives their features; do the same for the labels.",
        ],
        then="Each call now gives a new table of the same size.",
    ),
    Function(
        "vote-function",
        "Write vote",
        cases=ballots,
        right=lambda predictions: winners(columns(predictions)),
        accept=all_lead,
        mistakes=[
            Mistake(
                "votes-within-a-tree",
                "You find each tree's favourite label. A vote is about one row, with one label "
                "from every tree: read down the columns.",
                like=winners,
            ),
            Mistake(
                "wrong-majority",
                "You pick the label that sorts last, not the one with the most votes. `max` "
                "compares the labels themselves: how can you count them?",
                like=lambda predictions: list(map(max, columns(predictions))),
            ),
            Mistake(
                "one-voter",
                "You return the first tree's labels. Is `Counter` ranking the votes, or only "
                "listing them in the order it met them?",
                like=lambda predictions: predictions[0],
            ),
            Mistake(
                "wrong-type",
                "Your list holds counts as well as labels. `most_common(1)` gives a list with a "
                "pair in it: take the label out of both.",
                when=lambda call: isinstance(call.result[0], list | tuple),
            ),
            Mistake(
                "wrong-type",
                "You return one label, and each row needs its own. Is `return` inside the loop?",
                when=lambda call: np.isscalar(call.result),
            ),
        ],
        hints=[
            "Hold one vote for each column of the table above, and collect the winners.",
            "`for votes in zip(*predictions):` gives all the votes on one row at a time.",
            "One row's winner is `Counter(votes).most_common(1)[0][0]`. Return a list of those.",
        ],
        then="In the table above, each tree is outvoted once: the result is none of the three.",
    ),
    Function(
        "bagging-function",
        "Write bag",
        **grows_trees(
            None,
            {
                "wrong-max-features": "In "
                "bagging, every node may use every feature. Leave `max_features` out."
            },
        ),
        hints=[
            "Start with an empty list, and go round a loop `n_trees` times.",
            "Inside the loop, `X_sample, y_sample = bootstrap(X, y, rng)` draws a new sample.",
            "Still inside it, append `dt.DecisionTree().fit(...)`, given that sample. Return the "
            "list after the loop.",
        ],
        then="That list of trees is the whole model.",
    ),
    Function(
        "forest-function",
        "Write forest",
        **grows_trees(
            "sqrt",
            {
                "wrong-max-features": "Your trees do not draw the square root of the number of "
                "features at each node. Which argument of `dt.DecisionTree` asks for that?",
                "same-seed": "All your trees share a seed, so "
                "all their roots are offered the same features. Draw a new seed for each tree.",
            },
        ),
        hints=[
            "Copy the body of `bag`. Only the line that makes the tree changes.",
            "Keep the bootstrap sample. The tree takes two arguments, as in the cell above.",
            'In the loop: `dt.DecisionTree(max_features="sqrt", random_state=...)`, with a seed '
            "from `rng.integers(1_000_000)`.",
        ],
        then="Random rows for each tree, and random features for each node.",
    ),
    Number(
        "variance-gain",
        "A gain in variance",
        answer=gain_with(np.var),
        tolerance=0.01,
        mistakes=[
            Mistake(
                "unweighted-mean",
                "{answer} is what you get when the two branches count equally. One holds 2 of "
                "the 6 days: how much should each weigh?",
                like=sold.var() - (cool.var() + warm.var()) / 2,
            ),
            Mistake(
                "unweighted-sum",
                "{answer} takes away both branches' variances in full. Weigh each by its share "
                "of the days first.",
                like=sold.var() - cool.var() - warm.var(),
            ),
            Mistake(
                "remainder-for-gain",
                "{answer} is the variance that remains after the split. How much has gone?",
                like=weighted(cool, warm),
            ),
            Mistake(
                "subtraction-reversed",
                "A gain is never below zero. Which is larger, the variance before or after?",
                like=-gain_with(np.var),
            ),
            Mistake(
                "squares-not-averaged",
                "{answer} comes from adding up the squares. Variance is their mean.",
                like=gain_with(np.var) * len(sold),
            ),
            Mistake(
                "squares-not-averaged",
                "{answer} comes from adding up each branch's squares. Divide by its rows first.",
                like=sold.var() - weighted(cool, warm, lambda part: part.var() * len(part)),
            ),
            *(
                Mistake(
                    "divides-by-n-minus-1",
                    "{answer} comes from dividing by one less than the number of rows, as "
                    "statistics courses and pandas do. A tree divides by the number of rows.",
                    like=sold.var(ddof=ddof) - weighted(cool, warm, partial(np.var, ddof=1)),
                )
                for ddof in (0, 1)
            ),
            Mistake(
                "parent-mean",
                "No gain comes from measuring every distance from 9. Each branch has its own mean.",
                like=0,
            ),
            Mistake(
                "entropy-for-variance",
                "{answer} is the gain in entropy, which takes each amount sold for a class. Use "
                "variance.",
                like=information_gain(["cool"] * len(cool) + ["warm"] * len(warm), sold),
            ),
        ],
        hints=[
            "The left branch sold 2 and 4. The right sold 10, 10, 14 and 14. Find each mean.",
            "In each branch, square the distances from that branch's mean, and average them.",
            "The gain is `21 - (2 / 6 * left + 4 / 6 * right)`, with the two branches' variances.",
        ],
        then="One question removes most of the variance. The leaves predict 3 and 12 ice creams.",
    ),
    Function(
        "regression-stump-function",
        "Write a regression stump",
        cases=measurements,
        right=stump,
        mistakes=[
            Mistake(
                "unweighted-mean",
                "Your two branches count equally, so a branch of one row looks too good. Weigh "
                "each variance by its share of the rows.",
                like=partial(stump, cost=lambda left, right: left.var() + right.var()),
            ),
            Mistake(
                "subtraction-reversed",
                "You pick the worst threshold. Should the variance that remains be high or low?",
                like=partial(stump, cost=lambda left, right: -weighted(left, right)),
            ),
            Mistake(
                "sides-swapped",
                "Your two predictions are the wrong way round. Rows with `x <= threshold` go left.",
                like=lambda x, y: [stump(x, y)[i] for i in (0, 2, 1)],
            ),
            Mistake(
                "rounded-early",
                "Your stump is right but for rounding. Round only when you print.",
                when=is_rounded,
            ),
            Mistake(
                "leaf-not-mean",
                "Your threshold is right, and the predictions are not. Each is the mean of `y` on "
                "its own side of the best threshold, not of the last one tried.",
                when=lambda call: (
                    len(call.result) == 3 and same(call.result[0], stump(*call.args)[0])
                ),
            ),
            Mistake(
                "feature-variance",
                "You measure the variance of `x`. The feature only sorts rows into branches: "
                "what is the stump trying to predict?",
                when=lambda call: same(call.result[0], stump(call.args[0], call.args[0])[0]),
            ),
            Mistake(
                "value-for-midpoint",
                "You split the rows rightly, but at one of the values. Put the threshold midway "
                "between two neighbours.",
                when=is_a_value,
            ),
            Mistake(
                "wrong-type",
                "Return three numbers: the threshold, the left prediction and the right one.",
                when=lambda call: call.result is not None and np.shape(call.result) != (3,),
            ),
        ],
        hints=[
            "Repeat exercise 6 for each threshold in `midpoints(x)`, and remember the best.",
            "The branches' labels are `y[x <= threshold]` and `y[x > threshold]`. The highest gain "
            "goes with the lowest weighted variance.",
            "Keep the threshold with the lowest `len(left) * variance(left) + len(right) * "
            "variance(right)`. Return it with `left.mean()` and `right.mean()` for that threshold.",
        ],
        then="It is `best_split` with a different impurity and a different leaf.",
    ),
]

QUIZZES = [
    Quiz(
        "forest-same-rows",
        "You grow 100 ordinary trees, each on the whole table, and let them vote. What do you get?",
        {
            "A steadier model, because 100 votes cancel out mistakes.": "Only different mistakes "
            "cancel out. What would make one of these trees differ from the next?",
            "The predictions of one tree, at 100 times the cost.": "The same rows give the same "
            "tree, so every vote is unanimous. The samples are what make the trees differ.",
            "A model that overfits 100 times as much as one tree.": "A vote adds no splits. It "
            "can only pick among the answers that the trees give.",
        },
        answer="b",
    ),
    Quiz(
        "forest-why-few-features",
        "Why does a random forest hide most of the features from each node?",
        {
            "To make each tree more accurate by itself.": "Look at the left end of the curve: "
            "alone, a forest's tree did worse than an ordinary one.",
            "To throw away the features that are of no use.": "The draw is blind, and is made "
            "again at each node. It hides a strong feature as often as a weak one.",
            "To stop the trees from making the same mistakes.": "With every feature on offer, "
            "the strongest take most of the roots. Trees that differ can outvote each other's "
            "mistakes.",
        },
        answer="c",
    ),
    Quiz(
        "forest-more-trees",
        "You take a forest from 100 trees to 1,000. What do you expect of its test accuracy?",
        {
            "It stays about the same.": "With 100 voters, most votes are already settled. More "
            "trees cost time and change little.",
            "It falls, as the forest overfits.": "Depth lets a tree fit noise. More trees are no "
            "deeper: they repeat the same kind of vote with more voters.",
            "It climbs until no row is wrong.": "A row that most such trees get wrong stays "
            "wrong, however many of them vote.",
        },
        answer="a",
    ),
    Quiz(
        "regression-beyond-the-data",
        "The kiosk's hottest day was 30 degrees, and its best day sold 14. What can a regression "
        "tree predict for 40 degrees?",
        {
            "More than 14, since sales rise with the heat.": "A tree learns steps, not slopes. "
            "Can the mean of a leaf's labels be above all of them?",
            "At most 14, just as it does for 30 degrees.": "40 is above every threshold, so it "
            "reaches the same leaf as 30 and gets the mean of that leaf's labels.",
            "Nothing, since no branch covers 40 degrees.": "A threshold sends every number one "
            "way or the other, including numbers that the tree has never seen.",
        },
        answer="b",
    ),
]
