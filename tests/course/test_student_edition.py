"""nbval runs each student notebook untouched, as Run All would."""

from tests.course.lessons import LESSONS, checks, for_each, outputs


@for_each(LESSONS)
def test_it_runs_cleanly_and_every_blank_is_not_attempted(lesson, nbval):
    cells = nbval(lesson.student_path)
    found = [check for cell in cells for check in checks(cell)]
    assert found == [(name, "not attempted") for name in lesson.exercises]
    assert [output.text for output in outputs(cells) if output.get("name") == "stderr"] == []
