"""Open the very widget that a lesson shows."""

from functools import cache

import numpy as np

from publish.lesson_widgets import widget_of


@cache
def opened(number):
    """The lesson's widget, and its first settings."""
    widget = widget_of(number)
    return widget, {name: control.value for name, control in widget.controls.items()}


def options(number, control):
    found = opened(number)[0].controls[control].options
    return [each[1] if isinstance(each, tuple) else each for each in found]


def column(frames, name):
    return np.array([frame[name] for frame in frames])
