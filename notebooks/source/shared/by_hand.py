"""Slips of typing an entropy or a gain into a cell, which several lessons look for."""

from collections import Counter
from itertools import product
from math import log2, log10
from typing import Any

import numpy as np

from dtlearn.checks import Mistake, gain_of
from dtlearn.model import entropy
from dtlearn.teach import sums
from dtlearn.teach.families import describe


def shares(labels: list) -> list[float]:
    return [count / len(labels) for count in Counter(labels).values()]


def mixed_signs(labels: list) -> list[Mistake]:
    """The sums in which some terms, but not all, have lost their minus sign."""
    terms = [-p * log2(p) for p in shares(labels)]
    message = (
        "{answer} is what you get when only some terms have their minus sign. Each class adds "
        "`-p * log2(p)`, which is above zero: work out your terms one at a time."
    )
    mixed = [signs for signs in product([1, -1], repeat=len(terms)) if len(set(signs)) > 1]
    in_base_10 = entropy(labels) * log10(2)  # the likelier slip, where the two look alike
    return [
        Mistake("minus-dropped", message, like=total)
        for total in np.dot(mixed, terms)
        if abs(total - in_base_10) > 0.002
    ]


def gain_by_hand(values: Any, labels: Any, *more: Mistake, root: Any = None) -> dict[str, Any]:
    """`gain_of`, with `more` and the slips of typing the last step."""
    usual, before = gain_of(values, labels, root=root), entropy(labels)
    terms = weighted_terms(values, labels)
    nothing_taken = Mistake(
        "parent-for-gain",
        "{answer} is the entropy before the split. The whole remainder has still to come off it. "
        "If you typed the remainder as a sum, is it in brackets?",
        like=before,
    )
    no_brackets = [
        Mistake(
            "brackets-dropped",
            "{answer} takes one branch's term away and adds the rest. `a - b + c` is not "
            "`a - (b + c)`: is your remainder in brackets?",
            like=before - term + rest,
        )
        for term in terms
        if term and (rest := sum(terms) - term) and not np.isclose(term, rest)
    ]
    return usual | {"mistakes": [*usual["mistakes"], nothing_taken, *no_brackets, *more]}


def weighted_terms(values: Any, labels: Any) -> list[float]:
    branches = describe(values, labels)[0]
    return [sum(counts) / len(labels) * sums.impurity(counts) for counts in branches]
