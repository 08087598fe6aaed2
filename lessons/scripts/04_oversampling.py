# %% [markdown]
# # 04 · Oversampling
#
# A winery wants to spot poor wines from laboratory tests, before the tasters get to
# them. It has about 4,000 wines on record, and only one in twenty-three was poor. A
# colleague has an idea: "If the model needs more poor wines, let's make some."
#
# That is **oversampling**: adding rare rows to the training data, by copying or by
# invention. It is the best-known remedy there is. By the end you will be able to write
# its most famous form yourself, say what each variant is for, use them without leaking,
# and judge them against the baseline of [lesson 03](03_ranking.ipynb). Allow 50
# minutes, and 15 more for the optional parts.
#
# Eleven measurements cannot be drawn, so we learn on points in a plane and return to
# the wines at the end. The rare rows form two islands. A few more, the **strays**, lie
# alone among the common rows.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import imbalance_lab as lab

lab.use_style()
SEED = 0

toy = lab.toy("islands", random_state=SEED)
X, y = toy.X.to_numpy(), toy.y.to_numpy()
lab.plots.scatter(toy.X, y).set_title("Two islands of rare rows, and a few strays")
plt.show()

# %% [markdown]
# ## Copy the rare rows
#
# The simplest way to make the classes even is to draw rare rows at random, again and
# again, until there are enough.

# %% tags=["nbval-check-output"]
rng = np.random.default_rng(SEED)
rare_rows = np.flatnonzero(y == 1)
copies = rng.choice(rare_rows, size=(y == 0).sum() - len(rare_rows))
rows = np.concatenate([np.arange(len(y)), copies])

print("before:", np.bincount(y), " after:", np.bincount(y[rows]))

# %% [markdown]
# The library imbalanced-learn calls such a tool a **sampler**. A sampler has one method
# that matters, `fit_resample`, which takes `X` and `y` and returns new ones.

# %% tags=["nbval-check-output"]
from imblearn.over_sampling import RandomOverSampler

X_copied, y_copied = RandomOverSampler(random_state=SEED).fit_resample(X, y)
print("rows in each class: ", np.bincount(y_copied))
print("different rare rows:", len(np.unique(X_copied[y_copied == 1], axis=0)))

# %% [markdown]
# There are 450 rare rows now, and still only 50 different ones. The model has been told
# nothing new. It has been told the same things more loudly.
#
# What does a flexible model do with that? A *nearest-neighbours* model asks the five
# closest training rows to vote. Picture a lone stray that now has eight copies on top
# of it, and guess the shape of the flagged region. A triangle grows with its number of
# copies. The third panel adds `shrinkage`, which moves each copy by a little random
# noise.

# %%
from matplotlib.colors import ListedColormap
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.neighbors import KNeighborsClassifier

blurred = RandomOverSampler(shrinkage=0.5, random_state=SEED).fit_resample(X, y)
copying = {
    "plain": (X, y),
    "copies": (X_copied, y_copied),
    "copies with shrinkage": blurred,
}
tint = {"cmap": ListedColormap(["white", lab.plots.RARE]), "alpha": 0.2}

fig, axes = plt.subplots(1, 3, figsize=(9, 3.4), sharex=True, sharey=True)
for ax, (name, training_rows) in zip(axes, copying.items(), strict=True):
    voters = KNeighborsClassifier().fit(*training_rows)
    DecisionBoundaryDisplay.from_estimator(
        voters, X, response_method="predict", eps=0.2, ax=ax, **tint
    )
    lab.plots.resampled(toy.X, y, *training_rows, legend=False, ax=ax).set_title(name)
fig.suptitle("With copies, even a lone stray gets a flagged patch")
plt.show()

# %%
new = lab.toy("islands", 5000, random_state=SEED + 1)

