"""Time from key press to repaint, for each widget and for the same view made the usual way.

The usual way is `interact` with Matplotlib, at their default settings. Both sides use the same
model, and work out ahead of time whatever does not depend on the controls. Each round has a fresh
page and kernel and never returns to a picture, so no move is answered from a cache.
"""

import os
import platform
from statistics import median

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.patches import Rectangle

from dtlearn.model import DecisionTree, split_on, threshold_gains
from dtlearn.model.impurity import impurity
from dtlearn.show import palette, words
from dtlearn.show.widgets.choosing import Game
from dtlearn.show.widgets.inputs import Table
from tests.browser.examples import SET_UP, WIDGETS
from tests.browser.lab import jupyterlab

ROUNDS = 3
SPLITS = ["Temperature", "Outlook", "Wind", "Outlook", "Humidity", "Outlook", "Wind"]
# A word is a button to press; the others are keys for the first slider.
MOVES = {
    "pick_a_day": ["Rain", "Weak", "Sunny", "Normal"],
    "mix_classes": ["ArrowRight"] * 10,
    "be_the_algorithm": SPLITS,
    "drag_threshold": ["ArrowRight"] * 10,
    "watch_growth": ["ArrowRight"] * 7,
    "flip_a_label": ["ArrowRight"] * 14,
    "prune": ["ArrowLeft"] * 10,
}

# Resolves once the key has been pressed, new pictures have been decoded and a frame is painted.
STOPWATCH = """output => { window.lap = new Promise(resolve => {
    const pictures = () => [...output.querySelectorAll("img")];
    const old = new Set(pictures().map(picture => picture.src));
    let start;
    addEventListener("keydown", key => { start = key.timeStamp }, {capture: true, once: true});
    const watcher = new MutationObserver(async () => {
        const fresh = pictures().filter(picture => !old.has(picture.src));
        if (!fresh.length) return;
        watcher.disconnect();
        await Promise.all(fresh.map(picture => picture.complete || picture.decode()));
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    watcher.observe(output, {subtree: true, childList: true, attributes: true});
    setTimeout(() => resolve(null), 20000);
}) }"""


# The same views with `interact`. These run in the notebook's kernel.


def plot_tree(axes, root, opened=None, path=(), brief=False):
    def children(node):
        return node.children if opened is None or node in opened else {}

    def place(node, depth):
        xs = [place(child, depth + 1) for child in children(node).values()]
        x = np.mean(xs) if xs else next(slots)
        for (branch, child), below in zip(children(node).items(), xs, strict=True):
            axes.plot([x, below], [-depth, -depth - 1], "k", linewidth=3 if child in path else 1)
            if not brief:
                axes.text((x + below) / 2, -depth - 0.5, branch, ha="center", size=8)
        text = f"{node.feature} {getattr(node, 'threshold', None) or '?'}" if xs else node.label
        if not brief:
            text = f"{text}\n{words.tally(node.counts)}\nentropy {node.impurity:.3f}"
        if brief and depth > 3:
            axes.plot(x, -depth, ".")
        else:
            colour = "white" if xs else styles[node.label].tint
            axes.text(x, -depth, text, ha="center", va="center", size=8, bbox={"fc": colour})
        return x

    slots, styles = iter(range(10_000)), palette.styles(root.counts)
    place(root, 0)
    axes.set_axis_off()


def plot_regions(axes, X, y, tree, opened=None):
    styles, X = palette.styles(tree.classes_.tolist()), np.asarray(X)
    waiting = [(tree.root_, X.min(axis=0), X.max(axis=0))]
    for node, low, high in waiting:
        if node.is_leaf or (opened is not None and node not in opened):
            axes.add_patch(Rectangle(low, *(high - low), fc=styles[node.label].tint, ec="k"))
        else:
            cut = np.array(tree.features_) == node.feature
            left, right = node.children.values()
            waiting.append((left, low, np.where(cut, node.threshold, high)))
            waiting.append((right, np.where(cut, node.threshold, low), high))
    for label, style in styles.items():
        axes.scatter(*X[np.asarray(y) == label].T, c=style.colour, marker=style.marker, label=label)
    axes.set(xlabel=tree.features_[0], ylabel=tree.features_[1])
    axes.legend(loc="upper left")


def interact(view, **controls):
    def show(**values):
        plt.figure(figsize=(8.6, 4.5))
        plt.suptitle(view(**values))
        plt.show()

    ipywidgets.interact(show, **controls)


def pick_a_day(tree):
    def view(**row):
        path = tree.path(row)
        plot_tree(plt.gca(), tree.root_, path=path)
        return f"Prediction: {path[-1].label}"

    features = tree.root_.features
    values = [values[:-1] for values in features.categories.values()]
    controls = [ipywidgets.ToggleButtons(options=options) for options in values]
    interact(view, **dict(zip(features.names, controls, strict=True)))


def mix_classes():
    def view(no, yes):
        rows, curves = plt.gcf().subplots(1, 2)
        rows.scatter(range(no), [3] * no, marker="o")
        rows.scatter(range(yes), [2] * yes, marker="s")
        rows.set_axis_off()
        shares = np.linspace(0, 1, 121)
        for place, name in enumerate(("entropy", "gini")):
            now = impurity(np.array([no, yes]), name)
            rows.barh(place, 20 * now)
            curves.plot(
                shares, impurity(np.c_[shares, 1 - shares], name), label=f"{name} {now:.3f}"
            )
            curves.plot(yes / (no + yes), now, "ko")
        curves.set(xlabel="share of Yes", ylabel="impurity")
        curves.legend(loc="upper left")
        return f"{no} No, {yes} Yes"

    interact(view, no=ipywidgets.IntSlider(3, max=20), yes=ipywidgets.IntSlider(13, max=20))


