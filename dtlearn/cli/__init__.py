"""The `dtlearn` command. Each subcommand is a plain function in a file beside this one."""

import io
import sys
from collections.abc import Callable
from functools import wraps
from typing import Any

import typer

from dtlearn.cli import start, teach, tree

app = typer.Typer(
    help="A course of Jupyter notebooks on decision trees.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)


@app.callback()
def print_any_text() -> None:
    # A terminal that lacks one of a table's characters gets its escape code, not a crash.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def register(command: Callable[..., None]) -> None:
    """Add a subcommand. Bad input ends it with one message and exit code 1."""

    @wraps(command)
    def guarded(**options: Any) -> None:
        try:
            command(**options)
        except BrokenPipeError:
            raise  # As in `dtlearn tree ... | head`. Typer ends that quietly.
        except (ValueError, OSError) as error:
            print(f"dtlearn: {describe(error)}", file=sys.stderr)
            raise typer.Exit(1) from error

    app.command()(guarded)


def describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)


for command in (start.start, tree.tree, teach.exam, teach.report):
    register(command)
