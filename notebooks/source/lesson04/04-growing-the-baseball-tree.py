# %% [markdown]
# # Lesson 4: Growing the baseball tree
#
# You asked about the outlook, and the answer was "Sunny". What do you ask next, and how do you know
# when to stop asking?
#
# You will be able to:
#
# - choose the splits below the root by hand
# - write `id3`, a function that grows a whole tree by calling itself
# - draw your tree with the `graphviz` package
# - turn a tree into rules, and test a list of rules
#
# Time: about 50 minutes. If recursion is new to you, allow longer, and take a break after
# exercise 6.

# %%
from math import log2

import dtlearn as dt

entropy_of_list = dt.use("entropy-function")
information_gain = dt.use("gain-function")


def entropy(labels):
    return entropy_of_list(list(labels))  # so that it takes a pandas column too


# %% [markdown]
# `target` holds the name of the label's column. Here is the tree so far: `max_depth=1` stops it
# after one question. Which of its branches need another?

# %%
days = dt.load("baseball")
target = "Should I play baseball?"
features = ["Outlook", "Temperature", "Humidity", "Wind"]
dt.draw(dt.DecisionTree(max_depth=1).fit(days[features], days[target]))

# %% [markdown]
# ## Each branch is a smaller table
#
# Overcast is pure, so it stays a leaf. Sunny and Rain are mixed. The next cell keeps only the rows
# for which the test in the brackets is true.

# %%
sunny_days = days[days["Outlook"] == "Sunny"]
sunny_days

# %% [markdown]
# Treat these five days as if they were the whole table, and take the same four steps: count, find
# entropies, weigh, subtract.
#
# ### Exercise 1: Temperature on the Sunny days
#
# Set `gain` to the gain of Temperature at this node. Count by eye. Use `log2` or `entropy` as you
# did in lesson 3, but leave `information_gain` for later.

# %% exercise="id3-sunny-temperature"
### BEGIN SOLUTION
before = -2 / 5 * log2(2 / 5) - 3 / 5 * log2(3 / 5)
hot, mild, cool = 0, 1, 0
gain = before - (2 / 5 * hot + 2 / 5 * mild + 1 / 5 * cool)
### END SOLUTION
dt.check("id3-sunny-temperature", gain)

# %% [markdown] slide="notes"
# Two slips appear here for the first time: starting from the root's entropy, and weighing the
# branches out of 14. Both come from keeping the old table in mind. Cover the other nine rows.

# %% [markdown]
# ### Exercise 2: Humidity on the Rain days
#
# Now the other mixed branch. Set `gain` to the gain of Humidity on these rows.

# %%
rain_days = days[days["Outlook"] == "Rain"]
rain_days

# %% exercise="id3-rain-humidity"
### BEGIN SOLUTION
before = entropy(3 * ["Yes"] + 2 * ["No"])
high, normal = entropy(["Yes", "No"]), entropy(["Yes", "Yes", "No"])
gain = before - (2 / 5 * high + 3 / 5 * normal)
### END SOLUTION
dt.check("id3-rain-humidity", gain)

# %% [markdown]
# ### Exercise 3: the next two questions
#
# A split whose children are all pure leaves no remainder, so nothing can beat it. Look through the
# two tables, and name the best feature for each branch, in quotes.

# %% exercise="id3-next-questions"
### BEGIN SOLUTION
after_sunny = "Humidity"
### END SOLUTION
### BEGIN SOLUTION
after_rain = "Wind"
### END SOLUTION
dt.check("id3-next-questions", {"Sunny": after_sunny, "Rain": after_rain})

# %% [markdown]
# ## Be the algorithm
#
# Take the highest gain, split, and repeat in each mixed branch. That method is called **ID3**. It
# is **greedy**: it takes the best split now, and never looks ahead or goes back.
#
# Build your tree with the buttons. Then undo it all and start with Humidity, the runner-up at the
# root. How few leaves can you finish with?

# %%
dt.widgets.be_the_algorithm(days[features], days[target])

# %% [markdown] slide="fragment"
# <details><summary>Open this once you have tried</summary>
#
# Starting with Humidity takes at least eight leaves, and ID3 needs five. Both trees get all 14 days
# right. High gains tend to give a small tree, though not always the smallest, as lesson 9 shows.
#
# </details>

