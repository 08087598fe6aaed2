"""Every numeric sampler, on points that you can see."""

import warnings
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from imbalance_lab.data.toys import SHAPES, toy
from imbalance_lab.plots import resampling, style
from imbalance_lab.scoring.sweep import Sweep
from imbalance_lab.widgets.base import TWO, Explorer, bar, heading, leave_room
from imbalance_lab.widgets.controls import choice, steps
from imbalance_lab.widgets.explorers import plane, samplers

N_NEW = 5000


@dataclass(frozen=True)
class Outcome:
    """The rows after a sampler, and the model that was trained on them."""

    X: np.ndarray
    y: np.ndarray
    remark: str
    on_grid: np.ndarray
    numbers: dict[str, float]


@lru_cache(maxsize=256)
def _outcome(shape: str, seed: int, *sampler: Any) -> Outcome:
    data, new = toy(shape, random_state=seed), toy(shape, N_NEW, seed + 1)
    X, y, remark = data.X.to_numpy(), data.y.to_numpy(), ""
    if sampler:
        name, ratio, neighbours = sampler
        try:
            with warnings.catch_warnings(record=True, action="always") as warned:
                X, y = samplers.make(name, ratio, neighbours, seed).fit_resample(X, y)
        except (ValueError, RuntimeError) as error:
            remark = f"{name} refused these rows. {samplers.explain(error)}"
        else:
            if np.array_equal(np.sort(X, axis=0), np.sort(data.X, axis=0)):
                remark = f"{name} silently did nothing. {samplers.why_idle(name)}"
            elif warned:
                remark = f"{name} gave a warning. {samplers.explain(warned[0].message)}"
    model = plane.curved_model().fit(X, y)
    sweep = Sweep(new.y, model.predict_proba(new.X.to_numpy())[:, 1])
    numbers = {
        "recall": sweep.at(0.5).recall,
        "precision": sweep.at(0.5).precision,
        "average_precision": sweep.average_precision,
    }
    return Outcome(X, y, remark, model.predict_proba(plane.GRID)[:, 1], numbers)


class SamplerPlayground(Explorer):
    """See the rows that a sampler adds or removes, and what a model makes of them.

    The model is a logistic regression that can draw curves. Controls that a sampler
    does not have are greyed out.

    Parameters
    ----------
    sampler : str, default="SMOTE"
        The one to open with.
    random_state : int, default=0

    Examples
    --------
    >>> playground = SamplerPlayground("BorderlineSMOTE")
    >>> playground.controls["data"].value = "apart"
    >>> playground.summary[:37]
    'BorderlineSMOTE silently did nothing.'
    """

    figsize = (TWO, 3.9)

    def __init__(self, sampler: str = "SMOTE", *, random_state: int = 0) -> None:
        self.random_state = random_state
        super().__init__(
            sampler=choice("Sampler", sampler, samplers.SAMPLERS),
            data=choice("Data", "islands", SHAPES),
            ratio=steps("Rare per common", 1.0, (0.15, 0.25, 0.5, 0.75, 1.0)),
            neighbours=steps("Neighbours", 5, (1, 2, 3, 5, 10, 20)),
        )

    def backdrop(self, figure: Figure) -> None:
        self.rows, self.bars = figure.subplots(1, 2, width_ratios=[1.3, 1])
        plane.frame(self.rows)
        leave_room(self.rows)
        key = self.rows.scatter
        key([], [], label="common", **style.COMMON_DOTS)
        key([], [], label="rare (larger if copied)", **style.RARE_DOTS)
        key([], [], label="new", edgecolors=style.RARE, **resampling.NEW)
        key([], [], label="removed", color=style.GREY, **resampling.REMOVED)
        self.rows.fill([], [], color=style.RARE, alpha=0.15, label="flagged at 0.5")
        self.rows.plot([], [], "--", color=style.INK, lw=1.3, label="plain boundary")
        self.bars.barh([0], [0], color=style.GREY, label="plain")
        self.bars.barh([0], [0], color=style.INK, label="resampled")
        figure.legend(loc="outside lower center", ncols=4, labelspacing=0.7)
        names = ["Recall\nat 0.5", "Precision\nat 0.5", "Average\nprecision"]
        self.bars.set_yticks(range(3), names)
        self.bars.set(xlim=(0, 1.3), ylim=(2.6, -0.6), xticks=[0, 0.5, 1])
        self.bars.set(title=f"On {N_NEW:,} new rows", xlabel="Value")

    def draw(self, sampler: str, data: str, ratio: float, neighbours: int) -> str:
        _, has_ratio, has_neighbours = samplers.SAMPLERS[sampler]
        self.controls["ratio"].disabled = not has_ratio
        self.controls["neighbours"].disabled = not has_neighbours
        settings = (sampler, has_ratio and ratio, has_neighbours and neighbours)
        plain = _outcome(data, self.random_state)
        after = _outcome(data, self.random_state, *settings)
        common, rare = np.bincount(after.y, minlength=2).tolist()
        self.numbers = {"common": common, "rare": rare, **after.numbers}

        plane.shade(self.rows, after.on_grid, 0.5)
        resampling.draw_changes(self.rows, plain.X, plain.y, after.X, after.y)
        plane.outline(self.rows, plain.on_grid, 0.5)
        heading(self.rows, f"Now {common} common and {rare} rare")
        for outcome, colour, shift in (
            (plain, style.GREY, -0.18),
            (after, style.INK, 0.18),
        ):
            for row, value in enumerate(outcome.numbers.values()):
                bar(self.bars, row + shift, value, f"{value:.2f}", colour, height=0.34)
        return after.remark or (
            f"{sampler} turned {(plain.y == 0).sum()} common and {plain.y.sum()} rare "
            f"rows into {common} and {rare}. Recall at 0.5 went from "
            f"{plain.numbers['recall']:.2f} to {after.numbers['recall']:.2f}, and "
            f"average precision from {plain.numbers['average_precision']:.2f} to "
            f"{after.numbers['average_precision']:.2f}."
        )
