"""Lesson 10: from a tree to a forest."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from math import exp, isqrt, sqrt
from numbers import Integral
from typing import Any

import numpy as np

from dtlearn.checks import Case, Function, Mistake, Number, Quiz, same
from dtlearn.model import DecisionTree, information_gain
from dtlearn.tables import load
from dtlearn.tutor.values import COLUMN, brief, is_blank

# Functions that draw at random


class Generator(np.random.Generator):
    """As `default_rng` makes, but an error that quotes it reads the same on every call."""

    def __init__(self, seed: Any) -> None:
        super().__init__(np.random.default_rng(seed).bit_generator)

    def __repr__(self) -> str:
        return "Generator(PCG64)"


@dataclass(eq=False, repr=False)
class Runs:
    """What a function gave: with a seed, with the same seed `again`, and with an `other` seed."""

    first: Any
    again: Any
    other: Any
    shown: str
    fault: str | None = None

    def __repr__(self) -> str:
        return self.shown


@dataclass(kw_only=True)
class Drawing(Function):
    """`fault(runs, *args)` gives the key in `faults` of the first thing that is wrong, or None.

    A key starts with a kind. A message starts with a sentence that says only what was seen.
    """

    fault: Callable[..., str | None]
    faults: dict[str, str]
    otherwise: str = "Your function's result is wrong for this input. Print it and look closely."

    def __post_init__(self) -> None:
        def seen(key: str) -> Mistake:
            return Mistake(
                key.split()[0], self.faults[key], when=lambda *args: self.found(*args) == key
            )

        self.mistakes = [*map(seen, self.faults), *self.mistakes]

    def found(self, runs: Runs | None, *args: Any) -> str | None:
        if runs is None:
            return "no-return"
        runs.fault = runs.fault or self.fault(runs, *args)  # every mistake asks for it
        return runs.fault

    def flaw(self, result: Any, case: Case) -> str | None:
        if is_blank(result):
            return ""
        key = self.found(result, *case.args)
        return key and f"It gave: {result!r}\n{self.faults[key].partition('. ')[0]}."


RANDOM_FAULTS = {
    "no-return": "Your function gives back None. Does it end with a `return`?",
    "ignores-rng": "Two generators with the same seed give you different results. So some of your "
    "draws do not come from the generator that you are given. Make every draw with that argument, "
    "and not with `np.random`, `random` or another generator.",
    "ignores-rng fixed": "Generators with different seeds give you the same samples. Draw from "
    "the generator that you are given, and do not set a seed of your own.",
}

# Bootstrap samples


def numbered(n_rows: int, n_features: int = 2) -> tuple[np.ndarray, np.ndarray]:
    """A table in which each row has its own label, and no value appears twice."""
    X = np.random.default_rng(n_rows).permutation(n_rows * n_features).reshape(n_rows, -1)
    return X, np.array([f"row {i}" for i in range(n_rows)])


def tables_to_sample(rng: np.random.Generator) -> Iterator[Case]:
    """None has 10 or 178 rows, so a size copied from the lesson is wrong on all of them."""
    for seed, shape in enumerate([(3, 2), (4, 1), (7, 9), (25, 3)]):
        yield Case(*numbered(*shape), seed)
    wine = load("wine")[::3]
    yield Case(wine.drop(columns="cultivar").to_numpy(), wine["cultivar"].to_numpy(), 4)


def many_samples(bootstrap: Callable, X: np.ndarray, y: np.ndarray, seed: int) -> Any:
    """No single sample shows that the draws are right. Two sizes get enough to show a bias."""

    def run(seed: int, count: int) -> list:
        rng = Generator(seed)
        return [bootstrap(X, y, rng) for _ in range(count)]

    first = run(seed, {3: 200, 10: 400}.get(len(y), 30))
    if first[0] is None or is_blank(first[0]):
        return first[0]
    shown = "\nand next: ".join(" ".join(brief(sample).split()) for sample in first[:2])
    return Runs(first, run(seed, 10), run(seed + 100, 10), shown)


def as_lists(sample: Any) -> tuple[list, list] | None:
    try:
        rows, labels = map(np.asarray, sample)
    except (TypeError, ValueError):
        return None
    return rows.tolist(), labels.tolist()


def sample_fault(runs: Runs, X: np.ndarray, y: np.ndarray, seed: int) -> str | None:
    samples: list = list(map(as_lists, runs.first))
    shapes = {sample and tuple(map(np.ndim, sample)) for sample in samples}
    if shapes != {(2, 1)}:
        known: dict = {(1, 0): "sample-size one", (1, 2): "pair-reversed"}
        return known.get(shapes.pop(), "wrong-type") if len(shapes) == 1 else "wrong-type"
    n, number = len(y), {tuple(row): i for i, row in enumerate(X.tolist())}
    drawn = [[number.get(tuple(row), -1) for row in rows] for rows, _ in samples]
    if any(-1 in rows for rows in drawn):
        return "other-rows"
    if any(y[rows].tolist() != labels for rows, (_, labels) in zip(drawn, samples, strict=True)):
        return "labels-drawn-apart"
    if any(len(rows) != n for rows in drawn):
        return "sample-size"
    if not (left_out := sum(n - len(set(rows)) for rows in drawn)):
        return "no-replacement"
    if list(map(as_lists, runs.again)) != samples[:10]:
        return "ignores-rng"
    if list(map(as_lists, runs.other)) == samples[:10]:
        return "ignores-rng fixed"
    counts, draws = np.bincount(np.ravel(drawn), minlength=n), len(drawn) * n
    if not counts.all():
        return "row-never-drawn"
    # Each limit is six standard deviations, so that fair draws pass however they are made.
    uneven = np.abs(counts - len(drawn)).max() > 6 * sqrt(len(drawn) * (1 - 1 / n))
    linked = abs(left_out - draws * (1 - 1 / n) ** n) > 6 * sqrt(draws / 10)
    return "unfair-draws" if uneven or linked else None


SAMPLE_FAULTS = RANDOM_FAULTS | {
    "wrong-type": "Your result is not a table of rows followed by a list of labels. Return two "
    "things: the sample's rows of `X`, then their labels.",
    "pair-reversed": "Your pair holds a list and then a table. The rows of `X` come first.",
    "sample-size one": "You return one row, and a sample needs as many as the table has. Which "
    "argument of `rng.integers` sets the number of draws?",
    "other-rows": "Your sample holds rows that are not in the table that I gave. Pick whole rows "
    "from your function's own first argument.",
    "labels-drawn-apart": "The labels that you return are not those of your rows. Draw the row "
    "numbers once, and use them twice.",
    "sample-size": "Your sample is not the size of the table. How many draws does a bootstrap "
    "sample take, and does each draw stay in it?",
    "no-replacement": "Each row appears exactly once in every sample. Then every tree would be the "
    "same. How can you draw so that a row may come up again?",
    "row-never-drawn": "Some row is never drawn, in 30 samples or more. `rng.integers(n)` gives 0 "
    "to n - 1: do your draws cover all the rows?",
    "unfair-draws": "Over many samples, your rows do not come up as fair draws would give them. "
    "Every draw must give each row the same chance, whatever was drawn before.",
}

# Votes


def ballots(rng: np.random.Generator) -> Iterator[Case]:
    yield Case([["A", "B"]])
    yield Case([["B"], ["A"], ["A"]])
    yield Case([["A", "B", "C"], ["B", "B", "A"]])
    yield Case([list("ABCB"), list("AACC"), list("BBCC")])
    yield Case([[0, 5], [0, 5], [7, 2], [3, 2], [0, 2]])
    for labels in (["cat", "dog", "fox", "hen"], [-1, 0, 2, 10]):
        for shape in [(4, 4), (7, 12), (25, 9)]:
            yield Case(rng.choice(labels, shape).tolist())


def columns(predictions: list) -> list[tuple]:
    return list(zip(*predictions, strict=True))


def all_lead(result: Any, predictions: list, pick: Callable = max) -> bool:
    pairs = zip(result, map(Counter, columns(predictions)), strict=True)
    leads = all(votes[label] == pick(votes.values()) for label, votes in pairs)
    return leads and isinstance(result, COLUMN | tuple)


def one_row_only(result: Any, predictions: list) -> bool:
    result = [result] if np.isscalar(result) else result
    return any(all_lead(result, [[tree[at]] for tree in predictions]) for at in (0, -1))


def with_counts(result: Any, predictions: list) -> bool:
    pairs = [item[0] if len(item) == 1 else item for item in result]
    return all_lead([label for label, _ in pairs], predictions) and type(pairs[0]) is tuple


def with_trees(predictions: list, count: int) -> Case:
    return Case([list(tree) for tree in (predictions * count)[:count]])


def with_numbers(predictions: list) -> Case:
    return Case(
        np.unique(predictions, return_inverse=True)[1].reshape(len(predictions), -1).tolist()
    )


# Bags and forests


def tables_to_bag(rng: np.random.Generator) -> Iterator[Case]:
    """Every row is its own class, so a tree's root counts show which rows it was grown on."""
    for seed, (n_rows, n_features, n_trees) in enumerate([(16, 4, 3), (21, 9, 8), (30, 13, 4)]):
        yield Case(*numbered(n_rows, n_features), n_trees, seed)


