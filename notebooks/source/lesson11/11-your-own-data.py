# %% [markdown]
# # Lesson 11: Your own data
#
# Someone hands you a file of penguin measurements, gaps and all. Can you give them a few rules that
# name the species, and say how often those rules will be right? Then can you do it for a file of
# your own?
#
# You will be able to:
#
# - read a raw file, and check what was assumed about it
# - grow a pruned tree, and score it honestly beside a baseline
# - explain a prediction
# - do all of that for [your own table](#Your-table), by changing one cell
#
# Time: 50 minutes. Bring a CSV or xlsx file if you have one.

# %%
import numpy as np
import pandas as pd

import dtlearn as dt

# %% [markdown]
# ## Read the file
#
# Researchers measured these penguins on three islands in Antarctica. Look at any file as plain text
# first. What is odd about the fourth penguin?

# %%
lines = dt.path("penguins").read_text(encoding="utf-8").splitlines()
print("\n".join(lines[:6]))

# %% [markdown]
# `NA` stands for "not available". `dt.read_table` turns a file into a table. It works out how the
# file was saved, and reports what it assumed.

# %%
penguins = dt.read_table(dt.path("penguins"))

# %% [markdown]
# Read a report line by line, and ask of each: is that true of my file? This one's last line counts
# the missing values in each column.

# %% [markdown]
# ### Exercise 1: the cost of dropping
#
# A common habit is `penguins.dropna()`, which gives the table without any row that has a missing
# value. How many penguins would that throw away?

# %% exercise="penguins-dropped-rows"
### BEGIN SOLUTION
lost = len(penguins) - len(penguins.dropna())
### END SOLUTION
dt.check("penguins-dropped-rows", lost)

# %% [markdown]
# Our tree copes with missing values, so we keep them all.
#
# `dt.prepare` splits a table into features and labels. Its second argument is the **target**: the
# name of the column that holds the label. It leaves out columns such as IDs, and says so.

# %%
X, y = dt.prepare(penguins, "species")

# %% [markdown]
# Nothing was left out. Numbers will split at a threshold, and categories into one branch a value.

# %% [markdown]
# ## The score to beat
#
# Without looking at a penguin, you could always answer with the commonest class. The accuracy of
# that guess is the **baseline**. From these counts, is it above or below a half?

# %%
y.value_counts()

# %% [markdown]
# ### Exercise 2: write baseline
#
# `y` is a pandas Series of labels. Return the baseline as a number between 0 and 1. The counts
# from `y.value_counts()` are a Series too, with `.max()` and `.sum()`.


# %% exercise="baseline-function"
def baseline(y):
    ### BEGIN SOLUTION
    return y.value_counts().max() / len(y)
    ### END SOLUTION


dt.check("baseline-function", baseline)

# %%
baseline = dt.use("baseline-function", baseline)

# %% [markdown]
# ## A pruned tree
#
# As in lesson 8, cross-validation will choose `ccp_alpha`. This time the code must work on any
# table, so `folds` asks for no more folds than there are rows. `KFold` shuffles and deals the rows
# whatever their class, so a class with one row does not upset it.

# %%
from sklearn.model_selection import KFold, cross_val_score


def folds(y):
    return KFold(min(5, len(y)), shuffle=True, random_state=0)


# %% [markdown]
# A big table has hundreds of trees on its pruning path, too many to try. `candidates` picks alphas
# for up to 15 of them, from the unpruned tree to the smallest that still asks a question. It skips
# mostly among the large trees, where one leaf more matters least. You need not follow its sums.


# %%
def candidates(X, y):
    cuts = np.unique(dt.DecisionTree().cost_complexity_pruning_path(X, y).ccp_alphas)
    alphas = np.sqrt(cuts * np.append(0, cuts[:-1]))  # one between each cut and the one before
    places = np.geomspace(1, len(alphas), 15).round().astype(int)  # 1, 2, 3 ... in growing steps
    return np.unique(alphas[-places])  # counted from the end


