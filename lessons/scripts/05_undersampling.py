# %% [markdown]
# # 05 · Undersampling and hybrids
#
# The crash table holds 25,000 survivors, and most of them tell the same story: a slow
# crash, a seat belt, nobody badly hurt. Does a model really need to hear it 25,000
# times?
#
# **Undersampling** throws common rows away. There are a dozen ways to choose which, but
# only four ideas behind them: drop rows at random, *select* the useful ones,
# *summarise* them, or *clean* the border. By the end you will be able to tell from a
# picture which idea a method follows, and say what it saves and what it risks. This
# builds on samplers and pipelines from [lesson 04](04_oversampling.ipynb). Allow 45
# minutes.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from imblearn import under_sampling
from imblearn.pipeline import make_pipeline
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

import imbalance_lab as lab

lab.use_style()
SEED = 0

crashes = lab.load("crashes", numeric=True)
X_train, X_valid, y_train, y_valid = train_test_split(
    crashes.X, crashes.y, test_size=0.3, stratify=crashes.y, random_state=SEED
)

# %% [markdown]
# ## Idea 1: drop rows at random
#
# Keep everyone who died, and an equal number of survivors chosen at random.

# %% tags=["nbval-check-output"]
died = y_train[y_train == 1]
by_hand = pd.concat([died, y_train[y_train == 0].sample(len(died), random_state=SEED)])

_, by_library = under_sampling.RandomUnderSampler(random_state=SEED).fit_resample(
    X_train, y_train
)
print(
    "before",
    np.bincount(y_train),
    " by hand",
    np.bincount(by_hand),
    " library",
    np.bincount(by_library),
)

# %% [markdown]
# We have just thrown away nine rows in ten. How much of the model's quality do you
# expect to have gone with them? We will try several amounts, each with five different
# draws, and time the training. The model is a small random forest.

# %%
import time

from sklearn.ensemble import RandomForestClassifier


def forest_on(survivors_per_death, seed):
    sampler = under_sampling.RandomUnderSampler(
        sampling_strategy={0: int(survivors_per_death * len(died))}, random_state=seed
    )
    model = make_pipeline(
        sampler, RandomForestClassifier(30, min_samples_leaf=10, random_state=seed)
    )
    start = time.process_time()
    model.fit(X_train, y_train)
    seconds = time.process_time() - start
    return lab.Sweep(
        y_valid, model.predict_proba(X_valid)[:, 1]
    ).average_precision, seconds


amounts = [0.1, 0.3, 1, 3, 10, (y_train == 0).sum() / len(died)]
runs = np.array([[forest_on(amount, SEED + i) for i in range(5)] for amount in amounts])
quality, seconds = runs[:, :, 0], runs[:, :, 1]

# %%
fig, (left, right) = plt.subplots(1, 2, figsize=(9, 3.4), sharex=True)
left.plot(amounts, quality, ".", color=lab.plots.GREY)
left.plot(amounts, quality.mean(axis=1), "-", color=lab.plots.INK)
left.axhline(y_valid.mean(), label="chance", **lab.plots.CHANCE)
left.set(ylabel="Average precision", ylim=0, title="Quality falls slowly at first")
left.legend(loc="center right")
right.plot(amounts, np.median(seconds, axis=1), "o-")
right.set(ylabel="Seconds to train", ylim=0, title="Time falls at once", xscale="log")
right.set_xticks(amounts, [*amounts[:-1], "all"])
fig.supxlabel("Survivors kept for each death", size=10)
plt.show()

kept = quality.mean(axis=1) / quality[-1].mean()
lab.claim("With even classes, over 80% of the average precision remains", kept[2] > 0.8)
lab.claim("With a tenth of that again, clearly more is lost", kept[0] < kept[2] - 0.1)

# %% [markdown]
# Read both plots from right to left. Lesson 01 found that a rare row teaches far more
# than a common one, and here is the other side of that coin: most common rows can go at
# little cost. What you lose is the *unusual* survivors, the few who walked away from a
# terrible crash. They are just the ones that a model needs in order to get the top of
# its list right.
#
# So random undersampling is first of all **a way to save time and memory**, and there
# is no need to go all the way to even classes.
#
# ### Mistake: balancing the test rows
#
# It is tempting to undersample the whole table once, and split afterwards. No row is
# duplicated, so what harm can it do? Here is one model, judged on the real validation
# rows and on a balanced sample of them.

