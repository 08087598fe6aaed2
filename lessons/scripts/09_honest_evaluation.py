# %% [markdown]
# # 09 · Honest evaluation
#
# A colleague shows you a slide: a new model for a rare disease, with a ROC AUC of 0.95,
# and a table in which one remedy beats the others. You have five minutes to decide
# whether to believe it.
#
# A result can be false in two ways. Information may have **leaked**, so that the score
# is too high every time. Or the score may be **luck**, and differ next time. A rare
# class makes both more likely. By the end you will be able to find four kinds of leak,
# say how many rare rows an answer needs, and test whether one method really beats
# another. This builds on cross-validation from [lesson 03](03_ranking.ipynb) and
# pipelines from [lesson 04](04_oversampling.ipynb). Allow 50 minutes.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE, RandomOverSampler
from imblearn.pipeline import make_pipeline
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score, train_test_split
from sklearn.preprocessing import StandardScaler

import imbalance_lab as lab

lab.use_style()
SEED = 0
folds = StratifiedKFold(3, shuffle=True, random_state=SEED)

# %% [markdown]
# ## Leak 1: a copy of the answer in the training rows
#
# ### Mistake: resampling before the split
#
# Here is how to make that slide. The features are random numbers, and so are the
# labels. There is nothing whatever to learn. What ROC AUC will the forest get?

# %%
rng = np.random.default_rng(SEED)
noise, labels = rng.random((4000, 5)), (rng.random(4000) < 0.1).astype(int)
forest, smote = RandomForestClassifier(30, random_state=SEED), SMOTE(random_state=SEED)

X_leaky, y_leaky = smote.fit_resample(
    noise, labels
)  # MISTAKE: before the folds are cut
before = cross_val_score(forest, X_leaky, y_leaky, cv=folds, scoring="roc_auc").mean()
inside = cross_val_score(
    make_pipeline(smote, forest), noise, labels, cv=folds, scoring="roc_auc"
).mean()

print(f"SMOTE before the split: {before:.2f}\nSMOTE inside the folds: {inside:.2f}")
lab.claim(
    "The leak finds a strong signal in pure noise", before > 0.9 and inside < 0.56
)

# %% [markdown]
# The forest has learnt where SMOTE drew its lines, and the test rows lie on those same
# lines. Results made in this way have appeared in medical journals.
#
# The experiment gives you a tool. **Shuffle your labels, and run your whole procedure
# again.** If it still does clearly better than chance, over several shuffles, it leaks.
# (A few hundredths above 0.5 is luck.)
#
# The same rule covers every step that learns from rows: scaling, filling gaps, choosing
# columns, choosing a threshold. It goes inside the folds.
#
# **Exercise 09.1.** Find the bug. Which line makes the final score untrustworthy?
#
# ```text
# 1  X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y)
# 2  model = make_pipeline(StandardScaler(), SMOTE(), LogisticRegression())
# 3  scores = model.fit(X_train, y_train).predict_proba(X_test)[:, 1]
# 4  threshold = lab.Sweep(y_test, scores).best_f1().threshold
# 5  print(f1_score(y_test, scores >= threshold))
# ```

# %%
my_line = ...

lab.exercise("09.1").check(my_line)

# %% [markdown]
# ## Leak 2: a column from the future
#
# We have kept two columns out of `X` all along. One is the length of the bank's sales
# call. The other is how badly a person in a crash was hurt. Let us put them back. We
# also add a harmless-looking row number, to a file that someone has sorted by outcome.

# %%
boosting = HistGradientBoostingClassifier(
    max_iter=100, early_stopping=False, random_state=SEED
)


def average_precision(X, y, cv=folds, model=boosting, groups=None):
    return cross_val_score(
        model, X, y, cv=cv, groups=groups, scoring="average_precision"
    ).mean()


bank, crashes = lab.load("bank", numeric=True), lab.load("crashes", numeric=True)
suspects = {  # MISTAKE: none of these is known when the decision is made
    "bank: length of the call": (bank, bank.frame["duration"]),
    "crashes: severity of the injury": (crashes, crashes.frame["injury_severity"]),
    "bank: row number, sorted file": (bank, bank.y.rank(method="first")),
}
leaks = pd.DataFrame(columns=["without it", "with it"])
for name, (data, column) in suspects.items():
    leaks.loc[name] = (
        average_precision(data.X, data.y),
        average_precision(data.X.assign(leak=column), data.y),
    )

