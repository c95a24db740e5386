"""Lesson 06: the full tree on Iris."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import product
from operator import eq, ge, gt, le, lt
from typing import Any

import numpy as np

from dtlearn.checks import Case, Function, Mistake, Number, Quiz, same
from dtlearn.model import DecisionTree

from .growing import (
    CLASSIFIER_MISTAKES,
    GROW_MISTAKES,
    Classifier,
    Grow,
    child_for,
    classifier_cases,
    grow_cases,
    iris,
    leaf_of,
)

IF = "Your results are what you get if"
MISSING = "(no such attribute)"
WORDS = ["ash", "elm", "fir", "oak", "yew"]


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


STUMP = Node("fir", 0, 2.5, Node("ash"), Node("elm"))
TWO_LEVELS = Node("ash", 1, 5.0, STUMP, Node("elm", 0, 0.5, Node("oak"), Node("yew")))


def node_cases(_: np.random.Generator) -> Iterator[Case]:
    yield from (Case(label) for label in ("a", 0))
    for question in [(2, 1.5), (1, -3.0), (0, 1.5), (1, 0.0), (0, 0.0)]:
        yield Case("b", *question)


def contents(node_class: type, label: Any, feature: Any = None, threshold: Any = None) -> dict:
    """What a node holds. A decision node gets two leaves of its own class as children."""
    left, right = node_class("a"), node_class("c")
    node = node_class(label, *([] if feature is None else [feature, threshold, left, right]))
    children = {id(left): "the left child", id(right): "the right child"}
    parts = {name: getattr(node, name, MISSING) for name in vars(STUMP)}
    stored = {name: children.get(id(part), part) for name, part in parts.items()}
    return stored if MISSING in stored.values() else stored | {"is_leaf()": node.is_leaf()}


def exchanging(first: str, second: str) -> Callable:
    """For a Mistake's `when`: whether two attributes hold each other's values."""
    return lambda result, *args: same(
        result | {first: result[second], second: result[first]}, contents(Node, *args)
    )


def leaf_test(test: Callable) -> Callable:
    """For a Mistake's `when`: whether all is stored, and `test(is_leaf(), question)` holds."""
    return lambda result, label, *question: (
        same(result | {"is_leaf()": not question}, contents(Node, label, *question))
        and test(result["is_leaf()"], question)
    )


def vote_cases(rng: np.random.Generator) -> Iterator[Case]:
    for labels in ["a", "abb", "aab", "baa", "ab", "abbbc", "aabcd", "abcdd", "ccabbba", "abbacad"]:
        yield Case(np.array(list(labels)))
    yield from (Case(np.array(labels)) for labels in ([7, 3, 3], [2, 0, 0, 1]))
    yield Case(iris["species"].to_numpy()[20:140])
    for classes, rows in product((2, 3, 5), (9, 20, 60)):
        yield Case(rng.choice(WORDS[:classes], rows))


def has_count(label: Any, labels: np.ndarray, pick: Callable = max) -> bool:
    counts = Counter(labels)
    return counts[label] == pick(counts.values())


def is_top_pair(result: Any, labels: np.ndarray) -> bool:
    label, count = result[0] if len(result) == 1 else result
    return has_count(label, labels) and count == Counter(labels)[label]


def stop_cases(_: np.random.Generator) -> Iterator[Case]:
    """No depth is past its limit, since `grow` never gets there: `==` is as right as `>=`."""
    depths = [(0, None), (1, None), (120, None), (0, 1), (1, 2), (2, 2), (1, 1), (0, 0), (3, 9)]
    depths += [(0, 2), (8, 9), (9, 9)]
    mixes = ["ab", "a", "aa", "aaa", "aba", "aab", "abc", "bbbbb", "aaaaaaaaaaaba"]
    for labels, (depth, limit), fewest in product(mixes, depths, [2, 3, 5]):
        yield Case(np.array(list(labels)), depth, limit, fewest)


def reasons(labels: Any, depth: int, max_depth: int | None, fewest: int) -> list[bool]:
    return [len(set(labels)) == 1, len(labels) < fewest, depth == max_depth]


