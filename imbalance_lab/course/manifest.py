"""The list of lessons, read from manifest.toml."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal


@dataclass(frozen=True)
class Lesson:
    """One entry of the manifest.

    Attributes
    ----------
    name
        The notebook's name without its ending, such as "07_thresholds".
    title, question, teaches
        What the lists of lessons say about it.
    part
        Its heading in the site's menu.
    paths
        The ways through the course that include it.
    notes
        For teachers: a sentence or two under each heading.
    """

    name: str
    title: str
    question: str
    teaches: str
    part: str
    paths: list[Literal["short", "term"]]
    notes: dict[str, str]

    @property
    def number(self) -> str:
        return self.name.partition("_")[0]

    @property
    def package(self) -> str:
        """Where its exercises, quiz and task are."""
        return f"imbalance_lab.course.lesson{self.name}"


_TEXT = Path(__file__).with_name("manifest.toml").read_text("utf-8")
LESSONS = [Lesson(**entry) for entry in tomllib.loads(_TEXT)["lesson"]]


def find_lesson(number: str | int) -> Lesson:
    for lesson in LESSONS:
        if lesson.number == str(number).zfill(2):
            return lesson
    numbers = ", ".join(lesson.number for lesson in LESSONS)
    raise ValueError(f"There is no lesson {number!r}. Choose from: {numbers}.")
