from collections import Counter

import pandas as pd
import pytest

import dtlearn as dt
from tests.tutor import paper
from tests.tutor.kit import LessonTests, Sample

DAYS = dt.load("baseball")
*FEATURES, TARGET = DAYS.columns


def any_tree(rng, depth=6):
    if depth < 1 or rng.random() < 0.3:
        return f"label {rng.integers(3)}"
    values = ["p", "q", "r", "s"][: rng.integers(1, 5)]
    return {
        f"F{rng.integers(4)}": {value: any_tree(rng, depth - 1 - (value > "p")) for value in values}
    }


def any_table(rng):
    rows, features = rng.integers(1, 25), rng.permutation(list("PQRS"))[: rng.integers(1, 5)]
    table = {name: rng.choice(list("uvw")[: rng.integers(1, 4)], rows) for name in "PyQRS"}
    return pd.DataFrame(table), features.tolist(), "y"


def counts(table, name, target):
    pairs = Counter(zip(table[name], table[target], strict=True))
    return [[pairs[v, y] for y in set(table[target])] for v in set(table[name])]


def remainder(branches, impurity=paper.H):
    return round(sum(sum(b) * impurity(b) for b in branches) / sum(map(sum, branches)), 9)


def gain(branches):
    return round(paper.H([sum(n) for n in zip(*branches, strict=True)]) - remainder(branches), 8)


def gain_of_choice(choose, table, features, target):
    name = choose(table, features, target)
    return name in features and remainder(counts(table, name, target))


def is_id3(tree, table, features, target):
    votes = Counter(table[target])
    if len(votes) == 1 or not features:
        return votes[tree] == max(votes.values())
    ((best, branches),) = tree.items()
    left = {name: remainder(counts(table, name, target)) for name in features}
    others, parts = [name for name in features if name != best], dict(iter(table.groupby(best)))
    right = left[best] == min(left.values()) and parts.keys() == branches.keys()
    return right and all(is_id3(branches[v], parts[v], others, target) for v in parts)


class Picture:
    def __init__(self):
        self.texts, self.edges = {}, []

    def node(self, name, label=None, **looks):
        self.texts[name] = label

    def edge(self, tail, head, label=None):
        self.edges.append((tail, label, head))

    def tree(self, name):
        below = {label: self.tree(head) for tail, label, head in self.edges if tail == name}
        return {self.texts[name]: below} if below else self.texts[name]


def redrawn(add_tree, tree):
    picture = add_tree(Picture(), tree, "top")
    return picture.tree("top"), len(picture.texts), len(picture.edges)


def children(tree):
    return [] if isinstance(tree, str) else list(next(iter(tree.values())).values())


def leaves(tree):
    return [leaf for child in children(tree) for leaf in leaves(child)] or [tree]


def with_a_stack(tree):
    waiting, total = [tree], 0
    while waiting:
        total += isinstance(node := waiting.pop(), str)
        waiting += children(node)
    return total


def through_every_dict(tree):
    return sum(map(through_every_dict, tree.values())) if isinstance(tree, dict) else 1


ADD = "total += count_leaves(subtree)"
COUNT_LEAVES = {
    "right from a list": lambda tree: len(leaves(tree)),
    "right with a stack": with_a_stack,
    "right through every dict": through_every_dict,
    "counts-nodes all": ("total = 0", "total = 1"),
    "counts-nodes that ask": ("return 1", "return 0", "total = 0", "total = 1"),
    "counts-nodes by branch": ("+= count", "+= 1 + count"),
    "counts-nodes by branch alone": ("return 1", "return 0", "+= count", "+= 1 + count"),
    "no-recursion": (ADD, "total += 1"),
    "no-recursion over keys": (".values()", ""),
    "no-recursion below two levels": (
        ADD,
        "total += len(*subtree.values()) if isinstance(subtree, dict) else 1",
    ),
    "stops-above-leaf": (ADD, "total += isinstance(subtree, str)"),
    "counts-labels": lambda tree: len(set(leaves(tree))),
    "counts-levels": (ADD, "total = max(total, 1 + count_leaves(subtree))"),
    "hard-coded with a leaf of 0": ("return 1", "return 0"),
    "hard-coded with return in the loop": (ADD, "return count_leaves(subtree)"),
    "exception with no base case": ("not isinstance(tree, dict)", "False"),
    "no-value-yet": ("total = 0", ""),
    "other with a leaf of 2": ("return 1", "return 2"),
}


