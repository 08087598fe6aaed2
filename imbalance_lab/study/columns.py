"""From raw columns to a matrix of numbers, in training and for new rows alike."""

import re
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from pandas.api import types
from sklearn.compose import ColumnTransformer
from sklearn.impute import MissingIndicator, SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from imbalance_lab.data.reading.cells import Cells
from imbalance_lab.data.reading.values import AMONG_VALUES, unit_of
from imbalance_lab.study.target import by_distinct, spelling, spellings

MAX_CATEGORIES = 30  # Rarer ones are pooled, so a column of names stays cheap.
BOUND = re.compile(r"^\s*[<>≤≥~]=?\s*|(?<=\d)\+$")  # as in >50, which counts as 50
TRUTHS = {"false": 0, "true": 1}
PERIODS = {  # A month or a quarter, and its first day.
    r"^(\d{4})[-/M](\d\d)$": r"\1-\2-01",
    r"^(\d\d?)/(\d{4})$": r"\2-\1-01",
    r"^([A-Za-z]{3,9})[- ](\d{4})$": r"1 \1 \2",
} | {
    rf"^Q{n}\W?(\d{{4}})$|^(\d{{4}})\W?Q{n}$": rf"\1\2-{3 * n - 2:02}-01"
    for n in (1, 2, 3, 4)
}


def as_floats(column: pd.Series) -> pd.Series:
    """Numbers, with a gap for anything else. Text is read as `read_table` reads it."""

    def read(values: list[Any]) -> np.ndarray:
        values = [TRUTHS.get(str(v).strip().lower(), v) for v in values]
        cells = Cells.of(BOUND.sub("", v) if isinstance(v, str) else v for v in values)
        marks = sorted(".,", key=lambda mark: mark != column.attrs.get("decimal", "."))
        return min(map(cells.numbers, marks), key=lambda n: np.isnan(n).sum())

    if types.is_timedelta64_dtype(column):
        return column.dt.total_seconds()
    if types.is_numeric_dtype(column):
        return column.astype(float).replace([np.inf, -np.inf], np.nan)
    return pd.Series(by_distinct(column, read, np.nan), column.index)


def day_comes_first(values: Any) -> bool | None:
    """Which order reads more of these dates, if either does."""
    cells = Cells.of(values)
    first, second = (np.isnat(cells.dates(order)).sum() for order in (True, False))
    return None if first == second else bool(first < second)


def as_days(column: pd.Series, dayfirst: bool | None = None) -> pd.Series:
    """Days since 1970. A date such as 9999-12-31 means "not yet", so it is a gap."""

    def read(values: list[Any]) -> np.ndarray:
        values = pd.Series(values, dtype=object).replace(PERIODS, regex=True).tolist()
        cells, own = Cells.of(values), day_comes_first(values)
        if (order := dayfirst if own is None else own) is not None:
            return cells.dates(order)
        dates = cells.dates(True)  # Only those that cannot be mistaken are read.
        return np.where(dates == cells.dates(False), dates, np.datetime64("NaT"))

    if isinstance(column.dtype, pd.PeriodDtype):
        column = column.dt.to_timestamp()
    dates = pd.to_datetime(column, format="ISO8601", errors="coerce", utc=True)
    dates = dates.dt.tz_localize(None).to_numpy("datetime64[us]", copy=True)
    if (rest := np.isnat(dates) & column.notna().to_numpy()).any():
        dates[rest] = by_distinct(column[rest], read, np.datetime64("NaT"))
    days = pd.Series((dates - np.datetime64(0, "s")) / np.timedelta64(1, "s")) / 86_400
    return days.where(days.abs() < 106_751).set_axis(column.index)


