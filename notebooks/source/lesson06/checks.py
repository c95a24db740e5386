"""Lesson 06: the full tree on Iris."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from operator import gt, le, lt
from typing import Any

import numpy as np

from dtlearn.checks import Case, Function, Mistake, Number, Quiz, same
from dtlearn.model import DecisionTree
from dtlearn.tables import load
from dtlearn.tutor.calls import Call
from dtlearn.tutor.exercise import BLANK, CORRECT, RIGHT, Verdict, wrong
from dtlearn.tutor.values import is_blank

DEPTH_AND_NONE = Mistake("depth-compared-with-none", "")


@dataclass(kw_only=True)
class Grow(Function):
    cases: Any = None


iris = load("iris")

IGNORES_FEATURES = "ignores-max-features"
COLUMNS_DRAWN_ONCE = "columns-drawn-once"
WRONG_PREDICT = "wrong-predict-method"
ERROR_RATE = "error-rate"


@dataclass(repr=False)
class Node:
    """A node as the lesson defines it, for the trees that a student's traversal is tried on."""

    label: str
    feature: Any = None
    threshold: Any = None
    left: Any = None
    right: Any = None

    def is_leaf(self) -> bool:
        return self.feature is None

    def __repr__(self) -> str:
        parts = [repr(part) for part in vars(self).values() if part is not None]
        return f"Node({', '.join(parts)})"


STUMP = Node("a", 0, 2.5, Node("a"), Node("b"))
TWO_LEVELS = Node("c", 1, 5.0, STUMP, Node("c", 0, 0.5, Node("d"), Node("c")))


def node_cases(_: np.random.Generator) -> Iterator[Case]:
    yield Case("a")
    yield Case("a", 2, 1.5, Node("a"), Node("b"))
    yield Case("b", 0, 1.5, Node("b"), Node("c"))
    yield Case("b", 1, 0.0, Node("b"), Node("c"))


def contents(
    node_class: type,
    label: str,
    feature: Any = None,
    threshold: Any = None,
    left: Any = None,
    right: Any = None,
) -> dict[str, Any]:
    """The parameters are spelt out because the reply shows an input under their names."""
    split = () if feature is None else (feature, threshold, left, right)
    node = node_class(label, *split)
    stored = {name: getattr(node, name) for name in vars(STUMP)}
    return stored | {"is_leaf()": node.is_leaf()}


def vote_cases(_: np.random.Generator) -> Iterator[Case]:
    for labels in ["a", "abb", "aab", "baa", "ab", "abbbc", "ccabbba"]:
        yield Case(np.array(list(labels)))
    yield Case(np.array([7, 3, 3]))


def rank(label: Any, labels: np.ndarray) -> float:
    """How many rows have this label, as a share of the most that any label has."""
    counts = Counter(labels)
    return counts[label] / max(counts.values())


def stop_cases(_: np.random.Generator) -> Iterator[Case]:
    depths = [(0, None), (5, None), (0, 1), (1, 2), (2, 2), (0, 0)]
    for labels, (depth, limit), fewest in product(["ab", "aaa", "abb"], depths, [2, 3]):
        yield Case(np.array(list(labels)), depth, limit, fewest)


def stops(labels: Any, depth: int, max_depth: int | None, min_samples_split: int) -> bool:
    too_deep = max_depth is not None and depth >= max_depth
    return len(set(labels)) == 1 or len(labels) < min_samples_split or too_deep


def row_cases(_: np.random.Generator) -> Iterator[Case]:
    yield Case(Node("a"), np.array([1.0]))
    yield from (Case(STUMP, np.array([value])) for value in (1.0, 4.0, 2.5))
    for row in product([0.0, 2.5, 7.0], [1.0, 5.0, 6.0]):
        yield Case(TWO_LEVELS, np.array(row))


def traverse(node: Node, row: np.ndarray, goes_left: Callable = le, steps: int = 9) -> str:
    if node.is_leaf() or not steps:
        return node.label
    child = node.left if goes_left(row[node.feature], node.threshold) else node.right
    return traverse(child, row, goes_left, steps - 1)


def table_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case(STUMP, np.array([[1.0], [4.0]]))
    yield Case(STUMP, np.array([[4.0], [2.5], [1.0]]))
    yield Case(TWO_LEVELS, rng.integers(0, 9, (6, 2)).astype(float))


