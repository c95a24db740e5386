# %% [markdown]
# # Lesson 7: The full tree on Wine
#
# Three kinds of grape were grown in one part of Italy. Can 13 chemical measurements tell which one
# a wine was made from? And if three programs each grow a tree to find out, do they grow the same one?
#
# You will be able to:
#
# - explain why two right programs can give different trees
# - draw a scikit-learn tree and save it as a PDF
# - read leaf probabilities, a confusion matrix and feature importances
# - say why libraries sort each column once and keep running counts
#
# Time: about 50 minutes.

# %% [markdown]
# ## Meet Wine
#
# Each row is a wine, and its label is the cultivar, or kind of grape. `.T` turns the table on its
# side, so that we can read three wines down the page. Could you pick the best feature by eye?

# %%
import numpy as np
import pandas as pd

import dtlearn as dt

wine = dt.load("wine")

# %%
wine.loc[[0, 70, 140]].T

# %% [markdown]
# With 13 features, that is a job for your classifier. `dt.use` fetches the one that passed its
# check in lesson 6, or lends you the course's.

# %%
MyTree = dt.use("classifier-class")

# %% [markdown]
# For now we use every wine, since we are comparing programs and not yet measuring accuracy.

# %%
features = wine.drop(columns="cultivar")
names = list(features.columns)
X, y = features.to_numpy(), wine["cultivar"].to_numpy()
X.shape

# %% [markdown]
# ## One table, three programs
#
# ### Exercise 1: grow it with your own code
#
# Set `mine` to a `MyTree` that uses **entropy** and has no limits, fitted to all 178 wines. As in
# lesson 6, you name the criterion in quotes.

# %% exercise="wine-own-tree"
### BEGIN SOLUTION
mine = MyTree(criterion="entropy").fit(X, y)
### END SOLUTION
dt.check("wine-own-tree", mine)

# %%
mine = dt.use("wine-own-tree", mine)

# %% [markdown]
# The other two are the course's `dt.DecisionTree` and scikit-learn's. `dt.DecisionTree` takes the
# table itself, so it knows the features by name.

# %%
from sklearn.tree import DecisionTreeClassifier

course = dt.DecisionTree(criterion="entropy").fit(features, y)
theirs = DecisionTreeClassifier(criterion="entropy", random_state=0).fit(X, y)

# %%
dt.draw(course)

# %% [markdown]
# That is the course's tree: seven questions and eight pure leaves. To compare the three, we list
# each tree's questions, root first and left before right. For yours, that is a short recursion.


# %%
def my_splits(node):
    if node.is_leaf():
        return []
    question = (names[node.feature], node.threshold)
    return [question] + my_splits(node.left) + my_splits(node.right)


# %% [markdown]
# The next cell does the same for the other two, and sets the lists side by side. You need not read
# its code. Do you expect the three lists to match?


# %%
def their_splits(tree):
    pairs = zip(tree.tree_.feature, tree.tree_.threshold, strict=True)
    return [(names[column], threshold) for column, threshold in pairs if column >= 0]


splits = {
    "mine": my_splits(mine.root),
    "dtlearn": [(n.feature, n.threshold) for n in course.root_.walk() if not n.is_leaf],
    "scikit-learn": their_splits(theirs),
}
pd.DataFrame(splits).map(lambda split: f"{split[0]} <= {split[1]:g}")

# %% [markdown]
# Five of the seven questions match, including flavanoids at 1.575 at the root. The trees part
# company on the lines numbered 2 and 5. Has one of the programs made a mistake?

# %% [markdown] slide="notes"
# Take a vote before going on. Students' own columns may differ from one another on lines 2 and 5,
# depending on whether their `best_split` keeps the first or the last of equal gains.

# %% [markdown]
# ## Why they differ
#
# Line 5 is a node that only four wines reach. `&` joins masks, keeping the rows where all are True.
# Here are those wines, with their first six features.

# %%
reach = (wine["flavanoids"] > 1.575) & (wine["proline"] <= 724.5) & (wine["alcohol"] > 13.175)
wine[reach][names[:6] + ["cultivar"]]

# %% [markdown]
# ### Exercise 2: find the perfect splits
#
# Which of these six features could part the `class_0` wine from the other three with one threshold?
# Set `perfect` to a list of all their names, as strings.

