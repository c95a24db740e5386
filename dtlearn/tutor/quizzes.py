"""A multiple-choice question, with a reason for every option."""

from collections.abc import Callable
from dataclasses import dataclass, field
from string import ascii_lowercase

from ipywidgets import HTML, Button, HBox, VBox

from dtlearn.show.live import Live
from dtlearn.show.view import View
from dtlearn.tutor.notes import TEMPLATES


@dataclass
class Quiz:
    """`options` maps each option to its reason. `answer` is the right option's letter."""

    name: str
    question: str
    options: dict[str, str]
    answer: str
    lesson: str = field(default="", init=False)

    @property
    def lettered(self) -> dict[str, str]:
        return dict(zip(ascii_lowercase, self.options, strict=False))

    def ask(self, reply: Callable[[str], View]) -> Live:
        """One button an option. Only the kernel knows the reasons, until one is pressed."""
        template, option = (
            TEMPLATES.get_template("quiz.html"),
            TEMPLATES.get_template("option.html"),
        )
        feedback = HTML()
        buttons = {
            letter: Button(description=letter, tooltip=text, layout={"flex": "0 0 44px"})
            for letter, text in self.lettered.items()
        }

        def choose(pressed: Button) -> None:
            feedback.value = reply(pressed.description).html
            for button in buttons.values():
                button.button_style = "primary" if button is pressed else ""

        rows = [HTML(template.render(question=self.question, options={}, footer=""))]
        for letter, button in buttons.items():
            button.on_click(choose)
            rows.append(HBox([button, HTML(option.render(option=self.lettered[letter]))]))
        footer = f'To answer in code, add a letter: `dt.quiz("{self.name}", "?")`.'
        lines = [f"({letter}) {text}" for letter, text in self.lettered.items()]
        still = View(
            "\n".join([f"Quiz. {self.question}", *lines, footer]),
            template.render(question=self.question, options=self.lettered, footer=footer),
        )
        return Live(VBox([*rows, feedback]), still)