def predict(root: Node, X: np.ndarray) -> list[str]:
    return [traverse(root, row) for row in X]


def guess_cases(_: np.random.Generator) -> Iterator[Case]:
    pairs = [("ab", "ab"), ("ab", "ba"), ("abb", "aba"), ("aabc", "babc"), ("abcab", "acbcc")]
    for true, predicted in pairs:
        yield Case(list(true), list(predicted))
        yield Case(np.array(list(true)), list(predicted))


def accuracy(true: Any, predicted: Any) -> float:
    return float(np.mean(np.array(true) == np.array(predicted)))


def has_bare_label(tree: Any) -> bool:
    if isinstance(tree, str):
        return True
    return tree is not None and (has_bare_label(tree.left) or has_bare_label(tree.right))


NEVER_SPLITS = Mistake(
    "stops-early",
    "Your tree is a single leaf, whatever the rows. Do you call `must_stop`, with brackets and "
    "its four arguments in order, and go on when it gives False?",
)
SAME_TREE = Mistake(
    "hard-coded",
    "Your tree has the same root, whatever the rows. Do you grow it from the `X` and `y` that "
    "were passed in? Names such as `X_train` belong to the notebook.",
)


@dataclass(kw_only=True)
class GrowWithMaxFeatures(Grow):
    """Also tries `max_features`, on copies of one column: only the draw can choose among them."""

    def assess(self, answer: Any) -> Verdict:
        verdict = super().assess(answer)
        return self.draws(answer) if verdict.status == CORRECT else verdict

    def cause(self, calls: list[Call], failed: list[Call]) -> tuple[Mistake | None, Call]:
        if len(calls) > 2 and all(hasattr(call.result, "threshold") for call in calls):
            first, *others = [(call.result.feature, call.result.threshold) for call in calls]
            alike = all(same(root, first) for root in others)
            if alike and first[0] is None and not self.via:
                return NEVER_SPLITS, failed[0]
            if alike and first[0] is not None:
                return SAME_TREE, failed[0]
        return super().cause(calls, failed)

    def draws(self, answer: Any) -> Verdict:
        X, y = np.arange(6.0)[:, None].repeat(4, axis=1), np.array(list("abbccd"))
        # A right answer repeats one choice in all 20 trees about once in 10^11 checks.
        calls = [self.run(answer, Case(X, y, max_features=1)) for _ in range(20)]
        one_useful = np.column_stack([np.zeros((6, 3)), X[:, 0]])
        calls += [self.run(answer, Case(one_useful, y, max_features=4)) for _ in range(3)]
        for call in calls:
            if fault := self.fault(replace(call, case=Case(*call.args))):
                evidence = f"With {call.case.keywords}:\n{fault.evidence or call.outcome()}"
                message = "Your tree goes wrong when `max_features` is set. Is it passed on as is?"
                return wrong(IGNORES_FEATURES, message, evidence)
        trees = [call.result for call in calls[:20]]
        chosen = np.array([[n.feature for n in (t, t.left, t.right)] for t in trees])
        varies = (chosen != chosen[0]).any(axis=0)
        evidence = "I grew 20 trees with max_features=1, on four copies of one column.\n"
        if not varies.all():
            node = ["root", "root's left child", "root's right child"][varies.argmin()]
            message = (
                f"With `max_features=1`, the {node} always asks about the same column. Does each "
                "node give `best_split` the columns from `pick_columns`, and pass the limit on?"
            )
            found = f"The {node} chose column {chosen[0, varies.argmin()]} every time."
            return wrong(IGNORES_FEATURES, message, evidence + found)
        if (chosen == chosen[:, :1]).all():
            message = "Your tree draws its columns once. Each node should make a draw of its own."
            found = "In every tree, both children chose the same column as the root."
            return wrong(COLUMNS_DRAWN_ONCE, message, evidence + found)
        return RIGHT

    def kinds(self) -> set[str]:
        return super().kinds() | {IGNORES_FEATURES, COLUMNS_DRAWN_ONCE, NEVER_SPLITS.kind}


