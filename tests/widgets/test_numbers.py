"""What each widget shows, recomputed with scikit-learn."""

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

import imbalance_lab as lab
from tests.widgets.examples import SCORES, Y, make


@pytest.mark.parametrize("threshold", [0, 0.13, 0.5, 1])
def test_ThresholdExplorer(threshold):
    explorer, flagged = (
        make("ThresholdExplorer", threshold=threshold),
        threshold <= SCORES,
    )
    tn, fp, fn, tp = metrics.confusion_matrix(Y, flagged).ravel()
    assert explorer.numbers == approx(
        {"tn": tn, "fp": fp, "fn": fn, "tp": tp}
        | {
            "accuracy": metrics.accuracy_score(Y, flagged),
            "precision": metrics.precision_score(Y, flagged, zero_division=0),
            "recall": metrics.recall_score(Y, flagged),
            "f1": metrics.f1_score(Y, flagged),
        }
    )
    assert f"Hits: {tp} of a possible 100. False alarms: {fp:,}." in explorer.summary


def test_ImbalanceExplorer():
    shown = make("ImbalanceExplorer", prevalence=0.1, separation=1.5).numbers
    train, test = lab.simulate(2000, 0.1, 1.5, 0), lab.simulate(20_000, 0.1, 1.5, 1)
    flagged = LogisticRegression().fit(train.X, train.y).predict(test.X)
    assert shown["baseline"] == approx(0.9)
    assert shown["accuracy"] == approx(metrics.accuracy_score(test.y, flagged))
    assert shown["recall"] == approx(metrics.recall_score(test.y, flagged))


def test_CurveExplorer():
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
