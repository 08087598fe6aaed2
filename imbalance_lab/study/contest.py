"""Train every candidate on every split, with its threshold chosen inside."""

import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.base import clone
from threadpoolctl import threadpool_limits

from imbalance_lab.scoring.sweep import Sweep
from imbalance_lab.study.candidates import Candidate, score
from imbalance_lab.study.columns import Preparer
from imbalance_lab.study.goal import Goal
from imbalance_lab.study.splits import Split


@dataclass(frozen=True)
class Attempt:
    """One candidate on one split. It has no scores if it failed."""

    scores: np.ndarray | None
    seconds: float = 0
    problem: str = ""


@dataclass(frozen=True)
class Fold:
    """One candidate on one outer fold: what it learnt inside, and its test scores."""

    inner_y: np.ndarray
    inner_scores: np.ndarray
    threshold: float
    inner_measure: float
    test: np.ndarray
    scores: np.ndarray
    seconds: float


def resample(
    candidate: Candidate, preparer: Preparer, X: np.ndarray, y: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    if candidate.sampler is None:
        return X, y
    X, y = clone(candidate.sampler).fit_resample(X, y)
    return preparer.unblend(X), y


def try_all(
    candidates: list[Candidate], tidy: pd.DataFrame, y: np.ndarray, split: Split
) -> list[Attempt]:
    """Prepare the split once, resample once for each remedy, and train each model."""
    train, test = split
    preparer, attempts, remedy = Preparer(), {}, None
    # One thread each, so that sums come out the same for any n_jobs.
    with threadpool_limits(1):
        X, X_test = (
            preparer.fit_transform(tidy.iloc[train]),
            preparer.transform(tidy.iloc[test]),
        )
        for i, candidate in sorted(enumerate(candidates), key=lambda c: c[1].remedy):
            try:
                with warnings.catch_warnings(record=True, action="always") as warned:
                    if candidate.remedy != remedy:
                        start = time.thread_time()
                        rows = resample(candidate, preparer, X, y[train])
                        remedy, sampling = candidate.remedy, time.thread_time() - start
                    start = time.thread_time()
                    scores = score(candidate.fit(*rows), X_test)
                if not np.isfinite(scores).all():
                    raise ValueError("its scores are not all finite")
                seconds = sampling + time.thread_time() - start
                attempts[i] = Attempt(
                    scores, seconds, _first_line(warned[0].message) if warned else ""
                )
            except Exception as error:  # One failure must not end the contest.
                attempts[i] = Attempt(None, problem=_first_line(error))
    return [attempts[i] for i in range(len(candidates))]


def _first_line(problem: Any) -> str:
    return f"{type(problem).__name__}: {str(problem).strip().partition(chr(10))[0]}"


def run(
    candidates: list[Candidate],
    tidy: pd.DataFrame,
    y: np.ndarray,
    plan: list[tuple[Split, list[Split]]],
    goal: Goal,
    n_jobs: int | None,
    on_progress: Callable[[int, int], None],
) -> tuple[dict[int, list[Fold]], dict[int, str]]:
    """By candidate's position: the folds of those that finished, and any problems."""
    splits = [split for outer, inners in plan for split in (outer, *inners)]
    jobs = (delayed(try_all)(candidates, tidy, y, split) for split in splits)
    done = []
    for attempts in Parallel(n_jobs, return_as="generator")(jobs):
        done.append(attempts)
        on_progress(len(done), len(splits))

    folds: dict[int, list[Fold]] = {}
    problems = {}
    for i, its_attempts in enumerate(zip(*done, strict=True)):
        failures = [a.problem for a in its_attempts if a.scores is None]
        if failures:
            problems[i] = f"failed: {failures[0]}"
            continue
        if warned := [a.problem for a in its_attempts if a.problem]:
            problems[i] = f"warned: {warned[0]}"
        queue, folds[i] = iter(its_attempts), []
        for (_, test), inners in plan:
            outer = next(queue)
            inner_y = np.concatenate([y[rows] for _, rows in inners])
            inner_scores = np.concatenate([next(queue).scores for _ in inners])
            sweep = Sweep(inner_y, inner_scores)
            threshold = goal.threshold(sweep)
            inside = (inner_y, inner_scores, threshold, goal.measure(sweep, threshold))
            folds[i].append(Fold(*inside, test, outer.scores, outer.seconds))
    return folds, problems


def tabulate(
    candidate: Candidate, folds: list[Fold], y: np.ndarray, goal: Goal
) -> pd.DataFrame:
    """A row of measurements for each outer fold."""
    has_probabilities, rows = candidate.has_probabilities, []
    for number, fold in enumerate(folds):
        sweep = Sweep(y[fold.test], fold.scores)
        point = sweep.at(fold.threshold)
        rows.append(
            {
                "model": candidate.model,
                "remedy": candidate.remedy,
                "fold": number,
                "measure": goal.measure(sweep, fold.threshold),
                "average_precision": sweep.average_precision,
                "roc_auc": sweep.roc_auc,
                "precision": point.precision,
                "recall": point.recall,
                "f1": point.f1,
                "f1_untuned": sweep.at(0.5 if has_probabilities else 0).f1,
                "brier": np.mean((fold.scores - y[fold.test]) ** 2)
                if has_probabilities
                else np.nan,
                "seconds": fold.seconds,
            }
        )
    return pd.DataFrame(rows)
