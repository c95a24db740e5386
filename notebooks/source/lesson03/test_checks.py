from collections import Counter
from math import e, log2

import numpy as np
import pandas as pd

from tests.tutor import paper
from tests.tutor.kit import LessonTests, Sample

OUTLOOK = [[3, 2], [0, 4], [2, 3]]
BEFORE, SUNNY = paper.H([5, 9]), paper.H([3, 2])
HIGH, NORMAL, MILD, COOL = map(paper.H, [[4, 3], [1, 6], [2, 4], [1, 3]])
AT_ROOT = {"parent-for-gain": BEFORE, "earlier-remainder": 0.048}

WEIGHT, LOOP = "len(branch) / len(labels)", "split_labels(values, labels).values()"
LAST_STEP = "entropy(labels) - remainder"


def mutual_information(measure):
    def gain(values, labels):
        columns = values, labels, zip(values, labels, strict=True)
        first, second, both = (measure(list(Counter(column).values())) for column in columns)
        return first + second - both

    return gain


def from_crosstab(feature, target, criterion="entropy"):
    counts = pd.crosstab(np.array(feature), np.array(target)).to_numpy().tolist()
    return paper.gain(counts, criterion)["right"]


def with_masks(*lines):
    return "\n    ".join(
        [
            "def information_gain(values, labels):",
            *lines,
            "parts = [labels[values == value] for value in set(values)]",
            "return entropy(labels) - sum(len(p) * entropy(p) for p in parts) / len(labels)",
        ]
    )


def any_columns(rng):
    rows = rng.integers(1, 60)
    names = [list("pqrstu"), [5, -1, 0, 3, 8, 2]][rng.integers(2)]
    columns = [rng.choice(names[: rng.integers(1, 7)], rows).tolist() for _ in range(2)]
    index = rng.permutation(rows) + 3
    return [pd.Series(column, index) for column in columns] if rng.random() < 0.3 else columns


GAIN_FUNCTION = {
    "right": mutual_information(paper.H),
    "right with pandas": from_crosstab,
    "right with NumPy": with_masks("values, labels = np.array(values), np.array(labels)").replace(
        "def ", "import numpy as np\ndef "
    ),
    "right one branch at a time": (
        "* entropy(branch)",
        "* (entropy(labels) - entropy(branch))",
        LAST_STEP,
        "remainder",
    ),
    "unweighted-mean": (WEIGHT, "1 / len(set(values))"),
    "unweighted-mean after the weights": (LAST_STEP, f"{LAST_STEP} / len(set(values))"),
    "unweighted-sum": (WEIGHT, "1"),
    "counts-for-proportions": (WEIGHT, "len(branch)"),
    "whole-table-weights": (WEIGHT, "len(branch) / 14"),
    "wrong-total branches": (WEIGHT, "len(branch) / len(set(values))"),
    "wrong-total upside down": (WEIGHT, "len(labels) / len(branch)"),
    "wrong-total one row": (WEIGHT, "1 / len(labels)"),
    "remainder-for-gain": (LAST_STEP, "remainder"),
    "subtraction-reversed": (LAST_STEP, "remainder - entropy(labels)"),
    "minus-dropped": ("+=", "-="),
    "parent-for-gain": ("remainder +=", "remainder +"),
    "parent-for-each-branch": ("+=", "+= entropy(labels) -", LAST_STEP, "remainder"),
    "feature-entropy": ("entropy(labels)", "entropy(values)"),
    "arguments-swapped": (LOOP, "split_labels(labels, values).values()"),
    "loops-over-keys": (".values()", ""),
    "counts-as-labels": ("entropy(branch)", "entropy([branch.count(c) for c in set(branch)])"),
    "natural-log": mutual_information(lambda counts: paper.H(counts, e)),
    "base-10-log": mutual_information(lambda counts: paper.H(counts, 10)),
    "gini-for-entropy": lambda values, labels: from_crosstab(values, labels, "gini"),
    "root-impurity": ("entropy(labels)", "before"),
    "root-impurity typed in": ("entropy(labels)", "0.940"),
    "one-branch-only first": ("    return", "        return"),
    "one-branch-only last": ("+=", "="),
    "two-classes-only": (
        "entropy(branch)",
        'entropy(branch.count("Yes") * ["Yes"] + branch.count("No") * ["No"] or ["No"])',
    ),
    "two-branches-only": (LOOP, f"list({LOOP})[:2]"),
    "wrong-container with masks": with_masks(),
    "wrong-container with positions": (
        "split_labels(values,",
        "split_labels([values[i] for i in range(len(values))],",
    ),
    "reads-notebook": (LOOP, "split_labels(values, play).values()"),
    "rounded-early": (LAST_STEP, f"round({LAST_STEP}, 3)"),
    "hard-coded": lambda values, labels: 0.247,
    "no-value-yet": ("remainder = 0", ""),
    "prints-not-returns": (f"return {LAST_STEP}", f"print({LAST_STEP})"),
    "exception over items": (".values()", ".items()"),
    "other with two slips": (WEIGHT, "1", LAST_STEP, "remainder"),
    "other as a ratio": (LAST_STEP, f"({LAST_STEP}) / (entropy(values) or 1)"),
    "other without small branches": ("* entropy(branch)", "* entropy(branch) * (len(branch) > 2)"),
}


