"""Does the share of positive rows vary with something? No model is needed to see."""

import numpy as np
import pandas as pd
from scipy import stats

# With fewer values than this, a column is a category such as a region or a month. To
# test on values that a model has not seen, each of five folds needs several.
MANY_VALUES = 20
# From this `agreement`, each value has a risk of its own. It is set high because a few
# repeated patients bring even the ages in our thyroid table to 8.
BEYOND_DOUBT = 9
# A number's values agree in general if they still do with the oddest tenth held back,
# by this many standard errors from value to value.
ODD_SHARE, WIDESPREAD = 0.1, 2


def varies(
    keys: np.ndarray, y: np.ndarray, risk: float, expected: np.ndarray | None = None
) -> bool:
    """Whether the positive share differs between keys: Pearson's chi-squared test.

    ``expected`` is each row's chance of being positive if the keys make no difference.
    """
    codes, distinct = pd.factorize(keys)
    if len(distinct) < 2 or not 0 < y.sum() < len(y):
        return False
    chance = np.full(len(y), y.mean()) if expected is None else expected
    surplus = np.bincount(codes, y - chance)
    variance = np.bincount(codes, chance * (1 - chance))
    statistic = np.sum(surplus[variance > 0] ** 2 / variance[variance > 0])
    return bool(stats.chi2.sf(statistic, len(distinct) - 1) < risk)


def agreement(keys: pd.Series, y: np.ndarray) -> float:
    """How far rows with the same key share their label, in standard errors.

    It is the intraclass correlation. If the keys are numbers, the correlation with the
    next smaller and larger number is taken off: a reading such as age agrees with its
    neighbours, and a code does not. Rows with no key are left out.
    """
    scaled = pd.Series((y - y.mean()) / y.std(), keys.index)
    by_key = scaled.groupby(keys)
    n, total = by_key.size().to_numpy(), by_key.sum().to_numpy()
    repeated = n > 1
    if len(n) < MANY_VALUES or repeated.sum() < MANY_VALUES / 2:
        return 0.0

    # The mean product of two different rows that have the same key.
    squares = (scaled**2).groupby(keys).sum().to_numpy()
    n_pairs = (n * (n - 1))[repeated]
    within = (total**2 - squares)[repeated] / n_pairs
    if keys.dtype.kind in "iuf":
        means = total / n
        padded = np.r_[means[1], means, means[-2]]
        within -= (means * (padded[:-2] + padded[2:]) / 2)[repeated]
        if not _is_widespread(within):
            return 0.0
    # Larger groups are surer, but no single one may outweigh the rest.
    weights = np.minimum(n_pairs, np.median(n_pairs))
    return float(weights @ within / np.sqrt(2 * weights**2 @ (1 / n_pairs)))


def _is_widespread(agreements: np.ndarray) -> bool:
    """Whether it is more than a few odd values, such as 0 or those at a step."""
    limit = np.quantile(np.abs(agreements), 1 - ODD_SHARE)
    clipped = agreements.clip(-limit, limit)
    return bool(clipped.mean() > WIDESPREAD * stats.sem(clipped))


def bands(numbers: pd.Series, n_bands: int) -> pd.Series:
    """Number the rows by bands of equal size, from low to high. Ties stay together."""
    return np.ceil(numbers.rank(pct=True) * n_bands)
