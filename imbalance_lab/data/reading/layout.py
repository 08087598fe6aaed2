"""Find the table among the rows: its header, and what lies above and below it."""

import re
from collections import Counter
from itertools import count, islice, pairwise
from typing import Any

import pandas as pd

from imbalance_lab.data.reading.files import Rows
from imbalance_lab.data.reading.values import is_gap, is_value, sums

TOTAL = re.compile(
    r"((grand|sub)[ -]?)?(totals?|sum|summe|gesamt\w*|totaa?le?|somme|suma"
    r"|итого|всего|合计|总计|合計|جمع)\W*",
    re.IGNORECASE,
)


def _filled(row: list[Any]) -> int:
    return len(row) - row.count("")


def _show(row: list[Any]) -> str:
    return repr(" ".join(str(cell) for cell in row if cell != "")[:60])


def find_table(all_rows: Rows, header: Any, notes: list[str]) -> pd.DataFrame:
    """The cells under their names, indexed by line number."""
    rows = {line: row for line, row in all_rows.items() if _filled(row)}
    if len(rows) < 2:
        raise ValueError(
            "The file has no rows of data. Check the file, or pass sheet=."
        )
    sample = list(islice(rows.values(), 200))
    uses = Counter(i for row in sample for i, cell in enumerate(row) if cell != "")
    n_used = sum(n > 1 for n in uses.values()) or len(uses)

    def is_title(line: int) -> bool:
        n = _filled(rows[line])
        return 2 * n <= n_used or (
            n < n_used and line + 1 in all_rows and line + 1 not in rows
        )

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
        notes.append(f"Skipped line {line}, above the table: {_show(rows.pop(line))}.")

    has_header = header not in (None, False) or type(header) is int
    if header == "auto":
        has_header = _is_header(
            rows[first], list(islice(rows.values(), 1, 200)), first, bool(above)
        )
    names = rows.pop(first) if has_header else []
    if not has_header:
        notes.append("There is no header, so the columns are numbered.")
    if rows:
        _drop_summaries(rows, all_rows, names, n_used, notes)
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
            f"Line {line} could be the header or a row of data: {_show(first)}. Pass "
            "header=None if there is no header, or else the number of lines above it, "
            f"as in header={line - 1}. If the columns are cut wrongly, pass sep=."
        )
    return False


def _drop_summaries(
    rows: Rows, all_rows: Rows, names: list[Any], n_used: int, notes: list[str]
) -> None:
    """Remove units, totals, repeats of the header and footnotes, and say so."""

    def words(row: list[Any]) -> list[str]:
        return [cell for cell in row if not is_gap(cell) and not is_value(cell)]

    last = max(rows)
    while len(rows) > 1 and _filled(rows[last]) == 1 < n_used:
        apart = last - 1 in all_rows and not _filled(all_rows[last - 1])
        if not (
            words(rows[last])
            and (apart or (n_used > 2 and " " in words(rows[last])[0]))
        ):
            break
        notes.append(f"Skipped line {last}, a footnote: {_show(rows.pop(last))}.")
        last = max(rows)

    # A row of units: words, and no values, where the rows below it have only values.
    (top, units), *below = islice(rows.items(), 50)
    valued = [
        i
        for i in range(len(units))
        if len(below) > 2
        and all(i < len(r) and (is_value(r[i]) or is_gap(r[i])) for _, r in below)
    ]
    if (
        names
        and any(words([units[i]]) for i in valued)
        and not any(map(is_value, units))
    ):
        notes.append(f"Skipped line {top}, which holds units: {_show(rows.pop(top))}.")

    leads = {
        line: next(cell for cell in row if cell != "") for line, row in rows.items()
    }
    totals = {lead for lead in set(leads.values()) if TOTAL.fullmatch(str(lead))}
    usual_words = max(len(words(row)) for row in islice(rows.values(), 200))

    def is_total(row: list[Any], says_so: bool) -> bool:
        if says_so:  # A customer can be called Total, but has other words in the row.
            return len(words(row)) == 1 and (usual_words > 1 or any(sums(row, rows)))
        only_numbers = usual_words and all(cell == "" or is_value(cell) for cell in row)
        return bool(only_numbers) and set(sums(row, rows)) == {True}

    for line, lead in leads.items():
        row = rows[line]
        if row == names:
            notes.append(f"Skipped line {line}, which repeats the header.")
        elif (lead in totals or line == last) and is_total(row, lead in totals):
            notes.append(f"Skipped line {line}, a total: {_show(row)}.")
        else:
            continue
        del rows[line]


def _as_frame(rows: Rows, names: list[Any], first: int) -> pd.DataFrame:
    usual = Counter(map(len, rows.values())).most_common(1)[0][0]
    width = len(names) or usual
    needed = max((i + 1 for i, name in enumerate(names) if name != ""), default=usual)
    for line, row in rows.items():
        if len(row) < needed or _filled(row[width:]) or len(row) > max(width, usual):
            raise ValueError(
                f"Line {line} has {len(row)} values where line {first} has {width}: "
                f"{_show(row)}. Mend that line: a value that contains the separator "
                "needs quotation marks. If the whole table is cut wrongly, pass sep= "
                "or header=."
            )
    table = pd.DataFrame(list(rows.values()), list(rows), dtype=object).fillna("")
    labels: dict[int, str] = {}
    for i in range(min(width, table.shape[1])):
        name = " ".join(str(names[i]).split()) if names else ""
        name = (
            name.removesuffix(".0") if names and isinstance(names[i], float) else name
        )
        if name or (table[i] != "").any():
            base = name or f"column_{len(labels) + 1}"
            options = (base if n == 1 else f"{base}_{n}" for n in count(1))
            labels[i] = next(
                o
                for o in options
                if o not in labels.values() and (o == name or o not in names)
            )
    return table[list(labels)].rename(columns=labels)
