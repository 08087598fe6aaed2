"""Figures from papers and well-known examples that the lessons lean on."""

import numpy as np
import pytest
from imblearn.over_sampling import SMOTE
from pytest import approx
from sklearn import metrics
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import train_test_split

import imbalance_lab as lab


def test_the_95_5_forest():
    X, y = make_classification(
        5000, n_features=10, weights=[0.95, 0.05], random_state=42
    )
    X_train, X_test, y_train, y_test = train_test_split(
        X, y, test_size=0.3, random_state=42
    )
    forest = RandomForestClassifier(random_state=42).fit(X_train, y_train)
    point = lab.Sweep(y_test, forest.predict(X_test)).at(1)
    assert np.bincount(y_test).tolist() == [1398, 102]
    figures = (point.precision, point.recall, point.f1, point.accuracy)
    assert figures == approx((0.84, 0.50, 0.63, 0.96), abs=0.005)


def test_vandewiele_smote_before_the_split_finds_signal_in_noise():
    rng = np.random.default_rng(0)
    X, y = rng.random((10_000, 5)), rng.random(10_000) < 0.1
    smote, forest = SMOTE(random_state=0), RandomForestClassifier(random_state=0)

    def auc(X_train, X_test, y_train, y_test):
        forest.fit(*smote.fit_resample(X_train, y_train))
        return lab.Sweep(y_test, forest.predict_proba(X_test)[:, 1]).roc_auc

    honest = auc(*train_test_split(X, y, random_state=0))
    leaky = auc(*train_test_split(*smote.fit_resample(X, y), random_state=0))
    assert honest == approx(0.49, abs=0.05)  # 250 positives give an error of 0.02.
    assert leaky == approx(0.955, abs=0.02)


def test_davis_and_goadrich_a_straight_line_overstates_the_area():
    y, scores = np.arange(433 + 56_164) < 433, np.arange(433 + 56_164) < 9
    precision, recall, _ = metrics.precision_recall_curve(y, scores)
    assert lab.Sweep(y, scores).average_precision == approx(0.03, abs=0.005)
    assert metrics.auc(recall, precision) == approx(0.50, abs=0.02)


@pytest.mark.parametrize(("prevalence", "separation"), [(0.02, 2), (0.1, 1), (0.05, 3)])
def test_lipton_the_best_threshold_is_half_the_best_f1(prevalence, separation):
    data = lab.simulate(1_000_000, prevalence, separation)
    best = lab.Sweep(data.y, data.true_probability).best_f1()
    assert best.threshold == approx(best.f1 / 2, abs=0.03)
