"""Lesson 05: splitting on numbers."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import log2
from numbers import Integral
from typing import Any

import numpy as np

from dtlearn.checks import Case, Function, Mistake, Number, Quiz, Value, gain_of, same
from dtlearn.model import split_on
from dtlearn.tables import load

from ..shared.by_hand import shares

iris = load("iris")
few = iris.loc[[50, 101, 57, 106, 100, 53, 56]]
lengths, species = few["petal length"].to_numpy(), few["species"].to_numpy()
NAMES = ["versicolor", "virginica", "setosa"]

Split = tuple[int, float]

# Rows as "values label", one character each: one split, inseparable, XOR, and two levels.
SMALL_TABLES = [
    "11a 12b",
    "11a 11b 11b 11c",
    "11a 12b 21b 22a",
    "11a 11a 12b 21b 22b",
    "11a 12b 21c 22c 33a",
]


# Like a student's own, and unlike the model's, these two take any values, or none at all.
def gini(labels: Any) -> float:
    return 1 - sum(p**2 for p in shares(labels))


def entropy(labels: Any) -> float:
    return -sum(p * log2(p) for p in shares(labels))


def label_cases(rng: np.random.Generator) -> Iterator[Case]:
    for labels in ["a", "aaa", "ab", "abbb", "abcc", "abacb", "a" * 199 + "b"]:
        yield Case(list(labels))
    for numbers in [[0, 0], [0, 1, 1], [0, 2, 2, 0], [0, 1, 2, 2, 2], [-1, 1, 1, 1]]:
        yield Case(numbers)
    yield from map(Case, [np.array(["a", "b", "b"]), species, iris["species"].to_numpy()])
    for classes, rows in [(2, 13), (3, 60), (5, 12), (12, 47)]:
        yield Case(rng.choice(list("abcdefghijkl")[:classes], rows).tolist())
        yield Case(rng.integers(classes, size=rows))


def from_counts(formula: Callable[[np.ndarray, int], Any]) -> Callable:
    """A function of labels, from a formula in the classes' counts and the number of rows."""
    return lambda labels: formula(np.array([*Counter(labels).values()]), len(labels))


def renamed(labels: Any, names: Sequence) -> Case:
    """The same mix under other names. With too few names, the last takes in the other classes."""
    order = list(dict.fromkeys(labels))
    return Case([names[min(order.index(label), len(names) - 1)] for label in labels])


def halfway(values: np.ndarray) -> np.ndarray:
    return (values[:-1] + values[1:]) / 2


def midpoints(values: np.ndarray) -> np.ndarray:
    return halfway(np.unique(values))


def from_gaps(formula: Callable[[np.ndarray, np.ndarray], Any]) -> Callable:
    """A function of a column, from a formula in the lower and upper ends of its gaps."""
    return lambda values: formula(np.unique(values)[:-1], np.unique(values)[1:])


def column_cases(rng: np.random.Generator) -> Iterator[Case]:
    for values in [[5], [1, 2], [5, 5], [1, 2, 6], [6, 1, 2], [1, 1, 4], [-3, 0.25, 9, 0, 0.5]]:
        yield Case(np.array(values, float))
    yield from map(Case, [lengths, iris["sepal width"].to_numpy(), np.array([4, 1, 2, 4, 9, 1])])
    yield from map(Case, [np.arange(11) / 3, rng.integers(-20, 40, 30) / 4, rng.normal(size=40)])
    yield Case(np.array([1, 1.000003, 2, 1.000001, 250, 3, 2, 7]))


def is_rounded(got: Any, exact: Any) -> bool:
    """Whether `got` is `exact` to a few decimal places, whichever way a final 5 went."""
    return np.shape(got) == np.shape(exact) and any(
        same(got, np.round(got, places)) and np.allclose(got, exact, 0, 0.51 * 10.0**-places)
        for places in range(1, 9)
    )


def split_gain(
    values: np.ndarray,
    labels: np.ndarray,
    threshold: float,
    impurity: Callable,
    *,
    tests: Sequence[Callable] = (np.less_equal, np.greater),
    weights: Callable = lambda left, right: (left, right),
    total: Callable = lambda before, left, right: before - left - right,
    parted: np.ndarray | None = None,
) -> float:
    """The gain. Each keyword changes one step: `weights` is given the two branches' shares."""
    sides = [(labels if parted is None else parted)[test(values, threshold)] for test in tests]
    weighed = zip(weights(*(len(side) / len(labels) for side in sides)), sides, strict=True)
    return total(impurity(labels), *(weight * impurity(side) for weight, side in weighed))


def gain_slip(kind: str, slip: str, like: Callable = split_gain, **steps: Any) -> Mistake:
    return Mistake(kind, f"Your results are what you get if {slip}", like=partial(like, **steps))


