"""Lesson 08: overfitting and pruning."""

from collections.abc import Callable, Iterator
from functools import cache
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.datasets import make_moons
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import train_test_split

from dtlearn.checks import Case, Function, Mistake, Number, Quiz, Value
from dtlearn.model import LEFT, RIGHT, DecisionTree, Node
from dtlearn.tutor.exercise import Verdict, wrong

CANDIDATES = [0, 0.005, 0.01, 0.02, 0.04, 0.08, 0.16]
FOLDS = np.repeat(range(5), 80)

TUNES_ON_TEST = "tunes-on-test-rows"
WORST_SETTING = "worst-setting"
SCORE_FOR_SETTING = "score-for-setting"
LIMIT_MISREAD = "limit-misread"
NO_SHARE = "cost-unweighted"
EXTRA_LEAVES = "miscounts-extra-leaves"
ONE_FOLD = "one-fold-only"
NOT_AVERAGED = "folds-not-averaged"
FIVE_FOLDS = "five-folds-only"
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
def piles() -> dict[str, tuple[pd.DataFrame, pd.Series]]:
    """The lesson's rows and labels, dealt as it deals them."""
    points, classes = make_moons(800, noise=0.35, random_state=42)
    X, y = pd.DataFrame(points).round(2), pd.Series(classes)
    practice, test = train_test_split(range(800), test_size=400, random_state=0)
    train, valid = train_test_split(practice, test_size=200, random_state=0)
    rows = {"practice": practice, "test": test, "train": train, "valid": valid}
    return {name: (X.loc[pile], y.loc[pile]) for name, pile in rows.items()} | {"all": (X, y)}


@cache
def score(grown_on: str, scored_on: str, **limits: Any) -> float:
    return float(DecisionTree(**limits).fit(*piles()[grown_on]).score(*piles()[scored_on]))


def depth_by(pile: str, pick: Callable = max) -> int:
    deepest = DecisionTree().fit(*piles()["train"]).get_depth()
    return pick(range(1, deepest + 1), key=lambda depth: score("train", pile, max_depth=depth))


def fold_scores(
    tree: DecisionTree, X: Any, y: Any, folds: Any, grow: str = "rest", judge: str = "fold"
) -> list[float]:
    """One score a fold. `grow` and `judge` name the rows used: "fold", "rest" or "all"."""
    scores = []
    for fold in np.unique(folds):
        rows = {"fold": folds == fold, "rest": folds != fold, "all": np.full(len(y), True)}
        grown = clone(tree).fit(X[rows[grow]], y[rows[grow]])
        scores.append(grown.score(X[rows[judge]], y[rows[judge]]))
    return scores


def mean_by_row(tree: DecisionTree, X: Any, y: Any, folds: Any) -> float:
    return float(np.average(fold_scores(tree, X, y, folds), weights=np.bincount(folds)))


def with_own_tree(depth: int | None) -> Callable[..., float]:
    return lambda _, *rest: cross_validation()(DecisionTree(max_depth=depth), *rest)


def cross_validation(grow: str = "rest", judge: str = "fold") -> Callable[..., float]:
    return lambda tree, X, y, folds: float(np.mean(fold_scores(tree, X, y, folds, grow, judge)))


