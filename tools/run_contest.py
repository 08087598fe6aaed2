"""Regenerate lesson 14's stored results. Build the lesson again afterwards.

python tools/run_contest.py           the five whole tables
python tools/run_contest.py --hard    the really rare and the really small cases
"""

import sys
from collections.abc import Iterator
from typing import Any

import pandas as pd
from sklearn.model_selection import train_test_split

import imbalance_lab as lab
from imbalance_lab.own_data.contest.candidates import MODELS, REMEDIES
from imbalance_lab.own_data.contest.stored import FILES

TABLES = ("thyroid", "bank", "crashes", "satellite", "wine")
FEW = 40  # rare rows in a small case


def contest(name: str, table: pd.DataFrame, **splits: Any) -> pd.DataFrame:
    entrants: dict[str, Any] = {"models": list(MODELS), "remedies": list(REMEDIES)}
    answers: dict[str, Any] = {"groups": False, "time": False} | splits
    study = lab.compare(table, "rare", n_jobs=-1, repeats=3, **entrants, **answers)
    study.folds.insert(0, "table", name)
    return study.folds.drop(columns="measure")


def whole(name: str) -> pd.DataFrame:
    data = lab.load(name)
    return data.X.assign(rare=data.y)


def hard_cases() -> Iterator[pd.DataFrame]:
    for name in TABLES:
        table = whole(name)
        size = round(FEW / table["rare"].mean())
        small, _ = train_test_split(
            table, train_size=size, stratify=table["rare"], random_state=0
        )
        yield contest(f"small {name}", small)
    flights = lab.load("flights", numeric=True)
    table = flights.X.loc[:, "sched_dep_time":"visib"]  # the numbers, with no dummies
    table = table.assign(rare=flights.frame["diverted"], day=flights.frame["date"])
    yield contest("diversions", table, groups="day", time=False)


def main(hard: bool) -> None:
    cases = hard_cases() if hard else (contest(name, whole(name)) for name in TABLES)
    pd.concat(cases).round(5).to_csv(FILES[hard], index=False, lineterminator="\n")


if __name__ == "__main__":
    main(hard="--hard" in sys.argv)
