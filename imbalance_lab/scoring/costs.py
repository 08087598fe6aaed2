"""What each outcome of a decision costs."""

import math
import re
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

WRONG_AND_RIGHT = [("false_alarm", "correct_pass"), ("miss", "hit")]


@dataclass(frozen=True, kw_only=True)
class Costs:
    """The cost of each of the four outcomes, in any one unit. A gain is negative.

    For `compare` and `evaluate`, any of them may be the name of a column that holds
    each row's own price.

    Parameters
    ----------
    false_alarm : float or str
        Flagging a common case.
    miss : float or str
        Passing a rare case.
    hit : float or str, default=0
        Flagging a rare case.
    correct_pass : float or str, default=0
        Passing a common case.

    Examples
    --------
    >>> Costs(false_alarm=1, miss=19).threshold
    0.05
    >>> Costs(false_alarm=50, miss="amount").columns
    ['amount']
    """

    false_alarm: float | str
    miss: float | str
    hit: float | str = 0
    correct_pass: float | str = 0

    def __post_init__(self) -> None:
        for name, price in vars(self).items():
            is_number = isinstance(price, Real) and math.isfinite(price)
            is_name = isinstance(price, str) and not re.fullmatch(r"[-\d., ]*", price)
            if not is_number and not is_name:
                raise ValueError(
                    f"{name} must be one finite number, or the name of a column; got "
                    f"{price!r}."
                )
        for wrong, right in WRONG_AND_RIGHT:
            dearer, cheaper = getattr(self, wrong), getattr(self, right)
            if isinstance(cheaper, str) or isinstance(dearer, str):
                continue  # Only the table can tell.
            if dearer <= cheaper:
                raise ValueError(
                    f"{wrong}={dearer} is no more than {right}={cheaper}, so being "
                    "wrong would cost nothing extra and there is no decision to make. "
                    "Give losses as positive numbers and gains as negative ones."
                )

    @property
    def columns(self) -> list[str]:
        """The columns that the prices name."""
        return [price for price in vars(self).values() if isinstance(price, str)]

    def as_numbers(self) -> tuple[float, ...]:
        """The prices of a hit, a false alarm, a miss and a correct pass."""
        prices = self.hit, self.false_alarm, self.miss, self.correct_pass
        numbers = tuple(price for price in prices if not isinstance(price, str))
        if len(numbers) < len(prices):
            raise ValueError(
                f"The price {self.columns[0]!r} names a column, so each row has its "
                "own threshold and cost. Give these costs to compare or evaluate, "
                "which have the table. Here each price must be one finite number."
            )
        return numbers

    @property
    def threshold(self) -> float:
        """The probability above which flagging costs less than passing.

        It holds for scores that are true probabilities (Elkan, 2001).
        """
        hit, false_alarm, miss, correct_pass = self.as_numbers()
        needless = false_alarm - correct_pass
        return needless / (needless + miss - hit)

    def total(self, outcomes: Any) -> Any:
        """The cost of a `Point`, or an array of costs for all points of a `Sweep`."""
        prices = self.as_numbers()
        counts = outcomes.tp, outcomes.fp, outcomes.fn, outcomes.tn
        if float(max(map(abs, prices))) * np.max(sum(counts)) >= 2**62:
            prices = tuple(map(float, prices))  # NumPy's integers would wrap round.
        return sum(price * n for price, n in zip(prices, counts, strict=True))
