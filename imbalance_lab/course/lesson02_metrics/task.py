"""A pipeline for a raw table, and the rare class's own figures."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_score, recall_score, roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from imbalance_lab.course.tables import deal, distinct
from imbalance_lab.practice.task import ROUNDING, Mistake, Task, Trial, require
from imbalance_lab.practice.watching import chances, decisions, require_same

RETURNS = "model, precision, recall"


def my_report(X_train: Any, y_train: Any, X_test: Any, y_test: Any) -> Any:
    for_numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    for_text = OneHotEncoder(handle_unknown="ignore")
    prepare = make_column_transformer(
        (for_numbers, make_column_selector(dtype_include="number")),
        (for_text, make_column_selector(dtype_exclude="number")),
    )
    model = make_pipeline(prepare, LogisticRegression()).fit(X_train, y_train)
    y_pred = model.predict(X_test)
    precision = precision_score(y_test, y_pred, pos_label=2)
    recall = recall_score(y_test, y_pred, pos_label=2)
    return model, precision, recall


def arguments(seed: int) -> tuple[Any, ...]:
    X, y = distinct("bank", numeric=False)
    rng = np.random.default_rng(seed)
    gaps = {c: X[c].mask(rng.random(len(X)) < 0.08) for c in ("age", "balance")}
    return deal((X.assign(**gaps), y + 1), 3000, None, seed)


def judge_figures(y: pd.Series, flagged: np.ndarray, reported: list[float]) -> None:
    def figures(**how: Any) -> list[float]:
        return [score(y, flagged, **how) for score in (precision_score, recall_score)]

    right = figures()
    if np.allclose(reported, right, atol=ROUNDING):
        return
    slips = {
        "Those figures are for label 1, the clients who refused. Name the rare class "
        "with `pos_label=`.": figures(pos_label=False),
        "Precision and recall have changed places. The truth is a metric's first "
        "argument.": right[::-1],
    }
    for kind in ("weighted", "macro", "micro"):
        slip = f"Those are {kind} averages. Report the rare class alone."
        slips[slip] = figures(average=kind)
    for slip, its_figures in slips.items():
        if np.allclose(reported, its_figures, atol=ROUNDING):
            raise Mistake(slip)
    raise Mistake("Those are not your model's figures on the test rows.")


def judge(trial: Trial) -> None:
    X_train, y_train, X_test, y_test = arguments(trial.seed)

    def scores_if_tested_on(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
        return chances(trial.call(X_train, y_train, X, y, returns=RETURNS)[0], X_test)

    model, *figures = trial.call(X_train, y_train, X_test, y_test, returns=RETURNS)
    reported = list(map(trial.number, figures, ["precision", "recall"]))
    for rows, mistake in [
        (X_test, "raw rows. Put the preparation inside it, as a pipeline"),
        (X_test.assign(job="astronaut"), "a job that it has never seen"),
    ]:
        try:
            chances(model, rows)
        except (ValueError, TypeError, KeyError) as error:
            reason = str(error).splitlines()[0][:150]
            raise Mistake(
                f"Your model cannot take {mistake}. It said: {reason}"
            ) from None

    scores, bought = chances(model, X_test), y_test == 2
    flagged = decisions(model, X_test) == model.classes_[-1]
    trial.result = (
        f"Your model has a precision of {precision_score(bought, flagged):.2f} and a "
        f"recall of {recall_score(bought, flagged):.2f} for the buyers, and you report "
        f"{reported[0]:.2f} and {reported[1]:.2f}. Calling everybody has "
        f"{bought.mean():.2f} and 1."
    )
    require(
        roc_auc_score(bought, scores) > 0.55,
        "Your model's last class is not the buyers, or it has learnt nothing about "
        "them. They have the label 2.",
    )
    text = X_test.select_dtypes(exclude="number")
    others = X_test.assign(**{c: text[c].to_numpy()[::-1] for c in text})
    require(
        not np.allclose(scores, chances(model, others)),
        "Your model ignores the text columns. Turn them into dummies.",
    )
    require_same(
        scores,
        scores_if_tested_on(X_test[::2], y_test[::2]),
        lambda: scores_if_tested_on(X_test, y_test),
        "Your model learnt from the test rows: with other test rows, it came out "
        "differently. Fit it on the training rows alone.",
    )
    judge_figures(bought, flagged, reported)


TASK = Task(
    id="02.4",
    title="A pipeline and its report",
    answer=my_report,
    arguments=arguments,
    judge=judge,
    reasoning="Your pipeline takes rows as they come, and its figures are those of the "
    "class that matters. The recall is low because 0.5 is a poor threshold here, which "
    "the next lesson mends.",
    hints=[
        "The thyroid pipeline at the top of this lesson names no column, so it works "
        "for any table. Build a new one in the same way.",
        "Count the labels with `y_train.value_counts()`. Which one is rare?",
        "`precision_score(y_test, y_pred, pos_label=2)`, and the same for recall.",
    ],
)
