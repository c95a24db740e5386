# %% [markdown]
# # Lesson 9: Where trees go wrong
#
# A tree is easy to read, which makes it easy to believe. When should you distrust one? This lesson
# sets six traps for a tree, then hands you two broken programs.
#
# You will be able to:
#
# - work out a gain ratio, and say what it does not cure
# - recognise data that makes a tree needlessly big, or unsteady
# - test an importance by shuffling a column
# - say what happens to missing and unseen values
#
# Time: about 50 minutes.

# %% [markdown]
# ## Trap 1: a column that names each row
#
# So far the day's name, D1 to D14, has been the table's index and not a feature. `reset_index()`
# makes it an ordinary column. Before you run this, guess which feature the root will ask about.

# %%
import numpy as np
import pandas as pd

import dtlearn as dt

days = dt.load("baseball")
weather, play = days.iloc[:, :-1], days.iloc[:, -1]  # all but the last column, and the last
with_day = weather.reset_index()
dt.draw(dt.DecisionTree().fit(with_day, play))

# %% [markdown]
# Day wins. Each branch holds one row and so is pure, and the gain is the whole 0.940 bits. Yet this
# tree knows nothing about day 15. Gain favours features with many values, because small branches
# are often pure by chance.
#
# One answer is to charge a split for its branches. Its **split information** is the entropy of the
# branch sizes, with the labels ignored. Day has 14 branches, each with 1 of the 14 rows.

# %%
from math import log2

split_information = 14 * (-1 / 14 * log2(1 / 14))
round(split_information, 3)

# %% [markdown]
# ### Exercise 1: Outlook's charge
#
# Outlook's branches hold 5, 4 and 5 days. Set `charge` to its split information. Type the sum, or
# give three decimal places.

# %% exercise="split-information-outlook"
### BEGIN SOLUTION
charge = -5 / 14 * log2(5 / 14) - 4 / 14 * log2(4 / 14) - 5 / 14 * log2(5 / 14)
### END SOLUTION
dt.check("split-information-outlook", charge)

# %% [markdown]
# The **gain ratio** divides a split's gain by its charge. Here is Day's.
#
# $$\text{gain ratio} = \frac{\text{gain}}{\text{split information}}$$

# %%
round(0.940 / split_information, 3)

# %% [markdown]
# ### Exercise 2: can Outlook beat that?
#
# Outlook's gain is 0.247 (by coincidence, the same digits as Day's ratio). Set `ratio` to its gain
# ratio.

# %% exercise="gain-ratio-outlook"
### BEGIN SOLUTION
ratio = 0.247 / charge
### END SOLUTION
dt.check("gain-ratio-outlook", ratio)

# %% [markdown]
# `criterion="gain_ratio"` makes a tree rank all five features this way. Which is at the root now?

# %%
dt.DecisionTree(criterion="gain_ratio").fit(with_day, play).root_.feature

# %% [markdown]
# Still Day. Gain ratio narrows its lead, but does not remove it. The cure is to leave names, IDs
# and row numbers out of the features yourself.

# %% [markdown] slide="notes"
# Students often arrive believing that gain ratio solves the ID problem. Take a vote before showing
# the root. Then ask for other columns that name a row in disguise: a timestamp, a phone number.

# %% [markdown]
# ## Trap 2: features that matter only together
#
# A stair light has a switch at the top and another at the bottom. It is on when the two differ, a
# pattern called **XOR** (exclusive or). What is each switch's gain?

# %%
stairs = pd.DataFrame({"Top": ["Up", "Up", "Down", "Down"], "Bottom": ["Up", "Down"] * 2})
light = ["Off", "On", "On", "Off"]
print({switch: dt.information_gain(stairs[switch], light) for switch in stairs})
dt.draw(dt.DecisionTree().fit(stairs, light))

# %% [markdown]
# Both gains are zero, yet the two switches together settle everything. That is why our tree splits
# even at zero gain.
#
# Tree growing is greedy: it takes the split that gains most now, and never looks ahead or goes
# back. Here is a hall with four switches, each up (1) or down (0), seen on eight evenings.

# %%
evenings = ["1111", "1011", "1100", "1010", "0101", "0001", "0010", "0100"]
hall = pd.DataFrame([list(evening) for evening in evenings], columns=["A", "B", "C", "D"])
hall = hall.replace({"1": "Up", "0": "Down"})
lamp = ["Off", "Off", "On", "On", "On", "On", "Off", "Off"]
hall.assign(Lamp=lamp)  # a copy of the table with one more column