def fitted_root(tree_class: type, X: Any, y: Any, impurity: Any = None, **limits: Any) -> Any:
    criterion = {"criterion": impurity.__name__} if impurity else {}
    return tree_class(**criterion, **limits).fit(X, y).root


SETTINGS = {
    "ignores-max-depth": "self.max_depth",
    "ignores-min-samples-split": "self.min_samples_split",
    "ignores-impurity": "self.impurity",
    IGNORES_FEATURES: "self.max_features",
}


@dataclass(kw_only=True)
class Classifier(GrowWithMaxFeatures):
    """A class whose `fit` keeps a right tree as `root`, and whose `predict` uses that tree."""

    via: Callable | None = fitted_root

    def assess(self, answer: Any) -> Verdict:
        if has_blank(answer):
            return BLANK
        verdict = super().assess(answer)
        if verdict.kind in SETTINGS:
            message = (
                f"Your tree does not follow `{SETTINGS[verdict.kind]}`. Does `fit` hand it to "
                "`grow`, in the place where `grow` expects it?"
            )
            return replace(verdict, message=message)
        return self.predicts(answer) if verdict.status == CORRECT else verdict

    def predicts(self, answer: Any) -> Verdict:
        X, y, new = np.array([[1.0], [2], [3]]), np.array(list("abc")), np.array([[9.0], [0.0]])
        predicting = replace(self, via=lambda tree_class: tree_class().fit(X, y).predict(new))
        call = predicting.run(answer, Case())
        if is_blank(call.result):
            return BLANK
        if call.error is None and same(call.result, ["c", "a"]):
            return RIGHT
        message = (
            "`fit` is right. The `predict` method should hand `self.root` and `X` to your function "
            "`predict`. A plain `root` is another tree, and `self.predict` is the method itself."
        )
        silent = call.error is None and call.result is None
        evidence = "Fitted on 1, 2, 3 with labels a, b, c, then asked to predict 9 and 0."
        verdict = nothing_returned(call) if silent else wrong(WRONG_PREDICT, message)
        return replace(verdict, evidence=f"{evidence}\n{call.outcome()}")

    def kinds(self) -> set[str]:
        return {*SETTINGS, WRONG_PREDICT, SAME_TREE.kind}


@cache
def scores() -> dict[str, float]:
    """The accuracy of the lesson's tree on each set of rows."""
    from sklearn.model_selection import train_test_split

    train, test = train_test_split(iris, test_size=0.2, random_state=2)
    tree = DecisionTree("gini", max_depth=50, min_samples_split=3)
    tree.fit(train.iloc[:, :4], train["species"])
    parts = {"train": train, "test": test, "all": iris}
    return {name: tree.score(rows.iloc[:, :4], rows["species"]) for name, rows in parts.items()}


@cache
def petal_rows_right(max_depth: int | None) -> int:
    petals, y = iris[["petal length", "petal width"]], iris["species"]
    return int(sum(DecisionTree(max_depth=max_depth).fit(petals, y).predict(petals) == y))


KINDS = {
    "ignores-max-features": "Does not keep to max_features",
    "columns-drawn-once": "Draws the columns once for the whole tree",
    "wrong-predict-method": "The predict method does not use the tree",
    "forgets-self": "Uses a plain name in place of an attribute of self",
    "argument-not-stored": "Does not store an argument on the node",
    "zero-for-none": "Takes 0 for None",
    "wrong-leaf-test": "Cannot tell a leaf from a decision node",
    "last-in-order": "The last label in sorted order, not the commonest",
    "count-for-label": "A label's count in place of the label",
    "and-for-or": "Stops only when every reason holds",
    "label-for-leaf": "A bare label in place of a leaf node",
    "node-arguments-shifted": "Makes a decision node without its label",
    "rows-and-labels-apart": "Masks the features and not the labels",
    "mask-of-table": "Compares the whole table with a threshold",
    "missing-star": "Passes a tuple in place of its items",
    "not-called": "Names a function and does not call it",
    "column-for-value": "Compares a column's number, not the row's value",
    "one-row-only": "Predicts for one row only",
    "table-for-row": "Sends the whole table down the tree at once",
    "compares-whole-lists": "Compares two whole lists, not their items",
    "total-for-difference": "A total in place of a difference",
    "leaves-for-splits": "Counts leaves in place of splits",
    "assumes-all-right": "Assumes that a full tree gets every row right",
}