def stops_when(test: Callable) -> Callable:
    """Whether a result counts as True just when `test(pure, few, deep, *arguments)` does."""
    return lambda result, *args: result is not ... and bool(result) == test(*reasons(*args), *args)


def random_tree(rng: np.random.Generator, depth: int) -> Node:
    label = str(rng.choice(WORDS))
    if not depth:
        return Node(label)
    children = [random_tree(rng, depth - 1) for _ in range(2)]
    return Node(label, int(rng.integers(3)), float(rng.integers(-2, 3)), *children)


def row_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield from (Case(STUMP, np.array([value])) for value in (1.0, 4.0, 2.5, 2.501))
    yield Case(Node("ash"), np.array([1.0]))
    yield from (Case(TWO_LEVELS, list(row)) for row in product([0.0, 2.5, 7.0], [1.0, 5.0, 6.0]))
    for _ in range(12):
        yield Case(random_tree(rng, 3), rng.integers(-3, 4, 3).astype(float))
    chain = Node("yew")
    for threshold in range(12):
        chain = Node("ash", 3, float(threshold), chain, Node("elm"))
    yield Case(chain, np.zeros(4))


def traverse(
    node: Node, row: Any, goes_left: Callable = le, steps: int = 99, keep: str = ""
) -> str:
    """`keep` names the parts of the question that are read at the root only."""
    kept = {name: getattr(node, name) for name in keep.split()}
    while steps and not node.is_leaf():
        asks = vars(node) | kept
        node = node.left if goes_left(row[asks["feature"]], asks["threshold"]) else node.right
        steps -= 1
    return node.label


def table_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case(STUMP, np.array([[1.0], [4.0]]))
    yield Case(STUMP, np.array([[4.0], [2.5], [1.0], [1.0]]))
    yield Case(Node("oak"), np.array([[4.0], [2.5], [1.0]]))
    yield Case(TWO_LEVELS, np.array([[1.0, 6.0], [1.0, 5.0], [3.0, 0.0], [0.0, 9.0]]))
    for rows in (5, 12, 40):
        yield Case(random_tree(rng, 3), rng.integers(-3, 4, (rows, 3)).astype(float))
    yield Case(random_tree(rng, 2), np.zeros((1, 3)))


def predict(root: Node, X: np.ndarray) -> list[str]:
    return [traverse(root, row) for row in X]


def guess_cases(rng: np.random.Generator) -> Iterator[Case]:
    pairs: list[Any] = [("a", "a"), ("a", "b"), ("ab", "ab"), ("ab", "ba"), ("abb", "aca")]
    pairs += [("aabc", "babc"), ([0, 2, 1, 0], [0, 1, 1, 2])]
    pairs += [rng.choice(WORDS[:3], (2, rows)).tolist() for rows in (7, 30, 101)]
    for (true, predicted), first, second in product(pairs, [list, np.array], [list, np.array]):
        yield Case(first(list(true)), second(list(predicted)))


