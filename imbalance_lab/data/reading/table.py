"""Read a table as people save it."""

from collections.abc import Collection
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

import pandas as pd

from imbalance_lab.data.reading import files
from imbalance_lab.data.reading.columns import Column, read_columns
from imbalance_lab.data.reading.layout import find_table


def read_table(
    path: str | PathLike[str] | BinaryIO,
    *,
    encoding: str | None = None,
    sep: str | None = None,
    decimal: str | None = None,
    header: int | str | None = "auto",
    sheet: str | int | None = None,
    dayfirst: bool | None = None,
    missing: Collection[str] = (),
    text: Collection[str] = (),
    quiet: bool = False,
) -> pd.DataFrame:
    """Read a CSV, TSV, xlsx or xls file into a clean DataFrame.

    Whatever it skips, such as a title or a totals row, it reports. Where a file is
    ambiguous, the error names the argument that settles it.

    Parameters
    ----------
    path : path or binary file
        Up to 250 MB and 30 million cells.
    encoding, sep, decimal : str, optional
        Such as "cp1250", ";" and ",".
    header : int or None, default="auto"
        The number of lines above the header, or None if there is no header.
    sheet : str or int, optional
    dayfirst : bool, optional
        Whether 01/02/2024 is in February.
    missing : list of str
        More marks that mean a gap, such as "-999".
    text : list of str
        Columns to keep as text, however they look.
    quiet : bool, default=False
        Print nothing. The report is always in ``table.attrs["notes"]``.

    Examples
    --------
    >>> import io
    >>> file = io.BytesIO(b"Sales\\n\\nid;amount\\n007;1.250,50\\n008;n/a\\n")
    >>> read_table(file).to_dict("list")
    Skipped line 1, above the table: 'Sales'.
    {'id': ['007', '008'], 'amount': [1250.5, nan]}
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal= must be '.' or ','; got {decimal!r}.")
    if isinstance(path, str | PathLike):
        path = Path(path).expanduser()
        files.check_size(path.stat().st_size, files.MAX_BYTES, "bytes")
        data = path.read_bytes()
    else:
        data = path.read(files.MAX_BYTES + 1)
        files.check_size(len(data), files.MAX_BYTES, "bytes")

    notes: list[str] = []
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):  # xlsx, xls
        rows, sep = files.workbook_rows(data, sheet, notes), None
    else:
        rows, sep = files.text_rows(data, encoding, sep, decimal, notes)
    cells, text, missing = (
        find_table(rows, header, notes),
        _listed(text),
        _listed(missing),
    )
    if unknown := [name for name in text if name not in cells]:
        raise ValueError(f"text= names {unknown}, but the columns are {list(cells)}.")
    columns = {name: Column(cells[name], missing, name in text) for name in cells}
    table = read_columns(columns, sep, decimal, dayfirst, notes)

    if len(notes) > 20:
        notes[10:-9] = [f"And {len(notes) - 19:,} more of the kind."]
    table.attrs["notes"] = notes
    if notes and not quiet:
        print(*notes, sep="\n")
    return table


def _listed(given: Any) -> list[str]:
    return [
        str(each) for each in (given if pd.api.types.is_list_like(given) else [given])
    ]