class OlderGenerator(np.random.RandomState):
    """Draws as `rng` does, but also has `randint`, and can itself be a `random_state`."""

    integers = np.random.RandomState.randint


def three_runs(
    grow: Callable, X: Any, y: Any, n_trees: int, seed: int, make: Callable = Generator
) -> Any:
    first = grow(X, y, n_trees, make(seed))
    if first is None or is_blank(first):
        return first
    if list_fault(first, n_trees):  # it may hold a great many trees, so it is not run again
        return Runs(first, None, None, brief(first))
    again, other = (grow(X, y, n_trees, make(each)) for each in (seed, seed + 100))
    shown = f"{brief(first)}\nThe first tree's labels, counted: {brief(first[0].root_.counts)}"
    return Runs(first, again, other, shown)


def list_fault(trees: Any, n_trees: int) -> str | None:
    if not isinstance(trees, list | tuple) or not all(isinstance(t, DecisionTree) for t in trees):
        return "wrong-type"
    if len(trees) != n_trees:
        return "number-of-trees one" if len(trees) == 1 else "number-of-trees"
    if not all(hasattr(tree, "classes_") for tree in trees):
        return "tree-not-fitted"
    return "one-tree-refitted" if len(set(map(id, trees))) == 1 else None


def tree_fault(tree: DecisionTree, X: np.ndarray, y: np.ndarray, forest: bool) -> str | None:
    if not set(tree.classes_) <= set(y):
        return "other-rows"
    if tree.n_features_in_ != X.shape[1]:
        return "columns-left-out"
    if tree.max_features not in (["sqrt", isqrt(X.shape[1])] if forest else [None, X.shape[1]]):
        return "wrong-max-features"
    free = DecisionTree(tree.criterion, max_features=tree.max_features)
    if vars(free.set_params(random_state=tree.random_state)) != tree.get_params():
        return "stops-early"
    seen = np.isin(y, tree.classes_)
    if (tree.predict(X[seen]) != y[seen]).any():
        return "labels-drawn-apart"
    return "sample-size" if sum(tree.root_.counts.values()) != len(y) else None


