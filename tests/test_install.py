"""Build the wheel with no network, install it outside the clone, and run a lesson from it.

The libraries come from this environment. `.ci/run` also tries a clean one.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).resolve().parent.parent
STRAYS = [
    "notebooks/wine.pdf",
    "notebooks/Untitled.ipynb",
    "notebooks/.ipynb_checkpoints/00-start-here-checkpoint.ipynb",
    "notebooks/solutions/00-start-here.slides.html",
    "data/.DS_Store",
]


def python(*arguments, **options):
    subprocess.run([sys.executable, "-m", *arguments], check=True, **options)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from a copy of the clone that has been worked in."""
    clone = tmp_path_factory.mktemp("clone")
    for name in ("dtlearn", "data", "notebooks"):
        shutil.copytree(ROOT / name, clone / name)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, clone)
    for name in STRAYS:
        (clone / name).parent.mkdir(exist_ok=True)
        (clone / name).touch()
    python("hatchling", "build", "--target", "wheel", cwd=clone)
    (wheel,) = clone.glob("dist/*.whl")
    return wheel


def test_the_wheel_holds_the_package_data_and_lessons_and_nothing_else(wheel):
    package = [file for file in ROOT.glob("dtlearn/**/[!.]*") if file.is_file()]
    expected = {file.relative_to(ROOT).as_posix() for file in package if file.suffix != ".pyc"}
    expected |= {f"dtlearn/data/{file.name}" for file in ROOT.glob("data/[!.]*.*")}
    patterns = ["[0-9]*.ipynb", "solutions/*.ipynb", "answers.py", "contents.json"]
    for pattern in [*patterns, "source/*/[a-z]*.py"]:
        files = ROOT.glob(f"notebooks/{pattern}")
        wanted = (file for file in files if not file.name.startswith("test_"))
        expected |= {f"dtlearn/{file.relative_to(ROOT).as_posix()}" for file in wanted}
    with ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


@pytest.fixture(scope="module")
def site(wheel, tmp_path_factory):
    site = tmp_path_factory.mktemp("installed") / "site packages"
    offline = ["--no-index", "--no-deps", "--no-compile", "--disable-pip-version-check"]
    python("pip", "install", "--quiet", *offline, "--target", site, wheel)
    return site


@pytest.fixture
def environment(site, tmp_path, monkeypatch):
    monkeypatch.delenv("DTLEARN_RECORD")
    return os.environ | {"PYTHONPATH": str(site), "IPYTHONDIR": str(tmp_path / "ipython")}


def test_the_manuals_own_exercises_work_from_the_wheel(environment, tmp_path):
    page = (ROOT / "docs/own-exercises.md").read_text(encoding="utf-8")
    table, checks, cells = re.findall(r"(?s)```(?:csv|python)\n(.*?)```", page)
    (tmp_path / "loans.csv").write_text(table, encoding="utf-8")
    (tmp_path / "week1.py").write_text(checks, encoding="utf-8")
    more = ['dt.check("loans-gain", 0.420)', 'dt.quiz("loans-root", "b")', "dt.progress()"]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, [cells, *more])))
    NotebookClient(notebook, timeout=120).execute(cwd=tmp_path, env=environment)
    shown = [out.data.get("text/plain", "") for cell in notebook.cells for out in cell.outputs]
    assert re.match(r"Not yet. 0.291 .* natural logarithm", shown[0])
    assert shown[1].startswith("Correct.")
    assert shown[-1].startswith("Week1: 3 of 3 correct.")
    assert list(tmp_path.glob(".dtlearn/*.jsonl"))


def test_start_brings_lessons_that_run_from_the_wheel(site, environment, tmp_path):
    python("dtlearn", "start", "--no-launch", "--solutions", cwd=tmp_path, env=environment)

    course = tmp_path / "my-course"
    lessons = {f"{source.stem}.ipynb" for source in ROOT.glob("notebooks/source/*/[0-9]*.py")}
    for folder in (course, course / "solutions"):
        assert {file.name for file in folder.glob("*.ipynb")} == lessons

    notebook = nbformat.read(course / "00-start-here.ipynb", as_version=4)
    where = "from dtlearn import shipped\nprint(shipped.DATA, shipped.NOTEBOOKS, sep='\\n')"
    notebook.cells += map(nbformat.v4.new_code_cell, ['dt.solution("entropy-function")', where])
    NotebookClient(notebook, timeout=120).execute(cwd=course, env=environment)
    assert "def entropy" in notebook.cells[-2].outputs[0].data["text/plain"]
    printed = "".join(output.text for output in notebook.cells[-1].outputs)
    folders = [Path(line) for line in printed.splitlines()]
    assert folders == [(site / "dtlearn" / name).resolve() for name in ("data", "notebooks")]
