"""Take a file out of its archive, and hold it to the limits."""

import io
import re
import zlib
from gzip import BadGzipFile, GzipFile
from typing import IO, Any
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError

# These keep a table within the memory of an ordinary laptop.
MAX_BYTES, MAX_UNPACKED, MAX_CELLS = 250_000_000, 1_000_000_000, 30_000_000
ZIP, GZIP = b"PK\x03\x04", b"\x1f\x8b"  # how such files begin
BOOK_PARTS = {"[Content_Types].xml", "content.xml"}  # A workbook is a zip file too.
HIDDEN_OR_FOLDER = re.compile(r"(^|/)[._]|/$")
NO_TABLE = re.compile(r"(?i)readme|\.(names|pdf)$")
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
    if first_bytes(file).startswith(GZIP):
        inside: Any = GzipFile(fileobj=file)
    elif first_bytes(file) == ZIP and not BOOK_PARTS & {*ZipFile(file).namelist()}:
        archive = ZipFile(file)
        names = [n for n in archive.namelist() if not HIDDEN_OR_FOLDER.search(n)]
        tables = [n for n in names if not NO_TABLE.search(n)]
        inside = archive.open(chosen(names, tables, sheet))
    else:
        return file
    check_size(inside.seek(MAX_BYTES + 1), MAX_BYTES, "bytes when unpacked")
    return inside


def first_bytes(file: IO[bytes], n: int = 4) -> bytes:
    file.seek(0)
    start = file.read(n)
    file.seek(0)
    return start


def chosen(names: list[str], tables: list[str], sheet: str | int | None) -> str:
    """One of a workbook's sheets, or of an archive's files."""
    if isinstance(sheet, int) and 0 <= sheet < len(names):
        return names[sheet]
    if sheet is not None and sheet not in names:
        raise ValueError(f"There is no {sheet!r}. Pass sheet= one of {names}.")
    if sheet is None and len(tables) != 1:
        raise ValueError(f"Which table is meant? Pass sheet= one of {tables or names}.")
    return tables[0] if sheet is None else str(sheet)
