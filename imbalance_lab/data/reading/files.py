"""Take a table out of its archive or its workbook."""

import csv
import io
import re
import zlib
from collections.abc import Iterator
from gzip import BadGzipFile, GzipFile
from typing import IO, Any, NamedTuple
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetVisibleEnum,
)

from imbalance_lab.data.reading.values import as_cell

MAX_BYTES, MAX_UNPACKED, MAX_CELLS = 250_000_000, 1_000_000_000, 30_000_000
# A sheet that spans this many cells, and fills under 2% of them, has stray ones.
LARGE_SHEET, MOST_EMPTY_PER_FILLED = 2_000_000, 50
BLOCK, LONGEST_TAG = 1_000_000, 200  # bytes, in which a sheet is searched for its cells
FILLED_CELL = re.compile(rb"""<(?:\w+:)?c [^>]*?\br=["']([A-Z]+)(\d+)[^>]*(?<!/)>""")
ZIP, BOOK_PARTS = b"PK\x03\x04", {"[Content_Types].xml", "content.xml"}
# RuntimeError is how zipfile asks for a password.
DAMAGE = (
    CalamineError,
    BadZipFile,
    BadGzipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    expat.ExpatError,
)


class TooLarge(ValueError):
    """The file is past one of the limits."""


def check_size(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise TooLarge(
            f"This file has more than {limit:,} {what}, which is the limit. Save a "
            "part of it, or read it in chunks as in lesson 13."
        )


def unpack(file: IO[bytes], sheet: str | int | None) -> IO[bytes]:
    """The file, or the one inside it if it is an archive."""
    check_size(file.seek(0, io.SEEK_END), MAX_BYTES, "bytes")
    if first_bytes(file).startswith(b"\x1f\x8b"):
        inside: Any = GzipFile(fileobj=file)
    elif first_bytes(file) == ZIP and not BOOK_PARTS & {*ZipFile(file).namelist()}:
        archive = ZipFile(file)
        names = [n for n in archive.namelist() if not re.search(r"(^|/)[._]|/$", n)]
        tables = [n for n in names if not re.search(r"(?i)readme|\.(names|pdf)$", n)]
        inside = archive.open(_chosen(names, tables, sheet))
    else:
        return file
    check_size(inside.seek(MAX_BYTES + 1), MAX_BYTES, "bytes when unpacked")
    return inside


def first_bytes(file: IO[bytes], n: int = 4) -> bytes:
    file.seek(0)
    start = file.read(n)
    file.seek(0)
    return start


def is_workbook(file: IO[bytes]) -> bool:
    return first_bytes(file) in (ZIP, b"\xd0\xcf\x11\xe0")


def _chosen(names: list[str], tables: list[str], sheet: str | int | None) -> str:
    """One of a workbook's sheets, or of an archive's files."""
    if isinstance(sheet, int) and 0 <= sheet < len(names):
        return names[sheet]
    if sheet is not None and sheet not in names:
        raise ValueError(f"There is no {sheet!r}. Pass sheet= one of {names}.")
    if sheet is None and len(tables) != 1:
        raise ValueError(f"Which table is meant? Pass sheet= one of {tables or names}.")
    return tables[0] if sheet is None else str(sheet)


def as_csv(file: IO[bytes], sheet: str | int | None, notes: list[str]) -> IO[bytes]:
    """A workbook's sheet as tab-separated UTF-8, with a line for each row."""
    if first_bytes(file) == ZIP:
        _check_unpacked(ZipFile(file))
    file.seek(0)
    book = CalamineWorkbook.from_filelike(file)
    shown = SheetVisibleEnum.Visible
    tables = visible = [s.name for s in book.sheets_metadata if s.visible == shown]
    if sheet is None and len(visible) > 1:
        sheets = (book.get_sheet_by_name(n, load_merged_cells=False) for n in visible)
        sizes = {s.name: s.height * s.width * (s.width > 1) for s in sheets}
        tables = [name for name in sizes if 5 * sizes[name] >= max(sizes.values())]
        notes.append(f"Read the sheet {tables[0]!r}, by far the largest of {visible}.")
    name = _chosen(book.sheet_names, tables, sheet)
    try:
        chosen = book.get_sheet_by_name(name, load_merged_cells=True)
        merged = chosen.merged_cell_ranges
    except MergedCellsNotSupported:  # in an OpenDocument file
        chosen, merged = book.get_sheet_by_name(name, load_merged_cells=False), []
    (above, before), cells = chosen.start or (0, 0), chosen.to_python()
    for (top, left), (bottom, right) in merged:
        # A cell that is merged downwards speaks for each of its rows.
        if left == right and top >= above and 0 <= left - before < chosen.width:
            for row in cells[top - above : bottom - above + 1]:
                row[left - before] = cells[top - above][left - before]
    text = io.StringIO()
    text.write("\n" * above)
    rows = (map(as_cell, row) for row in cells)
    csv.writer(text, delimiter="\t", quoting=csv.QUOTE_ALL).writerows(rows)
    return io.BytesIO(text.getvalue().encode())


class Extent(NamedTuple):
    """How far a sheet's filled cells reach, so far."""

    height: int = 0
    width: int = 0
    n_filled: int = 0


def _check_unpacked(archive: ZipFile) -> None:
    """A small file can unpack to a huge one, or have one cell very far away."""
    size = sum(part.file_size for part in archive.infolist())
    check_size(size, MAX_UNPACKED, "bytes when unpacked")
    for part in archive.infolist():
        is_open_document = part.filename == "content.xml"
        with archive.open(part) as stream:
            extents = (
                _ods_extents(stream) if is_open_document else _xlsx_extents(stream)
            )
            extent = Extent()
            for extent in extents:
                span = extent.height * extent.width
                check_size(span, MAX_CELLS, "cells to its farthest one")
        height, width, n_filled = extent
        if height * width > max(LARGE_SHEET, MOST_EMPTY_PER_FILLED * n_filled):
            raise ValueError(
                f"A sheet has only {n_filled:,} filled cells, but they reach row "
                f"{height:,} and column {_column_letters(width)}. Delete the stray "
                "ones."
            )


def _column_letters(number: int) -> str:
    before, last = divmod(number - 1, 26)
    return (_column_letters(before) if before else "") + chr(ord("A") + last)


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number


def _xlsx_extents(stream: IO[bytes]) -> Iterator[Extent]:
    """Each cell of an xlsx file gives its own address."""
    extent, block = Extent(), b""
    while more := stream.read(BLOCK):
        block = block[-LONGEST_TAG:] + more
        if cells := FILLED_CELL.findall(block):
            columns, lines = map(set, zip(*cells, strict=True))
            extent = Extent(
                max(extent.height, *map(int, lines)),
                max(extent.width, *map(_column_number, columns)),
                extent.n_filled + len(cells),
            )
            yield extent


def _ods_extents(stream: IO[bytes]) -> Iterator[Extent]:
    """An ods file counts its way there: "the next 100,000 rows are like this one"."""
    extent, row, column, row_repeats = Extent(), 0, 0, 1

    def on_element(tag: str, attributes: dict[str, str]) -> None:
        nonlocal extent, row, column, row_repeats
        if tag == "table:table":
            row = 0
        elif tag == "table:table-row":
            row_repeats = int(attributes.get("table:number-rows-repeated", 1))
            row, column = row + row_repeats, 0
        elif tag.endswith("table-cell"):
            repeats = int(attributes.get("table:number-columns-repeated", 1))
            column += repeats
            if "office:value-type" in attributes:
                n_filled = extent.n_filled + repeats * row_repeats
                height, width = max(extent.height, row), max(extent.width, column)
                extent = Extent(height, width, n_filled)

    parser = expat.ParserCreate()
    parser.StartElementHandler = on_element
    while block := stream.read(BLOCK):
        parser.Parse(block)
        yield extent
