"""Where slides end, and what a deck's script does in Chromium."""

import base64
from concurrent.futures import ThreadPoolExecutor

import pytest
from nbconvert import SlidesExporter
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from playwright.sync_api import sync_playwright

from notebooks import slides
from tests.browser.lab import find_chromium


def code(lines):
    return new_code_cell("\n".join(["step()"] * lines))


def showing(html, source="show()"):
    return new_code_cell(source, outputs=[new_output("display_data", {"text/html": html})])


def notes(text):
    return new_markdown_cell(text, metadata={"slide": "notes"})


def assert_types(*expected):
    assert slides.slide_types([cell for cell, _ in expected]) == [kind for _, kind in expected]


def test_slides_follow_headings_and_height():
    assert_types(
        (new_markdown_cell("# Title"), "slide"),
        (new_code_cell("import dtlearn as dt"), "skip"),
        (new_markdown_cell("What is the gain?"), "fragment"),
        (notes("Wait."), "notes"),
        (code(20), "fragment"),
        (code(20), "subslide"),
        (new_markdown_cell("### Detail"), "subslide"),
        (new_markdown_cell("Stay here.", metadata={"slide": "-"}), "-"),
        (new_markdown_cell("```\n# a comment\n```"), "fragment"),
        (new_markdown_cell("That was that.\n\n## Next"), "slide"),
    )


def test_a_question_moves_to_the_slide_of_its_code():
    assert_types(
        (new_markdown_cell("## Part"), "slide"),
        (code(20), "fragment"),
        (new_markdown_cell("What will this print?"), "subslide"),
        (notes("Wait."), "notes"),
        (code(20), "fragment"),
    )


def test_a_quiz_has_its_own_slide_and_a_heading_is_never_alone():
    assert_types(
        (new_markdown_cell("## Quiz"), "slide"),
        (new_code_cell('dt.quiz("one")'), "fragment"),
        (new_code_cell('dt.quiz("two")'), "subslide"),
    )


def test_pictures_side_by_side_take_the_height_of_one():
    svg = base64.b64encode(b'<svg width="200" height="300">').decode()
    pair = 2 * f'<div style="width:50%"><img src="data:image/svg+xml;base64,{svg}"></div>'
    beside, stacked = showing(f'<div style="display:flex">{pair}</div>'), showing(pair)
    assert slides.height(stacked) - slides.height(beside) == 300


def test_only_a_shown_cell_is_too_tall():
    tall = code(60)
    assert slides.too_tall([code(35), tall, notes("Say more.\n\n" * 60)]) == [tall]


# This stands in for reveal.js, which a deck loads from the network.
ROOM = """<style>.slides { width: 960px; height: 700px } .fragment { transition: all 9s }
.slides section { position: relative } aside { display: none }</style>"""
MEASURE = """async () => {
  for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
  return [...document.querySelectorAll("section > section")].map(slide => ({
    height: slide.scrollHeight,
    width: slide.scrollWidth,
    zoom: Number(slide.firstElementChild.style.zoom),
    text: slide.innerText,
    held: [...slide.querySelectorAll(".jp-Cell .fragment")].map(part => part.innerText.trim()),
    notes: [...slide.querySelectorAll("aside")].map(note => note.textContent.match(/Say \\w+/g)),
  }));
}"""


def measure(html):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_chromium()).new_page()
        page.route("**", lambda request: request.abort())
        page.set_content(html.replace("</head>", f"{ROOM}</head>", 1))
        return page.evaluate(MEASURE)


@pytest.mark.skipif(find_chromium() is None, reason="It needs Chromium on PATH.")
def test_a_deck_fits_and_holds_back_outputs():
    cells = [
        new_markdown_cell("# Predict"),
        notes("Say this."),
        showing("42"),
        notes("Say that."),
        new_markdown_cell("## Tall"),
        code(45),
        new_markdown_cell("## Wide"),
        showing('<div style="overflow:auto"><div style="width:1400px">wide</div></div>'),
        new_markdown_cell("## Quiz"),
        showing('<div class="dtlearn-note">Which?</div>', 'dt.quiz("a-telling-name")'),
    ]
    for cell, kind in zip(cells, slides.slide_types(cells), strict=True):
        cell.metadata.slideshow = {"slide_type": kind}
    slides.add_deck(cells)
    html, _ = SlidesExporter().from_notebook_node(new_notebook(cells=cells))
    with ThreadPoolExecutor() as pool:  # The browser tests may hold this thread's Playwright.
        predict, tall, wide, quiz = pool.submit(measure, html).result()

    assert (predict["zoom"], predict["held"]) == (1, ["42"])
    assert predict["notes"] == [["Say this", "Say that"]]
    assert tall["zoom"] < 1
    assert 600 < tall["height"] <= 700
    assert wide["zoom"] < 1
    assert wide["width"] <= 960
    assert (quiz["text"].split(), quiz["held"]) == (["Quiz", "Which?"], [])
