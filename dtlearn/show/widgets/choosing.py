"""The student chooses every split, and then compares their tree with ID3's."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from ipywidgets import Button, HBox

from dtlearn.model import DecisionTree, Split, rank_splits
from dtlearn.show import palette, words
from dtlearn.show.drawing import draw, draw_part
from dtlearn.show.live import Live
from dtlearn.show.view import View
from dtlearn.show.widgets.comparing import shape
from dtlearn.show.widgets.inputs import Table, within_limit
from dtlearn.show.widgets.panel import TEMPLATES, Scene, panel, side_by_side


class Draft:
    """A node of the student's tree. It has the attributes of Node that a drawing needs."""

    kind = "category"

    def __init__(
        self, table: Table, counts: dict[Any, int], impurity: float, conditions: list[str]
    ) -> None:
        self.table, self.counts, self.impurity = table, counts, impurity
        self.size, self.label = len(table.y), max(counts, key=counts.__getitem__)
        self.conditions, self.place = conditions, " and ".join(conditions)
        mixed = counts[self.label] < self.size
        self.options = {s.feature: s for s in rank_splits(table.X, table.y)} if mixed else {}
        self.feature: Any = None
        self.children: dict[Any, Draft] = {}

    def split(self, split: Split) -> None:
        self.feature, (X, y, _) = split.feature, self.table
        for branch, counts in split.branches.items():
            rows = split.rows_in(branch, X)
            conditions = [*self.conditions, words.condition(split, branch)]
            part = Table(X[rows], y[rows], [])
            self.children[branch] = Draft(part, counts, split.impurities[branch], conditions)

    def walk(self) -> Iterator["Draft"]:
        yield self
        for child in self.children.values():
            yield from child.walk()

    @property
    def where(self) -> str:
        return f"where {self.place}" if self.conditions else "at the root"


class Game:
    def __init__(self, table: Table) -> None:
        self.id3 = DecisionTree().fit(table.X, table.y)
        self.id3_picture = draw(self.id3)
        self.root = Draft(table, self.id3.root_.counts, self.id3.root_.impurity, [])
        self.moves: list[Draft] = []
        self.news = "Choose a feature to split them on."

    @property
    def leaves(self) -> list[Draft]:
        return [node for node in self.root.walk() if not node.children]

    @property
    def current(self) -> Draft | None:
        return next((leaf for leaf in self.leaves if leaf.options), None)

    def choose(self, feature: Any, _: Button) -> None:
        node, name = self.current, words.name(feature)
        if node is None:
            return
        if feature not in node.options:
            self.news = f"{name} cannot split these rows: they all have the same value."
            return
        node.split(node.options[feature])
        self.moves.append(node)
        gain = words.decimals(node.options[feature].gain)
        self.news = f"Your split on {name} {node.where} gained {gain} bits."

    def undo(self, _: Button) -> None:
        if self.moves:
            node = self.moves.pop()
            node.children = {}
            self.news = f"You took back the split on {words.name(node.feature)}."
        else:
            self.news = "There is no split to take back."

    def scene(self) -> Scene:
        panes: dict[str, View] = {"Your tree": draw_part(self.root)}
        if node := self.current:
            waiting = words.plural(
                sum(bool(leaf.options) for leaf in self.leaves), "leaf", "leaves"
            )
            caption = [
                f"Next: the {node.size} rows {node.where} ({words.tally(node.counts)})",
                self.news,
                f"{waiting} still to split.",
            ]
            panes["The rows in each leaf"] = self._rows()
        else:
            depth = max(len(leaf.conditions) for leaf in self.leaves)
            caption = [
                f"Done: your tree has {shape(len(self.leaves), depth)}",
                f"ID3's has {shape(self.id3.get_n_leaves(), self.id3.get_depth())}.",
                self._verdict(),
            ]
            panes["ID3's tree"] = self.id3_picture
        return Scene(caption, side_by_side(panes, widths=[5, 4] if node else [3, 2], height=480))

    def _rows(self) -> View:
        leaves = self.leaves
        html = TEMPLATES.get_template("rows.html").render(
            leaves=leaves, current=self.current, styles=palette.styles(self.root.counts)
        )
        lines = [f"{leaf.where}: {', '.join(map(str, leaf.table.X.index))}" for leaf in leaves]
        return View("\n".join(lines), html)

    def _verdict(self) -> str:
        for node in self.moves:
            mine, best = node.options[node.feature], next(iter(node.options.values()))
            if not mine.ties(best):
                return (
                    f"You first differ {node.where}: {words.name(mine.feature)} gains "
                    f"{words.decimals(mine.gain)} bits, and ID3 takes {words.name(best.feature)}, "
                    f"which gains {words.decimals(best.gain)}."
                )
        return "Each of your splits had the highest gain, which is how ID3 chooses."


def be_the_algorithm(X: Any, y: Any) -> Live:
    """Grow a tree on categories by choosing each split yourself."""
    table = Table.of(X, y)
    if table.numbers:
        raise ValueError(
            f"{table.numbers[0]!r} holds numbers, and be_the_algorithm splits only on categories. "
            "Leave it out, or mark it with .astype('category')."
        )
    within_limit(table.X.columns, "features")
    game = Game(table)
    moves = [(f"Split on {words.name(f)}", partial(game.choose, f)) for f in table.X.columns]
    buttons = []
    for label, move in [*moves, ("Undo", partial(game.undo))]:
        buttons.append(Button(description=label))
        buttons[-1].on_click(move)
    return panel([HBox(buttons)], game.scene)
