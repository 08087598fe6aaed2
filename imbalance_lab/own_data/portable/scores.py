"""From a trained pipeline to a score, a probability, and what a flag would save."""

from typing import Any, TypedDict

import numpy as np
from scipy.special import expit, logit


class Curve(TypedDict):
    """A rising curve from scores to probabilities: Platt scaling, on the log odds.

    ``edge`` keeps scores off 0 and 1, and is None if they are not probabilities.
    ``squash`` is a centre and a width, beyond which extreme scores count for less.
    """

    edge: float | None
    squash: tuple[float, float] | None
    slope: float
    intercept: float


def score(classifier: Any, X: Any) -> np.ndarray:
    if hasattr(classifier, "predict_proba"):
        return classifier.predict_proba(X)[:, 1].astype(float)
    return classifier.decision_function(X)


def log_odds(scores: np.ndarray, curve: Curve) -> np.ndarray:
    if edge := curve["edge"]:
        scores = logit(scores.clip(edge, 1 - edge))
    if curve["squash"]:
        centre, width = curve["squash"]
        scores = np.arcsinh((scores - centre) / width)
    return curve["slope"] * scores + curve["intercept"]


def calibrated(scores: np.ndarray, curve: Curve) -> np.ndarray:
    return expit(log_odds(scores, curve))


def expected_saving(
    probability: np.ndarray, false_alarm: Any, miss: Any, hit: Any, correct_pass: Any
) -> np.ndarray:
    """How much less each row is expected to cost if it is flagged and not passed."""
    return probability * (miss - hit) - (1 - probability) * (false_alarm - correct_pass)
