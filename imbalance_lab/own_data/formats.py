"""Find out how each column is written. What it means is for the user to say."""

import re
from datetime import date

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from imbalance_lab.data.reading.cells import Cells
from imbalance_lab.data.reading.values import AMONG_VALUES, CODE, YEARS_AHEAD
from imbalance_lab.own_data.portable.cells import (
    CURRENCY,
    DURATION,
    as_number,
    day_comes_first,
    read_numbers,
    spelling,
)
from imbalance_lab.own_data.portable.reading import Format, read_column

# Up to this many values each get a column of their own. More are target encoded.
FEW_VALUES = 30
# Text with so few numbers, such as "1", "2" and "3+", loses nothing as categories.
FEW_NUMBERS = 10
# Text is read as numbers or dates if this share of it can be. The rest become gaps.
MOSTLY = 0.9
# This many cells are enough to tell how a column is written.
N_TRIED = 2000
UNIT = r"[^\d\s]{0,8}?"
# What stands before a number, and what stands after it, such as "US$" or "m2".
AROUND_A_NUMBER = (
    rf"^[-+(<>≤≥~= ]*({UNIT} ?)[-(]*[.,]?\d[\d.,' ٬٫e+-]*({UNIT}(?:(?<=m)[23])?)[)+]?$"
)


def format_of(column: pd.Series) -> Format:
    """The first way of reading this column that fits its cells."""
    cells = column.dropna()
    if isinstance(column.dtype, pd.CategoricalDtype):
        levels = column.cat.categories
        is_measured = levels.dtype.kind == "f" and len(levels) > FEW_VALUES
        return {"kind": "number"} if is_measured else _text_format(cells)
    # read_table gives this type to the columns that the user asked to have as text.
    if cells.empty or _is_string_type(column):
        return _text_format(cells)

    inferred = infer_dtype(cells)
    if inferred.startswith(("date", "period")):
        return _date_format(None)
    if inferred in ("string", "mixed", "mixed-integer", "time"):
        return _format_of_text(cells)
    numbers = pd.Series(read_numbers(cells)).dropna()
    if numbers.empty:
        return _text_format(cells)
    if numbers.isin([0, 1]).all():
        return {"kind": "flag"}
    may_be_dates = numbers.between(1900_01_01, 2199_12_31).all()
    if may_be_dates and _fits(cells, _date_format(None)):
        return _date_format(None)
    return {"kind": "number"}


def _is_string_type(column: pd.Series) -> bool:
    return isinstance(column.dtype, pd.StringDtype) and column.dtype.na_value is pd.NA


def _format_of_text(cells: pd.Series) -> Format:
    # As objects, they get Python's regular expressions even where pyarrow is installed.
    texts = cells.astype("str").astype(object).str.strip()
    texts = texts[~texts.str.lower().isin(AMONG_VALUES)]
    if texts.str.contains(r"\d").mean() > MOSTLY:
        dates = _date_format(day_comes_first(texts.drop_duplicates()))
        for form in (Format(kind="clock"), dates, _format_of_numbers(texts)):
            if form and _fits(texts, form):
                return form
    return _text_format(cells)


def _some(cells: pd.Series) -> pd.Series:
    return cells.iloc[:: 1 + len(cells) // N_TRIED]


def _fits(cells: pd.Series, form: Format) -> bool:
    return bool(np.isfinite(read_column(_some(cells), form)).mean() > MOSTLY)


def _date_format(dayfirst: bool | None) -> Format:
    latest_year = date.today().year + YEARS_AHEAD
    return {"kind": "date", "dayfirst": dayfirst, "latest_year": latest_year}


def _format_of_numbers(texts: pd.Series) -> Format | None:
    """Numbers that share any unit. Codes such as 007, B12 and "Plan 3" are not."""
    distinct = _some(texts.drop_duplicates()).str.normalize("NFKC").str.casefold()
    if len(distinct) <= FEW_NUMBERS or distinct.str.upper().str.fullmatch(CODE).any():
        return None
    if distinct.str.fullmatch(DURATION).all():
        return {"kind": "number"}
    around = distinct.str.extract(AROUND_A_NUMBER).dropna()
    units = around.value_counts(normalize=True)
    if units.empty or units.iloc[0] <= MOSTLY:
        return None
    before, after = units.index[0]
    is_a_price = distinct.str.contains(r"\d[.,]\d").any() and before.endswith(" ")
    if re.search(r"\w", CURRENCY.sub("", before)) and not is_a_price:
        return None
    unit = (before or after).strip().replace("%", "")

    def n_read(decimal: str) -> int:
        return np.isfinite([as_number(text, decimal, unit) for text in distinct]).sum()

    # Where both marks read as many cells, the rest of the file has the say.
    usual = texts.attrs.get("decimal", ".")
    return {
        "kind": "number",
        "decimal": max([usual, ".", ","], key=n_read),
        "unit": unit,
    }


def number_format(column: pd.Series) -> dict[str, str]:
    """The decimal mark and the unit of a column that is known to hold numbers."""
    form = Format(kind="number")
    if column.dtype.kind == "O":
        form = format_of(column.astype(object))
    return {"decimal": form.get("decimal", "."), "unit": form.get("unit", "")}


def _text_format(cells: pd.Series) -> Format:
    levels = cells.astype("str").value_counts().index.tolist()
    if len(levels) <= 2 * FEW_VALUES and (aliases := aliases_of(levels)):
        return {"kind": "text", "aliases": aliases}
    return {"kind": "text"}


def aliases_of(levels: list[str]) -> dict[str, str]:
    """What these categories become in a file where none of them is a word.

    Beside "staff", "15%" is text. In a file with no staff, it arrives as 0.15.
    """
    cells, keys = Cells.of(levels), [spelling(level) for level in levels]
    readings = [
        pd.Series(cells.dates(dayfirst=True)),
        pd.Series(cells.dates(dayfirst=False)),
        pd.Series(cells.numbers(",")),
        pd.Series(cells.numbers(".")),
    ]
    aliases = {}
    for reading in readings:
        for place, meaning in reading.dropna().items():
            aliases[spelling(meaning)] = keys[place]
    # Among numbers, a word such as "none" arrives as a gap.
    gaps = [key for key in keys if key in AMONG_VALUES] if aliases else []
    aliases = {alias: key for alias, key in aliases.items() if alias not in keys}
    if gaps:
        aliases |= dict.fromkeys(["", *gaps[1:]], gaps[0])
    return aliases


def holds_records(column: pd.Series) -> bool:
    """Whether its cells are dicts, as `pandas.read_json` leaves nested records."""
    return column.dtype == object and any(isinstance(c, dict) for c in _some(column))