def trees_fault(runs: Runs, X: Any, y: Any, n_trees: int, *_: Any, forest: bool) -> Any:
    def samples(trees: list) -> list[dict]:
        return [tree.root_.counts for tree in trees]

    def seeds(trees: list) -> list:
        return [t.random_state if isinstance(t.random_state, Integral) else t for t in trees]

    def growth(trees: list) -> list:
        return [(tree.root_.counts, tree.feature_importances_.tolist()) for tree in trees]

    trees = runs.first
    for each in (trees, runs.again, runs.other):
        if key := list_fault(each, n_trees):
            return key
    if key := next(filter(None, (tree_fault(tree, X, y, forest) for tree in trees)), None):
        return key
    drawn = samples(trees)
    if any(max(counts.values()) == 1 for counts in drawn):
        return "no-bootstrap"
    if drawn[0] != drawn[-1] and all(new.keys() <= old.keys() for old, new in pairwise(drawn)):
        return "sample-of-a-sample"
    if any(new == old for old, new in pairwise(drawn)):
        return "same-sample"
    if forest and any(tree.random_state is None for tree in trees):
        return "no-seed"
    if forest and len(set(seeds(trees))) == 1:
        return "same-seed"
    if growth(runs.again) != growth(trees):
        return "ignores-rng"
    return "ignores-rng fixed" if samples(runs.other) == drawn else None