# %%
print({switch: round(dt.information_gain(hall[switch], lamp), 3) for switch in hall})
greedy = dt.DecisionTree().fit(hall, lamp)
print("Root:", greedy.root_.feature, " Leaves:", greedy.get_n_leaves())

# %% [markdown]
# ### Exercise 3: beat the greedy tree
#
# The greedy tree starts with C, the only switch with any gain, and needs six leaves. A tree on two
# of the switches gets every evening right with four. List those two, as in `["A", "B"]`. Study the
# table, or fit trees on `hall[["A", "B"]]` and the other pairs.

# %% exercise="smaller-than-greedy"
### BEGIN SOLUTION
switches = ["A", "D"]
### END SOLUTION
dt.check("smaller-than-greedy", switches)

# %% [markdown]
# To be sure of the smallest tree you would have to search through a vast number of them. Greedy
# growing gives up that promise in return for speed.
#
# ## Trap 3: a slanting boundary
#
# A made-up household saves money when its income is above its spending. There is no noise at all.
# How many leaves should so plain a pattern need?
#
# `rng` is a source of random numbers, and `rng.integers` draws whole ones. `np.where` turns a mask
# into two labels.


# %%
def households(n_rows, seed):
    rng = np.random.default_rng(seed)
    money = pd.DataFrame(rng.integers(1000, 5000, (n_rows, 2)), columns=["Income", "Spending"])
    return money, np.where(money["Income"] > money["Spending"], "Yes", "No")


money, saves = households(200, seed=0)
staircase = dt.DecisionTree().fit(money, saves)
print(staircase.get_n_leaves(), "leaves")
dt.plots.regions(staircase, money, saves)

# %% [markdown]
# A split looks at one feature, so it can cut only straight across or straight up. The tree has to
# build the slope out of steps. Will more rows make the tree simpler? Here is the mean number of
# leaves over 20 data sets of each size.

# %%
for n_rows in (50, 200, 800):
    sizes = [dt.DecisionTree().fit(*households(n_rows, seed)).get_n_leaves() for seed in range(20)]
    print(f"{n_rows:3} rows: {np.mean(sizes):.0f} leaves")

# %% [markdown]
# More rows buy smaller steps. They follow the slope more closely, but take ever more leaves.
#
# ### Exercise 4: give the tree a better feature
#
# Return a new column, worked out from `table["Income"]` and `table["Spending"]`, on which a single
# split parts the savers from the rest. Arithmetic on whole columns works row by row.


# %% exercise="diagonal-feature"
def new_feature(table):
    ### BEGIN SOLUTION
    return table["Income"] - table["Spending"]
    ### END SOLUTION


dt.check("diagonal-feature", new_feature)

# %%
new_feature = dt.use("diagonal-feature", new_feature)
dt.DecisionTree().fit(money.assign(New=new_feature(money)), saves).get_n_leaves()

# %% [markdown]
# Two leaves do it. Would a change of units have helped too? Put income in pence and leave spending
# in pounds, then count the new households on which the two trees disagree.

# %%
in_pence = dt.DecisionTree().fit(money * [100, 1], saves)  # Income times 100, Spending times 1
others, _ = households(1000, seed=1)
print(sum(in_pence.predict(others * [100, 1]) != staircase.predict(others)), "of 1000 differ")

# %% [markdown]
# None. The best split depends on the order of a column's values, and scaling keeps that order. Many
# other models need their features on a common scale. Trees do not.
#
# ## Trap 4: one wrong row
#
# Suppose that one of the 14 baseball days was written down wrongly. The slider flips one day's
# label and grows the tree again. Guess first: can one row in 14 change the root?

# %%
dt.widgets.flip_a_label(weather, play)

# %% [markdown]
# ### Exercise 5: days that topple the root
#
# Try all 14. List every day whose flip changes the root's feature, as in `["D1", "D2"]`.

# %% exercise="flips-that-change-root"
### BEGIN SOLUTION
toppling = ["D3", "D6", "D7", "D12", "D13"]
### END SOLUTION
dt.check("flips-that-change-root", toppling)

# %% [markdown]
# With so few rows, one label moves the gains a long way. A new root then regroups every row below
# it. In a big table the root is steadier, but the nodes lower down still hold few rows. Lesson 10
# puts this unsteadiness to use.

# %% [markdown] slide="notes"
# Share the 14 days round the room, one to a student, and have each call out their root. Ask what
# they would now say to someone who calls Outlook the most important fact about baseball.

# %% [markdown]
# ## Trap 5: importance that is not earned
#
# In this made-up exam, 8 in 10 of those who revise pass, and 2 in 10 of the rest. Each student
# also tosses a coin and has a random locker number. Which feature will get the highest importance,
# its share of the tree's gain?


