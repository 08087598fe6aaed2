"""Browse the stored contest by table, model and metric."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from imbalance_lab.own_data.contest.stored import stored_contest
from imbalance_lab.plots import style
from imbalance_lab.scoring.paired import paired_test
from imbalance_lab.widgets.base import TWO, Explorer, bar, heading, leave_room
from imbalance_lab.widgets.controls import choice

# The column, and whether higher is better.
METRICS = {
    "F1 at its own threshold": ("f1", True),
    "F1 at 0.5": ("f1_untuned", True),
    "average precision": ("average_precision", True),
    "ROC AUC": ("roc_auc", True),
    "Brier score": ("brier", False),
    "seconds": ("seconds", False),
}
LOOKS = {
    "better": (style.SERIES[1], "^"),
    "unclear": (style.GREY, "o"),
    "worse": (style.INK, "v"),
}


class ContestExplorer(Explorer):
    """Each remedy against the plain model, with a paired 95% interval.

    Examples
    --------
    >>> len(ContestExplorer().numbers)
    7
    """

    figsize = (TWO, 3.8)

    def __init__(self) -> None:
        both = pd.concat([stored_contest(), stored_contest(hard=True)])
        self.folds: pd.DataFrame = both.query("remedy != 'detector'")
        self.remedies = [r for r in self.folds["remedy"].unique() if r != "plain"]
        super().__init__(
            table=choice("Table", "crashes", self.folds["table"].unique()),
            model=choice("Model", "linear", self.folds["model"].unique()),
            metric=choice("Metric", "F1 at 0.5", METRICS),
        )

    def backdrop(self, figure: Figure) -> None:
        self.ax, self.bars = figure.subplots(1, 2, width_ratios=[1.15, 1])
        self.ax.axvline(0, **style.CHANCE)
        self.ax.set_yticks(range(len(self.remedies)), self.remedies)
        self.ax.set(xlim=(-1.4, 1.4), ylim=(len(self.remedies) - 0.4, -0.6))
        # The scale changes with the choice, so `draw` writes the numbers.
        self.ax.set_xticks([-1, 0, 1], [""] * 3)
        self.ax.set_xlabel("Remedy minus plain", labelpad=18)
        for name, (colour, marker) in LOOKS.items():
            self.ax.scatter([], [], color=colour, marker=marker, label=name)
        figure.legend(loc="outside lower center", ncols=3)
        leave_room(self.ax)
        names = ["plain", *self.remedies]
        self.bars.set_yticks(range(len(names)), names)
        self.bars.set(xlim=(0, 1.4), ylim=(len(names) - 0.4, -0.6), xticks=[])
        self.bars.set(title="The values themselves", xlabel="Mean over the folds")

    def draw(self, table: str, model: str, metric: str) -> str:
        column, higher_is_better = METRICS[metric]
        rows = self.folds[
            (self.folds["table"] == table) & (self.folds["model"] == model)
        ]
        values = rows.pivot(index="fold", columns="remedy", values=column)
        self.numbers = {
            r: paired_test(values[r], values["plain"], test_share=0.2)
            for r in self.remedies
        }
        reach = max(max(-d.low, d.high) for d in self.numbers.values())
        scale = MaxNLocator(1, steps=[1, 2, 4, 6, 10]).tick_values(0, reach)[-1]
        for tick in (-1, 0, 1):
            label = f"{tick * scale:+.2g}" if tick else "0"
            self.ax.text(
                tick,
                -0.03,
                label,
                ha="center",
                va="top",
                size=10,
                transform=self.ax.get_xaxis_transform(),
            )
        verdicts = [d.verdict(higher_is_better) for d in self.numbers.values()]
        for row, d in enumerate(self.numbers.values()):
            colour, marker = LOOKS[verdicts[row]]
            self.ax.hlines(
                row, d.low / scale, d.high / scale, colors=colour, linewidths=2
            )
            self.ax.scatter(
                d.mean / scale, row, color=colour, marker=marker, s=55, zorder=3
            )
        means = values[["plain", *self.remedies]].mean()
        for row, mean in enumerate(means):
            colour = style.GREY if row else style.INK
            bar(self.bars, row, mean / means.max(), f"{mean:.3f}", colour)
        heading(self.ax, metric)
        counts = ", ".join(f"{name} {verdicts.count(name)}" for name in LOOKS)
        return f"Remedies against the plain {model} model on {table}: {counts}."
