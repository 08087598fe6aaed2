"""CalibrationExplorer: its numbers, worked out afresh, and its words."""

import numpy as np
import pytest
from imblearn.over_sampling import SMOTE
from pytest import approx
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

import imbalance_lab as lab
from tests.widgets.examples import (
    cost,
    labels,
    make,
)


@pytest.mark.parametrize("corrected", [False, True])
def test_its_numbers_are_right(corrected):
    shown = make("CalibrationExplorer", corrected=corrected).numbers
    data, new = lab.simulate(6000, 0.05), lab.simulate(40_000, 0.05, random_state=1)
    model = LogisticRegression().fit(
        *SMOTE(random_state=0).fit_resample(data.X, data.y)
    )
    model.intercept_ += corrected * np.log(1 / 19)
    scores = model.predict_proba(new.X)[:, 1]
    assert shown["mean_score"] == approx(scores.mean())
    assert shown["roc_auc"] == approx(metrics.roc_auc_score(new.y, scores))
    assert shown["cost"] == cost(new.y, scores >= 1 / 6, 5)


def test_its_labels_and_sentence_say_what_it_shows():
    explorer = make("CalibrationExplorer", ratio=0.5)
    heading, nobody, plain, resampled = labels(explorer)
    assert (heading, nobody) == ("Reliability, trained at 33% rare", "10,000")
    assert resampled == f"{explorer.numbers['cost']:,}" != plain
    assert (
        f"average {explorer.numbers['mean_score']:.1%}, and 5% of" in explorer.summary
    )
