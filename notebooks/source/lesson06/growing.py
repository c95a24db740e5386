"""Judge the trees that `grow` and `MyTree` grow, and describe the wrong ways of growing them."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from math import log2
from types import SimpleNamespace
from typing import Any, Self

import numpy as np

from dtlearn.checks import Case, Function, Mistake, same
from dtlearn.model import LEFT, RIGHT
from dtlearn.tables import load
from dtlearn.tutor.calls import Call
from dtlearn.tutor.values import brief

from ..shared.trees import Place, Question, Seen, first_departure, read_node

iris = load("iris")
DEFAULTS: dict[str, Any] = {
    "criterion": "gini",
    "max_depth": None,
    "min_samples_split": 2,
    "max_features": None,
}
IGNORES = {name: f"ignores-{name.replace('_', '-')}" for name in DEFAULTS}
IGNORES["criterion"] = "ignores-impurity"
SIDES = {"left": LEFT, "right": RIGHT}
UNLIKELY = 1e-8  # the most chance that a right answer's draws have of being refused


# The model's own impurities check their input, which is too slow to do at every threshold.
def gini(labels: Any) -> float:
    return 1 - sum(n * n for n in Counter(np.asarray(labels).tolist()).values()) / len(labels) ** 2


def entropy(labels: Any) -> float:
    counts = Counter(np.asarray(labels).tolist()).values()
    return log2(len(labels)) - sum(n * log2(n) for n in counts) / len(labels)


@dataclass
class Cart(Place):
    """With `max_features`, a node is right if some draw of that many columns leads to it."""

    criterion: str = "gini"
    max_features: int | None = None

    def can_split(self) -> bool:
        useless = sum(values.min() == values.max() for values in self.columns.values())
        return useless < (self.max_features or len(self.columns))

    def best(self) -> list[Question]:
        gains, most = self.gains(), dict.fromkeys(self.columns, -1.0)
        for (column, _), gain in gains.items():
            most[column] = max(most[column], gain)
        least = sorted(most.values())[(self.max_features or len(most)) - 1]
        best = [q for q, gain in gains.items() if gain > max(least, most[q[0]]) - 1e-9]
        return sorted(best, key=lambda question: -round(gains[question], 9))


def place_of(X: Any, y: Any, rules: type[Cart] = Cart, **settings: Any) -> Cart:
    return rules(dict(enumerate(np.asarray(X).T)), np.asarray(y), **settings)


def settings_of(*given: Any) -> dict[str, Any]:
    """The arguments of `grow` that follow X and y, under the classifier's names for them."""
    return dict(zip(DEFAULTS, [given[0].__name__, *given[1:]], strict=False)) if given else {}


def decisions(node: Seen, read: Callable) -> Iterator[tuple[str, int, Any]]:
    """For each decision node below this one: its side of its parent, its id, and its column."""
    for side, child in node.children.items():
        if (seen := read(child)).children:
            yield side, id(child), seen.feature
            yield from decisions(seen, read)


def tree_flaw(tree: Any, place: Cart, read: Callable = read_node) -> str | None:
    """On copies of one column only the draw can choose, so there the choice must vary."""
    if departure := first_departure(tree, read, place):
        return departure
    root, (first, *others) = read(tree), place.columns.values()
    if not root.children or not all(np.array_equal(first, other) for other in others):
        return None
    for name, side in SIDES.items():
        asked = [column for at, _, column in set(decisions(root, read)) if at == side]
        drawn = place.below(root, side).max_features == 1
        if drawn and len(set(asked)) == 1 and len(place.columns) ** (1 - len(asked)) < UNLIKELY:
            return (
                "These columns are equal, and each node should draw one of them at random.\n"
                f"All {len(asked)} {name} children that split ask about column {asked[0]}."
            )
    return None


def written(rows: str) -> tuple[np.ndarray, np.ndarray]:
    """A row is a digit for each column, and then a letter for its label."""
    cells = np.array([list(row) for row in rows.split()])
    return cells[:, :-1].astype(float), cells[:, -1]


