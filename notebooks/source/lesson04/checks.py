"""Lesson 04: growing the baseball tree."""

from collections.abc import Callable, Iterator
from itertools import product
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from graphviz import Digraph

from dtlearn.checks import Case, Custom, Function, Mistake, Number, Quiz, Value
from dtlearn.model import DecisionTree, information_gain
from dtlearn.tables import load
from dtlearn.tutor.calls import Call

from ..shared.by_hand import gain_by_hand
from ..shared.id3 import Id3, category_cases

days = load("baseball")
*FEATURES, TARGET = days.columns
play = days[TARGET]
sunny, rain = (days[days["Outlook"] == value] for value in ("Sunny", "Rain"))


# Choosing a feature, and growing


def gains(table: pd.DataFrame, features: list[str], target: str) -> pd.Series:
    scores = {name: information_gain(table[name], table[target]) for name in features}
    return pd.Series(scores).round(9)


def best_feature(table: pd.DataFrame, features: list[str], target: str) -> Any:
    return gains(table, features, target).idxmax()


def is_best(name: str, *node: Any) -> bool:
    scores = gains(*node)
    return isinstance(name, str) and scores[name] == scores.max()


def nodes_to_split(rng: np.random.Generator) -> Iterator[Case]:
    yield from category_cases(rng)
    yield Case(sunny, FEATURES[1:], TARGET)
    yield Case(rain, FEATURES[1:], TARGET)
    yield Case(days, FEATURES[1:], TARGET)


def same_on_every_branch(call: Call) -> bool:
    """What comes of growing every branch from its parent's rows, however ties are broken."""
    first, *others = branches(call.result).values()
    complete = len(others) + 1 == call.args[0][top(call.result)].nunique()
    return complete and all(other == first for other in others)


NO_SUCH_COLUMN = (
    "Your function looks for a column that is not there. Does it use `days`, `sunny_days` or a "
    "fixed name, where it should use `table` and `target`?"
)


def lacks_a_column(call: Call) -> bool:
    """Whether it asked one table for a column of another."""
    known = {*days.columns, *call.args[0].columns}
    return isinstance(call.error, KeyError) and call.error.args[0] in known


NEXT = {
    "Sunny": best_feature(sunny, FEATURES, TARGET),
    "Rain": best_feature(rain, FEATURES, TARGET),
}


def chose(branch: str, names: Any) -> Callable[[dict], bool]:
    return lambda answer: answer[branch].strip().capitalize() in names


# Counting and drawing trees that are written as {feature: {value: subtree}}


def small_trees() -> list[Any]:
    size = {"Size": {"big": "a", "small": "b"}}
    colour = {"Colour": {"red": size, "blue": "a", "green": "c"}}
    return ["Yes", size, colour, {"Brand": {"x": "b", "y": colour, "z": size}}]


def branches(tree: Any) -> dict[str, Any]:
    return next(iter(tree.values())) if isinstance(tree, dict) else {}


def subtrees(tree: Any) -> list[Any]:
    """The tree itself, and the subtree at every node below it."""
    return [tree, *(part for child in branches(tree).values() for part in subtrees(child))]


def count_leaves(tree: Any) -> int:
    return sum(not branches(part) for part in subtrees(tree))


def top(tree: Any) -> str:
    return next(iter(tree)) if isinstance(tree, dict) else tree


class Sketch(Digraph):
    """A graph that remembers each node's text and each edge."""

    def __init__(self) -> None:
        super().__init__()
        self.texts: dict[str, str] = {}
        self.arrows: list[tuple[str, str | None, str]] = []

    def node(self, name: str, label: str | None = None, **looks: Any) -> None:
        super().node(name, label, **looks)
        self.texts[name] = label or name

    def edge(self, tail_name: str, head_name: str, label: str | None = None, **looks: Any) -> None:
        super().edge(tail_name, head_name, label, **looks)
        self.arrows.append((tail_name, label, head_name))
        for name in (tail_name, head_name):
            self.texts.setdefault(name, name)


