"""SMOTE that first sorts the rare rows into safe, border and noise."""

from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from imblearn.over_sampling.base import BaseOverSampler
from scipy import sparse
from sklearn.neighbors import NearestNeighbors
from sklearn.utils import check_random_state, check_scalar

from imbalance_lab.methods.checks import require_numbers


class MSMOTE(BaseOverSampler):
    """Modified SMOTE (Hu, Liang, Ma and He, 2009).

    A rare row is *safe* if all its nearest neighbours are of its class, *noise* if
    none is, and otherwise on the *border*. A new row lies between a safe row and a
    random one of its neighbours, or between a border row and its nearest neighbour
    of the same class. Noise is kept, but starts no new row.

    Some implementations let a border row move towards its nearest neighbour of any
    class. This one does not. Integer and boolean columns come back as floats.

    Parameters
    ----------
    sampling_strategy : float, str, dict or callable, default="auto"
        As for imbalanced-learn's SMOTE.
    random_state : int, RandomState or None, default=None
    k_neighbors : int, default=5
        How many neighbours, of any class, decide a row's kind.

    Attributes
    ----------
    kinds_ : ndarray of str
        "safe", "border" or "noise" for each row given, or "" if its class was not
        enlarged.
    parents_ : ndarray of shape (n_new_rows, 2)
        For each new row, the positions of the two rows that it lies between.

    Examples
    --------
    >>> from imbalance_lab import simulate
    >>> data = simulate(200, prevalence=0.1)
    >>> _, y = MSMOTE(random_state=0).fit_resample(data.X, data.y)
    >>> y.value_counts().tolist()
    [180, 180]
    """

    def __init__(
        self,
        *,
        sampling_strategy: Any = "auto",
        random_state: Any = None,
        k_neighbors: int = 5,
    ) -> None:
        super().__init__(sampling_strategy=sampling_strategy)
        self.random_state = random_state
        self.k_neighbors = k_neighbors

    def fit_resample(self, X: Any, y: Any, **params: Any) -> tuple[Any, Any]:
        """The rows given, in their order, followed by the new ones."""
        require_numbers(X, self)
        if isinstance(X, pd.DataFrame):
            # The result is cast to the types given, which would cut off fractions.
            X = X.astype({c: float for c, t in X.dtypes.items() if t.kind != "f"})
        return super().fit_resample(X, y, **params)

    def _fit_resample(self, X: Any, y: np.ndarray) -> tuple[Any, np.ndarray]:
        check_scalar(self.k_neighbors, "k_neighbors", Integral, min_val=1)
        if len(y) <= self.k_neighbors:
            raise ValueError(
                f"k_neighbors={self.k_neighbors} needs more rows than the {len(y)} "
                "given. Lower it, or use RandomOverSampler."
            )
        X = X if X.dtype.kind == "f" else X.astype(float)
        rng = check_random_state(self.random_state)
        search = NearestNeighbors(n_neighbors=self.k_neighbors + 1).fit(X)
        self.kinds_ = np.full(len(y), "", dtype="U6")
        pairs = [np.empty((0, 2), dtype=int)]
        for label, n_new in self.sampling_strategy_.items():
            if n_new:
                rows = np.flatnonzero(y == label)
                found = search.kneighbors(X[rows], return_distance=False)
                pairs.append(self._choose_parents(y, rows, found, n_new, rng))
        self.parents_ = np.concatenate(pairs)

        start, end = self.parents_.T
        steps = sparse.diags(rng.uniform(size=len(start)).astype(X.dtype))
        new = X[start] + steps @ (X[end] - X[start])
        if sparse.issparse(X):
            stacked = sparse.vstack([X, new], X.format)
        else:
            stacked = np.vstack([X, new])
        return stacked, np.r_[y, y[start]]

    def _choose_parents(
        self, y: np.ndarray, rows: np.ndarray, found: np.ndarray, n_new: int, rng: Any
    ) -> np.ndarray:
        # A row is not its own neighbour. Among duplicates it need not come first.
        itself_last = np.argsort(found == rows[:, None], axis=1, kind="stable")
        neighbours = np.take_along_axis(found, itself_last, axis=1)[:, :-1]
        alike = y[neighbours] == y[rows[0]]
        safe, usable = alike.all(axis=1), alike.any(axis=1)
        self.kinds_[rows] = np.select([safe, usable], ["safe", "border"], "noise")
        if not usable.any():
            raise ValueError(
                f"Class {y[rows[0]]} has too few rows close together ({len(rows)} in "
                f"all). None has another among its {self.k_neighbors} nearest "
                "neighbours, so all count as noise. Raise k_neighbors, scale the "
                "columns, or use RandomOverSampler."
            )
        chosen = rng.choice(np.flatnonzero(usable), n_new)
        any_one = rng.randint(self.k_neighbors, size=n_new)
        which = np.where(safe[chosen], any_one, alike[chosen].argmax(axis=1))
        return np.c_[rows[chosen], neighbours[chosen, which]]
