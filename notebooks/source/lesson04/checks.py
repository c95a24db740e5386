"""Lesson 04: growing the baseball tree."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, product
from typing import Any

import numpy as np
import pandas as pd
from graphviz import Digraph

from dtlearn.checks import Case, Custom, Function, Mistake, Number, Quiz, Value, same
from dtlearn.model import DecisionTree
from dtlearn.tables import load

from ..shared import id3
from ..shared.by_hand import gain_by_hand

days = load("baseball")
*FEATURES, TARGET = days.columns
play = days[TARGET]
sunny, rain = (days[days["Outlook"] == value] for value in ("Sunny", "Rain"))


# Choosing a feature


def gains(*node: Any) -> dict[str, float]:
    return {name: gain for (name, _), gain in id3.place_of(*node).gains().items()}


def best_feature(*node: Any) -> str:
    return id3.place_of(*node).best()[0][0]


def picks(rules: type[id3.Rules]) -> Callable[..., bool]:
    def test(name: Any, table: pd.DataFrame, features: list[str], target: str) -> bool:
        best = id3.place_of(table, features, target, rules).best()
        return isinstance(name, str) and (name, None) in best

    return test


is_best = picks(id3.Rules)


def nodes_to_split(rng: np.random.Generator) -> Iterator[Case]:
    yield from id3.category_cases(rng)
    yield from (Case(rows, FEATURES[1:], TARGET) for rows in (sunny, rain, days))
    yield Case(days, ["Wind"], TARGET)
    table, names, target = id3.case_of(["00a", "01b"] * 51 + ["00b", "01a"] * 49).args
    yield from (Case(table, order, target) for order in (names, names[::-1]))  # 0 against 0.0003
    yield from (id3.random_case(rng, rows, [2, 3, 2, 3, 2], "abc") for rows in range(15, 75, 5))


def last_with_any_gain(name: Any, *node: Any) -> bool:
    useful = [feature for feature, gain in gains(*node).items() if gain > 1e-9]
    return not useful or name == useful[-1]


NEXT = {
    "Sunny": best_feature(sunny, FEATURES, TARGET),
    "Rain": best_feature(rain, FEATURES, TARGET),
}


def first_wrong(branch: str, names: Any) -> Callable[[dict], bool]:
    def test(answer: dict) -> bool:
        given = {key: answer[key].strip().capitalize() for key in NEXT}
        return branch == next(k for k in NEXT if given[k] != NEXT[k]) and given[branch] in names

    return test


# Counting and drawing trees that are written as {feature: {value: subtree}}


def tree_cases(rng: np.random.Generator) -> Iterator[Case]:
    def grown(names: list[str]) -> Any:
        if not names or (len(names) < 4 and rng.random() < 0.3):
            return "abc"[rng.integers(3)]
        name, *others = rng.permutation(names).tolist()
        return {name: {value: grown(others) for value in id3.VALUES[name][: rng.integers(2, 4)]}}

    size = {"Size": {"big": "a", "small": "b"}}
    colour = {"Colour": {"red": size, "blue": "a", "green": "c"}}
    yield from map(Case, ["Yes", size, {"Size": {"big": "a"}}, colour])
    yield Case({"Brand": {"x": "b", "y": colour, "z": size}})
    yield Case({"Day": dict.fromkeys(["Mon", "Tue", "Wed", "Thu", "Fri"], "No")})
    yield from (Case(grown(list(id3.VALUES)[:depth])) for depth in (4, 4, 5))


def branches(tree: Any) -> dict[str, Any]:
    return next(iter(tree.values())) if isinstance(tree, dict) else {}


def subtrees(tree: Any) -> list[Any]:
    """The tree itself, and the subtree at every node below it."""
    return [tree, *(part for child in branches(tree).values() for part in subtrees(child))]


def count_leaves(tree: Any) -> int:
    return sum(not branches(part) for part in subtrees(tree))


def levels(tree: Any) -> int:
    return 1 + max(map(levels, branches(tree).values()), default=0)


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


def drawn_by(add_tree: Callable, tree: Any) -> dict[str, Any]:
    returned = add_tree(graph := Sketch(), tree, "root")
    if isinstance(returned, Sketch):
        graph = returned
    edges = [(graph.texts[a], label or "", graph.texts[b]) for a, label, b in graph.arrows]
    picture = {"edges": sorted(edges), "nodes": sorted(graph.texts.values())}
    return picture if returned is graph else {"returned": returned} | picture


def drawing(tree: Any) -> dict[str, list]:
    parts = subtrees(tree)
    edges = [(top(p), value, top(child)) for p in parts for value, child in branches(p).items()]
    return {"edges": sorted(edges), "nodes": sorted(map(top, parts))}


def add_tree(graph: Sketch, tree: Any, name: str, **slip: Any) -> Sketch | None:
    """`child`, `below` and each part of `edge` are templates, filled from the loop's variables."""
    graph.node(name, top(tree))
    items = list(branches(tree).items())[slip.get("branches", slice(None))]
    for value, subtree in items:
        words = {"name": name, "feature": top(tree), "value": value, "text": top(subtree)}
        words["child"] = slip.get("child", "{name}/{value}").format(**words)
        if below := slip.get("below", "{child}"):
            add_tree(graph, subtree, below.format(**words), **slip)
        edge = slip.get("edge", "{name} {child} {value}")
        if edge and (value == items[-1][0] or not slip.get("last_edge")):
            graph.edge(*(part.format(**words) for part in edge.split()))
    return None if items and slip.get("no_return") else graph


