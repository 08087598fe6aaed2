"""Give each column its type. Where one is ambiguous, the others may settle it."""

import re
from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd

from imbalance_lab.data.reading import values
from imbalance_lab.data.reading.dates import Dates

CODE = re.compile(r"0\d+|\d{16,}|\+\d{9,}")  # These would lose digits as numbers.


class Column:
    """A column's different cells, and the ways in which they can be read."""

    def __init__(
        self, cells: pd.Series, missing: Collection[str], as_text: bool
    ) -> None:
        amounts = {values.number(mark, ".") for mark in missing} - {None}
        gaps = [
            c
            for c in cells.unique()
            if c in missing
            or (amounts and {values.number(c, m) for m in ".,"} & amounts)
        ]
        self.cells = cells.mask(cells.isin(gaps), "")
        self.present = (
            [] if as_text else [c for c in self.cells.unique() if not values.is_gap(c)]
        )
        self.as_text, self.dates = as_text, None
        self.numbers: dict[str, list[Any]] = {}  # by decimal mark
        if not self.present or any(
            CODE.fullmatch(c) for c in self.present if isinstance(c, str)
        ):
            return
        for mark in ".,":
            if all(values.number(cell, mark) for cell in self.present[:20]):
                read = [values.number(cell, mark) for cell in self.present]
                self.numbers |= {mark: read} if all(read) else {}
        if all(map(values.is_date, self.present)):
            dates = Dates(self.present, self.where)
            self.dates = dates if dates.plausible else None

    def where(self, cell: Any) -> str:
        line = (self.cells == cell).idxmax()
        return f"{cell!r} in column {self.cells.name!r}, line {line}"

    def mapped(self, meanings: Any) -> pd.Series:
        position = pd.Index(self.present, dtype=object).get_indexer(self.cells)
        return pd.Series(meanings).reindex(position).set_axis(self.cells.index)

    def read_numbers(
        self, decimal: str | None, guessed: bool, notes: list[str]
    ) -> pd.Series:
        readings: list[Any] = list(self.numbers.values())
        if len(readings) == 2 and readings[0] != readings[1]:
            at = next(
                i
                for i, pair in enumerate(zip(*readings, strict=True))
                if len(set(pair)) > 1
            )
            where = self.where(self.present[at])
            if decimal is None:
                raise ValueError(
                    f"The mark in {where} could be for decimals or for thousands. Pass "
                    "decimal='.' or decimal=','."
                )
            readings = [self.numbers[decimal]]
            if guessed and not (decimal == "." and "." in self.present[at]):
                notes.append(
                    f"Read {where} as {readings[0][at][0]:g}. If that is wrong, pass "
                    "decimal=."
                )
        units = {unit for value, unit in readings[0] if value}
        if len(units - {""}) > 1 or units == {"", "%"}:
            notes.append(
                f"Kept column {self.cells.name!r} as text, as it mixes the units "
                f"{sorted(units)}."
            )
            return self.read_text()
        numbers = self.mapped(
            np.array([value for value, _ in readings[0]], dtype=float)
        )
        whole = ((numbers % 1 == 0) & (numbers.abs() < 2**53)).all()
        return numbers.astype("int64") if whole else numbers

    def read_text(self) -> pd.Series:
        text = {c: values.as_text(c) for c in self.cells.unique()}
        text = {c: t for c, t in text.items() if t.casefold() not in values.GAPS}
        return self.cells.map(text).astype("str")

    def read_other(self, notes: list[str]) -> pd.Series:
        truths = [str(cell).casefold() for cell in self.present]
        if truths and set(truths) <= {"true", "false"}:
            column = self.mapped([truth == "true" for truth in truths])
            return column.astype("boolean" if column.hasnans else bool)
        column = self.read_text()
        if not self.as_text and column.isna().all():
            notes.append(
                f"Column {self.cells.name!r} is empty. If it holds formulas, open the "
                "file in a spreadsheet program and save it again."
            )
            return column.astype(float)
        if 4 * sum(map(values.is_value, self.present[:200])) > 3 * len(
            self.present[:200]
        ):
            strays = values.words(self.present)
            if strays and self.cells.isin(strays).mean() < 0.1:
                notes.append(
                    f"Kept a column as text because of {self.where(strays[0])}. If "
                    f"that marks a gap, pass missing={strays[:3]}."
                )
        return column


def read_columns(
    columns: dict[str, Column],
    sep: str | None,
    decimal: str | None,
    dayfirst: bool | None,
    notes: list[str],
) -> pd.DataFrame:
    dates = [column.dates for column in columns.values() if column.dates]
    for column in columns.values():
        if decimal and column.numbers and decimal not in column.numbers:
            cell = next(c for c in column.present if not values.number(c, decimal))
            raise ValueError(f"decimal={decimal!r} does not fit {column.where(cell)}.")
    for each in dates:
        if dayfirst is not None and (cell := each.demands.get(not dayfirst)):
            raise ValueError(f"dayfirst={dayfirst} does not fit {each.where(cell)}.")

    marks = {next(iter(c.numbers)) for c in columns.values() if len(c.numbers) == 1}
    marks |= {"."} if sep == "," else set()
    orders = {order for each in dates for order in each.demands}
    orders = orders or {True for each in dates if each.dotted}
    mark = decimal or (marks.pop() if len(marks) == 1 else None)
    order = orders.pop() if dayfirst is None and len(orders) == 1 else dayfirst

    table = {}
    for name, column in columns.items():
        if column.dates:
            table[name] = column.mapped(
                column.dates.read(order, dayfirst is None, notes)
            )
        elif column.numbers:
            table[name] = column.read_numbers(mark, decimal is None, notes)
        else:
            table[name] = column.read_other(notes)
    return pd.DataFrame(table).reset_index(drop=True)
