# %% [markdown]
# # Homework 1 · Metrics and thresholds
#
# An airport's scanner gives each bag a score, and a person opens the bags that it
# flags. You are asked to measure the scanner and to set its threshold. This needs
# lessons 01 to 03 and 07, or else the lecture and its lab. It is worth 10 points.
#
# Labels are NumPy arrays with 1 for a dangerous bag. A bag is flagged when its score is
# at least the threshold, and scores can be equal.
#
# Replace each `raise NotImplementedError` with your code, and keep the functions' names
# and arguments. The checks that you can see are only a start: the marks come from other
# inputs, so an answer must work in general. Before you hand in, choose **Kernel →
# Restart Kernel and Run All Cells**.
#
# Hand the file in as `YOURID_hw1.ipynb`.

# %%
import numpy as np

y_example = np.array([0, 0, 1, 0, 1, 0, 0, 0])
scores_example = np.array([0.1, 0.4, 0.3, 0.2, 0.9, 0.6, 0.1, 0.3])

# %% [markdown]
# ## 1. Can a pass be trusted? (2 points)
#
# Precision says whether a flag can be believed. Write its twin: the share of the
# *passed* bags that really are harmless. If no bag is passed, return 1.


# %% answer="pass-reliability"
def pass_reliability(y_true, scores, threshold):
    ### BEGIN SOLUTION
    passed = y_true[scores < threshold]
    return (passed == 0).mean() if len(passed) else 1
    ### END SOLUTION


# %% test="pass-reliability-test" points=2
assert np.isclose(pass_reliability(y_example, scores_example, 0.5), 5 / 6), (
    "At 0.5, five of the six passed bags are harmless."
)
### BEGIN HIDDEN TESTS
import numpy as np
from sklearn import metrics

for seed in range(10):
    rng = np.random.default_rng(seed)
    y = (np.arange(200) < 25).astype(int)
    s = (rng.normal(size=200) + y).round(1)
    for t in (s[3], s[50], s.min()):
        expected = metrics.precision_score(y, s >= t, pos_label=0, zero_division=1)
        assert np.isclose(pass_reliability(y.copy(), s.copy(), t), expected), (
            f"At a threshold of {t}, the share should be {expected:.3f}."
        )
### END HIDDEN TESTS

# %% [markdown]
# ## 2. A limit on delays (3 points)
#
# The airport will open at most a share `limit` of the *harmless* bags. Return the
# highest recall that any threshold reaches within that limit. Flagging nothing is
# always allowed.


# %% answer="best-recall"
def best_recall(y_true, scores, limit):
    ### BEGIN SOLUTION
    harmless, dangerous = scores[y_true == 0], scores[y_true == 1]
    allowed = [t for t in scores if (harmless >= t).mean() <= limit]
    return (dangerous >= min(allowed, default=np.inf)).mean()
    ### END SOLUTION


# %% test="best-recall-test" points=3
assert np.isclose(best_recall(y_example, scores_example, 0.2), 0.5), (
    "With a limit of 0.2, one of the two dangerous bags can be found."
)
### BEGIN HIDDEN TESTS
import numpy as np
from sklearn import metrics

for seed in range(10):
    rng = np.random.default_rng(seed)
    y = (np.arange(200) < 27).astype(int)
    s = (rng.normal(size=200) + y * (seed % 3)).round(1)
    rates, recalls, _ = metrics.roc_curve(y, s, drop_intermediate=False)
    for limit in (0, 0.05, 0.3, 1):
        assert np.isclose(
            best_recall(y.copy(), s.copy(), limit), recalls[rates <= limit].max()
        ), f"Not the best recall at a limit of {limit}. Equal scores go together."
### END HIDDEN TESTS

# %% [markdown]
# ## 3. The cheapest threshold (5 points)
#
# Opening a bag costs `opening`, whether or not it is dangerous. Missing a dangerous bag
# costs `miss`. The scores are not probabilities, so no formula will do. Return a
# threshold with the lowest total cost on these bags.
#
# Three points are for the search. Two more are for the case in which it is cheapest to
# open nothing.


# %% answer="cheapest"
def cheapest_threshold(y_true, scores, opening, miss):
    ### BEGIN SOLUTION
    def cost(t):
        return opening * (scores >= t).sum() + miss * y_true[scores < t].sum()

    return min([np.inf, *np.unique(scores)], key=cost)
    ### END SOLUTION


# %% test="cheapest-search" points=3
assert 0.2 < cheapest_threshold(y_example, scores_example, 1, 10) <= 0.3, (
    "Here it is cheapest to open the bags that score 0.3 or more."
)
### BEGIN HIDDEN TESTS
import numpy as np

for seed in range(12):
    rng = np.random.default_rng(seed)
    y = (np.arange(200) < 30).astype(int)
    s, miss = (10 * rng.normal(size=200) + 20 * y).round(), [5, 8, 40][seed % 3]
    chosen = cheapest_threshold(y.copy(), s.copy(), 2, miss)
    totals = [2 * (s >= t).sum() + miss * y[s < t].sum() for t in [chosen, np.inf, *s]]
    assert totals[0] == min(totals), (
        f"Your threshold costs {totals[0]}, and the cheapest {min(totals)}."
    )
### END HIDDEN TESTS

# %% test="cheapest-nothing" points=2
assert cheapest_threshold(y_example, scores_example, 1, 0.5) > 0.9, (
    "A miss costs less than an opening here, so go above every score."
)
### BEGIN HIDDEN TESTS
import numpy as np

y, s = np.array([0, 0, 0, 1, 0, 1]), np.array([70.0, 60, 50, 40, 30, 20])
assert cheapest_threshold(y.copy(), s.copy(), 1, 2) > 70, (
    "It is cheapest to open nothing, which needs a threshold above every score."
)
assert cheapest_threshold(y.copy(), s.copy(), 1, 50) <= 20, (
    "With a dear miss, it is cheapest to open everything."
)
### END HIDDEN TESTS
