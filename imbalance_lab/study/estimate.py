"""What to expect on new rows, without the flattery of having picked the best."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from imbalance_lab.scoring.sweep import Sweep
from imbalance_lab.study.candidates import Candidate
from imbalance_lab.study.contest import Fold
from imbalance_lab.study.goal import Goal
from imbalance_lab.study.model import Sigmoid

RANKING, DECISION = ("roc_auc", "average_precision"), ("precision", "recall", "f1")
NAMES = {"roc_auc": "ROC AUC", "f1": "F1", "average_precision": "average precision"}


@dataclass(frozen=True, repr=False, eq=False)
class Estimate:
    """Each metric, with its 95% interval in ``intervals``.

    ``flagged`` is a share of the rows, and ``cost`` is per row or None. ``y`` and
    ``probabilities`` are those of the tested rows.
    """

    roc_auc: float
    average_precision: float
    precision: float
    recall: float
    f1: float
    flagged: float
    cost: float | None
    intervals: dict[str, tuple[float, float]]
    y: np.ndarray
    probabilities: np.ndarray

    def to_frame(self) -> pd.DataFrame:
        rows = {
            NAMES.get(m, m): (getattr(self, m), *ends)
            for m, ends in self.intervals.items()
        }
        return pd.DataFrame(rows, ["estimate", "low", "high"]).T

    def __repr__(self) -> str:
        return self.to_frame().round(3).to_string()


def estimate(
    rivals: list[tuple[Candidate, list[Fold]]],
    y: np.ndarray,
    goal: Goal,
    customers: np.ndarray | None,
    seed: int,
) -> Estimate:
    """In each fold, choose among the rivals on its training rows alone, then test."""
    parts = []
    for k in range(len(rivals[0][1])):
        candidate, folds = max(rivals, key=lambda r: goal.sign * r[1][k].inner_measure)
        fold = folds[k]
        sigmoid = Sigmoid.fit(
            fold.inner_y, fold.inner_scores, candidate.has_probabilities
        )
        parts.append((fold.test, sigmoid(fold.scores), fold.scores >= fold.threshold))
    rows, probabilities, flagged = map(np.concatenate, zip(*parts, strict=True))

    def metrics(weights: np.ndarray | None = None) -> dict[str, float]:
        ranking = Sweep(y[rows], probabilities, sample_weight=weights)
        point = Sweep(y[rows], flagged, sample_weight=weights).at(1)
        return {
            m: getattr(ranking if m in RANKING else point, m)
            for m in RANKING + DECISION
        }

    decisions = Sweep(y[rows], flagged)
    if customers is None:
        ranking = Sweep(y[rows], probabilities)
        intervals = {m: ranking.interval(m, random_state=seed) for m in RANKING}
        intervals |= {
            m: decisions.interval(m, random_state=seed, threshold=1) for m in DECISION
        }
    else:  # One customer's rows are not separate evidence, so redraw whole customers.
        who, everyone = pd.factorize(customers[rows])
        rng, n = np.random.default_rng(seed), len(everyone)
        draws = (
            np.bincount(rng.integers(n, size=n), minlength=n)[who] for _ in range(200)
        )
        redrawn = pd.DataFrame(metrics(w) for w in draws if 0 < w @ y[rows] < w.sum())
        intervals = {m: tuple(redrawn[m].quantile([0.025, 0.975])) for m in redrawn}
    return Estimate(
        **metrics(),
        flagged=float(flagged.mean()),
        cost=goal.costs.total(decisions.at(1)) / len(rows) if goal.costs else None,
        intervals=intervals,
        y=y[rows],
        probabilities=probabilities,
    )
