"""nbval runs each solved notebook and compares every output with the saved one."""

from tests.course.lessons import LESSONS, checks, for_each


@for_each(LESSONS)
def test_it_gives_its_saved_outputs_and_every_check_is_correct(lesson, nbval):
    for cell in nbval(lesson.solved_path):
        if "exercise" in cell.metadata:
            assert checks(cell) == [(cell.metadata.exercise, "correct")]
        else:
            assert checks(cell) == [], 'A cell with a check needs exercise="name".'
