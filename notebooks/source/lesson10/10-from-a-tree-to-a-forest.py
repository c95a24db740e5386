# %% [markdown]
# # Lesson 10: From a tree to a forest
#
# Two students each measure 59 wines and grow a tree. You hand both trees the same new wine. How
# often will they give different answers, and what can be done about it?
#
# You will be able to:
#
# - draw a bootstrap sample, and let many trees vote
# - write bagging and a random forest in a few lines each
# - measure how much steadier a forest is than one tree
# - make a tree predict a number
#
# Time: 50 minutes.

# %%
from collections import Counter

import numpy as np
import pandas as pd

import dtlearn as dt

# %%
wine = dt.load("wine")
X = wine.drop(columns="cultivar").to_numpy()
y = wine["cultivar"].to_numpy()
X.shape

# %% [markdown]
# ## Two trees, two answers
#
# Deal the 178 wines into three piles: one to test on, and one for each student.
#
# `default_rng(0)` makes a **random generator** from the seed 0. Its `permutation` shuffles the row
# numbers, and `np.array_split` cuts them into piles.

# %%
rng = np.random.default_rng(0)
test, first, second = np.array_split(rng.permutation(len(y)), 3)
len(test), len(first), len(second)

# %% [markdown]
# `X[first]` picks out the rows whose numbers are in `first`. Both students use the same program on
# the same three cultivars. Guess: on how many of the 60 test wines will their trees disagree?

# %%
one = dt.DecisionTree().fit(X[first], y[first]).predict(X[test])
other = dt.DecisionTree().fit(X[second], y[second]).predict(X[test])
print((one != other).sum(), "of", len(test))

# %% [markdown]
# For those wines, the answer depends on whose tree you ask. A tree is unsteady: as lesson 9 showed,
# one changed row can change it.
#
# Trees grown on different rows make different mistakes, though. If we had many trees, the right
# answers could outvote the wrong ones.

# %% [markdown] slide="notes"
# Collect guesses before running the cell. Then ask: which tree is the right one? Neither. Each is
# the best greedy tree for the rows that it happened to get.

# %% [markdown]
# ## Many tables from one
#
# Many trees need many tables, and we have one. So put its row numbers in a hat. Draw one, note it,
# *put it back*, and go on until you have as many rows as the table. That is a
# **bootstrap sample**.
#
# `rng.integers(10, size=10)` makes ten draws from the numbers 0 to 9. Will every number appear?

# %%
for _ in range(3):
    print(np.sort(rng.integers(10, size=10)))

# %% [markdown]
# Each sample repeats some rows and leaves others out, so each can grow a different tree.
#
# How often is a row left out? Take a table of 3 rows. One draw misses your row 2 times in 3. To be
# left out, it must be missed by all three draws, so the chances multiply:
#
# $$\frac{2}{3} \times \frac{2}{3} \times \frac{2}{3} = \left(\frac{2}{3}\right)^3$$

# %%
round((2 / 3) ** 3, 3)

# %% [markdown]
# ### Exercise 1: left out
#
# A table has 10 rows. What is the chance that a bootstrap sample leaves out row 0? Give a number
# between 0 and 1. Type the sum, or give three decimal places.

# %% exercise="bootstrap-left-out"
### BEGIN SOLUTION
chance = (9 / 10) ** 10
### END SOLUTION
dt.check("bootstrap-left-out", chance)

# %% [markdown]
# ### Exercise 2: write bootstrap
#
# Return one bootstrap sample as a pair: its features, then its labels. `X` and `y` are NumPy
# arrays. Draw with the `rng` that you are given, and keep each row with its own label.


# %% exercise="bootstrap-function"
def bootstrap(X, y, rng):
    ### BEGIN SOLUTION
    rows = rng.integers(len(y), size=len(y))
    return X[rows], y[rows]
    ### END SOLUTION


dt.check("bootstrap-function", bootstrap)

# %%
bootstrap = dt.use("bootstrap-function", bootstrap)

# %% [markdown]
# ## The vote
#
# Three trees have each labelled four wines. Read down each column: which label wins? Is any one
# tree in the majority on all four wines?
#
# | | Wine 0 | Wine 1 | Wine 2 | Wine 3 |
# |---|---|---|---|---|
# | Tree 0 | A | B | C | B |
# | Tree 1 | A | A | C | C |
# | Tree 2 | B | B | C | C |
#
# In Python that is one list for each tree. `zip(*lists)` reads down the columns.

# %%
predictions = [["A", "B", "C", "B"], ["A", "A", "C", "C"], ["B", "B", "C", "C"]]
list(zip(*predictions, strict=True))