def drawn_by(add_tree: Callable, tree: Any) -> Any:
    graph = add_tree(Sketch(), tree, "root")
    if not isinstance(graph, Sketch):
        return graph
    edges = [(graph.texts[a], label or "", graph.texts[b]) for a, label, b in graph.arrows]
    return {"nodes": sorted(graph.texts.values()), "edges": sorted(edges)}


def drawing(tree: Any) -> dict[str, list]:
    parts = subtrees(tree)
    edges = [(top(p), value, top(child)) for p in parts for value, child in branches(p).items()]
    return {"nodes": sorted(map(top, parts)), "edges": sorted(edges)}


def surplus(call: Call, part: str) -> int:
    """How many more nodes, or edges, were drawn than the tree has."""
    return len(call.result[part]) - len(drawing(*call.args)[part])


# Rules, as (conditions, label)

COPIED = [
    ({"Outlook": "Overcast"}, "Yes"),
    ({"Outlook": "Sunny", "Humidity": "High"}, "No"),
    ({"Outlook": "Rain", "Humidity": "High"}, "No"),
    ({"Outlook": "Rain", "Wind": "Strong"}, "Yes"),
    ({"Outlook": "Rain", "Wind": "Weak"}, "Yes"),
]
CLASH = "rules-clash"
GAP = "rules-gap"
WRONG_LABEL = "rule-wrong-label"
NOT_THE_TREE = "rules-not-the-tree"
REPAIRS = {
    CLASH: "{days}: more than one rule applies. A day follows one path through the tree, "
    "so which of those rules is not a path?",
    GAP: "{days}: no rule applies. Follow the tree for such a day. Which leaf has no rule?",
    WRONG_LABEL: "{days}: one rule applies, and gives the wrong label. "
    "Compare that rule with the leaf at the end of its path.",
    NOT_THE_TREE: "Your rules pass all 14 days, but they are not the tree's rules, and can fail "
    "on a new day. Write one rule a leaf, with only the questions on its path.",
}


def failures(rules: Any, table: pd.DataFrame) -> dict[str, list[Any]]:
    """The names of the rows that these rules fail, for each way of failing."""
    found: dict[str, list[Any]] = {CLASH: [], GAP: [], WRONG_LABEL: []}
    for name, day in table.to_dict("index").items():
        answers = [label for conditions, label in rules if conditions.items() <= day.items()]
        if answers != [day[TARGET]]:
            found[{0: GAP, 1: WRONG_LABEL}.get(len(answers), CLASH)].append(name)
    return found


FAILED = failures(COPIED, days)
FAILING = {name for names in FAILED.values() for name in names}


def overlooks(kind: str, message: str) -> Mistake:
    def test(answer: Any) -> bool:
        names = answer.split(",") if isinstance(answer, str) else answer
        given = {name.strip().upper() for name in names}
        return given <= FAILING and given.isdisjoint(FAILED[kind])

    return Mistake(kind, message, when=test)


def judge_rules(rules: Any) -> Mistake | None:
    for conditions, label in rules:
        for name, value in [*conditions.items(), (TARGET, label)]:
            if name not in days or value not in set(days[name]):
                message = f"No day has `{name}` equal to `{value}`. Check spelling and capitals."
                return Mistake("wrong-type", message)
    for kind, names in failures(rules, days).items():
        if names:
            return Mistake(kind, REPAIRS[kind].format(days=", ".join(names)))
    tree = DecisionTree().fit(days[FEATURES], play)
    possible = pd.DataFrame(product(*(days[name].unique() for name in FEATURES)), columns=FEATURES)
    possible[TARGET] = tree.predict(possible)
    if len(rules) != tree.get_n_leaves() or any(failures(rules, possible).values()):
        return Mistake(NOT_THE_TREE, REPAIRS[NOT_THE_TREE])
    return None


KINDS = {
    "rules-clash": "Misses rows that two rules answer",
    "rules-gap": "Misses rows that no rule answers",
    "rule-wrong-label": "Misses a rule with the wrong label",
    "rules-not-the-tree": "Rules that fit the rows but differ from the tree",
    "no-recursion": "Does not go down into the subtrees",
    "wrong-base-case": "The base case returns the wrong value",
    "gain-for-feature": "Returns the gain, not the feature",
    "ignores-table": "Uses the whole table, not the rows it was given",
    "compares-names": "Compares the features' names, not their gains",
    "majority-of-table": "Takes the majority of something other than labels",
    "unlabelled-branch": "Draws a branch with no label",
    "shared-node-name": "Gives two nodes of a graph one name",
    "edge-by-text": "Joins nodes by their text, not their names",
    "edge-reversed": "Draws arrows from child to parent",
}

