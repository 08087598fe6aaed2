"""The baseline: out-of-fold scores, a threshold, and one look at the test rows."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import f1_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict

import imbalance_lab as lab
from imbalance_lab.course.tables import deal, distinct
from imbalance_lab.practice.task import ROUNDING, Task, Trial, require
from imbalance_lab.practice.watching import (
    Fit,
    places,
    require_same,
    require_use,
    watched,
)

RETURNS = "threshold, f1"


def my_baseline(
    model: Any, X_train: Any, y_train: Any, X_test: Any, y_test: Any
) -> Any:
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    both = cross_val_predict(model, X_train, y_train, cv=folds, method="predict_proba")
    threshold = lab.Sweep(y_train, both[:, 1]).best_f1().threshold
    test_scores = model.fit(X_train, y_train).predict_proba(X_test)[:, 1]
    f1 = f1_score(y_test, test_scores >= threshold)
    return threshold, f1


def arguments(seed: int) -> tuple[Any, ...]:
    forest = RandomForestClassifier(25, min_samples_leaf=3, random_state=seed)
    return forest, *deal(distinct("crashes"), 4000, 4000, seed)


def unseen_scores(fits: list[Fit], X: pd.DataFrame, y: pd.Series) -> pd.DataFrame:
    """Every score that a model gave to one of these rows without having seen it."""
    parts = [pd.DataFrame({"y": [], "score": []})]
    for fit in fits:
        seen = places(fit.X, X)
        for rows, scores in fit.scored:
            at = places(rows, X)
            new = (at >= 0) & ~np.isin(at, seen)
            parts.append(
                pd.DataFrame({"y": y.to_numpy()[at[new]], "score": scores[new]})
            )
    return pd.concat(parts)


def judge_fits(fits: list[Fit], X_train: pd.DataFrame, X_test: pd.DataFrame) -> None:
    for fit in fits:
        require(
            (places(fit.X, X_test) < 0).all(),
            "Your model was fitted on test rows. They are only for the final look.",
        )
        require(
            (places(fit.X, X_train) >= 0).all(),
            "Give the model the training rows as they are. The baseline changes none.",
        )


def judge(trial: Trial) -> None:
    forest, X_train, y_train, X_test, y_test = arguments(trial.seed)
    model, fits = watched(forest)

    def run_with(y: Any) -> Any:
        return trial.call(forest, X_train, y_train, X_test, y, returns=RETURNS)

    given = trial.call(model, X_train, y_train, X_test, y_test, returns=RETURNS)
    threshold, f1 = map(trial.number, given, ["threshold", "f1"])
    require_use(fits, "model")
    judge_fits(fits, X_train, X_test)
    tested = [unseen_scores([fit], X_test, y_test) for fit in fits]
    tests = [each for each in tested if len(each) >= len(y_test)]
    require(tests, "Your model never scored the test rows. Report the F1 on those.")
    last = tests[-1]
    test = lab.Sweep(last["y"], last["score"])
    real = test.at(threshold).f1
    trial.result = (
        f"On the test rows, your threshold of {threshold:.2f} has an F1 of {real:.2f}. "
        f"The default of 0.5 has {test.at(0.5).f1:.2f}."
    )
    on_noise = run_with(pd.Series(y_test.to_numpy()[::-1], y_test.index))
    require_same(
        threshold,
        on_noise[0],
        lambda: run_with(y_test)[0],
        "Your threshold was chosen on the test rows: with other test labels, you chose "
        "another. Choose it on out-of-fold scores of the training rows.",
    )
    unseen = unseen_scores(fits, X_train, y_train)
    require(
        unseen["y"].sum() >= 10,
        "You have no out-of-fold scores. A forest is overconfident about rows that it "
        "was fitted on, so a threshold chosen on those is wrong for new rows.",
    )
    upside_down = lab.Sweep(last["y"], 1 - last["score"]).at(threshold).f1
    require(
        abs(f1 - upside_down) > 1e-4,
        "You used column 0 of `predict_proba`, which is the chance of surviving.",
    )
    sweep = lab.Sweep(unseen["y"], unseen["score"])
    reached = max(sweep.at(threshold + shift).f1 for shift in (-0.005, 0, 0.005))
    require(
        reached > 0.85 * sweep.best_f1().f1,
        f"On your own out-of-fold scores, this threshold has an F1 of {reached:.2f}, "
        f"and the best has {sweep.best_f1().f1:.2f}.",
    )
    require(
        on_noise[1] != f1 or f1 == 0,  # Flagging nobody scores 0 on any labels.
        "Your F1 does not come from the test rows: with other test labels, it stayed "
        "the same. The rows that chose the threshold cannot also report on it.",
    )
    require(
        abs(f1 - real) < ROUNDING,
        f"You report {f1:.3f}, which is not the F1 of the test rows at your threshold. "
        "Flag the test scores that are at least `threshold`. `predict` always uses "
        "0.5.",
    )


TASK = Task(
    id="03.4",
    title="Build the baseline",
    answer=my_baseline,
    arguments=arguments,
    judge=judge,
    reasoning="The training rows chose the threshold, and the test rows only reported "
    "on it. This is the figure that any remedy has to beat.",
    hints=[
        '`cross_val_predict(..., method="predict_proba")` gives two columns of '
        "out-of-fold scores. You want `[:, 1]`.",
        "`lab.Sweep(y_train, scores).best_f1().threshold` chooses the threshold.",
        "`cross_val_predict` leaves `model` unfitted. Fit it on the training rows, and "
        "flag the test rows with `test_scores >= threshold`.",
    ],
)