# %%
drop = under_sampling.RandomUnderSampler(random_state=SEED)
model = make_pipeline(StandardScaler(), drop, LogisticRegression()).fit(
    X_train, y_train
)
X_even, y_even = drop.fit_resample(X_valid, y_valid)  # MISTAKE: never resample these

real = lab.Sweep(y_valid, model.predict_proba(X_valid)[:, 1]).at(0.5)
even = lab.Sweep(y_even, model.predict_proba(X_even)[:, 1]).at(0.5)
print(f"balanced rows: precision {even.precision:.2f}, recall {even.recall:.2f}")
print(f"real rows:     precision {real.precision:.2f}, recall {real.recall:.2f}")

lab.claim(
    "Balancing overstates precision more than fourfold",
    even.precision > 4 * real.precision,
)

# %% [markdown]
# We deleted most of the false alarms before counting them. The dispatcher will not have
# that option.
#
# **Exercise 05.1.** A paper tested on balanced rows, and reports 90 hits and 10 false
# alarms. You learn that it kept only one common test row in 50. What precision should
# you expect on real rows?

# %%
my_real_precision = ...

lab.exercise("05.1").check(my_real_precision)

# %% [markdown]
# ## Idea 2: select the rows that matter
#
# If the unusual survivors matter most, why leave it to chance? **NearMiss** keeps the
# common rows that are nearest to the rare class. Its first version measures each common
# row's mean distance to its three nearest rare rows, and keeps the smallest. We go back
# to points in a plane to see it.

# %%
from sklearn.neighbors import NearestNeighbors

toy = lab.toy("islands", random_state=SEED)
X, y = toy.X.to_numpy(), toy.y.to_numpy()

distances, _ = NearestNeighbors(n_neighbors=3).fit(X[y == 1]).kneighbors(X[y == 0])
nearest_first = np.flatnonzero(y == 0)[distances.mean(axis=1).argsort()]
kept_by_hand = nearest_first[: y.sum()]

near_miss = under_sampling.NearMiss(version=1)
near_miss.fit_resample(X, y)
lab.claim(
    "NearMiss keeps exactly those common rows",
    set(kept_by_hand) == set(near_miss.sample_indices_) - set(np.flatnonzero(y)),
)

# %% [markdown]
# It has five relatives, each with its own idea of a useful row:
#
# - **NearMiss-2** keeps the rows nearest to the *farthest* rare rows, so those near the
#   middle of them all.
# - **NearMiss-3** first shortlists a few common neighbours of *every* rare row, so that
#   none is left unguarded.
# - **Condensed nearest neighbour** starts with almost nothing, and adds a common row
#   only if the rows so far would misclassify it.
# - **One-sided selection** makes one quick pass of that kind, and then tidies the
#   border.
# - **Instance hardness threshold** does the reverse of all these. It trains a model,
#   and keeps the common rows about which that model is *surest*.
#
# The crosses are the rows thrown away. In each panel, ask what a model would believe if
# it saw only the coloured ones.


# %%
def show(samplers, title):
    n_rows = len(samplers) // 3
    fig, axes = plt.subplots(
        n_rows, 3, figsize=(9, 0.5 + 2.7 * n_rows), sharex=True, sharey=True
    )
    for ax, (name, sampler) in zip(axes.flat, samplers.items(), strict=True):
        X_new, y_new = sampler.fit_resample(X, y)
        lab.plots.resampled(toy.X, y, X_new, y_new, legend=False, ax=ax)
        ax.set_title(
            f"{name}\n{(y_new == 0).sum()} common, {y_new.sum()} rare", size=10
        )
        ax.label_outer()
    fig.suptitle(title)
    plt.show()


