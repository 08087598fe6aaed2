"""The one base class: controls above a picture that redraws only what moved."""

import io
import threading
from collections.abc import Iterable
from typing import Any

import ipywidgets
import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from PIL import Image

from imbalance_lab import display
from imbalance_lab.plots.style import STYLE

# Callbacks can run on a second thread, and matplotlib's fonts are shared.
_DRAWING = threading.RLock()


class Explorer:
    """A live picture. A subclass supplies the controls, `backdrop` and `draw`.

    The backdrop is rendered once. On each change, whatever `draw` adds to the axes
    is painted over a copy of it and then removed, so `draw` is plain matplotlib
    that cannot move an axis. It gives every colour and size itself, because
    the style of the moment is the notebook's.

    Attributes
    ----------
    controls : dict
        The ipywidgets, by name. Setting a ``value`` redraws.
    png : bytes
        The current picture.
    numbers : dict
        The figures that the picture shows.
    summary : str
        The sentence under the picture, which is also its alt text.
    error : Exception or None
        What went wrong in the last redraw. The widget shows it too.
    """

    figsize = (9.0, 3.4)

    def __init__(self, **controls: ipywidgets.ValueWidget) -> None:
        self.controls = controls
        self.numbers: dict[str, Any] = {}
        self.error: Exception | None = None
        self._image = ipywidgets.Image(format="png", layout={"max_width": "100%"})
        self._caption = ipywidgets.HTML()
        row = ipywidgets.Box(list(controls.values()), layout={"flex_flow": "row wrap"})
        picture = ipywidgets.Box([self._image], layout={"display": "block"})
        self.widget = ipywidgets.VBox([row, picture, self._caption])

        with _DRAWING, mpl.rc_context(STYLE):
            self._figure = Figure(self.figsize)
            self._canvas = FigureCanvasAgg(self._figure)
            self.backdrop(self._figure)
            self._canvas.draw()
            self._figure.set_layout_engine("none")
            self._background = self._canvas.copy_from_bbox(self._figure.bbox)
            for ax in self._figure.axes:
                ax.set_autoscale_on(False)
            self._fixed = {c for ax in self._figure.axes for c in ax.get_children()}
            self._paint()
        for control in controls.values():
            control.observe(self._on_change, names="value")

    def backdrop(self, figure: Figure) -> None:
        """Make the axes, fix their limits, and draw all that never changes."""
        raise NotImplementedError

    def draw(self, *values: Any, **by_name: Any) -> str:
        """Given each control's value by name: draw, set `numbers`, give a sentence."""
        raise NotImplementedError

    @property
    def png(self) -> bytes:
        return bytes(self._image.value)

    def _added(self) -> list[Artist]:
        children = (child for ax in self._figure.axes for child in ax.get_children())
        return [child for child in children if child not in self._fixed]

    def _paint(self) -> None:
        self._canvas.restore_region(self._background)
        values = {name: control.value for name, control in self.controls.items()}
        try:
            self.summary = self.draw(**values)
            for artist in sorted(self._added(), key=Artist.get_zorder):
                self._figure.draw_artist(artist)
        finally:
            for artist in self._added():
                artist.remove()
        png = io.BytesIO()
        pixels = Image.fromarray(np.asarray(self._canvas.buffer_rgba()))
        pixels.convert("RGB").save(png, "png", compress_level=1)
        self._image.value = png.getvalue()
        self._caption.value = display.note_html("info", self.summary)

    def _on_change(self, _: object) -> None:
        with _DRAWING:
            try:
                self._paint()
                self.error = None
            except Exception as error:  # Jupyter would only write it to a log.
                self.error = error
                self._caption.value = display.note_html(
                    "bad",
                    "These settings failed, so the picture is still the last one. "
                    f"{type(error).__name__}: {error}",
                )

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(self.controls)})"

    def _repr_mimebundle_(self, **_: Any) -> display.Bundle:
        names = ", ".join(each.description for each in self.controls.values())
        still = f"\nThis is a still. Run the cell to get its controls: {names}."
        caption = display.note_html("info", self.summary + still)
        return display.live(
            self.widget, display.picture(self.png, self.summary, caption)
        )


def labelled(description: str) -> dict[str, Any]:
    return {
        "description": description,
        "style": {"description_width": "initial"},
        "layout": {"width": "380px", "margin": "2px 16px 2px 0"},
    }


def slider(
    description: str,
    value: float,
    low: float,
    high: float,
    step: float,
    fmt: str = ".2f",
) -> ipywidgets.FloatSlider:
    return ipywidgets.FloatSlider(
        value,
        min=low,
        max=high,
        step=step,
        readout_format=fmt,
        **labelled(description),
    )


def steps(
    description: str, value: float, options: Iterable[float], fmt: str = "{:,}"
) -> ipywidgets.SelectionSlider:
    """A slider over a few chosen values."""
    named = [(fmt.format(option), option) for option in options]
    return ipywidgets.SelectionSlider(
        options=named, value=value, **labelled(description)
    )


def choice(description: str, value: str, options: Iterable[str]) -> ipywidgets.Dropdown:
    options = list(options)
    if value not in options:
        raise ValueError(f"There is no {value!r}. Choose from: {', '.join(options)}.")
    return ipywidgets.Dropdown(options=options, value=value, **labelled(description))


def switch(description: str, value: bool) -> ipywidgets.Checkbox:
    return ipywidgets.Checkbox(value, **labelled(description))


def bar(
    ax: Axes, row: float, length: float, label: str, colour: Any, height: float = 0.6
) -> None:
    """A horizontal bar with a label at its end. It is much quicker than `barh`."""
    ax.add_artist(Rectangle((0, row - height / 2), length, height, facecolor=colour))
    ax.text(length + 0.02 * ax.get_xlim()[1], row, label, va="center", size=10)


def leave_room(ax: Axes) -> None:
    ax.set_title("Ag", alpha=0)


def heading(ax: Axes, text: str) -> None:
    """A title that changes. The backdrop must `leave_room` for it."""
    ax.annotate(text, (0, 1), (0, 6), "axes fraction", "offset points", size=11)
