"""Refuse a bad count, share or budget, and list labels for such a message."""

import math
from numbers import Integral, Real

import pandas as pd


def list_labels(counts: pd.Series) -> str:
    """Labels with their counts, for a message."""
    shown = [f"{label!r} ({n:,} rows)" for label, n in counts.head(10).items()]
    more = [f"and {len(counts) - 10:,} more"] if len(counts) > 10 else []
    return ", ".join(shown + more)


def budget_in_rows(budget: float, n_rows: float) -> float:
    """An int is a count of rows; a float is a share of them."""
    if isinstance(budget, Real) and not isinstance(budget, bool):
        if isinstance(budget, Integral) and budget >= 0:
            return budget
        if 0 <= budget <= 1:
            return round(budget * n_rows, 9)  # 0.29 * 100 falls just short of 29
    raise ValueError(
        "A budget is a count of rows (an int such as 100) or a share of them (a float "
        f"from 0.0 to 1.0); got {budget!r}."
    )


def check_share(name: str, value: float) -> None:
    if not (isinstance(value, Real) and math.isfinite(value) and 0 <= value <= 1):
        raise ValueError(
            f"{name} must be between 0 and 1; got {value!r}. Write 90% as 0.9."
        )


def check_prevalence(value: float, name: str = "prevalence") -> None:
    if not 0 < value < 1:
        raise ValueError(
            f"{name} is the rare class's share of the rows, above 0 and below 1; got "
            f"{value!r}. Write 2% as 0.02."
        )


def check_count(name: str, value: object) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 1:
        raise ValueError(
            f"{name} must be a whole number of at least 1, such as 10_000; got "
            f"{value!r}."
        )
