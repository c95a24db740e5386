"""What lessons 08 and 09 claim holds on seeds that they do not use, with their own data makers."""

import ast
from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest

from dtlearn import DecisionTree, information_gain
from dtlearn.shipped import NOTEBOOKS

SEEDS = range(1000, 1020)
NEW = 500  # added to a seed, for rows that the tree has not seen


def defined_in(lesson, name):
    """A function from a lesson's source, without running the lesson."""
    (source,) = (NOTEBOOKS / "source").glob(f"*/{lesson}-*.py")
    steps = [
        step
        for step in ast.parse(source.read_text(encoding="utf-8")).body
        if isinstance(step, ast.Import | ast.ImportFrom | ast.FunctionDef)
    ]
    namespace = {}
    exec(compile(ast.Module(steps, []), source.name, "exec"), namespace)
    return namespace[name]


make_rows, cross_validate = defined_in("08", "make_rows"), defined_in("08", "cross_validate")
households, exam = defined_in("09", "households"), defined_in("09", "exam")
accuracy_drop = defined_in("09", "accuracy_drop")


@pytest.fixture(scope="module")
def moons():
    return [(make_rows(200, seed), make_rows(1000, seed + NEW)) for seed in SEEDS]


def accuracies(moons, **limits):
    """Each data set's accuracy on its training rows, and on new rows."""
    trees = [(DecisionTree(**limits).fit(*old), old, new) for old, new in moons]
    return np.array([[tree.score(*old), tree.score(*new)] for tree, old, new in trees]).T


def test_training_and_test_accuracy_part_as_the_tree_deepens(moons):
    stump, middling, full = (accuracies(moons, max_depth=depth) for depth in (1, 3, None))
    assert all(stump[0] <= middling[0]) and all(middling[0] < full[0])
    assert all(full[0] - full[1] > 0.1)
    assert all(full[0] - full[1] > middling[0] - middling[1])
    assert stump[1].mean() < full[1].mean() < middling[1].mean()


@pytest.mark.parametrize(
    "limit",
    [
        {"max_depth": 5},
        {"min_samples_split": 40},
        {"min_samples_leaf": 10},
        {"min_impurity_decrease": 0.03},
    ],
)
def test_each_limit_helps_on_average_but_not_every_time(moons, limit):
    gains = accuracies(moons, **limit)[1] - accuracies(moons)[1]
    assert gains.mean() > 0.01
    assert len(SEEDS) / 2 < sum(gains > 0) < len(SEEDS)


def test_one_validation_pile_places_the_best_depth_only_roughly(moons):
    winners = set()
    for old, (X, y) in moons:
        trees = [DecisionTree(max_depth=depth).fit(*old) for depth in range(1, 9)]
        winners.add(np.argmax([tree.score(X[:200], y[:200]) for tree in trees]))
    assert len(winners) >= 3


def test_cuts_never_help_on_training_rows_and_on_new_rows_help_and_then_harm(moons):
    prices = (0, 0.01, 0.02, 0.04, 0.08, 0.16, 1)
    training, new = np.stack([accuracies(moons, ccp_alpha=price) for price in prices], axis=1)
    assert np.all(np.diff(training, axis=0) <= 0)
    means = new.mean(axis=1)
    assert means[-1] < means[-2] < means[0] < means[2]


@pytest.mark.parametrize(
    ("noise", "gain", "wins"),
    [(0.35, 0.03, range(17, 21)), (0, 0, range(1))],
    ids=["noisy", "clean"],
)
def test_the_lessons_price_gains_three_rows_in_a_hundred_if_there_is_noise(noise, gain, wins):
    sets = [(make_rows(400, seed, noise), make_rows(1000, seed + NEW, noise)) for seed in SEEDS]
    gains = accuracies(sets, ccp_alpha=0.04)[1] - accuracies(sets)[1]
    assert gains.mean() == pytest.approx(gain, abs=0.01)
    assert sum(gains > 0) in wins


def test_the_best_of_ten_depths_flatters_itself_on_coin_tosses():
    chosen, honest = [], []
    for seed in SEEDS:
        X = make_rows(500, seed)[0].to_numpy()
        y = np.random.default_rng(seed).integers(2, size=500)
        trees = [DecisionTree(max_depth=depth).fit(X[:100], y[:100]) for depth in range(1, 11)]
        valid = [tree.score(X[100:140], y[100:140]) for tree in trees]
        chosen.append(max(valid))
        honest.append(trees[np.argmax(valid)].score(X[140:], y[140:]))
    assert np.mean(chosen) > 0.54
    assert np.mean(honest) == pytest.approx(0.5, abs=0.02)


