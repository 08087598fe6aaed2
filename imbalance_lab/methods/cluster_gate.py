"""Turn away the clusters that hold few rare rows, and model only the rest."""

from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.cluster import MiniBatchKMeans
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import _safe_indexing, check_scalar
from sklearn.utils.validation import check_is_fitted, validate_data

from imbalance_lab.methods.checks import (
    require_numbers,
    require_probabilities,
    two_classes,
)


def rare_rates(counts: np.ndarray) -> np.ndarray:
    """Each cluster's share of rare rows, or 0 if it is empty."""
    return counts[:, 1] / np.maximum(counts.sum(axis=1), 1)


def clusters_to_drop(counts: np.ndarray, budget: float) -> np.ndarray:
    """True for the clusters to drop, given a row of (common, rare) counts for each.

    Clusters go from the lowest rate of rare rows upwards, while the share of rare
    rows lost is within the budget and rows of both classes remain.

    Examples
    --------
    >>> clusters_to_drop(np.array([[500, 1], [50, 16], [400, 3]]), 0.1).tolist()
    [True, False, False]
    """
    order = np.argsort(rare_rates(counts), kind="stable")
    lost = counts[order].cumsum(axis=0) / counts.sum(axis=0)
    dropped = np.zeros(len(counts), dtype=bool)
    dropped[order] = (lost[:, 1] <= budget) & (lost < 1).all(axis=1)
    return dropped


class ClusterGateClassifier(ClassifierMixin, BaseEstimator):
    """Cluster the rows without labels, and train only on the riskier clusters.

    A row that falls in a dropped cluster gets that cluster's training rate as its
    probability. This is a classifier and not a sampler, because a pipeline would
    skip a sampler when predicting.

    Parameters
    ----------
    estimator : classifier with predict_proba
    budget : float, default=0.05
        The largest share of the rare training rows that may be dropped.
    n_clusters : int, default=7
    batch_size : int, default=51_200
        For ``MiniBatchKMeans``.
    pos_label : optional
        The class to keep. By default the rarer one.
    random_state : int, RandomState or None, default=None

    Attributes
    ----------
    gate_ : Pipeline
        Scaling, then clustering.
    counts_ : ndarray of shape (n_clusters, 2)
        The common and rare training rows in each cluster.
    dropped_ : ndarray of bool
    estimator_ : classifier

    Examples
    --------
    >>> from sklearn.linear_model import LogisticRegression
    >>> from imbalance_lab import simulate
    >>> data = simulate(5000)
    >>> gated = ClusterGateClassifier(LogisticRegression(), random_state=0)
    >>> bool(gated.fit(data.X, data.y).dropped_.any())
    True
    """

    def __init__(
        self,
        estimator: Any,
        *,
        budget: float = 0.05,
        n_clusters: int = 7,
        batch_size: int = 51_200,
        pos_label: Any = None,
        random_state: Any = None,
    ) -> None:
        self.estimator = estimator
        self.budget = budget
        self.n_clusters = n_clusters
        self.batch_size = batch_size
        self.pos_label = pos_label
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        require_probabilities(self.estimator)
        check_scalar(self.n_clusters, "n_clusters", Integral, min_val=1)
        check_scalar(
            self.budget, "budget", Real, min_val=0, max_val=1, include_boundaries="left"
        )
        X, numbers = self._checked(X, reset=True)
        self.classes_, self.pos_label_, rare = two_classes(X, y, self.pos_label)
        search = MiniBatchKMeans(
            self.n_clusters, batch_size=self.batch_size, random_state=self.random_state
        )
        self.gate_ = make_pipeline(StandardScaler(), search)
        cluster = self.gate_.fit_predict(numbers)
        common_counts = np.bincount(cluster[~rare], minlength=self.n_clusters)
        rare_counts = np.bincount(cluster[rare], minlength=self.n_clusters)
        self.counts_ = np.column_stack([common_counts, rare_counts])
        self.dropped_ = clusters_to_drop(self.counts_, self.budget)
        kept = ~self.dropped_[cluster]
        labels = np.ravel(np.asarray(y))[kept]
        self.estimator_ = clone(self.estimator).fit(_safe_indexing(X, kept), labels)
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        X, numbers = self._checked(X, reset=False)
        cluster = self.gate_.predict(numbers)
        rate = rare_rates(self.counts_)[cluster, None]
        probabilities = np.where(self.classes_ == self.pos_label_, rate, 1 - rate)
        kept = ~self.dropped_[cluster]
        if kept.any():
            probabilities[kept] = self.estimator_.predict_proba(_safe_indexing(X, kept))
        return probabilities

    def predict(self, X: Any) -> np.ndarray:
        likeliest = self.predict_proba(X).argmax(axis=1)
        return self.classes_[likeliest]

    def _checked(self, X: Any, reset: bool) -> tuple[Any, np.ndarray]:
        """The rows for the estimator, with any column names, and for the gate."""
        require_numbers(X, self)
        numbers = validate_data(self, X, reset=reset, dtype=float)
        return X if hasattr(X, "columns") else numbers, numbers

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags
