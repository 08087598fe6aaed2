"""Write files without ever losing an earlier one."""

from os import PathLike
from pathlib import Path

import pandas as pd

Name = str | PathLike[str]
FORMULA_STARTS = ("=", "+", "-", "@")


def save(content: bytes, name: Name, endings: tuple[str, ...], overwrite: bool) -> Path:
    """Raises FileExistsError rather than replace a file that holds something else."""
    path = Path(name).expanduser()
    if path.suffix.lower() not in endings:
        raise ValueError(f"The name must end in {endings[0]}; got {path.name!r}.")
    if not overwrite and path.exists() and path.read_bytes() != content:
        raise FileExistsError(
            f"{path.as_posix()} holds earlier work, so nothing was saved. Choose "
            "another name, or pass overwrite=True to replace it."
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def save_table(table: pd.DataFrame, path: Name, *, overwrite: bool = False) -> Path:
    """Write a table as CSV for a spreadsheet, and return its path.

    It replaces no file that differs, unless ``overwrite`` is true. Text that a
    spreadsheet would run as a formula gets an apostrophe in front. The index is not
    written.

    Examples
    --------
    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = save_table(pd.DataFrame({"n": [1]}), Path(folder, "list.csv"))
    ...     print(path.read_text("utf-8-sig"))
    n
    1
    """

    def as_text(cell: object) -> object:
        is_formula = isinstance(cell, str) and cell.startswith(FORMULA_STARTS)
        return f"'{cell}" if is_formula else cell

    safe = table.apply(lambda c: c.map(as_text) if c.dtype.kind == "O" else c)
    text = safe.rename(columns=as_text).to_csv(index=False, lineterminator="\n")
    # The byte order mark tells Excel that this is UTF-8.
    return save(text.encode("utf-8-sig"), path, (".csv",), overwrite)
