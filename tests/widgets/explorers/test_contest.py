"""ContestExplorer: its numbers, worked out afresh, and its words."""

import numpy as np
from pytest import approx
from scipy.stats import ttest_rel

import imbalance_lab as lab
from tests.widgets.examples import (
    labels,
    make,
)


def test_its_numbers_are_right():
    shown = make(
        "ContestExplorer", table="wine", model="forest", metric="ROC AUC"
    ).numbers
    folds = lab.stored_contest().query("table == 'wine' and model == 'forest'")
    plain, smote = (folds["roc_auc"][folds["remedy"] == r] for r in ("plain", "SMOTE"))
    assert shown["SMOTE"].mean == approx(smote.mean() - plain.mean())
    assert shown["SMOTE"].t == approx(
        ttest_rel(smote, plain).statistic / np.sqrt(1 + 15 / 4)
    )


def test_its_sentence_calls_a_higher_f1_better_and_a_higher_brier_worse():
    f1, brier = (
        make("ContestExplorer", metric=m) for m in ("F1 at 0.5", "Brier score")
    )
    for explorer in (f1, brier):
        assert all(difference.low > 0 for difference in explorer.numbers.values())
    assert f1.summary.endswith("better 7, unclear 0, worse 0.")
    assert brier.summary.endswith("better 0, unclear 0, worse 7.")


def test_its_labels_and_sentence_say_what_it_shows():
    explorer = make("ContestExplorer", table="wine", model="forest", metric="ROC AUC")
    folds = lab.stored_contest().query("table == 'wine' and model == 'forest'")
    means = folds.groupby("remedy")["roc_auc"].mean()
    names = [text.get_text() for text in explorer.bars.get_yticklabels()]
    assert labels(explorer)[-8:] == [f"{means[name]:.3f}" for name in names]
