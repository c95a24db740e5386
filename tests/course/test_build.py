"""notebooks/build.py on small lessons, and proof that nbval notices a changed result."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_output

from notebooks import build, slides
from tests.course.lessons import outputs

SAMPLE = """\
# %% [markdown]
# # A sample

# %%
import ipywidgets

import dtlearn as dt

# %% exercise="sum"
### BEGIN SOLUTION
total = 0.25 + 0.5
### END SOLUTION
print(total, flush=True)
print("in all")

# %% [markdown] slide="notes"
# The answer is three quarters.

# %%
with open("rows.txt", "w") as file:
    file.write("written by a lesson")
days = dt.load("baseball")
X, y = days.iloc[:, :-1], days.iloc[:, -1]
dt.draw(dt.DecisionTree(max_depth=2).fit(X, y))

# %% ignore_output="a clock never repeats"
ipywidgets.IntSlider()
"""


def write(folder, text):
    source = folder / "00-sample.py"
    source.write_text(text, encoding="utf-8")
    return source


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    build.build(write(folder, SAMPLE), folder)
    return folder


def text(path):
    return path.read_text(encoding="utf-8")


def test_the_student_edition_holds_no_solution_note_or_output(built):
    student = text(built / "00-sample.ipynb")
    assert "total = ..." in student
    assert not any(secret in student for secret in ("0.25", "0.75", "three quarters", "SOLUTION"))
    assert outputs(nbformat.reads(student, 4).cells) == []


def test_the_solved_edition_holds_outputs_and_notes_and_nothing_that_varies(built):
    solved = text(built / "solutions/00-sample.ipynb")
    cells = nbformat.reads(solved, 4).cells
    assert [output.text for output in cells[2].outputs] == ["0.75\nin all\n"]
    assert cells[3].source == "**Speaker notes.** The answer is three quarters."
    assert cells[-1].metadata.tags == ["nbval-ignore-output"]
    assert not any(noise in solved for noise in ("SOLUTION", "jupyter.widget", "iopub"))
    assert not list(built.rglob("rows.txt"))


def test_both_editions_carry_the_deck_once_and_its_slide_types(built):
    for name, types in [
        ("00-sample.ipynb", ["slide", "skip", "fragment"]),
        ("solutions/00-sample.ipynb", ["slide", "skip", "fragment", "notes"]),
    ]:
        cells = nbformat.read(built / name, 4).cells
        assert [cell.metadata.slideshow.slide_type for cell in cells[: len(types)]] == types
        assert [cell for cell in cells if slides.DECK in cell.source] == [cells[0]]


def test_the_same_source_gives_the_same_bytes(built, tmp_path):
    build.build(write(tmp_path, SAMPLE), tmp_path)
    for name in ("00-sample.ipynb", "solutions/00-sample.ipynb"):
        assert (tmp_path / name).read_bytes() == (built / name).read_bytes()


def test_nbval_fails_on_a_changed_number_or_tree_and_on_nothing_else(built, nbval, tmp_path):
    notebook = nbformat.read(built / "solutions/00-sample.ipynb", 4)
    number, picture = notebook.cells[2], notebook.cells[4]
    other_fonts = new_code_cell("dt.draw(dt.DecisionTree().fit(X, y))", execution_count=9)
    other_fonts.outputs = [
        new_output("display_data", {**picture.outputs[0].data, "text/html": "<img alt='wider'>"})
    ]
    notebook.cells.append(other_fonts)
    number.outputs[0].text = "0.76\nin all\n"
    picture.source = picture.source.replace("max_depth=2", "max_depth=1")
    nbformat.write(notebook, tmp_path / "changed.ipynb")

    with pytest.raises(pytest.fail.Exception) as failure:
        nbval(tmp_path / "changed.ipynb")
    report = str(failure.value)
    assert report.count("Cell outputs differ") == 2
    assert number.source in report
    assert picture.source in report


@pytest.mark.parametrize(
    ("before", "solution", "blank"),
    [
        ("", "p = 9 / 14\nbits = f(p)", "bits = ..."),
        ("", "low, high = 1, 2", "low, high = ..., ..."),
        ("", "rules['Rain'] = (\n    'Yes'\n)", "rules['Rain'] = ..."),
        ("", "for row in rows:\n    last = row", "..."),
        ("def f(x):\n", "    if x:\n        return 1\n    return 2", "    return ..."),
        ("def f(x):\n", "    self.root = x", "    self.root = ..."),
        ("def f(x):\n", "    x += 1", "    x = ..."),
        ("def f(x):\n    pass\n", "f(1)", "..."),
    ],
)
def test_a_solution_becomes_a_blank(before, solution, blank):
    indent = " " * (len(blank) - len(blank.lstrip()))
    block = f"{indent}### BEGIN SOLUTION\n{solution}\n{indent}### END SOLUTION"
    cell = new_code_cell(f"{before}{block}\ncheck()")
    assert build.student_code(cell) == f"{before}{blank}\ncheck()"
    assert build.solved_code(cell) == f"{before}{solution}\ncheck()"


def test_a_starter_replaces_the_blank(tmp_path):
    source = """\
