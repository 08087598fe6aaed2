# %% [markdown]
# # 11 · Ensembles
#
# A mapping agency wants to find damp soil in satellite images. Someone has read that
# decision trees are immune to imbalance. Someone else has read that the cure for
# imbalance is an **ensemble**, a team of models that vote. A third is sure that only a
# specially *balanced* ensemble will do.
#
# We will put all three beliefs to the test. By the end you will be able to build a
# balanced ensemble yourself, choose among the ready-made ones, and avoid two settings
# that silently ruin boosting. This builds on undersampling from [lesson
# 05](05_undersampling.ipynb) and calibration from [lesson 10](10_probabilities.ipynb).
# Allow 45 minutes.

# %%
import time

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn import ensemble
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

import imbalance_lab as lab

lab.use_style()
SEED = 0

satellite = lab.load("satellite")
X_train, X_valid, y_train, y_valid = train_test_split(
    satellite.X, satellite.y, test_size=0.5, stratify=satellite.y, random_state=SEED
)

# %% [markdown]
# ## Do trees resist imbalance?
#
# The argument is that a tree can fence off a small region for the rare class, however
# large the rest is. Let us make damp soil rarer and rarer, and watch what a tree does.
# As in lesson 01 we keep the number of rare rows fixed, so that only the ratio changes.

# %%
rng = np.random.default_rng(SEED)
rare_rows, common_rows = np.flatnonzero(y_train == 1), np.flatnonzero(y_train == 0)


def one_tree(ratio):
    rows = np.append(
        rng.choice(rare_rows, 60, replace=False),
        rng.choice(common_rows, 60 * ratio, replace=False),
    )
    tree = DecisionTreeClassifier(random_state=SEED).fit(
        X_train.iloc[rows], y_train.iloc[rows]
    )
    point = lab.Sweep(y_valid, tree.predict(X_valid)).at(1)
    return point.recall, point.precision


trees = pd.DataFrame(columns=["recall", "precision"])
for ratio in [1, 3, 10, 45]:
    trees.loc[f"{ratio} to 1"] = np.mean([one_tree(ratio) for _ in range(8)], axis=0)

lab.claim(
    "The tree's recall falls by more than a third",
    trees["recall"].iloc[-1] < trees["recall"].iloc[0] * 2 / 3,
)
trees.round(2)

# %% [markdown]
# A tree reacts like any other model: it grows more cautious. Where the classes overlap,
# the common rows take over more and more of the ground, as they should if errors cost
# the same. The grain of truth is that a tree can draw any shape, so it does well when
# the rare class has a region of its own.
#
# ## Teams of trees
#
# A single tree is also unsteady: change a few rows, and it grows differently. There are
# two classic ways to make a team of them.
#
# - **Bagging** trains each tree on its own random draw of the rows, called a *bag*, and
#   lets them vote. Their accidents cancel. A **random forest** also varies the columns
#   that each split may use.
# - **Boosting** trains small trees one after another, each on what the team still gets
#   wrong. **AdaBoost** does so by giving more weight to the misclassified rows.
#   **Gradient boosting** fits each tree to the remaining errors.
#
# A **voting** ensemble simply averages a few different models.
#
# We will measure five things for each. Two judge the ranking: average precision, and
# the precision when as many rows are flagged as are really damp. The others are recall
# at 0.5, the mean score divided by the prevalence (1 if calibrated on average), and
# time.

# %%
results = pd.DataFrame(
    columns=[
        "average precision",
        "precision at the top",
        "recall at 0.5",
        "mean score ÷ prevalence",
        "seconds",
    ]
)


def enter(name, model):
    start = time.process_time()
    scores = model.fit(X_train, y_train).predict_proba(X_valid)[:, 1]
    seconds = time.process_time() - start
    sweep, top = (
        lab.Sweep(y_valid, scores),
        np.argsort(-scores, kind="stable")[: y_valid.sum()],
    )
    results.loc[name] = (
        sweep.average_precision,
        y_valid.iloc[top].mean(),
        sweep.at(0.5).recall,
        scores.mean() / y_valid.mean(),
        seconds,
    )


small_tree = DecisionTreeClassifier(max_depth=3)
forest = ensemble.RandomForestClassifier(50, random_state=SEED)
boosting = ensemble.HistGradientBoostingClassifier(random_state=SEED)

