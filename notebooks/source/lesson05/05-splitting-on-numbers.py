# %% [markdown]
# # Lesson 5: Splitting on numbers
#
# Wind was Weak or Strong, so it gave two branches. A petal can be any length at all. What should a
# tree ask about it?
#
# You will be able to:
#
# - pick out rows and columns with NumPy
# - list the thresholds worth trying, and work out the gain of one by hand
# - measure a mix of classes with Gini impurity
# - write `best_split`, which finds the best question in any table of numbers
#
# Time: about 50 minutes.

# %% [markdown]
# ## Meet Iris
#
# Each of the 150 rows is an iris flower. The features are the sizes of its petals and its sepals
# (the outer petals), in centimetres. The label is the species. Here is one flower of each.

# %%
import dtlearn as dt

iris = dt.load("iris")
iris.loc[[0, 50, 100]]

# %% [markdown]
# Suppose you may draw one straight line on the next picture, either upright or level, to part the
# species. Where would you put it?

# %%
dt.plots.scatter(iris[["petal length", "petal width"]], iris["species"])

# %% [markdown]
# Keep your line in mind: by the end your code will choose one too.
#
# ID3 would give each petal length a branch of its own. `nunique` counts the different values in a
# column, so it says how many branches that is.

# %%
iris["petal length"].nunique()

# %% [markdown] given="4.5"
# That is three or four flowers a branch on average, and no branch at all for a new length.
#
# So we ask a yes/no question, such as "is the petal length at most 4.5?" The number in the question
# is its **threshold**. Rows with `value <= threshold` take the left branch. The rest go right.

# %% [markdown] slide="notes"
# Take two or three lines from the room and leave them on the board. Some will be upright and some
# level, and the tie at the end of the lesson shows that both groups were right.

# %% [markdown]
# ## A little NumPy
#
# We will work on seven flowers, few enough to do by hand.

# %%
few = iris.loc[[50, 101, 57, 106, 100, 53, 56]]
few

# %% [markdown]
# NumPy is Python's library for tables of numbers, which it calls **arrays**. `to_numpy` turns a
# pandas table into one. As in lesson 1, `X` holds the features and `y` the labels.

# %%
import numpy as np

X_few = few.drop(columns="species").to_numpy()
y_few = few["species"].to_numpy()
X_few

# %% [markdown]
# The names have gone, so a feature is now a column number, counted from 0. `X_few.shape` is the
# pair (rows, columns). `X_few[0]` is the first row, and `X_few[:, 2]` means "every row, column 2".
# Which feature is that?

# %%
lengths = X_few[:, 2]
lengths

# %% [markdown]
# Those are the petal lengths. Compare an array with a number, and NumPy answers for every row at
# once. The array of True and False that comes back is a **mask**.

# %%
mask = lengths > 5
mask

# %% [markdown]
# A mask in square brackets keeps the rows where it is True, in any array with that many rows. `~`
# turns a mask round. Say what each line will print, then run the cell.

# %%
print(lengths[mask])
print(lengths[~mask])
print(y_few[mask])

# %% [markdown] given="4.5"
# ### Exercise 1: take the left branch
#
# Split the seven flowers on petal length, at a threshold of 4.5. Make a new mask, and use it to set
# `left_labels` to the labels of the flowers that go left.

# %% exercise="left-labels"
### BEGIN SOLUTION
left_labels = y_few[lengths <= 4.5]
### END SOLUTION
dt.check("left-labels", left_labels)

# %% [markdown]
# ## Which thresholds are worth trying?
#
# There is no end of numbers to try. But look at the different lengths in order. `np.unique` sorts
# an array and drops its repeats.

# %%
np.unique(lengths)

# %% [markdown] given="3.4 3.9"
# No flower lies between 3.3 and 4.0. Thresholds of 3.4 and 3.9 send the same flowers left, so one
# try is enough for the whole gap.
#
# We take the **midpoint**, halfway across: $(3.3 + 4.0) / 2 = 3.65$. A new flower that falls in
# the gap then goes the same way as its nearer neighbour.

# %% [markdown]
# ### Exercise 2: the thresholds, by hand
#
# Set `thresholds` to a list of all the thresholds worth trying on these seven petal lengths,
# starting with 3.65.

# %% exercise="midpoints-by-hand"
### BEGIN SOLUTION
thresholds = [3.65, 4.25, 4.6, 4.9, 5.55]
### END SOLUTION
dt.check("midpoints-by-hand", thresholds)

# %% [markdown]
# ## Gini impurity
#
# To choose among thresholds we need to measure how mixed some labels are, which is called their
# **impurity**. Entropy is one measure. Here is another, with no logarithms.
#
# Draw one of the seven flowers at random, put it back, and draw again. What is the chance that the
# two species differ?

# %% [markdown]
# Four are versicolor, so you draw versicolor twice with chance $\frac{4}{7} \times \frac{4}{7}$.
# You draw virginica twice with chance $\frac{3}{7} \times \frac{3}{7}$. In every other case the
# two differ.