def chooser(score):
    return lambda t, f, y: sorted(f, key=lambda name: score(counts(t, name, y)))[-1]


def best_so_far(start, remembers=True):
    def choose(table, features, target):
        best, most = None, start
        for name in features:
            if (found := gain(counts(table, name, target))) > most:
                best, most = name, found if remembers else most
        return best

    return choose


CHOOSERS = {
    "right with the last of a tie": chooser(gain),
    "right by remainder": chooser(lambda branches: -remainder(branches)),
    "right with a best so far": best_so_far(-1),
    "lowest-gain": chooser(remainder),
    "ratio-for-gain": chooser(lambda b: gain(b) / (paper.H([*map(sum, b)]) or 1)),
    "gini-for-entropy": chooser(lambda branches: -remainder(branches, paper.G)),
    "unweighted-mean": chooser(lambda branches: -sum(map(paper.H, branches)) / len(branches)),
    "compares-names": lambda table, features, target: max(features),
    "first-feature": lambda table, features, target: features[0],
    "last-feature": lambda table, features, target: features[-1],
    "other with unweighted sums": chooser(lambda branches: -sum(map(paper.H, branches))),
    "other by errors": chooser(lambda branches: sum(map(max, branches))),
    "other by number of values": chooser(len),
}
BEST = "max(gains, key=gains.get)"
BEST_FEATURE = CHOOSERS | {
    "right with a Series": (BEST, "__import__('pandas').Series(gains).idxmax()"),
    "other with gains rounded to three places": (
        BEST,
        "max(gains, key=lambda name: round(gains[name], 3))",
    ),
    "gain-for-feature": (BEST, "max(gains.values())"),
    "position-for-feature": (BEST, f"features.index({BEST})"),
    "last-feature with any gain": best_so_far(0, remembers=False),
    "stops-at-zero-gain": best_so_far(0),
    "target-as-feature": ("in features", "in table"),
    "ignores-features": ("in features", "in table if name != target"),
    "ignores-features for the last column": ("table[target]", "table.iloc[:, -1]"),
    "reads-notebook": ("table[name], table[target]", "days[name], days[target]"),
    "wrong-type with all the gains": (BEST, "gains"),
    "other with rounded gains": chooser(lambda branches: round(gain(branches), 1)),
}


def grower(choose=CHOOSERS["right with the last of a tie"], every_value=False):
    def id3(rows, names, label, whole=None):
        whole, votes = rows if whole is None else whole, Counter(rows[label][::-1])
        leaf = votes.most_common(1)[0][0]
        if len(votes) == 1 or all(len(set(rows[name])) == 1 for name in names):
            return leaf
        best = choose(rows, names, label)
        rest, branches = [name for name in names if name != best], {}
        for value in set((whole if every_value else rows)[best]):
            part = rows[rows[best] == value]
            branches[value] = id3(part, rest, label, whole) if len(part) else leaf
        return {best: branches}

    return id3


