"""What a column's values show, with no model and with no regard to its name."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from scipy.optimize import isotonic_regression

from imbalance_lab.scoring.sweep import Sweep
from imbalance_lab.study.columns import MAX_CATEGORIES


def strength(values: pd.Series, y: np.ndarray) -> float:
    """The ROC AUC of this column alone, whichever way it points."""
    if values.dtype != float or values.isna().all():
        codes, _ = pd.factorize(values, use_na_sentinel=False)
        codes[np.bincount(codes)[codes] < 20] = -1  # A rate needs some rows.
        values = pd.Series(y).groupby(codes).transform("mean")
    auc = Sweep(y, values.fillna(values.median())).roc_auc
    return max(auc, 1 - auc)


def bunches(values: pd.Series, y: np.ndarray, risk: float) -> tuple[bool, bool]:
    """Does the rare share clearly vary along a number? Does it, beyond any trend?"""
    n_rare = min(y.sum(), (1 - y).sum())
    band = np.ceil(values.rank(pct=True).to_numpy() * int(np.clip(n_rare / 10, 2, 20)))
    sizes, rates = pd.Series(y).groupby(band).agg(["size", "mean"]).T.to_numpy()

    def misfits(fitted: Any) -> bool:
        spread, free = sizes @ (rates - fitted) ** 2 / y.var(), len(rates) - 1
        by_a_fifth = spread - free > 0.04 * n_rare
        return bool(by_a_fifth and stats.chi2.sf(spread, free) < risk)

    if not (n_rare and misfits(y.mean())):
        return False, False
    trends = (isotonic_regression(rates, weights=sizes, increasing=up) for up in (0, 1))
    return True, all(misfits(trend.x) for trend in trends)


def counts_rows(numbers: pd.Series) -> bool:
    """A counter fills its range more evenly than chance can, or climbs by ones."""
    numbers, n = numbers.dropna(), numbers.nunique()
    if n <= MAX_CATEGORIES or (numbers % 1).any():
        return False
    span = np.ptp(numbers) + 1
    per_value = len(numbers) / span
    hit = -np.expm1(-per_value)  # the share of the range that random numbers would fill
    noise = np.sqrt(max(span * (1 - hit) * (hit - per_value * (1 - hit)), 1))
    by_ones = (numbers.diff() == 1).mean() > 0.9 and n > len(numbers) / 20
    return bool(n - span * hit > 5 * noise or by_ones)


def is_long_number(numbers: pd.Series) -> bool:
    """Whole numbers that all have the same six or more digits."""
    low, high, n = numbers.min(), numbers.max(), numbers.nunique()
    whole = n > MAX_CATEGORIES and (numbers.dropna() % 1 == 0).mean() > 0.95
    return whole and low >= 100_000 and len(f"{low:.0f}") == len(f"{high:.0f}")


def has_unit(text: pd.Series) -> bool:
    """Many values such as "70.5 kg" or "R 12.50", which would be lost as categories."""
    number, unit = r"[-+]?[\d.,]+(?:[ \xa0']\d{3}[\d.,]*)*", r"[^\d\s]{1,10}"
    forms = rf"^{number}\s?({unit})$", rf"^({unit})\s(?=.*\d[.,]\d){number}$"
    found = (text.astype("str").str.extract(form)[0].value_counts() for form in forms)
    many = text.nunique() > MAX_CATEGORIES
    return many and any(any(units > 0.9 * len(text)) for units in found)


def gives_away(values: pd.Series, rare: Any, raw: pd.Series, least: int) -> str | None:
    """A value that means "rare" in so many rows, with no gradient leading up to it."""
    codes, levels = pd.factorize(values, use_na_sentinel=False)
    empty, sizes = values.isna().to_numpy(), np.bincount(codes)
    rates = np.bincount(codes, rare) / sizes

    def named(code: Any) -> str:
        cell = raw.iloc[np.argmax(codes == code)]
        return "empty" if pd.isna(levels[code]) else f"'{cell}'"

    pure = np.flatnonzero((rates >= 0.95) & ((sizes >= least) | (len(sizes) <= 10)))
    if values.dtype == float and len(sizes) > 10:  # A code such as -1 among amounts.
        pure = pure[sizes[pure] > 3 * np.median(sizes)]
    usual, filled = sizes.argmax(), np.where(pd.isna(levels), 0, sizes).argmax()
    listed = " or ".join([*map(named, pure[:5]), *["the like"] * (len(pure) > 5)])
    suspects = {
        "is empty": empty,
        f"is {listed}": np.isin(codes, pure),
        f"is not {named(usual)}": codes != usual,
        f"is filled and not {named(filled)}": ~empty & (codes != filled),
        "has unusual text": ~empty & (sizes[codes] < least) & (values.dtype != float),
    }
    scale = values.to_numpy() if values.dtype == float else rates[codes]
    for what, rows in suspects.items():
        n = rare[rows].sum()
        telling = n >= max(least, rare.sum() / 10, 0.95 * rows.sum())
        if telling and (empty[rows].all() or not _leads_up(scale, rare, rows & ~empty)):
            return f"{n:,} of the {rows.sum():,} rows where it {what} are rare"
    perfect = strength(values, rare) > 1 - 1e-9
    return "it separates the classes perfectly" if perfect else None


def _leads_up(scale: np.ndarray, rare: np.ndarray, top: np.ndarray) -> bool:
    """Whether the rows just short of the top are often rare too, unlike the others."""
    rest = ~top & ~np.isnan(scale)
    if rest.sum() < 20:
        return False
    distance, rare = np.abs(scale[rest] - np.median(scale[top])), rare[rest]
    near = distance <= np.sort(distance)[19]
    return not near.all() and rare[near].mean() >= max(0.1, 2 * rare[~near].mean())


def agreement(keys: pd.Series, measure: np.ndarray) -> tuple[float, float]:
    """How far rows with the same key agree on a measure, and that in standard errors.

    For a number, the agreement with the *next* number is taken off: an honest reading
    agrees with its neighbours, and a person's number does not. Each key counts once.
    """
    scaled = (measure - measure.mean()) / (measure.std() or 1)
    powers = pd.DataFrame({"x": scaled, "xx": scaled**2, "n": 1})
    x, xx, n = powers.groupby(keys.to_numpy()).sum().T.to_numpy()
    if (n > 1).sum() < 6:
        return 0.0, 0.0
    gaps = (x**2 - xx)[n > 1] / (n * (n - 1))[n > 1]
    if keys.dtype.kind in "fiu":
        gaps -= (x / n * (np.roll(x / n, 1) + np.roll(x / n, -1)) / 2)[n > 1]
    spread = max((xx / n)[n > 1].mean(), 1)
    return gaps.mean() / spread, gaps.mean() / (stats.sem(gaps) or 1e-9)
