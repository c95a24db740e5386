# %% [markdown]
# # Lesson 3: Information gain by hand
#
# A friend looks out of the window. You may ask one question, about the outlook, the temperature,
# the humidity or the wind. Then you must say whether there will be baseball. Which do you ask?
#
# You will be able to:
#
# - work out by hand how many bits a question is worth
# - choose the root of a tree, and say why it wins
# - explain how a useful split can leave one branch more mixed than before
# - write `information_gain` for any feature
#
# Time: about 45 minutes. Have paper and a pencil ready.

# %%
from math import log2

import pandas as pd

import dtlearn as dt

entropy_of_list = dt.use("entropy-function")


def entropy(labels):
    return entropy_of_list(list(labels))  # so that it takes a pandas column too


# %% [markdown]
# Here are the 14 days again, with the labels in `play`. In lesson 1 you guessed the best first
# question. Write that guess down again, or make a new one.

# %%
days = dt.load("baseball")
play = days["Should I play baseball?"]
days

# %% [markdown] slide="notes"
# Put the vote from lesson 1 back on the board, or take it again. Ask one voter for a reason.
# Most describe a branch that settles the matter, which is the idea that this lesson measures.

# %% [markdown]
# ## What is the wind worth?
#
# Entropy measures how unsure you are of the label. So measure it before the question and after it,
# and see how far it falls. Before, you know only that 9 days are Yes and 5 are No.

# %%
before = entropy(play)
round(before, 3)

# %% [markdown]
# ### Step 1: count each branch
#
# Asking about the wind splits the days into two branches. `pd.crosstab` counts them: it gives one
# line for each value of its first argument, and one column for each class.

# %%
pd.crosstab(days["Wind"], play)

# %% [markdown]
# Eight days have weak wind: 6 Yes and 2 No. Six have strong wind: 3 Yes and 3 No.
#
# ### Step 2: find each branch's entropy
#
# Once you hear "Weak", only those eight days matter, so the proportions are out of 8.
#
# $$H(\text{Weak}) = -\frac{6}{8}\log_2\frac{6}{8} - \frac{2}{8}\log_2\frac{2}{8}$$

# %%
weak = -6 / 8 * log2(6 / 8) - 2 / 8 * log2(2 / 8)
round(weak, 3)

# %% [markdown]
# That is down from 0.940. Now predict the Strong branch without a sum, then run the cell.
# `entropy` takes labels, not counts, so we build a list of them: `3 * ["Yes"]` is three Yes
# labels.

# %%
strong = entropy(3 * ["Yes"] + 3 * ["No"])
round(strong, 3)

# %% [markdown]
# An even mix: 1 bit. Here is the split as a tree with one question. The parent holds all 14 days.
# Find your two entropies in its children. (A leaf predicts its commonest class. Strong is a tie,
# which goes to the first in the alphabet.)

# %%
dt.draw(dt.DecisionTree().fit(days[["Wind"]], play))

# %% [markdown]
# ### Step 3: weigh the branches
#
# You must choose your question before you hear the answer. On 8 days in 14 you will be left with
# 0.811 bits, and on 6 days in 14 with 1 bit. What is left on an average day?
#
# $$\frac{8}{14} \times 0.811 + \frac{6}{14} \times 1$$

# %%
after = 8 / 14 * weak + 6 / 14 * strong
round(after, 3)

# %% [markdown]
# This is the **remainder**: the entropy that you expect to have left after the split. A branch's
# **weight** is its share of the parent's rows, so the weights add up to 1.
#
# ### Step 4: subtract
#
# You had 0.940 bits of doubt, and you expect 0.892 to remain.

# %%
round(before - after, 3)

# %% [markdown]
# The fall is the **information gain**, or gain for short. The wind is worth 0.048 bits, about a
# twentieth of what you need. All four steps fit in one formula:
#
# $$\text{gain} = H(\text{parent}) - \underbrace{\sum_{\text{children}} \frac{\text{rows in child}}{\text{rows in parent}} \, H(\text{child})}_{\text{remainder}}$$
#
# $H$ is entropy, and $\sum$ says "add one term for each child".

# %% [markdown] slide="notes"
# Ask why the two entropies are not averaged equally. Then offer a split that puts one day in its
# own branch and 13 in the other. The small branch is pure, but it helps on one day in 14.
# Leave the four steps on the board: count, entropies, weigh, subtract.

# %% [markdown]
# ## Outlook, one step at a time
#
# Outlook has three values, so it makes three branches. Step 1 is done for you. Which branch is
# pure?

# %%
pd.crosstab(days["Outlook"], play)

