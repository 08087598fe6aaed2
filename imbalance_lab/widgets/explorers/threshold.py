"""One threshold, and all that follows from it."""

from typing import Any

from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from imbalance_lab.plots import style
from imbalance_lab.plots.classes import NAMES, Names, score_histogram, score_range
from imbalance_lab.plots.confusion import confusion_counts, confusion_frame
from imbalance_lab.scoring.sweep import Sweep
from imbalance_lab.widgets.base import THREE, Explorer, bar
from imbalance_lab.widgets.controls import slider

METRICS = {
    "accuracy": "Accuracy",
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
}


class ThresholdExplorer(Explorer):
    """Slide a threshold through the scores and watch the four outcomes trade.

    Parameters
    ----------
    y_true, y_score, pos_label
        As for `Sweep`.
    names : (str, str)
        What to call the common and the rare class.

    Examples
    --------
    >>> explorer = ThresholdExplorer([0, 0, 1, 1], [0.1, 0.4, 0.3, 0.9])
    >>> explorer.controls["threshold"].value = 0.2
    >>> explorer.numbers["recall"]
    1.0
    """

    figsize = (THREE, 3.0)

    def __init__(
        self, y_true: Any, y_score: Any, pos_label: Any = None, *, names: Names = NAMES
    ) -> None:
        self.sweep, self.names = Sweep(y_true, y_score, pos_label), names
        low, high = score_range(self.sweep)
        middle, step = (low + high) / 2, (high - low) / 100
        fmt = ".2f" if step >= 0.01 else ".3g"
        super().__init__(threshold=slider("Threshold", middle, low, high, step, fmt))

    def backdrop(self, figure: Figure) -> None:
        self.scores, self.matrix, self.bars = figure.subplots(
            1, 3, width_ratios=[1.5, 1.3, 0.8]
        )
        score_histogram(self.sweep, names=self.names, ax=self.scores)
        self.scores.set_title("Right of the line is flagged")
        self.draggable("threshold", self.scores)
        confusion_frame(self.matrix, self.names)
        self.matrix.set_title("The four outcomes")
        self.bars.set_yticks(range(len(METRICS)), METRICS.values())
        self.bars.set(xlim=(0, 1.5), ylim=(3.6, -0.6), xticks=[0, 0.5, 1])
        self.bars.set(title="The metrics", xlabel="Value")

    def draw(self, threshold: float) -> str:
        point = self.sweep.at(threshold)
        self.numbers = {
            k: getattr(point, k) for k in ("tp", "fp", "fn", "tn", *METRICS)
        }
        line = Line2D([threshold] * 2, self.scores.get_ylim(), color=style.INK, lw=2)
        self.scores.add_artist(line)
        confusion_counts(self.matrix, point)
        for row, metric in enumerate(METRICS):
            value = self.numbers[metric]
            undefined = metric == "precision" and not point.flagged
            label = "undefined" if undefined else f"{value:.2f}"
            bar(self.bars, row, value, label, style.GREY)
        return (
            f"A threshold of {threshold:.3g} flags {point.flagged:,} rows. Hits: "
            f"{point.tp:,} of a possible {point.tp + point.fn:,}. False alarms: "
            f"{point.fp:,}."
        )