def gain_cases(rng: np.random.Generator) -> Iterator[Case]:
    values = np.arange(1.0, 6)
    for labels, threshold in [("ab", 1.5), ("aabab", 2.5), ("abbab", 2.0), ("abcca", 3.5)]:
        yield Case(values[: len(labels)], np.array(list(labels)), threshold, gini)
    yield Case(values, np.array(list("aabab")), 2.5, entropy)
    yield Case(values, np.array(list("aaaaa")), 2.5, gini)
    yield from (Case(lengths, species, threshold, gini) for threshold in (4.25, 4.5, 4.9))
    yield Case(iris["sepal width"].to_numpy(), iris["species"].to_numpy(), 3.35, gini)
    for rows, at in [(9, 0.25), (20, -1.0), (31, 0.0), (60, 1.75)]:
        values = rng.permutation(np.arange(rows) % 12 - 5) / 2
        yield Case(values, rng.choice(list("abcd"), rows), at, gini)
        yield Case(values, rng.integers(3, size=rows), at, entropy)


def table_cases(rng: np.random.Generator) -> Iterator[Case]:
    for table in SMALL_TABLES:
        cells = np.array([list(row) for row in table.split()])
        yield Case(cells[:, :2].astype(float), cells[:, 2])
    X, y = np.array([[5.0, 1, 1], [5, 3, 2], [5, 2, 4], [5, 4, 8]]), np.array(list("aabb"))
    yield from (Case(X, y), Case(X[:, ::-1], y), Case(X[1:, ::-1], y[1:]))
    yield from (Case(X, y, columns=columns) for columns in ([1], [0], [1, 2], [2, 0]))
    # Gini and entropy choose differently on the first; forgotten weights show on the others.
    for labels in ["abcaac", "aabaabba", "babbabaaab"]:
        X, y = np.arange(1.0, len(labels) + 1)[:, None], np.array(list(labels))
        yield from (Case(X, y), Case(X, y, entropy))
    # A threshold that is rounded here would spoil the Wine tree, two lessons later.
    yield Case(np.arange(13)[:, None] / 3, np.repeat(["a", "b"], [3, 10]))
    yield Case(np.arange(120.0)[:, None], np.repeat(["a", "b"], [54, 66]))  # none can be skipped
    yield Case(few.iloc[:, :4].to_numpy(), species)
    yield Case(iris.iloc[:, :4].to_numpy(), iris["species"].to_numpy())
    for rows in (9, 12, 16, 24, 40):
        X, y = rng.integers(-4, 7, (rows, 5)) / 2, rng.choice(list("abc"), rows)
        yield Case(X, y) if rows % 8 else Case(X[:, :3], y, entropy)
        yield Case(X, y, columns=rng.permutation(5)[:3].tolist())


def gains(
    X: np.ndarray,
    y: np.ndarray,
    impurity: Callable = gini,
    columns: Any = None,
    *,
    cuts: Callable = midpoints,
    **steps: Any,
) -> dict[Split, float]:
    """The gain of every split on offer, in the order in which two loops would meet them."""
    return {
        (column, float(threshold)): split_gain(X[:, column], y, threshold, impurity, **steps)
        for column in columns or range(X.shape[1])
        for threshold in cuts(X[:, column])
    }


def winners(scores: dict[Split, float]) -> list[Split]:
    least = max(scores.values(), default=0) - 1e-9
    return [split for split, score in scores.items() if score >= least]


def is_best(result: Any, X: np.ndarray, y: np.ndarray, *args: Any, **keywords: Any) -> bool:
    """Rows of one class need no split, so None will do for them too."""
    best = winners(gains(X, y, *args, **keywords))
    if result is None:
        return not best or len(set(y)) == 1
    return any(same(result, split) for split in best) and isinstance(result[0], Integral)


def search_slip(
    kind: str,
    message: str,
    pick: Callable = lambda scores, columns: winners(scores),
    score: Callable = gains,
    match: Callable = same,
) -> Mistake:
    """A wrong search, whose results are among those that `pick` takes from the scores."""

    def when(result: Any, X: Any, y: Any, impurity: Callable = gini, columns: Any = None) -> bool:
        scores = score(X, y, impurity, columns)
        picked = pick(scores, columns or range(X.shape[1])) if scores else []
        if result is None or (isinstance(result, tuple | list) and None in result):
            # A search may also refuse a gain of 0, which does not hide this slip.
            return None in picked or all(scores.get(split, 1) < 1e-9 for split in picked)
        return not scores or any(match(result, each) for each in picked)

    return Mistake(kind, message, when=when)


def best_in(scores: dict[Split, float], *columns: int) -> list[Split | None]:
    """The best splits of each of these columns, taken alone, or None for one with no split."""
    alone = ({split: gain for split, gain in scores.items() if split[0] == c} for c in columns)
    return [split for column in alone for split in (winners(column) if column else [None])]


def refuses_zero(result: Any, *args: Any, **keywords: Any) -> bool:
    if max(gains(*args, **keywords).values(), default=0) > 1e-9:
        return is_best(result, *args, **keywords)
    return result is None or None in result or not gains(*args, **keywords)


def along_rows(X: Any, y: Any, impurity: Callable = gini, columns: Any = None) -> Split | None:
    return next(iter(winners(gains(X.T, y, impurity, columns or range(X.shape[1])))), None)