# %% [markdown]
# ### Exercise 1: one branch
#
# Set `sunny` to the entropy of the Sunny branch, in bits. Write out the sum with `log2`, as we did
# for Weak.

# %% exercise="gain-sunny-entropy"
### BEGIN SOLUTION
sunny = -2 / 5 * log2(2 / 5) - 3 / 5 * log2(3 / 5)
### END SOLUTION
dt.check("gain-sunny-entropy", sunny)

# %% [markdown]
# ### Exercise 2: the remainder
#
# Fill in the other two entropies. Look at their counts first: neither needs a new sum. Then weigh
# all three branches to get the remainder.

# %% exercise="remainder-outlook"
### BEGIN SOLUTION
overcast = 0
### END SOLUTION
### BEGIN SOLUTION
rain = sunny
### END SOLUTION
### BEGIN SOLUTION
remainder = 5 / 14 * sunny + 4 / 14 * overcast + 5 / 14 * rain
### END SOLUTION
dt.check("remainder-outlook", remainder)

# %% [markdown]
# ### Exercise 3: the gain of Outlook
#
# Take the last step, and set `gain_outlook` to the gain in bits. The parent's entropy is still in
# `before`. If you work on paper, keep four decimal places as you go.

# %% exercise="gain-outlook"
### BEGIN SOLUTION
gain_outlook = before - remainder
### END SOLUTION
dt.check("gain-outlook", gain_outlook)

# %% [markdown]
# ## Humidity and Temperature
#
# For Humidity you get only the counts. From them, guess: will it gain more than Wind, or less?

# %%
pd.crosstab(days["Humidity"], play)

# %% [markdown]
# ### Exercise 4: the gain of Humidity
#
# Do steps 2 to 4, and set `gain_humidity` to the gain. Add as many lines as you need. For a
# branch's entropy, use `log2` or the `entropy` function.

# %% exercise="gain-humidity"
### BEGIN SOLUTION
high = entropy(3 * ["Yes"] + 4 * ["No"])
normal = entropy(6 * ["Yes"] + 1 * ["No"])
gain_humidity = before - (7 / 14 * high + 7 / 14 * normal)
### END SOLUTION
dt.check("gain-humidity", gain_humidity)

# %% [markdown]
# ### Exercise 5: the gain of Temperature
#
# This time all four steps are yours, starting with the counts. Set `gain_temperature` to the gain.
# It is small, so keep four decimal places.

# %% exercise="gain-temperature"
### BEGIN SOLUTION
hot = entropy(2 * ["Yes"] + 2 * ["No"])
mild = entropy(4 * ["Yes"] + 2 * ["No"])
cool = entropy(3 * ["Yes"] + 1 * ["No"])
gain_temperature = before - (4 / 14 * hot + 6 / 14 * mild + 4 / 14 * cool)
### END SOLUTION
dt.check("gain-temperature", gain_temperature)

# %% [markdown] slide="notes"
# Humidity splits the days 7 and 7, so a student who forgets the weights still gets it right.
# With Temperature the slip shows only in the third decimal place, so ask to see the weights.
# In class, give one feature to each half of the room, then have pairs swap and check.

# %% [markdown]
# ### Exercise 6: choose the root
#
# Print your three gains, and set them beside the wind's. Set `root` to the name of the feature that
# the tree should ask about first, in quotes. Is it the one that you wrote down at the start?

# %% exercise="gain-choose-root"
### BEGIN SOLUTION
root = "Outlook"
### END SOLUTION
dt.check("gain-choose-root", root)

# %% [markdown]
# ## A child can be less pure than its parent
#
# Look back at the wind. The parent has 0.940 bits, and its Strong child has 1 bit. Hearing "Strong"
# leaves you less sure than before you asked: the days leaned towards Yes, and now they are even.

# %% [markdown]
# ### Exercise 7: branches that raise the entropy
#
# Humidity and Temperature have five branches between them: High, Normal, Hot, Mild and Cool. Which
# are less pure than the 14 days? Give their names as a list, in the form `["Strong", "Weak"]`.

# %% exercise="gain-less-pure-children"
### BEGIN SOLUTION
less_pure = ["High", "Hot"]
### END SOLUTION
dt.check("gain-less-pure-children", less_pure)

# %% [markdown]
# Could every child be worse, so that the gain is negative? Try to make it happen. Share 9 Yes and
# 5 No between two branches by changing the first line, and keep at least one day in each.

# %%
yes, no = 3, 3  # the first branch: up to 9 Yes and 5 No. The second gets the rest.
assert 0 <= yes <= 9 and 0 <= no <= 5, "There are only 9 Yes and 5 No to share."
assert 0 < yes + no < 14, "Keep at least one day in each branch."
first = yes * ["Yes"] + no * ["No"]
second = (9 - yes) * ["Yes"] + (5 - no) * ["No"]
left = len(first) / 14 * entropy(first) + len(second) / 14 * entropy(second)
print(f"children {entropy(first):.3f} and {entropy(second):.3f}, gain {before - left:.3f}")

