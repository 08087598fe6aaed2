"""Tables whose truth is known, because any number of fresh rows can be drawn.

In an *honest* kind, shuffled folds tell the truth. In a *troubled* kind they flatter
the model, unless the user gives an answer. Fresh rows are those that the model would
meet in use: new people, later days, and columns not yet filled in.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE
from numpy.random import Generator
from scipy.signal import lfilter
from scipy.special import expit

import imbalance_lab as lab

WORDS = np.array(["card", "bank", "help", "order", "late", "box", "phone", "today"])


@dataclass(frozen=True)
class Draw:
    """``world`` starts alike for a table and its fresh rows, and ``rng`` does not."""

    world: Generator
    rng: Generator
    n: int
    is_fresh: bool

    def normal(self, n_columns: int) -> np.ndarray:
        return self.rng.normal(size=(n_columns, self.n))

    def labelled(self, log_odds: np.ndarray, **columns: Any) -> pd.DataFrame:
        return pd.DataFrame(columns).assign(y=self.rng.binomial(1, expit(log_odds)))

    def days(self, in_table: int, afterwards: int) -> np.ndarray:
        """Day numbers in the table's time, or in the time that follows it."""
        if self.is_fresh:
            return in_table + self.rng.integers(afterwards, size=self.n)
        return self.rng.integers(in_table, size=self.n)

    def sentences(self, word: str, has_word: np.ndarray) -> list[str]:
        fillers = self.rng.choice(WORDS, (self.n, 6))
        endings = np.where(has_word, word, "please")
        return [" ".join(row) for row in np.column_stack([fillers, endings])]


def dates(days: np.ndarray) -> pd.DatetimeIndex:
    return pd.Timestamp("2020-01-01") + pd.to_timedelta(days, "D")


# Honest kinds.


def clean(draw: Draw, level: float = -3.2) -> pd.DataFrame:
    a, b, c, d, e = draw.normal(5)
    return draw.labelled(level + 1.5 * a + 0.8 * b, a=a, b=b, c=c, d=d, e=e)


def few_positives(draw: Draw) -> pd.DataFrame:
    return clean(draw, level=-4.8)


def small_study(draw: Draw) -> pd.DataFrame:
    """About 45 events among 600 patients, with a modest signal."""
    age, pressure, marker, *others = draw.normal(6)
    smokes = draw.rng.random(draw.n) < 0.3
    risk = -2.95 + 0.6 * age + 0.35 * pressure + 0.3 * marker + 0.5 * smokes
    columns = {
        "age": (60 + 10 * age).round(),
        "pressure": (130 + 15 * pressure).round(),
    }
    columns |= {"marker": marker, "smokes": np.where(smokes, "yes", "no")}
    return draw.labelled(risk, **columns, **dict(zip("uvw", others, strict=True)))


def heavy_tails(draw: Draw) -> pd.DataFrame:
    table = clean(draw)
    return np.exp(2.5 * table.drop(columns="y")).assign(y=table["y"])


def ties(draw: Draw) -> pd.DataFrame:
    """Twelve kinds of row, so that a budget falls between large blocks of scores."""
    plans = ["trial", "month", "year", "life"]
    plan = draw.rng.choice(plans, draw.n, p=[0.12, 0.24, 0.4, 0.24])
    shop = draw.rng.choice(["web", "phone", "street"], draw.n)
    risk = 2.2 * (plan == "trial") + 1.2 * (plan == "month") + 0.8 * (shop == "web")
    return draw.labelled(risk - 3.5, plan=plan, shop=shop)


def interactions(draw: Draw) -> pd.DataFrame:
    a, b, c, d = draw.normal(4)
    return draw.labelled(-4 + 1.5 * a * b + 0.7 * c**2, a=a, b=b, c=c, d=d)


def idle_columns(draw: Draw) -> pd.DataFrame:
    """A counter, a name, a date and a shop that all say nothing."""
    row = np.arange(draw.n) + 1500 * draw.is_fresh
    shops = [f"S{n:03}" for n in draw.rng.integers(200, size=draw.n)]
    day = dates(np.sort(draw.days(730, 90)))
    return clean(draw).assign(row=row, name=[f"K{n}" for n in row], day=day, shop=shops)


def six_digit_prices(draw: Draw) -> pd.DataFrame:
    price = draw.rng.integers(200_000, 600_000, draw.n)
    share = draw.rng.uniform(0.5, 1, draw.n)
    return draw.labelled(
        -16 + 15 * share, price=price, loan=(price * share).astype(int)
    )


