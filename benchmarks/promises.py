"""Hold what compare promises against what its model gets on fresh rows."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

import imbalance_lab as lab
from benchmarks.known_tables import KINDS

N_FRESH = 30_000
QUICK: dict[str, Any] = {"remedies": [], "repeats": 1}
# How many tables of each kind, and what is changed from the default call.
ROUNDS = {"Two plain models": (200, QUICK), "The default call": (30, {})}


def one_run(kind: str, seed: int, **options: Any) -> dict[str, Any]:
    """One table's promises, each beside what came true."""
    rng, made = np.random.default_rng(seed), KINDS[kind]
    table, fresh = made.draw(rng, made.n_rows, False), made.draw(rng, N_FRESH, True)
    options |= made.options | {"random_state": seed, "progress": False}
    study = lab.compare(table, "y", **options)
    with warnings.catch_warnings(record=True, action="always") as warned:
        sweep = lab.Sweep(fresh["y"], study.model.predict_proba(fresh)[:, 1])
    point, found = sweep.at(study.model.threshold), study.estimate
    row: dict[str, Any] = {"positives": study.n_positive}
    for metric, (low, high) in found.intervals.items():
        got = getattr(point if hasattr(point, metric) else sweep, metric)
        row[f"covers {metric}"] = low <= got <= high
        row[f"error {metric}"] = getattr(found, metric) - got
        row[f"width {metric}"] = high - low
    row |= {"promised flags": found.flagged, "flags": point.flagged / N_FRESH}
    row |= {role: role in study.roles["role"].values for role in ("group", "time")}
    return row | {"cautioned": bool(study.cautions), "warned": bool(warned)}


def summarise(runs: pd.DataFrame) -> pd.Series:
    """Means, and each mean width as a multiple of the fixed one that covers 95%."""
    widths = runs.filter(like="width ").mean()
    needed = 2 * runs.filter(like="error ").abs().quantile(0.95).to_numpy()
    ratios = (widths / needed).rename(lambda name: name.replace("width", "ratio"))
    return pd.concat([runs.mean(), ratios, runs[["flags"]].max().add_prefix("most ")])


def main() -> None:
    for title, (n_runs, options) in ROUNDS.items():
        print(f"{title}, seeds 0 to {n_runs - 1}")
        for kind in KINDS:
            jobs = (delayed(one_run)(kind, seed, **options) for seed in range(n_runs))
            found = summarise(pd.DataFrame(Parallel(-1)(jobs)))
            print(kind, found.astype(float).round(3).to_dict(), flush=True)
