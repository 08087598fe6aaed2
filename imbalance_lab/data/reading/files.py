"""From bytes to rows of cells, each with its line number."""

import csv
import io
import re
import sys
import zipfile
import zlib
from collections import Counter
from contextlib import suppress
from itertools import islice
from typing import Any

import chardet
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

Rows = dict[int, list[Any]]  # by line number; a cell is "" if it is empty

MAX_BYTES, MAX_UNPACKED, MAX_CELLS = 250_000_000, 1_000_000_000, 30_000_000
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
ENCODINGS += ["cp1252", "cp1251", "cp1256", "gb18030", "cp932"]
SEPARATORS = "\t;|,"  # A tie goes to the earlier, as commas also occur in values.
FILLED_CELL = re.compile(rb"""<(?:\w+:)?c [^>]*?\br=["']([A-Z]+)(\d+)[^>]*(?<!/)>""")


def check_size(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise ValueError(
            f"This file has more than {limit:,} {what}, which is read_table's limit. "
            "Save a part of it, or read it in chunks as in lesson 13."
        )


def text_rows(
    data: bytes,
    encoding: str | None,
    sep: str | None,
    decimal: str | None,
    notes: list[str],
) -> tuple[Rows, str]:
    used = (
        encoding
        or chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=ENCODINGS)[
            "encoding"
        ]
    )
    if used is None:
        raise ValueError(
            "This is not a workbook, or text in a usual encoding. If it is text, pass "
            "encoding=."
        )
    try:
        text = data.decode(used)
    except (UnicodeError, LookupError) as error:
        raise ValueError(
            f"This file cannot be read as {used} ({error}). Pass another encoding=."
        ) from None
    if not (encoding or text.isascii() or used.lower().startswith("utf")):
        word = re.findall(r"\w{0,12}[^\0-\x7f]\w{0,12}", text[-100_000:])[:1]
        notes.append(
            f"Read as {used}, as in {word}. If letters look wrong, pass encoding=."
        )
    lines = io.StringIO(text.removeprefix("\ufeff"), newline="")
    hint = re.fullmatch(r'"?sep=(.)"?\s*', lines.readline(), re.IGNORECASE)
    start = lines.tell() if hint else 0
    sep = sep or (hint[1] if hint else _separator(text[:200_000], decimal))
    if len(sep) != 1:
        raise ValueError(f"sep= must be one character, such as ';'; got {sep!r}.")
    check_size(text.count(sep) + max(map(text.count, "\r\n")), MAX_CELLS, "cells")

    lines.seek(start)
    reader = csv.reader(lines, delimiter=sep, strict=True, skipinitialspace=True)
    rows, line = {}, 1 + bool(hint)
    try:
        for row in reader:
            rows[line] = [sys.intern(cell.strip()) for cell in row]
            if reader.line_num + bool(hint) > line and any(
                c.count(sep) >= len(row) > 1 for c in row
            ):
                notes.append(
                    f"Quotation marks on line {line} put several lines into one cell. "
                    "If they are stray, remove them."
                )
            line = reader.line_num + 1 + bool(hint)
    except csv.Error as error:
        raise ValueError(
            f"Line {line} cannot be read ({error}). Look there for a stray quotation "
            f"mark. If the separator is not {sep!r}, pass sep=."
        ) from None
    return rows, sep


def _separator(sample: str, decimal: str | None) -> str:
    """The one that cuts most lines into the same number of pieces."""

    def agreement(sep: str) -> int:
        widths: Counter[int] = Counter()
        with suppress(csv.Error):
            reader = csv.reader(
                io.StringIO(sample, newline=""), delimiter=sep, skipinitialspace=True
            )
            widths.update(map(len, islice(reader, 200)))
        return max((n for width, n in widths.items() if width > 1), default=0)

    best = max(SEPARATORS, key=agreement)
    if best == decimal and best not in sample.partition("\n")[0] and '"' not in sample:
        # One column of decimal commas.
        return "\t"
    return best if agreement(best) else ","


def workbook_rows(data: bytes, sheet: str | int | None, notes: list[str]) -> Rows:
    try:
        if zipfile.is_zipfile(io.BytesIO(data)):
            _check_unpacked(zipfile.ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        name = _choose_sheet(book, sheet, notes)
        chosen = book.get_sheet_by_name(name, load_merged_cells=False)
        above, cells = (chosen.start or (0, 0))[0], chosen.to_python()
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise ValueError(
            f"This workbook cannot be opened ({error}). It may be damaged or have a "
            "password. Save it again as xlsx or CSV."
        ) from None
    return {
        line: [cell.strip() if isinstance(cell, str) else cell for cell in row]
        for line, row in enumerate(cells, above + 1)
    }


def _check_unpacked(archive: zipfile.ZipFile) -> None:
    """A small file can unpack to a huge one, or have one cell very far away."""
    check_size(
        sum(part.file_size for part in archive.infolist()),
        MAX_UNPACKED,
        "bytes when unpacked",
    )
    for part in archive.infolist():
        width, height, block = 0, 0, b""
        with archive.open(part) as stream:
            while more := stream.read(1_000_000):
                block = block[-200:] + more
                if cells := FILLED_CELL.findall(block):
                    columns, lines = map(set, zip(*cells, strict=True))
                    last = max(columns, key=lambda letters: (len(letters), letters))
                    width = max(
                        width, sum((c - 64) * 26**i for i, c in enumerate(last[::-1]))
                    )
                    height = max(height, *map(int, lines))
                    check_size(
                        width * height, MAX_CELLS, "cells up to its farthest one"
                    )


def _choose_sheet(
    book: CalamineWorkbook, sheet: str | int | None, notes: list[str]
) -> str:
    names = book.sheet_names
    if isinstance(sheet, int) and 0 <= sheet < len(names):
        return names[sheet]
    if sheet is not None:
        if sheet not in names:
            raise ValueError(
                f"There is no sheet {sheet!r}. Pass sheet= one of {names}."
            )
        return str(sheet)
    visible = [
        s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible
    ]
    if len(visible) < 2:
        return (visible or names)[0]
    sheets = (book.get_sheet_by_name(n, load_merged_cells=False) for n in visible)
    sizes = {s.name: s.height * s.width * (s.width > 1) for s in sheets}
    tables = [name for name, size in sizes.items() if 5 * size >= max(sizes.values())]
    if len(tables) > 1:
        raise ValueError(
            f"Several sheets hold tables: {tables}. Choose one, as in "
            f"sheet={tables[0]!r}."
        )
    notes.append(f"Read the sheet {tables[0]!r}, by far the largest of {visible}.")
    return tables[0]