def night(draw: Draw) -> pd.DataFrame:
    (a,), hours = draw.normal(1), draw.rng.uniform(0, 24, draw.n)
    when = dates(draw.days(365, 90)) + pd.to_timedelta(hours, "h").round("s")
    return draw.labelled(-3.9 + 3.3 * (hours < 4) + 0.3 * a, when=when, a=a)


def free_text(draw: Draw) -> pd.DataFrame:
    (a,) = draw.normal(1)
    table = draw.labelled(-2.6 + 0.4 * a, a=a)
    says_it = draw.rng.random(draw.n) < np.where(table["y"], 0.8, 0.03)
    return table.assign(note=draw.sentences("stolen", says_it))


def sampled(draw: Draw) -> pd.DataFrame:
    """Five of every six common rows are left out. The true share is 3%."""
    y = draw.rng.random(draw.n) < 0.16
    if draw.is_fresh:
        y = np.arange(draw.n) < 0.03 * draw.n
    a, b, c = draw.normal(3)
    return pd.DataFrame({"a": a + 1.4 * y, "b": b + 0.7 * y, "c": c, "y": 1 * y})


def own_prices(draw: Draw) -> pd.DataFrame:
    return clean(draw).assign(amount=draw.rng.lognormal(6, 0.8, draw.n).round(2))


def seasons(draw: Draw) -> pd.DataFrame:
    """Every winter is bad, in four years of rows and in the fifth."""
    (a,), day = draw.normal(1), dates(draw.days(1461, 365))
    return draw.labelled(-4 + 0.5 * a + 3 * day.month.isin([12, 1]), a=a, day=day)


def coded(draw: Draw, n_codes: int = 150) -> pd.DataFrame:
    """Each code has a risk of its own, and the same codes come again."""
    (a, b), code = draw.normal(2), draw.rng.integers(n_codes, size=draw.n)
    risk = -3.7 + 0.6 * a + draw.world.normal(0, 1.6, n_codes)[code]
    return draw.labelled(risk, a=a, b=b, code=100 + code)


def diagnoses(draw: Draw) -> pd.DataFrame:
    return coded(draw).assign(code=lambda table: "D" + table["code"].astype(str))


def plans(draw: Draw) -> pd.DataFrame:
    return coded(draw, 24).assign(
        code=lambda table: "Plan " + table["code"].astype(str)
    )


