"""An anomaly detector that behaves as a classifier."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone, is_outlier_detector
from sklearn.pipeline import Pipeline
from sklearn.utils import _safe_indexing
from sklearn.utils.validation import check_is_fitted, validate_data

from imbalance_lab.methods.checks import require_numbers, two_classes


class AnomalyClassifier(ClassifierMixin, BaseEstimator):
    """Fit a detector on the common class, and call whatever it rejects rare.

    It answers in your labels, so scorers, searches and threshold tuners work on it.
    Its scores are not probabilities, so it has no ``predict_proba``.

    Parameters
    ----------
    detector : estimator
        A scikit-learn outlier detector, or a pipeline that ends in one. Its
        ``contamination`` or ``nu`` sets the threshold of `predict`.
        ``LocalOutlierFactor`` is switched to ``novelty=True``.
    pos_label : optional
        The class that the detector never sees. By default the rarer one.

    Attributes
    ----------
    detector_ : estimator
    pos_label_ : label
    classes_ : ndarray

    Examples
    --------
    >>> from sklearn.covariance import EllipticEnvelope
    >>> X, y = [[0], [1], [2], [3], [4], [50]], ["ok"] * 5 + ["fault"]
    >>> model = AnomalyClassifier(EllipticEnvelope(random_state=0)).fit(X, y)
    >>> model.predict([[2], [40]]).tolist()
    ['ok', 'fault']
    """

    def __init__(self, detector: Any, *, pos_label: Any = None) -> None:
        self.detector = detector
        self.pos_label = pos_label

    def fit(self, X: Any, y: Any) -> Self:
        if not is_outlier_detector(self.detector):
            raise TypeError(
                f"{self.detector!r} is not an outlier detector. Use one such as "
                "IsolationForest(), or a pipeline that ends in one."
            )
        X = self._checked(X, reset=True)
        self.classes_, self.pos_label_, rare = two_classes(X, y, self.pos_label)
        novelty = [p for p in self.detector.get_params() if p.endswith("novelty")]
        self.detector_ = clone(self.detector).set_params(**dict.fromkeys(novelty, True))
        self.detector_.fit(_safe_indexing(X, ~rare))
        return self

    def anomaly_score(self, X: Any) -> np.ndarray:
        """Higher for stranger rows, and above 0 for those predicted rare."""
        check_is_fitted(self)
        return -self.detector_.decision_function(self._checked(X, reset=False))

    def decision_function(self, X: Any) -> np.ndarray:
        """Higher for ``classes_[1]``, as scikit-learn's scorers expect.

        With 0/1 labels and 1 rare, this is `anomaly_score`.
        """
        scores = self.anomaly_score(X)
        return scores if self.pos_label_ == self.classes_[1] else -scores

    def predict(self, X: Any) -> np.ndarray:
        rare = self.anomaly_score(X) > 0
        is_second = rare if self.pos_label_ == self.classes_[1] else ~rare
        return self.classes_[is_second.astype(int)]

    def _checked(self, X: Any, reset: bool) -> Any:
        prepares_its_own = isinstance(self.detector, Pipeline)
        if not prepares_its_own:
            require_numbers(X, self)
        return validate_data(self, X, reset=reset, skip_check_array=prepares_its_own)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        tags.classifier_tags.poor_score = True  # It never looks at the rare rows.
        return tags
