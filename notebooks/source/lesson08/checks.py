"""Lesson 08: overfitting and pruning."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from sklearn.datasets import make_moons
from sklearn.model_selection import train_test_split

from dtlearn.checks import Case, Function, Mistake, Number, Quiz, Value
from dtlearn.model import LEFT, RIGHT, DecisionTree, Node
from dtlearn.tutor.exercise import Exercise, Verdict, holds, offer, wrong
from dtlearn.tutor.record import CORRECT
from dtlearn.tutor.values import brief

CANDIDATES = [0, 0.005, 0.01, 0.02, 0.04, 0.08, 0.16]
FOLDS = np.repeat(range(5), 80)
TOLERANCE = 0.001  # one row more or less moves a cross-validated score by 0.0025

TUNES_ON_TEST = "tunes-on-test-rows"
TRAINING_ROWS = "scores-training-rows"
WORST_SETTING = "worst-setting"
SCORE_FOR_SETTING = "score-for-setting"
LIMIT_MISREAD = "limit-misread"
NO_SHARE = "cost-unweighted"
EXTRA_LEAVES = "miscounts-extra-leaves"
ONE_FOLD = "one-fold-only"
NOT_AVERAGED = "folds-not-averaged"
BRACKETS = "alpha-brackets"
OTHER_TREE = "scores-other-tree"
WRONG_LINK = "cuts-wrong-link"


class Setting(Value):
    """Later cells hand this answer to a tree, so "0.04" and [0.04] must not pass for 0.04."""

    def assess(self, answer: Any) -> Verdict:
        if not isinstance(answer, Real):
            return wrong("wrong-type", "Give one number, with no quotes or brackets round it.")
        return super().assess(answer)


@cache
def piles() -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """The lesson's rows and labels, dealt as it deals them."""
    points, y = make_moons(800, noise=0.35, random_state=42)
    X = points.round(2)
    practice, test = train_test_split(range(800), test_size=400, random_state=0)
    train, valid = train_test_split(practice, test_size=200, random_state=0)
    rows = {"practice": practice, "test": test, "train": train, "valid": valid}
    return {name: (X[pile], y[pile]) for name, pile in rows.items()} | {"all": (X, y)}


@cache
def score(grown_on: str, scored_on: str, **limits: Any) -> float:
    return float(DecisionTree(**limits).fit(*piles()[grown_on]).score(*piles()[scored_on]))


def depth_by(pile: str, pick: Callable = max) -> int:
    deepest = DecisionTree().fit(*piles()["train"]).get_depth()
    return pick(range(1, deepest + 1), key=lambda depth: score("train", pile, max_depth=depth))


def letters(answer: Any) -> set[str]:
    """The letters of a list of limits, or none if it holds anything else."""
    given = set("".join(answer).lower()) - set(", ")
    return given if given <= set("abcd") else set()


@cache
def fold_scores(limits: tuple, table: tuple, grow: str, judge: str) -> tuple[float, ...]:
    """Cached, since most slips grow the same trees and differ only in what they do next."""
    X, y, folds = map(np.array, table)
    tree, scores = DecisionTree(**dict(limits)), []
    for fold in np.unique(folds):
        rows = {"fold": folds == fold, "rest": folds != fold, "all": np.full(len(y), True)}
        tree.fit(X[rows[grow]], y[rows[grow]])
        scores.append(tree.score(X[rows[judge]], y[rows[judge]]))
    return tuple(scores)


def cross_validate(
    tree: DecisionTree,
    X: Any,
    y: Any,
    folds: np.ndarray,
    *,
    grow: str = "rest",
    judge: str = "fold",
    combine: Callable = lambda scores, folds: np.mean(scores),
    remake: Callable = lambda tree: tree,
) -> Any:
    """Each keyword changes one step. `grow` and `judge` name rows: "fold", "rest" or "all"."""
    table = tuple(map(tuple, np.asarray(X).tolist())), tuple(y), tuple(folds)
    return combine(fold_scores(tuple(remake(tree).get_params().items()), table, grow, judge), folds)


def fold_slip(kind: str, slip: str, **steps: Any) -> Mistake:
    message = f"Your results are what you get if {slip}"
    return Mistake(kind, message, like=partial(cross_validate, **steps))


