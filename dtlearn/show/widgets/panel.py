"""What every widget is made of: controls above a scene that is redrawn after each move."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from ipywidgets import HTML, Button, SelectionSlider, ToggleButtons, VBox, Widget

from dtlearn.show import palette, words
from dtlearn.show.live import Live
from dtlearn.show.view import View, templates

TEMPLATES = templates("dtlearn.show.widgets")
TEMPLATES.globals.update(palette=palette, words=words, zip=zip)


class Scene(NamedTuple):
    """The state of a widget: in a few sentences, and as a picture."""

    caption: list[str]
    picture: View

    def view(self) -> View:
        html = TEMPLATES.get_template("scene.html").render(scene=self)
        return View("\n".join([*self.caption, self.picture.text]), html)


def panel(controls: Sequence[Widget], scene: Callable[[], Scene]) -> Live:
    """Controls are never rebuilt or disabled, so the keyboard's focus stays where it is."""
    opening = scene().view()
    screen = HTML(opening.html).add_class("dtlearn-screen")

    def redraw(_: Any) -> None:
        screen.value = scene().view().html

    for control in controls:
        for part in getattr(control, "children", [control]):
            if isinstance(part, Button):
                part.on_click(redraw)
            else:
                part.observe(redraw, "value")
    style = HTML(TEMPLATES.get_template("style.html").render(), layout={"display": "none"})
    return Live(VBox([style, *controls, screen]).add_class("dtlearn-panel"), opening)


# JupyterLab takes the up and down arrows away from drop-down lists, but not from these two.


def slider(label: str, options: Sequence[tuple[str, Any]], index: int = 0) -> SelectionSlider:
    """`options` pairs each text with its value."""
    return SelectionSlider(description=label, options=options, index=index)


def choice(label: str, options: Sequence[tuple[str, Any]], index: int = 0) -> ToggleButtons:
    return ToggleButtons(description=label, options=options, index=index)


def side_by_side(panes: Mapping[str, View], widths: Sequence[int], height: int) -> View:
    """Titled pictures in a frame that keeps its size, however they grow."""
    html = TEMPLATES.get_template("panes.html").render(panes=panes, widths=widths, height=height)
    return View("\n".join(f"{title}\n{pane.text}" for title, pane in panes.items()), html)
