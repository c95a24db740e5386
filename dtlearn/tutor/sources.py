"""Read an exercise's cell from its lesson's source or the student's saved notebook, and run it."""

import ast
import dis
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import CodeType
from typing import Any

from IPython.utils.capture import capture_output

from dtlearn.shipped import NOTEBOOKS
from dtlearn.tutor.exercise import Exercise

SOURCES = NOTEBOOKS / "source"
BLOCK = re.compile(
    r"^(?P<indent> *)### BEGIN SOLUTION\n(?P<solution>.*?)^ *### END SOLUTION\n"
    r"(?:\s*### BEGIN STARTER\n(?P<starter>.*?)^ *### END STARTER\n)?",
    re.MULTILINE | re.DOTALL,
)
Cells = list[tuple[bool, str]]  # a lesson's code cells as (is an exercise, code)


def cells_up_to(exercise: Exercise) -> Cells:
    """The source's code cells, ending with this one. Empty if absent."""
    cells = []
    for path in SOURCES.glob(f"{exercise.lesson}-*.py"):
        parts = re.split(r"^# %%(.*)\n", path.read_text(encoding="utf-8"), flags=re.M)
        for header, code in zip(parts[1::2], parts[2::2], strict=True):
            if "[markdown]" not in header:
                cells.append(("exercise=" in header, code))
            if f'exercise="{exercise.name}"' in header:
                return cells
    return []


def required_cells(exercise: Exercise) -> Cells:
    if cells := cells_up_to(exercise):
        return cells
    raise LookupError(f"No source of lesson {exercise.lesson} in {SOURCES} has {exercise.name!r}.")


def saved_cells(exercise: Exercise) -> Cells:
    """The same cells from the student's notebook of that lesson, as last saved in this folder."""
    cells = []
    for source in SOURCES.glob(f"{exercise.lesson}-*.py"):
        for cell in json.loads(Path(f"{source.stem}.ipynb").read_bytes())["cells"]:
            name, code = cell["metadata"].get("exercise"), "".join(cell["source"])
            with suppress(SyntaxError):  # text, magics and abandoned tries
                if cell["cell_type"] == "code" and ast.parse(code):
                    cells.append((name is not None, code))
                    if name == exercise.name:
                        return cells
    raise LookupError(f"The saved notebook has no cell for {exercise.name!r}.")


def without_markers(code: str) -> str:
    """A cell without its markers and starter code."""
    return BLOCK.sub(r"\g<solution>", code + "\n").strip("\n")


def starter(block: re.Match[str]) -> str:
    return re.sub(r"(?m)^( *)# ?", r"\1", block["starter"] or "")


def is_untouched_starter(exercise: Exercise, cell: str) -> bool:
    """Whether `cell` is the broken code that a bug hunt starts from, comments and spacing apart."""
    cells = cells_up_to(exercise)
    if not cells or "### BEGIN STARTER" not in cells[-1][1]:
        return False
    try:
        return ast.dump(ast.parse(cell)) == ast.dump(ast.parse(BLOCK.sub(starter, cells[-1][1])))
    except SyntaxError:
        return False


def answer_in(cells: Cells, notebook: dict[str, Any], notebook_data: bool) -> Any:
    """Run the last cell, and the earlier lines that it needs, in a copy of `notebook`.

    Imports, functions and earlier answers come from `cells`, since the notebook's may be wrong.
    Other values come from the notebook if `notebook_data` is set and it has them.
    """
    *earlier, (_, last) = cells
    body = ast.parse(last).body
    answer = next(call for call in map(check_call, body) if call).args[1]
    steps = [step for step in body if not check_call(step)]
    needed = still_needed([*steps, ast.copy_location(ast.Expr(answer), answer)], set())
    for is_exercise, code in reversed(earlier):
        body = [step for step in ast.parse(code).body if not check_call(step)]
        for group in [body] if is_exercise else [[step] for step in reversed(body)]:
            wanted = needed & names(group, "STORE")
            is_data = not is_exercise and not isinstance(group[0], _DEFINITIONS)
            if wanted and not (is_data and notebook_data and wanted <= notebook.keys()):
                steps, needed = group + steps, still_needed(group, needed)
            elif wanted and ".use(" not in ast.unparse(group[0]):
                needed -= wanted  # but after `f = dt.use(...)`, go on back to the source's own f
    namespace = dict(notebook)
    with capture_output():
        exec(compiled(steps), namespace)
        return eval(ast.unparse(answer), namespace)


_DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)


def check_call(step: ast.stmt) -> ast.Call | None:
    call = getattr(step, "value", None)
    return call if isinstance(call, ast.Call) and ast.unparse(call.func) == "dt.check" else None


def compiled(steps: list[ast.stmt]) -> CodeType:
    return compile(ast.Module(steps, []), "<an earlier answer>", "exec")


def still_needed(steps: list[ast.stmt], needed: set[str]) -> set[str]:
    """The names that must exist before these statements, given those needed after them."""
    for step in reversed(steps):
        needed = (needed - names([step], "STORE")) | names([step], "LOAD")
        if isinstance(step, ast.FunctionDef | ast.ClassDef):
            needed.discard(step.name)
    return needed


def names(steps: list[ast.stmt], action: str) -> set[str]:
    """The global names that these statements LOAD or STORE."""

    def walk(code: CodeType, opnames: set[str]) -> Iterator[str]:
        yield from (op.argval for op in dis.get_instructions(code) if op.opname in opnames)
        for inner in code.co_consts:
            if isinstance(inner, CodeType) and action == "LOAD":
                yield from walk(inner, opnames)

    return set(walk(compiled(steps), {f"{action}_NAME", f"{action}_GLOBAL"}))