def fold_cases(rng: np.random.Generator) -> Iterator[Case]:
    """No table is long, since a loop that runs once for each row grows a tree each time."""
    for labels, n_folds, depth in [("AABABB", 2, None), ("ABAABBABB", 3, 1)]:
        X, y = pd.DataFrame({"x": range(len(labels))}), pd.Series(list(labels))
        yield Case(DecisionTree(max_depth=depth), X, y, np.arange(len(y)) % n_folds)
    X = pd.DataFrame({"x": rng.permutation(20)}, index=rng.permutation(20))
    y = pd.Series(rng.choice(list("ABC"), 20), index=X.index)
    yield Case(DecisionTree(max_depth=2), X, y, np.repeat(range(3), [3, 6, 11]))
    yield Case(DecisionTree(min_samples_leaf=4), X, y, rng.permutation(20) % 7)
    points, classes = (part[:40] for part in piles()["practice"])
    X = pd.DataFrame(points, columns=["across", "up"], index=rng.permutation(800)[:40])
    y = pd.Series(np.where(classes, "B", "A"), index=X.index)
    yield Case(DecisionTree(ccp_alpha=0.16), X, y, np.repeat(range(5), 8))


@cache
def validated(alpha: float, rows: str = "practice", labels: str = "") -> float:
    X, y = piles()[rows][0], piles()[labels or rows][1]
    return float(cross_validate(DecisionTree(ccp_alpha=alpha), X, y, FOLDS))


def priced(grown_on: str, scored_on: str, alpha: float) -> float:
    return score(grown_on, scored_on, ccp_alpha=alpha)


def first_fold_only(alpha: float) -> float:
    X, y = piles()["practice"]
    tree = DecisionTree(ccp_alpha=alpha).fit(X[FOLDS > 0], y[FOLDS > 0])
    return float(tree.score(X[FOLDS == 0], y[FOLDS == 0]))


def scored_by(measure: Callable[[float], float], tolerance: float = TOLERANCE) -> Callable:
    """A test of a dictionary of scores. It grows no more trees once one score differs."""
    return lambda scores: all(abs(scores[a] - measure(a)) <= tolerance for a in CANDIDATES)


def scores_slip(kind: str, slip: str, measure: Callable[[float], float]) -> Mistake:
    return Mistake(kind, f"Your scores are what you get if {slip}", when=scored_by(measure))


class Scores(Exercise):
    """Every candidate's score. The winner alone is the same on the practice and the test rows."""

    def assess(self, answer: Any) -> Verdict:
        if not isinstance(answer, Mapping | pd.Series):
            return wrong("wrong-type", "Give a dictionary from each candidate to its score.")
        scores = dict(answer)
        if scores.keys() != set(CANDIDATES):
            keys = f"The keys should be these numbers and no others: {CANDIDATES}."
            return wrong("wrong-keys", keys, f"Your keys: {brief(list(scores))}")
        if not all(isinstance(each, Real) for each in scores.values()):
            return wrong("wrong-type", "Each value should be one number: that candidate's score.")
        for alpha in CANDIDATES:
            if not abs(scores[alpha] - validated(alpha)) <= TOLERANCE:
                fits = [mistake for mistake in self.mistakes if holds(mistake.when, scores)]
                first = f"The first wrong score is for {alpha}. You gave: {scores[alpha]:.4g}"
                return offer(fits) if fits else wrong(None, self.otherwise, first)
        return Verdict(CORRECT)


def best_alpha() -> float:
    return max(CANDIDATES, key=validated)


def alpha_by(pile: str) -> float:
    return max(CANDIDATES, key=partial(priced, "practice", pile))


def last_folds_tree_on_test() -> float:
    X, y = (part[FOLDS.max() > FOLDS] for part in piles()["practice"])
    return float(DecisionTree(ccp_alpha=best_alpha()).fit(X, y).score(*piles()["test"]))


def leaves(node: Node) -> list[Node]:
    return [below for below in node.walk() if below.is_leaf]


def cost(*nodes: Node) -> float:
    return sum(node.size / root.size * node.impurity for node in nodes)