def copies(rows: int, columns: int) -> tuple[np.ndarray, np.ndarray]:
    """Each row has its own label, so entropy halves every node, and the tree has many nodes."""
    return np.arange(float(rows))[:, None].repeat(columns, axis=1), np.arange(rows)


def tables(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray, dict[str, Any]]]:
    for rows in ["1a 2a", "11a 12b", "1b 2a 3a", "1a 1b 1b 1c", "11a 12b 21b 22a", "1c 2a 2b 2b"]:
        yield *written(rows), {}
    yield *written("1a 2b"), {"min_samples_split": 3}
    yield *written("1a 2b 3c"), {"max_depth": 1}
    yield *written("1a 2b 3b 4c 5c 6d"), {"min_samples_split": 4}
    yield *written("1a 2b 3b 4c 5c 6d"), {"max_depth": 2}
    yield *written("0001a 0002b 0003a 0004c"), {"max_features": 4}
    yield *written("0001a 0002b 0003a 0004c"), {"max_features": 1}
    # Gini and entropy cut abcaac in different places: at the root, to its left, and to its right.
    for labels in ["abcaac", "abcaacdddddd", "ddddddabcaac"]:
        for settings in ({}, {"criterion": "entropy"}):
            yield np.arange(len(labels))[:, None] - 2.0, np.array(list(labels)), settings
    for max_depth in (1, 2, 3):
        yield *copies(16, 1), {"criterion": "entropy", "max_depth": max_depth}
    yield *copies(16, 1), {"criterion": "entropy", "min_samples_split": 5}
    for limits in [
        {},
        {"max_features": 1},
        {"max_features": 2},
        {"max_features": 3},
        {"criterion": "entropy", "max_depth": 4, "min_samples_split": 4, "max_features": 4},
    ]:
        yield rng.integers(-3, 4, (18, 4)) * 0.25, rng.choice(list("abc"), 18), limits
    yield iris.iloc[::4, :4].to_numpy(), iris["species"].to_numpy()[::4], {}


def grow_cases(rng: np.random.Generator) -> Iterator[Case]:
    for X, y, settings in tables(rng):
        criterion, *limits = (DEFAULTS | settings).values()
        impurity = gini if criterion == "gini" else entropy
        yield Case(X, y, impurity, *limits) if settings else Case(X, y)
    yield Case(*copies(64, 2), entropy, None, 2, 1)


@dataclass(kw_only=True)
class Grow(Function):
    otherwise: str = "Your tree is not one that the five steps grow from these rows."

    def flaw(self, result: Any, case: Case) -> str | None:
        X, y, *given = case.args
        return tree_flaw(result, place_of(X, y, **settings_of(*given)))

    def smallest(self, function: Callable, call: Call) -> Call:
        """It takes many rows to show that columns are not drawn, so keep them all."""
        drawn = call.case is self.inputs[-1] and call.error is None
        return call if drawn else super().smallest(function, call)


def follows(rules: type[Cart] = Cart, read: Callable = read_node, **fixed: Any) -> Callable:
    """For a Mistake's `when`: whether changed rules, or fixed settings, grow this tree."""
    return lambda tree, X, y, *given: (
        not tree_flaw(tree, place_of(X, y, rules, **settings_of(*given) | fixed), read)
    )


def limit_moved(levels: int) -> Callable:
    return lambda tree, X, y, impurity=gini, max_depth=None, *others: follows()(
        tree, X, y, impurity, max_depth and max_depth + levels, *others
    )


def handing_down(change: Callable[[Cart, str], dict[str, Any]]) -> type[Cart]:
    """Rules under which `change(parent, side)` gives the settings that differ in a child."""

    class HandsDown(Cart):
        def below(self, node: Seen, branch: Any) -> Self:
            return replace(super().below(node, branch), **change(self, branch))

    return HandsDown


