"""Train candidates on splits, and keep their scores. The work goes through joblib."""

import sys
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from threadpoolctl import ThreadpoolController
from tqdm import tqdm

from imbalance_lab.own_data.contest.candidates import Candidate, as_pipeline
from imbalance_lab.own_data.features import encoder
from imbalance_lab.own_data.portable.scores import score
from imbalance_lab.own_data.setup import Setup
from imbalance_lab.own_data.splits import Split

Progress = bool | Callable[[int, int], None]
NO_SCORES = np.empty(0)


@dataclass(frozen=True, eq=False)
class Inputs:
    """What a worker needs. Reading the columns uses no label, so it is done once."""

    typed: pd.DataFrame | None
    raw: pd.DataFrame | None
    y: np.ndarray
    encoder: ColumnTransformer


class Attempt(NamedTuple):
    """One candidate on one split. If it failed, it has a problem and no scores."""

    scores: np.ndarray
    seconds: float = 0
    problem: str = ""


@dataclass(frozen=True, eq=False)
class OutOfFold:
    """A candidate's scores for the test rows of each split."""

    splits: list[Split]
    by_fold: list[np.ndarray]

    @property
    def rows(self) -> np.ndarray:
        return np.concatenate([split.test for split in self.splits])

    @property
    def scores(self) -> np.ndarray:
        return np.concatenate(self.by_fold)

    @property
    def periods(self) -> np.ndarray:
        return np.concatenate([np.full(len(s.test), s.period) for s in self.splits])


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def one_thread() -> ThreadpoolController:
    """A context in which sums come out the same, however many cores there are."""
    return _thread_pools().limit(limits=1)


def attempt_each(
    candidates: list[Candidate], inputs: Inputs, train: np.ndarray, scored: np.ndarray
) -> list[Attempt]:
    """Encode the rows once, as learnt from the training rows, and try each candidate."""
    y, columns, attempts = inputs.y[train], {}, []
    with one_thread():
        if inputs.raw is not None:
            columns["raw"] = inputs.raw.iloc[train], inputs.raw.iloc[scored]
        if inputs.typed is not None:
            encode = clone(inputs.encoder)
            # Target encoding warns where one of its own folds has no rare row.
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                X = encode.fit_transform(inputs.typed.iloc[train], y)
            columns["encoded"] = X, encode.transform(inputs.typed.iloc[scored])
        for candidate in candidates:
            X, X_scored = columns["raw" if candidate.raw else "encoded"]
            attempts.append(_attempt(candidate, X, y, X_scored))
    return attempts


def _attempt(candidate: Candidate, X: object, y: np.ndarray, X_new: object) -> Attempt:
    start = time.thread_time()
    try:
        with warnings.catch_warnings(record=True, action="always") as warned:
            scores = score(as_pipeline(candidate.steps()).fit(X, y), X_new)
        if not np.isfinite(scores).all():
            raise ValueError("its scores are not all finite")
    except Exception as error:  # One candidate's failure must not end the contest.
        return Attempt(NO_SCORES, problem=_first_line("failed", error))
    problem = _first_line("warned", warned[0].message) if warned else ""
    return Attempt(scores, time.thread_time() - start, problem)


def _first_line(what: str, problem: object) -> str:
    return f"{what}: {type(problem).__name__}: " + str(problem).strip().split("\n")[0]


@dataclass(frozen=True)
class Trainer:
    n_jobs: int | None = None

    def attempts(
        self,
        candidates: list[Candidate],
        setup: Setup,
        splits: list[Split],
        progress: Progress = False,
    ) -> list[list[Attempt]]:
        """For each candidate, its attempt on each split."""
        table, typed, raw = setup.rows.table, None, None
        if any(candidate.raw for candidate in candidates):
            raw = table[list(setup.reader(raw=True).formats)]
        if not all(candidate.raw for candidate in candidates):
            values = {name: setup.values[name].to_numpy() for name in setup.features}
            typed = setup.reader(raw=False).fit(table).arrange(table, values)
        inputs = Inputs(typed, raw, setup.rows.y, encoder(setup.features, setup.seed))

        jobs = (
            delayed(attempt_each)(candidates, inputs, s.train, s.test) for s in splits
        )
        finished, done = Parallel(self.n_jobs, return_as="generator")(jobs), []
        bar = {"unit": "split", "ncols": 70, "file": sys.stdout, "total": len(splits)}
        for attempts in tqdm(finished, disable=progress is not True, **bar):
            done.append(attempts)
            if callable(progress):
                progress(len(done), len(splits))
        return [list(its) for its in zip(*done, strict=True)]

    def cross_validate(
        self, candidates: list[Candidate], setup: Setup
    ) -> dict[Candidate, OutOfFold]:
        """One round of folds. A candidate that fails is left out."""
        splits = setup.splitter.folds(setup.seed)
        return {
            candidate: OutOfFold(splits, [attempt.scores for attempt in attempts])
            for candidate, attempts in zip(
                candidates, self.attempts(candidates, setup, splits), strict=True
            )
            if all(len(attempt.scores) for attempt in attempts)
        }
