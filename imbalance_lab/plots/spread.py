"""Repeated measurements side by side, so that luck is visible."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from imbalance_lab.plots import style


def spread(
    results: pd.DataFrame,
    *,
    reference: float | None = None,
    middle: str = "mean",
    ax: Axes | None = None,
) -> Axes:
    """A row of dots for each column of ``results``, and a diamond at its mean.

    Parameters
    ----------
    results : DataFrame
        A column per method, and a row per fold, split or seed.
    reference : float, optional
        Where to draw a dotted line, such as chance or the plain model.
    middle : {"mean", "median"}, default="mean"

    Examples
    --------
    >>> ax = spread(pd.DataFrame({"plain": [0.3, 0.4], "weighted": [0.3, 0.3]}))
    >>> [label.get_text() for label in ax.get_yticklabels()]
    ['plain', 'weighted']
    """
    ax = style.axes(ax, (7, 1.4 + 0.34 * results.shape[1]))
    rows = np.arange(results.shape[1])
    fan = np.linspace(-0.2, 0.2, len(results))[:, None]
    ax.scatter(results, rows + fan, s=14, color=style.GREY, alpha=0.6, linewidths=0)
    ax.scatter(results.agg(middle), rows, s=42, color=style.INK, marker="D", zorder=3)
    if reference is not None:
        ax.axvline(reference, **style.CHANCE)
    ax.set_yticks(rows, map(style.literal, results.columns))
    ax.set_ylim(len(rows) - 0.4, -0.6)
    ax.grid(axis="x", color="#EEEEEE")
    ax.set_axisbelow(True)
    return ax
