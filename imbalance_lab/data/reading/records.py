"""Leave out the rows that are no records: repeated headers, footnotes and totals."""

import re

import numpy as np

from imbalance_lab.data.reading.grid import EMPTY, Grid
from imbalance_lab.data.reading.layout import NO_ROWS
from imbalance_lab.data.reading.totals import find_totals
from imbalance_lab.data.reading.values import LINE_END, show, words

FOOTNOTE = re.compile(r"(?i)\*|.*: |(source|note|generated|exported|printed)\b")
MOST_FOOTNOTES = 20
MOST_QUOTED = 3  # Of the rows that are skipped for one reason. Each is slow to fetch.


def keep_records(grid: Grid) -> None:
    """Each row that is left out gets a note. One that is cut wrongly is an error."""
    n_cells, n_filled = np.zeros((2, len(grid.lines)), "i4")
    for place, cells in enumerate(grid.cells):
        n_cells[cells.shaped({LINE_END})] = place
        n_filled += ~cells.shaped(EMPTY)
    keep = n_filled > 0

    def skip(rows: list[int], why: str) -> None:
        keep[rows] = False
        for number, line in enumerate(grid.lines[rows]):
            quote = f": {show(grid.row(line))}" if number < MOST_QUOTED else ""
            grid.notes.append(f"Skipped line {line}, {why}{quote}.")

    skip(_repeated_headers(grid), "which repeats the header")
    for row in _footnotes(grid, keep, n_cells, n_filled):
        skip([row], "a footnote")
    totals, doubted = find_totals(list(grid.columns.values()), keep)
    skip(totals, "a total")
    for line in grid.lines[doubted]:
        grid.notes.append(f"Kept line {line}, as it is not the sum of those above.")

    is_ragged = n_cells < grid.needed
    for cells in grid.cells[grid.width :]:
        is_ragged |= ~cells.shaped(EMPTY)
    if (keep & is_ragged).any():
        grid.refuse(grid.lines[keep & is_ragged][0])
    if not keep.any():
        raise ValueError(NO_ROWS)
    grid.keep_only(keep)


def _repeated_headers(grid: Grid) -> list[int]:
    pairs = zip(grid.names, grid.cells, strict=False)
    same = [cells.equal_to(name) for name, cells in pairs if name]
    return np.flatnonzero(np.all(same, axis=0)).tolist() if same else []


def _footnotes(
    grid: Grid, keep: np.ndarray, n_cells: np.ndarray, n_filled: np.ndarray
) -> list[int]:
    """From the last row up, the brief ones that stand apart or read like a note."""
    found: list[int] = []
    if grid.width < 2:
        return found
    from_the_end = np.flatnonzero(keep)[1:][::-1]
    for row in from_the_end[:MOST_FOOTNOTES]:
        is_brief = n_filled[row] == 1 or n_cells[row] < grid.needed
        texts = words(grid.row(grid.lines[row])) if is_brief else []
        if not texts:
            break
        follows_empty_line = n_filled[row - 1] == 0
        is_a_sentence = n_cells[row] == 1 and " " in texts[0]
        if not (follows_empty_line or is_a_sentence or FOOTNOTE.match(texts[0])):
            break
        found.append(row)
    return found
