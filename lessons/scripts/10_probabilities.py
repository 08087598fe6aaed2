# %% [markdown]
# # 10 · Probabilities you can trust
#
# A doctor reads from her screen: "The model gives you a 50% risk." The patient agrees
# to an operation. But the model was trained on balanced data, and of a hundred patients
# with that score, only two are ill.
#
# A ranking is enough to decide who goes first. Once a person reads the number, or a
# formula multiplies it by a price, it has to be *true*. By the end you will be able to
# check a model's probabilities, repair them after resampling, and carry them to a place
# where the disease is rarer. This builds on odds from [lesson
# 06](06_weights_and_costs.ipynb) and the cost threshold from [lesson
# 07](07_thresholds.ipynb). Allow 45 minutes.
#
# We use simulated patients, because for them we know something that real data never
# tell: each one's true risk.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import make_pipeline
from imblearn.under_sampling import RandomUnderSampler
from sklearn.linear_model import LogisticRegression

import imbalance_lab as lab

lab.use_style()
SEED = 0

old = lab.simulate(20_000, prevalence=0.02, separation=1.5, random_state=SEED)
new = lab.simulate(100_000, prevalence=0.02, separation=1.5, random_state=SEED + 1)

models = {
    "plain": LogisticRegression(),
    "weights": LogisticRegression(class_weight="balanced"),
    "SMOTE": make_pipeline(SMOTE(random_state=SEED), LogisticRegression()),
    "undersampling": make_pipeline(
        RandomUnderSampler(random_state=SEED), LogisticRegression()
    ),
}
risks = pd.DataFrame(
    {
        name: model.fit(old.X, old.y).predict_proba(new.X)[:, 1]
        for name, model in models.items()
    }
)
risks.insert(0, "the truth", new.true_probability)
risks.head().round(3)

# %% [markdown]
# Five patients, and five opinions about each. The three remedies agree with each other,
# and they are nowhere near the truth.
#
# ## Checking without knowing the truth
#
# In real life there is no first column. One patient is either ill or not, which says
# little about a risk of 30%. But a *thousand* patients who were told 30% should include
# about 300 who are ill. So we group the patients by score, and count.


# %%
def reliability(y, scores):
    bands = pd.cut(scores, [0, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1])
    return (
        pd.DataFrame({"told": scores, "really ill": y})
        .groupby(bands.rename("score"))
        .mean()
    )


pd.concat(
    {name: reliability(new.y, risks[name]) for name in ["plain", "SMOTE"]}, axis=1
).round(3)

# %% [markdown]
# The plain model's two columns match: it is **calibrated**. In SMOTE's band from 0.4 to
# 0.6 you will find the patient from our story.
#
# Plotted, such a table is a **reliability curve**, and a calibrated model lies on the
# diagonal. scikit-learn draws it for you. With a rare class, ask for bands that hold
# equally many rows (`strategy="quantile"`) and use log axes, or nearly everything is
# squeezed into one corner.

# %%
from sklearn.calibration import CalibrationDisplay


def draw_reliability(columns, title):
    _, ax = plt.subplots(figsize=(6.4, 4.2))
    ax.plot([0.001, 1], [0.001, 1], label="calibrated", **lab.plots.CHANCE)
    for (name, scores), marker in zip(columns.items(), "osDx", strict=True):
        CalibrationDisplay.from_predictions(
            new.y,
            scores,
            n_bins=10,
            strategy="quantile",
            name=name,
            ref_line=False,
            ax=ax,
            marker=marker,
        )
    ax.set(xscale="log", yscale="log", xlim=(0.001, 1), ylim=(0.001, 1), title=title)
    ax.set(xlabel="Risk that the model gave", ylabel="Share that was really ill")
    ax.legend(loc="upper left")
    plt.show()


draw_reliability(
    risks[list(models)], "Every remedy overstates the risk, by the same amount"
)

# %% [markdown]
# Four numbers sum up such a picture.
#
# - The **Brier score** is the mean squared gap between the probability and the 0 or 1
#   that happened. **Log loss**, from lesson 01, does the same job and is harsher on
#   confident errors. Lower is better for both. They reward good ranking as well as
#   calibration.
# - The **calibration intercept** is how far the *log odds* (the logarithm of the odds)
#   would have to move to make the average right. It should be 0. Below 0, the risks are
#   too high.
# - The **calibration slope** is the factor by which the log odds would have to be
#   multiplied to fit what happened. It should be 1. Below 1, the model is too sure of
#   itself in both directions.
#
# We add a rival that knows nothing, and tells everyone the prevalence. Can it beat a
# model with a good ROC AUC?

