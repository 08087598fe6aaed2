"""Take a table out of its archive or its workbook."""

import csv
import io
import re
import zlib
from gzip import BadGzipFile, GzipFile
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetVisibleEnum,
)

from imbalance_lab.data.reading.values import as_cell

MAX_BYTES, MAX_UNPACKED, MAX_CELLS = 250_000_000, 1_000_000_000, 30_000_000
FILLED_CELL = re.compile(rb"""<(?:\w+:)?c [^>]*?\br=["']([A-Z]+)(\d+)[^>]*(?<!/)>""")
ZIP, BOOK_PARTS = b"PK\x03\x04", {"[Content_Types].xml", "content.xml"}
# RuntimeError is how zipfile asks for a password.
DAMAGE = (CalamineError, BadZipFile, BadGzipFile, zlib.error, EOFError, RuntimeError)


def check_size(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise ValueError(
            f"This file has more than {limit:,} {what}, which is the limit. Save a "
            "part of it, or read it in chunks as in lesson 13."
        )


def unpack(file: IO[bytes], sheet: str | int | None) -> IO[bytes]:
    """The file, or the one inside it if it is an archive."""
    check_size(file.seek(0, io.SEEK_END), MAX_BYTES, "bytes")
    if _start(file).startswith(b"\x1f\x8b"):
        inside: Any = GzipFile(fileobj=file)
    elif _start(file) == ZIP and not BOOK_PARTS & {*ZipFile(file).namelist()}:
        archive = ZipFile(file)
        names = [n for n in archive.namelist() if not re.search(r"(^|/)[._]|/$", n)]
        tables = [n for n in names if not re.search(r"(?i)readme|\.(names|pdf)$", n)]
        inside = archive.open(_chosen(names, tables, sheet))
    else:
        return file
    check_size(inside.seek(MAX_BYTES + 1), MAX_BYTES, "bytes when unpacked")
    return inside


def _start(file: IO[bytes]) -> bytes:
    return (file.seek(0), file.read(4), file.seek(0))[1]


def is_workbook(file: IO[bytes]) -> bool:
    return _start(file) in (ZIP, b"\xd0\xcf\x11\xe0")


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
    if _start(file) == ZIP:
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


def _check_unpacked(archive: ZipFile) -> None:
    """A small file can unpack to a huge one, or have one cell very far away."""
    size = sum(part.file_size for part in archive.infolist())
    check_size(size, MAX_UNPACKED, "bytes when unpacked")
    for part in archive.infolist():
        column, width, height, n_filled, block = b"", 0, 0, 0, b""
        with archive.open(part) as stream:
            while more := stream.read(1_000_000):
                block = block[-200:] + more
                if cells := FILLED_CELL.findall(block):
                    columns, lines = map(set, zip(*cells, strict=True))
                    column = max(column, *columns, key=lambda c: (len(c), c))
                    width = sum((c - 64) * 26**i for i, c in enumerate(column[::-1]))
                    height = max(height, *map(int, lines))
                    n_filled += len(cells)
                    check_size(width * height, MAX_CELLS, "cells to its farthest one")
        if width * height > max(2_000_000, 50 * n_filled):
            raise ValueError(
                f"A sheet has only {n_filled:,} filled cells, but they reach row "
                f"{height:,} and column {column.decode()}. Delete the stray ones."
            )
