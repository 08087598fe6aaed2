"""From raw columns to a matrix of numbers."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from pandas.api import types
from sklearn.compose import ColumnTransformer
from sklearn.impute import MissingIndicator, SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from imbalance_lab.study.target import spellings

MAX_CATEGORIES = 30  # Rarer ones are pooled, so a column of names stays cheap.
DATE_PARTS = ("days since 1970", "month", "weekday")


def as_floats(column: pd.Series) -> pd.Series:
    """Numbers, with a gap for anything that is not a finite number."""
    if types.is_timedelta64_dtype(column):
        return column.dt.total_seconds()
    if types.is_datetime64_any_dtype(column):
        return pd.Series(np.nan, column.index)
    numbers = pd.to_numeric(column, errors="coerce").astype(float)
    return numbers.where(np.isfinite(numbers))


def as_dates(column: pd.Series) -> pd.Series:
    return pd.to_datetime(column, format="ISO8601", errors="coerce", utc=True)


def kind_of(column: pd.Series) -> str:
    """One of "number", "flag" (0 or 1), "date" and "text"."""
    values = column.dropna()
    if isinstance(column.dtype, pd.CategoricalDtype):
        levels = column.cat.categories
        return (
            "number"
            if types.is_float_dtype(levels) and len(levels) > MAX_CATEGORIES
            else "text"
        )
    inferred = types.infer_dtype(values)
    if inferred.startswith("date"):
        return "date"
    if inferred in ("string", "mixed", "mixed-integer"):
        text = values.astype("str").str.strip()
        text = text[text != ""]
        if len(text) and text.str.match(r"\d{4}-(0\d|1[012])($|-\d\d)").mean() > 0.9:
            return "date"
        # Numbers with a few words among them are numbers. Codes like 007 are not.
        text = text.drop_duplicates()
        numeric = len(text) > 10 and as_floats(text).notna().mean() > 0.9
        return "number" if numeric and not text.str.match(r"0\d").any() else "text"
    if as_floats(values).isna().all():
        return "text"
    return "flag" if as_floats(values).isin([0, 1]).all() else "number"


@dataclass(frozen=True)
class Columns:
    """The kind of each feature, and how to tidy it. No statistic is learnt here."""

    kinds: dict[str, str]
    gap_marks: dict[str, list[str]]  # words that stood in for a number or a date

    def named(self, kind: str) -> list[str]:
        return [name for name, its_kind in self.kinds.items() if its_kind == kind]

    def tidy(self, table: pd.DataFrame) -> pd.DataFrame:
        """Floats and lower-case text, in columns called "kind:name"."""
        tidy = {}
        for name, kind in self.kinds.items():
            column = table[name].reset_index(drop=True)
            if kind == "text":
                tidy[f"text:{name}"] = pd.Series(spellings(column), dtype=object)
            elif kind == "date":
                dates = as_dates(column)
                days = (dates - pd.Timestamp(0, tz="UTC")).dt.total_seconds() / 86_400
                for part, values in zip(
                    DATE_PARTS,
                    (days, dates.dt.month, dates.dt.day_of_week),
                    strict=True,
                ):
                    tidy[f"number:{name}:{part}"] = values.astype(float)
            else:
                tidy[f"{kind}:{name}"] = as_floats(column)
        return pd.DataFrame(tidy)


class Preparer:
    """Fill, scale and encode tidy columns, as learnt from training rows only."""

    def fit_transform(self, tidy: pd.DataFrame) -> np.ndarray:
        numbers, flags, text = (
            [c for c in tidy if c.startswith(kind)]
            for kind in ("number:", "flag:", "text:")
        )
        fill = {"keep_empty_features": True}
        encode = OneHotEncoder(
            max_categories=MAX_CATEGORIES,
            handle_unknown="infrequent_if_exist",
            sparse_output=False,
        )
        self.steps = ColumnTransformer(
            [
                (
                    "numbers",
                    make_pipeline(
                        SimpleImputer(strategy="median", **fill), StandardScaler()
                    ),
                    numbers,
                ),
                ("flags", SimpleImputer(strategy="most_frequent", **fill), flags),
                ("gaps", MissingIndicator(error_on_new=False), numbers + flags),
                *((f"text {i}", encode, [name]) for i, name in enumerate(text)),
            ]
        )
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
                X[:, block] = np.eye(block.stop - block.start)[
                    X[:, block].argmax(axis=1)
                ]
        return X
