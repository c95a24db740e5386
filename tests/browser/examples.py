"""Cells that show each widget on the kind of data that the lessons give it."""

SET_UP = """
import dtlearn as dt
from sklearn.datasets import make_moons

days, iris = dt.load("baseball"), dt.load("iris")
weather, play = days.iloc[:, :-1], days.iloc[:, -1]
flowers, species = iris.iloc[:, :-1], iris["species"]
petals = flowers[["petal length", "petal width"]]
moons = (*make_moons(200, noise=0.35, random_state=0), *make_moons(200, noise=0.35, random_state=1))
tree = dt.DecisionTree().fit(weather, play)
""".strip()

WIDGETS = {
    "pick_a_day": "dt.widgets.pick_a_day(tree)",
    "mix_classes": "dt.widgets.mix_classes()",
    "be_the_algorithm": "dt.widgets.be_the_algorithm(weather, play)",
    "drag_threshold": "dt.widgets.drag_threshold(flowers, species, 'petal length')",
    "watch_growth": "dt.widgets.watch_growth(petals, species)",
    "flip_a_label": "dt.widgets.flip_a_label(weather, play)",
    "prune": "dt.widgets.prune(*moons)",
}