root = DecisionTree(max_depth=3).fit(np.arange(1, 21)[:, None], list("AAAAAAAABBBABBBBBABB")).root_
middle = root.children[RIGHT]
lowest = middle.children[RIGHT]
saving, extra = cost(middle) - cost(*leaves(middle)), len(leaves(middle)) - 1
first_saving = cost(middle) - cost(middle.children[LEFT], lowest)

KINDS = {
    "tunes-on-test-rows": "Tunes on the test rows",
    "worst-setting": "Chooses the setting with the lowest score",
    "limit-misread": "Misreads what a limit on growth measures",
    "cost-unweighted": "Impurity or gain not weighted by the node's share of rows",
    "miscounts-extra-leaves": "Does not divide by the number of extra leaves",
    "one-fold-only": "Scores one fold only",
    "folds-not-averaged": "The folds' scores are not averaged",
    "five-folds-only": "Handles five folds only",
    "alpha-brackets": "Brackets missing from the sum for alpha",
    "scores-other-tree": "Scores a different tree from the one chosen",
    "cuts-wrong-link": "Cuts a link that is not the weakest",
    "cut-node-dropped": "Does not count the node that a cut turns into a leaf",
    "folds-swapped": "Grows on one fold and scores on the rest",
    "folds-counted-by-row": "Counts a fold once for each of its rows",
    "ignores-given-tree": "Makes its own tree, not the one it was given",
    "fold-left-out": "A fold has no turn",
    "wrong-keys": "A dictionary with the wrong keys",
    "price-not-used": "The same score for every price",
    "one-validation-pile": "One validation pile in place of cross-validation",
    "other-node": "Works out alpha for another node",
    "share-of-node": "Pruning costs weighted over the node, not the table",
    "leaves-cost-dropped": "Takes the leaves to cost nothing",
    "children-for-leaves": "Uses a node's children, not its leaves",
    "reports-tuning-score": "Reports the score that chose the setting",
}

