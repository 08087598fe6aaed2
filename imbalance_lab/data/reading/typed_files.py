"""Formats whose columns have types of their own. pandas reads each in one call."""

import importlib
import json
import re
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import IO, Any

import pandas as pd

from imbalance_lab.data.reading import files

Reader = Callable[[IO[bytes]], pd.DataFrame]
N_FIRST_BYTES = 512  # Every format here names itself within so many.
# Files that people take for tables, by how they begin, and what to do with each.
NOT_TABLES = {
    rb"%PDF": "a PDF. Ask for the table that it was made from, as xlsx or CSV",
    rb"(?is)\s*<\?xml.*urn:schemas-microsoft-com:office:spreadsheet": (
        "an Excel 2003 XML workbook. Open it in a spreadsheet program, and save it as "
        "xlsx or CSV"
    ),
    rb"(?i)\s*(<!doctype html|<html|<table|<meta|<style|MIME-Version:)": (
        "a web page (HTML), whatever its name ends in. Open it in a spreadsheet "
        "program, and save it as xlsx or CSV"
    ),
    rb"\s*<\?xml": "XML. Save it as xlsx or CSV, or read it with pandas.read_xml",
}


def read_if_typed(file: IO[bytes]) -> pd.DataFrame | None:
    """The table, or None if this is no such format."""
    start = files.first_bytes(file, N_FIRST_BYTES).removeprefix(b"\xef\xbb\xbf")
    for pattern, what in NOT_TABLES.items():
        if re.match(pattern, start):
            raise ValueError(f"This file is {what}.")
    for name, (pattern, read) in FORMATS.items():
        if re.match(pattern, start, re.DOTALL):
            try:
                table = read(file)
            except (files.TooLarge, ImportError):
                raise
            except Exception as error:  # Each library has errors of its own.
                raise ValueError(
                    f"This file begins like {name}, but cannot be read as a table "
                    f"({error}). It may be damaged. Save it again, or as CSV."
                ) from None
            _check_cells(*table.shape)
            if table.empty:
                raise ValueError(f"This {name} file has no rows of data.")
            return _flattened(table).rename(columns=str)
    return None


def with_options(
    table: pd.DataFrame, text: list[str], missing: list[str]
) -> pd.DataFrame:
    """Where the columns came with types, only these two of the options apply."""
    if missing:
        numbers = pd.to_numeric(pd.Series(missing), errors="coerce").dropna()
        table = table.mask(table.isin([*missing, *numbers]))
    return table.astype(dict.fromkeys(text, "string"))


def _check_cells(n_rows: int, n_columns: int) -> None:
    files.check_size(n_rows * n_columns, files.MAX_CELLS, "cells")


def _library(name: str, for_format: str) -> ModuleType:
    try:
        return importlib.import_module(name)
    except ImportError:
        package = name.partition(".")[0]
        raise ImportError(
            f"To read {for_format}, pandas needs the library {package}, which the "
            f"course does not install. Run `%pip install {package}` in a cell, and "
            "restart the kernel. Or save the table as CSV."
        ) from None


def _parquet(file: IO[bytes]) -> pd.DataFrame:
    size = _library("pyarrow.parquet", "Parquet").read_metadata(file)
    _check_cells(size.num_rows, size.num_columns)
    return pd.read_parquet(file)


def _spss(file: IO[bytes]) -> pd.DataFrame:
    pyreadstat = _library("pyreadstat", "SPSS")
    with tempfile.TemporaryDirectory() as folder:  # pandas wants a path for this one.
        path = Path(folder, "table.sav")
        with path.open("wb") as copy:
            shutil.copyfileobj(file, copy)
        _, size = pyreadstat.read_sav(path, metadataonly=True)
        _check_cells(size.number_rows or 0, size.number_columns)
        table = pd.read_spss(path)
    table.attrs = {}
    return table


def _stata(file: IO[bytes]) -> pd.DataFrame:
    with pd.read_stata(file, iterator=True) as reader:
        most_rows = files.MAX_CELLS // len(reader.variable_labels())
        return reader.read(most_rows + 1)


def _sas7bdat(file: IO[bytes]) -> pd.DataFrame:
    reader = pd.read_sas(file, format="sas7bdat", encoding="infer", iterator=True)
    _check_cells(reader.row_count, reader.column_count)
    return reader.read()


def _sas_transport(file: IO[bytes]) -> pd.DataFrame:
    reader = pd.read_sas(file, format="xport", encoding="latin-1", iterator=True)
    _check_cells(reader.nobs, len(reader.columns))
    return reader.read()


def _json(file: IO[bytes]) -> pd.DataFrame:
    data = file.read()
    _check_cells(data.count(b'":'), 1)  # Each cell has a name before it.
    try:
        content = json.loads(data)
    except json.JSONDecodeError:
        content = [json.loads(line) for line in data.splitlines() if line.strip()]
    if isinstance(content, dict):
        if {"columns", "data"} <= content.keys():
            return pd.DataFrame(content["data"], columns=content["columns"])
        lists = [each for each in content.values() if _are_records(each)]
        if len(lists) != 1:  # Then each entry is a column.
            return pd.DataFrame(content).reset_index(drop=True)
        content = lists[0]
    return _from_records(content)


def _are_records(content: Any) -> bool:
    return isinstance(content, list) and bool(content) and isinstance(content[0], dict)


def _from_records(records: list[dict]) -> pd.DataFrame:
    # Few bytes make many cells, if each record has names of its own.
    _check_cells(len(records), len({name for record in records for name in record}))
    return pd.DataFrame(records)


def _flattened(table: pd.DataFrame) -> pd.DataFrame:
    """A column of records becomes a column for each field, such as "account.months"."""
    parts, is_flat = [], True
    for name, column in table.items():
        cells = column.dropna() if column.dtype == object else column[:0]
        if len(cells) and all(isinstance(cell, dict) for cell in cells):
            fields = _from_records(cells.tolist()).set_axis(cells.index)
            column, is_flat = _flattened(fields).add_prefix(f"{name}."), False
        parts.append(column)
    return table if is_flat else pd.concat(parts, axis=1)


# Each format, by how its files begin.
FORMATS: dict[str, tuple[bytes, Reader]] = {
    "Parquet": (rb"PAR1[^,;\t]*[\0-\x08\x15]", _parquet),
    "SPSS": (rb"\$FL[23]", _spss),
    "Stata": (rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01\0", _stata),
    "SAS": (rb"\0{12}\xc2\xea\x81\x60", _sas7bdat),
    "SAS transport": (rb"HEADER RECORD\*{7}LIBRARY", _sas_transport),
    "JSON": (rb'\s*\[?\s*\{\s*"[^"]*"\s*:', _json),
}
