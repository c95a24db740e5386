"""One thing to show, in two forms: plain text for terminals and tests, HTML for notebooks."""

from dataclasses import dataclass, field
from typing import Any, Self

from IPython import get_ipython
from IPython.display import display
from jinja2 import Environment, PackageLoader, StrictUndefined


def templates(package: str) -> Environment:
    """The templates in a package's `templates` folder. Every value put into one is escaped."""
    return Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


@dataclass(repr=False)
class View:
    """`text` says everything that `html` does: it is the form that the notebook tests compare."""

    text: str
    html: str
    saved: dict[str, Any] = field(default_factory=dict, kw_only=True)  # unseen data, by MIME type
    _shown_in_cell: int | None = field(default=None, init=False, compare=False)

    def __repr__(self) -> str:
        return self.text

    def bundle(self) -> dict[str, Any]:
        """What a notebook saves as this view's output."""
        return {"text/plain": self.text, "text/html": self.html} | self.saved

    def show(self) -> Self:
        """Show it now, so that it also appears from a loop, a script or the middle of a cell."""
        shell = get_ipython()
        if shell is None:
            print(self.text)
        else:
            display(self.bundle(), raw=True)
            self._shown_in_cell = shell.execution_count
        return self

    def _ipython_display_(self) -> None:
        # A notebook shows a cell's last value. Once is enough.
        if self._shown_in_cell != get_ipython().execution_count:
            display(self.bundle(), raw=True)
