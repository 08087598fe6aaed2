"""Turn the target column into "positive or not"."""

import re
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from imbalance_lab.scoring.inputs import list_labels

NO_LABEL = {"na", "n/a", "#n/a", "nan", "null", "?", "-"}


def spelling(value: Any) -> str:
    """One form for values that differ only in case, spaces or type (1, 1.0, "1")."""
    if (
        isinstance(value, Real)
        and not isinstance(value, bool)
        and float(value).is_integer()
    ):
        return str(int(float(value)) if isinstance(value, float) else value)
    text = " ".join(str(value).split()).casefold()
    if isinstance(value, str) and re.fullmatch(r"-?\d{1,15}(\.\d*)?", text):
        return spelling(float(text))
    return text


def spellings(column: pd.Series) -> np.ndarray:
    """Each value's `spelling`, with "" for a gap."""
    if (
        column.dtype == object
    ):  # It may hold lists, which cannot be counted as they are.
        column = column.map(lambda v: v if pd.api.types.is_hashable(v) else str(v))
    codes, distinct = pd.factorize(column)
    return np.array([*map(spelling, distinct.tolist()), ""], dtype=object)[codes]


def count_labels(column: pd.Series) -> pd.Series:
    """How often each label occurs, under its most frequent spelling."""
    counts: dict[Any, int] = {}
    shown: dict[str, Any] = {}
    for value, n in column.astype(object).value_counts().items():
        if key := spelling(value):
            label = shown.setdefault(
                key, value.strip() if isinstance(value, str) else value
            )
            counts[label] = counts.get(label, 0) + n
    real = {k: n for k, n in counts.items() if spelling(k) not in NO_LABEL}
    counts = real if len(real) >= 2 else counts  # "+" and "-" are both labels.
    index = pd.Index(list(counts), dtype=object)
    return pd.Series(counts.values(), index, dtype=int).sort_values(
        ascending=False, kind="stable"
    )


@dataclass(frozen=True)
class Target:
    """``labelled`` marks the usable rows, and ``y`` is 1 for the positive ones."""

    labelled: np.ndarray
    y: np.ndarray
    negative: Any
    positive: Any
    negatives: list[Any]


def read_target(column: pd.Series, pos_label: Any) -> Target:
    counts = count_labels(column)
    labels, found = counts.index.tolist(), list_labels(counts) or "no labels"
    if len(labels) < 2:
        raise ValueError(f"{column.name!r} holds {found}, and two classes are needed.")
    if pos_label is None:
        if len(labels) > 2:
            raise ValueError(
                f"{column.name!r} holds {len(labels):,} labels: {found}. Say which you "
                f"are looking for, as in pos_label={labels[-1]!r}, or give a list."
            )
        even = counts.iloc[0] == counts.iloc[1]
        pos_label = max(labels, key=spelling) if even else labels[1]

    several = pd.api.types.is_list_like(pos_label)
    wanted = {spelling(label) for label in (pos_label if several else [pos_label])}
    if all(isinstance(label, bool | np.bool_) for label in labels):
        wanted = {{"1": "true", "0": "false"}.get(key, key) for key in wanted}
    if not set() < wanted < set(map(spelling, labels)):
        raise ValueError(
            f"pos_label={pos_label!r} must name some, but not all, of the labels in "
            f"{column.name!r}: {found}."
        )
    yes = [label for label in labels if spelling(label) in wanted]
    no = [label for label in labels if spelling(label) not in wanted]
    negative, positive = no[0], yes[0]
    if len(labels) > 2:
        positive = " or ".join(sorted(map(str, yes))) if len(yes) > 1 else positive
        negative = f"not {positive}" if len(no) > 1 else negative
    keys = pd.Series(spellings(column))
    labelled = keys.isin(list(map(spelling, labels))).to_numpy()
    return Target(labelled, keys.isin(wanted).to_numpy(int), negative, positive, no)
