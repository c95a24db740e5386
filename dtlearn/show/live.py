"""A widget that needs a kernel, with a still picture of it for wherever there is none."""

from dataclasses import dataclass
from typing import Any
from zlib import crc32

from IPython.display import DisplayHandle, display
from ipywidgets import HTML, VBox, Widget
from jinja2 import Template

from dtlearn.show.view import View

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

# The still and the widget are two outputs, and each hides the other. Were they one, JupyterLab
# would always choose the widget, and a reopened notebook would say only "model not found".
_HIDE_STILL = Template("<style>.dtlearn-still-{{ key }} {display: none}</style>", autoescape=True)
_STILL = Template(
    """<div class="dtlearn-still dtlearn-still-{{ key }}">{{ html | safe }}
<p><em>This is a still picture. Run the cell to use it.</em></p></div>
<style>.jp-OutputArea-child:has(.dtlearn-still) + .jp-OutputArea-child
> .lm-Panel.jp-OutputArea-output:not(:has(.dtlearn-live)) {display: none}</style>""",
    autoescape=True,
)


@dataclass(repr=False)
class Live:
    """Shows `widget` while its kernel runs, and `still` on GitHub, in exports and on reopening."""

    widget: Widget
    still: View

    def __post_init__(self) -> None:
        self._key = crc32(self.still.text.encode())
        self._places: list[DisplayHandle] = []

    def __repr__(self) -> str:
        return self.still.text

    def _ipython_display_(self) -> None:
        self._places.append(display(self._still_bundle(), raw=True, display_id=True))
        style = HTML(_HIDE_STILL.render(key=self._key), layout={"display": "none"})
        box = VBox([style, self.widget]).add_class("dtlearn-live")
        display(box, include=[WIDGET_VIEW])

    def replace_still(self, still: View) -> None:
        """Change what the notebook will save."""
        self.still = still
        for place in self._places:
            place.update(self._still_bundle(), raw=True)

    def _still_bundle(self) -> dict[str, Any]:
        html = _STILL.render(key=self._key, html=self.still.html)
        return self.still.bundle() | {"text/html": html}
