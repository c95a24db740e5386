"""Lesson 07: the full tree on Wine."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from dtlearn.checks import Case, Custom, Function, Mistake, Number, Quiz, Value
from dtlearn.model import DecisionTree, Node
from dtlearn.tables import load
from dtlearn.tutor.calls import Call
from dtlearn.tutor.exercise import RIGHT, Verdict, plain, wrong

from ..shared.trees import Place, first_departure, read_node

wine = load("wine")
features, y = wine.drop(columns="cultivar"), wine["cultivar"].to_numpy()

four = wine.query("flavanoids > 1.575 and proline <= 724.5 and alcohol > 13.175")
odd_rank = four.iloc[:, :6].rank()[four["cultivar"] == "class_0"].iloc[0]
LOWEST, HIGHEST = (set(odd_rank.index[odd_rank == place]) for place in (1, len(four)))

IF = "Your results are what you get if"
NEW_WINE = dict.fromkeys(features, 0) | {"flavanoids": 2, "color_intensity": 3, "proline": 900}

NOT_FITTED = Mistake(
    "not-fitted",
    "That has no root yet. Make a `MyTree` with its settings, then call its `fit` method.",
)
NOT_OWN = Mistake(
    "wrong-type", "That is a library's tree, and it comes next. Use the class `MyTree`."
)
BARE_ROOT = Mistake("wrong-type", "That is a node. Give the fitted `MyTree` that holds the root.")
GINI_TREE = Mistake(
    "gini-for-entropy",
    "Your splits are the ones that Gini chooses, and Gini is the default. Which setting names the "
    "impurity?",
)
LIMITED = Mistake(
    "stops-early",
    "Your splits are right, but the tree has a leaf that is still mixed. Are all the limits at "
    "their defaults?",
)
NOT_TEXT = Mistake(
    "wrong-type",
    "Give the text that `export_graphviz` returns. It returns None if you set `out_file`.",
)
NO_FEATURE_NAMES = Mistake(
    "no-feature-names",
    "Your boxes still say things like `x[6]`. Which argument takes the list `names`?",
)
NO_CLASS_NAMES = Mistake(
    "no-class-names",
    "The features have names, but no box names its class. Add `class_names`.",
)
NAMES_OUT_OF_ORDER = Mistake(
    "names-out-of-order",
    "The names of the classes have changed places. scikit-learn matches names to classes by "
    "position and does not check them, so give them in the tree's own order.",
)
OTHER_NAME = Mistake(
    "other-file-name",
    'The check looks for `"wine.pdf"`, in quotes. The ending `.pdf` chooses the format.',
)
NOT_SAVED = Mistake(
    "not-saved",
    "There is no PDF of that name beside this notebook yet. Call the picture's `save` method.",
)


class MayStop(Place):
    """Any node may be a leaf."""

    def can_split(self) -> bool:
        return False


def own_tree_fault(tree: Any) -> Mistake | str | None:
    if hasattr(tree, "get_params"):
        return NOT_OWN
    if hasattr(tree, "is_leaf"):
        return BARE_ROOT
    if not hasattr(tree, "root"):
        return NOT_FITTED if hasattr(tree, "fit") else "Give a `MyTree` that has been fitted."
    columns = dict(enumerate(features.to_numpy().T))
    if not (departure := first_departure(tree.root, read_node, Place(columns, y, "entropy"))):
        return None
    for criterion, mistake in [("entropy", LIMITED), ("gini", GINI_TREE)]:
        if not first_departure(tree.root, read_node, MayStop(columns, y, criterion)):
            return mistake
    return f"That is not the entropy tree of all 178 wines, with no limits.\n{departure}"


def named(given: Any) -> frozenset[str]:
    """The features in an answer, read as the check reads them."""
    return plain(given, LOWEST)


def export_fault(dot: Any) -> Mistake | str | None:
    if not isinstance(dot, str) or not dot.startswith("digraph"):
        return NOT_TEXT
    if re.search(r"x(\[|<SUB>)\d", dot):
        return NO_FEATURE_NAMES
    root = DecisionTree(max_depth=1).fit(features, y).root_
    if not re.search(rf"\n0 \[label=.(node \S+?)?{root.feature} ", dot):
        return "The root does not ask what `theirs` asks. Export that tree, with `names` as it is."
    boxes = re.findall(r"value = \[(.*?)\](?:\\n|<br/>)class = (.*?)(?:\"|>[,\]])", dot)
    if not boxes:
        return NO_CLASS_NAMES
    classes, shown = list(root.counts), [name for _, name in boxes]
    majorities = [classes[np.array(counts.split(","), float).argmax()] for counts, _ in boxes]
    if shown == majorities:
        return None
    if set(shown) == set(classes) and len({*zip(shown, majorities, strict=True)}) == len(classes):
        return NAMES_OUT_OF_ORDER
    name, majority = next(p for p in zip(shown, majorities, strict=True) if p[0] != p[1])
    return f"A box says `class = {name}`, where the commonest class is `{majority}`."


def pdf_fault(name: Any) -> Mistake | None:
    if Path(str(name)).name != "wine.pdf":
        return OTHER_NAME
    file = Path(name)
    return None if file.is_file() and file.read_bytes().startswith(b"%PDF") else NOT_SAVED


@cache
def small_tree() -> tuple[DecisionTree, pd.DataFrame]:
    """The lesson's tree of depth 2, and its confusion matrix on the test rows."""
    from sklearn.model_selection import train_test_split

    X_train, X_test, y_train, y_test = train_test_split(features, y, test_size=0.2, random_state=2)
    tree = DecisionTree(max_depth=2).fit(X_train, y_train)
    return tree, pd.crosstab(y_test, tree.predict(X_test))


