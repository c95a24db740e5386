"""Checks, hints, quizzes and progress, on the course's own exercises."""

import json

import pytest

import dtlearn as dt
from dtlearn.tutor import catalogue, quizzes, session
from tests.tutor.kit import notebook_for, run_cell


def test_a_result_is_saved_in_format_1_with_mistakes_from_before_a_restart(restart):
    for answer in (0.171, 0.171, 0.293):
        assert dt.check("gain-outlook", answer).status == "incorrect"
    restart()
    assert dt.check("gain-outlook", 0.247).bundle()[session.MIME] == {
        "format": 1,
        "exercise": "gain-outlook",
        "status": "correct",
        "mistake": None,
        "earlier_mistakes": ["natural-log", "unweighted-mean"],
    }


def test_hints_and_solutions_seen_are_recorded_and_saved(restart):
    first, _, third, fourth = (dt.hint("entropy-function").text for _ in range(4))
    assert first.startswith("Hint 1 of 3.")
    assert third == fourth and "dt.solution" in third
    assert "def entropy(labels):\n    total = 0.0" in dt.solution("entropy-function").text
    restart()
    saved = dt.check("entropy-function").bundle()[session.MIME]
    assert (saved["hints"], saved["saw_solution"]) == (3, True)
    assert "Write entropy (solution seen)" in dt.progress().text


def test_a_students_text_stays_text():
    assert "<b>" not in dt.check("gain-outlook", "<b>").html + dt.check("<b>", 1).html
    assert "<b>" not in dt.check("first-check", "<b>").html


@pytest.mark.parametrize("command", [dt.check, dt.hint, dt.solution, dt.use])
def test_a_misspelt_name_gets_a_suggestion(command, capsys):
    command("gain_outlok")
    assert 'Did you mean "gain-outlook"?' in capsys.readouterr().out
    command([0.247])
    assert "name comes first" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [
        ("", "# hm\n", "not attempted"),
        ("] < node", "] <= node", "incorrect"),
        ('dt.check("bug-hunt-walk", walk)', "", "not attempted"),
    ],
)
def test_an_untouched_bug_hunt_is_not_attempted_wherever_it_is_checked(old, new, status):
    cell = catalogue.find("bug-hunt-walk").starter.replace(old, new, 1)
    notebook = run_cell(cell, notebook_for("bug-hunt-walk", cell))
    assert dt.check("bug-hunt-walk", notebook["walk"]).status == status


def test_progress_lasts_and_a_right_answer_is_not_undone(restart):
    dt.check("questions-for-64", 6)
    dt.check("questions-for-64", ...)
    dt.check("average-questions", 2)
    restart()
    assert dt.progress().text.splitlines()[:4] == [
        "Lesson 2: 1 of 11 correct.",
        "correct        A bigger game (questions-for-64)",
        "incorrect      The average morning (average-questions)",
        "not attempted  The surprise of a No (surprise-of-no)",
    ]


def test_progress_knows_a_renamed_notebooks_lesson(tmp_path, monkeypatch, restart):
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)
    assert "Which lesson?" in dt.progress().text
    dt.check("first-check", "Chinstrap")
    restart()
    cells = [{"cell_type": "code", "source": ['dt.check("gain-outlook", ...)']}]
    (tmp_path / "07 mine.ipynb").write_text(json.dumps({"cells": cells}), encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JPY_SESSION_NAME", "my-course/07 mine.ipynb")
    assert dt.progress().text.startswith("Lesson 3: 0 of")
    assert dt.progress(0).text.startswith("Lesson 0: 1 of 1")


def test_the_whole_course_ends_with_the_next_step():
    assert dt.progress("all").text.endswith("(`first-check`), in lesson 0.")
    dt.check("first-check", "Chinstrap")
    assert dt.progress("all").text.endswith("in lesson 1.")
    dt.check("questions-for-64", 6)
    lines = dt.progress("All").text.splitlines()
    assert lines[0].startswith("The course: 2 of ")
    assert lines[3].startswith("1 of 11        Lesson 2")
    assert lines[-1] == "Next: The average morning (`average-questions`), in lesson 2."


def test_a_quiz_keeps_its_reasons_until_it_is_answered_and_then_its_answer(restart):
    name = "entropy-above-one"
    quiz, live = catalogue.find(name), dt.quiz(name)
    _, *rows, feedback = live.widget.children
    shown = repr(live.widget) + live.still.html + live.still.text
    assert not any(reason[:30] in shown for reason in quiz.options.values())
    rows[1].children[0].click()
    assert "Not (b)." in feedback.value and "Only the proportions matter" in feedback.value
    assert f"incorrect      Quiz ({name})" in dt.progress().text
    assert "Choose a letter" in dt.quiz(name, "z").text
    assert dt.quiz(name, "C").text.startswith("Correct: (c). Four equally")
    rows[0].children[0].click()  # to read another option's reason

    restart()
    reopened = dt.quiz(name)
    assert "Correct: (c)." in reopened.widget.children[-1].value
    result = {"format": 1, "quiz": name, "status": "correct", "choices": ["b", "c", "a"]}
    assert reopened.still.bundle()[quizzes.MIME] == result
    assert f"\ncorrect        Quiz ({name})" in dt.progress(2).text


@pytest.fixture
def own(tmp_path, monkeypatch):
    """Load an instructor's file that lists these exercises."""
    monkeypatch.setattr(catalogue, "added", {})

    def own(exercises):
        text = f"from dtlearn.checks import *\nEXERCISES = [{exercises}]"
        (tmp_path / "mine.py").write_text(text, encoding="utf-8")
        dt.add_checks(tmp_path / "mine.py")

    return own


def test_an_instructors_file_can_be_edited_and_loaded_again(own):
    own("Number('n', 'N', answer=1)")
    own("Number('n', 'N', answer=2), Function('f', 'F', right=abs, cases=lambda _: [Case(-2)])")
    assert dt.check("n", 2).status == "correct"
    assert dt.check("f", dt.use("f")).status == "not attempted"
    assert dt.check("f", abs).status == "correct"
    assert "none" in dt.hint("n").text and "without one" in dt.solution("n").text


@pytest.mark.parametrize(
    ("exercises", "said"),
    [
        ("", "has no list"),
        ("3", "does not belong"),
        ("Number('n', 'N', answer=1), Number('n', 'M', answer=1)", "used twice"),
        ("Number('gain-outlook', 'N', answer=1)", "03-information.* already uses"),
    ],
)
def test_a_slip_in_an_instructors_file_is_named(own, exercises, said):
    with pytest.raises(ValueError, match=said):
        own(exercises)
