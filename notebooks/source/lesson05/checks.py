"""Lesson 05: splitting on numbers."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from dtlearn.checks import Case, Function, Mistake, Number, Quiz, Value, gain_of, same
from dtlearn.model import entropy, gini, split_on, threshold_gains
from dtlearn.tables import load
from dtlearn.tutor.calls import Call

iris = load("iris")
few = iris.loc[[50, 101, 57, 106, 100, 53, 56]]
lengths, species = few["petal length"].to_numpy(), few["species"].to_numpy()

UNSORTED = "unsorted-values"
REPEATS = "keeps-repeats"
HALF_GAP = "half-the-gap"
VALUES_FOR_LABELS = "values-for-labels"

Split = tuple[int, float]


# Rows as "values label", one character each: pure, one split, inseparable, XOR, and two levels.
SMALL_TABLES = [
    "11a 22a",
    "11a 12b",
    "11a 11b 11b 11c",
    "11a 12b 21b 22a",
    "11a 11a 12b 21b 22b",
    "11a 12b 21c 22c 33a",
]


def small_tables() -> Iterator[tuple[np.ndarray, np.ndarray]]:
    for table in SMALL_TABLES:
        cells = np.array([list(row) for row in table.split()])
        yield cells[:, :2].astype(float), cells[:, 2]


def halfway(values: np.ndarray) -> np.ndarray:
    return (values[:-1] + values[1:]) / 2


def best_on(feature: str) -> Any:
    return split_on(iris[feature], iris["species"], criterion="gini")


def label_cases(rng: np.random.Generator) -> Iterator[Case]:
    for labels in ["a", "aaa", "ab", "abbb", "abcc"]:
        yield Case(list(labels))
    for numbers in [[0, 0], [0, 1, 1], [0, 1, 2, 2, 2], [-1, 1, 1, 1]]:
        yield Case(numbers)
    yield Case(np.array(["a", "b", "b"]))
    yield Case(species)
    yield Case(rng.choice(list("abcde"), 12).tolist())


def column_cases(rng: np.random.Generator) -> Iterator[Case]:
    for values in [[5], [1, 2], [5, 5], [1, 2, 6], [6, 1, 2], [1, 1, 4], [-3, 0.25, 9, 0.5]]:
        yield Case(np.array(values, float))
    yield Case(rng.integers(0, 40, 10) / 4)
    yield Case(np.arange(11) / 3)


def gain_cases(rng: np.random.Generator) -> Iterator[Case]:
    values = np.arange(1.0, 6)
    for labels, threshold in [("ab", 1.5), ("aabab", 2.5), ("abbab", 2.0), ("abcca", 3.5)]:
        yield Case(values[: len(labels)], np.array(list(labels)), threshold, gini)
    yield Case(values, np.array(list("aabab")), 2.5, entropy)
    yield Case(rng.permutation(9) / 2, rng.choice(list("abc"), 9), 1.25, gini)


def gain_at(values: Any, labels: Any, threshold: float, impurity: Callable) -> float:
    return split_on(values, labels, threshold, impurity.__name__).gain


def unweighted(
    values: Any, labels: Any, threshold: float, impurity: Callable, weight: float = 0.5
) -> float:
    """The gain if each branch weighs the same, whatever its size."""
    split = split_on(values, labels, threshold, impurity.__name__)
    return split.impurity - weight * sum(split.impurities.values())


def table_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield from (Case(X, y) for X, y in small_tables() if len(set(y)) > 1)
    X, y = np.array([[5.0, 1, 1], [5, 3, 2], [5, 2, 4], [5, 4, 8]]), np.array(list("aabb"))
    yield from (Case(X, y), Case(X[:, ::-1], y))
    yield from (Case(X, y, columns=columns) for columns in ([1], [0], [1, 2]))
    # Gini and entropy choose differently on the first; forgotten weights show on the others.
    for labels in ["abcaac", "aabaabba", "babbabaaab"]:
        X, y = np.arange(1.0, len(labels) + 1)[:, None], np.array(list(labels))
        yield from (Case(X, y), Case(X, y, impurity=entropy))
    # A threshold that is rounded here would spoil the Wine tree, two lessons later.
    yield Case(np.arange(13)[:, None] / 3, np.repeat(["a", "b"], [3, 10]))
    for _ in range(3):
        yield Case(rng.integers(-4, 9, (12, 3)) / 2, rng.choice(list("abc"), 12))


def gains(X: Any, y: Any, impurity: Callable = gini, columns: Any = None) -> dict[Split, float]:
    """The gain of every split on offer."""
    return {
        (column, float(threshold)): gain
        for column in columns or range(X.shape[1])
        for threshold, gain in zip(
            *threshold_gains(X[:, column], y, impurity.__name__), strict=True
        )
    }


def tops(result: Any, scores: dict[Split, float]) -> bool:
    """Whether a result is one of the splits with the highest score, or None if there are none."""
    if not scores:
        return result is None
    least = max(scores.values()) - 1e-9
    return any(same(result, split) for split, score in scores.items() if score >= least)


def best_split(*args: Any, **keywords: Any) -> Split | None:
    scores = gains(*args, **keywords)
    return next((split for split in scores if tops(split, scores)), None)


def offered(call: Call, **changes: Any) -> dict[Split, float]:
    return gains(*call.args, **call.case.keywords | changes)


def columns_of(call: Call) -> list[int]:
    return call.case.keywords.get("columns") or list(range(call.args[0].shape[1]))


def chosen_values(call: Call) -> np.ndarray:
    return call.args[0][:, call.result[0]]


def best_of_one_column(call: Call, place: int) -> bool:
    """Whether the result is right for the first or last column alone, or the last with a split."""
    usable = [column for column, _ in offered(call)]
    alone = {columns_of(call)[place], usable[place]}
    return call.error is None and any(tops(call.result, offered(call, columns=[c])) for c in alone)


def best_without_weights(call: Call) -> bool:
    (X, y), impurity = call.args, call.case.keywords.get("impurity", gini)
    return any(
        tops(
            call.result, {(c, t): unweighted(X[:, c], y, t, impurity, w) for c, t in offered(call)}
        )
        for w in (0.5, 1)
    )


def halves_one_value(call: Call) -> bool:
    distinct = np.unique(call.args[0])
    lower, upper = distinct[:-1], distinct[1:]
    return same(call.result, lower + upper / 2) or same(call.result, lower / 2 + upper)


def gain_without_brackets(values: Any, labels: Any, threshold: float, impurity: Callable) -> float:
    right = labels[values > threshold]
    term = len(right) / len(labels) * impurity(right)
    return gain_at(values, labels, threshold, impurity) + 2 * term


def reads_a_row(call: Call) -> bool:
    """Whether the call fits a search that takes `X[column]`, a row, for a column."""
    if call.error is not None:
        return isinstance(call.error, IndexError) and "axis 0" in str(call.error)
    X = call.args[0]
    if call.result is None:
        return all(len(set(X[row])) == 1 for row in columns_of(call))
    row, threshold = call.result
    return row in columns_of(call) and threshold in halfway(np.unique(X[row]))


def is_rounded(got: Any, exact: Any) -> bool:
    """Whether `got` is `exact` to a few decimal places, whichever way a final 5 went."""
    return not same(got, exact) and any(
        same(got, np.round(got, places)) and np.allclose(got, exact, 0, 0.51 * 10.0**-places)
        for places in range(1, 9)
    )


BY_HAND = gain_of(np.where(lengths <= 4.9, "Left", "Right"), species, "gini")

KINDS = {
    "unsorted-values": "Midpoints of values that are not in order",
    "keeps-repeats": "A threshold between two equal values",
    "half-the-gap": "Half the gap in place of the midpoint",
    "values-for-labels": "A feature's values in place of the labels",
    "mask-for-rows": "The mask in place of the rows it picks",
    "old-mask": "Reuses a mask made for another threshold",
    "gini-reaches-one": "Takes 1 for the highest Gini impurity",
    "proportions-not-squared": "Proportions added before they are squared",
    "weights-swapped": "Gives each branch the other's weight",
    "gain-for-threshold": "The gain in place of its threshold",
    "other-feature": "Reads the answer for another feature",
    "past-the-end": "Reads past the last item",
    "mask-as-one-value": "Uses a mask as one True or False",
    "row-for-column": "Takes a row of X in place of a column",
    "place-for-column": "A place in the list of columns, not the column",
    "ignores-columns": "Tries columns that were not offered",
    "first-column-only": "Searches the first column only",
    "last-column-only": "Forgets the best split at each new column",
    "best-not-updated": "Keeps the last split tried, not the best",
}

EXERCISES = [
    Value(
        "left-labels",
        "Take the left branch",
        answer=list(species[lengths <= 4.5]),
        mistakes=[
            Mistake(
                "strict-less-than",
                "One flower is missing: its petal is exactly 4.5 long. Which way does a value "
                "equal to the threshold go?",
                like=list(species[lengths < 4.5]),
            ),
            Mistake(
                "sides-swapped",
                "Those flowers have the longer petals, so they go right. Turn the test round.",
                when=lambda labels: any(
                    same(labels, species[mask]) for mask in (lengths > 4.5, lengths >= 4.5)
                ),
            ),
            Mistake(
                "mask-for-rows",
                "That is the mask itself. Put it in square brackets after the array of labels.",
                like=list(lengths <= 4.5),
            ),
            Mistake(
                VALUES_FOR_LABELS,
                "Those are the right flowers, but their lengths. Which array holds their labels?",
                like=list(lengths[lengths <= 4.5]),
            ),
            Mistake(
                "old-mask",
                "Those are the labels on one side of 5, the threshold in `mask`. "
                "This split needs a mask of its own.",
                when=lambda labels: any(
                    same(labels, species[mask]) for mask in (lengths > 5, lengths <= 5)
                ),
            ),
            Mistake(
                "wrong-type",
                "Those are whole rows. Give only their labels: use your mask on `y_few`.",
                when=lambda rows: np.ndim(rows) == 2,
            ),
        ],
        otherwise="Compare the petal lengths, in `lengths`, with 4.5, and keep those rows' labels.",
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
        answer=set(halfway(np.unique(lengths))),
        mistakes=[
            Mistake(
                REPEATS,
                "Two flowers have petals of 4.7, and no threshold can part them. "
                "Is there a gap between a value and itself?",
                like=set(halfway(np.sort(lengths))),
            ),
            Mistake(
                UNSORTED,
                "Those are halfway between neighbours in the table. The gaps lie between "
                "neighbours on a ruler: start from the sorted lengths.",
                like=set(halfway(lengths)),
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
                when=lambda given: min(given) < min(lengths) or max(given) >= max(lengths),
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
        answer=gini(list("abc")),
        mistakes=[
            Mistake(
                "entropy-for-gini",
                "{answer} is the highest entropy. You have the right mix: now read its Gini.",
                like=entropy(list("abc")),
            ),
            Mistake(
                "two-classes-only",
                "{answer} is the most that two classes can reach. Give the third some rows too.",
                like=gini(list("ab")),
            ),
            Mistake(
                "one-minus-gini",
                "{answer} is the chance that the two draws agree. Gini is the chance they differ.",
                like=1 - gini(list("abc")),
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
        shrink=True,
        mistakes=[
            Mistake(
                "one-minus-gini",
                "Your function gives the chance that two draws agree, so pure rows score 1. "
                "How do you get the chance that they differ?",
                like=lambda labels: 1 - gini(labels),
            ),
            Mistake(
                "entropy-for-gini",
                "Your function gives the entropy. Gini squares the proportions, and takes no "
                "logarithm.",
                like=entropy,
            ),
            Mistake(
                "counts-for-proportions",
                "Your function squares the counts. What turns a count into a proportion?",
                like=lambda labels: 1 - sum(n**2 for n in Counter(labels).values()),
            ),
            Mistake(
                "proportions-not-squared",
                "Your function always gives 0, because the proportions add up to 1. "
                "Square each one before you add them.",
                like=lambda labels: 0.0,
            ),
            Mistake(
                "proportions-not-squared",
                "Your function doubles each proportion. `* 2` doubles, and `** 2` squares.",
                like=lambda labels: -1.0,
            ),
            Mistake(
                "wrong-type",
                "Your function uses a method that only some containers have, and the labels may "
                "be a list or an array. `Counter(labels)` accepts both.",
                when=lambda call: "object has no attribute" in str(call.error),
            ),
            Mistake(
                "wrong-type",
                "In Python `^` is not a power. Square a number with `** 2`.",
                when=lambda call: "for ^" in str(call.error),
            ),
            Mistake(
                "one-class-only",
                "Your result uses one class's term only. Is `return` inside the loop, or does "
                "each term replace the total when it should add to it?",
                when=lambda call: any(
                    np.isclose(call.result, 1 - (n / len(call.args[0])) ** 2)
                    for n in Counter(call.args[0]).values()
                ),
            ),
            Mistake(
                "two-classes-only",
                "Your function works for two classes, and Iris has three. "
                "How can you add a term for every class that turns up?",
                when=lambda call: len(set(call.args[0])) > 2,
            ),
            Mistake(
                "integer-labels-only",
                "Your function works only when the labels are 0, 1, 2 and so on. Ours are names. "
                "How can you count whichever ones turn up?",
                when=lambda call: set(call.args[0]) != set(range(len(set(call.args[0])))),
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
                "{answer} gives each branch the other's weight. Which side holds five flowers?",
                like=gini(species) - np.mean(lengths > 4.9) * gini(species[lengths <= 4.9]),
            ),
            Mistake(
                "entropy-for-gini",
                "{answer} starts from the entropy of the seven flowers. "
                "Measure with Gini both before the split and after it.",
                like=BY_HAND["answer"] + entropy(species) - gini(species),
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
            Mistake(
                "other-feature",
                "{answer} is the best threshold for another feature. Choose sepal length.",
                when=lambda given: any(same(given, best_on(f).threshold) for f in iris.columns[:4]),
            ),
            Mistake(
                "value-for-midpoint",
                "{answer} is a sepal length from the table. The slider stops halfway between "
                "lengths: copy both of its decimal places.",
                when=lambda given: given in set(iris["sepal length"]),
            ),
            Mistake(
                "not-best-split",
                "{answer} is a midpoint, but another gains more. Step along with the arrow keys "
                "and compare the third decimal place.",
                when=lambda given: np.isclose(
                    halfway(np.unique(iris["sepal length"])), given
                ).any(),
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
        right=lambda values: halfway(np.unique(values)),
        cases=column_cases,
        shrink=True,
        mistakes=[
            Mistake(
                REPEATS,
                "Your function puts a threshold between two equal values, where there is no gap. "
                "Which NumPy function sorts and also drops repeats?",
                like=lambda values: halfway(np.sort(values)),
            ),
            Mistake(
                UNSORTED,
                "Your function pairs the values in the order they came. The gaps lie between "
                "neighbours in size: what must happen first?",
                like=halfway,
            ),
            Mistake(
                HALF_GAP,
                "Your function gives half the width of each gap, not the place halfway across it. "
                "How did you get 3.65 from 3.3 and 4.0?",
                like=lambda values: np.diff(np.unique(values)) / 2,
            ),
            Mistake(
                "not-midpoint",
                "Your function halves only one of the two values. Division comes before addition, "
                "so the sum needs brackets.",
                when=halves_one_value,
            ),
            Mistake(
                "rounded-early",
                "Your function rounds, which can move a threshold out of a narrow gap. "
                "Round only when you print.",
                when=lambda call: is_rounded(call.result, halfway(np.unique(call.args[0]))),
            ),
            Mistake(
                "wrong-type",
                "Your function does sums on lists, where `+` joins them end to end. Only arrays "
                "work item by item: which NumPy function gives you a sorted one?",
                when=lambda call: "for /: 'list'" in str(call.error),
            ),
            Mistake(
                "past-the-end",
                "Your loop looks for a value after the last one. There is one gap fewer than "
                "there are values.",
                when=lambda call: isinstance(call.error, IndexError),
            ),
            Mistake(
                "value-for-midpoint",
                "Your function returns the values themselves. Each threshold should lie halfway "
                "between one value and the next.",
                when=lambda call: len(call.result) and set(call.result) <= set(call.args[0]),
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
        right=gain_at,
        cases=gain_cases,
        mistakes=[
            Mistake(
                "strict-less-than",
                "Your function sends a value equal to the threshold right. Which way should it go?",
                like=lambda values, labels, at, how: gain_at(values, labels, at - 1e-9, how),
            ),
            Mistake(
                "unweighted-mean",
                "Your function counts the two branches equally, even when one holds most of the "
                "rows. How much should each weigh?",
                like=unweighted,
            ),
            Mistake(
                "unweighted-sum",
                "Your function adds the branches' impurities with no weights. "
                "What share of the rows does each branch hold? If you used `len(mask)`, that "
                "counts every row, True or False.",
                like=partial(unweighted, weight=1),
            ),
            Mistake(
                "remainder-for-gain",
                "Your function returns the impurity left after the split. The gain is how much "
                "the split took away: from what?",
                like=lambda values, labels, at, how: how(labels) - gain_at(values, labels, at, how),
            ),
            Mistake(
                "subtraction-reversed",
                "Your gains have the wrong sign. Which is larger, the impurity before or after?",
                like=lambda *args: -gain_at(*args),
            ),
            Mistake(
                "counts-for-proportions",
                "Your function weighs each branch by its number of rows. The weights should add "
                "up to 1: what should you divide by?",
                like=lambda values, labels, at, how: (
                    how(labels) - len(labels) * (how(labels) - gain_at(values, labels, at, how))
                ),
            ),
            Mistake(
                "feature-entropy",
                "Your function measures how mixed the values are. The values only decide the "
                "branch: whose impurity do we care about?",
                like=lambda values, labels, at, how: gain_at(values, values.astype(str), at, how),
            ),
            Mistake(
                VALUES_FOR_LABELS,
                "Your branches hold the values. Make the mask from `values`, but use it on the "
                "array whose impurity we care about.",
                like=lambda values, labels, at, how: (
                    gain_at(values, values.astype(str), at, how)
                    - how(values.astype(str))
                    + how(labels)
                ),
            ),
            Mistake(
                "missing-brackets",
                "Your function takes away the left branch's term and adds the right one's. "
                "Where does the formula have brackets?",
                like=gain_without_brackets,
            ),
            Mistake(
                "mask-as-one-value",
                "`if` and `not` need one True or False, and a mask holds one for every row. "
                "Put the mask in square brackets, and turn it round with `~`.",
                when=lambda call: "truth value of an array" in str(call.error),
            ),
            Mistake(
                "ignores-impurity",
                "Your function always uses Gini. Call the `impurity` that it was given.",
                like=lambda values, labels, at, how: gain_at(values, labels, at, gini),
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
        right=best_split,
        accept=lambda result, *args, **keywords: tops(result, gains(*args, **keywords)),
        cases=table_cases,
        shrink=True,
        mistakes=[
            Mistake(
                "stops-at-zero-gain",
                "Your function finds no split when the best gain is 0, but these rows can still "
                "be parted. What does your best gain start at, and can a gain of 0 beat it?",
                when=lambda call: call.result is None and max(offered(call).values()) < 1e-9,
            ),
            Mistake(
                "wrong-type",
                "Return two things, the column number and then the threshold, and leave out the "
                "gain. With no split to make, return one plain `None`.",
                when=lambda call: (
                    call.result is not None
                    and (
                        np.size(call.result) != 2
                        or not isinstance(call.result[0], int | np.integer)
                    )
                ),
            ),
            Mistake(
                "rounded-early",
                "Your function rounds the threshold, which can move it out of a narrow gap. "
                "Round only when you print.",
                when=lambda call: any(is_rounded(call.result[1], at) for _, at in offered(call)),
            ),
            Mistake(
                "row-for-column",
                "Your function seems to search along a row: `X[2]` is row 2. "
                "How did we ask for every row of column 2?",
                when=reads_a_row,
            ),
            Mistake(
                "empty-side",
                "Your split sends every row the same way, so a tree would repeat it for ever. "
                "Try only midpoints, and return `None` if there are none.",
                when=lambda call: (
                    len(set(chosen_values(call) <= call.result[1])) == 1 and not offered(call)
                ),
            ),
            Mistake(
                "nothing-to-split",
                "Your function fails when the columns on offer each hold one value, so there is "
                "no midpoint. What should it return then, and is that set before your loops?",
                when=lambda call: call.error is not None and not offered(call),
            ),
            Mistake(
                "value-for-midpoint",
                "Your threshold is a value from the table. A new row just above it would go "
                "right, however far off the next value is. Which of your functions does better?",
                when=lambda call: call.result[1] in chosen_values(call),
            ),
            Mistake(
                "place-for-column",
                "Your function returns a place in the list `columns`. Return the column number "
                "that is stored at that place.",
                when=lambda call: tops(
                    (call.case.keywords["columns"][call.result[0]], call.result[1]), offered(call)
                ),
            ),
            Mistake(
                "ignores-columns",
                "Your split is on a column that was not offered. Loop over `columns`.",
                when=lambda call: call.result[0] not in columns_of(call),
            ),
            Mistake(
                "ignores-impurity",
                "Your split is the best under Gini, and this call asked for entropy. "
                "Pass `impurity` on to `split_gain`.",
                when=lambda call: (
                    call.error is None and tops(call.result, offered(call, impurity=gini))
                ),
            ),
            Mistake(
                "first-column-only",
                "Your function stops after the first column. Is `return` inside a loop?",
                when=partial(best_of_one_column, place=0),
            ),
            Mistake(
                "last-column-only",
                "Your function keeps the best split of the last column only. "
                "Do you reset the best so far inside the loop over columns?",
                when=partial(best_of_one_column, place=-1),
            ),
            Mistake(
                "best-not-updated",
                "Your function keeps the last split that it tries. When a split beats the best "
                "so far, do you remember its gain as well?",
                when=lambda call: same(call.result, list(offered(call))[-1]),
            ),
            Mistake(
                "not-best-split",
                "Your function picks the split with the lowest gain. Check which way your "
                "comparison points.",
                when=lambda call: (
                    call.error is None
                    and tops(call.result, {at: -gain for at, gain in offered(call).items()})
                ),
            ),
            Mistake(
                "unweighted-mean",
                "Your split wins only if both branches count equally, which favours cutting off "
                "a row or two. Does your gain weigh each branch by its share of the rows?",
                when=lambda call: call.error is None and best_without_weights(call),
            ),
        ],
        otherwise="Your split is not the best one for these rows. Print each column, threshold "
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