def path(**changes: float) -> list[Node]:
    return small_tree()[0].path(NEW_WINE | changes)


def share(node: Node, label: str = "class_1") -> float:
    return node.counts[label] / node.size


def class_2_found(among: Any) -> float:
    """The class_2 test wines that are predicted rightly, as a share of part of the matrix."""
    matrix = small_tree()[1].to_numpy()
    return matrix[2, 2] / matrix[among].sum()


def splits() -> pd.DataFrame:
    nodes = [node for node in small_tree()[0].root_.walk() if not node.is_leaf]
    rows = {node.feature: (node.size, node.gain, node.size * node.gain) for node in nodes}
    return pd.DataFrame(rows, ["rows", "gain", "credit"]).T


def colour(column: str, over: str | None = None) -> float:
    """The color_intensity split's entry in a column of `splits`, over the sum of a column."""
    return splits()[column]["color_intensity"] / (splits()[over].sum() if over else 1)


def without_brackets(each_credit: bool) -> float:
    """The importance with no brackets round its sum, or with them round each credit only."""
    (rows, gain, first), *others = splits().to_numpy()
    start = colour("credit") / first if each_credit else colour("credit") / rows * gain
    return start + sum(credit for *_, credit in others)


class Labels(list):
    """A list that notes how many of its items are read. A copy starts again from 0."""

    reads = 0

    def __getitem__(self, place: Any) -> Any:
        found = super().__getitem__(place)
        self.reads += len(found) if isinstance(place, slice) else 1
        return found

    def __iter__(self) -> Iterator:
        return (self[place] for place in range(len(self)))

    def __deepcopy__(self, _: dict) -> "Labels":
        return Labels(self.copy())


def label_cases(rng: np.random.Generator) -> Iterator[Case]:
    for labels, wanted in [("a", "a"), ("b", "a"), ("aba", "a"), ("abaab", "b"), ("cabcc", "c")]:
        yield Case(list(labels), wanted)
    yield Case(["oak", "oaks", "elm", "oak"], "oaks")
    yield Case([0, 2, 0, 1], 0)
    for rows, wanted in product((8, 40), "ab"):
        yield Case(Labels(rng.choice(list("abc"), rows).tolist()), wanted)
    yield Case(wine.sort_values(["flavanoids", "cultivar"])["cultivar"].tolist(), "class_1")


def counting(result: Callable[[np.ndarray], Any]) -> Callable:
    """A function that works out `result` from an array with 1 for each match, and else 0."""
    return lambda labels, wanted: result(np.array([int(label == wanted) for label in labels]))


def runs(hits: np.ndarray) -> np.ndarray:
    """Counts that go back to 0 at every other label."""
    return hits.cumsum() - np.maximum.accumulate(hits.cumsum() * (1 - hits))


