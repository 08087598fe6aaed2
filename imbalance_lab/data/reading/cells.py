"""A column of cells, judged by their shapes and converted all at once.

A cell's *shape* is its text with every digit made 1, bar leading zeros. A million
amounts have a dozen shapes, so no rule need look at a million cells. To convert them,
the cells are joined by zero bytes into one text, which is quick to search and change.
"""

import re
from collections.abc import Collection, Iterable
from typing import Any, Self

import numpy as np
import pandas as pd

from imbalance_lab.data.reading import values
from imbalance_lab.data.reading.values import POINT, Sort, unit_of

MAX_SHAPES = 5000  # A column with more is text.
PANDAS_CAN_READ = re.compile(r"[-+]?[01.,]*([eE][-+]?[01]+)? *")
ZERO, ONE = ord("0"), ord("1")


def shape_of(text: str) -> str:
    """The shapes of many cells at once. The text's first character is left as it is."""
    if not text.isascii():
        for odd, usual in values.DIGITS.items():
            text = text.replace(odd, "０" if usual == "0" else "１")
    letters = np.frombuffer(text.encode(errors="replace"), np.uint8)
    becomes_one = letters - ZERO < 10  # A byte below "0" wraps round, and is large.
    becomes_one[1:] &= becomes_one[:-1] | (letters[1:] != ZERO)
    becomes_one[:1] = False
    # This sum is several times quicker than np.where.
    shaped = letters + becomes_one.view(np.uint8) * (ONE - letters)
    return shaped.tobytes().decode()


class Cells:
    """One column.

    Attributes
    ----------
    raw
        Text, or floats where pandas could read the column as it stood.
    shapes, codes
        The distinct shapes, and the place of each cell's among them.
    are
        The shapes of each sort.
    marks
        The decimal marks under which all of its numbers can be read.
    """

    def __init__(self, shapes: pd.Categorical, raw: Any = None) -> None:
        self.raw, self.codes = raw, shapes.codes
        self.shapes: list[str] = list(shapes.categories)
        self.are: dict[Sort, set[str]]
        self.are = {"gap": set(), "number": set(), "date": set(), "word": set()}
        if len(self.shapes) < MAX_SHAPES:
            for shape in self.shapes:
                self.are[values.sort_of(shape)].add(shape)
        else:
            self.are["word"] = set(self.shapes) - values.GAPS
        numbers = self.are["number"]
        self.marks = [m for m in ".," if len(self._units(m)) == len(numbers)]
        self.has_codes = any(values.CODE.fullmatch(s.strip()) for s in numbers)

    @classmethod
    def of(cls, column: Iterable[object]) -> Self:
        raw = np.array([values.as_cell(value) for value in column], dtype=object)
        shapes = shape_of("\0".join(["", *raw])).split("\0")[1:]
        return cls(pd.Categorical(pd.Index(shapes, object)), raw)

    def __getitem__(self, rows: np.ndarray) -> "Cells":
        shapes = pd.Categorical.from_codes(self.codes[rows], self.shapes)
        return Cells(shapes.remove_unused_categories(), self.raw[rows])

    def _units(self, mark: str) -> dict[str, str]:
        """The shapes that are numbers under this decimal mark, each with its unit."""
        units = {shape: unit_of(shape, mark) for shape in self.are["number"]}
        return {shape: unit for shape, unit in units.items() if unit is not None}

    def shaped(self, shapes: Collection[str]) -> np.ndarray:
        """Which cells have one of these shapes."""
        return np.array([shape in shapes for shape in self.shapes], bool)[self.codes]

    def holds_only(self, sort: Sort) -> bool:
        """Whether it has cells of this sort, and otherwise only gaps."""
        present = {each for each, shapes in self.are.items() if shapes}
        return present - {"gap"} == {sort} and not self.has_codes

    def equal_to(self, text: str) -> np.ndarray:
        if self.raw.dtype == object:
            return self.raw == text
        return self.raw == Cells.of([text]).numbers(".")

    def is_plain(self, mark: str) -> bool:
        """Whether pandas would read each cell as we do."""
        if self.are["word"] or self.are["date"] or self.has_codes:
            return False
        numbers = self.are["number"]
        return mark in self.marks and all(map(PANDAS_CAN_READ.fullmatch, numbers))

    def texts(self) -> np.ndarray:
        """Each cell as tidy text, or NaN if it is a gap."""
        gaps = {s for s in self.shapes if s.strip().casefold() in values.GAPS}
        texts = np.where(self.shaped(gaps), "", self.raw)
        untidy = self.shaped({s for s in self.shapes if s != s.strip() or POINT in s})
        texts[untidy] = [cell.strip().replace(POINT, ".") for cell in texts[untidy]]
        return np.where(texts == "", np.nan, texts)

    def numbers(self, mark: str) -> np.ndarray:
        """Each cell as a float, or NaN if it is no number with that decimal mark."""
        if self.raw.dtype == float:
            return self.raw
        units = self._units(mark)
        rows = self.shaped(units)
        text = values.plain("\0".join(self.raw[rows]))
        currencies = set(units.values()) - {"", "%"}
        for currency in sorted(currencies, key=len, reverse=True):
            text = text.replace(currency, "")
        if any(re.search(r"-\s*$|%.*\d", values.plain(shape)) for shape in units):
            text = re.sub(r"([^\0]+)-\s*(?=\0|$)", r"-\1", text)  # 5.00- is -5.00
            text = re.sub(r"%([^\0]+)", r"\1%", text)  # %5 is 5%
        found = np.full(len(self.raw), np.nan)
        found[rows] = _as_floats(text, mark)
        return found

    def dates(self, dayfirst: bool) -> np.ndarray:
        """Each cell as a time in UTC, or NaT if it is no date in that order."""
        found = np.full(len(self.raw), "NaT", "datetime64[us]")
        formats = {s: values.format_of(s, dayfirst) for s in self.are["date"]}
        for form in set(formats.values()):
            rows = self.shaped({shape for shape in formats if formats[shape] == form})
            codes, distinct = pd.factorize(self.raw[rows])
            text = values.plain_date("\0".join(map(str.strip, distinct)))
            if "%b" in form:  # It needs the months' short names.
                text = re.sub("(?i)" + values.MONTH, r"\1", text)
            times = pd.to_datetime(text.split("\0"), "coerce", utc=True, format=form)
            found[rows] = times.tz_localize(None).as_unit("us")[codes]
        return found


def _as_floats(text: str, mark: str) -> np.ndarray:
    """The numbers in joined cells. Marks for thousands, and the like, are deleted."""
    changes = {"(": "-", "\0": " ", POINT: ".", mark: "."}
    old, new = "".join(changes).encode(), "".join(changes.values()).encode()
    deleted = bytes(set(range(256)) - set(b"0123456789eE-%" + old))
    digits = text.encode().translate(bytes.maketrans(old, new), deleted)
    return np.fromstring(digits.replace(b"%", b"e-2"), sep=" ")
