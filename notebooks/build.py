"""Make both editions of each lesson from its source: python notebooks/build.py [03 04 ...]

docs/lessons.md describes the source format.
"""

import argparse
import ast
import copy
import hashlib
import os
import re
import sys
import tempfile
import textwrap
from collections import Counter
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
from notebooks import extract, slides

HERE = Path(__file__).resolve().parent
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
OPTIONS = {"exercise", "slide", "given", "ignore_output", "tags"}
BLOCK = re.compile(
    r"^(?P<indent> *)### BEGIN SOLUTION\n(?P<solution>.*?)^ *### END SOLUTION\n"
    r"(?:\s*### BEGIN STARTER\n(?P<starter>.*?)^ *### END STARTER\n)?",
    re.MULTILINE | re.DOTALL,
)
MARKER = re.compile(r"#+ *(BEGIN|END) +(SOLUTION|STARTER)", re.IGNORECASE)


class LessonError(Exception):
    """Something in a lesson that its editor must put right."""

    def __init__(self, cell: NotebookNode, problem: str) -> None:
        opening = "\n".join(cell.source.splitlines()[:6])
        super().__init__(f"{problem}\nIn the cell that begins:\n{textwrap.indent(opening, '    ')}")


# Reading a source


def sources() -> list[Path]:
    return sorted(HERE.glob("source/lesson*/[0-9]*.py"))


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
    if options.get("slide", "-") not in slides.TYPES:
        raise LessonError(cell, f"slide must be one of {sorted(slides.TYPES)}.")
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
    return BLOCK.sub(r"\g<solution>", cell.source + "\n").strip("\n")


def student_code(cell: NotebookNode) -> str:
    def replace(block: re.Match[str]) -> str:
        if block["starter"]:
            return re.sub(r"(?m)^( *)# ?", r"\1", block["starter"])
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
        environment["DTLEARN_RECORD"] = str(Path(settings, "record"))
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


# Writing both editions


def editions(cells: list[NotebookNode], executed: list[NotebookNode]) -> tuple[str, str]:
    """The text of the student and solved notebooks, given a source's cells and a run of them."""
    solved = copy.deepcopy(cells)
    for cell, run in zip(solved, executed, strict=True):
        cell.source = ("**Speaker notes.** " if is_notes(cell) else "") + solved_code(cell)
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = run.outputs, run.execution_count
    student = []
    for original, cell, kind in zip(cells, solved, slides.slide_types(solved), strict=True):
        cell.metadata.pop("slide", None)
        cell.metadata.slideshow = {"slide_type": kind}
        if "ignore_output" in cell.metadata:
            cell.metadata.setdefault("tags", []).append("nbval-ignore-output")
        if kind != "notes":
            unsolved = copy.deepcopy(original)
            unsolved.update(source=student_code(original), metadata=cell.metadata)
            student.append(unsolved)
    slides.add_deck(student)
    slides.add_deck(solved)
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
    return slides.too_tall(executed)


# Writing what the tutor reads


def code_cells(cells: list[NotebookNode]) -> list[extract.Cell]:
    code = [cell for cell in cells if cell.cell_type == "code"]
    return [(cell.metadata.get("exercise"), solved_code(cell)) for cell in code]


def for_the_tutor() -> dict[str, str]:
    """The text of contents.json and answers.py."""
    listed: list[dict] = []
    code = {}
    for source in sources():
        key, cells = source.name[:2], read(source)
        title = cells[0].source.partition("\n")[0].lstrip("# ")
        exercises = {
            cell.metadata.exercise: {"solution": solved_code(cell), "starter": student_code(cell)}
            for cell in cells
            if "exercise" in cell.metadata
        }
        listed.append({"key": key, "title": title, "file": f"{source.stem}.ipynb"})
        listed[-1]["cells"], code[key] = exercises, code_cells(cells)
    return {"contents.json": extract.contents(listed), "answers.py": extract.answers(code)}


def main() -> int:
    parser = argparse.ArgumentParser(description="Make both editions of lessons from source/.")
    parser.add_argument("prefixes", nargs="*", help="such as 03; by default, every lesson")
    parser.add_argument("--no-run", action="store_true", help="write only what the tutor reads")
    lessons, chosen = sources(), []
    options = parser.parse_args()
    for prefix in options.prefixes or [""]:
        matches = [lesson for lesson in lessons if lesson.name.startswith(Path(prefix).name)]
        chosen += matches or parser.error(f"no lesson in {HERE / 'source'} starts with {prefix!r}")
    try:
        for name, text in for_the_tutor().items():
            (HERE / name).write_text(text, encoding="utf-8", newline="\n")
    except (LessonError, ValueError) as error:
        print(f"Nothing was built.\n{error}", file=sys.stderr)
        return 1
    failed = False
    for source in [] if options.no_run else chosen:
        try:
            too_tall = build(source, HERE)
        except (LessonError, CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            print(f"{source.name} was not built.\n{strip_ansi(str(error))}", file=sys.stderr)
            failed = True
            continue
        print(f"Built {source.stem}")
        for cell in too_tall:
            opening = cell.source.partition("\n")[0]
            print(f"  This cell will be hard to read on a slide. Split or shorten it: {opening!a}")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
