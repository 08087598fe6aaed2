# %% [markdown]
# # Homework 4 · The fraud desk
#
# Write a policy for the desk of lesson 21, whose rules all apply. We will play it
# through five years that you have not seen, each with its own surprises. This needs
# lessons 06, 09, 20 and 21, and is worth 10 points.
#
# The marks go by *skill*, so a lucky fraud earns nothing. Each line is one hidden year,
# and two points.
#
# 1. It lasts the year within the limit, and beats the tutorial recipe.
# 2. It beats the course baseline.
# 3. It beats the tutorial recipe with no help from a column that leaks.
# 4. It closes a third of the gap from the course baseline to the all-knowing policy.
# 5. Even in its worst three months in a row, it beats the baseline's whole year.
#
# Use only the three arguments. Keep nothing between calls, since one copy of your
# function plays all five years. A year must play in under 40 seconds on a slow laptop.
#
# Replace `raise NotImplementedError` with your code. You may add cells, but take out
# your trial years before you hand in. Then choose **Kernel → Restart Kernel and Run All
# Cells**, and hand the file in as `YOURID_hw4.ipynb`.

# %%
import imbalance_lab as lab

lab.Desk().history.head()


# %% answer="policy"
def policy(history, payments, limit):
    ### BEGIN SOLUTION
    from sklearn.ensemble import HistGradientBoostingClassifier

    honest = payments.columns.drop(["month", "customer", "card_replaced"])
    usual = history.loc[history["month"] <= 0, honest]
    means = history.groupby("month")[honest].mean()
    means.loc[99] = payments[honest].mean()
    odd = (means - usual.mean()).abs() > 0.3 * usual.std()
    sound = honest[~odd.loc[99]]

    known = history[~history["month"].map(odd.any(axis=1))].dropna(subset="outcome")
    known = known.tail(40_000)
    how = {"max_depth": 4, "max_iter": 40, "learning_rate": 0.15}
    model = HistGradientBoostingClassifier(**how, l2_regularization=5, random_state=0)
    model.fit(known[sound], known["outcome"] != "ok")
    risk = model.predict_proba(payments[sound])[:, 1]
    worth = risk * payments["amount" if "amount" in sound else "usual_amount"]
    return worth.nlargest(limit).index
    ### END SOLUTION


# %% test="beats-tutorial" points=2
desk = lab.Desk()
assert len(policy(desk.history, desk.payments, desk.limit)) <= desk.limit, (
    "Return at most `limit` payments."
)
### BEGIN HIDDEN TESTS
desk = lab.Desk(7001)
year, rival = desk.play(policy), desk.rivals["tutorial recipe"]
assert year.skill > rival.skill, (
    f"Your skill is {year.skill:.0%}, and the tutorial's {rival.skill:.0%}. "
    + " ".join(year.advice)
)
### END HIDDEN TESTS

# %% test="beats-baseline" points=2
# Hidden: against the course baseline.
### BEGIN HIDDEN TESTS
desk = lab.Desk(7003)
year, rival = desk.play(policy), desk.rivals["course baseline"]
assert year.skill > rival.skill, (
    f"Your skill is {year.skill:.0%}, and the baseline's {rival.skill:.0%}. "
    + " ".join(year.advice)
)
### END HIDDEN TESTS

# %% test="no-leak" points=2
# Hidden: what your checks go by.
### BEGIN HIDDEN TESTS
desk = lab.Desk(7005)
year, rival = desk.play(policy), desk.rivals["tutorial recipe"]
assert "leak" not in str(year.advice), year.advice[-1]
assert year.skill > rival.skill, (
    f"Your skill is {year.skill:.0%}, and the tutorial's {rival.skill:.0%}. "
    + " ".join(year.advice)
)
### END HIDDEN TESTS

# %% test="closes-the-gap" points=2
# Hidden: between the baseline and the all-knowing policy.
### BEGIN HIDDEN TESTS
desk = lab.Desk(7002)
year, rival = desk.play(policy), desk.rivals["course baseline"]
needed = rival.skill + (1 - rival.skill) / 3
assert year.skill >= needed, (
    f"Your skill is {year.skill:.0%}, and {needed:.0%} is needed. "
    + " ".join(year.advice)
)
### END HIDDEN TESTS

# %% test="worst-months" points=2
# Hidden: your worst three months.
### BEGIN HIDDEN TESTS
desk = lab.Desk(7004)
year, rival = desk.play(policy), desk.rivals["course baseline"]
worst = year.months["skill"].rolling(3).mean().min()
assert worst > rival.skill, (
    f"Your worst three months have a skill of {worst:.0%}, and the baseline's year "
    f"{rival.skill:.0%}. " + " ".join(year.advice)
)
### END HIDDEN TESTS
