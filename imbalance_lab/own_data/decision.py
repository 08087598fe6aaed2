"""From scores to flags: fit a calibrating curve, and choose a threshold."""

from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression

from imbalance_lab.own_data.evaluation.figures import Sample
from imbalance_lab.own_data.goal import Goal
from imbalance_lab.own_data.portable.scores import Curve, calibrated, log_odds
from imbalance_lab.scoring.point import Point
from imbalance_lab.scoring.probabilities import shift_to
from imbalance_lab.scoring.sweep import Sweep

# With no signal, a fitted slope can come out negative and turn the ranking round.
LEAST_SLOPE = 0.01
# Squashing has two more numbers in it, so it must lower the summed log loss by two.
# That is Akaike's criterion.
SQUASHING_MUST_GAIN = 2
# A threshold is put just under its last score, so that rounding cannot drop that score.
JUST_UNDER = 1e-12


@dataclass(frozen=True)
class Rule:
    """Flag from this score or, given a ``curve``, from this `Goal.priority`."""

    cutoff: float
    curve: Curve | None = None

    def priority(self, scores: np.ndarray, goal: Goal) -> np.ndarray:
        """``goal`` has the prices of just these rows."""
        return goal.priority(calibrated(scores, self.curve)) if self.curve else scores

    def flags(self, scores: np.ndarray, goal: Goal) -> np.ndarray:
        return self.priority(scores, goal) >= self.cutoff


def learn_rules(
    goals: list[Goal],
    sample: Sample,
    scores: np.ndarray,
    are_probabilities: bool,
    calibrate: bool = False,
) -> list[Rule]:
    """The best rule for each goal. A price for each row always needs a curve."""
    if not calibrate and not any(goal.differs_by_row for goal in goals):
        sweep = sample.sweep(scores)
        return [Rule(best_seen(goal, sweep).threshold) for goal in goals]
    curve = fit_curve(scores, sample.y, sample.weights, are_probabilities)
    chances = calibrated(scores, curve)
    return [
        Rule(best_expected(goal.of(sample.rows), chances, sample.weights), curve)
        for goal in goals
    ]


def fit_curve(
    scores: np.ndarray, y: np.ndarray, weights: np.ndarray, are_probabilities: bool
) -> Curve:
    """Platt scaling, on scores from rows that their model was not trained on.

    Extreme scores are squashed first if that clearly fits better, as it does for a
    linear model of columns with long tails.
    """
    edge = None
    if are_probabilities:  # A score of 0 counts as half of the smallest other one.
        gaps = np.minimum(scores, 1 - scores)
        edge = float(max(gaps[gaps > 0].min(initial=0.01) / 2, JUST_UNDER))
    plain = Curve(edge=edge, squash=None, slope=1, intercept=0)
    x = log_odds(scores, plain)
    centre = float(np.median(x))
    width = float(np.median(np.abs(x - centre)) or x.std() or 1)
    squashed = plain | {"squash": (centre, width)}

    def loss(curve: Curve) -> float:
        signed = np.where(y == 1, -1, 1) * log_odds(scores, curve)
        return np.logaddexp(0, signed).sum()

    plain, squashed = (_fitted(curve, scores, y) for curve in (plain, squashed))
    curve = squashed if loss(squashed) < loss(plain) - SQUASHING_MUST_GAIN else plain
    # Sampling changes only the intercept, so the weights are needed only here.
    prevalence = float(np.average(y, weights=weights))
    shift = shift_to(prevalence, log_odds(scores, curve).clip(-50, 50), weights)
    return curve | {"intercept": curve["intercept"] + shift}


def _fitted(curve: Curve, scores: np.ndarray, y: np.ndarray) -> Curve:
    x = log_odds(scores, curve)
    centre, spread = float(x.mean()), float(x.std() or 1)
    line = LogisticRegression().fit(((x - centre) / spread)[:, None], y)
    slope = max(line.coef_.item(), LEAST_SLOPE) / spread
    intercept = line.intercept_.item() - slope * centre
    return curve | {"slope": slope, "intercept": intercept}


def best_seen(goal: Goal, sweep: Sweep) -> Point:
    """The threshold that did best on these rows. It needs no probabilities."""
    if goal.prices:
        return sweep.cheapest(goal.prices.as_costs(), goal.budget)
    return sweep.within_budget(goal.budget) if goal.budget else sweep.best_f1()


def best_expected(goal: Goal, probabilities: np.ndarray, weights: np.ndarray) -> float:
    """The cutoff for `Goal.priority` that does best if these probabilities are true.

    No lucky label can sway it.
    """
    if goal.differs_by_row:
        cutoff = 0.0
    elif goal.prices:
        cutoff = goal.prices.as_costs().threshold
    elif goal.budget:
        cutoff = 0.0
    else:
        # A row raises the expected F1 if its probability is over half of that F1.
        order = np.argsort(-probabilities)
        hits = (probabilities * weights)[order].cumsum()
        flagged = weights[order].cumsum()
        cutoff = float(np.max(hits / (flagged + hits[-1])))
    return max(cutoff, budget_cutoff(goal, goal.priority(probabilities), weights))


def budget_cutoff(goal: Goal, priority: np.ndarray, weights: np.ndarray) -> float:
    """The lowest cutoff that keeps within any budget. Tied rows go together."""
    if not goal.budget:
        return -np.inf
    distinct, place = np.unique(-priority, return_inverse=True)
    shares = np.bincount(place, weights).cumsum() / weights.sum()
    n_fitting = np.searchsorted(shares, goal.budget + JUST_UNDER, side="right")
    if n_fitting == len(distinct):
        return -np.inf
    if n_fitting == 0:
        return np.inf
    last = -distinct[n_fitting - 1]
    return float(last - JUST_UNDER * abs(last))
