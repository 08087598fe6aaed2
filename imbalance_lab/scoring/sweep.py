"""Every threshold of one set of scores, counted once."""

from functools import cached_property, partial
from typing import Any

import numpy as np
from sklearn.metrics import confusion_matrix_at_thresholds

from imbalance_lab import arguments
from imbalance_lab.scoring import bootstrap, inputs
from imbalance_lab.scoring.costs import Costs
from imbalance_lab.scoring.point import Point


class Sweep:
    """The confusion matrix at every threshold, and ways to choose among them.

    A row is flagged when its score is at least the threshold. Where thresholds
    are equally good, the one that flags fewest rows is chosen.

    Parameters
    ----------
    y_true : array-like
        Labels of two classes. Rows are matched by position, not by pandas index.
    y_score : array-like
        Higher means more likely positive. Scores need not be probabilities.
    pos_label : optional
        The positive class. With 0/1, -1/1 or boolean labels it defaults to 1.
    sample_weight : array-like, optional
        How many cases each row stands for. Counts and budgets are then weighted.

    Attributes
    ----------
    thresholds : ndarray
        Infinity, which flags nobody, then each distinct score from high to low.
    tp, fp, fn, tn, flagged, precision, recall, f1 : ndarray
        One value for each threshold.

    Examples
    --------
    >>> sweep = Sweep([0, 0, 1, 0, 1], [0.1, 0.2, 0.4, 0.6, 0.9])
    >>> round(sweep.average_precision, 3), sweep.at(0.5).recall
    (0.833, 0.5)
    >>> sweep.best_f1().threshold
    0.4
    """

    def __init__(
        self,
        y_true: Any,
        y_score: Any,
        pos_label: Any = None,
        sample_weight: Any = None,
    ) -> None:
        positives = inputs.as_positives(y_true, pos_label)
        scores = inputs.as_numbers(y_score, "y_score", len(positives))
        weights = None
        if sample_weight is not None:
            weights = inputs.as_weights(sample_weight, positives)
        self._weighted_rows = None if weights is None else (positives, scores, weights)

        _, fp, _, tp, thresholds = confusion_matrix_at_thresholds(
            positives, scores, sample_weight=weights
        )
        count = int if weights is None else float
        self.thresholds = np.r_[np.inf, thresholds]
        self.tp, self.fp = np.r_[0, tp].astype(count), np.r_[0, fp].astype(count)
        self.fn, self.tn = self.tp[-1] - self.tp, self.fp[-1] - self.fp
        self.flagged = self.tp + self.fp
        self._ascending = -self.thresholds
        # NumPy compares float32 scores with 0.7 by making 0.7 a float32, so we do too.
        dtype = np.asarray(y_score).dtype
        self._as_score = dtype.type if dtype.kind == "f" else float

    @cached_property
    def precision(self) -> np.ndarray:
        return np.r_[0.0, self.tp[1:] / self.flagged[1:]]

    @cached_property
    def recall(self) -> np.ndarray:
        return self.tp / self.tp[-1]

    @cached_property
    def false_positive_rate(self) -> np.ndarray:
        return self.fp / self.fp[-1]

    @cached_property
    def f1(self) -> np.ndarray:
        return 2 * self.tp / (self.flagged + self.tp[-1])

    @property
    def prevalence(self) -> float:
        return float(self.tp[-1] / self.flagged[-1])

    @cached_property
    def average_precision(self) -> float:
        return float(np.diff(self.recall) @ self.precision[1:])

    @cached_property
    def roc_auc(self) -> float:
        return float(np.trapezoid(self.recall, self.false_positive_rate))

    def at(self, threshold: float) -> Point:
        """The outcome of flagging every score of at least ``threshold``."""
        return self._point(self._index_at(threshold), threshold)

    def best_f1(self) -> Point:
        """The threshold with the highest F1 on these rows."""
        return self._point(np.argmax(self.f1))

    def cheapest(self, costs: Costs, budget: float | None = None) -> Point:
        """The threshold of least total cost, within any budget. It may flag nobody."""
        if not isinstance(costs, Costs):
            raise TypeError(
                f"costs must be like Costs(false_alarm=1, miss=20); got {costs!r}."
            )
        totals = costs.total(self)
        if budget is not None:
            totals = totals[self.flagged <= self.within_budget(budget).flagged]
        # Rounding is as large as the terms that each total is the sum of.
        prices = costs.as_numbers()
        best = np.argmin(totals)
        counts = np.array([n[best] for n in (self.tp, self.fp, self.fn, self.tn)])
        rounding = 1e-12 * np.abs(np.array(prices, dtype=float)) @ counts
        return self._point(np.argmax(totals <= totals[best] + rounding))

    def within_budget(self, budget: float) -> Point:
        """Flag as many rows as the budget allows, and never more.

        An int is a count of rows and a float is a share of them. Rows with equal
        scores go together, so a tie that would cross the budget is left out.
        """
        limit = arguments.budget_in_rows(budget, self.flagged[-1])
        if limit >= round(self.flagged[-1], 9):
            return self._point(-1)
        return self._point(np.searchsorted(self.flagged, limit, side="right") - 1)

    def with_recall(self, floor: float) -> Point:
        """The highest threshold whose recall is at least ``floor``."""
        arguments.check_share("The recall floor", floor)
        return self._point(np.searchsorted(self.recall, floor))

    def with_precision(self, floor: float) -> Point:
        """The most recall at a precision of at least ``floor``, else flag nobody."""
        arguments.check_share("The precision floor", floor)
        return self._point(np.argmax(np.where(self.precision >= floor, self.tp, 0)))

    def interval(
        self,
        metric: str,
        n_resamples: int = 1000,
        random_state: int | None = 0,
        *,
        threshold: float | None = None,
        confidence: float = 0.95,
    ) -> tuple[float, float]:
        """How far a metric could move on other rows from the same source.

        The rows are taken to be independent and the model to be fixed.

        Parameters
        ----------
        metric : {"average_precision", "roc_auc", "precision", "recall", "f1"}
        n_resamples : int, default=1000
            Bootstrap resamples. Precision and recall need none: they get Wilson's
            interval, which stays honest when every flag is right.
        random_state : int or None, default=0
        threshold : float, optional
            Needed for precision, recall and F1.
        confidence : float, default=0.95

        Returns
        -------
        low, high : float
        """
        ranking = metric in ("average_precision", "roc_auc")
        if not ranking and metric not in ("precision", "recall", "f1"):
            raise ValueError(
                f"There is no interval for {metric!r}. Choose from average_precision, "
                "roc_auc, precision, recall and f1."
            )
        if ranking != (threshold is None):
            raise ValueError(
                f"{metric} covers all thresholds, so leave threshold= out."
                if ranking
                else f"{metric} depends on a threshold. Pass one, as in threshold=0.3."
            )
        arguments.check_share("confidence", confidence)
        runs = self._runs(threshold)
        if metric in ("precision", "recall"):
            return bootstrap.wilson(runs, metric, confidence)
        statistic = getattr(bootstrap, metric)
        return bootstrap.percentiles(
            runs, statistic, n_resamples, random_state, confidence
        )

    def threshold_interval(
        self,
        costs: Costs | None = None,
        n_resamples: int = 1000,
        random_state: int | None = 0,
        *,
        confidence: float = 0.95,
    ) -> tuple[float, float]:
        """How far the cheapest threshold, or else that of the best F1, could move.

        The search is repeated in each bootstrap resample. An end at infinity means
        that flagging nobody was often cheapest.
        """
        arguments.check_share("confidence", confidence)
        runs = self._runs()
        statistic = partial(bootstrap.best_threshold, runs.thresholds, costs)
        return bootstrap.percentiles(
            runs, statistic, n_resamples, random_state, confidence
        )

    def _runs(self, threshold: float | None = None) -> bootstrap.Runs:
        """The rows, pooled wherever the metric cannot tell them apart."""
        if threshold is None:
            # Only a score that a positive has can change a ranking metric, so a run
            # is either one such score or all that lies between two of them.
            at_positive = np.flatnonzero(np.diff(self.tp)) + 1
            ends = np.unique(np.r_[at_positive - 1, at_positive, len(self.tp) - 1])
            ends = ends[ends > 0]
        else:
            ends = np.array([self._index_at(threshold), len(self.tp) - 1])
        if self._weighted_rows is None:
            tp, fp = (np.diff(n[ends], prepend=0) for n in (self.tp, self.fp))
            return bootstrap.Runs.of_counts(tp, fp, self.thresholds[ends])
        return bootstrap.Runs.of_rows(*self._weighted_rows, self.thresholds[ends])

    def _index_at(self, threshold: float) -> Any:
        if np.isnan(threshold):
            raise ValueError("The threshold is NaN. Check how it was computed.")
        cut = (
            threshold
            if isinstance(threshold, np.generic)
            else self._as_score(threshold)
        )
        return np.searchsorted(self._ascending, -float(cut), side="right") - 1

    def _point(self, index: Any, threshold: float | None = None) -> Point:
        counts = (n[index].item() for n in (self.tp, self.fp, self.fn, self.tn))
        chosen = self.thresholds[index] if threshold is None else threshold
        return Point(float(chosen), *counts)

    def __repr__(self) -> str:
        return (
            f"Sweep of {self.flagged[-1]:,.0f} rows, {self.prevalence:.1%} positive: "
            f"average precision {self.average_precision:.3f}, ROC AUC "
            f"{self.roc_auc:.3f}"
        )
