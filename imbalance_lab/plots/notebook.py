"""Figures in a notebook: the house style, and alt text made from their own words."""

import io

import matplotlib as mpl
from IPython import get_ipython
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from imbalance_lab import display
from imbalance_lab.plots.style import STYLE


def use_style() -> None:
    """Give every later figure the course's look and, in a notebook, alt text.

    The alt text is made from the figure's titles, axis labels and legend.
    """
    shell = get_ipython()
    if hasattr(shell, "kernel"):
        shell.run_line_magic("matplotlib", "inline")
        formatters = shell.display_formatter
        for kind in ("image/png", "text/plain"):
            formatters.formatters[kind].pop(Figure, None)
        formatters.mimebundle_formatter.for_type(Figure, with_alt_text)
    mpl.rcParams.update(STYLE)


def with_alt_text(figure: Figure) -> display.Bundle:
    png = io.BytesIO()
    figure.savefig(png, format="png", metadata={"Software": None})
    parts = [figure.get_suptitle(), *map(_describe, figure.axes)]
    alt = ". ".join(part for part in parts if part).replace("\n", " ")
    return display.picture(png.getvalue(), alt + ".")


def _describe(ax: Axes) -> str:
    legend = ax.get_legend()
    parts = [ax.get_title("left") or ax.get_title("center")]
    if ax.get_xlabel():
        parts.append(f"Across: {ax.get_xlabel()}")
    if ax.get_ylabel():
        parts.append(f"Up: {ax.get_ylabel()}")
    if legend and legend.texts:
        parts.append("Showing: " + ", ".join(text.get_text() for text in legend.texts))
    return ". ".join(part for part in parts if part)
