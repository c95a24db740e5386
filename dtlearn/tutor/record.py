"""The student's record: every check, quiz answer, hint and solution, kept in their course folder.

Each kernel adds lines to a file of its own, and no line is ever changed. So kernels need no lock,
and one that is killed can spoil nothing but its own last line. docs/record.md gives the format.
"""

import json
import os
import re
import time
import uuid
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

CORRECT, INCORRECT, NOT_ATTEMPTED = "correct", "incorrect", "not attempted"
STATUSES = (NOT_ATTEMPTED, INCORRECT, CORRECT)  # worst first
FOLDER, NOTICE, FORMAT = ".dtlearn", "README.txt", 1
FIELDS: dict[str, Any] = {  # what an event may hold, and what leaving each out means
    "status": NOT_ATTEMPTED,
    "mistake": "",
    "choice": "",
    "hint": 0,
    "solution": False,
}


@dataclass
class History:
    """All that has happened to one exercise or quiz. `status` is the best so far."""

    status: str = NOT_ATTEMPTED
    mistakes: list[str] = field(default_factory=list)
    choices: list[str] = field(default_factory=list)
    hints: int = 0
    saw_solution: bool = False


class Record:
    """With no folder, or one that cannot be written, events last only as long as the kernel."""

    def __init__(self, folder: Path | None) -> None:
        self.folder, self.file = folder, uuid.uuid4().hex
        self.unsaved: list[dict[str, Any]] = []
        self.troubles: set[str] = set()
        self.told: set[str] = set()

    def add(self, name: str, **details: Any) -> None:
        self.unsaved.append({"format": FORMAT, "time": time.time(), "name": name} | details)
        if self.folder is None:
            return
        try:
            self.folder.mkdir(exist_ok=True)
            with (self.folder / f"{self.file}.jsonl").open("a", encoding="utf-8") as file:
                file.write("".join(json.dumps(event) + "\n" for event in self.unsaved))
            self.unsaved.clear()
        except OSError as error:
            self.file = uuid.uuid4().hex  # The old one may now end in half a line.
            self.troubles.add(
                f"I cannot save your record in `{self.folder}` ({error.strerror}). You can go on, "
                "but it will lack what you do now unless that is put right before you stop."
            )

    def events(self) -> list[dict[str, Any]]:
        """Oldest first."""
        found, files = list(self.unsaved), []
        with suppress(OSError):
            files = sorted(self.folder.glob("*.jsonl")) if self.folder else []
        for file in files:
            try:
                events = [parse(line) for line in file.read_bytes().splitlines()]
            except OSError:
                events = [None]
            found += filter(None, events)
            if None in events:
                self.troubles.add(
                    f"I cannot read all of your record in `{self.folder}`: a part is damaged, or "
                    "from a newer dtlearn. I am using the rest, and leaving that part as it is."
                )
        return sorted(found, key=lambda event: event["time"])

    def histories(self) -> dict[str, History]:
        found: dict[str, History] = defaultdict(History)
        for event in self.events():
            event, history = FIELDS | event, found[event["name"]]
            history.status = max(history.status, event["status"], key=STATUSES.index)
            if event["mistake"] not in ("", *history.mistakes):
                history.mistakes.append(event["mistake"])
            history.choices += event["choice"]
            history.hints = max(history.hints, event["hint"])
            history.saw_solution |= event["solution"]
        return found

    def latest(self) -> str:
        """The name of the exercise or quiz that the student was last working on."""
        return next((event["name"] for event in reversed(self.events())), "")

    def news(self) -> str:
        """Any trouble that this kernel has not yet told the student about."""
        untold, self.told = self.troubles - self.told, set(self.troubles)
        return " ".join(sorted(untold))


def parse(line: bytes) -> dict[str, Any] | None:
    with suppress(ValueError, RecursionError):
        match event := json.loads(line):
            case {"format": 1, "time": float() | int(), "name": str()}:
                full = FIELDS | event
                typed = all(type(full[key]) is type(FIELDS[key]) for key in FIELDS)
                return event if typed and full["status"] in STATUSES else None
    return None


@cache
def current() -> Record:
    return Record(locate(Path.cwd()))


def locate(here: Path) -> Path | None:
    """The record for a notebook in this folder: its own, or that of the course folder around it."""
    if chosen := os.environ.get("DTLEARN_RECORD"):
        return Path(chosen).absolute()
    if os.path.lexists(here / FOLDER):
        return here / FOLDER
    if here.name == "solutions":  # Running the solved edition is not the student's own work.
        return None
    for parent in here.parents:
        with suppress(OSError):  # Kept functions are code, so another user's are never loaded.
            if (parent / FOLDER / NOTICE).stat().st_uid == here.stat().st_uid:
                return parent / FOLDER
    return here / FOLDER


def names_in(notebook: Path) -> list[str]:
    """The exercises and quizzes that a saved notebook asks, whatever it is now called."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        cells = json.loads(notebook.read_bytes())["cells"]
        code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
        return re.findall(r"""dt\.(?:check|quiz)\(\s*["']([\w-]+)""", code)
    return []
