"""Exercises whose answer is a function that grows a whole tree."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from dtlearn.model import entropy, gini
from dtlearn.tutor.calls import Call, Case
from dtlearn.tutor.exercise import Verdict
from dtlearn.tutor.function import Function, nothing_returned
from dtlearn.tutor.mistakes import Mistake
from dtlearn.tutor.trees import Place, first_departure, read_dict, read_node

LIMITS = ("max_depth", "min_samples_split", "impurity")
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


def category_cases(rng: np.random.Generator) -> Iterator[Case]:
    """Cases for `id3(table, features, target)`."""
    names = np.array([["", "red", "blue", "green"], ["", "big", "small", "tiny"], ["", *"xyz"]])
    larger = rng.integers(1, 3, (10, 3)), rng.choice(list("ab"), 10)
    for X, y in [*small_tables(), larger]:
        features = ["Colour", "Size", "Brand"][: X.shape[1]]
        table = {name: names[i][X[:, i].astype(int)] for i, name in enumerate(features)}
        yield Case(pd.DataFrame(table | {"Label": y}), features, "Label")


def threshold_cases(rng: np.random.Generator, limits: Sequence[str] = LIMITS) -> Iterator[Case]:
    """Cases for `grow(X, y)`, with each of `limits` given by keyword in some of them."""
    tables = list(small_tables())
    yield from (Case(X, y) for X, y in tables)
    larger = [(rng.integers(0, 9, (14, 3)) * 0.5, rng.choice(list("abc"), 14)) for _ in range(2)]
    yield Case(*larger[0])
    if "max_depth" in limits:
        yield Case(*tables[1], max_depth=1)
        yield Case(*tables[5], max_depth=1)
        yield Case(np.arange(1.0, 7)[:, None], np.array(list("abbccd")), max_depth=2)
        yield Case(*larger[1], max_depth=3)
    if "min_samples_split" in limits:
        yield Case(*tables[1], min_samples_split=3)
        yield Case(*tables[5], min_samples_split=5)
    if "impurity" in limits:
        # The two impurities agree at the root and differ below it.
        X, y = np.arange(1.0, 13)[:, None], np.array(list("abcaac" + "dddddd"))
        yield from (Case(X, y, impurity=impurity) for impurity in (gini, entropy))


def inseparable(call: Call) -> bool:
    """Whether a call crashed on a table in which equal rows have different labels."""
    first, second = call.args[:2]
    is_table = isinstance(first, pd.DataFrame)
    X, y = (first[second].to_numpy(), first[call.args[2]]) if is_table else (first, second)
    rows = list(map(tuple, X))
    return call.error is not None and len(set(rows)) < len(set(zip(rows, y, strict=True)))


NOTHING_TO_SPLIT = Mistake(
    "nothing-to-split",
    "Your function fails when rows have the same features but different labels. No split can "
    "part them: one branch would get every row. What should such a node become?",
    when=inseparable,
)
DEPTH_AND_NONE = Mistake(
    "depth-compared-with-none",
    "Your function compares a number with None. `max_depth=None` means no limit: "
    "what should you test before you compare the depth with it?",
    when=lambda call: (
        "not supported between" in str(call.error)
        and all(word in str(call.error) for word in ("'int'", "'NoneType'"))
    ),
)


@dataclass(kw_only=True)
class Id3(Function):
    """`id3(table, features, target)` returns a label, or {feature: {value: subtree}}."""

    cases: Callable[[np.random.Generator], Iterable[Case]] = category_cases

    def __post_init__(self) -> None:
        self.mistakes = [*self.mistakes, NOTHING_TO_SPLIT]

    def compare(self, call: Call) -> Verdict | None:
        if call.result is None:
            return nothing_returned(call)
        table, features, target = call.args
        place = Place({name: table[name].to_numpy() for name in features}, table[target].to_numpy())
        return first_departure(call.result, read_dict, place)

    def kinds(self) -> set[str]:
        own = "splits-pure-node stops-at-zero-gain not-best-split wrong-majority missing-branch"
        return super().kinds() | set(own.split())


@dataclass(kw_only=True)
class Grow(Function):
    """`grow(X, y, ...)` returns a node with feature, threshold, left, right and label.

    `limits` are the keywords that it takes, and `criterion` is what it uses unless told otherwise.
    """

    cases: Any = None
    limits: Sequence[str] = LIMITS
    criterion: str = "gini"

    def __post_init__(self) -> None:
        self.cases = self.cases or (lambda rng: threshold_cases(rng, self.limits))
        depth = [DEPTH_AND_NONE] if "max_depth" in self.limits else []
        self.mistakes = [*self.mistakes, *depth, NOTHING_TO_SPLIT]

    def compare(self, call: Call) -> Verdict | None:
        if call.result is None:
            return nothing_returned(call)
        (X, y), limits = call.args, dict(call.case.keywords)
        criterion = limits.pop("impurity").__name__ if "impurity" in limits else self.criterion
        place = Place(dict(enumerate(X.T)), y, criterion, **limits)
        return first_departure(call.result, read_node, place)

    def kinds(self) -> set[str]:
        own = "splits-pure-node stops-at-zero-gain not-best-split wrong-majority value-for-midpoint"
        by_limit = {
            "max_depth": {"ignores-max-depth", "one-depth-counter"},
            "min_samples_split": {"ignores-min-samples-split"},
            "impurity": {"ignores-impurity"},
        }
        return super().kinds().union(own.split(), *(by_limit[limit] for limit in self.limits))
