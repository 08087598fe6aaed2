# %% [markdown]
# # 06 · Weights and costs
#
# A waterworks has thousands of pumps, and each month a few of them are about to fail.
# Sending an engineer to a working pump wastes a morning. Missing a faulty one floods a
# street. The two errors are nothing alike, yet every model so far has been trained as
# if they were.
#
# This lesson puts prices on errors and hands them to the model as **weights**. By the
# end you will be able to turn a business story into a weight, and you will have seen
# how weights, resampling and thresholds are related. It is the central idea of the
# course. It builds on log loss from [lesson 01](01_the_problem.ipynb) and on samplers
# from [lesson 04](04_oversampling.ipynb). Allow 50 minutes.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

import imbalance_lab as lab

lab.use_style()
SEED = 0

pumps = lab.simulate(10_000, prevalence=0.03, random_state=SEED, n_features=5)
next_month = lab.simulate(50_000, prevalence=0.03, random_state=SEED + 1, n_features=5)
X, y = pumps.X, pumps.y

# %% [markdown]
# ## Put a price on each outcome
#
# Our pumps are simulated, with five sensor readings each. An inspection costs €100. If
# it finds a fault, the repair costs €400 more. A breakdown costs €1,500. That fills a
# **cost matrix**, which has the same four cells as the confusion matrix.
#
# | | Passed | Flagged |
# |:-|-:|-:|
# | **Working** | €0 | €100 |
# | **Faulty** | €1,500 | €500 |
#
# Multiply each cell by its count, add them up, and a model's quality is a sum of money.
# Which do you expect to be cheaper: inspecting no pump, or inspecting them all?

# %%
from sklearn.metrics import confusion_matrix

cost_matrix = np.array([[0, 100], [1500, 500]])


def cost_per_pump(flagged, matrix=cost_matrix):
    return (confusion_matrix(next_month.y, flagged) * matrix).sum() / len(flagged)


plain = LogisticRegression().fit(X, y)
policies = {
    "inspect none": np.zeros(50_000, dtype=int),
    "inspect all": np.ones(50_000, dtype=int),
    "plain model": plain.predict(next_month.X),
}
for name, flagged in policies.items():
    print(f"{name:13} €{cost_per_pump(flagged):6.2f} per pump")

# %% [markdown]
# Managers often prefer a **gain matrix**, which says what each outcome saves compared
# with doing nothing. A hit saves €1,000, a false alarm loses €100, and passing changes
# nothing. It tells the same story from another starting point.

# %%
gain_matrix = cost_matrix[:, [0]] - cost_matrix
saving = cost_per_pump(policies["plain model"], gain_matrix)

print(gain_matrix, f"The plain model saves €{saving:.2f} per pump.", sep="\n")
lab.claim(
    "The gain is just the cost of doing nothing, less the model's cost",
    np.isclose(
        saving,
        cost_per_pump(policies["inspect none"])
        - cost_per_pump(policies["plain model"]),
    ),
)

# %% [markdown]
# The gain matrix shows what really matters. A wrong decision about a faulty pump loses
# 1,500 − 500 = €1,000. A wrong decision about a working one loses 100 − 0 = €100.
# Divide the first by the second: **one miss is worth ten false alarms.** It is not
# fifteen, because a faulty pump costs something even when we catch it.
#
# **Exercise 06.1.** Write that calculation for any four costs: how many false alarms is
# one miss worth?


# %%
def my_miss_weight(correct_pass, false_alarm, miss, hit):
    # Your code here
    ...


lab.exercise("06.1").check(my_miss_weight)

# %% [markdown]
# ## A weight of three is three copies
#
# Training adds up a loss over the rows. A weight multiplies one row's part of that sum,
# and adding the row three times would do the same. scikit-learn takes weights in two
# ways: `class_weight` gives one for each class, and `sample_weight` gives one for each
# row. So these three models ought to be the same.

