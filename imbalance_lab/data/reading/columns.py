"""Give each column its type. Where one is ambiguous, the others may settle it."""

import re
from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd

from imbalance_lab.data.reading.cells import Cells
from imbalance_lab.data.reading.grid import Grid
from imbalance_lab.data.reading.values import (
    INFINITIES,
    MAY_BE_ZERO,
    YEARS_AHEAD,
    fields_of,
    plain,
    unit_of,
)

# Databases and spreadsheets write a missing date as 0, 0000-00-00 or 1900-01-00.
ZERO_DATE = (
    r"(0|0000\W00\W00|00\W00\W0000|1900\W01\W00|0?0\W0?1\W1900|0?1\W0?0\W1900)( .*)?"
)
# The Persian and the Islamic calendar are in these years, and ours was long ago.
OTHER_CALENDARS = r"1[34]\d\d\W"


def decimal_mark(grid: Grid, names: list[str]) -> str | None:
    """The one mark that the columns, and a comma between them, point to."""
    columns = (grid.columns[name] for name in names)
    numeric = (c for c in columns if len(c.are["number"]) >= len(c.are["word"]))
    marks = {c.marks[0] for c in numeric if len(c.marks) == 1 and not c.has_codes}
    marks |= {"."} if grid.text.sep == "," else set()
    return marks.pop() if len(marks) == 1 else None


def without_marks(cells: Cells, missing: Collection[str]) -> Cells:
    """The same cells, with the user's own marks for a gap emptied."""
    amounts = Cells.of(missing).numbers(".")
    gaps = np.isin(cells.numbers("."), amounts) | np.isin(cells.numbers(","), amounts)
    if cells.raw.dtype == float:
        cells.raw = np.where(gaps, np.nan, cells.raw)
        return cells
    gaps |= pd.Series(cells.texts()).isin(missing).to_numpy()
    return Cells.of(np.where(gaps, "", cells.raw)) if gaps.any() else cells


def without_zero_dates(grid: Grid, name: str) -> Cells:
    """The same cells, with a gap for each zero among dates."""
    cells = grid.columns[name]
    if not cells.are["date"] or cells.are["word"] or cells.are["number"] - {"0"}:
        return cells
    # Only a cell with a field that begins with 0 can be one.
    zeros = cells.shaped(
        {s for s in cells.shapes if re.match(r"0|1111\W01\W01|1\W0", s)}
    )
    zeros[zeros] = pd.Series(cells.raw[zeros], dtype="str").str.fullmatch(ZERO_DATE)
    if not zeros.any():
        return cells
    grid.notes.append(
        f"Read {zeros.sum():,} zero dates as gaps, such as {grid.where(name, zeros)}."
    )
    return Cells.of(np.where(zeros, "", cells.raw))


def holds_only(cells: Cells, sort: str) -> bool:
    found = {each for each, shapes in cells.are.items() if shapes}
    return found - {"gap"} == {sort} and not cells.has_codes


def read_numbers(grid: Grid, name: str, mark: str | None, given: bool) -> Any:
    cells = grid.columns[name]
    shapes = cells.are["number"]
    if given and mark not in cells.marks:
        misfits = cells.shaped({s for s in shapes if unit_of(s, mark or "") is None})
        raise ValueError(f"decimal={mark!r} does not fit {grid.where(name, misfits)}.")
    numbers = cells.numbers(mark if mark in cells.marks else cells.marks[0])
    either = {s for s in shapes if re.search(r"\d[.,]\d", s) and cells.marks[1:]}
    if either and not given:
        rows = cells.shaped(either)
        where, read = grid.where(name, rows), numbers[rows]
        if mark is None:
            raise ValueError(
                f"The mark in {where} could be for decimals or for thousands. Pass "
                "decimal='.' or decimal=','."
            )
        if grid.text.sep != "," or any("," in shape for shape in either):
            grid.notes.append(f"Read {where} as {read[0]:g}. If not, pass decimal=.")
    units = {unit_of(shape, cells.marks[0]) or "" for shape in shapes}
    bare = {shape for shape in shapes if "%" not in plain(shape)}
    if "%" not in units or not numbers[cells.shaped(bare)].any():
        units.discard("")  # A zero needs no percent sign, and no amount its currency.
    if len(units) > 1:
        grid.notes.append(f"Kept column {name!r} as text, as it mixes {sorted(units)}.")
        return pd.array(cells.texts(), "str")
    if zeros := {s for s in cells.are["gap"] if s.strip().casefold() in MAY_BE_ZERO}:
        where = grid.where(name, cells.shaped(zeros))
        grid.notes.append(f"Read {where} as a gap. If it means zero, pass text=.")
    for shape in cells.are["gap"]:
        if sign := INFINITIES.get(shape.strip().casefold()):
            numbers = np.where(cells.shaped({shape}), sign * np.inf, numbers)
    whole = (numbers == np.rint(numbers)).all() and np.abs(numbers).max() < 2**53
    return numbers.astype("int64") if whole else numbers


