"""The course's answers, which `dt.use` lends. build.py writes this from source/."""


def make_morning_function():
    def travel(weather, time, tyres, bag):
        if weather == "Storm":
            return "Bus"
        if weather == "Drizzle":
            if bag == "Heavy":
                return "Bus"
            return "Walk"
        if time == "Early":
            return "Walk"
        if tyres == "Flat":
            return "Bus"
        return "Bike"

    return travel


def make_entropy_function():
    from math import log2
    from collections import Counter

    def entropy(labels):
        total = 0.0
        for count in Counter(labels).values():
            p = count / len(labels)
            total += -p * log2(p)
        return total

    return entropy


def make_gain_function():
    entropy_of_list = make_entropy_function()

    def entropy(labels):
        return entropy_of_list(list(labels))

    def split_labels(values, labels):
        branches = {value: [] for value in values}
        for value, label in zip(values, labels, strict=True):
            branches[value].append(label)
        return branches

    def information_gain(values, labels):
        remainder = 0
        for branch in split_labels(values, labels).values():
            remainder += len(branch) / len(labels) * entropy(branch)
        return entropy(labels) - remainder

    return information_gain


def make_id3_count_leaves():
    def count_leaves(tree):
        if not isinstance(tree, dict):
            return 1
        feature = list(tree)[0]
        total = 0
        for subtree in tree[feature].values():
            total += count_leaves(subtree)
        return total

    return count_leaves


def make_id3_best_feature():
    information_gain = make_gain_function()

    def best_feature(table, features, target):
        gains = {name: information_gain(table[name], table[target]) for name in features}
        return max(gains, key=gains.get)

    return best_feature


def make_id3_function():
    best_feature = make_id3_best_feature()

    def majority(labels):
        return labels.mode()[0]

    def id3(table, features, target):
        if len(set(table[target])) == 1 or len(features) == 0:
            return majority(table[target])
        best = best_feature(table, features, target)
        others = [name for name in features if name != best]
        branches = {}
        for value, rows in table.groupby(best):
            branches[value] = id3(rows, others, target)
        return {best: branches}

    return id3


def make_id3_drawing():
    def add_tree(graph, tree, name):
        if not isinstance(tree, dict):
            graph.node(name, tree)
            return graph
        feature = list(tree)[0]
        graph.node(name, feature, shape="box")
        for value, subtree in tree[feature].items():
            child = f"{name}/{value}"
            add_tree(graph, subtree, child)
            graph.edge(name, child, label=value)
        return graph

    return add_tree


def make_id3_repair_rules():
    rules = [
        ({"Outlook": "Overcast"}, "Yes"),
        ({"Outlook": "Sunny", "Humidity": "High"}, "No"),
        ({"Outlook": "Sunny", "Humidity": "Normal"}, "Yes"),
        ({"Outlook": "Rain", "Wind": "Strong"}, "No"),
        ({"Outlook": "Rain", "Wind": "Weak"}, "Yes"),
    ]
    return rules


def make_gini_function():
    from collections import Counter

    def gini(labels):
        counts = Counter(labels).values()
        return 1 - sum(((count / len(labels)) ** 2 for count in counts))

    return gini


def make_midpoints_function():
    import numpy as np

    def midpoints(values):
        distinct = np.unique(values)
        return (distinct[:-1] + distinct[1:]) / 2

    return midpoints


def make_split_gain_function():
    def split_gain(values, labels, threshold, impurity):
        goes_left = values <= threshold
        left, right = (labels[goes_left], labels[~goes_left])
        remainder = (len(left) * impurity(left) + len(right) * impurity(right)) / len(labels)
        return impurity(labels) - remainder

    return split_gain


def make_best_split_function():
    gini = make_gini_function()
    midpoints = make_midpoints_function()
    split_gain = make_split_gain_function()

    def best_split(X, y, impurity=gini, columns=None):
        if columns is None:
            columns = range(X.shape[1])
        best, best_gain = (None, -1)
        for column in columns:
            for threshold in midpoints(X[:, column]):
                gain = split_gain(X[:, column], y, threshold, impurity)
                if gain > best_gain:
                    best, best_gain = ((column, threshold), gain)
        return best

    return best_split


def make_node_class():
    class Node:
        def __init__(self, label, feature=None, threshold=None, left=None, right=None):
            self.label = label
            self.feature, self.threshold = (feature, threshold)
            self.left, self.right = (left, right)

        def is_leaf(self):
            return self.feature is None

    return Node


def make_majority_label():
    from collections import Counter

    def majority(labels):
        return Counter(labels).most_common()[0][0]

    return majority


def make_must_stop():
    def must_stop(labels, depth, max_depth, min_samples_split):
        is_pure = len(set(labels)) == 1
        too_few = len(labels) < min_samples_split
        too_deep = max_depth is not None and depth >= max_depth
        return is_pure or too_few or too_deep

    return must_stop