memory = pd.DataFrame(
    columns=["recall, rows it saw", "recall, new rows", "precision, new rows"]
)
for name, training_rows in copying.items():
    voters = KNeighborsClassifier().fit(*training_rows)
    on_new = lab.Sweep(new.y, voters.predict(new.X.to_numpy())).at(1)
    memory.loc[name] = voters.predict(X[y == 1]).mean(), on_new.recall, on_new.precision

gap = memory["recall, rows it saw"] - memory["recall, new rows"]
lab.claim(
    "With copies, it knows its own rare rows far better than new ones",
    gap["copies"] > 0.1,
)
memory.round(2)

# %% [markdown]
# Copying did raise recall on new rows, at a price in precision. But the model has also
# **memorised** its rare rows, the accidents among them too, so its score on them means
# nothing. Shrinkage at least makes each copy different. Its noise goes in every
# direction, though, including straight into the common class. Could we invent rows in
# more likely places?
#
# ## SMOTE: invent rows between neighbours
#
# If two similar wines are both poor, a wine halfway between them is probably poor as
# well. That is the whole idea of **SMOTE**, the synthetic minority oversampling
# technique. To make a row: pick a rare row, pick one of its `k` nearest *rare*
# neighbours, and go a random part of the way from one to the other.

# %%
from sklearn.neighbors import NearestNeighbors


def nearest(rows, k):
    """For each row, the positions of the k other rows that are closest to it."""
    return NearestNeighbors(n_neighbors=k).fit(rows).kneighbors(return_distance=False)


def smote(rare, n_new, k=5):
    rng = np.random.default_rng(SEED)
    start = rng.integers(len(rare), size=n_new)  # a rare row
    end = nearest(rare, k)[start, rng.integers(k, size=n_new)]  # one of its neighbours
    part_of_the_way = rng.random((n_new, 1))
    return rare[start] + part_of_the_way * (rare[end] - rare[start])


by_hand = np.vstack([X, smote(X[y == 1], 400)]), np.append(y, [1] * 400)

# %% [markdown]
# The library's `SMOTE` draws other random numbers, so its rows differ from ours. They
# should still lie along the same lines. Watch also what `k_neighbors` does.

# %%
from imblearn.over_sampling import SMOTE

versions = {"by hand, k = 5": by_hand}
for k in [5, 1, 20]:
    versions[f"SMOTE, k = {k}"] = SMOTE(k_neighbors=k, random_state=SEED).fit_resample(
        X, y
    )

fig, axes = plt.subplots(2, 2, figsize=(9, 6.4), sharex=True, sharey=True)
for ax, (name, training_rows) in zip(axes.flat, versions.items(), strict=True):
    lab.plots.resampled(toy.X, y, *training_rows, legend=ax is axes[0, 0], ax=ax)
    ax.set_title(name)
fig.suptitle("New rows lie on lines between rare rows; a large k bridges the islands")
plt.show()

# %% [markdown]
# With one neighbour, SMOTE is little more than copying. With twenty, the small island
# has to borrow neighbours from far away, and new "rare" rows appear where no rare row
# has ever been.
#
# "Nearest" depends on the units. A column in milligrams would drown out one in grams,
# so on real tables **scale the columns before SMOTE**.
#
# **Exercise 04.1.** Write SMOTE's central step. `row` and `neighbour` are NumPy arrays,
# and `part` runs from 0 (stay at `row`) to 1 (arrive at `neighbour`).


# %%
def my_new_row(row, neighbour, part):
    # Your code here
    ...


lab.exercise("04.1").check(my_new_row)

# %% [markdown]
# ### How many rows?
#
# Nothing says that the classes must end up even. `sampling_strategy` sets the amount,
# and it takes four forms. We start from 450 common rows and 50 rare ones. Predict the
# line for `0.5` before you run the cell.

