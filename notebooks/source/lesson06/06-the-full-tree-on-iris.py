# %% [markdown]
# # Lesson 6: The full tree on Iris
#
# Someone hands you an iris that you have never seen. Can code that you wrote name its species, and
# will it agree with scikit-learn, the library that most people use?
#
# You will be able to:
#
# - store a tree as nodes, and grow one by recursion
# - send a new row down it to get a prediction
# - assemble a classifier with limits on its growth
# - measure its accuracy on rows that it has not seen
#
# Time: about 50 minutes. If Python classes are new to you, allow longer, and take a break after
# exercise 4.

# %% [markdown]
# ## What you already have
#
# Three functions come from earlier lessons. `dt.use` fetches yours if it has passed its check, and
# otherwise lends you the course's. It tells you which.

# %%
import numpy as np

import dtlearn as dt

gini = dt.use("gini-function")
best_split = dt.use("best-split-function")
entropy_of_list = dt.use("entropy-function")

# %% [markdown]
# You wrote `entropy` for lists, and today's labels are arrays, so we convert them on the way in.


# %%
def entropy(labels):
    return entropy_of_list(list(labels))


# %% [markdown]
# ## Hold some flowers back
#
# A tree can memorise the rows that it grows from, so those rows cannot tell us how good it is. We
# grow it on **training rows**, and keep the **test rows** hidden until the end.
#
# `train_test_split` shuffles the rows and holds back a fifth. `random_state` is a **seed**: the
# same seed gives the same shuffle every time.

# %%
from sklearn.model_selection import train_test_split

iris = dt.load("iris")
names = list(iris.columns[:4])
X, y = iris[names].to_numpy(), iris["species"].to_numpy()
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=2)
len(y_train), len(y_test)

# %% [markdown]
# ## A node
#
# A decision node must remember its question and its two children. Every node also keeps a label,
# which is what it predicts if it is a leaf.
#
# | Attribute | In a decision node | In a leaf |
# |---|---|---|
# | `label` | the commonest label of its rows | the same |
# | `feature` | a column number | `None` |
# | `threshold` | a number | `None` |
# | `left`, `right` | two more nodes | `None` |

# %% [markdown]
# ### Exercise 1: write `Node`
#
# A Python `class` bundles values with the functions that use them, its **methods**. Calling
# `Node("setosa")` makes a new node and runs `__init__`, in which `self` is that node.
#
# Store the other four arguments as `label` is stored. Then make `is_leaf` return True or False.


# %% exercise="node-class"
class Node:
    def __init__(self, label, feature=None, threshold=None, left=None, right=None):
        self.label = label
        ### BEGIN SOLUTION
        self.feature, self.threshold = feature, threshold
        ### END SOLUTION
        ### BEGIN SOLUTION
        self.left, self.right = left, right
        ### END SOLUTION

    def is_leaf(self):
        ### BEGIN SOLUTION
        return self.feature is None
        ### END SOLUTION


dt.check("node-class", Node)

# %%
Node = dt.use("node-class", Node)

# %% [markdown] given="2.45"
# Here is a tree made by hand, with the root from the last lesson: column 2, petal length, at 2.45.
# What will the last line show?

# %%
stump = Node("setosa", 2, 2.45, left=Node("setosa"), right=Node("versicolor"))
stump.is_leaf(), stump.left.is_leaf(), stump.right.label

# %% [markdown]
# The root is not a leaf, and its children are. A tree with one split is called a **stump**. We need
# no separate object for a tree, because every node can be reached from the root.

# %% [markdown]
# ## When to stop
#
# ### Exercise 2: write `majority`
#
# A leaf's rows may still be mixed, and then it predicts their commonest label. Return that label.
# If several tie, any of them will do.
#
# `Counter("abb").most_common()` gives `[("b", 2), ("a", 1)]`, with the commonest first.

# %% exercise="majority-label"
from collections import Counter


def majority(labels):
    ### BEGIN SOLUTION
    return Counter(labels).most_common()[0][0]
    ### END SOLUTION


