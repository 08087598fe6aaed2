"""GroupExplorer: its numbers, worked out afresh, and its words."""

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics

import imbalance_lab as lab
from tests.widgets.examples import (
    GROUPS,
    SCORES,
    Y,
    labels,
    make,
)


def test_its_numbers_are_right():
    explorer = make("GroupExplorer", first=0.2, second=0.02)
    for n, (name, threshold) in enumerate([("east", 0.2), ("west", 0.02)]):
        y, flagged = Y[name == GROUPS], SCORES[name == GROUPS] >= threshold
        right = [
            flagged.mean(),
            metrics.recall_score(y, flagged),
            flagged[y == 0].mean(),
        ]
        right.append(metrics.precision_score(y, flagged))
        assert [pair[n] for pair in explorer.numbers.values()] == approx(right)
        assert labels(explorer)[4 * n : 4 * n + 4] == [f"{r:.0%}" for r in right]
    with pytest.raises(ValueError, match="one of two groups"):
        lab.widgets.GroupExplorer(Y, SCORES, np.arange(2000) % 3)