# %% tags=["nbval-check-output"]
strategies = {
    "'auto' (also 'not majority')": "auto",
    "'minority'": "minority",
    "'not minority'": "not minority",
    "'all'": "all",
    "0.5": 0.5,
    "{1: 120}": {1: 120},
    "a function of y": lambda y: {1: 3 * y.sum()},
}
for name, strategy in strategies.items():
    _, y_new = SMOTE(sampling_strategy=strategy).fit_resample(X, y)
    print(f"{name:30}{np.bincount(y_new)}")

# %% [markdown]
# A float is *rare divided by common*, the other way up from the "20 to 1" of lesson 01.
# So 0.5 gives a third of the rows, not half. It works for two classes only. A dict
# gives the final count of each class that it names. A word picks the classes to raise
# to the size of the largest.
#
# ### Mistake: enlarging the wrong class
#
# Look again at `'not minority'`. It did nothing, and said nothing. Hand-written code
# can do worse. It is often pasted from a tutorial whose rare class had the other label.

# %% tags=["nbval-check-output"]
from sklearn.utils import resample

enlarged = resample(y[y == 0], n_samples=900, random_state=SEED)  # MISTAKE: 0 is common
print("rows in each class:", np.bincount(np.append(enlarged, y[y == 1])))

# %% [markdown]
# Always count the classes after you resample.
#
# **Exercise 04.2.** A table has 2,000 common rows and 100 rare ones. How many *new*
# rows does `SMOTE(sampling_strategy=0.25)` make?

# %%
my_new_rows = ...

lab.exercise("04.2").check(my_new_rows)

# %% [markdown]
# ## Two weaknesses, and six answers
#
# Our `smote` function was never shown the common rows. That causes both of its
# weaknesses:
#
# 1. **It trusts every rare row.** A stray deep in the common class starts as many new
#    rows as any other, and fills the crowd with false examples.
# 2. **It spends its rows evenly.** Every rare row gets the same number, whether it lies
#    safely among its own kind or on the border, where the model needs help.
#
# Most repairs start by asking each rare row one question: *of your five nearest
# neighbours among all the rows, what share is common?* If none is, we call the row
# **safe**. If all are, it is **noise**. Otherwise it is on the **border**.

# %%
neighbours = nearest(X, 5)[y == 1]
share_common = (y[neighbours] == 0).mean(axis=1)
kinds = np.select([share_common == 0, share_common == 1], ["safe", "noise"], "border")

msmote = lab.MSMOTE(random_state=SEED)
msmote.fit_resample(X, y)
lab.claim("Our three kinds match MSMOTE's", (msmote.kinds_[y == 1] == kinds).all())

# %%
fig, (left, right) = plt.subplots(1, 2, figsize=(9, 4), sharex=True, sharey=True)
for ax in (left, right):
    ax.scatter(*X[y == 0].T, **lab.plots.COMMON_DOTS | {"alpha": 0.2})
    ax.set(xlabel="x1", ylabel="x2")
for share in [0, 0.4, 1]:
    left.scatter(
        [],
        [],
        s=8 + 130 * share,
        color=lab.plots.RARE,
        marker="^",
        label=f"{share:.0%} common",
    )
left.scatter(*X[y == 1].T, **lab.plots.RARE_DOTS | {"s": 8 + 130 * share_common})
for kind, marker, colour in [
    ("safe", "^", lab.plots.RARE),
    ("border", "s", "purple"),
    ("noise", "X", "black"),
]:
    right.scatter(
        *X[y == 1][kinds == kind].T, marker=marker, color=colour, s=35, label=kind
    )
left.set_title("ADASYN: a larger triangle starts more rows")
right.set_title("MSMOTE: noise starts no rows")
left.legend(loc="lower right")
right.legend(loc="lower right")
plt.show()

# %% [markdown]
# Two methods read the same answer in opposite ways. To **ADASYN**, a row surrounded by
# the common class is a hard case that deserves the most new rows. To **MSMOTE**
# (modified SMOTE), that row is noise and gets none. Neither can know which is true of
# your data.
#
# **Exercise 04.3.** Share out `n_new` rows as ADASYN does. Each rare row gets a number
# in proportion to its entry in the array `share_common`. Round with `np.round`.


