"""Reading Markdown: its links, its pictures and the numbers that it quotes."""

import re
from decimal import Decimal
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

PERCENT = r" ?\\?%| per ?cent\b"
NUMBER = re.compile(rf"(?<![\w.])(\d+(?:\.\d+)?(?:e-?\d+)?)(?!\.?\d)({PERCENT})?")


def page(markdown):
    return BeautifulSoup(MarkdownIt().enable("table").render(markdown), "html.parser")


def links(markdown):
    found = page(markdown)
    return [a["href"] for a in found("a", href=True)] + [img["src"] for img in found("img")]


def broken_links(markdown, file):
    """The links in a file's Markdown that lead to no file, or to no heading in it."""
    broken = []
    for link in links(markdown):
        parts = urlsplit(link)
        if parts.scheme:
            continue
        target = file.parent / unquote(parts.path) if parts.path else file
        if not target.exists() or (
            parts.fragment and unquote(parts.fragment) not in anchors(target)
        ):
            broken.append(link)
    return broken


def anchors(file):
    """A heading's anchor: as JupyterLab makes it in a notebook, and as GitHub does elsewhere."""
    text = file.read_text(encoding="utf-8")
    if file.suffix == ".ipynb":
        return [title.replace(" ", "-") for title in re.findall(r'"#+ (.*?)(?:\\n)?",?\n', text)]
    titles = [heading.text.lower() for heading in page(text)(re.compile(r"^h\d$"))]
    return [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]


def quoted(text):
    """Each decimal and percentage, as {its spelling: its value to the printed digits}."""
    return {
        digits + ("%" if percent else ""): Decimal(digits).scaleb(-2 if percent else 0)
        for digits, percent in NUMBER.findall(text)
        if percent or "." in digits
    }


def rounds_to(value, printed):
    return abs(value - printed) <= Decimal(5).scaleb(printed.as_tuple().exponent - 1)


def unsupported(markdown, shown, code):
    """The numbers in some prose that no output rounds to. Signs are not compared.

    A number set as `code` may instead be one that the lesson's code holds, such as a parameter.
    """
    values = {Decimal(digits).scaleb(-2 if sign else 0) for digits, sign in NUMBER.findall(shown)}
    prose = page(markdown)
    as_code = quoted(" ".join(element.extract().text for element in prose("code")))
    numbers = {text: value for text, value in as_code.items() if value not in quoted(code).values()}
    numbers |= quoted(prose.get_text(" "))
    return {
        text
        for text, printed in numbers.items()
        if not any(rounds_to(value, printed) for value in values)
    }
