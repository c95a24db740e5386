"""Slips of typing an entropy or a gain into a cell, which several lessons look for."""

from collections import Counter
from itertools import product
from math import log2
from typing import Any

import numpy as np

from dtlearn.checks import Mistake, gain_of
from dtlearn.model import entropy
from dtlearn.teach import sums
from dtlearn.teach.families import describe, family, worded

FORMULA_SLIPS = ("natural-log", "base-10-log", "one-class-only")


def shares(labels: Any) -> list[float]:
    return [count / len(labels) for count in Counter(labels).values()]


def bits(labels: Any) -> float:
    """Entropy in plain Python, which on a few rows is much quicker than the model's."""
    return -sum(p * log2(p) for p in shares(list(labels)))


def mixed_signs(labels: list) -> list[Mistake]:
    """The sums in which some terms, but not all, have lost their minus sign."""
    terms = [-p * log2(p) for p in shares(labels)]
    message = (
        "{answer} is what you get if only some terms have their minus sign. Each class adds "
        "`-p * log2(p)`, which is above zero: work out your terms one at a time."
    )
    mixed = [signs for signs in product([1, -1], repeat=len(terms)) if len(set(signs)) > 1]
    return [Mistake("minus-dropped", message, like=total) for total in np.dot(mixed, terms)]


def gain_by_hand(values: Any, labels: Any, *more: Mistake, root: Any = None) -> dict[str, Any]:
    """`gain_of`, with `more` and the slips of taking a typed remainder from a given entropy."""
    usual, before = gain_of(values, labels, root=root), entropy(labels)
    terms = weighted_terms(values, labels)
    nothing_taken = Mistake(
        "parent-for-gain",
        "{answer} is what you get if nothing is taken from the entropy before the split. Print "
        "your remainder. If you typed it as a sum, is it in brackets?",
        like=before,
    )
    added = Mistake(
        "minus-dropped",
        "{answer} is what you get if you add the remainder. Should a question raise the entropy, "
        "or lower it?",
        like=before + sum(terms),
    )
    no_brackets = [
        Mistake(
            "brackets-dropped",
            "{answer} is what you get if you subtract one branch's term and add the rest. "
            "`a - b + c` is not `a - (b + c)`: is your remainder in brackets?",
            like=before - term + rest,
        )
        for term in terms
        if term and (rest := sum(terms) - term) and not np.isclose(term, rest)
    ]
    branches, words, _ = describe(values, labels)
    in_branches = []
    for classes in (branches, [counts[::-1] for counts in branches]):
        after = sums.remainder_mistakes(classes)
        in_branches += [(kind, before - after[kind]) for kind in FORMULA_SLIPS]
    typed = [nothing_taken, added, *no_brackets, *worded(in_branches, words)]
    return family(usual["answer"], [*usual["mistakes"], *typed, *more])


def weighted_terms(values: Any, labels: Any) -> list[float]:
    branches = describe(values, labels)[0]
    return [sum(counts) / len(labels) * sums.impurity(counts) for counts in branches]
