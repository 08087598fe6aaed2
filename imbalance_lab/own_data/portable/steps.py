"""The few steps of a pipeline that scikit-learn and imbalanced-learn do not have."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin, clone
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import TargetEncoder
from sklearn.utils.class_weight import compute_sample_weight
from sklearn.utils.metaestimators import available_if

# A word, or one character of the scripts that put no spaces between words.
WORD = r"[\u0e00-\u0e7f\u3040-\u9fff]|[^\W\u0e00-\u0e7f\u3040-\u9fff]+"
SHARE_UNSEEN = 1 / 3  # Enough rows to learn from, while most keep their value.


class WordScore(TransformerMixin, BaseEstimator):
    """Free text as one number: the log odds from a logistic regression on its TF-IDF.

    As in scikit-learn's TargetEncoder, the training rows are cross-fitted: each gets
    its score from a regression that did not see it.
    """

    def fit(self, texts: pd.Series, y: np.ndarray) -> Self:
        self.fit_transform(texts, y)
        return self

    def fit_transform(self, texts: pd.Series, y: np.ndarray) -> np.ndarray:
        self.words_ = TfidfVectorizer(token_pattern=WORD, sublinear_tf=True)
        counts = self.words_.fit_transform(texts)
        # TF-IDF's values are small, so the default penalty would leave little of them.
        regression = LogisticRegression(C=10, solver="liblinear", random_state=0)
        self.regression_ = clone(regression).fit(counts, y)
        folds = StratifiedKFold(3, shuffle=True, random_state=0)
        scores = cross_val_predict(
            regression, counts, y, cv=folds, method="decision_function"
        )
        return scores[:, None]

    def transform(self, texts: pd.Series) -> np.ndarray:
        return self.regression_.decision_function(self.words_.transform(texts))[:, None]


def as_if_unseen(n_rows: int) -> np.ndarray:
    """The training rows that are to meet a doubted column as new rows may meet it."""
    return np.random.default_rng(0).random(n_rows) < SHARE_UNSEEN


class SometimesUnseen(TargetEncoder):
    """Target encoding for a column whose values may or may not come again.

    Some training rows are encoded as if their value were new. So the model also learns
    what to do without the column, as it must if the values turn out to name people.
    """

    def fit_transform(self, X: pd.DataFrame, y: np.ndarray) -> np.ndarray:
        rates = super().fit_transform(X, y)
        rates[as_if_unseen(len(rates))] = self.target_mean_
        return rates


class OnlyTimesSeen(TransformerMixin, BaseEstimator):
    """Make a gap of any time from the latest of the training rows on.

    What was so in the last days of a table need not hold for the days after them. Some
    training rows get a gap too, so that the model learns what to do without the time.
    """

    def fit(self, times: pd.DataFrame, y: Any = None) -> Self:
        self.latest_ = times.max().to_numpy()
        return self

    def fit_transform(self, times: pd.DataFrame, y: Any = None) -> np.ndarray:
        known = self.fit(times).transform(times)
        known[as_if_unseen(len(known))] = np.nan
        return known

    def transform(self, times: pd.DataFrame) -> np.ndarray:
        return np.where(times.to_numpy() >= self.latest_, np.nan, times.to_numpy())


class QuantileBins(TransformerMixin, BaseEstimator):
    """Sort each column into the 255 bins that histogram boosting would make itself.

    Given weights, scikit-learn's boosting takes several times longer to find its bins
    than to train. Given bins, it does not look for any.
    """

    def fit(self, X: np.ndarray, y: Any = None) -> Self:
        self.edges_ = []
        for column in X.T:
            edges = np.unique(column)
            if len(edges) > 255:
                edges = np.quantile(column, np.linspace(0, 1, 255))
            self.edges_.append((edges[:-1] + edges[1:]) / 2)
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        return np.column_stack([*map(np.searchsorted, self.edges_, X.T)])


class SomeNeighbours(NearestNeighbors):
    """Searches only some of the rows, so that SMOTE's time grows as the rows do."""

    most_rows = 2000  # Up to here, the search takes less time than the training.

    def fit(self, X: np.ndarray, y: None = None) -> Self:
        self.step_ = int(np.ceil(len(X) / self.most_rows))
        return super().fit(X[:: self.step_])

    def kneighbors(self, X: np.ndarray, **_: Any) -> np.ndarray:
        return super().kneighbors(X, return_distance=False) * self.step_


class WholeCategories(BaseEstimator):
    """A sampler whose invented rows take the categories of their nearer parent."""

    def __init__(self, sampler: Any) -> None:
        self.sampler = sampler

    def fit_resample(self, X: np.ndarray, y: np.ndarray) -> tuple[Any, Any]:
        is_category = ((X == 0) | (X == 1)).all(axis=0)
        X, y = clone(self.sampler).fit_resample(X, y)
        X = np.array(X, dtype=float)
        X[:, is_category] = X[:, is_category] > 0.5
        return X, y


class Balanced(ClassifierMixin, BaseEstimator):
    """``class_weight="balanced"``, for a classifier that has only ``sample_weight``."""

    def __init__(self, estimator: Any) -> None:
        self.estimator = estimator

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        weights = compute_sample_weight("balanced", y)
        self.estimator_ = clone(self.estimator).fit(X, y, sample_weight=weights)
        return self

    @available_if(lambda self: hasattr(self.estimator, "predict_proba"))
    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return self.estimator_.predict_proba(X)

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        return self.estimator_.decision_function(X)


class Strangeness(ClassifierMixin, BaseEstimator):
    """An outlier detector that learns the common class. Strange rows score high."""

    def __init__(self, detector: Any) -> None:
        self.detector = detector

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.detector_ = clone(self.detector).fit(X[y == 0])
        return self

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        return -self.detector_.decision_function(X)
