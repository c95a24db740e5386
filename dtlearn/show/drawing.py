"""A tree as a picture: which nodes fit, and what each box says."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from dtlearn.model import LEFT, MISSING, PRESENT, Group, Node
from dtlearn.show import palette, words
from dtlearn.show.graphs import FONT, MAX_NODES, graph_picture
from dtlearn.show.picture import TEMPLATES, Picture
from dtlearn.show.words import name, plural

# What reads well in a notebook's column. A larger `max_depth` draws more, up to MAX_NODES.
EASY_NODES, EASY_DEPTH, EASY_WIDTH = 45, 8, 14
MAX_BRANCHES, MAX_PATH, KEYED_CLASSES, BAR_WIDTH = 14, 30, 4, 64


@dataclass
class Box:
    """One box of the picture, with the branch that leads to it. Its texts are lists of lines."""

    title: list[str]
    small: list[str]
    text: str
    counts: list[list[tuple[palette.Style, str]]] = field(default_factory=list)
    bar: list[tuple[palette.Style | None, int]] = field(default_factory=list)
    leaf: palette.Style | None = None
    hidden: int = 0
    on_path: bool = False
    number: int = 0
    depth: int = 0
    parent: int | None = None
    edge: list[str] = field(default_factory=list)


def draw(
    tree: Any, row: Any = None, max_depth: int | None = None, alt: str | None = None
) -> Picture:
    """Draw a fitted tree, a Node and all below it, a `graphviz` graph, or DOT text.

    `row` marks that row's path. A tree is folded below `max_depth`; by default, below the depth
    where it would pass 45 nodes, 14 side by side or 8 levels. A node with more than 14 branches
    shows its 7 fullest. `alt` describes the picture for someone who cannot see it.
    """
    source = getattr(tree, "source", tree)
    if isinstance(source, str):
        if row is not None or max_depth is not None:
            raise ValueError(
                "row and max_depth need a dt.DecisionTree. Leave them out for a graph."
            )
        return graph_picture(source, alt=alt, engine=getattr(tree, "engine", "dot"))
    if max_depth is not None and not (hasattr(max_depth, "__index__") and max_depth >= 0):
        raise ValueError(f"max_depth must be a whole number, 0 or more, not {max_depth!r}.")
    if isinstance(tree, Node) and row is not None:
        raise ValueError("A row's path starts at the root: pass the whole tree, not a node.")
    root = tree if isinstance(tree, Node) else words.root_of(tree)
    path = [] if row is None else tree.path(row)
    opened = _levels_that_fit(root, max_depth) + (path[:MAX_PATH] if max_depth is None else [])
    return draw_part(root, opened, root.settings.criterion, path, fold=True, alt=alt)


def draw_part(
    root: Any,
    opened: Iterable[Any] | None = None,
    criterion: str = "entropy",
    path: Sequence[Any] = (),
    fold: bool = False,
    alt: str | None = None,
) -> Picture:
    """Draw anything hashable with Node's attributes, following only `opened` nodes' branches.

    The other nodes appear as the leaves they were before they were split or, with `fold`, as
    folded boxes. All nodes are open by default. The nodes in `path` are marked.
    """
    open_nodes, on_path = None if opened is None else set(opened), set(path)
    styles, impurity = palette.styles(root.counts), words.impurity_name(criterion)
    boxes: list[Box] = []
    # Each entry is a node, a branch of it (or the list of those left out), its box and its depth.
    waiting: list[tuple[Any, Any, int | None, int]] = [(None, None, None, 0)]
    while waiting:
        above, branch, parent, depth = waiting.pop()
        if isinstance(branch, list):
            box = _other_branches(above, branch)
        else:
            node = root if above is None else above.children[branch]
            is_open = open_nodes is None or node in open_nodes
            box = _box(node, is_open, fold, styles, impurity)
            box.on_path = node in on_path
            if above is not None:
                box.edge = _wrap(_edge(above, branch), 15, 3)
                box.text = f"{words.condition(above, branch)} -> {box.text}"
            if is_open:
                branches = reversed(_branches(node, on_path))
                waiting += [(node, each, len(boxes), depth + 1) for each in branches]
        box.number, box.parent, box.depth = len(boxes), parent, depth
        box.text = "    " * depth + box.text + (" *" if box.on_path else "")
        boxes.append(box)

    notes = []
    if hidden := sum(box.hidden for box in boxes):
        depths = [box.depth for box in boxes if box.hidden and len(box.small) > 1]
        how = f"below depth {min(depths)}" if depths else "to fit"
        notes.append(f"Folded {how}: dashed boxes hide {plural(hidden, 'node')}.")
    if path:
        goes = "follows the thick line" if path[1:] else "starts at the root"
        stops = ", and stops where its value has no branch" if path[-1].children else ""
        notes.append(f"The row {goes}{stops}. It gets {words.prediction(path[-1])}.")
    keyed = len(styles) <= KEYED_CLASSES and not _short(styles)
    source = TEMPLATES.get_template("tree.dot").render(
        boxes=boxes,
        edge_lines=max(len(box.edge) for box in boxes),
        legend=[(style, " ".join(_wrap(name(c)))) for c, style in styles.items()] if keyed else [],
        notes=[_wrap(note, 56) for note in notes],
        font=FONT,
        paper=palette.PAPER,
        ink=palette.INK,
        grey=palette.GREY,
        faint=palette.FAINT,
    )
    text = "\n".join([box.text for box in boxes] + notes + ["* on the row's path"] * bool(path))
    return graph_picture(source, text, alt or " ".join([_summary(root, boxes), *notes]))


def _levels_that_fit(root: Node, max_depth: int | None) -> list[Node]:
    """The nodes to open: whole levels from the top, for as long as the picture has room."""
    room, width = (EASY_NODES, EASY_WIDTH) if max_depth is None else (MAX_NODES, MAX_NODES)
    opened: list[Node] = []
    level, room = [root], room - 1
    for _ in range(EASY_DEPTH if max_depth is None else max_depth):
        below = [(node, branch) for node in level for branch in _branches(node, set())]
        room -= len(below)
        if not below or room < 0 or len(below) > width:
            break
        opened += level
        level = [node.children[branch] for node, branch in below if not isinstance(branch, list)]
    return opened


def _branches(node: Any, on_path: set[Any]) -> list[Any]:
    """A node's branches. If there are too many: the fullest, then one list of all the others."""
    children = node.children
    if len(children) <= MAX_BRANCHES:
        return list(children)
    ranked = sorted(children, key=lambda b: (children[b] not in on_path, -children[b].size))
    kept = set(ranked[: MAX_BRANCHES // 2])
    return [*(branch for branch in children if branch in kept), ranked[len(kept) :]]


def _other_branches(node: Any, branches: list[Any]) -> Box:
    children = list(map(node.children.__getitem__, branches))
    title = plural(len(branches), "more branch", "more branches")
    rows = plural(sum(child.size for child in children), "row")
    hidden = sum(1 for child in children for _ in child.walk())
    return Box(_wrap(title), [rows], f"{title} [{rows}]", hidden=hidden, edge=["other values"])


def _box(
    node: Any, is_open: bool, fold: bool, styles: dict[Any, palette.Style], impurity: str
) -> Box:
    measure = f"{impurity} {words.measured(node.impurity, node)}"
    details = f"[{words.holding(node)}; {measure}]"
    if node.children and (is_open or fold):
        feature, test = name(node.feature), _test(node)
        question = f"{feature} {test}".strip() + "?"
        box = Box(_wrap(question), [measure], f"{question} {details}")
        if node.kind == "threshold":
            box.title = [*_wrap(feature), f"{test.replace('<=', '≤')}?"]
        if not is_open:
            box.hidden = sum(1 for _ in node.walk()) - 1
            box.small.append(f"+ {plural(box.hidden, 'node')} below")
            box.text += f" {box.small[-1]}"
    else:
        label, style = words.prediction(node), styles.get(node.label, palette.AMOUNT)
        box = Box(_wrap(label), [measure], f"{label} {details}", leaf=style)
    if not node.counts:
        mean = [] if box.leaf else [f"mean {words.prediction(node)}"]
        box.small[:0] = [plural(node.size, "row"), *mean]
        return box

    listed = words.commonest(node.counts, KEYED_CLASSES)
    total = sum(node.counts.values())
    rest = total - sum(listed.values())
    shares = [*((styles[label], count) for label, count in listed.items()), (None, rest)]
    box.bar = [(style, max(1, round(BAR_WIDTH * n / total))) for style, n in shares if n]
    if len(styles) > KEYED_CLASSES:
        box.counts = [
            [(styles[c], f"{_wrap(name(c), 16, 1)[0]}: {n:,}")] for c, n in listed.items()
        ]
        box.small[:0] = [f"other classes: {rest:,}"] if rest else []
    else:
        named = _short(styles)
        box.counts = [[(styles[c], f"{n:,}" + f" {name(c)}" * named) for c, n in listed.items()]]
    return box


def _short(classes: Iterable[Any]) -> bool:
    """Whether the classes' names fit beside their counts, so that no legend is needed."""
    letters = "".join(map(name, classes))
    return len(letters) <= 6 and letters.isalpha()


def _test(node: Any) -> str:
    if node.kind == "threshold":
        return f"<= {words.threshold(node)}"
    return "known" if node.kind == "presence" else ""


def _edge(node: Any, branch: Any) -> str:
    if node.kind == "category":
        values = branch if isinstance(branch, Group) else [branch]
        return words.listing(["(missing)" if value is MISSING else name(value) for value in values])
    if branch is MISSING:
        return "no, missing"
    reply = "yes" if branch in (LEFT, PRESENT) else "no"
    return f"{reply}, or missing" if node.missing == branch else reply


def _wrap(text: str, width: int = 18, most: int = 4) -> list[str]:
    """Lines broken after a space, an underscore or a slash where possible; at most `most`."""
    lines = re.findall(rf".{{1,{width}}}$|.{{1,{width}}}[ _/]|.{{{width}}}", text)
    lines = [line.strip() for line in lines if line.strip()]
    return lines if len(lines) <= most else [*lines[: most - 1], lines[most - 1] + "…"]


def _summary(root: Any, boxes: list[Box]) -> str:
    """Alt text: the size of the tree, its first question and where each answer leads."""
    said = [box.text.strip().rpartition(" [")[0] for box in boxes if box.parent in (None, 0)]
    if boxes[0].leaf:
        return f"A decision tree that is one leaf, {said[0]}: {words.holding(root)}."
    leaves = plural(sum(box.leaf is not None for box in boxes), "leaf", "leaves")
    answers = [answer.replace(" -> ", " leads to ", 1) for answer in said[1:]]
    answers = [answer if answer.endswith("?") else f"{answer}." for answer in answers]
    return (
        f"A decision tree showing {plural(len(boxes), 'node')}, {leaves} among them. The top node "
        f"holds {words.holding(root)} and asks: {' '.join([said[0], *answers])}"
    )
