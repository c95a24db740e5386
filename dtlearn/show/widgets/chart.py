"""Small charts written straight to SVG, which is far quicker than Matplotlib for each move."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Self

import numpy as np
from matplotlib.markers import MarkerStyle
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Affine2D

from dtlearn.show import words
from dtlearn.show.picture import image
from dtlearn.show.view import View
from dtlearn.show.widgets.panel import TEMPLATES


@dataclass
class Axis:
    """Places the values from `low` to `high` on the pixels from `start` to `end`."""

    title: str
    low: float
    high: float
    start: float
    end: float

    @classmethod
    def around(cls, title: Any, values: Any, start: float, end: float) -> Self:
        low, high = np.nanmin(values), np.nanmax(values)
        margin = (high - low) / 20 or 1
        return cls(words.name(title), low - margin, high + margin, start, end)

    def __call__(self, value: Any) -> Any:
        share = (np.asarray(value) - self.low) / (self.high - self.low)
        return np.round(self.start + share * (self.end - self.start), 1)

    def ticks(self) -> list[tuple[float, str]]:
        values = MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(self.low, self.high)
        return [(self(v), f"{v:z.10g}") for v in values if self.low <= v <= self.high]


def points(xs: np.ndarray, ys: np.ndarray) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in zip(xs.tolist(), ys.tolist(), strict=True))


@cache
def outline(marker: str) -> str:
    """A Matplotlib marker as the corners of a polygon, so that classes look as they do in plots."""
    shape = MarkerStyle(marker)
    x, y = np.transpose(
        shape.get_path().to_polygons(shape.get_transform() + Affine2D().scale(7))[0]
    )
    return points(x, -y)


def chart(template: str, alt: str, **values: Any) -> View:
    svg = TEMPLATES.get_template(template).render(points=points, outline=outline, **values)
    return View(alt, image(svg.encode(), alt))
