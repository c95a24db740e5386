"""The course as a whole, its docs and the package's layers."""

import ast
import re
import subprocess
import sys

import pytest

from dtlearn import course
from dtlearn.tutor import catalogue
from notebooks import build
from tests.course import prose
from tests.course.lessons import LESSONS, ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("data/*.md")])
LAYERS = {"shipped": 0, "course": 1, "model": 1, "tables": 1, "show": 2, "tutor": 3, "teach": 4}
LAYERS |= {"checks": 5, "cli": 5}


def test_lessons_are_numbered_without_gaps():
    assert len(LESSONS) >= 12
    assert [int(lesson.number) for lesson in LESSONS] == list(range(len(LESSONS)))


def test_every_notebook_has_a_source():
    found = {*build.HERE.glob("*.ipynb"), *build.HERE.glob("solutions/*.ipynb")}
    assert found == {path for each in LESSONS for path in (each.student_path, each.solved_path)}


def test_what_the_tutor_reads_is_up_to_date():
    for name, text in build.for_the_tutor().items():
        same = (build.HERE / name).read_text(encoding="utf-8") == text
        assert same, "Run: python notebooks/build.py --no-run"


def released(sort):
    return (ROOT / f"tests/course/released-{sort}.txt").read_text(encoding="utf-8").split()


def test_released_names_still_work():
    """Students' saved notebooks hold these names. Add to the lists at a release; never remove."""
    assert [name for name in released("exercises") if not catalogue.find(name)] == []
    assert set(released("kinds")) <= set(course.kinds())


def test_a_kernel_loads_only_the_checks_that_it_uses():
    code = "import dtlearn as dt, sys; dt.check('gain-outlook', 1); dt.progress('all')"
    said = subprocess.check_output([sys.executable, "-c", f"{code}; print(*sys.modules)"])
    assert re.findall(rb"source\.(lesson\d+)\.checks", said) == [b"lesson03"]


def test_no_lesson_imports_another():
    for file in build.HERE.glob("source/*/*.py"):
        named = {name for each in imports(file) for name in re.findall(r"lesson\d+", each)}
        assert named <= {file.parent.name}, file


def test_the_readme_links_both_editions_of_every_lesson():
    links = {ROOT / link for link in prose.links((ROOT / "README.md").read_text(encoding="utf-8"))}
    assert {path for each in LESSONS for path in (each.student_path, each.solved_path)} <= links


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_a_pages_links_resolve_and_its_pictures_have_alt_text(page):
    markdown = page.read_text(encoding="utf-8")
    assert prose.broken_links(markdown, page) == []
    assert all(image.get("alt") for image in prose.page(markdown)("img"))


def imports(file):
    """The full dotted name of all that a file imports, at the top or inside a function."""
    package = file.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = package[: len(package) - node.level + 1] if node.level else ()
            yield from (".".join(filter(None, [*start, node.module, a.name])) for a in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_one_way(layer):
    allowed = {layer} | {other for other in LAYERS if LAYERS[other] < LAYERS[layer]}
    files = [*ROOT.glob(f"dtlearn/{layer}/**/*.py"), *ROOT.glob(f"dtlearn/{layer}.py")]
    assert files
    for file in files:
        for name in imports(file):
            package, _, rest = name.partition(".")
            assert package != "dtlearn" or rest.split(".")[0] in allowed, f"{file}: {name}"
