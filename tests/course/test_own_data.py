"""Lesson 11 runs on another table when only the path and the target are changed."""

import ast
import re
from types import SimpleNamespace

import nbformat
import numpy as np
import pandas as pd
import pytest

import dtlearn as dt
from notebooks import build
from tests.course.lessons import LESSONS, checks, outputs

# The label comes first, after an ID. Height gives it, but for one dwarf and the one cactus.
PLANTS = """id;kind;height;potted
1;herb;0,2;true
2;herb;0,3;false
3;herb;0,4;true
4;herb;0,4;?
5;herb;0,5;false
6;herb;0,6;true
7;herb;0,7;false
8;tree;5,5;false
9;tree;6,0;true
10;tree;7,5;false
11;tree;8,0;false
12;tree;9,5;true
13;tree;0,4;true
14;cactus;0,5;false
15;;1,0;true
"""


def test_the_untouched_student_edition_takes_another_table(nbval, tmp_path):
    (lesson,) = (lesson for lesson in LESSONS if lesson.number == "11")
    table, copy = tmp_path / "plants.csv", tmp_path / lesson.student_path.name
    table.write_text(PLANTS, encoding="utf-8")
    notebook = nbformat.read(lesson.student_path, as_version=4)
    (choice,) = (cell for cell in notebook.cells if cell.source.startswith("path = "))
    choice.source += f"\npath = {str(table)!r}\ntarget = 'kind'"
    nbformat.write(notebook, copy)

    cells = nbval(copy)

    found = [check for cell in cells for check in checks(cell)]
    assert found == [(name, "not attempted") for name in lesson.exercises]
    assert [output.text for output in outputs(cells) if output.get("name") == "stderr"] == []
    shown = "\n".join(map(build.text_of, outputs(cells))).partition("plants.csv")[2]
    assert "Prepared 14 rows and 2 features." in shown
    assert re.findall(r"(?m)^IF (.*) THEN (\w+)", shown) == [
        ("height <= 3.1", "herb"),
        ("height > 3.1", "tree"),
    ]
    assert "Baseline:     50.0%" in shown
    # Hidden, the dwarf and the cactus must be missed; a score that saw them could be higher.
    assert 7 < int(re.search(r"Honest score: .* \((\d+) of 14 rows\)", shown)[1]) <= 12
    assert re.search(r"(?m)^cactus +1 +0\.0+$", shown)
    assert "1. height is 0.2, which is <= 3.1" in shown
    assert "Prediction: herb" in shown


@pytest.fixture(scope="module")
def recipe():
    """The lesson's imports and solved functions."""
    (source,) = build.HERE.glob("source/lesson11/11-*.py")
    steps = ast.parse(source.read_text(encoding="utf-8")).body
    kept = [s for s in steps if isinstance(s, ast.Import | ast.ImportFrom | ast.FunctionDef)]
    names = {}
    exec(compile(ast.Module(kept, []), source.name, "exec"), names)
    return SimpleNamespace(**names)


@pytest.fixture(scope="module")
def stripes():
    """Sixty stripes of unequal width and no noise: only a large tree gets them right."""
    rng = np.random.default_rng(0)
    x = np.repeat(np.arange(60), rng.integers(8, 30, 60))
    return pd.DataFrame({"x": x}), pd.Series(x % 4).map("class {}".format) + (x // 8).astype(str)


def test_the_candidates_run_from_the_unpruned_tree_to_one_question(recipe, stripes):
    whole = dt.DecisionTree()
    assert len(set(whole.cost_complexity_pruning_path(*stripes).ccp_alphas)) > 30
    trees = [dt.DecisionTree(ccp_alpha=a).fit(*stripes) for a in recipe.candidates(*stripes)]
    leaves = [tree.get_n_leaves() for tree in trees]
    assert leaves == sorted(set(leaves), reverse=True)
    assert (leaves[0], leaves[-1]) == (60, 2)
    assert len(leaves) <= 15


def test_only_slack_trades_accuracy_for_a_smaller_tree(recipe, stripes):
    assert recipe.pruned_tree(*stripes).score(*stripes) == 1
    assert recipe.pruned_tree(*stripes, slack=0.5).get_n_leaves() < 60


def test_a_small_table_keeps_its_rules(recipe):
    days = dt.load("baseball")
    assert recipe.pruned_tree(*dt.prepare(days, None)).get_n_leaves() == 5


def test_rows_that_no_question_can_part_give_one_leaf(recipe):
    X, y = pd.DataFrame({"x": [1] * 6}), pd.Series(list("aabbaa"))
    assert recipe.pruned_tree(X, y).get_n_leaves() == 1


@pytest.mark.parametrize(("name", "kept"), [("wine", 178), ("baseball", 19)])
def test_copies_are_left_out_only_where_chance_cannot_explain_them(name, kept):
    (lesson,) = (lesson for lesson in LESSONS if lesson.number == "11")
    (cell,) = (cell for cell in lesson.cells if cell.source.startswith("copies = "))
    table = pd.concat([dt.load(name), dt.load(name).head(5)], ignore_index=True)
    names = {"pd": pd, "my_X": table.iloc[:, :-1], "my_y": table.iloc[:, -1]}
    exec(cell.source, names)
    assert len(names["my_X"]) == len(names["my_y"]) == kept
