"""Nested cross-validation: inner folds set the threshold, and outer folds judge it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from imbalance_lab.own_data.contest.candidates import Candidate
from imbalance_lab.own_data.contest.training import (
    Attempt,
    OutOfFold,
    Progress,
    Trainer,
)
from imbalance_lab.own_data.setup import Setup
from imbalance_lab.own_data.splits import Split


@dataclass(frozen=True, eq=False)
class NestedFold:
    """A candidate on one outer split, and on the inner splits of its training rows.

    ``training_scores`` are what the outer model gives its own training rows. They are
    needed only for a budget, to see which rows it ties.
    """

    split: Split
    scores: np.ndarray
    training_scores: np.ndarray
    inner: OutOfFold
    seconds: float


def nested_cross_validation(
    trainer: Trainer,
    candidates: list[Candidate],
    setup: Setup,
    repeats: int,
    progress: Progress,
) -> tuple[dict[Candidate, list[list[NestedFold]]], dict[Candidate, str]]:
    """Each candidate's rounds of folds, unless it failed; and each one's problem."""
    splitter, seed = setup.splitter, setup.seed
    n_rounds = repeats if splitter.time is None else 1  # Time has only one order.
    plan = [
        [(split, splitter.inner_folds(split.train, seed)) for split in folds]
        for folds in map(splitter.folds, range(seed, seed + n_rounds))
    ]
    splits = []
    for outer, inner in (fold for one_round in plan for fold in one_round):
        if setup.spec.budget is not None:
            outer = outer._replace(test=np.r_[outer.test, outer.train])
        splits += [outer, *inner]

    rounds, problems = {}, {}
    everyone = trainer.attempts(candidates, setup, splits, progress)
    for candidate, attempts in zip(candidates, everyone, strict=True):
        # A failure sorts before a warning.
        problems[candidate] = min(
            (a.problem for a in attempts if a.problem), default=""
        )
        if all(len(attempt.scores) for attempt in attempts):
            its = iter(attempts)
            rounds[candidate] = [[_nested(*f, its) for f in folds] for folds in plan]
    return rounds, problems


def _nested(
    outer: Split, inner: list[Split], attempts: Iterator[Attempt]
) -> NestedFold:
    attempt = next(attempts)
    scores, training_scores = np.split(attempt.scores, [len(outer.test)])
    inside = OutOfFold(inner, [next(attempts).scores for _ in inner])
    return NestedFold(outer, scores, training_scores, inside, attempt.seconds)