def read_dates(grid: Grid, names: list[str], dayfirst: bool | None) -> dict[str, Any]:
    """Those of these columns that are dates, and do not only look so, as 40-47-84."""
    readings, demands = {}, {}
    for name in names:
        cells = grid.columns[name]
        day_first, rows = cells.dates(True), cells.shaped(cells.are["date"])
        some = pd.Series([*map(plain, cells.raw[rows][:100])])
        if some.str.match(OTHER_CALENDARS).all():
            grid.notes.append(
                f"Kept {grid.where(name, rows)} and its column as text. They look like "
                "dates of the Persian or the Islamic calendar, which are not converted."
            )
            continue
        unordered = any("?" in fields_of(shape) for shape in cells.are["date"])
        both = (cells.dates(False) if unordered else day_first, day_first)
        if (np.fmax(*both)[rows] > np.datetime64("1000")).mean() < 0.5:
            continue
        if (wrong := rows & np.isnat(np.fmax(*both))).any():
            raise ValueError(
                f"There is no such date as {grid.where(name, wrong)}. Mend it, or pass "
                f"missing=[{cells.raw[wrong][0].strip()!r}]."
            )
        readings[name] = both
        misfits = {order: rows & np.isnat(both[not order]) for order in (False, True)}
        demands[name] = {o: grid.where(name, m) for o, m in misfits.items() if m.any()}
    shapes = (shape for name in readings for shape in grid.columns[name].are["date"])
    dotted = {True for shape in shapes if re.match(r"\d\d?\.", shape)}
    orders = {order for each in demands.values() for order in each} or dotted

    found = {}
    for name, both in readings.items():
        if len(own := demands[name]) == 2:
            raise ValueError(
                f"The dates {own[True]} and {own[False]} are in opposite orders. Mend "
                "the file, or pass text=."
            )
        if dayfirst is not None and (where := own.get(not dayfirst)):
            raise ValueError(f"dayfirst={dayfirst} does not fit {where}.")
        order = max(own or (orders if dayfirst is None else [dayfirst]), default=False)
        found[name] = dates = both[order]
        either = ~np.isnat(dates) & (both[0] != both[1])
        if either.any() and not own and dayfirst is None:
            where, day = grid.where(name, either), dates[either][0].astype("M8[D]")
            if len(orders) != 1:
                raise ValueError(
                    f"The date {where} could have the day or the month first. Pass "
                    "dayfirst=True or dayfirst=False."
                )
            grid.notes.append(f"Read {where} as {day}. If not, pass dayfirst=.")
        cells = grid.columns[name]
        if short := {shape for shape in cells.are["date"] if "y" in fields_of(shape)}:
            found[name] = dates = _in_their_century(dates, cells.shaped(short))
            where = grid.where(name, dates == (latest := np.nanmax(dates)))
            grid.notes.append(
                f"Read {where} as {latest.astype('M8[D]')}, taking a short year to "
                "come last and not to lie far ahead. If not, pass text=."
            )
    return found


def _in_their_century(dates: np.ndarray, is_short: np.ndarray) -> np.ndarray:
    """If a short year lies far ahead, these are dates of the past, such as births."""
    series, today = pd.Series(dates), pd.Timestamp.today()
    if (series[is_short].dt.year > today.year + YEARS_AHEAD).any():
        series[is_short & (series > today)] -= pd.DateOffset(years=100)
    return series.to_numpy()


def read_other(grid: Grid, name: str) -> Any:
    cells = grid.columns[name]
    texts, words = pd.Series(cells.texts(), dtype="str"), cells.are["word"]
    are_truths = all(word.strip().lower() in ("true", "false") for word in words)
    if are_truths and holds_only(cells, "word"):
        truths = texts.str.lower().map({"true": True, "false": False})
        return truths.astype("boolean" if truths.hasnans else bool)
    if not words and texts.isna().all():
        return texts.astype(float)
    odd, has_values = cells.shaped(words), cells.are["number"] or cells.are["date"]
    if has_values and 0 < odd.sum() < max(2, texts.count() / 10):
        grid.notes.append(
            f"Kept a column as text because of {grid.where(name, odd)}. If that marks "
            f"a gap, pass missing={list(texts[odd].unique()[:3])}."
        )
    return texts
