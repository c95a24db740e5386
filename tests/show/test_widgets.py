import re
from base64 import b64decode
from html import unescape
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from scipy.stats import entropy
from sklearn.datasets import make_moons
from sklearn.tree import DecisionTreeClassifier

import dtlearn as dt
from dtlearn.show.live import WIDGET_VIEW
from dtlearn.show.widgets.plane import Plane

DAYS, IRIS = dt.load("baseball"), dt.load("iris")
WEATHER, PLAY = DAYS.iloc[:, :-1], DAYS.iloc[:, -1]
FLOWERS, SPECIES = IRIS.iloc[:, :-1], IRIS["species"]
PETALS = FLOWERS[["petal length", "petal width"]]
MOONS = *make_moons(60, noise=0.35, random_state=0), *make_moons(60, noise=0.35, random_state=1)
widgets = dt.widgets


class Student:
    """Moves a widget's controls, and reads its screen."""

    def __init__(self, live):
        _, *controls, self.screen = live.widget.children
        self.parts = [part for each in controls for part in getattr(each, "children", [each])]

    @property
    def controls(self):
        return {part.description: part for part in self.parts if part.layout.display != "none"}

    def set(self, name, label):
        self.controls[name].label = label
        return self.text

    def split(self, *features):
        for feature in features:
            self.controls[f"Split on {feature}"].click()
        return self.text

    def sweep(self, name):
        return {label: self.set(name, label) for label, _ in self.controls[name].options}

    @property
    def text(self):
        return " ".join(unescape(re.sub("<.*?>", " ", self.screen.value, flags=re.S)).split())

    @property
    def drawn(self):
        """The words in the pictures. Reading them also proves that the SVG is well formed."""
        pictures = map(b64decode, re.findall(r'base64,([^"]+)', self.screen.value))
        return " ".join(text for svg in pictures for text in ElementTree.XML(svg).itertext())


def test_the_still_is_saved_apart_from_the_widget_and_is_the_same_each_time():
    InteractiveShell.instance()
    try:
        with capture_output() as shown:
            widgets.mix_classes()._ipython_display_()
            widgets.mix_classes()._ipython_display_()
    finally:
        InteractiveShell.clear_instance()
    still, live, again, _ = (output.data for output in shown.outputs)
    assert still == again
    assert still["text/plain"].startswith("Entropy 0.696 bits, Gini 0.305")
    assert '<img alt="3 No, 13 Yes' in still["text/html"]
    assert list(live) == [WIDGET_VIEW]


def test_each_day_follows_its_path_to_its_label():
    student = Student(widgets.pick_a_day(dt.DecisionTree().fit(WEATHER, PLAY)))
    for day, label in PLAY.items():
        for feature, value in WEATHER.loc[day].items():
            student.set(feature, value)
        assert student.text.startswith(f"Prediction: {label}")
    assert "Outlook = Rain, then Wind = Strong. Not asked: Temperature, Humidity." in student.text


def test_a_day_can_stop_where_its_value_has_no_branch():
    X = pd.DataFrame({"u": list("aabbb"), "v": list("pqpqr")})
    student = Student(widgets.pick_a_day(dt.DecisionTree().fit(X, list("xyzzz"))))
    assert "u = a, then no branch for v = r" in student.set("v", "r")


@settings(derandomize=True, deadline=None, max_examples=20)
@given(st.lists(st.integers(0, 20), min_size=2, max_size=3).filter(any))
def test_a_mix_has_the_right_entropy_and_gini(counts):
    student = Student(widgets.mix_classes(len(counts)))
    for name, count in zip(student.controls, counts, strict=True):
        student.set(name, str(count))
    shown = re.match(r"Entropy ([\d.]+) bits, Gini ([\d.]+)", student.text).groups()
    gini = 1 - sum((count / sum(counts)) ** 2 for count in counts)
    assert list(map(float, shown)) == pytest.approx([entropy(counts, base=2), gini], abs=0.00051)


def test_an_empty_mix_says_so():
    student = Student(widgets.mix_classes())
    student.set("Rows of No", "0")
    assert "nothing to measure" in student.set("Rows of Yes", "0")


def test_the_game_opens_without_a_gain_or_a_split():
    still = widgets.be_the_algorithm(WEATHER, PLAY).still
    assert not re.search(r"gain|Outlook|Humidity|Wind|Temperature", still.text)