dt.check("majority-label", majority)

# %%
majority = dt.use("majority-label", majority)

# %% [markdown]
# ### Exercise 3: write `must_stop`
#
# Return True if a node with these labels must be a leaf, for any of three reasons:
#
# - its rows are pure
# - it has fewer than `min_samples_split` rows
# - its `depth` has reached `max_depth`
#
# The root has depth 0, and `max_depth=None` means no limit.


# %% exercise="must-stop"
def must_stop(labels, depth, max_depth, min_samples_split):
    ### BEGIN SOLUTION
    is_pure = len(set(labels)) == 1
    too_few = len(labels) < min_samples_split
    too_deep = max_depth is not None and depth >= max_depth
    return is_pure or too_few or too_deep
    ### END SOLUTION


dt.check("must-stop", must_stop)

# %%
must_stop = dt.use("must-stop", must_stop)

# %% [markdown]
# ## Growing
#
# There is one more limit. `max_features` lets each node look at only that many columns, drawn at
# random. It makes one tree no better, but lesson 10 builds a forest on it.
#
# `random.sample` draws without repeats. Here are the columns that three nodes might be offered.

# %%
import random


def pick_columns(X, max_features):
    columns = range(X.shape[1])
    if max_features is None:
        return list(columns)
    return sorted(random.sample(columns, max_features))


random.seed(0)
pick_columns(X, 2), pick_columns(X, 2), pick_columns(X, None)

# %% [markdown]
# The first two nodes get two columns each, and not the same two. With `None`, all four are offered.

# %% [markdown]
# ### Exercise 4: write `grow`
#
# `grow` returns the `Node` for some rows, with the whole tree below it. It takes five steps.
#
# 1. If the node `must_stop`, return a leaf with the `majority` label.
# 2. Call `best_split(X, y, impurity, columns)`, with columns from `pick_columns`.
# 3. If that gives `None`, return a leaf too.
# 4. Make a mask of the rows that go left, and `grow` each child from its own rows.
# 5. Return a `Node` that holds the majority label, the split and both children.
#
# A star unpacks a tuple into arguments, so `grow(X_left, y_left, *settings, depth + 1)` hands all
# four settings to a child.


# %% exercise="grow-function"
def grow(X, y, impurity=gini, max_depth=None, min_samples_split=2, max_features=None, depth=0):
    settings = (impurity, max_depth, min_samples_split, max_features)
    ### BEGIN SOLUTION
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
    ### END SOLUTION


dt.check("grow-function", grow)

# %%
grow = dt.use("grow-function", grow)

# %% [markdown] slide="notes"
# Put this beside lesson 4's ID3. The shape is the same: stop, choose, part the rows, recurse. Ask
# what is missing. No feature is crossed off, because a number can be asked about again.

# %% [markdown]
# To see a tree, we turn it into a `graphviz` graph, as in lesson 4. This function is recursive too:
# it adds one node, then asks each child to add itself.

# %%
import graphviz


def add_to(graph, node, key="root"):
    if node.is_leaf():
        graph.node(key, str(node.label))
    else:
        graph.node(key, f"{names[node.feature]} ≤ {node.threshold:g}?", shape="box")
        for answer, child in [("yes", node.left), ("no", node.right)]:
            graph.edge(key, key + answer, f"  {answer}")
            add_to(graph, child, key + answer)
    return graph


# %% [markdown]
# Grow a tree on the training rows. Which species do you expect to need only one question?

# %%
root = grow(X_train, y_train)
dt.draw(add_to(graphviz.Digraph(), root))

# %% [markdown]
# Setosa is settled at the root, by one of the two petal features that tied in lesson 5. All the
# other questions go to telling versicolor from virginica.
#
# Add `max_depth=2` to that call of `grow`, and run it again. Which nodes
# become leaves, and what do they predict?

# %% [markdown]
# ## Predicting
#
# ### Exercise 5: follow one row
#
# Start at `node`. While it is not a leaf, look up the row's value in that node's column, and move
# to the left or right child. Return the label of the leaf that you reach. This walk is called
# **traversal**.


