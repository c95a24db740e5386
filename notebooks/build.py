"""Make both editions of each lesson from its source: python notebooks/build.py [03 04 ...]

docs/lessons.md describes the source format.
"""

import argparse
import ast
import base64
import copy
import hashlib
import os
import re
import struct
import sys
import tempfile
import textwrap
from collections import Counter
from math import ceil
from pathlib import Path

import jupytext
import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbconvert.filters import strip_ansi
from nbformat import NotebookNode

from dtlearn.show.live import WIDGET_VIEW
from dtlearn.tutor.sources import BLOCK, starter, without_markers

HERE = Path(__file__).resolve().parent
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
OPTIONS = {"exercise", "slide", "given", "ignore_output", "tags"}
SLIDE_TYPES = {"slide", "subslide", "fragment", "-", "skip", "notes"}
MARKER = re.compile(r"#+ *(BEGIN|END) +(SOLUTION|STARTER)", re.IGNORECASE)


class LessonError(Exception):
    """Something in a lesson that its editor must put right."""

    def __init__(self, cell: NotebookNode, problem: str) -> None:
        opening = "\n".join(cell.source.splitlines()[:6])
        super().__init__(f"{problem}\nIn the cell that begins:\n{textwrap.indent(opening, '    ')}")


# Reading a source


def read(source: Path) -> list[NotebookNode]:
    """A source's cells. An id comes from the cell's text, so an edit changes no other cell."""
    # Otherwise jupytext takes a comment such as "# copy the rows" for a shell command.
    plain_python = {"extension": ".py", "format_name": "percent", "comment_magics": False}
    cells = jupytext.reads(source.read_text(encoding="utf-8"), plain_python).cells
    seen: Counter[str] = Counter()
    for cell in cells:
        for layout in ("lines_to_next_cell", "lines_to_end_of_cell_marker", "cell_marker"):
            cell.metadata.pop(layout, None)
        cell.source = cell.source.strip("\n")
        validate(cell)
        text = cell.metadata.get("exercise", cell.source)
        seen[text] += 1
        cell.id = hashlib.sha256(f"{seen[text]} {text}".encode()).hexdigest()[:12]
    return cells


def validate(cell: NotebookNode) -> None:
    options = cell.metadata
    if unknown := set(options) - OPTIONS:
        raise LessonError(cell, f"Unknown options {sorted(unknown)}. Use {sorted(OPTIONS)}.")
    if not all(isinstance(options[key], str) and options[key] for key in set(options) - {"tags"}):
        raise LessonError(cell, 'Give each option some text in double quotes, as in given="0.5".')
    if options.get("slide", "-") not in SLIDE_TYPES:
        raise LessonError(cell, f"slide must be one of {sorted(SLIDE_TYPES)}.")
    if is_notes(cell) and cell.cell_type != "markdown":
        raise LessonError(cell, 'Speaker notes start with: # %% [markdown] slide="notes"')
    if MARKER.search(solved_code(cell)):
        raise LessonError(cell, "A SOLUTION or STARTER marker is misspelt, unpaired or misplaced.")
    if ("exercise" in options) != bool(BLOCK.search(cell.source + "\n")):
        raise LessonError(cell, 'exercise="name" and a solution block must come together.')


def is_notes(cell: NotebookNode) -> bool:
    return cell.metadata.get("slide") == "notes"


# Solutions and blanks


def solved_code(cell: NotebookNode) -> str:
    return without_markers(cell.source)


def student_code(cell: NotebookNode) -> str:
    def replace(block: re.Match[str]) -> str:
        if block["starter"]:
            return starter(block)
        first, last = (block.string.count("\n", 0, place) for place in block.span("solution"))
        return f"{block['indent']}{blank(cell, range(first + 1, last + 1))}\n"

    return BLOCK.sub(replace, cell.source + "\n").rstrip("\n")


def blank(cell: NotebookNode, lines: range) -> str:
    """What stands in for the solution on these lines of a cell."""
    statements = [node for node in ast.walk(ast.parse(cell.source)) if isinstance(node, ast.stmt)]
    inside = [node for node in statements if node.lineno in lines]
    if not inside:
        raise LessonError(cell, "A solution block must hold one or more whole statements.")
    last = max(inside, key=lambda node: (-node.col_offset, node.lineno))
    match last:
        case ast.Assign(targets=[ast.Tuple(elts=targets)]):
            return f"{', '.join(map(ast.unparse, targets))} = {', '.join(['...'] * len(targets))}"
        case ast.Assign(targets=targets):
            return f"{' = '.join(map(ast.unparse, targets))} = ..."
        case ast.AnnAssign(target=target) | ast.AugAssign(target=target):
            return f"{ast.unparse(target)} = ..."
    functions = [node for node in statements if isinstance(node, ast.FunctionDef)]
    return "return ..." if any(last in ast.walk(f) for f in functions if f is not last) else "..."