def test_rows_fall_into_branches_and_undo_puts_them_back():
    student = Student(widgets.be_the_algorithm(WEATHER, PLAY))
    opening = student.drawn
    text = student.split("Outlook")
    assert "gained 0.247 bits" in text
    assert re.findall(r"D\d+", text.rpartition("Outlook = Sunny")[2]) == [
        "D1",
        "D2",
        "D8",
        "D9",
        "D11",
    ]
    assert "Outlook cannot split these rows" in student.split("Outlook")
    student.controls["Undo"].click()
    assert student.drawn == opening
    student.controls["Undo"].click()
    assert "no split to take back" in student.text


def test_the_finished_tree_is_compared_with_id3s():
    student = Student(widgets.be_the_algorithm(WEATHER, PLAY))
    text = student.split("Outlook", "Wind", "Humidity", "Wind")
    assert "your tree has 5 leaves and depth 2" in text
    assert "Each of your splits had the highest gain" in text
    student.controls["Undo"].click()
    text = student.split("Temperature", "Humidity")
    assert "your tree has 7 leaves and depth 3" in text
    assert "where Outlook = Sunny: Temperature gains 0.571 bits, and ID3 takes Humidity" in text


def test_a_tied_choice_is_not_a_mistake_and_missing_is_a_branch():
    X = pd.DataFrame({"u": ["a", "a", None], "v": ["p", "p", None]})
    text = Student(widgets.be_the_algorithm(X, [1, 1, 2])).split("v")
    assert "2 leaves" in text
    assert "Each of your splits had the highest gain" in text


def test_every_threshold_shows_its_counts_and_gain():
    student = Student(widgets.drag_threshold(FLOWERS, SPECIES))
    student.set("Feature", "petal width")
    seen = student.sweep("Threshold")
    assert len(seen) == FLOWERS["petal width"].nunique() - 1
    for threshold, text in seen.items():
        sides = pd.crosstab(FLOWERS["petal width"] > float(threshold), SPECIES).to_numpy()
        gain = np.log2(3) - sides.sum(axis=1) @ entropy(sides, base=2, axis=1) / 150
        assert f"gain {gain:.3f}" in text
        assert "<= {}: {} setosa, {} versicolor, {} virginica".format(threshold, *sides[0]) in text


@pytest.mark.parametrize("feature", FLOWERS.columns)
def test_the_threshold_does_not_start_at_the_best(feature):
    text = widgets.drag_threshold(FLOWERS, SPECIES, feature, "gini").still.text
    stump = DecisionTreeClassifier(max_depth=1).fit(FLOWERS[[feature]], SPECIES).tree_
    assert "Gini" in text
    assert float(re.match(r"Threshold ([\d.]+)", text)[1]) != pytest.approx(stump.threshold[0])


def test_missing_numbers_are_counted_on_the_side_they_go_to():
    text = widgets.drag_threshold([[1], [2], [np.nan]], list("aba")).still.text
    assert "x0 <= 1.5 or missing: 2 a, 0 b" in text


def test_growth_goes_from_one_leaf_to_the_whole_tree():
    student = Student(widgets.watch_growth(PETALS, SPECIES))
    steps = list(student.sweep("Splits made").values())
    assert "petal length <= 2.45 gains 0.918 bits" in steps[1]
    right = [int(re.search(r"gets (\d+) of", text)[1]) for text in steps]
    assert right[:3] == [50, 100, 144]
    assert right[-1] == 149  # two flowers of different species have the same petals
    assert "petal width ≤ 1.75" in student.drawn


def test_the_regions_are_what_the_tree_predicts():
    plane = Plane(*MOONS[:2])
    _, leaves = plane.part({node for node in plane.tree.root_.walk() if not node.is_leaf})
    areas = [abs(np.diff(leaf.region).prod()) for leaf in leaves]
    assert sum(areas) == pytest.approx(abs(np.diff(plane.spots[0].region).prod()))
    for leaf in leaves:
        centre = [
            axis.low
            + (np.mean(side) - axis.start) / (axis.end - axis.start) * (axis.high - axis.low)
            for axis, side in zip(plane.axes, leaf.region, strict=True)
        ]
        assert plane.tree.path(centre)[-1] == leaf.node