EXERCISES = [
    Number(
        "validation-accuracy",
        "Accuracy on rows it has not seen",
        answer=lambda: score("train", "valid"),
        mistakes=[
            Mistake(
                TRAINING_ROWS,
                "A perfect score is what you get if the tree is scored on rows that grew it. Did "
                "you score the training rows, or call `fit` again? If you did refit `full`, run "
                "the cell that grew it once more.",
                like=lambda: score("train", "train"),
            ),
            Mistake(
                TRAINING_ROWS,
                "{answer} is what you get if you score the practice rows, and half of those grew "
                "the tree. Which pile holds only the other half?",
                like=lambda: score("train", "practice"),
            ),
            Mistake(
                TUNES_ON_TEST,
                "{answer} is what you get if you score the test rows. We are about to make choices "
                "from this number, and they must guide none. Which pile is for comparing trees?",
                like=lambda: score("train", "test"),
            ),
            Mistake(
                TRAINING_ROWS,
                "{answer} is what you get if you score `X` and `y`, which hold all three piles. "
                "Which pile is for comparing trees?",
                like=lambda: score("train", "all"),
            ),
        ],
        otherwise="That is not the validation accuracy. Let `full.score` work it out.",
        hints=[
            "The tree is already grown. You need only to score it, on a different pile.",
            "The cell above scores the training rows with `full.score(X_train, y_train)`.",
            "Make the same call with `X_valid` and the labels that go with it.",
        ],
        then="Perfect on the rows that it has seen, and wrong on about one new row in six.",
    ),
    Number(
        "choose-depth",
        "Choose a depth",
        answer=lambda: depth_by("valid"),
        mistakes=[
            Mistake(
                TRAINING_ROWS,
                "Depth {answer} does best on the training rows, which reward a tree for "
                "remembering them. Which line stands for rows that the tree has not seen?",
                like=lambda: depth_by("train"),
            ),
            Mistake(
                WORST_SETTING,
                "At depth {answer} the two lines are close, but both are low: the tree underfits. "
                "A small gap is not the aim. Where is the validation line highest?",
                like=lambda: depth_by("valid", min),
            ),
            Mistake(
                SCORE_FOR_SETTING,
                "{answer} is between 0 and 1, as an accuracy is. A depth is a whole number.",
                when=lambda answer: 0 < answer < 1,
            ),
        ],
        otherwise="Another depth has a higher validation accuracy. Read it above the picture as "
        "you move the slider.",
        hints=[
            "One of the two lines tells you about rows that the tree has not seen.",
            "Follow the validation line and ignore the training line.",
            "Move the slider to the highest point of the validation line, and read `max_depth`.",
        ],
        then="On these rows, four leaves beat the full tree. Depths 3 and 5 are only two rows "
        "behind, so other rows could well choose another depth.",
    ),
    Value(
        "limits-that-forbid",
        "Which limits forbid this split?",
        answer={"c", "d"},
        also=["cd", "dc", ["c, d"], ["d, c"]],
        choices=list("abcd"),
        mistakes=[
            Mistake(
                LIMIT_MISREAD,
                "Your list has a, but `max_depth=4` allows this split. The node is at depth 3. How "
                "deep would its children be, and is that past the limit?",
                when=lambda answer: "a" in letters(answer),
            ),
            Mistake(
                LIMIT_MISREAD,
                "Your list has b, but `min_samples_split=12` allows this split. It counts the "
                "node's own rows. Does this node have fewer than 12?",
                when=lambda answer: letters(answer) & {"a", "b"} == {"b"},
            ),
            Mistake(
                NO_SHARE,
                "That list is what you get if `min_impurity_decrease` is compared with the gain "
                "alone. What share of the 200 rows does this node hold?",
                like={"c"},
            ),
            Mistake(
                LIMIT_MISREAD,
                "That list is what you get if `min_samples_leaf` is compared with the whole node, "
                "or with the larger branch. How many rows does the smaller branch get?",
                like={"d"},
            ),
        ],
        otherwise="That is not the list. Compare the split with each line of the table in turn.",
        hints=[
            "Each limit looks at a different number: depth, node size, branch size or gain.",
            "For each letter, find that number for this split and compare it with the limit.",
            "The four numbers are depth 3, 12 rows, 3 rows and `0.3 * 12 / 200`.",
        ],
        then="One branch is too small, and a good gain counts for little on so few rows.",
    ),
    Function(
        "cross-validate-function",
        "Write cross-validation",
        right=cross_validate,
        cases=fold_cases,
        mistakes=[
            fold_slip(
                TRAINING_ROWS,
                "each tree is scored on the rows that grew it. Which rows did it never see?",
                judge="rest",
            ),
            fold_slip(
                TRAINING_ROWS,
                "the tree is grown on every row, so that it has seen the fold that scores it. "
                "Which rows should `fit` get on each turn?",
                grow="all",
            ),
            fold_slip(
                TRAINING_ROWS,
                "each tree is scored on every row, including those that grew it. Which rows "
                "should `score` get?",
                judge="all",
            ),
            fold_slip(
                TRAINING_ROWS,
                "the tree is grown and scored on the whole table. Where do the folds come in?",
                grow="all",
                judge="all",
            ),
            fold_slip(
                TRAINING_ROWS,
                "each tree is grown and scored on the same fold. Which rows should grow it?",
                grow="fold",
            ),
            fold_slip(
                "folds-swapped",
                "each tree is grown on one fold and scored on all the others. Which of the two "
                "jobs should get the most rows?",
                grow="fold",
                judge="rest",
            ),
            *(
                fold_slip(ONE_FOLD, slip, combine=combine)
                for at, slip in [
                    (0, "only the first fold's score counts. Does every fold get its turn?"),
                    (-1, "only the last fold's score counts. Do you keep a score on every turn?"),
                ]
                for combine in (
                    lambda scores, _, at=at: scores[at],
                    lambda scores, _, at=at: scores[at] / len(scores),
                )
            ),
            fold_slip(
                "fold-left-out",
                "fold 0 has no turn. `np.unique(folds)` lists them all.",
                combine=lambda scores, _: np.mean(scores[1:]),
            ),
            fold_slip(
                "fold-left-out",
                "the last fold has no turn. `np.unique(folds)` lists them all.",
                combine=lambda scores, _: np.mean(scores[:-1]),
            ),
            fold_slip(
                NOT_AVERAGED,
                "the folds' scores are only added up. What turns a total into a mean?",
                combine=lambda scores, _: sum(scores),
            ),
            fold_slip(
                NOT_AVERAGED,
                "you return every fold's score. Turn them into one number.",
                combine=lambda scores, _: scores,
            ),
            fold_slip(
                NOT_AVERAGED,
                "you return the best fold's score. How can every fold count equally?",
                combine=lambda scores, _: max(scores),
            ),
            fold_slip(
                "wrong-total",
                "the total is divided by the number of rows. `folds` has one entry for each row. "
                "How many scores did you add up?",
                combine=lambda scores, folds: sum(scores) / len(folds),
            ),
            fold_slip(
                "folds-counted-by-row",
                "a big fold counts for more than a small one. A loop over `folds` itself does "
                "that, and so does one count of all the right rows. Take one score for each fold.",
                combine=lambda scores, folds: np.mean(np.take(scores, folds)),
            ),
            *(
                fold_slip(
                    "ignores-given-tree",
                    "a new tree is made, without all the limits of the `tree` that was given. "
                    "Call `fit` on `tree` itself.",
                    remake=remake,
                )
                for remake in (
                    lambda tree: DecisionTree(),
                    lambda tree: DecisionTree(max_depth=5),
                    lambda tree: DecisionTree(max_depth=tree.max_depth),
                )
            ),
            fold_slip(
                "five-folds-only",
                "the total is always divided by 5. How many scores did you add up?",
                combine=lambda scores, _: sum(scores) / 5,
            ),
            fold_slip(
                "five-folds-only",
                "you always try folds 0 to 4. `np.unique(folds)` lists the folds that there are.",
                # With fewer than five this raises ValueError, as scoring a fold of no rows does.
                combine=lambda scores, _: np.reshape(scores[:5], 5).mean(),
            ),
            Mistake(
                "five-folds-only",
                "Your function is right when I deal the rows into five folds, but there may be "
                "any number. How can it find out which folds there are, and how many?",
                probe=lambda tree, X, y, folds: Case(tree, X, y, np.arange(len(y)) % 5),
            ),
        ],
        hints=[
            "The cell above does one fold's turn. Put those lines in a loop over the folds.",
            "Start with `scores = []` and `for fold in np.unique(folds):`. Use the arguments "
            "`tree`, `X` and `y`, not the notebook's `X_practice`.",
            "In the loop: `held_out = folds == fold`, fit on `~held_out`, and append the score on "
            "`held_out`. After the loop, return `sum(scores) / len(scores)`.",
        ],
        then="Every row is scored once, by a tree that never saw it.",
    ),
    Number(
        "link-alpha",
        "Alpha for the middle node",
        answer=saving / extra,
        mistakes=[
            Mistake(
                EXTRA_LEAVES,
                "{answer} is what you get if the saving is not divided, or is divided by 1. How "
                "many more leaves does the tree have with this node's splits than without?",
                like=saving,
            ),
            Mistake(
                EXTRA_LEAVES,
                "{answer} is what you get if you divide by 3, the number of leaves below the node. "
                "After a cut the node is a leaf itself, so how many are extra?",
                like=saving / (extra + 1),
            ),
            Mistake(
                EXTRA_LEAVES,
                "{answer} is what you get if you divide by 4, the number of nodes below this one. "
                "Only the extra leaves below it count.",
                like=saving / (len(list(middle.walk())) - 1),
            ),
            Mistake(
                NO_SHARE,
                "{answer} is what you get if entropies are used as costs. A cost is an entropy "
                f"times a share: how many of the {root.size} rows does each node hold?",
                like=(middle.impurity - sum(leaf.impurity for leaf in leaves(middle))) / extra,
            ),
            Mistake(
                "share-of-node",
                f"{{answer}} is what you get if the shares are of this node's {middle.size} rows. "
                "Pruning compares nodes all over the tree: shares of what make that fair?",
                like=saving / extra * root.size / middle.size,
            ),
            Mistake(
                "leaves-cost-dropped",
                "{answer} is what you get if the leaves below cost nothing. Are they all pure?",
                like=cost(middle) / extra,
            ),
            *(
                Mistake(
                    "children-for-leaves",
                    "{answer} is what you get if you use the node's two children, and one of those "
                    "is not a leaf. A cut removes everything below: follow each branch to its end.",
                    like=first_saving / divisor,
                )
                for divisor in (1, extra)
            ),
            Mistake(
                BRACKETS,
                "{answer} is what you get if only the leaves' cost is divided. Python divides "
                "before it subtracts. What belongs in brackets?",
                like=cost(middle) - cost(*leaves(middle)) / extra,
            ),
            Mistake(
                BRACKETS,
                "{answer} is what you get if 1 is taken off after dividing. What belongs in "
                "brackets below the line?",
                like=saving / (extra + 1) - 1,
            ),
            Mistake(
                "subtraction-reversed",
                "{answer} is what you get if you subtract in the wrong order. Which costs more, "
                "the node as one leaf or the leaves below it?",
                like=-saving / extra,
            ),
            *(
                Mistake(
                    "other-node",
                    f"{{answer}} is the alpha of {name}. Which node asks `x <= 11.5`?",
                    like=(cost(node) - cost(*leaves(node))) / (len(leaves(node)) - 1),
                )
                for name, node in [("the root", root), ("the lowest split", lowest)]
            ),
        ],
        hints=[
            "You need the node's cost as a leaf, the cost of the leaves below it, and their count.",
            "The node holds 12 of the 20 rows. Three leaves lie below it, and two are pure.",
            "As a leaf it costs `12 / 20 * 0.650`. Take away the one mixed leaf's cost, "
            "and divide by the number of leaves less one.",
        ],
        then="Its two splits do little more than fence off one stray row.",
    ),
    Number(
        "leaves-after-cut",
        "Make the cut",
        answer=len(leaves(root)) - extra,
        mistakes=[
            Mistake(
                WRONG_LINK,
                "{answer} is what you get if you cut the lowest split. The weakest link need not "
                "be the lowest: compare the three alphas.",
                like=len(leaves(root)) - len(leaves(lowest)) + 1,
            ),
            Mistake(
                "counts-nodes",
                "{answer} is what you get if you count every node that is left. Count only leaves.",
                like=len([*root.walk()]) - len([*middle.walk()]) + 1,
            ),
            Mistake(
                WRONG_LINK,
                "{answer} is what you get if you cut at the root, which saves the most for each "
                "leaf. The weakest link saves the least.",
                like=1,
            ),
            Mistake(
                "cut-node-dropped",
                "{answer} is what you get if you do not count the node where you cut. It stays, "
                "as a leaf.",
                like=len(leaves(root)) - len(leaves(middle)),
            ),
            Mistake(
                WRONG_LINK,
                "The tree has {answer} leaves before any cut. A cut turns a node into one leaf, "
                "and all that lay below it goes.",
                like=len(leaves(root)),
            ),
        ],
        otherwise="Cover everything below the weakest link, and count the boxes with no branches.",
        hints=[
            "First find the smallest of the three alphas.",
            "That node stays, as a leaf. Everything below it goes.",
            "Cover all that lies below `x <= 11.5`, and count the boxes with no branches left.",
        ],
        then="Two splits go at once: the weakest link need not be at the bottom.",
    ),
    Scores(
        "alpha-scores",
        "Score each price of a leaf",
        mistakes=[
            scores_slip(
                TUNES_ON_TEST,
                "you cross-validate on the test rows. If they choose the price, they can no longer "
                "give an honest score. Which 400 rows may you use as often as you like?",
                partial(validated, rows="test"),
            ),
            *(
                scores_slip(
                    TUNES_ON_TEST,
                    "each tree is scored on the test rows. If they choose the price, they can no "
                    "longer give an honest score. Use `cross_validate`, and leave them out.",
                    partial(priced, pile, "test"),
                )
                for pile in ("practice", "train")
            ),
            *(
                scores_slip(
                    TRAINING_ROWS,
                    "each tree is scored on rows that grew it. Which function scores every row by "
                    "a tree that has not seen it?",
                    partial(priced, *pair),
                )
                for pair in [("practice", "practice"), ("train", "train"), ("practice", "valid")]
            ),
            scores_slip(
                "one-validation-pile",
                "each tree is grown on the training rows and scored on the validation rows. That "
                "is fair, but it is only one turn. Which function gives every practice row a turn?",
                partial(priced, "train", "valid"),
            ),
            scores_slip(
                ONE_FOLD,
                "only fold 0 is held out. Which function gives every fold its turn?",
                first_fold_only,
            ),
            *(
                scores_slip(
                    "labels-drawn-apart",
                    "the rows come from one pile and the labels from another. Check the names "
                    "that you pass as `X` and `y`.",
                    partial(validated, rows=rows, labels=labels),
                )
                for rows, labels in [("practice", "test"), ("test", "practice")]
            ),
            Mistake(
                "price-not-used",
                "Every candidate has the same score, so none can be chosen. Does each tree get "
                "its own candidate as `ccp_alpha`?",
                when=lambda scores: len({scores[alpha] for alpha in CANDIDATES}) == 1,
            ),
            Mistake(
                "percentage",
                "Your scores are the right ones as percentages. Give them out of 1.",
                when=lambda scores: scores[0] > 1 and scored_by(validated)(pd.Series(scores) / 100),
            ),
            Mistake(
                "too-few-digits",
                "Your scores have too few digits to judge. Keep at least 3 decimal places.",
                when=lambda scores: (
                    all(scores[alpha] == round(scores[alpha], 2) for alpha in CANDIDATES)
                    and scored_by(validated, 0.0051)(scores)
                ),
            ),
        ],
        otherwise="Not every score is right. Work out this one by itself, in a new cell.",
        hints=[
            "Work out one cross-validated accuracy for each candidate, on the practice rows.",
            "For one price: `cross_validate(dt.DecisionTree(ccp_alpha=price), X_practice, "
            "y_practice, folds)`.",
            "Start with `alpha_scores = {}`. In a loop, `for price in candidates:`, store each "
            "result in `alpha_scores[price]`.",
        ],
        then="The test rows had no say in these scores. scikit-learn's `GridSearchCV` runs this "
        "same search.",
    ),
    Number(
        "honest-pruned-score",
        "The number to report",
        answer=lambda: score("practice", "test", ccp_alpha=best_alpha()),
        mistakes=[
            Mistake(
                TRAINING_ROWS,
                "{answer} is what you get if you score the practice rows, and they grew this tree. "
                "Which rows have had no say in anything?",
                like=lambda: score("practice", "practice", ccp_alpha=best_alpha()),
            ),
            *(
                Mistake(
                    TRAINING_ROWS,
                    f"{{answer}} is what you get if you score the {words} rows. They are part of "
                    "the practice rows, which grew `final`. Which rows have had no say?",
                    like=lambda pile=pile: score("practice", pile, ccp_alpha=best_alpha()),
                )
                for pile, words in [("train", "training"), ("valid", "validation")]
            ),
            Mistake(
                "reports-tuning-score",
                "{answer} is the cross-validated score that won the search, so it may hold some "
                "of the winner's luck. Which rows had no say in the choice?",
                like=lambda: validated(best_alpha()),
            ),
            Mistake(
                TRAINING_ROWS,
                "{answer} is what you get if you score `X` and `y`, half of which grew the tree. "
                "Which rows have had no say in anything?",
                like=lambda: score("practice", "all", ccp_alpha=best_alpha()),
            ),
            Mistake(
                OTHER_TREE,
                "{answer} is what you get if you first pass `final` to `cross_validate`, which "
                "grows it again on fewer rows. If you did, run the cell that grew it once more.",
                like=last_folds_tree_on_test,
            ),
            Mistake(
                OTHER_TREE,
                "{answer} is what you get if you score the unpruned tree. Which did you choose?",
                like=lambda: score("practice", "test", ccp_alpha=0),
            ),
        ],
        otherwise="That is not the number to report. Run the cell that grew `final` once more, "
        "then score it on rows that neither grew it nor chose its price.",
        hints=[
            "An honest score comes from rows that neither grew the tree nor guided a choice.",
            "One of the three piles has not been touched since it was dealt.",
            "Call `final.score` with `X_test` and its labels.",
        ],
        then="The test rows are now spent. If you change the tree because of this number, "
        "you will need new ones.",
    ),
]