# %% [markdown]
# `strict=True` only checks that the lists are equally long. To find a winner, `most_common(1)` gives
# a list that holds one pair: the commonest label and its count.

# %%
Counter(["A", "A", "B"]).most_common(1)

# %% [markdown]
# ### Exercise 3: write vote
#
# `predictions` holds one list of labels for each tree. Return a list with the winning label for
# each row. In a tie, any of the leaders will do.


# %% exercise="vote-function"
def vote(predictions):
    ### BEGIN SOLUTION
    return [Counter(votes).most_common(1)[0][0] for votes in zip(*predictions, strict=True)]
    ### END SOLUTION


dt.check("vote-function", vote)

# %%
vote = dt.use("vote-function", vote)

# %% [markdown]
# To predict with a list of trees, ask each tree and hold the vote.


# %%
def predict(trees, X):
    return np.array(vote([tree.predict(X) for tree in trees]))


# %% [markdown]
# ## Bagging
#
# Grow each tree on its own bootstrap sample, and let them vote. That is **bagging**, short for
# "bootstrap aggregating". The trees are not pruned: each may overfit its own sample, and the vote
# smooths that out.
#
# ### Exercise 4: write bag
#
# Return a list of `n_trees` fitted `dt.DecisionTree`s with no limits, each grown on a new sample
# from your `bootstrap`.


# %% exercise="bagging-function"
def bag(X, y, n_trees, rng):
    ### BEGIN SOLUTION
    trees = []
    for _ in range(n_trees):
        X_sample, y_sample = bootstrap(X, y, rng)
        trees.append(dt.DecisionTree().fit(X_sample, y_sample))
    return trees
    ### END SOLUTION


dt.check("bagging-function", bag)

# %%
bag = dt.use("bagging-function", bag)

# %% [markdown]
# A vote helps only if the trees make different mistakes. How different are ours? Grow 100, and
# count the features at their roots. Guess first: how many of the 13 features will appear?


# %%
def roots(trees):
    # A tree grown on an array calls its features "x0", "x1" and so on.
    names = {f"x{j}": name for j, name in enumerate(wine.columns)}
    return pd.Series([names[tree.root_.feature] for tree in trees]).value_counts()


# %%
bagged = bag(X, y, 100, np.random.default_rng(1))
dt.plots.bars(roots(bagged), "trees with this root")

# %% [markdown]
# A few strong features take most of the roots. Trees that start alike tend to be wrong about the
# same wines, and a vote cannot mend a mistake that most voters share.

# %% [markdown]
# ## A random forest
#
# So force the trees apart. At every node, let the tree choose among only a few features, drawn at
# random. Bagging with that one change is a **random forest**.
#
# `max_features="sqrt"` draws the square root of the number of features, rounded down: 3 of Wine's 13.
# `random_state` is the seed of those draws. Which two of these trees must have the same root?

# %%
for seed in [1, 2, 3, 1]:
    tree = dt.DecisionTree(max_features="sqrt", random_state=seed).fit(X, y)
    print("seed", seed, "starts with", roots([tree]).index[0])

# %% [markdown]
# The same seed makes the same draws, so each tree of a forest needs its own.
# `rng.integers(1_000_000)` gives a new one each time.
#
# ### Exercise 5: write forest
#
# Start from your `bag`. Give each tree `max_features="sqrt"` and its own `random_state`.


# %% exercise="forest-function"
def forest(X, y, n_trees, rng):
    ### BEGIN SOLUTION
    trees = []
    for _ in range(n_trees):
        X_sample, y_sample = bootstrap(X, y, rng)
        tree = dt.DecisionTree(max_features="sqrt", random_state=rng.integers(1_000_000))
        trees.append(tree.fit(X_sample, y_sample))
    return trees
    ### END SOLUTION


dt.check("forest-function", forest)

# %%
forest = dt.use("forest-function", forest)

# %% [markdown]
# Count the roots again, for a forest of 100. Will the strongest feature still come first so often?

# %%
trees = forest(X, y, 100, np.random.default_rng(1))
dt.plots.bars(roots(trees), "trees with this root")

# %% [markdown]
# More features now get a turn at the root, so some of these trees start with a poor question. We
# have made each voter worse on purpose, to make the voters differ. Does that pay?

# %% [markdown] slide="notes"
# Ask for a show of hands: can trees that are each worse add up to something better? Stress that the
# features are drawn again at every node. Many students think they are drawn once for each tree.

# %% [markdown]
# ## Is it steadier?
#
# Go back to the two students. `contest` deals the three piles, has both students grow their trees
# with `grow` (such as your `bag`), and compares their answers on the test pile. The mean of a True/False array is the
# share that is True.