TREE_FAULTS = RANDOM_FAULTS | {
    "wrong-type": "Your result is not a list of `dt.DecisionTree` objects. Collect the fitted "
    "trees themselves, and return the whole list.",
    "number-of-trees one": "Your list holds only one tree. Which lines must run once for each "
    "tree, and which only once, before or after the loop?",
    "number-of-trees": "Your list does not hold `n_trees` trees. How many times does your loop "
    "run, and does each turn add one tree?",
    "tree-not-fitted": "Your list holds trees that have not been grown. Which method shows a tree "
    "its rows?",
    "one-tree-refitted": "Your list holds one and the same tree many times. A second `fit` "
    "replaces the first. Where should a new tree be made?",
    "other-rows": "Your trees learn labels that are not in the table that I gave. Draw each "
    "sample from your function's own arguments.",
    "columns-left-out": "Your trees are grown on a different number of columns from `X`. Give "
    "each tree all of them, so that it can predict from a whole row.",
    "stops-early": "Your trees have a limit on their growth. Let them grow in full: the vote deals "
    "with overfitting.",
    "labels-drawn-apart": "Your trees learn rows with other rows' labels. Take a tree's features "
    "and labels from one call of `bootstrap`.",
    "sample-size": "Your trees' samples are not the size of the table. Give each tree one whole "
    "sample from `bootstrap`.",
    "no-bootstrap": "A tree of yours sees each row exactly once. Is every tree fitted on a "
    "bootstrap sample, and not on the whole of `X` and `y`?",
    "same-sample": "Trees in your list have the same sample. Each needs its own call of "
    "`bootstrap`, with the generator that you are given.",
    "sample-of-a-sample": "Each tree has only rows that the tree before it had. A row that is left "
    "out never returns. Is each sample drawn from the whole table, or from the last sample?",
}

# Regression

temperature, sold = np.arange(10, 31, 4), np.array([2, 4, 10, 10, 14, 14])
cool, warm = sold[:2], sold[2:]


def weighted(left: np.ndarray, right: np.ndarray, spread: Callable = np.var) -> float:
    return (len(left) * spread(left) + len(right) * spread(right)) / (len(left) + len(right))


def gain_with(spread: Callable, values: np.ndarray = sold) -> float:
    return float(spread(values) - weighted(values[:2], values[2:], spread))


def midpoints(x: np.ndarray) -> np.ndarray:
    return (np.unique(x)[:-1] + np.unique(x)[1:]) / 2


def leaves(x: np.ndarray, y: np.ndarray, at: float, leaf: Callable = np.mean) -> tuple:
    return leaf(y[x <= at]), leaf(y[x > at])


def best_thresholds(x: np.ndarray, y: np.ndarray, cost: Callable = weighted) -> list[float]:
    costs = {t: cost(y[x <= t], y[x > t]) for t in midpoints(x)}
    lowest = min(costs.values())
    return [t for t in costs if same(costs[t], lowest)]


def stump_of(cost: Callable = weighted, give: Callable | None = None) -> Callable:
    """Whether a result is `give(x, y, threshold)` for a threshold that has the lowest cost."""
    return lambda result, x, y: any(
        same(result, give(x, y, t) if give else (t, *leaves(x, y, t)))
        for t in best_thresholds(x, y, cost)
    )


