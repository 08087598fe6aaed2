"""AnomalyExplorer: its numbers, worked out afresh, and its words."""

import numpy as np
from pytest import approx
from sklearn import metrics
from sklearn.covariance import EllipticEnvelope

from imbalance_lab.widgets.explorers import plane
from tests.widgets.examples import (
    labels,
    make,
)


def test_its_numbers_are_right():
    shown = make("AnomalyExplorer", distance=1.5, labels=2, detector="EllipticEnvelope")
    shift, truth = 1.5 / np.sqrt(2), [0] * 1900 + [1] * 100
    new = np.r_[shown.new_common, shown.new_scatter + shift]
    normality = EllipticEnvelope(random_state=0).fit(shown.common).score_samples(new)
    rows = np.r_[shown.common, shown.scatter[:2] + shift]
    scores = plane.curved_model().fit(rows, [0] * 500 + [1] * 2).predict_proba(new)
    assert shown.numbers["detector"] == approx(metrics.roc_auc_score(truth, -normality))
    assert shown.numbers["classifier"] == approx(
        metrics.roc_auc_score(truth, scores[:, 1])
    )


def test_its_labels_and_sentence_say_what_it_shows():
    inside, outside = (make("AnomalyExplorer", distance=d) for d in (0, 4))
    detector, classifier = labels(inside)[-2:]
    assert float(detector) < 0.5 < float(classifier)
    assert (
        f"AUC of {classifier}, and the detector {detector}. That is below"
        in inside.summary
    )
    assert "below chance" not in outside.summary
