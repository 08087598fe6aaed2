# %% [markdown]
# # 12 · Many classes
#
# A hospital wants more from the crash model than "died or not". It wants to know what
# is on its way: nobody hurt, a possible injury, a minor one, a grave one, or a death.
# Now there are five classes, twenty different ways to be wrong, and no single threshold
# to move.
#
# By the end you will be able to read a report with many classes, resample chosen ones,
# cope with a class of five rows, and replace the threshold with something that works
# for any number of classes. This builds on averages from [lesson 02](02_metrics.ipynb)
# and costs from [lesson 07](07_thresholds.ipynb). Allow 45 minutes.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from imblearn.pipeline import make_pipeline
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

import imbalance_lab as lab

lab.use_style()
SEED = 0

crashes = lab.load("crashes", numeric=True, multiclass=True)
names = ["none", "possible", "minor", "grave", "fatal"]
X_train, X_valid, y_train, y_valid = train_test_split(
    crashes.X, crashes.y, test_size=0.4, stratify=crashes.y, random_state=SEED
)
ax = lab.plots.class_counts(crashes.y, names=dict(enumerate(names)))
ax.set_title("Deaths are the rarest class")
plt.show()

# %% [markdown]
# ## Read every line of the report
#
# With many classes, `predict` picks the one with the highest probability. Which class
# do you expect the model to neglect most? The obvious guess is the rarest.


# %%
def logistic(*samplers, **settings):
    return make_pipeline(StandardScaler(), *samplers, LogisticRegression(**settings))


model = logistic().fit(X_train, y_train)
likeliest = model.predict(X_valid)
print(
    metrics.classification_report(
        y_valid, likeliest, target_names=names, zero_division=0
    )
)

recalls = pd.Series(metrics.recall_score(y_valid, likeliest, average=None), names)
lab.claim(
    "'minor' has a lower recall than 'fatal', with over three times the rows",
    recalls["minor"] < recalls["fatal"],
)

# %% [markdown]
# Deaths are neglected, but minor injuries fare even worse. A minor injury is squeezed
# between its neighbours, and is almost never the *likeliest* outcome of any crash. Once
# again, overlap matters more than size.
#
# The weighted average lets the big classes speak for the small. The macro average gives
# each class one vote, and the macro average of recall is the balanced accuracy. Neither
# tells you *which* class is failing, or where its rows go. For that, draw the confusion
# matrix with each row scaled to add up to 1.


# %%
def draw_confusion(answers, title, ax):
    metrics.ConfusionMatrixDisplay.from_predictions(
        y_valid,
        answers,
        display_labels=names,
        normalize="true",
        values_format=".2f",
        cmap="Purples",
        colorbar=False,
        im_kw={"vmin": 0, "vmax": 1},
        ax=ax,
    )
    ax.set(title=title, xlabel="Decision", ylabel="Truth")


weighted = logistic(class_weight="balanced").fit(X_train, y_train)

fig, (left, right) = plt.subplots(1, 2, figsize=(9, 4.2))
draw_confusion(likeliest, "Plain: nearly all are 'none' or 'grave'", left)
draw_confusion(
    weighted.predict(X_valid), "Balanced weights: 'grave' pays for 'fatal'", right
)
plt.show()

# %% [markdown]
# With two classes, recall for one was bought from the other. With five, it is bought
# from a *neighbour*, and you have to look to see which.
#
# **Exercise 12.1.** Compute the balanced accuracy from a confusion matrix of counts,
# with the truth in its rows.


# %%
def my_balanced_accuracy(confusion):
    # Your code here
    ...


lab.exercise("12.1").check(my_balanced_accuracy)

# %% [markdown]
# ## Resampling chosen classes
#
# Samplers work here too. Left alone, they make every class as large as the largest, or
# as small as the smallest. A ratio no longer means anything, so for finer control give
# a dict of final counts.

# %%
from imblearn.over_sampling import RandomOverSampler
from imblearn.under_sampling import RandomUnderSampler

with lab.expect_error(ValueError):
    RandomOverSampler(sampling_strategy=0.5).fit_resample(X_train, y_train)

