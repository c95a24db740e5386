"""Random tables, against a slow grower that tries every split and shares no code with ours."""

from collections import Counter, namedtuple
from itertools import combinations
from math import log2
from random import Random
from statistics import mean, pvariance
from unittest import mock

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dtlearn as dt
from dtlearn.model import Group, rank_splits, search

Option = namedtuple("Option", "gain information column threshold groups luck", defaults=[0])
CELLS = {
    "numbers": st.integers(-3, 6).map(lambda n: n / 2),
    "gappy numbers": st.none() | st.integers(0, 3).map(float),
    "text": st.sampled_from(["p", "q", "r", "s"]),
    "gappy text": st.sampled_from(["p", "q", None]),
}
CRITERIA = st.sampled_from(["entropy", "gini", "gain_ratio", "squared_error"])


@st.composite
def tables(draw):
    kinds = draw(st.lists(st.sampled_from(list(CELLS)), min_size=1, max_size=4))
    row = st.tuples(*[CELLS[kind] for kind in kinds], st.sampled_from([0, 1, 5]))
    return draw(st.lists(row, min_size=draw(st.sampled_from([1, 8, 20])), max_size=30))


def mix(things, criterion="entropy"):
    if criterion == "squared_error":
        return pvariance(things)
    shares = [count / len(things) for count in Counter(things).values()]
    if criterion == "gini":
        return 1 - sum(p * p for p in shares)
    return -sum(p * log2(p) for p in shares)


def groupings(values, splits, fewest):
    """Each way to share the categories among branches."""
    sizes = Counter(values)
    found = sorted(sizes, key=lambda value: (value is None, value))
    if splits == "binary":
        lefts = [left for n in range(1, len(found)) for left in combinations(found[:-1], n)]
        for left in sorted(lefts, key=lambda left: sum(2 ** found.index(v) for v in left)):
            yield [set(left), set(found) - set(left)]
        return
    rare = {value for value in found if sizes[value] < fewest}
    common = [value for value in found if value not in rare]
    if common and 0 < sum(sizes[value] for value in rare) < fewest:
        rare.add(min(common, key=sizes.get))
    yield [rare, *({value} for value in common if value not in rare)]


def key(branch):
    return frozenset(branch if isinstance(branch, Group | set) else [branch])


def questions(values, is_text, splits, fewest):
    """(threshold, each row's branch), in the order that wins a tie."""
    if is_text:
        for groups in groupings(values, splits, fewest):
            yield None, [next(group for group in groups if value in group) for value in values]
        return
    yield None, [None if value is None else "present" for value in values]
    found = sorted({value for value in values if value is not None})
    for lower, upper in zip(found, found[1:], strict=False):
        for side in (">", "<="):
            yield (
                (lower + upper) / 2,
                [side if v is None else "<=" if v <= lower else ">" for v in values],
            )


def best_of_each_column(rows, texts, criterion, splits="multiway", fewest=1):
    for column in range(len(rows[0]) - 1):
        options, values = [], [row[column] for row in rows]
        for threshold, branches in questions(values, column in texts, splits, fewest):
            groups = {}
            for row, branch in zip(rows, branches, strict=True):
                groups.setdefault(key(branch), []).append(row)
            if len(groups) > 1 and min(map(len, groups.values())) >= fewest:
                gain = mix([row[-1] for row in rows], criterion) - sum(
                    len(group) / len(rows) * mix([row[-1] for row in group], criterion)
                    for group in groups.values()
                )
                information = mix(list(map(key, branches)))
                options.append(Option(gain, information, column, threshold, groups))
        if options:
            best = max(options, key=lambda option: round(option.gain, 9))
            tried = len({option.threshold for option in options} - {None})
            yield best._replace(luck=0 if best.threshold is None else log2(tried) / len(rows))


def ranked(options, criterion):
    reduced = [round(option.gain - option.luck, 12) for option in options]
    average = mean([gain for gain in reduced if gain >= 0] or [0])

    def merit(option):
        gain = option.gain - option.luck
        if criterion == "gain_ratio" and gain > 1e-9 and gain > average - 1e-9:
            return 1, round(gain / option.information, 9)
        return 0, round(option.gain, 9)

    return sorted(options, key=merit, reverse=True)


