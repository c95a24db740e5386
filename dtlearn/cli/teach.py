"""`dtlearn exam` and `dtlearn report`: the instructor's commands."""

import sys
from pathlib import Path
from typing import Annotated

import typer

Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace an earlier run's files.")]


def exam(
    count: Annotated[int, typer.Option(help="How many different papers, up to 500.")] = 1,
    seed: Annotated[
        int | None,
        typer.Option(help="The same seed gives the same papers.", show_default="a random one"),
    ] = None,
    out: Annotated[Path, typer.Option(help="The folder to write to.")] = Path("exam"),
    rows: Annotated[int, typer.Option(help="Rows in each table, from 10 to 20.")] = 14,
    criterion: Annotated[str, typer.Option(help="entropy, gini or gain_ratio.")] = "entropy",
    theme: Annotated[
        str | None,
        typer.Option(help="bus, cafe, film, garden, phone or quiz.", show_default="each in turn"),
    ] = None,
    numeric: Annotated[bool, typer.Option("--numeric", help="Make one feature a number.")] = False,
    overwrite: Overwrite = False,
) -> None:
    """Write by-hand exam papers, their worked keys and an answer sheet."""
    import secrets

    from dtlearn.show.words import plural
    from dtlearn.teach.exam import write_exam
    from dtlearn.teach.problems import Options

    def progress(done: int) -> None:
        if done % 10 == 0 and done < count:
            print(f"{done} of {count} papers", file=sys.stderr)

    # A fixed default would let any student print the keys.
    seed = secrets.randbelow(10**9) if seed is None else seed
    write_exam(out, count, Options(seed, rows, criterion, theme, numeric), overwrite, progress)
    print(f"Wrote {plural(count, 'paper')} with --seed {seed}.")
    print(f"  To hand out:  {out / 'all-papers.html'}")
    print(f"  For marking:  {out / 'all-keys.html'} and {out / 'answers.csv'}")


def report(
    folder: Annotated[Path, typer.Argument(help="The folder of handed-in notebooks.")],
    out: Annotated[
        Path | None, typer.Option(help="The folder to write to.", show_default="FOLDER")
    ] = None,
    overwrite: Overwrite = False,
) -> None:
    """Sum up the check results saved in a class's notebooks. None of their code is run."""
    from dtlearn.show.words import name, plural
    from dtlearn.teach.report import NOT_PROOF, PAGE, SHEET, write_report

    out = out or folder
    found = write_report(folder, out, overwrite)
    notes = [f"Skipped {file}: {why}" for file, why in found.skipped.items()] + found.doubts
    for note in notes[:20]:
        print(name(note))
    if notes[20:]:
        print(f"The page lists {len(notes[20:]):,} more.")
    notebooks = plural(sum(len(student.notebooks) for student in found.students), "notebook")
    print(f"Read {notebooks} from {plural(len(found.students), 'student')}.")
    print(f"Wrote {out / PAGE} and {out / SHEET}.")
    print(NOT_PROOF)