# %% exercise="wine-tied-features"
### BEGIN SOLUTION
perfect = ["alcohol", "malic_acid", "alcalinity_of_ash", "magnesium"]
### END SOLUTION
dt.check("wine-tied-features", perfect)

# %% [markdown]
# Every split that leaves two pure branches has the same gain, so this is a tie. So is line 2, where
# three features can each cut one wine off from 48 others.
#
# Your code keeps the first or last of the tied splits, and `dtlearn` takes the leftmost column.
# scikit-learn tries the columns in a random order. What should happen if we change its seed?

# %%
for seed in [0, 3, 4]:
    other = DecisionTreeClassifier(criterion="entropy", random_state=seed).fit(X, y)
    asked = [name for name, _ in their_splits(other)]
    print(f"seed {seed}: root {asked[0]}, line 2 {asked[2]}, line 5 {asked[5]}")

# %% [markdown]
# scikit-learn disagrees with itself, and only at the ties. Tied splits here part the training rows
# in the same way, so all these trees agree on the 178 wines. They may disagree on a new one.
#
# A second difference was hidden by our rounding. Here is the root's threshold in full.

# %%
for program, found in splits.items():
    print(f"{program:12} {found[0][1]:.12f}")

# %% [markdown]
# scikit-learn converts the features to **float32**, a form of number with about 7 significant
# digits. Python's floats have about 16. On Wine the lost digits move no row to another branch.
#
# It matters when values differ only after the seventh digit. Which tree can part these two rows?

# %%
X_close, y_close = np.array([[100_000_001.0], [100_000_002.0]]), np.array(["a", "b"])
print("mine:        ", *MyTree().fit(X_close, y_close).predict(X_close))
print("scikit-learn:", *DecisionTreeClassifier().fit(X_close, y_close).predict(X_close))

# %% [markdown]
# In float32 the two values are one number, so scikit-learn has nothing to split.
#
# Before you blame ties or digits, check the settings. `MyTree` and scikit-learn use Gini unless told
# otherwise, and `dt.DecisionTree` uses entropy. Does Gini choose flavanoids for the root too?

# %%
their_splits(DecisionTreeClassifier(criterion="gini", random_state=0).fit(X, y))[0][0]

# %% [markdown]
# No: on Wine, the criterion changes even the first question. That is not a tie, because the two
# trees are scoring their splits differently.

# %% [markdown]
# ## A picture to keep
#
# scikit-learn's `export_graphviz` describes a fitted tree in **DOT**, the text that Graphviz draws
# from. Here is the start of it. What would a reader make of `x[6]`?

# %%
from sklearn.tree import export_graphviz

print("\n".join(export_graphviz(theirs).splitlines()[:4]))

# %% [markdown]
# ### Exercise 3: export it with names
#
# The tree was fitted on arrays, so it knows only column numbers. Set `dot` to the DOT text of
# `theirs`, giving `export_graphviz` two more arguments by name: `feature_names=` and
# `class_names=`.
#
# The class names must be in the tree's own order, which it keeps in `theirs.classes_`.

# %% exercise="wine-export"
### BEGIN SOLUTION
dot = export_graphviz(theirs, feature_names=names, class_names=theirs.classes_)
### END SOLUTION
dt.check("wine-export", dot)

# %%
dot = dt.use("wine-export", dot)

# %%
picture = dt.draw(dot)
picture

# %% [markdown]
# In each box, `samples` is the number of training rows, `value` is their count in each class, and
# `class` is the majority. Only the root's branches are marked, but True always goes left.

# %% [markdown]
# ### Exercise 4: save `wine.pdf`
#
# A picture has a `save` method, which takes a file name and chooses the format from its ending. Set
# `file_name` to `"wine.pdf"`, and on the next line save `picture` under that name.

# %% exercise="wine-pdf"
### BEGIN SOLUTION
file_name = "wine.pdf"
### END SOLUTION
### BEGIN SOLUTION
picture.save(file_name)
### END SOLUTION
dt.check("wine-pdf", file_name)

# %% [markdown]
# ## How sure is a leaf?
#
# Now we hold back test rows, and limit the depth to 2. The tree is small enough to read at a
# glance, and some of its leaves are mixed.

# %%
from sklearn.model_selection import train_test_split

X_train, X_test, y_train, y_test = train_test_split(features, y, test_size=0.2, random_state=2)
small = dt.DecisionTree(criterion="entropy", max_depth=2).fit(X_train, y_train)