# %%
gini_before = 1 - (4 / 7) ** 2 - (3 / 7) ** 2
round(gini_before, 3)

# %% [markdown]
# They differ about half the time. That chance is the **Gini impurity**. If $p_1, p_2, \dots$ are
# the proportions of the classes, then
#
# $$\text{Gini} = 1 - (p_1^2 + p_2^2 + \dots)$$
#
# Move the sliders. Make the rows pure, then make them as mixed as you can. Do entropy and Gini
# agree about which mix is which?

# %%
dt.widgets.mix_classes(3)

# %% [markdown]
# ### Exercise 3: as mixed as can be
#
# Use the sliders to find the highest Gini impurity that three classes can have. Set `highest` to
# it, to three decimal places.

# %% exercise="gini-highest"
### BEGIN SOLUTION
highest = 0.667
### END SOLUTION
dt.check("gini-highest", highest)

# %% [markdown]
# ### Exercise 4: write `gini`
#
# Return the Gini impurity of `labels`, which may be a list or an array, with any number of classes.
# `Counter(labels).values()` gives the count of each class.

# %% exercise="gini-function"
from collections import Counter


def gini(labels):
    ### BEGIN SOLUTION
    counts = Counter(labels).values()
    return 1 - sum((count / len(labels)) ** 2 for count in counts)
    ### END SOLUTION


dt.check("gini-function", gini)

# %%
gini = dt.use("gini-function", gini)

# %% [markdown] slide="notes"
# Students ask which impurity is better. They usually choose the same or a similar split. Gini is
# scikit-learn's default, and lesson 7 has a table on which the two pick different roots.

# %% [markdown]
# ## The gain of a threshold
#
# Gain works as it did in lesson 3: the impurity before the split, less the remainder. Here is the
# sum for petal length at 4.25, as you would write it on paper.

# %%
dt.working(few[["petal length"]], y_few, "petal length", criterion="gini", threshold=4.25)

# %% [markdown]
# The left branch is pure, but it holds only two flowers. The other five are about as mixed as
# before, so the gain is a modest 0.147.

# %% [markdown]
# ### Exercise 5: one threshold, by hand
#
# Now try 4.9. Count each species on each side, and set `gain` to the Gini gain of that split. You
# already have `gini_before`. To help you count, `sort_values` lists the flowers in order.

# %%
few[["petal length", "species"]].sort_values(["petal length", "species"])

# %% exercise="threshold-gain"
### BEGIN SOLUTION
gini_left = 1 - (4 / 5) ** 2 - (1 / 5) ** 2
gini_right = 1 - (2 / 2) ** 2
gain = gini_before - (5 / 7 * gini_left + 2 / 7 * gini_right)
### END SOLUTION
dt.check("threshold-gain", gain)

# %% [markdown]
# ## Gain against threshold
#
# Do that sum at every midpoint and you can plot it. Here is sepal width, for all 150 flowers. The
# strip at the bottom shows where each species lies. Where do you expect the gain to be lowest?

# %%
dt.plots.gain_curve(iris["sepal width"], iris["species"], criterion="gini")

# %% [markdown]
# The best threshold is 3.35, with a gain of only 0.127: the species overlap along most of the strip.
# The gain falls away at both ends, where one branch gets hardly any rows.

# %% [markdown]
# ### Exercise 6: drag the threshold
#
# Move the threshold along **sepal length** and watch the counts on each side. Set `best_threshold`
# to the threshold with the highest gain. Is either branch pure there?

# %%
features = iris.drop(columns="species")

# %%
dt.widgets.drag_threshold(features, iris["species"], "sepal length", criterion="gini")

# %% exercise="drag-best-threshold"
### BEGIN SOLUTION
best_threshold = 5.45
### END SOLUTION
dt.check("drag-best-threshold", best_threshold)

# %% [markdown]
# ## Let the code search
#
# You have done three things by hand: listed the midpoints, scored one, and kept the best. Each
# becomes a short function.
#
# The first needs each value beside the next. `[:-1]` is all but the last item, and `[1:]` is all
# but the first. Arithmetic on two arrays works item by item.

# %%
steps = np.array([10, 20, 50])
print(steps[:-1], steps[1:])
print(steps[1:] - steps[:-1])

# %% [markdown]
# ### Exercise 7: write `midpoints`
#
# `values` is one column, in any order and perhaps with repeats. Return its midpoints from lowest to
# highest, as an array or a list. A column that holds only one value has none.


# %% exercise="midpoints-function"
def midpoints(values):
    ### BEGIN SOLUTION
    distinct = np.unique(values)
    return (distinct[:-1] + distinct[1:]) / 2
    ### END SOLUTION


dt.check("midpoints-function", midpoints)

# %%
midpoints = dt.use("midpoints-function", midpoints)

