"""A simulated year of card payments, with a known chance of fraud for each."""

from collections.abc import Iterator
from functools import cache
from typing import overload

import numpy as np
import pandas as pd
from scipy.special import expit

from imbalance_lab.arguments import check_count, check_prevalence
from imbalance_lab.data.dataset import Card, Dataset
from imbalance_lab.scoring.probabilities import shift_to

CARD = Card(
    title="Simulated card payments",
    about="One row is a payment. Fraud is likelier online, abroad, at night, for large "
    "amounts and in bursts. Some customers are targeted far more than others, and over "
    "the year fraud moves from payments abroad to new merchants.",
    target="1 if the payment is fraud.",
    cautions="Rows are in date order and customers repeat. customer and date are in "
    ".frame and not in .X. The true probability includes what a model cannot see: the "
    "date and how much the customer is targeted.",
)
PAYMENTS_PER_CUSTOMER = 50


@overload
def transactions(
    n_rows: int, random_state: int | None = 0, *, prevalence: float = 0.003
) -> Dataset: ...
@overload
def transactions(
    n_rows: int,
    random_state: int | None = 0,
    *,
    prevalence: float = 0.003,
    chunk_size: int,
) -> Iterator[Dataset]: ...
def transactions(
    n_rows: int,
    random_state: int | None = 0,
    *,
    prevalence: float = 0.003,
    chunk_size: int | None = None,
) -> Dataset | Iterator[Dataset]:
    """Simulate a year of card payments, a few of them fraud.

    Parameters
    ----------
    n_rows : int
    random_state : int or None, default=0
    prevalence : float, default=0.003
        The expected share of fraud. The actual share varies by chance.
    chunk_size : int, optional
        Give an iterator over pieces of this many rows, so that the whole never has
        to fit in memory. Joined up, they are the table that you get without it.

    Examples
    --------
    >>> [len(chunk.X) for chunk in transactions(2500, chunk_size=1000)]
    [1000, 1000, 500]
    """
    check_count("n_rows", n_rows)
    check_prevalence(prevalence)
    if chunk_size is None:
        return next(_chunks(n_rows, n_rows, prevalence, random_state))
    check_count("chunk_size", chunk_size)
    return _chunks(n_rows, chunk_size, prevalence, random_state)


def _chunks(
    n_rows: int, size: int, prevalence: float, seed: int | None
) -> Iterator[Dataset]:
    year = Stream(n_rows, seed)
    for start in range(0, n_rows, size):
        frame, risk, luck = year.draw(range(start, min(start + size, n_rows)))
        truth = pd.Series(expit(risk + _intercept(prevalence)), index=frame.index)
        frame["fraud"] = (luck < truth).astype(int)
        X = frame.drop(columns=["customer", "date", "fraud"])
        yield Dataset(X, frame["fraud"], frame, CARD, truth)


@cache
def _intercept(prevalence: float) -> float:
    """The log odds to add for this prevalence, found on a fixed reference year."""
    _, risk, _ = Stream(300_000, seed=0).draw(range(300_000))
    return shift_to(prevalence, risk)


class Stream:
    """The customers, and the stream of their payments."""

    def __init__(self, n_rows: int, seed: int | None) -> None:
        self.n_rows = n_rows
        # One generator per kind of draw, each consumed row by row, so that the
        # rows do not depend on where the chunks are cut.
        people, self.uniform, self.normal = np.random.default_rng(seed).spawn(3)
        n = max(1, n_rows // PAYMENTS_PER_CUSTOMER)
        self.age = people.integers(18, 85, n)
        self.account_years = people.uniform(0, 15, n).round(1)
        self.usual_amount = people.lognormal(3.4, 0.5, n).round(2)
        self.targeted = people.random(n) < 0.05

    def draw(self, rows: range) -> tuple[pd.DataFrame, np.ndarray, np.ndarray]:
        """The next payments, their log odds up to a constant, and a uniform draw."""
        # These are drawn row by row, and then turned to give one array for each use.
        uniform = self.uniform.random((len(rows), 6)).T
        for_who, for_online, for_abroad, for_merchant, for_burst, luck = uniform
        lateness, size, remoteness = self.normal.standard_normal((len(rows), 3)).T

        who = (for_who * len(self.age)).astype(int)
        progress = np.arange(rows.start, rows.stop) / self.n_rows
        hour = np.floor(14.5 + 4.5 * lateness).astype(int) % 24
        online, abroad = for_online < 0.25, for_abroad < 0.06
        new_merchant = for_merchant < np.where(online, 0.3, 0.1)
        burst = np.floor(-1.5 * np.log1p(-for_burst)).astype(int)
        distance = np.exp(1.5 + remoteness + 4 * abroad)
        # These weights are made up. They are the truth that a model tries to learn.
        risk = (
            3.0 * online
            + 4.0 * abroad * (1 - progress)
            + (0.5 + 2.5 * progress) * new_merchant
            + 1.5 * (hour < 6)
            + 1.5 * np.maximum(size, 0)
            + 0.4 * np.minimum(burst, 8)
            + 3.0 * self.targeted[who]
        )
        days = (progress * 365).astype("timedelta64[D]")
        columns = {
            "customer": who,
            "date": np.datetime64("2025-01-01", "s") + days,
            "amount": (self.usual_amount[who] * np.exp(0.8 * size)).round(2),
            "hour": hour,
            "online": online.astype(int),
            "abroad": abroad.astype(int),
            "new_merchant": new_merchant.astype(int),
            "km_from_home": distance.round(1),
            "payments_last_day": burst,
            "usual_amount": self.usual_amount[who],
            "customer_age": self.age[who],
            "account_years": self.account_years[who],
        }
        return pd.DataFrame(columns, index=rows), risk, luck