def test_a_price_chosen_by_cross_validation_helps_on_test_rows():
    folds, gains = np.repeat(range(5), 80), []
    for seed in SEEDS:
        X, y = (part.to_numpy() for part in make_rows(400, seed))
        trees = [DecisionTree(ccp_alpha=a) for a in (0, 0.005, 0.01, 0.02, 0.04, 0.08, 0.16)]
        best = trees[np.argmax([cross_validate(tree, X, y, folds) for tree in trees])]
        X_test, y_test = (part.to_numpy() for part in make_rows(1000, seed + NEW))
        gains.append(
            best.fit(X, y).score(X_test, y_test) - trees[0].fit(X, y).score(X_test, y_test)
        )
    assert np.mean(gains) > 0.02
    assert sum(gain > 0 for gain in gains) >= 17


def test_greed_is_drawn_to_a_decoy_and_misses_the_four_leaf_tree():
    for seed in SEEDS:
        rng = np.random.default_rng(seed)
        X = pd.DataFrame({"A": [0, 0, 1, 1] * 10, "B": [0, 1] * 20})
        y = X["A"] ^ X["B"]
        X["Decoy"] = y ^ (rng.permutation(40) < 10)
        assert information_gain(X["A"], y) == information_gain(X["B"], y) == 0
        assert DecisionTree().fit(X[["A", "B"]], y).get_n_leaves() == 4
        assert DecisionTree().fit(X, y).get_n_leaves() > 4


def test_one_pair_of_the_halls_switches_settles_the_lamp():
    evenings = ["1111", "1011", "1100", "1010", "0101", "0001", "0010", "0100"]
    lamp = [0, 0, 1, 1, 1, 1, 0, 0]
    settings = {
        pair: [(e[pair[0]], e[pair[1]]) for e in evenings] for pair in combinations(range(4), 2)
    }
    enough = [p for p, s in settings.items() if len(set(s)) == len(set(zip(s, lamp, strict=True)))]
    assert enough == [(0, 3)]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_slant_takes_more_leaves_with_more_rows_and_scaling_changes_nothing(seed):
    money, saves = households(200, seed)
    tree = DecisionTree().fit(money, saves)
    few, many = (DecisionTree().fit(*households(n, seed)).get_n_leaves() for n in (50, 800))
    assert 2 < few < tree.get_n_leaves() < many
    left_over = money.assign(New=money["Income"] - money["Spending"])
    assert DecisionTree().fit(left_over, saves).get_n_leaves() == 2
    others, _ = households(500, seed + NEW)
    in_pence = DecisionTree().fit(money * [100, 1], saves)
    assert all(in_pence.predict(others * [100, 1]) == tree.predict(others))


def test_more_rows_follow_a_slant_more_closely():
    for seed in SEEDS:
        new = households(1000, seed + NEW)
        few, many = (DecisionTree().fit(*households(n, seed)).score(*new) for n in (50, 800))
        assert few < many < 1


def test_one_flip_topples_the_root_of_a_small_table_but_only_lower_nodes_of_a_big_one():
    def questions(X, y):
        return [node.feature for node in DecisionTree().fit(X, y).root_.walk()]

    roots, anywhere = {14: 0, 300: 0}, {14: 0, 300: 0}
    for seed, n_rows in product(SEEDS, roots):
        X, y = make_rows(n_rows, seed)
        passed = (y == "A").to_numpy()
        before = questions(X, passed)
        for row in range(5):
            after = questions(X, passed ^ (np.arange(n_rows) == row))
            roots[n_rows] += after[0] != before[0]
            anywhere[n_rows] += after != before
    assert roots[14] >= 10 and roots[300] <= 2
    assert anywhere[300] > 50


def test_useless_columns_drop_by_nothing_on_average_but_not_in_every_exam():
    drops = []
    for seed in SEEDS:
        tree, rng = DecisionTree().fit(*exam(seed)), np.random.default_rng(seed)
        X, y = exam(seed + NEW)
        drops.append([accuracy_drop(tree, X, y, c, rng.permutation(X[c])) for c in X])
    revised, coin, locker = np.mean(drops, axis=0)
    assert revised > 0.1 and abs(coin) < 0.02 and abs(locker) < 0.02
    assert np.abs(drops)[:, 1:].max() > 0.03


@pytest.mark.parametrize("seed", SEEDS)
def test_gain_favours_the_locker_and_shuffling_does_not(seed):
    tree, rng = DecisionTree().fit(*exam(seed)), np.random.default_rng(seed)
    revised, coin, locker = tree.feature_importances_
    assert locker > revised > coin
    X, y = exam(seed + NEW)
    revised, coin, locker = (accuracy_drop(tree, X, y, c, rng.permutation(X[c])) for c in X)
    assert revised > max(coin, locker)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_effect_of_the_label_outranks_its_cause(seed):
    X, y = exam(seed)
    X["Party"] = np.random.default_rng(seed + NEW).random(len(y)) < np.where(
        y == "Pass", 0.95, 0.05
    )
    tree = DecisionTree().fit(X, y)
    assert tree.root_.feature == X.columns[tree.feature_importances_.argmax()] == "Party"
