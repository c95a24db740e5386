"""Turn problems into papers, keys, tables and an answer sheet."""

from collections.abc import Callable
from itertools import islice
from math import log2
from pathlib import Path
from typing import Any

from dtlearn.model import Node, Split
from dtlearn.show import draw, explain_view, rules_of, rules_view, words, working_view
from dtlearn.teach import files
from dtlearn.teach.problems import (
    ROUNDING,
    Options,
    Problem,
    gain_slips,
    impurity_slips,
    problems,
    ratio_slips,
)

MAX_COUNT = 500
MARKS = {1: 2, 2: 8, 3: 6, 4: 2, 5: 1, 6: 1}  # by question
SHARED = ["all-papers.html", "all-keys.html", "answers.csv"]


def write_exam(
    folder: Path,
    count: int,
    options: Options,
    overwrite: bool = False,
    progress: Callable[[int], object] = lambda number: None,
) -> None:
    """Nothing is written until every paper has been found and worked."""
    if not 1 <= count <= MAX_COUNT:
        raise ValueError(f"--count is {count}. Choose from 1 to {MAX_COUNT}.")
    own = [*SHARED, *(name for number in range(1, MAX_COUNT + 1) for name in _names(number))]
    files.check_free(folder, own, overwrite)

    texts, papers, keys, answers = {}, [], [], []
    for problem in islice(problems(options), count):
        papers.append(_body("paper.html", problem, options, log2=log2))
        keys.append(_key(problem, options))
        answers.append(_answers(problem, options))
        paper, key, table = _names(problem.number)
        texts[paper] = _page(f"Paper {problem.number}", papers[-1:])
        texts[key] = _page(f"Key to paper {problem.number}", keys[-1:])
        texts[table] = problem.table.to_csv(index=False, lineterminator="\n")
        progress(problem.number)
    sheet = files.spreadsheet([answers[0], *(row.values() for row in answers)])
    texts |= zip(SHARED, [_page("All papers", papers), _page("All keys", keys), sheet], strict=True)

    files.write(folder, texts)
    for name in own:
        if name not in texts:  # A paper left from a longer exam would be on no answer sheet.
            (folder / name).unlink(missing_ok=True)


def _names(number: int) -> list[str]:
    n = f"{number:02}"
    return [f"papers/paper-{n}.html", f"keys/key-{n}.html", f"tables/paper-{n}.csv"]


def _page(title: str, bodies: list[str]) -> str:
    return files.TEMPLATES.get_template("page.html").render(title=title, bodies=bodies)


def _body(template: str, problem: Problem, options: Options, **more: Any) -> str:
    return files.TEMPLATES.get_template(template).render(
        problem=problem,
        options=options,
        marks=MARKS,
        measure="Gini impurity" if options.criterion == "gini" else "entropy",
        score="gain ratio" if options.criterion == "gain_ratio" else "gain",
        **more,
    )


def _key(problem: Problem, options: Options) -> str:
    root, criterion = problem.steps[0], options.criterion
    best = root.splits[0]
    slips = {
        "impurity": impurity_slips(best, criterion),
        "gain": [gain_slips(split, criterion) for split in root.splits],
        "ratio": [ratio_slips(split) for split in root.splits if criterion == "gain_ratio"],
        "lower": [gain_slips(step.splits[0], criterion, root.node) for step in problem.steps[1:]],
    }
    return _body(
        "key.html",
        problem,
        options,
        slips=slips,
        rounding=ROUNDING,
        question=_question,
        places=[" and ".join(_conditions(step.node)) for step in problem.steps],
        workings=[
            working_view(root.X, root.y, where=step.node, criterion=criterion).html
            for step in problem.steps
        ],
        picture=draw(problem.tree).html,
        rules=rules_view(problem.tree).html,
        explanation=explain_view(problem.tree, problem.new_row).html,
    )


def _answers(problem: Problem, options: Options) -> dict[str, Any]:
    """One row of the answer sheet. Features come in the order of the paper's table."""
    root = problem.steps[0]
    row: dict[str, Any] = {"paper": problem.number, "label": root.y.name}
    row[words.impurity_name(options.criterion)] = round(root.node.impurity, 3)
    splits = {split.feature: split for split in root.splits}
    for n, feature in enumerate(root.X, start=1):
        row[f"split {n}"] = _question(splits[feature])
        row[f"gain {n}"] = round(splits[feature].gain, 3)
        if options.criterion == "gain_ratio":
            row[f"gain ratio {n}"] = round(splits[feature].score, 3)
    return row | {
        "root": _question(root.splits[0]),
        "rules": "; ".join(map(str, rules_of(problem.tree))),
        "new row": problem.new_label,
    }


def _question(split: Split) -> str:
    return words.condition(split, "<=") if split.kind == "threshold" else split.feature


def _conditions(node: Node) -> list[str]:
    """The conditions that lead to a node; none for the root."""
    above = node.parent
    return [*_conditions(above), words.condition(above, node.branch)] if above else []