class TestChecks(LessonTests):
    lesson = "03"
    samples = {
        "gain-function": Sample(any_columns, lambda gain, *columns: round(gain(*columns), 9))
    }
    answers = {
        "gain-sunny-entropy": paper.impurity([3, 2], feature=[5, 4, 5])
        | {
            "right cut short": 0.970,
            "whole-table-proportions": 2 / 14 * log2(7) + 3 / 14 * log2(14 / 3),
            "root-impurity": 0.940,
            "minus-dropped once": -2 / 5 * log2(2 / 5) + 3 / 5 * log2(3 / 5),
            "counts-as-labels": 1.0,
            "wrong-branch": 0.811,
            "weighted-branch": 5 / 14 * SUNNY,
            "other zero": 0,
        },
        "remainder-outlook": paper.remainder(OUTLOOK)
        | {
            "right rounded": 0.694,
            "wrong-total": 2 / 9 * SUNNY + 3 / 9 * SUNNY,
            "branch-left-out Rain": 5 / 14 * SUNNY,
            "one-class-only is the same number": 5 / 14 * SUNNY,
            "branch-left-out Overcast, with weights out of 10": SUNNY,
            "pure-is-one": 10 / 14 * SUNNY + 4 / 14,
            "swapped-mix-differs": 5 / 14 * SUNNY + 5 / 14 * (1 - SUNNY),
            "counts-for-proportions as weights": 10 * SUNNY,
            "earlier-remainder": 0.892,
        },
        "gain-outlook": paper.gain(OUTLOOK)
        | AT_ROOT
        | {
            "right cut short": 0.246,
            "counts-as-labels": BEFORE - 1,
            "feature-entropy in place of the labels": 1.577,
            "pure-is-one": BEFORE - 10 / 14 * SUNNY - 4 / 14,
        },
        "gain-humidity": paper.gain([[4, 3], [1, 6]])
        | AT_ROOT
        | {
            "right cut short": 0.151,
            "earlier-remainder Outlook": 0.2467,
            "brackets-dropped": BEFORE - HIGH / 2 + NORMAL / 2,
            "counts-as-labels": BEFORE - 1,
            "natural-log in the branches": BEFORE - (paper.H([4, 3], e) + paper.H([1, 6], e)) / 2,
        },
        "gain-temperature": paper.gain([[2, 2], [2, 4], [1, 3]])
        | AT_ROOT
        | {
            "right rounded": 0.029,
            "brackets-dropped": BEFORE - 4 / 14 + 6 / 14 * MILD + 4 / 14 * COOL,
            "counts-as-labels": BEFORE - 10 / 14,
        },
        "gain-choose-root": {
            "right": " outlook",
            "lowest-gain": "Temperature",
            "not-best-split": "Humidity",
            "not-best-split Wind": "Wind",
            "not-a-choice": "Sunny",
        },
        "gain-less-pure-children": {
            "right": "hot, high",
            "purity-reversed": ["Normal", "Mild", "Cool"],
            "every-child-purer": [],
            "even-mix-only": ["Hot"],
            "not-a-choice": ["High", "Hot", "Strong"],
            "other": ["High", "Hot", "Mild"],
        },
        "gain-function": GAIN_FUNCTION,
    }