EXERCISES = [
    Function(
        "node-class",
        "Write Node",
        right=lambda *args: contents(Node, *args),
        via=contents,
        cases=node_cases,
        mistakes=[
            Mistake(
                "forgets-self",
                "A plain name such as `feature` lasts only until `__init__` ends. "
                "What goes in front of it to keep it on the node, and to read it back?",
                when=lambda call: isinstance(call.error, AttributeError | NameError),
            ),
            Mistake(
                "sides-swapped",
                "Your node stores the left child as `right`, and the right child as `left`.",
                when=lambda call: call.result["left"] == call.args[4],
            ),
            Mistake(
                "argument-not-stored",
                "One attribute does not hold the argument of the same name. Compare what went in "
                "with what the node kept.",
                when=lambda call: any(
                    not same(call.result[name], part)
                    for name, part in vars(Node(*call.args)).items()
                ),
            ),
            Mistake(
                "zero-for-none",
                "Your `is_leaf` takes a 0 for None. Column 0 is a real column, and 0 can be a "
                "threshold, but `not 0` is True. Test with `is None`.",
                when=lambda call: call.result["is_leaf()"] and 0 in call.args[1:3],
            ),
            Mistake(
                "wrong-leaf-test",
                "Your `is_leaf` gives the wrong answer for this node. Look at the table above: "
                "which attributes are `None` in a leaf, and only in a leaf?",
                when=lambda call: call.result["is_leaf()"] != (len(call.args) == 1),
            ),
        ],
        hints=[
            "Each argument goes into the attribute of the same name, as `label` does.",
            "`self.feature, self.threshold = feature, threshold` stores two at once.",
            "A leaf asks no question, so `is_leaf` can return whether `self.feature` `is None`.",
        ],
        then="One class serves for both leaves and decision nodes.",
    ),
    Function(
        "majority-label",
        "Write majority",
        right=lambda labels: Counter(labels).most_common()[0][0],
        accept=lambda label, labels: rank(label, labels) == 1,
        cases=vote_cases,
        mistakes=[
            Mistake(
                "last-in-order",
                "`max` gives the label that comes last in the alphabet. You need the one with the "
                "highest count.",
                like=max,
            ),
            Mistake(
                "count-for-label",
                "Your function returns how many rows the commonest label has. "
                "Which half of the pair is the label?",
                like=lambda labels: max(Counter(labels).values()),
            ),
            Mistake(
                "wrong-type",
                "Your function returns the label with its count. Take the label out of the pair.",
                when=lambda call: isinstance(call.result, tuple | list),
            ),
            Mistake(
                "wrong-type",
                "Today's labels are a NumPy array, which has no `mode` as a pandas column has, "
                "and no `count` as a list has. `Counter(labels)` accepts an array.",
                when=lambda call: "'numpy.ndarray' object has no attribute" in str(call.error),
            ),
            Mistake(
                "wrong-majority",
                "Your function returns the first row's label, however rare it is. Count them all.",
                like=lambda labels: labels[0],
            ),
            Mistake(
                "wrong-majority",
                "Your function returns a label that is not the commonest. "
                "At which end does `most_common` put that one?",
                when=lambda call: 0 < rank(call.result, call.args[0]) < 1,
            ),
        ],
        hints=[
            "Count the labels with `Counter`, and ask it for the commonest.",
            "`Counter(labels).most_common()` is a list of (label, count) pairs. You want a label.",
            "`[0]` takes the first pair, and a second `[0]` takes the label out of that pair.",
        ],
        then="No other label would get more of a leaf's training rows right.",
    ),
    Function(
        "must-stop",
        "Write must_stop",
        right=stops,
        accept=lambda result, *args: not is_blank(result) and bool(result) == stops(*args),
        cases=stop_cases,
        mistakes=[
            DEPTH_AND_NONE,
            Mistake(
                "splits-pure-node",
                "Your function lets a pure node split. How many different labels has a pure node?",
                like=lambda y, depth, most, fewest: stops(range(len(y)), depth, most, fewest),
            ),
            Mistake(
                "limit-off-by-one",
                "Your function stops a node with exactly `min_samples_split` rows. "
                "That is the fewest rows that may still be split.",
                like=lambda y, depth, most, fewest: stops(y, depth, most, fewest + 1),
            ),
            Mistake(
                "limit-off-by-one",
                "Your function stops one level early. With `max_depth=1` the root, at depth 0, "
                "may still be split.",
                like=lambda y, depth, most, fewest: stops(y, depth + 1, most, fewest),
            ),
            Mistake(
                "ignores-min-samples-split",
                "Your function lets a node split with fewer than `min_samples_split` rows.",
                like=lambda y, depth, most, fewest: stops(y, depth, most, 2),
            ),
            Mistake(
                "zero-for-none",
                "Your function takes `max_depth=0` for no limit, because 0 counts as False. "
                "Test with `is not None`.",
                like=lambda y, depth, most, fewest: stops(y, depth, most or None, fewest),
            ),
            Mistake(
                "ignores-max-depth",
                "Your function lets a node split when its depth equals `max_depth`. "
                "How deep would its children be?",
                like=lambda y, depth, most, fewest: stops(y, depth - 1, most, fewest),
            ),
            Mistake(
                "and-for-or",
                "Your function goes on although one reason to stop holds. Any one is enough: "
                "do you join them with `and` or with `or`?",
                when=lambda call: call.result is not None and not call.result,
            ),
        ],
        hints=[
            "Work out each of the three reasons as True or False, then join them.",
            "`set(labels)` holds each label once. Python cannot compare a number with None, so "
            "test `max_depth is not None` first.",
            "The third reason is `max_depth is not None and depth >= max_depth`. "
            "Join it to the other two with `or`.",
        ],
        then="The first reason is common sense. The other two are limits that you choose.",
    ),
    GrowWithMaxFeatures(
        "grow-function",
        "Write grow",
        mistakes=[
            Mistake(
                "label-for-leaf",
                "Your leaf is a bare label, as it was in ID3. Here every part of the tree is a "
                "`Node`: put the label inside one.",
                when=lambda call: has_bare_label(call.result),
            ),
            Mistake(
                "node-arguments-shifted",
                "Your decision node has a child where its threshold should be, so its arguments "
                "are one place out. What does `Node` take first?",
                when=lambda call: hasattr(call.result.threshold, "threshold"),
            ),
            Mistake(
                "rows-and-labels-apart",
                "A mask and an array have different numbers of rows. Is the mask made from one "
                "column, `X[:, feature]`, and used on both `X` and `y`?",
                when=lambda call: "boolean index did not match" in str(call.error),
            ),
            Mistake(
                "mask-of-table",
                "Your mask compares the whole table with the threshold. The split asks about one "
                "column: how do you pick it out of `X`?",
                when=lambda call: "too many indices" in str(call.error),
            ),
            Mistake(
                "missing-star",
                "A child was given all four settings as its `impurity`. What goes in front of "
                "`settings` to unpack it?",
                when=lambda call: "'tuple' object is not callable" in str(call.error),
            ),
            Mistake(
                "not-called",
                "You use a function where its result is needed. Do `majority` and `pick_columns` "
                "each have brackets, with their arguments inside?",
                when=lambda call: (
                    "'function' object is not iterable" in str(call.error)
                    or callable(call.result.label)
                ),
            ),
        ],
        hints=[
            "Write the five steps in order. A leaf is `Node(majority(y))`.",
            "Keep the result of `best_split` as `split`, and test `split is None` before you "
            "unpack it with `feature, threshold = split`.",
            "With `mask = X[:, feature] <= threshold`, the left child is `grow(X[mask], y[mask], "
            "*settings, depth + 1)`. Use `~mask` for the right, and put both in a `Node`.",
        ],
        then="That is the whole learning algorithm. In this form it is known as CART, short for "
        "classification and regression trees.",
    ),
    Function(
        "traverse-function",
        "Follow one row",
        right=traverse,
        cases=row_cases,
        mistakes=[
            Mistake(
                "strict-less-than",
                "Your function sends a value equal to the threshold right. No training row sits "
                "on a midpoint, but a new row can. Which way should it go?",
                like=lambda node, row: traverse(node, row, lt),
            ),
            Mistake(
                "sides-swapped",
                "Your function sends small values right. Rows at or below the threshold go left.",
                like=lambda node, row: traverse(node, row, gt),
            ),
            Mistake(
                "stops-above-leaf",
                "Your function takes one step and stops. The child may ask a question of its own: "
                "keep going until you reach a leaf.",
                like=lambda node, row: traverse(node, row, steps=1),
            ),
            Mistake(
                "stops-above-leaf",
                "Your function never leaves the first node. Did you call `is_leaf()` with its "
                "brackets? Without them it always counts as True.",
                like=lambda node, row: node.label,
            ),
            Mistake(
                "column-for-value",
                "Your function compares `node.feature` with the threshold, and that is only a "
                "column number. What is the row's value in that column?",
                like=lambda node, row: traverse(node, np.arange(len(row))),
            ),
            Mistake(
                "wrong-type",
                "Your function returns a node. Return the label that the leaf holds.",
                when=lambda call: isinstance(call.result, Node),
            ),
        ],
        hints=[
            "Use a loop that runs `while not node.is_leaf()`, and moves `node` down one level.",
            "The value to compare with `node.threshold` is `row[node.feature]`.",
            "In the loop, set `node = node.left` if the value is at most the threshold, and else "
            "`node = node.right`. After the loop, return `node.label`.",
        ],
        then="A prediction costs one comparison a level, however many rows the tree grew from.",
    ),
    Function(
        "predict-rows",
        "Write predict",
        right=predict,
        cases=table_cases,
        mistakes=[
            Mistake(
                "one-row-only",
                "Your function gives a label for one row only. Is `return` inside the loop, or "
                "does each label replace the last? Collect them all in a list.",
                when=lambda call: call.result is not None and np.size(call.result) == 1,
            ),
            Mistake(
                "table-for-row",
                "`traverse` takes one row, and it was given the whole table. Loop over the rows.",
                like=traverse,
            ),
        ],
        hints=[
            "You have a function that labels one row. Call it once for each row.",
            "Start with an empty list, and use `for row in X:` to add to it.",
            "Append `traverse(root, row)` each time round, and return the list after the loop.",
        ],
        then="The labels come back in the same order as the rows.",
    ),
    Function(
        "accuracy-function",
        "Write accuracy",
        right=accuracy,
        cases=guess_cases,
        mistakes=[
            Mistake(
                "counts-for-proportions",
                "Your function returns how many are right. What turns a count into a proportion?",
                like=lambda true, predicted: accuracy(true, predicted) * len(true),
            ),
            Mistake(
                "percentage",
                "Your function returns a percentage. Give the accuracy out of 1.",
                like=lambda true, predicted: accuracy(true, predicted) * 100,
            ),
            Mistake(
                ERROR_RATE,
                "Your function measures the share that are wrong. Count the pairs that are equal.",
                like=lambda true, predicted: 1 - accuracy(true, predicted),
            ),
            Mistake(
                "compares-whole-lists",
                "Your function works on arrays only. Between two lists, `==` gives one True or "
                "False for the whole list. Compare the labels pair by pair.",
                when=lambda call: isinstance(call.args[0], list),
            ),
        ],
        hints=[
            "Count the rows where the two labels are equal, then divide.",
            "`for label, guess in zip(true, predicted):` gives you one pair at a time.",
            "Add 1 to a count whenever `label == guess`. Return the count over `len(true)`.",
        ],
        then="It is 1 when every prediction is right, and 0 when none is.",
    ),
    Classifier(
        "classifier-class",
        "Assemble the classifier",
        mistakes=[
            Mistake(
                "forgets-self",
                "A setting or the root cannot be found. Inside a method they live on `self`, "
                "as in `self.max_depth` and `self.root`.",
                when=lambda call: isinstance(call.error, AttributeError | NameError),
            ),
        ],
        hints=[
            "Each blank is one call to a function that you have already written.",
            "`grow` takes `X`, `y`, the impurity and then the three limits. Each setting is kept "
            "on `self`, as in `self.max_depth`.",
            "Start with `grow(X, y, self.impurity, self.max_depth,` and add the other two limits. "
            "The `predict` function needs `self.root` and `X`.",
        ],
        then="That is a complete classifier, from the impurity up.",
    ),
    Number(
        "iris-accuracy",
        "How good is it?",
        answer=lambda: scores()["test"],
        mistakes=[
            Mistake(
                "scores-training-rows",
                "{answer} is the accuracy on the training rows, which the tree has memorised. "
                "Which rows has it never seen?",
                like=lambda: scores()["train"],
            ),
            Mistake(
                "scores-training-rows",
                "{answer} is the accuracy on all 150 flowers, and the tree grew from 120 of them. "
                "Which rows has it never seen?",
                like=lambda: scores()["all"],
            ),
            Mistake(
                ERROR_RATE,
                "{answer} is the share of those rows that it gets wrong. How many are right?",
                like=lambda: 1 - scores()["test"],
            ),
        ],
        otherwise="Compare the predictions for some rows with the true labels of the same rows. "
        "If you changed the seed or the settings above, put them back.",
        hints=[
            "A fair test uses flowers that played no part in growing the tree.",
            "Ask `mine` to predict the rows of `X_test`.",
            "Give `accuracy` the true labels, `y_test`, and `mine.predict(X_test)`.",
        ],
        then="It misses two of the 30 new flowers, though it gets every training row right.",
    ),
    Number(
        "growth-extra-rows",
        "Watch it grow",
        answer=lambda: petal_rows_right(None) - petal_rows_right(2),
        mistakes=[
            Mistake(
                "total-for-difference",
                "{answer} is how many flowers one of the two trees gets right. "
                "Read the other one too, and subtract.",
                when=lambda given: given in (petal_rows_right(None), petal_rows_right(2)),
            ),
            Mistake(
                "leaves-for-splits",
                "{answer} starts from the tree with two leaves, which has only one split.",
                like=lambda: petal_rows_right(None) - petal_rows_right(1),
            ),
            Mistake(
                "assumes-all-right",
                "{answer} supposes that the finished tree gets all 150 right. Move the slider to "
                "the end: does it?",
                like=lambda: len(iris) - petal_rows_right(2),
            ),
        ],
        otherwise="Read how many training rows are right after two splits, and after the last.",
        hints=[
            "The last line above the picture says how many rows the tree gets right.",
            "Read that number with the slider at 2, and again with it at the far right.",
            "Two splits get 144 right. Take that from the number for the finished tree.",
        ],
        then="Two splits do nearly all the work, and the other five win five flowers between them. "
        "One flower stays wrong, since its petals measure the same as another species'. "
        "Lesson 8 asks whether the late splits are worth having.",
    ),
]

