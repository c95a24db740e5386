"""Lesson 11 runs on another table when only the path and the target are changed."""

import re

import nbformat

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
    choice.source = f"path = {str(table)!r}\ntarget = 'kind'"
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
