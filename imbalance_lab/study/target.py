"""Turn the target column into "positive or not"."""

import re
from numbers import Real
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np
import pandas as pd

from imbalance_lab.arguments import list_labels
from imbalance_lab.data.reading.values import GAPS


def spelling(value: Any) -> str:
    """One form for values that differ only in case, spaces or type (1, 1.0, "1")."""
    if isinstance(value, Real) and not isinstance(value, bool) and value % 1 == 0:
        return str(int(value))  # type: ignore[call-overload]
    text = normalize("NFC", " ".join(str(value).split()).casefold())
    if isinstance(value, str) and re.fullmatch(r"-?\d{1,15}(\.\d*)?", text):
        return spelling(float(text))
    return text


def by_distinct(column: pd.Series, read: Any, gap: Any) -> np.ndarray:
    """Read a column's distinct values, and give each row its own result."""
    if column.dtype == object:  # Lists cannot be counted as they are.
        column = column.map(lambda v: v if pd.api.types.is_hashable(v) else str(v))
    codes, distinct = pd.factorize(column)
    return np.append(read(distinct.tolist()), gap)[codes]


def spellings(column: pd.Series) -> np.ndarray:
    """Each value's `spelling`, with "" for a gap."""
    return by_distinct(column, lambda v: np.array([*map(spelling, v)], object), "")


def count_labels(column: pd.Series) -> pd.Series:
    """How often each label occurs, under its most frequent spelling."""
    counts: dict[Any, int] = {}
    shown: dict[str, Any] = {}
    for value, n in column.astype(object).value_counts().items():
        if (key := spelling(value)) and n:
            shown.setdefault(key, value.strip() if isinstance(value, str) else value)
            counts[shown[key]] = counts.get(shown[key], 0) + n
    real = {k: n for k, n in counts.items() if spelling(k) not in {*GAPS, "na"}}
    counts = real if len(real) >= 2 else counts
    found = pd.Series(counts.values(), pd.Index(list(counts), dtype=object), dtype=int)
    return found.sort_values(ascending=False, kind="stable")


class Target(NamedTuple):
    y: np.ndarray  # 1 for a positive row, 0 for a negative one, -1 with no label
    labels: np.ndarray  # what the model answers: negative, then positive
    spellings: dict[str, int]  # each label's class


def read_target(column: pd.Series, pos_label: Any) -> Target:
    counts = count_labels(column)
    labels, found = counts.index.tolist(), list_labels(counts) or "no labels"
    if len(labels) < 2:
        raise ValueError(f"{column.name!r} holds {found}, and two classes are needed.")
    if pos_label is None and len(labels) > 2:
        raise ValueError(
            f"{column.name!r} holds {len(labels):,} labels: {found}. Say which you "
            f"are looking for, as in pos_label={labels[-1]!r}, or give a list."
        )
    if pos_label is None:
        pos_label = max(counts.items(), key=lambda c: (-c[1], spelling(c[0])))[0]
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
    positive = " or ".join(sorted(map(str, yes))) if len(yes) > 1 else yes[0]
    answers = [f"not {positive}" if len(no) > 1 else no[0], positive]
    classes = {spelling(label): int(spelling(label) in wanted) for label in labels}
    y = pd.Series(spellings(column)).map(classes).fillna(-1).to_numpy(int)
    return Target(y, pd.Series(answers).to_numpy(), classes)
