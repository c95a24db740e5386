"""A picture that a notebook can show and a student can save."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from dtlearn.show.view import View, templates

TEMPLATES = templates("dtlearn.show")
FORMATS = ("svg", "png", "pdf")


@dataclass(repr=False)
class Picture(View):
    """`alt` describes it, `text` spells out what it holds, and `source` is a graph's DOT text."""

    alt: str
    render: Callable[[str], bytes]
    source: str | None = None

    def save(self, path: str | Path) -> None:
        """Write the picture to a file whose name ends in .svg, .png or .pdf."""
        file = Path(path)
        form = file.suffix.lower().removeprefix(".")
        if form not in FORMATS:
            raise ValueError(f"Cannot save {file.name}: end the name with .svg, .png or .pdf.")
        file.write_bytes(self.render(form))


def image(svg: bytes, alt: str, min_width: int = 0) -> str:
    """An <img>, which survives in an untrusted notebook. Below `min_width` pixels it scrolls."""
    return TEMPLATES.get_template("picture.html").render(
        data=b64encode(svg).decode(), alt=alt, min_width=min_width
    )
