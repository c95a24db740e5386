# %% [markdown]
# # Lesson 8: Overfitting and pruning
#
# A tree can get every training row right. Why might it predict better with most of its leaves cut
# off, and how do you know where to stop cutting?
#
# You will be able to:
#
# - spot a tree that has learnt noise, and limit its growth
# - compare settings by cross-validation
# - work one pruning step by hand
# - choose how hard to prune, and report an honest score
#
# Time: about 50 minutes.

# %% [markdown]
# ## Noisy rows
#
# We make up the data, so that we know the truth. scikit-learn's `make_moons` lays two classes along
# two crescents. Here they are with nothing to blur them. The same `seed` gives the same rows.

# %%
import numpy as np
import pandas as pd
from sklearn.datasets import make_moons

import dtlearn as dt


def make_rows(n_rows, seed, noise=0.35):
    points, classes = make_moons(n_rows, noise=noise, random_state=seed)
    X = pd.DataFrame(points, columns=["across", "up"]).round(2)
    return X, pd.Series(classes).map({0: "A", 1: "B"})


# %%
X, y = make_rows(100, seed=0, noise=0)
dt.plots.scatter(X, y)

# %% [markdown]
# Real data is never so tidy, so from now on every point gets a random nudge. That is **noise**:
# chance that no feature explains. Before looking at them, we deal 800 noisy rows into three piles.
#
# | Pile | Rows | Its job |
# |---|---|---|
# | Training | 200 | Grow trees |
# | **Validation** | 200 | Compare trees and choose one |
# | Test | 400 | Score the chosen tree, once |
#
# The first two together are our **practice rows**, to use as often as we like.

# %%
from sklearn.model_selection import train_test_split

X, y = make_rows(800, seed=42)
X_practice, X_test, y_practice, y_test = train_test_split(X, y, test_size=400, random_state=0)
X_train, X_valid, y_train, y_valid = train_test_split(
    X_practice, y_practice, test_size=200, random_state=0
)
dt.plots.scatter(X_train, y_train)

# %% [markdown]
# The crescents now overlap, so some rows sit deep among the other class. Picture the boundary that you
# would draw. Then run the cell to see what a tree with no limits draws.

# %%
full = dt.DecisionTree().fit(X_train, y_train)
print(full.get_n_leaves(), "leaves, training accuracy", full.score(X_train, y_train))
dt.plots.regions(full, X_train, y_train)

# %% [markdown]
# Every training row is right. To manage that, the tree has built thin strips and small boxes round
# single stray rows. A new row that lands in one gets the stray's label.
#
# ### Exercise 1: rows it has not seen
#
# Guess how well `full` will do on the validation rows. Then use its `score` method to set
# `accuracy` to the real figure.

# %% exercise="validation-accuracy"
### BEGIN SOLUTION
accuracy = full.score(X_valid, y_valid)
### END SOLUTION
dt.check("validation-accuracy", accuracy)

# %% [markdown]
# Learning the noise along with the pattern is called **overfitting**. The opposite fault, a tree
# too small to hold the pattern, is **underfitting**.
#
# ## How deep is deep enough?
#
# The slider sets `max_depth`. Start at the right and move it left one step at a time. Watch the
# strips vanish, and watch what each of the two accuracies does.

# %%
dt.widgets.prune(X_train, y_train, X_valid, y_valid, by="depth")

# %% [markdown]
# ### Exercise 2: choose a depth
#
# Going by the widget, which `max_depth` would you expect to do best on new rows? Set `depth` to
# that whole number.

# %% exercise="choose-depth"
### BEGIN SOLUTION
depth = 2
### END SOLUTION
dt.check("choose-depth", depth)

# %% [markdown]
# Was that shape an accident of these rows? The next cell repeats the experiment on 20 new data
# sets. `groupby("depth").mean()` averages the 20 results for each depth.

# %%
results = []
for seed in range(20):
    old, new = make_rows(200, seed), make_rows(200, seed + 100)  # each is a pair, (X, y)
    for limit in range(1, 13):
        tree = dt.DecisionTree(max_depth=limit).fit(*old)  # the * unpacks the pair
        results.append([limit, tree.score(*old), tree.score(*new)])

results = pd.DataFrame(results, columns=["depth", "training rows", "new rows"])
dt.plots.curves(results.groupby("depth").mean(), title="Mean of 20 data sets")

# %% [markdown]
# The two lines part. Training accuracy climbs all the way, so it always votes for the biggest tree.
# Accuracy on new rows rises while the splits find the crescents, then sags a little as they chase
# noise. Is its peak at the depth that you chose? One validation pile places it only roughly.

