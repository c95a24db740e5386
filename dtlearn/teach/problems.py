"""Search random tables for those that make a fair by-hand problem."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, count
from random import Random
from typing import Any

import pandas as pd

from dtlearn.model import DecisionTree, Node, Split, rank_splits, split_on, threshold_gains
from dtlearn.teach import sums
from dtlearn.teach.themes import THEMES, Theme, invent

ROWS = range(10, 21)
DECISIONS = 3  # decision nodes in every tree, as in the baseball tree
ROOT_LEAD, LEAD = 0.02, 0.01  # how far the best split must be ahead: at the root, and below it
ROUNDING = 0.002  # an answer this close to a number counts as that number
PATIENCE = 1_000  # tables tried for one paper


@dataclass(frozen=True)
class Options:
    seed: int
    rows: int = 14
    criterion: str = "entropy"
    theme: str | None = None  # None takes the themes in turn
    numeric: bool = False

    def __post_init__(self) -> None:
        if self.rows not in ROWS:
            raise ValueError(f"--rows is {self.rows}. Choose from {ROWS[0]} to {ROWS[-1]}.")
        if self.theme not in (None, *THEMES):
            raise ValueError(f"--theme is {self.theme!r}. Use {', '.join(THEMES)}.")

    @property
    def workload(self) -> range:
        """How many mixed branches a student must work out. It spans what is usual at this size."""
        least = 11 + self.rows // 3 if self.numeric else 8 + self.rows // 4
        return range(least, least + (6 if self.numeric else 4))


@dataclass
class Step:
    """One decision node, with the rows that reach it."""

    node: Node
    X: pd.DataFrame
    y: pd.Series
    criterion: str

    @cached_property
    def splits(self) -> list[Split]:
        """Ranked by the formula on the paper, which knows nothing of C4.5's safeguards."""
        ranked = rank_splits(self.X, self.y, self.criterion)
        return sorted(ranked, key=lambda split: -round(split.score, 9))

    @cached_property
    def cuts(self) -> list[Split]:
        """The split at every threshold of the number column, if there is one."""
        return [
            split_on(self.X[split.feature], self.y, threshold, self.criterion)
            for split in self.splits
            if split.kind == "threshold"
            for threshold in threshold_gains(self.X[split.feature], self.y)[0]
        ]

    @property
    def row_numbers(self) -> list[int]:
        return [index + 1 for index in self.X.index]

    def down_to(self, child: Node) -> "Step":
        here = self.node.rows_in(child.branch, self.X)
        return Step(child, self.X[here], self.y[here], self.criterion)

    def is_clear(self) -> bool:
        """Whether the best feature and the best threshold both win, even with rounded sums."""
        if self.splits[0].feature != self.node.feature:
            return False
        lead = LEAD if self.node.depth else ROOT_LEAD
        return _lead([split.score for split in self.splits]) >= lead and (
            len(self.cuts) < 2
            or _lead([cut.gain for cut in self.cuts]) >= (lead if self.node.threshold else LEAD)
        )

    def workload(self) -> int:
        tried = [split for split in self.splits if split.kind == "category"] + self.cuts
        return sum(value > 0 for split in tried for value in split.impurities.values())


@dataclass
class Problem:
    number: int
    theme: Theme
    table: pd.DataFrame
    tree: DecisionTree
    steps: list[Step]
    new_row: dict[str, Any]

    @property
    def new_label(self) -> str:
        return self.tree.path(self.new_row)[-1].label


def problems(options: Options) -> Iterator[Problem]:
    """Paper 1, paper 2 and so on. Tables never repeat, nor root scores within 60 papers."""
    tables: set[frozenset] = set()
    recent: deque[list[float]] = deque(maxlen=60)
    themes = [THEMES[options.theme]] if options.theme else list(THEMES.values())
    for number in count(1):
        random = Random(f"{options.seed} {number}")
        for _ in range(PATIENCE):
            problem = _attempt(number, themes[(number - 1) % len(themes)], options, random)
            if problem is None:
                continue
            scores = [round(split.score, 3) for split in problem.steps[0].splits]
            rows = frozenset(map(frozenset, problem.table.to_numpy()))
            if scores not in recent and rows not in tables:
                break
        else:
            raise ValueError(
                f"These options gave {number - 1} fair papers, and no more in {PATIENCE:,} tries. "
                "Ask for fewer papers, or for --rows nearer to 14. Nothing was written."
            )
        tables.add(rows)
        recent.append(scores)
        yield problem


def impurity_slips(split: Split, criterion: str) -> dict[str, float]:
    """What each common mistake makes of the node's impurity."""
    return sums.impurity_mistakes(list(split.counts.values()), criterion)


def gain_slips(split: Split, criterion: str, root: Node | None = None) -> dict[str, float]:
    """The same for a gain. Given the root, also the mistakes that only a lower node allows."""
    whole = list(root.counts.values()) if root else None
    return sums.gain_mistakes(_counts(split), criterion, whole)


def ratio_slips(split: Split) -> dict[str, float]:
    return sums.ratio_mistakes(_counts(split))


def _attempt(number: int, theme: Theme, options: Options, random: Random) -> Problem | None:
    """A problem from one random table, if it is fit. The cheapest tests come first."""
    table, unused = invent(theme, options.rows, options.numeric, random)
    X, y = table.iloc[:, :-1], table.iloc[:, -1]
    if any(set(X[feature]) != set(all_) for feature, all_ in theme.values(options.numeric).items()):
        return None
    tree = DecisionTree(criterion=options.criterion).fit(X, y)
    nodes = [node for node in tree.root_.walk() if not node.is_leaf]
    if len(nodes) != DECISIONS or options.numeric != any(n.kind == "threshold" for n in nodes):
        return None
    root = Step(tree.root_, X, y, options.criterion)
    best, *_, worst = root.splits
    if worst.gain <= 2 * ROUNDING:  # Writing 0 would earn that feature's marks.
        return None
    if not (_mistakes_differ(best, options.criterion) and root.is_clear()):
        return None

    steps = [root]
    for node in nodes[1:]:
        steps.append(next(step for step in steps if step.node == node.parent).down_to(node))
        if not steps[-1].is_clear():
            return None
    if sum(step.workload() for step in steps) not in options.workload:
        return None
    for row in unused:
        end = tree.path(list(row))[-1]
        if end.is_leaf and end.depth > 1:
            return Problem(number, theme, table, tree, steps, dict(zip(X, row, strict=True)))
    return None


def _mistakes_differ(best: Split, criterion: str) -> bool:
    """Whether a marker can tell from the number alone which mistake was made, if any."""
    answers = [
        [best.impurity, *impurity_slips(best, criterion).values()],
        [best.gain, *gain_slips(best, criterion).values()],
        [best.score, *ratio_slips(best).values()] if criterion == "gain_ratio" else [],
    ]
    return all(abs(a - b) > 2 * ROUNDING for each in answers for a, b in combinations(each, 2))


def _lead(scores: list[float]) -> float:
    best, second, *_ = sorted([*scores, 0], reverse=True)
    return best - second


def _counts(split: Split) -> list[list[int]]:
    return [list(counts.values()) for counts in split.branches.values()]