# %% [markdown]
# ### Exercise 8: write `split_gain`
#
# Return the gain of splitting at `threshold`. `values` and `labels` are arrays. The argument
# `impurity` is a function, such as `gini` or `entropy`: call it as `impurity(labels)`. With $I$ for
# impurity and $n$ for a number of rows,
#
# $$\text{gain} = I(\text{all}) - \left(\frac{n_\text{left}}{n} I(\text{left}) + \frac{n_\text{right}}{n} I(\text{right})\right)$$


# %% exercise="split-gain-function"
def split_gain(values, labels, threshold, impurity):
    ### BEGIN SOLUTION
    goes_left = values <= threshold
    left, right = labels[goes_left], labels[~goes_left]
    remainder = (len(left) * impurity(left) + len(right) * impurity(right)) / len(labels)
    return impurity(labels) - remainder
    ### END SOLUTION


dt.check("split-gain-function", split_gain)

# %%
split_gain = dt.use("split-gain-function", split_gain)

# %% [markdown]
# Together the two functions score every threshold on the seven flowers. Look for your own sum among
# them. Which threshold would a tree choose?

# %%
for threshold in midpoints(lengths):
    print(f"{threshold:.2f} gains {split_gain(lengths, y_few, threshold, gini):.3f}")

# %% [markdown]
# The gain rises, drops almost to nothing, and rises again. So a search cannot stop at the first
# peak: it has to try every midpoint.

# %% [markdown]
# ### Exercise 9: write `best_split`
#
# Try every midpoint of every column number in `columns`. Return the pair `(column, threshold)` with
# the highest gain. If several tie, any of them will do.
#
# - A gain of 0 still counts: a second split may finish what the first began.
# - If none of these columns has a midpoint, return `None`.
#
# The next lesson uses `columns` to offer only some features.


# %% exercise="best-split-function"
def best_split(X, y, impurity=gini, columns=None):
    if columns is None:
        columns = range(X.shape[1])
    ### BEGIN SOLUTION
    best, best_gain = None, -1
    for column in columns:
        for threshold in midpoints(X[:, column]):
            gain = split_gain(X[:, column], y, threshold, impurity)
            if gain > best_gain:
                best, best_gain = (column, threshold), gain
    return best
    ### END SOLUTION


dt.check("best-split-function", best_split)

# %%
best_split = dt.use("best-split-function", best_split)

# %% [markdown] slide="notes"
# The usual fault is to start `best_gain` at 0, which refuses a split that gains nothing. Draw four
# points in a chequered square: no first split gains anything, yet two levels get all four right.

# %% [markdown]
# ## The root of the Iris tree
#
# Now ask for the best first question about all 150 flowers. Will it be the line that you drew at
# the start?

# %%
X, y = features.to_numpy(), iris["species"].to_numpy()
column, threshold = best_split(X, y)
print(f"{features.columns[column]} <= {threshold:.2f}")

# %% [markdown]
# It asks about the petals. How far behind is the runner-up? Offer the columns one at a time to see
# the best that each can do. `enumerate` gives each name with its number.

# %%
for column, name in enumerate(features.columns):
    threshold = best_split(X, y, columns=[column])[1]
    gain = split_gain(X[:, column], y, threshold, gini)
    print(f"{name:12} <= {threshold:.2f} gains {gain:.3f}")

# %% [markdown]
# It is a **tie**: petal length at 2.45 and petal width at 0.8 both gain 0.333. Is that chance? Count
# the labels that each one sends left.

# %%
print(Counter(y[X[:, 2] <= 2.45]))
print(Counter(y[X[:, 3] <= 0.8]))

# %% [markdown]
# Both send all 50 setosa left, and nothing else. The same rows give the same gain, so the upright
# line and the level line are equally good.
#
# A program has to pick one. Yours keeps the first if it compares gains with `>`, and the last with
# `>=`. Two right programs can therefore grow different trees from one table.

# %% [markdown] slide="notes"
# Ask for a flower that the two roots would send different ways: a petal 2 cm long and 1 cm wide.
# There is none in the table, so the data cannot say which root is better.

# %% [markdown]
# ## Key points
#
# - A split on a number has two branches. Rows with `value <= threshold` go left.
# - Only the gaps between neighbouring values matter, and we try the midpoint of each.
# - Gini impurity is the chance that two rows drawn at random have different labels. Like entropy,
#   it is 0 for pure rows and highest for an even mix.
# - The best split has the highest gain over all columns and thresholds. Several may tie.

# %% [markdown]
# ## Quiz

# %%
dt.quiz("threshold-units")

# %%
dt.quiz("threshold-reuse")

# %%
dt.quiz("threshold-zero-gain")

# %%
dt.quiz("threshold-tie")

# %%
dt.progress()

# %% [markdown]
# One good split is not yet a tree. The next lesson builds one from the functions that you wrote here.
#
# Next: [Lesson 6: The full tree on Iris](06-the-full-tree-on-iris.ipynb).