def fold_cases(rng: np.random.Generator) -> Iterator[Case]:
    for labels, n_folds, depth in [("AABABB", 2, None), ("ABAABBABB", 3, 1)]:
        X, y = pd.DataFrame({"x": range(len(labels))}), pd.Series(list(labels))
        yield Case(DecisionTree(max_depth=depth), X, y, np.arange(len(y)) % n_folds)
    for n_folds in (4, 5):
        X = pd.DataFrame({"x": rng.permutation(20)}, index=rng.permutation(20))
        y = pd.Series(rng.choice(list("AB"), 20), index=X.index)
        yield Case(DecisionTree(max_depth=2), X, y, np.repeat(range(n_folds), 20 // n_folds))
    # Unequal folds expose a loop that runs once a row, which would crawl on the lesson's table.
    yield Case(DecisionTree(max_depth=2), X, y, np.repeat(range(3), [3, 6, 11]))


@cache
def validated(alpha: float) -> float:
    return cross_validation()(DecisionTree(ccp_alpha=alpha), *piles()["practice"], FOLDS)


def best_alpha() -> float:
    return max(CANDIDATES, key=validated)


def alpha_by(pile: str) -> float:
    return max(CANDIDATES, key=lambda alpha: score("practice", pile, ccp_alpha=alpha))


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
    "folds-swapped": "Grows on one fold and scores on the rest",
    "folds-counted-by-row": "Counts a fold once for each of its rows",
    "ignores-given-tree": "Makes its own tree, not the one it was given",
    "never-fitted": "Scores a tree that has not been grown",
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
                "scores-training-rows",
                "A perfect score is what this tree gets on rows that it was grown on. Did you "
                "score the training rows, or call `fit` again? If you did refit `full`, run the "
                "cell that grew it once more.",
                like=lambda: score("train", "train"),
            ),
            Mistake(
                "scores-training-rows",
                "{answer} is the score on the practice rows, and half of those grew the tree. "
                "Which pile holds only the other half?",
                like=lambda: score("train", "practice"),
            ),
            Mistake(
                TUNES_ON_TEST,
                "That is the score on the test rows. We are about to make choices from this "
                "number, and the test rows must guide none. Which pile is for comparing trees?",
                like=lambda: score("train", "test"),
            ),
            Mistake(
                "scores-training-rows",
                "{answer} is the score on `X` and `y`, which hold all three piles. "
                "Which pile is for comparing trees?",
                like=lambda: score("train", "all"),
            ),
        ],
        otherwise="If that is your guess, now let `full.score` work it out. Give it the validation "
        "rows and their own labels.",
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
                "scores-training-rows",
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
                "{answer} looks like an accuracy. Give the depth at which you found it.",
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
        mistakes=[
            Mistake(
                "wrong-type",
                'Give a list of letters from a to d, each in quotes, as in `["a", "b"]`.',
                when=lambda answer: not set("".join(answer).lower()) <= set("abcd, "),
            ),
            Mistake(
                "limit-off-by-one",
                "Look again at `max_depth`. The node is at depth 3. How deep would its children "
                "be, and is that past the limit?",
                when=lambda answer: "a" in "".join(answer).lower(),
            ),
            Mistake(
                "limit-off-by-one",
                "Look again at `min_samples_split`. It counts the node's own rows, not a "
                "branch's. Does this node have fewer than 12?",
                when=lambda answer: "b" in "".join(answer).lower(),
            ),
            Mistake(
                NO_SHARE,
                "Look again at `min_impurity_decrease`. It is not compared with the bare gain. "
                "What share of the 200 rows does this node hold?",
                like={"c"},
            ),
            Mistake(
                LIMIT_MISREAD,
                "Look again at `min_samples_leaf`. It counts the rows in each branch, not in the "
                "node. How many does the smaller branch get?",
                like={"d"},
            ),
        ],
        otherwise="At least one limit does forbid it. Hold the split up to each line of the table, "
        "and put each letter in its own quotes.",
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
        right=cross_validation(),
        cases=fold_cases,
        mistakes=[
            Mistake(
                "scores-training-rows",
                "Your function scores each tree on the rows that grew it. "
                "Which rows did that tree never see?",
                like=cross_validation(judge="rest"),
            ),
            Mistake(
                "scores-training-rows",
                "Your function grows the tree on every row, so it has already seen the fold that "
                "scores it. Which rows should `fit` get on each turn?",
                like=cross_validation(grow="all"),
            ),
            Mistake(
                "scores-training-rows",
                "Your function scores each tree on every row, and most of those grew it. "
                "Which rows should `score` get?",
                like=cross_validation(judge="all"),
            ),
            Mistake(
                "scores-training-rows",
                "Your function grows and scores each tree on the same fold. "
                "One of your two masks needs a `~`.",
                like=cross_validation(grow="fold"),
            ),
            Mistake(
                "folds-swapped",
                "Your function grows each tree on one fold and scores it on all the others. "
                "Which of the two jobs should get the most rows?",
                like=cross_validation(grow="fold", judge="rest"),
            ),
            Mistake(
                ONE_FOLD,
                "Your result is the first fold's score. Is `return` inside the loop, or is your "
                "mask `folds == 0` on every turn?",
                like=lambda *args: fold_scores(*args)[0],
            ),
            Mistake(
                ONE_FOLD,
                "Your result is the last fold's score. Do you keep a score on every turn of the "
                "loop, without losing the ones before?",
                like=lambda *args: fold_scores(*args)[-1],
            ),
            Mistake(
                NOT_AVERAGED,
                "Your function adds up the folds' scores. What turns a total into a mean?",
                like=lambda *args: sum(fold_scores(*args)),
            ),
            Mistake(
                NOT_AVERAGED,
                "Your function returns every fold's score. Turn them into one number.",
                like=fold_scores,
            ),
            Mistake(
                NOT_AVERAGED,
                "Your function returns the best fold's score, which is the luckiest. "
                "How can every fold count equally?",
                like=lambda *args: max(fold_scores(*args)),
            ),
            Mistake(
                NOT_AVERAGED,
                "Your function divides by the number of rows: `folds` has one entry for each row. "
                "How many scores did you add up?",
                like=lambda *args: sum(fold_scores(*args)) / len(args[3]),
            ),
            Mistake(
                "folds-counted-by-row",
                "Your function gives a big fold more say than a small one. `folds` has one entry "
                "for each row: do you take one score for each different fold?",
                like=mean_by_row,
            ),
            *(
                Mistake(
                    "ignores-given-tree",
                    "Your function ignores the limits of the `tree` that it was given. Does it "
                    "make a new `dt.DecisionTree`, where it could call `tree.fit`?",
                    like=with_own_tree(depth),
                )
                for depth in (5, None)
            ),
            Mistake(
                "never-fitted",
                "Your function scores a tree that has not been grown. What must each turn do "
                "before it calls `score`?",
                when=lambda call: isinstance(call.error, NotFittedError),
            ),
            Mistake(
                "hard-coded",
                "Your function puts a mask on a table of another length. Does it use the "
                "notebook's `X_practice`, `y_practice` or `held_out`, in place of its own?",
                when=lambda call: "wrong length" in str(call.error),
            ),
            Mistake(
                FIVE_FOLDS,
                "Your function divides by 5, however many folds there are. "
                "How many scores did it add up?",
                like=lambda *args: sum(fold_scores(*args)) / 5,
            ),
            Mistake(
                FIVE_FOLDS,
                "Your function picks out a fold that has no rows. There need not be five, and the "
                "first is fold 0. How can it find out which folds there are?",
                when=lambda call: "no rows" in str(call.error),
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
                "{answer} is the whole saving. Alpha is the saving for each extra leaf: "
                "how many more leaves does the tree have with this node's splits than without?",
                like=saving,
            ),
            Mistake(
                EXTRA_LEAVES,
                "{answer} divides by all the leaves below the node. After a cut the node is a "
                "leaf itself, so how many are extra?",
                like=saving / (extra + 1),
            ),
            Mistake(
                EXTRA_LEAVES,
                "{answer} divides by all the nodes below this one. Only leaves have a price.",
                like=saving / (len(list(middle.walk())) - 1),
            ),
            Mistake(
                NO_SHARE,
                "{answer} uses bare entropies. A cost is an entropy times a share: "
                f"how many of the {root.size} rows does each node hold?",
                like=(middle.impurity - sum(leaf.impurity for leaf in leaves(middle))) / extra,
            ),
            Mistake(
                "share-of-node",
                f"{{answer}} takes shares of this node's {middle.size} rows, as a gain does. "
                "Pruning compares nodes all over the tree: shares of what make that fair?",
                like=saving / extra * root.size / middle.size,
            ),
            Mistake(
                "leaves-cost-dropped",
                "{answer} takes the leaves below to cost nothing. Are they all pure?",
                like=cost(middle) / extra,
            ),
            *(
                Mistake(
                    "children-for-leaves",
                    "{answer} uses the node's two children, and one of those is not a leaf. "
                    "A cut removes everything below: follow each branch to its end.",
                    like=first_saving / divisor,
                )
                for divisor in (1, extra)
            ),
            Mistake(
                BRACKETS,
                "{answer} divides only the leaves' cost, because Python divides before it "
                "subtracts. What belongs in brackets?",
                like=cost(middle) - cost(*leaves(middle)) / extra,
            ),
            Mistake(
                BRACKETS,
                "{answer} takes 1 off after dividing. What belongs in brackets below the line?",
                like=saving / (extra + 1) - 1,
            ),
            Mistake(
                "subtraction-reversed",
                "{answer} is below zero, and a saving never is. Which costs more, the node as "
                "one leaf or the leaves below it?",
                when=lambda answer: answer < 0,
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
                "{answer} leaves are left if you cut the lowest split. The weakest link need not "
                "be the lowest: compare the three alphas. Count leaves only, not every node.",
                like=len(leaves(root)) - len(leaves(lowest)) + 1,
            ),
            Mistake(
                WRONG_LINK,
                "One leaf is left only if you cut at the root, which saves the most for each "
                "leaf. Remember too that the node where you cut becomes a leaf itself.",
                like=1,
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
    Setting(
        "choose-ccp-alpha",
        "Choose the price of a leaf",
        answer=best_alpha,
        choices=CANDIDATES,
        mistakes=[
            Mistake(
                "scores-training-rows",
                "{answer} wins when each tree is scored on the rows that grew it, where no cut "
                "can help. How do you score every row by a tree that has not seen it?",
                like=lambda: alpha_by("practice"),
            ),
            Mistake(
                TUNES_ON_TEST,
                "{answer} is the winner on the test rows. If they choose the price, their score "
                "is partly the luck that you chose it for. Cross-validate on the practice rows.",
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
                "{answer} looks like an accuracy. Give the candidate that earned it.",
                when=lambda answer: 0.5 < answer < 1,
            ),
        ],
        otherwise="Another candidate does better. Cross-validate each on all the practice rows, "
        "with `folds`, and keep the test rows out of it.",
        hints=[
            "Work out one cross-validated accuracy for each candidate, on the practice rows.",
            "For one price: `cross_validate(dt.DecisionTree(ccp_alpha=price), X_practice, "
            "y_practice, folds)`. Loop over the candidates and print each result.",
            "With the results in a list `means`, `means.index(max(means))` is the winner's place "
            "in `candidates`.",
        ],
        then="The check sees only the number, so look at your code: it should use `X_practice`, "
        "never `X_test`. scikit-learn's `GridSearchCV` runs this same search.",
    ),
    Number(
        "honest-pruned-score",
        "The number to report",
        answer=lambda: score("practice", "test", ccp_alpha=best_alpha()),
        mistakes=[
            Mistake(
                "scores-training-rows",
                "{answer} is the score on the practice rows, and they grew this tree. "
                "Which rows have had no say in anything?",
                like=lambda: score("practice", "practice", ccp_alpha=best_alpha()),
            ),
            *(
                Mistake(
                    "scores-training-rows",
                    f"{{answer}} is the score on the {words} rows. They are part of the practice "
                    "rows, which grew `final`. Which rows have had no say in anything?",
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
                OTHER_TREE,
                "Two slips give {answer}. Did you score on `X` and `y`, half of which grew the "
                "tree? Or did you pass `final` to `cross_validate`, which grows it again on fewer "
                "rows? If so, run the cell that grew `final` once more.",
                like=last_folds_tree_on_test,
            ),
            Mistake(
                OTHER_TREE,
                "{answer} is the unpruned tree's score. Which tree did you choose?",
                like=lambda: score("practice", "test", ccp_alpha=0),
            ),
        ],
        otherwise="Score `final` on rows that neither grew it nor chose its price. If you have "
        "fitted or cross-validated it since, first run the cell that grew it once more.",
        hints=[
            "An honest score comes from rows that neither grew the tree nor guided a choice.",
            "One of the three piles has not been touched since it was dealt.",
            "Call `final.score` with `X_test` and its labels.",
        ],
        then="The test rows are now spent. If you change the tree because of this number, "
        "you will need new ones.",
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
