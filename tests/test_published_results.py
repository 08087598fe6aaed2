"""Figures from papers and well-known examples that the lessons lean on."""

import numpy as np
import pytest
from imblearn.over_sampling import SMOTE
from imblearn.under_sampling import RandomUnderSampler
from pytest import approx
from sklearn import metrics
from sklearn.datasets import make_classification, make_moons
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import (
    RepeatedStratifiedKFold,
    cross_val_score,
    train_test_split,
)
from sklearn.svm import SVC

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


@pytest.mark.slow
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


def test_scikit_learns_example_of_the_corrected_t_test():
    X, y = make_moons(noise=0.352, random_state=1, n_samples=100)
    cv = RepeatedStratifiedKFold(n_splits=10, n_repeats=10, random_state=0)
    rbf, linear = (
        cross_val_score(SVC(kernel=k), X, y, cv=cv, scoring="roc_auc")
        for k in ("rbf", "linear")
    )
    result = lab.paired_test(rbf, linear, test_share=0.1)
    assert (result.t, result.p_greater) == approx((0.750, 0.227), abs=0.001)


@pytest.mark.parametrize("sampler", [SMOTE, RandomUnderSampler])
@pytest.mark.parametrize(
    ("prevalence", "intercept"), [(0.3, -0.85), (0.1, -2.2), (0.01, -4.6)]
)
def test_van_den_goorbergh_balancing_shifts_the_intercept(
    sampler, prevalence, intercept
):
    old, new = (lab.simulate(100_000, prevalence, 1, seed) for seed in (0, 1))
    rows = sampler(random_state=0).fit_resample(old.X, old.y)
    plain, balanced = (
        LogisticRegression().fit(*r).predict_proba(new.X)[:, 1]
        for r in [(old.X, old.y), rows]
    )
    assert lab.calibration(new.y, balanced).intercept == approx(intercept, abs=0.1)
    assert lab.Sweep(new.y, balanced).roc_auc == approx(
        lab.Sweep(new.y, plain).roc_auc, abs=0.003
    )