def forgetting(*names: str) -> type[Cart]:
    return handing_down(lambda place, side: {name: DEFAULTS[name] for name in names})


def stepping(left: int, right: int) -> type[Cart]:
    """Rules under which the children's depths are their parent's plus these steps."""

    def limit(place: Cart, side: str) -> dict[str, Any]:
        extra = (left if side == LEFT else right) - 1
        return {} if place.max_depth is None else {"max_depth": place.max_depth - extra}

    return handing_down(limit)


def both_from(side: str) -> type[Cart]:
    class OneMask(Cart):
        def below(self, node: Seen, branch: Any) -> Self:
            return super().below(node, side)

    return OneMask


def labelling(test: Callable[[Seen, Cart], bool]) -> type[Cart]:
    """Rules under which `test(node, place)` says whether a label is as expected."""

    class Labels(Cart):
        def label_is_right(self, node: Seen) -> bool:
            return test(node, self)

    return Labels


class NeverStops(Cart):
    def reason_to_stop(self) -> str | None:
        return None


class NeedsGain(Cart):
    def can_split(self) -> bool:
        useful = {column for (column, _), gain in self.gains().items() if gain > 1e-9}
        return len(self.columns) - len(useful) < (self.max_features or len(self.columns))

    def best(self) -> list[Question]:
        gains = self.gains()
        return [question for question in super().best() if gains[question] > 1e-9]


def unlabelled(node: Seen, place: Cart) -> bool:
    return node.label not in set(place.labels) if node.children else is_majority(node, place)


def first_label(node: Seen, place: Cart) -> bool:
    return node.label == place.labels[0] or bool(node.children and is_majority(node, place))


def is_majority(node: Seen, place: Cart) -> bool:
    return node.label in place.majorities()


def read_mirrored(node: Any) -> Seen:
    seen = read_node(node)
    return replace(seen, children={LEFT: node.right, RIGHT: node.left}) if seen.children else seen


def read_bare(node: Any) -> Seen:
    return Seen(label=node) if np.isscalar(node) else read_node(node)


def read_shifted(node: Any) -> Seen:
    """A decision node made as Node(feature, threshold, left, right)."""
    if node.feature is None:
        return read_node(node)
    return Seen(None, node.label, float(node.feature), {LEFT: node.threshold, RIGHT: node.left})


def drawn_once(tree: Any, X: np.ndarray, y: np.ndarray, *given: Any) -> bool:
    """Whether the whole tree is a right one for some one draw of columns."""
    place = place_of(X, y, **settings_of(*given))
    draws = combinations(place.columns.items(), place.max_features or len(place.columns))
    places = (replace(place, columns=dict(draw), max_features=None) for draw in draws)
    return any(not first_departure(tree, read_node, each) for each in places)


def moved_apart(X: np.ndarray, *others: Any) -> Case:
    return Case(X + np.arange(len(X))[:, None] / 1024, *others)


