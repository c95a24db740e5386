# %% [markdown]
# # Lesson 2: Entropy by hand
#
# I pick one of the 14 baseball days and hide it. Did we play? Nine days are Yes and five are No,
# so you are not sure. Can we put a number on how unsure you are?
#
# You will be able to:
#
# - read a logarithm as a count of yes/no questions
# - work out the entropy of some labels by hand
# - say which mixes have the least entropy, and which the most
# - write `entropy` for any number of classes
#
# Time: about 45 minutes. You do not need to remember logarithms.

# %%
import dtlearn as dt

# %% [markdown]
# ## A guessing game
#
# I am thinking of a whole number from 1 to 8. You may ask questions that I answer with yes or no.
# The best ones rule out half of what is left, as "Is it more than 4?" does.
#
# How many questions do you need? Decide, then run the cell.

# %%
left = 8
while left > 1:
    print(left, "numbers left. Ask, and keep", left // 2)
    left = left // 2

# %% [markdown]
# Three questions take 8 numbers to 4, then 2, then 1. The answer to one such question is one
# **bit** of information, so my secret was worth 3 bits.
#
# ### Exercise 1: a bigger game
#
# Now my number is from 1 to 64. How many questions do you need to be sure of it? Try it in your
# head.

# %% exercise="questions-for-64"
### BEGIN SOLUTION
questions = 6
### END SOLUTION
dt.check("questions-for-64", questions)

# %% [markdown]
# You have worked out a logarithm. The **logarithm in base 2** of $n$, written $\log_2 n$, is how
# many halvings take $n$ down to 1. It undoes a power of 2:
#
# $$2^3 = 8 \qquad \text{so} \qquad \log_2 8 = 3$$
#
# Python calls it `log2`. Predict all four results before you run this.

# %%
from math import log2

log2(8), log2(16), log2(2), log2(1)

# %% [markdown]
# The last is 0: with one possibility there is nothing to ask.
#
# 14 lies between 8 and 16. What do you expect for $\log_2 14$? `round(x, 3)` keeps three decimal
# places.

# %%
round(log2(14), 3)

# %% [markdown]
# Between 3 and 4. You cannot ask part of a question, but an average can have a fraction. If you
# guess many secrets together, with the best questions, the cost of each comes close to 3.807.
#
# Other logarithms count other things. A calculator's log key counts divisions by 10, and Python's
# `log` counts divisions by a number called $e$. Try all three on 8.

# %%
from math import log, log10

round(log10(8), 3), round(log(8), 3), log2(8)

# %% [markdown]
# Only the last gives our three questions. On a calculator with no base-2 key, work out
# $\log 8 \div \log 2$.

# %% [markdown] slide="notes"
# Play the game aloud with a number from 1 to 64, and write what is left after each answer on the
# board. Say "logarithm" only once they have counted the halvings themselves.

# %% [markdown]
# ## When some answers are likelier
#
# A new game. On 8 mornings a friend took the bus 4 times, walked twice, cycled once and drove
# once. I pick one of those mornings, and you must find out how they travelled.
#
# Halve the mornings, not the classes: ask about the bus first. This cell draws the plan. You need
# not read its code.

# %%
plan = """digraph {
    rankdir=LR; node [shape=box]
    "Bus?" -> "Bus: 4 mornings" [label=yes]; "Bus?" -> "Walk?" [label=no]
    "Walk?" -> "Walk: 2 mornings" [label=yes]; "Walk?" -> "Bike?" [label=no]
    "Bike?" -> "Bike: 1 morning" [label=yes]; "Bike?" -> "Car: 1 morning" [label=no]
}"""
dt.draw(plan, alt="Ask Bus? If no, ask Walk? If no, ask Bike? If no again, it is Car.")

# %% [markdown]
# A Bus morning takes one question. A Car morning takes three, but it is rare.
#
# ### Exercise 2: the average morning
#
# Play this plan once for each of the 8 mornings. How many questions does a morning take, on
# average? You can give the sum and let Python work it out.

# %% exercise="average-questions"
### BEGIN SOLUTION
average = (4 * 1 + 2 * 2 + 1 * 3 + 1 * 3) / 8
### END SOLUTION
dt.check("average-questions", average)

# %% [markdown]
# ## Surprise
#
# Set each class's share of the mornings beside the questions that it took.
#
# | Class | Share | Questions |
# |---|---|---|
# | Bus | 1/2 | 1 |
# | Walk | 1/4 | 2 |
# | Bike | 1/8 | 3 |
# | Car | 1/8 | 3 |
#
# Half the share costs one more question. That sounds like a logarithm, so try one on the shares.

# %%
log2(1 / 2), log2(1 / 4), log2(1 / 8)

# %% [markdown]
# The right sizes, with the wrong sign. To get from 1/8 to 1 you must double three times, and a
# doubling counts as minus one halving. A minus sign in front puts that right.
#
# Call a class's share, or **proportion**, $p$. Its **surprise** is the number of questions it costs:
#
# $$\text{surprise} = -\log_2 p$$

# %%
round(-log2(99 / 100), 3), round(-log2(1 / 100), 3)

# %% [markdown]
# Something that happens 99 times in 100 is hardly news: 0.014 bits. Something that happens once in
# 100 is worth 6.644 bits.
#
# ### Exercise 3: the surprise of a No
#
# Five of the 14 baseball days are No. What is the surprise, in bits, when the hidden day turns out
# to be a No? Use `log2`, and do not round.

# %% exercise="surprise-of-no"
### BEGIN SOLUTION
surprise = -log2(5 / 14)
### END SOLUTION
dt.check("surprise-of-no", surprise)

# %% [markdown]
# ## Entropy is the average surprise
#
# Take the 8 days with weak wind: 6 Yes and 2 No. As in exercise 2, we want the average cost of a
# day. Six days in 8 cost the surprise of a Yes, and 2 in 8 that of a No. So multiply each class's
# surprise by its share, and add.
#
# | Class | Share | Surprise | Share × surprise |
# |---|---|---|---|
# | Yes | 6/8 | 0.415 | 0.311 |
# | No | 2/8 | 2 | 0.500 |
# | | | **Total** | **0.811** |

# %% [markdown]
# Here is that table in Python, one line a class.

# %%
for p in [6 / 8, 2 / 8]:
    print("share", p, " surprise", round(-log2(p), 3), " product", round(p * -log2(p), 3))

# %% [markdown]
# The total is the **entropy** of the labels, written $H$. It measures how mixed they are, in bits.
# With two classes:
#
# $$H = -p_\text{Yes} \log_2 p_\text{Yes} - p_\text{No} \log_2 p_\text{No}$$
#
# $$H = -\frac{6}{8} \log_2 \frac{6}{8} - \frac{2}{8} \log_2 \frac{2}{8}$$

# %%
p_yes, p_no = 6 / 8, 2 / 8
round(-p_yes * log2(p_yes) - p_no * log2(p_no), 3)

# %% [markdown]
# 0.811 bits, as in the table. The formula looks like a subtraction, but both logarithms are
# negative, so it adds two positive terms.
#
# How can a day cost less than one question? Ask about several at once. When most days are Yes,
# "Are all three Yes?" often settles three days with one answer.

# %% [markdown]
# ### Exercise 4: all 14 days
#
# The whole table has 9 Yes and 5 No. Guess first: is its entropy above or below that of the weak
# wind days? Then work it out, in bits.

# %% exercise="entropy-baseball"
### BEGIN SOLUTION
p_yes, p_no = 9 / 14, 5 / 14
bits = -p_yes * log2(p_yes) - p_no * log2(p_no)
### END SOLUTION
dt.check("entropy-baseball", bits)

# %% [markdown] slide="notes"
# Have half the room use calculators. Most will press log and get a base-10 answer: let the check
# name it, then show them how to divide by log 2. Leave this entropy on the board for lesson 3.

# %% [markdown]
# ## From pure to even
#
# The sliders set how many rows each class has. Predict each result, then try it:
#
# - Make the two counts equal. Does it matter which number you choose?
# - Compare 3 No and 13 Yes with 13 No and 3 Yes.
# - Take one class down to no rows.
#
# Any measure of mixing is called an **impurity**. The solid curve is entropy. The dashed one is
# Gini impurity, which you will meet in lesson 5.

# %%
dt.widgets.mix_classes(2)

# %% [markdown]
# An even mix of two classes is a coin toss: 1 bit, however many rows there are. Swapping the counts
# changes nothing. A group with only one class is **pure**, and its entropy is 0.
#
# ### Exercise 5: half a bit
#
# Set the sliders to 2 No and 2 Yes. Now add Yes rows, one at a time. How many Yes rows are there
# when the entropy first falls below 0.5? Guess before you slide.

# %% exercise="half-a-bit"
### BEGIN SOLUTION
yes_rows = 17
### END SOLUTION
dt.check("half-a-bit", yes_rows)

# %% [markdown]
# ## A class with no rows
#
# A pure group hides a snag. If every day is Yes, the No term is $-0 \log_2 0$. No amount of
# doubling takes 0 to 1, so `log2(0)` stops with an error.
#
# Creep up on it instead. As $p$ shrinks, its surprise grows. Which of the two wins in the product?

# %%
for p in [1 / 10, 1 / 100, 1 / 1000, 1 / 1_000_000]:
    print(f"share {p:.6f}   surprise {-log2(p):6.3f}   product {-p * log2(p):.5f}")

# %% [markdown]
# The share wins, and the product sinks towards 0. So we agree that $0 \log_2 0 = 0$: a class that
# never turns up adds nothing to the average. In code, leave that class out.
#
# The Yes term of a pure group is $-1 \log_2 1$, which is 0 as well.

# %% [markdown] slide="notes"
# Someone will suggest adding a tiny number inside the logarithm. Ask what a pure group's entropy is
# then. It is no longer exactly 0, so a tree that stops at entropy 0 would not stop.

# %% [markdown]
# ## More than two classes
#
# Nothing in the sum needs there to be two classes. Give each class one term, and add them all. The
# sign $\sum$ means "add up, over the classes":
#
# $$H = -\sum_\text{classes} p \log_2 p$$
#
# ### Exercise 6: Yes, No and Maybe
#
# Suppose that the 14 days had been 7 Yes, 5 No and 2 Maybe. Work out their entropy with `log2`.

# %% exercise="entropy-three-classes"
### BEGIN SOLUTION
bits = -7 / 14 * log2(7 / 14) - 5 / 14 * log2(5 / 14) - 2 / 14 * log2(2 / 14)
### END SOLUTION
dt.check("entropy-three-classes", bits)

# %% [markdown]
# Set these sliders to the same counts, to see your answer on the curve. Then take Maybe down to no
# rows: how high can the entropy go without it?

# %%
dt.widgets.mix_classes(3)

# %% [markdown]
# ### Exercise 7: the most mixed
#
# Now use all three sliders. What is the highest entropy that three classes can have? Give it to
# three decimal places.

# %% exercise="highest-entropy"
### BEGIN SOLUTION
highest = log2(3)
### END SOLUTION
dt.check("highest-entropy", highest)

# %% [markdown]
# ## Entropy as a function
#
# A tree needs this sum at every node, so it is time to hand it to Python. The first step is to
# count the classes. `Counter` does that for any list, and the result works like a dictionary.

# %%
from collections import Counter

labels = ["Yes", "No", "Yes", "Yes"]
Counter(labels)

# %% [markdown]
# `.values()` gives the counts without the names, and dividing by `len(labels)` turns each into a
# share. Make every label `"Yes"` above, and run both cells again. Does a share of 0 appear?

# %%
for count in Counter(labels).values():
    print(count / len(labels))

# %% [markdown]
# It does not. `Counter` lists only the classes that are there, so `log2(0)` never comes up.
#
# ### Exercise 8: write entropy
#
# $$H = -\sum_\text{classes} p \log_2 p$$
#
# Finish the function so that it returns the entropy of a list of labels in bits, unrounded. It will
# take a few lines. The labels can have any names, and there can be any number of classes.


# %% exercise="entropy-function"
def entropy(labels):
    ### BEGIN SOLUTION
    total = 0.0
    for count in Counter(labels).values():
        p = count / len(labels)
        total += -p * log2(p)
    return total
    ### END SOLUTION


dt.check("entropy-function", entropy)

# %% [markdown] slide="notes"
# The usual faults are a return inside the loop, a loop over the rows in place of the classes, and
# counting "Yes" and "No" by name. The check shows the smallest list that fails: have them work it
# on paper before they touch the code.

# %% [markdown]
# ## Put it to work
#
# `dt.use` gives back your function if it is right. Until then it lends you the course's, so that
# the rest of the lesson runs. Once yours has passed its check, later lessons use it too.

# %%
entropy = dt.use("entropy-function", entropy)

# %% [markdown]
# `dt.load` is a short way to read the table from lesson 1. Your function takes a list, and `list`
# makes one from a pandas column.
#
# Suppose I tell you that the hidden day had weak wind. Are you more sure of its label, or less?

# %%
days = dt.load("baseball")
label = "Should I play baseball?"
weak = days[days["Wind"] == "Weak"]
fall = entropy(list(days[label])) - entropy(list(weak[label]))
print("Fall in entropy:", round(fall, 3), "bits")

# %% [markdown]
# More sure, by 0.129 bits. Notice that we used Wind to pick the rows, but measured the entropy of
# their labels. The labels are what we want to know.
#
# Is Wind a good first question, then? That depends on the strong wind days too. Lesson 3 weighs
# both branches, and settles the guess that you made in lesson 1.

# %% [markdown]
# ## Key points
#
# - $\log_2 n$ counts halvings: the yes/no questions that pick out one of $n$ equally likely things.
# - A class with share $p$ has a surprise of $-\log_2 p$ bits.
# - Entropy is the average surprise of the labels: $H = -\sum p \log_2 p$.
# - It is 0 for a pure group and highest for an even mix, which for two classes is 1 bit.
# - A class with no rows adds nothing.

# %% [markdown]
# ## Quiz

# %%
dt.quiz("entropy-above-one")

# %%
dt.quiz("entropy-and-size")

# %%
dt.quiz("entropy-of-zero")

# %%
dt.progress()

# %% [markdown]
# Next: [Lesson 3: Information gain by hand](03-information-gain-by-hand.ipynb).
