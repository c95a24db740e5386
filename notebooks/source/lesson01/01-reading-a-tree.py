# %% [markdown]
# # Lesson 1: Reading a tree
#
# Walk, bike or bus? Every morning you look out of the window, then at the clock, and decide. Could
# a computer watch you for ten mornings and work out how you choose?
#
# You will be able to:
#
# - follow a decision tree, and name its parts
# - train a tree, predict with it and score it
# - tell classification from regression
# - read a table with pandas, and count what is in it
#
# Time: about 45 minutes.

# %% [markdown]
# ## Ten mornings
#
# Here is a made-up diary. **pandas** is Python's library for tables, and `pd.DataFrame` builds a
# table from a list of lists. Run the next three cells, and look for a pattern in the last column.

# %%
import pandas as pd

import dtlearn as dt

# %%
columns = ["Weather", "Time", "Tyres", "Bag", "Travel"]
mornings = [
    ["Dry", "Late", "Pumped", "Light", "Bike"],
    ["Dry", "Early", "Pumped", "Light", "Walk"],
    ["Storm", "Early", "Flat", "Light", "Bus"],
    ["Dry", "Early", "Flat", "Heavy", "Walk"],
    ["Drizzle", "Late", "Flat", "Light", "Walk"],
    ["Drizzle", "Late", "Pumped", "Heavy", "Bus"],
    ["Storm", "Late", "Flat", "Heavy", "Bus"],
    ["Drizzle", "Late", "Flat", "Heavy", "Bus"],
    ["Drizzle", "Early", "Flat", "Heavy", "Bus"],
    ["Dry", "Late", "Flat", "Light", "Bus"],
]
diary = pd.DataFrame(mornings, columns=columns)

# %%
diary

# %% [markdown]
# Each morning is a **row**, numbered from 0. The four things you know before you leave are the
# **features**. What we want to predict, Travel, is the **label**, and each value that it can take
# is a **class**: Bike, Bus or Walk.

# %% [markdown]
# By custom the features are called `X` and the labels `y`. `diary["Travel"]` picks one column, and
# `drop` gives a copy of the table without it. Then `fit` looks for questions that sort the rows
# into their classes.
#
# Before you run these two cells: which feature would you ask about first?

# %%
X = diary.drop(columns="Travel")
y = diary["Travel"]
tree = dt.DecisionTree().fit(X, y)

# %%
dt.draw(tree)

# %% [markdown]
# This is a **decision tree**. Start at the top, answer the question, and follow the arrow that
# carries your answer until you reach a class. That route is the row's **path**.
#
# Each box also counts the diary's rows that reach it, by class. The key under the tree says which
# mark is which class. Leave "entropy" for lesson 2.

# %% [markdown] slide="notes"
# Before showing the tree, ask two students how they decided how to travel today, and draw their
# answers on the board as questions and arrows. They already think in trees.

# %% [markdown]
# ### Exercise 1: follow a path
#
# Today there is drizzle. You are late, your tyres are pumped and your bag is light. No morning in
# the diary was quite like this one. What does the tree predict? Give the class, in quotes.

# %% exercise="morning-path"
### BEGIN SOLUTION
today = "Walk"
### END SOLUTION
dt.check("morning-path", today)

# %% [markdown]
# ## One morning at a time
#
# Run the next cell, and use the buttons to pick a morning. The thick line is its path.
#
# Find the weather in which one question is enough. Then find a morning that ends at Bike.

# %%
dt.widgets.pick_a_day(tree)

# %% [markdown]
# ### Exercise 2: what would change your mind?
#
# Press Dry, Late, Flat and Heavy. Try every other value of one feature, put it back, and go on to
# the next feature.
#
# Which features can change the prediction on their own? Give a list of their names, in the form
# `["Name", "Name"]`. It may hold any number of them.

# %% exercise="morning-what-if"
### BEGIN SOLUTION
features = ["Time", "Tyres"]
### END SOLUTION
dt.check("morning-what-if", features)

# %% [markdown]
# ## The parts of a tree
#
# The tree grows upside down, and borrows its words from real ones.
#
# | Word | In the picture |
# |---|---|
# | **node** | Any box |
# | **root** | The node at the top, where every path starts |
# | **decision node** | A node that asks a question |
# | **split** | The way that question divides the node's rows |
# | **branch** | An arrow: one answer, leading from a **parent** node to a **child** |
# | **leaf** | A node with no question. It predicts a class |

# %% [markdown]
# Here is the tree again, with the path of row 4 marked. `X.loc[4]` picks the row of that name.
# Put a finger on the root, on a branch, on another decision node and on a leaf.

# %%
dt.draw(tree, row=X.loc[4])

