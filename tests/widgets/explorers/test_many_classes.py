"""SeverityExplorer: its numbers, worked out afresh, and its words."""

import numpy as np
from pytest import approx
from sklearn import metrics

from tests.widgets.examples import (
    CHANCES,
    GRADES,
    labels,
    make,
)


def test_its_numbers_are_right():
    shown = make("SeverityExplorer", too_low=3).numbers
    # With these costs the cheapest answer is the distribution's 3/4 quantile.
    decision = (CHANCES.cumsum(axis=1) >= 0.75).argmax(axis=1)
    assert (shown["confusion"] == metrics.confusion_matrix(GRADES, decision)).all()
    assert shown["cost"] == approx(
        4 * metrics.mean_pinball_loss(GRADES, decision, alpha=0.75)
    )


def test_its_labels_and_sentence_say_what_it_shows():
    explorer = make("SeverityExplorer", too_low=3)
    decision = (CHANCES.cumsum(axis=1) >= 0.75).argmax(axis=1)
    low, high = np.mean(decision < GRADES), np.mean(decision > GRADES)
    assert (
        f"{low:.0%} of the rows are rated too low, and {high:.0%} too high"
        in explorer.summary
    )
    assert labels(explorer)[:8] == [*"0123", *"3012"]
