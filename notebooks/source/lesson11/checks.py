"""Lesson 11: your own data. No check depends on the student's own table."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from dtlearn.checks import Case, Custom, Function, Mistake, Number, Quiz, same
from dtlearn.tables import load

gaps = load("penguins").isna()


def label_columns(rng: np.random.Generator) -> Iterator[Case]:
    yield Case(pd.Series(["No", "Yes", "Yes", "Yes"]))
    yield Case(pd.Series(["cat", "dog", "fox", "dog", "dog"]))
    yield Case(pd.Series([7, 5, 5, 0, 5, 0, 5, 5]))
    yield Case(pd.Series(rng.choice(list("abcd"), 16)))


def score_tables(rng: np.random.Generator) -> Iterator[Case]:
    yield Case({0.0: 0.9, 0.1: 0.895, 0.3: 0.6}, 0.01)
    yield Case({0.0: 0.7, 0.1: 0.8, 0.2: 0.8, 0.4: 0.5}, 0)
    yield Case({0.0: 0.85, 0.02: 0.9, 0.05: 0.7, 0.2: 0.82, 0.5: 0.4}, 0.1)
    yield Case({0.3: 0.57, 0.4: 0.52, 0.0: 0.6, 0.1: 0.59}, 0.05)


def good_alphas(scores: dict[float, float], slack: float) -> list[float]:
    return [alpha for alpha, score in scores.items() if score >= max(scores.values()) - slack]


@dataclass
class Witness:
    """Stands in for a tree. In place of a label, it says whether it was grown on the row."""

    X: pd.DataFrame
    y: pd.Series

    def predict(self, X: pd.DataFrame) -> list[str]:
        if self.y.tolist() != [f"label {x}" for x in self.X["x"]]:
            return ["wrong labels"] * len(X)
        if len(self.X) < len(X):
            return ["too few rows"] * len(X)
        return [f"{'seen' if x in set(self.X['x']) else 'new'} row {x}" for x in X["x"]]


def all_new(grow: Any, X: pd.DataFrame, y: pd.Series) -> list[str]:
    return [f"new row {x}" for x in X["x"]]


def tables_to_hide(rng: np.random.Generator) -> Iterator[Case]:
    """The second has gaps in its index, as `prepare` leaves when it drops unlabelled rows."""
    for rows in (range(5), range(0, 22, 2)):
        x = pd.Series(rows, index=rows)
        yield Case(Witness, x.to_frame("x"), x.map("label {}".format))


def predictions(rng: np.random.Generator) -> Iterator[Case]:
    yield Case(pd.Series(list("aaab")), pd.Series(list("aabb")))
    yield Case(pd.Series(list("aabbc")), pd.Series(list("abbba")))
    yield Case(pd.Series([5, 5, 6, 7, 7, 7]), pd.Series([5, 6, 6, 7, 7, 5]))
    yield Case(*(pd.Series(rng.choice(["cat", "dog", "fox"], 20)) for _ in range(2)))


def recalls(y: pd.Series, predicted: pd.Series) -> dict:
    return (predicted == y).groupby(y).mean().to_dict()


def hits(y: pd.Series, predicted: pd.Series) -> pd.Series:
    return (predicted == y).groupby(y).sum()


NOT_A_TABLE = Mistake("wrong-type", "Give the table itself, as `dt.read_table` returns it.")
STRAY_WORD = Mistake(
    "numbers-as-text",
    "`km` is text now, so each distance would get its own branch. Keep it a column of numbers.",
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
    "Three distances are unknown, and your table says otherwise. Leave exactly those missing: "
    "the tree copes with gaps.",
)


def read_rightly(survey: Any) -> Mistake | None:
    if not isinstance(survey, pd.DataFrame) or not {"km", "student no"} <= set(survey):
        return NOT_A_TABLE
    km = survey.set_index("student no")["km"]
    if not pd.api.types.is_numeric_dtype(km):
        return STRAY_WORD
    if km.max() == 999:
        return CODE_KEPT
    if len(km) < 12:
        return ROWS_LOST
    return None if set(km.index[km.isna()]) == {104, 107, 111} else MADE_UP


NOT_FEATURES = Mistake(
    "wrong-type", "`dt.prepare` returns two things. Put them in `survey_X` and `survey_y`."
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
    "You dropped a feature that is known before the student sets out. Drop only the leak.",
)
CODES_AS_AMOUNTS = Mistake(
    "codes-as-amounts",
    "`transport` is still a number, as if a bicycle lay between a bus and a walk. Which argument "
    "of `dt.prepare` marks codes?",
)
AMOUNTS_AS_CODES = Mistake(
    "numbers-as-text", "`km` is an amount, and a threshold suits it. Mark only the codes."
)


def usable(X: Any) -> Mistake | None:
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
    return None if "km" in numbers else AMOUNTS_AS_CODES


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
    "labels-for-counts": "Does sums on the labels, not on their counts",
    "position-for-name": "Square brackets used to pick by position",
    "one-table-only": "Works only on the lesson's own table",
    "ignores-slack": "Takes the best score, however small its lead",
    "smallest-alpha": "Takes a smaller alpha to prune more",
    "ignores-scores": "Prunes most, whatever the score",
    "relies-on-order": "Takes the last entry for the largest",
    "train-and-test-swapped": "Learns from the hidden fold",
    "ignores-grow": "Grows its own tree in place of the one asked for",
    "folds-skipped": "Only some folds are predicted",
    "precision-for-recall": "Divides by the rows predicted as a class",
    "predictions-for-hits": "Counts a class's predictions, right or wrong",
    "class-left-out": "A class is left out of the result",
}

EXERCISES = [
    Number(
        "penguins-dropped-rows",
        "The cost of dropping rows",
        answer=int(gaps.any(axis=1).sum()),
        mistakes=[
            Mistake(
                "cells-for-rows",
                "{answer} is the number of missing values, and one penguin can have several. "
                "Count rows.",
                like=int(gaps.to_numpy().sum()),
            ),
            Mistake(
                "kept-for-lost",
                "{answer} penguins would be left. How many were there before?",
                like=int((~gaps.any(axis=1)).sum()),
            ),
            Mistake(
                "cells-for-rows",
                "{answer} columns have a gap. `dropna` drops rows: how many of those have one?",
                like=int(gaps.any().sum()),
            ),
            Mistake(
                "some-columns-only",
                "{answer} penguins were not measured. `dropna` also drops a row whose only gap is "
                "in a column of words.",
                like=int(gaps["body_mass_g"].sum()),
            ),
        ],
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
        right=lambda y: y.value_counts(normalize=True).max(),
        mistakes=[
            Mistake(
                "counts-for-proportions",
                "You return how many rows the guess gets right. What share of the rows is that?",
                like=lambda y: y.value_counts().max(),
            ),
            Mistake(
                "blind-guess-baseline",
                "That is the accuracy of picking a class at random. Always naming the commonest "
                "class does better.",
                like=lambda y: 1 / y.nunique(),
            ),
            Mistake(
                "wrong-type",
                "You return the commonest class. How often would that answer be right?",
                like=lambda y: y.value_counts().idxmax(),
            ),
            Mistake(
                "percentage",
                "You return a percentage. Give the share out of 1.",
                like=lambda y: 100 * y.value_counts(normalize=True).max(),
            ),
            Mistake(
                "error-for-accuracy",
                "You return how often the guess is wrong. Accuracy is how often it is right.",
                like=lambda y: 1 - y.value_counts(normalize=True).max(),
            ),
            Mistake(
                "labels-for-counts",
                "You do arithmetic on the labels themselves. Count the rows of each class first.",
                like=lambda y: y.max() / y.sum(),
            ),
            Mistake(
                "position-for-name",
                "On a Series, `[0]` looks for an entry named 0, and counts are named by class. "
                "Which method gives the largest count?",
                like=lambda y: y.value_counts()[0] / len(y),
            ),
            Mistake(
                "one-table-only",
                "Your function relies on the penguins' classes or their number. Take both the "
                "counts and the total from `y`.",
                when=lambda call: (
                    isinstance(call.error, KeyError)
                    or call.result == call.args[0].value_counts().max() / len(gaps)
                ),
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
                "You take the very best score. A simpler tree that is within `slack` of it "
                "should win.",
                when=lambda call: call.args[0][call.result] == max(call.args[0].values()),
            ),
            Mistake(
                "smallest-alpha",
                "You take the smallest of the good alphas. Look at the list above: which end has "
                "the fewest leaves?",
                like=lambda scores, slack: min(good_alphas(scores, slack)),
            ),
            Mistake(
                "score-for-setting",
                "You return a score. The tree needs the alpha, which is the dict's key.",
                when=lambda call: call.result in call.args[0].values(),
            ),
            Mistake(
                "ignores-scores",
                "You take the largest alpha whatever it scores. The best score is the largest of "
                "`scores.values()`: `max(scores)` looks at the keys.",
                like=lambda scores, slack: max(scores),
            ),
            Mistake(
                "relies-on-order",
                "You take the last of the good alphas, and a dict need not be in order. Compare "
                "the alphas themselves.",
                like=lambda scores, slack: good_alphas(scores, slack)[-1],
            ),
            Mistake(
                "strict-less-than",
                "With no slack, your function finds no alpha good enough, not even the best. "
                "Does your comparison allow for equal?",
                when=lambda call: call.args[1] == 0 and not call.result,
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
        accept=lambda result, *args: isinstance(result, pd.Series) and same(result, all_new(*args)),
        mistakes=[
            Mistake(
                "scores-training-rows",
                "Rows are still predicted by a tree that has seen them: my stand-in tree says "
                "which. Each turn of the loop needs its own tree. Grown on which rows?",
                when=lambda call: any(said.startswith("seen") for said in call.result),
            ),
            Mistake(
                "labels-drawn-apart",
                "The tree is given features and labels from different rows. Pick the same rows "
                "from `X` and from `y`.",
                when=lambda call: "wrong labels" in list(call.result),
            ),
            Mistake(
                "train-and-test-swapped",
                "You grow each tree on the one hidden fold and predict the rest. Swap them.",
                when=lambda call: "too few rows" in list(call.result),
            ),
            Mistake(
                "ignores-grow",
                "Your trees do not come from `grow`. Call that argument, so that `held_out` can "
                "score any recipe.",
                when=lambda call: all(
                    said.startswith("label") and said != label
                    for said, label in zip(call.result, call.args[2], strict=True)
                ),
            ),
            Mistake(
                "folds-skipped",
                "Some rows keep their true label, which would count as right. Is the prediction "
                "inside the loop, and `return` after it?",
                when=lambda call: set(call.result) & set(call.args[2]),
            ),
            Mistake(
                "position-for-name",
                "`X[rows]` looks for columns with those names. What picks rows by number?",
                when=lambda call: "[columns]" in str(call.error),
            ),
            Mistake(
                "position-for-name",
                "`y[rows]` and `.loc[rows]` go by the index, which has gaps once a row has been "
                "left out. `split` gives positions: pick with `.iloc` every time.",
                when=lambda call: isinstance(call.error, KeyError) and "index" in str(call.error),
            ),
            Mistake(
                "wrong-type",
                "Your predictions are right. Later cells need them as a Series like `y`: fill in "
                "`predicted`, and return that.",
                when=lambda call: same(call.result, all_new(*call.args)),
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
        mistakes=[
            Mistake(
                "precision-for-recall",
                "You start from the rows that were predicted as each class, which gives its "
                "precision. Recall starts from the rows that truly are that class.",
                when=lambda call: all(
                    np.isclose(call.result[label], share)
                    for label, share in recalls(*call.args[::-1]).items()
                ),
            ),
            Mistake(
                "counts-for-proportions",
                "You count each class's right rows. What share of that class are they?",
                like=lambda y, predicted: hits(y, predicted).to_dict(),
            ),
            Mistake(
                "predictions-for-hits",
                "You count every row that was predicted as a class, rightly or not. Count only "
                "among the rows that truly are that class.",
                like=lambda y, p: {k: (p == k).sum() / (y == k).sum() for k in set(y)},
            ),
            Mistake(
                "class-left-out",
                "You look up a class that was never predicted rightly, so it has no count. Its "
                "recall should be 0. Comparing with `==` works even then.",
                when=lambda call: (
                    isinstance(call.error, KeyError)
                    and recalls(*call.args)[call.error.args[0]] == 0
                ),
            ),
            Mistake(
                "whole-table-weights",
                "You divide by all the rows, so a rare class can never score well. Divide by the "
                "rows of that class.",
                like=lambda y, predicted: (hits(y, predicted) / len(y)).to_dict(),
            ),
            Mistake(
                "class-left-out",
                "A class is missing from your dict. One that is never predicted matters most: "
                "take the classes from `y`, and return after the loop.",
                when=lambda call: call.result.keys() < set(call.args[0]),
            ),
            Mistake(
                "wrong-type",
                "You return one number for the whole table. Return a dict with one for each class.",
                when=lambda call: isinstance(call.result, float),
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
