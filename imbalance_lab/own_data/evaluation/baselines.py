"""Are the scores worth using? They meet the rules that need no new model."""

from dataclasses import replace

import numpy as np
import pandas as pd

from imbalance_lab.own_data.evaluation.figures import Figure
from imbalance_lab.own_data.evaluation.held_out import HeldOut, measure
from imbalance_lab.own_data.goal import Goal, Prices

NUMBERS_OF_CHECKS = (100, 300, 1000)
PRICE_FACTORS = (0.5, 1, 2)
# The rows cannot show a miss that did not happen. So the variance of a gain allows for
# this many more, each as bad as the average one.
UNSEEN_MISSES = 2


def gain_and_error(
    held: HeldOut, goal: Goal, flags: np.ndarray, rival: np.ndarray
) -> tuple[Figure, float]:
    """How much better the flags do than a rival's, and the standard error of that."""
    sample = held.sample
    ours = measure(goal, sample, flags)
    gain = (ours - measure(goal, sample, rival)) * goal.sign
    all_found, none_found = np.maximum(flags, sample.y), flags * (1 - sample.y)
    at_stake = measure(goal, sample, all_found) - measure(goal, sample, none_found)
    unseen = UNSEEN_MISSES * (at_stake.value / sample.n_scarce) ** 2
    return gain, (held.variance(gain, sample, has_threshold=True) + unseen) ** 0.5


def simple_rules(
    held: HeldOut, goal: Goal, flags: np.ndarray, current: np.ndarray | None
) -> pd.DataFrame:
    """Each rule's figures, and the gain over it, with a lower bound."""
    everybody, budget = np.ones(len(flags)), goal.budget or 1.0
    rules = {"nobody": 0 * everybody}
    rules["everybody" if budget == 1 else "random"] = budget * everybody
    if current is not None:
        rules["current"] = current

    rows = {}
    for name, theirs in rules.items():
        ours = _with_the_rest_by_lot(held, goal, flags) if name == "random" else flags
        gain, error = gain_and_error(held, goal, ours, theirs)
        low = gain.value - held.sample.student(held.low_risk) * error
        if held.drifts and held.periods is not None:
            low = min(low, _latest_gain(held, held.periods, goal, ours, theirs))
        counts = held.counts(theirs)
        rows[name] = {
            "flagged": counts.flagged,
            "found": counts.tp,
            "measure": measure(goal, held.sample, theirs).value,
            "gain": gain.value,
            "gain_low": low,
        }
    return pd.DataFrame.from_dict(rows, orient="index")


def _latest_gain(
    held: HeldOut, periods: np.ndarray, goal: Goal, ours: np.ndarray, theirs: np.ndarray
) -> float:
    """The gain in the latest period, less one standard error.

    A gain that has gone by then is no gain for the next period.
    """
    late = periods == periods.max()
    sample = held.sample.of(late)
    gain = measure(goal, sample, ours[late]) - measure(goal, sample, theirs[late])
    return goal.sign * gain.value - sample.variance(gain) ** 0.5


def _with_the_rest_by_lot(held: HeldOut, goal: Goal, flags: np.ndarray) -> np.ndarray:
    """Tied scores can leave part of a budget unspent. That part could go by lot too."""
    spent = held.sample.ratio(flags).value
    if goal.prices or not goal.budget or spent >= goal.budget:
        return flags
    return flags + (1 - flags) * (goal.budget - spent) / (1 - spent)


def beats_all(rules: pd.DataFrame) -> bool:
    return bool((rules["gain_low"] > 0).all())


def found_by_checks(held: HeldOut, sizes: np.ndarray) -> pd.DataFrame:
    """How many positive rows so many checks would find, from the top down."""
    ways = {"model": held.scores.values}
    if held.current:
        ways["current"] = held.current.values
    found = pd.DataFrame(index=sizes)
    for way, scores in ways.items():
        sweep = held.sample.sweep(scores)
        scale = held.n_rows / sweep.flagged[-1]
        found[way] = np.interp(sizes, scale * sweep.flagged, scale * sweep.tp)
    found.insert(1, "random", sizes * held.sample.prevalence)
    return found


def other_prices(held: HeldOut) -> list[Goal]:
    """The same goal, if a miss costs half, the same or double.

    With no prices given, the middle one makes flagging nobody as dear as flagging
    everybody. That is where any ranking has the most to offer.
    """
    odds = (1 - held.sample.prevalence) / held.sample.prevalence
    miss = float(f"{odds:.1g}")
    prices = held.goal.prices or Prices(false_alarm=1, miss=miss, hit=0, correct_pass=0)
    return [
        replace(held.goal, prices=prices.with_dearer_miss(f)) for f in PRICE_FACTORS
    ]


def at_other_prices(
    held: HeldOut,
    goal: Goal,
    flags: np.ndarray,
    unchanged: np.ndarray,
    current: np.ndarray | None,
) -> dict[str, object]:
    """The decision again, and what it would cost to keep the flags ``unchanged``."""
    assert goal.prices is not None
    rules, counts = simple_rules(held, goal, flags, current), held.counts(flags)
    misses = np.broadcast_to(goal.prices.of(held.sample.rows).miss, len(flags))
    return {
        "miss": float(np.mean(misses[held.sample.y == 1])),
        "flagged": counts.flagged,
        "found": counts.tp,
        "cost": measure(goal, held.sample, flags).value,
        "cost_unchanged": measure(goal, held.sample, unchanged).value,
        "rule": rules["gain"].idxmin(),
        "rule_cost": rules["measure"].min(),
        "worth_using": beats_all(rules),
    }


def versus_current(
    held: HeldOut, current_scores: np.ndarray, flags: np.ndarray, current: np.ndarray
) -> pd.DataFrame:
    """The gain over today's rule by three measures, paired row by row."""
    sample, rows = held.sample, {}
    names, theirs = ("ROC AUC", "average precision"), sample.ranking(current_scores)
    for name, new, old in zip(names, held.ranking, theirs, strict=True):
        variance = held.variance(new - old, sample, has_threshold=False)
        if name == "average precision":  # Either one's top rows may just be lucky.
            variance += new.unseen * old.unseen
        rows[name] = new.value, old.value, new.value - old.value, variance**0.5
    gain, error = gain_and_error(held, held.goal, flags, current)
    values = [measure(held.goal, sample, each).value for each in (flags, current)]
    rows[held.goal.name] = values[0], values[1], gain.value, error

    table = pd.DataFrame(
        rows.values(), list(rows), ["model", "current", "gain", "error"]
    )
    error = table.pop("error")
    table["low"] = table["gain"] - sample.student(held.low_risk) * error
    table["high"] = table["gain"] + sample.student() * error
    return table
