"""Split a table, beat the dummy, and report on held-out rows."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from imbalance_lab.course.tables import deal, distinct
from imbalance_lab.practice.task import Task, Trial, require
from imbalance_lab.practice.watching import chances, places, require_same

RETURNS = "model, X_test, found"


def my_first_model(X: Any, y: Any) -> Any:
    X_train, X_test, y_train, y_test = train_test_split(
        X, y, test_size=0.25, stratify=y, random_state=0
    )
    model = make_pipeline(StandardScaler(), LogisticRegression())
    scores = model.fit(X_train, y_train).predict_proba(X_test)[:, 1]
    in_top_tenth = scores >= np.quantile(scores, 0.9)
    found = in_top_tenth[y_test == 1].mean()
    return model, X_test, found


def rows(seed: int) -> tuple[Any, ...]:
    return deal(distinct("bank"), 3000, None, seed)


def top_tenth(y: Any, scores: np.ndarray) -> tuple[float, float, float]:
    """The recall with ties at the edge left out, drawn by lot, and taken in."""
    k = round(len(scores) / 10)
    edge, rare = np.sort(scores)[::-1][k - 1], scores[np.asarray(y) == 1]
    luck = (k - (scores > edge).sum()) / (scores == edge).sum()
    least, tied = (rare > edge).mean(), (rare == edge).mean()
    return least, least + luck * tied, least + tied


def judge_report(trial: Trial, X: pd.DataFrame, y: pd.Series, given: Any) -> np.ndarray:
    """Judge the split and the figure. Gives the places of the held-out rows."""
    model, X_test, found = given
    held = places(X_test, X) if np.ndim(X_test) == 2 else np.array([-1])
    require(
        (held >= 0).all(),
        "`X_test` must be rows of `X` as they came. If you scale the columns, do it "
        "inside the model, with `make_pipeline`.",
    )
    share, y_test = len(held) / len(X), y.iloc[held]
    require(
        0.09 < share < 0.51,
        f"`X_test` holds {share:.0%} of the rows. Put aside between a tenth and a "
        "half.",
    )
    require(
        abs(y_test.sum() - share * y.sum()) <= 1,
        f"Your split is not stratified: its test part got {y_test.sum()} buyers, where "
        f"its fair share was {share * y.sum():.0f}.",
    )
    found, scores = trial.number(found, "found"), chances(model, X.iloc[held])
    least, _, most = top_tenth(y_test, scores)
    slack, flagged = 1 / y_test.sum() + 0.005, scores > 0.5
    guesses = {
        "the accuracy": (flagged == y_test).mean(),
        "the recall at 0.5": flagged[y_test == 1].mean(),
        "the result of taking `predict` for scores": 1.0,
        "the bottom tenth, from column 0": top_tenth(y_test, -scores)[2],
        "the precision": y_test[scores >= np.quantile(scores, 0.9)].mean(),
    }
    like = [f" It looks like {g}." for g, v in guesses.items() if abs(v - found) < 1e-4]
    fits = least - slack <= found <= most + slack
    require(
        fits and (not like or least - 1e-4 <= found <= most + 1e-4),
        f"You report {found:.3f}, but the top tenth of the held-out rows holds "
        f"{most:.3f} of their buyers.{''.join(like[:1])}",
    )
    return held


def judge(trial: Trial) -> None:
    X, y, X_new, y_new = rows(trial.seed)

    def new_scores(table: pd.DataFrame) -> np.ndarray:
        return chances(trial.call(table, y, returns=RETURNS)[0], X_new)

    given = trial.call(X, y, returns=RETURNS)
    held = judge_report(trial, X, y, given)
    scores = chances(given[0], X_new)
    _, found, _ = top_tenth(y_new, scores)
    trial.result = (
        f"Among {len(y_new):,} clients that you never saw, your top tenth holds "
        f"{found:.0%} of the buyers. The dummy's holds 10%."
    )
    require(found > 0.18, "Your model does not clearly beat the dummy.")

    changed = X.copy()
    changed.iloc[held] = 2 * X.iloc[held].to_numpy()[::-1]
    require_same(
        scores,
        new_scores(changed),
        lambda: new_scores(X),
        "Your model learnt from the held-out rows: when they were changed, it changed "
        "too. Fit every step on the training rows alone.",
    )
    # A split can be even, or a figure right, by luck. Not four times.
    for n in range(3):
        X_few, y_few, _, _ = deal((X, y), 1500, None, trial.seed + n)
        judge_report(trial, X_few, y_few, trial.call(X_few, y_few, returns=RETURNS))


TASK = Task(
    id="01.4",
    title="Your first honest model",
    answer=my_first_model,
    arguments=lambda seed: rows(seed)[:2],
    judge=judge,
    reasoning="You split first, learnt from one part, and reported on the other, by a "
    "measure that the dummy cannot win. Every later lesson builds on those three "
    "steps.",
    hints=[
        "`train_test_split(X, y, test_size=0.25, stratify=y)` gives the four parts.",
        "`make_pipeline(StandardScaler(), LogisticRegression())` is a fine model. Its "
        "scores are `predict_proba(X_test)[:, 1]`.",
        "The top tenth is `scores >= np.quantile(scores, 0.9)`. What share of the rows "
        "with `y_test == 1` is in it?",
    ],
)