# %% [markdown] slide="notes"
# Cover the lower line and ask which depth the students would choose. Then uncover it. The upper line
# is all that a tree can see while it grows.

# %% [markdown]
# ## Four ways to stop early
#
# Stopping growth with a limit is called **pre-pruning**.
#
# | Limit | A node stays a leaf if |
# |---|---|
# | `max_depth` | it is already that deep (the root has depth 0) |
# | `min_samples_split` | it has fewer rows than that |
# | `min_samples_leaf` | every split would leave a branch with fewer rows than that |
# | `min_impurity_decrease` | its best gain, times its share of all training rows, is less than that |
#
# `min_samples_leaf` forbids splits one by one, and the node takes the best that is left.
#
# Run the cell, then change each limit. Can you make each tree underfit?

# %%
for tree in [
    dt.DecisionTree(),
    dt.DecisionTree(max_depth=5),
    dt.DecisionTree(min_samples_split=40),
    dt.DecisionTree(min_samples_leaf=10),
    dt.DecisionTree(min_impurity_decrease=0.03),
]:
    leaves = tree.fit(X_train, y_train).get_n_leaves()
    print(f"{leaves:2} leaves, validation accuracy {tree.score(X_valid, y_valid):.3f}: {tree}")

# %% [markdown] given="0.3"
# With the values as they came, each limit gives a smaller tree that beats the full one. On other
# noisy rows these limits help on average, but not every time.
#
# ### Exercise 3: which limits forbid this split?
#
# A tree is growing on 200 rows. A node at depth 3 holds 12 of them. Its best split has a gain of
# 0.3, and sends 9 rows left and 3 right. Take each limit below on its own, and list the letters of
# those that forbid this split, as in `["a", "b"]`.

# %% exercise="limits-that-forbid"
# a: max_depth=4            c: min_samples_leaf=5
# b: min_samples_split=12   d: min_impurity_decrease=0.02
### BEGIN SOLUTION
letters = ["c", "d"]
### END SOLUTION
dt.check("limits-that-forbid", letters)

# %% [markdown]
# ## The winner is partly lucky
#
# Why keep test rows, when we have validation rows? Try labels that are coin tosses, on which no
# tree can really beat 50%. We grow ten depths on 100 rows, choose the best on the next 40, and score
# that winner on the rest. What do you expect its two scores to be?

# %%
scores = []
for seed in range(20):
    points, _ = make_rows(500, seed)
    coins = np.random.default_rng(seed).choice(["A", "B"], 500)  # 500 random labels
    trees = [dt.DecisionTree(max_depth=d).fit(points[:100], coins[:100]) for d in range(1, 11)]
    valid = [tree.score(points[100:140], coins[100:140]) for tree in trees]
    winner = trees[valid.index(max(valid))]
    scores.append([max(valid), winner.score(points[140:], coins[140:])])

means = pd.DataFrame(scores, columns=["rows that chose it", "rows that had no say"]).mean()
dt.plots.bars(means, "accuracy of the winner, mean of 20 tries")

# %% [markdown]
# On average, the winner seems to beat a coin on the rows that chose it. On other rows its edge
# is gone. Choosing the highest score also chooses good luck, so **rows that guide a choice cannot
# give an honest score**. That is why the test rows are still shut away.

# %% [markdown] slide="notes"
# Have everyone toss a coin ten times, and crown whoever has most heads. Ask what they expect
# of the champion's next ten tosses. Tuning on the test rows reports the first ten.

# %% [markdown]
# ## Cross-validation
#
# Luck can also make us choose badly. It counts for less if every practice row takes a turn at
# validation. **Cross-validation** cuts the rows into parts called **folds**. For each fold, it grows
# a tree on all the other folds and scores it on that one. Then it averages the scores.
#
# `np.repeat` gives each practice row a fold number, in blocks. That is fair only because the rows
# are already shuffled. Here is fold 0's turn; `~` turns a mask round.

# %%
folds = np.repeat([0, 1, 2, 3, 4], 80)  # 80 zeros, then 80 ones, and so on
held_out = folds == 0

tree = dt.DecisionTree(max_depth=5).fit(X_practice[~held_out], y_practice[~held_out])
tree.score(X_practice[held_out], y_practice[held_out])

