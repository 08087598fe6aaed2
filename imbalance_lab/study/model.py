"""The recommended model, from raw rows to the user's own labels."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

from imbalance_lab.scoring.probabilities import calibration
from imbalance_lab.study.candidates import score
from imbalance_lab.study.columns import Columns, Preparer, as_dates, as_floats
from imbalance_lab.study.target import spellings


@dataclass(frozen=True)
class Sigmoid:
    """A rising curve from scores to probabilities, learnt out of fold.

    ``edge`` keeps scores off 0 and 1. It is None if they are not probabilities.
    """

    edge: float | None
    slope: float = 1
    intercept: float = 0

    @classmethod
    def fit(cls, y: np.ndarray, scores: np.ndarray, are_probabilities: bool) -> Self:
        gaps = np.minimum(scores, 1 - scores)
        edge = (
            max(gaps[gaps > 0].min(initial=0.01) / 2, 1e-12)
            if are_probabilities
            else None
        )
        x = cls(edge).line(scores)
        spread = x.std() or 1
        slope = (
            LogisticRegression().fit((x[:, None] - x.mean()) / spread, y).coef_.item()
        )
        # With no signal the slope can come out negative, and turn the ranking round.
        slope = max(slope, 0.01) / spread
        centred = calibration(y, expit(slope * (x - x.mean()))).intercept
        return cls(edge, slope, centred - slope * x.mean())

    def line(self, scores: np.ndarray) -> np.ndarray:
        x = (
            scores
            if self.edge is None
            else logit(scores.clip(self.edge, 1 - self.edge))
        )
        return self.slope * x + self.intercept

    def __call__(self, scores: np.ndarray) -> np.ndarray:
        return expit(self.line(scores))


@dataclass(frozen=True, repr=False, eq=False)
class Model:
    """Trained on all the rows. It takes a table with the original columns.

    Attributes
    ----------
    classes_ : ndarray
        The negative label, then the positive one, whatever their sorted order.
    threshold : float
        The probability from which `predict` gives the positive label.
    columns : Columns
        The features used, and their kinds.
    estimator, sampler
        The trained scikit-learn classifier, and the sampler used before it or None.
    """

    classes_: np.ndarray
    threshold: float
    columns: Columns
    preparer: Preparer
    sampler: Any
    estimator: Any
    sigmoid: Sigmoid

    def predict_proba(self, table: pd.DataFrame) -> np.ndarray:
        """Calibrated probabilities. Column 1 is always the positive class."""
        tidy = self.columns.tidy(self._checked(table))
        if not len(tidy):
            return np.empty((0, 2))
        positive = self.sigmoid(score(self.estimator, self.preparer.transform(tidy)))
        return np.c_[1 - positive, positive]

    def predict(self, table: pd.DataFrame) -> np.ndarray:
        flagged = self.predict_proba(table)[:, 1] >= self.threshold
        return self.classes_[flagged.astype(int)]

    def _checked(self, table: pd.DataFrame) -> pd.DataFrame:
        if not isinstance(table, pd.DataFrame):
            raise TypeError(
                "The model takes a DataFrame. For one row, use table.iloc[[i]]."
            )
        table = table.set_axis(list(map(str, table)), axis=1)
        if missing := [name for name in self.columns.kinds if name not in table]:
            raise ValueError(f"The model needs these columns too: {missing}.")
        for name, kind in self.columns.kinds.items():
            if kind != "text":
                read = (as_dates if kind == "date" else as_floats)(table[name])
                strays = table[name][read.isna().to_numpy()]
                strays = strays[
                    ~np.isin(spellings(strays), self.columns.gap_marks.get(name, [""]))
                ]
                if len(strays):
                    raise ValueError(
                        f"{name!r} was a {kind} in training, and now holds "
                        f"{strays.iloc[0]!r}. Correct or empty such cells, or read the "
                        "file with read_table."
                    )
        return table

    def __repr__(self) -> str:
        return (
            f"{type(self.estimator).__name__} on {len(self.columns.kinds)} columns, "
            f"answering {self.classes_.tolist()[1]!r} from a probability of "
            f"{self.threshold:.3g}"
        )
