"""Scores read as probabilities: moving them to another prevalence, and judging them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

from imbalance_lab import arguments
from imbalance_lab.scoring import inputs

EDGE = 1e-9  # how near to 0 or 1 a probability may be before its logarithm is taken


def correct_prior(probabilities: Any, *, trained_at: float, actual: float) -> Any:
    """Move probabilities from the prevalence of the training rows to the real one.

    It is right when the classes look the same in both places and only their shares
    differ, as after random resampling (King and Zeng, 2001). One number gives one
    number, and several give an array.

    Examples
    --------
    >>> correct_prior([0.5, 0.9], trained_at=0.5, actual=0.1).round(2).tolist()
    [0.1, 0.5]
    """
    arguments.check_prevalence(trained_at, "trained_at")
    arguments.check_prevalence(actual, "actual")
    single = np.ndim(probabilities) == 0
    p = inputs.as_probabilities(
        [probabilities] if single else probabilities, "probabilities"
    )
    moved = expit(logit(p) + logit(actual) - logit(trained_at))
    return moved.item() if single else moved


def estimate_prevalence(probabilities: Any, *, trained_at: float) -> float:
    """The prevalence among new rows, from their probabilities and no labels.

    It is the value at which the corrected probabilities average to that same value
    (Saerens, Latinne and Decaestecker, 2002). It needs calibrated probabilities and
    classes that look as they did in training. An answer of 0 or 1 usually means
    that one of those has failed.

    Examples
    --------
    >>> round(estimate_prevalence([0.9] * 26 + [0.1] * 74, trained_at=0.5), 3)
    0.2
    """
    arguments.check_prevalence(trained_at, "trained_at")
    p = inputs.as_probabilities(probabilities, "probabilities")
    evidence = logit(p) - logit(trained_at)
    if np.allclose(evidence, 0):
        return trained_at  # The scores say nothing, so every prevalence fits them.

    def excess(prevalence: float) -> float:
        return expit(evidence + logit(prevalence)).mean() / prevalence - 1

    # Solving for the end point is quicker and surer than repeating the correction.
    if excess(EDGE) <= 0:
        return 0.0
    return 1.0 if excess(1 - EDGE) >= 0 else float(brentq(excess, EDGE, 1 - EDGE))


@dataclass(frozen=True, repr=False)
class Calibration:
    """An intercept below 0 means too high; a slope below 1 means too extreme."""

    intercept: float
    slope: float

    def __repr__(self) -> str:
        return f"intercept {self.intercept:.2f}, slope {self.slope:.2f}"


def shift_to(
    prevalence: float, log_odds: np.ndarray, weights: np.ndarray | None = None
) -> float:
    """What to add to these log odds, so that their mean probability is this."""

    def excess(shift: float) -> float:
        return np.average(expit(log_odds + shift), weights=weights) - prevalence

    return float(brentq(excess, -60, 60))


def as_log_odds(probabilities: np.ndarray) -> np.ndarray:
    return logit(probabilities.clip(EDGE, 1 - EDGE))


def logistic_line(
    x: np.ndarray, y: np.ndarray, weights: np.ndarray | None = None
) -> tuple[float, float]:
    """The slope and intercept of a logistic regression on one number, unpenalised."""
    centre = x.mean()
    line = LogisticRegression(C=np.inf, tol=1e-8, max_iter=1000)
    slope = line.fit((x - centre)[:, None], y, sample_weight=weights).coef_.item()
    return slope, line.intercept_.item() - slope * centre


def calibration(y_true: Any, y_score: Any, pos_label: Any = None) -> Calibration:
    """The calibration intercept and slope of some probabilities.

    The intercept is what must be added to every log odds to make the mean right.
    The slope is that of a logistic regression of the labels on the log odds, or NaN
    if the probabilities are all equal.

    Examples
    --------
    >>> y = [1, 0, 0, 0, 0] + [1, 1, 1, 0, 0]
    >>> round(calibration(y, [0.5] * 5 + [6 / 7] * 5).intercept, 2)
    -1.39
    """
    y = inputs.as_positives(y_true, pos_label)
    log_odds = as_log_odds(inputs.as_probabilities(y_score, "y_score", len(y)))
    slope = logistic_line(log_odds, y)[0] if np.ptp(log_odds) else np.nan
    return Calibration(shift_to(y.mean(), log_odds), slope)


def reliability(y: Any, p: np.ndarray, band: Any, least: int = 1) -> tuple[Any, Any]:
    """The mean probability and the rare share, in each band with ``least`` rows."""
    n, given, rare = (np.bincount(band, weights) for weights in (None, p, y))
    return given[n >= least] / n[n >= least], rare[n >= least] / n[n >= least]
