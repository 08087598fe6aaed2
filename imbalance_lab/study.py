"""Opens the models that versions 0.1 and 0.2 saved. Nothing else imports this file.

Those models name classes in modules such as ``imbalance_lab.study.model``. This file
stands in for all of those modules, and turns each such model into one of today's as it
is loaded. It keeps its own way of reading cells, so that its answers stay the same.
"""

import re
import sys
from dataclasses import asdict
from types import SimpleNamespace
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.pipeline import Pipeline

from imbalance_lab.data.reading.cells import Cells
from imbalance_lab.own_data import model
from imbalance_lab.own_data.batches import Profile
from imbalance_lab.own_data.contest import candidates
from imbalance_lab.own_data.formats import aliases_of
from imbalance_lab.own_data.portable import steps
from imbalance_lab.own_data.portable.cells import (
    TRUTHS,
    by_distinct,
    read_text,
    spelling,
)
from imbalance_lab.own_data.portable.reading import ReadColumns

for _name in ("batches", "candidates", "columns", "decision", "goal", "model", "roles"):
    sys.modules[f"{__name__}.{_name}"] = sys.modules[__name__]

BOUND = re.compile(r"^\s*[<>≤≥~]=?\s*|(?<=\d)\+$")
PERIODS = {  # A month or a quarter, and its first day.
    r"^(\d{4})[-/M](\d\d)$": r"\1-\2-01",
    r"^(\d\d?)/(\d{4})$": r"\2-\1-01",
    r"^([A-Za-z]{3,9})[- ](\d{4})$": r"1 \1 \2",
    r"^Q1\W?(\d{4})$|^(\d{4})\W?Q1$": r"\1\2-01-01",
    r"^Q2\W?(\d{4})$|^(\d{4})\W?Q2$": r"\1\2-04-01",
    r"^Q3\W?(\d{4})$|^(\d{4})\W?Q3$": r"\1\2-07-01",
    r"^Q4\W?(\d{4})$|^(\d{4})\W?Q4$": r"\1\2-10-01",
}
MOST_DAYS = 106_751  # from 1970. Beyond that, a date was taken to mean "never".


class Record(SimpleNamespace):
    """Holds the attributes of an object whose class is gone."""


Candidate = Columns = Goal = Preparer = Recipe = Request = Sigmoid = Usual = Record
Classes, SomeNeighbours = model.Classes, steps.SomeNeighbours


class Model(model.Model):
    def __setstate__(self, state: dict[str, Any]) -> None:
        old = Record(**state)
        if "recipe" not in state:
            _bring_to_format_2(old)
        reader = ReadAsBefore(
            {
                name: {"kind": kind, "aliases": old.columns.aliases.get(name, {})}
                for name, kind in old.columns.kinds.items()
            },
            old.columns.gap_marks,
            old.columns.dayfirst,
        )
        first = [("read columns", reader), ("encode columns", old.preparer.steps)]
        was = old.recipe.candidate
        # Any other remedy is in the sampler, or in the estimator already.
        remedy = "weighted" if was.remedy == "weighted" else "plain"
        last = candidates.Candidate(
            was.model, remedy, was.estimator, was.sampler
        ).steps()
        untrained = clone(candidates.as_pipeline([*first, *last]))

        self.__class__ = model.Model
        model.Model.__init__(self, untrained, _answers(old.recipe), old.recipe.seed)
        self.pipeline_ = Pipeline([*first, ("classify", old.estimator)])
        self.curve_ = {"squash": None} | vars(old.sigmoid)
        self.threshold, self.least_saving, self.price_formats_ = old.threshold, None, {}
        self.classes_ = old.classes_.view(Classes)
        self.profiles_ = {
            name: _profile(old.usual_.get(name), old.columns.gap_marks.get(name, []))
            for name in old.columns.kinds
        }


def _bring_to_format_2(old: Record) -> None:
    """Format 1 could only predict, and spelt its categories a little otherwise."""
    texts = [name for name, kind in old.columns.kinds.items() if kind == "text"]
    old.columns.aliases, old.columns.dayfirst, old.usual_ = {}, {}, {}
    for number, name in enumerate(texts):
        encoder = old.preparer.steps.named_transformers_[f"text {number}"]
        levels = encoder.categories_[0].tolist()
        aliases = aliases_of(levels) | {spelling(level): level for level in levels}
        old.columns.aliases[name] = {
            k: v for k, v in aliases.items() if k not in levels
        }
    old.recipe = Record(
        candidate=Record(
            model="saved", remedy="plain", estimator=old.estimator, sampler=old.sampler
        ),
        goal=Record(costs=None, budget=None),
        positive=old.classes_[1],
        request=Record(groups=None, time=None),
        seed=0,
    )