@dataclass(kw_only=True)
class OnePass(Function):
    """The right counts are not enough: the labels must not be read over and over."""

    def fails(self, call: Call) -> bool:
        return super().fails(call) or self.rereads(call)

    def rereads(self, call: Call) -> bool:
        labels = call.after.args[0]
        return isinstance(labels, Labels) and labels.reads > 8 * len(labels)

    def assess(self, answer: Any) -> Verdict:
        slow = None
        for call in (self.run(answer, case, self.seconds / 4) for case in self.inputs):
            if super().fails(call):
                return super().assess(answer)
            slow = call.after.args[0] if self.rereads(call) else slow
        if slow is None:
            return RIGHT
        message = (
            "Your counts are right, but your function reads the labels many times, and that is "
            "the work we want to save. How can you get each count from the one before?"
        )
        return wrong("recounts", message, f"It made {slow.reads} reads of {len(slow)} labels.")


KINDS = {
    "not-fitted": "A tree that has not been fitted",
    "no-feature-names": "Exports a tree without its features' names",
    "no-class-names": "Exports a tree without its classes' names",
    "names-out-of-order": "Gives names in the wrong order",
    "other-file-name": "Saves under another name or in another format",
    "not-saved": "Names a file and does not save the picture in it",
    "recounts": "Counts from the start at every step",
    "one-side-only": "Looks for a split on one side only",
    "misses-ties": "Finds some of the tied splits, not all",
    "value-in-the-middle": "One threshold cannot cut out a middle value",
    "other-class": "Gives the figure for another class",
    "wrong-leaf": "Follows a row to the wrong leaf",
    "matrix-transposed": "Reads predicted labels as true ones",
    "accuracy-for-recall": "The accuracy on all classes, not on one",
    "gain-for-importance": "A split's gain or credit given as the importance",
    "counts-splits": "Counts a feature's splits, not their credit",
    "count-lags": "Records a count before adding the current row",
    "count-resets": "Starts the count again at every row",
    "count-starts-wrong": "Starts the count at 1, or records a count before the first row",
    "counts-every-row": "Counts every row, whatever its label",
    "count-not-running": "Gives a total where a count for each place is needed",
    "stops-in-loop": "Stops after the first row",
    "skips-other-rows": "Records a count only when it changes",
}