def with_midpoints(enough: Callable, X: Any, y: Any, *args: Any, **keywords: Any) -> Case:
    """The same call, with one more row unless `any` (or `all`) of its columns have a midpoint."""
    if not enough(np.ptp(X[:, keywords.get("columns", slice(None))], axis=0)):
        X, y = np.vstack([X, X.max(axis=0) + 1]), np.append(y, "z")
    return Case(X, y, *args, **keywords)


def best_on(feature: str) -> Any:
    return split_on(iris[feature], iris["species"], criterion="gini")


BY_HAND = gain_of(np.where(lengths <= 4.9, "Left", "Right"), species, "gini")
by_hand = partial(split_gain, lengths, species, 4.9)

KINDS = {
    "unsorted-values": "Midpoints of values that are not in order",
    "keeps-repeats": "A threshold between two equal values",
    "half-the-gap": "Half the gap in place of the midpoint",
    "gap-left-out": "A gap between values has no threshold",
    "class-changes-only": "Thresholds only where the class changes",
    "values-for-labels": "A feature's values in place of the labels",
    "mask-for-rows": "The mask in place of the rows it picks",
    "old-mask": "Reuses a mask made for another threshold",
    "gini-reaches-one": "Takes 1 for the highest Gini impurity",
    "square-misplaced": "Squares the wrong part of the Gini formula",
    "fixed-classes": "Handles only the classes of one table",
    "one-minus-each": "Takes each class's term from 1, not their sum",
    "term-for-each-row": "One term for each row, not for each class",
    "weights-swapped": "Gives a branch the other's weight",
    "branches-overlap": "A row is in both branches, or in neither",
    "adds-for-subtracts": "Adds what should be taken away",
    "gain-for-threshold": "The gain in place of its threshold",
    "other-feature": "Reads the answer for another feature",
    "other-threshold": "The gain of another threshold",
    "row-for-column": "Takes a row of X in place of a column",
    "place-for-column": "A place in the list of columns, not the column",
    "ignores-columns": "Tries columns that were not offered",
    "first-column-only": "Searches the first column only",
    "last-column-only": "Keeps the best split of the last column only",
    "one-threshold-only": "Tries one threshold in each column",
    "best-not-updated": "Keeps the last split tried, not the best",
}

