import linecache

import nbformat
import pytest
from dtlearn.tutor.lessons import Case, Function, Number

import dtlearn as dt
from dtlearn.tutor import catalogue, session, sources

SOURCE = """# %% [markdown]
# A lesson

# %%
from math import sqrt

import dtlearn as dt

side = 9
unrelated = 1 / 0

# %% exercise="root"
def root(x):
    ### BEGIN SOLUTION
    return sqrt(x)
    ### END SOLUTION


dt.check("root", root)

# %%
root = dt.use("root", root)

# %% exercise="twice"
def twice(x):
    ### BEGIN SOLUTION
    return 2 * root(x)
    ### END SOLUTION
    ### BEGIN STARTER
    # return 2 + root(x)
    ### END STARTER


dt.check("twice", twice)

# %% exercise="total"
### BEGIN SOLUTION
total = twice(side)
### END SOLUTION
dt.check("total", total)
"""


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    (tmp_path / "99-test.py").write_text(SOURCE, encoding="utf-8")
    monkeypatch.setattr(sources, "SOURCES", tmp_path)
    common = {"hints": ["nudge", "nearly"], "cases": lambda rng: [Case(4), Case(25)]}
    for exercise in [
        Function("root", "Root", right=lambda x: x**0.5, **common),
        Function("twice", "Twice", right=lambda x: 2 * x**0.5, **common),
        Number("total", "Total", hints=[], answer=6),
    ]:
        exercise.lesson = "99"
        monkeypatch.setitem(catalogue.exercises(), exercise.name, exercise)


def run_cell(code, **names):
    linecache.cache["cell"] = (len(code), None, code.splitlines(keepends=True), "cell")
    notebook = {"dt": dt, **names}
    exec(compile(code, "cell", "exec"), notebook)
    return notebook


def test_a_result_carries_its_record():
    for answer in (0.171, 0.171, 0.293):
        assert dt.check("gain-outlook", answer).status == "incorrect"
    assert dt.check("gain-outlook", 0.247).bundle()[session.MIME] == {
        "format": 1,
        "exercise": "gain-outlook",
        "status": "correct",
        "mistake": None,
        "earlier_mistakes": ["natural-log", "unweighted-mean"],
    }


def test_a_students_text_stays_text():
    assert "<b>" not in dt.check("gain-outlook", "<b>").html + dt.check("<b>", 1).html


@pytest.mark.parametrize("command", [dt.check, dt.hint, dt.solution, dt.use])
def test_a_misspelt_name_gets_a_suggestion(command, capsys):
    command("gain_outlok")
    assert 'Did you mean "gain-outlook"?' in capsys.readouterr().out
    command([0.247])
    assert "name comes first" in capsys.readouterr().out


def test_hints_step_and_stay_on_the_last(lesson):
    first, second, third = (dt.hint("root").text for _ in range(3))
    assert first.startswith("Hint 1 of 2. nudge")
    assert second == third
    assert "nearly" in third and "dt.solution" in third


def test_solution_is_the_solved_cell(lesson):
    assert (
        'def twice(x):\n    return 2 * root(x)\n\n\ndt.check("twice"' in dt.solution("twice").text
    )


def test_use_keeps_a_right_answer(lesson, capsys):
    def mine(x):
        return x**0.5

    assert dt.use("root", mine) is mine
    assert "your answer" in capsys.readouterr().out


def test_use_works_in_a_fresh_kernel(lesson, capsys):
    notebook = run_cell('f = dt.use("twice"); t = dt.use("total")', side=100)
    assert (notebook["f"](16), notebook["t"]) == (8, 6)
    assert not {"root", "twice", "sqrt"} & notebook.keys()
    assert capsys.readouterr().out.count("Using") == 2


def test_use_sees_the_notebooks_data_but_not_its_wrong_answers(lesson):
    notebook = run_cell('t = dt.use("total", ...)', side=100, root=abs, twice=abs, total=...)
    assert (notebook["t"], notebook["root"], notebook["total"]) == (20, abs, ...)
    assert session.memory.checked == {}


@pytest.mark.parametrize(
    ("sign", "status"), [("+", "not attempted"), ("-", "incorrect"), ("*", "correct")]
)
def test_an_untouched_starter_is_not_attempted(lesson, sign, status):
    cell = f'def twice(x):\n    return 2 {sign} root(x)  # hm\ndt.check("twice", twice)\n'
    run_cell(cell, root=lambda x: x**0.5)
    assert session.memory.checked == {"twice": status}


def test_progress_follows_the_lesson_in_hand(lesson, monkeypatch):
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)
    assert "Which lesson?" in dt.progress().text
    monkeypatch.setenv("JPY_SESSION_NAME", "my-course/02-entropy-by-hand.ipynb")
    assert dt.progress().text.startswith("Lesson 2: 0 of")
    dt.check("total", 6)
    dt.check("root", abs)
    assert dt.progress().text.splitlines() == [
        "Lesson 99: 1 of 3 correct since the kernel started.",
        "incorrect      Root (root)",
        "not attempted  Twice (twice)",
        "correct        Total (total)",
    ]


def test_a_quiz_keeps_its_reasons_until_it_is_answered():
    name = "entropy-above-one"
    quiz, live = catalogue.quizzes()[name], dt.quiz(name)
    _, *rows, feedback = live.widget.children
    shown = repr(live.widget) + live.still.html + live.still.text
    assert not any(reason[:30] in shown for reason in quiz.options.values())
    rows[1].children[0].click()
    assert "Not (b)." in feedback.value and "Only the proportions matter" in feedback.value
    assert f"incorrect      Quiz ({name})" in dt.progress().text
    assert "Choose a letter" in dt.quiz(name, "z").text
    assert dt.quiz(name, "C").text.startswith("Correct: (c). Four equally")
    rows[0].children[0].click()  # to read another option's reason
    assert f"\ncorrect        Quiz ({name})" in dt.progress(2).text


@pytest.mark.parametrize(
    ("body", "whose"),
    [("half * 4 * x**0.5", "your"), ("...", "the course's"), ("x +", "the course's")],
)
def test_use_finds_a_right_answer_saved_in_an_earlier_lesson(
    lesson, tmp_path, monkeypatch, capsys, body, whose
):
    code = f'def twice(x):\n    return {body}\ndt.check("twice", twice)'
    cells = [
        nbformat.v4.new_code_cell("%time an abandoned try"),
        nbformat.v4.new_code_cell("half = 0.5\nunrelated = 1 / 0"),
        nbformat.v4.new_code_cell(code, metadata={"exercise": "twice"}),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "99-test.ipynb")
    monkeypatch.chdir(tmp_path)
    twice = run_cell('twice = dt.use("twice")')["twice"]
    assert twice(9) == 6
    assert ("half" in twice.__code__.co_names) == (whose == "your")
    assert f"Using {whose} answer" in capsys.readouterr().out
