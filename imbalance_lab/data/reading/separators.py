"""Find a text file's separator and quotation mark, from its first lines."""

import csv
import re
from collections import Counter
from contextlib import suppress
from typing import Any

from imbalance_lab.data.reading.values import has_values, is_value

SEPARATORS = "\t;|,"  # A tie goes to the earlier, as commas also occur in values.
# Spaces also occur within names. So they must cut this share of the lines evenly,
SPACES_MUST_FIT = 0.7
# and any other separator must fit fewer lines than this share of theirs.
OTHERS_MAY_FIT = 0.9


def separator_of(lines: list[str], decimal: str | None, dialect: dict[str, Any]) -> str:
    """The one that cuts most lines into the same number of pieces."""
    n_even = {sep: _n_cut_evenly(lines, sep, dialect) for sep in SEPARATORS + " "}
    best = max(SEPARATORS, key=n_even.__getitem__)
    if _is_cut_by_spaces(lines, best, n_even):
        return " "
    if best == decimal and best not in lines[0] and '"' not in "".join(lines):
        return "\t"  # It is one column of decimal commas, so nothing may cut it.
    return best if n_even[best] else ","


def _n_cut_evenly(lines: list[str], sep: str, dialect: dict[str, Any]) -> int:
    if sep == " ":
        lines = [line.strip() for line in lines]
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        widths.update(map(len, csv.reader(lines, delimiter=sep, **dialect)))
    return max((n for width, n in widths.items() if width > 1), default=0)


def _is_cut_by_spaces(lines: list[str], rival: str, n_even: dict[str, int]) -> bool:
    top, last = lines[0], lines[-1].split()
    if len(top.split()) < 2 or not has_values(last):
        return False
    if n_even[" "] < max(n_even[rival], SPACES_MUST_FIT * len(lines)):
        return False
    with_commas = [cell for cell in last if "," in cell]
    are_decimals = all(is_value(c) and not c.endswith(",") for c in with_commas)
    if rival == "," and "," not in top and are_decimals:
        return True
    return n_even[rival] < OTHERS_MAY_FIT * n_even[" "]


def n_quoted(lines: list[str], sep: str, quote: str) -> int:
    """How many lines have a whole cell between two of this quotation mark."""
    edge = rf"(?:^|$|{re.escape(sep)})"
    cell = re.compile(rf"{edge} *{quote}[^{quote}]*{quote} *{edge}")
    return sum(1 for line in lines if cell.search(line))
