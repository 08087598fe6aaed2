"""Find things in the stored lessons."""

from collections.abc import Iterator
from functools import cache

import nbformat
from nbformat import NotebookNode

from tools.build_lessons import notebook_of, script_of


@cache
def stored(number: str) -> NotebookNode:
    return nbformat.read(notebook_of(script_of(number)), as_version=4)


def outputs(number: str) -> Iterator[tuple[NotebookNode, NotebookNode]]:
    for cell in stored(number).cells:
        for output in cell.get("outputs", []):
            yield cell, output


def alt_text(output: NotebookNode) -> str:
    """What a picture shows, or nothing if the output is no picture."""
    return output.get("metadata", {}).get("image/png", {}).get("alt", "")