lab.claim(
    "Each column adds over 0.15 of average precision",
    (leaks["with it"] > leaks["without it"] + 0.15).all(),
)
leaks.round(2)

# %% [markdown]
# The last two are so good that you would become suspicious. The first is the dangerous
# kind, because it is believable. People who buy stay on the phone for longer, but you
# choose whom to call *before* the call.
#
# No way of splitting catches this leak, and nor does shuffling the labels. You must ask
# of every strong column: **would I know this at the moment of the decision?**
#
# ## Leak 3: the same customer on both sides
#
# In the simulated card payments, each customer appears about fifty times, and some are
# targeted far more than others. The customer's number is not a feature. But age, usual
# spending and years with the bank together are as good as a name. Suppose that the
# model is meant for *new* customers.

# %%
from sklearn.model_selection import StratifiedGroupKFold

payments = lab.transactions(40_000, SEED, prevalence=0.03)
by_customer = StratifiedGroupKFold(3, shuffle=True, random_state=SEED)

shuffled = average_precision(payments.X, payments.y)
kept_apart = average_precision(
    payments.X, payments.y, by_customer, groups=payments.frame["customer"]
)

print(f"rows shuffled {shuffled:.3f}, customers kept apart {kept_apart:.3f}")
lab.claim("Recognising customers flatters the model", shuffled > kept_apart)

# %% [markdown]
# The same goes for several scans of one patient, or several readings from one machine.
# If the model will serve the *same* customers, recognising them is fair, but then the
# next leak applies.
#
# ## Leak 4: training on the future
#
# Fraud changes. In our payments it moves, over the year, from purchases abroad to new
# merchants. We test on payments from the last third of the year, and train on equally
# many rows in two ways.

# %%
year = lab.transactions(120_000, SEED, prevalence=0.03)  # in date order
rng, position = np.random.default_rng(SEED), np.arange(120_000)
tested = (position >= 80_000) & (position % 2 == 0)
training = {
    "from all year": rng.choice(position[~tested], 80_000, replace=False),  # MISTAKE
    "from before": position[:80_000],
}
logistic = make_pipeline(StandardScaler(), LogisticRegression())

by_time = {}
for name, rows in training.items():
    scores = logistic.fit(year.X.iloc[rows], year.y.iloc[rows]).predict_proba(
        year.X[tested]
    )[:, 1]
    by_time[name] = lab.Sweep(year.y[tested], scores).average_precision
    print(f"training rows {name:14}{by_time[name]:.3f}")

lab.claim(
    "Seeing the future flatters the model",
    by_time["from all year"] > by_time["from before"],
)

# %% [markdown]
# Both of these gaps are small, and one run could not prove them. But they point the
# same way under other seeds, as you can check, and on other data they can be huge.
#
# A shuffled split always lets the model see the future. scikit-learn's
# `TimeSeriesSplit` makes folds in which training comes first. One rule covers this leak
# and the last: **split the way that the model will be used.**
#
# **Exercise 09.2.** Find the bug again. The table holds several visits for each
# patient, and the model is meant for new patients. Which line makes the wrong *choice*?
#
# ```text
# 1  X = visits.drop(columns=["patient", "readmitted"])
# 2  model = make_pipeline(SimpleImputer(), RandomUnderSampler(), RandomForestClassifier())
# 3  folds = StratifiedKFold(5, shuffle=True, random_state=0)
# 4  scores = cross_val_score(model, X, visits["readmitted"], cv=folds, scoring="roc_auc")
# 5  print(scores.mean(), scores.std())
# ```

# %%
my_line = ...

lab.exercise("09.2").check(my_line)

# %% [markdown]
# ## Luck: a case study
#
# Suppose now that nothing leaks. Here is a comparison of a kind that you will find all
# over the web: three remedies, one small medical table, one split. The heart table is
# nearly balanced, so we make an artificial imbalance by keeping all 160 healthy
# patients and only the first 64 ill ones. We follow the tutorials on purpose, and judge
# everything at a threshold of 0.5.

