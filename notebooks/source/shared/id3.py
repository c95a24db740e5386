"""The exercises whose answer is `id3(table, features, target)`, in lessons 04 and 09."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from dtlearn.checks import Case, Function, Mistake
from dtlearn.tables import load

from .by_hand import bits, shares
from .trees import Place, Question, Seen, first_departure, read_dict

VALUES = {
    "Colour": ["red", "blue", "green"],
    "Size": ["big", "small", "tiny"],
    "Brand": ["x", "y", "z"],
    "Shape": ["round", "flat", "long"],
    "Lid": ["on", "off", "loose"],
}
# A row is a digit for each feature, then its label. Each split costs a student's function some
# milliseconds, so these are about the smallest tables that tell the near misses apart.
TABLES = {
    "one label": "00a 11a",
    "one split": "00a 01b",
    "a useless feature": "00a 01a 10b 11b",
    "zero gain": "00a 01b 10b 11a",
    "no features left": "00c 00b 00e 00a 00b 00d 01f 01f 01f 01g 10h 10h 11h 11h",
    "gain ratio differs": "00a 00b 01a 12b",
    "Gini differs": "01a 01a 10b 11a 11c 11c 11c",
    "weights matter": "00a 00a 01b 11a",
}
NEAR_TIE = "00b 00b 01a 01b 02b 02b 02b 02b 11b 12a"  # The two gains differ by 0.002.


def case_of(rows: Iterable[Sequence]) -> Case:
    *columns, labels = zip(*rows, strict=True)
    table = {
        name: [VALUES[name][int(digit)] for digit in digits]
        for name, digits in zip(VALUES, columns, strict=False)
    }
    return Case(pd.DataFrame(table | {"Label": labels}), list(table), "Label")


def random_case(rng: np.random.Generator, rows: int, widths: list[int], labels: str) -> Case:
    """`widths` holds each feature's number of values."""
    return case_of([*rng.integers(widths), labels[rng.integers(len(labels))]] for _ in range(rows))


def category_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield from (case_of(rows.split()) for rows in TABLES.values())
    table, features, target = case_of(["000a", "001a", "010a", "100a", "110a", "111b"]).args
    yield Case(table.iloc[:, ::-1].assign(Name=list("pqrstu")), features, target)
    table, _, target = case_of(["00a", "01b", "10a", "11c"]).args  # One name is part of the other.
    yield Case(table.rename(columns={"Size": "Colour name"}), ["Colour", "Colour name"], target)
    table, features, target = case_of(NEAR_TIE.split()).args
    yield from (Case(table, order, target) for order in (features, features[::-1]))
    days = load("baseball")
    yield Case(days, list(days.columns[:-1]), days.columns[-1])
    yield random_case(rng, 10, [2, 2, 3, 2], "abc")
    yield random_case(rng, 10, [2, 2, 2, 2, 2], "ab")


class Rules(Place):
    """ID3, with gains in plain Python, which on so few rows is much faster than the model's."""

    def gains(self) -> dict[Question, float]:
        return {(name, None): self.score(name) for name in self.columns}

    def score(self, name: str) -> float:
        return self.gain(name)

    def gain(self, name: str, impurity: Callable = bits) -> float:
        remainder = sum(len(part) * impurity(part) for part in self.parts(name)) / len(self.labels)
        return impurity(self.labels) - remainder

    def parts(self, name: str) -> list[np.ndarray]:
        return [self.labels[self.columns[name] == value] for value in set(self.columns[name])]

    def root(self) -> Self:
        return self.parent.root() if self.parent else self


def place_of(table: pd.DataFrame, features: list[str], target: str, rules: type = Rules) -> Rules:
    return rules({name: table[name].to_numpy() for name in features}, table[target].to_numpy())


def follows(rules: type[Place]) -> Callable[..., bool]:
    """For a Mistake's `when`: whether a tree is one that these changed rules grow."""
    return lambda tree, *args: not first_departure(tree, read_dict, place_of(*args, rules))


