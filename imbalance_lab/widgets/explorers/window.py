"""A feature made from the past: how far back it looks, and how soon it must stop."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from imbalance_lab.plots import style
from imbalance_lab.scoring import inputs
from imbalance_lab.scoring.sweep import Sweep
from imbalance_lab.widgets.base import TWO, Explorer, bar, heading, leave_room
from imbalance_lab.widgets.controls import steps

MINUTES_A_DAY = 24 * 60


class WindowExplorer(Explorer):
    """Give each row the share of rare cases in a window that ends some hours before it.

    With a gap of 0 the window takes in the row itself, which is a leak.

    Parameters
    ----------
    when : array-like
        Each row's date and time.
    y_true, pos_label
        As for `Sweep`.

    Examples
    --------
    >>> when = pd.date_range("2025-01-01", periods=200, freq="h")
    >>> explorer = WindowExplorer(when, np.arange(200) % 50 > 39)
    >>> explorer.numbers["average_precision"] > 2 * explorer.numbers["chance"]
    True
    """

    figsize = (TWO, 3.7)

    def __init__(self, when: Any, y_true: Any, pos_label: Any = None) -> None:
        rare, times = inputs.as_positives(y_true, pos_label), pd.DatetimeIndex(when)
        since = (times - times.min().normalize()) / pd.Timedelta(minutes=1)
        minutes = inputs.as_numbers(since, "when", len(rare))
        order = np.argsort(minutes, kind="stable")
        self.minutes, self.rare = minutes[order], rare[order]
        super().__init__(
            window=steps("Window, hours", 6, (1, 3, 6, 12, 24, 72, 168)),
            gap=steps("Gap, hours", 2, (0, 1, 2, 4, 8, 24, 48)),
        )

    def backdrop(self, figure: Figure) -> None:
        self.days, self.bars = figure.subplots(1, 2, width_ratios=[1.15, 1])
        worst = np.bincount(
            (self.minutes // MINUTES_A_DAY).astype(int), self.rare
        ).argmax()
        self.day = self.minutes / MINUTES_A_DAY - worst
        self.shown = (self.day >= -1) & (self.day < 3)
        hour = np.floor(24 * self.day[self.shown] + 1e-9)
        real = pd.Series(self.rare[self.shown]).groupby(hour).mean()
        look: Any = {"color": style.RARE, "alpha": 0.5, "align": "edge"}
        self.days.bar(real.index / 24, real, 1 / 24, label="what happened", **look)
        self.days.plot([], [], ".", color=style.INK, label="the feature")
        self.days.set(xlim=(-1, 3), ylim=(0, 1.05), title="Around the worst day")
        self.days.set(xlabel="Days from its start", ylabel="Share that is rare")
        figure.legend(loc="outside lower center", ncols=2)
        self.bars.set_yticks([0, 1], ["the\nfeature", "chance"])
        self.bars.set(xlim=(0, 1.2), ylim=(1.7, -0.7), xticks=[0, 0.5, 1])
        self.bars.set_xlabel("Average precision")
        leave_room(self.bars)

    def draw(self, window: int, gap: int) -> str:
        ends = self.minutes - 60 * gap
        end, start = (
            np.searchsorted(self.minutes, edge, side="right")
            for edge in (ends, ends - 60 * window)
        )
        so_far = np.r_[0, np.cumsum(self.rare)]
        feature = (so_far[end] - so_far[start]) / np.maximum(end - start, 1)
        sweep = Sweep(self.rare, feature)
        quality, chance = sweep.average_precision, sweep.prevalence
        self.numbers = {"average_precision": quality, "chance": chance}

        line = self.day[self.shown], feature[self.shown]
        self.days.plot(*line, ".", color=style.INK, markersize=3)
        bar(
            self.bars,
            0,
            quality,
            f"{quality:.2f}",
            style.INK if gap else style.SERIES[2],
        )
        bar(self.bars, 1, chance, f"{chance:.2f}", style.GREY)
        heading(self.bars, "On its own" if gap else "A leak!")
        leak = "" if gap else " But the window holds each row's own answer."
        return (
            f"A window of {window} h that ends {gap} h before each row has an average "
            f"precision of {quality:.2f}, against {chance:.2f} by chance.{leak}"
        )
