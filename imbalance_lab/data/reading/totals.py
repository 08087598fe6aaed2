"""Rows that add up the rows above them. A name alone never makes a total."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np
import pandas as pd

from imbalance_lab.data.reading.cells import Cells

STEMS = ["total", "totaal", "sum", "somme", "gesamt", "razem", "toplam", "celkem"]
STEMS += ["average", "mean", "mittelwert", "moyenne"]
STEMS += ["итого", "всего", "合计", "总计", "合計", "小計", "합계", "جمع"]
NAME = re.compile(
    rf"(?i)\b(sub|zwischen|grand )?({'|'.join(STEMS)})(s|e|a|me|summe)?\b"
)
TOLERANCE = 0.002  # The numbers above a total may each have been rounded.
# So many numbers do not add up by chance, even if just one column does.
TERMS_BEYOND_CHANCE = 10
TERMS_WITH_NO_NAME = 4  # If every column adds up, so many do, with no total's name.
USUALLY_FILLED = 0.9  # A record has such a column, so a row that lacks it is odd.


class _Above(NamedTuple):
    """A row for each row that is tried, and a column for each column of numbers."""

    own: np.ndarray
    sums: np.ndarray  # of the numbers above it
    n_terms: np.ndarray  # of those that are not zero
    largest: np.ndarray


def find_totals(columns: list[Cells], keep: np.ndarray) -> tuple[list[int], list[int]]:
    """The rows that are totals, and those that are only called so.

    It tries the rows that have a total's name, and the last.
    """
    last = int(np.flatnonzero(keep).max(initial=0))
    names = _named_rows(columns, keep)
    tried = sorted({*names, last} if _may_end_in_a_total(columns, last) else names)
    numeric = [cells for cells in columns if cells.are["number"] and cells.marks]
    if not tried or not numeric:
        return [], []

    totals = _adding_up(tried, names, _above(numeric, keep, tried))
    n_rows_called = Counter(names.values())
    doubted = [
        row
        for row, name in names.items()
        if NAME.fullmatch(name.strip(" :")) and n_rows_called[name] == 1
        if row not in totals
    ]
    if last in doubted and _is_mostly_empty(columns, keep, last):  # Its sums are stale.
        doubted.remove(last)
        totals.append(last)
    return totals, doubted


def _named_rows(columns: list[Cells], keep: np.ndarray) -> dict[int, str]:
    """The rows with a word such as "Total" in a cell, and that cell."""
    names = {}
    for cells in columns:
        if not cells.are["word"]:
            continue
        distinct = pd.unique(cells.raw)
        all_text = "\0".join(distinct).lower()
        stems = [stem for stem in STEMS if stem in all_text]  # a quick look, for speed
        near = {cell for stem in stems for cell in distinct if stem in cell.lower()}
        if found := {cell for cell in near if NAME.search(cell)}:
            for row in np.flatnonzero(keep & pd.Index(cells.raw).isin(found)):
                names[int(row)] = cells.raw[row]
    return names


def _may_end_in_a_total(columns: list[Cells], last: int) -> bool:
    """With no known name, the last row may have one word that no other row has."""
    n_same = 0
    for cells in columns:
        if cells.shapes[cells.codes[last]] in cells.are["word"]:
            n_same += (cells.raw == cells.raw[last]).sum()
    return n_same <= 1


def _above(columns: list[Cells], keep: np.ndarray, rows: list[int]) -> _Above:
    own, sums, n_terms, largest = [], [], [], []
    starts = [0, *(row + 1 for row in rows[:-1])]
    for cells in columns:
        numbers = cells.numbers(cells.marks[0])
        if not keep.all():
            numbers = np.where(keep, numbers, np.nan)
        own.append(numbers[rows])
        # Moved down by one place, so that no row's sum holds its own number.
        before = np.r_[0, np.where(np.isnan(numbers), 0, numbers)[: rows[-1]]]
        sums.append(np.add.reduceat(before, starts).cumsum())
        n_terms.append(np.add.reduceat(before != 0, starts).cumsum())
        largest.append(np.full(len(rows), max(before.max(), -before.min())))
    return _Above(*map(np.column_stack, (own, sums, n_terms, largest)))


def _adding_up(tried: list[int], names: dict[int, str], above: _Above) -> list[int]:
    """Go down the rows. Each may be a subtotal, or a total of all the records."""
    found: dict[int, int] = {}  # how many numbers each adds up
    failed_names: set[str | None] = set()
    # Each of these holds the columns' sums, and then their numbers of terms.
    of_totals, before_last_total = np.zeros((2, 2, above.own.shape[1]))
    for row, own, sums, n_terms, largest in zip(tried, *above, strict=True):
        if names.get(row) in failed_names:
            continue
        of_records = np.array([sums, n_terms]) - of_totals
        for added, terms in (of_records - before_last_total, of_records):
            if n_added := _n_added(own, added, terms, largest, has_name=row in names):
                found[row], before_last_total = n_added, of_records
                of_totals = of_totals + np.array([np.nan_to_num(own), np.abs(own) > 0])
                break
        else:
            failed_names.add(names.get(row, ""))
    # A name is a total's only if it adds up wherever it occurs.
    found = {row: n for row, n in found.items() if names.get(row) not in failed_names}
    return list(found) if max(found.values(), default=0) > 1 else []


def _n_added(
    own: np.ndarray,
    sums: np.ndarray,
    n_terms: np.ndarray,
    largest: np.ndarray,
    has_name: bool,
) -> int:
    """How many numbers a row adds up, or 0 if chance could explain that."""
    adds_up = np.isclose(own, sums, rtol=TOLERANCE)
    if not has_name:
        # Gains and losses can come to anything by chance, and so can two counts.
        adds_up &= np.abs(own) >= largest
    most = int(n_terms[adds_up].max(initial=0))
    needed = TERMS_BEYOND_CHANCE
    if adds_up[~np.isnan(own)].all():
        needed = 1 if has_name else TERMS_WITH_NO_NAME
    return most if most >= needed else 0


def _is_mostly_empty(columns: list[Cells], keep: np.ndarray, row: int) -> bool:
    n_lacking = 0
    for cells in columns:
        is_gap = cells.shaped(cells.are["gap"])
        if is_gap[row] and (~is_gap[keep]).mean() > USUALLY_FILLED:
            n_lacking += 1
    return n_lacking >= len(columns) / 2
