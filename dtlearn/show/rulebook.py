"""A tree as IF ... THEN rules, one a leaf."""

from dataclasses import dataclass, replace
from typing import Any

from dtlearn.model import LEFT, MISSING, RIGHT, Node, Tree
from dtlearn.show import palette, words
from dtlearn.show.picture import TEMPLATES
from dtlearn.show.view import View
from dtlearn.show.words import name, plural

FALLBACK = (
    "A row that fits no rule has a missing or new value with no branch. It stops at the node "
    "that asks for that value, and takes the {} there."
)


@dataclass(frozen=True)
class Condition:
    """All that a path asks of one feature. The bounds are thresholds as they are printed."""

    feature: Any
    equals: Any = None  # a category, or a Group of them
    above: str | None = None
    at_most: str | None = None
    present: bool = True  # whether a value that is there can pass
    missing: bool = True  # whether a missing one can

    def narrowed(self, node: Node, branch: Any) -> "Condition":
        """The condition after one more branch. A later bound is always the tighter one."""
        if branch is MISSING:
            return replace(self, present=False)
        if node.kind == "category":
            return replace(self, equals=branch, missing=False)
        return replace(
            self,
            above=words.threshold(node) if branch == RIGHT else self.above,
            at_most=words.threshold(node) if branch == LEFT else self.at_most,
            missing=self.missing and node.missing == branch,
        )

    def __str__(self) -> str:
        feature = name(self.feature)
        if not self.present:
            return f"{feature} is missing"
        if self.equals is not None:
            said = f"{feature} {words.among(self.equals)}"
            return f"({said})" if said.endswith(" or missing") else said
        if self.above and self.at_most:
            bounds = f"{self.above} < {feature} <= {self.at_most}"
        elif self.above or self.at_most:
            bounds = f"{feature} > {self.above}" if self.above else f"{feature} <= {self.at_most}"
        else:
            return f"{feature} is not missing"
        return f"({bounds} or missing)" if self.missing else bounds


@dataclass(frozen=True)
class Rule:
    """The conditions that lead to one leaf."""

    conditions: list[Condition]
    leaf: Node

    @property
    def support(self) -> str:
        leaf, rows = self.leaf, plural(self.leaf.size, "row")
        if not leaf.counts:
            return f"the mean of {rows}, standard deviation {words.amount(leaf.impurity**0.5)}"
        wrong = leaf.size - leaf.counts[leaf.label]
        return rows + (f", {wrong:,} of them wrong" if wrong else "")

    def __str__(self) -> str:
        tests = " AND ".join(map(str, self.conditions)) or "anything"
        return f"IF {tests} THEN {words.prediction(self.leaf)} ({self.support})"


def follow(conditions: dict[Any, Condition], node: Node, branch: Any) -> dict[Any, Condition]:
    """Each feature's condition, after taking one more branch."""
    so_far = conditions.get(node.feature, Condition(node.feature))
    return conditions | {node.feature: so_far.narrowed(node, branch)}


def rules_of(tree: Tree) -> list[Rule]:
    """The rules as plain data, from the leftmost leaf to the rightmost."""
    found = []
    waiting: list[tuple[Node, dict[Any, Condition]]] = [(words.root_of(tree), {})]
    while waiting:
        node, conditions = waiting.pop()
        if node.is_leaf:
            found.append(Rule(list(conditions.values()), node))
        for branch, child in reversed(node.children.items()):
            waiting.append((child, follow(conditions, node, branch)))
    return found


def rules_view(tree: Tree) -> View:
    """What `rules` shows, without showing it."""
    found = rules_of(tree)
    notes = (
        [FALLBACK.format("commonest class" if tree.root_.counts else "mean")]
        if len(found) > 1
        else []
    )
    page = TEMPLATES.get_template("rules.html").render(
        rules=found,
        notes=notes,
        styles=palette.styles(tree.root_.counts),
        words=words,
        plain=palette.AMOUNT,
    )
    return View("\n".join([*map(str, found), *notes]), page)


def rules(tree: Tree) -> View:
    """Show one "IF ... AND ... THEN ..." line a leaf, with its count of training rows."""
    return rules_view(tree).show()