EXERCISES = [
    Value(
        "left-labels",
        "Take the left branch",
        answer=list(species[lengths <= 4.5]),
        choices=sorted(NAMES),
        mistakes=[
            Mistake(
                "strict-less-than",
                "Those labels are what you get without the flower whose petal is exactly 4.5 "
                "long. Which way does a value equal to the threshold go?",
                like=list(species[lengths < 4.5]),
            ),
            *(
                Mistake(kind, message, like=list(species[mask]))
                for kind, message, masks in [
                    (
                        "sides-swapped",
                        "Those are the labels of the flowers with the longer petals. Which "
                        "flowers go left?",
                        [lengths > 4.5, lengths >= 4.5],
                    ),
                    (
                        "old-mask",
                        "Those are the labels on one side of 5, the threshold in `mask`. "
                        "This split needs a mask of its own.",
                        [lengths > 5, lengths <= 5],
                    ),
                ]
                for mask in masks
            ),
            Mistake(
                "mask-for-rows",
                "That is the mask itself. Put it in square brackets after the array of labels.",
                like=list(lengths <= 4.5),
            ),
            Mistake(
                "values-for-labels",
                "Those are the right flowers, but their lengths. Which array holds their labels?",
                like=list(lengths[lengths <= 4.5]),
            ),
        ],
        otherwise="Those are not the left branch's labels. Print your mask beside `lengths`.",
        hints=[
            "There are two steps: make a mask from `lengths`, then use it on the labels.",
            "The left branch takes the rows whose value is at most the threshold: `<=`.",
            "`y_few[lengths > 5]` gave the labels above 5. Change the comparison and the number.",
        ],
        then="The flower at exactly 4.5 went left. Every split in your tree will be such a mask.",
    ),
    Value(
        "midpoints-by-hand",
        "The thresholds, by hand",
        answer=set(midpoints(lengths)),
        mistakes=[
            Mistake(
                "keeps-repeats",
                "Your list has 4.7 in it. Two flowers have petals of 4.7, and no threshold can "
                "part them. Is there a gap between a value and itself?",
                like=set(halfway(np.sort(lengths))),
            ),
            Mistake(
                "unsorted-values",
                "Those are halfway between neighbours in the table. The gaps lie between "
                "neighbours on a ruler: start from the sorted lengths.",
                like=set(halfway(lengths)),
            ),
            Mistake(
                "class-changes-only",
                "Those are the midpoints where the species changes. The best split is always at "
                "one of them, but this exercise asks for every gap, whatever the labels are.",
                like=set(midpoints(lengths)[1:-1]),
            ),
            Mistake(
                "gap-left-out",
                "Your list has nothing for the last gap. Give a threshold for every gap, even "
                "one with the same species on both sides.",
                like=set(midpoints(lengths)[:-1]),
            ),
            Mistake(
                "value-for-midpoint",
                "Your list holds lengths from the table. A threshold lies halfway between one "
                "length and the next.",
                when=lambda given: len(set(given) & set(lengths)) > 1,
            ),
            Mistake(
                "empty-side",
                "One of your thresholds sends all seven flowers the same way, which is no split. "
                "Keep to the gaps between the lengths.",
                when=lambda given: (
                    len(set(given) & set(lengths)) < 2
                    and (min(given) < min(lengths) or max(given) >= max(lengths))
                ),
            ),
        ],
        otherwise="Go along the sorted lengths, and take one midpoint from each gap.",
        hints=[
            "Use the output of `np.unique(lengths)`. How many gaps lie between its values?",
            "For each gap, add the lengths at its two ends and divide by 2.",
            "Your list starts `[3.65, (4.0 + 4.5) / 2,` and has three more items.",
        ],
        then="Six different lengths leave five gaps, so there are only five splits to compare.",
    ),
    Number(
        "gini-highest",
        "As mixed as can be",
        answer=gini("abc"),
        mistakes=[
            Mistake(
                "entropy-for-gini",
                "{answer} is what you get if you read the entropy of the most mixed rows. "
                "Read their Gini.",
                like=entropy("abc"),
            ),
            Mistake(
                "two-classes-only",
                "{answer} is the most that two classes can reach. Can three classes go higher?",
                like=gini("ab"),
            ),
            Mistake(
                "one-minus-gini",
                "{answer} is each class's share of the most mixed rows, and also the chance that "
                "two draws agree. Gini is the chance that they differ.",
                like=1 - gini("abc"),
            ),
            Mistake(
                "gini-reaches-one",
                "A Gini of 1 would mean that two draws never agree. Can the sliders get there?",
                like=1,
            ),
        ],
        otherwise="That is not the peak. Which mix makes a row's class hardest to guess?",
        hints=[
            "Gini is 0 when one class has every row. What is the opposite of that?",
            "Try raising the smallest class, and lowering the largest.",
            "Give all three classes the same number of rows, and read the Gini above the picture.",
        ],
        then="Both measures are 0 for pure rows and peak at an even mix. Their scales differ.",
    ),
    Function(
        "gini-function",
        "Write gini",
        right=gini,
        cases=label_cases,
        shrink=[0],
        mistakes=[
            Mistake(
                "one-minus-gini",
                "Your results are the chance that two draws agree, so pure rows score 1. "
                "How do you get the chance that they differ?",
                like=lambda labels: 1 - gini(labels),
            ),
            Mistake(
                "entropy-for-gini",
                "Your results are entropies. Gini squares the proportions, and takes no logarithm.",
                like=entropy,
            ),
            Mistake(
                "subtraction-reversed",
                "Your results have the right size and the wrong sign. What is taken from what?",
                like=lambda labels: -gini(labels),
            ),
            Mistake(
                "adds-for-subtracts",
                "Your results are what you get if the squares are added to 1. Check each sign: "
                "pure rows should score 0.",
                like=lambda labels: 2 - gini(labels),
            ),
            Mistake(
                "counts-for-proportions",
                "Your results are what you get if the counts are squared. What turns a count into "
                "a proportion?",
                like=from_counts(lambda counts, n: 1 - sum(counts**2)),
            ),
            Mistake(
                "wrong-total",
                "Your results are what you get if each count is divided by the number of classes. "
                "A proportion is out of all the rows.",
                like=from_counts(lambda counts, n: 1 - sum((counts / len(counts)) ** 2)),
            ),
            Mistake(
                "square-misplaced",
                "Your results are what you get if the number of rows is squared and the count is "
                "not. `**` comes before `/`, so what belongs in brackets?",
                like=from_counts(lambda counts, n: 1 - sum(counts / n**2)),
            ),
            Mistake(
                "square-misplaced",
                "Your results are what you get if each count is squared and the number of rows is "
                "not. Square the whole proportion.",
                like=from_counts(lambda counts, n: 1 - sum(counts**2 / n)),
            ),
            Mistake(
                "square-misplaced",
                "Your results are what you get if each proportion is taken from 1 and then "
                "squared. In the formula, which step comes last?",
                like=from_counts(lambda counts, n: sum((1 - counts / n) ** 2)),
            ),
            Mistake(
                "one-minus-each",
                "Your results are what you get if every square is taken from a 1 of its own. "
                "How many times does 1 appear in the formula?",
                like=from_counts(lambda counts, n: sum(1 - (counts / n) ** 2)),
            ),
            Mistake(
                "term-for-each-row",
                "Your results are what you get if a square is added for every row. The formula "
                "has one square for each class.",
                like=from_counts(lambda counts, n: 1 - sum(counts * (counts / n) ** 2)),
            ),
            Mistake(
                "loops-over-keys",
                "Your function behaves as if it divided the labels themselves by the number of "
                "rows. A loop over a `Counter` gives the classes. How do you get their counts?",
                like=lambda labels: 1 - sum((key / len(labels)) ** 2 for key in set(labels)),
            ),
            Mistake(
                "one-class-only",
                "Each of your results takes a single class's square from 1. Every class has a "
                "square: do you add them all up before you return?",
                when=lambda result, labels: any(same(result, 1 - p**2) for p in shares(labels)),
            ),
            Mistake(
                "integer-labels-only",
                "Your function is right when I rename the classes 0, 1, 2 and so on, but labels "
                "can have any names. How can you count whichever ones turn up?",
                probe=lambda labels: renamed(labels, range(len(labels))),
            ),
            Mistake(
                "fixed-classes",
                "Your function is right when the only labels are the three species of Iris. "
                "There can be more classes, with any names. How can you count whichever turn up?",
                probe=lambda labels: renamed(labels, NAMES),
            ),
            Mistake(
                "two-classes-only",
                "Your function is right when the labels are versicolor and virginica and both are "
                "there. How can you add a term for each class that turns up, however many do?",
                probe=lambda labels: renamed([*NAMES[:2], *labels], NAMES[:2]),
            ),
        ],
        hints=[
            "Follow the formula: find each class's proportion, square it, add up, take from 1.",
            "Loop over `Counter(labels).values()`. Each proportion is `count / len(labels)`.",
            "Start with `total = 0`, add `(count / len(labels)) ** 2` for each count, and after "
            "the loop return what is left of 1.",
        ],
        then="It has the shape of your `entropy`, so either can go wherever an impurity is needed.",
    ),
    Number(
        "threshold-gain",
        "One threshold, by hand",
        answer=BY_HAND["answer"],
        mistakes=[
            *BY_HAND["mistakes"],
            Mistake(
                "weights-swapped",
                "{answer} is what you get if each branch has the other's weight. Which side holds "
                "five flowers?",
                like=by_hand(gini, weights=lambda left, right: (right, left)),
            ),
            Mistake(
                "entropy-for-gini",
                "{answer} is what you get if you start from the entropy of the seven flowers. "
                "Measure with Gini both before the split and after it.",
                like=by_hand(gini) + entropy(species) - gini(species),
            ),
            Mistake(
                "parent-for-gain",
                "{answer} is the Gini impurity before the split. What has still to come off it?",
                like=gini(species),
            ),
            Mistake(
                "other-threshold",
                "{answer} is the gain at 4.25, in the worked example. Which rows go left at 4.9?",
                like=split_gain(lengths, species, 4.25, gini),
            ),
        ],
        hints=[
            "Draw a line across the sorted table at 4.9. Count the species on each side of it.",
            "Work out the Gini of each side. Weigh each by its share of the seven flowers.",
            "The left side has `1 - (4/5)**2 - (1/5)**2` and weighs `5/7`. Do the right side, add "
            "the two, and take the total from `gini_before`.",
        ],
        then="That beats 4.25. One branch is pure again, and this time the other nearly is.",
    ),
    Number(
        "drag-best-threshold",
        "Drag the threshold",
        answer=lambda: best_on("sepal length").threshold,
        mistakes=[
            Mistake(
                "gain-for-threshold",
                "{answer} is the highest gain. At which threshold did you get it?",
                like=lambda: best_on("sepal length").gain,
            ),
            *(
                Mistake(
                    "other-feature",
                    f"{{answer}} is the best threshold for {feature}. Choose sepal length.",
                    like=lambda feature=feature: best_on(feature).threshold,
                )
                for feature in iris.columns[1:4]
            ),
            Mistake(
                "value-for-midpoint",
                "{answer} is a sepal length from the table. The slider stops halfway between "
                "lengths, so a threshold has two decimal places.",
                when=lambda given: given in set(iris["sepal length"]),
            ),
            Mistake(
                "not-best-split",
                "{answer} is a midpoint, but another gains more. Step along with the arrow keys "
                "and compare the third decimal place.",
                when=lambda given: np.isclose(midpoints(iris["sepal length"]), given).any(),
            ),
        ],
        otherwise="The slider does not stop there. Read the threshold from above the picture.",
        hints=[
            "The lower curve shows the gain of every threshold. Move the line to its peak.",
            "Click the slider, then use the arrow keys to move one midpoint at a time.",
            "The peak is between 5 and 6, where most of the setosa are on the left.",
        ],
        then="Neither branch is pure, but most setosa go left and most other flowers go right.",
    ),
    Function(
        "midpoints-function",
        "Write midpoints",
        right=midpoints,
        cases=column_cases,
        shrink=[0],
        mistakes=[
            Mistake(
                "keeps-repeats",
                "Your results are what you get if repeats are kept, so some lie between two equal "
                "values. Which NumPy function sorts and also drops repeats?",
                like=lambda values: halfway(np.sort(values)),
            ),
            *(
                Mistake(
                    "unsorted-values",
                    "Your results are what you get if the values are paired before they are "
                    "sorted. The gaps lie between neighbours in size: what must happen first?",
                    like=lambda values, order=order: halfway(np.array([*order(values)])),
                )
                for order in (list, set, dict.fromkeys)
            ),
            *(
                Mistake(
                    "half-the-gap",
                    "Your results measure the width of each gap, or half of it, not the place "
                    "halfway across. How did you get 3.65 from 3.3 and 4.0?",
                    like=lambda values, part=part: np.diff(np.unique(values)) * part,
                )
                for part in (1, 0.5, -0.5)
            ),
            *(
                Mistake(
                    "missing-brackets",
                    "Your results are what you get if only one of the two values is halved. "
                    "Division comes before addition, so what belongs in brackets?",
                    like=from_gaps(formula),
                )
                for formula in (lambda a, b: a + b / 2, lambda a, b: a / 2 + b)
            ),
            Mistake(
                "not-midpoint",
                "Your results are the sums of neighbouring values. What turns a sum into a mean?",
                like=from_gaps(np.add),
            ),
            Mistake(
                "not-midpoint",
                "Your results are the midpoints rounded down to whole numbers, as `//` gives. "
                "Keep the decimals.",
                like=lambda values: midpoints(values) // 1,
            ),
            *(
                Mistake(
                    "gap-left-out",
                    f"Your results are right, but for the {end} gap, which is missing. Every gap "
                    "needs a midpoint: where do you start and stop?",
                    like=lambda values, kept=kept: midpoints(values)[kept],
                )
                for end, kept in [("first", slice(1, None)), ("last", slice(-1))]
            ),
            Mistake(
                "gap-left-out",
                "You give the first midpoint and no others. Does your function return before it "
                "has been through every gap?",
                when=lambda result, values: same(
                    [] if result is None else np.ravel(result), midpoints(values)[:1]
                ),
            ),
            Mistake(
                "unsorted-values",
                "You have the right midpoints, but not always from lowest to highest.",
                when=lambda result, values: same(np.sort(result), midpoints(values)),
            ),
            Mistake(
                "rounded-early",
                "Your results are the midpoints rounded, which can move a threshold out of a "
                "narrow gap. Round only when you print.",
                when=lambda result, values: is_rounded(result, midpoints(values)),
            ),
            Mistake(
                "value-for-midpoint",
                "Your results are values from the column itself. Each threshold should lie halfway "
                "between one value and the next.",
                when=lambda result, values: any(
                    same(result, np.unique(values)[kept]) for kept in np.s_[:, 1:, :-1]
                ),
            ),
        ],
        hints=[
            "Start as you did by hand, from the different values in order.",
            "With `distinct = np.unique(values)`, the gaps start at `distinct[:-1]`. "
            "Where do they end?",
            "Add `distinct[:-1]` to `distinct[1:]`, in brackets, and divide by 2.",
        ],
        then="A midpoint has a row on each side, so none of these splits leaves a branch empty.",
    ),
    Function(
        "split-gain-function",
        "Write split_gain",
        right=split_gain,
        # No case has an empty branch, and this keeps a shrunk case from having one.
        accept=lambda result, values, labels, at, how: (
            len(set(values <= at)) == 1 or same(result, split_gain(values, labels, at, how))
        ),
        cases=gain_cases,
        shrink=[0, 1],
        mistakes=[
            gain_slip(
                "strict-less-than",
                "a value equal to the threshold goes with the larger ones. Which way should it go?",
                tests=(np.less, np.greater_equal),
            ),
            gain_slip(
                "branches-overlap",
                "a value equal to the threshold goes into neither branch. Which should it join?",
                tests=(np.less, np.greater),
            ),
            gain_slip(
                "branches-overlap",
                "a value equal to the threshold goes into both branches. Which should it join?",
                tests=(np.less_equal, np.greater_equal),
            ),
            *(
                gain_slip(
                    "one-branch-only",
                    "one branch's rows are used for both branches. What turns a mask round?",
                    tests=(test, test),
                )
                for test in (np.less_equal, np.greater)
            ),
            *(
                gain_slip(
                    "one-branch-only",
                    "only one branch's term is taken away. The formula has a term for each.",
                    weights=weights,
                )
                for weights in (lambda left, right: (left, 0), lambda left, right: (0, right))
            ),
            gain_slip(
                "unweighted-mean",
                "the two branches count equally, whatever their sizes. How much should each weigh?",
                weights=lambda left, right: (0.5, 0.5),
            ),
            gain_slip(
                "unweighted-sum",
                "each branch has a weight of 1. What share of the rows does each hold? Note that "
                "the `len` of a mask counts every row, True or False.",
                weights=lambda left, right: (1, 1),
            ),
            *(
                gain_slip(
                    "weights-swapped",
                    "a branch is weighed by the other branch's size. Check the names in each term.",
                    weights=lambda *both, order=order: [both[at] for at in order],
                )
                for order in [(1, 0), (0, 0), (1, 1)]
            ),
            gain_slip(
                "counts-for-proportions",
                "each branch is weighed by its number of rows. The weights should add up to 1: "
                "what should you divide by?",
                lambda values, *rest: split_gain(
                    values, *rest, weights=lambda *both: np.multiply(both, len(values))
                ),
            ),
            gain_slip(
                "missing-brackets",
                "only the right branch's term is divided by the number of rows. Both need it.",
                lambda values, *rest: split_gain(
                    values, *rest, weights=lambda left, right: (left * len(values), right)
                ),
            ),
            gain_slip(
                "missing-brackets",
                "the left branch's term is taken away and the right one's is added. Check your "
                "signs and brackets against the formula.",
                total=lambda before, left, right: before - left + right,
            ),
            gain_slip(
                "remainder-for-gain",
                "you return the impurity left after the split. The gain is how much the split "
                "took away: from what?",
                total=lambda before, left, right: left + right,
            ),
            gain_slip(
                "subtraction-reversed",
                "the gain has the wrong sign. Which is larger, the impurity before or after?",
                total=lambda before, left, right: left + right - before,
            ),
            gain_slip(
                "adds-for-subtracts",
                "the branches' terms are added to the impurity before the split. Check the signs.",
                total=lambda *terms: sum(terms),
            ),
            gain_slip(
                "feature-entropy",
                "you measure how mixed the values are. The values only decide the branch: whose "
                "impurity do we care about?",
                lambda values, labels, at, how: split_gain(values, values, at, how),
            ),
            gain_slip(
                "feature-entropy",
                "the impurity before the split is that of the values. Whose should it be?",
                lambda values, labels, at, how: split_gain(values, values, at, how, parted=labels),
            ),
            gain_slip(
                "values-for-labels",
                "the branches hold the values. Make the mask from `values`, but use it on the "
                "array whose impurity we care about.",
                lambda values, *rest: split_gain(values, *rest, parted=values),
            ),
            gain_slip(
                "ignores-impurity",
                "Gini is always used. Call the `impurity` that your function is given.",
                lambda values, labels, at, how: split_gain(values, labels, at, gini),
            ),
        ],
        hints=[
            "Start as in exercise 1: make a mask, and use it to get the labels of each branch.",
            "If `mask = values <= threshold`, the branches are `labels[mask]`, `labels[~mask]`.",
            "The left term is `len(left) / len(labels) * impurity(left)`. Add the right term, and "
            "take the total from `impurity(labels)`.",
        ],
        then="It works with any impurity that you hand it.",
    ),
    Function(
        "best-split-function",
        "Write best_split",
        right=lambda *args, **keywords: next(iter(winners(gains(*args, **keywords))), None),
        accept=is_best,
        cases=table_cases,
        shrink=[0, 1],
        mistakes=[
            Mistake(
                "stops-at-zero-gain",
                "Your function finds no split when the best gain is 0, but those rows can still "
                "be parted. Can a split with a gain of 0 ever become your best so far?",
                when=refuses_zero,
            ),
            Mistake(
                "row-for-column",
                "Your function behaves as if it searched along the rows: `X[2]` is row 2. "
                "How did we ask for every row of column 2?",
                like=along_rows,
            ),
            search_slip(
                "wrong-type",
                "You find the best split, but give the threshold first. The column comes first.",
                match=lambda result, split: same(result, split[::-1]),
            ),
            search_slip(
                "wrong-type",
                "You find the best split, but return a third item with it. Return only the pair.",
                match=lambda got, split: (
                    len(got) == 3 and (same(got[:2], split) or same(got[1:], split))
                ),
            ),
            search_slip(
                "gain-for-threshold",
                "Your function gives the highest gain. Give the column and threshold that earn it.",
                lambda scores, _: [
                    x for s in winners(scores) for x in (scores[s], (s[0], scores[s]))
                ],
            ),
            search_slip(
                "rounded-early",
                "Your splits are the best ones with the threshold rounded, which can move it out "
                "of a narrow gap. Round only when you print.",
                match=lambda result, split: is_rounded(result, split),
            ),
            search_slip(
                "value-for-midpoint",
                "Your splits part the rows well, but each threshold is a value from the table. A "
                "new row just above it would go right. Which of your functions does better?",
                score=partial(gains, cuts=np.unique),
            ),
            search_slip(
                "place-for-column",
                "Your function returns a place in the list `columns`. Return the column number "
                "that is stored at that place.",
                lambda scores, columns: [(columns.index(c), at) for c, at in winners(scores)],
            ),
            search_slip(
                "place-for-column",
                "Your splits are what you get if you try columns 0, 1 and so on, as many as are "
                "offered. Loop over the numbers that are in `columns`.",
                score=lambda X, y, how, columns: gains(X, y, how, range(len(columns or X.T))),
            ),
            search_slip(
                "ignores-columns",
                "Your splits are the best of all the columns, even those that were not offered. "
                "Try only those in `columns`.",
                score=lambda X, y, how, columns: gains(X, y, how),
            ),
            search_slip(
                "ignores-impurity",
                "Your splits are the best under Gini, even when the call asks for entropy. "
                "Which impurity do you pass on to `split_gain`?",
                score=lambda X, y, how, columns: gains(X, y, gini, columns),
            ),
            search_slip(
                "first-column-only",
                "Your splits are the best of the first column alone. Does your function get to "
                "the other columns before it returns?",
                lambda scores, columns: best_in(scores, columns[0]),
            ),
            search_slip(
                "last-column-only",
                "Your splits are the best of the last column alone. Is every column searched, and "
                "is the best so far kept from one column to the next?",
                lambda scores, columns: best_in(scores, columns[-1], list(scores)[-1][0]),
            ),
            *(
                search_slip(
                    "one-threshold-only",
                    f"Your splits are what you get if only the {end} midpoint of each column is "
                    "compared. Is every midpoint scored and compared, inside the inner loop?",
                    score=partial(gains, cuts=lambda values, kept=kept: midpoints(values)[kept]),
                )
                for end, kept in [("first", slice(1)), ("last", slice(-1, None))]
            ),
            search_slip(
                "not-best-split",
                "Your function gives the first split that it could try. Can a later split ever "
                "replace it, before the function returns?",
                lambda scores, _: [*scores][:1] + [s for s in scores if scores[s] > 1e-9][:1],
            ),
            search_slip(
                "best-not-updated",
                "Your function gives the last split that it tries, or the last that gains "
                "anything. Do you keep a split, and its gain, only when it beats the best so far?",
                lambda scores, _: [*scores][-1:] + [s for s in scores if scores[s] > 1e-9][-1:],
            ),
            search_slip(
                "lowest-gain",
                "Your splits are those with the lowest gain. Is a higher gain better or worse?",
                lambda scores, _: winners({split: -gain for split, gain in scores.items()}),
            ),
            search_slip(
                "unweighted-mean",
                "Your splits are what you get if both branches count equally. Does your gain weigh "
                "each branch by its share of the rows?",
                score=partial(gains, weights=lambda left, right: (0.5, 0.5)),
            ),
            Mistake(
                "nothing-to-split",
                "Your function is right whenever a column on offer has a midpoint. What should it "
                "return when none has?",
                probe=partial(with_midpoints, any),
            ),
            Mistake(
                "nothing-to-split",
                "Your function is right whenever every column on offer has a midpoint. What does "
                "it do with a column that holds only one value?",
                probe=partial(with_midpoints, all),
            ),
        ],
        otherwise="Your result is not the best split for these rows. Print each column, threshold "
        "and gain that your function tries on this input.",
        hints=[
            "Use two loops, one inside the other: over `columns`, then over that column's "
            "midpoints. Keep the best split seen so far, and its gain.",
            "Before the loops, set `best = None` and `best_gain = -1`, which any real gain beats. "
            "A column's values are `X[:, column]`.",
            "Inside, `gain = split_gain(X[:, column], y, threshold, impurity)`. If it beats "
            "`best_gain`, store it and `(column, threshold)`. Return `best` after both loops.",
        ],
        then="This is the heart of the tree. The next lesson calls it once at every decision node.",
    ),
]

