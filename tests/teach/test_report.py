import csv
import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtlearn import course
from dtlearn.teach import handins
from dtlearn.teach.handins import Result, read_folder, read_notebook
from dtlearn.teach.report import tally, write_report
from dtlearn.tutor import session

MIME = "application/vnd.dtlearn.check+json"
STORED = Path(__file__).with_name("format-1.ipynb")
TWO, THREE = "02-entropy-by-hand.ipynb", "03-information-gain-by-hand.ipynb"


def check(exercise="gain-outlook", status="correct", mistake=None, earlier=(), **changes):
    saved = {"format": 1, "exercise": exercise, "status": status, "mistake": mistake}
    return saved | {"earlier_mistakes": list(earlier)} | changes


def notebook(*checks):
    cells = [{"outputs": [{"data": {MIME: each}}]} for each in checks]
    return json.dumps({"nbformat": 4, "cells": cells})


def save(path, *checks):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(notebook(*checks), encoding="utf-8")


def report(folder):
    write_report(folder, folder, overwrite=True)
    with (folder / "class-report.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    return rows, (folder / "class-report.html").read_text(encoding="utf-8")


def test_format_1_still_opens():
    assert read_notebook(STORED) == {
        "entropy-baseball": Result("correct", {"natural-log"}),
        "entropy-function": Result("not attempted"),
        "gain-outlook": Result("incorrect", {"unweighted-mean"}),
    }


def test_reads_what_a_check_saves_today(tmp_path):
    session.check("gain-outlook", 0.293)
    save(tmp_path / "a.ipynb", session.check("gain-outlook", 0.247).bundle()[MIME])
    results = read_notebook(tmp_path / "a.ipynb")
    assert results == {"gain-outlook": Result("correct", {"unweighted-mean"})}


def test_sheet_and_page(tmp_path):
    shutil.copy(STORED, tmp_path / "student-01.ipynb")
    save(
        tmp_path / "student-02.ipynb", check("retired"), check(earlier=["natural-log", "new-kind"])
    )
    rows, page = report(tmp_path)
    columns = ["student", "exercises correct", "entropy-baseball", "gain-outlook", "retired"]
    assert [[row[column] for column in columns] for row in rows] == [
        ["student-01", "1", "correct", "incorrect", ""],
        ["student-02", "2", "", "correct", "correct"],
    ]
    assert 'Natural logarithm in place of base 2</td><td class="n"><b>2</b>' in page
    assert all(words in page for words in ["new-kind", "retired", "not proof for a grade"])
    assert "http" not in page and "<script" not in page
    assert report(tmp_path) == (rows, page)  # Its own files are not hand-ins.


def test_several_checks_of_one_exercise_count_once(tmp_path):
    wrong = check(status="incorrect", mistake="natural-log")
    save(tmp_path / "a.ipynb", wrong, check(earlier=["natural-log"]), check(status="not attempted"))
    (exercise,) = tally(read_folder(tmp_path).students)
    assert (exercise.outcomes, exercise.mistakes) == ({"recovered": 1}, {"natural-log": 1})


def test_what_stopped_each_student(tmp_path, monkeypatch):
    names = dict.fromkeys("dcba", "")
    monkeypatch.setattr(course, "lessons", lambda: [course.Lesson("02", "", TWO, names, [])])
    statuses = {"+": "correct", "x": "incorrect", ".": "not attempted"}
    for n, marks in enumerate(["++++", "+...", "+...", "+x..", "+.+.", "x+++", "...."]):
        save(tmp_path / f"{n}.ipynb", *map(check, names, map(statuses.get, marks)))
    counted = [(each.stopped, each.gave_up) for each in tally(read_folder(tmp_path).students)]
    assert counted == [(2, 1), (3, 2), (0, 0), (1, 1)]


@pytest.mark.parametrize(
    "first, second, students, doubt",
    [
        (f"student-01/{TWO}", f"student-01/{THREE}", ["student-01"], ""),
        (f"student-01_{TWO}", f"student-01 - {THREE}", ["student-01"], ""),
        (f"student-01/student-01_{TWO}", f"student-01/{THREE}", ["student-01"], ""),
        (f"student-01_{TWO}", f"student-02_{THREE}", ["student-01", "student-02"], ""),
        (f"am/a_{TWO}", f"pm/a_{THREE}", ["am/a", "pm/a"], ""),
        (f"am/a/{TWO}", f"am/b/{THREE}", ["am/a", "am/b"], ""),
        ("student_01-a.ipynb", "student_02-b.ipynb", ["student_01-a", "student_02-b"], ""),
        ("a/first.ipynb", "a/second.ipynb", ["a"], "Taken for one student's"),
    ],
)
def test_whose_notebook(tmp_path, first, second, students, doubt):
    save(tmp_path / first, check("entropy-baseball"))
    save(tmp_path / second, check("gain-outlook"))
    found = read_folder(tmp_path)
    assert [student.name for student in found.students] == students
    assert [each.partition(":")[0] for each in found.doubts] == [doubt] * bool(doubt)


def test_notebooks_with_the_same_exercise_are_never_merged(tmp_path):
    save(tmp_path / "monday/a.ipynb", check())
    save(tmp_path / "monday/b.ipynb", check(status="incorrect"))
    save(tmp_path / "monday/.ipynb_checkpoints/b-checkpoint.ipynb", check())
    save(tmp_path / "monday/solutions/b.ipynb", check())
    rows, page = report(tmp_path)
    assert [(row["student"], row["gain-outlook"]) for row in rows] == [
        ("monday/a.ipynb", "correct"),
        ("monday/b.ipynb", "incorrect"),
    ]
    assert "Kept apart" in page and "solved edition" in page and "checkpoint" not in page


BAD = {
    "empty": ("", "not valid JSON"),
    "cut": (notebook(check())[:-9], "not valid JSON"),
    "binary": ("PK\x03\x04\xff\xfe", "not valid JSON"),
    "deep": ("[" * 200_000, "nested too deeply"),
    "list": ("[1]", "not a notebook"),
    "cells": ('{"nbformat": 4, "cells": [1]}', "cells are damaged"),
    "future": ('{"nbformat": 5, "cells": []}', "format other than 4"),
    "unrelated": (notebook(), "No saved check results"),
    "newer": (notebook(check(), check(format=2)), "newer dtlearn"),
    "status": (notebook(check(status="A+")), "result is damaged"),
    "long": (notebook(check("x" * 101)), "result is damaged"),
    "many": (notebook(*(check(str(n)) for n in range(201))), "More than 200"),
    "huge": (notebook(check()) + " " * 10**6, "Larger than 1 MB"),
}


def test_bad_files_are_listed_and_skipped(tmp_path, monkeypatch):
    monkeypatch.setattr(handins, "MAX_MEGABYTES", 1)
    for name, (content, _) in BAD.items():
        (tmp_path / f"{name}.ipynb").write_text(content, encoding="latin-1")
    (tmp_path / "essay.pdf").touch()
    save(tmp_path / "good.ipynb", check())
    rows, page = report(tmp_path)
    assert [row["student"] for row in rows] == ["good"]
    skipped = read_folder(tmp_path).skipped
    for name, (_, reason) in BAD.items():
        assert reason in skipped[f"{name}.ipynb"]
        assert f"{name}.ipynb" in page
    assert "essay.pdf" in page


def test_names_stay_text(tmp_path):
    names = {"=1+1": "'=1+1", "@a": "'@a", "007": "'007", "a;=1": "a;'=1", "R&D, é": "R&D, é"}
    for name in [*names, "天気"]:
        save(tmp_path / f"{name}.ipynb", check("-<b>", "incorrect", "<i>\ud800"))
    (tmp_path / "R&D.txt").touch()
    rows, page = report(tmp_path)
    assert {row["student"] for row in rows} == {*names.values(), "天気"}
    assert "'-<b>" in rows[0]
    assert (tmp_path / "class-report.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert "-&lt;b&gt;" in page and "R&amp;D.txt" in page and "<i>" not in page


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(st.data())
def test_any_damage_is_read_or_listed(tmp_path_factory, data):
    damaged = part = json.loads(notebook(check(status="incorrect", mistake="a", earlier=["b"])))
    path = ["cells", 0, "outputs", 0, "data", MIME, data.draw(st.sampled_from(list(check())))]
    *way, last = path[: data.draw(st.sampled_from([7, 7, 7, 7, 6, 5, 4, 3, 2, 1]))]
    for step in way:
        part = part[step]
    part[last] = data.draw(st.text() | anything)
    content = json.dumps(damaged).encode()
    if data.draw(st.integers(0, 4)) == 4:
        at = data.draw(st.integers(0, len(content)))
        content = content[:at] + data.draw(st.binary(max_size=4)) + content[at + 1 :]

    folder = tmp_path_factory.getbasetemp() / "fuzz"
    save(folder / "good.ipynb", check())
    (folder / "odd.ipynb").write_bytes(content)
    rows, page = report(folder)
    assert rows[0]["gain-outlook"] == "correct"
    assert len(rows) == (1 if "<li>odd.ipynb</li>" in page else 2)
    assert not any(column.startswith(tuple("=+-@\t\r")) for column in rows[0])
