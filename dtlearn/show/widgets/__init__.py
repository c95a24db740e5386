"""Things to move and watch. Each is computed by the same model that grows the course's trees."""

from dtlearn.show.widgets.choosing import be_the_algorithm
from dtlearn.show.widgets.flipping import flip_a_label
from dtlearn.show.widgets.growth import watch_growth
from dtlearn.show.widgets.mixing import mix_classes
from dtlearn.show.widgets.paths import pick_a_day
from dtlearn.show.widgets.pruning import prune
from dtlearn.show.widgets.thresholds import drag_threshold

__all__ = [
    "be_the_algorithm",
    "drag_threshold",
    "flip_a_label",
    "mix_classes",
    "pick_a_day",
    "prune",
    "watch_growth",
]