# %% [markdown]
# It cannot be done. When one child takes more than its share of the No days, the other gets fewer,
# and on average entropy never rises. The gain is 0 only if every child has the same proportions as
# its parent.

# %% [markdown] slide="notes"
# Let the class call out counts for a minute. The lowest gain comes from 2 Yes and 1 No, which is
# close to the parent's mix. For those who want the reason: the entropy curve is a dome, so a chord
# between two points on it never passes above it.

# %% [markdown]
# ## From sums to a function
#
# You have now done the same four steps several times, which is a job for a function. Step 1 sorts
# the labels into branches. `zip` pairs each row's value with its label, and `strict=True` makes it
# complain if one list is longer.


# %%
def split_labels(values, labels):
    branches = {value: [] for value in values}  # an empty list for each value
    for value, label in zip(values, labels, strict=True):
        branches[value].append(label)
    return branches


# %% [markdown]
# It returns a dictionary with a list of labels for each branch. How long will each list be for the
# wind?

# %%
for value, branch in split_labels(days["Wind"], play).items():
    print(value, len(branch), branch)

# %% [markdown]
# ### Exercise 8: write `information_gain`
#
# `values` holds one feature and `labels` the labels, each as a list or a pandas column. Return the
# gain, unrounded, using `split_labels` and `entropy`. It must work for any rows, not only our 14.
#
# $$\text{gain} = H(\text{parent}) - \sum_{\text{children}} \frac{\text{rows in child}}{\text{rows in parent}} \, H(\text{child})$$


# %% exercise="gain-function"
def information_gain(values, labels):
    ### BEGIN SOLUTION
    remainder = 0
    for branch in split_labels(values, labels).values():
        remainder += len(branch) / len(labels) * entropy(branch)
    return entropy(labels) - remainder
    ### END SOLUTION


dt.check("gain-function", information_gain)

# %%
information_gain = dt.use("gain-function", information_gain)

# %% [markdown]
# Try it at the two extremes. The first feature below gives the label away, and the second has
# nothing to do with it. Predict both gains, then run the cell.

# %%
labels = ["Yes", "Yes", "No", "No"]
print(information_gain(["dry", "dry", "wet", "wet"], labels))
print(information_gain(["odd", "even", "odd", "even"], labels))

# %% [markdown]
# A gain lies between 0 and the parent's entropy, which here is 1 bit.
#
# ## All four features
#
# Now let the function do the sums that you did by hand. `pd.Series` turns a dictionary into a
# column with named rows, ready to sort and plot.

# %%
features = ["Outlook", "Temperature", "Humidity", "Wind"]
gains = pd.Series({name: information_gain(days[name], play) for name in features})
dt.plots.bars(gains.sort_values(ascending=False), xlabel="information gain (bits)")

# %% [markdown]
# Outlook wins with 0.247 bits. To check a sum on paper, `dt.working` writes out every step. Change
# `feature` to the one that gave you most trouble, and compare it with your own working.

# %%
dt.working(days[features], play, feature="Outlook")

# %% [markdown] given="0.151"
# ### Why your textbook may say 0.246
#
# Many books print 0.246 for Outlook and 0.151 for Humidity, where we have 0.247 and 0.152. Look at
# more digits, and at what happens if you round before you subtract.

# %%
print(f"Outlook {gains['Outlook']:.5f}, Humidity {gains['Humidity']:.5f}")
print(f"Outlook from rounded steps: 0.940 - 0.694 = {0.940 - 0.694:.3f}")

# %% [markdown]
# Rounding the steps, or cutting the result short after three places, loses a little. The order of
# the features stays the same, and the checks accept either figure. In your own work, round last.

# %% [markdown]
# ## Key points
#
# - Gain is the parent's entropy minus the remainder: count, find entropies, weigh, subtract.
# - Each child weighs as much as its share of the parent's rows.
# - One child can be less pure than its parent, but the gain is never negative.
# - The feature with the highest gain becomes the root.

# %% [markdown]
# ## Quiz

# %%
dt.quiz("gain-negative")

# %%
dt.quiz("gain-child-less-pure")

# %%
dt.quiz("gain-small-pure-branch")

# %%
dt.quiz("gain-lowest-remainder")

# %%
dt.progress()

# %% [markdown]
# The tree has a root, and two of its branches are still mixed. Finish the tree in
# [Lesson 4: Growing the baseball tree](04-growing-the-baseball-tree.ipynb).