def be_the_algorithm(X, y):
    def view(feature):
        if feature != "none":
            game.choose(feature, None)
        tree, rows = plt.gcf().subplots(1, 2)
        plot_tree(tree, game.root)
        groups = [
            leaf.table.X.assign(label=leaf.table.y).to_csv(header=False) for leaf in game.leaves
        ]
        rows.text(0, 1, "\n".join(groups), va="top", size=7)
        rows.set_axis_off()
        return game.news

    game = Game(Table.of(X, y))
    interact(view, feature=ipywidgets.ToggleButtons(options=["none", *X.columns]))


def drag_threshold(X, y, feature):
    def view(threshold):
        split = split_on(X[feature], y, threshold)
        rows, curve = plt.gcf().subplots(2, sharex=True)
        for lane, (label, style) in enumerate(palette.styles(y).items()):
            mine = y == label
            rows.scatter(X[feature][mine], lane + spread[mine], c=style.colour, marker=style.marker)
        rows.axvline(threshold)
        curve.plot(thresholds, gains)
        curve.plot(threshold, split.gain, "ko")
        curve.set(xlabel=feature, ylabel="gain")
        return " | ".join(map(words.tally, split.branches.values()))

    thresholds, gains = threshold_gains(X[feature], y)
    spread = np.random.default_rng(0).random(len(y)) / 2
    interact(view, threshold=ipywidgets.SelectionSlider(options=thresholds.tolist(), index=21))


def watch_growth(X, y):
    def view(splits):
        regions, nodes = plt.gcf().subplots(1, 2)
        plot_regions(regions, X, y, tree, order[:splits])
        plot_tree(nodes, tree.root_, order[:splits], brief=True)
        return f"{splits} splits"

    tree = DecisionTree().fit(X, y)
    order = [node for node in tree.root_.walk() if not node.is_leaf]
    interact(view, splits=ipywidgets.IntSlider(0, max=len(order)))


def flip_a_label(X, y):
    def view(row):
        flipped = y.where(np.arange(len(y)) != row, y.map({"Yes": "No", "No": "Yes"}))
        after = DecisionTree().fit(X, flipped)
        left, right = plt.gcf().subplots(1, 2)
        plot_tree(left, before.root_)
        plot_tree(right, after.root_, path=after.path(X.iloc[row]))
        return f"Row {row}: the root asks {after.root_.feature}"

    before = DecisionTree().fit(X, y)
    interact(view, row=ipywidgets.IntSlider(-1, min=-1, max=len(y) - 1))


def prune(X, y, X_valid, y_valid):
    def view(depth):
        axes = plt.gcf().subplot_mosaic("ab;ab;cc")
        plot_regions(axes["a"], X, y, trees[depth - 1])
        plot_tree(axes["b"], trees[depth - 1].root_, brief=True)
        axes["c"].plot(depths, scores, label=["training", "validation"])
        axes["c"].axvline(depth)
        axes["c"].legend(loc="upper left")
        return f"Accuracies: {scores[depth - 1]}"

    depths = range(1, DecisionTree().fit(X, y).get_depth() + 1)
    trees = [DecisionTree(max_depth=depth).fit(X, y) for depth in depths]
    scores = [(tree.score(X, y), tree.score(X_valid, y_valid)) for tree in trees]
    interact(view, depth=ipywidgets.IntSlider(depths[-1], min=1, max=depths[-1]))


# Timing


def time_moves(notebook, source, moves):
    output, times = notebook.run(1, source), []
    output.locator(".jupyter-widgets img").first.wait_for()
    for move in moves:
        is_key = move.startswith("Arrow")
        control = (
            output.get_by_role("slider") if is_key else output.get_by_role("button", name=move)
        )
        control.first.focus()
        notebook.page.wait_for_timeout(200)
        output.evaluate(STOPWATCH)
        notebook.page.keyboard.press(move if is_key else "Enter")
        if (lap := notebook.page.evaluate("() => window.lap")) is None:
            raise RuntimeError(f"{move} did not change the picture of {source}")
        times.append(lap)
    return times


def main():
    times = {name: ([], []) for name in WIDGETS}
    set_up = f"{SET_UP}\nfrom tests.benchmarks import widgets as usual"
    with jupyterlab() as lab:
        for number in range(ROUNDS):
            notebook = lab.new(f"round-{number}.ipynb", set_up, "")
            notebook.run(0)
            for name, source in WIDGETS.items():
                ours, usual = times[name]
                ours += time_moves(notebook, source, MOVES[name])
                usual += time_moves(notebook, source.replace("dt.widgets", "usual"), MOVES[name])
            notebook.close()
        print(f"Chromium {lab.browser.version}, {platform.platform()}, {os.cpu_count()} cores")
    print("Median milliseconds from key press to repaint. The target is a ratio of 2 or more.")
    print(f"{'widget':18}{'moves':>6}{'dtlearn':>9}{'interact':>10}{'ratio':>7}")
    for name, (ours, usual) in times.items():
        a, b = median(ours), median(usual)
        print(f"{name:18}{len(ours):6}{a:9.0f}{b:10.0f}{b / a:7.1f}")