enter("one tree", DecisionTreeClassifier(random_state=SEED))
enter("bagging", ensemble.BaggingClassifier(n_estimators=50, random_state=SEED))
enter("random forest", forest)
enter(
    "AdaBoost",
    ensemble.AdaBoostClassifier(small_tree, learning_rate=0.3, random_state=SEED),
)
enter("gradient boosting", boosting)
enter(
    "voting",
    ensemble.VotingClassifier(
        [("forest", forest), ("boosting", boosting)], voting="soft"
    ),
)
results.round(2)

# %% [markdown]
# ### Mistake: taking a plain ensemble for a remedy
#
# The teams rank far better than the single tree. That is the largest gain in this
# lesson, and you will find it listed in tutorials as a cure for imbalance. But read the
# recall column.

# %%
ap, recall = results["average precision"], results["recall at 0.5"]
lab.claim(
    "The forest gains over 0.25 of average precision on one tree",
    ap["random forest"] > ap["one tree"] + 0.25,
)
lab.claim(
    "At 0.5 it still misses over a third of the damp soil",
    recall["random forest"] < 2 / 3,
)

# %% [markdown]
# An ensemble is a better model, and it is just as reluctant at 0.5. It still needs a
# threshold. (AdaBoost's mean score is far too high. Its scores are rescaled votes, and
# should not be read as probabilities.)
#
# ## Balanced bagging, by hand
#
# Undersampling had one fault: it threw rows away for good. Bagging needs a different
# sample for each tree. Put the two together, and the fault becomes an advantage. Give
# every tree all the rare rows, and a *different* handful of common ones.

# %%
rng, votes, seen = np.random.default_rng(SEED), [], set()
for _ in range(50):
    bag = np.append(rare_rows, rng.choice(common_rows, len(rare_rows)))
    tree = DecisionTreeClassifier(random_state=SEED).fit(
        X_train.iloc[bag], y_train.iloc[bag]
    )
    votes.append(tree.predict(X_valid))
    seen.update(bag)

one, team = lab.Sweep(y_valid, votes[0]), lab.Sweep(y_valid, np.mean(votes, axis=0))
print(
    f"each tree sees {len(set(bag)) / len(y_train):.0%} of the rows, and the team "
    f"{len(seen) / len(y_train):.0%}"
)
print(
    f"average precision: one tree {one.average_precision:.2f}, the team "
    f"{team.average_precision:.2f}"
)
lab.claim(
    "The team is more than twice as good as one member",
    team.average_precision > 2 * one.average_precision,
)

# %% [markdown]
# Watch that happen on points in a plane. On the left is the newest tree, with the rows
# in its bag. In the middle is the vote so far.
#
# - Step through the first five bags. How much do the trees differ?
# - Go on to 40. Where does the curve level off, and what has happened to the odd
#   patches?
# - Switch to plain bags. Which kind flags more ground? Which ranks better?

# %%
lab.widgets.BaggingExplorer(random_state=SEED)

# %% [markdown]
# **Exercise 11.1.** Each bag holds a random share `kept` of the common rows, drawn
# afresh. What share of the common rows has been in at least one of `n_bags` bags?


# %%
def my_share_seen(kept, n_bags):
    # Your code here
    ...


lab.exercise("11.1").check(my_share_seen)

# %% [markdown]
# **Exercise 11.2.** Count the vote. `votes` is an array of 0s and 1s, with a row for
# each tree and a column for each case. Flag a case if at least a share `needed` of the
# trees say 1. Return an array of `True` and `False`.


# %%
def my_vote(votes, needed):
    # Your code here
    ...


lab.exercise("11.2").check(my_vote)

# %% [markdown]
# ## The ready-made ones
#
# imbalanced-learn has four ensembles that undersample inside.
#
# | Class | Each member is | trained on |
# |:-|:-|:-|
# | `BalancedBaggingClassifier` | a tree, or any model | a balanced bag, much as we just did |
# | `BalancedRandomForestClassifier` | a forest's tree | a balanced bag |
# | `EasyEnsembleClassifier` | a whole AdaBoost team | a balanced bag |
# | `RUSBoostClassifier` | one round of AdaBoost | a fresh balanced sample in each round |
#
# The last has a trap in it. We ask for fifty rounds, with the default settings. How
# many do we get?

