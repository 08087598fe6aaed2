"""Is an almost perfect score too good to be true?

A leak can be spread over several columns, so that none gives the answer away alone.
Some problems are honestly this easy, but a leak is the commoner cause.
"""

import warnings

import numpy as np
import pandas as pd
from sklearn.inspection import permutation_importance
from sklearn.pipeline import Pipeline

from imbalance_lab.own_data.evaluation.estimate import Estimate
from imbalance_lab.own_data.portable.scores import score
from imbalance_lab.own_data.questions import Answer, Question, Topic, listed, quoted
from imbalance_lab.own_data.setup import Setup
from imbalance_lab.scoring.sweep import Sweep

# The best honest table that we ship, apart from the shuttle's, stays below both.
PERFECT_ROC_AUC, PERFECT_PRECISION_AND_RECALL = 0.999, 0.98
ROWS_OF_EACH_CLASS = 300  # are enough to see which columns a model leans on
MOST_NAMED = 3


def near_perfect(
    found: Estimate, pipeline: Pipeline, setup: Setup, asked: list[Question]
) -> Question | None:
    if any(question.voids_figures for question in asked):
        return None
    worse = min(found.precision, found.recall)
    if found.roc_auc < PERFECT_ROC_AUC and worse < PERFECT_PRECISION_AND_RECALL:
        return None
    names = _leans_on(pipeline, setup)
    if names[0] in setup.spec.keep:
        return None
    answers = [
        Answer("Yes, all are known in time", {"keep": [*setup.spec.keep, *names]}),
        Answer(
            f"No, {quoted(names[0])} is known only afterwards",
            {"drop": [*(setup.spec.drop or ()), names[0]]},
        ),
    ]
    return Question(
        Topic.NEAR_PERFECT,
        "Is every column known when you decide?",
        "The score is almost perfect, which more often means a leak than a discovery. "
        f"The model leans most on {listed(names)}.",
        names,
        answers,
        assumed=None,
        voids_figures=True,
    )


def _leans_on(pipeline: Pipeline, setup: Setup) -> list[str]:
    """The columns of the highest permutation importance."""
    y = pd.Series(setup.rows.y).sample(frac=1, random_state=setup.seed)
    y = y.groupby(y).head(ROWS_OF_EACH_CLASS)
    X = setup.rows.table.loc[y.index, list(pipeline[0].formats)]

    def roc_auc(trained: Pipeline, X: pd.DataFrame, y: np.ndarray) -> float:
        return Sweep(y, score(trained, X)).roc_auc

    with warnings.catch_warnings(action="ignore"):
        found = permutation_importance(
            pipeline, X, y, scoring=roc_auc, n_repeats=1, random_state=setup.seed
        )
    losses = pd.Series(found.importances_mean, X.columns).nlargest(MOST_NAMED)
    return losses.index[: max(1, (losses > 0).sum())].tolist()
