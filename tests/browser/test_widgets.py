"""Each widget, worked from the keyboard in a real JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

from .examples import WIDGETS

# A move is a button to press, or a key for the first slider, and then what the widget must say.
MOVES = {
    "pick_a_day": [("Sunny", "Prediction: No"), ("Normal", "Sunny, then Humidity = Normal")],
    "mix_classes": [("ArrowRight", "Entropy 0.787 bits"), ("Home", "Entropy 0.000 bits")],
    "be_the_algorithm": [
        ("Wind", "gained 0.048 bits"),
        ("Undo", "Next: the 14 rows"),
        ("Outlook", "Next: the 5 rows where Outlook = Rain"),
        ("Wind", "Next: the 5 rows where Outlook = Sunny"),
        ("Humidity", "ID3's has 5 leaves"),
    ],
    "drag_threshold": [
        ("Home", "petal length <= 1.05: 1 setosa"),
        ("petal width", "petal width <="),
        ("Home", "petal width <= 0.15: 5 setosa"),
        ("ArrowUp", "petal width <= 0.25: 34 setosa"),
        ("sepal length", "sepal length <="),
        ("End", "sepal length <= 7.8"),
    ],
    "watch_growth": [("ArrowRight", "petal length <= 2.45"), ("End", "149 of the 150")],
    "flip_a_label": [
        ("End", "D14 flips from No to Yes"),
        ("ArrowLeft", "from a split on Outlook to a split on Temperature"),
    ],
    "prune": [("Home", "max_depth = 1: 2 leaves"), ("ArrowRight", "max_depth = 2: 4 leaves")],
}


@pytest.mark.parametrize("name", WIDGETS)
def test_a_widget_follows_the_keyboard(notebook, name):
    output = notebook.run(1, WIDGETS[name])
    screen = output.locator(".dtlearn-screen")
    expect(screen).to_be_visible()
    expect(output.locator(".dtlearn-still")).to_be_hidden()
    height = pytest.approx(screen.bounding_box()["height"], abs=2)
    for move, says in MOVES[name]:
        before = screen.locator("img").evaluate_all("all => all.map(picture => picture.src)")
        if re.match("Arrow|Home|End", move):
            control, key = output.get_by_role("slider").first, move
        else:
            control, key = output.get_by_role("button", name=move), "Enter"
        control.press(key)
        expect(screen).to_contain_text(says)
        expect(control).to_be_focused()
        assert (
            screen.locator("img").evaluate_all("all => all.map(picture => picture.src)") != before
        )
        for picture in screen.locator("img").all():
            picture.evaluate("picture => picture.decode()")
            assert picture.get_attribute("alt")
        assert screen.bounding_box()["height"] == height
        assert screen.evaluate("screen => screen.scrollWidth <= screen.clientWidth")
