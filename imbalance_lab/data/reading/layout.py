"""Find the table among a file's first rows: its titles, header and units."""

import re
from collections import Counter
from itertools import pairwise
from typing import Any

from imbalance_lab.data.reading.text import Text
from imbalance_lab.data.reading.values import is_value, show, sort_of, words

Rows = dict[int, list[str]]  # by line number
NO_ROWS = "The file has no rows of data. Check the file, or pass sheet=."
UNITS = re.compile(
    r"(?i)[(\[].+[)\]]|(in )?([kmcdnµμ]?([gmlswvaj]|wh|hz|pa|mol)[23²³]?|°[cf]?"
    r"|[%€$£¥‰]|eur|usd|gbp|chf|k|h|min|t|lbs?|ft|rpm|bar|mmhg|bpm|ppm|pcs|count"
    r"|years?|months?|days?|hours?)(/\w+)?"
)


def find_header(text: Text, header: Any, notes: list[str]) -> tuple[list[str], Rows]:
    """The columns' names if there are any, and the first records."""
    rows: Rows = {}
    for line, row in text.rows():
        rows[line] = row
        if len(rows) > 200 + (header if type(header) is int else 0):
            break
    if text.declared and rows:
        return list(text.declared), rows
    if len(rows) < 2:
        raise ValueError(NO_ROWS)
    first = _first_line(rows, header)
    above = [line for line in rows if line < first]
    notes += [f"Skipped line {n}, above the table: {show(rows.pop(n))}." for n in above]
    top, *body = rows.values()
    if guessed := header == "auto":
        header = _is_header(top, body, first, bool(above))
        if header and not any(is_value(cell) for row in body for cell in row):
            notes.append(
                f"The file holds only text, so line {first} is taken for the header: "
                f"{show(top)}. If it is a row of data, pass header=None."
            )
    if not header and type(header) is not int:
        notes.append("There is no header, so the columns are numbered.")
        return [], rows
    if not body:
        raise ValueError(NO_ROWS)
    del rows[first]
    line = min(rows)
    if _holds_units(*body):
        notes.append(f"Skipped line {line}, which holds units: {show(rows.pop(line))}.")
    elif guessed and body[0] != top and _holds_names(*body):
        raise ValueError(
            f"Line {line} looks like a second header: {show(body[0])}. For its names, "
            f"pass header={line - 1}, or else delete it. If it is a row of data, pass "
            f"header={first - 1}."
        )
    longer = all(len(row) == len(top) + 1 and row[0] for row in body)
    if longer and text.sep != "," and any(row[-1] for row in body):  # as R writes it
        notes.append("The header is one name short, so column 1 names the rows.")
        top = ["", *top]
    return top, rows


def _first_line(rows: Rows, header: Any) -> int:
    if type(header) is int:
        if (line := header + 1) not in rows:
            raise ValueError(f"header={header} means line {line}, which is empty.")
        return line
    if header not in ("auto", None, False, True):
        raise ValueError(f"header= takes a number of lines, or None; got {header!r}.")
    uses = Counter(i for row in rows.values() for i, cell in enumerate(row) if cell)
    n_used = sum(n > 1 for n in uses.values()) or len(uses)

    def is_title(line: int) -> bool:
        row, n = rows[line], sum(map(bool, rows[line]))
        names, record = rows.get(line + 2, []), rows.get(line + 3, [])
        if (
            line + 1 not in rows
            and any(map(is_value, row))
            and _are_names(names, record, n_used)
        ):
            return True
        if n >= n_used or (n == n_used - 1 and row[0] == ""):
            return False  # pandas leaves the first name empty.
        if header is None:
            return n == len(words(row)) == 1
        if 2 * n <= n_used or line + 1 not in rows:
            return True
        return _are_names(rows[line + 1], rows.get(line + 2, []), n_used)

    return next((line for line in rows if not is_title(line)), min(rows))


def _are_names(row: list[str], below: list[str], width: int) -> bool:
    return len(words(row)) >= width and any(map(is_value, below))


def _under(rows: Any, i: int) -> list[str]:
    return [row[i] for row in rows if i < len(row) and sort_of(row[i]) != "gap"]


def _are_values(column: list[str]) -> bool:
    return sum(map(is_value, column)) > 0.8 * len(column)


def _is_header(top: list[str], body: list[list[str]], line: int, titled: bool) -> bool:
    """Names differ in kind from the values under them. A first row of data does not."""
    recurs, numbers, stand_out, body = [], [], [], [row for row in body if row != top]
    for i, cell in enumerate(top):
        if sort_of(cell) == "gap" or not (column := _under(body, i)):
            continue
        if _are_values(column):
            if not is_value(cell):
                return True
            numbers.append(cell)
            stand_out.append(len(cell) not in map(len, column))
        elif len(set(column)) <= len(column) / 2:
            recurs.append(cell in column)
    like_data, like_names = recurs.count(True), recurs.count(False)
    # Years or wavelengths can be names: whole numbers that rise or fall along the row.
    whole = all(number.isdecimal() for number in numbers)
    steps = [int(b) - int(a) for a, b in pairwise(numbers)] if whole else []
    rising = len({step > 0 for step in steps}) == 1 and all(steps) and not like_data
    if rising and (like_names or (words(top) and all(stand_out))):
        return True
    even = rising and len(set(steps)) == 1 and (steps[0] == 1 or bool(words(top)))
    if not numbers and like_data <= like_names:
        return True
    if titled or even or like_names > like_data:
        raise ValueError(
            f"Line {line} could be the header or a row of data: {show(top)}. If there "
            f"is no header, pass header=None, and else header={line - 1}, the number "
            "of lines above it. If the columns are cut wrongly, pass sep=."
        )
    return False


def _holds_names(top: list[str], *below: list[str]) -> bool:
    """No value, and words of its own over two or more columns of values."""
    columns = ((cell, _under(below, i)) for i, cell in enumerate(top))
    own = {cell for cell, under in columns if _are_values(under) and cell not in under}
    names = [word for word in words(list(own)) if word[0].isalpha()]
    return len(names) > 1 and len(below) > 2 and not any(map(is_value, top))


def _holds_units(top: list[str], *below: list[str]) -> bool:
    """Units stand over columns of values, and nothing else is in the row."""
    units = [
        cell
        for i, cell in enumerate(top)
        if words([cell])
        and (all(map(is_value, _under(below[:50], i))) or cell[0] in "([")
    ]
    alone = units == [cell for cell in top if sort_of(cell) != "gap"]
    return alone and len(below) > 2 and any(map(UNITS.fullmatch, units))
