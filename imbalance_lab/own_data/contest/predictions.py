"""From a candidate's scores to held-out probabilities and flags, ready to be judged."""

import numpy as np

from imbalance_lab.own_data.contest.nested import NestedFold
from imbalance_lab.own_data.contest.training import OutOfFold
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


def out_of_fold(folds: list[NestedFold]) -> OutOfFold:
    return OutOfFold([fold.split for fold in folds], [fold.scores for fold in folds])


def calibrated_scores(
    folds: list[NestedFold], setup: Setup, are_probabilities: bool
) -> Scores:
    """Probabilities and flags, each by a curve and a threshold from other rows.

    The model that is handed over learns its own in the same way, from all of the rows.
    """
    found = out_of_fold(folds)
    given = found.scores, are_probabilities, setup.sample.of(found.rows), setup.seed
    decide = cross_fitted(*given, calibrate=True)
    affordable = np.concatenate([_affordable(fold, setup) for fold in folds])
    return Scores(
        cross_calibrated(*given),
        are_probabilities=True,
        decide=lambda goals: [flags & affordable for flags in decide(goals)],
    )


def _affordable(fold: NestedFold, setup: Setup) -> np.ndarray:
    """As in `Model.fit_with`, a model keeps to the budget on its own training rows too."""
    if setup.goal.differs_by_row:
        return np.full(len(fold.scores), True)
    weights = setup.rows.weights[fold.split.train]
    return fold.scores >= budget_cutoff(setup.goal, fold.training_scores, weights)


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
