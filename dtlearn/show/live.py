"""A widget that needs a kernel, with a still picture of it for wherever there is none."""

from dataclasses import dataclass
from zlib import crc32

from IPython.display import display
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

    def __repr__(self) -> str:
        return self.still.text

    def _ipython_display_(self) -> None:
        key = crc32(self.still.text.encode())
        html = _STILL.render(key=key, html=self.still.html)
        display(View(self.still.text, html).bundle(), raw=True)
        style = HTML(_HIDE_STILL.render(key=key), layout={"display": "none"})
        box = VBox([style, self.widget]).add_class("dtlearn-live")
        display(box, include=[WIDGET_VIEW])
