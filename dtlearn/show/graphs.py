"""DOT text into a picture, with the Graphviz that comes inside pygraphviz."""

import html
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any, NamedTuple

import matplotlib

from dtlearn.show.picture import TEMPLATES, Picture, image
from dtlearn.show.words import plural

MAX_NODES = 500
FONT = "Helvetica,Arial,sans-serif"
NO_GRAPHVIZ = (
    "There is no picture because pygraphviz did not load. Run `pip install pygraphviz`. On Debian "
    "or Ubuntu it also needs `sudo apt install libglib2.0-0 libx11-6 libxext6 libxrender1 "
    "libexpat1`. Then restart the kernel."
)


class Run(NamedTuple):
    """A stretch of text in one font, as Graphviz measured it."""

    text: str
    size: float
    width: float


def graph_picture(
    source: str, text: str | None = None, alt: str | None = None, engine: str = "dot"
) -> Picture:
    """Lay out a graph. Without `text` and `alt`, they are made from its nodes and edges."""
    try:
        with _graph(source) as graph:
            graph.draw(format="xdot", prog=engine)  # leaves the layout in the graph's attributes
            texts = {part: _texts(part.attr) for part in graph.nodes()}
            edges = [(edge[0], edge[1], _texts(edge.attr)) for edge in graph.edges()]
            title, width = _texts(graph.graph_attr), float(graph.graph_attr["bb"].split(",")[2])
            drawn = graph.draw(format="svg", prog=engine).decode()
    except ImportError:
        text = f"{text or source}\n\n{NO_GRAPHVIZ}"
        page = TEMPLATES.get_template("text.html").render(text=text)
        return Picture(text, page, alt or text, partial(render, source, engine), source)
    svg = _fix_widths(drawn, [title, *texts.values(), *(runs for _, _, runs in edges)]).encode()
    if text is None:
        text, summary = _describe(title, texts, edges)
        alt = alt or summary
    alt = alt or text

    def saved(form: str) -> bytes:
        return svg if form == "svg" else render(source, engine, form)

    # A point is 4/3 of a pixel, so this lets a picture shrink to 40% before it scrolls.
    return Picture(text, image(svg, alt, round(0.53 * width)), alt, saved, source)


def render(source: str, engine: str, form: str) -> bytes:
    """The graph as a file's bytes."""
    with _graph(source) as graph:
        if form == "png":
            # Sharp enough for a slide, and at most 8,000 pixels a side.
            graph.graph_attr.update(dpi=200, size="40,40")
        return graph.draw(format=form, prog=engine)


@contextmanager
def _graph(source: str) -> Iterator[Any]:
    """The graph that some DOT text describes. Graphviz's complaints become one ValueError."""
    graphviz, graph = _graphviz(), None
    with _complaints() as complaints, suppress(graphviz.DotError):
        graph = graphviz.AGraph(string=source)
        if len(graph) > MAX_NODES:
            raise ValueError(
                f"This graph has {len(graph):,} nodes, and the limit is {MAX_NODES}. Draw less of "
                "it, for example with export_graphviz(tree, max_depth=4)."
            )
        # Graphviz would measure its default font, and plain Helvetica, as a much wider one.
        for looks in [graph.graph_attr, *(part.attr for part in graph.nodes() + graph.edges())]:
            if (looks.get("fontname") or "helvetica").lower() == "helvetica":
                looks["fontname"] = FONT
        yield graph
    errors = [line.removeprefix("Error: ") for line in complaints if line.startswith("Error")]
    if errors or graph is None:
        cause = errors[0].strip() if errors else "it is empty"
        raise ValueError(
            f"Graphviz cannot draw this graph: {cause}. DOT text looks like 'digraph {{ a -> b }}'."
        )


@cache
def _graphviz() -> Any:
    """Load Graphviz, adding Matplotlib's fonts to those of a Linux that may have none."""
    try:
        import pygraphviz
    except ImportError as error:
        raise ImportError(NO_GRAPHVIZ) from error
    if sys.platform == "linux":
        system = os.environ.get("FONTCONFIG_FILE")
        settings = TEMPLATES.get_template("fonts.conf").render(
            system=system or "/etc/fonts/fonts.conf",
            spare=Path(matplotlib.get_data_path(), "fonts", "ttf"),
        )
        with TemporaryDirectory() as folder, _complaints():
            file = Path(folder, "fonts.conf")
            file.write_text(settings, encoding="utf-8")
            # The first drawing reads the settings, once and for all.
            os.environ["FONTCONFIG_FILE"] = str(file)
            pygraphviz.AGraph(string="digraph { a }").draw(format="svg", prog="dot")
            del os.environ["FONTCONFIG_FILE"]
            if system:
                os.environ["FONTCONFIG_FILE"] = system
    return pygraphviz


@contextmanager
def _complaints() -> Iterator[list[str]]:
    """Catch what C code writes to standard error, which a notebook would otherwise save."""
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
        lines += file.read().decode(errors="replace").splitlines()


def _texts(attributes: Any) -> list[Run]:
    """The text of a laid-out graph, node or edge, read from its drawing steps.

    In Graphviz's xdot format, "F size ..." sets the font and "T x y align width n -text" writes
    n bytes of text.
    """
    labels = (attributes.get(key) or "" for key in ("_ldraw_", "_hldraw_", "_tldraw_"))
    steps = "".join(labels).replace("\\\\", "\\").encode()
    runs, size = [], 0.0
    for step in re.finditer(rb"\bF ([\d.]+) \d+ -|\bT \S+ \S+ \S+ ([\d.]+) (\d+) -", steps):
        if step[1]:
            size = float(step[1])
        else:
            text = steps[step.end() : step.end() + int(step[3])].decode(errors="replace")
            runs.append(Run(text.replace("\xa0", " "), size, float(step[2])))
    return runs


def _fix_widths(svg: str, labels: list[list[Run]]) -> str:
    """Hold each text to the width it was given, so that it fits its box in any browser's font."""
    widths = {(run.text, run.size): run.width for runs in labels for run in runs}

    def fix(match: re.Match[str]) -> str:
        text = html.unescape(match["text"]).replace("\xa0", " ")
        width = widths.get((text, float(match["size"])))
        fit = f' textLength="{width}" lengthAdjust="spacingAndGlyphs"' if width else ""
        return f"<text{fit}{match[0].removeprefix('<text')}"

    return re.sub(r'<text [^>]*font-size="(?P<size>[\d.]+)"[^>]*>(?P<text>[^<]*)', fix, svg)


def _describe(
    title: list[Run], nodes: dict[str, list[Run]], edges: list[tuple[str, str, list[Run]]]
) -> tuple[str, str]:
    """Someone else's graph in words: in full, and as alt text.

    Nodes are numbered in order, since their own names may be `id`s that change with each run.
    """

    def say(runs: list[Run]) -> str:
        return " | ".join(run.text for run in runs)

    number = {node: i for i, node in enumerate(nodes)}
    size = f"A graph with {plural(len(nodes), 'node')} and {plural(len(edges), 'edge')}."
    lines = [f"{size} {say(title)}".strip()]
    lines += [f"{number[node]}: {say(runs)}" for node, runs in nodes.items()]
    lines += [f"{number[a]} -> {number[b]} {say(runs)}".strip() for a, b, runs in edges]
    links = [
        say(nodes[b]) + (f" ({say(runs)})" if runs else "") for a, b, runs in edges if not number[a]
    ]
    start = f" It starts at: {say(next(iter(nodes.values())))}." if nodes else ""
    onward = f" That leads to: {'; '.join(links[:4])}." if links else ""
    return "\n".join(lines), lines[0] + start + onward
