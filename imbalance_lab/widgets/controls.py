"""A widget's controls. In Python they are ipywidgets; the player shows its own."""

from collections.abc import Iterable, Mapping
from typing import Any

import ipywidgets


def slider(
    label: str, value: float, low: float, high: float, step: float, fmt: str = ".2f"
) -> ipywidgets.FloatSlider:
    scale = {"min": low, "max": high, "step": step, "readout_format": fmt}
    return ipywidgets.FloatSlider(value=value, description=label, **scale)


def steps(
    label: str, value: float, options: Iterable[float], fmt: str = "{:,}"
) -> ipywidgets.SelectionSlider:
    """A slider over a few chosen values."""
    return named_steps(label, value, {fmt.format(each): each for each in options})


def named_steps(
    label: str, value: float, options: Mapping[str, float]
) -> ipywidgets.SelectionSlider:
    named = list(options.items())
    return ipywidgets.SelectionSlider(options=named, value=value, description=label)


def choice(label: str, value: str, options: Iterable[str]) -> ipywidgets.Dropdown:
    options = list(options)
    if value not in options:
        raise ValueError(f"There is no {value!r}. Choose from: {', '.join(options)}.")
    return ipywidgets.Dropdown(options=options, value=value, description=label)


def switch(label: str, value: bool) -> ipywidgets.Checkbox:
    return ipywidgets.Checkbox(value=value, description=label)


def labelled_options(control: Any) -> list[tuple[str, Any]]:
    """A menu's labels and values. ipywidgets takes a dict, pairs or bare values."""
    options = control.options
    options = list(options.items() if isinstance(options, Mapping) else options)
    if all(isinstance(each, list | tuple) and len(each) == 2 for each in options):
        return [(str(label), value) for label, value in options]
    return [(str(value), value) for value in options]


class Positions:
    """A control as the player sees it: a row of positions, counted from 0.

    A slider that Python has set between two steps is at a fractional position.
    """

    def __init__(self, control: Any) -> None:
        self.control, self.has_steps = control, hasattr(control, "step")
        is_slider = self.has_steps or isinstance(control, ipywidgets.SelectionSlider)
        self.kind = "slider" if is_slider else "menu"
        if self.has_steps:
            n = int((control.max - control.min) / control.step + 1e-9) + 1
            self.values = [self.value(position) for position in range(n)]
            self.labels = [self.label(position) for position in range(n)]
        elif hasattr(control, "options"):
            options = labelled_options(control)
            self.labels = [label for label, _ in options]
            self.values = [value for _, value in options]
        elif isinstance(control.value, bool):
            self.kind, self.values, self.labels = "tick", [False, True], ["no", "yes"]
        else:
            raise TypeError(f"A control must be a slider, menu or tick: {control!r}.")

    @property
    def now(self) -> float:
        if not self.has_steps:
            return self.values.index(self.control.value)
        position = round((self.control.value - self.control.min) / self.control.step, 9)
        return int(position) if position % 1 == 0 else position

    def value(self, position: Any) -> Any:
        if not self.has_steps:
            return self.values[position]
        exact = self.control.min + position * self.control.step
        return type(self.control.value)(float(f"{exact:.12g}"))

    def label(self, position: Any) -> str:
        if not self.has_steps:
            return self.labels[position]
        usual = getattr(self.control, "readout_format", "g")
        return format(self.value(position), "g" if position % 1 else usual)
