"""Find things in the stored lessons."""

from collections.abc import Iterator
from functools import cache

import nbformat
from nbformat import NotebookNode

from imbalance_lab.course.manifest import find_lesson
from publish.assets import ROOT


@cache
def stored(number: str) -> NotebookNode:
    """A lesson's notebook by its number, or the lab's."""
    if number == "lab":
        return nbformat.read(ROOT / "classroom" / "lab.ipynb", as_version=4)
    path = ROOT / "lessons" / f"{find_lesson(number).name}.ipynb"
    return nbformat.read(path, as_version=4)


def outputs(number: str) -> Iterator[tuple[NotebookNode, NotebookNode]]:
    for cell in stored(number).cells:
        for output in cell.get("outputs", []):
            yield cell, output


def alt_text(output: NotebookNode) -> str:
    """What a picture shows, or nothing if the output is no picture."""
    return output.get("metadata", {}).get("image/png", {}).get("alt", "")
