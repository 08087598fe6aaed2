import numpy as np
import pytest
from pytest import approx
from scipy.stats import norm
from sklearn import metrics

from imbalance_lab import Costs, Sweep, simulate

BY_LOOP = {
    "average_precision": metrics.average_precision_score,
    "roc_auc": metrics.roc_auc_score,
    "f1": lambda y, s, **weights: metrics.f1_score(y, s >= 0.3, **weights),
}


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("metric", BY_LOOP)
@pytest.mark.slow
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


@pytest.mark.parametrize(
    "metric", ["average_precision", "roc_auc", "precision", "recall", "f1"]
)
@pytest.mark.slow
def test_95_percent_intervals_cover_the_truth_with_100_positives(metric):
    """Common scores are N(0, 1) and rare ones N(2, 1), at a prevalence of 5%."""
    cuts = norm.isf((np.arange(100_000) + 0.5) / 100_000, loc=2)
    precisions = 1 / (1 + 19 * norm.sf(cuts) / norm.sf(cuts, loc=2))
    recall, precision = 0.5, precisions[50_000]
    truth = {
        "average_precision": precisions.mean(),
        "roc_auc": norm.cdf(2 / np.sqrt(2)),
        "precision": precision,
        "recall": recall,
        "f1": 2 * precision * recall / (precision + recall),
    }[metric]
    threshold = None if metric in ("average_precision", "roc_auc") else 2

    rng, covered = np.random.default_rng(0), []
    for study in range(600):
        y = rng.random(2000) < 0.05
        sweep = Sweep(y, rng.normal(2 * y))
        low, high = sweep.interval(metric, random_state=study, threshold=threshold)
        covered.append(low <= truth <= high)
    assert 0.91 <= np.mean(covered) <= 0.98


@pytest.mark.parametrize("costs", [None, Costs(false_alarm=1, miss=4, hit=-1)])
def test_a_thresholds_interval_agrees_with_searching_each_resample(costs):
    data, rng = simulate(1500, prevalence=0.1), np.random.default_rng(1)
    y, scores = data.y.to_numpy(), data.true_probability.to_numpy()
    sweeps = [Sweep(y[i], scores[i]) for i in rng.integers(0, 1500, (500, 1500))]
    chosen = np.array(
        [(s.cheapest(costs) if costs else s.best_f1()).threshold for s in sweeps]
    )
    low, high = Sweep(y, scores).threshold_interval(costs, confidence=0.8)
    assert (chosen < low).mean() < 0.14 > (chosen > high).mean()
    assert (chosen <= low).mean() > 0.06 < (chosen >= high).mean()
