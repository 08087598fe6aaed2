"""What to expect on new rows, with intervals."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import stats

from imbalance_lab.own_data.evaluation.figures import (
    TAIL,
    Figure,
    Interval,
    Sample,
    share_interval,
)
from imbalance_lab.own_data.evaluation.held_out import HandedOver, HeldOut, measure
from imbalance_lab.own_data.goal import Goal
from imbalance_lab.scoring.point import Point

METRICS = {
    "roc_auc": "ROC AUC",
    "average_precision": "average precision",
    "precision": "precision",
    "recall": "recall",
    "f1": "F1",
}
COLUMNS = ["estimate", "low", "high"]


@dataclass(frozen=True, repr=False, eq=False)
class Estimate:
    """Each metric, with its 95% interval in ``intervals``.

    ``flagged`` is a share of the rows, and ``cost`` is per row or None. ``counts`` is
    for as many rows as the table has. Where the tests went forwards in time,
    ``periods`` has the metrics of each. If the rows change from period to period,
    ``drifts`` is true, and the intervals are ranges for the next period.
    """

    roc_auc: float
    average_precision: float
    precision: float
    recall: float
    f1: float
    flagged: float
    cost: float | None
    counts: Point
    intervals: dict[str, Interval]
    periods: pd.DataFrame | None
    drifts: bool

    def to_frame(self) -> pd.DataFrame:
        rows = [(getattr(self, name), *self.intervals[name]) for name in METRICS]
        return pd.DataFrame(rows, list(METRICS.values()), COLUMNS)

    def __repr__(self) -> str:
        return self.to_frame().round(3).to_string()


def estimate(held: HeldOut, flags: np.ndarray, handed: HandedOver) -> Estimate:
    figures = _figures(held.sample, held.ranking, flags)
    intervals = _intervals(held, held.sample, figures, flags)
    for name, other in _figures(held.sample, held.ranking, handed.flags).items():
        intervals[name] = _stretched(intervals[name], figures[name], [other])
    periods = None
    if held.periods is not None:
        periods, latest = _by_period(held, held.periods, flags)
        if held.drifts:
            for name in METRICS:
                ends = [*intervals[name], *latest[name], *_next_period(periods[name])]
                intervals[name] = max(min(ends), 0.0), min(max(ends), 1.0)

    exact = held.counts(flags)
    tp, fp, fn = round(exact.tp), round(exact.fp), round(exact.fn)
    return Estimate(
        **{name: min(figure.value, 1.0) for name, figure in figures.items()},
        flagged=held.sample.ratio(flags).value,
        cost=measure(held.goal, held.sample, flags).value if held.goal.prices else None,
        counts=Point(handed.threshold, tp, fp, fn, held.n_rows - tp - fp - fn),
        intervals=intervals,
        periods=periods,
        drifts=held.drifts,
    )


def _stretched(interval: Interval, figure: Figure, others: list[Figure]) -> Interval:
    """Wide enough to hold also around the figures of what is handed over."""
    shifts = [0.0, *(other.value - figure.value for other in others)]
    return max(interval[0] + min(shifts), 0.0), min(interval[1] + max(shifts), 1.0)


def _figures(
    sample: Sample, ranking: tuple[Figure, Figure], flags: np.ndarray
) -> dict[str, Figure]:
    hits = sample.y * flags
    at_threshold = [
        sample.ratio(hits, flags),
        sample.ratio(hits, sample.y),
        measure(Goal(), sample, flags),
    ]
    return dict(zip(METRICS, [*ranking, *at_threshold], strict=True))


def _intervals(
    held: HeldOut, sample: Sample, figures: dict[str, Figure], flags: np.ndarray
) -> dict[str, Interval]:
    intervals = {}
    for name, figure in figures.items():
        variance = held.variance(figure, sample, name in ("precision", "recall", "f1"))
        variance += figure.unseen**2
        among = flags > 0 if name == "precision" else sample.y == 1
        intervals[name] = _share(held, sample, figure.value, variance, among)
    return intervals


def _share(
    held: HeldOut, sample: Sample, share: float, variance: float, among: np.ndarray
) -> Interval:
    # With few groups, the variance is itself unsure (Korn and Graubard's correction).
    variance *= (sample.student() / stats.norm.isf(TAIL)) ** 2
    return share_interval(share, variance, sample.n_groups(among), held.low_risk)


def _by_period(
    held: HeldOut, periods: np.ndarray, flags: np.ndarray
) -> tuple[pd.DataFrame, dict[str, Interval]]:
    """The metrics of each period that has both classes, and the latest's intervals."""
    rows, latest = [], {}
    for period in np.unique(periods):
        these = periods == period
        sample = held.sample.of(these)
        if 0 < sample.y.sum() < these.sum():
            ranking = sample.ranking(held.scores.values[these])
            figures = _figures(sample, ranking, flags[these])
            values = {name: figure.value for name, figure in figures.items()}
            rows.append({"rows": these.sum(), "prevalence": sample.prevalence} | values)
            latest = _intervals(held, sample, figures, flags[these])
    return pd.DataFrame(rows, pd.RangeIndex(1, len(rows) + 1, name="period")), latest


def _next_period(values: pd.Series) -> Interval:
    """A prediction interval for one more period like these."""
    n = len(values)
    if n < 2:
        return 0.0, 1.0
    margin = stats.t.isf(TAIL, n - 1) * values.std() * np.sqrt(1 + 1 / n)
    return float(values.mean() - margin), float(values.mean() + margin)


def diagnostics(
    held: HeldOut, flags: np.ndarray, handed: HandedOver, found: Estimate
) -> pd.DataFrame:
    """The figures that a referee asks for, under the names that medicine gives them."""
    sample, negatives = held.sample, 1 - held.sample.y

    def row(
        figure: Figure, among: np.ndarray, others: list[Figure]
    ) -> tuple[float, ...]:
        """``others`` are the same figure for the decision that is handed over."""
        if held.drifts:  # `estimate` has the only ranges that allow for drift.
            return figure.value, np.nan, np.nan
        variance = held.variance(figure, sample, has_threshold=bool(others))
        interval = _share(held, sample, figure.value, variance, among)
        return figure.value, *_stretched(interval, figure, others)

    def of_the_passed(flags: np.ndarray) -> tuple[Figure, Figure]:
        correct = negatives * (1 - flags)
        return sample.ratio(correct, negatives), sample.ratio(correct, 1 - flags)

    specificity, predictive = of_the_passed(flags)
    other_specificity, other_predictive = of_the_passed(handed.flags)
    # So many negative rows leave little to luck. What matters more is how the model
    # that is handed over differs from the tested ones.
    others = [other_specificity]
    if handed.own_flags is not None:
        others.append(of_the_passed(handed.own_flags)[0])
    rows = {
        "sensitivity": (found.recall, *found.intervals["recall"]),
        "specificity": row(specificity, negatives == 1, others),
        "positive predictive value": (found.precision, *found.intervals["precision"]),
        "negative predictive value": row(predictive, flags < 1, [other_predictive]),
    }
    if held.scores.are_probabilities:
        brier = sample.ratio((held.scores.values - sample.y) ** 2)
        rows["Brier score"] = row(brier, np.full(len(flags), True), [])
    return pd.DataFrame(rows.values(), list(rows), COLUMNS)