samplers = [
    RandomOverSampler(sampling_strategy={4: 2000}, random_state=SEED),
    RandomUnderSampler(sampling_strategy={0: 3000, 3: 3000}, random_state=SEED),
]
_, y_new = make_pipeline(*samplers).fit_resample(X_train, y_train)
print("before", np.bincount(y_train), " after", np.bincount(y_new))


def judge(model):
    answers, probabilities = model.predict(X_valid), model.predict_proba(X_valid)
    return {
        "balanced accuracy": metrics.balanced_accuracy_score(y_valid, answers),
        "recall of fatal": (answers[y_valid == 4] == 4).mean(),
        "ROC AUC, mean of classes": metrics.roc_auc_score(
            y_valid, probabilities, multi_class="ovr"
        ),
    }


models = {
    "plain": model,
    "balanced weights": weighted,
    "resampled": logistic(*samplers).fit(X_train, y_train),
}
trial = pd.DataFrame({name: judge(each) for name, each in models.items()}).T
lab.claim(
    "The decisions change, and the ranking does not",
    np.ptp(trial["recall of fatal"]) > 0.3 and np.ptp(trial.iloc[:, 2]) < 0.01,
)
trial.round(2)

# %% [markdown]
# The last column ranks each class against the rest, and takes the mean. It tells the
# familiar story. But why 2,000 and 3,000? We made those numbers up. There is a more
# direct way to say what we want.
#
# ## The least expected cost
#
# Write down what each error costs. Say that rating a person one step too high costs 1,
# in wasted preparation, and each step too *low* costs 3.

# %% tags=["nbval-check-output"]
steps_too_high = np.array(
    [[decision - truth for decision in range(5)] for truth in range(5)]
)
costs = np.where(steps_too_high >= 0, steps_too_high, -3 * steps_too_high)
pd.DataFrame(costs, pd.Index(names, name="truth"), pd.Index(names, name="decision"))

# %% [markdown]
# For one person, the model gives five probabilities. To find the **expected cost** of a
# decision, go down its column, multiply each cost by the probability of that truth, and
# add up. Then take the cheapest decision. Here is a person who is most likely unhurt.
# For the decision "grave", that is 0.35 × 3 + 0.2 × 2 + 0.15 × 1 + 0.25 × 0 + 0.05 × 3.
# The matrix product `@` does this for all five columns at once.

# %% tags=["nbval-check-output"]
person = np.array([0.35, 0.2, 0.15, 0.25, 0.05])
expected = person @ costs

print(pd.Series(expected, names).round(2).to_string())
print(f"likeliest: {names[person.argmax()]}; cheapest: {names[expected.argmin()]}")

# %% [markdown]
# The best decision is not the best guess. With two classes this very rule gives lesson
# 07's threshold, so it is what a threshold becomes when there are more. It needs
# calibrated probabilities, which is a reason to keep the plain model.

# %%
probabilities = model.predict_proba(X_valid)
decisions = {name: each.predict(X_valid) for name, each in models.items()}
decisions["plain, least expected cost"] = (probabilities @ costs).argmin(axis=1)

# costs[truths, decisions] looks up one cell of the matrix for each person.
bill = pd.Series(
    {name: costs[y_valid, decided].mean() for name, decided in decisions.items()}
)
lab.claim(
    "The plain model with this rule is the cheapest",
    bill.idxmin() == "plain, least expected cost",
)
bill.round(2).to_frame("cost per person")

# %% [markdown]
# In the widget you set the price of a step too low. Nothing is retrained.
#
# - At a price of 1 both directions cost the same. Why does the model now choose the
#   middle classes, which it ignored before?
# - Raise the price until half of the deaths are called fatal. How many unhurt people
#   are then called grave?
# - At 50, is the model still doing anything for you?

# %%
lab.widgets.SeverityExplorer(y_valid, probabilities, names=names)

# %% [markdown]
# **Exercise 12.2.** Write the rule for any cost matrix, with the truth in its rows.
# `probabilities` has a row for each case. Return each case's cheapest decision, as a
# column number.


# %%
def my_cheapest(probabilities, costs):
    # Your code here
    ...