# %%
row_weights = np.where(y == 1, 3, 1)
tripled = np.repeat(np.arange(len(y)), row_weights)
exact = {"tol": 1e-9}  # train to the last digit

three_ways = {
    "three copies": LogisticRegression(**exact).fit(X.iloc[tripled], y.iloc[tripled]),
    "class_weight": LogisticRegression(**exact, class_weight={0: 1, 1: 3}).fit(X, y),
    "sample_weight": LogisticRegression(**exact).fit(X, y, sample_weight=row_weights),
    "(no weights)": plain,
}
learnt = pd.DataFrame(
    {name: [*m.coef_[0], *m.intercept_] for name, m in three_ways.items()},
    index=[*X, "intercept"],
).T
lab.claim(
    "All three learn the same numbers",
    np.allclose(learnt[:3], learnt.iloc[0], atol=1e-4),
)
learnt.round(2)

# %% [markdown]
# So weighting is oversampling without the extra rows or the random draw.
#
# Now compare with the last line. The five slopes have hardly changed, and the slopes
# are what put the pumps in order. Only the **intercept** has moved, and it is added to
# every pump alike. It rose by about 1.1.
#
# To see what that means, we need **odds**. A probability $p$ has odds of $p / (1 - p)$,
# so 0.25 has odds of 1/3, and 0.5 has odds of 1. Logistic regression works with the
# natural logarithm of the odds:
#
# $$\ln(\text{odds}) = \text{intercept} + \text{slopes} \times \text{readings}$$
#
# Adding 1.1 to a logarithm multiplies the number by 3. So **a weight of three has
# tripled every pump's odds.** A pump that scored 0.25 now has odds of 1, and scores
# 0.5.
#
# If every score goes up and the order stays the same, we could have left the model
# alone and lowered the threshold. Flagging from 0.5 with a weight of 3 is the same as
# flagging from 0.25 with none. For any weight $w$, the matching threshold is
# $1 / (1 + w)$.
#
# ## Three roads to one place
#
# That gives us three ways to say "a miss is worth $w$ false alarms": weight the rare
# rows by $w$, make them $w$ times as frequent, or flag from $1 / (1 + w)$. The widget
# does all three. The lower left panel is the plain model's ROC curve, with a marker for
# each remedy.
#
# - Drag the slider from 1 to 30. Do the three shaded regions ever separate? Does any
#   marker leave the curve?
# - At 30, resample by dropping common rows. Only a few are left, so luck enters. Then
#   try the logistic regression that can draw curves.
# - Choose the fully grown tree, which keeps dividing the plane until each piece holds
#   one class. Weights, copies and the threshold now do almost nothing. Only dropping
#   common rows works. We will see why below.

# %%
lab.widgets.RemedyExplorer(random_state=SEED)

# %% [markdown]
# With a model that fits the data well, the three markers travel together along the
# plain model's own curve. No remedy finds a better curve. Each only chooses a place on
# it. Here is the same thing in euros, for our pumps.

# %%
from imblearn.over_sampling import RandomOverSampler

tenfold = RandomOverSampler(sampling_strategy={1: 10 * y.sum()}, random_state=SEED)
roads = {
    "plain at 0.5": (plain, 0.5),
    "weight of 10": (LogisticRegression(class_weight={0: 1, 1: 10}).fit(X, y), 0.5),
    "ten times the rows": (LogisticRegression().fit(*tenfold.fit_resample(X, y)), 0.5),
    "threshold of 1/11": (plain, 1 / 11),
}
bill = pd.DataFrame(columns=["€ per pump", "share flagged", "average precision"])
for name, (model, threshold) in roads.items():
    scores = model.predict_proba(next_month.X)[:, 1]
    flagged, ranking = scores >= threshold, lab.Sweep(next_month.y, scores)
    bill.loc[name] = cost_per_pump(flagged), flagged.mean(), ranking.average_precision

