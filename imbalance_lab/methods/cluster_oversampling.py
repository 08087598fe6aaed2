"""Oversampling that evens out the clusters inside each class."""

from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np
from imblearn.over_sampling.base import BaseOverSampler
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.utils import check_random_state, check_scalar

from imbalance_lab.methods.checks import require_numbers


class ClusterOverSampler(BaseOverSampler):
    """Cluster-based oversampling (Jo and Japkowicz, 2004).

    k-means runs on each class. Every cluster of the largest class is copied up to
    the size of its largest cluster. Each other class is then copied up to that new
    total, shared equally among its clusters. No row is invented or lost, so a
    cluster that already exceeds its share keeps its rows.

    Parameters
    ----------
    sampling_strategy : float, str, dict or callable, default="auto"
        A string picks the classes to bring up to the largest class's new total, and
        a float gives the rare class that share of it. A dict, or a callable that
        returns one, gives exact totals and leaves the other classes as they are.
    random_state : int, RandomState or None, default=None
    n_clusters : int or dict, default=3
        Clusters in every class, or a number for each label.

    Attributes
    ----------
    sample_indices_ : ndarray
        For each row returned, its position among the rows given.
    clusters_ : ndarray
        Each given row's cluster within its class, or -1 if the class was left alone.

    Examples
    --------
    >>> X = [[0], [0], [0], [9], [4], [6]]
    >>> sampler = ClusterOverSampler(n_clusters=2, random_state=0)
    >>> X_new, _ = sampler.fit_resample(X, [0, 0, 0, 0, 1, 1])
    >>> sorted(row[0] for row in X_new)
    [0, 0, 0, 4, 4, 4, 6, 6, 6, 9, 9, 9]
    """

    sampling_strategy_: dict[Any, int]

    def __init__(
        self,
        *,
        sampling_strategy: Any = "auto",
        random_state: Any = None,
        n_clusters: int | Mapping[Any, int] = 3,
    ) -> None:
        super().__init__(sampling_strategy=sampling_strategy)
        self.random_state = random_state
        self.n_clusters = n_clusters

    def fit_resample(self, X: Any, y: Any, **params: Any) -> tuple[Any, Any]:
        """The rows given, in their order, followed by the copies."""
        require_numbers(X, self)
        return super().fit_resample(X, y, **params)

    def _fit_resample(self, X: Any, y: np.ndarray) -> tuple[Any, np.ndarray]:
        rng = check_random_state(self.random_state)
        self.clusters_ = np.full(len(y), -1)
        labels, counts = np.unique(y, return_counts=True)
        n_rows = dict(zip(labels.tolist(), counts, strict=True))
        totals = {c: n_rows[c] + more for c, more in self.sampling_strategy_.items()}
        if isinstance(self.sampling_strategy, str | Real):
            largest = labels[counts.argmax()]
            sizes = [len(rows) for rows in self._cluster(X, y, largest, rng)]
            total = max(sizes) * len(sizes)
            is_named = isinstance(self.sampling_strategy, str)
            share: Any = 1 if is_named else self.sampling_strategy
            totals = dict.fromkeys(totals, int(share * total)) | {largest: total}
        self.sampling_strategy_ = {c: int(n - n_rows[c]) for c, n in totals.items()}

        picked = [np.arange(len(y))]
        for label, total in totals.items():
            clusters = sorted(self._cluster(X, y, label, rng), key=len, reverse=True)
            for done, rows in enumerate(clusters):
                size = max(len(rows), total // (len(clusters) - done))
                picked.append(np.resize(rng.permutation(rows), size - len(rows)))
                total -= size
        self.sample_indices_ = np.concatenate(picked)
        return X[self.sample_indices_], y[self.sample_indices_]

    def _cluster(self, X: Any, y: np.ndarray, label: Any, rng: Any) -> list[np.ndarray]:
        """The positions of each cluster's rows. A class is clustered only once."""
        rows = np.flatnonzero(y == label)
        if self.clusters_[rows[0]] < 0:
            k = self._n_clusters_in(label)
            n = len(rows) if sparse.issparse(X) else len(np.unique(X[rows], axis=0))
            if n < k:
                raise ValueError(
                    f"Class {label} has too few different rows ({n}) for {k} clusters. "
                    "Lower n_clusters, or use RandomOverSampler."
                )
            search = KMeans(k, n_init=3, random_state=rng)
            self.clusters_[rows] = search.fit_predict(X[rows])
        clusters = self.clusters_[rows]
        return [rows[clusters == cluster] for cluster in np.unique(clusters)]

    def _n_clusters_in(self, label: Any) -> int:
        k = self.n_clusters
        if isinstance(k, Mapping):
            if label not in k:
                raise ValueError(f"n_clusters has no entry for class {label}. Add one.")
            k = k[label]
        return check_scalar(k, "n_clusters", Integral, min_val=1)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.sampler_tags.sample_indices = True
        return tags
