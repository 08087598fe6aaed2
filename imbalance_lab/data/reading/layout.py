"""Find the table among the rows: its header, and what lies above and below it."""

from collections import Counter
from itertools import count, islice, pairwise
from typing import Any

import pandas as pd

from imbalance_lab.data.reading.files import Rows
from imbalance_lab.data.reading.summaries import drop_summaries
from imbalance_lab.data.reading.values import (
    as_text,
    filled,
    is_gap,
    is_value,
    show,
    words,
)


def find_table(all_rows: Rows, header: Any, notes: list[str]) -> pd.DataFrame:
    """The cells under their names, indexed by line number."""
    rows = {line: row for line, row in all_rows.items() if filled(row)}
    if len(rows) < 2:
        raise ValueError(
            "The file has no rows of data. Check the file, or pass sheet=."
        )
    sample = list(islice(rows.values(), 200))
    uses = Counter(i for row in sample for i, cell in enumerate(row) if cell != "")
    n_used = sum(n > 1 for n in uses.values()) or len(uses)

    def is_title(line: int) -> bool:
        row, n = rows[line], filled(rows[line])
        if n >= n_used or (n == n_used - 1 and row[0] == ""):
            return False  # pandas leaves the first name empty.
        if header is None:
            return n == len(words(row)) == 1
        if 2 * n <= n_used or (line + 1 in all_rows and line + 1 not in rows):
            return True
        # Or a fuller row of names follows, and values follow that.
        names, record = rows.get(line + 1, []), rows.get(line + 2, [])
        return len(words(names)) >= n_used and any(map(is_value, record))

    if type(header) is int:
        if (first := header + 1) not in rows:
            raise ValueError(f"header={header} means line {first}, which is empty.")
    elif header in ("auto", None, False, True):
        first = next((line for line in rows if not is_title(line)), min(rows))
    else:
        raise ValueError(
            f"header= is the number of lines above the header, or None; got {header!r}."
        )
    above = [line for line in rows if line < first]
    for line in above:
        notes.append(f"Skipped line {line}, above the table: {show(rows.pop(line))}.")

    has_header = header not in (None, False) or type(header) is int
    if header == "auto":
        has_header = _is_header(
            rows[first], list(islice(rows.values(), 1, 200)), first, bool(above)
        )
    names = rows.pop(first) if has_header else []
    if not has_header:
        notes.append("There is no header, so the columns are numbered.")
    if rows:
        drop_summaries(rows, all_rows, names, notes)
    if not rows:
        raise ValueError("The file has a header and no rows of data.")
    return _as_frame(rows, names, first)


def _is_header(
    first: list[Any], body: list[list[Any]], line: int, after_title: bool
) -> bool:
    """Names differ in kind from the values under them. A first row of data does not."""
    recurs, numbers = [], []
    for i, cell in enumerate(first):
        column = [
            row[i]
            for row in body
            if i < len(row) and not is_gap(row[i]) and row != first
        ]
        if not column or is_gap(cell):
            continue
        if sum(map(is_value, column)) > 0.8 * len(column):
            if not is_value(cell):
                return True
            numbers.append(str(cell).removesuffix(".0"))
        elif len(set(column)) <= len(column) / 2:
            recurs.append(cell in column)
    like_data, like_names = recurs.count(True), recurs.count(False)
    counts_up = len(numbers) > 1 and all(n.isdecimal() for n in numbers)
    counts_up = counts_up and all(int(b) - int(a) == 1 for a, b in pairwise(numbers))
    if (not numbers and like_data <= like_names) or (counts_up and like_names):
        return True
    if after_title or counts_up or like_names > like_data:
        raise ValueError(
            f"Line {line} could be the header or a row of data: {show(first)}. Pass "
            "header=None if there is no header, or else the number of lines above it, "
            f"as in header={line - 1}. If the columns are cut wrongly, pass sep=."
        )
    return False


def _as_frame(rows: Rows, names: list[Any], first: int) -> pd.DataFrame:
    usual = Counter(map(len, rows.values())).most_common(1)[0][0]
    width = len(names) or usual
    needed = max((i + 1 for i, name in enumerate(names) if name != ""), default=usual)
    for line, row in rows.items():
        if len(row) < needed or filled(row[width:]) or len(row) > max(width, usual):
            raise ValueError(
                f"Line {line} has {len(row)} values where line {first} has {width}: "
                f"{show(row)}. Mend that line: a value that contains the separator "
                "needs quotation marks. If the whole table is cut wrongly, pass sep= "
                "or header=."
            )
    even = [r if len(r) == width else (r + [""] * width)[:width] for r in rows.values()]
    table = pd.DataFrame(even, list(rows), dtype=object)
    labels: dict[int, str] = {}
    for i in range(width):
        name = " ".join(as_text(names[i]).split()) if names else ""
        if name or (table[i] != "").any():
            base = name or f"column_{len(labels) + 1}"
            options = (base if n == 1 else f"{base}_{n}" for n in count(1))
            labels[i] = next(
                o
                for o in options
                if o not in labels.values() and (o == name or o not in names)
            )
    return table[list(labels)].rename(columns=labels)
