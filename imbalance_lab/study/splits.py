"""Which rows train and which test. Every candidate gets the same splits."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold

N_FOLDS, N_INNER = 5, 3
MIN_ROWS = 20  # of each class: four in a test fold, and enough to train SMOTE on
Split = tuple[np.ndarray, np.ndarray]


def fewest_groups(groups: np.ndarray, y: np.ndarray) -> int:
    """The number of groups that hold the scarcer class."""
    has_positive = np.bincount(groups, y) > 0
    return int(min(has_positive.sum(), len(np.unique(groups[y == 0]))))


@dataclass(frozen=True, eq=False)
class Splitter:
    """Rows with the same number in ``groups`` stay on one side of a split."""

    y: np.ndarray
    groups: np.ndarray
    time: np.ndarray | None = None

    def one_each(self) -> np.ndarray:
        """A row of each group, so that what is known already counts as no evidence."""
        order = np.random.default_rng(0).permutation(len(self.y))
        return np.sort(order[np.unique(self.groups[order], return_index=True)[1]])

    def plan(self, repeats: int, seed: int) -> list[tuple[Split, list[Split]]]:
        """Each outer split, with the inner ones that are made of its training rows."""
        rows, rounds = (
            np.arange(len(self.y)),
            range(repeats if self.time is None else 1),
        )
        outer = [each for r in rounds for each in self.split(rows, N_FOLDS, seed + r)]
        return [(split, self.split(split[0], N_INNER, seed)) for split in outer]

    def split(self, rows: np.ndarray, n_folds: int, seed: int) -> list[Split]:
        if self.time is None:
            splits = self._shuffled(rows, n_folds, seed)
        else:
            splits = self._forwards(rows, self.time[rows], n_folds, seed)
        parts = (self.y[part] for split in splits for part in split)
        if len(splits) < n_folds / 3 or not all(0 < y.sum() < len(y) for y in parts):
            raise ValueError(
                f"The {self.y.sum():,} positive rows are bunched into too few times or "
                "groups to give every fold both classes. Use a finer time= or groups= "
                "column, or more rows."
            )
        return splits

    def _shuffled(self, rows: np.ndarray, n_folds: int, seed: int) -> list[Split]:
        """Stratified folds of whole groups. StratifiedGroupKFold is far slower."""
        group, _ = pd.factorize(self.groups[rows])
        has_positive = np.bincount(group, self.y[rows]) > 0
        if min(has_positive.sum(), (~has_positive).sum()) < n_folds:
            has_positive[:] = True  # Nearly every group has positives: just shuffle.
        folds = StratifiedKFold(n_folds, shuffle=True, random_state=seed)
        tested = (np.isin(group, t) for _, t in folds.split(has_positive, has_positive))
        return [(rows[~test], rows[test]) for test in tested]

    def _forwards(self, rows: np.ndarray, time: Any, n_folds: int, seed: int) -> Any:
        """The first 40% only trains. Each later period is tested on all before it."""
        moments, positives = np.unique(time[self.y[rows] == 1], return_counts=True)
        if len(moments) < 2:
            return [(rows[:0], rows)]
        before = (positives.cumsum() - positives) / positives.sum()
        shares = np.linspace(0.4, 1, n_folds + 1)[:-1]
        cuts = np.searchsorted(before, shares).clip(1, len(moments) - 1)
        # A period that lies wholly within a run of positives joins the next.
        at, negatives = moments[cuts], np.sort(time[self.y[rows] == 0])
        passed, first = np.unique(negatives.searchsorted(at), return_index=True)
        starts = at[first[passed < len(negatives)]]
        # A group that spans a cut keeps only its earlier rows, or only its later ones.
        goes_on = np.random.default_rng(seed).random(len(self.groups)) < 0.5
        group, splits = self.groups[rows], []
        later = goes_on[group]
        for start, end in pairwise([*starts, np.inf]):
            train, test = time < start, (time >= start) & (time < end)
            spans = np.isin(group, np.intersect1d(group[train], group[test]))
            train, test = train & ~(spans & later), test & ~(spans & ~later)
            splits.append((rows[train], rows[test]))
        return splits
