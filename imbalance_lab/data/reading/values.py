"""What one cell means: a gap, a number or a date."""

import datetime
import math
import re
from typing import Any
from unicodedata import normalize

# These mean "missing" anywhere. In a text column, NA may be Namibia and - a sign.
GAPS = {"", "n/a", "#n/a", "<na>", "nan", "null", "\\n", "?"}
GAPS_AMONG_VALUES = GAPS | {
    *("na", "n.a.", "none", "nil", "nat", "missing", "unknown", "k.a.", "н/д"),
    *("-", "--", "–", "—", "."),
    *("#div/0!", "#value!", "#num!", "#ref!", "#name?", "#nv"),
}
NOT_DIGIT = r"\D"
UNIT = (
    r"[A-Z]{0,2}\$|[€£¥₹₽₩₺₪%]|(?:EUR|USD|GBP|CHF|JPY|CAD|AUD|INR|CNY|kr\.?|zł|руб\.?)"
)
NUMBER = {
    mark: re.compile(
        rf"(?P<before>[-+(\s]*)(?P<left>{UNIT})?(?P<between>[-(\s]*)"
        rf"(?P<whole>[1-9]\d{{0,2}}(?:[{other}\s'’]\d{{3}})+"
        rf"|[1-9]\d?(?:[{other}]\d\d)+[{other}]\d{{3}}|\d+|(?=[{mark}]\d))"
        rf"(?:[{mark}](?P<fraction>\d*))?(?P<power>[eE][-+]?\d{{1,3}})?"
        rf"\s*(?P<right>{UNIT})?(?P<after>[-)]?)"
    )
    for mark, other in (".,", ",.")
}
TIME = (
    r"(?:[ T,]+\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[AaPp][Mm]|Z|UTC|[-+]\d\d:?\d\d)?)?"
)
MONTH = (
    r"(?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)\.?"
)
EITHER_ORDER = re.compile(
    rf"(\d\d?(?=[-/]|\.\d\d?\.\d{{4}})|\d\d(?=\.\d\d\.))"
    rf"([-/.])(\d\d?)\2(\d{{4}}|\d\d)({TIME})"
)
ONE_ORDER = re.compile(
    rf"(?:[12]\d{{3}}([-/.])\d\d?\1\d\d?|\d\d?[- ]{MONTH}[- ]\d\d(?:\d\d)?"
    rf"|{MONTH} \d\d?,? \d{{4}}){TIME}"
)


def is_gap(cell: Any) -> bool:
    return isinstance(cell, str) and cell.casefold() in GAPS_AMONG_VALUES


def is_date(cell: Any) -> bool:
    if isinstance(cell, str):
        return bool(ONE_ORDER.fullmatch(cell) or EITHER_ORDER.fullmatch(cell))
    return isinstance(cell, datetime.date)


def number(cell: Any, mark: str) -> tuple[float, str] | None:
    """The value and its unit, if this is a number with that decimal mark."""
    if not isinstance(cell, str):
        return (cell, "") if type(cell) in (int, float) else None
    if len(cell) > 60 or not (
        found := NUMBER[mark].fullmatch(normalize("NFKC", cell).replace("−", "-"))
    ):
        return None
    signs = "".join((found["before"] + found["between"] + found["after"]).split())
    if signs not in ("", "+", "-", "()") or (found["left"] and found["right"]):
        return None
    unit = found["left"] or found["right"] or ""
    power = int((found["power"] or "e0")[1:]) - 2 * (unit == "%")
    value = float(
        f"0{re.sub(NOT_DIGIT, '', found['whole'])}.{found['fraction'] or 0}e{power}"
    )
    return (
        (-value if signs in ("-", "()") else value, unit)
        if math.isfinite(value)
        else None
    )


def is_value(cell: Any) -> bool:
    return (
        not isinstance(cell, str) or is_date(cell) or any(number(cell, m) for m in ".,")
    )


def as_text(cell: Any) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def words(row: list[Any]) -> list[str]:
    return [cell for cell in row if not is_gap(cell) and not is_value(cell)]


def filled(row: list[Any]) -> int:
    return len(row) - row.count("")


def show(row: list[Any]) -> str:
    return repr(" ".join(as_text(cell) for cell in row if cell != "")[:60])
