"""What one cell is: a gap, a number, a date or a word."""

import re
from functools import lru_cache
from typing import Literal

Sort = Literal["gap", "number", "date", "word"]

# Stands for the point of a number that a workbook holds as a number. Unlike a typed
# point, it can never be a mark for thousands.
POINT = "\1"
LINE_END = "\2"  # An extra cell that tells a short line from one with empty cells.

# These mean "missing" anywhere. In a text column, NA may be Namibia and - a sign.
GAPS = {"", "n/a", "#n/a", "<na>", "nan", "null", "<null>", "\\n", "?", LINE_END}
MAY_BE_ZERO = {"none", "nil", "-", "--", "–", "—"}
EXCELS_ERRORS = {"#div/0!", "#value!", "#num!", "#ref!", "#name?", "#nv"}
INFINITIES = {"inf": 1, "+inf": 1, "infinity": 1, "-inf": -1, "-infinity": -1}
# These can stand among numbers or dates, and leave the column what it is.
AMONG_VALUES = {"na", "n.a.", "nat", "missing", "unknown", ".", "k.a.", "н/д"}
AMONG_VALUES |= GAPS | MAY_BE_ZERO | EXCELS_ERRORS | set(INFINITIES)

OTHER_ZEROS = 0xFF10, 0x660, 0x6F0  # full-width, Arabic and Persian
DIGITS = {chr(zero + n): str(n) for zero in OTHER_ZEROS for n in range(10)}
ODD_MARKS, USUAL_MARKS = "．，－％＄￥−▲△’\xa0\u202f\u2009", ".,-%$¥---'   "
PLAIN = DIGITS | dict(zip(ODD_MARKS, USUAL_MARKS, strict=True))

# As numbers, these would lose digits or letters. No program writes 35000000 as 35E6.
CODE = re.compile(r"0\d+([.,]\d+)?|\d{16,}|\+\d{9,}|\d+E\d+")
UNIT = r"[A-Z]{0,2}\$|[€£¥₹₽₩₺₪%]|EUR|USD|GBP|CHF|JPY|CAD|AUD|INR|CNY|kr\.?|zł|руб\.?"
UNIT += r"|Kč|Ft|lei|円|\\"  # Japanese Windows stores its yen sign as a backslash.
# In a price, a dash stands for the zeros: 12,- and, as Excel's accounts have it, $ -.
DASH_FOR_ZERO = re.compile(
    r"(?<=\d[.,])[-–—]+(?!\d)|(?<=[$€£¥]) *-(?= *(\0|$))|(?<!\d)-(?= +[$€£¥] *(\0|$))"
)
SIGNS_OF_A_PRICE = ",-", ".-", ",–", ".–", ".—", "$", "€", "£", "¥"
LONGEST_NUMBER = 60  # characters. The pattern would be slow on a long text.


def _number_pattern(mark: str, thousands: str) -> re.Pattern[str]:
    """Its groups are signs, a unit, signs, the fraction, a unit and a last sign."""
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands} ']\d{{3}})+"
    indian = rf"[1-9]\d?(?:[{thousands}]\d\d)+[{thousands}]\d{{3}}"
    whole = rf"(?:{grouped}|{indian}|\d+|(?=[{mark}]\d))"
    fraction = rf"([{mark}{POINT}]\d*)?"
    exponent = r"(?:[eE](?!.*%)(?:\+?\d\d?|-\d+))?"
    before, after = rf"([-+( ]*)({UNIT})?([-( ]*)", rf" *({UNIT})?([-)]?)"
    return re.compile(before + whole + fraction + exponent + after, re.ASCII)


NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}