lab.exercise("12.2").check(my_cheapest)

# %% [markdown]
# ## Classes too small to learn
#
# Wine tasters give marks from 3 to 9, and they seldom use the ends.

# %%
wine = lab.load("wine", multiclass=True)
distinct = ~wine.frame.duplicated()
X_wine, quality = wine.X[distinct], wine.y[distinct]

ax = lab.plots.class_counts(quality)
ax.set(title="Only five wines were given a 9", ylabel="Quality")
plt.show()

# %% [markdown]
# Five rows break things. SMOTE cannot find five neighbours for them. With one row, even
# a stratified split is impossible. And where nothing breaks, a test set holds one such
# wine, so that class's recall is 0 or 1, and it counts for a seventh of the macro
# average.

# %%
from imblearn.over_sampling import SMOTE

with lab.expect_error(ValueError):
    SMOTE().fit_resample(X_wine, quality)
with lab.expect_error(ValueError):
    one_nine = [9] + [6] * 299  # a class with a single row
    train_test_split(one_nine, stratify=one_nine)

# %% [markdown]
# A smaller `k_neighbors` removes the first error, but five rows still cannot be
# measured. Collect more, or join the class to a neighbour if the joined class still
# means something. Here "4 or less" and "8 or more" do. See how much steadier the
# measurement becomes.


# %%
def over_splits(y):
    found = []
    for split in range(20):
        X_a, X_b, y_a, y_b = train_test_split(
            X_wine, y, test_size=0.2, stratify=y, random_state=SEED + split
        )
        answers = (
            logistic(class_weight="balanced", max_iter=500).fit(X_a, y_a).predict(X_b)
        )
        found.append(metrics.balanced_accuracy_score(y_b, answers))
    return found


steadiness = pd.DataFrame(
    {
        "seven classes": over_splits(quality),
        "ends joined": over_splits(quality.clip(4, 8)),
    }
)
ax = lab.plots.spread(steadiness)
ax.set(
    xlabel="Balanced accuracy (a dot for each split)",
    title="Two tiny classes make the whole average jump about",
)
plt.show()

lab.claim(
    "Joining the ends more than halves the spread",
    steadiness["ends joined"].std() < steadiness["seven classes"].std() / 2,
)

# %% [markdown]
# The two rows of dots answer different questions, so compare their widths and not their
# positions.
#
# ## Optional: a long tail
#
# Product catalogues and lists of diseases have a **long tail**: a few huge classes, and
# many tiny ones. We simulate nine classes, from 20,000 rows down to 2, all equally
# distinct. Each is tested on 500 new rows.
#
# We also try the many-class form of the prior correction. Dividing each probability by
# its class's share of the training rows gives the decisions for a world where all
# classes are equally common.

# %%
rng = np.random.default_rng(SEED)
sizes = np.geomspace(20_000, 2, 9).round().astype(int)


def rows_of(counts):
    y = np.repeat(np.arange(9), counts)
    return rng.normal(size=(len(y), 9)) + 3 * np.eye(9)[y], y


(X_tail, y_tail), (X_new, y_new) = rows_of(sizes), rows_of(500)
p = LogisticRegression(max_iter=500).fit(X_tail, y_tail).predict_proba(X_new)
balanced = LogisticRegression(class_weight="balanced", max_iter=500).fit(X_tail, y_tail)
answers = {
    "plain": p.argmax(axis=1),
    "plain, divided by the shares": (p / sizes).argmax(axis=1),
    "balanced weights": balanced.predict(X_new),
}

tail = pd.DataFrame(
    {name: metrics.recall_score(y_new, a, average=None) for name, a in answers.items()},
    index=sizes,
)
ax = tail.plot(
    logx=True,
    marker="o",
    xlabel="Training rows in the class",
    ylabel="Recall",
    ylim=(0, 1.03),
)
ax.set_title("At 10,000 to 1, a new decision rule rescues much of the tail")
plt.show()

lab.claim(
    "Dividing by the shares lifts the mean recall by over ten points",
    tail.iloc[:, 1].mean() > tail["plain"].mean() + 0.1,
)

