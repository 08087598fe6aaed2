"""The confusion matrix, with each outcome named."""

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from imbalance_lab.plots import style
from imbalance_lab.plots.classes import NAMES, Names
from imbalance_lab.scoring.point import Point

# Laid out as scikit-learn does: truth in rows, decision in columns.
CELLS = {
    "tn": (0, 0, "correct passes"),
    "fp": (1, 0, "false alarms"),
    "fn": (0, 1, "misses"),
    "tp": (1, 1, "hits"),
}


def confusion(point: Point, *, names: Names = NAMES, ax: Axes | None = None) -> Axes:
    """The four outcomes at one threshold. Each cell fills to its share of its row.

    Examples
    --------
    >>> ax = confusion(Point(threshold=0.5, tp=6, fp=2, fn=4, tn=88))
    >>> [text.get_text() for text in ax.texts][4:]
    ['88', '2', '4', '6']
    """
    ax = style.axes(ax, (4.8, 3.4))
    confusion_frame(ax, names)
    confusion_counts(ax, point)
    return ax


def confusion_frame(ax: Axes, names: Names) -> None:
    for column, row, name in CELLS.values():
        ax.add_patch(Rectangle((column, row), 1, 1, fill=False, edgecolor=style.GREY))
        ax.text(column + 0.5, row + 0.2, name, ha="center", va="center", size=9)
    ax.set(xlim=(0, 2), ylim=(2, 0), xlabel="Decision", ylabel="Truth")
    ax.set_xticks([0.5, 1.5], ["passed", "flagged"])
    ax.set_yticks([0.5, 1.5], map(style.literal, names), rotation=90, va="center")
    ax.tick_params(length=0)


def confusion_counts(ax: Axes, point: Point) -> None:
    totals = (point.tn + point.fp, point.fn + point.tp)
    for key, (column, row, _) in CELLS.items():
        count = getattr(point, key)
        height = count / totals[row] if totals[row] else 0
        colour = style.RARE if row else style.COMMON
        ax.add_artist(
            Rectangle((column, row + 1), 1, -height, facecolor=colour, alpha=0.3)
        )
        number = f"{count:,.0f}"
        ax.text(column + 0.5, row + 0.58, number, ha="center", va="center", size=15)