def alpha_scores(X, y):
    return {
        alpha: cross_val_score(dt.DecisionTree(ccp_alpha=alpha), X, y, cv=folds(y)).mean()
        for alpha in candidates(X, y)
    }


# %% [markdown]
# `alpha_scores` gives a dict from each alpha to its cross-validated accuracy. Which alpha would you pick?


# %%
def show_choices(X, y):
    for alpha, score in alpha_scores(X, y).items():
        leaves = dt.DecisionTree(ccp_alpha=alpha).fit(X, y).get_n_leaves()
        print(f"alpha {alpha:.4f}   accuracy {score:.3f}   leaves {leaves}")


show_choices(X, y)

# %% [markdown] given="0.01"
# The larger trees' scores are a penguin or two apart, and another shuffle could swap them. So count
# anything within 0.01 of the best as good enough, and take the smallest of those trees. That margin
# is the **slack**: the accuracy that you will give up for a shorter list of rules.

# %% [markdown]
# ### Exercise 3: the simplest good tree
#
# `scores` is a dict like the one above. Among the alphas that score at least the best score minus
# `slack`, return the one that prunes most.


# %% exercise="simplest-alpha-function"
def simplest(scores, slack):
    ### BEGIN SOLUTION
    good_enough = max(scores.values()) - slack
    return max(alpha for alpha, score in scores.items() if score >= good_enough)
    ### END SOLUTION


dt.check("simplest-alpha-function", simplest)

# %%
simplest = dt.use("simplest-alpha-function", simplest)

# %% [markdown]
# The whole recipe now fits in one function: rows in, pruned tree out. If all the rows have one
# label, there is nothing to prune.


# %%
def pruned_tree(X, y, slack=0.01):
    alpha = simplest(alpha_scores(X, y), slack) if y.nunique() > 1 else 0
    return dt.DecisionTree(ccp_alpha=alpha).fit(X, y)


# %%
tree = pruned_tree(X, y)
dt.draw(tree)

# %% [markdown]
# Three of the seven features are enough. Look at `island`, though. It helps here because Gentoos
# were found only on Biscoe, and it would be no help on a fourth island. No score will tell you that.
# Reading the tree does.

# %% [markdown] slide="notes"
# Ask who will use the tree. For a researcher on these islands, `island` is fair. For a zoo, it is
# useless. Try `X.drop(columns="island")` live and see what takes its place.

# %% [markdown]
# ## An honest score
#
# The tree's training accuracy is too high, since it has seen the rows. The best score in the list
# above is a little high too: we picked it for being high.
#
# A test set would do, but a small table cannot spare one. So cross-validate the whole recipe. Hide
# one fold, choose alpha and grow a tree on the rest, and predict the hidden rows. `split` gives the
# row numbers for each turn.

# %%
for train, test in folds(y).split(X):
    print(len(train), "rows to learn from;", len(test), "hidden, starting with", test[:4])

# %% [markdown]
# ### Exercise 4: too good to be true
#
# `held_out` should predict every row with a tree that has never seen it. `grow(X, y)` returns a
# fitted tree, as `pruned_tree` does, and `.iloc[rows]` picks rows by number.
#
# This version runs, but its scores are too good. Find the fault and repair it.


# %% exercise="held-out-function"
def held_out(grow, X, y):
    predicted = y.copy()  # every entry is replaced below
    ### BEGIN SOLUTION
    for train, test in folds(y).split(X):
        tree = grow(X.iloc[train], y.iloc[train])
        predicted.iloc[test] = tree.predict(X.iloc[test])
    ### END SOLUTION
    ### BEGIN STARTER
    # tree = grow(X, y)
    # for train, test in folds(y).split(X):
    #     predicted.iloc[test] = tree.predict(X.iloc[test])
    ### END STARTER
    return predicted


dt.check("held-out-function", held_out)