def kind_of(column: pd.Series) -> str:
    """One of "number", "flag" (0 or 1), "date" and "text"."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        levels = column.cat.categories
        many = types.is_float_dtype(levels) and len(levels) > MAX_CATEGORIES
        return "number" if many else "text"
    if (inferred := types.infer_dtype(column.dropna())).startswith(("date", "period")):
        return "date"
    if inferred not in ("string", "mixed", "mixed-integer"):
        if (numbers := as_floats(column).dropna()).empty:
            return "text"
        return "flag" if numbers.isin([0, 1]).all() else "number"
    if getattr(column.dtype, "na_value", None) is pd.NA:  # as text= leaves it
        return "text"
    text = column.dropna().astype("str").str.strip()
    counts = text[~text.str.lower().isin(AMONG_VALUES)].value_counts()
    cells, distinct = Cells.of(counts.index), counts.index.to_series()
    units = {unit_of(shape, mark) for shape in cells.are["number"] for mark in ".,"}
    dated = cells.shaped(cells.are["date"]) | distinct.str.match("|".join(PERIODS))
    if counts[as_days(distinct.where(dated)).notna()].sum() > 0.9 * counts.sum():
        return "date"
    if not cells.are["number"] or cells.has_codes or len(units - {None, ""}) > 1:
        return "text"
    numeric = as_floats(distinct).notna()
    share = max(numeric.mean(), counts[numeric].sum() / counts.sum())
    return "number" if numeric.sum() > 10 and share > 0.9 else "text"


def aliases_of(levels: list[Any]) -> dict[str, str]:
    """What these categories become in a file where none of them is a word."""
    cells, keys, found = Cells.of(levels), [*map(spelling, levels)], dict[str, str]()
    dates = (pd.Series(cells.dates(first)).tolist() for first in (True, False))
    for meanings in (*dates, cells.numbers(",").tolist(), cells.numbers(".").tolist()):
        pairs = zip(meanings, keys, strict=True)
        found |= {spelling(meaning): key for meaning, key in pairs if pd.notna(meaning)}
    gaps = [key for key in keys if key in AMONG_VALUES and found]
    found = {alias: key for alias, key in found.items() if alias not in keys}
    return found | {gap: gaps[0] for gap in ("", *gaps[1:]) if gaps}


@dataclass(frozen=True)
class Columns:
    """The kind of each feature, and how to tidy it. No statistic is learnt here."""

    kinds: dict[str, str]
    gap_marks: dict[str, list[str]]  # words that stood in for a number or a date
    aliases: dict[str, dict[str, str]] = field(default_factory=dict)
    dayfirst: dict[str, bool | None] = field(default_factory=dict)  # of dates as text

    def named(self, kind: str) -> list[str]:
        return [name for name, its_kind in self.kinds.items() if its_kind == kind]

    def values(self, column: pd.Series) -> pd.Series:
        """Floats, days or lower-case text, with NaN for a gap."""
        if (kind := self.kinds[name := column.name]) == "text":
            alias = self.aliases.get(name, {}).get
            text = [alias(key, key) or None for key in spellings(column)]
            return pd.Series(text, column.index, dtype=object)
        if name in self.gap_marks:
            column = column.mask(pd.Index(spellings(column)).isin(self.gap_marks[name]))
        if kind == "date":
            return as_days(column, self.dayfirst.get(name))
        return as_floats(column)

    def tidy(self, values: pd.DataFrame) -> pd.DataFrame:
        """The features' `values`, in columns called "kind:name"."""
        tidy = {}
        for name, kind in self.kinds.items():
            if kind == "date":
                dates = pd.to_datetime(np.floor(values[name]), unit="D").dt
                tidy[f"number:{name}:days since 1970"] = values[name]
                tidy[f"number:{name}:month"] = dates.month.astype(float)
                tidy[f"number:{name}:weekday"] = dates.day_of_week.astype(float)
            elif kind == "text":
                tidy[f"text:{name}"] = values[name].astype(object).fillna("")
            else:
                tidy[f"{kind}:{name}"] = values[name]
        return pd.DataFrame(tidy)


class Preparer:
    """Fill, scale and encode tidy columns, as learnt from training rows only."""

    def fit_transform(self, tidy: pd.DataFrame) -> np.ndarray:
        kinds = ("number:", "flag:", "text:")
        numbers, flags, text = ([c for c in tidy if c.startswith(k)] for k in kinds)
        median = SimpleImputer(strategy="median", keep_empty_features=True)
        usual = SimpleImputer(strategy="most_frequent", keep_empty_features=True)
        encode = OneHotEncoder(max_categories=MAX_CATEGORIES, sparse_output=False)
        encode.set_params(handle_unknown="infrequent_if_exist")
        steps = [
            ("numbers", make_pipeline(median, StandardScaler()), numbers),
            ("flags", usual, flags),
            ("gaps", MissingIndicator(error_on_new=False), numbers + flags),
            *((f"text {i}", encode, [name]) for i, name in enumerate(text)),
        ]
        self.steps = ColumnTransformer(steps)
        return self.steps.fit_transform(tidy)

    def transform(self, tidy: pd.DataFrame) -> np.ndarray:
        return self.steps.transform(tidy)

    def unblend(self, X: np.ndarray) -> np.ndarray:
        """Give each row that a sampler invented the categories of its nearer parent."""
        X = np.array(X, dtype=float)
        for name, block in self.steps.output_indices_.items():
            if name in ("flags", "gaps"):
                X[:, block] = X[:, block] > 0.5
            elif name.startswith("text"):
                X[:, block] = np.eye(X[:, block].shape[1])[X[:, block].argmax(axis=1)]
        return X