# %%
def exam(seed):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame({"Revised": rng.choice([True, False], 300)})
    X["Coin"] = rng.choice(["Heads", "Tails"], 300)
    X["Locker"] = rng.integers(1, 1000, 300)
    chance = np.where(X["Revised"], 0.8, 0.2)
    passed = rng.random(300) < chance  # rng.random draws numbers between 0 and 1
    return X, np.where(passed, "Pass", "Fail")


# %%
trees = [dt.DecisionTree().fit(*exam(seed)) for seed in range(20)]
by_gain = pd.DataFrame([tree.feature_importances_ for tree in trees], columns=trees[0].features_)
dt.plots.bars(by_gain.mean(), "importance, mean of 20 exams")

# %% [markdown]
# The locker number wins, and it means nothing. It offers hundreds of thresholds, so an unpruned
# tree uses it again and again to fence off noise. The coin is as useless, but offers only one split.
#
# A fairer test uses rows that the tree has not seen. Shuffle one column, so that it no longer
# matches the labels, and see how far accuracy drops. The drop is the column's **permutation
# importance**.
#
# ### Exercise 6: measure the drop
#
# Return the fitted tree's accuracy on `X`, minus its accuracy when `X[column]` is replaced by the
# values in `shuffled`. Leave `X` as it was: `X.copy()` gives you a table to change.


# %% exercise="shuffle-drop-function"
def accuracy_drop(tree, X, y, column, shuffled):
    ### BEGIN SOLUTION
    spoilt = X.copy()
    spoilt[column] = shuffled
    return tree.score(X, y) - tree.score(spoilt, y)
    ### END SOLUTION


dt.check("shuffle-drop-function", accuracy_drop)

# %%
accuracy_drop = dt.use("shuffle-drop-function", accuracy_drop)

# %% [markdown]
# Now test the same 20 trees, each on new students. `rng.permutation` returns a shuffled copy of a
# column.

# %%
rng, drops = np.random.default_rng(0), []
for seed, tree in enumerate(trees):
    X, y = exam(seed + 100)
    drops.append({name: accuracy_drop(tree, X, y, name, rng.permutation(X[name])) for name in X})
dt.plots.bars(pd.DataFrame(drops).mean(), "drop in accuracy, mean of 20 exams")

# %% [markdown]
# Coin and Locker fall to about zero. One exam can miss that by luck, so we average. scikit-learn has
# this test as `sklearn.inspection.permutation_importance`.
#
# Neither measure finds causes. Suppose that we also note who held a party after the results, as 19
# in 20 of those who pass do, and 1 in 20 of the rest. What will the root ask?

# %%
X, y = exam(seed=0)
X["Party"] = np.random.default_rng(1).random(300) < np.where(y == "Pass", 0.95, 0.05)
dt.draw(dt.DecisionTree(max_depth=1).fit(X, y))

# %% [markdown]
# The party predicts a pass better than revising does, and holding one will not help you pass.
# Importance says what a tree leans on. It does not say what would happen if you changed something.

# %% [markdown] slide="notes"
# The party is also a leak: it is not known until after the label is. Ask for a test that would
# catch it. No score will; only asking when each column becomes known does.

# %% [markdown]
# ## Trap 6: missing and unseen values
#
# Were these 12 parcels late? Some have no carrier on record, and some no distance. `None` marks a
# **missing value**. Find both kinds of gap in the picture.

# %%
carriers = ["Bike"] * 5 + ["Van"] * 5 + [None, None]
miles = [1, 2, 5, 7, None, 2, 4, 8, 9, None, 1, 3]
parcels = pd.DataFrame({"Carrier": carriers, "Miles": miles})
arrival = ["On time"] * 7 + ["Late"] * 5
delivery = dt.DecisionTree().fit(parcels, arrival)
dt.draw(delivery)

# %% [markdown]
# In `dtlearn`, a missing category gets a branch of its own. Missing numbers join whichever side
# gains more, or form a side of their own if that gains most. Which side should the van parcel with
# no distance join? It was late.

# %%
dt.working(parcels, arrival, "Miles", where={"Carrier": "Van"})

# %% [markdown]
# It joins the long trips, which leaves both sides pure.
#
# An **unseen value** is a category that no training row at that node had, so it has no branch. The
# row stops there and takes that node's commonest class. A new number is no trouble: it falls on one
# side of the threshold.

# %%
dt.rules(delivery)