# %%
def my_adasyn_counts(share_common, n_new):
    # Your code here
    ...


lab.exercise("04.3").check(my_adasyn_counts)

# %% [markdown]
# Here are those two with four relatives. In each panel, look first at the strays in the
# middle, and then at the small island. (MSMOTE and the cluster method are not in
# imbalanced-learn, so they come from the course's package.)

# %%
from imblearn.over_sampling import ADASYN, SVMSMOTE, BorderlineSMOTE, KMeansSMOTE
from sklearn.cluster import KMeans

variants = [
    BorderlineSMOTE(random_state=SEED),
    SVMSMOTE(random_state=SEED),
    ADASYN(random_state=SEED),
    lab.MSMOTE(random_state=SEED),
    KMeansSMOTE(
        kmeans_estimator=KMeans(15, random_state=SEED),
        cluster_balance_threshold=0.3,
        random_state=SEED,
    ),
    lab.ClusterOverSampler(random_state=SEED),
]
fig, axes = plt.subplots(2, 3, figsize=(9, 5.8), sharex=True, sharey=True)
for ax, sampler in zip(axes.flat, variants, strict=True):
    lab.plots.resampled(toy.X, y, *sampler.fit_resample(X, y), legend=False, ax=ax)
    ax.set_title(type(sampler).__name__)
    ax.label_outer()
fig.suptitle("Six opinions on where more rare rows are needed")
plt.show()

# %% [markdown]
# | Method | Where the new rows go | It helps when | It fails when |
# |:-|:-|:-|:-|
# | `BorderlineSMOTE` | beside rare rows whose *ten* nearest neighbours are mostly, but not all, common | the border is real and thinly covered | no row is on a border: it silently adds nothing |
# | `SVMSMOTE` | beside the rows that lie nearest to the boundary of a support vector machine (a model that seeks the widest gap between the classes), and a little beyond them | the rare region should grow outwards | the table is large, as the machine is slow |
# | `ADASYN` | most where the neighbours are most common | the hard rows are real cases | the hard rows are wrong labels |
# | `MSMOTE` | everywhere except beside noise | some labels are wrong | the class is so thin that most of it looks like noise |
# | `KMeansSMOTE` | inside **clusters** (groups of nearby rows) that are largely rare | there are clean islands | no cluster is rare enough: it stops with an error |
# | `ClusterOverSampler` | copies, until all clusters of a class are equally large | a small island is being outvoted by a big one | a few strays form a cluster and get as many rows as an island |
#
# Now try them yourself. The shading is where a model flags after resampling, and the
# dashed line is where the plain model did.
#
# - With SMOTE, move *Rare per common* down and up. Which of the three bars hardly
#   moves?
# - Choose ADASYN, and see what grows around the strays. Then choose MSMOTE.
# - Set the data to *apart*, and try BorderlineSMOTE and ADASYN. Read the sentence below
#   the picture.

# %%
lab.widgets.SamplerPlayground("SMOTE", random_state=SEED)

# %% [markdown]
# On the islands, whatever you pick, the flagged region swells, recall rises and
# precision falls. Average precision, which ignores the threshold, stays level or falls
# a little. Lowering the threshold did just the same in lesson 02.
#
# ## Back to the wines
#
# Some wines appear in the table twice, so we drop the repeats first. A row and its twin
# on different sides of a split would let a model cheat. Oversampling makes such twins
# on purpose, which leads to the most expensive mistake in this subject.
#
# ### Mistake: resampling before the split

# %%
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.preprocessing import StandardScaler

wine = lab.load("wine")
distinct = ~wine.frame.duplicated()
X_wine, y_wine = wine.X[distinct], wine.y[distinct]
folds = StratifiedKFold(5, shuffle=True, random_state=SEED)

