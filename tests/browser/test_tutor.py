"""Exercises and quizzes, answered in a real JupyterLab."""

import json

from playwright.sync_api import expect

from dtlearn.tutor import catalogue, quizzes


def test_an_exercise_answered_wrongly_and_then_rightly(notebook):
    output = notebook.run(1, 'dt.check("gain-outlook", 0.293)')
    expect(output).to_contain_text("Not yet.")
    expect(output).to_contain_text("count equally")
    expect(output).not_to_contain_text("0.247")

    output = notebook.run(1, 'dt.check("gain-outlook", 0.247)')
    expect(output.get_by_text("Correct.")).to_have_count(1)
    expect(output).not_to_contain_text("Not yet.")


def test_a_quiz_answered_from_the_keyboard(notebook):
    quiz = catalogue.find("entropy-above-one")
    wrong = next(letter for letter in quiz.lettered if letter != quiz.answer)
    reason = {
        letter: quiz.options[option].replace("`", "") for letter, option in quiz.lettered.items()
    }
    output = notebook.run(1, f'dt.quiz("{quiz.name}")')
    expect(output.get_by_role("button")).to_have_count(len(quiz.options))
    expect(output).not_to_contain_text(reason[quiz.answer])

    for letter, verdict in [(wrong, "Not"), (quiz.answer, "Correct:")]:
        button = output.get_by_role("button", name=letter, exact=True)
        button.press("Enter")
        expect(output).to_contain_text(f"{verdict} ({letter}). {reason[letter]}")
        expect(button).to_be_focused()


def test_a_quiz_answer_is_saved_in_the_notebook_and_shown_by_a_new_kernel(lab):
    first = lab.new("quiz.ipynb", 'import dtlearn as dt\ndt.quiz("entropy-and-size")')
    output = first.run(0)
    output.get_by_role("button", name="c", exact=True).click()
    expect(output.locator(".dtlearn-still")).to_contain_text("Not (c).")
    expect(output.locator(".dtlearn-still")).to_be_hidden()
    first.command("docmanager:save")
    first.close()
    saved = json.loads((lab.folder / "quiz.ipynb").read_bytes())["cells"][0]["outputs"][0]["data"]
    result = {"format": 1, "quiz": "entropy-and-size", "status": "incorrect", "choices": ["c"]}
    assert saved[quizzes.MIME] == result

    second = lab.open("quiz.ipynb")
    expect(second.output(0).locator(".dtlearn-still").get_by_text("Not (c).")).to_be_visible()
    expect(second.run(0).locator(".dtlearn-live").get_by_text("Not (c).")).to_be_visible()
    second.close()