# %% [markdown]
# The root's split sends 4 rows down Drizzle, 4 down Dry and 2 down Storm. That makes 10: a split
# never loses a row, and never copies one.
#
# ### Exercise 3: count the leaves
#
# How many leaves does this tree have?

# %% exercise="morning-leaves"
### BEGIN SOLUTION
leaves = 6
### END SOLUTION
dt.check("morning-leaves", leaves)

# %% [markdown]
# ### Exercise 4: measure the depth
#
# A node's **depth** is the number of branches between it and the root. The root is at depth 0, and
# row 4 stops at depth 2. The depth of a whole tree is that of its deepest leaf.
#
# What is the depth of this tree?

# %% exercise="morning-depth"
### BEGIN SOLUTION
depth = 3
### END SOLUTION
dt.check("morning-depth", depth)

# %% [markdown] slide="notes"
# Expect a depth that is one too large, from counting boxes. Ask: what is the most questions that
# anyone could be asked? Also ask why there can be more leaves than classes.

# %% [markdown]
# ### Exercise 5: the tree as code
#
# A decision node is an `if`, and a leaf is a `return`. The Storm and Drizzle branches are written
# for you. Replace `return ...` with the Dry branch, which takes more than one line.


# %% exercise="morning-function"
def travel(weather, time, tyres, bag):
    if weather == "Storm":
        return "Bus"
    if weather == "Drizzle":
        if bag == "Heavy":
            return "Bus"
        return "Walk"
    # From here on, the weather is Dry.
    ### BEGIN SOLUTION
    if time == "Early":
        return "Walk"
    if tyres == "Flat":
        return "Bus"
    return "Bike"
    ### END SOLUTION


dt.check("morning-function", travel)

# %% [markdown]
# ## Learning from examples
#
# You wrote that code by hand. `fit` found the same questions in rows whose labels were already
# known, which is called **supervised learning**. It comes in two kinds:
#
# - **Classification** predicts a class: walk, bike or bus?
# - **Regression** predicts an amount: how many minutes will the journey take?
#
# Trees can do both. This course is about classification, with a look at regression in lesson 10.

# %% [markdown]
# ### Exercise 6: class or amount?
#
# Which of these tasks are classification? Give a list of their letters, each in quotes.
#
# | | Given | Predict |
# |---|---|---|
# | a | The words in an email | Whether it is spam |
# | b | A flat's size and district | Its monthly rent |
# | c | Where you are going | Which bus to catch: the 7, the 23 or the 41 |
# | d | Whether the sky is clear or cloudy | Tomorrow's rainfall in millimetres |
# | e | The length and width of a petal | The flower's species |

# %% exercise="class-or-amount"
### BEGIN SOLUTION
tasks = ["a", "c", "e"]
### END SOLUTION
dt.check("class-or-amount", tasks)

# %% [markdown]
# ## Train, predict, score
#
# Supervised learning goes round one loop:
#
# 1. **Train** on rows with known labels: `fit(X, y)`.
# 2. **Predict** labels from features alone: `predict(X)`.
# 3. **Score** the predictions against the true labels. If they are poor, change something and
#    train again.
#
# The usual score is **accuracy**, the share of rows predicted rightly. What do you expect on the
# ten **training rows**, the ones that the tree learned from?

# %%
tree.score(X, y)

# %% [markdown]
# 1.0 is ten out of ten. That proves little, because the tree had seen the answers. A fair score
# needs **test rows**, which it has never seen. Here are five more mornings.

# %%
later = [
    ["Storm", "Late", "Pumped", "Light", "Bus"],
    ["Dry", "Late", "Pumped", "Heavy", "Bike"],
    ["Drizzle", "Early", "Pumped", "Heavy", "Bus"],
    ["Dry", "Early", "Pumped", "Heavy", "Bike"],
    ["Drizzle", "Early", "Flat", "Light", "Walk"],
]
test = pd.DataFrame(later, columns=columns)
X_test, y_test = test.drop(columns="Travel"), test["Travel"]

# %% [markdown]
# `predict` gets the features only. Assigning to a new column name adds that column to a table, so
# we can set the predictions beside what really happened.

# %%
test["Predicted"] = tree.predict(X_test)
test

# %% [markdown]
# ### Exercise 7: a fair score
#
# What is the tree's accuracy on the test rows? Give a number from 0 to 1. You can count in the
# table, or call `tree.score`.

# %% exercise="morning-accuracy"
### BEGIN SOLUTION
accuracy = tree.score(X_test, y_test)
### END SOLUTION
dt.check("morning-accuracy", accuracy)