# %% exercise="bug"
def left(x):
    ### BEGIN SOLUTION
    return x <= 2
    ### END SOLUTION
    ### BEGIN STARTER
    # if x < 2:
    #     return True  # Is it?
    ### END STARTER
"""
    (cell,) = build.read(write(tmp_path, source))
    assert build.student_code(cell) == "def left(x):\n    if x < 2:\n        return True  # Is it?"
    assert build.solved_code(cell) == "def left(x):\n    return x <= 2"


def test_a_comment_stays_a_comment(tmp_path):
    (cell,) = build.read(write(tmp_path, "# %%\n# copy the rows\n# Why?\nx = 1"))
    assert cell.source == "# copy the rows\n# Why?\nx = 1"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('# %% exercise="a"\n### BEGIN SOLUTION\nx = 1', "unpaired"),
        ('# %% exercise="a"\n# BEGIN SOLUTION\nx = 1\n# END SOLUTION', "misspelt"),
        ("# %%\n### BEGIN SOLUTION\nx = 1\n### END SOLUTION", "must come together"),
        ('# %% exercise="a"\nx = 1', "must come together"),
        ('# %% [markdown] slides="notes"\n# Secret', "Unknown options"),
        ('# %% [markdown] slide="note"\n# Secret', "slide must be"),
        ('# %% slide="notes"\nx = 1', "Speaker notes start"),
        ("# %% ignore_output=true\nx = 1", "double quotes"),
    ],
)
def test_a_slip_in_a_source_is_named(tmp_path, source, message):
    with pytest.raises(build.LessonError, match=message):
        build.read(write(tmp_path, source))


@pytest.mark.parametrize(
    "output",
    [
        new_output("stream", name="stderr", text="FutureWarning"),
        new_output("stream", text="/somewhere/data/iris.csv"),
        new_output("display_data", {"text/plain": "<Axes at 0x7f3a>"}),
    ],
)
def test_warnings_paths_and_addresses_are_refused(output):
    with pytest.raises(build.LessonError, match="culprit"):
        build.refuse_noise(new_code_cell("culprit()", outputs=[output]), ["/somewhere/"])


def test_an_error_fails_the_build_and_writes_nothing(tmp_path, monkeypatch, capsys):
    (tmp_path / "source/lesson00").mkdir(parents=True)
    write(tmp_path / "source/lesson00", "# %%\n1 / 0")
    monkeypatch.setattr(build, "HERE", tmp_path)
    monkeypatch.setattr("sys.argv", ["build.py", "00"])
    assert build.main() == 1
    assert "ZeroDivisionError" in capsys.readouterr().err
    assert not list(tmp_path.rglob("*.ipynb"))
