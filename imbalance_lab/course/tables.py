"""The real tables, cut as the tasks need them."""

from functools import cache
from typing import Any

import pandas as pd
from sklearn.model_selection import train_test_split

from imbalance_lab.data.loading import load
from imbalance_lab.data.recipes import RECIPES

Rows = tuple[pd.DataFrame, pd.Series]


@cache
def distinct(name: str, *, numeric: bool = True, multiclass: bool = False) -> Rows:
    """A table with no row repeated, so that a judge can tell which row is which."""
    if name == "flights":  # Its dummies would take most of a lesson's memory.
        data = load(name)
        X = data.X.select_dtypes("number").fillna(RECIPES[name].fill).astype(float)
    else:
        data = load(name, numeric=numeric, multiclass=multiclass)
        X = data.X
    X = X.drop_duplicates()
    return X, data.y.loc[X.index]


def deal(rows: Rows, first: int, second: int | None, seed: int) -> tuple[Any, ...]:
    """Two stratified parts, as X, y, X, y. None stands for all the other rows."""
    X_first, X_second, y_first, y_second = train_test_split(
        *rows, train_size=first, test_size=second, stratify=rows[1], random_state=seed
    )
    return X_first, y_first, X_second, y_second
