"""Treat similar classes as one, then tell them apart with a second model."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.dummy import DummyClassifier
from sklearn.utils import _safe_indexing, get_tags, indexable
from sklearn.utils.validation import check_is_fitted, validate_data

from imbalance_lab.arguments import list_labels
from imbalance_lab.methods.checks import checked_labels, require_probabilities


class MergeThenSplitClassifier(ClassifierMixin, BaseEstimator):
    """P(class) = P(group) × P(class, given the group), with a model for each factor.

    Parameters
    ----------
    estimator : classifier with predict_proba
        Learns the classes with those in ``merge`` counted as one.
    merge : list of labels, optional
        Two or more classes. By default the two smallest.
    splitter : classifier with predict_proba, optional
        Learns the merged classes from their rows alone. By default like ``estimator``.

    Attributes
    ----------
    estimator_, splitter_ : classifier
    merged_ : ndarray of bool
        Which of ``classes_`` are in the group.

    Examples
    --------
    >>> from sklearn.tree import DecisionTreeClassifier
    >>> model = MergeThenSplitClassifier(DecisionTreeClassifier(), merge=["b", "c"])
    >>> model.fit([[0], [5], [6]], ["a", "b", "c"]).predict([[1], [7]]).tolist()
    ['a', 'c']
    """

    def __init__(
        self, estimator: Any, merge: Any = None, *, splitter: Any = None
    ) -> None:
        self.estimator = estimator
        self.merge = merge
        self.splitter = splitter

    def fit(self, X: Any, y: Any) -> Self:
        splitter = self.estimator if self.splitter is None else self.splitter
        require_probabilities(self.estimator)
        require_probabilities(splitter)
        y = checked_labels(X, y)
        (X,) = indexable(X)
        self.classes_, codes, counts = np.unique(
            y, return_inverse=True, return_counts=True
        )
        self.merged_ = self._which_to_merge(counts)
        inside = self.merged_[codes]
        # Each model gets labels 0, 1, 2 and so on. In the first, 0 is the group.
        first = DummyClassifier() if inside.all() else clone(self.estimator)
        groups = np.where(inside, 0, np.cumsum(~self.merged_)[codes])
        self.estimator_ = first.fit(X, groups)
        members = np.cumsum(self.merged_)[codes[inside]] - 1
        self.splitter_ = clone(splitter).fit(_safe_indexing(X, inside), members)
        validate_data(self, X, skip_check_array=True)
        return self

    def _which_to_merge(self, counts: np.ndarray) -> np.ndarray:
        labels = self.classes_.tolist()
        found = list_labels(pd.Series(counts, labels))
        if len(labels) < 2:
            raise ValueError(f"y holds one class, {found}, so there is none to merge.")
        if self.merge is None:
            return np.isin(range(len(labels)), counts.argsort(kind="stable")[:2])
        wanted = set(np.ravel(self.merge).tolist())
        if len(wanted) < 2 or not wanted <= set(labels):
            raise ValueError(
                f"merge must list two or more of the labels in y; got {self.merge!r}. "
                f"y holds {found}."
            )
        return np.array([label in wanted for label in labels])

    def predict_proba(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        within = self.splitter_.predict_proba(X)
        groups = self.estimator_.predict_proba(X)
        probabilities = np.empty((len(groups), len(self.classes_)))
        probabilities[:, self.merged_] = groups[:, :1] * within
        probabilities[:, ~self.merged_] = groups[:, 1:]
        return probabilities

    def predict(self, X: Any) -> np.ndarray:
        likeliest = self.predict_proba(X).argmax(axis=1)
        return self.classes_[likeliest]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags = get_tags(self.estimator).input_tags
        return tags