def changed(**methods: Callable) -> type[Rules]:
    """A subclass of Rules, for a change that takes one line."""
    return type("Changed", (Rules,), methods)


# Wrong ways to choose a feature. Each score takes the place and a feature's name.

SCORES: list[tuple[str, str, Callable]] = [
    (
        "lowest-gain",
        "with the lowest gain. Which end of the ranking leaves the labels least mixed?",
        lambda at, name: -at.gain(name),
    ),
    (
        "ratio-for-gain",
        "with the highest gain ratio. ID3 compares the gains themselves.",
        lambda at, name: at.gain(name) / (bits(at.columns[name]) or 1),
    ),
    (
        "gini-for-entropy",
        "that lowers Gini impurity most. Which impurity does information gain use?",
        lambda at, name: at.gain(name, lambda part: 1 - sum(p * p for p in shares(part))),
    ),
    (
        "unweighted-mean",
        "that is best if all its branches count equally. How much should each branch weigh?",
        lambda at, name: -np.mean([bits(part) for part in at.parts(name)]),
    ),
    (
        "compares-names",
        "whose name comes last in the alphabet. What does `max` need in order to compare gains?",
        lambda at, name: sorted(at.columns).index(name),
    ),
    (
        "first-feature",
        "that comes first in the list. Print the gains. Do they differ, and are all compared?",
        lambda at, name: -list(at.columns).index(name),
    ),
    (
        "last-feature",
        "that comes last in the list. Does it remember the gains of the earlier ones?",
        lambda at, name: list(at.columns).index(name),
    ),
]


def wrong_choices(proof: Callable[[type[Rules]], Callable]) -> list[Mistake]:
    """`proof(rules)` tests whether a result is one that those rules give."""
    return [
        Mistake(kind, f"Your function picks the feature {words}", when=proof(changed(score=score)))
        for kind, words, score in SCORES
    ]


def offered_columns(table: pd.DataFrame, features: list[str], target: str) -> Case:
    return Case(table[[*features, target]], features, target)


OTHER_COLUMNS = Mistake(
    "ignores-features",
    "Your function is right when the table holds only the columns in `features`, and then "
    "`target`. A table can have other columns, in any order. Which names should you go by?",
    probe=offered_columns,
)


# Wrong ways to grow


class SplitsPureNodes(Rules):
    def reason_to_stop(self) -> None:
        return None

    def can_split(self) -> bool:
        return len(set(self.labels)) > 1 and super().can_split()


class SameRows(Rules):
    def below(self, node: Seen, branch: Any) -> Self:
        columns = {name: column for name, column in self.columns.items() if name != node.feature}
        return replace(self, columns=columns)


class DropsFirstFeature(Rules):
    def below(self, node: Seen, branch: Any) -> Self:
        rows = self.columns[node.feature] == branch
        columns = {name: column[rows] for name, column in list(self.columns.items())[1:]}
        return replace(self, columns=columns, labels=self.labels[rows])


@dataclass
class SharedList(Rules):
    """A tree's branches are walked in the order in which they were grown."""

    used: set[str] = field(default_factory=set)

    def below(self, node: Seen, branch: Any) -> Self:
        self.used.add(node.feature)
        child = super().below(node, branch)
        return replace(
            child, columns={k: v for k, v in child.columns.items() if k not in self.used}
        )


def stopping(test: Callable[[Rules], Any]) -> type[Rules]:
    """Rules with one more reason to stop."""
    return changed(reason_to_stop=lambda at: "it stops" if test(at) else Rules.reason_to_stop(at))


def splitting_to(depth: int) -> type[Rules]:
    """Rules that stop at this depth, and may split a pure node above it."""

    class Shallow(SplitsPureNodes):
        def reason_to_stop(self) -> Any:
            return len(self.path) == depth

    return Shallow


