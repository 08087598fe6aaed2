"""The general measurement: does the score fall when like rows are held out together?

On shuffled folds, a tested row usually has rows like it in training: the same person's,
or those of the same week. If the score depends on that, it falls under a stricter split.
"""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np
from scipy.special import logit

from imbalance_lab.own_data.contest.candidates import Candidate
from imbalance_lab.own_data.contest.training import OutOfFold, Trainer
from imbalance_lab.own_data.evaluation.figures import Figure
from imbalance_lab.own_data.setup import Setup
from imbalance_lab.scoring.probabilities import as_log_odds


class Clear(NamedTuple):
    """What counts as a clear fall: enough in one measure, and beyond chance."""

    roc_auc: float
    average_precision: float
    standard_errors: float


# A smaller fall changes nobody's decision. A table gets several tries, so each must be
# beyond more than the usual doubt.
USUALLY = Clear(roc_auc=0.02, average_precision=0.05, standard_errors=2.5)


@dataclass(frozen=True)
class Fall:
    """``roc_auc`` is what the stricter split leaves."""

    is_clear: bool
    roc_auc: float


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

    def fall(self, loose: Setup, strict: Setup, clear: Clear = USUALLY) -> Fall:
        """Raises CannotSplit if the strict setup's splits cannot be made."""
        figures = {
            c: _ranking(c, found, loose) for c, found in self.scores(loose).items()
        }
        if not figures:  # The contest will say why no model could be trained.
            return Fall(False, np.nan)
        best = max(figures, key=lambda candidate: figures[candidate][0].value)
        found = self.trainer.cross_validate([best], strict).get(best)
        if found is None:
            return Fall(False, np.nan)
        after = _ranking(best, found, strict)
        is_clear, least = False, (clear.roc_auc, clear.average_precision)
        for old, new, enough in zip(figures[best], after, least, strict=True):
            chance = clear.standard_errors * loose.sample.variance(old - new) ** 0.5
            is_clear |= old.value - new.value > max(enough, chance)
        return Fall(is_clear, after[0].value)


def _ranking(candidate: Candidate, found: OutOfFold, setup: Setup) -> list[Figure]:
    """The ROC AUC and the average precision, with an influence for every row."""
    scores = found.by_fold
    if candidate.gives_probabilities:
        # A fold that holds many rare rows leaves few in training, and so gets low
        # scores. That would look like a fall, so each fold's base rate is taken off.
        rates = [setup.rows.y[split.train].mean() for split in found.splits]
        scores = [as_log_odds(s) - logit(r) for s, r in zip(scores, rates, strict=True)]
    figures = []
    for figure in setup.sample.of(found.rows).ranking(np.concatenate(scores)):
        influence = np.zeros(len(setup.rows))
        influence[found.rows] = figure.influence
        figures.append(Figure(figure.value, influence))
    return figures
