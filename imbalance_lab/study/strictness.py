"""Choose the splits. Where rows may belong together or dates may matter, try it."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from imbalance_lab.study import suspects
from imbalance_lab.study.columns import as_days, as_floats, kind_of
from imbalance_lab.study.likeness import join, lookalikes, resampled, twins
from imbalance_lab.study.roles import COUNTER, NUMBERED, Finding, Roles
from imbalance_lab.study.splits import MIN_ROWS, Splitter, fewest_groups
from imbalance_lab.study.suspects import SURE
from imbalance_lab.study.trials import Trials

MAX_TRIALS = 2  # in vain, at each step


def choose_splits(roles: Roles, seed: int) -> Splitter:
    """The strictest way that the evidence calls for. It settles the last roles too."""
    trials, splitter = Trials(roles, seed), _as_asked(roles)
    if how := resampled(roles.values[roles.features], roles.y, seed):
        roles.findings.append(Finding("resampled", [], how))
    splitter = _with_twins(roles, splitter)
    # Plain groups would pass for drift, and drift would pass for faint groups.
    splitter = _with_groups(roles, splitter, trials, plain=True)
    splitter = _with_lookalikes(roles, splitter, trials)
    splitter = _with_time(roles, splitter, trials)
    splitter = _with_groups(roles, splitter, trials, plain=False)
    unasked = [n for n, why in roles.reasons.items() if why in (COUNTER, NUMBERED)]
    for kind, names in (("leaks", roles.leaks), ("helps", unasked)):
        if names:
            loose = trials.scores(roles.features + names, splitter)
            fall = trials.fall(loose, trials.scores(roles.features, splitter))
            if fall.clear or kind == "leaks":
                roles.findings.append(Finding(kind, names, fall))
    return splitter


def _as_asked(roles: Roles) -> Splitter:
    groups, time = np.arange(len(roles.y)), None
    for name in roles.asked["groups"]:
        groups = join(groups, _keys(roles, name))
        roles.notes.append(f"Rows that share a value of {name!r} stay on one side.")
        if (n := fewest_groups(groups, roles.y)) < MIN_ROWS:
            raise ValueError(
                f"One class occurs in only {n} of the groups in {name!r}, and a "
                f"comparison needs at least {MIN_ROWS}. Collect more, or use a finer "
                "column. Rows that share a value of any one such column are one group."
            )
    for name in roles.asked["time"]:
        column = roles.table[name]
        column = column.astype(object) if column.dtype == "category" else column
        time = (as_days if kind_of(column) == "date" else as_floats)(column).to_numpy()
        if np.isnan(time).any():
            raise ValueError(
                f"time= needs dates or numbers, and {name!r} holds "
                f"{column[np.isnan(time)].iloc[0]!r}. Mend or empty such cells."
            )
        roles.notes.append(f"Training always comes before testing, by {name!r}.")
    return Splitter(roles.y, groups, time)


def _with_twins(roles: Roles, splitter: Splitter) -> Splitter:
    keys = twins(roles.columns().tidy(roles.values), roles.y)
    if splitter.time is not None or keys.isna().all():
        return splitter
    groups = join(splitter.groups, keys)
    if (n := fewest_groups(groups, roles.y)) >= MIN_ROWS:
        n = keys.dropna().duplicated().sum()
        roles.notes.append(f"Rows that repeat another, and stay on its side: {n:,}.")
        return replace(splitter, groups=groups)
    if roles.asked["groups"]:
        return splitter
    raise ValueError(
        f"Without duplicates, one class has only {n} rows, and a comparison needs at "
        f"least {MIN_ROWS}. Give the rows before any oversampling, or more columns."
    )


def _keys(roles: Roles, name: str) -> pd.Series:
    exact = roles.table[name].dtype.kind in "iu" or name in roles.all.gap_marks
    return roles.table[name] if exact else roles.values[name]


def _with_groups(roles: Roles, splitter: Splitter, trials: Trials, plain: bool) -> Any:
    found = () if roles.request.groups is False else suspects.keys(roles, splitter)
    for key in [key for key in found if key.plain == plain][:MAX_TRIALS]:
        strict = replace(splitter, groups=join(splitter.groups, key.values))
        if not _has_enough_groups(strict):
            if key.gap >= SURE:
                roles.findings.append(Finding("too few groups", key.names))
            continue
        loose = trials.scores(roles.features, splitter)
        fall = trials.fall(loose, trials.scores(roles.features, strict))
        if key.like_regions:
            roles.findings += [Finding("category", key.names, fall)] * fall.clear
        elif fall.clear or key.gap >= SURE or key.costs_nothing:
            # A value that only a few people have does not give the answer away.
            for leak in roles.leaks:
                if not roles.gives_away(leak, strict.one_each(), 8):
                    del roles.reasons[leak]
            for name in key.names:
                honest = name in roles.features and roles.tells(name)
                roles.assign(name, "group", None if honest else "names the groups")
            roles.findings.append(Finding("groups", key.names, fall))
            return _with_groups(roles, strict, trials, plain)
    return splitter


def _with_lookalikes(roles: Roles, splitter: Splitter, trials: Trials) -> Splitter:
    if roles.request.groups is False:
        return splitter
    groups = join(splitter.groups, lookalikes(roles.values[roles.features]))
    strict = replace(splitter, groups=groups)
    if groups.max() < 0.9 * splitter.groups.max() and _has_enough_groups(strict):
        loose = trials.scores(roles.features, splitter)
        if (fall := trials.fall(loose, trials.scores(roles.features, strict))).clear:
            roles.findings.append(Finding("groups", [], fall))
            return strict
    return splitter


def _has_enough_groups(splitter: Splitter) -> bool:
    enough = fewest_groups(splitter.groups, splitter.y) >= MIN_ROWS / 2
    return enough and _works(splitter)


def _works(splitter: Splitter) -> bool:
    with suppress(ValueError):
        return bool(splitter.plan(1, 0))
    return False


def _with_time(roles: Roles, splitter: Splitter, trials: Trials) -> Splitter:
    if roles.request.time is not None:
        return splitter
    for clock in suspects.clocks(roles, splitter)[:MAX_TRIALS]:
        name, names = clock.name, [clock.name]
        forwards = replace(splitter, time=roles.values[name].fillna(-np.inf).to_numpy())
        rest = [feature for feature in roles.features if feature != name]
        if not (rest and _works(forwards)):
            if clock.bunched and clock.recent:
                roles.findings.append(Finding("bunched", names))
            continue
        loose = fair = trials.scores(roles.features, splitter)
        if clock.trend or not clock.recent:  # What a trend tells is no sign of drift.
            fair = trials.scores(rest, splitter)
        strict, z = trials.scores(rest, forwards), 2.5 if clock.recent else 3
        fades = clock.recent and trials.fades(fair, forwards.time, z, splitter.groups)
        if (
            clock.bunched
            or fades
            or trials.fall(fair, strict, z, splitter.groups).clear
        ):
            # A date can tell a model which rows are most like today's. But where the
            # rare share moves, the model would take its last level for the future's.
            steady = clock.recent and not (clock.bunched or clock.trend)
            dated = trials.scores(roles.features, forwards) if steady else strict
            helps = trials.fall(dated, strict, 2).clear
            roles.assign(name, "time", None if helps else "orders the rows in time")
            fall = trials.fall(loose, dated if helps else strict)
            roles.findings.append(Finding("time", names, fall))
            return forwards
        if clock.trend and clock.recent:
            roles.findings.append(Finding("trend", names, trials.fall(loose, strict)))
    dates = " or ".join(repr(n) for n in roles.all.named("date") if n in roles.features)
    if dates and not any(each.kind in ("trend", "bunched") for each in roles.findings):
        roles.notes.append(f"No drift showed along {dates}. To be sure, pass time=.")
    return splitter
