"""`dtlearn tree`: from a table in a file to rules, an honest score and a picture."""

import os
import warnings
from pathlib import Path
from typing import Annotated, Any

import typer

FOLDS = 5
FEW_ROWS = 50
MOST_WORKED = 20


def _in(panel: str, help: str, metavar: str | None = None) -> Any:
    return typer.Option(help=help, metavar=metavar, rich_help_panel=panel)


Names = list[str] | None


def tree(
    file: Annotated[Path, typer.Argument(help="A CSV, TSV or xlsx file.")],
    target: Annotated[
        str | None, _in("Columns", "The column with the label; the last if not given.", "COLUMN")
    ] = None,
    categories: Annotated[
        Names, _in("Columns", "A column of number codes. Repeat for more.", "COLUMN")
    ] = None,
    keep: Annotated[Names, _in("Columns", "Keep one that looks like an ID.", "COLUMN")] = None,
    leave_out: Annotated[Names, _in("Columns", "Do not learn from this one.", "COLUMN")] = None,
    criterion: Annotated[str, _in("Tree", "entropy, gini or gain_ratio.", "NAME")] = "entropy",
    max_depth: Annotated[int | None, _in("Tree", "The most splits on any path.")] = None,
    min_samples_split: Annotated[int, _in("Tree", "The fewest rows in a node to split.")] = 2,
    min_samples_leaf: Annotated[int, _in("Tree", "The fewest rows in a leaf.")] = 1,
    min_impurity_decrease: Annotated[float, _in("Tree", "The least weighted gain.")] = 0.0,
    ccp_alpha: Annotated[float, _in("Tree", "Prune links worth this much or less.")] = 0.0,
    working: Annotated[bool, typer.Option("--working", help="Print each split's sums.")] = False,
    picture: Annotated[
        Path | None, typer.Option(help="Save the tree as a .pdf, .svg or .png file.")
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace the picture if it exists.")
    ] = False,
    sheet: Annotated[str | None, _in("File", "The sheet, if not the largest.", "NAME")] = None,
    separator: Annotated[str | None, _in("File", "What is between cells.", "CHARACTER")] = None,
    header_line: Annotated[int | None, _in("File", "The line of names; 0 for none.")] = None,
    decimal: Annotated[str | None, _in("File", 'The decimal mark: "." or ",".', "MARK")] = None,
    missing: Annotated[Names, _in("File", "A value that means missing.", "VALUE")] = None,
    text: Annotated[Names, _in("File", "A column to keep exactly as typed.", "COLUMN")] = None,
) -> None:
    """Grow a tree on a table. Print its rules, and its accuracy on rows it has not seen."""
    # Imported here, so that --help does not wait for pandas and scikit-learn.
    from dtlearn import show, tables
    from dtlearn.model import DecisionTree
    from dtlearn.tables.messages import choose, choose_all

    if picture is not None:
        _check_picture(picture, overwrite)
    table = tables.read_table(
        file,
        sheet=sheet,
        separator=separator,
        header_line=header_line,
        decimal=decimal,
        missing=missing or [],
        text=[*(text or []), *(leave_out or [])],
    )
    unwanted = choose_all(leave_out or [], table.columns)
    if target is not None and choose(target, table.columns) in unwanted:
        raise ValueError(f"{target} is the label, so it cannot be left out.")
    X, y = tables.prepare(table.drop(columns=list(unwanted)), target, categories or [], keep or [])
    model = DecisionTree(
        criterion=criterion,
        max_depth=max_depth,
        min_samples_split=min_samples_split,
        min_samples_leaf=min_samples_leaf,
        min_impurity_decrease=min_impurity_decrease,
        ccp_alpha=ccp_alpha,
    ).fit(X, y)

    if working:
        splits = [node for node in model.root_.walk() if not node.is_leaf] or [model.root_]
        for node in sorted(splits, key=lambda node: node.depth)[:MOST_WORKED]:
            print(f"\n{show.working_view(X, y, where=node).text}")
        if len(splits) > MOST_WORKED:
            print(f"\nThose are the top {MOST_WORKED} of {len(splits):,} splits.")
    print(f"\n{show.rules_view(model).text}\n")
    print("\n".join(_scores(model, X, y)))
    if picture is not None:
        show.draw(model).save(picture)
        print(f"Saved the picture as {picture}.")


def _check_picture(picture: Path, overwrite: bool) -> None:
    """Refuse before the work is done, not after."""
    from dtlearn.show.picture import FORMATS

    if picture.suffix.lower().removeprefix(".") not in FORMATS:
        raise ValueError(f"Cannot save {picture.name}: end the name with .svg, .png or .pdf.")
    if not picture.parent.is_dir():
        raise ValueError(f"There is no folder {picture.parent} for the picture. Make it first.")
    if os.path.lexists(picture) and not overwrite:
        raise ValueError(f"{picture} exists already. Choose another name, or add --overwrite.")


def _scores(model: Any, X: Any, y: Any) -> list[str]:
    """The accuracy on the training rows and on unseen rows, beside the majority baseline."""
    from sklearn.model_selection import StratifiedKFold, cross_val_predict

    counts = model.root_.counts
    majority = counts[model.root_.label]
    lines = [f"Accuracy on the training rows: {model.score(X, y):.1%}"]
    baseline = f"Majority baseline (always {model.root_.label}): {majority / len(y):.1%}"
    if majority < 2:
        return [*lines, baseline, "No class has two rows, so there is nothing to cross-validate."]

    folds = StratifiedKFold(min(FOLDS, majority), shuffle=True, random_state=0)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")  # Said more plainly below.
        right = int((cross_val_predict(model, X, y, cv=folds) == y).sum())
    lines += [
        f"Cross-validated accuracy: {right / len(y):.1%} "
        f"({right:,} of {len(y):,} rows, {folds.n_splits} folds)",
        baseline,
    ]
    if right <= majority:
        lines.append("On rows that it has not seen, this tree does no better than the baseline.")
    if len(y) < FEW_ROWS:
        lines.append(f"The table is small: each row moves a score by {100 / len(y):.0f} points.")
    if 1 in counts.values():
        lines.append("A class with one row is always missed when that row is the one held out.")
    return lines