QUIZZES = [
    Quiz(
        "threshold-units",
        "You measure petal length in millimetres, and leave the other features in centimetres. "
        "What happens to the best split?",
        {
            "Petal length wins more often, as its numbers are larger.": "Gain is worked out from "
            "the labels on each side. The size of the values never enters the sum.",
            "It parts the same rows, with the same gain as before.": "Only the order of the "
            "values matters. A petal length threshold is ten times larger, and nothing else "
            "changes, so trees do not need their features scaled.",
            "It is unreliable until all the features share one scale.": "Some models add features "
            "together and need that. Does a split ever compare one feature with another?",
        },
        answer="b",
    ),
    Quiz(
        "threshold-reuse",
        "The root splits on petal length. Can a node below it usefully ask about petal length too?",
        {
            "No: a feature is used up once it has been asked about.": "That holds for a category, "
            "because each branch is left with one value. How many lengths are left in a branch?",
            "Yes, but only with the same threshold as the root.": "All the rows in a branch are "
            "on one side of that threshold, so asking again would part nothing.",
            "Yes, with a new threshold among the lengths that are left.": "A branch still holds "
            "many lengths. Two thresholds on one feature pick out a range between them.",
        },
        answer="c",
    ),
    Quiz(
        "threshold-zero-gain",
        "A node's rows are mixed, and every threshold has a gain of 0. What does that tell you?",
        {
            "No single split helps, though two in a row still might.": "Gain looks one step "
            "ahead. With classes laid out like a chequered square, the first split gains nothing "
            "and the next ones make every branch pure.",
            "The features say nothing about the labels of these rows.": "Picture four points in "
            "a chequered square. Each half is an even mix, yet the two features settle the label.",
            "Any split would leave the rows more mixed than before.": "That would be a negative "
            "gain, which cannot happen. The weighted impurity of the branches never rises.",
        },
        answer="a",
    ),
    Quiz(
        "threshold-tie",
        "Petal length and petal width tie at the root. Does it matter which one a tree takes?",
        {
            "No: the two questions agree on any flower there could be.": "They agree on these 150. "
            "Try a petal that is 2 cm long and 1 cm wide.",
            "Not for these 150 flowers, but it could for a new one.": "Both send the same 50 rows "
            "left. A flower with a short, wide petal would go left under one and right under the "
            "other, and the table cannot say which is better.",
            "Yes: the larger threshold leaves the purer branches.": "The two thresholds measure "
            "different things, and their branches hold exactly the same rows.",
        },
        answer="b",
    ),
]