EXERCISES = [
    Custom(
        "wine-own-tree",
        "Grow it with your own code",
        test=own_tree_fault,
        mistakes=[NOT_FITTED, NOT_OWN, BARE_ROOT, GINI_TREE, LIMITED],
        hints=[
            "There are two steps, as on Iris: make the classifier, then fit it.",
            "The setting that names the impurity is `criterion`, and it takes a string.",
            'Make `MyTree(criterion="entropy")`, and call its `fit` method with `X` and `y`.',
        ],
        then="Nothing in `MyTree` is about flowers, so it took 13 features unchanged.",
    ),
    Value(
        "wine-tied-features",
        "Find the perfect splits",
        answer=LOWEST | HIGHEST,
        choices=list(odd_rank.index),
        mistakes=[
            *(
                Mistake(
                    "one-side-only",
                    "Those all work, and in each the `class_0` wine is at the same end. "
                    "Could a threshold cut it off at the other end too?",
                    like=side,
                )
                for side in (LOWEST, HIGHEST)
            ),
            Mistake(
                "misses-ties",
                "What you have works, but there is more. Try each of the six columns in turn.",
                when=lambda given: set() < named(given) < LOWEST | HIGHEST,
            ),
            Mistake(
                "value-in-the-middle",
                "In one of your features, the `class_0` wine has other wines both below and above "
                "it. How many thresholds would it take to cut it out?",
                when=lambda given: named(given) & (set(odd_rank.index) - LOWEST - HIGHEST),
            ),
        ],
        otherwise="Those are not the features. Try each of the six columns in turn.",
        hints=[
            "In each column, picture the four values on a ruler. Where is the `class_0` wine?",
            "One threshold can cut a wine off only if its value is the lowest or the highest.",
            "`alcohol` works, since 13.24 is the lowest. `ash` does not. Try the other four.",
        ],
        then="With so few rows, many features split them perfectly by luck.",
    ),
    Custom(
        "wine-export",
        "Export it with names",
        test=export_fault,
        mistakes=[NOT_TEXT, NO_FEATURE_NAMES, NO_CLASS_NAMES, NAMES_OUT_OF_ORDER],
        hints=[
            "Start from `export_graphviz(theirs)`, and add two arguments by name.",
            "The features' names are in the list `names`, in the order of the columns.",
            "Add `feature_names=names`, and give `class_names` the value `theirs.classes_`.",
        ],
        then="`dt.draw` turns that text into a picture.",
    ),
    Custom(
        "wine-pdf",
        "Save wine.pdf",
        test=pdf_fault,
        mistakes=[OTHER_NAME, NOT_SAVED],
        hints=[
            "The first blank is the file's name, in quotes. The second is a call that saves it.",
            "Call a method with a dot and brackets, as you did with `fit`.",
            "The second line calls `picture.save`, with `file_name` in the brackets.",
        ],
        then="`wine.pdf` is saved. Double-click it in the file browser to open it.",
    ),
    Number(
        "wine-leaf-probability",
        "A probability, by hand",
        answer=lambda: share(path()[-1]),
        mistakes=[
            Mistake(
                "counts-for-proportions",
                "{answer} is what you get if you count the leaf's `class_1` wines. Out of how "
                "many wines?",
                like=lambda: path()[-1].counts["class_1"],
            ),
            Mistake(
                "other-class",
                "{answer} is what you get if you take the class that this leaf predicts. Which of "
                "its counts is `class_1`?",
                like=lambda: share(path()[-1], "class_0"),
            ),
            Mistake(
                "other-class",
                "{answer} is what you get if you take a count of 0, from another class or another "
                "leaf. Which leaf does this wine reach, and which of its three counts is "
                "`class_1`?",
                like=0,
            ),
            Mistake(
                "wrong-leaf",
                "{answer} is what you get if you take the other branch at the second question. Is "
                "900 at most that node's threshold?",
                like=lambda: share(path(proline=0)[-1]),
            ),
            Mistake(
                "wrong-leaf",
                "{answer} is what you get if you take the other branch at the root. Is 2 at most "
                "the root's threshold?",
                like=lambda: share(path(flavanoids=0)[-1]),
            ),
            Mistake(
                "stops-above-leaf",
                "{answer} is what you get if you stop at the second question. Go on to the leaf.",
                like=lambda: share(path()[-2]),
            ),
            Mistake(
                "stops-above-leaf",
                "{answer} is what you get if you use the root's counts. Follow the wine down to "
                "its leaf.",
                like=lambda: share(path()[0]),
            ),
            Mistake(
                "wrong-total",
                "{answer} is what you get if you divide by all the `class_1` training wines. We "
                "know which leaf this wine is in: how many wines does that leaf hold?",
                like=lambda: path()[-1].counts["class_1"] / path()[0].counts["class_1"],
            ),
            Mistake(
                "wrong-total",
                "{answer} is what you get if you divide by all the training wines. How many wines "
                "does this wine's leaf hold?",
                like=lambda: path()[-1].counts["class_1"] / path()[0].size,
            ),
            Mistake(
                "wrong-total",
                "{answer} is what you get if you divide by the leaf's `class_0` wines. Divide by "
                "all of its wines.",
                like=lambda: path()[-1].counts["class_1"] / path()[-1].counts["class_0"],
            ),
        ],
        hints=[
            "Find the leaf first. The tree may not ask about all three measurements.",
            "The wine answers no at the root, and no again to the question about proline.",
            "Divide that leaf's middle count by the sum of its three counts.",
        ],
        then="The tree predicts `class_0`, but about one training wine in eleven here was not.",
    ),
    Number(
        "wine-confusion",
        "Read the matrix",
        answer=lambda: class_2_found(np.s_[2, :]),
        mistakes=[
            Mistake(
                "matrix-transposed",
                "{answer} is what you get if you read the column of wines predicted to be "
                "`class_2`. Where are the wines that truly are?",
                like=lambda: class_2_found(np.s_[:, 2]),
            ),
            Mistake(
                "wrong-total",
                "{answer} is what you get if you divide by all the test wines. How many of them "
                "are truly `class_2`?",
                like=lambda: class_2_found(np.s_[:, :]),
            ),
            Mistake(
                "wrong-total",
                "{answer} is what you get if you divide by the `class_2` wines that the tree gets "
                "wrong. Divide by all of them.",
                like=lambda: class_2_found(np.s_[2, :2]),
            ),
            Mistake(
                "counts-for-proportions",
                "{answer} is what you get if you count the ones that the tree gets right. Out of "
                "how many?",
                like=lambda: small_tree()[1].iloc[2, 2],
            ),
            Mistake(
                "accuracy-for-recall",
                "{answer} is what you get if you score all three classes. Which line of the "
                "matrix holds only the `class_2` wines?",
                like=lambda: np.trace(small_tree()[1]) / small_tree()[1].to_numpy().sum(),
            ),
            Mistake(
                "error-rate",
                "{answer} is what you get if you count the ones that the tree gets wrong. Which "
                "square of that line is on the diagonal?",
                like=lambda: 1 - class_2_found(np.s_[2, :]),
            ),
        ],
        hints=[
            "True labels run down the side, so one line of the matrix holds every `class_2` wine.",
            "Add up the bottom line. Which of its squares counts right answers?",
            "Divide the number in the bottom right corner by the sum of the bottom line.",
        ],
        then="This is called the recall of `class_2`. The tree misses nearly half of that class, "
        "and its accuracy gave no sign of it.",
    ),
    Number(
        "wine-importance",
        "An importance, by hand",
        answer=lambda: colour("credit", over="credit"),
        mistakes=[
            Mistake(
                "unweighted-mean",
                "{answer} is what you get if the three splits count equally. They part different "
                "numbers of rows: how much should each gain weigh?",
                like=lambda: colour("gain", over="gain"),
            ),
            Mistake(
                "gain-for-importance",
                "{answer} is what you get if you give the split's gain. Turn each gain into a "
                "credit first.",
                like=lambda: colour("gain"),
            ),
            Mistake(
                "gain-for-importance",
                "{answer} is what you get if you stop at the split's credit. What share is that "
                "of all three credits?",
                like=lambda: colour("credit"),
            ),
            Mistake(
                "wrong-total",
                "{answer} is what you get if you divide the credit by the root's rows. "
                "Importances add up to 1, so divide by the sum of the three credits.",
                like=lambda: colour("credit") / splits()["rows"].max(),
            ),
            Mistake(
                "wrong-total",
                "{answer} is what you get if you divide the credit by a sum of rows. Divide by "
                "the sum of the credits.",
                like=lambda: colour("credit", over="rows"),
            ),
            Mistake(
                "wrong-total",
                "{answer} is what you get if you divide by the other two credits only. The total "
                "includes this split too.",
                like=lambda: colour("credit") / (splits()["credit"].sum() - colour("credit")),
            ),
            Mistake(
                "counts-splits",
                "{answer} is what you get if you take this feature's share of the splits. They do "
                "not earn the same credit: what is rows times gain for each?",
                like=lambda: 1 / len(splits()),
            ),
            Mistake(
                "counts-splits",
                "{answer} is what you get if you take this split's share of the rows. What is "
                "rows times gain for each split?",
                like=lambda: colour("rows", over="rows"),
            ),
            *(
                Mistake(
                    "missing-brackets",
                    "{answer} is what you get if the sum of the three credits is not in brackets. "
                    "Python divides before it adds.",
                    like=partial(without_brackets, each_credit),
                )
                for each_credit in (True, False)
            ),
        ],
        hints=[
            "Work out three credits, one for each line: rows times gain.",
            "`color_intensity` has one split, so the top of the fraction is one credit.",
            "Divide `41 * 0.461` by the sum of all three credits, with that sum in brackets.",
        ],
        then="Its split leaves two pure branches, but few rows reach it, so its share is small.",
    ),
    OnePass(
        "running-count",
        "Write the running count",
        right=counting(lambda hits: hits.cumsum().tolist()),
        cases=label_cases,
        shrink=[0],
        mistakes=[
            Mistake(
                "count-lags",
                "Each of your counts leaves out the label at its own place. "
                "Which should come first, adding 1 or recording the count?",
                like=counting(lambda hits: hits.cumsum() - hits),
            ),
            *(
                Mistake(
                    "count-resets",
                    "Your count never gets past 1. Does each match add to the count so far, and "
                    "is the count set to 0 only once, before the loop?",
                    like=counting(counts),
                )
                for counts in (np.array, np.maximum.accumulate)
            ),
            Mistake(
                "count-resets",
                "Your count goes back to 0 at every other label. What should it do there?",
                like=counting(runs),
            ),
            Mistake(
                "count-resets",
                "Your list has 0 wherever the label does not match. What is the count so far at "
                "such a place?",
                like=counting(lambda hits: hits.cumsum() * hits),
            ),
            Mistake(
                "skips-other-rows",
                "Your list grows only when a label matches. Every place needs a count, even if "
                "it is the same as the last: is `append` inside your `if`?",
                like=counting(lambda hits: hits.cumsum()[hits == 1]),
            ),
            Mistake(
                "count-starts-wrong",
                "Each of your counts is 1 too high. What is the count before the first label?",
                like=counting(lambda hits: hits.cumsum() + 1),
            ),
            Mistake(
                "count-starts-wrong",
                "Your counts are right, after an extra 0 at the start. Give one for each label.",
                like=counting(lambda hits: [0, *hits.cumsum()]),
            ),
            Mistake(
                "counts-every-row",
                f"{IF} every label adds 1. Which labels should be counted?",
                like=counting(lambda hits: np.arange(len(hits)) + 1),
            ),
            Mistake(
                "counts-the-rest",
                "Your function counts the labels that do not equal `wanted`.",
                like=counting(lambda hits: (1 - hits).cumsum()),
            ),
            Mistake(
                "stops-in-loop",
                "Your list has a count for the first place only. Is `return` inside the loop?",
                like=counting(lambda hits: hits[:1]),
            ),
            *(
                Mistake(
                    "count-not-running",
                    "Your function gives only the final count. Keep the count so far at every "
                    "place, in one list.",
                    like=counting(total),
                )
                for total in (sum, lambda hits: [sum(hits)], lambda hits: [sum(hits)] * len(hits))
            ),
        ],
        hints=[
            "Keep one number, the count so far, and a list of what it has been.",
            "Loop over the labels. Add 1 to the count when the label equals `wanted`.",
            "Set `so_far = 0` and `counts = []` before the loop. After the `if`, but still in the "
            "loop, do `counts.append(so_far)`.",
        ],
        then="One pass gives the count at every threshold. NumPy calls this `cumsum`.",
    ),
]

