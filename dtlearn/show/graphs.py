"""DOT text into a picture, with the Graphviz that comes inside pygraphviz."""

import html
import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any
from unittest.mock import patch

import matplotlib

from dtlearn.show.picture import TEMPLATES, Picture, image
from dtlearn.show.words import plural

MAX_NODES = 500
NO_GRAPHVIZ = (
    "There is no picture because pygraphviz did not load. Run `pip install pygraphviz`. On Debian "
    "or Ubuntu it also needs `sudo apt install libglib2.0-0 libx11-6 libxext6 libxrender1 "
    "libexpat1`. Then restart the kernel."
)


def graph_picture(
    source: str, text: str | None = None, alt: str | None = None, engine: str = "dot"
) -> Picture:
    """Lay out a graph. Without `text` and `alt`, they are made from its nodes and edges."""
    try:
        layout = json.loads(render(source, engine, "json"), strict=False)
    except ImportError:
        text = f"{text or source}\n\n{NO_GRAPHVIZ}"
        page = TEMPLATES.get_template("text.html").render(text=text)
        return Picture(text, page, alt or text, partial(render, source, engine), source)
    svg = _fix_text_widths(render(source, engine, "svg").decode(), layout).encode()
    if text is None:
        text, summary = _describe(layout)
        alt = alt or summary
    alt = alt or text
    # A point is 4/3 of a pixel, so this lets a picture shrink to 60% before it scrolls.
    min_width = round(0.8 * float(layout["bb"].split(",")[2]))

    def saved(form: str) -> bytes:
        return svg if form == "svg" else render(source, engine, form)

    return Picture(text, image(svg, alt, min_width), alt, saved, source)


def render(source: str, engine: str, form: str) -> bytes:
    """The graph as a file's bytes. Graphviz's complaints become one ValueError."""
    graphviz = _graphviz()
    with _complaints() as complaints:
        try:
            graph = graphviz.AGraph(string=source)
            if len(graph) > MAX_NODES:
                raise ValueError(f"it has {len(graph):,} nodes and the limit is {MAX_NODES}")
            if form == "png":
                # Sharp enough for a slide, and at most 8,000 pixels a side.
                graph.graph_attr.update(dpi=200, size="40,40")
            drawn = graph.draw(format=form, prog=engine)
        except ValueError as error:
            complaints.append(f"Error: {error}")
    errors = [line.removeprefix("Error: ") for line in complaints if line.startswith("Error")]
    if errors:
        raise ValueError(
            f"Graphviz cannot draw this graph: {errors[0].strip()}. DOT text looks like "
            "'digraph { a -> b }'. For a large tree, give export_graphviz a max_depth."
        )
    return drawn


@cache
def _graphviz() -> Any:
    """Load Graphviz, adding Matplotlib's fonts to those of a Linux that may have none."""
    try:
        import pygraphviz
    except ImportError as error:
        raise ImportError(NO_GRAPHVIZ) from error
    if sys.platform == "linux":
        settings = TEMPLATES.get_template("fonts.conf").render(
            system=os.environ.get("FONTCONFIG_FILE", "/etc/fonts/fonts.conf"),
            spare=Path(matplotlib.get_data_path(), "fonts", "ttf"),
        )
        with TemporaryDirectory() as folder, _complaints():
            file = Path(folder, "fonts.conf")
            file.write_text(settings, encoding="utf-8")
            # The first drawing reads the settings, once and for all.
            with patch.dict(os.environ, FONTCONFIG_FILE=str(file)):
                pygraphviz.AGraph(string="digraph { a }").draw(format="svg", prog="dot")
    return pygraphviz


@contextmanager
def _complaints() -> Iterator[list[str]]:
    """Put first in a list what C code writes to standard error, which a notebook would save."""
    lines: list[str] = []
    with TemporaryFile() as file:
        original = os.dup(2)
        os.dup2(file.fileno(), 2)
        try:
            yield lines
        finally:
            os.dup2(original, 2)
            os.close(original)
        file.seek(0)
        lines[:0] = file.read().decode(errors="replace").splitlines()


def _texts(part: dict[str, Any]) -> Iterator[tuple[str, float, float]]:
    """Each run of text in the labels of a laid-out graph, node or edge: text, size and width."""
    size = 0.0
    for step in (s for key in ("_ldraw_", "_hldraw_", "_tldraw_") for s in part.get(key, [])):
        size = step.get("size", size)
        if step["op"] == "T":
            yield _plain(step["text"]), size, step["width"]


def _plain(text: str) -> str:
    return html.unescape(text).replace("\xa0", " ")


def _fix_text_widths(svg: str, layout: dict[str, Any]) -> str:
    """Hold each text to the width it was given, so that it fits its box in any browser's font."""
    parts = [layout, *layout.get("objects", []), *layout.get("edges", [])]
    widths = {(text, size): width for part in parts for text, size, width in _texts(part)}

    def fix(match: re.Match[str]) -> str:
        width = widths.get((_plain(match["text"]), float(match["size"])))
        fit = f' textLength="{width}" lengthAdjust="spacingAndGlyphs"' if width else ""
        return f"<text{fit}{match[0].removeprefix('<text')}"

    return re.sub(r'<text [^>]*font-size="(?P<size>[\d.]+)"[^>]*>(?P<text>[^<]*)', fix, svg)


def _describe(layout: dict[str, Any]) -> tuple[str, str]:
    """Someone else's graph in words: in full, and as alt text.

    Nodes are numbered in order, since their own names may be `id`s that change with each run.
    """

    def label(part: dict[str, Any]) -> str:
        return " | ".join(text for text, _, _ in _texts(part))

    first = layout["_subgraph_cnt"]
    nodes = [label(node) for node in layout.get("objects", [])[first:]]
    edges = [(e["tail"] - first, e["head"] - first, label(e)) for e in layout.get("edges", [])]
    title = f"A graph with {plural(len(nodes), 'node')} and {plural(len(edges), 'edge')}."
    lines = [f"{title} {label(layout)}".strip(), *(f"{i}: {node}" for i, node in enumerate(nodes))]
    lines += [f"{tail} -> {head} {text}".strip() for tail, head, text in edges]
    links = [f"{nodes[a]} leads to {nodes[b]}{text and f' ({text})'}." for a, b, text in edges[:4]]
    return "\n".join(lines), " ".join([lines[0], *(links or nodes[:4])])