def drawn_if(kind: str, words: str, *slips: dict[str, Any]) -> list[Mistake]:
    message = f"Your graphs are what you get if {words}"
    return [Mistake(kind, message, like=partial(add_tree, **slip)) for slip in slips]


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
    NOT_THE_TREE: "Your rules pass all 14 days, but they are not the tree's rules. Write one "
    "rule for each leaf, with only the questions on its path.",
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


WAYS = {CLASH: "two answers", GAP: "no answer", WRONG_LABEL: "one answer that is not their label"}


def overlooking(*kinds: str) -> Mistake:
    return Mistake(
        kinds[0],
        "Your list is what you get if you leave out the days that get "
        f"{', and those that get '.join(WAYS[kind] for kind in kinds)}. Do those days pass?",
        like=FAILING.difference(*(FAILED[kind] for kind in kinds)),
    )


def is_rule(rule: Any) -> bool:
    return isinstance(rule, tuple | list) and len(rule) == 2 and isinstance(rule[0], dict)


def judge_rules(rules: Any) -> Mistake | None:
    if not isinstance(rules, list | tuple) or not all(map(is_rule, rules)):
        return Mistake(
            "wrong-type", 'Give a list of rules like `({"Outlook": "Overcast"}, "Yes")`.'
        )
    for conditions, label in rules:
        for name, value in [*conditions.items(), (TARGET, label)]:
            if name not in days or value not in set(days[name]):
                message = f"No day has `{name}` equal to `{value}`. Check spelling and capitals."
                return Mistake("not-a-choice", message)
    for kind, names in failures(rules, days).items():
        if names:
            return Mistake(kind, REPAIRS[kind].format(days=", ".join(names)))
    tree = DecisionTree().fit(days[FEATURES], play)
    possible = pd.DataFrame(product(*(days[name].unique() for name in FEATURES)), columns=FEATURES)
    possible[TARGET] = tree.predict(possible)
    if len(rules) != tree.get_n_leaves() or any(failures(rules, possible).values()):
        return Mistake(NOT_THE_TREE, REPAIRS[NOT_THE_TREE])
    return None


