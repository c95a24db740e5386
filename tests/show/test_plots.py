from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from sklearn.tree import DecisionTreeClassifier

import dtlearn as dt
from dtlearn.show import plots

pytestmark = pytest.mark.filterwarnings("error")
SQUARE, SIDES = pd.DataFrame({"u": [0, 0, 1, 1], "v": [0, 1, 0, 1]}), list("aabb")


def texts(picture):
    return [
        text.text for text in ElementTree.fromstring(picture.render("svg")).findall(".//{*}text")
    ]


def test_scatter_shows_names_as_typed_and_leaves_out_rows_with_gaps():
    X = pd.DataFrame({"$5 to $10": [1, 2, 3, None], "天気": [4, 5, 6, 7]})
    picture = plots.scatter(X, ["R&D", "R&D", "_b", "_b"])
    assert {"$5 to $10", "天気", "R&D", "_b"} < set(texts(picture))
    assert "R&D, 2 rows: $5 to $10 1 to 2, 天気 4 to 5; _b, 1 row" in picture.alt


def test_gain_curve():
    iris = dt.load("iris")
    picture = plots.gain_curve(iris["petal length"], iris["species"])
    assert picture.alt.endswith("on petal length. The best is gain 0.918 at 2.45.")
    assert plots.gain_curve([1, 2, 3], list("aba"), "gini").text.endswith("1.5: 0.111\n2.5: 0.111")


def test_regions_take_every_kind_of_model():
    class Own:
        def predict(self, X):
            return ["a" if row[0] <= 0.5 else "b" for row in X]

    models = {
        "ours": dt.DecisionTree().fit(SQUARE[["v", "u"]], SIDES),
        "named": DecisionTreeClassifier().fit(SQUARE, SIDES),
        "array": DecisionTreeClassifier().fit(SQUARE.to_numpy(), SIDES),
        "own": Own(),
        "function": lambda X: np.where(X["u"] <= 0.5, "a", "b"),
    }
    text = plots.regions(models, SQUARE, SIDES).text
    assert all(f"{title}: a 50%, b 50%." in text for title in models)
    assert "Area: b 100%" in plots.regions(lambda X: ["b"] * len(X), SQUARE.to_numpy(), SIDES).text


def test_bars():
    assert plots.bars({"u": 0.25, "v": 2 / 3}).text.endswith("u: 0.25\nv: 0.667")
    picture = plots.bars(pd.DataFrame({"ours": [3, 1], "theirs": [2, 5]}, ["u", "v"]))
    assert "ours: u is highest, at 3; theirs: v is highest, at 5" in picture.alt


def test_curves():
    scores = pd.DataFrame({"training": [0.7, 0.9, 1], "test": [0.7, 0.8, 0.75]}, [1, 2, 3])
    picture = plots.curves(scores, "depth", mark=2)
    assert "test goes from 0.700 to 0.750, and is highest at 2 (0.800)" in picture.alt
    assert {"depth", "accuracy", "training", "test"} < set(texts(picture))


def test_confusion_has_true_labels_down_the_side():
    text = plots.confusion(list("aaab"), list("abbb")).text
    assert "2 of 4 rows are right. The commonest mistake: 2 a called b." in text
    assert text.endswith("a: 1, 2\nb: 0, 1")


def test_a_students_figure_is_closed_and_described():
    fig, axes = pyplot.subplots()
    axes.set(xlabel="rows", xscale="log")
    picture = plots.figure(fig, "Time grows with rows")
    assert picture.text == "Time grows with rows\nrows"
    assert not pyplot.fignum_exists(fig.number)


def test_a_plot_is_repeatable_saves_and_leaves_matplotlib_alone(tmp_path):
    before = dict(pyplot.rcParams), pyplot.get_fignums()
    first, second = (plots.scatter(SQUARE, SIDES, alt="Two sides") for _ in range(2))
    assert first.html == second.html
    assert 'alt="Two sides"' in first.html
    first.save(tmp_path / "plot.png")
    assert pyplot.imread(tmp_path / "plot.png")[0, 0].tolist() == [1, 1, 1, 1]
    assert (dict(pyplot.rcParams), pyplot.get_fignums()) == before


@pytest.mark.parametrize(
    ("plot", "arguments", "message"),
    [
        (plots.scatter, (SQUARE.assign(w=1), SIDES), "exactly two number columns"),
        (plots.scatter, (SQUARE, SIDES[:3]), "4 rows but 3 labels"),
        (plots.regions, (lambda X: "a", SQUARE, SIDES), "one label for each row"),
        (plots.regions, (lambda X: [0] * len(X), SQUARE, SIDES), "no such label"),
        (plots.gain_curve, ([5, 5], ["a", "b"]), "two different numbers"),
        (plots.bars, (range(31),), "nlargest"),
        (plots.curves, ({},), "nothing to plot"),
        (plots.confusion, (range(21), range(21)), "room for 20 classes"),
    ],
)
def test_bad_arguments(plot, arguments, message):
    with pytest.raises(ValueError, match=message):
        plot(*arguments)