# %% [markdown]
# ### What ID3 works out at one node
#
# `dt.working` shows the sums for every feature at a node. Find your own sum from exercise 1. Then
# change `"Sunny"` to `"Rain"`, and find the one from exercise 2.

# %%
dt.working(days[features], days[target], where={"Outlook": "Sunny"})

# %% [markdown] given="0.970 0.570 0.019"
# On the Sunny days the gains are 0.971, 0.571 and 0.020. Books that cut numbers short print 0.970,
# 0.570 and 0.019.

# %% [markdown]
# ## A tree is made of smaller trees
#
# To grow trees in code, we need a way to write one down. A leaf is its label. Any other tree is a
# dictionary, `{feature: {value: subtree}}`, where a **subtree** is the tree at the end of a branch.
#
# This one says: walk if it is dry. If it rains, take the bus, or a taxi if you are late.

# %%
if_raining = {"Late": {"no": "Bus", "yes": "Taxi"}}
morning = {"Raining": {"no": "Walk", "yes": if_raining}}
morning

# %% [markdown]
# To use a tree, answer its top question. That leaves you holding a smaller tree, with the same job
# to do. So the function below hands the job to itself, which is called **recursion**.


# %%
def decide(tree, day):
    print("decide was given:", tree)
    if not isinstance(tree, dict):  # not a dictionary, so a leaf
        return tree
    feature = list(tree)[0]  # the dictionary's only key
    value = day[feature]
    subtree = tree[feature][value]
    return decide(subtree, day)


# %% [markdown]
# How many lines will it print on a rainy day when you are late? Run it, then try a dry day.

# %%
decide(morning, {"Raining": "yes", "Late": "yes"})

# %% [markdown]
# Each call has its own `tree`, smaller than the last. The leaf is the **base case**: it is answered
# with no further call, and that answer is handed back up. Every recursion needs a base case, and
# calls that move towards it.

# %% [markdown] slide="notes"
# Act it out. Hand one student the whole tree on paper. They answer only the top question, tear off
# that branch and pass it to a neighbour. Whoever gets a bare label says it, and it is passed back.

# %% [markdown]
# ### Exercise 4: count the leaves
#
# Return the number of leaves in any tree. A leaf counts as one. Any other tree has as many as its
# subtrees have together.
#
# Test for a leaf and find `feature` as `decide` does. Then loop over `tree[feature].values()`, and
# trust `count_leaves` with each subtree.


# %% exercise="id3-count-leaves"
def count_leaves(tree):
    ### BEGIN SOLUTION
    if not isinstance(tree, dict):
        return 1
    feature = list(tree)[0]
    total = 0
    for subtree in tree[feature].values():
        total += count_leaves(subtree)
    return total
    ### END SOLUTION


dt.check("id3-count-leaves", count_leaves)

# %% [markdown]
# ## ID3 in small steps
#
# First, choose a feature. Given a dictionary, `max` can find the key with the highest value. Which
# will it return here?

# %%
runs = {"Bears": 3, "Owls": 7, "Foxes": 5}
max(runs, key=runs.get)

# %% [markdown]
# ### Exercise 5: choose a feature
#
# Return the name in the list `features` that has the highest gain on the rows of `table`. If
# several tie, any of them will do. One feature's gain is
# `information_gain(table[name], table[target])`.


# %% exercise="id3-best-feature"
def best_feature(table, features, target):
    ### BEGIN SOLUTION
    gains = {name: information_gain(table[name], table[target]) for name in features}
    return max(gains, key=gains.get)
    ### END SOLUTION


dt.check("id3-best-feature", best_feature)

# %%
best_feature = dt.use("id3-best-feature", best_feature)

# %% [markdown]
# Next, make a leaf. It takes the **majority**, the most common label among its rows. `mode` lists
# the most common values of a column, and if two tie we take the first.


# %%
def majority(labels):
    return labels.mode()[0]


majority(sunny_days[target])

# %% [markdown]
# Now split once. `table.groupby(best)` gives each value of that feature, with the smaller table of
# rows that have it. Compare the result with the picture at the top of the lesson.


# %%
def one_split(table, features, target):
    best = best_feature(table, features, target)
    branches = {}
    for value, rows in table.groupby(best):
        branches[value] = majority(rows[target])
    return {best: branches}


