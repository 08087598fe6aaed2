"""Do the probabilities come true, and does acting on them pay?"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit

from imbalance_lab.own_data.evaluation.figures import Figure, Interval, Sample
from imbalance_lab.own_data.evaluation.held_out import HeldOut, Scores
from imbalance_lab.scoring.probabilities import (
    Calibration,
    as_log_odds,
    logistic_line,
    shift_to,
)

# Every percent, and finer below, since a rare class often has its threshold there.
THRESHOLDS = np.r_[np.arange(1, 10) / 1000, np.arange(1, 100) / 100]
# A trained model gets a curve that was fitted to other models' scores. In the
# `promises` benchmark, that multiplies the variance of its calibration by this.
ANOTHER_CURVE = 1.3


@dataclass(frozen=True, repr=False)
class JudgedCalibration(Calibration):
    """The calibration ``intercept`` and ``slope``, with their 95% ``intervals``."""

    intervals: dict[str, Interval]

    def to_frame(self) -> pd.DataFrame:
        rows = {n: (getattr(self, n), *ends) for n, ends in self.intervals.items()}
        return pd.DataFrame(rows.values(), list(rows), ["estimate", "low", "high"])

    def __repr__(self) -> str:
        return self.to_frame().round(2).to_string()


def calibration(held: HeldOut) -> JudgedCalibration:
    sample, x = held.sample, as_log_odds(held.scores.values)
    ones = np.ones(len(x))
    shift = shift_to(sample.prevalence, x, sample.weights)
    figures = {"intercept": Figure(shift, _influence(sample, [ones], x + shift))}
    figures["slope"] = Figure(np.nan, ones * np.nan)
    if np.ptp(x):
        slope, level = logistic_line(x, sample.y, sample.weights)
        influence = _influence(sample, [x, ones], slope * x + level)
        figures["slope"] = Figure(slope, influence)

    intervals = {name: _interval(held, name, each) for name, each in figures.items()}
    return JudgedCalibration(shift, figures["slope"].value, intervals)


def _interval(held: HeldOut, name: str, figure: Figure) -> Interval:
    if held.drifts:
        return np.nan, np.nan
    variance = held.variance(figure, held.sample, has_threshold=False)
    if held.was_trained:
        variance *= ANOTHER_CURVE
    margin = held.sample.student() * variance**0.5
    high = figure.value + margin
    if held.was_trained and name == "slope":
        # This is the true slope over the curve's own, which may be near zero.
        high = max(high, 1 / (1 - margin)) if margin < 1 else np.inf
    return figure.value - margin, high


def _influence(
    sample: Sample, columns: list[np.ndarray], fitted_log_odds: np.ndarray
) -> np.ndarray:
    """Each row's influence on the first coefficient of a logistic regression."""
    X, fitted = np.column_stack(columns), expit(fitted_log_odds)
    information = X.T @ (X * (sample.weights * fitted * (1 - fitted))[:, None])
    return X @ np.linalg.pinv(information)[0] * sample.weights * (sample.y - fitted)


def net_benefit(held: HeldOut) -> pd.DataFrame:
    """The decision curve: hits per row, less false alarms weighed by the threshold."""
    sample, odds = held.sample, THRESHOLDS / (1 - THRESHOLDS)

    def of(scores: Scores) -> np.ndarray:
        sweep = sample.sweep(scores.values)
        points = [sweep.at(threshold) for threshold in THRESHOLDS]
        hits, false_alarms = np.array([(p.tp, p.fp) for p in points]).T
        return (hits - odds * false_alarms) / sweep.flagged[-1]

    curves = {"model": of(held.scores)}
    today = held.current
    if today and (today.are_probabilities or today.flags_in_use is not None):
        curves["current"] = of(today)
    curves["everybody"] = sample.prevalence - odds * (1 - sample.prevalence)
    curves["nobody"] = 0 * odds
    return pd.DataFrame(curves, pd.Index(THRESHOLDS, name="threshold"))
