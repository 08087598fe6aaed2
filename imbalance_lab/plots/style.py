"""The house style: one look, and one colour and marker per class, in every figure."""

import io
from typing import Any

import matplotlib as mpl
from cycler import cycler
from IPython import get_ipython
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from imbalance_lab import display

# From the Okabe-Ito palette, which readers with colour blindness can tell apart.
RARE, COMMON = "#D55E00", "#0072B2"
INK, GREY = "#222222", "#8A8A8A"
# For models and methods, so that they are never mistaken for a class.
SERIES = (INK, "#009E73", "#B5568F", "#C98B00", "#6A51A3", GREY)
DASHES = ("-", "--", "-.", (0, (1, 1)), (0, (5, 1)), (0, (3, 1, 1, 1, 1, 1)))
RARE_DOTS: dict[str, Any] = {"color": RARE, "marker": "^", "s": 28, "linewidths": 0}
COMMON_DOTS: dict[str, Any] = {"color": COMMON, "s": 12, "alpha": 0.45, "linewidths": 0}
CHANCE: dict[str, Any] = {"color": GREY, "linestyle": ":", "linewidth": 1.5}

STYLE: dict[Any, Any] = {
    # An opaque white ground keeps a figure legible in the dark theme.
    "figure.facecolor": "white",
    "axes.facecolor": "white",
    "figure.figsize": (6.4, 3.8),
    "figure.dpi": 100,
    "figure.constrained_layout.use": True,
    "figure.titlesize": 12,
    "figure.titleweight": "bold",
    "font.size": 10,
    "axes.titlesize": 11,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.prop_cycle": cycler(color=SERIES) + cycler(linestyle=DASHES),
    "lines.linewidth": 2,
    "legend.fontsize": 9,
    "legend.edgecolor": "none",
    "legend.framealpha": 0.85,
    "axes.formatter.min_exponent": 7,  # 1000 on a log axis, not a power of ten
}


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
        formatters.mimebundle_formatter.for_type(Figure, _with_alt_text)
    mpl.rcParams.update(STYLE)


def _with_alt_text(figure: Figure) -> display.Bundle:
    png = io.BytesIO()
    figure.savefig(png, format="png", metadata={"Software": None})
    parts = [figure.get_suptitle(), *map(_describe, figure.axes)]
    alt = ". ".join(part for part in parts if part).replace("\n", " ")
    return display.picture(png.getvalue(), alt + ".")


def _describe(ax: Axes) -> str:
    legend = ax.get_legend()
    entries = ", ".join(text.get_text() for text in legend.texts) if legend else ""
    parts = (
        ax.get_title("left") or ax.get_title("center"),
        ax.get_xlabel() and f"Across: {ax.get_xlabel()}",
        ax.get_ylabel() and f"Up: {ax.get_ylabel()}",
        entries and f"Showing: {entries}",
    )
    return ". ".join(part for part in parts if part)


def axes(ax: Axes | None, figsize: tuple[float, float] | None = None) -> Axes:
    """The given axes, or those of a new figure."""
    if ax is not None:
        return ax
    import matplotlib.pyplot as plt

    return plt.subplots(figsize=figsize)[1]


def literal(text: object) -> str:
    """Text that matplotlib will not read as a formula."""
    return str(text).replace("$", r"\$")
