"""GateExplorer: its numbers, worked out afresh, and its words."""

import numpy as np
from pytest import approx
from sklearn import metrics

import imbalance_lab as lab
from tests.widgets.examples import (
    COUNTS,
    labels,
    make,
)


def test_its_numbers_are_right():
    shown = make("GateExplorer", budget=0.12).numbers
    n = (COUNTS + 1).ravel()
    truth, through = np.repeat([0, 1] * 4, n), np.repeat([0, 0, 1, 1, 0, 0, 1, 1], n)
    assert shown == approx(
        {"rows_kept": through.mean(), "recall": metrics.recall_score(truth, through)}
    )


def test_its_labels_and_sentence_say_what_it_shows():
    explorer = lab.widgets.GateExplorer([[890, 2], [10, 98]], [[800, 10], [100, 90]])
    explorer.controls["budget"].value = 0.03
    assert labels(explorer) == ["19%", "90%"]
    assert (
        "drops 1 of 2 clusters. The model sees 19% of the new rows" in explorer.summary
    )
    assert explorer.widget.plan["controls"][0]["options"][3] == "3%"
