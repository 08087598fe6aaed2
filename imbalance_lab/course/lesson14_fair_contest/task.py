"""A fair paired trial of one remedy."""

from typing import Any

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import make_pipeline
from sklearn.base import clone
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import average_precision_score, roc_auc_score
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score
from sklearn.preprocessing import StandardScaler

import imbalance_lab as lab
from imbalance_lab.course.tables import deal, distinct
from imbalance_lab.practice.task import Task, Trial, require
from imbalance_lab.practice.watching import Fit, places, require_use, watched

RETURNS = "gain, low, high"


def my_trial(plain: Any, remedy: Any, X: Any, y: Any) -> Any:
    folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=3, random_state=0)
    how = {"cv": folds, "scoring": "average_precision"}
    plain_scores = cross_val_score(plain, X, y, **how)
    remedy_scores = cross_val_score(remedy, X, y, **how)
    difference = lab.paired_test(remedy_scores, plain_scores, test_share=0.2)
    return difference.mean, difference.low, difference.high


def arguments(seed: int) -> tuple[Any, ...]:
    model = HistGradientBoostingClassifier(max_iter=30, max_depth=3, random_state=seed)
    remedy = make_pipeline(StandardScaler(), SMOTE(random_state=seed), clone(model))
    return model, remedy, *deal(distinct("wine"), 3500, None, seed)[:2]


def by_fold(
    fits: list[Fit], X: pd.DataFrame, y: pd.Series, metric: Any
) -> dict[Any, float]:
    """A model's mark on each set of test rows."""
    found = {}
    for fit in (fit for fit in fits if fit.scored):
        rows, scores = fit.scored[-1]
        seen, tested = places(fit.X, X), places(rows, X)
        require(
            min(seen.min(), tested.min()) >= 0,
            "Give both models the rows as they are. `remedy` scales and resamples "
            "inside each fold, so that its sampler never sees the test rows.",
        )
        require(
            not np.isin(tested, seen).any(), "A model was tested on its training rows."
        )
        found[frozenset(tested)] = metric(y.iloc[tested], scores)
    require(found, "Score both `plain` and `remedy` on test rows.")
    return found


def judge(trial: Trial) -> None:
    *bare, X, y = arguments(trial.seed)
    models, diaries = zip(*map(watched, bare), strict=True)
    given = trial.call(*models, X, y, returns=RETURNS)
    gain, low, high = map(trial.number, given, RETURNS.split(", "))
    for name, fits in zip(("plain", "remedy"), diaries, strict=True):
        require_use(fits, name)
    plain, remedy = (by_fold(fits, X, y, average_precision_score) for fits in diaries)
    trial.result = (
        f"The plain model has an average precision of {np.mean([*plain.values()]):.3f} "
        f"and the remedy {np.mean([*remedy.values()]):.3f}. You report a gain of "
        f"{gain:+.3f}, between {low:+.3f} and {high:+.3f}."
    )
    require(
        plain.keys() == remedy.keys(),
        "The two were tested on different folds, so luck does not cancel. Give both "
        "the same `cv`, with a `random_state`.",
    )
    require(len(plain) >= 10, f"You used {len(plain)} folds. Use at least ten.")
    before, after = (
        np.mean([*by_fold(f, X, y, roc_auc_score).values()]) for f in diaries
    )
    require(
        abs(gain - after + before) > 1e-9, "That is ROC AUC. Use average precision."
    )
    share = np.mean([len(fold) for fold in plain]) / len(y)
    pairs = [remedy[fold] for fold in plain], list(plain.values())
    right = lab.paired_test(*pairs, test_share=float(share))
    require(
        abs(gain - right.mean) < 0.0006 or gain == round(right.mean, 2),
        f"The gain is the remedy's average precision minus the plain model's, which is "
        f"{right.mean:+.3f} on your folds.",
    )
    width, right_width = high - low, right.high - right.low
    require(
        width > 0.85 * right_width,
        "Your interval is too narrow. The folds share their training rows, so they are "
        "not independent. Use the corrected test, with the right `test_share`.",
    )
    require(
        width < 1.25 * right_width and low < gain < high,
        f"The corrected 95% interval is {right.low:+.3f} to {right.high:+.3f}. With "
        f"your folds, `test_share` is {share:.2g}.",
    )


TASK = Task(
    id="14.4",
    title="Your own fair trial",
    answer=my_trial,
    arguments=arguments,
    judge=judge,
    reasoning="If the interval includes zero, this table cannot tell the two apart, "
    "and the plain model stays. You can now put any new remedy to the same trial.",
    hints=[
        "Make one `RepeatedStratifiedKFold` with a `random_state`, and pass it to "
        '`cross_val_score` twice, with `scoring="average_precision"`.',
        "`lab.paired_test(remedy_scores, plain_scores, test_share=0.2)` has `.mean`, "
        "`.low` and `.high`.",
    ],
)