# %% exercise="traverse-function"
def traverse(node, row):
    ### BEGIN SOLUTION
    while not node.is_leaf():
        node = node.left if row[node.feature] <= node.threshold else node.right
    return node.label
    ### END SOLUTION


dt.check("traverse-function", traverse)

# %%
traverse = dt.use("traverse-function", traverse)

# %% [markdown]
# Follow this flower down the picture with your finger, then run the cell. The four numbers are sepal
# length, sepal width, petal length and petal width.

# %%
print(traverse(root, [6.0, 2.9, 4.4, 1.3]))

# %% [markdown]
# ### Exercise 6: write `predict`
#
# Return a list with one label for each row of `X`. A `for` loop over an array gives you its rows
# one at a time.


# %% exercise="predict-rows"
def predict(root, X):
    ### BEGIN SOLUTION
    return [traverse(root, row) for row in X]
    ### END SOLUTION


dt.check("predict-rows", predict)

# %%
predict = dt.use("predict-rows", predict)

# %% [markdown]
# ### Exercise 7: write `accuracy`
#
# **Accuracy** is the proportion of rows whose predicted label is the true one: 3 right out of 4 is
# $\frac{3}{4}$. Either argument may be a list or an array. `zip(true, predicted)` pairs them up.


# %% exercise="accuracy-function"
def accuracy(true, predicted):
    ### BEGIN SOLUTION
    right = sum(label == guess for label, guess in zip(true, predicted, strict=True))
    return right / len(true)
    ### END SOLUTION


dt.check("accuracy-function", accuracy)

# %%
accuracy = dt.use("accuracy-function", accuracy)

# %% [markdown]
# ## Put it together
#
# Every scikit-learn classifier is used in the same way. You make it with its settings, `fit` it to
# the training rows, and ask it to `predict`. Yours will be used like that too. The setting called
# **criterion** names the impurity.

# %% [markdown]
# ### Exercise 8: assemble the classifier
#
# In `fit`, grow a tree with the impurity and all three limits, and keep it as `self.root`. In the
# `predict` method, call your `predict` function on that root. `np.asarray` is there so that the
# classifier takes a pandas table too.


# %% exercise="classifier-class"
class MyTree:
    def __init__(self, criterion="gini", max_depth=None, min_samples_split=2, max_features=None):
        self.impurity = {"gini": gini, "entropy": entropy}[criterion]
        self.max_depth = max_depth
        self.min_samples_split = min_samples_split
        self.max_features = max_features

    def fit(self, X, y):
        X, y = np.asarray(X), np.asarray(y)
        ### BEGIN SOLUTION
        limits = (self.max_depth, self.min_samples_split, self.max_features)
        self.root = grow(X, y, self.impurity, *limits)
        ### END SOLUTION
        return self

    def predict(self, X):
        X = np.asarray(X)
        ### BEGIN SOLUTION
        return predict(self.root, X)
        ### END SOLUTION


dt.check("classifier-class", MyTree)

# %%
MyTree = dt.use("classifier-class", MyTree)

# %% [markdown]
# Now fit one. We choose Gini, a depth of at most 50, at least 3 rows to split a node, and all 4
# features. Two stars unpack a dict into named arguments, so we can use these settings twice.

# %%
settings = {"criterion": "gini", "max_depth": 50, "min_samples_split": 3, "max_features": 4}
mine = MyTree(**settings).fit(X_train, y_train)

# %% [markdown]
# ### Exercise 9: how good is it?
#
# Set `score` to the accuracy that you would report for `mine`: your best estimate of how often it
# will be right about new flowers. Use `accuracy` and `mine.predict`, and choose the rows with care.

# %% exercise="iris-accuracy"
### BEGIN SOLUTION
score = accuracy(y_test, mine.predict(X_test))
### END SOLUTION
dt.check("iris-accuracy", score)

