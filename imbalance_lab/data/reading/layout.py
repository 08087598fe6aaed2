"""Find the table among a file's first rows: its titles, header and units."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice, pairwise

from imbalance_lab.data.reading.text import MOST_FIRST_LINES, Text
from imbalance_lab.data.reading.values import has_values, is_value, show, sort_of, words

Row = list[str]
Rows = dict[int, Row]  # by line number
Header = int | str | None  # as `read_table` takes it

NO_ROWS = "The file has no rows of data. Check the file, or pass sheet=."
UNITS = re.compile(
    r"(?i)[(\[].+[)\]]|(in )?([kmcdnµμ]?([gmlswvaj]|wh|hz|pa|mol)[23²³]?|°[cf]?"
    r"|[%€$£¥‰]|eur|usd|gbp|chf|k|h|min|t|lbs?|ft|rpm|bar|mmhg|bpm|ppm|pcs|count"
    r"|years?|months?|days?|hours?)(/\w+)?"
)
MOSTLY_VALUES = 0.8  # A column of numbers or dates may hold a few words too.
FEWEST_RECORDS = 3  # Under a row, to show that it differs from them.
RECORDS_UNDER_UNITS = 50  # Only so many are looked at, as footnotes may follow.


def find_header(text: Text, header: Header, notes: list[str]) -> tuple[Row, Rows]:
    """The columns' names if there are any, and the first records."""
    n_above = header if type(header) is int else 0
    rows = dict(islice(text.rows(), max(MOST_FIRST_LINES + n_above, 0) + 1))
    if text.declared and rows:
        return list(text.declared), rows
    if len(rows) < 2:
        raise ValueError(NO_ROWS)

    first = _first_line(rows, header)
    titles = [line for line in rows if line < first]
    for line in titles:
        notes.append(f"Skipped line {line}, above the table: {show(rows.pop(line))}.")

    top, *body = rows.values()
    if header == "auto":
        has_header = _is_header(top, body, first, has_title=bool(titles))
        if has_header and not any(map(has_values, body)):
            notes.append(
                f"The file holds only text, so line {first} is taken for the header: "
                f"{show(top)}. If it is a row of data, pass header=None."
            )
    else:
        has_header = header is not None and header is not False
    if not has_header:
        notes.append("There is no header, so the columns are numbered.")
        return [], rows
    if not body:
        raise ValueError(NO_ROWS)

    del rows[first]
    line, (second, *below) = min(rows), body
    if _holds_units(second, below):
        notes.append(f"Skipped line {line}, which holds units: {show(rows.pop(line))}.")
    elif header == "auto" and second != top and _holds_names(second, below):
        raise ValueError(
            f"Line {line} looks like a second header: {show(second)}. For its names, "
            f"pass header={line - 1}, or else delete it. If it is a row of data, pass "
            f"header={first - 1}."
        )
    if text.sep != "," and _is_one_name_short(top, body):
        notes.append("The header is one name short, so column 1 names the rows.")
        top = ["", *top]
    return top, rows


def _first_line(rows: Rows, header: Header) -> int:
    """Where the table begins, with its header or its first record."""
    if type(header) is int:
        if header + 1 not in rows:
            raise ValueError(
                f"header={header} means line {header + 1}, which is empty."
            )
        return header + 1
    if header not in ("auto", None, False, True):
        raise ValueError(f"header= takes a number of lines, or None; got {header!r}.")
    uses = Counter(i for row in rows.values() for i, cell in enumerate(row) if cell)
    width = sum(n > 1 for n in uses.values()) or len(uses)
    for line in rows:
        if not _is_title(line, rows, width, has_no_header=header is None):
            return line
    return min(rows)


def _is_title(line: int, rows: Rows, width: int, has_no_header: bool) -> bool:
    def names_follow(at: int) -> bool:
        names, record = rows.get(at, []), rows.get(at + 1, [])
        return len(words(names)) >= width and has_values(record)

    row, stands_apart = rows[line], line + 1 not in rows
    n_filled = sum(1 for cell in row if cell)
    if stands_apart and has_values(row) and names_follow(line + 2):
        return True  # such as "Exported, 2025-01-31", over a table of two columns
    if n_filled >= width:
        return False
    if n_filled == width - 1 and row[0] == "":
        return False  # pandas leaves the first name empty.
    if has_no_header:
        return n_filled == len(words(row)) == 1
    return 2 * n_filled <= width or stands_apart or names_follow(line + 1)


