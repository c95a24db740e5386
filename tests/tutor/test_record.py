"""The record outlasts kernels, however they overlap or end."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dtlearn as dt
from dtlearn.tutor import record
from dtlearn.tutor.record import History, Record, locate

FORMAT_1 = """\
{"format": 1, "time": 1799096400.5, "name": "a", "status": "incorrect", "mistake": "natural-log"}
{"format": 1, "time": 1799096401.5, "name": "a", "hint": 2}
{"format": 1, "time": 1799096402.5, "name": "a", "solution": true}
{"format": 1, "time": 1799096403.5, "name": "a", "status": "correct", "mistake": ""}
{"format": 1, "time": 1799096404.5, "name": "q", "status": "incorrect", "choice": "b"}
"""
WRITER = """
import itertools, pathlib, sys
from dtlearn.tutor.record import Record
mine = Record(pathlib.Path(sys.argv[1]))
for n in itertools.count():
    mine.add(f"{sys.argv[2]}-{n}", status="correct")
    print(n, flush=True)
"""


def test_format_1_is_read(tmp_path):
    (tmp_path / "kernel.jsonl").write_text(FORMAT_1, encoding="utf-8")
    assert Record(tmp_path).histories() == {
        "a": History("correct", ["natural-log"], [], 2, True),
        "q": History("incorrect", choices=["b"]),
    }


def test_kernels_that_write_at_once_and_are_killed_lose_nothing(tmp_path):
    command = [sys.executable, "-c", WRITER, tmp_path]
    writers = {who: subprocess.Popen([*command, who], stdout=subprocess.PIPE) for who in "abc"}
    for _ in range(200):
        for writer in writers.values():
            writer.stdout.readline()
    for who, writer in writers.items():
        writer.kill()
        last = max([199, *map(int, writer.communicate()[0].split())])
        assert {f"{who}-{n}" for n in range(last + 1)} <= Record(tmp_path).histories().keys()


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.integers(0, len(FORMAT_1)), st.binary(max_size=5))
def test_damage_costs_at_most_the_line_that_it_is_in(tmp_path_factory, at, junk):
    folder, whole = tmp_path_factory.mktemp("damaged"), FORMAT_1.encode()
    (folder / "kernel.jsonl").write_bytes(whole[:at] + junk + whole[at:])
    assert len(Record(folder).events()) >= 4
    assert "a" in Record(folder).histories()


@pytest.mark.parametrize(
    "line",
    [
        b"\xff\x00{",
        b'{"format": 2, "time": 1, "name": "a"}',
        b'{"format": 1, "time": 1, "name": "a", "hint": "two"}',
    ],
)
def test_a_damaged_record_is_reported_once_and_left_as_it_is(line):
    file = record.current().folder / "old.jsonl"
    file.write_bytes(line)
    first, second = (dt.check("questions-for-64", 6) for _ in range(2))
    assert first.status == "correct"
    assert "a part is damaged" in first.text and "damaged" not in second.text
    assert file.read_bytes() == line


def test_work_done_while_the_record_cannot_be_written_is_saved_once_it_can(restart):
    folder = record.current().folder
    folder.rmdir()
    folder.write_bytes(b"in the way")
    assert "cannot save your record" in dt.check("questions-for-64", 6).text
    assert dt.progress().text.startswith("Lesson 2: 1 of")
    assert folder.read_bytes() == b"in the way"
    folder.unlink()
    dt.check("half-a-bit", 17)
    restart()
    assert dt.progress().text.startswith("Lesson 2: 2 of")


def test_where_the_record_is(tmp_path, monkeypatch):
    monkeypatch.delenv("DTLEARN_RECORD")
    week, solved, own = tmp_path / "week 2", tmp_path / "solutions", tmp_path / ".dtlearn"
    for folder in (week, solved, own):
        folder.mkdir()
    assert locate(week) == week / ".dtlearn"
    (own / "README.txt").touch()  # as `dtlearn start` leaves it
    assert [locate(folder) for folder in (tmp_path, week, solved)] == [own, own, None]
