"""Share a lesson's cells out among slides, for `jupyter nbconvert --to slides`.

Heights here are estimates, in the pixels of nbconvert's 960 by 700 slide. They only choose where
a slide ends. In the browser, deck.html measures each slide and shrinks one that is too tall.
"""

import base64
import re
import struct
from math import ceil
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode

DECK = Path(__file__).with_name("deck.html").read_text(encoding="utf-8").strip()
TYPES = {"slide", "subslide", "fragment", "-", "skip", "notes"}
UNSEEN = {"skip", "notes"}
WIDTH, HEIGHT, PICTURE_HEIGHT = 940, 700, 600
FULL = HEIGHT / 0.8  # To keep cells together, a slide may shrink to 80%.
LEGIBLE = HEIGHT / 0.65


def slide_types(cells: list[NotebookNode]) -> list[str]:
    """A heading starts a slide. Cells then appear one by one, on a subslide once it is full."""
    types = [fixed_type(cell) for cell in cells]
    shown = [place for place, kind in enumerate(types) if kind not in UNSEEN]
    used, after_heading = 0.0, False
    for position, place in enumerate(shown):
        cell = cells[place]
        if not types[place]:
            upcoming = [cells[later] for later in shown[position : position + 2]]
            types[place] = "fragment" if after_heading or fits(upcoming, used) else "subslide"
        used = height(cell) + (0 if types[place] in ("slide", "subslide") else used)
        after_heading = cell.cell_type == "markdown" and bool(re.fullmatch("#.*", cell.source))
    return types


def fits(upcoming: list[NotebookNode], used: float) -> bool:
    """Should the first of these cells join a slide that already holds this much?"""
    if is_quiz(upcoming[0]):
        return False
    if [cell.cell_type for cell in upcoming] == ["markdown", "code"]:
        pair = sum(map(height, upcoming))
        if pair <= FULL:  # Text stays with the code that it leads to.
            return used + pair <= HEIGHT
    return used + height(upcoming[0]) <= FULL


def fixed_type(cell: NotebookNode) -> str:
    """The cell's type, or "" if that depends on the room that is left."""
    if "slide" in cell.metadata:
        return cell.metadata.slide
    if is_set_up(cell):
        return "skip"
    if cell.cell_type == "markdown":
        prose = re.sub(r"(?s)```.*?```", "", cell.source)
        if headings := re.findall(r"(?m)^#+ ", prose):
            return "slide" if {"# ", "## "} & set(headings) else "subslide"
    return ""


def is_set_up(cell: NotebookNode) -> bool:
    """Is it all imports, comments and calls that only matter to a student at the keyboard?"""
    chore = re.compile(r"$|#|import |from |dt\.progress\(|[\w, ]+ = dt\.use\(")
    return cell.cell_type == "code" and all(map(chore.match, cell.source.splitlines()))


def is_quiz(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and cell.source.startswith("dt.quiz(")


def add_deck(cells: list[NotebookNode]) -> None:
    """Put the deck's style and script out of the way, at the end of the last text that it shows."""
    for cell in reversed(cells):
        if cell.cell_type == "markdown" and cell.metadata.slideshow.slide_type not in UNSEEN:
            cell.source += f"\n\n{DECK}"
            return


def too_tall(cells: list[NotebookNode]) -> list[NotebookNode]:
    """The cells that would be hard to read even with a slide to themselves."""
    shown = [cell for cell in cells if fixed_type(cell) not in UNSEEN]
    return [cell for cell in shown if height(cell) > LEGIBLE]


def height(cell: NotebookNode) -> float:
    if cell.cell_type == "markdown":
        return 10 + sum(map(paragraph_height, re.split(r"\n\s*\n", cell.source)))
    code = 0 if is_quiz(cell) else 20 + 22 * count_lines(cell.source, 90)
    return 10 + code + sum(map(output_height, cell.outputs))


def paragraph_height(paragraph: str) -> float:
    text = re.sub(r"\]\(.*?\)|\\[a-z]+|[*`{}]", "", paragraph)
    if text.startswith("#"):
        return 25 + 40 * count_lines(text, 45)
    if text.startswith("$$"):
        return 80 + 45 * paragraph.count("\\\\")
    if text.startswith("|"):
        return 40 * count_lines(text, 100)
    if paragraph.startswith("```"):
        return 22 * count_lines(text, 90)
    return 20 + 29 * count_lines(re.sub(r"\n(?! *(- |\d+\. ))", " ", text), 88)


def output_height(output: NotebookNode) -> float:
    data = output.get("data", {})
    if "text/html" in data:
        return 20 + html_height(BeautifulSoup(data["text/html"], "html.parser"), WIDTH)
    if "image/png" in data:
        return picture_height(data["image/png"], WIDTH)
    return 10 + 22 * count_lines(output.get("text") or data.get("text/plain", ""), 90)


def html_height(tag: Tag, width: float) -> float:
    """Blocks add up, but those that stand side by side take the height of the tallest."""
    style = str(tag.get("style", ""))
    if share := re.match(r"width:([\d.]+)%", style):
        width *= float(share[1]) / 100
    if tag.name == "img":
        return picture_height(str(tag["src"]).partition(",")[2], width)
    if tag.name == "table":
        return len(tag("tr")) * (18 if "font-size:12px" in style else 42)
    if tag.name == "pre":
        return 22 * count_lines(tag.text, 90)
    blocks = tag.find_all(["div", "p", "pre", "table", "img"], recursive=False)
    if not blocks:
        return 32 * count_lines(" ".join(tag.text.split()), int(width / 11))
    heights = [html_height(block, width) for block in blocks]
    if "display:flex" in style:
        return max(heights)
    if "break-inside" in str(blocks[0].get("style")):  # Long working goes into two columns.
        return min(sum(heights), max(FULL, sum(heights) / 2))
    return sum(heights)


def picture_height(encoded: str, width: float) -> float:
    picture = base64.b64decode(encoded)
    if size := re.search(rb'<svg[^>]*?width="([\d.]+)(pt)?[^>]*?height="([\d.]+)', picture):
        scale = 4 / 3 if size[2] else 1
        wide, high = float(size[1]) * scale, float(size[3]) * scale
    elif picture.startswith(b"\x89PNG"):
        wide, high = struct.unpack(">II", picture[16:24])
    else:
        return PICTURE_HEIGHT
    return min(high, high * width / wide, PICTURE_HEIGHT)


def count_lines(text: str, width: int) -> int:
    return sum(max(1, ceil(len(line) / width)) for line in text.splitlines())