euros = bill["€ per pump"]
lab.claim("Each road saves over €3 a pump", (euros[1:] < euros.iloc[0] - 3).all())
lab.claim("The three are within 30 cents of each other", np.ptp(euros[1:]) < 0.3)
bill.round(2)

# %% [markdown]
# Saying what errors cost is worth real money. *How* you say it hardly matters here, so
# choose by convenience. The threshold needs no new training when prices change, and it
# leaves the scores meaning what they say.
#
# **Exercise 06.2.** A weighted model's scores are no longer probabilities. Work out
# what it will say: take a plain probability `p`, multiply its odds by `weight`, and
# turn the result back into a score between 0 and 1.


# %%
def my_weighted_score(p, weight):
    # Your code here
    ...


lab.exercise("06.2").check(my_weighted_score)

# %% [markdown]
# ## Where should the weight come from?
#
# We took ours from the **economics**, which is best when you can get it. There are two
# other sources.
#
# One is the **class ratio**. `class_weight="balanced"` gives each class the weight
# *rows ÷ (classes × rows in that class)*, so that every class weighs the same in total.

# %% tags=["nbval-check-output"]
from sklearn.utils.class_weight import compute_class_weight

balanced = len(y) / (2 * np.bincount(y))
print(
    "by hand:",
    balanced.round(2),
    " library:",
    compute_class_weight("balanced", classes=np.unique(y), y=y).round(2),
)
print(f"So it says that a miss is worth {balanced[1] / balanced[0]:.0f} false alarms.")

# %% [markdown]
# "Balanced" sounds neutral, but it is a statement about prices, made by a formula that
# has never seen your bills.
#
# The other source is a **search**: try several weights in cross-validation, and keep
# the one that does best by the measure that you care about.

# %%
from sklearn.metrics import make_scorer
from sklearn.model_selection import GridSearchCV


def mean_cost(y_true, y_pred):
    return (confusion_matrix(y_true, y_pred) * cost_matrix).sum() / len(y_true)


weights = [1, 2, 4, 7, 10, 15, 22, 32, 60]
grid = {"class_weight": [{0: 1, 1: w} for w in weights]}
search = GridSearchCV(
    LogisticRegression(), grid, scoring=make_scorer(mean_cost, greater_is_better=False)
).fit(X, y)
searched = pd.Series(-search.cv_results_["mean_test_score"], weights)

ax = searched.plot(
    logx=True, marker="o", label="cross-validated cost", figsize=(6.4, 3.4)
)
ax.set_xticks(weights, weights)
ax.axvline(10, color=lab.plots.SERIES[1], linestyle="--", label="from the economics")
ax.axvline(balanced[1] / balanced[0], label='"balanced"', **lab.plots.CHANCE)
ax.set(
    xlabel="Weight of a faulty pump",
    ylabel="€ per pump",
    title='The search agrees with the prices, and "balanced" overshoots',
)
ax.legend(loc="upper left")
plt.show()

lab.claim(
    'The weight from the economics is cheaper than the "balanced" one',
    searched[10] < searched[32],
)

# %% [markdown]
# The valley is wide. A rough price, right to within a factor of two, gets you most of
# the benefit.
#
# ### Mistake: balanced weights on top of SMOTE
#
# If each remedy helps, why not use both? Some tutorials do.

# %%
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import make_pipeline

stacked = {
    "SMOTE alone": None,
    'SMOTE and "balanced"': "balanced",  # MISTAKE: the classes are already even
    "SMOTE and the old ratio": {0: 1, 1: 32},  # MISTAKE: corrects twice
}
paid = {}
for name, class_weight in stacked.items():
    model = make_pipeline(
        SMOTE(random_state=SEED), LogisticRegression(class_weight=class_weight)
    )
    flagged = model.fit(X, y).predict(next_month.X)
    paid[name] = cost_per_pump(flagged)
    print(f"{name:24} flags {flagged.mean():4.0%}, and costs €{paid[name]:.2f}")

