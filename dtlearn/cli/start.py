"""`dtlearn start`: give a student their own copy of the course, and open it."""

import os
import signal
import subprocess
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from dtlearn import shipped
from dtlearn.tutor import record

LAB_OPTIONS = [
    # Left to itself, JupyterLab asks the internet for news, updates and a list of extensions.
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
    # Without this, every kernel starts by printing a warning about eavesdropping.
    "--MappingKernelManager.transport_encryption=auto",
]
LAB_SETTINGS = Path(__file__).with_name("jupyter")  # No option turns off the pop-up about news.
RECORD_FILES = {
    record.NOTICE: b"dtlearn keeps your progress and your correct functions in this folder.\n"
    b"Copy it along with your notebooks. Delete it to start the course afresh.\n",
    ".gitignore": b"*\n",
}


def start(
    folder: Annotated[Path, typer.Argument(help="Where your copy goes.")] = Path("my-course"),
    launch: Annotated[
        bool, typer.Option(help="Open JupyterLab at the lesson that you were on.")
    ] = True,
    solutions: Annotated[
        bool, typer.Option("--solutions", help="Also copy the solved edition, to solutions/.")
    ] = False,
) -> None:
    """Copy the lessons and data to a folder and open JupyterLab. No file is ever overwritten."""
    lessons = sorted(shipped.NOTEBOOKS.glob("*.ipynb"))
    if not lessons:
        raise ValueError(f"There are no lessons in {shipped.NOTEBOOKS}. Install dtlearn again.")
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for your copy of the course.")

    files = {lesson.name: lesson for lesson in lessons}
    files |= {f"data/{file.name}": file for file in sorted(shipped.DATA.glob("[!.]*.*"))}
    if solutions:
        solved = sorted(shipped.NOTEBOOKS.glob("solutions/*.ipynb"))
        files |= {f"solutions/{lesson.name}": lesson for lesson in solved}

    hide_from_git(folder, list(files))
    with suppress(OSError):  # The tutor tells the student if it cannot keep a record.
        for name, content in RECORD_FILES.items():
            create(folder / record.FOLDER / name, content)
    last = last_lesson(folder)  # Ask first: a renamed lesson is about to get a newer, blank twin.
    copied = sum(create(folder / name, file.read_bytes()) for name, file in files.items())
    print(f"Your course is in {folder.resolve()}")
    print(f"Files copied: {copied}. Already there and left alone: {len(files) - copied}.")
    if launch:
        print("Opening JupyterLab. To stop it, press Ctrl+C twice here.", flush=True)
        lesson = last or last_lesson(folder) or lessons[0].name
        raise typer.Exit(open_jupyterlab(folder.resolve(), lesson))


def last_lesson(folder: Path) -> str | None:
    """The notebook with the student's last exercise or quiz. Of copies, the one last saved."""
    name = record.Record(folder / record.FOLDER).latest()
    files = [*folder.glob("[!.-]*.ipynb"), *folder.glob("[!.-]*/*.ipynb")] if name else []
    own = [f for f in files if f.parent != folder / "solutions" and name in record.names_in(f)]
    return str(max(own, key=os.path.getmtime).relative_to(folder)) if own else None


def create(path: Path, content: bytes) -> bool:
    """Write a new file, and say whether it was new. Unlike a copy, it is never read-only."""
    if os.path.lexists(path):
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except OSError:
        path.unlink()  # Half a lesson would be taken for the student's work next time.
        raise
    return True


def hide_from_git(folder: Path, names: list[str]) -> None:
    """Git ignores all of a new folder, but only the course's files in one that has other uses."""
    in_use = folder.exists() and any(folder.iterdir())
    patterns = [f"/{name}" for name in [".gitignore", *names]] if in_use else ["*"]
    create(folder / ".gitignore", "".join(f"{pattern}\n" for pattern in patterns).encode())


def open_jupyterlab(folder: Path, lesson: str) -> int:
    """Run JupyterLab until the student stops it, and return its exit code."""
    command = [sys.executable, "-m", "jupyterlab", lesson, *LAB_OPTIONS]
    command.append(f"--ServerApp.root_dir={folder}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    # This environment's kernel and commands come before any others on the machine.
    environment = os.environ | {"JUPYTER_PREFER_ENV_PATH": "1"}
    firsts = {"PATH": sysconfig.get_path("scripts"), "JUPYTER_CONFIG_PATH": str(LAB_SETTINGS)}
    for name, first in firsts.items():
        environment[name] = os.pathsep.join(filter(None, [first, os.environ.get(name)]))
    with subprocess.Popen(command, cwd=folder, env=environment) as lab:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for JupyterLab, which asks first.
        signal.signal(signal.SIGTERM, lambda *_: lab.terminate())
        return lab.wait()