# %% [markdown]
# Change `folds == 0` to other folds and see how far the score moves.
#
# ### Exercise 4: write cross-validation
#
# Give every fold its turn, and return the mean of their scores. There may be any number of folds:
# `np.unique(folds)` lists them. `tree` comes with its limits set, and each call of `tree.fit` grows
# it afresh.


# %% exercise="cross-validate-function"
def cross_validate(tree, X, y, folds):
    ### BEGIN SOLUTION
    scores = []
    for fold in np.unique(folds):
        held_out = folds == fold
        tree.fit(X[~held_out], y[~held_out])
        scores.append(tree.score(X[held_out], y[held_out]))
    return sum(scores) / len(scores)
    ### END SOLUTION


dt.check("cross-validate-function", cross_validate)

# %%
cross_validate = dt.use("cross-validate-function", cross_validate)

# %% [markdown]
# scikit-learn calls this `cross_val_score`. `KFold(5)` makes the same five folds as ours, so the
# two means should agree.

# %%
from sklearn.model_selection import KFold, cross_val_score

tree = dt.DecisionTree(max_depth=5)
theirs = cross_val_score(tree, X_practice, y_practice, cv=KFold(5))
print("each fold:   ", theirs)
print(f"scikit-learn: {theirs.mean():.4f}")
print(f"this lesson:  {cross_validate(tree, X_practice, y_practice, folds):.4f}")

# %% [markdown]
# ## Grow first, cut afterwards
#
# A limit stops at a poor split without seeing whether a good one lies below it. **Pruning** grows
# the tree first, then turns the nodes that earn least back into leaves.
#
# Here is a small tree on 20 rows. Which of its splits would you trust least?

# %%
line = pd.DataFrame({"x": range(1, 21)})
labels = list("AAAAAAAABBBABBBBBABB")
small = dt.DecisionTree(max_depth=3).fit(line, labels)
dt.draw(small)

# %% [markdown]
# A leaf is bad if it is mixed, and worse if many rows end there. So give each node a **cost**: its
# entropy times its share of all 20 rows.
#
# Take the lowest split, `x <= 12.5`. Its node has 9 rows. If we cut the split off, that node
# becomes a leaf. If we keep it, we have two leaves, of 1 row and 8 rows. Which costs more?

# %%
cost_if_cut = 9 / 20 * 0.764
cost_if_kept = 1 / 20 * 0 + 8 / 20 * 0.544
round(cost_if_cut, 3), round(cost_if_kept, 3), round(cost_if_cut - cost_if_kept, 3)

# %% [markdown]
# Keeping the split saves 0.126, for one extra leaf. The saving for each extra leaf is the node's
# **alpha**:
#
# $$\alpha = \frac{\text{cost of the node as a leaf} - \text{total cost of the leaves below it}}{\text{number of leaves below it} - 1}$$
#
# Cutting at the root would turn all four leaves into one, so there we divide by 3.

# %%
cost_if_cut = 20 / 20 * 1.000
cost_if_kept = 8 / 20 * 0 + 3 / 20 * 0 + 1 / 20 * 0 + 8 / 20 * 0.544
round((cost_if_cut - cost_if_kept) / (4 - 1), 3)

# %% [markdown]
# ### Exercise 5: the middle node
#
# Work out alpha for the node that asks `x <= 11.5`, from the numbers in the picture. Type the sum,
# or give three decimal places.

# %% exercise="link-alpha"
### BEGIN SOLUTION
alpha = (12 / 20 * 0.650 - 8 / 20 * 0.544) / (3 - 1)
### END SOLUTION
dt.check("link-alpha", alpha)

# %% [markdown]
# ### Exercise 6: make the cut
#
# The node with the smallest alpha is the **weakest link**. Pruning turns it into a leaf. The lowest
# split has 0.126, the root has 0.261, and you have the third. How many leaves does the whole tree
# have after this one cut?

# %% exercise="leaves-after-cut"
### BEGIN SOLUTION
leaves = 2
### END SOLUTION
dt.check("leaves-after-cut", leaves)

# %% [markdown] slide="notes"
# Most students expect pruning to nibble from the bottom. Here the lowest split looks good only
# because a poor split set it up, and alpha charges the pair for both of their leaves.

# %% [markdown]
# ## The price of a leaf
#
# After a cut, we work out the alphas again and cut the next weakest link. This is
# **cost-complexity pruning**. The setting `ccp_alpha` is the price of a leaf: cutting stops once
# every node left saves more than that for each extra leaf.
#
# Back to the crescents. Move the slider to the right. Does every cut help on the validation rows?
# Does any help on the training rows? When does the tree start to underfit?

