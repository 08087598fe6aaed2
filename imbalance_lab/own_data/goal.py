"""What the threshold is for: the least cost, the most found within a budget, or F1."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from imbalance_lab.arguments import budget_in_rows
from imbalance_lab.own_data.formats import number_format
from imbalance_lab.own_data.portable.cells import read_numbers
from imbalance_lab.own_data.portable.scores import expected_saving
from imbalance_lab.own_data.spec import Spec
from imbalance_lab.own_data.splits import N_FOLDS
from imbalance_lab.scoring.costs import WRONG_AND_RIGHT, Costs

Price = float | np.ndarray
SMALLEST_BUDGET = 2 * N_FOLDS  # rows, so that each fold can flag two


@dataclass(frozen=True, eq=False)
class Prices:
    """`Costs`, with each named column replaced by its numbers."""

    false_alarm: Price
    miss: Price
    hit: Price
    correct_pass: Price

    @property
    def differ_by_row(self) -> bool:
        return any(np.ndim(price) for price in vars(self).values())

    def as_costs(self) -> Costs:
        return Costs(**vars(self))

    def of(self, rows: np.ndarray) -> Self:
        own = {n: price[rows] for n, price in vars(self).items() if np.ndim(price)}
        return replace(self, **own)

    def with_dearer_miss(self, factor: float) -> Self:
        return replace(self, miss=self.hit + factor * (self.miss - self.hit))

    def paid(self, y: np.ndarray, flags: np.ndarray) -> np.ndarray:
        """What each row costs. A flag may be a chance of being flagged."""
        if_passed = np.where(y == 1, self.miss, self.correct_pass)
        return if_passed - flags * expected_saving(y, **vars(self))


def price_formats(
    costs: Costs | None, table: pd.DataFrame
) -> dict[str, dict[str, str]]:
    return {name: number_format(table[name]) for name in costs.columns} if costs else {}


def read_prices(
    costs: Costs, table: pd.DataFrame, formats: dict[str, dict[str, str]]
) -> Prices:
    columns = {name: _read_price(table[name], formats[name]) for name in costs.columns}
    found = {
        outcome: columns.get(price, price) for outcome, price in vars(costs).items()
    }
    for wrong, right in WRONG_AND_RIGHT:
        name, values = getattr(costs, wrong), found[wrong]
        # Where being right is free, a negative price would make the error a gain.
        if isinstance(name, str) and np.any((values < 0) & (values < found[right])):
            raise ValueError(
                f"{name!r} is the price of a {wrong.replace('_', ' ')}, and holds the "
                f"negative number {np.min(values):g}. Give losses as positive numbers, "
                "and set a price to 0 where nothing is lost."
            )
    return Prices(**found)


def _read_price(column: pd.Series, form: dict[str, str]) -> np.ndarray:
    numbers = read_numbers(column, **form)
    if (gaps := np.isnan(numbers)).any():
        raise ValueError(
            f"{column.name!r} is a price, and {gaps.sum():,} of its cells are no "
            f"number, such as {column[gaps].iloc[0]!r}. Fill them, or leave those "
            "rows out."
        )
    return numbers


@dataclass(frozen=True, eq=False)
class Goal:
    """``budget`` is the share of the rows that can be flagged."""

    prices: Prices | None = None
    budget: float | None = None

    @property
    def name(self) -> str:
        if self.prices:
            return "cost per row"
        return "recall" if self.budget else "F1"

    @property
    def sign(self) -> int:
        """1 if a higher measure is better, and -1 if a lower one is."""
        return -1 if self.prices else 1

    @property
    def differs_by_row(self) -> bool:
        return self.prices is not None and self.prices.differ_by_row

    def of(self, rows: np.ndarray) -> Self:
        return replace(self, prices=self.prices.of(rows)) if self.prices else self

    def priority(self, probabilities: np.ndarray) -> np.ndarray:
        """What the rows are ranked by. With their own prices, the expected saving."""
        if self.prices and self.prices.differ_by_row:
            return expected_saving(probabilities, **vars(self.prices))
        return probabilities


def goal_of(spec: Spec, table: pd.DataFrame) -> Goal:
    prices = None
    if spec.costs:
        prices = read_prices(spec.costs, table, price_formats(spec.costs, table))
    if spec.budget is None:
        return Goal(prices)
    count = budget_in_rows(spec.budget, len(table))
    if count < SMALLEST_BUDGET:
        raise ValueError(
            f"A budget of {count:g} rows leaves too few for each of {N_FOLDS} folds. "
            f"It is for the whole table of {len(table):,} rows, and must be at least "
            f"{SMALLEST_BUDGET}."
        )
    return Goal(prices, min(count / len(table), 1.0))
