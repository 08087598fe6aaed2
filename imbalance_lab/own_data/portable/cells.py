"""Read a column's cells as text, numbers, dates or times of day.

A cell means the same whether it arrives with a type or as the text of a CSV file.
"""

import re
import unicodedata
import warnings
from collections.abc import Callable
from datetime import timedelta
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

TRUTHS = {"false": 0.0, "true": 1.0}
# A bound counts as its number, so that ">50" and "50+" are both 50.
BOUND = re.compile(r"^[<>≤≥~]=?|(?<=\d)\+$")
CURRENCY = re.compile(r"[a-z]{0,2}\$|[€£¥₹₽₩₺₪]")
DURATION = re.compile(r"-?\d+ days? .*")
CLOCK = re.compile(r"(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)?")
# Other scripts' marks for minus, thousands and decimals. Python knows their digits.
OTHER_MARKS = str.maketrans("−٬’٫", "-''.")
# Dates that the parser does not know, and how to write them for it.
DATE_REWRITES = {
    r"^(\d{4})m(\d\d)$": r"\1-\2",
    r"^q1\W?(\d{4})$|^(\d{4})\W?q1$": r"\1\2-01",
    r"^q2\W?(\d{4})$|^(\d{4})\W?q2$": r"\1\2-04",
    r"^q3\W?(\d{4})$|^(\d{4})\W?q3$": r"\1\2-07",
    r"^q4\W?(\d{4})$|^(\d{4})\W?q4$": r"\1\2-10",
    r"(\d+)年(\d+)月(\d+)日": r"\1-\2-\3",
}
# The parser would make a date of "12", "may" or "10:30" too, with today's year.
HAS_A_YEAR = r"\d{8}$|.*\d{4}\W+\w|.*\w\W*(?<!\d)\d{4}\b|\d\d?\W+\w+[-/. ]\d\d\b"
DAY_AND_MONTH = r"^(\d\d?)[-/.] ?(\d\d?)[-/.]"
# Wide enough for the Persian and Thai calendars. The years 1 and 9999 mean "never".
REAL_YEARS = (1000, 2900)


def spelling(cell: Any) -> str:
    """One form for cells that differ only in case, spaces or type (1, 1.0, "1")."""
    is_number = isinstance(cell, Real) and not isinstance(cell, bool)
    if is_number and float(cell).is_integer():
        return str(int(cell))
    text = unicodedata.normalize("NFC", " ".join(str(cell).split()).casefold())
    if isinstance(cell, str) and re.fullmatch(r"-?\d{1,15}(\.\d*)?", text):
        return spelling(float(text))
    return text


def by_distinct(column: pd.Series, read: Callable[[list], Any], gap: Any) -> np.ndarray:
    """Read each distinct cell once, and give every row its own result."""
    try:
        codes, distinct = pd.factorize(column.array)
    except TypeError:  # Lists and dicts cannot be counted as they are.
        codes, distinct = pd.factorize(column.map(str, na_action="ignore").array)
    return np.append(read(distinct.tolist()), gap)[codes]


def read_text(column: pd.Series, aliases: dict[str, str] | None = None) -> np.ndarray:
    """Each cell's spelling, with "" for a gap."""
    same_as = aliases or {}

    def read(cells: list) -> np.ndarray:
        spellings = map(spelling, cells)
        return np.array([same_as.get(text, text) for text in spellings], dtype=object)

    return by_distinct(column, read, gap=same_as.get("", ""))


def as_number(cell: Any, decimal: str, unit: str) -> float:
    """A cell such as 5, "(1,200.50)", "12%" or "70 kg" as a float, or else NaN."""
    if isinstance(cell, Real | np.bool_):
        return float(cell)
    if isinstance(cell, timedelta):
        return cell.total_seconds()
    text = unicodedata.normalize("NFKC", str(cell)).casefold().strip()
    if text in TRUTHS:
        return TRUTHS[text]
    if DURATION.fullmatch(text):
        return pd.to_timedelta(text, errors="coerce").total_seconds()

    exponent = "e-2" if "%" in text else ""
    text = BOUND.sub("", text.translate(OTHER_MARKS)).replace("%", "")
    text = CURRENCY.sub("", text.replace(unit, "")).strip()
    sign = "-" if text[:1] == "-" or text[:1] + text[-1:] == "()" else ""
    text = text.lstrip("-+( ").rstrip(") ")

    thousands = "[, ']" if decimal == "." else "[. ']"
    grouped = rf"(?!0)\d{{1,3}}({thousands}\d{{2,3}})*{thousands}\d{{3}}"
    if not re.fullmatch(rf"({grouped}|\d*)([{decimal}]\d*)?(e[-+]?\d+)?", text):
        return np.nan
    try:
        return float(sign + re.sub(thousands, "", text).replace(",", ".") + exponent)
    except ValueError:  # It has marks, but no digits.
        return np.nan