def scoring(score: Callable[[list[int]], float]) -> Callable:
    """A function that works out `score` from a list with 1 for each right row, and else 0."""
    return lambda true, predicted: score(list(map(int, map(eq, true, predicted))))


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
    "ignores-settings": "Does not pass on several settings",
    "columns-drawn-once": "Draws the columns once for the whole tree",
    "wrong-depth-step": "A child's depth is not its parent's plus one",
    "wrong-predict-method": "The predict method does not use the tree",
    "argument-not-stored": "Does not store an argument on the node",
    "zero-for-none": "Takes 0 for None",
    "wrong-leaf-test": "Cannot tell a leaf from a decision node",
    "last-in-order": "The last label in sorted order, not the commonest",
    "count-for-label": "A label's count in place of the label",
    "position-for-label": "A label's position in place of the label",
    "and-for-or": "Needs more than one reason to stop",
    "test-reversed": "A test that is the wrong way round",
    "fails-without-limit": "Right only when max_depth is a number",
    "label-for-leaf": "A bare label in place of a leaf node",
    "node-arguments-shifted": "Gives a node its arguments one place early",
    "decision-node-unlabelled": "Makes a decision node without its label",
    "not-called": "Names a function and does not call it",
    "column-for-value": "Compares a column's number, not the row's value",
    "one-question-only": "Uses the same column or threshold at every node",
    "one-row-only": "Uses one row only",
    "row-left-out": "Leaves out the first or the last row",
    "letters-for-labels": "Adds a label to a list letter by letter",
    "count-resets": "Starts the count again at every row",
    "all-or-nothing": "An accuracy that is only ever 0 or 1",
    "ignores-row-order": "Compares labels that belong to different rows",
    "compares-with-itself": "Compares a list of labels with itself",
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
                "argument-not-stored",
                "After `__init__`, your node does not have all five attributes. A plain name "
                "lasts only until `__init__` ends. Is each one stored on `self`, and spelt as in "
                "the table?",
                when=lambda result, *args: MISSING in result.values(),
            ),
            Mistake(
                "argument-not-stored",
                "Your node holds None in an attribute, although I gave a value for it. `None` in "
                "the `def` line is only a default. Store what was passed in.",
                when=lambda result, label, *question: (
                    MISSING not in result.values()
                    and (not question or any(result[name] is None for name in vars(STUMP)))
                ),
            ),
            Mistake(
                "sides-swapped",
                "Your node stores the left child as `right`, and the right child as `left`.",
                when=exchanging("left", "right"),
            ),
            Mistake(
                "argument-not-stored",
                "Your node stores the feature as `threshold`, and the threshold as `feature`.",
                when=exchanging("feature", "threshold"),
            ),
            Mistake(
                "zero-for-none",
                "Your `is_leaf` is right except where the feature or the threshold is 0. Both "
                "can be 0 in a decision node, and Python counts 0 as False. How do you test "
                "for None alone?",
                when=leaf_test(lambda said, question: said == (not question) or 0 in question),
            ),
            Mistake(
                "test-reversed",
                "Your `is_leaf` gives False for a leaf, and True for a decision node.",
                when=leaf_test(lambda said, question: said == bool(question)),
            ),
            *(
                Mistake(
                    "wrong-leaf-test",
                    f"Your `is_leaf` gives {always} for leaves and decision nodes alike. Look at "
                    "the table: which attributes are `None` in a leaf, and only in a leaf?",
                    when=leaf_test(lambda said, question, always=always: said is always),
                )
                for always in (True, False)
            ),
            Mistake(
                "no-return",
                "Your `is_leaf` gives back None, at least for some nodes. It should `return` "
                "True or False for every node.",
                when=leaf_test(lambda said, question: said in (None, not question)),
            ),
        ],
        otherwise="A node made from these values is not as the table says. Compare the two.",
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
        accept=has_count,
        cases=vote_cases,
        shrink=[0],
        mistakes=[
            Mistake(
                "last-in-order",
                "Your function gives the label that comes last in sorted order, as a plain `max` "
                "does. You need the one with the highest count.",
                like=max,
            ),
            *(
                Mistake(
                    "wrong-majority",
                    f"Your function gives {which}, however few rows have it. "
                    "How can you compare the labels' counts?",
                    like=twin,
                )
                for which, twin in [
                    ("the first row's label", lambda labels: labels[0]),
                    ("the last row's label", lambda labels: labels[-1]),
                    ("the label that turns up last", lambda labels: list(Counter(labels))[-1]),
                    ("the first label in sorted order", min),
                    ("the middle label in sorted order", lambda y: sorted(y)[len(y) // 2]),
                ]
            ),
            Mistake(
                "wrong-majority",
                "Your function gives the rarest label. At which end does `most_common` put the "
                "commonest?",
                when=partial(has_count, pick=min),
            ),
            Mistake(
                "count-for-label",
                "Your function returns how many rows the commonest label has. Return the label.",
                like=lambda labels: max(Counter(labels).values()),
            ),
            Mistake(
                "position-for-label",
                "Your function returns the commonest label's position among the sorted labels. "
                "Return the label that is at that position.",
                like=lambda labels: np.unique(labels, return_counts=True)[1].argmax(),
            ),
            Mistake(
                "wrong-type",
                "Your function returns the right label with its count. Take the label out of the "
                "pair.",
                when=is_top_pair,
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
        right=lambda *args: any(reasons(*args)),
        accept=stops_when(lambda pure, few, deep, *_: pure or few or deep),
        cases=stop_cases,
        mistakes=[
            Mistake(
                "splits-pure-node",
                f"{IF} being pure is never a reason to stop. "
                "A node of any size can be pure. How many different labels does it have?",
                when=stops_when(lambda pure, few, deep, *_: few or deep),
            ),
            Mistake(
                "ignores-min-samples-split",
                f"{IF} having too few rows is never a reason to stop. "
                "What do you compare with `min_samples_split`?",
                when=stops_when(lambda pure, few, deep, *_: pure or deep),
            ),
            Mistake(
                "ignores-max-depth",
                "Your function lets a node split when its depth equals `max_depth`, and is right "
                "otherwise. How deep would that node's children be?",
                when=stops_when(lambda pure, few, deep, *_: pure or few),
            ),
            Mistake(
                "limit-off-by-one",
                "Your function stops a node with exactly `min_samples_split` rows. "
                "That is the fewest rows that may still be split.",
                when=stops_when(
                    lambda pure, few, deep, y, *args: pure or deep or len(y) <= args[2]
                ),
            ),
            Mistake(
                "limit-off-by-one",
                "Your function stops one level early. With `max_depth=1` the root, at depth 0, "
                "may still be split.",
                when=stops_when(
                    lambda pure, few, deep, y, depth, most, _: (
                        pure or few or most in (depth, depth + 1)
                    )
                ),
            ),
            Mistake(
                "wrong-total",
                f"{IF} the number of different labels is compared with `min_samples_split`. "
                "That limit is on the number of rows.",
                when=stops_when(lambda pure, few, deep, y, *args: deep or len(set(y)) < args[2]),
            ),
            Mistake(
                "zero-for-none",
                "Your function takes `max_depth=0` for no limit, and is right otherwise. Python "
                "counts 0 as False. How do you test for None alone?",
                when=stops_when(
                    lambda pure, few, deep, y, depth, *_: pure or few or (deep and depth > 0)
                ),
            ),
            Mistake(
                "test-reversed",
                "Your function gives False when a node must stop, and True when it may split.",
                when=stops_when(lambda pure, few, deep, *_: not (pure or few or deep)),
            ),
            Mistake(
                "test-reversed",
                f"{IF} a mixed node stops, and a pure one may split. Which needs no more splits?",
                when=stops_when(lambda pure, few, deep, *_: not pure or few or deep),
            ),
            Mistake(
                "and-for-or",
                "Your function stops only when all three reasons hold. Any one is enough.",
                when=stops_when(lambda pure, few, deep, *_: pure and few and deep),
            ),
            Mistake(
                "and-for-or",
                f"{IF} a mixed node stops only when it reaches both limits. Either is enough.",
                when=stops_when(lambda pure, few, deep, *_: pure or (few and deep)),
            ),
            Mistake(
                "and-for-or",
                f"{IF} a node must be both pure and small to stop. Either reason is enough.",
                when=stops_when(lambda pure, few, deep, *_: (pure and few) or deep),
            ),
            Mistake(
                "fails-without-limit",
                "Your function is right whenever `max_depth` is a number, but not when it is "
                "None. None takes away the third reason, and only that one. Which of your lines "
                "run for this input?",
                probe=lambda y, depth, most, few: Case(
                    y, depth, 999 if most is None else most, few
                ),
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
    Grow(
        "grow-function",
        "Write grow",
        cases=grow_cases,
        shrink=[0, 1],
        mistakes=GROW_MISTAKES,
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
                like=partial(traverse, goes_left=lt),
            ),
            *(
                Mistake(
                    "sides-swapped",
                    "Your function sends small values right, and large values left. Rows at or "
                    "below the threshold go left.",
                    like=partial(traverse, goes_left=test),
                )
                for test in (gt, ge)
            ),
            *(
                Mistake(
                    "one-branch-only",
                    f"{IF} every row goes {side} at every node. What should decide the way?",
                    like=partial(traverse, goes_left=lambda *_, side=side: side == "left"),
                )
                for side in ("left", "right")
            ),
            *(
                Mistake(
                    "stops-above-leaf",
                    "Your function takes one step and stops. The child may ask a question of its "
                    "own: keep going until you reach a leaf.",
                    like=twin,
                )
                for twin in (partial(traverse, steps=1), lambda *args: child_for(*args).label)
            ),
            *(
                Mistake(
                    "stops-above-leaf",
                    "At a decision node, your function gives that node's own label. Does it call "
                    "`is_leaf()` with brackets, move down while that is False, and return the "
                    "label from the end of the walk?",
                    like=twin,
                )
                for twin in (
                    partial(traverse, steps=0),
                    lambda node, row: (child_for(node, row) if node.is_leaf() else node).label,
                )
            ),
            Mistake(
                "column-for-value",
                f"{IF} `node.feature` itself is compared with the threshold. That is only a "
                "column number. What is the row's value in that column?",
                like=lambda node, row: traverse(node, range(len(row))),
            ),
            *(
                Mistake(
                    "one-question-only",
                    f"{IF} every node uses {what}. Each node has a question of its own.",
                    like=twin,
                )
                for what, twin in [
                    ("column 0", lambda node, row: traverse(node, [row[0]] * len(row))),
                    ("the root's column", partial(traverse, keep="feature")),
                    ("the root's question", partial(traverse, keep="feature threshold")),
                ]
            ),
            Mistake(
                "wrong-type",
                "Your function returns the right leaf, as a node. Return the label that it holds.",
                like=leaf_of,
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
        shrink=[1],
        mistakes=[
            Mistake(
                "one-row-only",
                "Your function gives a label for the first row only. Does it go through all the "
                "rows before it reaches `return`?",
                when=lambda result, root, X: same(np.ravel(result), predict(root, X[:1])),
            ),
            Mistake(
                "one-row-only",
                "Your function gives a label for the last row only. Is each label added to the "
                "list inside the loop, and is the list made only once, before it?",
                when=lambda result, root, X: same(np.ravel(result), predict(root, X[-1:])),
            ),
            Mistake(
                "one-row-only",
                "Your function gives every row the first row's label. Which row does `traverse` "
                "get each time?",
                like=lambda root, X: predict(root, X[:1]) * len(X),
            ),
            *(
                Mistake(
                    "row-left-out",
                    f"Your labels are right, but the {end} row has none. Which rows do you visit?",
                    like=lambda root, X, rows=rows: predict(root, X[rows]),
                )
                for end, rows in [("first", slice(1, None)), ("last", slice(-1))]
            ),
            Mistake(
                "letters-for-labels",
                "Your list holds the letters of the right labels, one by one. `+=` and `extend` "
                "do that with text. Which method adds one whole item?",
                like=lambda root, X: list("".join(predict(root, X))),
            ),
            Mistake(
                "stops-above-leaf",
                "Your function gives every row the root's own label. Which of your functions "
                "follows one row down to its leaf?",
                like=lambda root, X: [root.label] * len(X),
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
        right=scoring(np.mean),
        cases=guess_cases,
        shrink=[0, 1],
        mistakes=[
            Mistake(
                "counts-for-proportions",
                "Your function returns how many are right. What turns a count into a proportion?",
                like=scoring(sum),
            ),
            Mistake(
                "percentage",
                "Your function returns a percentage. Give the accuracy out of 1.",
                like=scoring(lambda hits: 100 * sum(hits) / len(hits)),
            ),
            Mistake(
                "error-rate",
                "Your function measures the share that are wrong. Count the pairs that are equal.",
                like=scoring(lambda hits: 1 - sum(hits) / len(hits)),
            ),
            Mistake(
                "all-or-nothing",
                "Your function gives 1 when every row is right, and else 0. `//` does that, and "
                "so does comparing two whole lists. What share of the pairs are equal?",
                like=scoring(min),
            ),
            Mistake(
                "one-row-only",
                f"{IF} only the first pair is counted. Is `return` inside the loop?",
                when=lambda result, true, predicted: any(
                    same(result, int(true[0] == predicted[0]) / n) for n in (1, len(true))
                ),
            ),
            Mistake(
                "one-row-only",
                f"{IF} only the last pair is counted. Is the count set to 0 once, before the "
                "loop, and added to inside it?",
                like=scoring(lambda hits: hits[-1] / len(hits)),
            ),
            Mistake(
                "count-resets",
                f"{IF} the count never gets past 1. Does each right pair add to it?",
                like=scoring(lambda hits: max(hits) / len(hits)),
            ),
            *(
                Mistake(
                    "row-left-out",
                    f"{IF} the {end} pair is not counted. Which rows do you visit?",
                    like=scoring(score),
                )
                for end, score in [
                    ("first", lambda hits: sum(hits[1:]) / len(hits)),
                    ("last", lambda hits: sum(hits[:-1]) / len(hits)),
                ]
            ),
            *(
                Mistake(
                    "wrong-total",
                    f"{IF} the number right is divided by {total}. A proportion is out of all "
                    "the rows, each counted once.",
                    like=scoring(score),
                )
                for total, score in [
                    ("the number wrong", lambda hits: sum(hits) / hits.count(0)),
                    ("one less than the number of rows", lambda hits: sum(hits) / (len(hits) - 1)),
                    ("twice the number of rows", lambda hits: sum(hits) / len(hits) / 2),
                ]
            ),
            Mistake(
                "ignores-row-order",
                f"{IF} a prediction is right when any row has that label. Compare it with the "
                "true label of its own row.",
                like=lambda true, predicted: np.isin(predicted, true).mean(),
            ),
            Mistake(
                "ignores-row-order",
                f"{IF} every true label is compared with every prediction. One loop over the "
                "pairs is enough.",
                like=lambda a, b: sum(map(list(b).count, a)) / len(a),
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
        cases=classifier_cases,
        shrink=[0, 1],
        mistakes=CLASSIFIER_MISTAKES,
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
                "{answer} is what you get if you score the training rows, which the tree has "
                "memorised. Which rows has it never seen?",
                like=lambda: scores()["train"],
            ),
            Mistake(
                "compares-with-itself",
                "{answer} is what you get if both arguments of `accuracy` are the same labels. "
                "One should be true, and the other predicted.",
                like=1,
            ),
            Mistake(
                "scores-training-rows",
                "{answer} is what you get if you score all 150 flowers, and the tree grew from "
                "120 of them. Which rows has it never seen?",
                like=lambda: scores()["all"],
            ),
            Mistake(
                "error-rate",
                "{answer} is what you get if you count the wrong predictions. How many are right?",
                like=lambda: 1 - scores()["test"],
            ),
            Mistake(
                "counts-for-proportions",
                "{answer} is what you get if you count the right predictions. Out of how many?",
                like=lambda: scores()["test"] * len(iris) / 5,
            ),
        ],
        otherwise="That is not the accuracy that I get for `mine`, with the lesson's seed and "
        "settings. Print the labels that you compare.",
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
            *(
                Mistake(
                    "total-for-difference",
                    "{answer} is what you get if you read one of the two trees only. "
                    "Read the other one too, and subtract.",
                    like=partial(petal_rows_right, depth),
                )
                for depth in (None, 2)
            ),
            Mistake(
                "subtraction-reversed",
                "{answer} is what you get if you take the larger count from the smaller one.",
                like=lambda: petal_rows_right(2) - petal_rows_right(None),
            ),
            Mistake(
                "leaves-for-splits",
                "{answer} is what you get if you start from the tree with two leaves, which has "
                "only one split.",
                like=lambda: petal_rows_right(None) - petal_rows_right(1),
            ),
            Mistake(
                "assumes-all-right",
                "{answer} is what you get if the finished tree has all 150 right. Move the slider "
                "to the end: does it?",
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
