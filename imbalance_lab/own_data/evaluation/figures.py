"""Measures with standard errors, by the delta method.

A figure keeps each row's *influence*: how far that row pulls it. Its variance is the
sum of the squared influences. This is what the bootstrap gives with very many
resamples, in one pass over the rows, and for the ROC AUC it is DeLong's method.

Summing the influences within each group first allows for rows that belong together.
Subtracting two figures' influences pairs them, row by row.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import stats

from imbalance_lab.scoring.sweep import Sweep

TAIL = 0.025  # The risk at each end of a 95% interval.
Interval = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Figure:
    """``unseen`` is how far it could be moved by a kind of row that this sample lacks.

    Influences cannot show that, so an interval adds it as one more standard error.
    """

    value: float
    influence: np.ndarray
    unseen: float = 0

    def __add__(self, other: "Figure") -> "Figure":
        return Figure(self.value + other.value, self.influence + other.influence)

    def __sub__(self, other: "Figure") -> "Figure":
        return Figure(self.value - other.value, self.influence - other.influence)

    def __mul__(self, factor: float) -> "Figure":
        return Figure(factor * self.value, factor * self.influence)


@dataclass(frozen=True, eq=False)
class Sample:
    """Some labelled ``rows`` of a table. Those in one group are one piece of evidence.

    ``is_sampled`` says that the true prevalence is known, and that the weights give it.
    The number of positive rows is then no matter of luck.
    """

    rows: np.ndarray
    y: np.ndarray
    weights: np.ndarray
    groups: np.ndarray
    is_sampled: bool = False

    def of(self, these: np.ndarray) -> "Sample":
        arrays = self.rows, self.y, self.weights, self.groups
        rows, y, weights, groups = (array[these] for array in arrays)
        return Sample(rows, y, weights, groups, self.is_sampled)

    @cached_property
    def prevalence(self) -> float:
        return float(np.average(self.y, weights=self.weights))

    def n_groups(self, among: np.ndarray) -> int:
        return int(np.count_nonzero(np.bincount(self.groups[among])))

    @cached_property
    def n_scarce(self) -> int:
        """How many groups hold the class that fewer groups hold."""
        return min(self.n_groups(self.y == 1), self.n_groups(self.y == 0))

    def sweep(self, scores: np.ndarray) -> Sweep:
        weights = self.weights if self.is_sampled else None
        return Sweep(self.y, scores, sample_weight=weights)

    def ratio(self, part: Any, whole: Any = 1) -> Figure:
        """The weighted sum of ``part`` over that of ``whole``, or 0 if that is 0."""
        total = np.sum(self.weights * whole)
        if not total:
            return Figure(0.0, np.zeros(len(self.y)))
        value = float(np.sum(self.weights * part) / total)
        return Figure(value, self.weights * (part - value * whole) / total)

    def ranking(self, scores: np.ndarray) -> tuple[Figure, Figure]:
        """The ROC AUC and the average precision."""
        _, place = np.unique(-scores, return_inverse=True)
        is_positive = self.y == 1
        # The weight of each class at each distinct score, from the highest down.
        positives = np.bincount(place, self.weights * is_positive)
        negatives = np.bincount(place, self.weights * ~is_positive)
        hits, false_alarms = positives.cumsum(), negatives.cumsum()
        n_positive, n_negative = hits[-1], false_alarms[-1]

        # The share of the other class that a row is rightly ordered against.
        beaten = 1 - (false_alarms - negatives / 2) / n_negative
        beaten_by = (hits - positives / 2) / n_positive
        auc = float(positives @ beaten / n_positive)
        auc_pull = np.where(
            is_positive,
            ((beaten - auc) / n_positive)[place],
            ((beaten_by - auc) / n_negative)[place],
        )

        # A row also changes the precision at every positive row from its score down.
        flagged = hits + false_alarms
        precision = hits / flagged
        average = float(positives @ precision / n_positive)
        if_positive = _sums_from_here(positives * (1 - precision) / flagged)
        if_negative = -_sums_from_here(positives * precision / flagged)
        pull = np.where(
            is_positive, (precision - average + if_positive)[place], if_negative[place]
        )
        # The next positive row may be ranked anywhere, and the next negative one first.
        # In a sampled table, that one stands for many.
        one_more = self.weights[~is_positive][0]
        lowered = positives @ (hits / (flagged + one_more)) / n_positive
        return (
            Figure(auc, self.weights * auc_pull, unseen=0.5 / self.n_scarce),
            Figure(average, self.weights * pull / n_positive, (average - lowered) / 2),
        )

    def variance(self, figure: Figure) -> float:
        influence = figure.influence
        if self.is_sampled:
            means = np.bincount(self.y, influence) / np.bincount(self.y)
            influence = influence - means[self.y]
        by_group = np.bincount(self.groups, influence)
        return float(by_group @ by_group * self.n_scarce / max(self.n_scarce - 1, 1))

    def student(self, risk: float = TAIL) -> float:
        """How many standard errors leave this risk. With few groups, it takes more."""
        return float(stats.t.isf(risk, max(self.n_scarce - 1, 1)))

    def interval(self, figure: Figure) -> Interval:
        margin = self.student() * self.variance(figure) ** 0.5
        return figure.value - margin, figure.value + margin


def _sums_from_here(amounts: np.ndarray) -> np.ndarray:
    return amounts[::-1].cumsum()[::-1]


def share_interval(
    share: float, variance: float, n_if_unknown: int, low_risk: float = TAIL
) -> Interval:
    """Clopper and Pearson's interval, for as many trials as would vary that much.

    A share of 0 or 1 shows no variance, and gets ``n_if_unknown`` trials.
    """
    share, n = min(max(share, 0.0), 1.0), float(n_if_unknown)
    if 0 < share < 1 and variance > np.finfo(float).eps:
        n = share * (1 - share) / variance
    yes, no = n * share, n * (1 - share)
    low = stats.beta.ppf(low_risk, yes, no + 1) if yes else 0.0
    high = stats.beta.isf(TAIL, yes + 1, no) if no else 1.0
    return float(low), float(high)
