"""From a candidate's scores to held-out probabilities and flags, ready to be judged."""

import numpy as np

from imbalance_lab.own_data.contest.out_of_fold import Attempt, OutOfFold
from imbalance_lab.own_data.decision import budget_cutoff
from imbalance_lab.own_data.evaluation.figures import TAIL
from imbalance_lab.own_data.evaluation.given_scores import todays_rule
from imbalance_lab.own_data.evaluation.held_out import (
    HeldOut,
    Scores,
    cross_calibrated,
    cross_fitted,
)
from imbalance_lab.own_data.setup import Setup


def calibrated_scores(found: OutOfFold, setup: Setup) -> Scores:
    """Probabilities and flags, each by a curve and a threshold from other rows.

    The model that is handed over learns its own in the same way, from all of the rows.
    """
    sample = setup.sample.of(found.rows)
    given = found.scores, found.are_probabilities, sample, setup.seed
    decide = cross_fitted(*given, calibrate=True)
    affordable = np.concatenate([_affordable(each, setup) for each in found.attempts])
    return Scores(
        cross_calibrated(*given),
        are_probabilities=True,
        decide=lambda goals: [flags & affordable for flags in decide(goals)],
    )


def _affordable(attempt: Attempt, setup: Setup) -> np.ndarray:
    """Like the final model, each one keeps to the budget on its own training rows."""
    if setup.goal.differs_by_row:
        return np.full(len(attempt.scores), True)
    weights = setup.rows.weights[attempt.split.train]
    return attempt.scores >= budget_cutoff(setup.goal, attempt.training_scores, weights)


def quick_scores(found: OutOfFold, setup: Setup) -> Scores:
    """The same with no curve, which is enough to see whether the scores pay."""
    sample = setup.sample.of(found.rows)
    decide = cross_fitted(found.scores, found.are_probabilities, sample, setup.seed)
    return Scores(found.scores, False, decide)


def held_out(
    scores: Scores,
    found: OutOfFold,
    setup: Setup,
    n_rivals: int = 1,
    drifts: bool = False,
) -> HeldOut:
    """The best of ``n_rivals`` was partly lucky, so they share the low end's risk."""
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
