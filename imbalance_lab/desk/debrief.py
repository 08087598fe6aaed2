"""Where a year's money went, and which lesson would have saved it."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from imbalance_lab.desk.world import BREAKS, DELAY, LIMIT, MONTHS, World

POLISH = (
    "Nothing is plainly wrong, so what is left is the model. Does it learn only from "
    "outcomes that are known? With a few hundred frauds, smaller trees often do "
    "better. So may a feature from each customer's past (lesson 16)."
)
PARTS = ["ordinary fraud", "the new fraud", "while a feed was broken"]

# Each piece of advice is given when a ratio passes its limit.
FEW_CHECKS = 0.6  # Of the year's budget. Using less is a fault in itself.
TOO_FEW_TO_JUDGE = 0.1  # Of the year's budget. Such a handful shows no other fault.
LEAK_LIFT = 5  # The share of replaced cards that is checked, over that of all payments.
LEAK_ROWS = 10  # With fewer checks on replaced cards, that may be luck.
LEAST_LIFT = 4  # The risk of the checked payments, over that of all payments.
TOO_SMALL, TOO_LARGE = 0.7, 1.25  # A typical check's amount, over the best policy's.
MISSES_NEW_FRAUD = 0.75  # The share taken of the new fraud, over that of the old.
SUFFERS_FROM_FEED = 0.85  # The share taken while it was broken, over the usual share.


def by_cause(rows: pd.DataFrame, world: World) -> pd.DataFrame:
    """The expected saving on the all-knowing policy's list, and how much was taken."""
    best = rows[rows["best"]]
    part = np.select(
        [best["month"].isin(world.broken_months), best["aimed_at"]], [2, 1]
    )
    money = {"within reach": best["worth"], "yours": best["worth"] * best["checked"]}
    table = pd.DataFrame(money).groupby(part).sum()
    return table.reindex(range(3), fill_value=0).set_axis(PARTS)


def _taken(rows: pd.DataFrame) -> float:
    """The share of the all-knowing policy's list, by worth, that was checked."""
    best = rows[rows["best"]]
    return float(best["worth"][best["checked"]].sum() / best["worth"].sum())


def _replaced(rows: pd.DataFrame, world: World) -> pd.Series:
    """For each payment with a replaced card, whether it was checked."""
    return rows["checked"][world.fed["card_replaced"] == 1]


def follows_the_leak(rows: pd.DataFrame, world: World) -> bool:
    replaced = _replaced(rows, world)
    is_drawn_to_them = replaced.mean() > LEAK_LIFT * rows["checked"].mean()
    return bool(replaced.sum() >= LEAK_ROWS and is_drawn_to_them)


def advice(rows: pd.DataFrame, world: World) -> Iterator[str]:
    """What the checks themselves show. The policy's code is never read."""
    checks, used = rows[rows["checked"]], rows["checked"].sum() / (12 * LIMIT)
    if used < FEW_CHECKS:
        yield (
            f"You used {used:.0%} of your checks. Is your threshold too high? With a "
            "budget, take the top of the list (lesson 07)."
        )
    if follows_the_leak(rows, world):
        replaced = _replaced(rows, world)
        yield (
            f"You checked {replaced.mean():.0%} of the payments with `card_replaced`. "
            "On the day those are worn-out cards. After a fraud the column is filled "
            "in later, so it is a leak (lesson 09)."
        )
        return  # A leak bends every other figure, so it is mended first.
    if used < TOO_FEW_TO_JUDGE:
        return
    if checks["risk"].mean() < LEAST_LIFT * rows["risk"].mean():
        yield (
            f"Only {checks['fraud'].mean():.0%} of your checks found a fraud. Rank by "
            "a model's risk (lesson 03), and look at the labels that it learns from "
            "(lesson 15)."
        )
        return
    yours, theirs = checks["amount"].median(), rows["amount"][rows["best"]].median()
    if yours < TOO_SMALL * theirs:
        yield (
            f"Your typical check was on €{yours:,.0f}, and the all-knowing policy's on "
            f"€{theirs:,.0f}. A small fraud saves little. Price each row (lesson 06)."
        )
    elif yours > TOO_LARGE * theirs:
        yield (
            f"Your typical check was on €{yours:,.0f}, and the all-knowing policy's on "
            f"€{theirs:,.0f}. You go too much by size. Weights and resampling do that, "
            "because they inflate small risks (lesson 10). So does a weak model."
        )
    broken = rows["month"].isin(world.broken_months)
    learnt = rows[~broken & (rows["month"] > world.changed + DELAY)]
    new, old = (_taken(learnt[learnt["aimed_at"] == is_new]) for is_new in (1, 0))
    # If the checks are too small, that explains the missed fraud already.
    if new < MISSES_NEW_FRAUD * old and yours >= TOO_SMALL * theirs:
        yield (
            f"In {MONTHS[world.changed]} a new fraud began, at new merchants, against "
            f"{world.victims}. Even once its reports were in, you took {new:.0%} of "
            f"it, against {old:.0%} of the ordinary kind. Learn from the newest "
            "labels. If you do already, let go of the oldest (lesson 20)."
        )
    during, otherwise = _taken(rows[broken]), _taken(learnt)
    if during < SUFFERS_FROM_FEED * otherwise:
        yield (
            f"For three months from {MONTHS[world.broken_months[0]]}, "
            f"{BREAKS[world.broken]}. You took {during:.0%} of what was within reach, "
            f"against {otherwise:.0%} in the months around. Watch your inputs, and "
            "mend what you can (lesson 20)."
        )
