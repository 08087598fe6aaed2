"""A column of dates, and the order of their day and month."""

import re
from collections.abc import Callable
from typing import Any

import pandas as pd

from imbalance_lab.data.reading import values

SHORT_YEAR = re.compile(rf"^(\d\d?[- ]{values.MONTH}[- ])(\d\d)\b")


def _year(digits: str) -> str:
    return (
        digits if len(digits) == 4 else ("19" if int(digits) >= 69 else "20") + digits
    )


class Dates:
    """``demands`` maps each value of dayfirst to a date that needs it."""

    def __init__(self, cells: list[Any], where: Callable[[Any], str]) -> None:
        self.cells, self.where = cells, where
        self.unordered = [
            d for c in cells if (d := values.EITHER_ORDER.fullmatch(str(c)))
        ]
        self.demands = {
            dayfirst: date[0]
            for date in self.unordered
            for dayfirst, part in ((True, 1), (False, 3))
            if int(date[part]) > 12
        }
        self.dotted = any(date[2] == "." for date in self.unordered)

    @property
    def plausible(self) -> bool:
        """Bank sort codes, such as 40-47-84, only look like dates."""
        pairs = [sorted((int(d[1]), int(d[3]))) for d in self.unordered]
        return (
            sum(not (1 <= a <= 12 and b <= 31) for a, b in pairs) < len(self.cells) / 2
        )

    def read(self, dayfirst: bool | None, guessed: bool, notes: list[str]) -> pd.Index:
        if len(self.demands) == 2:
            raise ValueError(
                f"The dates {self.demands[True]!r} and "
                f"{self.where(self.demands[False])} are in opposite orders. Mend the "
                "file, or keep the column with text=."
            )
        dayfirst = next(iter(self.demands), dayfirst)
        either = [d[0] for d in self.unordered if int(d[1]) != int(d[3])]
        if either and dayfirst is None:
            raise ValueError(
                f"The date {self.where(either[0])} could have the day or the month "
                "first. Pass dayfirst=True or dayfirst=False."
            )
        iso = {}
        for date in self.unordered:
            day, month = (date[1], date[3]) if dayfirst else (date[3], date[1])
            iso[date[0]] = f"{_year(date[4])}-{month:0>2}-{day:0>2}{date[5]}"
        year_may_lead = [d[0] for d in self.unordered if d[2] == "-" and len(d[4]) == 2]
        for cell in (year_may_lead or (either if guessed and not self.demands else []))[
            :1
        ]:
            notes.append(
                f"Read {self.where(cell)} as {iso[cell]}. If that is wrong, pass "
                "dayfirst= or text=."
            )

        texts = [
            iso.get(c) or SHORT_YEAR.sub(lambda m: m[1] + _year(m[2]), str(c))
            for c in self.cells
        ]
        dates = pd.to_datetime(texts, format="mixed", errors="coerce", utc=True)
        if dates.hasnans:
            cell = self.cells[dates.isna().argmax()]
            raise ValueError(
                f"There is no such date as {self.where(cell)}. Mend it, or pass "
                f"missing=[{cell!r}]."
            )
        return dates.tz_localize(None).as_unit("us")