def measurements(rng: np.random.Generator) -> Iterator[Case]:
    yield Case(np.array([3, 0]), np.array([5, 1]))
    yield Case(np.array([1, 2, 4]), np.array([1, 2, 9]))
    yield Case(np.array([1, 1, 2, 2]), np.array([1, 3, 1, 3]))
    yield Case(np.array([-1, 1, 2, 3]), np.array([9, 1, 2, 2]))
    yield Case(np.array([6, 1, 3, 1, 8]), np.array([7, 1, 8, 2, 12]))
    yield Case(np.arange(1, 7), np.array([0, 3, 1, 6, 5, 10]))
    yield Case(temperature, sold)
    for n, scale in [(8, 1), (12, 1e5), (14, 1), (16, 0.01), (20, 1), (40, 1)]:
        x = rng.integers(-6, 9, size=n) / 4
        yield Case(x, rng.normal(x, 4).round(2) * scale)


def is_rounded(result: Any, x: np.ndarray, y: np.ndarray) -> bool:
    def rounds_to(got: float, right: float) -> bool:
        return any(same(got, round(right, places)) for places in range(1, 13))

    stumps = [(t, *leaves(x, y, t)) for t in best_thresholds(x, y)]
    return len(result) == 3 and any(all(map(rounds_to, result, stump)) for stump in stumps)


def is_a_value(result: Any, x: np.ndarray, y: np.ndarray) -> bool:
    return any(
        same(result, (value, *leaves(x, y, t)))
        for t in best_thresholds(x, y)
        for value in (x[x < t].max(), x[x > t].min())
    )


def with_some_gain(x: np.ndarray, y: np.ndarray) -> Case:
    return Case(x, y + x if same(*leaves(x, y, best_thresholds(x, y)[0])) else y)


KINDS = {
    "ignores-rng": "Does not draw from the generator that it is given",
    "generator-for-seed": "Treats the generator as a seed, or as the older RandomState",
    "number-of-trees": "Grows the wrong number of trees",
    "tree-not-fitted": "A tree is made but never fitted",
    "one-tree-refitted": "One tree fitted again and again",
    "no-bootstrap": "A tree gets the whole table",
    "sample-of-a-sample": "Each sample is drawn from the last",
    "columns-left-out": "A tree is grown on some columns only",
    "one-draw-only": "The chance for one draw, not for the whole sample",
    "opposite-chance": "The chance of the opposite event",
    "no-replacement": "Draws without putting rows back",
    "sample-size": "A sample of the wrong size",
    "fixed-size": "Right for one size of input only",
    "pair-reversed": "Labels returned before features",
    "other-rows": "Uses rows that are not in the table given",
    "same-sample": "The same sample every time",
    "row-never-drawn": "A row can never be drawn",
    "unfair-draws": "Draws that are uneven, or depend on each other",
    "votes-within-a-tree": "Votes across rows, not across trees",
    "one-voter": "Only one tree is heard",
    "one-row-only": "Gives the winner of one row only",
    "count-for-label": "Gives a count of votes with, or in place of, the label",
    "wrong-max-features": "The wrong number of features at a node",
    "same-seed": "One seed for every tree",
    "no-seed": "A random tree without a seed",
    "squares-not-averaged": "Squares added up but not averaged",
    "divides-by-n-minus-1": "Variance divided by n - 1",
    "parent-mean": "Distances measured from the parent's mean",
    "parent-variance": "The parent's variance given as the gain",
    "weights-swapped": "Each branch has the other's weight",
    "root-of-variance": "Standard deviation in place of variance",
    "entropy-for-variance": "Entropy in place of variance",
    "leaf-not-mean": "A regression leaf does not predict its labels' mean",
    "feature-variance": "Variance of the feature, not of the labels",
    "needs-sorted-rows": "Right only when the rows are in order",
}


def slips(*rows: tuple[str, Any, str]) -> list[Mistake]:
    return [Mistake(kind, f"{{answer}} is what you get {how}", like) for kind, like, how in rows]