# %% [markdown]
# ### Exercise 7: four awkward parcels
#
# Without running the tree, list its predictions for the four parcels in `awkward`, in order. Each is
# `"Late"` or `"On time"`.

# %% exercise="awkward-parcels"
awkward = pd.DataFrame(
    [["Van", None], [None, 2], ["Drone", 9], ["Bike", None]], columns=["Carrier", "Miles"]
)
### BEGIN SOLUTION
predictions = ["Late", "Late", "On time", "On time"]
### END SOLUTION
dt.check("awkward-parcels", predictions)

# %% [markdown]
# `predict` gives a label for any of them with no warning, so a typing slip can pass unnoticed.
# `explain` and `draw` show where a row stopped. Run this, then mend the carrier and run it again.

# %%
parcel = {"Carrier": "van", "Miles": 9}
print("predict says", delivery.predict(pd.DataFrame([parcel])))
dt.explain(delivery, parcel)
dt.draw(delivery, parcel)

# %% [markdown]
# ## Bug hunts
#
# Sometimes the fault is in the code. Each function below runs without an error, and has two bugs.
# Mend one and run the cell: the check then shows an input on which the other appears.
#
# ### Exercise 8: a walk that goes astray
#
# Here a node is a dictionary, and a leaf is a bare label. As everywhere in this course, a value at
# or below the threshold should go left. The `print` should show `near`, then `middle`.


# %% exercise="bug-hunt-walk"
def walk(node, row):
    ### BEGIN SOLUTION
    while isinstance(node, dict):
        goes_left = row[node["feature"]] <= node["threshold"]
        node = node["left"] if goes_left else node["right"]
    return node
    ### END SOLUTION
    ### BEGIN STARTER
    # if isinstance(node, dict):
    #     goes_left = row[node["feature"]] < node["threshold"]
    #     node = node["left"] if goes_left else node["right"]
    # return node
    ### END STARTER


lower = {"feature": "Miles", "threshold": 8, "left": "middle", "right": "far"}
root = {"feature": "Miles", "threshold": 3, "left": "near", "right": lower}
print(walk(root, {"Miles": 3}), walk(root, {"Miles": 5}), sep="\n")
dt.check("bug-hunt-walk", walk)

# %% [markdown]
# ### Exercise 9: an ID3 that gives up
#
# Like lesson 4's, this `id3` returns a label or `{feature: {value: subtree}}`. It grows the
# baseball tree correctly, but for the stair light it returns a single leaf. And a caller's list of
# features comes back shorter than it went in. (`groupby` gives each value with its rows.)


# %% exercise="bug-hunt-id3"
def id3(table, features, target):
    labels = table[target]
    majority = labels.mode()[0]  # the commonest label
    if labels.nunique() == 1 or not features:
        return majority
    gains = {feature: dt.information_gain(table[feature], labels) for feature in features}
    best = max(gains, key=gains.get)
    ### BEGIN SOLUTION
    rest = [feature for feature in features if feature != best]
    return {best: {value: id3(rows, rest, target) for value, rows in table.groupby(best)}}
    ### END SOLUTION
    ### BEGIN STARTER
    # if gains[best] == 0:
    #     return majority
    # features.remove(best)
    # return {best: {value: id3(rows, features, target) for value, rows in table.groupby(best)}}
    ### END STARTER


print(id3(stairs.assign(Light=light), ["Top", "Bottom"], "Light"))
dt.check("bug-hunt-id3", id3)

# %% [markdown] slide="notes"
# The broken id3 passes on the baseball table, so that table alone is a weak test. Ask for the
# smallest table that exposes each bug. The stair light exposes both, one after the other.

# %% [markdown]
# ## Key points
#
# - Gain favours features with many values. Gain ratio softens this, but you must leave IDs out.
# - Zero gain does not mean useless, and a greedy tree need not be the smallest.
# - A slanting boundary costs many leaves. A better feature helps; scaling changes nothing.
# - Where rows are few, one of them can change a split and all that lies below it.
# - Check importances by shuffling on unseen rows, and never read them as causes.
# - A missing value can have a branch. A row whose value has none stops at that node.

# %% [markdown]
# ## Quiz

# %%
dt.quiz("zero-gain-feature")

# %%
dt.quiz("greedy-promise")

# %%
dt.quiz("scaling-for-trees")

# %%
dt.quiz("important-so-change-it")

# %%
dt.quiz("customer-number")

# %%
dt.progress()

# %% [markdown]
# Next: [Lesson 10: From a tree to a forest](10-from-a-tree-to-a-forest.ipynb), where many unsteady
# trees make one steady answer.
