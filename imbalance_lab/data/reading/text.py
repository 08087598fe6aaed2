"""How a text file is written: its encoding, separator and quotes, or as ARFF."""

import csv
import io
import re
import statistics
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import IO, Any

import chardet
import pandas as pd

from imbalance_lab.data.reading import files
from imbalance_lab.data.reading.values import is_value

ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
ENCODINGS += ["cp1252", "cp1251", "cp1253", "cp1254", "iso8859-9", "cp1255", "cp1256"]
ENCODINGS += ["gb18030", "cp932", "cp949", "cp950"]  # With cp1250, £5 would become Ł5.
MB = 2**20
SEPARATORS = "\t;|,"  # A tie goes to the earlier, as commas also occur in values.
ATTRIBUTE = re.compile(r"""(?im)^\s*@attribute\s+(?:'(.*?)'|"(.*?)"|([^\s{]+)) *(.*)""")


def encoding_of(file: IO[bytes], notes: list[str]) -> str:
    """chardet's answer, for the first megabyte that is not all ASCII."""
    start = file.read(MB)
    pieces = chain([start], iter(lambda: file.read(MB), b""))
    data = next((piece for piece in pieces if not piece.isascii()), start)
    used = chardet.detect(data, max_bytes=MB, include_encodings=ENCODINGS)["encoding"]
    if used is None:
        raise ValueError("This is not a workbook, or text. If it is, pass encoding=.")
    if not (data.isascii() or used.lower().startswith("utf")):
        word = re.findall(r"\w{0,12}[^\0-\x7f]\w{0,12}", data.decode(used, "ignore"))[0]
        notes.append(f"Read as {used}, as in {word!r}. If it is wrong, pass encoding=.")
    return used


class _Stream(io.TextIOBase):
    def __init__(self, read: Callable[[], str]) -> None:
        self.next_piece = read

    def read(self, size: int | None = -1) -> str:
        return self.next_piece()


