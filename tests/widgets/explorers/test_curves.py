"""CurveExplorer: its numbers, worked out afresh, and its words."""

import numpy as np
from pytest import approx
from sklearn import metrics

from tests.widgets.examples import (
    SCORES,
    Y,
    labels,
    make,
)


def test_its_numbers_are_right():
    shown = make("CurveExplorer", prevalence=0.5, recall=0.8).numbers
    rows = np.repeat(np.arange(len(Y)), np.where(Y, 19, 1))  # 1,900 of each class
    y, scores = Y[rows], SCORES[rows]
    flagged = scores >= shown["threshold"]
    assert shown["roc_auc"] == approx(metrics.roc_auc_score(y, scores))
    assert shown["average_precision"] == approx(
        metrics.average_precision_score(y, scores)
    )
    assert shown["precision"] == approx(metrics.precision_score(y, flagged))
    assert metrics.recall_score(y, flagged) == approx(0.8)


def test_its_labels_and_sentence_say_what_it_shows():
    explorer = make("CurveExplorer", prevalence=0.01, recall=0.5)
    alarms = 1 / explorer.numbers["precision"] - 1
    assert (
        f"of 1.0%, that is {alarms:.1f} false alarms for each hit" in explorer.summary
    )
    assert labels(explorer) == [
        f"ROC curve: AUC {metrics.roc_auc_score(Y, SCORES):.3f}",
        f"PR: average precision {explorer.numbers['average_precision']:.3f}",
    ]