IF = "Your trees are what you get if"
GROW_MISTAKES = [
    Mistake(
        "label-for-leaf",
        "Your splits are right, but a leaf is a bare label, as it was in ID3. Here every part of "
        "the tree is a `Node`: put the label inside one.",
        when=follows(read=read_bare),
    ),
    Mistake(
        "node-arguments-shifted",
        "Your decision nodes hold the column as `label`, the threshold as `feature`, and so on. "
        "Each value is one place too early. What does `Node` take first?",
        when=follows(labelling(unlabelled), read_shifted),
    ),
    Mistake(
        "decision-node-unlabelled",
        "Your splits and leaves are right, but no decision node holds a label of its rows. "
        "What does step 5 put in the `Node`, before the split?",
        when=follows(labelling(unlabelled)),
    ),
    Mistake(
        "not-called",
        "Your splits are right, but some nodes hold a function where the label should be. "
        "Does `majority` have brackets each time, with the labels inside?",
        when=follows(labelling(lambda node, at: callable(node.label) or is_majority(node, at))),
    ),
    Mistake(
        "wrong-majority",
        f"{IF} a leaf takes the label of its first row. A leaf can be mixed: which of its "
        "labels should it predict?",
        when=follows(labelling(first_label)),
    ),
    Mistake(
        "sides-swapped",
        "In your trees, the rows at or below a threshold are under `right`, and the others are "
        "under `left`. Look at your mask, and at the order of the two children.",
        when=follows(read=read_mirrored),
    ),
    *(
        Mistake(
            "one-branch-only",
            f"In your trees, both children of a node come from the rows that go {name}. "
            "Does each child get its own rows, and does the `Node` get both children?",
            when=follows(both_from(side)),
        )
        for name, side in SIDES.items()
    ),
    Mistake(
        "stops-early",
        "Every tree of yours is a single leaf. When should `grow` return a leaf, and when should "
        "it go on to step 4?",
        when=follows(max_depth=0),
    ),
    Mistake(
        "stops-early",
        "Your root is right, but its children are always leaves. A child may need to split too: "
        "what lets it go through the same five steps?",
        when=follows(max_depth=1),
    ),
    Mistake(
        "stops-at-zero-gain",
        f"{IF} a node becomes a leaf when its best gain is 0. Such a split can open the way to "
        "good ones below it, so make it.",
        when=follows(NeedsGain),
    ),
    Mistake(
        "splits-pure-node",
        f"{IF} step 1 never returns a leaf: they split pure nodes, and pass both limits. "
        "What should happen when `must_stop` gives True?",
        when=follows(NeverStops),
    ),
    Mistake(
        "ignores-settings",
        f"{IF} the children use the default impurity and no limits. "
        "How do you hand all four settings to a child?",
        when=follows(forgetting(*DEFAULTS)),
    ),
    Mistake(
        "ignores-settings",
        f"{IF} the children use the impurity, but none of the three limits. "
        "How do you hand all four settings to a child?",
        when=follows(forgetting("max_depth", "min_samples_split", "max_features")),
    ),
    *(
        Mistake(
            IGNORES["criterion"],
            f"{IF} Gini is used {where}, whatever `impurity` is. "
            "Do `best_split` and both children get `impurity`?",
            when=test,
        )
        for where, test in [
            ("at every node", follows(criterion="gini")),
            ("below the root", follows(forgetting("criterion"))),
        ]
    ),
    Mistake(
        IGNORES["max_depth"],
        f"{IF} `max_depth` never stops a node. Does each child get a `depth` one more than its "
        "parent's, and does `must_stop` get both `depth` and `max_depth`?",
        when=follows(max_depth=None),
    ),
    *(
        Mistake(
            "wrong-depth-step",
            f"{IF} `depth` goes up by {left} for a left child, and by {right} for a right child. "
            "How far below its parent is each of them?",
            when=follows(stepping(left, right)),
        )
        for left, right in [(1, 2), (1, 0), (0, 1), (2, 2)]
    ),
    *(
        Mistake(
            kind,
            f"{IF} `max_depth` stops growth one level {time}. The root has depth 0. "
            "At which depth must a node be a leaf?",
            when=limit_moved(levels),
        )
        for kind, time, levels in [
            ("limit-off-by-one", "early", -1),
            (IGNORES["max_depth"], "late", 1),
        ]
    ),
    Mistake(
        IGNORES["min_samples_split"],
        f"{IF} `min_samples_split` never stops a node. Does `must_stop` get it?",
        when=follows(min_samples_split=2),
    ),
    Mistake(
        IGNORES["max_features"],
        "Below the root, your trees always take the best of all the columns, whatever "
        "`max_features` is. Does `best_split` get its columns from "
        "`pick_columns(X, max_features)`, and do the children get `max_features` too?",
        when=follows(forgetting("max_features")),
    ),
    Mistake(
        "columns-drawn-once",
        f"{IF} one choice of columns serves the whole tree. With `max_features`, each node "
        "should make a draw of its own.",
        when=drawn_once,
    ),
    Mistake(
        "nothing-to-split",
        "Your function is right when I move equal values a little apart, but not on this input. "
        "What does `best_split` give when no threshold can part the rows, and what should such a "
        "node become?",
        probe=moved_apart,
    ),
]