lab.claim(
    'After SMOTE, "balanced" does nothing',
    np.isclose(paid["SMOTE alone"], paid['SMOTE and "balanced"']),
)
lab.claim(
    "Correcting twice is worse than inspecting no pump",
    paid["SMOTE and the old ratio"] > cost_per_pump(policies["inspect none"]),
)

# %% [markdown]
# "Balanced" is computed on the rows that the model receives. After SMOTE they are even,
# so both weights are 1. Weights worked out beforehand do act, and they multiply: 32
# from SMOTE times 32 from the weight tells the model that a miss is worth a thousand
# false alarms.
#
# ## Other models, and real wines
#
# Support vector machines, trees and forests all take `class_weight`. Gradient boosting
# and naive Bayes take `sample_weight` in `fit`. A few models take neither, and for them
# resampling or a threshold is the only road.

# %% tags=["nbval-check-output"]
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.validation import has_fit_parameter

for kind in [
    SVC,
    RandomForestClassifier,
    GradientBoostingClassifier,
    GaussianNB,
    KNeighborsClassifier,
    LinearDiscriminantAnalysis,
]:
    by_class, by_row = (
        "class_weight" in kind().get_params(),
        has_fit_parameter(kind, "sample_weight"),
    )
    print(f"{kind.__name__:28} class_weight: {by_class!s:6} sample_weight: {by_row}")

# %% [markdown]
# Taking a weight is one thing, and responding to it is another. Here are five models on
# the wines of lesson 04, each with and without balanced weights. You saw the fully
# grown tree in the widget. Will weights raise its recall?

# %%
from sklearn.model_selection import StratifiedKFold, cross_validate
from sklearn.preprocessing import FunctionTransformer, StandardScaler

wine = lab.load("wine")
distinct = ~wine.frame.duplicated()
X_wine, y_wine = wine.X[distinct], wine.y[distinct]
folds = StratifiedKFold(5, shuffle=True, random_state=SEED)

models = {
    "logistic regression": LogisticRegression(),
    "support vector machine": SVC(),
    "tree, 4 levels": DecisionTreeClassifier(max_depth=4, random_state=SEED),
    "tree, fully grown": DecisionTreeClassifier(random_state=SEED),
    "forest": RandomForestClassifier(40, random_state=SEED),
}
recall, quality = pd.DataFrame(), pd.DataFrame()
for name, model in models.items():
    for version, class_weight in [("plain", None), ("weighted", "balanced")]:
        steps = make_pipeline(
            StandardScaler(), model.set_params(class_weight=class_weight)
        )
        results = cross_validate(
            steps, X_wine, y_wine, cv=folds, scoring=["recall", "average_precision"]
        )
        recall.loc[name, version] = results["test_recall"].mean()
        quality.loc[name, version] = results["test_average_precision"].mean()

# %%
fig, (left, right) = plt.subplots(1, 2, figsize=(9, 3.2), sharey=True)
greys = [lab.plots.GREY, lab.plots.INK]
recall.plot.barh(ax=left, color=greys, xlabel="Recall")
quality.plot.barh(ax=right, color=greys, xlabel="Average precision", legend=False)
right.axvline(y_wine.mean(), **lab.plots.CHANCE)
left.invert_yaxis()
fig.suptitle("Weights raise recall, except in a fully grown tree")
plt.show()

rise = recall["weighted"] - recall["plain"]
lab.claim("The first three gain over 30 points of recall", (rise[:3] > 0.3).all())
lab.claim(
    "The fully grown tree gains under 10, if any", rise["tree, fully grown"] < 0.1
)