QUIZZES = [
    Quiz(
        "wine-trees-differ",
        "With the same settings, your tree and scikit-learn's ask different questions at a node "
        "with four rows. What should you check first?",
        {
            "Which of the two programs has a fault in its gain.": "That is possible, but both can "
            "be right. How many perfect splits did you find among four wines?",
            "Whether the two questions have the same gain.": "Small nodes often have several best "
            "splits. If the gains are equal, both trees are right.",
            "Whether the features were scaled in the same way.": "Scaling keeps the order of the "
            "values, so it does not change which rows a split can part.",
        },
        answer="b",
    ),
    Quiz(
        "wine-importance-meaning",
        "Flavanoids has the highest importance in the small tree. What follows from that?",
        {
            "Adding flavanoids to a wine would change its cultivar.": "The grape comes before the "
            "chemistry. A tree finds what goes with the label, and knows nothing of causes.",
            "No tree could do well on Wine without flavanoids.": "We took it away, and another "
            "feature stepped in. Features can carry much the same information.",
            "Its split earned the most credit in this one tree.": "That is all that importance "
            "measures. Other rows, or another criterion, may rank the features differently.",
        },
        answer="c",
    ),
    Quiz(
        "wine-pure-leaf",
        "In the full Wine tree, a new wine reaches a leaf that holds one training wine. "
        "`predict_proba` gives that wine's class a probability of 1. How sure should you be?",
        {
            "Not very: the 1 is a proportion of a single wine.": "One out of one is 1, and it is "
            "weak evidence. A tree grown until its leaves are pure says 1 about every wine.",
            "Certain: a pure leaf has never made a mistake.": "It was grown to be pure on the "
            "training rows. Has it been tried on any others?",
            "Nearly certain: the wine passed several questions.": "Each question leaves fewer "
            "training rows to learn from. A longer path does not bring more evidence.",
        },
        answer="a",
    ),
    Quiz(
        "wine-sorting-once",
        "Why is sorting and keeping running counts faster than your `best_split`?",
        {
            "It skips most thresholds, and settles for a good one.": "It scores every midpoint, "
            "and finds the same best gain. What does it avoid doing at each one?",
            "It stops as soon as the gain begins to fall.": "A gain curve can dip and rise again, "
            "so stopping early could miss the best split.",
            "It gets each threshold's counts from the one before.": "Moving a row across changes "
            "one count on each side, so no label has to be counted again.",
        },
        answer="c",
    ),
]
