"""The general measurement: does the score fall when like rows are held out together?

On shuffled folds, a tested row usually has rows like it in training: the same person's,
or those of the same week. A score that depends on that falls under a stricter split.
"""

from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from imbalance_lab.own_data.contest.candidates import Candidate
from imbalance_lab.own_data.contest.out_of_fold import OutOfFold
from imbalance_lab.own_data.contest.training import Trainer
from imbalance_lab.own_data.evaluation.figures import Figure
from imbalance_lab.own_data.setup import Setup
from imbalance_lab.own_data.splits import Split


class Clear(NamedTuple):
    """What counts as a clear fall: enough in one measure, and beyond chance."""

    roc_auc: float
    average_precision: float
    standard_errors: float


# A smaller fall changes nobody's decision. A table gets several tries, so each must be
# beyond more than the usual doubt.
USUALLY = Clear(roc_auc=0.02, average_precision=0.05, standard_errors=2.5)
# Going forwards also trains on fewer rows, which costs a little in any table.
ON_LATER_ROWS = Clear(roc_auc=0.02, average_precision=0.08, standard_errors=3.3)
# In a large table, this many folds often show that the score does not fall.
FIRST_FOLDS = 2
# The other folds are spared if the fall, plus this many standard errors, is too small.
MARGIN_IN_ERRORS = 2


@dataclass(frozen=True)
class Fall:
    """``roc_auc`` is what the stricter split leaves."""

    is_clear: bool
    roc_auc: float


NO_FALL = Fall(is_clear=False, roc_auc=np.nan)


@dataclass(eq=False)
class QuickModel:
    """The plain model that does best on the loose folds has the most to lose."""

    plain: list[Candidate]
    trainer: Trainer
    _loose: dict[Setup, dict[Candidate, OutOfFold]] = field(default_factory=dict)

    @classmethod
    def among(cls, entrants: list[Candidate], trainer: Trainer) -> Self:
        return cls([each for each in entrants if each.remedy == "plain"], trainer)

    def scores(self, setup: Setup) -> dict[Candidate, OutOfFold]:
        """Every plain model's scores. They are worked out once for each setup."""
        if setup not in self._loose:
            self._loose[setup] = self.trainer.cross_validate(self.plain, setup)
        return self._loose[setup]

    def best(self, loose: Setup) -> tuple[Candidate, OutOfFold] | None:
        """None if no model can be trained. The contest will say why."""
        scores = self.scores(loose)

        def roc_auc(candidate: Candidate) -> float:
            return _ranking(by_row(scores[candidate]), loose)[0].value

        candidate = max(scores, key=roc_auc, default=None)
        return (candidate, scores[candidate]) if candidate else None

    def fall(self, loose: Setup, strict: Setup, clear: Clear = USUALLY) -> Fall:
        """Raises CannotSplit if the strict setup's splits cannot be made."""
        if not (best := self.best(loose)):
            return NO_FALL
        candidate, before = best[0], by_row(best[1])
        splits = strict.splitter.folds(strict.seed)
        first = self._scored(candidate, strict, splits[:FIRST_FOLDS])
        if first is None:
            return NO_FALL
        # Shuffled folds are all alike, so the first few may settle it. Periods are not.
        is_shuffled = strict.splitter.time is None
        if is_shuffled and _cannot_fall(before, by_row(first), strict, clear):
            return NO_FALL
        rest = self._scored(candidate, strict, splits[FIRST_FOLDS:])
        if rest is None:
            return NO_FALL

        after = by_row(replace(first, attempts=first.attempts + rest.attempts))
        is_clear = _falls(before, after, loose, clear)
        if len(after) < len(before):
            # Going forwards tests only the later rows. On just those, row against row,
            # a smaller fall can be seen.
            is_clear |= _falls(before[after.index], after, loose, ON_LATER_ROWS)
        return Fall(is_clear, _ranking(after, loose)[0].value)

    def _scored(
        self, candidate: Candidate, setup: Setup, splits: list[Split]
    ) -> OutOfFold | None:
        if not splits:
            return OutOfFold([], candidate.gives_probabilities)
        return self.trainer.cross_validate([candidate], setup, splits).get(candidate)


def by_row(found: OutOfFold) -> pd.Series:
    return pd.Series(found.scores, found.rows)


def _falls(before: pd.Series, after: pd.Series, setup: Setup, clear: Clear) -> bool:
    least = clear.roc_auc, clear.average_precision
    figures = zip(_ranking(before, setup), _ranking(after, setup), least, strict=True)
    for old, new, enough in figures:
        chance = clear.standard_errors * setup.sample.variance(old - new) ** 0.5
        if old.value - new.value > max(enough, chance):
            return True
    return False


def _cannot_fall(
    before: pd.Series, after: pd.Series, setup: Setup, clear: Clear
) -> bool:
    """Whether the rows that ``after`` has scored rule out a fall that would count."""
    least = clear.roc_auc, clear.average_precision
    olds, news = _ranking(before[after.index], setup), _ranking(after, setup)
    for old, new, enough in zip(olds, news, least, strict=True):
        doubt = MARGIN_IN_ERRORS * setup.sample.variance(old - new) ** 0.5
        if old.value - new.value + doubt >= enough:
            return False
    return True


def _ranking(scores: pd.Series, setup: Setup) -> list[Figure]:
    """The ROC AUC and the average precision, with an influence for every row."""
    rows, figures = scores.index.to_numpy(), []
    for figure in setup.sample.of(rows).ranking(scores.to_numpy()):
        influence = np.zeros(len(setup.rows))
        influence[rows] = figure.influence
        figures.append(Figure(figure.value, influence))
    return figures