# %%
from imblearn import ensemble as balanced

defaults = [
    balanced.RUSBoostClassifier(n_estimators=50, random_state=SEED + i)
    for i in range(5)
]
rounds = [len(model.fit(X_train, y_train).estimators_) for model in defaults]
gentle = balanced.RUSBoostClassifier(
    small_tree, n_estimators=50, learning_rate=0.1, random_state=SEED
)
enter("RUSBoost", gentle)

print(
    "rounds with the defaults, in five tries:",
    rounds,
    " with gentler steps:",
    len(gentle.estimators_),
)
lab.claim(
    "With the defaults it typically gives up within ten rounds", np.median(rounds) <= 10
)

# %% [markdown]
# AdaBoost stops as soon as a new tree is no better than chance on the weighted rows.
# The default tree has a single split, and on a small sample it soon is. No warning is
# given. Deeper trees and a lower `learning_rate` keep it going for longer, though not
# always to the end, so check `len(model.estimators_)`.

# %%
enter(
    "balanced bagging",
    balanced.BalancedBaggingClassifier(n_estimators=50, random_state=SEED),
)
enter("balanced forest", balanced.BalancedRandomForestClassifier(50, random_state=SEED))
members = ensemble.AdaBoostClassifier(small_tree, n_estimators=20, learning_rate=0.3)
enter("EasyEnsemble", balanced.EasyEnsembleClassifier(5, members, random_state=SEED))

lab.claim(
    "Our own balanced bagging is within 0.06 of the library's",
    abs(team.average_precision - results.loc["balanced bagging", "average precision"])
    < 0.06,
)

# %% [markdown]
# ## XGBoost
#
# XGBoost is a popular library for gradient boosting. Its name for the weight of the
# rare class is `scale_pos_weight`, and the usual advice is to set it to the class
# ratio. That is lesson 06's "balanced".
#
# On a Mac it needs one more system library (`brew install libomp`). If it cannot be
# loaded, this section says so, and the rest of the lesson runs without it.

# %%
try:
    from xgboost import XGBClassifier
except (ImportError, ValueError):  # a missing system library is a ValueError
    XGBClassifier = None
    print("XGBoost could not be loaded, so its cells will be skipped.")

ratio = len(common_rows) / len(rare_rows)
if XGBClassifier:
    enter("XGBoost", XGBClassifier(random_state=SEED))
    enter("XGBoost, weighted", XGBClassifier(scale_pos_weight=ratio, random_state=SEED))

# %% [markdown]
# It differs from scikit-learn in two ways. It refuses text labels, so encode them as 0
# and 1. And it accepts `class_weight` but does not use it, with only a warning that is
# easy to miss.

# %%
import warnings

if XGBClassifier:
    with lab.expect_error(ValueError):
        XGBClassifier().fit(X_train, y_train.map({0: "other", 1: "damp"}))

    with warnings.catch_warnings(action="ignore"):
        ignored = XGBClassifier(n_estimators=10, class_weight="balanced")  # MISTAKE
        pair = [
            m.fit(X_train, y_train).predict_proba(X_valid)
            for m in (ignored, XGBClassifier(n_estimators=10))
        ]
    lab.claim("class_weight changes nothing in XGBoost", np.array_equal(*pair))

# %% [markdown]
# ### Mistake: weighted training, unweighted early stopping
#
# **Early stopping** adds trees until the loss on some held-out rows stops falling.
# Weighted training pushes the scores *up*, on purpose. If the held-out loss is
# unweighted, it sees that as damage. We show it on the crashes, where the classes
# overlap more, and we tell XGBoost to start from the true rate of deaths
# (`base_score`).

# %%
crashes = lab.load("crashes", numeric=True)
X_fit, X_stop, y_fit, y_stop = train_test_split(
    crashes.X, crashes.y, stratify=crashes.y, random_state=SEED
)
weight = (y_fit == 0).sum() / y_fit.sum()
watching = {
    "unweighted loss": None,  # MISTAKE: it judges by another goal than training has
    "weighted loss": [np.where(y_stop == 1, weight, 1)],
}

