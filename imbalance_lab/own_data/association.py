"""Does the share of positive rows vary with something? No model is needed to see."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

# With fewer values than this, a column is a category such as a region or a month. To
# test on values that a model has not seen, each of five folds needs several.
MANY_VALUES = 20
ODD_SHARE = 0.1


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


class Agreement(NamedTuple):
    """How far rows with the same key share their label, and that in standard errors."""

    correlation: float
    t: float


def agreement(keys: pd.Series, y: np.ndarray) -> Agreement:
    """The intraclass correlation of the label. Rows with no key are left out.

    If the keys are numbers, the correlation with the next smaller and larger number is
    taken off. A reading such as age agrees with its neighbours, and a code does not.
    """
    scaled = pd.Series((y - y.mean()) / y.std(), keys.index)
    by_key = scaled.groupby(keys)
    n, total = by_key.size().to_numpy(), by_key.sum().to_numpy()
    repeated = n > 1
    if len(n) < MANY_VALUES or repeated.sum() < MANY_VALUES / 2:
        return Agreement(0, 0)

    # The mean product of two different rows that have the same key.
    squares = (scaled**2).groupby(keys).sum().to_numpy()
    within = (total**2 - squares)[repeated] / (n * (n - 1))[repeated]
    if keys.dtype.kind in "iuf":
        means = total / n
        padded = np.r_[means[1], means, means[-2]]
        within -= (means * (padded[:-2] + padded[2:]) / 2)[repeated]
        # A few odd values, such as 0 or those at a step, must not count for much.
        limit = np.quantile(np.abs(within), 1 - ODD_SHARE)
        within = within.clip(-limit, limit)
        error = stats.sem(within)
    else:
        error = np.sqrt(np.sum(2 / (n * (n - 1))[repeated])) / repeated.sum()
    return Agreement(within.mean(), within.mean() / error if error else 0)


def bands(numbers: pd.Series, n_bands: int) -> pd.Series:
    """Number the rows by bands of equal size, from low to high. Ties stay together."""
    return np.ceil(numbers.rank(pct=True) * n_bands)