def inheriting(source: Callable[[Rules], Rules], if_pure: bool) -> type[Rules]:
    """With no features left, a leaf takes the majority of another node."""

    def majorities(at: Rules) -> set[Any]:
        inherits = not at.columns and (if_pure or len(set(at.labels)) > 1)
        return Rules.majorities(source(at) if inherits else at)

    return changed(majorities=majorities)


def rarest(labels: np.ndarray) -> set[Any]:
    counts = Counter(labels)
    return {label for label in counts if counts[label] == min(counts.values())}


def labelled(words: str, pick: Callable[[np.ndarray], set]) -> Mistake:
    return Mistake(
        "wrong-majority",
        f"Your splits are right, but each leaf has {words}. When no features are left, a leaf's "
        "rows can have different labels. Which one should it take?",
        when=follows(changed(majorities=lambda at: pick(at.labels))),
    )


def one_branch_each(tree: Any, place: Rules) -> bool:
    node = read_dict(tree)
    if node.feature is None:
        return not first_departure(tree, read_dict, place)
    ((value, child),) = node.children.items()
    right = not place.reason_to_stop() and (node.feature, None) in place.best()
    return right and one_branch_each(child, place.below(node, value))


def with_names(tree: Any, table: pd.DataFrame) -> Any:
    """From {value: subtree} to {feature: {value: subtree}}. No two columns share a value."""
    if not isinstance(tree, dict):
        return tree
    (feature,) = (name for name in table if tree.keys() <= set(table[name]))
    return {feature: {value: with_names(child, table) for value, child in tree.items()}}


def read_series(node: Any) -> Seen:
    return read_dict(node.iloc[0] if isinstance(node, pd.Series) else node)


def needing_both_rules(place: Rules) -> Any:
    if len(set(place.labels)) == 1 and not place.columns:
        return place.labels[0]
    node = Seen(feature=max(place.columns, key=lambda name: round(place.gain(name), 9)))
    values = set(place.columns[node.feature])
    return {node.feature: {v: needing_both_rules(place.below(node, v)) for v in values}}


def without_clashes(table: pd.DataFrame, features: list[str], target: str) -> Case:
    return Case(table.drop_duplicates(features), features, target)