QUIZZES = [
    Quiz(
        "depth-and-leaves",
        "You grow a tree with `max_depth=2`. What is the most that it can have?",
        {
            "2 leaves, and 3 nodes in all.": "That is a stump, of depth 1. The root has depth 0, "
            "so its children may split too.",
            "7 leaves, and 7 nodes in all.": "Every leaf is a node, but a node that asks a "
            "question is not a leaf. How many of the 7 ask one?",
            "4 leaves, and 7 nodes in all.": "The root and its two children ask questions, and "
            "the four nodes below them are leaves. Each level can double the leaves.",
        },
        answer="c",
    ),
    Quiz(
        "perfect-on-training-rows",
        "A tree with no limits gets every training row right. What does that show?",
        {
            "Very little: it would manage that with shuffled labels too.": "It keeps splitting "
            "until its leaves are pure, whatever the labels mean. Only equal rows with different "
            "labels can stop it, so judge it on test rows.",
            "That it has found the real pattern behind the labels.": "It may have, or it may have "
            "drawn a box round each odd row. Would this score tell the two apart?",
            "That it is the smallest tree that fits those rows.": "`grow` takes the best split "
            "for now and never looks back, so a smaller tree may exist.",
        },
        answer="a",
    ),
    Quiz(
        "min-samples-split-meaning",
        "With `min_samples_split=3`, can a leaf hold just one row?",
        {
            "No: every leaf must hold at least three rows.": "The limit is tested on the node "
            "that is about to split. Does `must_stop` look at the size of its children?",
            "Yes: a node with three rows may split into one and two.": "The limit says which "
            "nodes may split, and nothing about their children. scikit-learn has a second limit "
            "for those, `min_samples_leaf`.",
            "Only if the whole table has fewer than three rows.": "A large table can have tiny "
            "leaves too. Could a node of 40 rows split into 39 and 1?",
        },
        answer="b",
    ),
]
