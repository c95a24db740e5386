"""Pick a value for each feature, and follow that row down a tree."""

from dtlearn.model import MISSING, Tree
from dtlearn.show import words
from dtlearn.show.drawing import draw
from dtlearn.show.live import Live
from dtlearn.show.widgets.inputs import within_limit
from dtlearn.show.widgets.panel import Scene, choice, panel


def pick_a_day(tree: Tree) -> Live:
    """Choose the weather, and watch the day's path light up in a tree fitted on categories."""
    features = words.root_of(tree).features
    within_limit(features.names, "features")
    controls = {}
    for column, feature in enumerate(features.names):
        if column not in features.categories:
            raise ValueError(
                f"{feature!r} holds numbers, and pick_a_day offers only categories. "
                "To see one row's path in this tree, use dt.draw(tree, row)."
            )
        values = [value for value in features.categories[column] if value is not MISSING]
        within_limit(values, "values in a feature")
        controls[feature] = choice(words.name(feature), [(words.name(v), v) for v in values])

    def scene() -> Scene:
        row = {feature: control.value for feature, control in controls.items()}
        path = tree.path(row)
        steps = [words.condition(node.parent, node.branch) for node in path[1:]]
        if not path[-1].is_leaf:
            stuck = path[-1].feature
            steps.append(f"no branch for {words.name(stuck)} = {words.name(row[stuck])}")
        asked = {node.feature for node in path}
        unasked = [words.name(feature) for feature in row if feature not in asked]
        caption = [
            f"Prediction: {words.prediction(path[-1])}",
            f"Path: {', then '.join(steps) or 'the root is a leaf'}.",
            f"Not asked: {', '.join(unasked) or 'nothing'}.",
        ]
        return Scene(caption, draw(tree, row))

    return panel(list(controls.values()), scene)
