"""What one cell is: a gap, a number, a date or a word."""

import re
from functools import lru_cache
from typing import Any

# Stands for the point of a number that a workbook holds as a number. Unlike a typed
# point, it can never be a mark for thousands.
POINT = "\1"
LINE_END = "\2"  # An extra cell that tells a short line from one with empty cells.
# These mean "missing" anywhere. In a text column, NA may be Namibia and - a sign.
GAPS = {"", "n/a", "#n/a", "<na>", "nan", "null", "<null>", "\\n", "?", LINE_END}
MAY_BE_ZERO = {"none", "nil", "-", "--", "–", "—"}
AMONG_VALUES = GAPS | MAY_BE_ZERO | {"na", "n.a.", "nat", "missing", "unknown", "."}
AMONG_VALUES |= {"k.a.", "н/д", "#div/0!", "#value!", "#num!", "#ref!", "#name?", "#nv"}
INFINITIES = {"inf": 1, "+inf": 1, "infinity": 1, "-inf": -1, "-infinity": -1}
AMONG_VALUES |= set(INFINITIES)
DIGITS = {chr(zero + n): str(n) for zero in (0xFF10, 0x660, 0x6F0) for n in range(10)}
PLAIN = DIGITS | dict(
    zip("．，－％＄￥−▲△’\xa0\u202f\u2009", ".,-%$¥---'   ", strict=True)
)

# As numbers, these would lose digits or letters. No program writes 35000000 as 35E6.
CODE = re.compile(r"0\d+([.,]\d+)?|\d{16,}|\+\d{9,}|\d+E\d+")
UNIT = r"[A-Z]{0,2}\$|[€£¥₹₽₩₺₪%]|EUR|USD|GBP|CHF|JPY|CAD|AUD|INR|CNY|kr\.?|zł|руб\.?"
UNIT += r"|Kč|Ft|lei|円|\\"  # Japanese Windows stores its yen sign as a backslash.
# In a price, a dash stands for the zeros: 12,- and, as Excel's accounts have it, $ -.
DASH_FOR_ZERO = re.compile(
    r"(?<=\d[.,])[-–—]+(?!\d)|(?<=[$€£¥]) *-(?= *(\0|$))|(?<!\d)-(?= +[$€£¥] *(\0|$))"
)
WEEKDAY = re.compile(r"(?i)\b(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?,? ")
NUMBER = {
    mark: re.compile(
        rf"(?a)([-+( ]*)({UNIT})?([-( ]*)(?:[1-9]\d{{0,2}}(?:[{other} ']\d{{3}})+"
        rf"|[1-9]\d?(?:[{other}]\d\d)+[{other}]\d{{3}}|\d+|(?=[{mark}]\d))"
        rf"([{mark}{POINT}]\d*)?(?:[eE](?!.*%)(?:\+?\d\d?|-\d+))? *({UNIT})?([-)]?)"
    )
    for mark, other in (".,", ",.")
}
MONTH = (
    r"\b(?=(\w{3}))(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?"
    r"|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)\b\.?"
)
TIME = r"([ T,]+\d\d?:\d\d?(?::\d\d?(?:\.\d+)?)? ?(?:[AP]M|Z|UTC|[-+]\d\d:?\d\d)?)?"
# A year of two digits that would lie further ahead than this is in the last century.
YEARS_AHEAD = 10
DATES = {  # by their fields; "??" is a day and a month, in either order
    "Ymd": r"\d{4}([-/.])\d\d?\1\d\d?",
    "??Y": r"\d\d?([-/.])\d\d?\1\d{4}",
    "??y": r"\d\d?([-/])\d\d?\1\d\d|\d\d\.\d\d\.\d\d",
    "dbY": rf"\d\d?[- ]{MONTH}[- ]\d{{4}}",
    "dby": rf"\d\d?[- ]{MONTH}[- ]\d\d",
    "bdY": rf"{MONTH} \d\d?,? \d{{4}}",
}


def plain(text: str) -> str:
    """The same text, with other scripts' digits and marks as those of ASCII."""
    for odd, usual in () if text.isascii() else PLAIN.items():
        text = text.replace(odd, usual)
    dashed = any(each in text for each in (",-", ".-", ",–", ".–", ".—", *"$€£¥"))
    return DASH_FOR_ZERO.sub("0", text) if dashed else text


def plain_date(text: str) -> str:
    """The same, with no weekday, and with dashes for the signs of year and month."""
    text = plain(text)
    if re.search("[MTWFSmtwfs][A-Za-z]", text):  # A quick look first, for speed.
        text = WEEKDAY.sub("", text)
    return re.sub(r"年(\d+)月(\d+)日", r"-\1-\2", text) if "年" in text else text


def as_cell(value: Any) -> str:
    """A workbook's or a DataFrame's value, as the text that reads back as it."""
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0").replace(".", POINT)
    return str(value).replace("\0", "").strip()


def unit_of(cell: str, mark: str) -> str | None:
    """The unit of a number, "" if it has none, and None if this is no number."""
    if len(cell) > 60 or not (found := NUMBER[mark].fullmatch(plain(cell).strip())):
        return None
    before, left, between, fraction, right, after = found.groups("")
    if (left and right) or (after == "-" and not fraction):
        return None  # Accounts write 5.00- for a debt, but 2- is a school grade.
    signs = (before + between + after).replace(" ", "")
    return left or right if signs in ("", "+", "-", "()") else None


def fields_of(cell: str) -> str:
    """The order of a date's fields, or "" if this is no date."""
    layouts = ((f, f"(?ai)(?:{layout}){TIME}") for f, layout in DATES.items())
    return next(
        (f for f, each in layouts if re.fullmatch(each, plain_date(cell).strip())), ""
    )


def format_of(date: str, dayfirst: bool) -> str:
    """The strptime format that reads dates like this one."""
    fields = fields_of(date).replace("??", "dm" if dayfirst else "md")
    date = re.sub(
        "(?i)[AP]M$", "%p", re.sub("(?i)" + MONTH, "1", plain_date(date).strip())
    )
    date = re.sub(r"(?i)(:.*)(Z|[-+]\d\d:?\d\d)$", r"\1%z", date)
    codes = iter(fields + ("IMSf" if "%p" in date else "HMSf"))
    return re.sub(r"\d+", lambda _: f"%{next(codes)}", date)


@lru_cache(4096)
def sort_of(cell: str) -> str:
    if plain(cell).strip().casefold() in AMONG_VALUES:
        return "gap"
    if any(unit_of(cell, mark) is not None for mark in ".,"):
        return "number"
    return "date" if fields_of(cell) else "word"


def is_value(cell: str) -> bool:
    return sort_of(cell) in ("number", "date")


def words(row: list[str]) -> list[str]:
    return [cell for cell in row if sort_of(cell) == "word"]


def show(row: list[str]) -> str:
    return repr(" ".join(filter(None, row)).replace(POINT, ".")[:60])