# %%
from sklearn.metrics import brier_score_loss, log_loss, roc_auc_score


def judge(scores):
    line = lab.calibration(new.y, scores)
    return pd.Series(
        {
            "mean risk": scores.mean(),
            "ROC AUC": roc_auc_score(new.y, scores),
            "Brier": brier_score_loss(new.y, scores),
            "log loss": log_loss(new.y, scores),
            "intercept": line.intercept,
            "slope": line.slope,
        }
    )


verdicts = risks.assign(**{"2% for everyone": 0.02}).apply(judge).T
remedies = verdicts.loc[["weights", "SMOTE", "undersampling"]]

lab.claim(
    "The remedies overstate the mean risk more than tenfold",
    (remedies["mean risk"] > 0.2).all(),
)
lab.claim(
    "Their Brier scores are worse than knowing nothing",
    (remedies["Brier"] > verdicts.loc["2% for everyone", "Brier"]).all(),
)
lab.claim("ROC AUC notices nothing", np.ptp(verdicts["ROC AUC"][:5]) < 0.01)
verdicts.round(3)

# %% [markdown]
# The remedies have not malfunctioned. We showed them a world where half of all patients
# are ill, and they describe that world faithfully.
#
# Notice also how small the know-nothing Brier score is. With a rare class, a Brier
# score that looks tiny may be no achievement. (Its slope is `NaN`, as a single value
# has no slope.)
#
# **Exercise 10.1.** So put the Brier score on a fairer scale. The **skill** is
# $1 - (B / B_0)$, where $B$ is the model's Brier score and $B_0$ is that of telling
# everyone the prevalence, `y_true.mean()`. The skill is 0 for knowing nothing and 1 for
# perfection. The inputs are NumPy arrays.


# %%
def my_brier_skill(y_true, probabilities):
    # Your code here
    ...


lab.exercise("10.1").check(my_brier_skill)

# %% [markdown]
# ## What the error costs
#
# ### Mistake: the cost formula on inflated probabilities
#
# Say that a miss is worth ten false alarms. Lesson 07's formula then says to flag from
# 1/11. Each step is sensible: balance the data, then use the costs.

# %%
costs = lab.Costs(false_alarm=1, miss=10)


def cost_of(scores):
    return costs.total(lab.Sweep(new.y, scores).at(costs.threshold))


nobody = costs.miss * new.y.sum()
print(f"flag nobody {nobody:7,}\nplain       {cost_of(risks['plain']):7,}")
print(
    f"SMOTE       {cost_of(risks['SMOTE']):7,}"
)  # MISTAKE: these are not probabilities
lab.claim(
    "Together they cost over twice as much as having no model",
    cost_of(risks["SMOTE"]) > 2 * nobody,
)

# %% [markdown]
# ## Repair 1: undo it with arithmetic
#
# Balancing multiplied the odds of illness in the training rows by 49, from 2 : 98 to 50
# : 50. So every patient's odds came out 49 times too high. Divide them again. This is
# the **prior correction**, since the prevalence is what you believe *prior* to seeing
# the patient.


# %%
def odds(p):
    return p / (1 - p)


true_odds = odds(risks["SMOTE"]) * odds(0.02) / odds(0.5)
by_hand = true_odds / (1 + true_odds)
corrected = lab.correct_prior(risks["SMOTE"], trained_at=0.5, actual=0.02)

print(
    f"log of 1/49: {np.log(1 / 49):.2f}; SMOTE's intercept: "
    f"{verdicts.loc['SMOTE', 'intercept']:.2f}"
)
print("after the correction:", lab.calibration(new.y, corrected))
lab.claim("Our calculation matches lab.correct_prior", np.allclose(by_hand, corrected))
lab.claim(
    "The cost is back within 3% of the plain model's",
    cost_of(corrected) < 1.03 * cost_of(risks["plain"]),
)

# %% [markdown]
# Try it in the widget, which has ordinary axes. There, 5% of the rows are rare and a
# miss is worth five false alarms.
#
# - Slide *Rare per common* down from 1. Is there any amount of SMOTE that leaves the
#   curve alone? Watch ROC AUC in the sentence below.
# - Tick the correction, and slide again.
# - Keep it ticked, and choose NearMiss. Why does the arithmetic fail now?