# %%
held_out = dt.use("held-out-function", held_out)

# %% [markdown]
# A score from few rows is partly luck. SciPy's `binomtest` turns "so many right out of so many"
# into a rough range for the accuracy on new rows like these. The fewer the rows, the wider it is.

# %%
from scipy.stats import binomtest


def report(y, predicted):
    right = int((predicted == y).sum())
    low, high = binomtest(right, len(y)).proportion_ci()
    print(f"Baseline:     {baseline(y):.1%}")
    print(f"Honest score: {right / len(y):.1%} ({right} of {len(y)} rows)")
    print(f"Likely range: {low:.0%} to {high:.0%}")
    if low <= baseline(y):
        print("These rows do not show that the tree beats the baseline.")


# %%
predicted = held_out(pruned_tree, X, y)
report(y, predicted)

# %% [markdown]
# The whole range is far above the baseline. The five trees behind that score are thrown away: they
# tested the recipe. The tree that we keep is the one grown on every row.
#
# One number can hide a class that the tree gets wrong. Here are the held-out predictions, class by
# class. Which two species are mixed up most?

# %%
dt.plots.confusion(y, predicted)

# %% [markdown]
# ### Exercise 5: a score for each class
#
# Return a dict from each class in `y` to the share of its rows that were predicted rightly. That
# share is the class's **recall**. Both arguments are Series, so masks work: `predicted[y == "Gentoo"]`
# holds the predictions for the true Gentoos. `y.unique()` lists the classes.


# %% exercise="recall-function"
def recalls(y, predicted):
    ### BEGIN SOLUTION
    return {label: (predicted[y == label] == label).mean() for label in y.unique()}
    ### END SOLUTION


dt.check("recall-function", recalls)

# %%
recalls = dt.use("recall-function", recalls)

# %%
pd.DataFrame({"rows": y.value_counts(), "recall": recalls(y, predicted)}).round(3)

# %% [markdown]
# No species is left behind here. When one class is rare, a tree can miss every row of it and still
# have a high accuracy, so always look.

# %% [markdown] slide="notes"
# Put this to the class: one patient in a hundred is ill, and a tree is right 99 times in a hundred.
# Is it any good? Ask for its baseline, then for its recall on the ill.

# %% [markdown]
# ## Rules and reasons
#
# These rules are what you hand over. The row counts show how much evidence each one has.

# %%
dt.rules(tree)

# %% [markdown]
# A new row is a dict with a value for every feature, and `None` for one that is missing. Find this
# penguin's rule before you run the cell.

# %%
penguin = {
    "island": "Dream",
    "bill_length_mm": 49.0,
    "bill_depth_mm": 18.5,
    "flipper_length_mm": 195,
    "body_mass_g": 3700,
    "sex": None,
    "year": 2009,
}
dt.explain(tree, penguin)

# %% [markdown]
# Its missing sex did no harm, because its path never asks. Change its values and run the cell again:
# can you make it a Gentoo?

# %% [markdown]
# ## A messier file
#
# Most files are less tidy. Here is a made-up survey of who was late for class, as a
# spreadsheet in much of Europe would save it. How many things can you spot that might trip a program?

# %%
from pathlib import Path

messy = Path("lesson-11-messy-example.csv")
text = """Travel survey, spring term
student no;weather;km;transport;excuse note;late
101;Rain;7,5;1;yes;Yes
102;dry;1,2;3;no;No
103;Dry ;3,0;2;no;No
104;Rain;?;1;yes;Yes
105;Rain;0,8;3;no;No
106;Dry;12,4;1;yes;Yes
107;Dry;999;2;no;No
108;Rain;4,6;2;yes;Yes
109;Dry;5,1;2;no;No
110;Dry;6,3;1;no;
111;Rain;far;3;no;No
112;Dry;2,2;1;yes;Yes
"""

