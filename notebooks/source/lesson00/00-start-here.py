# %% [markdown]
# # Lesson 0: Start here
#
# Could a computer work out which questions tell one kind of penguin from another? It can, and by
# lesson 7 you will have written the program that does it.
#
# You will be able to:
#
# - run a cell
# - check an answer, and ask for a hint
# - recover when something goes wrong
#
# Time: 5 minutes. You need basic Python. The course teaches the rest, logarithms included.

# %% [markdown]
# ## Run a cell
#
# This page is a **notebook**, made of **cells** that hold text or code. Click in the code cell
# below and press **Shift+Enter**. While it runs, its left margin shows `[*]`. The first cell of a
# lesson can take a few seconds.

# %%
import dtlearn as dt

penguins = dt.load("penguins").dropna()
len(penguins)

# %% [markdown]
# A cell shows the value of its last line: we have full measurements of 333 penguins. `dt` is the
# course's own package.
#
# Run the next cell, and the computer will grow a decision tree from their flippers and bills. You
# do not need to follow the code yet.

# %%
lengths = penguins[["flipper_length_mm", "bill_length_mm"]]
tree = dt.DecisionTree(min_impurity_decrease=0.15).fit(lengths, penguins["species"])
dt.draw(tree)

# %% [markdown]
# Start at the top, answer the question, and follow the arrow with your answer. The box where you
# stop names a species. Nobody typed these questions in: the computer found them in the
# measurements. The small print can wait for the next two lessons.

# %% [markdown]
# ## Check an answer
#
# ### Exercise 1: name the penguin
#
# A penguin has a 195 mm flipper and a 49 mm bill. Which species does the tree say it is?
#
# Get it wrong first, on purpose. Replace the `...` with `"Gentoo"`, quotes included, run the cell
# and read the reply. Then put in your real answer and run it again.

# %% exercise="first-check"
### BEGIN SOLUTION
species = "Chinstrap"
### END SOLUTION
dt.check("first-check", species)

# %% [markdown]
# A check tries to work out what you did, so a wrong answer is worth running. You can try as often
# as you like.
#
# If you are stuck, ask for a hint with the exercise's name. Run this cell more than once: each
# hint gives away a little more. **Ctrl+Enter** runs a cell without moving on to the next.

# %%
dt.hint("first-check")

# %% [markdown]
# When the hints run out, there is a solution. To see this one, change `False` to `True` and
# run the cell.
#
# Later lessons have no cells ready for hints and solutions. Add your own with the **+** button in
# the toolbar at the top of the notebook.

# %%
show_solution = False
if show_solution:
    dt.solution("first-check")

# %% [markdown]
# ## When things go wrong
#
# The **kernel** is the Python program that runs your cells. It remembers what you ran, in the
# order you ran it, and forgets it all when it stops.
#
# So most trouble has one cure. Open the **Kernel** menu and choose
# **Restart Kernel and Run All Cells**. Try it now: what you typed stays on the page.

# %% [markdown]
# | You see | Do this |
# |---|---|
# | `NameError` about a word that you typed | Check its spelling. Text needs quotes: `"Gentoo"` |
# | Any other `NameError`, or an odd output | Restart the kernel and run all cells |
# | An error about `ellipsis` | That is a `...` not yet filled in. Fill it in, or run all cells |
# | A slider or a quiz that does not respond | Run its cell again |
# | `[*]` that never goes away | Choose **Interrupt Kernel** in the **Kernel** menu |
# | Text that has turned into raw symbols | Press Shift+Enter in that cell |
# | A cell gone by accident | Choose **Undo Cell Operation** in the **Edit** menu |
#
# Save your work with Ctrl+S, or Cmd+S on a Mac. The tutor also keeps a record in this folder, which
# lasts when the kernel stops. Run `dt.progress("all")` in any notebook to see what you have done
# and what comes next.

# %% [markdown] slide="notes"
# Have everyone restart and run all before moving on. It shows up a broken install while there is
# time to mend it, and students who have done it once will do it again without asking.

# %% [markdown]
# ## The map
#
# Each lesson takes 30 to 50 minutes. Take them in order. An exercise that you leave unsolved never
# blocks a later one.

# %% [markdown]
# | | Lesson | It answers |
# |---|---|---|
# | 1 | [Reading a tree](01-reading-a-tree.ipynb) | How does a tree reach a decision? |
# | 2 | [Entropy by hand](02-entropy-by-hand.ipynb) | How mixed is a group of rows? |
# | 3 | [Information gain by hand](03-information-gain-by-hand.ipynb) | Which question should come first? |
# | 4 | [Growing the baseball tree](04-growing-the-baseball-tree.ipynb) | Which come next, and when do we stop? |
# | 5 | [Splitting on numbers](05-splitting-on-numbers.ipynb) | Where do we cut a measurement in two? |
# | 6 | [The full tree on Iris](06-the-full-tree-on-iris.ipynb) | How do the parts make a whole program? |
# | 7 | [The full tree on Wine](07-the-full-tree-on-wine.ipynb) | Does your tree match scikit-learn's? |
# | 8 | [Overfitting and pruning](08-overfitting-and-pruning.ipynb) | Why can a smaller tree predict better? |
# | 9 | [Where trees go wrong](09-where-trees-go-wrong.ipynb) | When should you distrust a tree? |
# | 10 | [From a tree to a forest](10-from-a-tree-to-a-forest.ipynb) | Why do many trees beat one? |
# | 11 | [Your own data](11-your-own-data.ipynb) | How do you go from a file to a tree you can trust? |
#
# Next: [Lesson 1: Reading a tree](01-reading-a-tree.ipynb).