# %%
def contest(grow, n_trees, seed):
    rng = np.random.default_rng(seed)
    test, first, second = np.array_split(rng.permutation(len(y)), 3)
    one = predict(grow(X[first], y[first], n_trees, rng), X[test])
    other = predict(grow(X[second], y[second], n_trees, rng), X[test])
    accuracy = np.mean([one == y[test], other == y[test]])
    return {"disagreement": np.mean(one != other), "accuracy": accuracy}


# %% [markdown]
# One deal could be lucky, so `contests` plays 20 and puts the results in a table, one deal a row.
# `single` enters one ordinary tree.


# %%
def contests(grow, n_trees):
    return pd.DataFrame([contest(grow, n_trees, seed) for seed in range(20)])


def single(X, y, n_trees, rng):
    return [dt.DecisionTree().fit(X, y)]


# %% [markdown]
# Before you run the next cell, rank one tree, bagging and the forest by how often you expect the
# students to disagree. It grows about 2,000 trees, so give it a moment.

# %%
results = {
    "one tree": contests(single, 1),
    "bagging": contests(bag, 25),
    "forest": contests(forest, 25),
}
means = pd.DataFrame({name: deals.mean() for name, deals in results.items()})
dt.plots.bars(means, "share of the test wines, mean of 20 deals")

# %% [markdown]
# Bagging cuts the disagreement, and the forest cuts it to less than half that of one tree. Accuracy
# rises in the same order.
#
# A mean can hide a few big wins among many losses, so count the deals too.

# %%
change = results["forest"] - results["one tree"]
print("The forest is steadier in", (change["disagreement"] < 0).sum(), "of 20 deals")
print("and more accurate in", (change["accuracy"] > 0).sum())

# %% [markdown]
# The forest wins all or nearly all of the deals. That is a result about Wine, not a law: on a table
# where one tree is already right, a forest has nothing to add.

# %% [markdown]
# ### How many trees?
#
# A deeper tree can overfit more. Can a bigger forest? And will a forest of one tree match an
# ordinary tree? Sketch the curve that you expect, then run the cell.

# %%
by_size = {n: contests(forest, n)["accuracy"].mean() for n in [1, 3, 5, 10]}
by_size[25] = means.loc["accuracy", "forest"]
curve = pd.DataFrame({"forest": by_size, "one ordinary tree": means.loc["accuracy", "one tree"]})
dt.plots.curves(curve, "trees in the forest")

# %% [markdown]
# Alone, a forest's tree is worse than an ordinary one. Together they pass it, and then the curve
# levels off. More trees take more time, but they do not overfit more: they only settle the vote.

# %% [markdown]
# ### What you give up
#
# Here are the regions of one tree and of a forest, on two of the features. Which could you write
# down as rules? (`lambda rows: ...` is a one-line function. It lets the plot ask the forest.)

# %%
pair = wine[["flavanoids", "color_intensity"]]
trees = forest(pair.to_numpy(), y, 25, np.random.default_rng(0))
models = {"one tree": dt.DecisionTree().fit(pair, y), "forest": lambda rows: predict(trees, rows)}
dt.plots.regions(models, pair, y)

# %% [markdown]
# The forest's borders have finer steps, because they are made from 25 trees' thresholds. No one
# path explains its answer. When you must give reasons, use a pruned tree. When only accuracy
# counts, try a forest: scikit-learn's is `RandomForestClassifier`.

# %% [markdown] slide="notes"
# A good place to stop if time is short: the rest of the lesson stands alone. scikit-learn's forest
# averages its trees' leaf probabilities. With pure leaves, that is the same as our vote.

# %% [markdown]
# ## Predicting a number
#
# A kiosk wants to know how many ice creams it will sell. The label is now a number, so this is
# regression. Where would you split these six days?

# %%
temperature = np.array([10, 14, 18, 22, 26, 30])
sold = np.array([2, 4, 10, 10, 14, 14])

# %% [markdown]
# Two things must change. A leaf predicts the mean of its labels, not the commonest. And entropy
# will not do, because to entropy 13 and 14 are as different as 2 and 14.
#
# Measure instead how far the labels lie from their mean, 9. Square each distance, so that none is
# negative, and take the mean of the squares:
#
# $$\frac{(2-9)^2 + (4-9)^2 + (10-9)^2 + (10-9)^2 + (14-9)^2 + (14-9)^2}{6} = \frac{126}{6} = 21$$

