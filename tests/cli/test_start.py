import os
import stat
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from dtlearn import shipped
from dtlearn.cli import app


@pytest.fixture(autouse=True)
def read_only_course(tmp_path, monkeypatch):
    for name in ("00-a.ipynb", "01-b.ipynb", "solutions/00-a.ipynb", "source/00-a.py"):
        file = tmp_path / "shipped" / name
        file.parent.mkdir(exist_ok=True)
        file.write_text(name, encoding="utf-8")
        file.chmod(0o444)
    monkeypatch.setattr(shipped, "NOTEBOOKS", tmp_path / "shipped")
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path / "home")


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


def start(*arguments):
    return CliRunner().invoke(app, ["start", "--no-launch", *arguments])


def untracked():
    subprocess.run(["git", "init", "--quiet"], check=True)
    return subprocess.check_output(["git", "ls-files", "-o", "--exclude-standard"], text=True)


def test_it_copies_writable_lessons_and_data(home):
    assert start().exit_code == 0
    course = home / "my-course"
    assert sorted(os.listdir(course)) == [".gitignore", "00-a.ipynb", "01-b.ipynb", "data"]
    assert (course / "data/iris.csv").read_bytes() == (shipped.DATA / "iris.csv").read_bytes()
    assert (course / "00-a.ipynb").stat().st_mode & stat.S_IWUSR


def test_a_second_start_keeps_work_and_restores_what_was_deleted(home):
    start()
    (home / "my-course/00-a.ipynb").write_bytes(b"my work")
    (home / "my-course/01-b.ipynb").unlink()
    assert "Files copied: 1." in start().output
    assert (home / "my-course/00-a.ipynb").read_bytes() == b"my work"
    assert (home / "my-course/01-b.ipynb").read_bytes() == b"01-b.ipynb"


def test_solutions_go_beside_the_students_work(home):
    start("--solutions")
    assert (home / "my-course/00-a.ipynb").read_bytes() == b"00-a.ipynb"
    assert (home / "my-course/solutions/00-a.ipynb").read_bytes() == b"solutions/00-a.ipynb"


def test_git_ignores_a_new_folder_whatever_its_name(home):
    start("term 1/天気")
    (home / "term 1/天気/wine.pdf").touch()
    assert untracked() == ""


def test_git_still_sees_other_files_in_a_folder_that_was_in_use(home):
    (home / "thesis.tex").touch()
    start(".")
    assert untracked() == "thesis.tex\n"


@pytest.mark.parametrize("folder", ["notes.txt", "notes.txt/course"])
def test_a_file_in_the_way_gets_one_message(home, folder):
    (home / "notes.txt").write_bytes(b"mine")
    result = start(folder)
    assert result.exit_code == 1
    (message,) = result.stderr.splitlines()
    assert message.startswith("dtlearn: notes.txt")
    assert (home / "notes.txt").read_bytes() == b"mine"


def test_it_opens_the_first_lesson_with_this_python(home, monkeypatch):
    launches, popen = [], subprocess.Popen

    def record(command, cwd, env):
        launches.append((command, cwd))
        return popen([sys.executable, "-c", "raise SystemExit(3)"])

    monkeypatch.setattr(subprocess, "Popen", record)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    assert CliRunner().invoke(app, ["start"]).exit_code == 3
    ((command, folder),) = launches
    assert command[:4] == [sys.executable, "-m", "jupyterlab", "00-a.ipynb"]
    assert folder == (home / "my-course").resolve()


def test_help_loads_no_large_library():
    command = [sys.executable, "-X", "importtime", "-m", "dtlearn", "--help"]
    result = subprocess.run(command, capture_output=True, check=True)
    assert b"start" in result.stdout
    loaded = {line.split()[-1] for line in result.stderr.decode().splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numpy", "pandas", "sklearn", "matplotlib", "IPython"}