# %% [markdown]
# The plain model had learnt the tiny classes quite well, and was right not to bet on
# them. One division brings them back, at a small cost to the giants. Weights do less
# for the very smallest, since the model can simply memorise two rows, however heavy
# they are.
#
# These classes are simple round clouds, which two rows can locate. Real ones are
# harder.
#
# ## Optional: merge, then split
#
# When a rare class resembles a larger one, a popular recipe is to merge the two, train,
# and then tell them apart in a second step. Grave and fatal injuries are such a pair.
# The probabilities multiply:
#
# $$P(\text{fatal}) = P(\text{grave or fatal}) \times P(\text{fatal, given grave or fatal})$$
#
# Some versions do the second step by clustering, with no labels. Let us try that step
# both ways, on people known to be in the merged group. We even let the clusters be
# named in whichever way suits them best.

# %%
from sklearn.cluster import KMeans

X_group, fatal = X_train[y_train >= 3], y_train[y_train >= 3] == 4
X_check, truth = X_valid[y_valid >= 3], y_valid[y_valid >= 3] == 4

clusters = make_pipeline(StandardScaler(), KMeans(2, n_init=5, random_state=SEED)).fit(
    X_group
)
by_clusters = metrics.balanced_accuracy_score(truth, clusters.predict(X_check) == 1)
by_clusters = max(by_clusters, 1 - by_clusters)
by_classifier = metrics.balanced_accuracy_score(
    truth, logistic(class_weight="balanced").fit(X_group, fatal).predict(X_check)
)

print(
    f"balanced accuracy inside the group: k-means {by_clusters:.2f}, classifier "
    f"{by_classifier:.2f}"
)
lab.claim(
    "Clustering is near chance, and the classifier is not",
    by_clusters < 0.56 and by_classifier > 0.65,
)

# %% [markdown]
# Clustering finds the most obvious division in the rows, and there is no reason for
# that to be life and death. If you have labels, use them.
# `lab.MergeThenSplitClassifier` trains both steps. Does it beat the ordinary, *flat*
# model?

# %%
two_steps = lab.MergeThenSplitClassifier(logistic(), merge=[3, 4]).fit(X_train, y_train)

contest = pd.DataFrame(
    columns=["log loss", "average precision for fatal", "cost per person"]
)
for name, each in {"flat": model, "merge, then split": two_steps}.items():
    p = each.predict_proba(X_valid)
    cost = costs[y_valid, (p @ costs).argmin(axis=1)].mean()
    contest.loc[name] = (
        metrics.log_loss(y_valid, p),
        lab.Sweep(y_valid == 4, p[:, 4]).average_precision,
        cost,
    )

lab.claim(
    "It is a tie on all three measures", (contest.diff().iloc[1].abs() < 0.02).all()
)
contest.round(3)

# %% [markdown]
# Here, arranging the same rows in two steps gains nothing. Two steps are worth having
# when they can *differ*, for example when the second has a measurement that is taken
# only for the badly hurt.
#
# **Exercise 12.3.** Put the two steps together for one person. `first` holds the
# probabilities of the unmerged classes, and then that of the group. `second` holds
# those of the group's members, given the group. Return one array with a probability for
# each original class: the unmerged ones first, then the group's members.


# %%
def my_joined(first, second):
    # Your code here
    ...


lab.exercise("12.3").check(my_joined)

# %% [markdown]
# ## What to remember
#
# - Read each class's line, and the confusion matrix. The class that suffers most may
#   not be the rarest.
# - The least expected cost is the many-class form of the threshold. Give it a cost
#   matrix and a plain, calibrated model.
# - Resample with a dict, if at all.
# - A class with a handful of rows can be neither learnt well nor measured. Join it to a
#   neighbour, or find more.

# %%
lab.quiz("12")

# %% [markdown]
# **Further reading.** Elkan, *The foundations of cost-sensitive learning* (IJCAI 2001),
# starts from the rule of least expected cost.
#
# Unsure of a word? See the [glossary](glossary.md).
#
# **Next:** [13 · Millions of rows](13_millions_of_rows.ipynb)