selecting = {
    "NearMiss-1": under_sampling.NearMiss(version=1),
    "NearMiss-2": under_sampling.NearMiss(version=2),
    "NearMiss-3": under_sampling.NearMiss(version=3, n_neighbors_ver3=5),
    "CondensedNearestNeighbour": under_sampling.CondensedNearestNeighbour(
        random_state=SEED
    ),
    "OneSidedSelection": under_sampling.OneSidedSelection(random_state=SEED),
    "InstanceHardnessThreshold": under_sampling.InstanceHardnessThreshold(
        estimator=LogisticRegression(), random_state=SEED
    ),
}
show(selecting, "Selecting can leave a very false picture of the common class")

# %% [markdown]
# NearMiss-1 has removed the whole heart of the common class. A model trained on what is
# left has no reason to think that the heart *is* common. NearMiss-2 and instance
# hardness each keep one small patch. A random sample is thin but fair. A selected
# sample is **biased**, and the model has no way to know it.
#
# ## Idea 3: summarise them
#
# `ClusterCentroids` does not choose among the common rows. It groups them into as many
# clusters as you want rows, and replaces each cluster with its centre. (A cluster of
# one row is its own centre, so a few real rows remain.)

# %%
summarising = {
    "RandomUnderSampler": under_sampling.RandomUnderSampler(random_state=SEED),
    "ClusterCentroids": under_sampling.ClusterCentroids(random_state=SEED),
    "ClusterCentroids, ratio 0.3": under_sampling.ClusterCentroids(
        sampling_strategy=0.3, random_state=SEED
    ),
}
show(
    summarising,
    "Centres (blue diamonds) cover the crowd more evenly than a random draw",
)

# %% [markdown]
# The outline of the crowd survives well, but its dense middle now looks hardly denser
# than its edge. And like SMOTE's rows, a centre is an average, which makes no sense for
# categories.
#
# ## Idea 4: clean the border
#
# The last family has a different aim. It removes only the common rows that sit among
# rare ones, on the theory that they confuse the model. The gentlest rule looks for a
# **Tomek link**: two rows of different classes, each of which is the other's nearest
# neighbour. The common one of the pair is dropped.

# %%
# With no argument, kneighbors gives the distances and positions of other rows.
_, positions = NearestNeighbors(n_neighbors=1).fit(X).kneighbors()
nearest = positions[:, 0]
mutual = nearest[nearest] == np.arange(len(y))  # my nearest row's nearest row is me
in_a_link = mutual & (y != y[nearest])
dropped_by_hand = np.flatnonzero(in_a_link & (y == 0))

tomek = under_sampling.TomekLinks()
tomek.fit_resample(X, y)
print("common rows dropped:", len(dropped_by_hand))
lab.claim(
    "TomekLinks drops exactly those rows",
    set(dropped_by_hand) == set(range(len(y))) - set(tomek.sample_indices_),
)

# %% [markdown]
# **Exercise 05.2.** A stricter rule is called **edited nearest neighbours**. It drops a
# common row if *any* of its neighbours is rare, and it never drops a rare row. You are
# given the labels `y`, and an array `neighbours` whose row `i` lists the positions of
# row `i`'s neighbours. Return an array that is `True` for the rows to keep.


# %%
def my_rows_to_keep(y, neighbours):
    # Your code here
    ...


lab.exercise("05.2").check(my_rows_to_keep)

# %% [markdown]
# The other cleaners are built from that rule. One repeats it until nothing changes.
# `AllKNN` applies it with one neighbour, then two, then three. The **neighbourhood
# cleaning rule** applies it, and also removes the common neighbours of any rare row
# that its neighbours would outvote.

# %%
cleaning = {
    "TomekLinks": under_sampling.TomekLinks(),
    "EditedNearestNeighbours": under_sampling.EditedNearestNeighbours(),
    "RepeatedEditedNearestNeighbours": under_sampling.RepeatedEditedNearestNeighbours(),
    "AllKNN": under_sampling.AllKNN(),
    "NeighbourhoodCleaningRule": under_sampling.NeighbourhoodCleaningRule(),
    "Edited, with 15 neighbours": under_sampling.EditedNearestNeighbours(
        n_neighbors=15
    ),
}
show(cleaning, "Cleaning removes a few common rows beside rare ones, strays included")