def _column(rows: list[Row], place: int) -> list[str]:
    """Its cells, without the gaps."""
    cells = (row[place] for row in rows if place < len(row))
    return [cell for cell in cells if sort_of(cell) != "gap"]


def _are_values(column: list[str]) -> bool:
    return sum(map(is_value, column)) > MOSTLY_VALUES * len(column)


@dataclass
class _TopRow:
    """How the top row's cells compare with the columns under them."""

    has_word_over_values: bool = False
    # Its values that stand over values, and whether each is of a length of its own.
    values: list[str] = field(default_factory=list)
    values_stand_out: bool = True
    # Over columns of categories, how many of its cells are one of them, and are not.
    n_like_data: int = 0
    n_like_names: int = 0


def _compare(top: Row, body: list[Row]) -> _TopRow:
    found, body = _TopRow(), [row for row in body if row != top]
    for place, cell in enumerate(top):
        column = _column(body, place)
        if sort_of(cell) == "gap" or not column:
            continue
        if _are_values(column):
            if not is_value(cell):
                return _TopRow(has_word_over_values=True)
            found.values.append(cell)
            found.values_stand_out &= len(cell) not in map(len, column)
        elif len(set(column)) <= len(column) / 2:
            if cell in column:
                found.n_like_data += 1
            else:
                found.n_like_names += 1
    return found


def _is_header(top: Row, body: list[Row], line: int, has_title: bool) -> bool:
    """Names differ in kind from the values under them. A first row of data does not."""
    found = _compare(top, body)
    if found.has_word_over_values:
        return True
    if not found.values and found.n_like_data <= found.n_like_names:
        return True

    # Years or wavelengths can be names: whole numbers that rise or fall along the row.
    steps = [] if found.n_like_data else _steps_one_way(found.values)
    if steps and (found.n_like_names or (words(top) and found.values_stand_out)):
        return True
    counts_evenly = len(set(steps)) == 1 and (steps[0] == 1 or words(top))
    if has_title or counts_evenly or found.n_like_names > found.n_like_data:
        raise ValueError(
            f"Line {line} could be the header or a row of data: {show(top)}. If there "
            f"is no header, pass header=None, and else header={line - 1}, the number "
            "of lines above it. If the columns are cut wrongly, pass sep=."
        )
    return False


def _steps_one_way(cells: list[str]) -> list[int]:
    """The steps between whole numbers that all rise or all fall, and else none."""
    if not all(cell.isdecimal() for cell in cells):
        return []
    steps = [int(after) - int(before) for before, after in pairwise(cells)]
    is_one_way = all(step > 0 for step in steps) or all(step < 0 for step in steps)
    return steps if is_one_way else []


def _holds_names(row: Row, below: list[Row]) -> bool:
    """No value, and words of its own over two or more columns of values."""
    if len(below) < FEWEST_RECORDS or has_values(row):
        return False
    names = set()
    for place, cell in enumerate(row):
        column = _column(below, place)
        is_a_name = sort_of(cell) == "word" and cell[0].isalpha()
        if is_a_name and _are_values(column) and cell not in column:
            names.add(cell)
    return len(names) > 1


def _holds_units(row: Row, below: list[Row]) -> bool:
    """Units stand over columns of values, and nothing else is in the row."""
    if len(below) < FEWEST_RECORDS or has_values(row):
        return False
    for place, cell in enumerate(row):
        if sort_of(cell) == "word" and cell[0] not in "([":
            column = _column(below[:RECORDS_UNDER_UNITS], place)
            if not all(map(is_value, column)):
                return False
    return any(map(UNITS.fullmatch, words(row)))


def _is_one_name_short(top: Row, body: list[Row]) -> bool:
    """R writes no name over the rows' names. A separator at the end is not that."""
    are_longer = all(len(row) == len(top) + 1 and row[0] for row in body)
    return are_longer and any(row[-1] for row in body)