# %% [markdown]
# That is the **variance**. Like entropy, it is 0 when all the labels are the same. For $n$ labels
# $y_i$ with mean $\bar{y}$:
#
# $$\text{variance} = \frac{1}{n} \sum_i (y_i - \bar{y})^2$$


# %%
def variance(labels):
    return float(np.mean((labels - np.mean(labels)) ** 2))


variance(sold)

# %% [markdown]
# ### Exercise 6: a gain by hand
#
# Split the days at `temperature <= 16`. Work out the variance of `sold` in each branch on paper.
# Then find the gain as in lesson 3, with variance in place of entropy.

# %% exercise="variance-gain"
### BEGIN SOLUTION
left = ((2 - 3) ** 2 + (4 - 3) ** 2) / 2
right = (2 * (10 - 12) ** 2 + 2 * (14 - 12) ** 2) / 4
gain = 21 - (2 / 6 * left + 4 / 6 * right)
### END SOLUTION
dt.check("variance-gain", gain)

# %% [markdown]
# A tree with one split is a **stump**. To grow one, try every threshold and keep the best, as your
# `best_split` did. `np.unique` sorts the different values, and the thresholds lie midway between
# neighbours.


# %%
def midpoints(x):
    values = np.unique(x)
    return (values[:-1] + values[1:]) / 2


midpoints(temperature)

# %% [markdown]
# ### Exercise 7: write a regression stump
#
# `x` is one feature and `y` holds the labels, both as arrays of numbers. Find the threshold with
# the highest gain in variance. Return three numbers: that threshold, the left leaf's prediction and
# the right leaf's. `x` has at least two different values.


# %% exercise="regression-stump-function"
def stump(x, y):
    ### BEGIN SOLUTION
    def remainder(threshold):
        left, right = y[x <= threshold], y[x > threshold]
        return (len(left) * variance(left) + len(right) * variance(right)) / len(y)

    best = min(midpoints(x), key=remainder)
    return best, y[x <= best].mean(), y[x > best].mean()
    ### END SOLUTION


dt.check("regression-stump-function", stump)

# %%
stump = dt.use("regression-stump-function", stump)

# %% [markdown]
# Try it on Iris: predict a petal's width from its length. scikit-learn's `DecisionTreeRegressor`
# at depth 1 should give the same two predictions, for a short petal and a long one.

# %%
iris = dt.load("iris")
length, width = iris["petal length"].to_numpy(), iris["petal width"].to_numpy()
threshold, low, high = stump(length, width)
print(f"IF petal length <= {threshold:.2f} THEN {low:.3f} ELSE {high:.3f}")

# %%
from sklearn.tree import DecisionTreeRegressor

theirs = DecisionTreeRegressor(max_depth=1).fit(length.reshape(-1, 1), width)
theirs.predict([[1], [6]]).round(3)

# %% [markdown]
# They agree. (`reshape(-1, 1)` makes the lengths a table of one column.) What shape will the
# predictions make, drawn over the flowers? The next cell only draws, so you need not follow it.

# %%
from matplotlib.figure import Figure

axes = Figure((6.4, 3.6)).subplots()
axes.scatter(length, width, color="grey", s=14)
axes.plot([0, threshold, threshold, 9], [low, low, high, high], color="black")
axes.set(xlabel="petal length", ylabel="petal width")
dt.plots.figure(axes, "Petal width rises with length. The stump's prediction is a single step.")

# %% [markdown]
# One step. Split each side again, as in lesson 6, and you have a **regression tree**: a
# staircase. Past the longest petal it stays flat, however clear the trend. A forest of regression
# trees averages their predictions in place of a vote.
#
# `dt.RegressionTree` grows the whole staircase. Use it as you use `dt.DecisionTree`.

# %% [markdown] slide="notes"
# Ask what the stump predicts for a petal a metre long, then whether a deeper tree or a forest would
# do better. Neither can: every prediction is a mean of training labels.

# %% [markdown]
# ## Key points
#
# - A bootstrap sample draws as many rows as the table has, putting each back.
# - Bagging grows a tree on each sample and lets the trees vote.
# - A random forest also draws a few features at every node, so its trees share fewer mistakes.
# - On Wine, a forest is steadier and more accurate than one tree. You can no longer read it.
# - For regression, swap entropy for variance, and the commonest label for the mean.

# %% [markdown]
# ## Quiz

# %%
dt.quiz("forest-same-rows")

# %%
dt.quiz("forest-why-few-features")

# %%
dt.quiz("forest-more-trees")

# %%
dt.quiz("regression-beyond-the-data")

# %%
dt.progress()

# %% [markdown]
# Next: [Lesson 11: Your own data](11-your-own-data.ipynb).
