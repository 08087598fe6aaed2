"""The rows of the user's table that can be used, and what each one stands for."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from imbalance_lab.own_data.labels import UNKNOWN, Labels, count_labels, read_labels
from imbalance_lab.own_data.portable.cells import read_text
from imbalance_lab.own_data.spec import Spec


@dataclass(frozen=True, eq=False)
class Rows:
    """The rows that have a label, and a time if one is needed.

    ``places`` are their positions in the user's table, and ``y`` is 1 for a positive
    row. ``weights`` average 1, and undo any sampling: see `weights_for`.
    """

    table: pd.DataFrame
    places: np.ndarray
    y: np.ndarray
    weights: np.ndarray
    labels: Labels
    n_blank: int
    notes: list[str]

    def __len__(self) -> int:
        return len(self.y)


def as_table(table: Any) -> tuple[pd.DataFrame, list[str]]:
    """The user's table with text for names, and the columns that its index became.

    An index may name people or times, so it must be possible to ask about it.
    """
    if not isinstance(table, pd.DataFrame):
        kind = f"{type(table).__module__.partition('.')[0]}.{type(table).__name__}"
        advice = "lab.read_table gives one from a file"
        if hasattr(table, "to_pandas"):
            advice = "Convert it with table.to_pandas()"
        raise TypeError(f"The table must be a pandas DataFrame, not {kind}. {advice}.")
    index = table.index
    table = table.set_axis(list(map(str, table)), axis=1).reset_index(drop=True)
    if twice := table.columns[table.columns.duplicated()].tolist():
        raise ValueError(f"Two columns are called {twice[0]!r}. Rename one of them.")
    if index.dtype.kind in "iu" and index.name is None and index.is_unique:
        return table, []
    names = [str(name or "index") for name in index.names]
    new = {
        name: index.get_level_values(level)
        for level, name in enumerate(names)
        if name not in table
    }
    return table.assign(**new), list(new)


def usable_rows(table: pd.DataFrame, spec: Spec, fewest: int) -> Rows:
    """Raises ValueError unless each class has the ``fewest`` rows that are needed."""
    column, notes = table[spec.target], []
    labels = read_labels(column, spec.pos_label, spec.blank)
    y = labels.of(column)
    usable = y != UNKNOWN
    if not usable.all():
        notes.append(f"Rows left out for having no label: {(~usable).sum():,}.")
    if spec.time_column:
        timeless = usable & (read_text(table[spec.time_column]) == "")
        if timeless.any():
            notes.append(f"Rows left out for having no time: {timeless.sum():,}.")
        usable &= ~timeless
    negatives = [
        label for label, is_positive in labels.classes.items() if not is_positive
    ]
    if len(negatives) > 1:
        notes.append(f"These labels count as negative: {negatives[:20]}.")

    n_blank = int(len(column) - count_labels(column).sum())
    for label, n in [
        (labels.positive, (y[usable] == 1).sum()),
        (labels.negative, (y[usable] == 0).sum()),
    ]:
        if n < fewest:
            raise ValueError(_too_few(label, n, fewest, (y == UNKNOWN).sum()))
    if not usable.all():
        table, y = table[usable].reset_index(drop=True), y[usable]
    weights = weights_for(y, spec.prevalence)
    return Rows(table, np.flatnonzero(usable), y, weights, labels, n_blank, notes)


def _too_few(label: Any, n: int, fewest: int, n_unknown: int) -> str:
    message = (
        f"Only {n} rows are {label!r}, and a comparison needs at least {fewest}. With "
        "fewer, any result would be luck. Collect more, or see lesson 08 on detectors."
    )
    if n_unknown:
        message += (
            f" Another {n_unknown:,} rows have no label. If a blank means no, pass "
            "blank='negative'."
        )
    return message


def weights_for(y: np.ndarray, prevalence: float | None) -> np.ndarray:
    """Weights that give a sampled table the true share of positive rows."""
    if not prevalence:
        return np.ones(len(y))
    return np.where(y == 1, prevalence / y.mean(), (1 - prevalence) / (1 - y.mean()))
