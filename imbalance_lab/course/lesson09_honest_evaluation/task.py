"""Find and mend three leaks in an analysis of the flights."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import average_precision_score

import imbalance_lab as lab
from imbalance_lab.data.recipes import RECIPES
from imbalance_lab.practice.task import ROUNDING, Mistake, Task, Trial, require
from imbalance_lab.practice.watching import (
    Fit,
    require_same,
    require_use,
    watched,
    what_it_is,
)

AFTERWARDS = ["tailnum", "dep_delay", "diverted"]


def my_backtest(flights: Any, model: Any) -> Any:
    weather = ["temp", "humid", "wind_speed", "precip", "visib"]
    X, y = flights[["sched_dep_time", "distance", *weather]], flights["cancelled"]
    past = flights["date"] < "2013-09-01"
    scores = model.fit(X[past], y[past]).predict_proba(X[~past])[:, 1]
    return average_precision_score(y[~past], scores)


def arguments(seed: int) -> tuple[Any, ...]:
    flights = lab.load("flights").frame.sample(30_000, random_state=seed).sort_index()
    flights = flights.fillna(RECIPES["flights"].fill).reset_index(drop=True)
    # Each humidity gets decimals of its own, by which the judge knows the row.
    marks = np.random.default_rng(seed).permutation(len(flights)) / 100_000
    flights["humid"] = flights["humid"].round() + marks
    model = HistGradientBoostingClassifier(max_iter=50, early_stopping=False)
    return flights, model


def places(rows: np.ndarray, flights: pd.DataFrame) -> np.ndarray:
    """Where each row is among the flights, or -1 for an invented one."""
    found = [pd.Index(flights["humid"]).get_indexer(column) for column in rows.T]
    best = max(found, key=lambda at: len(np.unique(at)))
    if len(np.unique(best)) < min(100, len(rows) / 2):
        raise Mistake(
            "Keep the weather columns, unscaled, so that we can tell which flights "
            "your model saw. They stand for a forecast, and are not a leak."
        )
    return best


def judge(trial: Trial) -> None:
    flights, plain = arguments(trial.seed)

    def run(table: pd.DataFrame) -> tuple[float, list[Fit]]:
        model, fits = watched(plain)
        figure = trial.call(table, model, returns="average_precision")
        require_use(fits, "model")
        return trial.number(figure, "average_precision"), fits

    figure, fits = run(flights)
    trial.result = (
        f"You report an average precision of {figure:.2f}. Our honest backtest, from "
        f"September on, has {my_backtest(flights, plain):.2f}."
    )
    tests = [
        (places(fit.X, flights), places(rows, flights), scores)
        for fit in fits
        for rows, scores in fit.scored
    ]
    require(tests, "Your model never scored any test rows.")
    for _, tested, _ in tests:
        require(
            tested.min() >= 0 and len(set(tested)) == len(tested),
            "A leak is left. Your sampler saw the test rows: some of them are copies "
            "or inventions. Resample only the training rows, if at all.",
        )
    days = pd.factorize(flights["date"])[0]
    for seen, tested, _ in tests:
        shared = np.isin(days[tested], np.unique(days[seen])).mean() > 0.5
        require(
            not shared,
            "A leak is left. Flights from the same day are on both sides of your "
            "split, so the model has seen the storms that it is tested on.",
        )
        require(
            days[seen.max()] <= days[tested.min()],
            "A leak is left. Your days are kept apart, but the model is still trained "
            "on later days than some that it is tested on.",
        )
    mixed = flights.assign(**{c: flights[c].to_numpy()[::-1] for c in AFTERWARDS})
    require_same(
        figure,
        run(mixed)[0],
        lambda: run(flights)[0],
        "A leak is left. One of your features is known only after the flight has left "
        "or been cancelled. Ask of each one when it is written down.",
    )
    y = flights["cancelled"].to_numpy()
    each = [average_precision_score(y[at], scores) for _, at, scores in tests]
    _, at, scores = (np.concatenate(part) for part in zip(*tests, strict=True))
    fair = [each[-1], np.mean(each), average_precision_score(y[at], scores)]
    require(
        np.isclose(figure, fair, atol=ROUNDING).any(),
        f"The leaks are gone, but your test rows have an average precision of "
        f"{fair[1]:.3f}, which is not what you report."
        + what_it_is(figure, y[at], scores),
    )


TASK = Task(
    id="09.4",
    title="Three leaks",
    answer=my_backtest,
    arguments=arguments,
    judge=judge,
    reasoning="The copies were made before the split, the split was shuffled, and a "
    "missing tail number is a sign of a flight that has already been cancelled.",
    hints=[
        "Ask the lesson's questions in turn. What was fitted before the split? Is the "
        "test like the use? Is each column known in time?",
        'Compare `flights["tailnum"].isna()` with `flights["cancelled"]` in a '
        "`pd.crosstab`.",
        'Dates in this form can be compared as text: `flights["date"] < "2013-09-01"`.',
    ],
)