# %%
dt.draw(small)

# %% [markdown]
# A leaf can give more than a label. The proportion of its training rows in each class is its
# **probability** for that class. A leaf with counts of 1, 3 and 0 gives $\frac{1}{4}$,
# $\frac{3}{4}$ and 0.

# %% [markdown]
# ### Exercise 5: a probability, by hand
#
# A new wine has flavanoids 2, colour intensity 3 and proline 900. Follow it down the picture, and
# set `probability` to the tree's probability that it is `class_1`.

# %% exercise="wine-leaf-probability"
### BEGIN SOLUTION
probability = 4 / (40 + 4 + 0)
### END SOLUTION
dt.check("wine-leaf-probability", probability)

# %% [markdown]
# `predict_proba` does this for every row, with one column a class. Here are the first five test
# wines. Why do some of them have exactly the same numbers?

# %%
chances = pd.DataFrame(small.predict_proba(X_test), X_test.index, small.classes_)
chances.head().round(2)

# %% [markdown]
# They reached the same leaf, and a tree cannot tell such rows apart. Be wary of a probability of 1,
# too. One pure leaf of this tree rests on only four wines.

# %% [markdown]
# ## Which wines does it get wrong?
#
# Accuracy gives one number for all the classes. A **confusion matrix** counts the test rows by true
# label, down the side, and predicted label, along the bottom. Right answers lie on the diagonal.

# %%
predicted = small.predict(X_test)
print(f"Accuracy: {small.score(X_test, y_test):.3f}")
dt.plots.confusion(y_test, predicted)

# %% [markdown]
# ### Exercise 6: read the matrix
#
# An accuracy of 0.861 sounds fair, but suppose that you grow `class_2`. Of the test wines that truly
# are `class_2`, what proportion does the tree get right? Set `found` to it.

# %% exercise="wine-confusion"
### BEGIN SOLUTION
found = 5 / (0 + 4 + 5)
### END SOLUTION
dt.check("wine-confusion", found)

# %% [markdown]
# A tree can say why it went wrong. Take the first `class_2` wine that it missed: `iloc[0]` picks a
# table's first row. `dt.explain` lists the questions on its path. Which one sent it astray?

# %%
missed = X_test[(y_test == "class_2") & (predicted != y_test)].iloc[0]
dt.explain(small, missed)

# %%
dt.draw(small, row=missed)

# %% [markdown]
# It was lost at the root. Its flavanoids are a little over 1.235, and only two `class_2` training
# wines went that way, so no leaf on that side predicts `class_2`.
#
# The tree grown on all 178 wines put that threshold at 1.575. Holding back a fifth of the rows was
# enough to move it.

# %% [markdown] slide="notes"
# The tree was confident about this wine and wrong. Ask what the leaf's probability is a proportion
# of: training rows in a box, however near the edge of the box the new wine lies.

# %% [markdown]
# ## Which features mattered?
#
# Give each split a credit: its gain, times the number of rows that it splits. A feature's
# **importance** is the credit of its splits, as a share of the credit of all the splits. Below,
# `walk` visits each node of the small tree. In the course's nodes, `is_leaf` takes no brackets.
#
# $$\text{credit} = \text{rows} \times \text{gain} \qquad \text{importance} = \frac{\text{total credit of this feature's splits}}{\text{total credit of all splits}}$$

# %%
for node in small.root_.walk():
    if not node.is_leaf:
        print(f"{node.feature:15} {node.size:3} rows, gain {node.gain:.3f}")

# %% [markdown]
# ### Exercise 7: an importance, by hand
#
# Use those three lines to set `importance` to the importance of `color_intensity`.

# %% exercise="wine-importance"
### BEGIN SOLUTION
importance = 41 * 0.461 / (142 * 0.636 + 41 * 0.461 + 101 * 0.713)
### END SOLUTION
dt.check("wine-importance", importance)

# %% [markdown]
# A fitted tree keeps these in `feature_importances_`, one for each column. What do you expect for
# the ten features that it never asks about?

# %%
importances = pd.Series(small.feature_importances_, names)
dt.plots.bars(importances.sort_values(ascending=False, kind="stable"), "importance")

# %% [markdown]
# They get 0, and yet they need not be useless. Take the top feature away and grow the tree again:
# does its accuracy collapse?

