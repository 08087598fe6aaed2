"""Intervals from rows pooled into runs of equal rank, with no sorting per resample."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from numbers import Integral
from typing import Self

import numpy as np
from scipy.stats import binomtest

from imbalance_lab.scoring.costs import Costs

Statistic = Callable[[np.ndarray, np.ndarray], np.ndarray]
SMALL_CELL = 16
BATCH_CELLS = 50_000  # keeps each batch of resamples within the processor's cache


@dataclass(frozen=True)
class Runs:
    """Rows in cells that a resample cannot tell apart: same run, class and weight.

    Runs go from high scores to low, and ``thresholds`` holds the lowest score of
    each. A cell's ``slot`` is its run for positives, and follows them for negatives.
    """

    thresholds: np.ndarray
    slot: np.ndarray
    size: np.ndarray
    weight: np.ndarray

    @classmethod
    def of_counts(cls, tp: np.ndarray, fp: np.ndarray, thresholds: np.ndarray) -> Self:
        size = np.r_[tp, fp]
        slot = np.flatnonzero(size)
        return cls(thresholds, slot, size[slot], np.ones(len(slot)))

    @classmethod
    def of_rows(
        cls,
        positives: np.ndarray,
        scores: np.ndarray,
        weights: np.ndarray,
        thresholds: np.ndarray,
    ) -> Self:
        slots = np.searchsorted(-thresholds, -scores) + len(thresholds) * ~positives
        cells = np.c_[slots, weights][weights > 0]
        distinct, size = np.unique(cells, axis=0, return_counts=True)
        return cls(thresholds, distinct[:, 0].astype(int), size, distinct[:, 1])

    def totals(self, per_cell: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Sum each row of per-cell amounts into positives and negatives per run."""
        n, n_runs = len(per_cell), len(self.thresholds)
        where = self.slot + 2 * n_runs * np.arange(n)[:, None]
        sums = np.bincount(where.ravel(), per_cell.ravel(), 2 * n_runs * n)
        sums = sums.reshape(n, 2, n_runs)
        return sums[:, 0], sums[:, 1]

    def resample(
        self, n_resamples: int, rng: np.random.Generator
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Batches of resamples, without those that lost a whole class."""
        n_rows, n_cells = self.size.sum(), len(self.size)
        # A multinomial costs as much per cell as many draws of a row. So the small
        # cells enter it as one, and its count is then dealt out among their rows.
        large = np.flatnonzero(self.size > SMALL_CELL)
        cell_of_row = np.repeat(
            np.arange(n_cells), self.size * (self.size <= SMALL_CELL)
        )
        shares = np.r_[len(cell_of_row), self.size[large]] / n_rows
        step = max(1, BATCH_CELLS // n_cells)
        for done in range(0, n_resamples, step):
            n = min(step, n_resamples - done)
            counts = rng.multinomial(n_rows, shares, size=n)
            rows = rng.integers(len(cell_of_row), size=counts[:, 0].sum())
            where = cell_of_row[rows] + np.repeat(n_cells * np.arange(n), counts[:, 0])
            drawn = np.bincount(where, minlength=n * n_cells).reshape(n, n_cells)
            drawn[:, large] = counts[:, 1:]
            pos, neg = self.totals(drawn * self.weight)
            both = pos.any(axis=1) & neg.any(axis=1)
            yield (pos, neg) if both.all() else (pos[both], neg[both])


def average_precision(pos: np.ndarray, neg: np.ndarray) -> np.ndarray:
    tp = pos.cumsum(axis=1)
    flagged = np.maximum(tp + neg.cumsum(axis=1), np.finfo(float).tiny)
    return (pos * tp / flagged).sum(axis=1) / tp[:, -1]


def roc_auc(pos: np.ndarray, neg: np.ndarray) -> np.ndarray:
    tp = pos.cumsum(axis=1)
    return (neg * (tp - pos / 2)).sum(axis=1) / (tp[:, -1] * neg.sum(axis=1))


def f1(pos: np.ndarray, neg: np.ndarray) -> np.ndarray:
    """For two runs: the flagged rows and the passed ones."""
    return 2 * pos[:, 0] / (pos[:, 0] + neg[:, 0] + pos.sum(axis=1))


def best_threshold(
    thresholds: np.ndarray, costs: Costs | None, pos: np.ndarray, neg: np.ndarray
) -> np.ndarray:
    tp, fp = (np.pad(n.cumsum(axis=1), [(0, 0), (1, 0)]) for n in (pos, neg))
    if costs is None:
        merit = tp / (tp + fp + tp[:, -1:])
    else:
        hit, false_alarm, miss, correct_pass = costs.as_numbers()
        merit = tp * (miss - hit) - fp * (false_alarm - correct_pass)
    return np.r_[np.inf, thresholds][merit.argmax(axis=1)]


def percentiles(
    runs: Runs,
    statistic: Statistic,
    n_resamples: int,
    random_state: int | None,
    confidence: float,
) -> tuple[float, float]:
    if not isinstance(n_resamples, Integral) or n_resamples < 100:
        raise ValueError(
            "n_resamples must be a whole number of at least 100, or the ends of the "
            f"interval are mostly noise; got {n_resamples!r}."
        )
    batches = runs.resample(n_resamples, np.random.default_rng(random_state))
    values = np.concatenate([statistic(pos, neg) for pos, neg in batches])
    tail = (1 - confidence) / 2
    low, high = np.quantile(values, [tail, 1 - tail], method="closest_observation")
    return float(low), float(high)


def wilson(runs: Runs, metric: str, confidence: float) -> tuple[float, float]:
    """Wilson's interval for precision or recall, from the flagged and passed runs."""
    hits, other = 0, {"recall": 1, "precision": 2}[metric]
    counted = np.isin(runs.slot, [hits, other])
    if not counted.any():
        return 0.0, 1.0  # Nobody is flagged, so nothing is known about precision.
    size, weight = runs.size[counted], runs.weight[counted]
    share = (size * weight)[runs.slot[counted] == hits].sum() / (size @ weight)
    # Unequal weights carry less information than their row count (Kish).
    n = round((size @ weight) ** 2 / (size @ weight**2))
    ends = binomtest(round(share * n), n).proportion_ci(confidence, method="wilson")
    return float(min(ends.low, share)), float(max(ends.high, share))
