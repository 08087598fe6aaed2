"""Make a balanced forest's probabilities true, at the top end as well."""

from typing import Any

import numpy as np
from imblearn.ensemble import BalancedRandomForestClassifier
from sklearn.calibration import CalibratedClassifierCV
from sklearn.metrics import roc_auc_score

from imbalance_lab.course.tables import deal, distinct
from imbalance_lab.practice.task import Task, Trial, require
from imbalance_lab.practice.watching import chances, places, watched


def my_calibrated(forest: Any, X: Any, y: Any) -> Any:
    return CalibratedClassifierCV(forest, method="isotonic", ensemble=False).fit(X, y)


def rows(seed: int) -> tuple[Any, ...]:
    forest = BalancedRandomForestClassifier(30, min_samples_leaf=5, random_state=seed)
    parts = deal(distinct("flights"), 40_000, None, seed)
    return forest, *(part.reset_index(drop=True) for part in parts)


def judge(trial: Trial) -> None:
    plain, X, y, X_new, y_new = rows(trial.seed)
    forest, fits = watched(plain)
    told = chances(trial.call(forest, X, y, returns="model"), X_new)
    require(fits, "Repair the `forest` that your function is given.")
    require(
        told.shape == y_new.shape and told.min() >= 0 and told.max() <= 1,
        "There must be one probability, from 0 to 1, for each row.",
    )
    raw, real = chances(plain.fit(X, y), X_new), y_new.to_numpy()
    top = np.argsort(-told, kind="stable")[:200]
    trial.result = (
        f"You tell new flights {told.mean():.1%} on average, and {real.mean():.1%} are "
        f"cancelled. You tell the riskiest 200 {told[top].mean():.0%}, and "
        f"{real[top].mean():.0%} are. The bare forest's average is {raw.mean():.0%}."
    )
    require(
        roc_auc_score(real, told) > roc_auc_score(real, raw) - 0.05,
        "Your probabilities have lost the forest's ranking.",
    )
    require(
        told.mean() < 1.5 * real.mean(),
        "Your probabilities are still inflated. Calibrate on rows at the real "
        "prevalence.",
    )
    require(
        told.mean() > 0.85 * real.mean(),
        "Your probabilities are too low. The prior correction assumes that balancing "
        "only multiplies the odds, and a forest's scores are bent in other ways too.",
    )
    require(
        told[top].mean() > 0.7 * real[top].mean(),
        "The riskiest flights are told far too little. A sigmoid fitted to a forest's "
        "raw probabilities cannot bend to fit the top end.",
    )
    unseen = [
        (places(part[:500], fit.X) < 0).any()
        for fit in fits
        for part, _ in fit.scored
        if len(part) != len(X_new)
    ]
    require(
        any(unseen) or not unseen,
        "You calibrated on the forest's own rows, about which it is overconfident. Use "
        "rows that it was not fitted on.",
    )
    excess = told[top].mean() / real[top].mean()
    require(excess < 1.6, "The riskiest flights are told far too much.")
    if excess > 1.2:
        trial.result += (
            " Your method is sound, but the top is rough, since it rests on few rows. "
            "Out-of-fold scores would let you use them all."
        )


TASK = Task(
    id="10.4",
    title="True at the top end too",
    answer=my_calibrated,
    arguments=lambda seed: rows(seed)[:3],
    judge=judge,
    reasoning="An average can be right while the top end is badly wrong, and the top "
    "end is where decisions are made. Always look at both.",
    hints=[
        "`CalibratedClassifierCV` fits the forest and the repair on different rows.",
        "Its default method reads a forest's raw probabilities. Which method can take "
        "any rising shape? With over a thousand rare rows, you can afford it.",
    ],
)
