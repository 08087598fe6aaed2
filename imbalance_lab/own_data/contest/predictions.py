"""From a candidate's scores to held-out probabilities and flags, ready to be judged."""

from dataclasses import dataclass

import numpy as np

from imbalance_lab.own_data.contest.nested import NestedFold
from imbalance_lab.own_data.contest.training import OutOfFold
from imbalance_lab.own_data.decision import best_expected, budget_cutoff, fit_curve
from imbalance_lab.own_data.evaluation.figures import TAIL
from imbalance_lab.own_data.evaluation.given_scores import todays_rule
from imbalance_lab.own_data.evaluation.held_out import HeldOut, Scores, cross_fitted
from imbalance_lab.own_data.goal import Goal
from imbalance_lab.own_data.portable.scores import Curve, calibrated
from imbalance_lab.own_data.setup import Setup


@dataclass(frozen=True, eq=False)
class Decision:
    """How a model that was trained on the rows ``train`` turns scores into flags.

    Its curve and its cutoff are both learnt from ``held_back`` scores.
    """

    setup: Setup
    curve: Curve
    held_back: OutOfFold
    train: np.ndarray
    training_scores: np.ndarray

    def cutoff(self, goal: Goal) -> float:
        weights, rows = self.setup.rows.weights, self.held_back.rows
        chances = calibrated(self.held_back.scores, self.curve)
        cutoff = best_expected(goal.of(rows), chances, weights[rows])
        if goal.budget:
            # Pooled folds break up a block of tied rows, and the model itself does not.
            own = calibrated(self.training_scores, self.curve)
            priority = goal.of(self.train).priority(own)
            cutoff = max(cutoff, budget_cutoff(goal, priority, weights[self.train]))
        return cutoff

    def flags(self, goal: Goal, rows: np.ndarray, scores: np.ndarray) -> np.ndarray:
        priority = goal.of(rows).priority(calibrated(scores, self.curve))
        return priority >= self.cutoff(goal)


def learn_decision(
    setup: Setup,
    held_back: OutOfFold,
    train: np.ndarray,
    training_scores: np.ndarray,
    are_probabilities: bool,
) -> Decision:
    y, weights = setup.rows.y[held_back.rows], setup.rows.weights[held_back.rows]
    curve = fit_curve(held_back.scores, y, weights, are_probabilities)
    return Decision(setup, curve, held_back, train, training_scores)


def out_of_fold(folds: list[NestedFold]) -> OutOfFold:
    return OutOfFold([fold.split for fold in folds], [fold.scores for fold in folds])


def cross_fitted_scores(
    folds: list[NestedFold], setup: Setup, are_probabilities: bool
) -> Scores:
    """Each fold's probabilities and flags, by a curve and a cutoff from the other folds.

    The model that is handed over learns its own from all of the folds, in the same way.
    """
    pairs = []
    for fold in folds:
        others = out_of_fold([other for other in folds if other is not fold])
        train, own = fold.split.train, fold.training_scores
        pairs.append(
            (fold, learn_decision(setup, others, train, own, are_probabilities))
        )

    def flags_for(goal: Goal) -> np.ndarray:
        flags = [d.flags(goal, fold.split.test, fold.scores) for fold, d in pairs]
        return np.concatenate(flags)

    chances = [calibrated(fold.scores, decision.curve) for fold, decision in pairs]
    return Scores(np.concatenate(chances), True, lambda goals: [*map(flags_for, goals)])


def quick_scores(found: OutOfFold, setup: Setup, are_probabilities: bool) -> Scores:
    """The same with no curve, which is enough to see whether the scores pay."""
    sample = setup.sample.of(found.rows)
    decide = cross_fitted(found.scores, are_probabilities, sample, setup.seed)
    return Scores(found.scores, False, decide)


def held_out(
    scores: Scores,
    found: OutOfFold,
    setup: Setup,
    n_rivals: int = 1,
    drifts: bool = False,
) -> HeldOut:
    """The best of ``n_rivals`` was partly lucky, so they share the risk of the low end."""
    sample, current = setup.sample.of(found.rows), None
    if name := setup.spec.current:
        column = setup.rows.table[name].iloc[found.rows]
        current = todays_rule(column, setup.rows.labels, sample, setup.seed)
    return HeldOut(
        sample=sample,
        goal=setup.goal,
        scores=scores,
        current=current,
        n_rows=len(setup.rows),
        was_trained=True,
        low_risk=min(TAIL, 2 * TAIL / n_rivals),
        periods=None if setup.splitter.time is None else found.periods,
        drifts=drifts,
    )