KINDS = id3.KINDS | {
    "rules-clash": "Misses rows that two rules answer",
    "rules-gap": "Misses rows that no rule answers",
    "rule-wrong-label": "Misses a rule with the wrong label",
    "rules-not-the-tree": "Rules that fit the rows but differ from the tree",
    "counts-labels": "Counts the different labels, not the leaves",
    "counts-levels": "Counts levels, not leaves",
    "gain-for-feature": "Returns the gain, not the feature",
    "position-for-feature": "Returns a position, not the feature",
    "target-as-feature": "Takes the label's column for a feature",
    "unlabelled-branch": "Draws a branch without its value",
    "shared-node-name": "Gives two nodes of a graph one name",
    "edge-by-text": "Joins nodes by their text, not their names",
    "edge-from-root": "Draws every arrow from the root",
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
        choices=FEATURES,
        mistakes=[
            Mistake(
                "wrong-branch",
                "Your two features are right, but each is on the other's branch.",
                like={"Sunny": NEXT["Rain"], "Rain": NEXT["Sunny"]},
            ),
            *(
                Mistake(
                    "feature-reused",
                    f"The {branch} days all have the same outlook, so asking again would send "
                    "them all the same way. Which of the other features separates Yes from No?",
                    when=first_wrong(branch, ["Outlook"]),
                )
                for branch in NEXT
            ),
            *(
                Mistake(
                    "not-best-split",
                    f"On the {branch} days, your feature leaves a child with both Yes and No. "
                    "Which column tells you the label on every one of those days?",
                    when=first_wrong(branch, FEATURES[1:]),
                )
                for branch in NEXT
            ),
        ],
        otherwise="Give the name of one feature for each branch.",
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
        cases=tree_cases,
        mistakes=[
            Mistake(
                "counts-nodes",
                "Your results count the nodes that ask a question as well as the leaves. "
                "What should a node that asks a question add to the total by itself?",
                like=lambda tree: len(subtrees(tree)),
            ),
            Mistake(
                "counts-nodes",
                "Your results count the nodes that ask a question, and no leaves. "
                "How many leaves has a tree that is only a label, and what does a question add?",
                like=lambda tree: len(subtrees(tree)) - count_leaves(tree),
            ),
            *(
                Mistake(
                    "counts-nodes",
                    "Your results count 1 for each branch, at every level. Only a leaf should "
                    "count: what should one subtree add to the total?",
                    like=like,
                )
                for like in (
                    lambda tree: len(subtrees(tree)) - 1,
                    lambda tree: len(subtrees(tree)) - 1 + count_leaves(tree),
                )
            ),
            Mistake(
                "no-recursion",
                "Your results are the number of branches at the top node. A branch can lead to "
                "many leaves. Does `count_leaves` get each subtree, and not the branch's value?",
                like=lambda tree: len(branches(tree)) or 1,
            ),
            Mistake(
                "no-recursion",
                "Your results are what you get if counting stops two levels down. A tree can be "
                "any depth: which function can count the leaves of a whole subtree?",
                like=lambda tree: sum(len(branches(t)) or 1 for t in branches(tree).values()) or 1,
            ),
            Mistake(
                "stops-above-leaf",
                "Your results count only the leaves directly below the top node. What happens to "
                "the count of a deeper subtree?",
                like=lambda tree: sum(not branches(t) for t in branches(tree).values() or [tree]),
            ),
            Mistake(
                "counts-labels",
                "Your results are the number of different labels. Two leaves with the same label "
                "are still two leaves.",
                like=lambda tree: len({part for part in subtrees(tree) if not branches(part)}),
            ),
            Mistake(
                "counts-levels",
                "Your results are the number of levels in the tree. How should the counts of "
                "a node's subtrees be combined?",
                like=levels,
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
        shrink=[0],
        mistakes=[
            *id3.wrong_choices(picks),
            Mistake(
                "gain-for-feature",
                "Your function returns the highest gain. The tree needs to know which feature to "
                "ask about: how do you get the name that goes with that gain?",
                like=lambda *node: max(gains(*node).values()),
            ),
            Mistake(
                "position-for-feature",
                "Your function returns the best feature's position in the list. "
                "How do you get the name at that position?",
                when=lambda at, table, names, target: is_best(names[at], table, names, target),
            ),
            Mistake(
                "last-feature",
                "Your function picks the last feature whose gain is above 0. If you keep a best "
                "gain so far, does it change when you find a better one?",
                when=last_with_any_gain,
            ),
            Mistake(
                "stops-at-zero-gain",
                "Your function is right, except that it names no feature when every gain is 0. "
                "If you keep a best gain so far, what should it start at?",
                when=lambda name, *node: (
                    is_best(name, *node) or (not name and same(max(gains(*node).values()), 0))
                ),
            ),
            Mistake(
                "target-as-feature",
                "Your results are what you get if the label's own column can be chosen as a "
                "feature. Which names may your function choose from?",
                when=lambda name, table, _, target: is_best(name, table, list(table), target),
            ),
            id3.OTHER_COLUMNS,
        ],
        hints=[
            "Make a dictionary like `runs`, with features for keys and gains for values.",
            "Start with `gains = {}`. For each `name` in `features`, set `gains[name]`.",
            "Once the dictionary is full, return `max(gains, key=gains.get)`.",
        ],
        then="That is the choice you made by hand at the root, and again in Sunny and Rain.",
    ),
    id3.Id3(
        "id3-function",
        "Write id3",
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
        cases=tree_cases,
        mistakes=[
            *drawn_if(
                "unlabelled-branch",
                "the edges have no labels. A reader cannot tell which answer leads where. "
                "What did the small example pass to `edge`?",
                {"edge": "{name} {child}"},
            ),
            *drawn_if(
                "unlabelled-branch",
                "an edge's label is not its branch's value. Which variable holds the answer that "
                "leads to the child?",
                *({"edge": "{name} {child} " + x} for x in ("{feature}", "{child}", "value")),
            ),
            *drawn_if(
                "no-recursion",
                "no subtree is added, so each child shows its bare name. "
                "Which function can add a whole subtree?",
                {"below": None},
            ),
            *drawn_if(
                "missing-branch",
                "no edges are added. Which method joins two names with an arrow?",
                {"edge": None},
            ),
            *drawn_if(
                "one-branch-only",
                "each node gets an edge for only one of its branches. Are all three steps inside "
                "the loop, and is `return` after it?",
                {"branches": slice(1)},
                {"branches": slice(-1, None)},
                {"last_edge": True},
            ),
            *drawn_if(
                "shared-node-name",
                "different children get the same name, so Graphviz draws them as one. Print each "
                "child's name. Does it hold both its parent's name and its branch's value?",
                *({"child": x} for x in ("{value}", "{feature}/{value}", "{text}", "child")),
                *({"child": x} for x in ("{name}/{feature}", "{name}/{text}", "{feature}")),
            ),
            *drawn_if(
                "shared-node-name",
                "a subtree is added under another name than the one that its edge points to. "
                "Which name should `add_tree` be given?",
                {"below": "{name}"},
                {"below": "{value}"},
            ),
            *drawn_if(
                "edge-by-text",
                "`edge` is given a feature, a value or a label in place of a node's name. It "
                "makes a new node for any name that it does not know. What are the two names?",
                {"edge": "{feature} {child} {value}"},
                {"edge": "{name} {value} {value}"},
                {"edge": "{name} {text} {value}"},
            ),
            *drawn_if(
                "edge-from-root",
                'every edge starts at `"root"`. What is the name of the node that this call adds?',
                {"edge": "root {child} {value}"},
            ),
            *drawn_if(
                "edge-reversed",
                "each arrow goes from the child to its parent. Which name does `edge` take first?",
                {"edge": "{child} {name} {value}"},
            ),
            Mistake(
                "no-return",
                "Your function draws the tree correctly, but gives back None. "
                "What should it return after the loop?",
                like=partial(add_tree, no_return=True),
            ),
        ],
        otherwise="Your result is not a graph of this tree. Below, an edge is (from, label, to).",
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
        choices=list(days.index),
        mistakes=[
            *(overlooking(*kinds) for count in (1, 2) for kinds in combinations(WAYS, count)),
            Mistake(
                "counts-the-rest",
                "Those are the days that pass. Which days fail?",
                like=set(days.index) - FAILING,
            ),
        ],
        otherwise="Compare the last two columns, one day at a time.",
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
