"""Numbers as people write them."""

import numpy as np

WHOLE_FROM = 100  # From here, a sum of money loses nothing without its cents.
# A rounded threshold is as good if it changes the number of flags by no more than this.
AS_GOOD = 0.005


def count(number: float) -> str:
    return f"{number:,.0f}"


def amount(number: float, beside: float = 0) -> str:
    """A price or a probability, never in scientific notation.

    Sums that are compared get the same decimals, from the largest ``beside`` them.
    """
    if max(abs(number), abs(beside)) >= WHOLE_FROM or (number % 1 == 0 and not beside):
        return f"{round(number):,}"
    if abs(number) >= 1 or beside:
        return f"{number:,.2f}"
    return np.format_float_positional(number, 2, fractional=False, trim="-")


def share(number: float) -> str:
    """A percentage that is 0% or 100% only if it really is."""
    if 0.995 <= number < 1:
        return "over 99%"
    return np.format_float_positional(100 * number, 2, fractional=False, trim="-") + "%"


def cut_off(threshold: float, scores: np.ndarray) -> str:
    """A threshold, with as many digits as it needs to flag about the same rows."""
    n_flagged = np.count_nonzero(scores >= threshold)
    for digits in range(2, 17):
        # Rounding down keeps the lowest score that is flagged.
        step = 10.0 ** (np.floor(np.log10(abs(threshold) or 1)) - digits + 1)
        for n_steps in (round(threshold / step), np.floor(threshold / step)):
            short = n_steps * step
            text = np.format_float_positional(short, digits, fractional=False, trim="-")
            change = np.count_nonzero(scores >= float(text)) - n_flagged
            if abs(change) <= n_flagged * AS_GOOD:
                return text
    return repr(threshold)