EXERCISES = [
    Number(
        "bootstrap-left-out",
        "Left out of a sample",
        answer=(9 / 10) ** 10,
        mistakes=slips(
            ("one-draw-only", 9 / 10, "for one draw. How many draws must miss the row?"),
            ("one-draw-only", 1 / 10, "if one draw picks the row. Every draw must miss it."),
            ("opposite-chance", 1 - 0.9**10, "for drawing it at least once. You want the rest."),
            ("opposite-chance", 0.1**10, "if every draw picks the row. Every draw must miss it."),
            ("opposite-chance", 1 - 0.1**10, "if at least one draw misses. All of them must miss."),
            ("missing-brackets", 9 / 10**10, "without brackets: Python does `**` before `/`."),
            ("no-replacement", 0, "if drawn rows are not put back. They are put back."),
            ("rounded-early", 0, "if you round a tiny number. The chance is not tiny."),
            ("sample-size", 0.9**3, "with three draws. How many draws does this table get?"),
            ("sample-size", 0.9**9, "with nine draws. How many draws does this table get?"),
            ("sample-size", exp(-1), "for a very large table. Work it out for 10 rows."),
            ("sample-size", (2 / 3) ** 3, "for the table of 3 rows. Work it out for 10 rows."),
            ("wrong-total", (2 / 3) ** 10, "if a draw misses 2 times in 3. There are 10 rows now."),
        ),
        hints=[
            "One draw picks one of 10 rows. How many of those are not row 0?",
            "A sample of this table takes 10 draws, and every one of them must miss.",
            "Follow `(2 / 3) ** 3`: the chance of one miss, to the power of the number of draws.",
        ],
        then="It barely changes in larger tables: each tree misses a little over a third of the "
        "rows.",
    ),
    Drawing(
        "bootstrap-function",
        "Write bootstrap",
        cases=tables_to_sample,
        via=many_samples,
        fault=sample_fault,
        faults=SAMPLE_FAULTS,
        mistakes=[
            Mistake(
                "fixed-size",
                "Your function is right when the table has 10 rows, but tables differ in size. "
                "How can you get the number of rows from the arguments?",
                probe=lambda X, y, seed: Case(*numbered(10, X.shape[1]), seed),
            )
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
        right=lambda trees: [Counter(votes).most_common(1)[0][0] for votes in columns(trees)],
        accept=all_lead,
        shrink=[0],
        mistakes=[
            Mistake(
                "votes-within-a-tree",
                "Your results are each tree's commonest label. A vote is about one row, with one "
                "label from every tree: read down the columns.",
                when=lambda result, trees: all_lead(result, columns(trees)),
            ),
            *(
                Mistake(
                    "wrong-majority",
                    f"For each row you give the label that sorts {end}, whatever its votes. How "
                    "can you compare the counts, and not the labels?",
                    like=lambda trees, pick=pick: list(map(pick, columns(trees))),
                )
                for end, pick in [("first", min), ("last", max)]
            ),
            Mistake(
                "wrong-majority",
                "For each row you give a label with the fewest votes. The winner has the most.",
                when=partial(all_lead, pick=min),
            ),
            *(
                Mistake(
                    "one-voter",
                    f"Your results are the {end} tree's labels, whatever the other trees say. "
                    "Where do you count each row's votes, and pick by that count?",
                    like=lambda trees, at=at: trees[at],
                )
                for end, at in [("first", 0), ("last", -1)]
            ),
            Mistake(
                "one-row-only",
                "You give the winner of one row only, and each row needs its own. Collect the "
                "winners in one list inside the loop, and return it after the loop.",
                when=one_row_only,
            ),
            Mistake(
                "count-for-label",
                "Your list holds each winner together with its count. `most_common(1)` gives a "
                "list with a pair in it: take out the label alone.",
                when=with_counts,
            ),
            Mistake(
                "count-for-label",
                "Your results are the winners' numbers of votes. Which label got those votes?",
                like=lambda trees: [max(Counter(votes).values()) for votes in columns(trees)],
            ),
            Mistake(
                "integer-labels-only",
                "Your function is right when I rename the labels 0, 1, 2 and so on, but labels can "
                "have any names. How can you count whichever ones there are?",
                probe=with_numbers,
            ),
            Mistake(
                "fixed-size",
                "Your function is right when there are three trees. How can it count the votes of "
                "any number of trees?",
                probe=lambda trees: with_trees(trees, 3),
            ),
            Mistake(
                "fixed-size",
                "Your function is right when there are as many trees as rows. Which of the two "
                "does `len(predictions)` count?",
                probe=lambda trees: with_trees(trees, len(trees[0])),
            ),
        ],
        hints=[
            "Hold one vote for each column of the table above, and collect the winners.",
            "`for votes in zip(*predictions):` gives all the votes on one row at a time.",
            "One row's winner is `Counter(votes).most_common(1)[0][0]`. Return a list of those.",
        ],
        then="In the table above, each tree is outvoted once: the result is none of the three.",
    ),
    Drawing(
        "bagging-function",
        "Write bag",
        cases=tables_to_bag,
        via=three_runs,
        fault=partial(trees_fault, forest=False),
        faults=TREE_FAULTS
        | {
            "wrong-max-features": "Your trees have a limit on their features. In bagging, every "
            "node may use every feature: leave `max_features` out."
        },
        hints=[
            "Start with an empty list, and go round a loop `n_trees` times.",
            "Inside the loop, `X_sample, y_sample = bootstrap(X, y, rng)` draws a new sample.",
            "Still inside it, append `dt.DecisionTree().fit(...)`, given that sample. Return the "
            "list after the loop.",
        ],
        then="That list of trees is the whole model.",
    ),
    Drawing(
        "forest-function",
        "Write forest",
        cases=tables_to_bag,
        via=three_runs,
        fault=partial(trees_fault, forest=True),
        faults=TREE_FAULTS
        | {
            "wrong-max-features": "Your trees do not draw the square root of the number of "
            "features at each node. Which argument of `dt.DecisionTree` asks for that?",
            "no-seed": "Your trees have no `random_state`. Without one, the same `rng` cannot give "
            "the same forest again. Draw a seed for each tree.",
            "same-seed": "All your trees share a seed. So all their roots are offered the same "
            "features. Draw a new seed for each tree.",
        },
        mistakes=[
            Mistake(
                "generator-for-seed",
                "Your function is right when `rng` is NumPy's older sort of generator, which has "
                "`randint` and can itself be a `random_state`. Neither is true of this `rng`. How "
                "did the lesson draw a whole number from it?",
                probe=lambda *args: Case(*args, OlderGenerator),
            )
        ],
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
        mistakes=slips(
            (
                "unweighted-mean",
                21 - (cool.var() + warm.var()) / 2,
                "if the two branches count equally. One holds 2 of the 6 days: how much should "
                "each weigh?",
            ),
            (
                "unweighted-sum",
                21 - cool.var() - warm.var(),
                "if you subtract both variances in full. Weigh each by its share of the days "
                "first.",
            ),
            (
                "weights-swapped",
                21 - (4 * cool.var() + 2 * warm.var()) / 6,
                "if each branch has the other's weight. How many days does each hold?",
            ),
            (
                "brackets-dropped",
                21 - (2 * cool.var() - 4 * warm.var()) / 6,
                "if you subtract one branch's term and add the other. Subtract both.",
            ),
            (
                "remainder-for-gain",
                weighted(cool, warm),
                "if you stop at the variance that remains after the split. How much has gone?",
            ),
            ("parent-variance", 21, "before the split. How much of it does the split remove?"),
            ("subtraction-reversed", -gain_with(np.var), "if you subtract in the wrong order."),
            *(
                (
                    "squares-not-averaged",
                    value,
                    "if you add up squares and do not divide by their number. Variance is their "
                    "mean.",
                )
                for value in (126 - 2 - 16, 21 - 2 - 16, 21 - (2 * 2 + 4 * 16) / 6)
            ),
            *(
                (
                    "divides-by-n-minus-1",
                    sold.var(ddof=ddof) - weighted(cool, warm, partial(np.var, ddof=1)),
                    "if you divide by one less than the number of rows, as statistics courses and "
                    "pandas do. A tree divides by the number of rows.",
                )
                for ddof in (0, 1)
            ),
            (
                "parent-mean",
                0,
                "if you measure every distance from 9. Each branch has its own mean.",
            ),
            ("root-of-variance", gain_with(np.std), "if you take square roots. Variance has none."),
            (
                "feature-variance",
                gain_with(np.var, temperature),
                "from the variance of `temperature`. What is the tree trying to predict?",
            ),
            (
                "entropy-for-variance",
                information_gain(["cool"] * len(cool) + ["warm"] * len(warm), sold),
                "with entropy, which takes each amount sold for a class. Use variance.",
            ),
        ),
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
        right=lambda x, y: next((t, *leaves(x, y, t)) for t in best_thresholds(x, y)),
        accept=stump_of(),
        shrink=[0, 1],
        mistakes=[
            *(
                Mistake(kind, f"Your results are what you get if {how}", when=stump_of(cost))
                for kind, cost, how in [
                    (
                        "unweighted-mean",
                        lambda a, b: a.var() + b.var(),
                        "the two branches count equally. Weigh each variance by its share of the "
                        "rows.",
                    ),
                    (
                        "weights-swapped",
                        lambda a, b: len(b) * a.var() + len(a) * b.var(),
                        "each branch's variance has the other branch's weight. Check each pair.",
                    ),
                    (
                        "not-best-split",
                        lambda a, b: -weighted(a, b),
                        "you keep the worst threshold. Should the variance that remains be high "
                        "or low?",
                    ),
                    (
                        "root-of-variance",
                        lambda a, b: weighted(a, b, np.std),
                        "you take the square root of each variance. Use the variance itself.",
                    ),
                ]
            ),
            *(
                Mistake(kind, f"You find the best split, but {how}", when=stump_of(give=give))
                for kind, give, how in [
                    (
                        "sides-swapped",
                        lambda x, y, t: (t, *leaves(x, y, t)[::-1]),
                        "the two predictions are swapped. Rows with `x <= threshold` go left.",
                    ),
                    (
                        "leaf-not-mean",
                        lambda x, y, t: (t, *leaves(x, y, midpoints(x)[-1])),
                        "your predictions belong to the last threshold. Keep those of the best "
                        "one.",
                    ),
                    (
                        "leaf-not-mean",
                        lambda x, y, t: (t, *leaves(x, x, t)),
                        "your predictions are means of `x`. What is the stump trying to predict?",
                    ),
                    (
                        "leaf-not-mean",
                        lambda x, y, t: (t, *leaves(x, y, t, np.median)),
                        "your predictions are medians. A leaf predicts the mean of its labels.",
                    ),
                    (
                        "leaf-not-mean",
                        lambda x, y, t: (t, *leaves(x, y, t, np.var)),
                        "your predictions are variances. A leaf predicts the mean of its labels.",
                    ),
                    (
                        "leaf-not-mean",
                        lambda x, y, t: (t, *leaves(x, y, t, np.array)),
                        "you return all the labels of each branch. A leaf predicts one number.",
                    ),
                    (
                        "score-for-setting",
                        lambda x, y, t: (y.var() - weighted(y[x <= t], y[x > t]), *leaves(x, y, t)),
                        "your first number is its gain. Return the threshold that earned it.",
                    ),
                ]
            ),
            *(
                Mistake(
                    "not-best-split",
                    f"You always return the {end} threshold. Print each threshold with its score. "
                    "Does the score add both branches' terms, and do you keep the best one?",
                    when=lambda result, x, y, at=at: same(result[0], midpoints(x)[at]),
                )
                for end, at in [("lowest", 0), ("highest", -1)]
            ),
            Mistake(
                "rounded-early",
                "Your results are right, but rounded. Round only when you print.",
                when=is_rounded,
            ),
            Mistake(
                "feature-variance",
                "Your thresholds are the best for the variance of `x`. The feature only sorts rows "
                "into branches: what is the stump trying to predict?",
                when=lambda result, x, y: result[0] in best_thresholds(x, x),
            ),
            Mistake(
                "value-for-midpoint",
                "You split the rows rightly, but at one of the values. Put the threshold midway "
                "between two neighbours.",
                when=is_a_value,
            ),
            Mistake(
                "stops-at-zero-gain",
                "Your function is right whenever some threshold has a gain above 0. What does it "
                "return when the best gain is 0?",
                probe=with_some_gain,
            ),
            Mistake(
                "needs-sorted-rows",
                "Your function is right when I sort the rows by `x` first. How can it find the "
                "thresholds and the branches for rows in any order?",
                probe=lambda x, y: Case(np.sort(x), y[np.argsort(x)]),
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
