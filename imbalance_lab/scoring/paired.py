"""Is one method better than another, judged on the same splits?"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import stats

from imbalance_lab import arguments
from imbalance_lab.scoring import inputs


@dataclass(frozen=True, repr=False)
class Difference:
    """The mean of first minus second, with its interval.

    ``p_value`` is two-sided. ``p_greater`` is one-sided, for "the first is higher".
    """

    mean: float
    low: float
    high: float
    t: float
    p_value: float
    p_greater: float

    def verdict(self, higher_is_better: bool = True) -> str:
        """Whether the first is "better" or "worse", or that is "unclear"."""
        if self.low <= 0 <= self.high:
            return "unclear"
        return "better" if (self.low > 0) == higher_is_better else "worse"

    def __repr__(self) -> str:
        return (
            f"difference {self.mean:+.3f}, between {self.low:+.3f} and "
            f"{self.high:+.3f} (t = {self.t:.2f}, p = {self.p_value:.3f})"
        )


def paired_test(
    first: Any, second: Any, *, test_share: float, confidence: float = 0.95
) -> Difference:
    """The paired t-test, corrected for splits that share their rows.

    The correction is Nadeau and Bengio's (2003).

    Parameters
    ----------
    first, second : array-like
        Each method's score on the same splits, in the same order.
    test_share : float
        The share of the rows in each test part: 0.2 for five folds.
    confidence : float, default=0.95

    Examples
    --------
    >>> paired_test([0.6, 0.7, 0.8], [0.5, 0.7, 0.6], test_share=1 / 3)
    difference +0.100, between -0.293 and +0.493 (t = 1.10, p = 0.388)
    """
    a, b = inputs.as_numbers(first, "first"), inputs.as_numbers(second, "second")
    if not len(a) == len(b) > 1:
        raise ValueError(
            "Both methods need a score for each of the same two or more splits; got "
            f"{len(a)} and {len(b)}. Give them the same cv, with a random_state."
        )
    if not 0 < test_share < 1:
        raise ValueError(
            "test_share must be between 0 and 1, such as 0.2 for five folds; got "
            f"{test_share!r}."
        )
    arguments.check_share("confidence", confidence)
    differences, student = a - b, stats.t(len(a) - 1)
    mean = differences.mean()
    error = np.sqrt(
        (1 / len(a) + test_share / (1 - test_share)) * differences.var(ddof=1)
    )
    t = mean / error if error else np.copysign(np.inf, mean) if mean else 0
    margin = student.ppf((1 + confidence) / 2) * error
    values = (
        mean,
        mean - margin,
        mean + margin,
        t,
        2 * student.sf(abs(t)),
        student.sf(t),
    )
    return Difference(*map(float, values))
