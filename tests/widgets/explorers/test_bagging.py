"""BaggingExplorer: its numbers, worked out afresh, and its words."""

import numpy as np
from pytest import approx
from sklearn import metrics
from sklearn.tree import DecisionTreeClassifier

import imbalance_lab as lab
from tests.widgets.examples import (
    make,
)


def test_its_numbers_are_right():
    explorer = make("BaggingExplorer", bags=6)
    data, new = lab.toy(), lab.toy(n_rows=3000, random_state=1)
    votes = []
    for bag in explorer.bags["balanced"][:6]:
        assert data.y[bag].mean() == 0.5
        tree = DecisionTreeClassifier(random_state=0).fit(data.X.iloc[bag], data.y[bag])
        votes.append(tree.predict(new.X))
    share = np.mean(votes, axis=0)
    assert explorer.numbers == approx(
        {
            "average_precision": metrics.average_precision_score(new.y, share),
            "recall": metrics.recall_score(new.y, share > 0.5),
        }
    )


def test_it_has_a_key_for_its_crosses_and_a_tie_is_no_majority():
    one, two = (make("BaggingExplorer", bags=n, kind="plain") for n in (1, 2))
    assert two.numbers["recall"] < one.numbers["recall"]  # Both trees must agree.
    assert f"majority vote has a recall of {two.numbers['recall']:.2f}" in two.summary
    assert "not in this bag" in [
        text.get_text() for text in two._figure.legends[0].texts
    ]
