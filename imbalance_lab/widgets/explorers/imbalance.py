"""Rarity and overlap, and what each does to accuracy and recall."""

import numpy as np
from matplotlib.figure import Figure
from sklearn.linear_model import LogisticRegression

from imbalance_lab.data.simulation import simulate
from imbalance_lab.plots import style
from imbalance_lab.scoring.sweep import Sweep
from imbalance_lab.widgets.base import TWO, Explorer, bar, heading, leave_room
from imbalance_lab.widgets.controls import slider, steps

PREVALENCES = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)
N_TRAIN, N_TEST = 2000, 20_000
SPAN = (-4.0, 8.0)


class ImbalanceExplorer(Explorer):
    """Train a logistic regression as the rare class gets rarer or harder to spot.

    The picture shows the training rows. The bars are measured on new rows.

    Examples
    --------
    >>> explorer = ImbalanceExplorer()
    >>> explorer.controls["separation"].value = 6
    >>> explorer.numbers["recall"] > 0.9
    True
    """

    figsize = (TWO, 3.6)

    def __init__(self, *, random_state: int = 0) -> None:
        self.random_state = random_state
        super().__init__(
            prevalence=steps("Prevalence", 0.05, PREVALENCES, "{:.1%}"),
            separation=slider("Separation", 2, 0, 6, 0.25),
        )

    def backdrop(self, figure: Figure) -> None:
        self.rows, self.bars = figure.subplots(1, 2, width_ratios=[1.2, 1])
        self.rows.scatter([], [], label="common", **style.COMMON_DOTS)
        self.rows.scatter([], [], label="rare", **style.RARE_DOTS)
        self.rows.fill([], [], color=style.RARE, alpha=0.12, label="flagged")
        figure.legend(loc="outside lower center", ncols=3)
        self.draggable("separation", self.rows, lambda apart: apart / np.sqrt(2))
        self.rows.set(xlim=SPAN, ylim=SPAN, xlabel="x1", ylabel="x2")
        leave_room(self.rows)
        labels = [
            "Accuracy,\nflagging nobody",
            "Accuracy,\nthe model",
            "Recall,\nthe model",
        ]
        self.bars.set_yticks(range(3), labels)
        self.bars.set(xlim=(0, 1.4), ylim=(2.6, -0.6), xticks=[0, 0.5, 1])
        self.bars.set(title=f"On {N_TEST:,} new rows", xlabel="Value")

    def draw(self, prevalence: float, separation: float) -> str:
        train = simulate(N_TRAIN, prevalence, separation, self.random_state)
        test = simulate(N_TEST, prevalence, separation, self.random_state + 1)
        model = LogisticRegression().fit(train.X, train.y)
        point = Sweep(test.y, model.predict_proba(test.X)[:, 1]).at(0.5)
        self.numbers = {
            "baseline": 1 - test.y.mean(),
            "accuracy": point.accuracy,
            "recall": point.recall,
        }

        edge = np.array(SPAN)
        (w1, w2), bias = model.coef_[0], model.intercept_[0]
        log_odds = bias + w1 * edge + w2 * edge[:, None]
        self.rows.contourf(
            edge, edge, log_odds, [0, np.inf], colors=style.RARE, alpha=0.12
        )
        self.rows.scatter(*train.X[train.y == 0].to_numpy().T, **style.COMMON_DOTS)
        self.rows.scatter(*train.X[train.y == 1].to_numpy().T, **style.RARE_DOTS)
        heading(self.rows, f"{N_TRAIN:,} training rows, {train.y.sum():,} rare")
        colours = (style.GREY, style.INK, style.RARE)
        for row, value in enumerate(self.numbers.values()):
            bar(self.bars, row, value, f"{value:.1%}", colours[row])
        return (
            f"The model is right about {point.accuracy:.1%} of the new rows, and it "
            f"finds {point.recall:.1%} of the rare ones."
        )
