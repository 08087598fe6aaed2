"""The house style: one look, and one colour and marker per class, in every figure."""

from typing import Any

from cycler import cycler
from matplotlib.axes import Axes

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


def axes(ax: Axes | None, figsize: tuple[float, float] | None = None) -> Axes:
    """The given axes, or those of a new figure."""
    if ax is not None:
        return ax
    import matplotlib.pyplot as plt

    return plt.subplots(figsize=figsize)[1]


def literal(text: object) -> str:
    """Text that matplotlib will not read as a formula."""
    return str(text).replace("$", r"\$")
