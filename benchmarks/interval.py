"""Sweep.interval against a loop over scikit-learn's metric."""

import time

import numpy as np
from sklearn.metrics import average_precision_score

import imbalance_lab as lab


def main() -> None:
    data = lab.simulate(100_000, prevalence=0.01)
    y, scores = data.y.to_numpy(), np.asarray(data.true_probability)

    times = []
    for _ in range(5):
        start = time.process_time()
        ours = lab.Sweep(y, scores).interval("average_precision", n_resamples=1000)
        times.append(time.process_time() - start)
    fast = float(np.median(times))

    rng, start = np.random.default_rng(0), time.process_time()
    resamples = (rng.integers(0, len(y), len(y)) for _ in range(1000))
    values = [average_precision_score(y[rows], scores[rows]) for rows in resamples]
    slow = time.process_time() - start

    print(f"loop   {slow:6.2f} s  {np.quantile(values, [0.025, 0.975]).round(3)}")
    print(f"Sweep  {fast:6.2f} s  {np.round(ours, 3)}  {slow / fast:.0f} times faster")