# Running the solved edition


def execute(cells: list[NotebookNode]) -> list[NotebookNode]:
    """The solved cells, run in order in an empty folder by this Python, with tidy outputs."""
    notebook = nbformat.v4.new_notebook(cells=copy.deepcopy(cells))
    for cell in notebook.cells:
        cell.source = solved_code(cell)
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as settings:
        # With no folders to search for kernels, Jupyter uses the Python that is running it.
        specs = KernelSpecManager(kernel_dirs=[])
        kernel = AsyncKernelManager(kernel_spec_manager=specs, transport_encryption="auto")
        client = NotebookClient(notebook, km=kernel, timeout=120, store_widget_state=False)
        environment = os.environ | {"IPYTHONDIR": settings, "PYTHONHASHSEED": "0"}
        client.execute(cwd=folder, env=environment, cleanup_kc=True)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = tidy(cell.outputs)
            refuse_noise(cell, [Path(folder).name, str(HERE.parent) + os.sep, sys.prefix + os.sep])
    return notebook.cells


def tidy(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """Join printed text that arrived in pieces. Of a widget, keep only the still picture."""
    kept: list[NotebookNode] = []
    for output in outputs:
        output.get("data", {}).pop(WIDGET_VIEW, None)
        if output.output_type == "stream" and kept and kept[-1].get("name") == output.name:
            kept[-1].text += output.text
        elif output.get("data") != {}:
            kept.append(output)
    return kept


def refuse_noise(cell: NotebookNode, local_paths: list[str]) -> None:
    for output in cell.outputs:
        text = text_of(output)
        if output.output_type == "error" or output.get("name") == "stderr":
            raise LessonError(cell, f"A solved cell gave a warning or an error:\n{text}")
        if re.search(r" at 0x[0-9a-fA-F]+", text) or any(path in text for path in local_paths):
            raise LessonError(cell, f"This output holds a local path or a memory address:\n{text}")


def text_of(output: NotebookNode) -> str:
    return (
        output.get("text") or output.get("evalue") or output.get("data", {}).get("text/plain", "")
    )


# Slides. Sizes are in pixels, as measured in nbconvert's 960 by 700 reveal.js template.

SLIDE_HEIGHT, SLIDE_WIDTH, PICTURE_HEIGHT, HEADING_HEIGHT = 660, 820, 520, 100

# It goes under the solved edition's title. JupyterLab drops it; a deck obeys it.
SLIDE_STYLE = f"""

<style>
.reveal {{ --jp-code-font-size: 16px }}
.reveal .highlight pre {{ white-space: pre-wrap }}
.reveal img {{ max-height: {PICTURE_HEIGHT}px; min-width: 0 !important }}
.reveal .slides > section > section {{ max-height: {SLIDE_HEIGHT}px; overflow-y: auto }}
</style>"""


def slide_types(cells: list[NotebookNode]) -> list[str]:
    """A heading starts a slide. Cells then appear one by one, on a subslide once it is full."""
    types, used = [], 0.0
    for cell in cells:
        if "slide" in cell.metadata:
            kind = cell.metadata.slide
        elif is_set_up(cell):
            kind = "skip"
        elif cell.cell_type == "markdown" and cell.source.startswith("#"):
            kind = "subslide" if cell.source.startswith("###") else "slide"
        else:
            fits = used + height(cell) <= SLIDE_HEIGHT
            kind = "fragment" if fits or used <= HEADING_HEIGHT else "subslide"
        if kind in ("slide", "subslide"):
            used = 0
        if kind not in ("skip", "notes"):
            used += height(cell)
        types.append(kind)
    return types


def is_set_up(cell: NotebookNode) -> bool:
    """Is it all imports, comments and calls that only matter to a student at the keyboard?"""
    chore = re.compile(r"$|#|import |from |dt\.progress\(|[\w, ]+ = dt\.use\(")
    return cell.cell_type == "code" and all(map(chore.match, cell.source.splitlines()))


def height(cell: NotebookNode) -> float:
    """Roughly how much of a slide a cell takes."""
    if cell.cell_type == "code":
        return 35 + 21 * count_lines(cell.source, 84) + sum(map(output_height, cell.outputs))
    return 15 + sum(map(paragraph_height, re.split(r"\n\s*\n", cell.source)))


def paragraph_height(paragraph: str) -> float:
    text = re.sub(r"\]\(.*?\)|\\[a-z]+|[*`{}]", "", paragraph)
    if text.startswith("# "):
        return 40 + 90 * count_lines(text, 22)
    if text.startswith("#"):
        return 30 + 50 * count_lines(text, 38)
    if text.startswith("$$"):
        return 90 + 45 * paragraph.count("\\\\")
    if text.startswith("|"):
        return 30 * count_lines(text, 85)
    if paragraph.startswith("```"):
        return 21 * count_lines(text, 84)
    return 20 + 30 * count_lines(re.sub(r"\n(?! *(- |\d+\. ))", " ", text), 75)


def output_height(output: NotebookNode) -> float:
    data = output.get("data", {})
    html = data.get("text/html")
    if html is None and "image/png" in data:
        return picture_height(data["image/png"])
    if html is None:
        return 15 + 21 * count_lines(text_of(output), 84)
    pictures = sum(map(picture_height, re.findall(r'src="data:image/[\w+]+;base64,(.*?)"', html)))
    html = re.sub(r"(?s)<(style|script|details)\b.*?</\1>", "", html)
    rows = 34 * html.count("<tr")
    rest = re.sub(r"(?s)<table\b.*?</table>|\s+", " ", html)
    prose = re.sub(r"<.*?>", "", re.sub(r"</(p|div|li|h\d)>|<br\b.*?>", "\n", rest))
    lines = "\n".join(filter(str.strip, prose.splitlines()))
    return 45 + pictures + rows + 34 * count_lines(lines, 75)


def picture_height(encoded: str) -> float:
    picture = base64.b64decode(encoded)
    if size := re.search(rb'<svg[^>]*?width="([\d.]+)(pt)?[^>]*?height="([\d.]+)', picture):
        scale = 4 / 3 if size[2] else 1
        wide, high = float(size[1]) * scale, float(size[3]) * scale
    elif picture.startswith(b"\x89PNG"):
        wide, high = struct.unpack(">II", picture[16:24])
    else:
        return PICTURE_HEIGHT
    return min(high, high * SLIDE_WIDTH / wide, PICTURE_HEIGHT)


def count_lines(text: str, width: int) -> int:
    return sum(max(1, ceil(len(line) / width)) for line in text.splitlines())


# Writing both editions


def editions(cells: list[NotebookNode], executed: list[NotebookNode]) -> tuple[str, str]:
    """The text of the student and solved notebooks, given a source's cells and a run of them."""
    solved = copy.deepcopy(cells)
    for cell, run in zip(solved, executed, strict=True):
        cell.source = ("**Speaker notes.** " if is_notes(cell) else "") + solved_code(cell)
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = run.outputs, run.execution_count
    student = []
    for original, cell, kind in zip(cells, solved, slide_types(solved), strict=True):
        cell.metadata.pop("slide", None)
        cell.metadata.slideshow = {"slide_type": kind}
        if "ignore_output" in cell.metadata:
            cell.metadata.setdefault("tags", []).append("nbval-ignore-output")
        if kind != "notes":
            unsolved = copy.deepcopy(original)
            unsolved.update(source=student_code(original), metadata=cell.metadata)
            student.append(unsolved)
    if solved and solved[0].cell_type == "markdown":
        solved[0].source += SLIDE_STYLE
    return as_json(student), as_json(solved)


def as_json(cells: list[NotebookNode]) -> str:
    return nbformat.writes(nbformat.v4.new_notebook(cells=cells, metadata=METADATA)) + "\n"


def build(source: Path, folder: Path) -> list[NotebookNode]:
    """Write one lesson's editions into a folder. Return the cells that are too tall for a slide."""
    cells = read(source)
    executed = execute(cells)
    for place, text in zip((folder, folder / "solutions"), editions(cells, executed), strict=True):
        place.mkdir(exist_ok=True)
        (place / f"{source.stem}.ipynb").write_text(text, encoding="utf-8", newline="\n")
    return [
        cell
        for cell, kind in zip(executed, slide_types(executed), strict=True)
        if kind not in ("skip", "notes") and height(cell) > SLIDE_HEIGHT
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description="Make both editions of lessons from source/.")
    parser.add_argument("prefixes", nargs="*", help="such as 03; by default, every lesson")
    lessons, chosen = sorted(HERE.glob("source/[0-9]*.py")), []
    for prefix in parser.parse_args().prefixes or [""]:
        matches = [lesson for lesson in lessons if lesson.name.startswith(Path(prefix).name)]
        chosen += matches or parser.error(f"no lesson in {HERE / 'source'} starts with {prefix!r}")
    failed = False
    for source in chosen:
        try:
            too_tall = build(source, HERE)
        except (LessonError, CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            print(f"{source.name} was not built.\n{strip_ansi(str(error))}", file=sys.stderr)
            failed = True
            continue
        print(f"Built {source.stem}")
        for cell in too_tall:
            share, opening = height(cell) / SLIDE_HEIGHT, cell.source.partition("\n")[0]
            print(f"  This cell will scroll in the deck ({share:.0%} of a slide): {opening!a}")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
