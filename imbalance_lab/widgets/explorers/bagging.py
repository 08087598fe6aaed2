"""Add trees one at a time, and watch their vote."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from sklearn.tree import DecisionTreeClassifier

from imbalance_lab.data.toys import toy
from imbalance_lab.plots import style
from imbalance_lab.plots.resampling import REMOVED, draw_changes
from imbalance_lab.scoring.sweep import Sweep
from imbalance_lab.widgets.base import THREE, Explorer, heading, leave_room
from imbalance_lab.widgets.controls import choice, slider
from imbalance_lab.widgets.explorers import plane

N_BAGS = 40
KINDS: dict[str, dict[str, Any]] = {
    "balanced": {"color": style.INK, "linestyle": "-"},
    "plain": {"color": style.SERIES[1], "linestyle": "--"},
}


class BaggingExplorer(Explorer):
    """Each tree sees one bag of rows. Together they vote.

    Examples
    --------
    >>> explorer = BaggingExplorer()
    >>> one = explorer.numbers["average_precision"]
    >>> explorer.controls["bags"].value = 40
    >>> explorer.numbers["average_precision"] > one
    True
    """

    figsize = (THREE, 3.2)

    def __init__(self, *, random_state: int = 0) -> None:
        data = toy(random_state=random_state)
        new = toy(n_rows=3000, random_state=random_state + 1)
        self.X, self.y = data.X.to_numpy(), data.y.to_numpy()
        rng, places = np.random.default_rng(random_state), np.r_[plane.GRID, new.X]
        common, rare = (np.flatnonzero(self.y == label) for label in (0, 1))
        self.bags = {
            "balanced": np.c_[
                np.tile(rare, (N_BAGS, 1)), rng.choice(common, (N_BAGS, len(rare)))
            ],
            "plain": rng.choice(len(self.y), (N_BAGS, len(self.y))),
        }
        self.on_grid, self.sweeps = {}, {}
        tree = DecisionTreeClassifier(random_state=0)
        for kind, bags in self.bags.items():
            votes = np.array(
                [tree.fit(self.X[b], self.y[b]).predict(places) for b in bags]
            )
            self.on_grid[kind], on_new = np.split(votes, [len(plane.GRID)], axis=1)
            self.sweeps[kind] = [
                Sweep(new.y, on_new[:n].mean(axis=0)) for n in range(1, N_BAGS + 1)
            ]
        super().__init__(
            bags=slider("Bags", 1, 1, N_BAGS, 1, ".0f"),
            kind=choice("Kind of bag", "balanced", KINDS),
        )

    def backdrop(self, figure: Figure) -> None:
        self.one, self.all, self.curve = figure.subplots(
            1, 3, width_ratios=[1.15, 1.15, 1]
        )
        for ax in (self.one, self.all):
            plane.frame(ax)
            leave_room(ax)
        for kind, look in KINDS.items():
            quality = [sweep.average_precision for sweep in self.sweeps[kind]]
            self.curve.plot(range(1, N_BAGS + 1), quality, label=kind, **look)
        self.curve.axhline(self.y.mean(), label="chance", **style.CHANCE)
        self.curve.set(
            ylim=(0, 1), xlabel="Bags", ylabel="Average precision", title="On new rows"
        )
        self.curve.legend(loc=(0.35, 0.15))
        self.draggable("bags", self.curve)
        key = [
            self.one.scatter([], [], label="common", **style.COMMON_DOTS),
            self.one.scatter([], [], label="rare", **style.RARE_DOTS),
            self.one.scatter([], [], label="not in this bag", c=style.GREY, **REMOVED),
            *self.one.fill([], [], label="voted rare", color=style.RARE, alpha=0.15),
        ]
        figure.legend(handles=key, loc="outside lower center", ncols=4)

    def draw(self, bags: float, kind: str) -> str:
        n = round(bags)
        rows, sweep = self.bags[kind][n - 1], self.sweeps[kind][n - 1]
        point = sweep.at((n // 2 + 0.5) / n)  # A tied vote is no majority.
        seen = np.unique(self.bags[kind][:n])
        self.numbers = {
            "average_precision": sweep.average_precision,
            "recall": point.recall,
        }

        plane.shade(self.one, self.on_grid[kind][n - 1], 0.5)
        draw_changes(self.one, self.X, self.y, self.X[rows], self.y[rows])
        heading(self.one, f"Bag {n} and its tree")
        for level in (0.125, 0.375, 0.625, 0.875):
            plane.shade(self.all, self.on_grid[kind][:n].mean(axis=0), level)
        plane.points(self.all, self.X, self.y, 0.6)
        heading(self.all, f"Vote of {n}: darker is more")
        self.curve.scatter(n, sweep.average_precision, color=KINDS[kind]["color"], s=60)
        return (
            f"So far the trees have seen {(self.y[seen] == 0).sum()} of the "
            f"{(self.y == 0).sum()} common rows. Average precision is "
            f"{sweep.average_precision:.2f}. A majority vote has a recall of "
            f"{point.recall:.2f} and a precision of {point.precision:.2f}."
        )
