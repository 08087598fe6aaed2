"""A cost matrix over ordered classes, against the confusion matrix."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from imbalance_lab.plots import style
from imbalance_lab.widgets.base import TWO, Explorer
from imbalance_lab.widgets.controls import steps


class SeverityExplorer(Explorer):
    """Make it dearer to underrate a case, and watch the decisions move.

    Each step too high costs 1. Each row gets the answer of least expected cost.

    Parameters
    ----------
    y_true : array-like
        Labels that sort from the mildest class to the gravest.
    probabilities : array-like of shape (n_rows, n_classes)
        From ``predict_proba``.
    names : sequence of str, optional

    Examples
    --------
    >>> explorer = SeverityExplorer([0, 1], [[0.9, 0.1], [0.7, 0.3]])
    >>> explorer.controls["too_low"].value = 5
    >>> explorer.numbers["confusion"].tolist()
    [[1, 0], [0, 1]]
    """

    figsize = (TWO, 3.6)

    def __init__(
        self, y_true: Any, probabilities: Any, *, names: Sequence[str] | None = None
    ) -> None:
        labels, self.truth = np.unique(y_true, return_inverse=True)
        self.probabilities = np.asarray(probabilities, dtype=float)
        self.names = [str(name) for name in (labels if names is None else names)]
        shape = len(self.truth), len(labels)
        if self.probabilities.shape != shape or len(self.names) != len(labels):
            raise ValueError(
                f"y_true has {len(self.truth):,} rows of {len(labels)} classes, but "
                f"there are {len(self.names)} names and probabilities of shape "
                f"{self.probabilities.shape}. Pass the whole output of predict_proba, "
                "for rows that include every class."
            )
        super().__init__(
            too_low=steps(
                "Cost of each step too low", 1, (0.2, 0.5, 1, 2, 3, 5, 10, 20, 50)
            )
        )

    def backdrop(self, figure: Figure) -> None:
        self.prices, self.counts = figure.subplots(1, 2)
        k, names = len(self.names), [style.literal(name) for name in self.names]
        for ax in (self.prices, self.counts):
            ax.set(xlim=(-0.5, k - 0.5), ylim=(k - 0.5, -0.5), xlabel="Decision")
            ax.set_xticks(range(k), names, rotation=30, ha="right")
            ax.set_yticks(range(k), names)
            ax.set_ylabel("Truth")
        self.prices.set_title("The cost matrix")
        self.counts.set_title("The counts, shaded by row")

    def draw(self, too_low: float) -> str:
        k = len(self.names)
        gap = np.arange(k) - np.arange(k)[:, None]
        costs = np.where(gap >= 0, gap, -gap * too_low)
        decision = (self.probabilities @ costs).argmin(axis=1)
        cells = self.truth * k + decision
        confusion = np.bincount(cells, minlength=k * k).reshape(k, k)
        self.numbers = {
            "confusion": confusion,
            "cost": float(costs[self.truth, decision].mean()),
        }
        _cells(self.prices, costs, costs / costs.max(), "g")
        shares = confusion / confusion.sum(axis=1, keepdims=True)
        _cells(self.counts, confusion, shares, ",")
        return (
            f"{(decision < self.truth).mean():.0%} of the rows are rated too low, and "
            f"{(decision > self.truth).mean():.0%} too high. Recall of the class "
            f"{self.names[-1]!r} is {confusion[-1, -1] / confusion[-1].sum():.0%}."
        )


def _cells(ax: Axes, values: np.ndarray, shades: np.ndarray, fmt: str) -> None:
    for (row, column), value in np.ndenumerate(values):
        corner, alpha = (column - 0.48, row - 0.48), 0.04 + 0.6 * shades[row, column]
        ax.add_artist(
            Rectangle(corner, 0.96, 0.96, facecolor=style.SERIES[4], alpha=alpha)
        )
        ax.text(column, row, format(value, fmt), ha="center", va="center", size=10)
