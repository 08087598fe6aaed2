"""The plane that several widgets draw on, and a quick curved model for it."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer

from imbalance_lab.plots import style

SPAN = (-4.0, 4.5)


def _lattice(n: int) -> np.ndarray:
    ticks = np.linspace(*SPAN, n)
    return np.stack(np.meshgrid(ticks, ticks), axis=-1).reshape(-1, 2)


GRID, _CENTRES = _lattice(64), _lattice(7)
OUTLINE: dict[str, Any] = {"colors": style.INK, "linewidths": 1.1, "linestyles": "--"}


def _bumps(X: Any) -> np.ndarray:
    return rbf_kernel(np.asarray(X), _CENTRES, gamma=0.4)


def curved_model() -> Pipeline:
    """Logistic regression on smooth bumps spread over the plane."""
    regression = LogisticRegression(C=3, solver="newton-cholesky")
    return make_pipeline(FunctionTransformer(_bumps), regression)


def frame(ax: Axes) -> None:
    ax.set(xlim=SPAN, ylim=(-3.3, 3.7), aspect=1, xlabel="x1", ylabel="x2")
    ax.set(xticks=[], yticks=[])


def _mesh(values: np.ndarray) -> tuple[np.ndarray, ...]:
    return tuple(np.c_[GRID, values].T.reshape(3, 64, 64))


def shade(ax: Axes, scores: np.ndarray, threshold: float) -> None:
    """Tint the part of the grid whose scores are flagged."""
    ax.contourf(
        *_mesh(scores), [threshold, np.inf], colors=style.RARE, alpha=0.15, zorder=0
    )


def outline(ax: Axes, scores: np.ndarray, threshold: float) -> None:
    if scores.min() < threshold < scores.max():
        ax.contour(*_mesh(scores), [threshold], **OUTLINE)


def points(ax: Axes, X: np.ndarray, y: np.ndarray, rare_size: float = 1) -> None:
    ax.scatter(*X[y == 0].T, **style.COMMON_DOTS)
    ax.scatter(
        *X[y == 1].T, **style.RARE_DOTS | {"s": style.RARE_DOTS["s"] * rare_size}
    )
