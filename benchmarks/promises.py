"""Hold what compare promises against what its model gets on fresh rows.

Each table is studied twice: with no question answered, and with all of them answered.
Finished runs are kept in _build/promises/, so a stopped benchmark goes on where it was.
Delete that folder after a change to compare.
"""

import warnings
from pathlib import Path
from typing import Any

import pandas as pd
from joblib import Memory, Parallel, delayed

import imbalance_lab as lab
from benchmarks.known_tables import HONEST, KINDS, TROUBLED

N_RUNS, N_FRESH = 25, 30_000
PLAIN_MODELS: dict[str, Any] = {"remedies": [], "repeats": 1}
ALL_NO: dict[str, Any] = {"groups": False, "time": False, "prevalence": False}
METRICS = ["roc_auc", "average_precision", "precision", "recall", "f1"]
CACHE = Path(__file__).parents[1] / "_build" / "promises"


def promised_and_got(study: lab.Study, fresh: pd.DataFrame) -> dict[str, Any]:
    with warnings.catch_warnings(action="ignore"):  # Some fresh rows look broken.
        chances = study.model.predict_proba(fresh)[:, 1]
        flags = study.model.predict(fresh)
    sweep, point = lab.Sweep(fresh["y"], chances), lab.Sweep(fresh["y"], flags).at(1)
    row: dict[str, Any] = {
        "asked": any(question.code != "prices" for question in study.questions),
        "called useless": study.worth_using is False,
        "called useful": study.worth_using is True,
        "drifts": study.estimate.drifts,
        "positives": study.n_positive,
    }
    for metric, (low, high) in study.estimate.intervals.items():
        got = getattr(point if hasattr(point, metric) else sweep, metric)
        row[f"got {metric}"], row[f"below {metric}"] = got, got < low
        row[f"held {metric}"], row[f"width {metric}"] = low <= got <= high, high - low
        row[f"error {metric}"] = getattr(study.estimate, metric) - got
    others = vars(lab.calibration(fresh["y"], chances)) | {
        "specificity": point.specificity,
        "negative predictive value": point.tn / max(point.tn + point.fn, 1),
        "Brier score": ((chances - fresh["y"]) ** 2).mean(),
    }
    assert study.calibration
    ends = pd.concat([study.calibration.to_frame(), study.diagnostics])
    if not study.estimate.drifts:  # Under drift these have no interval.
        for name, got in others.items():
            row[f"held {name}"] = ends["low"][name] <= got <= ends["high"][name]
    return row


def one_run(kind: str, seed: int, answered: bool, **options: Any) -> dict[str, Any]:
    made = KINDS[kind]
    table, fresh = made.draw(seed, N_FRESH)
    answers = ALL_NO | (made.answers or {}) if answered else {}
    options |= answers | made.given | {"random_state": seed, "progress": False}
    found = promised_and_got(lab.compare(table, "y", **options), fresh)
    return {"kind": kind, "seed": seed, "answered": answered} | found


def all_runs(
    seeds: range, options: dict[str, Any], ways: tuple[bool, ...] = (False, True)
) -> pd.DataFrame:
    """``ways`` says whether to study each table unanswered, answered or both."""
    run = Memory(CACHE, verbose=0).cache(one_run)
    jobs = [
        delayed(run)(kind, seed, answered, **options)
        for seed in seeds
        for kind in KINDS
        for answered in ways
        if not answered or KINDS[kind].answers is not None
    ]
    return pd.DataFrame(Parallel(-1, verbose=1)(jobs))


def answered_table(runs: pd.DataFrame) -> pd.DataFrame:
    """How often each interval held, and its width over the least that would do."""
    by_kind = runs[runs["answered"]].groupby("kind", sort=False)
    held = [name for name in runs if name.startswith("held")]
    table = 100 * by_kind[["drifts", *held]].mean().astype(float)
    widths = by_kind[[f"width {metric}" for metric in METRICS]].mean()
    errors = by_kind[[f"error {metric}" for metric in METRICS]]
    needed = 2 * errors.agg(lambda error: error.abs().quantile(0.95))
    table["width"] = (widths / needed.to_numpy()).median(axis=1)
    table.insert(0, "positives", by_kind["positives"].mean())
    return table


def unanswered_table(runs: pd.DataFrame) -> pd.DataFrame:
    """Both kinds of error: too good with no question, and needlessly bad."""
    told = runs[runs["answered"]].set_index(["kind", "seed"])
    runs = runs[~runs["answered"]].set_index(["kind", "seed"])
    too_good = runs["below roc_auc"] | runs["below average_precision"]
    shares = runs[["asked", "called useless", "called useful"]].assign(
        **{"too good, unasked": too_good & ~runs["asked"]}
    )
    table = 100 * shares.groupby("kind", sort=False).mean()
    figures = {
        "promised": runs["got roc_auc"] + runs["error roc_auc"],
        "got": runs["got roc_auc"],
        "got if told": told["got roc_auc"],
    }
    table = table.join(pd.DataFrame(figures).groupby("kind").mean())
    is_worse = (told["got roc_auc"] - runs["got roc_auc"]).dropna() > 0.03
    table["over .03 worse"] = 100 * is_worse.groupby("kind").mean()
    return table


def show(runs: pd.DataFrame) -> None:
    unanswered = unanswered_table(runs).round(3)
    for title, table in {
        "Answered": answered_table(runs).round(1),
        "Unanswered, honest": unanswered.filter(HONEST, axis=0),
        "Unanswered, troubled": unanswered.filter(TROUBLED, axis=0),
    }.items():
        print(f"\n{title}\n{table.to_string()}", flush=True)


def main() -> None:
    print(f"The two plain models, seeds 0 to {N_RUNS - 1}")
    show(all_runs(range(N_RUNS), PLAIN_MODELS))
    print("\nThe default call takes ten times as long: each kind once, answered")
    once = all_runs(range(1), {}, ways=(True,))
    print(once.filter(like="held").astype(float).agg(["sum", "count"]).T)
