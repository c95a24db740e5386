import re
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from dtlearn.cli import app
from dtlearn.teach.themes import THEMES

STORED = Path(__file__).parents[1] / "teach" / "format-1.ipynb"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(command):
    return CliRunner().invoke(app, command.split())


def contents():
    return {path.as_posix(): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_exam_shows_progress_and_replaces_only_its_own_files_when_asked():
    assert "10 of 11 papers" in run("exam --count 11 --seed 7 --out x").stderr
    Path("x/papers/paper-01-edited.html").touch()
    before = contents()
    refused = run("exam --seed 8 --out x")
    assert refused.exit_code == 1 and "--overwrite" in refused.stderr
    assert contents() == before

    assert run("exam --seed 8 --out x --overwrite").exit_code == 0
    assert sorted(name.removeprefix("x/") for name in contents()) == [
        "all-keys.html",
        "all-papers.html",
        "answers.csv",
        "keys/key-01.html",
        "papers/paper-01-edited.html",
        "papers/paper-01.html",
        "tables/paper-01.csv",
    ]


def test_a_random_seed_is_said_so_that_it_can_be_used_again(monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda limit: 123)
    seed = re.search(r"--seed \d+", run("exam --out a").stdout)[0]
    run(f"exam {seed} --out b")
    assert contents()["a/all-keys.html"] == contents()["b/all-keys.html"]


def test_help_names_every_theme():
    said = run("exam --help").stdout
    assert all(theme in said for theme in THEMES)


@pytest.mark.parametrize(
    "command, advice",
    [
        ("exam --count 0", "1 to 500"),
        ("exam --count 501", "1 to 500"),
        ("exam --rows 3", "10 to 20"),
        ("exam --rows 1000000", "10 to 20"),
        ("exam --theme moon", "garden"),
        ("exam --criterion Entropy", "gain_ratio"),
        ("exam --out keys/x", "is a file"),
        ("exam --out . --overwrite", "is a file"),
        ("report nowhere", "not a folder"),
        ("report .", "save before handing in"),
    ],
)
def test_a_refusal_gives_advice_and_writes_nothing(command, advice):
    Path("keys").touch()
    result = run(command)
    assert result.exit_code == 1 and advice in result.stderr
    assert list(Path().iterdir()) == [Path("keys")]


def test_report():
    shutil.copy(STORED, "student-01.ipynb")
    Path("broken.ipynb").touch()
    said = run("report .").stdout
    assert "1 notebook from 1 student" in said and "Skipped broken.ipynb" in said
    assert "not proof for a grade" in said

    Path("class-report.csv").unlink()
    before = contents()
    assert "--overwrite" in run("report .").stderr
    assert contents() == before
    assert run("report . --out elsewhere").exit_code == 0
    assert "elsewhere/class-report.csv" in contents()