# %%
from imblearn.under_sampling import RandomUnderSampler
from sklearn.metrics import confusion_matrix, f1_score

heart = lab.load("heart")
rows = (heart.y == 0) | (heart.y.cumsum() <= 64)
X, y = heart.X[rows], heart.y[rows]

methods = {
    "weights": [LogisticRegression(class_weight="balanced")],
    "oversampling": [RandomOverSampler(random_state=SEED), LogisticRegression()],
    "undersampling": [RandomUnderSampler(random_state=SEED), LogisticRegression()],
}


def study(seed):
    X_train, X_test, y_train, y_test = train_test_split(
        X, y, test_size=0.2, stratify=y, random_state=seed
    )
    table = {}
    for name, steps in methods.items():
        flagged = (
            make_pipeline(StandardScaler(), *steps)
            .fit(X_train, y_train)
            .predict(X_test)
        )
        _, false_alarms, misses, hits = confusion_matrix(y_test, flagged).ravel()
        table[name] = {
            "F1": f1_score(y_test, flagged),
            "hits": hits,
            "misses": misses,
            "false alarms": false_alarms,
        }
    return pd.DataFrame.from_dict(table, orient="index")


study(SEED).round(2)

# %% [markdown]
# A tutorial prints the first column and names a winner. The other columns show what the
# race was about. There are thirteen ill patients in the test rows, and the places are
# decided by one or two people.
#
# Something is also missing from the table: the plain model. We add it, and repeat the
# whole study with a hundred different splits. How often do you expect the same method
# to win?

# %%
methods["plain"] = [LogisticRegression()]
f1 = pd.DataFrame([study(SEED + split)["F1"] for split in range(100)])

best = f1.eq(f1.max(axis=1), axis=0)
wins = best.div(best.sum(axis=1), axis=0).sum()  # a tie is shared

fig, (left, right) = plt.subplots(
    1, 2, figsize=(9, 3), sharey=True, width_ratios=[2, 1]
)
lab.plots.spread(f1, ax=left).set_xlabel("F1 (a dot for each split)")
right.bar_label(right.barh(range(4), wins, color=lab.plots.GREY), fmt="%.0f", padding=3)
right.set(xlabel="Splits won, of 100", xlim=(0, 60))
fig.suptitle("The split matters far more than the method")
plt.show()

lab.claim("Every method wins some of the splits", wins.min() >= 5)
lab.claim(
    "One method varies more between splits than the methods' means differ",
    f1.std().min() > np.ptp(f1.mean()),
)

# %% [markdown]
# You could publish any of the four as the winner, by choosing a seed. Most authors do
# not choose. They run once, and believe what they see.
#
# ## How many rare rows does an answer need?
#
# Recall is a share of the rare test rows, so its exactness depends on their number
# alone. A million common rows add nothing. For a share $r$ measured on $n$ rows, the
# 95% **interval**, the range of true values that fit the result, is roughly
#
# $$r \pm 2 \sqrt{r (1 - r) / n}$$
#
# `Sweep.interval` uses a refinement of this, Wilson's interval, which also works for
# small counts. Here is a measured recall of 0.7, three times over.

# %% tags=["nbval-check-output"]
for n in [10, 100, 1000]:
    truth = np.append(np.ones(n), 0)  # and one common row, as a Sweep needs both
    flagged = np.append(np.arange(n) < 0.7 * n, 0)
    low, high = lab.Sweep(truth, flagged).interval("recall", threshold=1)
    print(
        f"{n:5} rare rows: 0.70 ± {2 * np.sqrt(0.7 * 0.3 / n):.2f} by hand; Wilson "
        f"{low:.2f} to {high:.2f}"
    )

# %% [markdown]
# To halve the width, you need four times as many rare rows. In the widget, a new model
# really is better than an old one, and a thousand teams each test the two once. On the
# left are twenty teams' intervals for the old model. On the right are the gains that
# all the teams measured.
#
# - With 15 rare test rows and a true gain of 0.03, how often does the better model come
#   out ahead?
# - How many rare rows does it take to be right nine times in ten?
# - Set the true gain to 0. How large a "gain" can a team with 15 rare rows still
#   report?

# %%
lab.widgets.EvidenceExplorer(random_state=SEED)

