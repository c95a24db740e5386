"""The kinds of mistake that the tutor can name, and how an exercise says it knows one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

KINDS = {
    # In a sum
    "natural-log": "Natural logarithm in place of base 2",
    "base-10-log": "Base-10 logarithm in place of base 2",
    "minus-dropped": "Minus sign dropped",
    "one-class-only": "One class's term only",
    "counts-for-proportions": "Counts in place of proportions",
    "logs-unweighted": "Logarithms added without their proportions",
    "feature-entropy": "Entropy of the feature, not of the labels",
    "label-entropy": "Entropy of the labels, not of the branch sizes",
    "gini-for-entropy": "Gini in place of entropy",
    "entropy-for-gini": "Entropy in place of Gini",
    "one-minus-gini": "1 minus Gini",
    "unweighted-mean": "Branches averaged without weights",
    "unweighted-sum": "Branches added without weights",
    "whole-table-weights": "Weights over the whole table, not this node",
    "remainder-for-gain": "Remainder given as the gain",
    "gain-for-remainder": "Gain given as the remainder",
    "subtraction-reversed": "Subtraction reversed",
    "root-impurity": "The root's impurity used at a lower node",
    "gain-for-ratio": "Gain given as the gain ratio",
    "ratio-upside-down": "Gain ratio upside down",
    "too-few-digits": "Too few digits to judge",
    "rounded-early": "Rounded too early",
    "percentage": "A percentage in place of a proportion",
    # In code
    "empty-class": "Fails on a class with no rows",
    "not-finite": "Gives NaN or infinity",
    "epsilon": "Adds an epsilon, so a pure node is not 0",
    "two-classes-only": "Handles two classes only",
    "integer-labels-only": "Handles only the labels 0 to k-1",
    "hard-coded": "Ignores its input",
    "prints-not-returns": "Prints and does not return",
    "no-return": "Returns nothing",
    "changes-input": "Changes its input",
    "no-base-case": "Recursion that never stops",
    "endless-loop": "A loop that never ends",
    "exception": "Stops with an error",
    "wrong-type": "The wrong type of answer",
    "wrong-arguments": "Takes the wrong arguments",
    "scores-training-rows": "Scores on the training rows",
    # In a tree
    "strict-less-than": "< in place of <=",
    "value-for-midpoint": "A data value in place of the midpoint",
    "not-midpoint": "A threshold that is not a midpoint",
    "sides-swapped": "Left and right swapped",
    "splits-pure-node": "Keeps splitting a pure node",
    "stops-at-zero-gain": "Stops at zero gain",
    "stops-early": "Makes a leaf of a node that can still be split",
    "empty-side": "Splits with an empty side",
    "nothing-to-split": "Fails when no feature separates the rows",
    "missing-branch": "A value has no branch",
    "feature-reused": "Asks about a feature that is not on offer",
    "not-best-split": "Not the best split",
    "wrong-majority": "A leaf's label is not the majority",
    "depth-compared-with-none": "Compares the depth with None",
    "one-depth-counter": "One depth counter for all branches",
    "limit-off-by-one": "A limit stops growth one step early",
    "ignores-max-depth": "Grows past max_depth",
    "ignores-min-samples-split": "Splits a node smaller than min_samples_split",
    "ignores-impurity": "Does not use the impurity it was given",
}


def declare(kind: str, description: str) -> str:
    """Add a lesson's own kind of mistake to KINDS."""
    KINDS.setdefault(kind, description)
    return kind


@dataclass(frozen=True)
class Mistake:
    """A slip, what to say about it, and how to recognise it.

    `like` is the wrong value, or a function with this fault. `when` is a test of the answer, or of
    each failing call of a function. In the message, {answer} stands for the student's value.
    """

    kind: str
    message: str
    like: Any = None
    when: Callable[[Any], Any] | None = None

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise ValueError(f"Unknown kind of mistake {self.kind!r}: add it with declare().")
