"""Which columns a model may use, and which deserve a second look."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from imbalance_lab.scoring.sweep import Sweep
from imbalance_lab.study.columns import MAX_CATEGORIES, as_dates, as_floats, kind_of
from imbalance_lab.study.target import spellings

PEOPLE = "cust|customer|client|user|patient|account|member|person|subject|case|employee"
ID_NAME = re.compile(
    r"(^| )(id|key|uuid|guid|identifier|no|nr|number|ref|e ?mail)$|^id "
    rf"|^({PEOPLE}) ?(id|name|code)?$"
)


@dataclass
class Audit:
    """``ids`` are the identifiers that repeat. ``cautions`` go into the verdict."""

    kinds: dict[str, str] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)
    leaks: list[str] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)
    strength: dict[str, float] = field(default_factory=dict)
    gap_marks: dict[str, list[str]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    cautions: list[str] = field(default_factory=list)


def has_id_name(name: object) -> bool:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", str(name)).strip().lower()
    return bool(ID_NAME.search(words))


def audit(
    features: pd.DataFrame,
    y: np.ndarray,
    keep: Collection[str],
    unwanted: dict[str, str],
) -> Audit:
    found, rare = Audit(left_out=dict(unwanted)), y == (y.mean() <= 0.5)
    kinds = {name: kind_of(column) for name, column in features.items()}
    table = pd.DataFrame(
        {n: _comparable(features[n], kinds[n]) for n in features}, features.index
    )
    first_of_its_kind = ~table.duplicated().to_numpy(bool)
    for name, values in table.items():
        distinct, kind = values[first_of_its_kind].dropna(), kinds[name]
        identifies = _identifies(name, distinct, kind)
        # Whether or not the column is used, its rows belong together.
        if identifies and has_id_name(name) and distinct.duplicated().any():
            found.ids.append(name)
        if name in unwanted:
            continue
        strength = _strength(values, rare, kind)
        if values.nunique(dropna=False) < 2:
            found.left_out[name] = "is the same in every row"
        elif name not in keep and identifies:
            found.left_out[name] = identifies
        elif name not in keep and (
            why := _gives_away(values, rare, strength, features[name])
        ):
            found.left_out[name] = f"gives the answer away: {why}"
            found.leaks.append(name)
        else:
            found.kinds[name], found.strength[name] = kind, strength
            _remark(found, features[name], values, rare)
    return found


def _remark(found: Audit, raw: pd.Series, values: pd.Series, rare: np.ndarray) -> None:
    """What the user should know about a column that is used."""
    name, kind = raw.name, found.kinds[raw.name]
    if values.hasnans and len(strays := raw[values.isna() & (spellings(raw) != "")]):
        found.gap_marks[name] = ["", *sorted(set(spellings(strays)))]
        found.notes.append(
            f"{name!r} is used as a {kind}. {len(strays):,} of its values, such as "
            f"{str(strays.iloc[0])!r}, are not one, and count as gaps."
        )
    if kind != "text" or len(counts := values.value_counts()) <= MAX_CATEGORIES:
        return
    found.notes.append(
        f"{name!r} is text with {len(counts):,} values, and all but the commonest are "
        "pooled. If it holds amounts or dates, convert it first."
    )
    levels = pd.Series(rare).groupby(values.to_numpy()).agg(["sum", "size"])
    rare_pairs, pairs = (levels["sum"] @ (levels[c] - 1) for c in ("sum", "size"))
    if (
        pairs >= 20
        and rare_pairs / pairs > (1 + rare.mean()) / 2
        and name not in found.ids
    ):
        found.cautions.append(
            f"Rows that share a value of {name!r} nearly always share their label. If "
            f"it names a person or a thing, pass groups={name!r}, or these figures are "
            "too good."
        )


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
    if not (kind == "text" or whole) or n <= MAX_CATEGORIES:
        return None
    if has_id_name(name):
        return "is an identifier"
    if kind == "text" and n > 0.9 * len(values):
        return "is text that differs in nearly every row, like an identifier"
    if kind == "text" or n <= 0.98 * len(values):
        return None
    # A counter fills its range, or climbs evenly down the file. Sorted incomes do not.
    span, line = (
        np.ptp(values),
        np.linspace(values.iloc[0], values.iloc[-1], len(values)),
    )
    counts = span < 2 * n or (values - line).abs().max() < 0.08 * span
    return "counts the rows" if counts else None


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
    suspects["is empty"] = empty = values.isna().to_numpy()
    if not empty.all():
        filled = int(np.bincount(codes[~empty]).argmax())
        suspects[f"is filled and not {describe(filled)}"] = ~empty & (codes != filled)
    pure = [code for code in few if rare[codes == code].mean() >= 0.95]
    suspects[f"is one of {', '.join(map(describe, pure))}"] = np.isin(codes, pure)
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
