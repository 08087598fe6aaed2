"""Nested cross-validation: inner folds set the threshold, and outer folds judge it."""

from dataclasses import dataclass
from typing import NamedTuple

from imbalance_lab.own_data.contest.candidates import Candidate
from imbalance_lab.own_data.contest.out_of_fold import Attempt, OutOfFold
from imbalance_lab.own_data.contest.training import Progress, Trainer
from imbalance_lab.own_data.setup import Setup


class NestedFold(NamedTuple):
    """A candidate on one outer split, and on the inner splits of its training rows."""

    outer: Attempt
    inner: list[Attempt]


@dataclass(frozen=True, eq=False)
class Run:
    """All of one candidate's attempts. If it failed, it has no ``first_round``."""

    folds: list[NestedFold]
    first_round: OutOfFold | None
    problem: str


def nested_cross_validation(
    trainer: Trainer,
    candidates: list[Candidate],
    setup: Setup,
    repeats: int,
    progress: Progress,
) -> dict[Candidate, Run]:
    splitter, seed = setup.splitter, setup.seed
    n_rounds = repeats if splitter.time is None else 1  # Time has only one order.
    rounds = [splitter.folds(seed + number) for number in range(n_rounds)]
    outer = [split for one_round in rounds for split in one_round]
    inner = [splitter.inner_folds(split.train, seed) for split in outer]
    splits = outer + [split for its_splits in inner for split in its_splits]
    # Only the first round is pooled, and so needs its training rows' scores.
    n_first = len(rounds[0])
    with_training = [place < n_first for place in range(len(splits))]

    runs = {}
    everyone = trainer.attempts(candidates, setup, splits, with_training, progress)
    for candidate, attempts in zip(candidates, everyone, strict=True):
        rest = iter(attempts[len(outer) :])
        folds = [
            NestedFold(attempt, [next(rest) for _ in its_splits])
            for attempt, its_splits in zip(attempts, inner, strict=False)
        ]
        if failures := [attempt.problem for attempt in attempts if attempt.failed]:
            runs[candidate] = Run([], None, failures[0])
        else:
            first_round = OutOfFold(attempts[:n_first], candidate.gives_probabilities)
            warning = next((each.problem for each in attempts if each.problem), "")
            runs[candidate] = Run(folds, first_round, warning)
    return runs
