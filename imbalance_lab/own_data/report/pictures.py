"""The report's pictures, each as a PNG with words that describe it."""

import base64
import io
from collections.abc import Callable
from typing import NamedTuple

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from imbalance_lab import plots
from imbalance_lab.own_data.evaluation.baselines import found_by_checks
from imbalance_lab.own_data.findings import Findings
from imbalance_lab.own_data.report.numbers import count, share
from imbalance_lab.plots.style import STYLE
from imbalance_lab.scoring.sweep import Sweep

N_BANDS = 6  # of the reliability curve


class Picture(NamedTuple):
    description: str
    png: str


def drawn(
    draw: Callable[[Findings, Axes], None], found: Findings, size: tuple[float, float]
) -> Picture:
    with mpl.rc_context(STYLE):
        figure = Figure(size)
        ax, png = figure.subplots(), io.BytesIO()
        draw(found, ax)
        figure.savefig(png, dpi=160, metadata={"Software": None})
    title = " ".join(ax.get_title("left").split())
    description = f"{title}. Across: {ax.get_xlabel()}. Up: {ax.get_ylabel()}."
    return Picture(description, base64.b64encode(png.getvalue()).decode())


def for_a_manager(found: Findings) -> Picture:
    return drawn(cases_found, found, (4.6, 3.3))


def for_a_referee(found: Findings) -> list[Picture]:
    """Pictures of their own, so that they can stack on a phone."""
    draws = [roc, precision_recall]
    if found.calibration:
        draws += [reliability, decision_curve]
    return [drawn(draw, found, (3.8, 3.3)) for draw in draws]


def cases_found(found: Findings, ax: Axes) -> None:
    """A cumulative gains chart, with the decision marked on it."""
    counts, budget = found.estimate.counts, found.held_out.goal.budget
    n_cases = counts.tp + counts.fn
    # The first checks are the ones that matter, so the far end may be cut off.
    n_checks = (budget or 0) * found.n_rows
    most = min(found.n_rows, 3 * max(counts.flagged, n_cases, n_checks))
    curves = found_by_checks(found.held_out, np.linspace(0, most, 300))
    ax.plot(curves["model"], label="likeliest first")
    if "current" in curves:
        ax.plot(curves["current"], label="by today's rule")
    ax.plot(curves["random"], label="at random", **plots.CHANCE)
    ax.axhline(n_cases, color=plots.GREY, linewidth=0.8)
    label = f"all {count(n_cases)} cases"
    ax.annotate(label, (0, n_cases), (4, 3), textcoords="offset points")
    if budget:
        ax.vlines(n_checks, 0, n_cases, plots.GREY, "dashdot", label="the budget")
    title = "Cases found, by the number of rows checked"
    if counts.flagged:
        _mark(ax, counts.flagged, counts.tp, "this decision")
        title = (
            f"Checking {share(found.estimate.flagged)} of the rows finds "
            f"{share(found.estimate.recall)} of the cases"
        )
    ax.set(xlabel=f"Rows checked, of {count(found.n_rows)}", ylabel="Cases found")
    ax.set(title=title, xlim=(0, most), ylim=(0, 1.2 * n_cases))
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(5, integer=True))
        axis.set_major_formatter("{x:,.0f}")
    ax.figure.legend(loc="outside lower center", ncols=2, columnspacing=1)


def _sweeps(found: Findings) -> dict[str, Sweep]:
    held = found.held_out
    sweeps = {"model": held.sample.sweep(held.scores.values)}
    if held.current:
        sweeps["current"] = held.sample.sweep(held.current.values)
    return sweeps


def _mark(ax: Axes, x: float, y: float, label: str = "threshold") -> None:
    ax.plot(x, y, "o", color=plots.RARE, markersize=8, label=label, zorder=3)


def roc(found: Findings, ax: Axes) -> None:
    counts = found.estimate.counts
    _mark(ax, 1 - counts.specificity, counts.recall)
    plots.roc(_sweeps(found), ax=ax).set_title("ROC curve")


def precision_recall(found: Findings, ax: Axes) -> None:
    _mark(ax, found.estimate.recall, found.estimate.precision)
    plots.precision_recall(_sweeps(found), ax=ax).set_title("Precision-recall curve")


def reliability(found: Findings, ax: Axes) -> None:
    """Each band should hold as many positive rows, so that the top end shows."""
    sample, scores = found.held_out.sample, found.held_out.scores.values
    order = np.argsort(scores)
    p, y, weights = scores[order], sample.y[order], sample.weights[order]
    rows = pd.DataFrame({"given": p * weights, "real": y * weights, "all": weights})
    # Equal scores must fall in one band.
    running = rows["given"].cumsum().groupby(p).transform("max")
    sums = rows.groupby(pd.cut(running, N_BANDS, labels=False)).sum()
    given, real = sums["given"] / sums["all"], sums["real"] / sums["all"]
    top = 1.08 * max(given.max(), real.max())
    ax.plot([0, top], [0, top], label="perfect", **plots.CHANCE)
    ax.plot(given, real, "o-", label="model")
    ax.set(xlabel="Probability given", ylabel="Observed share")
    ax.set_title("Calibration curve")
    ax.legend()


def decision_curve(found: Findings, ax: Axes) -> None:
    assert found.net_benefit is not None
    curves, prevalence = found.net_benefit, found.held_out.sample.prevalence
    useful = curves.index[curves["model"] > prevalence / 20]
    curves = curves.loc[: max(useful.max() if len(useful) else 0, 3 * prevalence)]
    for name in curves.columns.intersection(["model", "current"]):
        ax.plot(curves[name], label=name)
    ax.plot(curves["everybody"], label="flag everybody", **plots.CHANCE)
    ax.plot(curves["nobody"], "-", label="flag nobody", color=plots.GREY, linewidth=1)
    ax.set(title="Decision curve", xlabel="Threshold probability", ylabel="Net benefit")
    ax.xaxis.set_major_locator(MaxNLocator(4))
    ax.set_ylim(-0.25 * prevalence, 1.05 * prevalence)
    ax.legend()
