"""How names, numbers and branches are written, so that every output says them the same way."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from dtlearn.model import LEFT, MISSING, PRESENT, Group, Node, Tree
from dtlearn.tables.messages import plural as plural  # the reports count things this way too

CLASSES_LISTED = 6


def name(value: Any) -> str:
    """A feature, value or label as typed. Only what cannot be seen is spelled out."""
    spelled = re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", lambda c: repr(c[0])[1:-1], str(value))
    return spelled if spelled.strip() else f'"{spelled}"'


def decimals(value: float) -> str:
    """Three decimals, and never -0.000."""
    return f"{value:z.3f}"


def amount(value: float) -> str:
    """A number in the label's own unit, which may be tiny or huge."""
    return decimals(value) if value == 0 or 0.1 <= abs(value) < 1e12 else f"{value:.4g}"


def measured(value: float, node: Any) -> str:
    """An impurity or a gain at this node or split."""
    return decimals(value) if node.counts else amount(value)


def prediction(node: Any) -> str:
    """What a node predicts."""
    return name(node.label) if node.counts else amount(node.label)


def holding(node: Any) -> str:
    """A node's labels: "5 No, 9 Yes" or "14 rows, mean 2.500"."""
    return (
        tally(node.counts)
        if node.counts
        else f"{plural(node.size, 'row')}, mean {prediction(node)}"
    )


def listing(names: list[str]) -> str:
    """Several names with commas between. A name with a comma of its own gets quotes."""
    return ", ".join(f'"{each}"' if "," in each and names[1:] else each for each in names)


def among(branch: Any) -> str:
    """A branch's categories: "= Sunny" or "in {Rain, Sunny}"."""
    values = list(branch) if isinstance(branch, Group) else [branch]
    named = [name(value) for value in values if value is not MISSING]
    said = f"= {named[0]}" if len(named) == 1 else f"in {{{listing(named)}}}"
    return said + " or missing" * (len(named) < len(values))


def exact(value: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(float(value)).removesuffix(".0")


def cut(true: float, nearby: Sequence[float]) -> str:
    """A threshold: exact if that is short, else rounded, but never past a `nearby` value."""
    if len(exact(true)) <= 10:
        return exact(true)
    for digits in range(6, 17):
        rounded = float(f"{true:.{digits}g}")
        if all((x <= rounded) == (x <= true) for x in nearby):
            return exact(rounded)
    return exact(true)


def threshold(split: Any, *values: float) -> str:
    """A node's or a split's threshold, true for every training row and for these values."""
    return (
        cut(split.threshold, [*split.between, *values]) if split.between else exact(split.threshold)
    )


def answer(split: Any, branch: Any) -> str:
    """What the rows down one branch have in common: "= Sunny", "<= 2.45", "is missing"."""
    if branch is MISSING:
        return "is missing"
    if split.kind == "category":
        return among(branch)
    if branch == PRESENT:
        return "is not missing"
    sign = "<=" if branch == LEFT else ">"
    return f"{sign} {threshold(split)}" + (" or missing" if split.missing == branch else "")


def condition(split: Any, branch: Any) -> str:
    """The same with its feature: "Outlook = Sunny"."""
    return f"{name(split.feature)} {answer(split, branch)}"


def commonest(counts: Mapping[Any, int], limit: int) -> dict[Any, int]:
    """All the counts if there are few enough; otherwise the largest that are not zero."""
    if len(counts) <= limit:
        return dict(counts)
    largest = sorted(counts.items(), key=lambda item: -item[1])[:limit]
    return {label: count for label, count in largest if count}


def tally(counts: Mapping[Any, int]) -> str:
    """Class counts: "5 No, 9 Yes". Number labels are set apart: "5 of class 0"."""
    listed = commonest(counts, CLASSES_LISTED)
    parts = [f"{count:,} {class_name(label)}" for label, count in listed.items()]
    rest = sum(counts.values()) - sum(listed.values())
    return ", ".join(parts + ([f"{rest:,} of other classes"] if rest else []))


def class_name(label: Any) -> str:
    """A label as it reads after a count."""
    return f"of class {name(label)}" if re.match(r"-?\d", str(label)) else name(label)


def impurity_name(criterion: str) -> str:
    """What a criterion measures."""
    return {"gini": "Gini", "squared_error": "variance"}.get(criterion, "entropy")


def root_of(tree: Any) -> Node:
    """A fitted tree's root, or an error that says what to pass."""
    if not isinstance(tree, Tree):
        raise TypeError(
            f"This needs a fitted dt.DecisionTree or dt.RegressionTree, not "
            f"{type(tree).__name__!r}. To draw scikit-learn's, use dt.draw(export_graphviz(tree))."
        )
    return tree.root_
