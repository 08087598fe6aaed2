# %% [markdown]
# # 14 · What works: a fair contest
#
# Your team lead has ten minutes, and asks: "So which remedy should we use by default?"
# Each lesson so far tried a few remedies on one table, and we chose those tables. You
# are right to want more than that.
#
# Here every family of remedy meets three kinds of model on five real tables, under one
# set of rules. By the end you will be able to read such a contest, say how far its
# result reaches, and hand your team a one-page guide. This builds on thresholds from
# [lesson 07](07_thresholds.ipynb) and paired intervals from [lesson
# 09](09_honest_evaluation.ipynb). Allow 35 minutes.
#
# ## The rules
#
# - **Tables:** thyroid, bank, crashes, satellite and wine.
# - **Models:** logistic regression (*linear*), a random forest and gradient boosting.
#   Each has one fixed, reasonable setting.
# - **Remedies:** balanced weights, random oversampling, SMOTE, random undersampling,
#   cleaning by edited nearest neighbours, SMOTE and then cleaning, and balanced
#   bagging. An isolation forest enters on its own, as the detector.
# - **Fairness:** all get the same five folds, repeated three times. Duplicate rows stay
#   together. Scaling, resampling and **each candidate's own threshold** are learnt
#   inside the training rows.
#
# That is 7,500 trained models, too many to wait for, so the results come with the
# course. Before you look, write down which remedy you expect to win.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import imbalance_lab as lab

lab.use_style()

folds = lab.stored_contest()
folds.head(3).round(3)

# %% [markdown]
# One row is one candidate on one fold. `f1` is at the candidate's own threshold, and
# `f1_untuned` is at 0.5.
#
# You should not take a file of results on trust. `lab.compare` is the function that
# made it, and the next lesson is about that function. Let us run a slice again now, and
# see whether we get the same numbers. (This lesson has no `SEED`, because the stored
# contest fixed it at 0.)

# %%
wine = lab.load("wine")
again = lab.compare(
    wine.X.assign(rare=wine.y),
    "rare",
    models="linear",
    remedies=["weighted", "undersampled"],
    repeats=3,
).folds

stored = folds[folds["table"] == "wine"]
both = again.merge(stored, on=["model", "remedy", "fold"], suffixes=("", " stored"))
gaps = [
    (both[m] - both[f"{m} stored"]).abs().mean() for m in ["f1", "average_precision"]
]

lab.claim(
    "All 45 folds are there, and they match to within 0.001",
    len(both) == 45 and max(gaps) < 0.001,
)

# %% [markdown]
# ## One comparison, and then 105
#
# A single comparison is a remedy against the plain model, with the same table, model
# and folds. We call it *clearly* better or worse when the corrected 95% interval of the
# difference leaves out zero.


# %%
def versus_plain(measure):
    """A row for each table, model and remedy: its difference from the plain model."""
    rows = []
    for (table, model), group in folds[folds["remedy"] != "detector"].groupby(
        ["table", "model"]
    ):
        values = group.pivot(index="fold", columns="remedy", values=measure)
        for remedy in values.columns.drop("plain"):
            test = lab.paired_test(values[remedy], values["plain"], test_share=0.2)
            rows.append((table, model, remedy, test.mean, test.low, test.high))
    return pd.DataFrame(
        rows, columns=["table", "model", "remedy", "difference", "low", "high"]
    )


at_half = versus_plain("f1_untuned")
at_half.query("table == 'crashes' and model == 'linear'").round(3)

# %% [markdown]
# Every remedy is clearly better there, at a threshold of 0.5. Now we draw all 105
# comparisons, three times: at 0.5, with each candidate's own threshold, and for the
# ranking. Each mark is one table and model.

# %%
comparisons = {
    "F1 at 0.5": at_half,
    "F1 at its own threshold": versus_plain("f1"),
    "Average precision": versus_plain("average_precision"),
}
looks = {
    "clearly better": ("^", lab.plots.SERIES[1]),
    "unclear": (".", lab.plots.GREY),
    "clearly worse": ("v", lab.plots.INK),
}


def verdicts(rows):
    return pd.Series(
        np.select(
            [rows["low"] > 0, rows["high"] < 0],
            ["clearly better", "clearly worse"],
            "unclear",
        )
    )


