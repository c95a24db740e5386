"""Ways to look at a tree: the working, its rules, one row's path and a picture."""

from dtlearn.show.board import working, working_view
from dtlearn.show.drawing import draw, draw_part
from dtlearn.show.explanation import explain, explain_view
from dtlearn.show.picture import Picture
from dtlearn.show.rulebook import rules, rules_of, rules_view

__all__ = [
    "Picture",
    "draw",
    "draw_part",
    "explain",
    "explain_view",
    "rules",
    "rules_of",
    "rules_view",
    "working",
    "working_view",
]
