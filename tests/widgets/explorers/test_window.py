"""WindowExplorer: its numbers, worked out afresh, and its words."""

import numpy as np
import pandas as pd
from pytest import approx
from sklearn import metrics

import imbalance_lab as lab
from tests.widgets.examples import (
    STORMY,
    WHEN,
    make,
)


def test_its_numbers_are_right():
    series = pd.Series(STORMY, WHEN).astype(float)
    feature = series.rolling("6h").mean().shift(freq="4h").reindex(WHEN).fillna(0)
    shuffled = np.random.default_rng(0).permutation(2000)
    explorer = lab.widgets.WindowExplorer(WHEN[shuffled], STORMY[shuffled])
    explorer.controls["gap"].value = 4
    quality = metrics.average_precision_score(STORMY, feature.round(9))
    assert explorer.numbers["average_precision"] == approx(quality)
    assert (
        f"ends 4 h before each row has an average precision of {quality:.2f}"
        in explorer.summary
    )
    assert "own answer" in make("WindowExplorer", gap=0).summary