# %%
lab.widgets.CalibrationExplorer(random_state=SEED)

# %% [markdown]
# The correction assumes that only the *shares* of the classes changed. NearMiss also
# changes what the common class looks like, and so do the cleaning samplers.
#
# **Exercise 10.2.** You kept every rare row and only a share `kept` of the common rows,
# at random. Correct a probability `p` from the model that you trained on them. You do
# not need the prevalence.


# %%
def my_correction(p, kept):
    # Your code here
    ...


lab.exercise("10.2").check(my_correction)

# %% [markdown]
# ## Repair 2: learn the repair
#
# When arithmetic will not do, measure the distortion. `CalibratedClassifierCV` gets
# out-of-fold scores, on rows that were *not* resampled, and learns a curve from score
# to probability. It offers three kinds of curve:
#
# - `"sigmoid"` learns an intercept and a slope.
# - `"isotonic"` learns any rising staircase. It is more flexible, and needs more rare
#   rows.
# - `"temperature"` learns a slope only. It is popular for neural networks.
#
# Look back at the intercepts and slopes in the table. Which of the three will fail?

# %%
from sklearn.calibration import CalibratedClassifierCV

repaired = pd.DataFrame({"unrepaired": risks["undersampling"]})
for method in ["sigmoid", "isotonic", "temperature"]:
    model = CalibratedClassifierCV(
        models["undersampling"], method=method, ensemble=False
    )
    repaired[method] = model.fit(old.X, old.y).predict_proba(new.X)[:, 1]

draw_reliability(repaired, "Sigmoid and isotonic repair it; temperature cannot")
error = repaired.sub(new.true_probability, axis=0).abs().mean()
print("mean distance from the true risk:", error.round(3).to_dict())

lab.claim(
    "Sigmoid and isotonic come within one point of the truth",
    (error[["sigmoid", "isotonic"]] < 0.01).all(),
)
lab.claim(
    "Temperature scaling leaves over 90% of the error",
    error["temperature"] > 0.9 * error["unrepaired"],
)

# %% [markdown]
# Temperature scaling stretches the log odds about zero, so a score of 0.5 stays at 0.5
# for ever. Resampling *shifts* them, and no stretch can undo a shift.
#
# To calibrate a model that is already trained, freeze it and use rows that it has not
# seen. Older tutorials write `cv="prefit"` for this, which has been removed.

# %%
from sklearn.frozen import FrozenEstimator

spare = lab.simulate(10_000, prevalence=0.02, separation=1.5, random_state=SEED + 2)
with lab.expect_error(ValueError):
    CalibratedClassifierCV(models["SMOTE"], cv="prefit").fit(spare.X, spare.y)

frozen = CalibratedClassifierCV(FrozenEstimator(models["SMOTE"])).fit(spare.X, spare.y)
lab.calibration(new.y, frozen.predict_proba(new.X)[:, 1])

# %% [markdown]
# All this work has brought us back to where the plain model started. If you need
# probabilities, the simplest course is not to resample at all.
#
# ## When the world changes the prevalence
#
# Even the plain model can be caught out. An outbreak comes, and 10% of patients are ill
# where 2% were before. The ill and the healthy look as they always did. This is
# **prevalence shift**, and the prior correction fits it exactly, if you know the new
# prevalence.
#
# Usually you do not, as the labels arrive weeks later. Could you just average the
# model's scores?

# %%
outbreak = lab.simulate(20_000, prevalence=0.1, separation=1.5, random_state=SEED + 3)
scores = models["plain"].predict_proba(outbreak.X)[:, 1]

guesses = [0.02]
for _ in range(40):
    guesses.append(
        lab.correct_prior(scores, trained_at=0.02, actual=guesses[-1]).mean()
    )

fig, ax = plt.subplots(figsize=(6.4, 3.2))
ax.plot(guesses, "o-", markersize=3, label="estimate")
ax.axhline(0.1, label="true prevalence", **lab.plots.CHANCE)
ax.set(
    xlabel="Round",
    ylabel="Prevalence",
    ylim=(0, 0.12),
    title="Correct, average, repeat: no labels needed",
)
ax.legend(loc="lower right")
plt.show()