one_split(days, features, target)

# %% [markdown]
# It is the same tree. To go deeper, each branch should get a whole tree grown from its `rows`, in
# place of a leaf. That is recursion, so it needs base cases. ID3 has two **stopping rules**:
#
# 1. The labels are all the same: there is nothing left to learn.
# 2. No features are left: there is nothing left to ask.
#
# Asking about a feature twice on one path tells you nothing new, so each call passes on a shorter
# list. Here is how to make that list, and how to test for the first rule. Predict both lines.

# %%
print([name for name in features if name != "Outlook"])
print(len(set(sunny_days[target])) == 1)  # a set keeps one of each label

# %% [markdown]
# ### Exercise 6: write `id3`
#
# Start from the body of `one_split`, and follow the three comments. Return a label, or
# `{feature: {value: subtree}}`. The check also tries tables in which two identical days have
# different labels, where only the second rule can stop you.


# %% exercise="id3-function"
def id3(table, features, target):
    # 1. If either stopping rule holds, return the majority label.
    # 2. Choose the best feature, and make a new list of the others.
    # 3. Give each branch the tree that id3 grows from its rows and those other features.
    ### BEGIN SOLUTION
    if len(set(table[target])) == 1 or len(features) == 0:
        return majority(table[target])
    best = best_feature(table, features, target)
    others = [name for name in features if name != best]
    branches = {}
    for value, rows in table.groupby(best):
        branches[value] = id3(rows, others, target)
    return {best: branches}
    ### END SOLUTION


dt.check("id3-function", id3)

# %% [markdown] slide="notes"
# Put one_split beside id3 and mark what differs: the stopping rules, the shorter list and one call.
# Watch for features.remove(best). It changes a list that the sibling branches still need.
# Zero gain is not a stopping rule. Lesson 9 shows a table where stopping there would fail.

# %% [markdown]
# Grow the tree. Is it the one that you built by hand?

# %%
id3 = dt.use("id3-function", id3)
tree = id3(days, features, target)
tree

# %% [markdown]
# ## Draw your tree
#
# The `graphviz` package describes a picture, and `dt.draw` shows it. `node` takes a unique name and
# the text to show. `edge` joins two names with an arrow. Try adding a Sunny branch.

# %%
from graphviz import Digraph

graph = Digraph()
graph.node("root", "Outlook", shape="box")
graph.node("root/Overcast", "Yes")
graph.edge("root", "root/Overcast", label="Overcast")
dt.draw(graph)

# %% [markdown]
# ### Exercise 7: draw any tree
#
# `add_tree` adds a tree to a graph, giving its top node the name `name`. Replace `return ...` with a
# loop over `tree[feature].items()`, and then `return graph`. For each value and subtree:
#
# 1. Make the child's name, `f"{name}/{value}"`.
# 2. Call `add_tree` to add the subtree under that name.
# 3. Add an edge from `name` to the child, labelled with the value.


# %% exercise="id3-drawing"
def add_tree(graph, tree, name):
    if not isinstance(tree, dict):
        graph.node(name, tree)
        return graph
    feature = list(tree)[0]
    graph.node(name, feature, shape="box")
    ### BEGIN SOLUTION
    for value, subtree in tree[feature].items():
        child = f"{name}/{value}"
        add_tree(graph, subtree, child)
        graph.edge(name, child, label=value)
    return graph
    ### END SOLUTION


dt.check("id3-drawing", add_tree)

# %% [markdown]
# Now draw the baseball tree. `nodesep` spreads the nodes out, to make room for the edges' labels.

# %%
add_tree = dt.use("id3-drawing", add_tree)
graph = Digraph(graph_attr={"nodesep": "0.8"})
dt.draw(add_tree(graph, tree, "root"))

# %% [markdown]
# ## From a tree to rules
#
# Each path from the root to a leaf is a **rule**, such as "IF Outlook is Overcast THEN Yes". Five
# leaves make five rules. Someone copied them out, as conditions and a label, and made mistakes.