# Notebooks of 0.1.0 have this in place of alpha-scores.
RETIRED = [
    Setting(
        "choose-ccp-alpha",
        "Choose the price of a leaf",
        answer=best_alpha,
        mistakes=[
            Mistake(
                TRAINING_ROWS,
                "{answer} is what you get if each tree is scored on the rows that grew it. How do "
                "you score every row by a tree that has not seen it?",
                like=lambda: alpha_by("practice"),
            ),
            Mistake(
                "price-not-used",
                "{answer} is what you get if every candidate has the same score, since the first "
                "then wins. Does each tree get its own candidate as `ccp_alpha`?",
                like=CANDIDATES[0],
            ),
            Mistake(
                TUNES_ON_TEST,
                "{answer} is what you get if each tree is scored on the test rows. They must not "
                "choose the price. Cross-validate on the practice rows.",
                like=lambda: alpha_by("test"),
            ),
            Mistake(
                WORST_SETTING,
                "{answer} is the largest candidate, and has the lowest accuracy. Did you take "
                "`max` of the candidates, or `min` of their scores?",
                like=lambda: min(CANDIDATES, key=validated),
            ),
            Mistake(
                SCORE_FOR_SETTING,
                "{answer} is the highest score. Give the candidate that earned it.",
                like=lambda: validated(best_alpha()),
            ),
            Mistake(
                "not-a-choice",
                "{answer} is not one of the numbers in `candidates`.",
                when=lambda answer: answer not in CANDIDATES,
            ),
        ],
        otherwise="Another candidate does better. Print each one beside its score.",
        hints=[
            "Work out one cross-validated accuracy for each candidate, on the practice rows.",
            "For one price: `cross_validate(dt.DecisionTree(ccp_alpha=price), X_practice, "
            "y_practice, folds)`. Loop over the candidates and print each result.",
            "With the results in a list `means`, `means.index(max(means))` is the winner's place "
            "in `candidates`.",
        ],
        then="The number alone cannot show which rows were used: the test rows give it too. Look "
        "at your code. It should use `X_practice`, never `X_test`.",
    ),
]

