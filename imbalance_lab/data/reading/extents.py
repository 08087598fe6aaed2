"""Refuse a workbook that would fill the memory, before it is opened.

A small file can unpack to a huge one, or have one cell very far away.
"""

import re
from collections.abc import Iterator
from typing import IO, NamedTuple
from xml.parsers import expat
from zipfile import ZipFile

from imbalance_lab.data.reading import files

# A sheet that spans this many cells, and fills under 2% of them, has stray ones.
LARGE_SHEET, MOST_EMPTY_PER_FILLED = 2_000_000, 50
BLOCK, LONGEST_TAG = 1_000_000, 200  # bytes, in which a sheet is searched for its cells
FILLED_CELL = re.compile(rb"""<(?:\w+:)?c [^>]*?\br=["']([A-Z]+)(\d+)[^>]*(?<!/)>""")


class Extent(NamedTuple):
    """How far a sheet's filled cells reach, so far."""

    height: int = 0
    width: int = 0
    n_filled: int = 0


def check_extents(archive: ZipFile) -> None:
    size = sum(part.file_size for part in archive.infolist())
    files.check_size(size, files.MAX_UNPACKED, "bytes when unpacked")
    for part in archive.infolist():
        extents = _ods_extents if part.filename == "content.xml" else _xlsx_extents
        extent = Extent()
        with archive.open(part) as stream:
            for extent in extents(stream):
                span = extent.height * extent.width
                files.check_size(span, files.MAX_CELLS, "cells to its farthest one")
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
