"""Give each column its type. Where one is ambiguous, the others may settle it."""

import datetime
import re
from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd

from imbalance_lab.data.reading import values


class Column:
    """A column's different cells, and the ways in which they can be read."""

    def __init__(self, cells: pd.Series, missing: Collection[str]) -> None:
        self.cells = cells.mask(cells.isin(missing), "")
        self.present = [cell for cell in self.cells.unique() if not values.is_gap(cell)]
        self.numbers = {}
        if not any(
            isinstance(c, str) and re.fullmatch(r"0\d+|\d{16,}", c)
            for c in self.present
        ):
            for mark in ".,":  # Those codes would lose digits as numbers.
                if all(values.number(cell, mark) for cell in self.present[:20]):
                    self.numbers[mark] = [
                        values.number(cell, mark) for cell in self.present
                    ]
        self.numbers = {m: read for m, read in self.numbers.items() if all(read)}
        self.is_dates = bool(self.present) and all(map(values.is_date, self.present))
        dates = (
            values.EITHER_ORDER.fullmatch(str(c)) for c in self.present if self.is_dates
        )
        self.unordered = [date for date in dates if date]
        # The values of dayfirst that some date here demands.
        self.demands = {
            first: d[0]
            for d in self.unordered
            for first, i in ((True, 1), (False, 3))
            if int(d[i]) > 12
        }

    def where(self, cell: Any) -> str:
        line = (self.cells == cell).idxmax()
        return f"{cell!r} in column {self.cells.name!r}, line {line}"

    def read(
        self, decimal: str | None, dayfirst: bool | None, notes: list[str]
    ) -> pd.Series:
        if self.present and {str(c).casefold() for c in self.present} <= {
            "true",
            "false",
        }:
            truths = self._mapped([str(c).casefold() == "true" for c in self.present])
            return truths.astype("boolean" if truths.hasnans else bool)
        if self.is_dates:
            return self._dates(dayfirst)
        if self.numbers and (numbers := self._numbers(decimal, notes)) is not None:
            return numbers
        strays = [cell for cell in self.present[:5000] if not values.is_value(cell)]
        if (
            not self.numbers
            and strays
            and self.cells.isin(strays).mean() < 0.1
            and len(strays) < len(self.present[:5000]) / 4
        ):
            notes.append(
                f"Kept a column as text because of {self.where(strays[0])}. If that "
                f"marks a gap, pass missing={strays[:3]}."
            )
        text = {
            c: str(c).removesuffix(".0") if isinstance(c, float) else str(c)
            for c in self.cells.unique()
        }
        text = {c: t for c, t in text.items() if t.casefold() not in values.GAPS}
        return self.cells.map(text).astype("str")

    def _mapped(self, meanings: Any) -> pd.Series:
        position = pd.Index(self.present, dtype=object).get_indexer(self.cells)
        return pd.Series(meanings).reindex(position).set_axis(self.cells.index)

    def _numbers(self, decimal: str | None, notes: list[str]) -> pd.Series | None:
        readings: list[Any] = list(self.numbers.values())
        if len(readings) == 2 and readings[0] != readings[1]:
            if decimal is None:
                cell = next(
                    c for c, a, b in zip(self.present, *readings, strict=True) if a != b
                )
                raise ValueError(
                    f"The mark in {self.where(cell)} could be for decimals or for "
                    "thousands. Pass decimal='.' or decimal=','."
                )
            readings = [self.numbers[decimal]]
        if len(units := {unit for _, unit in readings[0] if unit}) > 1:
            notes.append(
                f"Kept column {self.cells.name!r} as text, as it mixes the units "
                f"{sorted(units)}."
            )
            return None
        numbers = self._mapped(
            np.array([value for value, _ in readings[0]], dtype=float)
        )
        whole = (
            len(self.present) and ((numbers % 1 == 0) & (numbers.abs() < 2**53)).all()
        )
        return numbers.astype("int64") if whole else numbers

    def _dates(self, dayfirst: bool | None) -> pd.Series:
        if len(self.demands) == 2:
            raise ValueError(
                f"The dates {self.demands[True]!r} and "
                f"{self.where(self.demands[False])} are in opposite orders. Mend the "
                "file, so that all are written in one way."
            )
        dayfirst = next(iter(self.demands), dayfirst)
        if dayfirst is None and (
            open_ := [d for d in self.unordered if int(d[1]) != int(d[3])]
        ):
            raise ValueError(
                f"The date {self.where(open_[0][0])} could have the day or the month "
                "first. Pass dayfirst=True or dayfirst=False."
            )
        iso = {}
        for date in self.unordered:
            day, month = (date[1], date[3]) if dayfirst else (date[3], date[1])
            year = (
                date[4]
                if len(date[4]) == 4
                else datetime.datetime.strptime(date[4], "%y").year
            )
            iso[date[0]] = f"{year}-{month:0>2}-{day:0>2}{date[5]}"
        texts = [iso.get(cell, str(cell)) for cell in self.present]
        dates = pd.to_datetime(texts, format="mixed", errors="coerce", utc=True)
        if dates.hasnans:
            cell = self.present[dates.isna().argmax()]
            raise ValueError(
                f"There is no such date as {self.where(cell)}. Mend it, or pass "
                f"missing=[{cell!r}]."
            )
        return self._mapped(dates.tz_localize(None).as_unit("us"))


def read_columns(
    cells: pd.DataFrame,
    sep: str | None,
    decimal: str | None,
    dayfirst: bool | None,
    missing: Collection[str],
    notes: list[str],
) -> pd.DataFrame:
    columns = {name: Column(column, missing) for name, column in cells.items()}
    for column in columns.values():
        if decimal and column.numbers and decimal not in column.numbers:
            cell = next(c for c in column.present if not values.number(c, decimal))
            raise ValueError(f"decimal={decimal!r} does not fit {column.where(cell)}.")
        if dayfirst is not None and (not dayfirst) in column.demands:
            raise ValueError(
                f"dayfirst={dayfirst} does not fit "
                f"{column.where(column.demands[not dayfirst])}."
            )

    marks = {next(iter(c.numbers)) for c in columns.values() if len(c.numbers) == 1}
    marks = marks or ({"."} if sep == "," else set())
    orders = {order for c in columns.values() for order in c.demands}
    orders = orders or {
        True for c in columns.values() for d in c.unordered[:1] if d[2] == "."
    }
    if decimal is None and len(marks) == 1:
        (decimal,) = marks
    if dayfirst is None and len(orders) == 1:
        (dayfirst,) = orders
    table = {
        name: column.read(decimal, dayfirst, notes) for name, column in columns.items()
    }
    return pd.DataFrame(table).reset_index(drop=True)
