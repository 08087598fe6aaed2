"""Train candidates on splits, and keep their scores. The work goes through joblib."""

import sys
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from threadpoolctl import ThreadpoolController
from tqdm import tqdm

from imbalance_lab.own_data.contest.candidates import Candidate, as_pipeline
from imbalance_lab.own_data.contest.out_of_fold import NO_SCORES, Attempt, OutOfFold
from imbalance_lab.own_data.features import Encoding, encoder
from imbalance_lab.own_data.portable.scores import score
from imbalance_lab.own_data.setup import Setup
from imbalance_lab.own_data.splits import Split

Progress = bool | Callable[[int, int], None]


@dataclass(frozen=True, eq=False)
class Inputs:
    """What a worker needs. Reading the columns uses no label, so it is done once."""

    typed: pd.DataFrame | None
    raw: pd.DataFrame | None
    y: np.ndarray
    encoder: ColumnTransformer


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def one_thread() -> ThreadpoolController:
    """A context in which sums come out the same, however many cores there are."""
    return _thread_pools().limit(limits=1)


def attempt_each(
    candidates: list[Candidate], inputs: Inputs, split: Split, with_training: bool
) -> list[Attempt]:
    """Fit the encoder once, on the training rows, and try each candidate."""
    (train, test, _), columns = split, {}
    y = inputs.y[train]
    with one_thread():
        if inputs.raw is not None:
            columns["raw"] = inputs.raw.iloc[train], inputs.raw.iloc[test]
        if inputs.typed is not None:
            encode = clone(inputs.encoder)
            # Target encoding warns where one of its own folds has no rare row.
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                X = encode.fit_transform(inputs.typed.iloc[train], y)
            columns["encoded"] = X, encode.transform(inputs.typed.iloc[test])
        attempts = []
        for candidate in candidates:
            X, X_test = columns["raw" if candidate.raw else "encoded"]
            attempts.append(_attempt(candidate, split, y, X, X_test, with_training))
        return attempts


def _attempt(
    candidate: Candidate,
    split: Split,
    y: np.ndarray,
    X: Any,
    X_test: Any,
    with_training: bool,
) -> Attempt:
    start = time.thread_time()
    try:
        with warnings.catch_warnings(record=True, action="always") as warned:
            pipeline = as_pipeline(candidate.steps()).fit(X, y)
            scores, seconds = score(pipeline, X_test), time.thread_time() - start
            training_scores = score(pipeline, X) if with_training else NO_SCORES
        if not np.isfinite(scores).all():
            raise ValueError("its scores are not all finite")
    except Exception as error:  # One candidate's failure must not end the contest.
        return Attempt(split, problem=_first_line("failed", error))
    problem = _first_line("warned", warned[0].message) if warned else ""
    return Attempt(split, scores, training_scores, seconds, problem)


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
        with_training: list[bool],
        progress: Progress = False,
    ) -> list[list[Attempt]]:
        """For each candidate, its attempt on each split."""
        table, typed, raw = setup.rows.table, None, None
        if any(candidate.raw for candidate in candidates):
            raw = table[list(setup.reader(raw=True).formats)]
        if not all(candidate.raw for candidate in candidates):
            values = {name: setup.values[name].to_numpy() for name in setup.features}
            typed = setup.reader(raw=False).fit(table).arrange(table, values)
            for name, feature in setup.features.items():
                is_text = feature.form["kind"] == "text"
                if is_text and Encoding.WORDS not in feature.encodings:
                    # The encoders give the same for numbered values, and much sooner.
                    typed[name] = pd.factorize(typed[name], sort=True)[0]
        inputs = Inputs(typed, raw, setup.rows.y, encoder(setup.features, setup.seed))

        jobs = (
            delayed(attempt_each)(candidates, inputs, split, is_wanted)
            for split, is_wanted in zip(splits, with_training, strict=True)
        )
        finished, done = Parallel(self.n_jobs, return_as="generator")(jobs), []
        bar = {"unit": "split", "ncols": 70, "file": sys.stdout, "total": len(splits)}
        for attempts in tqdm(finished, disable=progress is not True, **bar):
            done.append(attempts)
            if callable(progress):
                progress(len(done), len(splits))
        return [list(its) for its in zip(*done, strict=True)]

    def cross_validate(
        self,
        candidates: list[Candidate],
        setup: Setup,
        splits: list[Split] | None = None,
    ) -> dict[Candidate, OutOfFold]:
        """One round of the setup's folds, or these. Failed candidates are left out."""
        splits = splits or setup.splitter.folds(setup.seed)
        everyone = self.attempts(candidates, setup, splits, [True] * len(splits))
        return {
            candidate: OutOfFold(attempts, candidate.gives_probabilities)
            for candidate, attempts in zip(candidates, everyone, strict=True)
            if not any(attempt.failed for attempt in attempts)
        }