# %% [markdown] slide="notes"
# Ask which test row the tree gets wrong, and whether any tree could be right on every morning.
# People do not always choose the same way, and the diary leaves things out. Lesson 8 builds on this.

# %% [markdown]
# ## Should I play baseball?
#
# So far `fit` has been a closed box. In the next three lessons you will do its work by hand, on a
# classic table: 14 days of weather, and whether each was a day to play.
#
# The table is in a **CSV** file: plain text, with one row a line and commas between the values.
# `dt.path` finds the course's copy, `pd.read_csv` reads it, and `index_col` says which column
# holds the rows' names.

# %%
days = pd.read_csv(dt.path("baseball"), index_col="Day")
days

# %% [markdown]
# There are four features, and the last column is the label. Day only names a row.
#
# Every column is **categorical**: its values come from a short list. `astype("category")` tells
# pandas so, and `.cat.categories` then gives the list. Try another column in place of Outlook.

# %%
days = days.astype("category")
list(days["Outlook"].cat.categories)

# %% [markdown]
# `describe` sums up a column, or a whole table. Before you run it on the label: do you think Yes
# or No is commoner?

# %%
label = "Should I play baseball?"
days[[label]].describe()

# %% [markdown]
# There are 14 values (`count`), of 2 different kinds (`unique`). The commonest (`top`) is Yes, and
# it turns up 9 times (`freq`). The double brackets asked for a table holding that one column.
#
# Now the whole table. We drop `top`, which can mislead: where two values tie, it names only one.

# %%
days.describe().drop(index="top")

# %% [markdown]
# Every count is 14, so no value is missing. Humidity is one of the ties: its 2 values turn up 7
# times each.
#
# `value_counts` hides nothing: it counts every value in a column.

# %%
days[label].value_counts()

# %% [markdown]
# 9 Yes and 5 No (the last line only says that the counts are whole numbers). Someone who always
# said Yes would be right on 9 days of the 14, without looking at the weather.
# A tree has to beat that.

# %% [markdown]
# Does the wind matter? `days["Wind"] == "Weak"` gives True or False for each row, and putting that
# inside `days[...]` keeps the True rows.

# %%
weak = days[days["Wind"] == "Weak"]
weak[label].value_counts()

# %% [markdown]
# Of the 8 days with weak wind, 6 are Yes: a share of 6/8.
#
# ### Exercise 8: humid days
#
# Among the days whose Humidity is High, what share are Yes? Pick out those rows and count their
# labels, then give a number from 0 to 1. A fraction such as `6 / 8` will do.

# %% exercise="humid-share"
### BEGIN SOLUTION
humid = days[days["Humidity"] == "High"]
share = humid[label].value_counts()["Yes"] / len(humid)
### END SOLUTION
dt.check("humid-share", share)

# %% [markdown]
# ## Which question first?
#
# The baseball tree needs a root, and there are four features to choose from. `pd.crosstab` counts
# the labels for every value of a feature at once, so it shows the split that the feature would
# make.
#
# Run this four times, with `"Wind"`, `"Temperature"`, `"Outlook"` and `"Humidity"`.

# %%
feature = "Wind"
pd.crosstab(days[feature], days[label])

# %% [markdown]
# Each line is one branch. Where its counts are equal, as for strong wind, the answer has left you
# with a coin toss. Where one count is much larger, you are close to a decision.
#
# If you could ask only one question about the weather, which would it be? Double-click the next
# cell, write your guess and your reason, and press Shift+Enter. Nothing checks this one.

# %% [markdown]
# > My first question would be about: ...
# >
# > Because: ...

# %% [markdown] slide="notes"
# Take a vote and keep the tally for lesson 3. Do not settle it. Ask the two largest camps how they
# would convince each other: they will need a number for "mixed", which is the next lesson.

# %% [markdown]
# Keep your guess until lesson 3. To settle the matter we need a number that says how mixed a
# group of labels is, and lesson 2 builds one.
#
# ## Key points
#
# - A row follows one path, from the root to a leaf. The leaf gives the prediction.
# - Decision nodes split rows among their branches. Depth counts the branches on the longest path.
# - Classification predicts a class, and regression predicts an amount.
# - Train on some rows, and score on others.
# - A good question leaves its branches less mixed.

# %% [markdown]
# ## Quiz
#
# Run each cell, and press the letter of your answer.

# %%
dt.quiz("nodes-and-leaves")

# %%
dt.quiz("features-on-a-path")

# %%
dt.quiz("perfect-on-the-diary")

# %% [markdown]
# Run the last cell whenever you want to see what is left to do.

# %%
dt.progress()

# %% [markdown]
# Next: [Lesson 2: Entropy by hand](02-entropy-by-hand.ipynb).
