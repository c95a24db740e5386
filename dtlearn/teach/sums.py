"""What each slip in a sum comes to, worked out from class counts.

`branches` holds one list of class counts a branch, with the classes in the same order in each.
On some counts a slip gives the right number, or the same number as another slip.
"""

from collections.abc import Sequence
from math import log, log2, log10

import numpy as np

from dtlearn.model.impurity import impurity as model_impurity

Counts = Sequence[int]
Branches = Sequence[Counts]


def impurity(counts: Counts, criterion: str = "entropy") -> float:
    """The entropy or Gini impurity of rows with these class counts."""
    return float(model_impurity(np.array(counts), criterion))


def merged(branches: Branches) -> list[int]:
    """The class counts of the node that was split."""
    return [sum(counts) for counts in zip(*branches, strict=True)]


def sizes(branches: Branches) -> list[int]:
    return [sum(counts) for counts in branches]


def weighted(values: Sequence[float], branches: Branches) -> float:
    """The mean of one value a branch, each weighted by its share of the rows."""
    return float(np.average(values, weights=sizes(branches)))


def remainder(branches: Branches, criterion: str = "entropy") -> float:
    return weighted([impurity(counts, criterion) for counts in branches], branches)


def gain(branches: Branches, criterion: str = "entropy") -> float:
    return impurity(merged(branches), criterion) - remainder(branches, criterion)


def one_class_only(counts: Counts, criterion: str = "entropy") -> list[float]:
    """The impurity with only the first class's term, only the second's, and so on."""
    shares = [count / sum(counts) for count in counts]
    if criterion == "gini":
        return [1 - p**2 for p in shares]
    return [-p * log2(p) if p else 0.0 for p in shares]


def branch_left_out(branches: Branches, criterion: str = "entropy") -> list[float]:
    """The remainder without each branch in turn: weighted over the other rows, and over all."""
    rests = [[*branches[:at], *branches[at + 1 :]] for at in range(len(branches))]
    found = [(remainder(rest, criterion), sum(sizes(rest))) for rest in rests if rest]
    return [x * share for x, rows in found for share in (1, rows / sum(sizes(branches)))]


def impurity_mistakes(counts: Counts, criterion: str = "entropy") -> dict[str, float]:
    right = impurity(counts, criterion)
    first_term = one_class_only(counts, criterion)[0]
    if criterion == "gini":
        return {
            "entropy-for-gini": impurity(counts),
            "one-minus-gini": 1 - right,
            "one-class-only": first_term,
            "counts-for-proportions": 1 - sum(count**2 for count in counts),
        }
    return {
        "natural-log": right * log(2),
        "base-10-log": right * log10(2),
        "minus-dropped": -right,
        "one-class-only": first_term,
        "counts-for-proportions": -sum(count * log2(count) for count in counts if count),
        "logs-unweighted": -sum(log2(count / sum(counts)) for count in counts if count),
        "gini-for-entropy": impurity(counts, "gini"),
    }


def remainder_mistakes(
    branches: Branches, criterion: str = "entropy", root: Counts | None = None
) -> dict[str, float]:
    """`root` is the whole table's class counts, when the node being split is a lower one."""
    right = remainder(branches, criterion)
    impurities = [impurity(counts, criterion) for counts in branches]
    slips = [impurity_mistakes(counts, criterion) for counts in branches]
    wrong = {kind: weighted([slip[kind] for slip in slips], branches) for kind in slips[0]}
    wrong.pop("logs-unweighted", None)
    wrong["unweighted-mean"] = sum(impurities) / len(impurities)
    wrong["unweighted-sum"] = sum(impurities)
    wrong["gain-for-remainder"] = gain(branches, criterion)
    if root:
        wrong["whole-table-weights"] = right * sum(sizes(branches)) / sum(root)
    return wrong


def gain_mistakes(
    branches: Branches, criterion: str = "entropy", root: Counts | None = None
) -> dict[str, float]:
    """A slip in the impurity formula is made at the node and in its branches alike."""
    before, after = impurity(merged(branches), criterion), remainder(branches, criterion)
    slips_before = impurity_mistakes(merged(branches), criterion)
    wrong = {
        kind: slips_before.get(kind, before) - slip_after
        for kind, slip_after in remainder_mistakes(branches, criterion, root).items()
    }
    wrong["remainder-for-gain"] = wrong.pop("gain-for-remainder")
    wrong["subtraction-reversed"] = after - before
    # Made throughout, these two come to the reversed subtraction, so here only the branches slip.
    if criterion == "gini":
        wrong["one-minus-gini"] = before - (1 - after)
    else:
        wrong["minus-dropped"] = before + after
        wrong["feature-entropy"] = impurity(sizes(branches)) - after
    if root:
        wrong["root-impurity"] = impurity(root, criterion) - after
    return wrong


def ratio_mistakes(branches: Branches) -> dict[str, float]:
    top, bottom = gain(branches), impurity(sizes(branches))
    wrong = {
        "gain-for-ratio": top,
        "label-entropy": top / impurity(merged(branches)),
        "natural-log": top / (bottom * log(2)),
        "base-10-log": top / (bottom * log10(2)),
        "minus-dropped": -top / bottom,
        "remainder-for-gain": remainder(branches) / bottom,
    }
    return wrong | ({"ratio-upside-down": bottom / top} if top else {})
