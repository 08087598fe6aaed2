"""Sentences that check themselves."""

import os
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from imbalance_lab import notes

# Set by the lesson build and the tests, where a false claim must stop the run.
STRICT = "IMBALANCE_LAB_STRICT"


def claim(sentence: str, condition: bool | np.bool_) -> None:
    """Show a sentence with a tick if the condition holds, or else with a cross.

    Examples
    --------
    >>> recall = 0.0
    >>> claim("Flagging nobody finds nobody", recall == 0)
    ✓ Flagging nobody finds nobody
    """
    if not isinstance(condition, bool | np.bool_):
        raise TypeError(
            f"A claim needs one True or False, and got {type(condition).__name__}. "
            "Write a comparison, and end it with .all() if it covers several values."
        )
    if condition:
        notes.show_note("good", sentence)
    elif os.environ.get(STRICT):
        raise AssertionError(f"This claim is false: {sentence}")
    else:
        notes.show_note("bad", f"Not true of these results: {sentence}")


@contextmanager
def expect_error(kind: type[Exception]) -> Iterator[None]:
    """Claim that the code inside fails. Its error is shown, and the cell goes on.

    Examples
    --------
    >>> with expect_error(ValueError):
    ...     int("ten")
    → ValueError: invalid literal for int() with base 10: 'ten'
    """
    try:
        yield
    except kind as error:
        message = textwrap.shorten(str(error), 260, placeholder=" …")
        notes.show_note("info", f"{type(error).__name__}: {message}")
    else:
        claim(f"This code stops with a {kind.__name__}", False)
