"""Which columns a model may use, and which deserve a second look."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from imbalance_lab.scoring.sweep import Sweep
from imbalance_lab.study.columns import as_dates, as_floats, kind_of
from imbalance_lab.study.target import spellings

PEOPLE = "customer|client|user|patient|account|member|person|subject|case|employee"
ID_NAME = re.compile(
    rf"(^| )(id|key|uuid|guid|identifier|no|nr|number|ref)$|^({PEOPLE})(id)?$"
)
MANY_LEVELS = 50


@dataclass
class Audit:
    """``leaks`` and ``ids`` are among ``left_out``. ``ids`` are those that repeat."""

    kinds: dict[str, str] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)
    leaks: list[str] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)
    strength: dict[str, float] = field(default_factory=dict)
    gap_marks: dict[str, list[str]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def audit(
    features: pd.DataFrame,
    y: np.ndarray,
    keep: Collection[str],
    unwanted: dict[str, str],
) -> Audit:
    found, rare = Audit(left_out=dict(unwanted)), y == (y.mean() <= 0.5)
    first_of_its_kind = ~features.duplicated().to_numpy()
    for name, column in features.drop(columns=list(unwanted), errors="ignore").items():
        kind = kind_of(column)
        values = _comparable(column, kind)
        strength = _strength(values, rare, kind)
        distinct = values[first_of_its_kind].dropna()
        if values.nunique(dropna=False) < 2:
            found.left_out[name] = "is the same in every row"
        elif name not in keep and (why := _identifies(name, distinct, kind)):
            found.left_out[name] = why
            if distinct.duplicated().any():
                found.ids.append(name)
        elif name not in keep and (why := _gives_away(values, rare, strength, column)):
            found.left_out[name] = f"gives the answer away: {why}"
            found.leaks.append(name)
        else:
            found.kinds[name], found.strength[name] = kind, strength
            strays = (
                column[values.isna() & (spellings(column) != "")]
                if values.hasnans
                else column[:0]
            )
            if len(strays):
                found.gap_marks[name] = ["", *sorted(set(spellings(strays)))]
                found.notes.append(
                    f"{name!r} is used as a {kind}. {len(strays):,} of its values, "
                    f"such as {str(strays.iloc[0])!r}, are not one, and count as gaps."
                )
    return found


def _comparable(column: pd.Series, kind: str) -> pd.Series:
    if kind == "text":
        return pd.Series(spellings(column), column.index).replace("", None)
    if kind == "date":
        return (as_dates(column) - pd.Timestamp(0, tz="UTC")).dt.total_seconds()
    return as_floats(column)


def _identifies(name: str, values: pd.Series, kind: str) -> str | None:
    """Why this column only names or counts the rows, if it does."""
    whole = kind == "number" and (values % 1 == 0).all()
    n = values.nunique()
    if not (kind == "text" or whole) or n < min(MANY_LEVELS, max(len(values), 20)):
        return None
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", name).strip().lower()
    if ID_NAME.search(words):
        return "is an identifier"
    if kind == "text":
        return (
            "is different in nearly every row, like an identifier"
            if n > 0.9 * len(values)
            else None
        )
    in_order = values.is_monotonic_increasing or values.is_monotonic_decreasing
    if n > 0.98 * len(values) and (in_order or values.max() - values.min() < 2 * n):
        return "counts the rows"
    return None


def _gives_away(
    values: pd.Series, rare: np.ndarray, strength: float, raw: pd.Series
) -> str | None:
    """Strength alone is no sign of a leak. A value that means "rare" is."""
    codes, _ = pd.factorize(values, use_na_sentinel=False)

    def describe(code: int) -> str:
        row = np.argmax(codes == code)
        return "empty" if pd.isna(values.iloc[row]) else repr(str(raw.iloc[row]))

    usual = int(np.bincount(codes).argmax())
    few = range(codes.max() + 1) if codes.max() < 10 else []
    suspects = {f"is {describe(code)}": codes == code for code in few}
    suspects[f"is not {describe(usual)}"] = codes != usual
    suspects["is empty"] = values.isna().to_numpy()
    for what, rows in suspects.items():
        n_rare = rare[rows].sum()
        if n_rare >= max(20, rare.sum() / 10, 0.95 * rows.sum()):
            count = f"{n_rare:,} of the {rows.sum():,} rows"
            return f"{count} where it {what} are in the rare class"
    return "it separates the classes perfectly" if strength > 1 - 1e-9 else None


def _strength(values: pd.Series, rare: np.ndarray, kind: str) -> float:
    """The ROC AUC of this column alone, whichever way it points."""
    if kind == "text" or values.isna().all():
        codes, _ = pd.factorize(values, use_na_sentinel=False)
        codes[np.bincount(codes)[codes] < 20] = -1  # A rate needs some rows.
        values = pd.Series(rare).groupby(codes).transform("mean")
    auc = Sweep(rare, values.fillna(values.median())).roc_auc
    return max(auc, 1 - auc)
