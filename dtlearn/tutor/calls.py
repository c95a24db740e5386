"""Call a student's function so that nothing it does, short of an interrupt, stops the notebook."""

import io
import re
import sys
import sysconfig
import time
import traceback
import warnings
from collections.abc import Callable, Iterable
from contextlib import redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np
import pandas as pd

SECONDS = 3.0
MAX_NESTED_CALLS = 60
_NOT_THE_STUDENTS = (
    "<frozen",
    sysconfig.get_path("stdlib"),
    str(Path(np.__file__).parents[1]),
    str(Path(__file__).parents[1]),
)


class TooSlow(BaseException):
    """Not an Exception, so that a student's `except Exception` does not swallow it."""


class Case:
    """The arguments of one call."""

    def __init__(self, *args: Any, **keywords: Any) -> None:
        self.args, self.keywords = args, keywords

    def rows(self) -> int:
        return max((len(arg) for arg in self.args if has_rows(arg)), default=0)

    def without_row(self, row: int) -> "Case":
        """Drop one row from each argument that is as long as the longest."""
        rows = self.rows()
        keep = [i for i in range(rows) if i != row]
        args = [take(arg, keep) if has_rows(arg) and len(arg) == rows else arg for arg in self.args]
        return Case(*args, **self.keywords)


def has_rows(value: Any) -> bool:
    return isinstance(value, list | np.ndarray | pd.Series | pd.DataFrame)


def take(value: Any, rows: list[int]) -> Any:
    return [value[i] for i in rows] if isinstance(value, list) else value.take(rows, axis=0)


@dataclass(eq=False)
class Call:
    """What happened when a function ran. `after` is its own copy of the arguments, afterwards."""

    case: Case
    after: Case
    result: Any = None
    error: BaseException | None = None
    printed: str = ""

    @property
    def args(self) -> tuple[Any, ...]:
        return self.case.args

    @property
    def ran_away(self) -> bool:
        return isinstance(self.error, RecursionError | TooSlow)

    def outcome(self, verb: str = "It returned") -> str:
        """What came back, or the error and the student's own line."""
        if self.error is None:
            printed = f"\nIt printed: {shorten(self.printed.strip())}" if self.printed else ""
            return f"{verb}: {brief(self.result)}{printed}"
        said = f"{type(self.error).__name__}: {shorten(str(self.error))}"
        lines = ["I stopped it." if self.ran_away else f"It raised {said}"]
        frames = traceback.extract_tb(self.error.__traceback__)
        own = [f for f in frames if f.line and not f.filename.startswith(_NOT_THE_STUDENTS)]
        if own:
            frame = own[-1]
            if isinstance(self.error, RecursionError):  # show the line that keeps coming round
                frame = max(own, key=own.count)
            lines.append(f"In {frame.name}, line {frame.lineno}: {frame.line}")
        return "\n".join(lines)


def attempt(function: Callable, case: Case, seconds: float = SECONDS, copy: bool = True) -> Call:
    call = Call(case, deepcopy(case) if copy else case)
    output, tracer = io.StringIO(), sys.gettrace()
    with redirect_stdout(output), redirect_stderr(io.StringIO()), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        sys.settrace(watchdog(seconds))
        try:
            call.result = function(*call.after.args, **call.after.keywords)
        except (Exception, SystemExit, TooSlow) as error:
            call.error = error
        finally:
            sys.settrace(tracer)
    call.printed = output.getvalue()
    return call


def watchdog(seconds: float) -> Callable:
    """A trace function that stops the student's code when it runs too long or nests too deep."""
    deadline, allowance, depth = time.monotonic() + seconds, time.process_time() + seconds, 0

    def watch(frame: FrameType, event: str, _: Any) -> Callable | None:
        nonlocal depth
        if event == "call":
            if frame.f_code.co_filename.startswith(_NOT_THE_STUDENTS):
                return None
            # Python 3.11 reports no line for `while True: pass` written on one line.
            frame.f_trace_opcodes = sys.version_info < (3, 12)
            depth += 1
            if depth > MAX_NESTED_CALLS:
                raise RecursionError
        elif event == "return":
            depth -= 1
        # Waiting for a busy server is not the student's fault. The wall clock is quicker to read.
        elif time.monotonic() > deadline and time.process_time() > allowance:
            raise TooSlow
        return watch

    return watch


def is_blank(value: Any, depth: int = 4) -> bool:
    """Whether `...` stands for this value or for a part of it."""
    parts: Iterable[Any] = ()
    if isinstance(value, dict):
        parts = [*value, *value.values()]
    elif isinstance(value, list | tuple | set):
        parts = value
    elif isinstance(value, np.ndarray) and value.dtype == object:
        parts = value.flat
    return value is ... or (depth > 0 and any(is_blank(part, depth - 1) for part in parts))


def brief(value: Any) -> str:
    """A value as a student would type it, the same on every machine."""
    if isinstance(value, pd.DataFrame):
        return shorten(value.to_string(index=False), 1500)
    if isinstance(value, np.ndarray | pd.Series):
        maker = "np.array" if isinstance(value, np.ndarray) else "pd.Series"
        return f"{maker}({brief(value.tolist())})"
    if isinstance(value, set) and value:
        return shorten("{" + ", ".join(sorted(map(brief, value))) + "}")
    text = value.__name__ if callable(value) and hasattr(value, "__name__") else repr(value)
    text = re.sub(r"np\.\w+\(([^()]*)\)| at 0x\w+", r"\1", text)
    return shorten(re.sub(r"\d+\.\d{10,}(e[-+]\d+)?", lambda m: f"{float(m[0]):.10g}", text))


def shorten(text: str, limit: int = 400) -> str:
    return text if len(text) <= limit else text[:limit] + " ..."
