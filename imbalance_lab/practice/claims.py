"""Sentences that check themselves."""

import os

import numpy as np

from imbalance_lab import display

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
        display.show_note("good", sentence)
    elif os.environ.get(STRICT):
        raise AssertionError(f"This claim is false: {sentence}")
    else:
        display.show_note("bad", f"Not true of these results: {sentence}")