def read_numbers(column: pd.Series, decimal: str = ".", unit: str = "") -> np.ndarray:
    """Floats, with NaN for anything else. ``decimal`` settles cells such as 1,234."""

    def read(cells: list) -> np.ndarray:
        numbers = np.array([as_number(cell, decimal, unit) for cell in cells])
        if np.isnan(numbers).any():
            other = "," if decimal == "." else "."
            others = np.array([as_number(cell, other, unit) for cell in cells])
            if np.isnan(others).sum() < np.isnan(numbers).sum():
                return others
        return numbers

    if column.dtype.kind in "biuf":
        numbers = column.to_numpy(float, na_value=np.nan)
    else:
        numbers = by_distinct(column, read, gap=np.nan)
    return np.where(np.isfinite(numbers), numbers, np.nan)


def read_clock(column: pd.Series) -> np.ndarray:
    """Times of day such as "21:30", as hours since midnight."""

    def as_hours(cell: Any) -> float:
        if not (found := CLOCK.fullmatch(spelling(cell))):
            return np.nan
        hour, minute, second, half = found.groups("0")
        if half != "0":
            hour = str(int(hour) % 12 + (12 if half == "pm" else 0))
        return int(hour) + int(minute) / 60 + float(second) / 3600

    return by_distinct(column, lambda cells: [*map(as_hours, cells)], gap=np.nan)


def day_comes_first(texts: pd.Series) -> bool | None:
    """Whether these dates have the day before the month, if any of them shows it."""
    fields = texts.str.extract(DAY_AND_MONTH).astype(float)
    first, second = (fields > 12).sum()
    return None if first == second else bool(first > second)


def parse_dates(texts: pd.Series, dayfirst: bool) -> pd.Series:
    """Try one layout on all of the texts, which is quick, and then the rest singly."""
    options = {"errors": "coerce", "utc": True}
    with warnings.catch_warnings(action="ignore"):  # It warns of any text in doubt.
        layout = guess_datetime_format(texts.iloc[0], dayfirst=dayfirst) or "ISO8601"
        dates = pd.to_datetime(texts, format=layout, **options).dt.as_unit("us")
        rest = texts[dates.isna()]
        rest = pd.to_datetime(rest, format="mixed", dayfirst=dayfirst, **options)
    return dates.fillna(rest).dt.tz_localize(None)


def as_dates(cells: list, dayfirst: bool | None, latest_year: int) -> np.ndarray:
    texts = pd.Series([*map(spelling, cells)], dtype=object)
    texts = texts.replace(DATE_REWRITES, regex=True)
    if (own_order := day_comes_first(texts)) is not None:
        dayfirst = own_order

    readable = texts.str.match(HAS_A_YEAR).astype(bool)
    year_first = texts.str.match(r"\d{4}").astype(bool)
    if dayfirst is None:  # Then 01/02/2024 could be either, so it is not read.
        fields = texts.str.extract(DAY_AND_MONTH).astype(float)
        readable &= ~((fields <= 12).all(axis=1) & (fields[0] != fields[1]))

    dates = pd.Series(pd.NaT, texts.index, dtype="datetime64[us]")
    for these, order in [(year_first, False), (~year_first, bool(dayfirst))]:
        if (chosen := readable & these).any():
            dates[chosen] = parse_dates(texts[chosen].str.upper(), order)
    too_late = ~texts.str.contains(r"\d{4}") & (dates.dt.year > latest_year)
    dates[too_late] -= pd.DateOffset(years=100)
    return dates.to_numpy()


def read_dates(
    column: pd.Series, dayfirst: bool | None, latest_year: int
) -> np.ndarray:
    """Days since 1970, in UTC. A two-digit year is no later than ``latest_year``."""
    if column.dtype.kind == "M":
        dates = column.to_numpy("datetime64[us]")
    else:
        gap = np.datetime64("NaT", "us")
        dates = by_distinct(column, lambda c: as_dates(c, dayfirst, latest_year), gap)
    days = (dates - np.datetime64(0, "us")) / np.timedelta64(1, "D")
    years = 1970 + days / 365.25
    return np.where((REAL_YEARS[0] < years) & (years < REAL_YEARS[1]), days, np.nan)