# %%
dt.widgets.prune(X_train, y_train, X_valid, y_valid, by="alpha")

# %% [markdown]
# No cut ever helps on the training rows. On the validation rows, the line wanders upward while the
# cuts remove noise, and drops once they reach the crescents.
#
# The **pruning path** lists the prices at which the links go, starting from 0 for the whole tree.
# Here is the path of the small tree on 20 rows. Can you find your own alpha in it?

# %%
small.cost_complexity_pruning_path(line, labels).ccp_alphas.round(3)

# %% [markdown]
# The root's alpha has risen from 0.261 to 0.61, because the first cut changed the leaves below it.
# A big tree's path is long, so we try only a few prices, each twice the last.
#
# ### Exercise 7: choose the price
#
# Set `alpha_scores` to a dictionary that maps each candidate to its cross-validated accuracy. Call
# `cross_validate` on a `dt.DecisionTree(ccp_alpha=...)` for each. `folds` fits both the 400 practice rows and the 400
# test rows. Only one of these may be used to choose a setting, so decide which before you start.

# %% exercise="alpha-scores"
candidates = [0, 0.005, 0.01, 0.02, 0.04, 0.08, 0.16]
### BEGIN SOLUTION
alpha_scores = {
    price: cross_validate(dt.DecisionTree(ccp_alpha=price), X_practice, y_practice, folds)
    for price in candidates
}
### END SOLUTION
dt.check("alpha-scores", alpha_scores)

# %%
alpha_scores = dt.use("alpha-scores", alpha_scores)

# %%
best_alpha = max(candidates, key=alpha_scores.get)  # the candidate with the highest score
best_alpha

# %% [markdown]
# ## One honest score
#
# The choosing is over, so no practice row needs holding back. We grow the final tree on all 400 of
# them. Compare it with an unpruned tree on the same rows: which is nearer to the two clean crescents?

# %%
final = dt.DecisionTree(ccp_alpha=best_alpha).fit(X_practice, y_practice)
unpruned = dt.DecisionTree().fit(X_practice, y_practice)
pair = {f"{tree.get_n_leaves()} leaves": tree for tree in (unpruned, final)}
dt.plots.regions(pair, X_practice, y_practice)

# %% [markdown]
# ### Exercise 8: the number to report
#
# Someone asks how well `final` will do on new rows. Set `honest` to the accuracy that you would
# tell them.

# %% exercise="honest-pruned-score"
### BEGIN SOLUTION
honest = final.score(X_test, y_test)
### END SOLUTION
dt.check("honest-pruned-score", honest)

# %% [markdown]
# One test is one sample of luck. Because the data is made up, we can try the same price on 20 more
# data sets, each with its own test rows. In how many do you expect the pruned tree to win?

# %%
results = []
for seed in range(20):
    old, new = make_rows(400, seed), make_rows(1000, seed + 100)
    trees = [dt.DecisionTree(ccp_alpha=price).fit(*old) for price in (0, best_alpha)]
    results.append([tree.score(*new) for tree in trees])

results = pd.DataFrame(results, columns=["unpruned", "pruned"])
print("Pruning wins in", sum(results["pruned"] > results["unpruned"]), "of 20")
dt.plots.bars(results.mean(), "test accuracy, mean of 20 data sets")

# %% [markdown]
# Pruning usually wins, by about three rows in a hundred, with a tree small enough to read. It helps
# here because there is noise to forget. On clean data it may gain nothing, which is why 0 was among
# the candidates.

# %% [markdown] slide="notes"
# Someone will find a candidate that does slightly better on the test rows than the one chosen.
# Ask whether they may switch to it, and what score they could then report.

# %% [markdown]
# ## Key points
#
# - A tree with no limits learns the noise. Training accuracy cannot show this.
# - Limits stop growth early. Pruning grows first, then cuts the weakest link again and again.
# - A node's alpha is the cost that it saves for each extra leaf. A higher `ccp_alpha` cuts more.
# - Choose settings on validation rows or by cross-validation.
# - Score on the test rows once, when every choice is made.

# %% [markdown]
# ## Quiz

# %%
dt.quiz("perfect-training-score")

# %%
dt.quiz("raising-ccp-alpha")

# %%
dt.quiz("best-of-many-on-test")

# %%
dt.quiz("after-cross-validation")

# %%
dt.progress()

# %% [markdown]
# Next: [Lesson 9: Where trees go wrong](09-where-trees-go-wrong.ipynb), on the faults that pruning
# leaves behind.