QUIZZES = [
    Quiz(
        "perfect-training-score",
        "A tree with no limits gets every training row right. What does that say about new rows?",
        {
            "It will get nearly all of them right too.": "Such a tree gets its training rows "
            "right even when the labels are coin tosses.",
            "Very little, until you score it on some.": "It can fit any labels, as long as equal "
            "rows do not disagree. Only unseen rows tell pattern from noise.",
            "It will do worse than any smaller tree.": "A smaller tree can underfit, as depth 1 "
            "did here. On clean data the full tree may be the best.",
        },
        answer="b",
    ),
    Quiz(
        "raising-ccp-alpha",
        "You raise `ccp_alpha` and grow the tree again on the same rows. What is certain?",
        {
            "Its accuracy on new rows does not fall.": "Past some price the cuts remove real "
            "pattern. The last step of the slider leaves a single leaf.",
            "It loses only its deepest level of splits.": "The weakest link can be at any depth, "
            "and takes everything below it. In the small tree two levels went at once.",
            "It ends up with no more leaves than before.": "A higher price makes the same cuts "
            "and perhaps more. Whether they help is for validation to say.",
        },
        answer="c",
    ),
    Quiz(
        "best-of-many-on-test",
        "You try 50 settings, keep the one with the best test accuracy, and report that accuracy. "
        "What is the number likely to be?",
        {
            "Too high, as the winner was partly lucky.": "The test rows made the choice, so they "
            "acted as validation rows. An honest score now needs new ones.",
            "Fair, as no tree was grown on those rows.": "Choosing is a way of learning from rows "
            "too. It made a tree seem to predict coin tosses.",
            "Too low, as the tree never saw those rows.": "It will not have seen future rows "
            "either. Taking the best of 50 pushes the number up, not down.",
        },
        answer="a",
    ),
    Quiz(
        "after-cross-validation",
        "Five-fold cross-validation has chosen a `ccp_alpha`. Which tree do you keep?",
        {
            "The best scorer of the five folds' trees.": "That tree may only have had the easiest "
            "fold, and it missed a fifth of the rows.",
            "A new one, grown on all the practice rows.": "The five trees were there to judge the "
            "setting. Once it is chosen, the final tree can learn from every practice row.",
            "A new one, grown on the unused test rows.": "Then the test rows would be its training "
            "rows, and could no longer give an honest score.",
        },
        answer="b",
    ),
]