WEEKDAY = re.compile(r"(?i)\b(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?,? ")
MONTH = (  # Its one group is the first three letters.
    r"\b(?=(\w{3}))(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?"
    r"|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)\b\.?"
)
TIME = r"([ T,]+\d\d?:\d\d?(?::\d\d?(?:\.\d+)?)? ?(?:[AP]M|Z|UTC|[-+]\d\d:?\d\d)?)?"
# A year of two digits that would lie further ahead than this is in the last century.
YEARS_AHEAD = 10
# Each layout, by strptime's letters for its fields. "??" is a day and a month, in
# either order.
DATES = {
    "Ymd": r"\d{4}([-/.])\d\d?\1\d\d?",
    "??Y": r"\d\d?([-/.])\d\d?\1\d{4}",
    "??y": r"\d\d?([-/])\d\d?\1\d\d|\d\d\.\d\d\.\d\d",
    "dbY": rf"\d\d?[- ]{MONTH}[- ]\d{{4}}",
    "dby": rf"\d\d?[- ]{MONTH}[- ]\d\d",
    "bdY": rf"{MONTH} \d\d?,? \d{{4}}",
}
LONGEST_QUOTE = 60  # characters of the user's, in a message


def plain(text: str) -> str:
    """The same text, with other scripts' digits and marks as those of ASCII."""
    if not text.isascii():
        for odd, usual in PLAIN.items():
            text = text.replace(odd, usual)
    if any(sign in text for sign in SIGNS_OF_A_PRICE):  # A quick look first, for speed.
        text = DASH_FOR_ZERO.sub("0", text)
    return text


def plain_date(text: str) -> str:
    """The same, with no weekday, and with dashes for the signs of year and month."""
    text = plain(text)
    if re.search("[MTWFSmtwfs][A-Za-z]", text):  # A quick look first, for speed.
        text = WEEKDAY.sub("", text)
    if "年" in text:
        text = re.sub(r"年(\d+)月(\d+)日", r"-\1-\2", text)
    return text


def as_cell(value: object) -> str:
    """A workbook's or a DataFrame's value, as the text that reads back as it."""
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0").replace(".", POINT)
    return str(value).replace("\0", "").strip()


def unit_of(cell: str, mark: str) -> str | None:
    """The unit of a number, "" if it has none, and None if this is no number."""
    if len(cell) > LONGEST_NUMBER:
        return None
    found = NUMBER[mark].fullmatch(plain(cell).strip())
    if not found:
        return None
    before, left_unit, between, fraction, right_unit, after = found.groups("")
    if left_unit and right_unit:
        return None
    if after == "-" and not fraction:
        return None  # Accounts write 5.00- for a debt, but 2- is a school grade.
    signs = (before + between + after).replace(" ", "")
    if signs not in ("", "+", "-", "()"):
        return None
    return left_unit or right_unit


def fields_of(cell: str) -> str:
    """The order of a date's fields, or "" if this is no date."""
    text = plain_date(cell).strip()
    for fields, layout in DATES.items():
        if re.fullmatch(f"(?ai)(?:{layout}){TIME}", text):
            return fields
    return ""


def format_of(date: str, dayfirst: bool) -> str:
    """The strptime format that reads dates like this one."""
    fields = fields_of(date).replace("??", "dm" if dayfirst else "md")
    # Make each field a run of digits, and then put its code in the place of each run.
    text = re.sub("(?i)" + MONTH, "1", plain_date(date).strip())
    text = re.sub("(?i)[AP]M$", "%p", text)
    text = re.sub(r"(?i)(:.*)(Z|[-+]\d\d:?\d\d)$", r"\1%z", text)
    codes = iter(fields + ("IMSf" if "%p" in text else "HMSf"))
    return re.sub(r"\d+", lambda _: f"%{next(codes)}", text)


@lru_cache(4096)
def sort_of(cell: str) -> Sort:
    if plain(cell).strip().casefold() in AMONG_VALUES:
        return "gap"
    if any(unit_of(cell, mark) is not None for mark in ".,"):
        return "number"
    return "date" if fields_of(cell) else "word"


def is_value(cell: str) -> bool:
    return sort_of(cell) in ("number", "date")


def has_values(row: list[str]) -> bool:
    return any(map(is_value, row))


def words(row: list[str]) -> list[str]:
    return [cell for cell in row if sort_of(cell) == "word"]


def show(row: list[str]) -> str:
    """The start of a row, for a message."""
    text = " ".join(cell for cell in row if cell).replace(POINT, ".")
    return repr(text[:LONGEST_QUOTE])
