"""One colour and one marker shape a class, the same in every picture of the course."""

from collections.abc import Iterable
from typing import Any, NamedTuple

# Pictures carry their own paper and ink, so they look the same in light and dark themes.
PAPER, INK, GREY, FAINT = "#ffffff", "#1f2933", "#5f6b76", "#d5dae0"

# Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
COLOURS = ("#e69f00", "#0072b2", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#555555")
# A Matplotlib marker, and the character that looks like it. With 8 shapes and 7 colours,
# the first 56 classes all differ.
SHAPES = tuple(zip("os^DvP*X", "●■▲◆▼✚★✖", strict=True))

# The course's own classes keep their place even when a picture shows only some of them.
FAMILIES = (
    ("No", "Yes"),
    ("setosa", "versicolor", "virginica"),
    ("class_0", "class_1", "class_2"),
    ("Adelie", "Chinstrap", "Gentoo"),
)


class Style(NamedTuple):
    """How one class looks."""

    colour: str
    marker: str
    symbol: str

    @property
    def tint(self) -> str:
        """The colour at a quarter of its strength, pale enough to write on."""
        channels = bytes.fromhex(self.colour[1:])
        return "#" + bytes(255 - (255 - channel) // 4 for channel in channels).hex()


AMOUNT = Style(COLOURS[1], "o", "")  # for a regression tree, which has no classes


def style(place: int) -> Style:
    """The style of the class, or of a plot's series, that comes at this place in order."""
    return Style(COLOURS[place % len(COLOURS)], *SHAPES[place % len(SHAPES)])


def styles(labels: Iterable[Any]) -> dict[Any, Style]:
    """Each class among the labels, in sorted order, with its style."""
    classes = sorted(set(labels), key=lambda label: (isinstance(label, str), label))
    family = next((known for known in FAMILIES if set(classes) <= set(known)), classes)
    return {label: style(place) for place, label in enumerate(family) if label in classes}