if XGBClassifier:
    n_trees = {}
    for name, stop_weights in watching.items():
        model = XGBClassifier(
            n_estimators=200,
            max_depth=3,
            learning_rate=0.1,
            early_stopping_rounds=10,
            scale_pos_weight=weight,
            base_score=y_fit.mean(),
        )
        model.fit(
            X_fit,
            y_fit,
            eval_set=[(X_stop, y_stop)],
            sample_weight_eval_set=stop_weights,
            verbose=False,
        )
        n_trees[name] = model.best_iteration + 1
        print(f"watching the {name}, trees kept: {n_trees[name]}")
    lab.claim(
        "With the unweighted loss, only the first tree is kept",
        n_trees["unweighted loss"] == 1 < n_trees["weighted loss"],
    )

# %% [markdown]
# Remove `base_score`, and the same mismatch can have the opposite effect. XGBoost then
# starts from a high score, the unweighted loss keeps falling, and all 200 trees are
# used. Either way the cure is to give the held-out rows the same weights, or to stop on
# a ranking metric such as `eval_metric="aucpr"`.
#
# **Exercise 11.3.** A table has 48,000 common rows and 2,000 rare ones. The business
# says that a miss is worth six false alarms, and it will call `predict` as it comes.
# What should `scale_pos_weight` be?

# %%
my_scale_pos_weight = ...

lab.exercise("11.3").check(my_scale_pos_weight)

# %% [markdown]
# ## All of them together
#
# The green bars are the models with a remedy built in. Before you look, decide in which
# panels you expect them to stand out.

# %%
has_remedy = results.index.str.contains("balanced|weighted|RUS|Easy")
ordered = pd.concat([results[~has_remedy], results[has_remedy]])
colours = np.where(np.sort(has_remedy), lab.plots.SERIES[1], lab.plots.GREY).tolist()

fig, axes = plt.subplots(1, 5, figsize=(9, 4.6), sharey=True)
for ax, column in zip(axes, ordered, strict=True):
    bars = ax.barh(
        ordered.index,
        ordered[column],
        color=colours,
        hatch=np.where(np.sort(has_remedy), "//", ""),
    )
    ax.bar_label(bars, fmt="%.2f", padding=2, size=8)
    ax.set(
        xlabel=column.replace(" ", "\n", 1),
        xlim=(0, 1.45 * ordered[column].max()),
        xticks=[],
    )
axes[3].axvline(1, **lab.plots.CHANCE)
axes[0].invert_yaxis()
fig.suptitle("Balancing (green, striped) buys recall at 0.5, and no better ranking")
plt.show()

plain, remedied = results[~has_remedy], results[has_remedy]
lab.claim(
    "No remedy ranks clearly above the best plain ensemble",
    remedied["average precision"].max() < plain["average precision"].max() + 0.02,
)
lab.claim(
    "The balanced forest finds far more at 0.5 than the plain one",
    results.loc["balanced forest", "recall at 0.5"]
    > results.loc["random forest", "recall at 0.5"] + 0.2,
)
lab.claim(
    "It also overstates the amount of damp soil",
    results.loc["balanced forest", "mean score ÷ prevalence"] > 1.5,
)

# %% [markdown]
# This is one split, so ignore gaps of a few hundredths. The broad pattern is the one
# you know. The balanced ensembles are bold at 0.5 and inflate their scores, and a plain
# ensemble with a lower threshold would do at least as well.
#
# Their one advantage is that each member trains on a small bag. At this table's nine to
# one that saves little: compare the times of the two kinds of bagging. At a thousand to
# one, a bag is a five-hundredth of the table.
#
# ## What to remember
#
# - Trees are not immune to imbalance, and a plain ensemble is not a remedy. It is a
#   better model, which is worth more.
# - Start with a plain forest or gradient boosting, and choose its threshold.
# - Balanced bagging is undersampling that wastes fewer rows. Use it for speed on very
#   lopsided tables, and calibrate afterwards.
# - After boosting, check how many rounds really ran.

# %%
lab.quiz("11")

# %% [markdown]
# **Further reading.** imbalanced-learn's [guide to
# ensembles](https://imbalanced-learn.org/stable/ensemble.html) describes its four, and
# cites their papers.
#
# Unsure of a word? See the [glossary](glossary.md).
#
# **Next:** [12 · Many classes](12_many_classes.ipynb)