def classifier_cases(rng: np.random.Generator) -> Iterator[Case]:
    """Each has four columns, so that using a tree or rows from the notebook raises no error."""
    for X, y, settings in tables(rng):
        X = np.pad(X, [(0, 0), (0, 4 - X.shape[1])])
        yield Case(X, y, np.vstack([X[::-1], X[:1] + 0.5]), **settings)
    flowers = iris.iloc[::-15]
    yield Case(flowers.iloc[:, :4], flowers["species"], iris.iloc[::30, :4])
    X, y = copies(32, 4)
    yield Case(X, y, X[:2], criterion="entropy", max_features=1)


def fit_and_predict(tree_class: type, X: Any, y: Any, new_rows: Any, **settings: Any) -> Any:
    """Both methods are called twice, since the first call must leave nothing behind."""
    tree = tree_class(**settings).fit(X[:1], y[:1]).fit(X, y)
    tree.predict(new_rows[:1])
    return SimpleNamespace(root=tree.root, predicted=tree.predict(new_rows))


def child_for(node: Any, row: np.ndarray) -> Any:
    return node.left if row[node.feature] <= node.threshold else node.right


def leaf_of(node: Any, row: np.ndarray) -> Any:
    while node.feature is not None:
        node = child_for(node, row)
    return node


@dataclass(kw_only=True)
class Classifier(Grow):
    """A class whose `fit` keeps a right tree as `root`, and whose `predict` uses that tree."""

    via: Callable | None = fit_and_predict
    otherwise: str = (
        "Your classifier is not right for this input. I fitted it to the first row, then fitted "
        "it again to all the rows, and called `predict` twice."
    )

    def flaw(self, result: Any, case: Case) -> str | None:
        X, y, new_rows = case.args
        if flaw := tree_flaw(result.root, place_of(X, y, **case.keywords)):
            return flaw
        labels = [leaf_of(result.root, row).label for row in np.asarray(new_rows)]
        if same(result.predicted, labels):
            return None
        return f"A second predict gave: {brief(result.predicted)}\nYour tree says: {brief(labels)}"


def ignoring(*names: str) -> Callable:
    """For a Mistake's `when`: whether `fit` is right but for these settings."""
    fixed = {name: DEFAULTS[name] for name in names}
    return lambda result, X, y, new_rows, **settings: (
        not tree_flaw(result.root, place_of(X, y, **settings | fixed))
    )


def kept_as(names: tuple[str, ...]) -> str:
    return " and ".join(f"`self.{name.replace('criterion', 'impurity')}`" for name in names)


CLASSIFIER_MISTAKES = [
    *(
        Mistake(
            IGNORES[names[0]] if len(names) == 1 else "ignores-settings",
            f"{IF} `grow` uses its own default in place of {kept_as(names)}. "
            "Which settings does `fit` hand to it, and in which order?",
            when=ignoring(*names),
        )
        for count in range(len(DEFAULTS))
        for names in combinations(DEFAULTS, count + 1)
    ),
    Mistake(
        "reads-notebook",
        "Your tree holds species of iris, whatever labels I fit it to. Names such as `y_train` "
        "and `root` belong to the notebook. Which rows and labels was `fit` given?",
        when=lambda result, *args, **settings: result.root.label in set(iris["species"]),
    ),
    Mistake(
        "wrong-predict-method",
        "`fit` grew a right tree every time, but the `predict` method does not give that tree's "
        "labels for the rows. Does it return what your function `predict` gives for `self.root` "
        "and `X`?",
        when=ignoring(),
    ),
]