class Text:
    """``declared`` holds an ARFF file's columns, and whether each is text."""

    def __init__(self, file: IO[bytes], encoding: str, sep: Any, decimal: Any) -> None:
        csv.field_size_limit(files.MAX_BYTES)
        try:
            self.lines = io.TextIOWrapper(file, encoding)
        except LookupError as error:
            raise UnicodeError(error) from None
        self.dialect: dict[str, Any] = {"skipinitialspace": True}
        self.first, self.sep, self.declared = 1, ",", dict[str, bool]()
        top = next(self._from(1), "") + "".join(self.lines.readlines(MB))
        if hint := re.match(r'(?i)\ufeff?"?sep=(.)"?\s*\n', top):
            sep, self.first = sep or hint[1], 2
        elif re.match(r"(?i)\ufeff?(\s*%.*\n)*\s*@relation\b", top):
            top, _, data = re.sub("(?im)^ *@data", "\0", top).partition("\0")
            if re.search(r"(?m)^\s*\{", data):
                raise ValueError("This is sparse ARFF. Save it as dense ARFF or CSV.")
            for *name, kind in ATTRIBUTE.findall(top):
                is_text = re.match(r"(?i)string|\{.*,.*,", kind.strip())
                self.declared["".join(name)] = bool(is_text)
            self.first, self.dialect["escapechar"] = top.count("\n") + 2, "\\"
        lines = self._first_lines()
        self.sep = sep or self._separator(lines, decimal)
        if len(self.sep) != 1 or self.sep in "\"'\r\n":
            raise ValueError(f"sep= must be one character, such as ';'; got {sep!r}.")
        edge = rf"(?:^|$|{re.escape(self.sep)})"
        quoted = (re.compile(rf"{edge} *{q}[^{q}]*{q} *{edge}") for q in "'\"")
        single, double = (sum(bool(q.search(s)) for s in lines) for q in quoted)
        if single > max(double, 0 if self.declared else (len(lines) - 1) / 2):
            self.dialect["quotechar"] = "'"

    def _first_lines(self) -> list[str]:
        """Enough to judge by. In a very wide file, that is fewer."""
        lines, size = [], 0
        for line in filter(str.strip, islice(self._from(self.first), 200)):
            lines.append(line)
            size += len(line)
            if size > MB and len(lines) >= 10:
                break
        return lines or [""]

    def check_size(self) -> None:
        """Count the cells roughly, before anything slow is done with them."""
        if self.lines.buffer.seek(0, io.SEEK_END) <= files.MAX_CELLS:
            return  # Each cell takes a byte at least.
        width = statistics.median_low(len(row) for _, row in islice(self.rows(), 9))
        self.lines.seek(0)
        n_lines = 0
        while piece := self.lines.read(MB):
            n_lines += piece.count("\n")
            files.check_size(n_lines * width, files.MAX_CELLS, "cells")

    def _separator(self, lines: list[str], decimal: str | None) -> str:
        """The one that cuts most lines into the same number of pieces."""
        agree = {sep: self._agreement(lines, sep) for sep in SEPARATORS + " "}
        best = max(SEPARATORS, key=agree.__getitem__)
        top, last = lines[0], lines[-1].split()
        # Spaces also occur within names, so they must cut out values too.
        decimals = all(is_value(c) and c[-1] != "," for c in last if "," in c)
        decimals = decimals and best == "," and "," not in top
        alone = decimals or agree[best] < 0.9 * agree[" "]
        even = agree[" "] >= max(agree[best], 0.7 * len(lines)) and top.split()[1:]
        if alone and even and any(map(is_value, last)):
            return " "
        if best == decimal and best not in top and '"' not in "".join(lines):
            return "\t"  # One column of decimal commas.
        return best if agree[best] else ","

    def _agreement(self, lines: list[str], sep: str) -> int:
        widths: Counter[int] = Counter()
        lines = [line.strip() for line in lines] if sep == " " else lines
        with suppress(csv.Error):
            widths.update(map(len, csv.reader(lines, delimiter=sep, **self.dialect)))
        return max((n for width, n in widths.items() if width > 1), default=0)

    def _from(self, line: int) -> Iterator[str]:
        self.lines.seek(0)
        for _ in range(line - 1):
            self.lines.readline()
        return map(self._tidy, iter(self.lines.readline, ""))

    def _tidy(self, text: str) -> str:
        """One or more whole lines, less what is no part of any cell."""
        if "\0" in text:
            raise ValueError("This text has zero bytes. Mend it, or pass encoding=.")
        text = text.removeprefix("\ufeff") + "\n" * (text[-1:] not in "\n")
        if self.sep == " ":
            text = "\n".join(map(str.strip, text.replace("\t", " ").split("\n")))
        return re.sub(r"(?m)^ *%.*", "", text) if self.declared else text

    def rows(self, start: int = 0) -> Iterator[tuple[int, list[str]]]:
        """The rows that are not empty, by line number. This way is slow and exact."""
        line = start = start or self.first
        lines = self._from(start)
        reader = csv.reader(lines, delimiter=self.sep, strict=True, **self.dialect)
        try:
            for row in reader:
                if any(row := [cell.strip() for cell in row]):
                    yield line, row
                line = start + reader.line_num
        except csv.Error as error:
            raise ValueError(
                f"Line {line} cannot be read ({error}). Look there for a stray "
                f"quotation mark. If the separator is not {self.sep!r}, pass sep=."
            ) from None

    def parse(self, start: int, change: Any, kinds: dict[int, Any], **more: Any) -> Any:
        """Let pandas read from this line on. Empty lines stay, to keep the count."""
        self._from(start)
        file = self.lines
        stream = _Stream(lambda: change(self._tidy(file.read(2**18) + file.readline())))
        more |= {"header": None, "skip_blank_lines": False, "keep_default_na": False}
        more |= {"names": list(kinds), "dtype": kinds, "index_col": False}
        return pd.read_csv(stream, sep=self.sep, **self.dialect, **more)
