"""Find a lesson's exercises and quiz by number."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from imbalance_lab.course.manifest import find_lesson
from imbalance_lab.practice.exercises import Exercise
from imbalance_lab.practice.problem import Problem
from imbalance_lab.practice.quizzes import Quiz


def short_exercises(lesson: str | int) -> list[Exercise]:
    return import_module(f"{find_lesson(lesson).package}.exercises").EXERCISES


def exercises(lesson: str | int) -> list[Problem]:
    """A lesson's short exercises, and then its "your turn" if it has one."""
    found: list[Problem] = [*short_exercises(lesson)]
    task = f"{find_lesson(lesson).package}.task"
    if find_spec(task):
        found.append(import_module(task).TASK)
    return found


def exercise(id: str) -> Any:
    """The exercise with this number, to `check`, or ask for a `hint` or `solution`.

    Examples
    --------
    >>> exercise("02.1").check(...)
    ○ Exercise 02.1: not attempted yet. Replace the `...`.
    """
    lesson, _, part = str(id).partition(".")
    found = {each.id: each for each in exercises(lesson)}
    if (key := f"{lesson.zfill(2)}.{part}") not in found:
        raise ValueError(
            f"There is no exercise {id!r}. That lesson has: {', '.join(found)}."
        )
    return found[key]


def quiz(lesson: str | int) -> Quiz:
    """A lesson's quiz. Make it the last line of a cell to see it.

    Examples
    --------
    >>> len(quiz("02").questions) >= 4
    True
    """
    found = find_lesson(lesson)
    return Quiz(found.number, import_module(f"{found.package}.quiz").QUESTIONS)
