"""Turn a workbook's sheet into text, so that it is read as any text file is."""

import csv
import io
from typing import IO
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, MergedCellsNotSupported, SheetVisibleEnum

from imbalance_lab.data.reading import files
from imbalance_lab.data.reading.extents import check_extents
from imbalance_lab.data.reading.values import as_cell

OLD_EXCEL = b"\xd0\xcf\x11\xe0"  # how an xls file begins
# A sheet with this many times the cells of any other is the table, beside its notes.
BY_FAR_THE_LARGEST = 5
Corner = tuple[int, int]  # a row and a column


def is_workbook(file: IO[bytes]) -> bool:
    return files.first_bytes(file) in (files.ZIP, OLD_EXCEL)


def as_csv(file: IO[bytes], sheet: str | int | None, notes: list[str]) -> IO[bytes]:
    """A workbook's sheet as tab-separated UTF-8, with a line for each row."""
    if files.first_bytes(file) == files.ZIP:
        check_extents(ZipFile(file))
    file.seek(0)
    book = CalamineWorkbook.from_filelike(file)
    tables = _likely_tables(book, notes) if sheet is None else []
    name = files.chosen(book.sheet_names, tables, sheet)
    try:
        chosen = book.get_sheet_by_name(name, load_merged_cells=True)
        merged = chosen.merged_cell_ranges
    except MergedCellsNotSupported:  # in an OpenDocument file
        chosen, merged = book.get_sheet_by_name(name, load_merged_cells=False), []
    cells, start = chosen.to_python(), chosen.start or (0, 0)
    _fill_merged(cells, start, merged)

    text = io.StringIO()
    text.write("\n" * start[0])
    rows = (map(as_cell, row) for row in cells)
    csv.writer(text, delimiter="\t", quoting=csv.QUOTE_ALL).writerows(rows)
    return io.BytesIO(text.getvalue().encode())


def _likely_tables(book: CalamineWorkbook, notes: list[str]) -> list[str]:
    shown = SheetVisibleEnum.Visible
    visible = [each.name for each in book.sheets_metadata if each.visible == shown]
    if len(visible) < 2:
        return visible
    sizes = {}
    for name in visible:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        # One column beside a table is more likely its notes.
        sizes[name] = sheet.height * sheet.width if sheet.width > 1 else 0
    largest = max(sizes.values())
    tables = [name for name in sizes if BY_FAR_THE_LARGEST * sizes[name] >= largest]
    notes.append(f"Read the sheet {tables[0]!r}, by far the largest of {visible}.")
    return tables


def _fill_merged(
    cells: list[list], start: Corner, merged: list[tuple[Corner, Corner]]
) -> None:
    """A cell that is merged downwards speaks for each of its rows."""
    width = len(cells[0]) if cells else 0
    for (top, left), (bottom, right) in merged:
        first, last, column = top - start[0], bottom - start[0], left - start[1]
        if left == right and first >= 0 and 0 <= column < width:
            for row in cells[first : last + 1]:
                row[column] = cells[first][column]