# %% [markdown]
# **Exercise 09.3.** Plan a study. Turn the formula round, to find how many rare test
# rows you need to measure a `recall` to within plus or minus `margin`. Round up to a
# whole number.


# %%
def my_rows_needed(recall, margin):
    # Your code here
    ...


lab.exercise("09.3").check(my_rows_needed)

# %% [markdown]
# ## Is the difference real?
#
# Our hundred splits seem to offer a way out. Each method met the same splits, so we can
# take the difference within each split, which cancels the luck of an easy or a hard
# one. That is a **paired** comparison. The usual t-test then divides the mean
# difference by its **standard error**, $\sqrt{\text{variance} / J}$ for $J$ splits, and
# a result beyond about 2 counts as real.
#
# But that standard error shrinks to nothing if we just keep splitting, and we have only
# ever had 224 patients. The splits share their rows, so they are not new evidence. The
# **corrected t-test** adds a term that never shrinks:
#
# $$\text{standard error} = \sqrt{\left(\frac{1}{J} + \frac{\text{test rows}}{\text{training rows}}\right) \text{variance}}$$

# %%
leader, last = f1.mean().idxmax(), f1.mean().idxmin()
differences = f1[leader] - f1[last]

usual = differences.mean() / np.sqrt(differences.var() / 100)
corrected = differences.mean() / np.sqrt((1 / 100 + 0.2 / 0.8) * differences.var())
verdict = lab.paired_test(f1[leader], f1[last], test_share=0.2)

print(
    f"{leader} against {last}: usual t = {usual:.1f}, corrected t = {corrected:.1f}",
    verdict,
    sep="\n",
)
lab.claim("Our calculation matches lab.paired_test", np.isclose(corrected, verdict.t))
lab.claim(
    "Even between first and last, the interval includes zero",
    verdict.low < 0 < verdict.high,
)

# %% [markdown]
# Compare the two values of t. The correction makes it about five times smaller, and
# takes away a "finding" that more splits could always have bought. The **p-value** is
# the chance of a gap at least this large between two methods that are really equal. The
# honest report is: "With 64 ill patients, we cannot tell these methods apart." That
# does not prove them equal. The interval says how large a difference could still be
# hiding.
#
# We also picked the widest of six possible pairs after seeing the results. The more
# candidates you compare, the likelier it is that one looks special by chance, so demand
# more of the winner.
#
# ## Optional: a fold with no rare rows
#
# With very few rare rows and unstratified folds, some fold may get none. Its recall is
# 0 divided by 0, and whatever is put in its place goes into the mean. Here a *perfect*
# model is scored on four rare rows in ten folds.

# %% tags=["nbval-check-output"]
from sklearn.metrics import make_scorer, recall_score
from sklearn.model_selection import KFold

easy = lab.simulate(200, prevalence=0.02, separation=12, random_state=SEED)
scorer = make_scorer(recall_score, zero_division=0)  # the default, less its warning

too_many = cross_val_score(
    logistic, easy.X, easy.y, cv=KFold(10), scoring=scorer
)  # MISTAKE
enough = cross_val_score(
    logistic, easy.X, easy.y, cv=StratifiedKFold(4), scoring=scorer
)
print(
    f"mean recall: ten plain folds {too_many.mean():.1f}, four stratified folds "
    f"{enough.mean():.1f}"
)

# %% [markdown]
# Stratify, and use no more folds than you have rare rows. Or pool the out-of-fold
# scores, and compute the metric once.
#
# ## What to remember
#
# Here are your five minutes with the slide.
#
# 1. Was anything resampled, scaled or chosen before the split?
# 2. Is every column known at the moment of the decision?
# 3. Do the same people, or later dates, appear in training?
# 4. How many rare rows were in the test, and where is the interval?
# 5. Where is the plain model, and is the gap to it larger than luck?

# %%
lab.quiz("09")

# %% [markdown]
# **Further reading.** Vandewiele and others (Artificial Intelligence in Medicine 111,
# 2021) trace near-perfect published results to oversampling before the split. Nadeau
# and Bengio, *Inference for the generalization error* (2003), derive the corrected
# test.
#
# Unsure of a word? See the [glossary](glossary.md).
#
# **Next:** [10 · Probabilities you can trust](10_probabilities.ipynb)