# %% [markdown]
# In the right panel, weights improve no ranking, and they harm some. Real models are
# not as exact as our pumps' was, and leaning hard on a few rare rows makes a model less
# steady.
#
# Now the tree. It sorts the rows into groups called **leaves**, and answers by the vote
# in each. A weight matters where rows of both classes share a leaf. A fully grown tree
# keeps splitting until every leaf holds one class, so there is no vote left to win. Its
# scores are all 0 or 1, which is why a threshold could not move it in the widget
# either. Dropping common rows does work, because it changes which rows are there to be
# memorised. That is a real win for resampling, over a poor model. Limit the depth or
# the leaf size, and all three roads open again.
#
# The forest's trees are fully grown too, yet it responds. It trains each tree on a
# random draw of rows, and since scikit-learn 1.9 the weights set the chances in that
# draw. Older versions behave differently, so older advice about forests may not hold.
#
# ## When weights truly win
#
# The three roads met because logistic regression was the right model for those pumps.
# When a model *cannot* fit everything, it must choose which rows to get right, and
# weights change its choice. Suppose that one sensor sometimes sticks at 50, on pumps
# that are working perfectly. We try it ten times. In the figure, a dot is one run and a
# diamond is the mean.


# %%
def with_stuck_sensor(seed):
    rng = np.random.default_rng(seed)
    readings, faulty = rng.normal(size=(5000, 5)), np.arange(5000) < 100
    readings[faulty, 0] += 3  # a fault shows on the first sensor
    readings[-25:, 0] = 50  # and on 25 working pumps, that sensor is stuck
    return readings, faulty.astype(int)


rivals = {
    "plain": LogisticRegression(),
    "weighted": LogisticRegression(class_weight="balanced"),
}
rivals["plain, readings capped at 8"] = make_pipeline(
    FunctionTransformer(lambda readings: np.minimum(readings, 8)), LogisticRegression()
)
ranking, found = pd.DataFrame(), pd.DataFrame()
for run in range(10):
    X_old, y_old = with_stuck_sensor(SEED + run)
    X_new, y_new = with_stuck_sensor(SEED + run + 100)
    for name, model in rivals.items():
        sweep = lab.Sweep(y_new, model.fit(X_old, y_old).predict_proba(X_new)[:, 1])
        ranking.loc[run, name], found.loc[run, name] = (
            sweep.average_precision,
            sweep.within_budget(150).tp,
        )

fig, (left, right) = plt.subplots(1, 2, figsize=(9, 2.6), sharey=True)
lab.plots.spread(ranking, reference=0.02, ax=left).set_xlabel(
    "Average precision (dotted: chance)"
)
lab.plots.spread(found, ax=right).set_xlabel("Faults found in 150 inspections")
fig.suptitle("Here weights rescue the ranking itself")
plt.show()

lab.claim(
    "The weighted model ranks better in all ten runs",
    (ranking["weighted"] > ranking["plain"]).all(),
)

# %% [markdown]
# To a straight-line model, a reading of 50 on a working pump is a catastrophic error,
# so the plain model learns to ignore its best sensor. With weights, a hundred faulty
# pumps outvote the 25 wild ones. No threshold could have done that.
#
# But look at the third line. Repairing the bad readings does as well. When weights
# improve the *ranking* a lot, be glad, and then ask what is wrong with the model or the
# data.
#
# ## Optional: "weights first, sampling second"
#
# That is common advice. We can test it, on two real tables.

# %%
from imblearn.under_sampling import RandomUnderSampler

remedies = {
    "plain": [LogisticRegression()],
    "weights": [LogisticRegression(class_weight="balanced")],
    "copies": [RandomOverSampler(random_state=SEED), LogisticRegression()],
    "SMOTE": [SMOTE(random_state=SEED), LogisticRegression()],
    "undersampling": [RandomUnderSampler(random_state=SEED), LogisticRegression()],
}
advice = {}
for table in ["bank", "crashes"]:
    data = lab.load(table, numeric=True)
    for name, steps in remedies.items():
        results = cross_validate(
            make_pipeline(StandardScaler(), *steps),
            data.X,
            data.y,
            cv=folds,
            scoring=["average_precision", "f1"],
        )
        advice[table, name] = [
            results[k].mean() for k in ("test_average_precision", "test_f1", "fit_time")
        ]
advice = pd.DataFrame(
    advice, index=["average precision", "F1 at 0.5", "seconds to train"]
).T

