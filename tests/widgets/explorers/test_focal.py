"""FocalExplorer: its numbers, worked out afresh, and its words."""

import numpy as np
from pytest import approx
from sklearn import metrics

import imbalance_lab as lab
from tests.widgets.examples import (
    SCORES,
    Y,
    labels,
    make,
)


def test_its_numbers_are_right():
    plain = make("FocalExplorer", weight=10).numbers
    rare = metrics.log_loss(Y, SCORES, sample_weight=10 * Y, normalize=False)
    total = metrics.log_loss(Y, SCORES, sample_weight=1 + 9 * Y, normalize=False)
    assert plain["easy rare"] + plain["hard rare"] == approx(rare / total)
    explorer = lab.widgets.FocalExplorer([0, 1], [0.05, 0.5])
    explorer.controls["gamma"].value = 2
    easy, hard = -(0.05**2) * np.log(0.95), -(0.5**2) * np.log(0.5)
    assert explorer.numbers["easy common"] == approx(easy / (easy + hard))
    assert labels(explorer) == ["0%", "0%", "0%", "100%"]
