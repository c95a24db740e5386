"""A multiple-choice question, with a reason for every option."""

from dataclasses import dataclass
from string import ascii_lowercase

from ipywidgets import HTML, Button, HBox, VBox

from dtlearn.show.live import Live
from dtlearn.show.view import View
from dtlearn.tutor import record
from dtlearn.tutor.notes import TEMPLATES, note
from dtlearn.tutor.record import CORRECT, INCORRECT, NOT_ATTEMPTED, History

MIME = "application/vnd.dtlearn.quiz+json"


@dataclass
class Quiz:
    """`options` maps each option to its reason. `answer` is the right option's letter."""

    name: str
    question: str
    options: dict[str, str]
    answer: str

    def __post_init__(self) -> None:
        self.lettered = dict(zip(ascii_lowercase, self.options, strict=False))
        if self.answer not in self.lettered:
            raise ValueError(f"The answer to {self.name!r} must be the letter of an option.")

    def choose(self, letter: str) -> View:
        if letter not in self.lettered:
            return note(NOT_ATTEMPTED, "Choose a letter:", ", ".join(self.lettered) + ".")
        status = CORRECT if letter == self.answer else INCORRECT
        record.current().add(self.name, status=status, choice=letter)
        return self.reply(letter, self.history())

    def history(self) -> History:
        return record.current().histories()[self.name]

    def reply(self, letter: str, history: History) -> View:
        right, reason = letter == self.answer, self.options[self.lettered[letter]]
        heading = f"{'Correct:' if right else 'Not'} ({letter})."
        view = note(CORRECT if right else INCORRECT, heading, reason, "", record.current().news())
        result = {"quiz": self.name, "status": history.status, "choices": history.choices}
        view.saved[MIME] = {"format": 1} | result
        return view

    def standing(self, history: History) -> str | None:
        """The student's answer so far. Reading the other reasons does not undo a right one."""
        choices = [letter for letter in history.choices if letter in self.lettered]
        return self.answer if self.answer in choices else next(reversed(choices), None)

    def still(self, history: History) -> View:
        footer = f'To answer in code, add a letter: `dt.quiz("{self.name}", "?")`.'
        lines = [
            f"Quiz. {self.question}",
            *(f"({a}) {b}" for a, b in self.lettered.items()),
            footer,
        ]
        text, html = "\n".join(lines), self.html(self.lettered, footer)
        if letter := self.standing(history):
            reply = self.reply(letter, history)
            return View(f"{text}\n{reply.text}", html + reply.html, saved=reply.saved)
        return View(text, html)

    def html(self, options: dict[str, str], footer: str = "") -> str:
        template = TEMPLATES.get_template("quiz.html")
        return template.render(question=self.question, options=options, footer=footer)

    def ask(self) -> Live:
        """One button an option. Only the kernel knows the reasons, until one is pressed."""
        feedback, option = HTML(), TEMPLATES.get_template("option.html")
        buttons = {
            letter: Button(description=letter, tooltip=text, layout={"flex": "0 0 44px"})
            for letter, text in self.lettered.items()
        }

        def mark(chosen: str, reply: View) -> None:
            feedback.value = reply.html
            for letter, button in buttons.items():
                button.button_style = "primary" if letter == chosen else ""

        def press(button: Button) -> None:
            mark(button.description, self.choose(button.description))
            live.replace_still(self.still(self.history()))

        rows = [HTML(self.html({}))]
        for letter, button in buttons.items():
            button.on_click(press)
            rows.append(HBox([button, HTML(option.render(option=self.lettered[letter]))]))
        history = self.history()
        if earlier := self.standing(history):
            mark(earlier, self.reply(earlier, history))
        live = Live(VBox([*rows, feedback]), self.still(history))
        return live
