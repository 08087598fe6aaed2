"""ROC and precision-recall curves, each with its level of chance."""

from collections.abc import Mapping

from matplotlib.axes import Axes

from imbalance_lab.plots import style
from imbalance_lab.scoring.sweep import Sweep

Sweeps = Sweep | Mapping[str, Sweep]
UNIT = (-0.02, 1.02)


def _named(sweeps: Sweeps) -> dict[str, Sweep]:
    named = {"model": sweeps} if isinstance(sweeps, Sweep) else sweeps
    return {style.literal(name): sweep for name, sweep in named.items()}


def roc(sweeps: Sweeps, *, ax: Axes | None = None) -> Axes:
    """The ROC curve of one sweep, or of each in a dict of named sweeps.

    Examples
    --------
    >>> roc(Sweep([0, 1], [0.2, 0.7])).get_legend_handles_labels()[1]
    ['chance', 'model (AUC 1.00)']
    """
    ax = style.axes(ax, (5, 4))
    roc_frame(ax)
    for name, sweep in _named(sweeps).items():
        label = f"{name} (AUC {sweep.roc_auc:.2f})"
        ax.plot(sweep.false_positive_rate, sweep.recall, label=label)
    ax.legend(loc="lower right")
    return ax


def roc_frame(ax: Axes) -> None:
    ax.plot([0, 1], [0, 1], label="chance", **style.CHANCE)
    ax.set(xlabel="False positive rate", ylabel="Recall", xlim=UNIT, ylim=UNIT)


def precision_recall(sweeps: Sweeps, *, ax: Axes | None = None) -> Axes:
    """The precision-recall curve of one sweep, or of each in a dict of named sweeps.

    It is drawn in steps, so the area under it is the average precision.

    Examples
    --------
    >>> precision_recall(Sweep([0, 1], [0.2, 0.7])).get_legend_handles_labels()[1]
    ['model (AP 1.00)', 'chance (0.50)']
    """
    ax = style.axes(ax, (5, 4))
    precision_recall_frame(ax)
    named = _named(sweeps)
    for name, sweep in named.items():
        precision_recall_line(
            ax, sweep, label=f"{name} (AP {sweep.average_precision:.2f})"
        )
    for level in sorted({round(sweep.prevalence, 4) for sweep in named.values()}):
        ax.axhline(level, label=f"chance ({level:#.2g})", **style.CHANCE)
    ax.legend()
    return ax


def precision_recall_frame(ax: Axes) -> None:
    ax.set(xlabel="Recall", ylabel="Precision", xlim=UNIT, ylim=UNIT)


def precision_recall_line(ax: Axes, sweep: Sweep, **look: str | float) -> None:
    precision = sweep.precision.copy()
    precision[0] = precision[1]  # Flagging nobody has no precision to draw.
    ax.step(sweep.recall, precision, where="pre", **look)  # type: ignore[arg-type]
