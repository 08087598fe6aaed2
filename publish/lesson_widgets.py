"""Get the very widget that a lesson shows, for its tests and for recording."""

from typing import Any

import imbalance_lab as lab
from publish.lessons import stored


def widget_places(number: str) -> list[int]:
    """The positions of the lesson's cells that show a widget."""
    return [
        place
        for place, cell in enumerate(stored(number).cells)
        if cell.cell_type == "code" and "lab.widgets." in cell.source
    ]


def widget_of(number: str) -> Any:
    """The lesson's widget, after any earlier cells that it needs."""
    cells = stored(number).cells
    (place,) = widget_places(number)
    *before, line = cells[place].source.splitlines()
    names = {"lab": lab, "SEED": 0}
    try:
        return eval(line, names)
    except NameError:
        for cell in cells[:place]:
            only_draws = "jupyter" in cell.metadata
            if cell.cell_type == "code" and not only_draws:
                exec(cell.source.replace("lab.use_style()", ""), names)
        exec("\n".join(before), names)
        return eval(line, names)
