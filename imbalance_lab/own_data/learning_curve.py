"""Would more rare rows help? Train on fewer, and see what is lost."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from imbalance_lab.own_data.contest.candidates import Candidate
from imbalance_lab.own_data.contest.training import Trainer
from imbalance_lab.own_data.evaluation.figures import Figure
from imbalance_lab.own_data.evaluation.held_out import REFITTING
from imbalance_lab.own_data.setup import Setup
from imbalance_lab.own_data.splits import Split

SHARES = (1 / 8, 1 / 4, 1 / 2, 1)
N_DRAWS = 4  # Which rare rows are kept matters, so each share is drawn several times.
FEWEST_KEPT = 6  # SMOTE needs six rare rows, and a model of fewer says nothing.
MEASURES = ["ROC AUC", "average precision"]
# A smaller gain in each measure is not worth twice the work.
WORTH_COLLECTING = np.array([0.01, 0.02])


@dataclass(frozen=True, repr=False, eq=False)
class LearningCurve:
    """The model's held-out ranking, by the number of rare rows that it trained on.

    Attributes
    ----------
    table : DataFrame
        The ROC AUC and average precision, indexed by the rare rows in training.
    gain : DataFrame
        What the last doubling gained in each, from ``low`` to ``high``.
    """

    table: pd.DataFrame
    gain: pd.DataFrame

    @property
    def helps(self) -> bool | None:
        """Whether more rare rows would help, or None if the table cannot tell."""
        if ((self.gain["low"] > 0) & (self.gain["gain"] > WORTH_COLLECTING)).any():
            return True
        return False if (self.gain["high"] < 2 * WORTH_COLLECTING).all() else None

    def __repr__(self) -> str:
        half, every = self.table.index[-2:]
        advice = {
            True: "More rare rows would probably help.",
            False: "More rare rows would add little. Look for better columns instead.",
            None: "These rows cannot show whether more would improve the model. More "
            "would at least narrow its intervals.",
        }
        gains = " and ".join(
            f"{name} by {row.gain:+.3f} (between {row.low:+.3f} and {row.high:+.3f})"
            for name, row in self.gain.iterrows()
        )
        return (
            f"{advice[self.helps]} Going from {half} to {every} rare training rows "
            f"changed {gains}. The next doubling usually gains less.\n"
            f"{self.table.round(3).to_string()}"
        )


def learning_curve(chosen: Candidate, setup: Setup, trainer: Trainer) -> LearningCurve:
    splits, y = setup.splitter.folds(setup.seed), setup.rows.y
    rng, n_rare = np.random.default_rng(setup.seed), [y[s.train].sum() for s in splits]
    shares = [s for s in SHARES if s * min(n_rare) >= FEWEST_KEPT or s >= 1 / 2]

    draws: dict[int, list[tuple[Figure, Figure]]] = {}
    for share in shares:
        for _ in range(N_DRAWS if share < 1 else 1):
            thinned = [_thinned(split, share, setup, rng) for split in splits]
            found = trainer.cross_validate([chosen], setup, thinned).get(chosen)
            if found is None:
                raise ValueError("This model cannot be trained on fewer rare rows.")
            sample = setup.sample.of(found.rows)
            size = round(share * float(np.mean(n_rare)))
            draws.setdefault(size, []).append(sample.ranking(found.scores))

    means = {
        n: np.mean([[f.value for f in d] for d in ds], axis=0)
        for n, ds in draws.items()
    }
    table = pd.DataFrame(means.values(), pd.Index(means, name="rare rows"), MEASURES)
    halves, (whole,) = list(draws.values())[-2:]
    gain = {}
    for place, name in enumerate(MEASURES):
        gains = [whole[place] - half[place] for half in halves]
        mean = sum(gains[1:], gains[0]) * (1 / len(gains))
        between_draws = np.var([each.value for each in gains], ddof=1) / len(gains)
        variance = REFITTING * sample.variance(mean) + between_draws
        margin = sample.student() * variance**0.5
        gain[name] = mean.value, mean.value - margin, mean.value + margin
    return LearningCurve(table, pd.DataFrame(gain, ["gain", "low", "high"]).T)


def _thinned(
    split: Split, share: float, setup: Setup, rng: np.random.Generator
) -> Split:
    """The same split with a share of the rare training rows. People go as a whole."""
    is_rare, group = setup.rows.y[split.train] == 1, setup.splitter.groups[split.train]
    rare_groups = rng.permutation(np.unique(group[is_rare]))
    kept = rare_groups[: int(np.ceil(share * len(rare_groups)))]
    return split._replace(train=split.train[~is_rare | np.isin(group, kept)])
