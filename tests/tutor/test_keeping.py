"""`dt.use`: whose code it gives, what it says, and that a lent answer is never the student's."""

import subprocess
import sys

import pytest

import dtlearn as dt
from dtlearn import course
from dtlearn.tutor import catalogue, keeping, record
from tests.tutor.kit import cells_before, run_cell, solution

GINI = """
from collections import Counter
from functools import cache

@cache
def square(p):
    return p * p

def my_gini(labels):
    return 1 - sum(square(n / len(labels)) for n in Counter(labels).values())
"""
SPLITTING = ["gini-function", "midpoints-function", "split-gain-function", "best-split-function"]


def notebook(*cells):
    names = {"__name__": "__main__"}
    for cell in ["import numpy as np, dtlearn as dt", *cells]:
        run_cell(cell, names)
    return names


@pytest.fixture
def used(capsys):
    def used(*args):
        capsys.readouterr()
        return dt.use(*args), capsys.readouterr().out

    return used


def test_a_function_from_a_file_outlives_the_file_and_the_process(tmp_path):
    def python(code):
        command = [sys.executable, "-B", "-c", f"import dtlearn as dt\n{code}"]
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    (tmp_path / "mine.py").write_text(GINI + "print('my file ran')", encoding="utf-8")
    python("import mine; dt.check('gini-function', lambda y: mine.my_gini(y))")
    (tmp_path / "mine.py").unlink()
    said = python("print(dt.use('gini-function')('aabb'))")
    assert said.startswith("Using your answer") and said.endswith("0.5\n")
    assert "my file ran" not in said


def test_a_later_wrong_try_does_not_lose_the_right_one(restart, used):
    notebook(GINI, "dt.check('gini-function', my_gini)", "dt.check('gini-function', len)")
    restart()
    assert used("gini-function")[0].__name__ == "my_gini"
    gini, said = used("gini-function", len)
    assert gini.__name__ == "my_gini" and "when it last passed" in said


def test_a_helper_spoilt_after_the_check_is_not_used(used):
    notebook(GINI, "dt.check('gini-function', my_gini)", "def square(p): return p")
    gini, said = used("gini-function")
    assert gini("aabb") == 0.5 and "your answer" in said


@pytest.mark.parametrize("content", [b"", b"junk", None])
def test_a_copy_that_will_not_load_gives_the_courses_answer_and_says_why(restart, used, content):
    notebook(GINI, "dt.check('gini-function', my_gini)")
    file = keeping.kept_file("gini-function")
    file.rename(file.with_name("gini-function.cpython-299.gz"))
    if content is not None:
        file.write_bytes(content)
    restart()
    gini, said = used("gini-function")
    assert gini("aabb") == 0.5
    assert "the course's answer" in said and "You solved it" in said and "lesson 5" in said


def test_a_function_that_cannot_be_kept_is_still_correct_and_says_so():
    names = notebook(GINI, "rows = (n for n in [1])", "def f(y): return rows and my_gini(y)")
    result = dt.check("gini-function", names["f"])
    assert result.status == "correct" and "could not keep a copy" in result.text


def test_lent_parts_are_named_until_the_student_writes_their_own(restart, used):
    lend = "gini, midpoints, split_gain = map(dt.use, " + repr(SPLITTING[:3]) + ")"
    notebook(lend, catalogue.find("best-split-function").solution)
    restart()
    assert "`gini-function`, `midpoints-function`, `split-gain-function`," in used(SPLITTING[3])[1]
    notebook(GINI, "dt.check('gini-function', my_gini)")
    restart()
    best_split, said = used(SPLITTING[3])
    assert "`gini-function`" not in said and "`midpoints-function`" in said
    assert best_split.__defaults__[0].__name__ == "my_gini"


def test_using_twice_with_a_blank_still_says_that_it_is_the_courses(used):
    lent, _ = used("gini-function", ...)
    assert used("gini-function", lent)[1].startswith("Using the course's answer")
    assert dt.check("gini-function", lambda labels: lent(labels)).status == "not attempted"
    assert not keeping.kept_file("gini-function").exists()
    mine = notebook(solution("gini-function"))["gini"]
    assert used("gini-function", mine) == (mine, "Using your answer to `gini-function`.\n")


@pytest.mark.parametrize("lesson", course.lessons(), ids=lambda lesson: lesson.key)
def test_every_lent_answer_is_right_and_none_counts(lesson, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if lesson.key == "11":  # Its last two exercises read a file that the lesson writes.
        for _, code in cells_before("survey-missing-code"):
            if "messy = " in code:
                notebook(code, "messy.write_text(text, encoding='utf-8')")
    for name in [*lesson.exercises, *lesson.retired]:
        lent = dt.use(name)
        assert catalogue.find(name).passes(lent), name
        assert "lent you" in dt.check(name, lent).text, name
        assert record.current().histories()[name].status == "not attempted"
