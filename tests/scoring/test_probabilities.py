import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.special import expit, logit
from scipy.stats import ttest_rel
from sklearn.calibration import calibration_curve

import imbalance_lab as lab
from imbalance_lab.scoring.probabilities import reliability

DATA = lab.simulate(200_000, prevalence=0.1)
shares = st.floats(0.001, 0.999)


@given(st.floats(0, 1), shares, shares)
def test_a_correction_can_be_undone(p, a, b):
    there = lab.correct_prior([p], trained_at=a, actual=b)
    assert lab.correct_prior(there, trained_at=b, actual=a)[0] == approx(p, abs=1e-6)


def test_corrected_truth_is_the_truth_at_the_new_prevalence():
    corrected = lab.correct_prior(DATA.true_probability, trained_at=0.1, actual=0.3)
    expected = expit(logit(0.3) + DATA.X.sum(axis=1) * np.sqrt(2) - 2)
    assert np.allclose(corrected, expected)


@pytest.mark.parametrize("prevalence", [0.005, 0.1, 0.7])
def test_a_new_prevalence_is_found_and_is_where_repeating_ends(prevalence):
    new = lab.simulate(50_000, prevalence)
    scores = lab.correct_prior(new.true_probability, trained_at=prevalence, actual=0.2)
    guess = 0.2
    for _ in range(150):
        guess = lab.correct_prior(scores, trained_at=0.2, actual=guess).mean()
    estimate = lab.estimate_prevalence(scores, trained_at=0.2)
    assert estimate == approx(guess, rel=1e-3)
    assert estimate == approx(prevalence, abs=0.01)


@pytest.mark.parametrize(
    ("scores", "expected"),
    [([0.01, 0.02], 0), ([0.8, 0.9], 1), ([0.2, 0.2], 0.2), ([0, 0, 0, 1], 0.25)],
)
def test_prevalence_at_the_edges(scores, expected):
    assert lab.estimate_prevalence(scores, trained_at=0.2) == approx(expected)


def test_calibration_finds_a_known_shift_and_stretch():
    log_odds = logit(DATA.true_probability)
    shifted = lab.calibration(DATA.y, expit(log_odds + 1.5))
    assert (shifted.intercept, shifted.slope) == approx((-1.5, 1), abs=0.03)
    assert lab.calibration(DATA.y, expit(2 * log_odds)).slope == approx(0.5, abs=0.02)
    assert np.isnan(lab.calibration([0, 1], [0.3, 0.3]).slope)


def test_with_no_shared_rows_the_corrected_test_is_the_usual_one():
    a, b = np.random.default_rng(0).random((2, 12))
    ours, usual = lab.paired_test(a, b, test_share=1e-12), ttest_rel(a, b)
    assert (ours.t, ours.p_value) == approx((usual.statistic, usual.pvalue))
    assert (ours.low, ours.high) == approx(tuple(usual.confidence_interval()))
    assert lab.paired_test(a, a, test_share=0.2).p_value == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lab.correct_prior([1.5], trained_at=0.5, actual=0.1), "predict_proba"),
        (lambda: lab.correct_prior([0.5], trained_at=0.5, actual=2), "Write 2% as"),
        (lambda: lab.estimate_prevalence([[0.5, 0.5]], trained_at=0.5), "2 columns"),
        (lambda: lab.paired_test([1, 2], [1], test_share=0.2), "the same cv"),
        (lambda: lab.paired_test([1, 2], [1, np.nan], test_share=0.2), "missing"),
        (lambda: lab.paired_test([1, 2], [1, 3], test_share=5), "0.2 for five folds"),
    ],
)
def test_bad_input_names_the_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_one_probability_is_corrected_to_one_number():
    moved = lab.correct_prior(0.9, trained_at=0.5, actual=0.1)
    assert isinstance(moved, float)
    assert moved == pytest.approx(0.5)
    with pytest.raises(ValueError, match=r"^probabilities has 2 columns"):
        lab.correct_prior([[0.1, 0.9]], trained_at=0.5, actual=0.1)


def test_reliability_is_scikit_learns_curve_less_its_thin_bands():
    data = lab.simulate(3000, prevalence=0.1)
    y, p = data.y.to_numpy(), data.true_probability.to_numpy() ** 0.5
    bands, (real, given) = (10 * p).astype(int), calibration_curve(y, p, n_bins=10)
    assert np.allclose(reliability(y, p, bands), (given, real))
    thick = np.bincount(bands) >= 100
    assert 0 < thick.sum() < 10
    assert np.allclose(reliability(y, p, bands, 100), (given[thick], real[thick]))
