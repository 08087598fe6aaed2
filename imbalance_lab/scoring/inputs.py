"""Turn labels, scores and weights into arrays, or say what is wrong with them."""

from typing import Any

import numpy as np
import pandas as pd

from imbalance_lab.arguments import list_labels


def _column(values: Any, name: str) -> np.ndarray:
    # Objects keep a NaN among text labels from turning into the text "nan".
    array = np.asarray(values, dtype=None if hasattr(values, "shape") else object)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim == 2 and name in ("y_score", "probabilities"):
        raise ValueError(
            f"{name} has {array.shape[1]} columns, like the whole output of "
            "predict_proba, but one score per row is needed. Pass the rare class's "
            "column: predict_proba(X)[:, 1] for 0/1 labels. model.classes_ gives the "
            "order of the columns."
        )
    if array.ndim != 1:
        raise ValueError(
            f"{name} must hold one value per row, but its shape is {array.shape}. Pass "
            "a single column."
        )
    if n_missing := pd.isna(array).sum():
        raise ValueError(
            f"{name} has {n_missing:,} missing (NaN) among its {len(array):,} values, "
            "and such a row cannot be counted. Find out why they are missing, then "
            "fill them or leave those rows out."
        )
    return array


def as_positives(y_true: Any, pos_label: Any = None) -> np.ndarray:
    """True where the label is the positive class."""
    labels = pd.Series(_column(y_true, "y_true"))
    counts = labels.value_counts()
    found, kinds = list_labels(counts), set(counts.index)
    if len(counts) < 2:
        what = f"only one class, {found}" if kinds else "no rows"
        raise ValueError(
            f"y_true holds {what}. Scores can be judged only on rows of both classes. "
            "Use more rows, or split with stratify=y."
        )
    if len(counts) > 2:
        raise ValueError(
            f"y_true holds {len(counts):,} labels, and two are needed: {found}. Make "
            "the spellings agree, or pass y_true == rare_label. If these are scores, "
            "swap the arguments: the labels come first."
        )
    if pos_label is None:
        if kinds not in ({0, 1}, {-1, 1}):
            raise ValueError(
                f"It is unclear which label is the positive class: {found}. Name it, "
                f"as in pos_label={counts.index.tolist()[-1]!r}."
            )
        pos_label = 1
    if pos_label not in kinds:
        raise ValueError(
            f"pos_label={pos_label!r} is not in y_true. Choose one of: {found}."
        )
    return (labels == pos_label).to_numpy()


def as_numbers(values: Any, name: str, n_rows: int | None = None) -> np.ndarray:
    """One finite number per row."""
    column = _column(values, name)
    if n_rows is not None and len(column) != n_rows:
        raise ValueError(
            f"y_true has {n_rows:,} rows but {name} has {len(column):,}. They must "
            "describe the same rows: check that both come from the same split."
        )
    try:
        numbers = column.astype(float)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} must hold numbers ({error}). Scores come from predict_proba or "
            "decision_function, not from predict."
        ) from None
    if not np.isfinite(numbers).all():
        raise ValueError(f"{name} holds infinite values. Limit them with np.clip.")
    return numbers


def as_weights(sample_weight: Any, positives: np.ndarray) -> np.ndarray:
    weights = as_numbers(sample_weight, "sample_weight", len(positives))
    if weights.min() < 0 or not (
        weights[positives].any() and weights[~positives].any()
    ):
        raise ValueError(
            "sample_weight must not be negative, and must leave each class some "
            "weight. Check how the weights were computed."
        )
    return weights


def as_probabilities(values: Any, name: str, n_rows: int | None = None) -> np.ndarray:
    p = as_numbers(values, name, n_rows)
    if not len(p) or p.min() < 0 or p.max() > 1:
        raise ValueError(
            "These must be probabilities: one or more numbers from 0 to 1. Use "
            "predict_proba(X)[:, 1], not decision_function."
        )
    return p