EXERCISES = [
    Number(
        "id3-sunny-temperature",
        "Temperature on the Sunny days",
        **gain_by_hand(sunny["Temperature"], sunny[TARGET], root=play),
        hints=[
            "The parent is now the five Sunny days. Start with the entropy of their labels.",
            "Hot and Cool are pure here, and Mild is an even mix. The weights are out of 5.",
            "The remainder is `2/5 * 0 + 2/5 * 1 + 1/5 * 0`. "
            "Take it from the entropy of 2 Yes and 3 No.",
        ],
        then="Temperature was the worst feature at the root. A gain depends on the rows at hand.",
    ),
    Number(
        "id3-rain-humidity",
        "Humidity on the Rain days",
        **gain_by_hand(rain["Humidity"], rain[TARGET], root=play),
        hints=[
            "Use only the five Rain days, for the parent's entropy and for the weights.",
            "High holds 1 Yes and 1 No. Normal holds 2 Yes and 1 No.",
            "The remainder is `2/5 * high + 3/5 * normal`. "
            "Take it from the entropy of 3 Yes and 2 No.",
        ],
        then="Humidity came second at the root, but on a rainy day it tells you almost nothing.",
    ),
    Value(
        "id3-next-questions",
        "The next two questions",
        answer=NEXT,
        mistakes=[
            Mistake(
                "feature-reused",
                "Within one branch, every day has the same outlook. Asking again would send them "
                "all the same way. Which of the other features separates Yes from No?",
                when=lambda answer: any(chose(branch, ["Outlook"])(answer) for branch in NEXT),
            ),
            *(
                Mistake(
                    "not-best-split",
                    f"On the {branch} days, your feature leaves a child with both Yes and No. "
                    "Each branch makes its own choice: which column lines up with the labels?",
                    when=chose(branch, set(FEATURES) - {best}),
                )
                for branch, best in NEXT.items()
            ),
        ],
        otherwise="Give the name of a feature for each branch, as it is spelt in the table.",
        hints=[
            "You need no sums. Look for a column whose value tells you the label every time.",
            "In each table, find what the No days share that no Yes day has.",
            "For Sunny, compare D1, D2 and D8 with the rest. For Rain, compare D6 and D14.",
        ],
        then="Each gains all 0.971 bits. Every child is pure, so the tree is finished.",
    ),
    Function(
        "id3-count-leaves",
        "Count the leaves",
        right=count_leaves,
        cases=lambda rng: map(Case, small_trees()),
        mistakes=[
            Mistake(
                "counts-nodes",
                "Your function counts the nodes that ask a question as well as the leaves. "
                "What should the total be before any subtree is added?",
                like=lambda tree: len(subtrees(tree)),
            ),
            Mistake(
                "no-recursion",
                "Your function counts the top node's branches. A branch can lead to many leaves: "
                "which function can tell you how many?",
                like=lambda tree: len(branches(tree)) or 1,
            ),
            Mistake(
                "wrong-base-case",
                "Your function finds no leaves. Every total is built from the base case: "
                "how many leaves has a tree that is only a label?",
                like=lambda tree: 0,
            ),
            Mistake(
                "one-branch-only",
                "Your function finds one leaf in every tree. Is `return` inside the loop, or does "
                "each subtree's count replace the total when it should add to it?",
                like=lambda tree: 1,
            ),
            Mistake(
                "no-base-case",
                "Your function treats a label as if it were a dictionary. "
                "Test for a leaf first, as `decide` does.",
                when=lambda call: (
                    isinstance(call.error, TypeError | AttributeError) and "str" in str(call.error)
                ),
            ),
        ],
        hints=[
            "Copy the shape of `decide`: deal with a leaf first, and then with a dictionary.",
            "If `not isinstance(tree, dict)`, return 1. Otherwise get `feature = list(tree)[0]` "
            "and start a total at 0.",
            "For each `subtree` in `tree[feature].values()`, add `count_leaves(subtree)` to the "
            "total. Return it after the loop.",
        ],
        then="A base case, then one call for each branch. Growing a tree has the same shape.",
    ),
    Function(
        "id3-best-feature",
        "Choose a feature",
        right=best_feature,
        accept=is_best,
        cases=nodes_to_split,
        mistakes=[
            Mistake(
                "gain-for-feature",
                "Your function returns a number. The tree needs to know which feature to ask "
                "about: how do you get the name that goes with the highest gain?",
                when=lambda call: isinstance(call.result, Real),
            ),
            Mistake(
                "ignores-table",
                NO_SUCH_COLUMN,
                when=lacks_a_column,
            ),
            Mistake(
                "compares-names",
                "Your function returns the name that comes last in the alphabet. "
                "What does `max` need if it is to compare the gains?",
                like=lambda table, features, target: max(features),
            ),
            Mistake(
                "lowest-gain",
                "Your function picks the lowest gain. Which end of the ranking removes most doubt?",
                like=lambda *node: gains(*node).idxmin(),
            ),
            Mistake(
                "stops-at-zero-gain",
                "Your function names no feature when every gain is 0. It should still pick one. "
                "If you keep a best gain so far, what should it start at?",
                when=lambda call: not (call.error or call.result or gains(*call.args).max()),
            ),
        ],
        hints=[
            "Make a dictionary like `runs`, with features for keys and gains for values.",
            "Start with `gains = {}`. For each `name` in `features`, set `gains[name]`.",
            "Once the dictionary is full, return `max(gains, key=gains.get)`.",
        ],
        then="That is the choice you made by hand at the root, and again in Sunny and Rain.",
    ),
    Id3(
        "id3-function",
        "Write id3",
        mistakes=[
            Mistake(
                "ignores-table",
                "Every branch of your tree gets the same subtree, grown from all of the parent's "
                "rows. Which table should the call inside the loop be given?",
                when=same_on_every_branch,
            ),
            Mistake(
                "majority-of-table",
                "`majority` takes one column of labels, not a whole table or a column's name. "
                "What did `one_split` give it?",
                when=lambda call: (
                    repr(call.error) == "KeyError(0)" or "no attribute 'mode'" in str(call.error)
                ),
            ),
            Mistake("ignores-table", NO_SUCH_COLUMN, when=lacks_a_column),
            Mistake(
                "no-base-case",
                "Your function calls itself without end. Do you test both stopping rules before "
                "you split, and does each call get a list without the feature that you used?",
                when=lambda call: isinstance(call.error, RecursionError),
            ),
        ],
        hints=[
            "Copy the body of `one_split`. Above it, add an `if` for the two stopping rules.",
            "Stop if `len(set(table[target])) == 1 or len(features) == 0`. After choosing `best`, "
            "make `others = [name for name in features if name != best]`.",
            "In the loop, a branch gets `id3(rows, others, target)` where it had a majority label.",
        ],
        then="That is the whole algorithm. It can grow a tree from any table of categories.",
    ),
    Function(
        "id3-drawing",
        "Draw any tree",
        right=drawing,
        via=drawn_by,
        cases=lambda rng: map(Case, small_trees()),
        mistakes=[
            Mistake(
                "unlabelled-branch",
                "Your edges have no labels, so a reader cannot tell which answer leads where. "
                "What did the small example pass to `edge`?",
                when=lambda call: any(not label for _, label, _ in call.result["edges"]),
            ),
            Mistake(
                "no-recursion",
                "An edge ends at a node that was never added, so the picture shows its bare name. "
                "Do you call `add_tree` on each subtree, with the name that the edge points to?",
                when=lambda call: any("/" in text for text in call.result["nodes"]),
            ),
            Mistake(
                "missing-branch",
                "Some branches have no edge. Do you add one each time round the loop, "
                "and return only when the loop is over?",
                when=lambda call: surplus(call, "edges") < 0,
            ),
            Mistake(
                "shared-node-name",
                "Two nodes have the same name, so Graphviz draws them as one. "
                "How can a child's name include the path that leads to it?",
                when=lambda call: surplus(call, "nodes") < 0,
            ),
            Mistake(
                "edge-by-text",
                "Your picture has a node too many. `edge` makes a new one for any name that it "
                "does not know: do you give it each node's name, or the text that the node shows?",
                when=lambda call: surplus(call, "nodes") > 0,
            ),
            Mistake(
                "edge-reversed",
                "Your arrows point up the tree. Which name does `edge` take first?",
                when=lambda call: (
                    sorted(edge[::-1] for edge in call.result["edges"])
                    == drawing(*call.args)["edges"]
                ),
            ),
        ],
        otherwise="Return a graph that matches the tree. Below, an edge is (from, label, to).",
        hints=[
            "Start with `for value, subtree in tree[feature].items():` and name the child.",
            "`add_tree` can draw the subtree for you: give it the graph, subtree and child's name.",
            "In the loop, call `add_tree(graph, subtree, child)` and "
            "`graph.edge(name, child, label=value)`. After it, `return graph`.",
        ],
        then="Naming each node by its path keeps two leaves with the same label apart.",
    ),
    Value(
        "id3-failing-days",
        "Find the failures",
        answer=FAILING,
        mistakes=[
            overlooks(GAP, "Some days get an empty list. Would you know whether to play on those?"),
            overlooks(
                CLASH,
                "Some days get two answers. One of them is right, but how would you know which?",
            ),
            overlooks(
                WRONG_LABEL,
                "You found days with too many answers and too few. "
                "Where there is exactly one, is it always the day's label?",
            ),
        ],
        otherwise="Compare the last two columns a day at a time. Name days as the table does.",
        hints=[
            "Compare the last two columns. There are three ways to fail.",
            "Look for an empty list, a list of two, and a single answer that is not the label.",
            "Two days get no answer, two get both, and one gets the wrong one.",
        ],
        then="Five days of the 14 fail: one is wrong, two get both answers and two get none.",
    ),
    Custom(
        "id3-repair-rules",
        "Repair the rules",
        test=judge_rules,
        mistakes=[Mistake(kind, message) for kind, message in REPAIRS.items()],
        hints=[
            "Trace each rule down the picture of your tree. Does it end at a leaf with its label?",
            "One rule is not a path in the tree at all. Another is a path, with the wrong label.",
            "The tree never asks about humidity on a rainy day: replace that rule with the one "
            "that D9 needs. Then look at D6.",
        ],
        then="Every possible day now gets exactly one answer, and it is the tree's.",
    ),
]

