"""Screen the columns for any that may name people or give the time."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from imbalance_lab.study import signs
from imbalance_lab.study.roles import COUNTER, WITH_UNIT, Roles
from imbalance_lab.study.splits import MIN_ROWS, Splitter

SURE = 0.5  # With this agreement on the label, rows are not separate evidence.
PARTS = [r"(.*[^\W_])[\W_]+[^\W_]+$", r"\D*(\d+)", r"\D*\d+\D+(\d+)"]  # of rec_P07_1


class Key(NamedTuple):
    """The finest of the plain keys is the best, and then the one most like an id."""

    plain: bool
    n_values: int
    costs_nothing: bool  # Small groups of text, or of an unused column.
    whole: bool
    gap: float
    like_regions: bool
    names: list[str]
    values: pd.Series


def _possible_keys(roles: Roles) -> Iterator[tuple[list[str], pd.Series]]:
    """Each column, each part of a code, and each pair such as site and number."""
    small = []
    for name, values in roles.values.items():
        kind, n = roles.all.kinds[name], values.nunique()
        if n < 3 or roles.reasons.get(name) == WITH_UNIT:
            continue
        yield [name], values
        for part in PARTS if kind == "text" and _has_digits(values) else ():
            yield [name], values.astype("str").str.extract(part)[0]
        small += [name] if n < len(values) / 10 and kind != "date" else []
    small.sort(key=lambda name: -roles.values[name].nunique())
    for pair in combinations(small[:5], 2):
        yield list(pair), roles.values.groupby(list(pair)).ngroup().astype(float)


def _has_digits(text: pd.Series) -> bool:
    return text.dropna()[:1000].astype("str").str.contains(r"\d").mean() > 0.5


def _agreement(key: pd.Series, y: Any, others: Any, is_pair: bool) -> tuple[Any, Any]:
    """How far a key's rows agree, and whether that is beyond doubt."""
    gap, z = signs.agreement(key, y)
    if z > 2 and key.nunique() >= MIN_ROWS and not is_pair:
        return gap, z > 3
    # Too few people, people numbered class by class, and pairs must show more: that
    # their rows share a label, and that they agree on another column too.
    if signs.agreement(key.astype(object), y)[0] > 0.8 and (gap >= SURE or not is_pair):
        for gap, z in (signs.agreement(key, x) for x in others.to_numpy().T):
            if gap >= SURE and z > 2:
                return gap, True
    return 0, False


def keys(roles: Roles, splitter: Splitter) -> list[Key]:
    """Those whose equal values agree on the label, the most promising first."""
    y, found = roles.y[rows := splitter.one_each()], []
    numbers = roles.values[roles.features].select_dtypes(float).iloc[rows, :20]
    numbers = (numbers - numbers.groupby(y).transform("mean")).fillna(0)
    for names, values in _possible_keys(roles):
        # A very common value, such as 0 or "guest", is nobody in particular.
        sizes = values.groupby(values).transform("size")
        values, is_pair = values.where(sizes < len(values) / 5), len(names) > 1
        others = numbers.drop(columns=names, errors="ignore")
        gap, is_sure = _agreement(values[rows], y, others, is_pair)
        # A date may be a person's own. But first it gets its turn as the time.
        dated = roles.all.kinds[names[0]] == "date"
        if gap > (SURE if dated else 0.05):
            is_text, unused = values.dtype != float, names[0] not in roles.features
            small = values.count() < 30 * values.nunique()
            named = is_text and not _has_digits(values)
            key = Key(
                gap=min(gap, SURE if is_sure else SURE - 0.01),
                plain=(gap > 0.25 or unused) and not dated,
                n_values=0 if is_pair else values.nunique(),
                costs_nothing=small and gap > 0.1 and (is_text or unused),
                whole=is_text or not any(values % 1 > 0),
                like_regions=not small and (named or names[0] in roles.asked["keep"]),
                names=names,
                values=values,
            )
            found.append(key)
    return sorted(found, key=lambda key: key[:5], reverse=True)


class Clock(NamedTuple):
    bunched: bool  # The rare rows come in bursts, or in the order of the file.
    recent: bool  # dates that span too few years to be those of birth
    trend: bool  # The rare share only rises, or only falls, along it.
    latest: float
    name: str


def clocks(roles: Roles, splitter: Splitter) -> list[Clock]:
    """The columns that may order the rows in time, the most promising first."""
    rows, numbers, found = splitter.one_each(), roles.values.select_dtypes(float), []
    for name, values in numbers.items():
        known, is_date = values.dropna(), roles.all.kinds[name] == "date"
        used = name in roles.leaks or roles.roles[name] == "group"
        if used or known.nunique() < 6 or len(known) < 0.9 * len(values):
            continue
        recent = is_date and np.ptp(known.quantile([0.05, 0.95])) < 20 * 365
        ordered = known.is_monotonic_increasing or known.is_monotonic_decreasing
        numbered = ordered or signs.is_long_number(known)
        if counts := roles.reasons.get(name) == COUNTER:
            # A file may have been sorted by a feature, and then numbered.
            ranks = numbers[roles.all.named("number")].filter(roles.features).rank()
            numbered = known.is_unique and not any(ranks.corrwith(values).abs() > 0.98)
        # With groups=False, a split along a person's number would group them again.
        if is_date or (numbered and roles.request.groups is not False):
            varies, bursts = signs.bunches(values[rows], roles.y[rows], 1e-4)
            bunched = (recent or counts) and (bursts or (varies and ordered))
            trend = varies and not bursts
            found.append(Clock(bunched, recent, trend, known.max(), name))
    return sorted(found, key=lambda clock: clock[:4], reverse=True)
