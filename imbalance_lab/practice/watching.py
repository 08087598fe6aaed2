"""Ways for a task's judge to see what an attempt did."""

import functools
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.exceptions import NotFittedError
from sklearn.metrics import average_precision_score, roc_auc_score
from sklearn.utils.validation import check_is_fitted

from imbalance_lab.practice.task import Mistake, require


@dataclass(eq=False)
class Fit:
    """The rows that a model was fitted on, and each batch that it then scored."""

    X: np.ndarray
    y: np.ndarray
    scored: list[tuple[np.ndarray, np.ndarray]] = field(default_factory=list)
    answered: bool = False  # whether predict was called


def _dense(X: Any) -> np.ndarray:
    return np.array(X.toarray() if sparse.issparse(X) else X, dtype=float)


def watched(model: Any) -> tuple[Any, list[Fit]]:
    """An unfitted model like this one, and a list of all that it and its clones do."""
    fits: list[Fit] = []
    kind: Any = type(model)

    class Watched(kind):
        @functools.wraps(kind.fit)
        def fit(self, X: Any, y: Any, *more: Any, **options: Any) -> Any:
            super().fit(X, y, *more, **options)
            entry = Fit(_dense(X), np.ravel(y))
            fits.append(entry)
            self._entry = lambda: entry  # A function, so that copies share the entry.
            return self

        def predict(self, X: Any) -> np.ndarray:
            check_is_fitted(self)
            entry, n_scored = self._entry(), len(self._entry().scored)
            answers = super().predict(X)
            entry.answered = True
            del entry.scored[n_scored:]  # The learner never saw those scores.
            return answers

    def noting(name: str) -> Any:
        def score(self: Any, X: Any) -> np.ndarray:
            scores = getattr(kind, name)(self, X)
            rare = scores[:, -1] if scores.ndim == 2 else scores
            self._entry().scored.append((_dense(X), rare))
            return scores

        return functools.wraps(getattr(kind, name))(score)

    for name in ("predict_proba", "decision_function"):
        if hasattr(model, name):
            setattr(Watched, name, noting(name))
    Watched.__name__ = kind.__name__
    return Watched(**model.get_params(deep=False)), fits


def require_use(fits: list[Fit], name: str) -> None:
    """The watched model was fitted, and asked for scores and not only for answers."""
    require(fits, f"Use the `{name}` that your function is given.")
    require(
        not any(fit.answered and not fit.scored for fit in fits),
        "You used `predict`, which gives only 0 or 1, cut at 0.5. You need the scores: "
        "`predict_proba(...)[:, 1]`.",
    )


def what_it_is(figure: float, y: Any, scores: np.ndarray) -> str:
    """A guess at what was reported in place of an average precision."""
    guesses = {
        "the ROC AUC": roc_auc_score(y, scores),
        "that of the wrong column of scores": average_precision_score(y, -scores),
        "that of `predict`'s answers": average_precision_score(y, scores > 0.5),
    }
    like = (name for name, value in guesses.items() if abs(value - figure) < 1e-4)
    return next((f" It looks like {name}." for name in like), "")


def places(rows: Any, table: Any) -> np.ndarray:
    """Where each row is in a table of distinct rows, or -1 if it is not there."""
    known = {row.tobytes(): n for n, row in enumerate(_dense(table))}
    return np.array([known.get(row.tobytes(), -1) for row in _dense(rows)])


def chances(model: Any, X: pd.DataFrame) -> np.ndarray:
    """The rare class's probabilities, from a fitted model or a function."""
    found = np.asarray(_ask(model, "predict_proba", X), dtype=float)
    return found[:, -1] if found.ndim == 2 else found


def decisions(model: Any, X: pd.DataFrame) -> np.ndarray:
    """The answers of a fitted model's ``predict``, or of a function."""
    found = np.asarray(_ask(model, "predict", X))
    require(found.shape == (len(X),), "There must be one decision for each row.")
    return found


def _ask(model: Any, name: str, X: pd.DataFrame) -> Any:
    """Call the model's method of this name, or the model itself if it has none."""
    method = getattr(model, name, model)
    require(
        callable(method),
        f"You returned a `{type(model).__name__}` in place of a fitted model with "
        f"`{name}`.",
    )
    try:
        return method(X.copy())
    except NotFittedError:
        raise Mistake("The model that you returned has not been fitted.") from None


def require_same(first: Any, changed: Any, again: Any, mistake: str) -> None:
    """Blame a changed input for a changed result, unless the result never repeats.

    ``again`` is a function that gives the first result once more.
    """

    def alike(other: Any) -> bool:
        return np.shape(first) == np.shape(other) and np.allclose(first, other)

    if not alike(changed):
        require(
            alike(again()),
            "Your function gives a different result each time, so it cannot be tested "
            "for leaks. Give everything that is random a seed.",
        )
        raise Mistake(mistake)
