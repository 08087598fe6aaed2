"""Rows that are alike: duplicates, repeated measurements, and a sampler's work."""

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree


def join(groups: np.ndarray, keys: pd.Series) -> np.ndarray:
    """Merge the groups of rows that share a key. A missing key joins nothing."""
    codes, distinct = pd.factorize(keys)
    n, known = len(groups), codes >= 0
    linked = _linked(groups[known], n + codes[known], n + len(distinct))
    return pd.factorize(linked[groups])[0]


def _linked(these: np.ndarray, those: np.ndarray, n: int) -> np.ndarray:
    """A number for each of n things, which those that are linked in any way share."""
    links = coo_array((np.ones(len(these)), (these, those)), shape=(n, n))
    return connected_components(links, directed=False)[1]


def twins(tidy: pd.DataFrame, y: np.ndarray) -> pd.Series:
    """A key that duplicate rows share.

    Rows also match by chance, where few kinds of row are possible. Keeping those
    together would hide a whole kind from training. So a very frequent kind gets no
    key, and nor does any if most rows have a twin that need not share their label.
    """
    keys = pd.util.hash_pandas_object(tidy, index=False).astype("UInt64")
    kinds = pd.Series(y).groupby(keys)
    size, mixed = kinds.transform("size"), kinds.transform("var").mean() > y.var() / 2
    by_chance = mixed and (size > 1).mean() > 0.5
    return keys.where(size.between(2, 0 if by_chance else max(10, len(keys) / 50)))


def lookalikes(values: pd.DataFrame) -> pd.Series:
    """A key for each clump of rows that lie far nearer each other than any other row.

    Repeated measurements of one person do that, even if no column names the person.
    """
    if (fine := _fine(values).iloc[:, :20]).shape[1] < 2:
        return pd.Series(np.nan, values.index)
    points, kind = np.unique(fine.rank(pct=True).fillna(0), axis=0, return_inverse=True)
    tree, n = KDTree(points), len(points)
    apart = tree.query(points[:: -(-n // 300)], k=min(n, 200))[0][:, 1:]
    # How far it is from a row's clump to the next row, or 0 if it is in no clump.
    moats = np.where(apart[:, 1:] > 2 * apart[:, :-1], apart[:, 1:], 0).max(axis=1)
    if (moats > 0).mean() < 0.2:
        return pd.Series(np.nan, values.index)
    near = tree.query(points, k=8, distance_upper_bound=np.median(moats[moats > 0]) / 2)
    rows, places = np.nonzero(np.isfinite(near[0]))
    keys = pd.Series(_linked(rows, near[1][rows, places], n)[kind])
    return keys.where(keys.groupby(keys).transform("size") < len(keys) / 20)


def resampled(values: pd.DataFrame, y: np.ndarray, seed: int) -> str | None:
    """Whether one class alone is full of "copies" of its rows, or of "blends"."""
    rng, n = np.random.default_rng(seed), min(y.sum(), (1 - y).sum())
    parts = [values.iloc[rng.permutation(np.flatnonzero(y == k))[:n]] for k in (0, 1)]
    # More rows repeat more by chance, so a part of each class meets all of the other.
    more = (_repeated(parts[k]) - _repeated(values[y != k]) for k in (0, 1))
    if max(more) > 0.15 + 3 / np.sqrt(n):
        return "copies"
    if (fine := _fine(values).dropna(axis=1)).shape[1] < 2:
        return None
    scaled = ((p[fine.columns][:5000] / fine.std()).drop_duplicates() for p in parts)
    bends = [_bends(part.to_numpy()) for part in scaled]
    straight = (a < np.quantile(b, 0.05) / 10 - 1e-12 for a, b in (bends, bends[::-1]))
    return "blends" if max(map(np.mean, straight)) > 0.15 + 1 / np.sqrt(n) else None


def _fine(values: pd.DataFrame) -> pd.DataFrame:
    return values.select_dtypes(float).loc[:, lambda v: v.nunique() > 50]


def _repeated(rows: pd.DataFrame) -> float:
    """The share of the distinct rows that occur more than once."""
    return (pd.util.hash_pandas_object(rows, index=False).value_counts() > 1).mean()


def _bends(X: np.ndarray) -> np.ndarray:
    """How far each row is from lying on a line with two of its neighbours."""
    if len(X) < 12:
        return np.zeros(1)
    near = KDTree(X).query(X[:500], k=11)[1][:, 1:]
    arrows = X[near] - X[:500, None]
    arrows /= np.linalg.norm(arrows, axis=2, keepdims=True) + 1e-300
    cosines = np.triu(np.abs(arrows @ arrows.transpose(0, 2, 1)), 1)
    # Rows that differ in one column alone are in line for a plain reason.
    slanted = (arrows != 0).sum(axis=2, keepdims=True) > max(1, X.shape[1] / 2)
    return 1 - (cosines * slanted).max(axis=(1, 2))
