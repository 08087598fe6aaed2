"""Read the records with pandas, twice: first their shapes, and then their values."""

import re
from collections import Counter
from itertools import count
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from imbalance_lab.data.reading import files
from imbalance_lab.data.reading.cells import Cells, shape_of
from imbalance_lab.data.reading.layout import NO_ROWS, Rows
from imbalance_lab.data.reading.text import Text
from imbalance_lab.data.reading.totals import find_totals
from imbalance_lab.data.reading.values import GAPS, LINE_END, POINT, show, words

FOOTNOTE = re.compile(r"(?i)\*|.*: |(source|note|generated|exported|printed)\b")


class Grid:
    """``columns`` holds the cells by name, and ``lines`` each row's line number."""

    def __init__(self, text: Text, names: list[str], top: Rows, notes: Any) -> None:
        self.text, self.names, self.notes, self.start = text, names, notes, min(top)
        self._rows: Rows = {}  # those that a message has quoted
        usual = Counter(map(len, top.values())).most_common(1)[0][0]
        self.width, self.widest = len(names) or usual, max(len(names), usual)
        self.needed = max((i + 1 for i, n in enumerate(names) if n), default=usual)
        try:
            self.cells = self._shapes(top)
        except pd.errors.ParserError:
            long = (line for line, row in text.rows(self.start) if row[self.widest :])
            self._refuse(next(long, self.start))
        self.places = _places(names or [""] * usual, self.cells)
        self.columns = {name: self.cells[i] for name, i in self.places.items()}
        self.lines = np.arange(len(self.cells[0].codes), dtype="i4") + self.start
        for cells in (c for c in self.cells if "\n" in "".join(c.shapes)):
            breaks = np.array([shape.count("\n") for shape in cells.shapes], "i4")
            self.lines[1:] += breaks[cells.codes[:-1]].cumsum()
        for line in self.lines[:-1][np.diff(self.lines) > 1][:200]:
            if any(cell.count(text.sep) >= self.width > 1 for cell in self.row(line)):
                notes.append(
                    f"Quotation marks on line {line} put several lines into one cell. "
                    "If they are stray, remove them."
                )

    def _shapes(self, top: Rows) -> list[Cells]:
        end, n_lines, places = self.text.sep + LINE_END, 0, range(self.widest + 1)

        def change(lines: str) -> str:
            nonlocal n_lines
            # A first row of words keeps pandas from taking any shape for a number.
            first = "" if n_lines else LINE_END + end * self.widest + "\n"
            n_lines += lines.count("\n")
            files.check_size(n_lines * self.width, files.MAX_CELLS, "cells")
            return first + shape_of("\n" + lines)[1:].replace("\n", end + "\n")

        # Free text has as many shapes as cells, and nearly all of them can be one.
        seen = {(i, shape_of(c)) for r in top.values() for i, c in enumerate(r)}
        varied = Counter(i for i, shape in seen if words([shape]))
        kinds = {i: object if varied[i] > 100 else "category" for i in places}
        table = self.text.parse(self.start, change, kinds)
        for i in (i for i in kinds if kinds[i] is object):
            table[i] = pd.Categorical(list(map(_coarse, table[i].to_numpy())))
        return [Cells(table[i].array[1:]) for i in kinds]

    def _refuse(self, line: int) -> NoReturn:
        raise ValueError(
            f"Line {line} has {len(self.row(line))} values where the table has "
            f"{self.width}: {show(self.row(line))}. Mend that line: a value that "
            "contains the separator needs quotation marks. If the whole table is cut "
            "wrongly, pass sep= or header=."
        )

    def row(self, line: Any) -> list[str]:
        if line not in self._rows:
            self._rows[line] = next(self.text.rows(line))[1]
        return self._rows[line]

    def where(self, name: str, rows: np.ndarray) -> str:
        """The first of these rows' cells, for a message."""
        line = self.lines[rows.argmax()]
        cell = self.row(line)[self.places[name]].replace(POINT, ".")
        return f"{cell[:60]!r} in column {name!r}, line {line}"

    def load(self, mark: str, as_text: list[str]) -> None:
        """Fetch the values, and leave out the rows that are not records."""
        gaps = {
            self.places[name]: ["", *cells.are["gap"]]
            for name, cells in self.columns.items()
            if cells.are["number"] and cells.is_plain(mark) and name not in as_text
        }
        kinds = {i: float if i in gaps else object for i in range(self.widest)}
        marks = {"decimal": mark, "thousands": ".,".replace(mark, "")}
        raw = self.text.parse(self.start, str, kinds, na_values=gaps, **marks)
        for i, column in raw.items():
            self.cells[i].raw = column.to_numpy()
        empty, (lengths, filled) = {"", LINE_END}, np.zeros((2, len(raw)), "i4")
        del raw, column  # so that each column's memory is freed once it is converted
        for i, cells in enumerate(self.cells):
            lengths[cells.shaped({LINE_END})] = i
            filled += ~cells.shaped(empty)
        keep, pairs = filled > 0, zip(self.names, self.cells, strict=False)
        if same := [cells.equal_to(name) for name, cells in pairs if name]:
            again = np.flatnonzero(np.all(same, axis=0))
            self._skip(keep, again, "which repeats the header")
        for at in np.flatnonzero(keep)[:0:-1][:20] if self.width > 1 else ():
            brief = filled[at] == 1 or lengths[at] < self.needed
            text = "".join(words(self.row(self.lines[at]))[:1]) if brief else ""
            apart = not filled[at - 1] or (lengths[at] == 1 and " " in text)
            if not (text and (apart or FOOTNOTE.match(text))):
                break
            self._skip(keep, [at], "a footnote")
        totals, doubted = find_totals(list(self.columns.values()), keep)
        self._skip(keep, totals, "a total")
        for line in self.lines[doubted]:
            self.notes.append(f"Kept line {line}, as it is not the sum of those above.")
        beyond = np.any([~c.shaped(empty) for c in self.cells[self.width :]], axis=0)
        if (ragged := keep & (beyond | (lengths < self.needed))).any():
            self._refuse(self.lines[ragged.argmax()])
        if not keep.any():
            raise ValueError(NO_ROWS)
        self.cells, self.lines = [], self.lines[keep]
        for name in () if keep.all() else self.columns:
            self.columns[name] = self.columns[name][keep]

    def _skip(self, keep: np.ndarray, rows: Any, why: str) -> None:
        keep[rows] = False
        for k, line in enumerate(self.lines[rows]):
            shown = f": {show(self.row(line))}" if k < 3 else ""
            self.notes.append(f"Skipped line {line}, {why}{shown}.")


def _coarse(shape: str) -> str:
    tidy = shape.isprintable() and shape[-1:] != " "
    return "word" if tidy and shape.casefold() not in GAPS else shape


def _places(names: list[str], cells: list[Cells]) -> dict[str, int]:
    """A name of its own for each column, bar those with neither name nor values."""
    names = [" ".join(name.replace(POINT, ".").split()) for name in names]
    places: dict[str, int] = {}
    in_header = set(names)
    for i, name in enumerate(names):
        if name or set(cells[i].shapes) - {"", LINE_END}:
            base = name or f"column_{len(places) + 1}"
            options = (base if n == 1 else f"{base}_{n}" for n in count(1))
            free = (o for o in options if o == name or o not in in_header)
            places[next(option for option in free if option not in places)] = i
    return places
