"""Rows under the header that are not records: units, totals and footnotes."""

import math
import re
import statistics
from collections.abc import Iterator
from itertools import islice
from typing import Any

from imbalance_lab.data.reading.files import Rows
from imbalance_lab.data.reading.values import (
    filled,
    is_gap,
    is_value,
    number,
    show,
    words,
)

_TOTAL = (
    r"(grand |sub-?)?(totals?|sum|summe|gesamt\w*|totaa?le?|somme|suma"
    r"|итого|всего|合计|总计|合計|جمع)"
)
TOTAL = re.compile(rf"^{_TOTAL}\b|\b{_TOTAL}\W*$", re.IGNORECASE)
FOOTNOTE = re.compile(
    r"\*|.*: |(source|note|generated|exported|printed)\b", re.IGNORECASE
)


def drop_summaries(
    rows: Rows, all_rows: Rows, names: list[Any], notes: list[str]
) -> None:
    def skip(line: int, why: str) -> None:
        notes.append(f"Skipped line {line}, {why}: {show(rows.pop(line))}.")

    for line in [line for line, row in rows.items() if row == names]:
        skip(line, "which repeats the header")
    while len(rows) > 1 and _is_footnote(max(rows), rows, all_rows):
        skip(max(rows), "a footnote")
    if names and _starts_with_units(rows):
        skip(min(rows), "which holds units")
    for line in list(_totals(rows, notes)) if rows else ():
        skip(line, "a total")


def _is_footnote(line: int, rows: Rows, all_rows: Rows) -> bool:
    row, top = rows[line], rows[min(rows)]
    if not (filled(row) == len(words(row)) == 1 < len(top)):
        return False
    after_a_gap = line - 1 in all_rows and not filled(all_rows[line - 1])
    text = words(row)[0]
    return after_a_gap or bool(FOOTNOTE.match(text)) or (len(row) == 1 and " " in text)


def _starts_with_units(rows: Rows) -> bool:
    """Words and no values, where the rows below have only values."""
    top, *below = list(islice(rows.values(), 50)) or [[]]
    for i, cell in enumerate(top):
        column = [row[i] for row in below if i < len(row) and not is_gap(row[i])]
        if words([cell]) and len(column) > 2 and all(map(is_value, column)):
            return not any(map(is_value, top))
    return False


def _totals(rows: Rows, notes: list[str]) -> Iterator[int]:
    leads = {line: next(c for c in row if c != "") for line, row in rows.items()}
    names = {lead for lead in set(leads.values()) if TOTAL.search(str(lead))}
    # A customer or a category can be called Total, but has other words in its rows.
    names -= {
        n for line, n in leads.items() if n in names and len(words(rows[line])) > 1
    }
    usual_words = statistics.median_low(
        len(words(r)) for r in islice(rows.values(), 200)
    )
    records: list[list[Any]] = []
    start, last = 0, max(rows)
    for line, row in rows.items():
        if leads[line] in names:
            parts = [records[start:], records] if line == last else [records[start:]]
            if usual_words > 1 or any(True in _sums(row, part, 2) for part in parts):
                start = len(records)
                yield line
                continue
            if line == last:
                notes.append(
                    f"Kept line {line}, as it does not add up like a total: "
                    f"{show(row)}."
                )
        elif line == last and usual_words:  # It may be a total with no name.
            only_numbers = all(c == "" or is_value(c) for c in row)
            if only_numbers and set(_sums(row, records, 3)) == {True}:
                yield line
        records.append(row)


def _sums(total: list[Any], rows: list[list[Any]], at_least: int) -> Iterator[bool]:
    """For each number in a row: is it the sum of its column, bar rounding?"""

    def adds_up(i: int, claimed: float, mark: str) -> bool:
        column = [
            n[0] for r in rows if i < len(r) and (n := number(r[i], mark)) and n[0]
        ]
        return len(column) >= at_least and math.isclose(
            sum(column), claimed, rel_tol=0.002
        )

    for i, cell in enumerate(total):
        if readings := [(n[0], mark) for mark in ".," if (n := number(cell, mark))]:
            yield any(adds_up(i, *reading) for reading in readings)