# %%
copied = [
    ({"Outlook": "Overcast"}, "Yes"),
    ({"Outlook": "Sunny", "Humidity": "High"}, "No"),
    ({"Outlook": "Rain", "Humidity": "High"}, "No"),
    ({"Outlook": "Rain", "Wind": "Strong"}, "Yes"),
    ({"Outlook": "Rain", "Wind": "Weak"}, "Yes"),
]

# %% [markdown]
# They look reasonable, so test them. A rule applies to a day if `all` its conditions hold. This
# function collects the label of every rule that applies.


# %%
def answers(rules, day):
    found = []
    for conditions, label in rules:
        if all(day[name] == value for name, value in conditions.items()):
            found.append(label)
    return found


# %% [markdown]
# Try all 14 days. `iterrows` gives each row with its name, and `assign` shows the table with one
# more column.

# %%
days.assign(Answers=[answers(copied, day) for name, day in days.iterrows()])

# %% [markdown]
# ### Exercise 8: find the failures
#
# A day passes if it gets exactly one answer, and that answer is its label. List the days that fail,
# in the form `["D1", "D2"]`.

# %% exercise="id3-failing-days"
### BEGIN SOLUTION
failing = ["D4", "D6", "D9", "D11", "D14"]
### END SOLUTION
dt.check("id3-failing-days", failing)

# %% [markdown]
# ### Exercise 9: repair the rules
#
# Edit this copy until it says what your tree says, with one rule for each leaf. The failing days
# point to the rules at fault.

# %% exercise="id3-repair-rules"
### BEGIN SOLUTION
rules = [
    ({"Outlook": "Overcast"}, "Yes"),
    ({"Outlook": "Sunny", "Humidity": "High"}, "No"),
    ({"Outlook": "Sunny", "Humidity": "Normal"}, "Yes"),
    ({"Outlook": "Rain", "Wind": "Strong"}, "No"),
    ({"Outlook": "Rain", "Wind": "Weak"}, "Yes"),
]
### END SOLUTION
### BEGIN STARTER
# rules = [
#     ({"Outlook": "Overcast"}, "Yes"),
#     ({"Outlook": "Sunny", "Humidity": "High"}, "No"),
#     ({"Outlook": "Rain", "Humidity": "High"}, "No"),
#     ({"Outlook": "Rain", "Wind": "Strong"}, "Yes"),
#     ({"Outlook": "Rain", "Wind": "Weak"}, "Yes"),
# ]
### END STARTER
dt.check("id3-repair-rules", rules)

# %% [markdown] slide="notes"
# The list fails in three ways: a wrong answer, two answers and no answer. Ask which of them a tree
# could ever show. A row follows one path, so rules read from this tree neither clash nor leave gaps.

# %% [markdown]
# ## Try the finished tree
#
# `dt.DecisionTree` grows the same tree as your `id3`. Pick a sunny, hot day with normal humidity,
# which is not among the 14. What does the tree say? Can the temperature ever change its answer?

# %%
model = dt.DecisionTree().fit(days[features], days[target])
dt.widgets.pick_a_day(model)

# %% [markdown]
# That new day gets Yes, and no path asks about the temperature. `dt.rules` writes out all five
# paths. Compare them with your repair. How many days of evidence does each rule rest on?

# %%
dt.rules(model)

# %% [markdown]
# Only two to four. So what if one label had been written down wrongly? Flip each day in turn. Can a
# single day change the root? How large can the tree get?

# %%
dt.widgets.flip_a_label(days[features], days[target])

# %% [markdown]
# ID3 keeps splitting until it fits every row that it can, including a wrong one. Lesson 8 reins
# that in, and lesson 9 comes back to these flips.
#
# ## Key points
#
# - Each branch is a smaller table, with its own entropy and its own weights.
# - ID3 splits on the highest gain, then calls itself on each branch.
# - It stops when the labels agree or no features are left, and returns the majority.
# - Each leaf gives one rule. Test rules against every row, however reasonable they look.

# %% [markdown]
# ## Quiz

# %%
dt.quiz("id3-greedy")

# %%
dt.quiz("id3-identical-days")

# %%
dt.quiz("id3-how-many-rules")

# %%
dt.progress()

# %% [markdown]
# So far every feature has been a word. What would you ask about a temperature of 23 degrees? Go on
# to [Lesson 5: Splitting on numbers](05-splitting-on-numbers.ipynb).