# MISTAKE: rows invented from a wine end up in the folds that are used to judge it
X_all, y_all = SMOTE(random_state=SEED).fit_resample(
    StandardScaler().fit_transform(X_wine), y_wine
)
leaky = cross_val_score(KNeighborsClassifier(), X_all, y_all, cv=folds, scoring="f1")
print(f"F1 {leaky.mean():.2f}")

# %% [markdown]
# A wonderful score, and a false one. The model was tested on near copies of its
# training rows, in a world where half of all wine is poor. When information reaches a
# model that it would not have in real use, we say that it has **leaked**.
#
# The cure is imbalanced-learn's own pipeline. It runs the sampler during `fit` and
# skips it during `predict`, so only training rows are ever resampled.

# %%
from imblearn.pipeline import make_pipeline

model = make_pipeline(
    StandardScaler(), SMOTE(random_state=SEED), KNeighborsClassifier()
)
honest = cross_val_score(model, X_wine, y_wine, cv=folds, scoring="f1")

print(f"F1 {honest.mean():.2f}")
lab.claim("The leak more than tripled the score", leaky.mean() > 3 * honest.mean())

# %% [markdown]
# ### Does it help?
#
# Now we can hold a fair trial, with logistic regression as the model. The second row is
# our baseline. `TunedThresholdClassifierCV` does what we did by hand in lesson 03: it
# chooses a threshold on out-of-fold scores of its own training rows.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import TunedThresholdClassifierCV, cross_validate


def judge(model):
    measures = ["recall", "f1", "average_precision"]
    results = cross_validate(model, X_wine, y_wine, cv=folds, scoring=measures)
    return pd.DataFrame(
        {name.replace("_", " "): results[f"test_{name}"] for name in measures}
    )


plain = make_pipeline(StandardScaler(), LogisticRegression())
models = {
    "plain": plain,
    "plain, chosen threshold": TunedThresholdClassifierCV(plain, scoring="f1"),
}
# KMeansSMOTE needs more, smaller clusters to find any among the wines that are rare.
fine_clusters = KMeansSMOTE(
    kmeans_estimator=40, cluster_balance_threshold=0.1, random_state=SEED
)
for sampler in [
    RandomOverSampler(random_state=SEED),
    SMOTE(random_state=SEED),
    *variants,
    fine_clusters,  # replaces the one for the plane
]:
    models[type(sampler).__name__] = make_pipeline(
        StandardScaler(), sampler, LogisticRegression()
    )

trial = pd.DataFrame({name: judge(model).mean() for name, model in models.items()}).T
trial.round(2)

# %%
oversampled, baseline = trial[2:], trial.loc["plain, chosen threshold"]
lab.claim(
    "Every sampler beats the plain model at 0.5 on F1",
    (oversampled["f1"] > trial.loc["plain", "f1"]).all(),
)
lab.claim(
    "On average they lose to the plain model with a chosen threshold",
    oversampled["f1"].mean() < baseline["f1"],
)
lab.claim(
    "None ranks the wines clearly better",
    (oversampled["average precision"] < baseline["average precision"] + 0.01).all(),
)

# %% [markdown]
# If you saw only the first row and one of the samplers, you would be convinced. The
# second row changes the story. For this model, oversampling is a roundabout way to
# lower the threshold, and it lowers it further than F1 would like.
#
# ### Where it does win
#
# Is oversampling ever more than a threshold? Go back to the voting neighbours, now
# fifty of them. With so few poor wines, a wine's score depends on whether one or two
# happen to fall among its fifty, which is largely luck. Blurred copies spread each poor
# wine's influence smoothly around it.
#
# To leave the threshold out of it, each model may flag exactly 200 wines. We repeat the
# trial with three shuffles.

# %%
from sklearn.model_selection import cross_val_predict