def make_grow_function():
    gini = make_gini_function()
    best_split = make_best_split_function()
    Node = make_node_class()
    majority = make_majority_label()
    must_stop = make_must_stop()
    import random

    def pick_columns(X, max_features):
        columns = range(X.shape[1])
        if max_features is None:
            return list(columns)
        return sorted(random.sample(columns, max_features))

    def grow(X, y, impurity=gini, max_depth=None, min_samples_split=2, max_features=None, depth=0):
        settings = (impurity, max_depth, min_samples_split, max_features)
        if must_stop(y, depth, max_depth, min_samples_split):
            return Node(majority(y))
        split = best_split(X, y, impurity, pick_columns(X, max_features))
        if split is None:
            return Node(majority(y))
        feature, threshold = split
        goes_left = X[:, feature] <= threshold
        left = grow(X[goes_left], y[goes_left], *settings, depth + 1)
        right = grow(X[~goes_left], y[~goes_left], *settings, depth + 1)
        return Node(majority(y), feature, threshold, left, right)

    return grow


def make_traverse_function():
    def traverse(node, row):
        while not node.is_leaf():
            node = node.left if row[node.feature] <= node.threshold else node.right
        return node.label

    return traverse


def make_predict_rows():
    traverse = make_traverse_function()

    def predict(root, X):
        return [traverse(root, row) for row in X]

    return predict


def make_accuracy_function():
    def accuracy(true, predicted):
        right = sum((label == guess for label, guess in zip(true, predicted, strict=True)))
        return right / len(true)

    return accuracy


def make_classifier_class():
    import numpy as np

    gini = make_gini_function()
    entropy_of_list = make_entropy_function()

    def entropy(labels):
        return entropy_of_list(list(labels))

    grow = make_grow_function()
    predict = make_predict_rows()

    class MyTree:
        def __init__(
            self, criterion="gini", max_depth=None, min_samples_split=2, max_features=None
        ):
            self.impurity = {"gini": gini, "entropy": entropy}[criterion]
            self.max_depth = max_depth
            self.min_samples_split = min_samples_split
            self.max_features = max_features

        def fit(self, X, y):
            X, y = (np.asarray(X), np.asarray(y))
            limits = (self.max_depth, self.min_samples_split, self.max_features)
            self.root = grow(X, y, self.impurity, *limits)
            return self

        def predict(self, X):
            X = np.asarray(X)
            return predict(self.root, X)

    return MyTree


def make_wine_own_tree():
    import dtlearn as dt

    wine = dt.load("wine")
    MyTree = make_classifier_class()
    features = wine.drop(columns="cultivar")
    X, y = (features.to_numpy(), wine["cultivar"].to_numpy())
    mine = MyTree(criterion="entropy").fit(X, y)
    return mine


def make_wine_export():
    import dtlearn as dt

    wine = dt.load("wine")
    features = wine.drop(columns="cultivar")
    names = list(features.columns)
    X, y = (features.to_numpy(), wine["cultivar"].to_numpy())
    from sklearn.tree import DecisionTreeClassifier

    theirs = DecisionTreeClassifier(criterion="entropy", random_state=0).fit(X, y)
    from sklearn.tree import export_graphviz

    dot = export_graphviz(theirs, feature_names=names, class_names=theirs.classes_)
    return dot


def make_wine_pdf():
    import dtlearn as dt

    wine = dt.load("wine")
    features = wine.drop(columns="cultivar")
    names = list(features.columns)
    X, y = (features.to_numpy(), wine["cultivar"].to_numpy())
    from sklearn.tree import DecisionTreeClassifier

    theirs = DecisionTreeClassifier(criterion="entropy", random_state=0).fit(X, y)
    from sklearn.tree import export_graphviz

    dot = export_graphviz(theirs, feature_names=names, class_names=theirs.classes_)
    picture = dt.draw(dot)
    file_name = "wine.pdf"
    picture.save(file_name)
    return file_name


def make_running_count():
    def running_count(labels, wanted):
        counts, so_far = ([], 0)
        for label in labels:
            if label == wanted:
                so_far += 1
            counts.append(so_far)
        return counts

    return running_count


def make_cross_validate_function():
    import numpy as np

    def cross_validate(tree, X, y, folds):
        scores = []
        for fold in np.unique(folds):
            held_out = folds == fold
            tree.fit(X[~held_out], y[~held_out])
            scores.append(tree.score(X[held_out], y[held_out]))
        return sum(scores) / len(scores)

    return cross_validate


