"""Call a student's function so that nothing it does, short of an interrupt, stops the notebook."""

import builtins
import dis
import gc
import linecache
import random
import site
import sys
import sysconfig
import time
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from types import CodeType, FrameType
from typing import Any

import numpy as np
from IPython.utils.capture import capture_output

from dtlearn.tutor.values import ROWS, brief, shorten, tidy

SECONDS = 2.0
_LIBRARIES = (
    "<frozen",
    sysconfig.get_path("stdlib"),
    site.getusersitepackages(),
    *(folder for folder in [*site.getsitepackages(), *sys.path] if folder.endswith("-packages")),
)


def is_students(file: str, module: Any) -> bool:
    return not file.startswith(_LIBRARIES) and str(module).partition(".")[0] != "dtlearn"


def in_students_code(frame: FrameType) -> bool:
    return is_students(frame.f_code.co_filename, frame.f_globals.get("__name__"))


class Case:
    """The arguments of one call."""

    def __init__(self, *args: Any, **keywords: Any) -> None:
        self.args, self.keywords = args, keywords

    def rows(self) -> int:
        return max((len(arg) for arg in self.args if isinstance(arg, ROWS)), default=0)

    def keeping(self, rows: list[int], positions: Sequence[int]) -> "Case":
        """The same call, with only these rows of the arguments at these positions."""
        args = list(self.args)
        for at in positions:
            arg = args[at]
            args[at] = [arg[i] for i in rows] if isinstance(arg, list) else arg.take(rows, axis=0)
        return Case(*args, **self.keywords)


class Stopped(BaseException):
    """Ends a call that runs away. `resume` runs if a bare `except:` throws this away."""

    def __init__(self, resume: Callable[[], None], nested: bool) -> None:
        self.resume, self.nested = resume, nested

    def __del__(self) -> None:
        self.resume()


@dataclass(eq=False)
class Call:
    """What happened when a function ran. `after` is its own copy of the arguments, afterwards."""

    case: Case
    after: Case
    result: Any = None
    error: BaseException | None = None
    printed: str = ""
    last_line: str = ""  # the student's line that ran last, or that raised

    @property
    def ran_away(self) -> bool:
        return isinstance(self.error, RecursionError | Stopped)

    def outcome(self, verb: str = "It returned") -> str:
        """What came back, or the error and the student's own line."""
        if self.error is None:
            printed = f"\nIt printed: {shorten(self.printed.strip())}" if self.printed else ""
            return f"{verb}: {brief(self.result)}{printed}"
        said = f"It raised {type(self.error).__name__}: {shorten(tidy(str(self.error)))}"
        return f"{'I stopped it.' if self.ran_away else said}\n{self.last_line}".strip()


def attempt(function: Callable, case: Case, seconds: float = SECONDS, copy: bool = True) -> Call:
    call = Call(case, deepcopy(case) if copy else case)
    watch, tracer, keyboard = Watch(seconds, 50 + 4 * case.rows()), sys.gettrace(), builtins.input
    with capture_output() as output, warnings.catch_warnings(action="ignore"):
        builtins.input, collecting = no_input, gc.isenabled()
        gc.disable()  # In a big kernel, one collection can take longer than a call is allowed.
        try:
            sys.settrace(watch.enter)
            call.result = function(*call.after.args, **call.after.keywords)
        except (Exception, SystemExit, Stopped) as error:
            call.error = error
        finally:
            watch.over, builtins.input = True, keyboard
            sys.settrace(tracer)
            if collecting:
                gc.enable()
            if watch.stopping:
                sys.setprofile(None)
    place = watch.returned_from
    if call.error is not None:
        steps = traceback.walk_tb(call.error.__traceback__)
        own = [(frame.f_code, line) for frame, line in steps if in_students_code(frame)][-200:]
        # In a recursion, show the line that keeps coming round.
        place = max(reversed(own), key=own.count if call.ran_away else bool, default=None)
    if place and (text := linecache.getline(place[0].co_filename, place[1]).strip()):
        call.last_line = f"In {place[0].co_name}, line {place[1]}: {text}"
    call.printed = output.stdout
    return call


def no_input(prompt: object = "") -> str:
    raise EOFError("nobody can answer input() during a check")


class Watch:
    """Traces the student's own code, and stops it when it runs too long or nests too deep."""

    def __init__(self, seconds: float, deepest: int) -> None:
        self.seconds, self.deepest, self.depth = seconds, deepest, 0
        self.stopping = self.nested = self.over = False
        self.began, self.began_working = time.monotonic(), time.thread_time()
        self.returned_from: tuple[CodeType, int] | None = None

    def enter(self, frame: FrameType, event: str, _: Any) -> Callable | None:
        if frame.f_code.co_filename.startswith(_LIBRARIES) or not in_students_code(frame):
            return None
        if sys.version_info < (3, 12) and jumps_to_itself(frame.f_code):
            frame.f_trace_opcodes = True  # or `while True: pass` on one line would report nothing
        self.depth += 1
        return self.step(frame, event, None)

    def step(self, frame: FrameType, event: str, _: Any) -> Callable:
        if event == "return":
            self.depth -= 1
            self.returned_from = frame.f_code, frame.f_lineno or 0
        elif event != "exception" and (self.stopping or self.depth > self.deepest or self.late()):
            self.nested |= self.depth > self.deepest
            self.stopping = True
            sys.setprofile(self.resume)
            raise Stopped(self.resume, self.nested)
        return self.step

    def late(self) -> bool:
        """Waiting for a busy server is not the student's fault, up to a point."""
        if (waited := time.monotonic() - self.began) < self.seconds:
            return False
        return time.thread_time() - self.began_working > self.seconds or waited > 10 * self.seconds

    def resume(self, *_: Any) -> None:
        """Python stops tracing once a trace function raises, and the student may catch that."""
        if not self.over:
            for frame, _line in traceback.walk_stack(sys._getframe()):
                if in_students_code(frame):
                    frame.f_trace = self.step
                if frame.f_code is attempt.__code__:
                    break
            sys.settrace(self.enter)


@cache
def jumps_to_itself(code: CodeType) -> bool:
    return any(op.opcode in dis.hasjrel and op.argval == op.offset for op in dis.Bytecode(code))


@contextmanager
def steady_randomness() -> Iterator[None]:
    """The same answer always gets the same verdict, and the notebook's own seeds are left alone."""
    plain, numpys = random.getstate(), np.random.get_state()
    random.seed(0)
    np.random.seed(0)
    try:
        yield
    finally:
        random.setstate(plain)
        np.random.set_state(numpys)
