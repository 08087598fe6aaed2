"""Check what was asked for, and settle which rows and columns the contest gets."""

from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

import numpy as np
import pandas as pd

from imbalance_lab.study import splits
from imbalance_lab.study.audit import Audit, audit, has_id_name
from imbalance_lab.study.columns import (
    MAX_CATEGORIES,
    Columns,
    as_dates,
    as_floats,
    kind_of,
)
from imbalance_lab.study.target import Target, read_target, spellings

MAX_CELLS = 200_000_000  # rows × columns after encoding, which is 1.6 GB


@dataclass(frozen=True)
class Rows:
    target: Target
    audit: Audit
    columns: Columns
    tidy: pd.DataFrame
    splitter: splits.Splitter
    customers: np.ndarray | None
    notes: list[str]


def settle(
    table: pd.DataFrame,
    target: Any,
    pos_label: Any,
    groups: Any,
    time: Any,
    drop: Any,
    keep: Any,
) -> Rows:
    if not isinstance(table, pd.DataFrame):
        raise TypeError(
            "compare takes a DataFrame. To get one from a file, use read_table."
        )
    index_ids = [n for n in table.index.names if has_id_name(n) and n not in table]
    by_index = {str(n): table.index.get_level_values(n) for n in index_ids}
    table = (
        table.set_axis(list(map(str, table)), axis=1)
        .assign(**by_index)
        .reset_index(drop=True)
    )
    if twice := table.columns[table.columns.duplicated()].tolist():
        raise ValueError(f"Two columns are called {twice[0]!r}. Rename one of them.")
    _check_size(table.size)
    (target,) = _names(table, "The target", [target])
    groups, time = _names(table, "groups=", groups), _names(table, "time=", time)
    drop, keep = _names(table, "drop=", drop), _names(table, "keep=", keep)
    if target in groups + time + keep or set(drop) & set(keep) or len(time) > 1:
        raise ValueError(
            "The target cannot also be in groups=, time= or keep=, no column can be "
            "both dropped and kept, and time= takes one column."
        )

    labels = read_target(table[target], pos_label)
    when = _moments(table[time[0]]) if time else pd.Series(0, table.index)
    gaps = {"label": ~labels.labelled, "time": labels.labelled & when.isna().to_numpy()}
    notes = [
        f"Rows left out for having no {what}: {rows.sum():,}."
        for what, rows in gaps.items()
        if rows.any()
    ]
    if len(labels.negatives) > 1:
        notes.append(f"These labels count as negative: {labels.negatives[:20]}.")
    usable = ~(gaps["label"] | gaps["time"])
    table, y = table[usable].reset_index(drop=True), labels.y[usable]
    for label, n in ((labels.positive, y.sum()), (labels.negative, (y == 0).sum())):
        if n < splits.MIN_ROWS:
            raise ValueError(
                f"Only {n} rows are {label!r}, and a comparison needs at least "
                f"{splits.MIN_ROWS}. With fewer, any winner would be luck. Collect "
                "more, or see lesson 08 on detectors."
            )

    asked = dict.fromkeys(groups, "names the groups") | dict.fromkeys(
        time, "orders the rows in time"
    )
    asked = {c: why for c, why in asked.items() if c not in keep} | dict.fromkeys(
        drop, "was dropped on request"
    )
    asked |= dict.fromkeys(by_index, "is the index")
    found = audit(table.drop(columns=target), y, keep, asked)
    if not found.kinds:
        reasons = "; ".join(f"{name!r} {why}" for name, why in found.left_out.items())
        raise ValueError(
            f"No column is left to learn from. {reasons}. keep= brings one back."
        )
    columns = Columns(found.kinds, found.gap_marks)
    text = [
        min(len(set(spellings(table[name]))), MAX_CATEGORIES)
        for name in columns.named("text")
    ]
    _check_size(len(table) * (len(found.kinds) + sum(text)))
    tidy = columns.tidy(table)

    together, customers = np.arange(len(y)), None
    ids = [name for name in found.ids if name not in groups + time]
    for name in groups + ([] if time else ids):
        joined = splits.join(
            together, pd.Series(spellings(table[name])).replace("", None)
        )
        if (n := splits.fewest_groups(joined, y)) >= splits.MIN_ROWS:
            together = customers = joined
            notes.append(
                f"Rows that share a value of {name!r} stay on one side of each split."
            )
        elif name in groups:
            raise ValueError(
                f"One class occurs in only {n} of the groups in {name!r}, and a "
                f"comparison needs at least {splits.MIN_ROWS}. Collect more groups, or "
                "use a finer column."
            )
        else:
            notes.append(
                f"{name!r} repeats, but links too many rows to keep its groups apart."
            )
    if time:
        notes.append(f"Training always comes before testing, by {time[0]!r}.")
        found.cautions += [
            f"Values of {name!r} occur in both training and testing. If the model is "
            f"for new ones, pass groups={name!r} too."
            for name in ids
        ]
    elif (keys := splits.twins(tidy)).notna().any():
        together = splits.join(together, keys)
        if (n := splits.fewest_groups(together, y)) < splits.MIN_ROWS:
            if customers is None:
                raise ValueError(
                    f"Without duplicates, one class has only {n} rows, and a "
                    f"comparison needs at least {splits.MIN_ROWS}. Give the rows "
                    "before any oversampling, or more columns."
                )
            together = customers
        else:
            notes.append(
                "Rows that repeat another, and stay on its side of each split: "
                f"{keys.dropna().duplicated().sum():,}."
            )
    if not time and (dates := columns.named("date")):
        notes.append(
            f"If the model is for the future, pass time={dates[0]!r}. Shuffled folds "
            "can flatter it."
        )
    splitter = splits.Splitter(
        y, together, when[usable].to_numpy(float) if time else None
    )
    return Rows(labels, found, columns, tidy, splitter, customers, notes + found.notes)


def _names(table: pd.DataFrame, argument: str, given: Any) -> list[str]:
    several = pd.api.types.is_list_like(given)
    names = (
        [] if given is None else [str(name) for name in (given if several else [given])]
    )
    for name in names:
        if name not in table:
            near = (
                get_close_matches(name, table.columns, cutoff=0.5) or list(table)[:20]
            )
            raise ValueError(
                f"{argument} must name a column, and there is no {name[:60]!r}. "
                f"Perhaps one of: {near}."
            )
    return names


def _moments(column: pd.Series) -> pd.Series:
    if isinstance(column.dtype, pd.CategoricalDtype):
        column = column.astype(object)
    is_date = kind_of(column) == "date"
    moments = (as_dates if is_date else as_floats)(column)
    if len(strays := column[moments.isna() & (spellings(column) != "")]):
        raise ValueError(
            f"time= needs dates or numbers, and {column.name!r} holds "
            f"{strays.iloc[0]!r}. Convert it with pd.to_datetime, or read the file "
            "with read_table."
        )
    return moments.rank(method="dense")


def _check_size(n_cells: int) -> None:
    if n_cells > MAX_CELLS:
        raise ValueError(
            f"This table makes {n_cells:,} numbers, and compare takes up to "
            f"{MAX_CELLS:,}. Use a random sample of the rows, or see lesson 13."
        )
