"""What every lesson must hold. These tests read the saved notebooks and run none."""

import ast
import re
from urllib.parse import urlsplit

from bs4 import BeautifulSoup
from nbval.plugin import find_comment_markers, find_metadata_tags

from dtlearn import course
from notebooks import build
from tests.course import prose
from tests.course.lessons import LESSONS, for_each, of_type, outputs

FULL_LESSONS = [lesson for lesson in LESSONS if lesson.number != "00"]


def calls(cells, function):
    """The name given in each call of dt.<function> that starts a line, or "" if it has none."""
    code = "\n".join(cell.source for cell in of_type("code", cells))
    return re.findall(rf'(?m)^dt\.{function}\(\s*(?:"([^"]*)")?', code)


@for_each(LESSONS)
def test_both_editions_match_the_source(lesson):
    assert [cell.id for cell in lesson.solved] == [cell.id for cell in lesson.cells], lesson.rebuild
    saved = [path.read_text(encoding="utf-8") for path in (lesson.student_path, lesson.solved_path)]
    same = tuple(saved) == build.editions(lesson.cells, lesson.solved)
    assert same, lesson.rebuild


@for_each(LESSONS)
def test_every_solved_cell_was_run_in_order(lesson):
    counts = [cell.execution_count for cell in of_type("code", lesson.solved)]
    assert counts == list(range(1, len(counts) + 1)), "Is a code cell empty?"


@for_each(LESSONS)
def test_an_output_is_ignored_only_with_a_reason(lesson):
    for cell in of_type("code", lesson.cells):
        markers = [*find_comment_markers(cell.source), *find_metadata_tags(cell.metadata)]
        assert markers == [], 'Use ignore_output="the reason" in place of nbval\'s own markers.'
        if "ignore_output" in cell.metadata:
            assert len(cell.metadata.ignore_output.split()) >= 3, "Give the reason in full."


@for_each(LESSONS)
def test_exercises_and_quizzes_agree_with_the_tutor(lesson):
    known = [name for each in course.lessons() for name in each.exercises]
    listed = course.lessons()[int(lesson.number)]
    assert lesson.exercises == list(listed.exercises)
    for cell in lesson.cells:
        if name := cell.metadata.get("exercise"):
            last = ast.unparse(ast.parse(cell.source).body[-1])
            assert last.startswith(f"dt.check({name!r},"), f"{name} must end with its check."
    text = "\n".join(cell.source for cell in lesson.cells)
    named = re.findall(r'dt\.(?:hint|solution|use)\(\s*"([a-z0-9-]+)"', text)
    assert set(named) <= {*known, "name"}
    assert set(calls(lesson.cells, "quiz")) == set(listed.quizzes)


@for_each(LESSONS)
def test_quoted_numbers_are_in_the_outputs(lesson):
    shown = "\n".join(map(build.text_of, outputs(lesson.solved)))
    code = "\n".join(cell.source for cell in of_type("code", lesson.solved))
    problems = []
    for cell in of_type("markdown", lesson.solved):
        given = set(prose.quoted(cell.metadata.get("given", "")))
        where = f"in the cell that begins {cell.source.splitlines()[:1]}"
        for number in sorted(prose.unsupported(cell.source, shown, code) - given):
            problems.append(f"No output rounds to {number}, {where}")
        for number in sorted(given - set(prose.quoted(cell.source))):
            problems.append(f"{number} is given but not quoted, {where}")
    assert not problems, "\n".join(problems)


@for_each(LESSONS)
def test_every_picture_has_alt_text(lesson):
    for cell in of_type("markdown", lesson.solved):
        assert all(image.get("alt") for image in prose.page(cell.source)("img")), cell.source
    for cell in of_type("code", lesson.solved):
        for data in (output.get("data", {}) for output in cell.outputs):
            images = BeautifulSoup(data.get("text/html", ""), "html.parser")("img")
            bare = not images and any(kind.startswith("image/") for kind in data)
            assert not bare, f"Show this picture through dt.plots.figure(fig, alt):\n{cell.source}"
            assert all(image.get("alt", "").strip() for image in images), cell.source


@for_each(LESSONS)
def test_links_resolve_in_both_editions_and_in_a_students_folder(lesson):
    markdown = "\n\n".join(cell.source for cell in of_type("markdown", lesson.cells))
    for link in map(urlsplit, prose.links(markdown)):
        beside = re.fullmatch(r"(\d\d-[\w-]+\.ipynb)?", link.path)
        assert link.scheme or beside, f"Only lessons are beside every copy: {link.path}"
    for edition in (lesson.student_path, lesson.solved_path):
        assert prose.broken_links(markdown, edition) == []


@for_each(FULL_LESSONS)
def test_it_has_exercises_a_quiz_notes_and_progress(lesson):
    assert len(lesson.exercises) >= 5
    assert len(set(calls(lesson.cells, "quiz"))) >= 3
    assert any(map(build.is_notes, lesson.cells))
    assert calls(lesson.cells, "progress")


@for_each(LESSONS)
def test_it_opens_with_a_title_and_closes_with_a_link_to_the_next_lesson(lesson):
    text = [cell.source for cell in of_type("markdown", lesson.cells) if not build.is_notes(cell)]
    assert text[0].startswith("# ")
    if lesson is not LESSONS[-1]:
        following = f"{int(lesson.number) + 1:02}-"
        found = any(link.startswith(following) for link in prose.links(text[-1]))
        assert found, f"The last text cell needs a link to {following}*.ipynb"
