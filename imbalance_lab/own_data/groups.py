"""Which rows must stay on one side of a split. Each group of rows gets a number."""

import warnings

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

from imbalance_lab.own_data.portable.cells import read_text

# Few enough that one person's rows are seldom cut apart, and enough that holding out a
# fifth of them leaves an honest model examples from all around.
N_CLUSTERS = 60
MOST_ROWS_CLUSTERED = 5000  # The other rows join the nearest of those clusters.
# A kind of row that is more frequent than this is a common case, and not a duplicate.
MOST_COPIES, MOST_COPIES_SHARE = 10, 0.02


def join(groups: np.ndarray, keys: pd.Series) -> np.ndarray:
    """Merge the groups of rows that share a key. A missing key joins nothing."""
    codes, distinct = pd.factorize(keys)
    n_rows, known = len(groups), codes >= 0
    size = n_rows + len(distinct)
    ends = groups[known], n_rows + codes[known]
    links = coo_array((np.ones(known.sum()), ends), shape=(size, size))
    return pd.factorize(connected_components(links, directed=False)[1][groups])[0]


def named_groups(table: pd.DataFrame, names: tuple[str, ...]) -> np.ndarray:
    """Rows that share a value of any one of these columns are one group."""
    groups = np.arange(len(table))
    for name in names:
        keys = table[name]
        if keys.dtype.kind == "O":
            keys = pd.Series(read_text(keys)).replace("", None)
        groups = join(groups, keys)
    return groups


def one_of_each(groups: np.ndarray) -> np.ndarray:
    """One row from each group, so that the rows are separate pieces of evidence."""
    order = np.random.default_rng(0).permutation(len(groups))
    return np.sort(order[np.unique(groups[order], return_index=True)[1]])


def similar_rows(values: pd.DataFrame) -> pd.Series:
    """Clusters of rows whose numbers are alike, by k-means on their ranks."""
    numbers = values.select_dtypes("number")
    if numbers.empty:
        raise ValueError(
            "groups=True keeps rows with similar numbers together, and this table has "
            "no numbers. Name a column in groups=."
        )
    ranks = numbers.rank(pct=True).fillna(0.5).to_numpy()
    some = ranks[:: 1 + len(ranks) // MOST_ROWS_CLUSTERED]
    clusters = KMeans(min(N_CLUSTERS, len(some)), random_state=0)
    # It warns if there are fewer kinds of row than clusters, which does no harm.
    with warnings.catch_warnings(action="ignore"), threadpool_limits(1):
        return pd.Series(clusters.fit(some).predict(ranks))


def without_row_numbers(values: pd.DataFrame) -> pd.DataFrame:
    """Without any column that gives each row a number or a name of its own.

    A copied row may have been given a new one.
    """

    def numbers_the_rows(column: pd.Series) -> bool:
        is_whole = column.dtype.kind != "f" or (column % 1 == 0).all()
        return is_whole and column.is_unique

    return values[[name for name in values if not numbers_the_rows(values[name])]]


def row_keys(values: pd.DataFrame) -> pd.Series:
    """A key that rows share if they are equal in all but their row numbers."""
    values = without_row_numbers(values)
    if values.empty:
        return pd.Series(np.arange(len(values)), dtype="UInt64")
    return pd.util.hash_pandas_object(values, index=False).astype("UInt64")


def duplicates(values: pd.DataFrame, y: np.ndarray) -> pd.Series:
    """A key that duplicate rows share, and a gap for every other row.

    Rows also match by chance, where few kinds of row are possible. Keeping those
    together would hide a whole kind from training. Chance shows in that most rows have
    a twin, whose label is hardly more often the same than any other row's.
    """
    keys = row_keys(values)
    twins = pd.Series(y).groupby(keys)
    n_copies = twins.transform("size")
    labels_differ = twins.transform("var").mean() > y.var() / 2
    if labels_differ and (n_copies > 1).mean() > 0.5:
        return keys.where(n_copies < 0)
    return keys.where(n_copies.between(2, max(MOST_COPIES, MOST_COPIES_SHARE * len(y))))
