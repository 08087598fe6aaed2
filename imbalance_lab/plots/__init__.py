"""Drawings of what `scoring` computed. Each takes ``ax=`` and returns the axes."""

from imbalance_lab.plots.classes import class_counts, scatter, score_histogram
from imbalance_lab.plots.confusion import confusion
from imbalance_lab.plots.curves import precision_recall, roc
from imbalance_lab.plots.resampling import resampled
from imbalance_lab.plots.spread import spread
from imbalance_lab.plots.style import (
    CHANCE,
    COMMON,
    COMMON_DOTS,
    GREY,
    INK,
    RARE,
    RARE_DOTS,
    SERIES,
)

__all__ = [
    "CHANCE",
    "COMMON",
    "COMMON_DOTS",
    "GREY",
    "INK",
    "RARE",
    "RARE_DOTS",
    "SERIES",
    "class_counts",
    "confusion",
    "precision_recall",
    "resampled",
    "roc",
    "scatter",
    "score_histogram",
    "spread",
]
