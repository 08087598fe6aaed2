"""A feature that passes a check which changes the future and expects the same past."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import average_precision_score

import imbalance_lab as lab
from imbalance_lab.practice.task import Task, Trial, require
from imbalance_lab.practice.watching import require_same

GAP = pd.Timedelta(hours=2)


def my_feature(flights: Any) -> Any:
    decisions = flights.assign(when=flights["when"] - pd.Timedelta(hours=2))
    cancelled = flights.loc[flights["cancelled"] == 1, ["when", "dest"]]
    latest = pd.merge_asof(
        decisions, cancelled.assign(last=cancelled["when"]), on="when", by="dest"
    )
    return (latest["when"] - latest["last"]) / pd.Timedelta(hours=1)


def arguments(seed: int) -> tuple[Any, ...]:
    """The first three months. The seed moves only the judge's cuts."""
    flights = lab.load("flights").frame.query("date < '2013-04'")
    flights = flights.drop(columns=["tailnum", "dep_delay", "diverted"])
    clock = flights["sched_dep_time"].astype(str).str.zfill(4)
    when = pd.to_datetime(flights.pop("date") + clock, format="%Y-%m-%d%H%M")
    return (flights.assign(when=when),)


def judge(trial: Trial) -> None:
    (flights,) = arguments(trial.seed)
    when, y = flights["when"], flights["cancelled"]

    def run(flip: Any = False) -> np.ndarray:
        """The feature, with some flights' outcomes reversed."""
        outcomes = y.where(np.broadcast_to(np.logical_not(flip), len(y)), 1 - y)
        given = trial.call(flights.assign(cancelled=outcomes), returns="feature")
        if isinstance(given, pd.Series):
            labels = given.index.get_level_values(-1)  # `groupby.apply` adds a level.
            if len(labels) == len(y) and set(labels) == set(y.index):
                given = given.set_axis(labels).loc[y.index]
        require(
            np.shape(given) == y.shape and np.asarray(given).dtype.kind in "biuf",
            f"Return one number for each of the {len(y):,} flights. NaN is allowed. "
            "Divide a length of time by `pd.Timedelta(hours=1)` to make it a number.",
        )
        return np.nan_to_num(np.asarray(given, dtype=float), nan=-1, posinf=1e9)

    def backtest(X: pd.DataFrame) -> float:
        past = when < "2013-03"
        model = HistGradientBoostingClassifier(max_iter=40, max_depth=3, random_state=0)
        scores = model.fit(X[past], y[past]).predict_proba(X[~past])[:, 1]
        return average_precision_score(y[~past], scores)

    feature, X = run(), flights.select_dtypes("number").drop(columns="cancelled")
    trial.result = (
        "In a backtest on March, boosting has an average precision of "
        f"{backtest(X.assign(new=feature)):.2f} with your feature, and "
        f"{backtest(X):.2f} without."
    )
    noon = pd.Timestamp("2013-02-10 12:07") + pd.Timedelta(days=trial.rng.integers(20))
    future, one = when > noon, np.arange(len(y)) == np.argmax(when > noon)
    after_future = run(future)
    # The hardest test of a gap: a rush hour, with a flight only just inside the gap.
    first = when.searchsorted(when - GAP, side="right")
    is_tight = when - when.to_numpy()[first] >= GAP - pd.Timedelta(minutes=5)
    rush = when.iloc[np.argmax((np.arange(len(y)) - first) * is_tight)]
    no_gap = (
        "Your feature uses flights from the last two hours, which have not left when "
        "the decision is made. Leave a gap, in hours and not in rows."
    )
    for rows, changed, mistake in [
        (
            when <= noon,
            after_future,
            "Your feature looks into the future: when later outcomes were changed, "
            "earlier flights got other values. A mean over the whole table does that. "
            "So does `.to_numpy()` or `reset_index` on values in another order.",
        ),
        (
            one,
            run(one),
            "Your feature includes the flight's own outcome. A plain `rolling` window "
            "ends on its own row.",
        ),
        (when < noon + GAP, after_future, no_gap),
        (when <= rush, run(when > rush - GAP), no_gap),
    ]:
        require_same(feature[rows], changed[rows], lambda r=rows: run()[r], mistake)
    require(
        not np.allclose(feature, after_future),
        "Your feature makes no use of earlier cancellations in the table that it was "
        'given. Build it from `flights["cancelled"]`, and not from another `y`.',
    )


TASK = Task(
    id="16.4",
    title="A feature from the past",
    answer=my_feature,
    arguments=arguments,
    judge=judge,
    reasoning="Changing the future left your feature's past alone. Keep that test for "
    "every feature that you build: a backtest cannot see this kind of leak.",
    hints=[
        "The lesson's `recent_rate` works on any part of the table, such as one "
        "destination's flights. The lesson did that for each carrier.",
        "For the time since an event, `pd.merge_asof(left, right, on=..., by=...)` "
        "gives each row on the left the latest row on the right.",
    ],
)
