"""The `dtlearn` command. Each subcommand is a plain function in a file beside this one."""

import io
import sys
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import typer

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


for module, names in {"start": ["start"], "tree": ["tree"], "teach": ["exam", "report"]}.items():
    if find_spec(f"dtlearn.cli.{module}"):
        for name in names:
            if found := getattr(import_module(f"dtlearn.cli.{module}"), name, None):
                register(found)