MISTAKES = [
    *wrong_choices(follows),
    Mistake(
        "ranks-once",
        "Your trees are what you get if the features are ranked once, on all the rows. Each "
        "branch is a smaller table, with its own gains. Which rows should a node's choice use?",
        when=follows(changed(score=lambda at, name: at.root().gain(name))),
    ),
    Mistake(
        "stops-at-zero-gain",
        "Your function makes a leaf where every gain is 0, though a feature still separates the "
        "rows. Two features can matter only together, so our ID3 goes on. When should it stop?",
        when=follows(changed(can_split=lambda at: max(at.gains().values(), default=0) > 1e-9)),
    ),
    Mistake(
        "splits-pure-node",
        "Your trees are right, except that they split rows which all have one label. How do you "
        "test for that, and does the test come before the split?",
        when=follows(SplitsPureNodes),
    ),
    Mistake(
        "needs-both-rules",
        "Your results are what you get if the function stops only when the labels agree and no "
        "features are left as well. How many of the two stopping rules need to hold?",
        like=lambda *args: needing_both_rules(place_of(*args)),
    ),
    Mistake(
        "stops-early",
        "Your function returns the majority label for every table, and never a split. Print "
        "each part of your test for stopping. Which is true when it should not be?",
        when=follows(stopping(lambda at: True)),
    ),
    Mistake(
        "stops-early",
        "Your trees are what you get if the function stops while one feature is left. That "
        "feature can still separate the rows. How short must the list be?",
        when=follows(stopping(lambda at: len(at.columns) < 2)),
    ),
    *(
        Mistake(
            "no-recursion",
            f"Your trees never ask more than {questions} on a path. Each branch needs a whole "
            "tree, however deep. Which function can grow one, and which features does it need?",
            when=follows(splitting_to(depth)),
        )
        for depth, questions in [(1, "one question"), (2, "two questions")]
    ),
    Mistake(
        "ignores-table",
        "Your trees are what you get if every branch is grown from all of its parent's rows. "
        "Which table should the call for one branch be given?",
        when=follows(SameRows),
    ),
    Mistake(
        "wrong-feature-dropped",
        "Your trees are what you get if each split takes the first feature out of the list. "
        "Which feature has just been used?",
        when=follows(DropsFirstFeature),
    ),
    Mistake(
        "shared-feature-list",
        "Your trees are what you get if a feature that one branch uses is lost to all later "
        "branches, as when they share one list. How can each call have a list of its own?",
        when=follows(SharedList),
    ),
    Mistake(
        "one-branch-only",
        "Each of your splits is on the right feature, but has only one branch. Does every value "
        "go into the same dictionary, and do you return only after the loop?",
        when=lambda tree, *args: one_branch_each(tree, place_of(*args)),
    ),
    Mistake(
        "feature-not-named",
        "Your branches are right, but your trees do not say which feature each node asks about. "
        "The form is `{feature: {value: subtree}}`.",
        when=lambda tree, table, *rest: follows(Rules)(with_names(tree, table), table, *rest),
    ),
    Mistake(
        "series-for-label",
        "Your trees are right, except that a leaf is a pandas Series with the label inside it. "
        "How do you take out its first item?",
        when=lambda tree, *args: not first_departure(tree, read_series, place_of(*args)),
    ),
    labelled("the label of its first row", lambda labels: {labels[0]}),
    labelled("the label of its last row", lambda labels: {labels[-1]}),
    labelled("its rarest label", rarest),
    labelled("the label that comes first in the alphabet", lambda labels: {min(labels)}),
    labelled("the label that comes last in the alphabet", lambda labels: {max(labels)}),
    *(
        Mistake(
            "inherited-majority",
            f"When no features are left, your leaf takes the majority of {words}. The leaf still "
            "has rows of its own. Which label is commonest among those?",
            when=follows(inheriting(source, if_pure)),
        )
        for words, source in [("its parent", lambda at: at.parent), ("the whole table", Rules.root)]
        for if_pure in (False, True)
    ),
    Mistake(
        "nothing-to-split",
        "Your function is right on every table once I leave out rows that repeat an earlier row's "
        "features. What does it do with such rows?",
        probe=without_clashes,
    ),
    OTHER_COLUMNS,
]

KINDS = {
    "ratio-for-gain": "Chooses by gain ratio in place of gain",
    "compares-names": "Compares the features' names, not their gains",
    "first-feature": "Always picks the first feature",
    "last-feature": "Always picks the last feature",
    "ignores-features": "Goes by the table's columns, not the names it was given",
    "ranks-once": "Ranks the features once, at the root",
    "needs-both-rules": "Stops only when both stopping rules hold",
    "no-recursion": "Does not go down into the subtrees",
    "ignores-table": "Uses the whole table, not the rows it was given",
    "wrong-feature-dropped": "Takes the wrong feature out of the list",
    "shared-feature-list": "All branches share one list of features",
    "feature-not-named": "A tree without its features' names",
    "series-for-label": "A Series in place of a label",
    "inherited-majority": "A leaf takes the majority of a node above it",
}


@dataclass(kw_only=True)
class Id3(Function):
    cases: Callable[[np.random.Generator], Iterable[Case]] = category_cases
    mistakes: Sequence[Mistake] = tuple(MISTAKES)
    shrink: Sequence[int] = (0,)
    otherwise: str = "Your tree is not one that ID3 grows from this table."

    def flaw(self, result: Any, case: Case) -> str | None:
        return first_departure(result, read_dict, place_of(*case.args))
