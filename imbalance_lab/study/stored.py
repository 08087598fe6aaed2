"""The big contest of lesson 14, which takes too long to run in a lesson."""

from pathlib import Path
from typing import Any

import pandas as pd

from imbalance_lab.data.loading import load
from imbalance_lab.study.candidates import MODELS, REMEDIES
from imbalance_lab.study.compare import compare

FILE = Path(__file__).with_name("contest.csv")
TABLES = ("thyroid", "bank", "crashes", "satellite", "wine")


def run_table(name: str, **settings: Any) -> pd.DataFrame:
    data = load(name)
    entrants: dict[str, Any] = {"models": list(MODELS), "remedies": list(REMEDIES)}
    study = compare(
        data.X.assign(rare=data.y), "rare", repeats=3, **entrants | settings
    )
    return (
        study.folds.drop(columns="measure")
        .assign(table=name)
        .set_index("table")
        .reset_index()
    )


def stored_contest() -> pd.DataFrame:
    """Every model and remedy on five tables: a row for each of 15 folds.

    Examples
    --------
    >>> stored_contest().groupby("table").size().unique().tolist()
    [375]
    """
    return pd.read_csv(FILE)