def _answers(recipe: Record) -> dict[str, Any]:
    def names(given: Any) -> tuple[str, ...]:
        if given is None or given is False:
            return ()
        return tuple(map(str, given if pd.api.types.is_list_like(given) else [given]))

    positive = spelling(recipe.positive)
    return {
        "pos_label": [positive, *positive.split(" or ")],
        "blank": None,
        "costs": recipe.goal.costs and asdict(recipe.goal.costs),
        "budget": recipe.goal.budget,
        "groups": names(recipe.request.groups) or None,
        "time": next(iter(names(recipe.request.time)), None),
        "prevalence": None,
    }


def _profile(usual: Record | None, gap_words: list[str]) -> Profile:
    profile = Profile(empty=usual.empty if usual else 1.0, gap_words=gap_words)
    if usual and usual.kind == "text":
        profile["shares"] = usual.shares.to_dict()
        profile["unknown"] = max(usual.novel, usual.shares.min())
    elif usual and usual.kind != "date":
        profile["low"], profile["high"] = usual.low, usual.high
        profile["sizes"] = usual.sizes.min(), usual.sizes.max()
        profile["commonest"], profile["often_zero"] = usual.commonest, usual.often_zero
    return profile


class ReadAsBefore(ReadColumns):
    """The typed columns that the old encoders were fitted on."""

    raw = False

    def __init__(self, formats: Any, gap_words: Any, dayfirst: Any) -> None:
        self.formats = formats
        self.gap_words = gap_words
        self.dayfirst = dayfirst

    def fit(self, table: pd.DataFrame, y: Any = None) -> Self:
        return self

    def read(self, table: pd.DataFrame) -> dict[str, np.ndarray]:
        values = {}
        for name, form in self.formats.items():
            column = table[name].reset_index(drop=True)
            if form["kind"] == "text":
                values[name] = read_text(column, form["aliases"])
                continue
            if name in self.gap_words:
                column = column.mask(
                    pd.Index(read_text(column)).isin(self.gap_words[name])
                )
            if form["kind"] == "date":
                values[name] = _as_days(column, self.dayfirst.get(name))
            else:
                values[name] = _as_floats(column)
        return values

    def arrange(
        self, table: pd.DataFrame, values: dict[str, np.ndarray]
    ) -> pd.DataFrame:
        typed = {}
        for name, kind in self.kinds.items():
            if kind == "date":
                dates = pd.to_datetime(pd.Series(np.floor(values[name])), unit="D").dt
                typed[f"number:{name}:days since 1970"] = values[name]
                typed[f"number:{name}:month"] = dates.month.astype(float)
                typed[f"number:{name}:weekday"] = dates.day_of_week.astype(float)
            else:
                typed[f"{kind}:{name}"] = values[name]
        return pd.DataFrame(typed)


def _as_floats(column: pd.Series) -> np.ndarray:
    def read(cells: list) -> np.ndarray:
        cells = [TRUTHS.get(str(cell).strip().lower(), cell) for cell in cells]
        shaped = Cells.of(BOUND.sub("", c) if isinstance(c, str) else c for c in cells)
        marks = ",." if column.attrs.get("decimal") == "," else ".,"
        return min(
            map(shaped.numbers, marks), key=lambda numbers: np.isnan(numbers).sum()
        )

    if pd.api.types.is_timedelta64_dtype(column):
        return column.dt.total_seconds().to_numpy()
    if pd.api.types.is_numeric_dtype(column):
        return column.astype(float).replace([np.inf, -np.inf], np.nan).to_numpy()
    return by_distinct(column, read, np.nan)


def _as_days(column: pd.Series, dayfirst: bool | None) -> np.ndarray:
    def read(cells: list) -> np.ndarray:
        shaped = Cells.of(pd.Series(cells, dtype=object).replace(PERIODS, regex=True))
        day_first, month_first = shaped.dates(True), shaped.dates(False)
        lead = np.isnat(month_first).sum() - np.isnat(day_first).sum()
        order = lead > 0 if lead else dayfirst
        if order is None:  # Only the dates that cannot be mistaken are read.
            return np.where(day_first == month_first, day_first, np.datetime64("NaT"))
        return day_first if order else month_first

    if isinstance(column.dtype, pd.PeriodDtype):
        column = column.dt.to_timestamp()
    iso = pd.to_datetime(column, format="ISO8601", errors="coerce", utc=True)
    dates = iso.dt.tz_localize(None).to_numpy("datetime64[us]", copy=True)
    if (rest := np.isnat(dates) & column.notna().to_numpy()).any():
        dates[rest] = by_distinct(column[rest], read, np.datetime64("NaT"))
    days = (dates - np.datetime64(0, "s")) / np.timedelta64(1, "s") / 86_400
    return np.where(np.abs(days) < MOST_DAYS, days, np.nan)