QUIZZES = [
    Quiz(
        "id3-greedy",
        "ID3 takes the highest gain at every node. What does that guarantee?",
        {
            "The tree has the fewest leaves that can fit the rows.": "It often has few. But ID3 "
            "never looks ahead, so it can miss two weak splits that work well together.",
            "The tree will be right on days that it has not seen.": "It has only the training "
            "rows to go on. One flipped label was enough to give a different tree.",
            "Each split, taken alone, leaves the least entropy.": "That is all that greedy means. "
            "The best step at each node need not add up to the best tree.",
        },
        answer="c",
    ),
    Quiz(
        "id3-identical-days",
        "Three days have the same weather. Two are Yes and one is No. What does `id3` do?",
        {
            "It runs out of features and makes a Yes leaf.": "No question can part them, so the "
            "second stopping rule ends it with the majority. The tree gets one of them wrong.",
            "It keeps splitting until the No day is alone.": "A split needs a feature on which "
            "the days differ. These three go down the same branch every time.",
            "It calls itself for ever, as no node is pure.": "Each call gets one feature fewer, "
            "so the list must run out.",
        },
        answer="a",
    ),
    Quiz(
        "id3-how-many-rules",
        "A tree has 10 nodes, and 4 of them ask a question. How many rules does it give?",
        {
            "4, one for each question.": "A question is one condition within a rule. "
            "Where does a rule end?",
            "6, one for each leaf.": "A rule is a path from the root to a leaf, and the 6 nodes "
            "that ask nothing are the leaves.",
            "10, one for each node.": "Leaves are nodes, but not every node is a leaf. "
            "A node that asks a question has not given its answer yet.",
        },
        answer="b",
    ),
]
