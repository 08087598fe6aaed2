"""compare against the textbook recipe and the bare fits, and as the table grows."""

import multiprocessing
import time
import timeit
from concurrent.futures import ProcessPoolExecutor
from functools import partial, wraps
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import (
    StratifiedKFold,
    TunedThresholdClassifierCV,
    cross_validate,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import imbalance_lab as lab
from benchmarks.known_tables import KINDS
from benchmarks.measuring import peak_megabytes, seconds
from imbalance_lab.own_data.checks import asking
from imbalance_lab.own_data.contest.candidates import as_pipeline, candidates
from imbalance_lab.own_data.features import encoder
from imbalance_lab.own_data.portable.scores import score

REMEDIES = ["weighted", "oversampled", "SMOTE", "undersampled"]
CHECKS = ("ask_about_columns", "ask_about_rows", "with_outcomes")


def shipped(name: str) -> pd.DataFrame:
    data = lab.load(name)
    return data.X.assign(y=data.y)


def against_the_alternatives(model: str) -> None:
    """The bank table has no duplicates, so its folds are StratifiedKFold's."""
    table = shipped("bank")
    options = {"models": model, "remedies": REMEDIES, "repeats": 1, "progress": False}
    start = time.process_time()
    setup = lab.compare(table, "y", **options).setup  # type: ignore[arg-type]
    ours = time.process_time() - start

    entrants, y = candidates(model, REMEDIES, setup), setup.rows.y
    typed = setup.reader(raw=False).fit_transform(table)
    encode = encoder(setup.features, 0)
    outer, inner = (StratifiedKFold(n, shuffle=True, random_state=0) for n in (5, 3))
    scoring = ["f1", "precision", "recall", "average_precision", "roc_auc"]
    textbook = 0.0
    for each in entrants:
        pipeline = as_pipeline([("encode", encode), *each.steps()])
        tuned = TunedThresholdClassifierCV(pipeline, scoring="f1", cv=inner)
        textbook += seconds(cross_validate, tuned, typed, y, cv=outer, scoring=scoring)

    bare = 0.0
    for split in setup.splitter.folds(0):
        for train, test, _ in (split, *setup.splitter.inner_folds(split.train, 0)):
            X = encode.fit_transform(typed.iloc[train], y[train])
            X_test, start = encode.transform(typed.iloc[test]), time.process_time()
            for each in entrants:
                score(as_pipeline(each.steps()).fit(X, y[train]), X_test)
            bare += time.process_time() - start
    print(
        f"{model}: compare {ours:.1f} s; textbook {textbook:.1f} s "
        f"({textbook / ours:.1f} times ours); bare fits {bare:.1f} s "
        f"(ours is {ours / bare:.2f} times that)",
        flush=True,
    )


def default_call(n_rows: int, more: str) -> str:
    payments, rng = lab.transactions(n_rows, prevalence=0.05), np.random.default_rng(0)
    table: pd.DataFrame = payments.X.assign(fraud=payments.y)
    if more == "3,000 shops":
        table["shop"] = [f"shop {n}" for n in rng.integers(3000, size=n_rows)]
    elif more == "100 more numbers":
        table = table.join(pd.DataFrame(rng.normal(size=(n_rows, 100))))
    taken = seconds(lab.compare, table, "fraud", progress=False)
    return f"{n_rows:,} rows, {more}: {taken:.0f} s, {peak_megabytes():.0f} MB"


def the_checks() -> None:
    """All that goes into the questions, as a share of the rest of a default call."""
    crashes, rng = lab.load("crashes"), np.random.default_rng(0)
    people = KINDS["customers, by number"].draw(0, 12_000)[1]
    day = pd.to_datetime(rng.integers(730, size=len(people)), unit="D")
    tables = {
        "bank": shipped("bank"),
        "crashes, with its ids and its leak": (
            crashes.frame.drop(columns="dead").assign(y=crashes.y)
        ),
        "shuttle": shipped("shuttle"),
        "customers, a date, a counter and a leak": people.assign(
            row=people.index, day=day, leak=people["y"]
        ),
    }
    for name, table in tables.items():
        spent: list[float] = []
        timed = {check: _timed(getattr(asking, check), spent) for check in CHECKS}
        with patch.multiple(asking, **timed):
            whole = seconds(lab.compare, table, "y", progress=False)
        added = sum(spent) / (whole - sum(spent))
        print(f"{name}: {whole:.0f} s, to which the checks add {added:.0%}", flush=True)


def _timed(function: Any, spent: list[float]) -> Any:
    @wraps(function)
    def timed(*args: Any) -> Any:
        start = time.process_time()
        result = function(*args)
        spent.append(time.process_time() - start)
        return result

    return timed


def one_row() -> None:
    """predict, against the pipeline that one would write for the same columns."""
    wide = KINDS["clean"].draw(0, 1500)[1]
    wide = wide.join(
        pd.DataFrame(np.random.default_rng(0).normal(size=(1500, 200))).add_prefix("x")
    )
    tables = {"wine": shipped("wine"), "bank": shipped("bank"), "205 numbers": wide}
    for name, table in tables.items():
        quick = {"models": "linear", "remedies": [], "groups": False, "time": False}
        model = lab.compare(table, "y", progress=False, **quick).model  # type: ignore[arg-type]
        X = table.drop(columns="y")
        numbers = X.select_dtypes("number").columns
        encode = make_column_transformer(
            (
                make_pipeline(SimpleImputer(strategy="median"), StandardScaler()),
                numbers,
            ),
            (OneHotEncoder(handle_unknown="ignore"), X.columns.difference(numbers)),
        )
        plain = make_pipeline(encode, LogisticRegression(max_iter=1000)).fit(
            X, table["y"]
        )
        ours, theirs = (
            min(timeit.repeat(partial(each.predict, X.iloc[[0]]), number=50, repeat=5))
            * 20
            for each in (model, plain)
        )
        ratio = f"{ours / theirs:.1f} times"
        print(f"one row of {name}: {ours:.1f} ms against {theirs:.1f} ({ratio})")


def main() -> None:
    one_row()
    the_checks()
    fresh = multiprocessing.get_context("forkserver")  # so that each peak is its own
    sizes = [(n, more) for more in ("plain", "3,000 shops") for n in (10_000, 100_000)]
    with ProcessPoolExecutor(1, fresh, max_tasks_per_child=1) as pool:
        for n_rows, more in [*sizes, (10_000, "100 more numbers")]:
            print(pool.submit(default_call, n_rows, more).result(), flush=True)
    against_the_alternatives("linear")
    against_the_alternatives("boosting")