samplers = {
    "plain": "passthrough",  # a step that does nothing
    "SMOTE": SMOTE(random_state=SEED),
    "copies with shrinkage": RandomOverSampler(shrinkage=1, random_state=SEED),
}
ranking, found = pd.DataFrame(), pd.DataFrame()
for name, sampler in samplers.items():
    model = make_pipeline(StandardScaler(), sampler, KNeighborsClassifier(50))
    for shuffle in range(3):
        cv = StratifiedKFold(5, shuffle=True, random_state=SEED + shuffle)
        scores = cross_val_predict(
            model, X_wine, y_wine, cv=cv, method="predict_proba"
        )[:, 1]
        ranking.loc[shuffle, name] = lab.Sweep(y_wine, scores).average_precision
        found.loc[shuffle, name] = y_wine.iloc[
            np.argsort(-scores, kind="stable")[:200]
        ].sum()

fig, (left, right) = plt.subplots(1, 2, figsize=(9, 2.6), sharey=True)
lab.plots.spread(ranking, ax=left).set_xlabel("Average precision")
lab.plots.spread(found, ax=right).set_xlabel("Poor wines among the 200 flagged")
fig.suptitle("Blurred copies really help this model (dots: shuffles, diamond: mean)")
plt.show()

lab.claim(
    "Shrinkage improves the ranking in every shuffle",
    (ranking["copies with shrinkage"] > ranking["plain"]).all(),
)

# %% [markdown]
# That is a true gain in ranking, which no threshold could give, though at this depth of
# 200 wines it is slight. Notice what it took: a model with a particular weakness, and a
# sampler that happened to mend it. The famous one did not. So oversampling is worth a
# trial, as long as the trial is fair.
#
# ## Optional: columns that are not measurements
#
# ### Mistake: SMOTE on dummies and whole numbers
#
# What lies halfway between a student and a plumber? SMOTE will tell you. Here are two
# text columns and two whole-number columns of the bank's clients, with the text turned
# into dummies.

# %%
bank = lab.load("bank")
clients = bank.X[["age", "contacts", "job", "marital"]]
dummies = pd.get_dummies(clients.astype({"age": float, "contacts": float}))

X_new, _ = SMOTE(random_state=SEED).fit_resample(dummies, bank.y)  # MISTAKE: dummies
jobs_each = X_new[len(clients) :].filter(like="job_").sum(axis=1)
print(f"{(jobs_each > 1).mean():.0%} of the invented clients have two jobs")

flags = pd.get_dummies(clients, dtype=int)
X_new, _ = SMOTE(random_state=SEED).fit_resample(flags, bank.y)  # MISTAKE: integers
no_job = X_new[len(clients) :].filter(like="job_").sum(axis=1) == 0
print(f"with 0/1 integers instead, {no_job.mean():.0%} have no value for job at all")

lab.claim(
    "Either way, over a quarter are impossible",
    min((jobs_each > 1).mean(), no_job.mean()) > 0.25,
)

# %% [markdown]
# SMOTE makes fractions, and then forces them back into the column's type. As a boolean,
# any fraction becomes true. As an integer, it is cut down to 0. No warning appears, and
# a model can learn that "has no job value" means "rare", which is true of no real
# client.
#
# `SMOTENC` is for a mix of numbers and categories. It blends the numbers, and gives
# each new row the category that is most common among the neighbours. Name the text
# columns yourself, and make the numbers floats. `SMOTEN` is for tables with categories
# only.

# %%
from imblearn.over_sampling import SMOTEN, SMOTENC

mixed = SMOTENC(categorical_features=["job", "marital"], random_state=SEED)
X_mixed, _ = mixed.fit_resample(
    clients.astype({"age": float, "contacts": float}), bank.y
)
X_words, _ = SMOTEN(random_state=SEED).fit_resample(clients[["job", "marital"]], bank.y)

lab.claim(
    "Every invented client has one real job",
    {*X_mixed["job"], *X_words["job"]} == set(clients["job"]),
)
X_mixed.tail(3).round(1)

