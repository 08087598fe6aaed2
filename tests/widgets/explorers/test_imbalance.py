"""ImbalanceExplorer: its numbers, worked out afresh, and its words."""

from pytest import approx
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

import imbalance_lab as lab
from tests.widgets.examples import (
    labels,
    make,
)


def test_its_numbers_are_right():
    shown = make("ImbalanceExplorer", prevalence=0.1, separation=1.5).numbers
    train, test = lab.simulate(2000, 0.1, 1.5, 0), lab.simulate(20_000, 0.1, 1.5, 1)
    flagged = LogisticRegression().fit(train.X, train.y).predict(test.X)
    assert shown["baseline"] == approx(0.9)
    assert shown["accuracy"] == approx(metrics.accuracy_score(test.y, flagged))
    assert shown["recall"] == approx(metrics.recall_score(test.y, flagged))


def test_its_labels_and_sentence_say_what_it_shows():
    explorer = make("ImbalanceExplorer", prevalence=0.01)
    _, accuracy, recall = (f"{value:.1%}" for value in explorer.numbers.values())
    assert labels(explorer) == [
        "2,000 training rows, 20 rare",
        "99.0%",
        accuracy,
        recall,
    ]
    assert (
        f"right about {accuracy} of the new rows, and it finds {recall}"
        in explorer.summary
    )
