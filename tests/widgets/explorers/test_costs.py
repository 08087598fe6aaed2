"""CostExplorer: its numbers, worked out afresh, and its words."""

import numpy as np
from sklearn import metrics

from tests.widgets.examples import (
    SCORES,
    Y,
    cost,
    labels,
    make,
)


def test_its_numbers_are_right():
    shown = make("CostExplorer", miss=50, budget=0.05).numbers
    _, fp, fn, tp, _ = metrics.confusion_matrix_at_thresholds(Y, SCORES)
    assert shown == {
        "threshold 0.5": cost(Y, SCORES >= 0.5, 50),
        "the formula": cost(Y, SCORES >= 1 / 51, 50),
        "cheapest": (fp + 50 * fn).min(),
        "cheapest in budget": (fp + 50 * fn)[tp + fp <= 100].min(),
    }


def test_it_shows_the_threshold_for_the_budget():
    explorer, cut = make("CostExplorer", miss=20, budget=0.05), np.sort(SCORES)[-100]
    limit = f"A budget of 5% flags from {cut:.3f}"
    assert limit in labels(explorer)
    assert f"{limit} and finds {Y[cut <= SCORES].sum()}%." in explorer.summary
    assert "too small" in explorer.summary
    assert "large enough" in make("CostExplorer", miss=20, budget=0.5).summary
    assert f"{explorer.numbers['the formula']:,}\nfrom 0.048" in labels(explorer)