by_table = advice["average precision"].unstack()
lab.claim(
    "No sampler ranks clearly better than weights",
    (
        by_table[["copies", "SMOTE", "undersampling"]].max(axis=1)
        < by_table["weights"] + 0.01
    ).all(),
)
advice.round(2)

# %% [markdown]
# The advice is sound: weights do as well as any sampler here, with no random draw and
# no extra rows. But it leaves out step zero. The plain model ranks as well as any of
# them.
#
# ## Optional: a cost for each row
#
# Not all misses are equal. Missing a fraud of €900 is worse than missing one of €9. Say
# that checking a payment costs €3, and that a missed fraud costs its whole amount. Then
# each row has its own weight, which is what `sample_weight` is for. The threshold road
# is open too: check a payment when its probability times its amount exceeds €3.

# %%
past, future = (
    lab.transactions(100_000, SEED, prevalence=0.01),
    lab.transactions(200_000, SEED + 1, prevalence=0.01),
)
scale = StandardScaler().fit(past.X)
X_past, X_future, amount = (
    scale.transform(past.X),
    scale.transform(future.X),
    future.X["amount"],
)

# What a wrong decision adds: the amount less the €3 saved, or a needless €3.
at_stake = np.where(past.y == 1, np.maximum(past.X["amount"] - 3, 0), 3)
by_row = LogisticRegression().fit(X_past, past.y, sample_weight=at_stake)
chance = LogisticRegression().fit(X_past, past.y).predict_proba(X_future)[:, 1]

# The first rule treats every payment as if it had the amount of an average fraud.
rules = {
    "one threshold for all": chance * past.X["amount"][past.y == 1].mean() > 3,
    "a weight for each row": by_row.predict(X_future) == 1,
    "a threshold for each row": chance * amount > 3,
}
lost = {
    name: 3 * check.sum() + amount[~check & (future.y == 1)].sum()
    for name, check in rules.items()
}
for name, total in lost.items():
    print(f"{name:25} €{total:9,.0f}")

lab.claim(
    "Knowing each row's stake saves money",
    lost["a threshold for each row"] < lost["one threshold for all"],
)

# %% [markdown]
# Both ways of using each row's stake beat the single threshold, and by about the same
# amount. Once more, the weight and the threshold are two roads to one place.
#
# One warning. Row weights cannot be passed through a sampler, because the sampler
# changes the rows and the weights no longer match them. The error does not say so. Drop
# the sampler, and multiply its effect into the weights.

# %%
with lab.expect_error(ValueError):
    model = make_pipeline(SMOTE(), LogisticRegression())
    model.fit(X, y, logisticregression__sample_weight=row_weights)  # MISTAKE

# %% [markdown]
# **Exercise 06.3.** Combine row weights with class weights. Given 0/1 labels `y` and an
# array of `row_weights`, return each row's weight times the "balanced" weight of its
# class.


# %%
def my_balanced_row_weights(y, row_weights):
    # Your code here
    ...


lab.exercise("06.3").check(my_balanced_row_weights)

# %% [markdown]
# ## What to remember
#
# - Only one number in a cost matrix steers the decision: how many false alarms a miss
#   is worth.
# - A weight of $w$, $w$ copies, and a threshold of $1 / (1 + w)$ say the same thing.
#   With a model that fits, they reach nearly the same decisions. Use one of them, once.
# - "Balanced" is a price too, and probably not yours.
# - Weights change the ranking when the model cannot fit everything. They do little for
#   a fully grown tree.

# %%
lab.quiz("06")

# %% [markdown]
# **Further reading.** Elkan, *The foundations of cost-sensitive learning* (IJCAI 2001),
# works out the link between costs, class ratios and thresholds.
#
# Of the three roads, the threshold is the cheapest. It deserves a lesson of its own.
#
# Unsure of a word? See the [glossary](glossary.md).
#
# **Next:** [07 · Thresholds](07_thresholds.ipynb)
