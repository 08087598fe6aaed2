"""Did the rows arise one after another, and will the model be used on later ones?

Shuffled folds let a model learn from the days around a tested row, and from the days
after it. In use it has only the past. But a date may as well be a date of birth, and a
file may as well be sorted by price.
"""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import stats

from imbalance_lab.own_data.association import agreement, bands, varies
from imbalance_lab.own_data.checks.falls import USUALLY, Fall, QuickModel, by_row
from imbalance_lab.own_data.checks.groups import WORTH_A_TRY
from imbalance_lab.own_data.evaluation.figures import Sample
from imbalance_lab.own_data.portable.reading import place_in_cycle
from imbalance_lab.own_data.questions import Answer, Question, Topic, listed, quoted
from imbalance_lab.own_data.setup import Setup
from imbalance_lab.own_data.splits import FEWEST_ROWS, N_FOLDS, CannotSplit

MOST_TRIED = 2  # Each column that is tried costs five fits.
# A column with more gaps than this share cannot be the time of every row.
MOST_GAPS = 0.1
N_PERIODS = 10  # in which the positive share is compared
LEAST_CHANGE = 0.25  # A smaller change in that share, of itself, raises no question.
CHANGE_RISK = 0.005  # Of seeing a change over time in a table that has none.
# Bursts may be long or short, so a number is cut into bands in each of these ways.
NUMBERS_OF_BANDS = (25, 50, 100, 200)
TEXT = "Did the rows arise one after another, and is the model for later ones?"
NO = Answer("No, time plays no part", {"time": False})


def ordered(setup: Setup, quick: QuickModel) -> Question | None:
    """Test forwards along each date, and along the order of the file."""
    if setup.spec.time is not None:
        return None
    falls: dict[str | bool, Fall] = {}
    for time in _possible_times(setup):
        forwards = setup.assuming(time=time)
        # With no column to tell the model when a row arose, it cannot use the share.
        changes = time is not True and _latest_share_differs(forwards)
        changes = changes or _change_in_ranking(setup, forwards, quick) < 0
        try:
            fall = quick.fall(setup, forwards)
        except CannotSplit:
            fall = Fall(False, np.inf)
        if changes or fall.is_clear:
            falls[time] = fall
    return _question(falls) if falls else None


def bunched(setup: Setup, quick: QuickModel) -> Question | None:
    """Hold out bands of a number, in case it is a date in disguise.

    The bands on both sides stay in training, so a smooth reading loses nothing.
    """
    if setup.spec.time is not None:
        return None
    evidence = {}
    for name, feature in setup.features.items():
        if feature.form["kind"] == "number" and _is_filled(setup.values[name]):
            for n_bands in NUMBERS_OF_BANDS:
                keys = bands(setup.values[name], n_bands)
                evidence[name, n_bands] = agreement(keys, setup.rows.y)
    if max(evidence.values(), default=0) <= WORTH_A_TRY:
        return None
    name, n_bands = max(evidence, key=evidence.__getitem__)
    with suppress(CannotSplit):
        strict = replace(setup, also_together=bands(setup.values[name], n_bands))
        if quick.fall(setup, strict).is_clear:
            return _question({name: quick.fall(setup, setup.assuming(time=name))})
    return None


def _question(falls: dict[str | bool, Fall]) -> Question:
    names = [time for time in falls if isinstance(time, str)]
    answers = [
        Answer("Yes, in the order of the file", {"time": True})
        if time is True
        else Answer(f"Yes, {quoted(time)} gives their order", {"time": time})
        for time in falls
    ]
    evidence = f"The rows change along {listed(names) or 'the order of the file'}"
    scores = [fall.roc_auc for fall in falls.values()]
    if np.isinf(scores).all():
        evidence += ", and the cases fall in too short a time to test on later ones."
        question = Question(Topic.TIME, TEXT, evidence, names, [*answers, NO])
        return replace(question, assumed=None, voids_figures=True)
    evidence += ", so what holds for earlier rows may not hold for later ones."
    lowest = int(np.argmin(scores))
    return Question(Topic.TIME, TEXT, evidence, names, [*answers, NO], assumed=lowest)


def _is_filled(values: pd.Series) -> bool:
    return values.isna().mean() <= MOST_GAPS and values.nunique() >= N_PERIODS / 2


def _possible_times(setup: Setup) -> list[str | bool]:
    """The dates, and then the file's order, by the name of a column if one shows it."""
    kinds = {name: feature.form["kind"] for name, feature in setup.possible.items()}
    filled = [n for n in kinds if kinds[n] != "text" and _is_filled(setup.values[n])]
    rising = [n for n in filled if setup.values[n].dropna().is_monotonic_increasing]
    dates = [name for name in filled if kinds[name] == "date"]
    # The date of the row itself is seldom missing, and is the latest that it has.
    dates.sort(key=lambda name: setup.values[name].median(), reverse=True)
    dates = dates[:MOST_TRIED]
    if set(dates) & set(rising):
        return [*dates]
    # In a file that is sorted by label, a row's number is no time.
    usable = [name for name in rising if name not in setup.barred]
    return [*dates, usable[0] if usable else True]


def _latest_share_differs(forwards: Setup) -> bool:
    """Whether the positive share changes, and has ended up far from its average."""
    y, times = forwards.rows.y, pd.Series(forwards.splitter.time)
    latest = y[bands(times, N_FOLDS) == N_FOLDS].mean() / y.mean()
    return abs(latest - 1) > LEAST_CHANGE and positive_share_changes(forwards)


def positive_share_changes(forwards: Setup) -> bool:
    """Whether it differs from period to period, beyond a season that is known."""
    y, expected, name = forwards.rows.y, None, forwards.spec.time_column
    if name in forwards.features and "month" in forwards.features[name].cycles:
        months = place_in_cycle(forwards.values[name].to_numpy(), "date", "month")
        expected = pd.Series(y).groupby(months).transform("mean").to_numpy()
    periods = bands(pd.Series(forwards.splitter.time), N_PERIODS).to_numpy()
    return varies(periods, y, CHANGE_RISK, expected)


def drifts(setup: Setup, quick: QuickModel) -> bool:
    """Whether the next period may differ from the tested ones by more than luck."""
    if setup.splitter.time is None:
        return False
    shuffled = replace(setup, spec=replace(setup.spec, time=False))
    return (
        positive_share_changes(setup)
        or _change_in_ranking(shuffled, setup, quick) != 0
        or quick.fall(shuffled, setup).is_clear
    )


def _change_in_ranking(shuffled: Setup, forwards: Setup, quick: QuickModel) -> float:
    """How much higher the later half's ROC AUC is than the earlier's, or 0 if unclear.

    If it changes, shuffled folds give an average over a past that will not come back.
    """
    if not (best := quick.best(shuffled)):
        return 0
    scores, times = by_row(best[1]).sort_index(), forwards.splitter.time
    assert times is not None
    is_late = times > np.median(times[forwards.rows.y == 1])
    halves = [shuffled.sample.of(half) for half in (~is_late, is_late)]
    if min(half.n_scarce for half in halves) < FEWEST_ROWS / 2:
        return 0
    aucs = [half.ranking(scores.to_numpy()[half.rows])[0] for half in halves]
    error = sum(map(Sample.variance, halves, aucs)) ** 0.5
    change = aucs[1].value - aucs[0].value
    needed = max(USUALLY.roc_auc, stats.norm.isf(CHANGE_RISK / 2) * error)
    return change if abs(change) > needed else 0
