"""Exercises and quizzes, answered in a real JupyterLab."""

from playwright.sync_api import expect

from dtlearn.tutor.catalogue import quizzes


def test_an_exercise_answered_wrongly_and_then_rightly(notebook):
    output = notebook.run(1, 'dt.check("gain-outlook", 0.293)')
    expect(output).to_contain_text("Not yet.")
    expect(output).to_contain_text("count equally")
    expect(output).not_to_contain_text("0.247")

    output = notebook.run(1, 'dt.check("gain-outlook", 0.247)')
    expect(output.get_by_text("Correct.")).to_have_count(1)
    expect(output).not_to_contain_text("Not yet.")


def test_a_quiz_answered_from_the_keyboard(notebook):
    quiz = next(iter(quizzes().values()))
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
