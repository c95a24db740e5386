"""What a notebook shows before any of its cells has been run."""

import shutil

from playwright.sync_api import expect

from dtlearn.shipped import NOTEBOOKS

from .examples import WIDGETS


def test_a_students_own_notebook_reopens_with_the_still_of_a_widget(lab, notebook):
    expect(notebook.run(1, WIDGETS["mix_classes"]).locator(".dtlearn-screen")).to_be_visible()
    notebook.command("docmanager:save")
    shutil.copy(lab.folder / "scratch.ipynb", lab.folder / "saved.ipynb")

    reopened = lab.open("saved.ipynb")
    complaint = reopened.output(1).get_by_text("model not found")
    expect(complaint).to_be_attached()
    expect(complaint).to_be_hidden()
    expect(reopened.output(1).get_by_role("img", name="3 No, 13 Yes")).to_be_visible()
    reopened.close()


def test_an_untrusted_solved_notebook_shows_its_pictures(lab):
    lesson = NOTEBOOKS / "solutions" / "01-reading-a-tree.ipynb"
    shutil.copy(lesson, lab.folder)
    saved = lesson.read_text(encoding="utf-8").count("<img ")
    assert saved > 0

    solved = lab.open(lesson.name)
    pictures = solved.page.locator(".jp-Cell-outputArea img")
    expect(pictures).to_have_count(saved)
    expect(solved.page.locator(".jp-Cell-outputArea .jp-mod-trusted")).to_have_count(0)
    for picture in pictures.all():
        expect(picture).to_be_visible()
        assert picture.evaluate("picture => picture.decode().then(() => picture.naturalWidth)") > 50
        assert picture.get_attribute("alt")
    expect(solved.page.locator(".dtlearn-still").first).to_be_visible()
    expect(solved.page.get_by_text("Loading widget")).to_have_count(0)
    solved.close()
