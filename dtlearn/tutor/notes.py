"""The box in which the tutor speaks."""

from dtlearn.show.view import View, templates
from dtlearn.tutor.record import CORRECT, INCORRECT, NOT_ATTEMPTED

TEMPLATES = templates("dtlearn.tutor")
MARKS = {CORRECT: "✓", INCORRECT: "✗", NOT_ATTEMPTED: "○"}


def note(tone: str, heading: str, message: str, evidence: str = "", footer: str = "") -> View:
    """`tone` is a status, or "" for plain information. Text in backticks is shown as code."""
    text = "\n".join(filter(None, [f"{heading} {message}".strip(), evidence, footer]))
    html = TEMPLATES.get_template("note.html").render(
        tone=tone,
        mark=MARKS.get(tone, ""),
        heading=heading,
        message=message,
        evidence=evidence,
        footer=footer,
    )
    return View(text, html)
