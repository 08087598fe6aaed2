"""One candidate's scores from several folds, pooled as if from one model."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from imbalance_lab.own_data.splits import Split
from imbalance_lab.scoring.probabilities import as_log_odds

NO_SCORES = np.empty(0)


class Attempt(NamedTuple):
    """One candidate on one split. If it failed, it has a problem and no scores.

    ``training_scores`` are what it gives its own training rows, if they were asked for.
    """

    split: Split
    scores: np.ndarray = NO_SCORES
    training_scores: np.ndarray = NO_SCORES
    seconds: float = 0
    problem: str = ""

    @property
    def failed(self) -> bool:
        return not len(self.scores)


def level_of(scores: np.ndarray, are_probabilities: bool) -> float:
    """How high a model's scores run on its own training rows."""
    return float(as_log_odds(scores.mean()) if are_probabilities else np.median(scores))


@dataclass(frozen=True, eq=False)
class OutOfFold:
    """Each fold's model learns the positive share of its own training rows.

    A fold that holds many rare rows leaves few to train on, and so gets low scores.
    Pooled as they are, they would rank worse than any one model does. So ``scores`` are
    all brought to one ``level``: that of the final model, or else their mean.
    """

    attempts: list[Attempt]
    are_probabilities: bool
    level: float | None = None

    @cached_property
    def rows(self) -> np.ndarray:
        return np.concatenate([each.split.test for each in self.attempts])

    @cached_property
    def periods(self) -> np.ndarray:
        periods = [np.full(len(a.scores), a.split.period) for a in self.attempts]
        return np.concatenate(periods)

    @cached_property
    def scores(self) -> np.ndarray:
        levels = [
            level_of(a.training_scores, self.are_probabilities) for a in self.attempts
        ]
        wanted = np.mean(levels) if self.level is None else self.level
        sizes = [len(each.scores) for each in self.attempts]
        shifts = np.repeat(wanted - np.array(levels), sizes)
        scores = np.concatenate([each.scores for each in self.attempts])
        if not self.are_probabilities:
            return scores + shifts
        return expit(logit(scores) + shifts)
