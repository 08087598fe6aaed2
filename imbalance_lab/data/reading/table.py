"""Read a table as people save it."""

import io
from collections.abc import Collection
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

import pandas as pd

from imbalance_lab.data.reading import columns, files, typed_files
from imbalance_lab.data.reading.grid import Grid
from imbalance_lab.data.reading.layout import find_header
from imbalance_lab.data.reading.text import Text, encoding_of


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
    """Read delimited text, a workbook, or a file from a statistics program.

    It takes CSV and the like, xlsx, xls, ods, ARFF, KEEL, JSON, Stata and SAS, also in
    a gz or zip archive. Parquet needs pyarrow, and SPSS needs pyreadstat.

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
        A workbook's sheet, or a file in a zip archive.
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
    source: Any = Path(path).expanduser() if isinstance(path, str | PathLike) else path
    notes, is_path, limit = list[str](), isinstance(source, Path), files.MAX_BYTES + 1
    with source.open("rb") if is_path else io.BytesIO(source.read(limit)) as opened:
        try:
            file = files.unpack(opened, sheet)
            if (table := typed_files.read_if_typed(file)) is not None:
                table = _with_options(table, _listed(text), _listed(missing))
            else:
                if is_workbook := files.is_workbook(file):
                    file, encoding, sep = (
                        files.as_csv(file, sheet, notes),
                        "utf-8",
                        "\t",
                    )
                lines = Text(file, encoding or encoding_of(file, notes), sep, decimal)
                lines.check_size()
                grid = Grid(lines, *find_header(lines, header, notes), notes)
                table = _typed(grid, _listed(text), _listed(missing), decimal, dayfirst)
                if is_workbook and (
                    empty := table.columns[table.isna().all()].tolist()
                ):
                    notes.append(
                        f"These columns are empty: {empty[:10]}. If they hold "
                        "formulas, open the file in a spreadsheet program and save it "
                        "again."
                    )
        except files.DAMAGE as error:
            raise ValueError(
                f"This file cannot be opened ({error}). It may be damaged or have a "
                "password. Save it again as xlsx or CSV."
            ) from None
        except UnicodeError as error:
            raise ValueError(f"Unreadable text ({error}). Pass encoding=.") from None

    if len(notes) > 20:
        notes[10:-9] = [f"And {len(notes) - 19:,} more of the kind."]
    table.attrs |= {"notes": notes, "file": Path(str(getattr(source, "name", ""))).name}
    if notes and not quiet:
        print(*notes, sep="\n")
    return table


def _typed(
    grid: Grid, text: list[str], missing: list[str], decimal: Any, dayfirst: Any
) -> pd.DataFrame:
    _check_text(text, list(grid.columns))
    text = text + [name for name, is_text in grid.text.declared.items() if is_text]
    free = [name for name in grid.columns if name not in text]
    mark = decimal or columns.decimal_mark(grid, free)
    grid.load(mark or ".", text)
    for name, cells in grid.columns.items() if missing else ():
        grid.columns[name] = columns.without_marks(cells, missing)
    for name in free:
        grid.columns[name] = columns.without_zero_dates(grid, name)
    dated = [name for name in free if columns.holds_only(grid.columns[name], "date")]
    table, dates = {}, columns.read_dates(grid, dated, dayfirst)
    for name, cells in grid.columns.items():
        if name in text:  # By this type, `compare` knows to leave it as text.
            table[name] = pd.array(cells.texts(), "string")
        elif name in dates:
            table[name] = dates[name]
        elif columns.holds_only(cells, "number") and cells.marks:
            table[name] = columns.read_numbers(grid, name, mark, bool(decimal))
        else:
            table[name] = columns.read_other(grid, name)
        cells.raw = None  # Its memory can serve the next.
    frame = pd.DataFrame(table, copy=False)
    frame.attrs["decimal"] = mark or "."
    return frame


def _with_options(
    table: pd.DataFrame, text: list[str], missing: list[str]
) -> pd.DataFrame:
    """For a file whose columns came with types, only these two options apply."""
    _check_text(text, list(table))
    if missing:
        numbers = pd.to_numeric(pd.Series(missing), errors="coerce").dropna()
        table = table.mask(table.isin([*missing, *numbers]))
    return table.astype(dict.fromkeys(text, "string"))


def _check_text(text: list[str], names: list[str]) -> None:
    if unknown := [name for name in text if name not in names]:
        raise ValueError(f"text= names {unknown}, which is not in {names}.")


def _listed(given: Any) -> list[str]:
    return list(map(str, given if pd.api.types.is_list_like(given) else [given]))
