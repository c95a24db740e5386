"""Read an exercise's solved cell from its lesson's source, and run it."""

import ast
import dis
import re
from collections.abc import Iterator
from types import CodeType
from typing import Any

from IPython.utils.capture import capture_output

from dtlearn.shipped import NOTEBOOKS
from dtlearn.tutor.exercise import Exercise

SOURCES = NOTEBOOKS / "source"
_MARKER = r"^ *### (?:BEGIN|END) SOLUTION\n"
_STARTER = r"^ *### BEGIN STARTER\n((?:.*\n)*?) *### END STARTER\n"
_SOLUTION = r"^ *### BEGIN SOLUTION\n(?:(?!.*### END).*\n)* *### END SOLUTION\n"


def cells_up_to(exercise: Exercise) -> list[tuple[bool, str]]:
    """The lesson's code cells as (is an exercise, code), ending with this one. Empty if absent."""
    cells = []
    for path in SOURCES.glob(f"{exercise.lesson}-*.py"):
        parts = re.split(r"^# %%(.*)\n", path.read_text(encoding="utf-8"), flags=re.M)
        for header, code in zip(parts[1::2], parts[2::2], strict=True):
            if "[markdown]" not in header:
                cells.append(("exercise=" in header, code))
            if f'exercise="{exercise.name}"' in header:
                return cells
    return []


def required_cells(exercise: Exercise) -> list[tuple[bool, str]]:
    if cells := cells_up_to(exercise):
        return cells
    raise LookupError(f"No source of lesson {exercise.lesson} in {SOURCES} has {exercise.name!r}.")


def solved_code(exercise: Exercise) -> str:
    code = required_cells(exercise)[-1][1]
    return re.sub(f"{_STARTER}|{_MARKER}", "", code, flags=re.M).strip()


def is_untouched_starter(exercise: Exercise, cell: str) -> bool:
    """Whether `cell` is the broken code that a bug hunt starts from, comments and spacing apart."""
    cells = cells_up_to(exercise)
    if not cells or "### BEGIN STARTER" not in cells[-1][1]:
        return False
    starter = re.sub(
        _SOLUTION + _STARTER,
        lambda block: re.sub(r"^( *)# ?", r"\1", block[1], flags=re.M),
        cells[-1][1],
        flags=re.M,
    )
    try:
        return ast.dump(ast.parse(cell)) == ast.dump(ast.parse(starter))
    except SyntaxError:
        return False


def solved_answer(exercise: Exercise, notebook: dict[str, Any], notebook_data: bool) -> Any:
    """Run the solved cell, and the earlier lines that it needs, in a copy of `notebook`.

    Imports, functions and earlier answers come from the source, since the student's may be wrong.
    Other values come from the notebook if `notebook_data` is set and it has them.
    """
    *earlier, (_, last) = required_cells(exercise)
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
    return compile(ast.Module(steps, []), "<the course's solution>", "exec")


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