# %% [markdown]
# Save it as a file, and read it. The reader mends what it can be sure of. Where it would have to
# guess, it stops with an error, which `try` and `except` catch here so that we can print it.

# %%
messy.write_text(text, encoding="utf-8")
try:
    dt.read_table(messy)
except ValueError as error:
    print(error)

# %% [markdown]
# Read as it stands, that one word would turn every distance into a category. We do not know how far
# "far" is, so call it missing. Then check the report against the things that you spotted.

# %%
survey = dt.read_table(messy, missing=["far"])

# %% [markdown]
# No reader can know what your numbers mean. Look at the smallest and largest of each column
# yourself. Is anything here hard to believe?

# %%
survey.describe().loc[["min", "max"]]

# %% [markdown]
# ### Exercise 6: the value that slipped through
#
# Someone typed a number to mean "I don't know". Read the file again so that both this value and
# "far" are missing, and no row is lost. Put the table in `survey`.

# %% exercise="survey-missing-code"
### BEGIN SOLUTION
survey = dt.read_table(messy, missing=["far", "999"])
### END SOLUTION
dt.check("survey-missing-code", survey)

# %%
survey = dt.use("survey-missing-code", survey)

# %% [markdown]
# Now prepare it. Which column will be left out, and which row?

# %%
survey_X, survey_y = dt.prepare(survey, "late")

# %% [markdown]
# The report's last line is a warning. A feature that is only known once the label is known is a
# **leak**. It can give a perfect score, even under cross-validation, and is not there when you need a
# prediction.
#
# And `transport` is listed as a number, but 1, 2 and 3 stand for bus, bicycle and walking.
# `transport <= 2` would mean nothing.

# %% [markdown]
# ### Exercise 7: features that you can use
#
# Prepare `survey` again, without the leak and with `transport` as a category. You need two tools:
#
# - `table.drop(columns="name")` gives a table without that column
# - `dt.prepare(table, target, categories=["name"])` takes that column's numbers as codes

# %% exercise="survey-usable-features"
### BEGIN SOLUTION
survey_X, survey_y = dt.prepare(
    survey.drop(columns="excuse note"), "late", categories=["transport"]
)
### END SOLUTION
dt.check("survey-usable-features", survey_X)

# %% [markdown] slide="notes"
# Collect leaks from the students' own subjects: a refund when predicting complaints, a medicine when
# predicting the illness. The report catches only a column that gives away every row. The test that
# always works is to ask when each value gets written down.

# %% [markdown]
# ## Your table
#
# Put your file in the same folder as this notebook. It needs one row for each example, and a column
# of classes to predict.
#
# **Change `path` and `target` in the next cell**, then choose **Run All Cells** in the **Run** menu. As it comes, it
# asks a harder question about the penguins.

# %%
path = dt.path("penguins")  # your file, such as "my-table.csv"
target = "sex"  # the column with the label, or None for the last column
slack = 0.01  # the accuracy that you will give up for a smaller tree

# %%
table = dt.read_table(path)
my_X, my_y = dt.prepare(table, target)

# %% [markdown]
# Check both reports. Are the right columns numbers? Is any of them a leak or a code? If so, mend it
# in the cell above as you did for the survey. Then look at the values.

# %%
table.head()

# %% [markdown]
# A hidden row is not hidden if its copy is among the training rows. Copies flatter the score, and
# favour huge trees that memorise. Rows that agree on five or more fine measurements are almost surely
# one example entered twice, so the next cell leaves such copies out.

# %%
copies = pd.concat([my_X, my_y], axis="columns").duplicated()
print("Rows that are copies of an earlier row:", copies.sum())
if copies.any() and (my_X.nunique() > 20).sum() >= 5:
    my_X, my_y = my_X[~copies], my_y[~copies]
    print("Left them out.", len(my_y), "rows remain.")

# %% [markdown]
# In a coarser table, different examples can match by chance, so they stay. If you know that yours
# are true copies, add `.drop_duplicates()` to the end of the `dt.read_table` line.