def text_columns(rows):
    return {j for row in rows for j, value in enumerate(row) if isinstance(value, str)}


def compare(node, rows, tree, whole, depth=0):
    labels = [row[-1] for row in rows]
    if tree.criterion == "squared_error":
        assert node.label == pytest.approx(mean(labels))
    else:
        assert {label: n for label, n in node.counts.items() if n} == Counter(labels)
        assert node.label == max(sorted(set(labels)), key=labels.count)
    assert node.impurity == pytest.approx(mix(labels, tree.criterion))
    assert node.depth == depth
    rules = tree.criterion, tree.splits, tree.min_samples_leaf
    options = list(best_of_each_column(rows, text_columns(whole), *rules))
    best = next(iter(ranked(options, tree.criterion)), None)
    if (
        best is None
        or len(set(labels)) == 1
        or depth == tree.max_depth
        or len(rows) < tree.min_samples_split
        or best.gain * len(rows) / len(whole) < tree.min_impurity_decrease - 1e-9
    ):
        assert (node.feature, node.threshold, node.children) == (None, None, {})
        assert set(tree.predict([row[:-1] for row in rows])) == {node.label}
        assert tree.path(rows[0][:-1])[-1] == node
        assert node.reached_by([row[:-1] for row in whole]).sum() == len(rows)
        return
    children = {key(branch): child for branch, child in node.children.items()}
    assert (node.feature, node.threshold) == (best.column, best.threshold)
    assert children.keys() == best.groups.keys()
    assert node.gain == pytest.approx(best.gain, abs=1e-9)
    for branch, group in best.groups.items():
        compare(children[branch], group, tree, whole, depth + 1)


def fitted(rows, criterion, **parameters):
    table = pd.DataFrame(rows)
    sort = dt.RegressionTree if criterion == "squared_error" else dt.DecisionTree
    return sort(criterion, **parameters).fit(table.iloc[:, :-1], table.iloc[:, -1])


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    tables(),
    CRITERIA,
    st.fixed_dictionaries(
        {
            "splits": st.sampled_from(["multiway", "binary"]),
            "max_depth": st.sampled_from([None, None, 2]),
            "min_samples_split": st.sampled_from([2, 2, 5]),
            "min_samples_leaf": st.sampled_from([1, 1, 2, 3]),
            "min_impurity_decrease": st.sampled_from([0.0, 0.0, 0.05]),
        }
    ),
)
def test_every_node_matches(rows, criterion, parameters):
    tree = fitted(rows, criterion, **parameters)
    compare(tree.root_, rows, tree, rows)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(tables(), CRITERIA)
def test_the_ranking_matches(rows, criterion):
    table = pd.DataFrame(rows)
    found = rank_splits(table.iloc[:, :-1], table.iloc[:, -1], criterion)
    expected = ranked(list(best_of_each_column(rows, text_columns(rows), criterion)), criterion)
    for split, option in zip(found, expected, strict=True):
        assert (split.feature, split.threshold) == (option.column, option.threshold)
        assert split.gain == pytest.approx(option.gain, abs=1e-9)
        assert split.split_information == pytest.approx(option.information)
        sizes = {key(branch): tally.size for branch, tally in split.tallies.items()}
        assert sizes == {branch: len(group) for branch, group in option.groups.items()}


@settings(max_examples=60, derandomize=True, deadline=None)
@given(tables(), CRITERIA)
def test_working_in_blocks_changes_nothing(rows, criterion):
    with mock.patch.object(search, "BLOCK", 8):  # as if the table were huge
        tree = fitted(rows, criterion)
    compare(tree.root_, rows, tree, rows)


@pytest.mark.parametrize("criterion", ["entropy", "gini", "squared_error"])
def test_cutting_an_order_finds_the_best_two_of_many_sets(criterion):
    random = Random(criterion)
    rows = [
        (chr(97 + n % 13), random.choice([0, 1, 5][: 2 + ("_" in criterion)])) for n in range(60)
    ]
    (best,) = best_of_each_column(rows, {0}, criterion, "binary")
    assert fitted(rows, criterion, splits="binary").root_.gain == pytest.approx(best.gain)
