"""The exercises whose answer is `id3(table, features, target)`, in lessons 04 and 09."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from dtlearn.checks import Case, Function
from dtlearn.tables import load

from .trees import Place, first_departure, read_dict


def category_cases(rng: np.random.Generator) -> Iterator[Case]:
    days = load("baseball")
    yield Case(days, list(days.columns[:-1]), days.columns[-1])


def place_of(table: pd.DataFrame, features: list[str], target: str, rules: type = Place) -> Place:
    return rules({name: table[name].to_numpy() for name in features}, table[target].to_numpy())


def follows(rules: type[Place]) -> Callable[..., bool]:
    """For a Mistake's `when`: whether a tree is one that these changed rules grow."""
    return lambda tree, *args: not first_departure(tree, read_dict, place_of(*args, rules))


@dataclass(kw_only=True)
class Id3(Function):
    cases: Callable[[np.random.Generator], Iterable[Case]] = category_cases
    otherwise: str = "Your tree is not one that ID3 grows from this table."

    def flaw(self, result: Any, case: Case) -> str | None:
        return first_departure(result, read_dict, place_of(*case.args))
