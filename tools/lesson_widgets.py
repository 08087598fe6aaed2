"""Get the very widget that a lesson shows, for its tests and for recording."""

from functools import cache
from typing import Any

import imbalance_lab as lab
from tools.build_lessons import read, script_of


@cache
def cells(number: str) -> list[Any]:
    return read(script_of(number)).cells


def widget_places(number: str) -> list[int]:
    found = enumerate(cells(number))
    return [n for n, c in found if c.cell_type == "code" and "lab.widgets." in c.source]


def widget_of(number: str) -> Any:
    """The lesson's widget, after any earlier cells that it needs."""
    (place,) = widget_places(number)
    *before, line = cells(number)[place].source.splitlines()
    names = {"lab": lab, "SEED": 0}
    try:
        return eval(line, names)
    except NameError:
        for cell in cells(number)[:place]:
            if cell.cell_type == "code" and "jupyter" not in cell.metadata:
                exec(cell.source.replace("lab.use_style()", ""), names)
        exec("\n".join(before), names)
        return eval(line, names)