# %% [markdown]
# ### Your tree
#
# Here is what each size of tree scores on your table. If the best is too large to read, see what a
# smaller one would cost, and raise `slack` by that much.

# %%
show_choices(my_X, my_y)

# %% [markdown]
# A large tree is drawn folded. Even noise gives a tree, so believe its rules only if the score below
# beats the baseline.

# %%
my_tree = pruned_tree(my_X, my_y, slack)
dt.draw(my_tree)

# %%
if my_tree.get_n_leaves() <= 40:
    dt.rules(my_tree)
else:
    print(my_tree.get_n_leaves(), "rules are too many to read. Raise slack for fewer.")

# %% [markdown]
# ### Your score
#
# Guess it first. The next cell grows a few hundred trees, which takes some seconds for a few
# thousand rows.

# %%
my_predicted = held_out(lambda X, y: pruned_tree(X, y, slack), my_X, my_y)
report(my_y, my_predicted)

# %%
pd.DataFrame({"rows": my_y.value_counts(), "recall": recalls(my_y, my_predicted)}).round(3)

# %% [markdown]
# | If you see | Then |
# |---|---|
# | A wide range | The table is small. Only more rows will narrow it |
# | A score near the baseline | There are too few rows, or one tree finds little in these features. Try [a forest](#Where-to-go-next) |
# | A score near perfect | Look for a leak, or for copies of rows |
# | A recall of 0 | That class may be too rare to learn. With one row, it is always missed when hidden |

# %% [markdown]
# ### Your prediction
#
# This explains your table's first row, which the tree has seen. To ask about a new one, give a dict
# as we did for the penguin.

# %%
dt.explain(my_tree, my_X.iloc[0])

# %% [markdown]
# For a quick look at a file without a notebook, open a terminal (**File**, **New**, **Terminal**):
#
# ```
# dtlearn tree my-table.csv --target late --max-depth 3 --picture tree.pdf
# ```
#
# It prints the reports, the rules, and cross-validated accuracy beside the baseline. It prunes only
# as you tell it to: `dtlearn tree --help` lists the options.

# %% [markdown] slide="notes"
# Have two or three files ready for students who bring none. Ask each student for three sentences:
# the baseline, the honest score with its range, and one rule that they believe or doubt.

# %% [markdown]
# ## Key points
#
# - Read the reports, and look at the values yourself. Only you know what they mean.
# - A score means little without its baseline and the number of rows behind it.
# - An honest score hides rows from every choice, including the choice of alpha.
# - Look at each class's recall, and ask of each feature when it becomes known.
# - Rules describe your table. They do not show what causes what.

# %% [markdown]
# ## Quiz

# %%
dt.quiz("own-data-high-accuracy")

# %%
dt.quiz("own-data-leak")

# %%
dt.quiz("own-data-which-score")

# %%
dt.quiz("own-data-rule-as-cause")

# %%
dt.progress()

# %% [markdown]
# ## Where to go next
#
# This is the end of the course. You began by reading a tree, and you can now grow one by hand, write
# the program that does it, and tell when to trust the result.
#
# - **Forests on your table.** Import `RandomForestClassifier` from `sklearn.ensemble`. Give
#   `held_out` the function `RandomForestClassifier().fit` and your number columns,
#   `my_X.select_dtypes("number")`. How much accuracy do readable rules cost you?
# - **Boosting.** Grow small regression trees in turn, each on the errors left by those before it.
#   Start from your stump, then try `HistGradientBoostingClassifier`.
# - **The code.** `dt.DecisionTree` is plain Python and NumPy, in the folder `dtlearn/model`.
#   Start with `growing.py`, which has the shape of your own `grow`.
# - **A book.** *An Introduction to Statistical Learning*, by James, Witten, Hastie and Tibshirani,
#   has a chapter on trees, forests and boosting.