# %%
rest = [name for name in names if name != "flavanoids"]
again = dt.DecisionTree(criterion="entropy", max_depth=2).fit(X_train[rest], y_train)
print("Asks about:", [node.feature for node in again.root_.walk() if not node.is_leaf])
print(f"Accuracy: {again.score(X_test[rest], y_test):.3f}")

# %% [markdown]
# It does not, and a feature that scored 0 now has a split of its own. Importance says what this one
# tree used. It does not say what a tree needs, or what causes the label.

# %% [markdown]
# ## Why libraries are faster
#
# At each threshold, your `best_split` counts every label afresh. To measure that, we give it an
# impurity that notes how many labels it is handed. Guess the total for the root of Wine.

# %%
best_split = dt.use("best-split-function")

# %%
sizes = []


def noting_entropy(labels):
    sizes.append(len(labels))
    return dt.entropy(labels)


best_split(X, y, noting_entropy)
print(f"{sum(sizes):,} labels counted, to choose one split of {len(y)} rows")

# %% [markdown]
# Nearly all of that is repeated work. Sort the rows by one feature, and each step to the next
# threshold moves only the next row or so from right to left. The counts hardly change.
#
# | Next label in sorted order | a | b | a | a | b |
# |---|---|---|---|---|---|
# | Rows of a on the left so far | 1 | 1 | 2 | 3 | 3 |

# %% [markdown]
# ### Exercise 8: write the running count
#
# Return a list like the table's second line: for each place in `labels`, how many labels up to and
# including it equal `wanted`. Look at each label only once.


# %% exercise="running-count"
def running_count(labels, wanted):
    ### BEGIN SOLUTION
    counts, so_far = [], 0
    for label in labels:
        if label == wanted:
            so_far += 1
        counts.append(so_far)
    return counts
    ### END SOLUTION


dt.check("running-count", running_count)

# %%
running_count = dt.use("running-count", running_count)

# %% [markdown]
# One running count a class gives the left branch at every threshold. The right branch is the total
# less the left. Here are the wines in order of flavanoids, around the root's threshold.

# %%
ordered = wine.sort_values(["flavanoids", "cultivar"])
left = {c: running_count(list(ordered["cultivar"]), c) for c in course.classes_}
pd.DataFrame(left, index=ordered["flavanoids"]).iloc[59:64]

# %% [markdown]
# The last line before the threshold of 1.575 reads 0, 14 and 48. That is the root's left child in
# this lesson's first tree, and counts are all that entropy needs.

# %% [markdown]
# Now compare the work on one column of $n$ different values. Recounting reads all $n$ labels at each
# of $n - 1$ thresholds. Sorting takes about $n \log_2 n$ steps, and three running counts take $3n$.

# %%
for n in [178, 10_000, 1_000_000]:
    recount, sweep = n * (n - 1), n * np.log2(n) + 3 * n
    print(f"{n:>9,} rows: recount {recount:>15,}   sort and count {sweep:>10,.0f}")

# %% [markdown]
# From 10,000 rows to a million, a hundred times the rows means ten thousand times the recounting,
# but only about 140 times the sorting and counting. Both find the same split.
#
# Libraries keep running counts for this reason. `dtlearn` also sorts each column at the root and
# seldom again, because rows picked from a sorted list are still in order.

# %% [markdown] slide="notes"
# Act it out. Line up ten students by height, each holding a red or a blue card, and move a divider
# along the line. Nobody recounts: they add one on the left and take one from the right.

# %% [markdown]
# ## Key points
#
# - With the same settings, right programs differ only where splits tie, or where float32 drops
#   digits. Small nodes tie often.
# - `export_graphviz` gives DOT text. Pass it the names, draw it, and `save` the picture.
# - A leaf's probabilities are the proportions of its training rows.
# - A confusion matrix shows which classes are mistaken for which.
# - Importance is a feature's share of one tree's gain, weighted by rows.
# - Sorting and running counts score every threshold without recounting.

# %% [markdown]
# ## Quiz

# %%
dt.quiz("wine-trees-differ")

# %%
dt.quiz("wine-importance-meaning")

# %%
dt.quiz("wine-pure-leaf")

# %%
dt.quiz("wine-sorting-once")

# %%
dt.progress()

# %% [markdown]
# The full Wine tree spent whole questions on single wines. Was that wise?
#
# Next: [Lesson 8: Overfitting and pruning](08-overfitting-and-pruning.ipynb).