# %% [markdown]
# ## Optional: errors that you will meet
#
# Each `lab.expect_error` below shows an error and lets the cell go on.
#
# **SMOTE needs plain numbers, and enough rare rows.** Fill gaps and encode text in
# earlier steps of the pipeline, and turn dates and pandas' nullable integers into
# floats. With five neighbours it needs six rare rows *in every training fold*. With
# fewer, lower `k_neighbors` or just copy.

# %%
with lab.expect_error(ValueError):
    SMOTE().fit_resample(clients, bank.y)  # text
with lab.expect_error(ValueError):
    SMOTE().fit_resample(toy.X.assign(x1=np.nan), y)  # gaps
with lab.expect_error(TypeError):
    SMOTE().fit_resample(toy.X.assign(day=pd.Timestamp("2025-01-01")), y)  # dates
with lab.expect_error(TypeError):
    SMOTE().fit_resample(toy.X.round().astype("Int64"), y)  # nullable integers
with lab.expect_error(ValueError):
    SMOTENC("auto").fit_resample(clients, bank.y)  # "auto" overlooks pandas' text type
with lab.expect_error(ValueError):
    SMOTE().fit_resample(X, np.arange(500) < 4)  # four rare rows

# %% [markdown]
# **Some variants refuse ordinary data.** ADASYN rounds each row's share, so a small
# request can round to nothing: ask for more. KMeansSMOTE wants a cluster that is half
# rare: give it more clusters and a lower `cluster_balance_threshold`, as we did above.

# %%
with lab.expect_error(ValueError):
    ADASYN(sampling_strategy={1: 52}).fit_resample(X, y)
with lab.expect_error(RuntimeError):
    KMeansSMOTE(random_state=SEED).fit_resample(X_wine, y_wine)

# %% [markdown]
# **Pipelines are particular.** A sampler needs imbalanced-learn's pipeline, not
# scikit-learn's. And that one does not take another pipeline as a step, so list all the
# steps side by side.

# %%
import sklearn.pipeline

with lab.expect_error(TypeError):
    sklearn.pipeline.make_pipeline(SMOTE(), LogisticRegression()).fit(X, y)
with lab.expect_error(TypeError):
    make_pipeline(make_pipeline(StandardScaler()), SMOTE(), LogisticRegression()).fit(
        X, y
    )

# %% [markdown]
# ### Mistake: `fit_sample`, and other names from old tutorials
#
# `fit_sample` is now `fit_resample`, `ratio=` is `sampling_strategy=`, and `n_jobs=`
# has gone.

# %%
with lab.expect_error(AttributeError):
    SMOTE().fit_sample(X, y)  # MISTAKE: removed
with lab.expect_error(TypeError):
    SMOTE(ratio=0.5, n_jobs=2)  # MISTAKE: both removed

# %% [markdown]
# ## What to remember
#
# - Copies add emphasis, and a flexible model memorises them. SMOTE adds a guess: that
#   the space between rare rows is rare too. Neither adds a new observation.
# - The variants differ in which rare rows they trust. Look at what they make.
# - Resample inside a pipeline, after scaling, and never before the split.
# - Most of the gain at 0.5 is a threshold in disguise. A real gain shows in the
#   ranking, and comes from mending some weakness of the model.

# %%
lab.quiz("04")

# %% [markdown]
# **Further reading.** Chawla and others, *SMOTE: synthetic minority over-sampling
# technique* (Journal of Artificial Intelligence Research 16, 2002), is short and
# readable. The package
# [smote-variants](https://github.com/analyticalmindsltd/smote_variants) implements
# dozens more variants.
#
# That paper proposed SMOTE together with its opposite, throwing common rows away.
#
# Unsure of a word? See the [glossary](glossary.md).
#
# **Next:** [05 · Undersampling and hybrids](05_undersampling.ipynb)