# %% [markdown]
# ### Mistake: expecting cleaning to balance
#
# Tutorials list these beside the other undersamplers, and readers assume that the
# classes come out even. Read the counts above the panels. A cleaner removes what its
# rule finds, and it cannot be asked for a ratio.

# %%
_, y_cleaned = tomek.fit_resample(X, y)
lab.claim(
    "After Tomek links it is still over 8 to 1",
    (y_cleaned == 0).sum() > 8 * y_cleaned.sum(),
)

with lab.expect_error(ValueError):
    under_sampling.TomekLinks(sampling_strategy=1.0).fit_resample(
        X, y
    )  # MISTAKE: no ratio

# %% [markdown]
# (The library's message has lost a "not".)
#
# ## Hybrids: a little of each
#
# Oversampling nine times over invents a lot, and undersampling to a ninth discards a
# lot. The authors of SMOTE proposed meeting in the middle, which is just two samplers
# in a row. Two ready-made hybrids follow SMOTE with a cleaner, to remove some of the
# mess that it makes. Here the cleaner may drop rows of either class.

# %%
from imblearn.combine import SMOTEENN, SMOTETomek
from imblearn.over_sampling import SMOTE

halfway = [
    SMOTE(sampling_strategy=0.3, random_state=SEED),
    under_sampling.RandomUnderSampler(random_state=SEED),
]
hybrids = {
    "SMOTE, then random": make_pipeline(*halfway),
    "SMOTETomek": SMOTETomek(random_state=SEED),
    "SMOTEENN": SMOTEENN(random_state=SEED),
}
show(hybrids, "Hybrids add rare rows first, and then remove rows")

# %% [markdown]
# **Exercise 05.3.** Work out what such a chain leaves. SMOTE runs with
# `sampling_strategy=over`, and then random undersampling with
# `sampling_strategy=under`. Both mean rare divided by common. Return the pair
# `(common rows, rare rows)`. The inputs are chosen so that no rounding is needed.


# %%
def my_counts_after(n_common, over, under):
    # Your code here
    ...


lab.exercise("05.3").check(my_counts_after)

# %% [markdown]
# Here is the playground again, to see what a model makes of each.
#
# - It opens on NearMiss-1. Where does the model now flag, and what has happened to
#   average precision? Move *Rare per common* to the left, which keeps more common rows.
#   Does it recover?
# - Switch to RandomUnderSampler with *Rare per common* at 1. It keeps just as few rows.
#   Compare.
# - Try EditedNearestNeighbours with more and more neighbours. Which earlier remedy does
#   the effect resemble?

# %%
lab.widgets.SamplerPlayground("NearMiss-1", random_state=SEED)

# %% [markdown]
# ## A trial on real ground
#
# These methods were designed around nearest neighbours, so let us try them where they
# should feel at home. The task is to find damp soil in a satellite image, from one
# pixel's brightness in four bands of light. The model is a vote of 25 neighbours. All
# four columns share one unit, so no scaling is needed. (We leave out the condensed
# rule, which is far slower than the rest.) In the figure, a dot is one fold and a
# diamond is the mean.

# %%
from sklearn.model_selection import (
    StratifiedKFold,
    TunedThresholdClassifierCV,
    cross_validate,
)
from sklearn.neighbors import KNeighborsClassifier

satellite = lab.load("satellite", numeric=True)
pixels, voters = satellite.X.filter(like="pixel5"), KNeighborsClassifier(25)

models = {
    "plain": voters,
    "plain, chosen threshold": TunedThresholdClassifierCV(voters, scoring="f1", cv=3),
}
for family in [summarising, selecting, cleaning, hybrids]:
    for name, sampler in family.items():
        if name != "CondensedNearestNeighbour" and "," not in name:
            models[name] = make_pipeline(sampler, voters)
models["SMOTE, then random"] = make_pipeline(*halfway, voters)
# Instance hardness needs a model that suits the data, so it gets the voters too.
by_voters = under_sampling.InstanceHardnessThreshold(
    estimator=voters, random_state=SEED
)
models["InstanceHardnessThreshold"] = make_pipeline(by_voters, voters)