# %% [markdown] slide="notes"
# Ask who got a perfect score, and on which rows. Then ask how much one test flower is worth: a
# thirtieth. A different seed moves the score by several flowers, which is why lesson 8
# cross-validates.

# %% [markdown]
# ## Beside scikit-learn
#
# `DecisionTreeClassifier` gets the same settings and the same training rows. Its `random_state`
# decides ties. `pd.DataFrame` makes a table from a dict of columns, to set the predictions side by
# side. On how many of the 30 test flowers do you expect the two trees to agree?

# %%
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

theirs = DecisionTreeClassifier(**settings, random_state=0).fit(X_train, y_train)
results = pd.DataFrame(
    {"true": y_test, "mine": mine.predict(X_test), "scikit-learn": theirs.predict(X_test)}
)
results.head(8)

# %% [markdown]
# Those are the first eight. Here is the count for all 30, and each tree's accuracy. scikit-learn's
# `score` method is its own version of your `accuracy`.

# %%
print("Same prediction:", sum(results["mine"] == results["scikit-learn"]), "of", len(results))
print(f"My accuracy:           {accuracy(y_test, mine.predict(X_test)):.3f}")
print(f"scikit-learn accuracy: {theirs.score(X_test, y_test):.3f}")

# %% [markdown]
# They agree on every flower. So where yours is wrong, scikit-learn's should be wrong in the same
# way. A mask picks out those rows.

# %%
results[results["mine"] != results["true"]]

# %% [markdown]
# Both trees confuse versicolor with virginica, once each way. That is no fault in your code. The two
# species overlap, and a tree knows only the training rows.

# %% [markdown] slide="notes"
# Agreement on every row is not guaranteed. Have students set the seed of the shuffle to 3 and run
# the lesson again: that tree has several tied splits, which the two programs may settle
# differently. Put the seed back to 2 afterwards, or exercise 9 will not pass.

# %% [markdown]
# ## Decision regions
#
# With only two features, we can ask a tree about every point of the plane and shade it by the
# answer. The patch that gets one label is a **decision region**.
#
# Here are three of your trees, grown on the petals of all 150 flowers. How many species can the
# first one predict?

# %%
petals = iris[["petal length", "petal width"]]
trees = {}
for depth in [1, 2, None]:
    trees[f"max_depth={depth}"] = MyTree(max_depth=depth).fit(petals.to_numpy(), y)
dt.plots.regions(trees, petals, y)

# %% [markdown]
# A stump has two leaves, so one species is never predicted. Every border is upright or level,
# because each question is about one feature. With no limit, the tree bends its border to take
# in a flower or two.

# %% [markdown]
# ### Exercise 10: watch it grow
#
# This is the course's tree on the same petals. It uses entropy, and it may settle the tie at the
# root differently from yours. Step through the splits, and watch each one cut a box in two.
#
# How many **more** flowers does the finished tree get right than the tree with two splits? Set
# `extra` to that number.

# %%
dt.widgets.watch_growth(petals, iris["species"])

# %% exercise="growth-extra-rows"
### BEGIN SOLUTION
extra = 5
### END SOLUTION
dt.check("growth-extra-rows", extra)

# %% [markdown]
# ## Key points
#
# - A tree is a root node. `grow` makes a leaf, or finds the best split and calls itself on each side.
# - A node is a leaf if it is pure, if nothing parts its rows, or if a limit says so. It predicts its
#   majority label.
# - To predict, follow a row from the root to a leaf. Each leaf is one box of the decision regions.
# - Report accuracy on test rows, which played no part in growing the tree.

# %% [markdown]
# ## Quiz

# %%
dt.quiz("depth-and-leaves")

# %%
dt.quiz("perfect-on-training-rows")

# %%
dt.quiz("min-samples-split-meaning")

# %%
dt.progress()

# %% [markdown]
# The next lesson fetches your classifier and tries it on 13 features.
#
# Next: [Lesson 7: The full tree on Wine](07-the-full-tree-on-wine.ipynb).