STOP, LEAF = "len(set(table[target])) == 1", "majority(table[target])"
CALL, OTHERS = "id3(rows, others, target)", "[name for name in features if name != best]"
DEF = "def id3(table, features, target):"
WITH_ABOVE = DEF, "def id3(table, features, target, above=None):"
ID3 = {key: grower(choose) for key, choose in CHOOSERS.items()} | {
    "right with a leaf for each absent value": grower(every_value=True),
    "right dropping the used column": (CALL, "id3(rows.drop(columns=best), others, target)"),
    "right with a copied list": (OTHERS, "features.copy(); others.remove(best)"),
    "other by a test for a substring": ("name != best", "name not in best"),
    "ranks-once": (
        *WITH_ABOVE,
        *(
            "best = best_feature(table,",
            "above = table if above is None else above\n    best = best_feature(above,",
        ),
        *(CALL, "id3(rows, others, target, above)"),
    ),
    "inherited-majority of the parent": (
        *WITH_ABOVE,
        *(LEAF, f"{LEAF} if {STOP} else above"),
        *(CALL, f"id3(rows, others, target, {LEAF})"),
    ),
    "inherited-majority even if pure": (CALL, f"{CALL} if others else {LEAF}"),
    "inherited-majority of the table": (
        *WITH_ABOVE,
        *(LEAF, f"{LEAF} if {STOP} else above"),
        *(CALL, f"id3(rows, others, target, above or {LEAF})"),
    ),
    "wrong-majority first row": (LEAF, "table[target].iloc[0]"),
    "wrong-majority last row": (LEAF, "table[target].iloc[-1]"),
    "wrong-majority rarest": (LEAF, "table[target].value_counts().idxmin()"),
    "wrong-majority min": (LEAF, "min(table[target])"),
    "wrong-majority max": (LEAF, "max(table[target])"),
    "nothing-to-split with the middle label": (LEAF, "sorted(table[target])[len(table) // 2]"),
    "series-for-label": (LEAF, "table[target].mode()"),
    "exception with table[target][0]": (LEAF, "table[target][0]"),
    "exception with the majority of a table": (LEAF, "majority(table)"),
    "changes-input": (OTHERS, "features; others.remove(best)"),
    "shared-feature-list": (
        *WITH_ABOVE,
        *(OTHERS, "features if above else list(features); others.remove(best)"),
        *(CALL, "id3(rows, others, target, True)"),
    ),
    "stops-at-zero-gain": (
        "    others =",
        "    if information_gain(table[best], table[target]) < 1e-9:\n"
        f"        return {LEAF}\n    others =",
    ),
    "splits-pure-node": (f"{STOP} or ", ""),
    "splits-pure-node unless it has one row": (STOP, "len(table[target]) == 1"),
    "needs-both-rules": (" or len", " and len"),
    "nothing-to-split": (" or len(features) == 0", ""),
    "stops-early always": ("len(features) == 0", "features"),
    "stops-early by one feature": ("len(features) == 0", "len(features) == 1"),
    "no-recursion": (CALL, "majority(rows[target])"),
    "no-recursion through one_split": (CALL, "one_split(rows, others, target)"),
    "ignores-table": (CALL, "id3(table, others, target)"),
    "no-base-case": (CALL, "id3(rows, features, target)"),
    "wrong-feature-dropped": (OTHERS, "features[1:]"),
    "one-branch-only": ("    return {best", "        return {best"),
    "one-branch-only the last": (f"branches[value] = {CALL}", f"branches = {{value: {CALL}}}"),
    "feature-not-named": ("{best: branches}", "branches"),
    "ignores-features": (LEAF, "majority(table.iloc[:, -1])"),
    "reads-notebook": ("best_feature(table", "best_feature(days"),
    "no-return": ("return {best: branches}", ""),
}


def breadth_first(graph, tree, name):
    waiting = [(name, tree)]
    for here, part in waiting:
        graph.node(here, label=part if isinstance(part, str) else next(iter(part)))
        for value, child in [] if isinstance(part, str) else next(iter(part.values())).items():
            graph.edge(here, f"n{len(waiting)}", value, color="grey")
            waiting.append((f"n{len(waiting)}", child))
    return graph


EDGE, CHILD = "graph.edge(name, child, label=value)", 'f"{name}/{value}"'
DRAWING = {
    "right with numbered nodes": breadth_first,
    "right with other names": (CHILD, 'value + " of " + name'),
    "right with the edge first": (
        EDGE,
        "",
        "add_tree(graph, s",
        f"{EDGE}; graph = add_tree(graph, s",
    ),
    "unlabelled-branch": (", label=value", ""),
    "unlabelled-branch in quotes": ("label=value", "label='value'"),
    "unlabelled-branch with the feature": ("label=value", "label=feature"),
    "no-recursion": ("add_tree(graph, subtree, child)", ""),
    "missing-branch": (EDGE, ""),
    "one-branch-only": (EDGE, f"{EDGE}; return graph"),
    "one-branch-only after the loop": (f"    {EDGE}", EDGE),
    "shared-node-name by value": (CHILD, "value"),
    "shared-node-name with no f": (CHILD, CHILD[1:]),
    "shared-node-name by feature": (CHILD, 'f"{feature}/{value}"'),
    "shared-node-name of the parent": ("subtree, child)", "subtree, name)"),
    "edge-by-text": ("edge(name", "edge(feature"),
    "edge-from-root": ("edge(name", "edge('root'"),
    "edge-reversed": ("edge(name, child", "edge(child, name"),
    "no-return": (f"{EDGE}\n    return graph", EDGE),
    "no-base-case": ("graph, subtree, child", "graph, tree, child"),
    "other with two slips": (EDGE, "graph.edge(child, name)"),
}


