"""The models and remedies that can enter the contest, and how one is trained."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from imblearn.combine import SMOTEENN
from imblearn.ensemble import BalancedBaggingClassifier
from imblearn.over_sampling import SMOTE, RandomOverSampler
from imblearn.under_sampling import EditedNearestNeighbours, RandomUnderSampler
from sklearn import ensemble
from sklearn.base import clone, is_classifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import NearestNeighbors
from sklearn.utils.class_weight import compute_sample_weight
from sklearn.utils.validation import has_fit_parameter

from imbalance_lab.methods.anomaly import AnomalyClassifier


class SomeNeighbours(NearestNeighbors):
    """Searches at most 2,000 rows, so that SMOTE's time grows only as the rows do."""

    def fit(self, X: np.ndarray, y: None = None) -> Self:
        self.step_ = -(-len(X) // 2000)
        return super().fit(X[:: self.step_])

    def kneighbors(self, X: np.ndarray, **_: Any) -> np.ndarray:
        return super().kneighbors(X, return_distance=False) * self.step_


MODELS = {
    "linear": LogisticRegression(max_iter=1000),
    "boosting": ensemble.HistGradientBoostingClassifier(
        max_iter=60,
        learning_rate=0.15,
        max_depth=4,
        l2_regularization=1,
        early_stopping=False,
    ),
    "forest": ensemble.RandomForestClassifier(50, min_samples_leaf=3),
}
# A remedy is a sampler, or None if `candidates` changes the model instead.
REMEDIES = {
    "plain": None,
    "weighted": None,
    "oversampled": RandomOverSampler(),
    "SMOTE": SMOTE(k_neighbors=SomeNeighbours(n_neighbors=6)),
    "undersampled": RandomUnderSampler(),
    "detector": None,
    "cleaned": EditedNearestNeighbours(),
    "SMOTE and cleaned": SMOTEENN(),
    "balanced bagging": None,
}
DEFAULT_MODELS, DEFAULT_REMEDIES = list(MODELS)[:2], list(REMEDIES)[:6]


@dataclass(frozen=True)
class Candidate:
    model: str
    remedy: str
    estimator: Any
    sampler: Any = None

    @property
    def has_probabilities(self) -> bool:
        return hasattr(self.estimator, "predict_proba")

    def fit(self, X: np.ndarray, y: np.ndarray) -> Any:
        """A trained copy of the estimator. The rows are already resampled."""
        estimator = clone(self.estimator)
        if self.remedy != "weighted":
            return estimator.fit(X, y)
        if names := [p for p in estimator.get_params() if p.endswith("class_weight")]:
            return estimator.set_params(**{min(names, key=len): "balanced"}).fit(X, y)
        if not has_fit_parameter(estimator, "sample_weight"):
            raise ValueError(f"{self.model} takes no weights")
        return estimator.fit(X, y, sample_weight=compute_sample_weight("balanced", y))


def score(estimator: Any, X: np.ndarray) -> np.ndarray:
    if hasattr(estimator, "predict_proba"):
        return estimator.predict_proba(X)[:, 1].astype(float)
    return estimator.decision_function(X)


def candidates(models: Any, remedies: Any, seed: int) -> list[Candidate]:
    """Every model with every remedy. The plain models are always among them."""
    models = _by_name(DEFAULT_MODELS if models is None else models, MODELS, "models")
    remedies = _by_name(
        DEFAULT_REMEDIES if remedies is None else remedies, REMEDIES, "remedies"
    )
    if not models:
        raise ValueError("models= is empty. Leave it out to get the default models.")
    found = []
    for name, model in models.items():
        for remedy, sampler in ({"plain": None} | remedies).items():
            bagged = remedy == "balanced bagging"
            estimator = BalancedBaggingClassifier(model, 5) if bagged else model
            if remedy != "detector":
                found.append(
                    Candidate(
                        name, remedy, _seeded(estimator, seed), _seeded(sampler, seed)
                    )
                )
    if "detector" in remedies:
        forest = ensemble.IsolationForest(n_estimators=50, random_state=seed)
        found.append(
            Candidate(
                "isolation forest", "detector", AnomalyClassifier(forest, pos_label=1)
            )
        )
    return found


def _by_name(given: Any, known: dict[str, Any], argument: str) -> dict[str, Any]:
    """Take a name, an object, a list of those, or a dict of named ones."""
    if isinstance(given, Mapping):
        pairs = [(str(name), item) for name, item in given.items()]
    else:
        items = given if isinstance(given, list | tuple) else [given]
        pairs = [(i if isinstance(i, str) else type(i).__name__, i) for i in items]
    named: dict[str, Any] = {}
    for name, item in pairs:
        if isinstance(item, str) and item in known:
            name, item = (
                (name, known[item]) if known[item] is not None else (item, None)
            )
        elif isinstance(item, type) or not (
            hasattr(item, "fit_resample")
            if known is REMEDIES
            else hasattr(item, "fit") and is_classifier(item)
        ):
            kind = (
                "sampler, such as ADASYN()"
                if known is REMEDIES
                else "classifier, such as SVC()"
            )
            raise ValueError(
                f"{argument}= cannot use {item!r}. Give a {kind}, or one of: "
                f"{', '.join(known)}."
            )
        elif known.get(name, "") is None:
            name += " (yours)"  # That name has a meaning of its own.
        named[f"{name} {len(named) + 1}" if name in named else name] = item
    return named


def _seeded(estimator: Any, seed: int) -> Any:
    if estimator is None:
        return None
    unset = [
        p
        for p, v in estimator.get_params().items()
        if p.endswith("random_state") and v is None
    ]
    return clone(estimator).set_params(**dict.fromkeys(unset, seed))