def make_alpha_scores():
    import numpy as np
    import pandas as pd
    from sklearn.datasets import make_moons
    import dtlearn as dt

    def make_rows(n_rows, seed, noise=0.35):
        points, classes = make_moons(n_rows, noise=noise, random_state=seed)
        X = pd.DataFrame(points, columns=["across", "up"]).round(2)
        return (X, pd.Series(classes).map({0: "A", 1: "B"}))

    from sklearn.model_selection import train_test_split

    X, y = make_rows(800, seed=42)
    X_practice, X_test, y_practice, y_test = train_test_split(X, y, test_size=400, random_state=0)
    folds = np.repeat([0, 1, 2, 3, 4], 80)
    cross_validate = make_cross_validate_function()
    candidates = [0, 0.005, 0.01, 0.02, 0.04, 0.08, 0.16]
    alpha_scores = {
        price: cross_validate(dt.DecisionTree(ccp_alpha=price), X_practice, y_practice, folds)
        for price in candidates
    }
    return alpha_scores


def make_diagonal_feature():
    def new_feature(table):
        return table["Income"] - table["Spending"]

    return new_feature


def make_shuffle_drop_function():
    def accuracy_drop(tree, X, y, column, shuffled):
        spoilt = X.copy()
        spoilt[column] = shuffled
        return tree.score(X, y) - tree.score(spoilt, y)

    return accuracy_drop


def make_bug_hunt_walk():
    def walk(node, row):
        while isinstance(node, dict):
            goes_left = row[node["feature"]] <= node["threshold"]
            node = node["left"] if goes_left else node["right"]
        return node

    lower = {"feature": "Miles", "threshold": 8, "left": "middle", "right": "far"}
    root = {"feature": "Miles", "threshold": 3, "left": "near", "right": lower}
    return walk


def make_bug_hunt_id3():
    import dtlearn as dt

    def id3(table, features, target):
        labels = table[target]
        majority = labels.mode()[0]
        if labels.nunique() == 1 or not features:
            return majority
        gains = {feature: dt.information_gain(table[feature], labels) for feature in features}
        best = max(gains, key=gains.get)
        rest = [feature for feature in features if feature != best]
        return {best: {value: id3(rows, rest, target) for value, rows in table.groupby(best)}}

    return id3


def make_bootstrap_function():
    def bootstrap(X, y, rng):
        rows = rng.integers(len(y), size=len(y))
        return (X[rows], y[rows])

    return bootstrap


def make_vote_function():
    from collections import Counter

    def vote(predictions):
        return [Counter(votes).most_common(1)[0][0] for votes in zip(*predictions, strict=True)]

    return vote


def make_bagging_function():
    import dtlearn as dt

    bootstrap = make_bootstrap_function()

    def bag(X, y, n_trees, rng):
        trees = []
        for _ in range(n_trees):
            X_sample, y_sample = bootstrap(X, y, rng)
            trees.append(dt.DecisionTree().fit(X_sample, y_sample))
        return trees

    return bag


def make_forest_function():
    import dtlearn as dt

    bootstrap = make_bootstrap_function()

    def forest(X, y, n_trees, rng):
        trees = []
        for _ in range(n_trees):
            X_sample, y_sample = bootstrap(X, y, rng)
            tree = dt.DecisionTree(max_features="sqrt", random_state=rng.integers(1000000))
            trees.append(tree.fit(X_sample, y_sample))
        return trees

    return forest


def make_regression_stump_function():
    import numpy as np

    def variance(labels):
        return float(np.mean((labels - np.mean(labels)) ** 2))

    def midpoints(x):
        values = np.unique(x)
        return (values[:-1] + values[1:]) / 2

    def stump(x, y):

        def remainder(threshold):
            left, right = (y[x <= threshold], y[x > threshold])
            return (len(left) * variance(left) + len(right) * variance(right)) / len(y)

        best = min(midpoints(x), key=remainder)
        return (best, y[x <= best].mean(), y[x > best].mean())

    return stump


def make_baseline_function():
    def baseline(y):
        return y.value_counts().max() / len(y)

    return baseline


def make_simplest_alpha_function():
    def simplest(scores, slack):
        good_enough = max(scores.values()) - slack
        return max((alpha for alpha, score in scores.items() if score >= good_enough))

    return simplest


def make_held_out_function():
    from sklearn.model_selection import KFold, cross_val_score

    def folds(y):
        return KFold(min(5, len(y)), shuffle=True, random_state=0)

    def held_out(grow, X, y):
        predicted = y.copy()
        for train, test in folds(y).split(X):
            tree = grow(X.iloc[train], y.iloc[train])
            predicted.iloc[test] = tree.predict(X.iloc[test])
        return predicted

    return held_out


def make_recall_function():
    def recalls(y, predicted):
        return {label: (predicted[y == label] == label).mean() for label in y.unique()}

    return recalls


def make_survey_missing_code():
    import dtlearn as dt
    from pathlib import Path

    messy = Path("lesson-11-messy-example.csv")
    survey = dt.read_table(messy, missing=["far", "999"])
    return survey


def make_survey_usable_features():
    import dtlearn as dt
    from pathlib import Path

    messy = Path("lesson-11-messy-example.csv")
    survey = dt.read_table(messy, missing=["far", "999"])
    survey_X, survey_y = dt.prepare(
        survey.drop(columns="excuse note"), "late", categories=["transport"]
    )
    return survey_X
