"""Does any remedy clearly beat the best plain model?"""

import pandas as pd

from imbalance_lab.scoring.paired import paired_test
from imbalance_lab.study.goal import Goal

# The chance of naming a winner by luck, shared out among all the remedies.
RISK = 0.05


def standings(folds: pd.DataFrame, goal: Goal, test_share: float) -> pd.DataFrame:
    """Each candidate's means, and its gain over the best plain model, fold by fold."""
    keys = ["model", "remedy"]
    results = folds.drop(columns=["fold", "seconds"]).groupby(keys, sort=False).mean()
    merit = goal.sign * folds.pivot(index="fold", columns=keys, values="measure")
    plain = [key for key in results.index if key[1] == "plain"]
    baseline = max(plain, key=lambda key: merit[key].mean())
    n_remedies = max(1, len(results) - len(plain))
    tests = [
        paired_test(
            merit[key],
            merit[baseline],
            test_share=test_share,
            confidence=1 - 2 * RISK / n_remedies,
        )
        for key in results.index
    ]
    for position, name in enumerate(("mean", "low", "high"), 1):
        column = "gain" if name == "mean" else f"gain_{name}"
        results.insert(position, column, [getattr(test, name) for test in tests])
    return results.reset_index()


def choose(results: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """The rows of the best plain model and of the recommended one."""
    plain = results[results["remedy"] == "plain"]
    baseline = plain.loc[plain["gain"].idxmax()]
    clear = results[(results["remedy"] != "plain") & (results["gain_low"] > 0)]
    return baseline, clear.loc[clear["gain"].idxmax()] if len(clear) else baseline
