"""Lesson 11: your own data. No check depends on the student's own table."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from typing import Any

import numpy as np
import pandas as pd

from dtlearn.checks import Case, Custom, Function, Mistake, Number, Quiz, same
from dtlearn.tables import load

penguins = load("penguins")
gaps = penguins.isna()


def twins(opening: str, *rows: tuple[str, Any, str]) -> list[Mistake]:
    return [Mistake(kind, f"{opening} {rest}", like) for kind, like, rest in rows]


def with_gaps(labels: Any) -> pd.Series:
    """The index has gaps, as `prepare` leaves when it drops unlabelled rows."""
    return pd.Series(labels, index=range(1, 2 * len(labels), 2))


def label_columns(rng: np.random.Generator) -> Iterator[Case]:
    yield Case(pd.Series(["No", "Yes", "Yes", "Yes"]))
    yield Case(pd.Series(["No"] * 4))
    yield Case(pd.Series(["a", "b", "b", "a"]))
    yield Case(pd.Series(["cat", "dog", "dog", "dog", "fox"]))
    yield Case(pd.Series([7, 5, 5, 0, 5, 0, 5, 5]))
    yield Case(pd.Series([True, False, False, False, False]))
    yield Case(penguins["species"])
    for classes, rows in [(2, 9), (4, 17), (7, 31), (12, 60)]:
        yield Case(with_gaps(rng.choice(list("abcdefghijkl")[:classes], rows)))


def share(y: pd.Series) -> float:
    return y.value_counts().max() / len(y)


def commonest_named(name: Any, y: pd.Series) -> Case:
    commonest = y.mode()[0]
    return Case(y.map(lambda label: name if label == commonest else f"not {label}"))


def score_tables(rng: np.random.Generator) -> Iterator[Case]:
    """A score is exactly on the limit only where the sum is exact, however it is written."""
    yield Case({0.0: 0.9, 0.1: 0.895, 0.3: 0.6}, 0.01)
    yield Case({0.0: 0.9, 0.1: 0.7}, 0.05)
    yield Case({0.0: 0.7, 0.1: 0.8, 0.2: 0.8, 0.3: 0.5}, 0)
    yield Case({0.0: 0.625, 0.1: 0.75, 0.2: 0.5, 0.3: 0.375}, 0.25)
    yield Case({0.0: 0.85, 0.02: 0.9, 0.05: 0.7, 0.2: 0.805, 0.3: 0.4}, 0.1)
    yield Case({0.2: 0.57, 0.3: 0.52, 0.0: 0.6, 0.1: 0.59}, 0.05)
    yield Case({0.0: 0.8}, 0.01)
    for n in range(3, 16):
        alphas, scores = rng.choice(300, n, replace=False) / 1000, rng.integers(700, 800, n) / 1000
        alphas = alphas if n % 3 == 0 else np.sort(alphas)
        yield Case(dict(zip(alphas.tolist(), scores.tolist(), strict=True)), (4 * n - 9.5) / 1000)


def good_alphas(scores: dict[float, float], slack: float) -> list[float]:
    return [alpha for alpha, score in scores.items() if score >= max(scores.values()) - slack]


def before_first_drop(scores: dict[float, float], slack: float) -> float:
    good = good_alphas(scores, slack)
    return max(takewhile(good.__contains__, sorted(a for a in scores if a >= min(good))))


@dataclass
class Witness:
    """Stands in for a tree. In place of a label, it says whether it was grown on the row."""

    rows: list[int]
    labels: list[str]
    table_size: int

    def predict(self, X: Any) -> np.ndarray:
        return np.array([f"{self.says(x)} row {x}" for x in np.asarray(X)[:, 0]], dtype=object)

    def says(self, row: int) -> str:
        if self.labels != [f"label {x}" for x in self.rows]:
            return "wrong labels for"
        if row in self.rows:
            return "seen"
        return "too little learnt for" if len(self.rows) < self.table_size // 2 else "new"


def table_to_hide(rows: Any) -> Case:
    def stand_in_for_a_tree(X: Any, y: pd.Series) -> Witness:
        if not isinstance(y, pd.Series):
            raise TypeError("grow needs its labels as a Series, as pruned_tree does")
        return Witness(np.asarray(X)[:, 0].tolist(), y.tolist(), len(rows))

    x = pd.Series(rows, index=rows)
    return Case(stand_in_for_a_tree, x.to_frame("x"), x.map("label {}".format))


def tables_to_hide(rng: np.random.Generator) -> Iterator[Case]:
    """The index may have gaps, as `prepare` leaves, or be out of order."""
    return map(table_to_hide, [range(5), range(0, 12, 2), rng.permutation(8)])


def all_new(grow: Any, X: pd.DataFrame, y: pd.Series) -> pd.Series:
    return X["x"].map("new row {}".format)


def all_hidden(result: Any, grow: Any, X: pd.DataFrame, y: pd.Series) -> bool:
    like_y = isinstance(result, pd.Series) and result.index.equals(y.index)
    return like_y and same(result, all_new(grow, X, y))


def starts(result: Any) -> set[str]:
    return {said.split()[0] for said in result}


def predictions(rng: np.random.Generator) -> Iterator[Case]:
    for true, said in [
        ("aaab", "aabb"),
        ("aabbc", "abbba"),
        ("aaaaa", "aaaba"),
        ("abbba", "baaab"),
    ]:
        yield Case(pd.Series(list(true)), pd.Series(list(said)))
    yield Case(pd.Series([5, 5, 0, 7, 7, 7]), pd.Series([5, 0, 0, 7, 7, 5]))
    for classes, rows in [(3, 20), (5, 45)]:
        names = ["cat", "dog", "fox", "hen", "owl"][:classes]
        yield Case(*(with_gaps(rng.choice(names, rows)) for _ in range(2)))


def by_class(score: Callable[[np.ndarray, np.ndarray], Any]) -> Callable:
    """`score` gets two masks: the rows that are in a class, and those predicted to be in it."""
    return lambda y, predicted: {
        label: score(np.array(y) == label, np.array(predicted) == label) for label in y.unique()
    }


recalls = by_class(lambda true, said: said[true].mean())


def is_precision(result: Any, y: pd.Series, predicted: pd.Series) -> bool:
    precision = recalls(predicted, y)
    return all(same(result[label], precision[label]) for label in set(y) & set(predicted))


def is_one_class(result: Any, y: pd.Series, predicted: pd.Series) -> bool:
    (label,) = result.keys()
    return same(result[label], recalls(y, predicted)[label])


def is_rounded(result: Any, y: pd.Series, predicted: pd.Series) -> bool:
    right = recalls(y, predicted)
    return any(same(result, {k: round(right[k], n) for k in right}) for n in range(1, 9))


def with_a_hit_each(y: pd.Series, predicted: pd.Series) -> Case:
    classes = list(dict.fromkeys([*y, *predicted]))
    return Case(with_gaps([*y, *classes]), with_gaps([*predicted, *classes]))


PRECISION = (
    "Your results are each class's precision, which starts from the rows predicted as that class. "
    "Recall starts from the rows that truly are that class."
)
NOT_A_TABLE = Mistake(
    "wrong-type", "Give the whole table with all its columns, as `dt.read_table` returns it."
)
STRAY_WORD = Mistake(
    "numbers-as-text",
    "`km` is not a column of numbers now, so each distance would get its own branch.",
)
CODE_KEPT = Mistake(
    "missing-code-kept",
    "One student still travels an unlikely distance to class. `missing` takes a list, and it can "
    "hold more than one value.",
)
ROWS_LOST = Mistake(
    "drops-rows",
    "A student has gone from the table. Keep the row, and mark only its distance as unknown.",
)
MADE_UP = Mistake(
    "invents-a-value",
    "Three distances are unknown, and your table has a number for at least one of them. Leave "
    "those missing: the tree can work with gaps.",
)
KM = pd.Series([7.5, 1.2, 3, None, 0.8, 12.4, None, 4.6, 5.1, 6.3, None, 2.2], range(101, 113))


def read_rightly(survey: Any) -> Mistake | str | None:
    if not isinstance(survey, pd.DataFrame) or not {"km", "student no", "late"} <= set(survey):
        return NOT_A_TABLE
    km = survey.set_index("student no")["km"].sort_index()
    if not pd.api.types.is_numeric_dtype(km):
        return STRAY_WORD
    if (km == 999).any():
        return CODE_KEPT
    if len(km) < len(KM):
        return ROWS_LOST
    if km.index.equals(KM.index) and km[KM.isna()].notna().any():
        return MADE_UP
    if not same(km.astype(float), KM):
        return "Your known distances are not those in the file. Change only the unknown ones."
    return None


NOT_FEATURES = Mistake(
    "wrong-type",
    "`survey_X` is not a table. `dt.prepare` returns two things: the features, then the labels.",
)
LABEL_KEPT = Mistake(
    "label-or-id-as-feature",
    'Your features include `late` or `student no`. Let `dt.prepare`, with the target "late", '
    "take those out.",
)
LEAK_KEPT = Mistake(
    "leak-kept",
    "The leak is still there. Which value is written down only after a student is late? `drop` "
    "returns a new table, so prepare that one.",
)
FEATURE_LOST = Mistake(
    "useful-feature-dropped",
    "A feature that is known before the student leaves home is missing. Drop only the leak.",
)
CODES_AS_AMOUNTS = Mistake(
    "codes-as-amounts",
    "`transport` is still a number, as if a bicycle lay between a bus and a walk. Which argument "
    "of `dt.prepare` marks codes?",
)
AMOUNTS_AS_CODES = Mistake(
    "numbers-as-text",
    "`km` is no longer a number. It is an amount, and a threshold suits it. Mark only the codes.",
)


def usable(X: Any) -> Mistake | str | None:
    if not isinstance(X, pd.DataFrame):
        return NOT_FEATURES
    if {"late", "student no"} & set(X):
        return LABEL_KEPT
    if "excuse note" in X:
        return LEAK_KEPT
    if not {"weather", "km", "transport"} <= set(X):
        return FEATURE_LOST
    numbers = X.select_dtypes("number")
    if "transport" in numbers:
        return CODES_AS_AMOUNTS
    if "km" not in numbers:
        return AMOUNTS_AS_CODES
    return f"You have {len(X)} rows, and 11 have a label. Keep all 11." if len(X) < 11 else None


KINDS = {
    "numbers-as-text": "A column of numbers read as text",
    "missing-code-kept": "A code for missing is kept as a number",
    "drops-rows": "Drops rows that have a missing value",
    "invents-a-value": "Makes up a number for a missing value",
    "label-or-id-as-feature": "The label or an ID is among the features",
    "leak-kept": "Keeps a feature that gives the label away",
    "useful-feature-dropped": "Drops a feature that can be used",
    "codes-as-amounts": "Number codes treated as amounts",
    "cells-for-rows": "Counts missing values, not rows",
    "kept-for-lost": "Counts the rows kept, not those lost",
    "some-columns-only": "Looks for gaps in some columns only",
    "blind-guess-baseline": "Takes the baseline to be 1 over the classes",
    "error-for-accuracy": "The share wrong in place of the share right",
    "labels-for-counts": "Gives or uses the labels, not their counts",
    "share-upside-down": "Divides the total by the count",
    "position-for-name": "Mixes up positions and the names in an index",
    "one-table-only": "Works only on the lesson's own table",
    "ignores-slack": "Does not use the slack that it is given",
    "slack-as-share": "Takes the slack to be a share of the best score",
    "smallest-alpha": "Takes a smaller alpha to prune more",
    "ignores-scores": "Prunes most, whatever the score",
    "lowest-good-score": "Takes the lowest good score to prune most",
    "relies-on-order": "Relies on the order of the alphas or of their scores",
    "train-and-test-swapped": "Learns from the hidden fold",
    "ignores-grow": "No prediction comes from the recipe given",
    "folds-skipped": "Only some folds are predicted",
    "rows-out-of-order": "Predictions are put in the wrong rows",
    "precision-for-recall": "Divides by the rows predicted as a class",
    "predictions-for-hits": "Counts a class's predictions, right or wrong",
    "accuracy-for-recall": "Scores every row, not those of one class",
    "class-left-out": "A class is left out of the result",
}

EXERCISES = [
    Number(
        "penguins-dropped-rows",
        "The cost of dropping rows",
        answer=int(gaps.any(axis=1).sum()),
        mistakes=twins(
            "{answer} is what you get if you",
            ("cells-for-rows", gaps.sum().sum(), "count missing values. One row can have several."),
            ("cells-for-rows", gaps.any().sum(), "count the columns with a gap. Count the rows."),
            ("kept-for-lost", len(penguins.dropna()), "count the rows left. How many have gone?"),
            ("subtraction-reversed", -gaps.any(axis=1).sum(), "subtract in the wrong order."),
            (
                "some-columns-only",
                gaps["body_mass_g"].sum(),
                "look only at the measurements. `dropna` also drops a row with a gap in its words.",
            ),
            (
                "some-columns-only",
                (gaps.sum(axis=1) == 1).sum(),
                "count the rows with exactly one gap. `dropna` also drops those with more.",
            ),
        ),
        hints=[
            "The report counts values, not rows. Let pandas count the rows.",
            "`len(table)` is a table's number of rows.",
            "Compare `len(penguins)` with `len(penguins.dropna())`.",
        ],
        then="Nine of them lack only their sex, and have every measurement.",
    ),
    Function(
        "baseline-function",
        "Write baseline",
        cases=label_columns,
        right=share,
        shrink=[0],
        mistakes=[
            *twins(
                "Your results are",
                (
                    "counts-for-proportions",
                    lambda y: y.value_counts().max(),
                    "the number of rows that the guess gets right. What share of the rows is that?",
                ),
                (
                    "blind-guess-baseline",
                    lambda y: 1 / y.nunique(),
                    "1 over the number of classes. Use the count of the commonest class.",
                ),
                ("percentage", lambda y: 100 * share(y), "percentages. Give the share out of 1."),
                (
                    "error-for-accuracy",
                    lambda y: 1 - share(y),
                    "how often the guess is wrong. Accuracy is how often it is right.",
                ),
                (
                    "share-upside-down",
                    lambda y: 1 / share(y),
                    "the number of rows divided by the largest count. Which goes on top in a "
                    "share?",
                ),
                (
                    "wrong-majority",
                    lambda y: y.value_counts().min() / len(y),
                    "the share of the rarest class. Which class is the best guess?",
                ),
                (
                    "wrong-majority",
                    lambda y: (y == y.iloc[0]).mean(),
                    "the share of the first row's class. Which class is the best guess?",
                ),
                (
                    "wrong-majority",
                    lambda y: (y == y.max()).mean(),
                    "the share of the label that sorts last. Compare the counts, not the labels.",
                ),
                (
                    "wrong-total",
                    lambda y: y.value_counts().max() / y.nunique(),
                    "the largest count over the number of classes. A share is out of all the rows.",
                ),
                (
                    "labels-for-counts",
                    lambda y: y.max() / y.sum(),
                    "the largest label over the sum of the labels. Count each class's rows first.",
                ),
                (
                    "one-table-only",
                    lambda y: y.value_counts().max() / len(penguins),
                    "the largest count over 344, the number of penguins. Take the total from `y`.",
                ),
            ),
            Mistake(
                "labels-for-counts",
                "You return the commonest class. How often would that answer be right?",
                when=lambda result, y: result in list(y.mode()),
            ),
            Mistake(
                "integer-labels-only",
                "Your function is right when I rename the classes 0, 1, 2 and so on, but labels "
                "can have any names. How can you count whichever ones there are?",
                probe=lambda y: Case(pd.Series(y.factorize()[0], y.index)),
            ),
            Mistake(
                "position-for-name",
                "Your function is right when the commonest class is named 0. On a Series, `[0]` "
                "looks for that name. Which method gives the largest count, whatever its name?",
                probe=partial(commonest_named, 0),
            ),
            Mistake(
                "one-table-only",
                "Your function is right when the commonest class is named Adelie. How can it find "
                "the largest count in any table?",
                probe=partial(commonest_named, "Adelie"),
            ),
        ],
        hints=[
            "If you always answer with the commonest class, which rows do you get right?",
            "`y.value_counts()` counts each class. You need the largest count.",
            "Divide `y.value_counts().max()` by the number of rows.",
        ],
        then="For the penguins it is 152 of 344. A tree is worth having only if it beats that.",
    ),
    Function(
        "simplest-alpha-function",
        "The simplest good tree",
        cases=score_tables,
        right=lambda scores, slack: max(good_alphas(scores, slack)),
        mistakes=[
            Mistake(
                "ignores-slack",
                "You always return an alpha with the very best score. A simpler tree that is "
                "within `slack` of it should win.",
                when=lambda result, scores, slack: scores[result] == max(scores.values()),
            ),
            Mistake(
                "lowest-good-score",
                "Among the good alphas, you return one with the lowest score. That need not be "
                "the simplest tree. Which alpha prunes most?",
                when=lambda result, scores, slack: (
                    scores[result] == min(scores[alpha] for alpha in good_alphas(scores, slack))
                ),
            ),
            Mistake(
                "score-for-setting",
                "You always return one of the scores. The tree needs the alpha, which is the key.",
                when=lambda result, scores, slack: result in scores.values(),
            ),
            *twins(
                "Your results are",
                (
                    "smallest-alpha",
                    lambda scores, slack: min(good_alphas(scores, slack)),
                    "the smallest of the good alphas. In the list above, which end has the fewest "
                    "leaves?",
                ),
                (
                    "relies-on-order",
                    lambda scores, slack: good_alphas(scores, slack)[0],
                    "the first good alpha in the dict. Look at all the good ones: which prunes "
                    "most?",
                ),
                (
                    "relies-on-order",
                    before_first_drop,
                    "what you get if you stop at the first score that is too low. A larger alpha "
                    "can score well again, so look at them all.",
                ),
                (
                    "ignores-scores",
                    lambda scores, slack: max(scores),
                    "the largest alpha, whatever it scores. Print the lowest score you accept, "
                    "and the alphas that pass. Is that score just below the best one?",
                ),
                (
                    "ignores-slack",
                    lambda scores, slack: max(good_alphas(scores, 0.01)),
                    "what a slack of 0.01 gives, whatever `slack` is. Use the argument.",
                ),
                (
                    "slack-as-share",
                    lambda scores, slack: max(good_alphas(scores, slack * max(scores.values()))),
                    "what you get if `slack` is a share of the best score. Subtract `slack` "
                    "itself.",
                ),
            ),
            Mistake(
                "strict-less-than",
                "Your function is right when I make `slack` a tiny bit larger. Is a score that is "
                "exactly on the limit good enough?",
                probe=lambda scores, slack: Case(scores, slack + 1e-7),
            ),
            Mistake(
                "relies-on-order",
                "Your function is right when the alphas are in rising order, but a dict need not "
                "be. How can you compare the alphas themselves?",
                probe=lambda scores, slack: Case(dict(sorted(scores.items())), slack),
            ),
        ],
        hints=[
            "Work in two steps: find the alphas that are good enough, then choose among them.",
            "Good enough is `max(scores.values()) - slack` or more. `scores.items()` gives pairs.",
            "List each `alpha` whose `score` is good enough. A larger alpha prunes more.",
        ],
        then="A bigger tree now has to earn its extra leaves.",
    ),
    Function(
        "held-out-function",
        "Repair the honest score",
        cases=tables_to_hide,
        right=all_new,
        accept=all_hidden,
        seconds=6,  # an answer that calls `pruned_tree` in place of `grow` is slow, but it ends
        otherwise="Your result is wrong for this input. In place of a label, my stand-in tree says "
        "whether each row is new to it.",
        mistakes=[
            Mistake(
                "scores-training-rows",
                "Rows are still predicted by a tree that has seen them: my stand-in tree says "
                "which. Each turn of the loop needs its own tree. Grown on which rows?",
                when=lambda result, *_: "seen" in starts(result),
            ),
            Mistake(
                "labels-drawn-apart",
                "`grow` is given labels that are not the true labels of its rows. Pick the same "
                "rows from `X` and from `y`.",
                when=lambda result, *_: "wrong" in starts(result),
            ),
            Mistake(
                "train-and-test-swapped",
                "Your trees learn from fewer than half of the rows. Each should learn from all but "
                "the hidden fold. Which of the two lists from `split` is which?",
                when=lambda result, *_: starts(result) - {"label"} == {"too"},
            ),
            Mistake(
                "ignores-grow",
                "Nothing in your result comes from a tree made by `grow`. Call that argument, "
                "store its tree's predictions in `predicted`, and return those.",
                when=lambda result, *_: starts(result) == {"label"},
            ),
            Mistake(
                "folds-skipped",
                "Some rows keep their true label, which would count as right. Is every fold "
                "predicted and stored before you return?",
                when=lambda result, *_: starts(result) == {"label", "new"},
            ),
            Mistake(
                "rows-out-of-order",
                "You predict every row honestly, but the predictions are not in the order of `y`. "
                "Store each fold's predictions at that fold's positions.",
                when=lambda result, *args: (
                    sorted(result) == sorted(all_new(*args)) and not same(result, all_new(*args))
                ),
            ),
            Mistake(
                "wrong-type",
                "Your predictions are right. Later cells need them as a Series with the index of "
                "`y`: fill in `predicted`, and return that.",
                when=lambda result, *args: same(result, all_new(*args)),
            ),
            Mistake(
                "position-for-name",
                "Your function is right when the index is 0, 1, 2 and so on, but an index can have "
                "gaps. `split` gives positions. Do you pick by position every time?",
                probe=lambda grow, X, y: table_to_hide(range(len(y))),
            ),
        ],
        hints=[
            "One name in the `for` line is never used. What was it meant for?",
            "The tree is grown once, on every row. Grow a new one in each turn of the loop.",
            "Move the `grow` line into the loop, and give it `X.iloc[train]` and the same rows "
            "of `y`.",
        ],
        then="Alpha is chosen inside `grow`, so the hidden rows have no say in that either.",
    ),
    Function(
        "recall-function",
        "A score for each class",
        cases=predictions,
        right=recalls,
        shrink=[0, 1],
        mistakes=[
            Mistake("precision-for-recall", PRECISION, when=is_precision),
            # With Python's own numbers, a class that is never predicted stops the division.
            Mistake(
                "precision-for-recall",
                PRECISION,
                like=by_class(lambda true, said: int(said[true].sum()) / int(said.sum())),
            ),
            *twins(
                "For each class, you give",
                (
                    "counts-for-proportions",
                    by_class(lambda true, said: said[true].sum()),
                    "the number of its rows that are right. What share of that class are they?",
                ),
                (
                    "whole-table-weights",
                    by_class(lambda true, said: (true & said).mean()),
                    "its right rows as a share of the whole table. Divide by that class's rows.",
                ),
                (
                    "predictions-for-hits",
                    by_class(lambda true, said: said.sum() / true.sum()),
                    "all its predictions, right or wrong, over its rows. Count only among the rows "
                    "that truly are that class.",
                ),
                (
                    "predictions-for-hits",
                    by_class(lambda true, said: said.mean()),
                    "its share of all the predictions. Look only at the rows that truly are in it.",
                ),
                (
                    "accuracy-for-recall",
                    by_class(lambda true, said: (true == said).mean()),
                    "a score that also counts the other classes' rows. Look only at its own rows.",
                ),
                (
                    "accuracy-for-recall",
                    lambda y, predicted: dict.fromkeys(y, (y == predicted).mean()),
                    "the accuracy on the whole table. Look only at that class's rows.",
                ),
                (
                    "error-for-accuracy",
                    by_class(lambda true, said: 1 - said[true].mean()),
                    "the share of its rows that are wrong. Recall is the share that are right.",
                ),
                (
                    "percentage",
                    by_class(lambda true, said: 100 * said[true].mean()),
                    "a percentage. Give the share out of 1.",
                ),
            ),
            Mistake(
                "rounded-early",
                "Your results are right, but rounded. Round only when you print.",
                when=is_rounded,
            ),
            Mistake(
                "class-left-out",
                "Your dict holds one class only. Make it before the loop, add to it inside the "
                "loop, and return it after the loop.",
                when=is_one_class,
            ),
            Mistake(
                "class-left-out",
                "Your function is right when every label is predicted rightly at least once. Each "
                "class in `y` needs a recall, even one of 0. Where do your classes come from, and "
                "what happens when one has no right row?",
                probe=with_a_hit_each,
            ),
        ],
        hints=[
            "In the confusion matrix, it is a row's diagonal count over that row's total.",
            "Loop over `y.unique()`. For each `label`, take `predicted[y == label]`.",
            "Compare those predictions with `label`. The `.mean()` of that mask is the recall.",
        ],
        then="A class that the tree never predicts now shows up as 0.",
    ),
    Custom(
        "survey-missing-code",
        "The value that slipped through",
        test=read_rightly,
        mistakes=[NOT_A_TABLE, STRAY_WORD, CODE_KEPT, ROWS_LOST, MADE_UP],
        hints=[
            "Look at the largest `km`. Does anyone travel that far to class?",
            "`missing` lists the values that mean missing, as they are typed in the file.",
            'Copy the `dt.read_table` line above, and add that value to the list beside "far".',
        ],
        then="Left in, that code would have passed for the longest journey of all.",
    ),
    Custom(
        "survey-usable-features",
        "Features that you can use",
        test=usable,
        mistakes=[
            NOT_FEATURES,
            LABEL_KEPT,
            LEAK_KEPT,
            FEATURE_LOST,
            CODES_AS_AMOUNTS,
            AMOUNTS_AS_CODES,
        ],
        hints=[
            "The report's last line names the leak.",
            "Drop that column from `survey` first, and give the result to `dt.prepare`.",
            'Fill in `dt.prepare(survey.drop(columns=...), "late", categories=[...])`.',
        ],
        then="All three features are known before the student sets out.",
    ),
]

QUIZZES = [
    Quiz(
        "own-data-high-accuracy",
        "A tree that looks for faulty parts has an honest score of 97%. Is it a good tree?",
        {
            "Yes: it is wrong about only 3 parts in 100.": "Suppose that 3 parts in 100 are "
            "faulty. What would always answering 'fine' score?",
            "No: a score that high means that it overfits.": "Overfitting raises the training "
            "score. An honest score comes from rows that the tree has not seen.",
            "That depends on how rare the faulty parts are.": "If 97% of parts are fine, it may "
            "never find a fault. Ask for the baseline, and for the recall on faulty parts.",
        },
        answer="c",
    ),
    Quiz(
        "own-data-leak",
        "You predict who will fail a course, and one feature is 'booked a resit'. What will "
        "cross-validation show?",
        {
            "A high score, which will not hold in real use.": "The hidden rows have the leak too. "
            "Next term's students have booked nothing yet, so you must drop it yourself.",
            "A low score, because hidden rows expose a leak.": "Cross-validation hides rows, not "
            "columns. The leak works as well on the hidden rows as on the rest.",
            "A fair score, because pruning removes a leak.": "Pruning cuts the weakest splits, "
            "and a leak makes the strongest split of all.",
        },
        answer="a",
    ),
    Quiz(
        "own-data-which-score",
        "You try many alphas and keep the one with the best cross-validated score. Why not report "
        "that score?",
        {
            "It is too low: each tree saw only some of the rows.": "That does cost a little, but "
            "the honest score has the same handicap. What did choosing the best add?",
            "It is too high: the winner may have been lucky.": "Each score is partly luck, and "
            "picking the best picks the luck too. So test on rows that had no say in the choice.",
            "It is too high: each tree had seen its test rows.": "Each tree was scored on a fold "
            "that it had not seen. Those folds were used for something else, though.",
        },
        answer="b",
    ),
    Quiz(
        "own-data-rule-as-cause",
        "A tree's top rule is: IF transport = bus THEN late. What have you learnt?",
        {
            "Taking the bus makes students late.": "Perhaps those who live far away take the bus, "
            "and would be later still on foot. A table of observations cannot tell you.",
            "No other feature is linked to lateness.": "Another feature may be almost as good, "
            "and have little left to add once the tree has asked about the bus.",
            "In this table, bus riders are mostly late.": "That is all a rule says. It can "
            "predict well for similar students without telling you what to change.",
        },
        answer="c",
    ),
]
