"""Hold evaluate's intervals against the truth, from a huge table of fresh rows."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from scipy.special import expit
from sklearn.metrics import average_precision_score, roc_auc_score

import imbalance_lab as lab

N_RUNS, N_FRESH = 150, 1_200_000
COSTS = lab.Costs(false_alarm=1, miss=15)


@dataclass(frozen=True)
class Design:
    """``kept`` is the share of the common rows that an export keeps."""

    n_rows: int
    rows_each: int = 1
    kept: float = 1
    given: dict[str, Any] = field(default_factory=dict)


DESIGNS = {
    "plain": Design(3000),
    "45 rare rows": Design(750),
    "with costs": Design(3000, given={"costs": COSTS}),
    "with a budget": Design(3000, given={"budget": 0.1}),
    "a threshold in use": Design(3000, given={"threshold": 0.2, "costs": COSTS}),
    "a price for each row": Design(
        3000, given={"costs": lab.Costs(false_alarm=30, miss="amount")}
    ),
    "six rows a person": Design(3000, rows_each=6, given={"groups": "who"}),
    "sampled": Design(3000, kept=0.1, given={"costs": COSTS}),
    "sampled, six rows a person": Design(3000, 6, 0.2, {"groups": "who"}),
}


def scored_rows(n_rows: int, rows_each: int, rng: np.random.Generator) -> pd.DataFrame:
    """About 6% are rare. The new score sees more than the old, and is too extreme."""
    who = np.arange(n_rows) // rows_each
    trait, hidden = rng.normal(size=(2, n_rows))[:, who]
    b, noise = rng.normal(size=(2, n_rows))
    columns = {
        "y": rng.binomial(1, expit(-3.9 + 1.1 * trait + 0.7 * b + 1.2 * hidden)),
        "new": expit(-3 + 1.3 * trait + 0.8 * b + 0.3 * noise),
        "old": expit(-3 + trait + 0.5 * noise),
        "amount": rng.lognormal(6, 0.8, n_rows),
    }
    return pd.DataFrame(columns).assign(who=who)


@cache
def fresh_rows() -> tuple[pd.DataFrame, dict[str, float]]:
    """Very many rows, and those of their figures that need no threshold."""
    rows = scored_rows(N_FRESH, 1, np.random.default_rng([0, 1]))
    y, new, old = rows["y"], rows["new"], rows["old"]
    truth = vars(lab.calibration(y, new)) | {"Brier score": ((new - y) ** 2).mean()}
    measures = {"ROC AUC": roc_auc_score, "average precision": average_precision_score}
    for name, measure in measures.items():
        truth[name] = measure(y, new)
        truth[f"gain in {name}"] = truth[name] - measure(y, old)
    return rows, truth


def goals_measure(
    flags: np.ndarray, rows: pd.DataFrame, given: dict[str, Any]
) -> float:
    """Higher is better."""
    y = rows["y"].to_numpy()
    if costs := given.get("costs"):
        miss = rows[costs.miss].to_numpy() if costs.columns else costs.miss
        return -np.mean(costs.false_alarm * flags * (1 - y) + miss * y * ~flags)
    return (
        flags[y == 1].mean()
        if "budget" in given
        else 2 * (flags @ y) / (flags.sum() + y.sum())
    )


def one_run(design: str, seed: int) -> dict[str, float]:
    """Whether each interval held what the handed-over decision gets on fresh rows."""
    made = DESIGNS[design]
    rng = np.random.default_rng(seed)
    fresh, truth = fresh_rows()
    table, given = scored_rows(made.n_rows, made.rows_each, rng), dict(made.given)
    if made.kept < 1:
        table = table[(table["y"] == 1) | (rng.random(made.n_rows) < made.kept)]
        given["prevalence"] = fresh["y"].mean()
    review = lab.evaluate(table, "y", "new", current="old", random_state=seed, **given)
    today = lab.evaluate(table, "y", "old", **given | {"threshold": None})

    flags, y = review.flag(fresh).to_numpy(), fresh["y"].to_numpy() == 1
    ours, theirs = (
        goals_measure(f, fresh, given) for f in (flags, today.flag(fresh).to_numpy())
    )
    truth = truth | {
        "recall": flags[y].mean(),
        "precision": y[flags].mean() if flags.any() else 0,
        "F1": goals_measure(flags, fresh, {}),
        "specificity": 1 - flags[~y].mean(),
        "negative predictive value": 1 - y[~flags].mean(),
        "gain in the goal": ours - theirs,
    }
    assert review.versus_current is not None and review.calibration
    gains = review.versus_current.rename(index={review.goal.name: "the goal"})
    tables = [
        review.estimate.to_frame(),
        review.diagnostics,
        review.calibration.to_frame(),
    ]
    ends = pd.concat([*tables, gains.rename(index="gain in {}".format)])
    return {n: ends["low"][n] <= value <= ends["high"][n] for n, value in truth.items()}


def main() -> None:
    print(f"The share of intervals that held, in percent, over seeds 0 to {N_RUNS - 1}")
    held = {}
    for design in DESIGNS:
        runs = Parallel(-1)(delayed(one_run)(design, seed) for seed in range(N_RUNS))
        held[design] = 100 * pd.DataFrame(runs).mean()
    print(pd.DataFrame(held).round(1).to_string())
