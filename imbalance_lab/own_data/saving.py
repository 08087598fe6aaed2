"""Write files without ever losing an earlier one."""

from itertools import count
from os import PathLike
from pathlib import Path

import pandas as pd

Name = str | PathLike[str]
FORMULA_STARTS = ("=", "+", "-", "@")


def save(content: bytes, name: Name, endings: tuple[str, ...], overwrite: bool) -> Path:
    """Write under this name or, if a different file has it, under name-2, name-3, ..."""
    wanted = Path(name).expanduser()
    if wanted.suffix.lower() not in endings:
        raise ValueError(f"The name must end in {endings[0]}; got {wanted.name!r}.")
    wanted.parent.mkdir(parents=True, exist_ok=True)
    path, numbers = wanted, count(2)
    while not overwrite and path.exists() and path.read_bytes() != content:
        path = wanted.with_stem(f"{wanted.stem}-{next(numbers)}")
    path.write_bytes(content)
    if path != wanted:
        print(
            f"{wanted.name} holds earlier work, so this is saved as {path.name}. To "
            "replace a file, pass overwrite=True."
        )
    return path


def save_table(table: pd.DataFrame, path: Name, *, overwrite: bool = False) -> Path:
    """Write a table as CSV for a spreadsheet, and return the path that it got.

    It replaces no file that differs, unless ``overwrite`` is true. Text that a
    spreadsheet would run as a formula gets an apostrophe in front. The index is not
    written.

    Examples
    --------
    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     for n in (1, 2):
    ...         path = save_table(pd.DataFrame({"n": [n]}), Path(folder, "list.csv"))
    list.csv holds earlier work, so this is saved as list-2.csv. To replace a file,
    pass overwrite=True.
    """

    def as_text(cell: object) -> object:
        is_formula = isinstance(cell, str) and cell.startswith(FORMULA_STARTS)
        return f"'{cell}" if is_formula else cell

    safe = table.apply(lambda c: c.map(as_text) if c.dtype.kind == "O" else c)
    text = safe.rename(columns=as_text).to_csv(index=False, lineterminator="\n")
    # The byte order mark tells Excel that this is UTF-8.
    return save(text.encode("utf-8-sig"), path, (".csv",), overwrite)
