import numpy as np
import pytest
from pytest import approx
from sklearn import metrics

from imbalance_lab import Sweep, simulate

BY_LOOP = {
    "average_precision": metrics.average_precision_score,
    "roc_auc": metrics.roc_auc_score,
    "f1": lambda y, s, **weights: metrics.f1_score(y, s >= 0.3, **weights),
}


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("metric", BY_LOOP)
def test_the_bootstrap_agrees_with_a_loop_over_scikit_learn(metric, weighted):
    data, rng = simulate(600, prevalence=0.15), np.random.default_rng(1)
    y, scores = data.y.to_numpy(), data.true_probability.round(2).to_numpy()
    w = rng.integers(1, 4, 600) if weighted else np.ones(600)
    resamples = rng.integers(0, 600, (800, 600))
    values = [BY_LOOP[metric](y[i], scores[i], sample_weight=w[i]) for i in resamples]

    sweep = Sweep(y, scores, sample_weight=w if weighted else None)
    got = sweep.interval(metric, 4000, threshold=0.3 if metric == "f1" else None)
    # From 800 resamples, each end has an error of about a tenth of their spread.
    assert got == approx(np.quantile(values, [0.025, 0.975]), abs=0.35 * np.std(values))


def test_wilsons_interval_matches_a_worked_value():
    sweep = Sweep([1] * 10 + [0] * 5, [1] * 8 + [0] * 7)
    assert sweep.interval("recall", threshold=0.5) == approx((0.490, 0.943), abs=1e-3)
    assert sweep.interval("precision", threshold=0.5) == approx((0.676, 1), abs=1e-3)
    assert sweep.interval("precision", threshold=2) == (0, 1)


def test_a_seed_gives_the_same_interval():
    data = simulate(2000)
    sweep = Sweep(data.y, data.true_probability)
    first, again, other = (sweep.interval("roc_auc", random_state=s) for s in (3, 3, 4))
    assert first == again != other