def rule_lists():
    right = [
        ({"Wind": "Strong", "Outlook": "Rain"}, "No"),
        ({"Wind": "Weak", "Outlook": "Rain"}, "Yes"),
        ({"Humidity": "Normal", "Outlook": "Sunny"}, "Yes"),
        ({"Humidity": "High", "Outlook": "Sunny"}, "No"),
        ({"Outlook": "Overcast"}, "Yes"),
    ]
    return {
        "right": right,
        "rules-clash": [*right, ({"Outlook": "Rain", "Humidity": "High"}, "No")],
        "rules-gap": right[1:],
        "rule-wrong-label": [(right[0][0], "Yes"), *right[1:]],
        "rules-not-the-tree": [(dict(day[FEATURES]), day[TARGET]) for _, day in DAYS.iterrows()],
        "not-a-choice": [({"Outlook": "Rainy"}, "No")],
        "wrong-type": ["IF Overcast THEN Yes"],
    }


class TestChecks(LessonTests):
    lesson = "04"
    samples = {
        "id3-count-leaves": Sample(lambda rng: (any_tree(rng),), size=100),
        "id3-best-feature": Sample(any_table, gain_of_choice, size=60),
        "id3-function": Sample(any_table, lambda id3, *args: is_id3(id3(*args), *args), size=30),
        "id3-drawing": Sample(lambda rng: (any_tree(rng),), redrawn, size=50),
    }
    answers = {
        "id3-sunny-temperature": paper.gain([[2, 0], [1, 1], [0, 1]], root=[5, 9])
        | {"right cut short": 0.570, "parent-for-gain": 0.971},
        "id3-rain-humidity": paper.gain([[1, 1], [1, 2]], root=[5, 9])
        | {
            "right cut short": 0.019,
            "parent-for-gain": 0.971,
            "brackets-dropped": paper.H([2, 3]) - 2 / 5 + 3 / 5 * paper.H([1, 2]),
        },
        "id3-next-questions": {
            "right": {"Rain": "wind", "Sunny": "humidity"},
            "wrong-branch": {"Sunny": "Wind", "Rain": "Humidity"},
            "feature-reused": {"Sunny": "Humidity", "Rain": "Outlook"},
            "feature-reused twice": {"Sunny": "Outlook", "Rain": "Outlook"},
            "not-best-split for Sunny": {"Sunny": "Temperature", "Rain": "Wind"},
            "not-best-split for Rain": {"Sunny": "Humidity", "Rain": "Humidity"},
            "not-a-choice": {"Sunny": "High", "Rain": "Wind"},
            "not-a-choice misspelt": {"Sunny": "Humidty", "Rain": "Wind"},
        },
        "id3-count-leaves": COUNT_LEAVES,
        "id3-best-feature": BEST_FEATURE,
        "id3-function": ID3,
        "id3-drawing": DRAWING,
        "id3-failing-days": {
            "right": "d14, d11, d9, d6, d4",
            "rules-gap": ["D4", "D6", "D14"],
            "rules-clash": ["D6", "D9", "D11"],
            "rules-clash and gap": ["D6"],
            "rule-wrong-label": ["D4", "D9", "D11", "D14"],
            "counts-the-rest": [f"D{day}" for day in (1, 2, 3, 5, 7, 8, 10, 12, 13)],
            "not-a-choice": [4, 6, 9, 11, 14],
            "other with one day missed": ["D4", "D6", "D9", "D11"],
            "other with a day that passes": ["D1", "D6"],
        },
        "id3-repair-rules": rule_lists(),
    }


def fewest_leaves(table, first, features):
    if table[TARGET].nunique() == 1:
        return 1
    others = [name for name in features if name != first]
    return sum(
        min(fewest_leaves(rows, name, others) for name in others or [None])
        for _, rows in table.groupby(first)
    )


@pytest.mark.parametrize(("root", "leaves"), [("Outlook", 5), ("Humidity", 8)])
def test_the_leaf_counts_that_the_lesson_quotes_are_the_fewest(root, leaves):
    assert fewest_leaves(DAYS, root, FEATURES) == leaves