def test_five_flips_change_the_root():
    play = PLAY.copy()
    seen = Student(widgets.flip_a_label(WEATHER, play)).sweep("Row to flip")
    pattern = r"The root changes from a split on Outlook to a split on (\w+)"
    roots = {day: found[1] for day, text in seen.items() if (found := re.search(pattern, text))}
    assert roots == dict.fromkeys(["D3", "D6", "D12"], "Humidity") | {
        "D7": "Wind",
        "D13": "Temperature",
    }
    assert "D14 flips from No to Yes The root stays." in seen["D14"]
    assert "Outlook = Rain" in seen["D14"]
    assert play.equals(PLAY)


@pytest.mark.parametrize(("by", "parameter"), [("depth", "max_depth"), ("alpha", "ccp_alpha")])
def test_typing_a_pruning_setting_gives_the_tree_that_was_shown(by, parameter):
    seen = Student(widgets.prune(*MOONS, by=by)).sweep(parameter)
    leaves = []
    for label, text in seen.items():
        tree = dt.DecisionTree(**{parameter: int(label) if by == "depth" else float(label)})
        leaves.append(tree.fit(*MOONS[:2]).get_n_leaves())
        assert f": {leaves[-1]} lea" in text
        assert f"training rows: {np.mean(tree.predict(MOONS[0]) == MOONS[1]):.3f}" in text
        assert f"validation rows: {np.mean(tree.predict(MOONS[2]) == MOONS[3]):.3f}" in text
    assert len(set(leaves)) == len(leaves)
    assert max(leaves) == dt.DecisionTree().fit(*MOONS[:2]).get_n_leaves()
    assert min(leaves) == {"depth": 2, "alpha": 1}[by]


@pytest.mark.parametrize("by", ["depth", "alpha"])
def test_a_tree_of_one_leaf_can_be_shown(by):
    X, y = [[5, 5], [5, 5]], ["a", "b"]
    assert "1 leaf and depth 0" in widgets.prune(X, y, X, y, by).still.text
    assert "gets 1 of the 2" in widgets.watch_growth(X, y).still.text


@pytest.mark.parametrize("name", ["<b>R&D", '5" \\n', "天気"])
def test_names_stay_text(name):
    y = [name, "z", "z"]
    numbers = pd.DataFrame({name: [1, 2, 3], "v": [1, 2, 3]})
    categories = pd.DataFrame({name: [name, "q", "q"]}, index=[name, "r", "s"])
    for live in [
        widgets.pick_a_day(dt.DecisionTree().fit(categories, y)),
        widgets.be_the_algorithm(categories, y),
        widgets.flip_a_label(categories, y),
        widgets.drag_threshold(numbers, y),
        widgets.watch_growth(numbers, y),
        widgets.prune(numbers, y, numbers, y),
    ]:
        assert name in Student(live).drawn.replace("\xa0", " ")
        assert "<b>R" not in live.still.html


@pytest.mark.parametrize(
    ("widget", "arguments", "message"),
    [
        ("pick_a_day", [WEATHER], "fit"),
        ("pick_a_day", [dt.DecisionTree()], "fit"),
        ("pick_a_day", [dt.DecisionTree().fit(PETALS, SPECIES)], "'petal length' holds numbers"),
        ("mix_classes", [4], "Use 2 or 3"),
        ("be_the_algorithm", [PETALS, SPECIES], "'petal length' holds numbers"),
        ("be_the_algorithm", [WEATHER, SPECIES], "14 rows but 150 labels"),
        ("drag_threshold", [WEATHER, PLAY], "two different numbers"),
        ("drag_threshold", [PETALS, SPECIES, "petal"], "Use one of .*petal length"),
        ("drag_threshold", [PETALS, SPECIES, None, "Gini"], "criterion"),
        ("watch_growth", [FLOWERS, SPECIES], "exactly two features"),
        ("watch_growth", [[[1, np.nan], [2, 3]], [0, 1]], "missing number"),
        ("watch_growth", [np.zeros((2001, 2)), [0] * 2001], "room for 2,000 rows"),
        ("watch_growth", [np.zeros((7, 2)), range(7)], "room for 6 classes"),
        ("flip_a_label", [WEATHER, ["Yes"] * 14], "at least two classes"),
        ("prune", [*MOONS, "size"], '"depth" or "alpha"'),
        ("prune", [*MOONS[:3], [0, 1]], "60 validation rows but 2 labels"),
    ],
)
def test_unsuitable_input_is_refused_with_a_reason(widget, arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        getattr(widgets, widget)(*arguments)
