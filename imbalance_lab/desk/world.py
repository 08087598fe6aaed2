"""What really happens in a desk's year, and how much of it is known on each day."""

import calendar

import numpy as np
import pandas as pd
from scipy.special import expit

from imbalance_lab.data.transactions import Stream
from imbalance_lab.scoring.probabilities import shift_to

PAYMENTS, EARLIER = 5000, 6  # payments a month, and months before the year starts
LIMIT, CHECK = 120, 5  # checks a month, and euros a check
DELAY, REPORTED = 2, 0.8  # months until a fraud is reported, and the share that is
PREVALENCE = 0.015  # before the new fraud
NEW_RISK = 0.3  # of a payment that the new fraud is aimed at
MONTHS = list(calendar.month_name)
# Whom a new fraud may go for, always at a merchant who is new to them.
VICTIMS = {
    "customers over 66": "customer_age > 66",
    "customers under 36": "customer_age < 36",
    "accounts under four years old": "account_years < 4",
    "accounts over eleven years old": "account_years > 11",
}
BREAKS = {
    "online": "`online` arrived with its 0 and 1 exchanged",
    "new_merchant": "`new_merchant` arrived with its 0 and 1 exchanged",
    "amount": "`amount` arrived in cents for payments in shops",
}


def _ordinary_risk(table: pd.DataFrame, odds: np.ndarray) -> pd.Series:
    """The simulator's fraud, with less weight on size, so that no one rule finds it."""
    size = np.log(table["amount"] / table["usual_amount"]).clip(lower=0)
    burst = table["payments_last_day"].clip(upper=8)
    odds = odds - 1.5 * size + 1.5 * (table["hour"] < 6) + 0.4 * burst
    return expit(odds + shift_to(PREVALENCE, odds))


class World:
    """Eighteen months of payments. Months up to 0 are the past, and 1 is January.

    Attributes
    ----------
    truth : DataFrame
        Each payment's month, real amount, risk and label; if the new fraud is
        ``aimed_at`` it; what a check is ``worth``, and if that is among the ``best``.
    fed : DataFrame
        Each payment as it reaches the desk.
    victims, changed
        Whom the new fraud goes for, and the month in which it begins.
    broken, broken_months
        The column whose feed breaks, and when.
    """

    def __init__(self, seed: int) -> None:
        n_rows, rng = PAYMENTS * (EARLIER + 12), np.random.default_rng([seed, 21])
        table, odds, luck = Stream(n_rows, seed).draw(range(n_rows))
        money = ["amount", "usual_amount"]
        table[money] = (4 * table[money]).round(2)
        table = table.drop(columns="date")
        table.insert(0, "month", np.arange(n_rows) // PAYMENTS - EARLIER + 1)
        table.index = pd.Index([f"P{n:06}" for n in range(n_rows)], name="payment")

        self._decide_truth(table, odds, luck, rng)
        self._break_a_feed(table, rng)
        self._decide_reports(rng)

    def _decide_truth(
        self,
        table: pd.DataFrame,
        odds: np.ndarray,
        luck: np.ndarray,
        rng: np.random.Generator,
    ) -> None:
        self.victims = str(rng.choice(list(VICTIMS)))
        self.changed = int(rng.integers(2, 5))
        aim = f"{VICTIMS[self.victims]} and new_merchant == 1"
        aimed_at = table.eval(f"{aim} and month >= {self.changed}")
        risk = 1 - (1 - _ordinary_risk(table, odds)) * (1 - NEW_RISK * aimed_at)
        facts = {"risk": risk, "fraud": luck < risk, "aimed_at": aimed_at}
        self.truth = table[["month", "amount"]].assign(**facts)
        self.truth["worth"] = worth = risk * table["amount"] - CHECK
        place = worth.groupby(table["month"]).rank(method="first", ascending=False)
        self.truth["best"] = (place <= LIMIT) & (worth > 0)

    def _break_a_feed(self, table: pd.DataFrame, rng: np.random.Generator) -> None:
        n_rows = len(table)
        self.broken = str(rng.choice(list(BREAKS)))
        start = int(rng.integers(8, 11))
        self.broken_months = range(start, start + 3)
        hit = table["month"].isin(self.broken_months)
        if self.broken == "amount":
            table.loc[hit & (table["online"] == 0), "amount"] *= 100
        else:
            table.loc[hit, self.broken] = 1 - table[self.broken]
        table.loc[rng.random(n_rows) < 0.05, "km_from_home"] = np.nan
        # On the day, only a card that has worn out has been replaced.
        self.fed = table.assign(card_replaced=(rng.random(n_rows) < 0.003).astype(int))

    def _decide_reports(self, rng: np.random.Generator) -> None:
        n_rows = len(self.truth)
        self._reported = self.truth["fraud"] & (rng.random(n_rows) < REPORTED)
        self._spelling = rng.choice(["fraud", "fraud", "Fraud", "FRAUD "], n_rows)
        # The bank replaces the card after nearly every large fraud that it hears of.
        chance = np.where(self.truth["amount"] > 400, 0.95, 0.3)
        self._replaces = rng.random(n_rows) < chance

    def payments(self, month: int) -> pd.DataFrame:
        """A month's payments as they reach the desk."""
        return self.fed[self.fed["month"] == month].copy()

    def history(self, month: int, checked: np.ndarray) -> pd.DataFrame:
        """All the earlier payments, with what is known of them in this month."""
        settled = self.fed["month"] < month - DELAY
        fraud = np.where(checked, self.truth["fraud"], self._reported & settled)
        outcome = pd.Series(np.where(fraud, self._spelling, "ok"), self.fed.index)
        known = self.fed.assign(
            card_replaced=self.fed["card_replaced"] | (fraud & self._replaces),
            checked=checked,
            outcome=outcome.where(checked | settled),
        ).astype({"card_replaced": int})
        return known[known["month"] < month].copy()
