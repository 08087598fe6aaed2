"""Read a table as people save it. Start with ``table.py``.

files, workbooks, extents       Take the table out of an archive or a workbook.
typed_files                     The formats that pandas reads in one call.
text, separators                The encoding, separator and quotes of a text file.
layout                          Titles, the header, and a row of units.
grid, records, totals           The cells, without the rows that are no records.
values, cells                   What one cell is, and a whole column of them.
columns, dates                  Each column's type.
"""