fig, axes = plt.subplots(1, 3, figsize=(9, 3.9), sharex=True, sharey=True)
for ax, (title, rows) in zip(axes, comparisons.items(), strict=True):
    for verdict, (marker, colour) in looks.items():
        chosen = rows[verdicts(rows) == verdict]
        ax.plot(
            chosen["difference"],
            chosen["remedy"].to_numpy(str),
            marker,
            color=colour,
            alpha=0.7,
            label=verdict,
        )
    ax.axvline(0, **lab.plots.CHANCE)
    ax.set(title=title, xlabel="Remedy minus plain")
fig.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=3)
fig.suptitle("The remedies' wins last only as long as the threshold stays at 0.5")
plt.show()

# %% tags=["nbval-check-output"]
tally = pd.DataFrame(
    {title: verdicts(rows).value_counts() for title, rows in comparisons.items()}
)
tally = tally.reindex(list(looks)).fillna(0).astype(int)

lab.claim(
    "At 0.5, most comparisons are clear wins for the remedy",
    tally.loc["clearly better", "F1 at 0.5"] > 105 / 2,
)
lab.claim(
    "With thresholds chosen, or on ranking, not one is",
    tally.loc["clearly better"].iloc[1:].sum() == 0,
)
tally

# %% [markdown]
# The left panel is why people believe in these remedies, and it is perfectly real. If
# you must call `predict` on a model as it comes, a remedy will usually help.
#
# The other two panels show that choosing a threshold does the same job. After that, the
# clear differences that remain are losses. Among so many comparisons, two or three
# would fall on each side by luck alone, so do not read much into any single mark.
#
# **Exercise 14.1.** Write the verdict for one comparison, from the ends of its
# interval. Return `"better"`, `"worse"` or `"unclear"`. For some measures, such as a
# cost, `higher_is_better` is `False`.


# %%
def my_verdict(low, high, higher_is_better):
    # Your code here
    ...


lab.exercise("14.1").check(my_verdict)

# %% [markdown]
# **Exercise 14.2.** Suppose that 120 remedies all do nothing at all. Each is compared
# with the plain model by a 95% interval, which misses the truth equally often on either
# side. How many would you expect to look clearly *better*?

# %%
my_lucky_winners = ...

lab.exercise("14.2").check(my_lucky_winners)

# %% [markdown]
# Look through the details yourself. The lines are the paired intervals.
#
# - It opens on F1 at 0.5. Switch to F1 at its own threshold, and watch the scale as
#   well as the marks.
# - Choose thyroid and boosting, at 0.5. Why do the remedies do harm there?
# - Choose wine and the forest, with average precision. Some remedies are ahead. How
#   large a gain could the intervals still be hiding?

# %%
lab.widgets.ContestExplorer()

# %% [markdown]
# ## What the remedies cost
#
# A tie on decisions is not the end of the story. We also recorded the Brier score of
# the raw probabilities, and the time. Both are shown as multiples of the plain model's.
# A dot is one table and model, and the diamond is their median.

# %%
means = (
    folds[folds["remedy"] != "detector"].groupby(["table", "model", "remedy"]).mean()
)
brier, seconds = (means[m].unstack() for m in ["brier", "seconds"])

fig, axes = plt.subplots(1, 2, figsize=(9, 3.6), sharey=True)
for ax, values, name in zip(
    axes, [brier, seconds], ["Brier score", "Time"], strict=True
):
    lab.plots.spread(
        values.div(values["plain"], axis=0).drop(columns="plain"),
        reference=1,
        middle="median",
        ax=ax,
    )
    ax.set(xscale="log", xlabel=f"{name} ÷ the plain model's (lower is better)")
axes[0].set_xticks([1, 2, 3, 5], [1, 2, 3, 5])
axes[0].minorticks_off()
fig.suptitle(
    "Nearly every remedy spoils the probabilities; only undersampling tends to save "
    "time"
)
plt.show()

on_brier = versus_plain("brier")
lab.claim(
    "The Brier score is clearly worse in over 80% of the comparisons",
    (on_brier["low"] > 0).mean() > 0.8,
)

# %% [markdown]
# ## What did matter
#
# If remedies make so little difference, does anything? Here is the average precision of
# each plain model and of the detector. The last column is the most that any remedy
# added to any model, chosen after seeing the results.

# %%
plain = folds[folds["remedy"].isin(["plain", "detector"])]
quality = plain.pivot_table(index="table", columns="model", values="average_precision")
quality = quality[["isolation forest", "linear", "forest", "boosting"]]

classifiers = quality.drop(columns="isolation forest")
model_gap = classifiers.max(axis=1) - classifiers.min(axis=1)
remedy_gain = comparisons["Average precision"].groupby("table")["difference"].max()

