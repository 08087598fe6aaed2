"""ThresholdExplorer: its numbers, worked out afresh, and its words."""

import pytest
from pytest import approx
from sklearn import metrics

from tests.widgets.examples import (
    SCORES,
    Y,
    labels,
    make,
)


@pytest.mark.parametrize("threshold", [0, 0.13, 0.5, 1])
def test_its_numbers_are_right(threshold):
    explorer = make("ThresholdExplorer", threshold=threshold)
    flagged = threshold <= SCORES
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


def test_its_labels_and_sentence_say_what_it_shows():
    flagged = SCORES >= 0.2
    tn, fp, fn, tp = metrics.confusion_matrix(Y, flagged).ravel()
    explorer = make("ThresholdExplorer", threshold=0.2)
    bars = [(tp + tn) / 2000, tp / (tp + fp), tp / 100, metrics.f1_score(Y, flagged)]
    counts = [f"{n:,}" for n in (tn, fp, fn, tp)]
    assert labels(explorer) == counts + [f"{value:.2f}" for value in bars]
    names = [text.get_text() for text in explorer.bars.get_yticklabels()]
    assert names == ["Accuracy", "Precision", "Recall", "F1"]
    assert "undefined" in labels(make("ThresholdExplorer", threshold=1))