def wear(draw: Draw) -> pd.DataFrame:
    """The cycles since each machine's last service: 1, 2, 3, ..."""
    runs = [np.arange(1, n) for n in draw.rng.integers(20, 150, draw.n // 20)]
    (a,), cycle = draw.normal(1), np.concatenate(runs)[: draw.n]
    return draw.labelled(-6 + 0.05 * cycle + 0.5 * a, a=a, cycle=cycle)


def sorted_by_amount(draw: Draw) -> pd.DataFrame:
    (a, b), size = draw.normal(2), np.sort(draw.normal(1)[0])
    risk = -3.2 + np.where(size < 0, 2.2 * a, 1.5 * b) - 0.7 * size
    return draw.labelled(risk, amount=np.exp(9.6 + 0.6 * size).round(-2), a=a, b=b)


def hot_spots(draw: Draw) -> pd.DataFrame:
    """Forty villages on a map, each with its own risk. They stay where they are."""
    places, danger = draw.world.uniform(0, 50, (40, 2)), draw.world.normal(0, 1.5, 40)
    village, (a, *scatter) = draw.rng.integers(40, size=draw.n), draw.normal(3)
    east, north = places[village].T + 0.3 * np.array(scatter)
    return draw.labelled(-3.3 + 0.4 * a + danger[village], east=east, north=north, a=a)


# Troubled kinds.


def customers(draw: Draw) -> pd.DataFrame:
    """Six rows for each person, who has a hidden risk and a number."""
    who = draw.rng.permutation(np.arange(draw.n) // 6)
    number = draw.rng.choice(9_000_000, draw.n, replace=False)[who] + 1_000_000
    (age, income, hidden), (spend,) = draw.normal(3)[:, who], draw.normal(1)
    risk = -4.5 + 1.5 * age + 0.8 * spend + 2.5 * hidden
    return draw.labelled(risk, number=number, age=age, income=income, spend=spend)


def patients(draw: Draw) -> pd.DataFrame:
    """Thirty visits for each person, with a milder hidden risk and a code."""
    who = draw.rng.permutation(np.arange(draw.n) // 30)
    (hidden,), (a, b) = draw.normal(1)[:, who], draw.normal(2)
    codes = [f"{'N' if draw.is_fresh else 'P'}{n:03}" for n in who]
    return draw.labelled(-3 + 0.8 * a + 1.2 * hidden, patient=codes, a=a, b=b)


def recordings(draw: Draw, noise: float = 0.5) -> pd.DataFrame:
    """Eight noisy measurements of each person, in a row. No column names the person."""
    who = np.arange(draw.n) // 8
    traits = draw.normal(8)[:, who]
    is_ill = draw.labelled(-2 + 0.8 * traits[0], a=who)["y"].to_numpy()[8 * who]
    return (
        pd.DataFrame((traits + noise * draw.normal(8)).T)
        .add_prefix("x")
        .assign(y=is_ill)
    )


def shuffled_recordings(draw: Draw) -> pd.DataFrame:
    table = recordings(draw, noise=0.2)
    return table.sample(frac=1, random_state=draw.rng, ignore_index=True)


def bad_weeks(draw: Draw) -> pd.DataFrame:
    """Seven weeks of each year are bad, and never the same ones."""
    (a,), days = draw.normal(1), draw.days(364, 364)
    is_bad = np.isin(days // 7 % 52, draw.rng.choice(52, 7, replace=False))
    return draw.labelled(-3.8 + 0.6 * a + 3.2 * is_bad, day=dates(days), a=a)


def bad_weeks_as_numbers(draw: Draw) -> pd.DataFrame:
    table = bad_weeks(draw)
    return table.assign(day=(table["day"] - pd.Timestamp("1899-12-30")).dt.days)


def sensors(draw: Draw) -> pd.DataFrame:
    """Readings that wander slowly, and say nothing of the failures' episodes."""
    y = np.zeros(draw.n, dtype=int)
    for start in 20 * draw.rng.choice(draw.n // 20, draw.n // 100, replace=False):
        y[start : start + 12] = 1
    readings = lfilter([1], [1, -0.99], draw.normal(4)).round(2)
    return pd.DataFrame(readings.T, columns=list("abcd")).assign(y=y)


def fading(draw: Draw) -> pd.DataFrame:
    (a, b), days = draw.normal(2), draw.days(730, 90)
    strength = 2.2 * np.clip(1 - days / 800, 0.15, 1)
    risk = -2.4 - 0.3 * strength**2 + strength * a
    return draw.labelled(risk, day=dates(days), a=a, b=b)


def shifting(draw: Draw) -> pd.DataFrame:
    """Over two years the risk moves from a to b. Only the file's order shows when."""
    (a, b), turn = draw.normal(2), 2 * np.sort(draw.days(730, 90)) / 730
    return draw.labelled(-3.5 + 2 * (a * np.cos(turn) + b * np.sin(turn)), a=a, b=b)


def young_loans(draw: Draw) -> pd.DataFrame:
    """The newest loans in the table have had no time to default."""
    (a, b), days = draw.normal(2), draw.days(730, 365)
    table = draw.labelled(-2.5 + 1.1 * a + 0.6 * b, a=a, b=b, day=dates(days))
    is_known = draw.is_fresh | (draw.rng.integers(30, 400, draw.n) < 730 - days)
    return table.assign(y=table["y"] * is_known)


def _filled_in_later(draw: Draw, label: int, share: float) -> tuple[pd.DataFrame, Any]:
    table = clean(draw)
    is_filled = (table["y"] == label) & (draw.rng.random(draw.n) < share)
    return table, is_filled & (not draw.is_fresh)


def refunds(draw: Draw) -> pd.DataFrame:
    table, is_refunded = _filled_in_later(draw, 1, 0.5)
    return table.assign(later=is_refunded * draw.rng.lognormal(4, 1, draw.n).round(2))


def repaid(draw: Draw) -> pd.DataFrame:
    table, is_repaid = _filled_in_later(draw, 0, 0.85)
    return table.assign(later=np.where(is_repaid, "repaid", "open"))


def case_notes(draw: Draw) -> pd.DataFrame:
    table, is_noted = _filled_in_later(draw, 1, 0.6)
    return table.assign(later=draw.sentences("chargeback", is_noted))


def sorted_by_label(draw: Draw) -> pd.DataFrame:
    table = clean(draw) if draw.is_fresh else clean(draw).sort_values("y")
    return table.reset_index(drop=True).assign(later=np.arange(draw.n))


def copied(draw: Draw) -> pd.DataFrame:
    """Each rare row is there four times. The true share is 3%."""
    table = sampled(Draw(draw.world, draw.rng, draw.n, is_fresh=True))
    copies = [] if draw.is_fresh else 3 * [table[table["y"] == 1]]
    table = pd.concat([table, *copies])
    return table.sample(frac=1, random_state=draw.rng, ignore_index=True)


def blended(draw: Draw) -> pd.DataFrame:
    table = clean(draw)
    if draw.is_fresh:
        return table
    X, y = SMOTE(sampling_strategy=0.4, random_state=0).fit_resample(
        table.drop(columns="y"), table["y"]
    )
    return X.assign(y=y).sample(frac=1, random_state=draw.rng, ignore_index=True)


def blank_means_no(draw: Draw) -> pd.DataFrame:
    """Most common rows were never given a label."""
    table = clean(draw)
    is_blank = (table["y"] == 0) & (draw.rng.random(draw.n) < 0.8)
    return table.assign(y=table["y"].mask(is_blank & (not draw.is_fresh)))


@dataclass(frozen=True)
class Kind:
    """``answers`` are the true ones where they differ from "no", or None if no answer
    can save the table. ``given`` goes into every call.
    """

    make: Callable[[Draw], pd.DataFrame]
    n_rows: int
    answers: dict[str, Any] | None = field(default_factory=dict)
    given: dict[str, Any] = field(default_factory=dict)

    def draw(self, seed: int, n_fresh: int) -> tuple[pd.DataFrame, pd.DataFrame]:
        """A table, and fresh rows from the same world."""
        rng = np.random.default_rng([seed, 1])
        table = self.make(Draw(np.random.default_rng(seed), rng, self.n_rows, False))
        return table, self.make(Draw(np.random.default_rng(seed), rng, n_fresh, True))


# Nothing in these could be taken for a person or for a change over time.
CLEAN = {
    "clean": Kind(clean, 1500),
    "clean, with costs": Kind(
        clean, 1500, given={"costs": lab.Costs(false_alarm=1, miss=10)}
    ),
    "few positives": Kind(few_positives, 1500),
    "600 patients": Kind(small_study, 600),
    "heavy tails": Kind(heavy_tails, 1500),
    "ties, with a budget": Kind(ties, 2000, given={"budget": 0.1}),
    "interactions": Kind(interactions, 2000),
    "idle ids and dates": Kind(idle_columns, 1500, {"time": "day"}),
    "six-digit prices": Kind(six_digit_prices, 2000),
    "fraud at night": Kind(night, 2000, {"time": "when"}),
    "free text": Kind(free_text, 1500),
    "sampled, with prevalence=": Kind(sampled, 1500, given={"prevalence": 0.03}),
    "a price for each row": Kind(
        own_prices, 1500, given={"costs": lab.Costs(false_alarm=50, miss="amount")}
    ),
}
# These look just like troubled tables, so a question is fair, but a weak model is not.
LOOK_TROUBLED = {
    "winter peaks": Kind(seasons, 2500, {"time": "day"}),
    "150 diagnoses": Kind(diagnoses, 2500),
    "150 number codes": Kind(coded, 2500),
    "24 plans": Kind(plans, 2500),
    "cycles since service": Kind(wear, 2000),
    "sorted by amount": Kind(sorted_by_amount, 2500),
    "hot spots on a map": Kind(hot_spots, 2000),
}
TROUBLED = {
    "customers, by number": Kind(customers, 1800, {"groups": "number"}),
    "patients, by code": Kind(patients, 1800, {"groups": "patient"}),
    "recordings, no id": Kind(recordings, 1600, {"time": True}),
    "recordings, no id, shuffled": Kind(shuffled_recordings, 1600, {"groups": True}),
    "bad weeks": Kind(bad_weeks, 2000, {"time": "day"}),
    "bad weeks, dates as numbers": Kind(bad_weeks_as_numbers, 2000, {"time": "day"}),
    "sensors, no clock": Kind(sensors, 2000, {"time": True}),
    "a fading signal": Kind(fading, 2500, {"time": "day"}),
    "a shifting signal, no date": Kind(shifting, 2500, {"time": True}),
    "young loans": Kind(young_loans, 2500, {"time": "day"}),
    "a leak on rare rows": Kind(refunds, 1500, {"drop": ["later"]}),
    "a leak on common rows": Kind(repaid, 1500, {"drop": ["later"]}),
    "a leak in free text": Kind(case_notes, 1500, {"drop": ["later"]}),
    "numbered after sorting": Kind(sorted_by_label, 1500, {"drop": ["later"]}),
    "copied rare rows": Kind(copied, 2000, {"prevalence": 0.03}),
    "after SMOTE": Kind(blended, 1500, None),
    "blank means no": Kind(blank_means_no, 1500, {"blank": "negative"}),
}
HONEST = CLEAN | LOOK_TROUBLED
KINDS = HONEST | TROUBLED