estimate = lab.estimate_prevalence(scores, trained_at=0.02)
print(
    f"the plain average {guesses[1]:.1%}, after 40 rounds {guesses[-1]:.1%}, "
    f"lab.estimate_prevalence {estimate:.1%}"
)
lab.claim("The plain average sees less than half of the outbreak", guesses[1] < 0.05)
lab.claim("Repeating finds it to within two points", abs(estimate - 0.1) < 0.02)

# %% [markdown]
# The first average is too low, because each score still assumes 2%. But it has moved
# the right way. So the cell took it as the new prevalence, corrected the scores, and
# averaged again, until the guess agreed with itself.
#
# **Exercise 10.3.** There is an older way to count without labels. A rule has a known
# `recall` and `false_positive_rate`, and today it flags a share `flagged` of all
# patients. Work out the prevalence. Start by writing `flagged` as hits plus false
# alarms.


# %%
def my_prevalence(flagged, recall, false_positive_rate):
    # Your code here
    ...


lab.exercise("10.3").check(my_prevalence)

# %% [markdown]
# ## Where the assumption breaks
#
# Now for real data. Deaths are 4.5% of the crash table and about 0.5% on the road,
# where each row counts `survey_weight` times. It looks like a perfect case for both of
# our tools. We imitate the road by drawing held-out rows according to their weights.

# %%
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

crashes = lab.load("crashes", numeric=True)
weight = crashes.frame["survey_weight"]
X_train, X_test, y_train, _ = train_test_split(
    crashes.X, crashes.y, test_size=0.5, stratify=crashes.y, random_state=SEED
)
road = X_test.sample(200_000, weights=weight, replace=True, random_state=SEED)
in_table, on_road = y_train.mean(), crashes.y[road.index].mean()

crash_model = make_pipeline(StandardScaler(), LogisticRegression())
raw = crash_model.fit(X_train, y_train).predict_proba(road)[:, 1]
after_correction = lab.correct_prior(raw, trained_at=in_table, actual=on_road).mean()
without_labels = lab.estimate_prevalence(raw, trained_at=in_table)

print(f"the truth                {on_road:.2%}")
print(f"mean score               {raw.mean():.2%}")
print(f"after prior correction   {after_correction:.2%}")
print(f"estimated without labels {without_labels:.2%}")
lab.claim(
    "The correction goes too far, to under two thirds of the truth",
    after_correction < on_road * 2 / 3,
)
lab.claim("The estimate without labels collapses", without_labels < on_road / 10)

# %% [markdown]
# Both tools fail, and neither raises an error. The survey did not just collect extra
# *deaths*. It collected extra *severe crashes*, survivors included. So the survivors on
# the road are not like those in the table: their crashes were gentler. The model has
# already lowered its scores for that, and the correction lowers them a second time.
#
# What works is to undo the sampling that really happened, with the survey's own
# weights.

# %%
by_weight = weight[X_train.index] / weight.mean()
crash_model.fit(X_train, y_train, logisticregression__sample_weight=by_weight)
with_weights = crash_model.predict_proba(road)[:, 1].mean()

print(f"mean score, trained with the survey weights {with_weights:.2%}")
lab.claim(
    "That is nearer the truth",
    abs(with_weights - on_road) < abs(after_correction - on_road),
)

# %% [markdown]
# Before you correct a prior, ask whether each class still looks as it did. Then check
# on some labelled rows from the new place, however few.
#
# ## What to remember
#
# - Weights and resampling inflate probabilities, and ranking metrics cannot see it.
#   Compare the mean score with the prevalence, and draw the reliability curve.
# - After weights, random resampling or (roughly) SMOTE, correct the prior. After a
#   sampler that selects or cleans rows, calibrate on rows that were not resampled.
# - Temperature scaling cannot repair a shift.
# - A new prevalence can be corrected for, and even estimated, but only if the classes
#   themselves are unchanged.

# %%
lab.quiz("10")

# %% [markdown]
# **Further reading.** Van den Goorbergh and others (JAMIA 29, 2022) show that imbalance
# corrections harm the calibration of logistic regression without raising its AUC. The
# repeated correction is from Saerens, Latinne and Decaestecker (2002).
#
# Unsure of a word? See the [glossary](glossary.md).
#
# **Next:** [11 · Ensembles](11_ensembles.ipynb)
