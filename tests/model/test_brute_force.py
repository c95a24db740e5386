"""Random tables, against a slow grower that tries every split and shares no code with ours."""

from collections import Counter
from math import log2
from unittest import mock

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dtlearn as dt
from dtlearn.model import level, rank_splits

CELLS = {
    "numbers": st.integers(-3, 6).map(lambda n: n / 2),
    "gappy numbers": st.none() | st.integers(0, 3).map(float),
    "text": st.sampled_from(["p", "q", "r", "s"]),
    "gappy text": st.sampled_from(["p", "q", None]),
}
CRITERIA = st.sampled_from(["entropy", "gini", "gain_ratio"])


@st.composite
def tables(draw):
    kinds = draw(st.lists(st.sampled_from(list(CELLS)), min_size=1, max_size=4))
    row = st.tuples(*[CELLS[kind] for kind in kinds], st.sampled_from("abc"))
    return draw(st.lists(row, min_size=draw(st.sampled_from([1, 8, 20])), max_size=30))


def mix(things, criterion="entropy"):
    shares = [count / len(things) for count in Counter(things).values()]
    if criterion == "gini":
        return 1 - sum(p * p for p in shares)
    return -sum(p * log2(p) for p in shares)


def questions(values):
    """(threshold, each row's branch), in the order that wins a tie."""
    if any(isinstance(value, str) for value in values):
        yield None, values
        return
    yield None, [None if value is None else "present" for value in values]
    found = sorted({value for value in values if value is not None})
    for lower, upper in zip(found, found[1:], strict=False):
        for side in (">", "<="):
            yield (
                (lower + upper) / 2,
                [side if v is None else "<=" if v <= lower else ">" for v in values],
            )


def best_of_each_column(rows, criterion, min_samples_leaf=1):
    for column in range(len(rows[0]) - 1):
        options = []
        for threshold, branches in questions([row[column] for row in rows]):
            groups = {
                b: [r for r, rb in zip(rows, branches, strict=True) if rb == b] for b in branches
            }
            if sum(len(group) >= min_samples_leaf for group in groups.values()) >= 2:
                gain = mix([row[-1] for row in rows], criterion) - sum(
                    len(group) / len(rows) * mix([row[-1] for row in group], criterion)
                    for group in groups.values()
                )
                score = gain / mix(branches) if criterion == "gain_ratio" else gain
                options.append((gain, score, column, threshold, groups))
        if options:
            yield max(options, key=lambda option: round(option[0], 9))


def compare(node, rows, tree, n_rows, depth=0):
    labels = [row[-1] for row in rows]
    assert {label: n for label, n in node.counts.items() if n} == Counter(labels)
    assert node.label == max(sorted(set(labels)), key=labels.count)
    assert node.impurity == pytest.approx(mix(labels, tree.criterion))
    assert node.depth == depth
    options = best_of_each_column(rows, tree.criterion, tree.min_samples_leaf)
    best = max(options, key=lambda option: round(option[1], 9), default=None)
    if (
        best is None
        or len(set(labels)) == 1
        or depth == tree.max_depth
        or len(rows) < tree.min_samples_split
        or best[0] * len(rows) / n_rows < tree.min_impurity_decrease - 1e-9
    ):
        assert (node.feature, node.threshold, node.children) == (None, None, {})
        assert set(tree.predict([row[:-1] for row in rows])) == {node.label}
        assert tree.path(rows[0][:-1])[-1] == node
        return
    gain, _, column, threshold, groups = best
    assert (node.feature, node.threshold, set(node.children)) == (column, threshold, set(groups))
    assert node.gain == pytest.approx(gain, abs=1e-9)
    for branch, group in groups.items():
        compare(node.children[branch], group, tree, n_rows, depth + 1)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    tables(),
    st.builds(
        dt.DecisionTree,
        criterion=CRITERIA,
        max_depth=st.sampled_from([None, None, 2]),
        min_samples_split=st.sampled_from([2, 2, 5]),
        min_samples_leaf=st.sampled_from([1, 1, 2, 3]),
        min_impurity_decrease=st.sampled_from([0.0, 0.0, 0.05]),
    ),
)
def test_every_node_matches(rows, tree):
    table = pd.DataFrame(rows)
    tree.fit(table.iloc[:, :-1], table.iloc[:, -1])
    compare(tree.root_, rows, tree, len(rows))


@settings(max_examples=100, derandomize=True, deadline=None)
@given(tables(), CRITERIA)
def test_the_ranking_matches(rows, criterion):
    table = pd.DataFrame(rows)
    ranked = rank_splits(table.iloc[:, :-1], table.iloc[:, -1], criterion)
    expected = sorted(best_of_each_column(rows, criterion), key=lambda option: -round(option[1], 9))
    for split, (gain, score, column, threshold, groups) in zip(ranked, expected, strict=True):
        assert (split.feature, split.threshold) == (column, threshold)
        assert (split.gain, split.score) == pytest.approx((gain, score), abs=1e-9)
        sizes = {branch: sum(counts.values()) for branch, counts in split.branches.items()}
        assert sizes == {branch: len(group) for branch, group in groups.items()}


@settings(max_examples=60, derandomize=True, deadline=None)
@given(tables(), CRITERIA)
def test_working_in_blocks_and_parts_changes_nothing(rows, criterion):
    table = pd.DataFrame(rows)
    with mock.patch.multiple(level, BLOCK=8, PART=4):  # as if the table were huge
        tree = dt.DecisionTree(criterion).fit(table.iloc[:, :-1], table.iloc[:, -1])
    compare(tree.root_, rows, tree, len(rows))
