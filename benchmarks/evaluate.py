"""evaluate with two scores and every interval, against a loop over scikit-learn."""

import multiprocessing
import time
from typing import Any

import numpy as np
from sklearn.metrics import average_precision_score, roc_auc_score

import imbalance_lab as lab
from benchmarks.measuring import peak_megabytes, seconds
from benchmarks.reviews import COSTS, scored_rows

N_RESAMPLES, N_TIMED = 1000, 10  # The loop's time is that of ten resamples, scaled up.
CALLS: dict[str, dict[str, Any]] = {
    "with costs": {"costs": COSTS},
    "with groups, sampled": {"costs": COSTS, "groups": "who", "prevalence": 0.02},
    "a price for each row": {"costs": lab.Costs(false_alarm=30, miss="amount")},
}


def ours(n_rows: int, call: str) -> tuple[float, float]:
    table = scored_rows(n_rows, 6, np.random.default_rng(0))
    options: dict[str, Any] = CALLS[call] | {"current": "old"}
    lab.evaluate(table[:2000], "y", "new", **options)  # This loads the libraries.
    return seconds(lab.evaluate, table, "y", "new", **options), peak_megabytes()


def the_loop(n_rows: int) -> float:
    rng = np.random.default_rng(0)
    y, new, old = scored_rows(n_rows, 1, rng)[["y", "new", "old"]].to_numpy().T
    start = time.process_time()
    for _ in range(N_TIMED):
        rows = rng.integers(n_rows, size=n_rows)
        for measure in (roc_auc_score, average_precision_score):
            measure(y[rows], new[rows]) - measure(y[rows], old[rows])
    return (time.process_time() - start) * N_RESAMPLES / N_TIMED


def main() -> None:
    fresh = multiprocessing.get_context("forkserver")  # so that each peak is its own
    with fresh.Pool(1, maxtasksperchild=1) as pool:
        loop = pool.apply(the_loop, (1_000_000,))
        print(f"{N_RESAMPLES:,} resamples of a million rows in a loop: {loop:.0f} s")
        for n_rows in (3000, 1_000_000, 10_000_000):
            for call in CALLS if n_rows <= 1_000_000 else ["with costs"]:
                taken, peak = pool.apply(ours, (n_rows, call))
                ratio = (
                    f", {loop / taken:.0f} times faster" if n_rows == 1_000_000 else ""
                )
                print(
                    f"{n_rows:,} rows, {call}: {taken:.2f} s, {peak:.0f} MB{ratio}",
                    flush=True,
                )
