"""Put a student's code into a clean copy of the assignment, ready for nbgrader."""

import copy
import json
import re

from nbformat import NotebookNode, v4


def _label(cell: NotebookNode) -> dict:
    return cell.get("metadata", {}).get("nbgrader", {})


def _code_cells(content: bytes) -> list[tuple[str | None, str]]:
    try:
        return [
            (_label(cell).get("grade_id"), "".join(cell["source"]))
            for cell in json.loads(content)["cells"]
            if cell["cell_type"] == "code"
        ]
    except (ValueError, KeyError, TypeError, AttributeError):
        raise ValueError("it is damaged, or is not a notebook") from None


def mended(content: bytes, released: NotebookNode) -> NotebookNode:
    """What was given, then the student's code in their order, and then the tests.

    Raises ValueError if the file is not an attempt at this assignment.
    """
    notebook = copy.deepcopy(released)
    by_name = {_label(cell).get("grade_id"): cell for cell in notebook.cells}
    blanks = {name: c for name, c in by_name.items() if _label(c).get("solution")}
    theirs = _code_cells(content)
    headings = [cell.source.partition("(")[0] for cell in blanks.values()]
    if not any(
        name in blanks or any(heading in source for heading in headings)
        for name, source in theirs
    ):
        raise ValueError("it holds none of this homework's answers")

    ours = {cell.source.strip() for cell in notebook.cells} | {""}
    code: list[str] = []
    for name, source in theirs:
        is_locked = name is not None and name in by_name and name not in blanks
        if is_locked or source.strip() in ours:
            continue
        indents = re.findall(r"^[ \t]*(?=[^\s#])", source, re.MULTILINE)
        if code and any(indents[:1]):
            code[-1] += "\n" + source  # It starts indented, so a cell was split here.
        else:
            code.append(source)

    tests = [cell for cell in notebook.cells if _label(cell).get("grade")]
    given = [c for c in notebook.cells if c not in tests and c not in blanks.values()]
    missing = [
        cell.source
        for cell, heading in zip(blanks.values(), headings, strict=True)
        if not any(heading in source for source in code)
    ]
    notebook.cells = [
        *given,
        v4.new_markdown_cell("# Your code"),
        *map(v4.new_code_cell, missing + code),
        v4.new_markdown_cell("# The tests"),
        *tests,
    ]
    return notebook