lab.claim(
    "On every table, the choice of model matters more than the best remedy",
    (model_gap > remedy_gain).all(),
)
lab.claim(
    "With hundreds of labels, the detector is last everywhere",
    (quality.idxmin(axis=1) == "isolation forest").all(),
)
quality.assign(**{"best remedy's gain": remedy_gain}).round(2)

# %% [markdown]
# No model wins everywhere. The linear one is best on crashes, and hopeless on
# satellite. So an afternoon is better spent on trying a second kind of model than a
# fifth kind of sampler.
#
# **Exercise 14.3.** A good default is one that is never far behind. Its **worst
# shortfall** is its largest gap below the best score, over all the tables. Given a
# DataFrame of scores, with a row for each table and a column for each candidate, return
# the name of the column whose worst shortfall is smallest. Then try it on
# `classifiers`.


# %%
def my_safest(scores):
    # Your code here
    ...


lab.exercise("14.3").check(my_safest)

# %% [markdown]
# ## How far does this reach?
#
# The result agrees with larger studies. Elor and Averbuch-Elor (2022) found that
# balancing helps weak models and not strong ones. Van den Goorbergh and others (2022),
# and Carriero and others (2025), found that it harms calibration.
#
# But be as careful with our contest as with anyone's. It has five tables, each with at
# least 150 rare rows and none rarer than about 1 in 27. Every remedy used its default
# settings, and we tuned no model. "Unclear" does not mean "equal": on the smaller
# tables, the intervals could hide gains of 0.05 in F1. And images and text are another
# world.
#
# You have also seen remedies really win: blurred copies for nearest neighbours in
# lesson 04, weights against a stuck sensor in lesson 06, and undersampling for sheer
# size in lesson 13. So the guide says "try the plain model first", and not "never
# resample". There is a [copy to print](decision_guide.html).

# %% [markdown] tags=["guide"]
# ## Decision guide for a rare class
#
# 1. **Count the rare rows.** Under about 20, you cannot compare methods: collect more,
#    and try a detector meanwhile. Under a few hundred, expect wide intervals.
# 2. **Remove leaks.** Drop identifiers, and every column that is not known at the
#    moment of the decision.
# 3. **Split the way the model will be used.** Stratify. Keep each customer on one side,
#    and train on the past if you will predict the future.
# 4. **Train two plain models**, a linear one and gradient boosting. Compare their
#    average precision with the prevalence. If both are poor, look for better features.
# 5. **Choose a threshold out of fold**, from costs, a budget or a floor. Use the best
#    F1 only until you know better. This is your baseline.
# 6. **Try a remedy if you have a reason**, from the table below. Keep it inside the
#    folds, and give it its own threshold. Adopt it only if its paired interval against
#    the baseline is above zero.
# 7. **Report** precision, recall and the four counts on untouched rows, with intervals.
#    Check again as new labels arrive.
#
# | If | then try | and take care to |
# |:-|:-|:-|
# | training is too slow or too large | random undersampling, or balanced bagging | correct the prior afterwards |
# | you cannot change the threshold | weights, set from your costs | use only one remedy at a time |
# | a simple model is misled by extreme values | weights | look for those values too |
# | the model takes no weights, and ranks poorly | copies with shrinkage, or SMOTE | scale first; use SMOTENC for categories |
# | people or formulas read the probabilities | no remedy | draw the reliability curve |
# | there are almost no labels, or new kinds of case | an anomaly detector | test that rare means unusual |
# | there are many classes | the least expected cost | join classes that are too small |
#
# **Never** resample before the split, resample the test rows, choose a threshold on the
# test rows, or judge by accuracy alone.

# %% [markdown]
# ## What to remember
#
# - At 0.5, remedies usually win. With a threshold each, none clearly beat the plain
#   model here.
# - They do have costs, in calibration and in time.
# - The kind of model mattered more than any remedy.
# - Your table may be the exception, and a fair trial is how you find out.

# %%
lab.quiz("14")

# %% [markdown]
# **Further reading.** Elor and Averbuch-Elor, [To SMOTE, or not to
# SMOTE?](https://arxiv.org/abs/2201.08528) (2022); van den Goorbergh and others (JAMIA
# 29, 2022); Carriero and others (Statistics in Medicine 44, 2025).
#
# Unsure of a word? See the [glossary](glossary.md).
#
# **Next:** [15 · Your own data](15_your_own_data.ipynb)
