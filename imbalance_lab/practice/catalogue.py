"""Find a lesson's exercises and quiz by number."""

import importlib
import pkgutil
from types import ModuleType

from imbalance_lab.practice import content
from imbalance_lab.practice.exercises import Exercise
from imbalance_lab.practice.quizzes import Quiz


def lesson_numbers() -> list[str]:
    return sorted(module.name[-2:] for module in pkgutil.iter_modules(content.__path__))


def lesson_content(lesson: str | int) -> ModuleType:
    number = str(lesson).zfill(2)
    if number not in lesson_numbers():
        numbers = ", ".join(lesson_numbers())
        raise ValueError(f"There is no lesson {lesson!r}. Choose from: {numbers}.")
    return importlib.import_module(f"{content.__name__}.lesson{number}")


def exercise(id: str) -> Exercise:
    """The exercise with this number, to `check`, or ask for a `hint` or `solution`.

    Examples
    --------
    >>> exercise("02.1").check(...)
    ○ Exercise 02.1: not attempted yet. Replace the `...`.
    """
    lesson, _, part = str(id).partition(".")
    exercises = {each.id: each for each in lesson_content(lesson).EXERCISES}
    if (key := f"{lesson.zfill(2)}.{part}") not in exercises:
        raise ValueError(
            f"There is no exercise {id!r}. That lesson has: {', '.join(exercises)}."
        )
    return exercises[key]


def quiz(lesson: str | int) -> Quiz:
    """A lesson's quiz. Make it the last line of a cell to see it.

    Examples
    --------
    >>> len(quiz("02").questions) >= 4
    True
    """
    return Quiz(str(lesson).zfill(2), lesson_content(lesson).QUESTIONS)