folds = StratifiedKFold(5, shuffle=True, random_state=SEED)
f1, ap = pd.DataFrame(), pd.DataFrame()
for name, each in models.items():
    results = cross_validate(
        each, pixels, satellite.y, cv=folds, scoring=["f1", "average_precision"]
    )
    f1[name], ap[name] = results["test_f1"], results["test_average_precision"]

# %%
fig, (left, right) = plt.subplots(1, 2, figsize=(9, 5.6), sharey=True)
lab.plots.spread(f1, reference=f1["plain, chosen threshold"].mean(), ax=left)
lab.plots.spread(ap, reference=ap["plain"].mean(), ax=right)
left.set(xlabel="F1", title="Decisions")
right.set(xlabel="Average precision", title="Ranking")
fig.suptitle("Several samplers reach the baseline (dotted), and none clearly passes it")
plt.show()

# %%
mean_f1, mean_ap = f1.mean(), ap.mean()
lab.claim(
    "Editing clearly beats the plain model at 0.5",
    mean_f1["EditedNearestNeighbours"] > mean_f1["plain"] + 0.05,
)
lab.claim(
    "No sampler beats the chosen threshold by 0.03",
    mean_f1.max() < mean_f1["plain, chosen threshold"] + 0.03,
)
lab.claim(
    "No sampler ranks clearly better than the plain model",
    mean_ap.max() < mean_ap["plain"] + 0.01,
)
lab.claim(
    "NearMiss-1 and 2 rank hardly better than chance",
    (mean_ap[["NearMiss-1", "NearMiss-2"]] < 1.5 * satellite.y.mean()).all(),
)

# %% [markdown]
# The editing cleaners do well, and it is worth seeing why. They remove common rows just
# where the classes overlap, so the model flags more there. That is a lower threshold by
# other means, and a fairly well placed one. Their ranking is no better than before.
#
# The real news is at the other end. A poor oversampler wastes a little time. A poor
# undersampler can **destroy the model**, because what it throws away is gone.
#
# ## Optional: two samplers that need labels 0 and 1
#
# `InstanceHardnessThreshold` uses each label as a column number. With labels -1 and 1
# that picks the wrong column, and it silently keeps the *hardest* common rows. With
# text labels it stops, and so does the neighbourhood cleaning rule.

# %%
hardness = selecting["InstanceHardnessThreshold"]
right_rows, _ = hardness.fit_resample(X, y)
wrong_rows, _ = hardness.fit_resample(X, 2 * y - 1)  # MISTAKE: labels -1 and 1
shared = set(map(tuple, right_rows)) & set(map(tuple, wrong_rows))
lab.claim("The two runs have only the rare rows in common", len(shared) == y.sum())

words = np.array(["working", "faulty"])[y]
with lab.expect_error(IndexError):
    hardness.fit_resample(X, words)
with lab.expect_error(TypeError):
    cleaning["NeighbourhoodCleaningRule"].fit_resample(X, words)

# %% [markdown]
# ## What to remember
#
# | Idea | What it is good for | How it fails |
# |:-|:-|:-|
# | Drop at random | saving time and memory | taken too far, it loses the unusual common rows |
# | Select | the condensed rule shrinks the table that a nearest-neighbour model must keep | the biased sample can ruin the ranking |
# | Summarise | keeping the outline of the class in few rows | it hides the density, and averages categories |
# | Clean | moving the boundary away from the rare rows | it protects strays too, and it does not balance |
#
# If you undersample, try the random kind first. Leave the validation and test rows as
# they are.

# %%
lab.quiz("05")

# %% [markdown]
# **Further reading.** imbalanced-learn's [guide to
# undersampling](https://imbalanced-learn.org/stable/under_sampling.html) gives each
# method's exact rule and its original paper.
#
# Both kinds of resampling tell the model that rare rows matter more. There is a way to
# say so directly.
#
# Unsure of a word? See the [glossary](glossary.md).
#
# **Next:** [06 · Weights and costs](06_weights_and_costs.ipynb)
