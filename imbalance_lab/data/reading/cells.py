"""A column of cells, judged by their shapes and converted all at once.

A cell's *shape* is its text with every digit made 1, bar leading zeros. A million
amounts have a dozen shapes, so no rule need look at a million cells.
"""

import re
from collections.abc import Collection, Iterable
from typing import Any, Self

import numpy as np
import pandas as pd

from imbalance_lab.data.reading import values
from imbalance_lab.data.reading.values import POINT, unit_of

MAX_SHAPES = 5000  # A column with more is text.


def shape_of(text: str) -> str:
    for odd, usual in () if text.isascii() else values.DIGITS.items():
        text = text.replace(odd, "０" if usual == "0" else "１")
    letters = np.frombuffer(text.encode(errors="replace"), np.uint8)
    digit = letters - 48 < 10
    digit[1:] &= digit[:-1] | (letters[1:] != 48)
    digit[:1] = False
    return (letters + digit.view(np.uint8) * (49 - letters)).tobytes().decode()


class Cells:
    """``raw`` holds text, or floats where pandas could read the column as it stood."""

    def __init__(self, shapes: pd.Categorical, raw: Any = None) -> None:
        self.codes, self.shapes, self.raw = shapes.codes, list(shapes.categories), raw
        self.are: dict[str, set[str]] = {"gap": set(), "number": set(), "date": set()}
        self.are["word"] = set(self.shapes) - values.GAPS
        if len(self.shapes) < MAX_SHAPES:
            for sort in self.are:
                self.are[sort] = {s for s in self.shapes if values.sort_of(s) == sort}
        found = self.are["number"]
        self.marks = [m for m in ".," if all(unit_of(s, m) is not None for s in found)]
        self.has_codes = any(values.CODE.fullmatch(s.strip()) for s in found)

    @classmethod
    def of(cls, column: Iterable[Any]) -> Self:
        raw = np.array(list(map(values.as_cell, column)), dtype=object)
        shapes = shape_of("\0".join(["", *raw])).split("\0")[1:]
        return cls(pd.Categorical(pd.Index(shapes, object)), raw)

    def __getitem__(self, rows: np.ndarray) -> "Cells":
        shapes = pd.Categorical.from_codes(self.codes[rows], self.shapes)
        return Cells(shapes.remove_unused_categories(), self.raw[rows])

    def shaped(self, shapes: Collection[str]) -> np.ndarray:
        """Which cells have one of these shapes."""
        return np.array([shape in shapes for shape in self.shapes], bool)[self.codes]

    def equal_to(self, text: str) -> np.ndarray:
        if self.raw.dtype == object:
            return self.raw == text
        return self.raw == Cells.of([text]).numbers(".")

    def is_plain(self, mark: str) -> bool:
        """Whether pandas would read each cell as we do."""
        usual = re.compile(r"[-+]?[01.,]*([eE][-+]?[01]+)? *").fullmatch
        odd = self.are["word"] or self.are["date"] or self.has_codes
        return mark in self.marks and not odd and all(map(usual, self.are["number"]))

    def texts(self) -> np.ndarray:
        gaps = {s for s in self.shapes if s.strip().casefold() in values.GAPS}
        texts = np.where(self.shaped(gaps), "", self.raw)
        untidy = self.shaped({s for s in self.shapes if s != s.strip() or POINT in s})
        texts[untidy] = [cell.strip().replace(POINT, ".") for cell in texts[untidy]]
        return np.where(texts == "", np.nan, texts)

    def numbers(self, mark: str) -> np.ndarray:
        """Each cell as a float, or NaN if it is no number with that decimal mark."""
        if self.raw.dtype == float:
            return self.raw
        units = {
            s: u for s in self.are["number"] if (u := unit_of(s, mark)) is not None
        }
        found, rows = np.full(len(self.raw), np.nan), self.shaped(units)
        text = values.plain("\0".join(self.raw[rows]))
        for unit in sorted(set(units.values()) - {"", "%"}, key=len, reverse=True):
            text = text.replace(unit, "")
        if any(re.search(r"-\s*$|%.*\d", values.plain(s)) for s in units):
            text = re.sub(r"([^\0]+)-\s*(?=\0|$)", r"-\1", text)
            text = re.sub(r"%([^\0]+)", r"\1%", text)
        marks = f"(\0{POINT}{mark}".encode()
        others = bytes(set(range(256)) - set(b"0123456789eE-%" + marks))
        digits = text.encode().translate(bytes.maketrans(marks, b"- .."), others)
        found[rows] = np.fromstring(digits.replace(b"%", b"e-2"), sep=" ")
        return found

    def dates(self, dayfirst: bool) -> np.ndarray:
        """Each cell as a time in UTC, or NaT if it is no date in that order."""
        found = np.full(len(self.raw), "NaT", "datetime64[us]")
        formats = {s: values.format_of(s, dayfirst) for s in self.are["date"]}
        for form in set(formats.values()):
            rows = self.shaped({s for s in formats if formats[s] == form})
            codes, cells = pd.factorize(self.raw[rows])
            text = values.plain_date("\0".join(map(str.strip, cells)))
            text = re.sub("(?i)" + values.MONTH, r"\1", text) if "%b" in form else text
            at = pd.to_datetime(text.split("\0"), "coerce", utc=True, format=form)
            found[rows] = at.tz_localize(None).as_unit("us")[codes]
        return found
