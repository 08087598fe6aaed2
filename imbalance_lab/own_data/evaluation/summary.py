"""Everything that held-out scores show. `compare` and `evaluate` both end here."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from imbalance_lab.own_data.evaluation import baselines
from imbalance_lab.own_data.evaluation.calibration import (
    JudgedCalibration,
    calibration,
    net_benefit,
)
from imbalance_lab.own_data.evaluation.estimate import Estimate, diagnostics, estimate
from imbalance_lab.own_data.evaluation.held_out import (
    HandedOver,
    HeldOut,
    Scores,
    within_budget,
)
from imbalance_lab.own_data.goal import Goal


@dataclass(frozen=True, repr=False, eq=False)
class Evaluation:
    """`Result` describes the attributes. ``flags`` are those of the tested rows."""

    held_out: HeldOut
    flags: np.ndarray
    pays: bool | None
    estimate: Estimate
    diagnostics: pd.DataFrame
    simple_rules: pd.DataFrame
    checks: pd.DataFrame
    prices: pd.DataFrame
    versus_current: pd.DataFrame | None
    calibration: JudgedCalibration | None
    net_benefit: pd.DataFrame | None


def summarise(held: HeldOut, handed: HandedOver) -> Evaluation:
    goals = [held.goal, *baselines.other_prices(held)]
    ours, theirs = _ours(held, goals), _todays(held, goals)
    flags, current = ours[0], theirs[0]
    found = estimate(held, flags, handed)
    rules = baselines.simple_rules(held, held.goal, flags, current)
    prices = [
        baselines.at_other_prices(held, goal, its_flags, flags, its_current)
        for goal, its_flags, its_current in zip(goals, ours, theirs, strict=True)
        if goal is not held.goal
    ]
    sizes = [n for n in baselines.NUMBERS_OF_CHECKS if n <= held.n_rows]
    versus = None
    if held.current and current is not None:
        versus = baselines.versus_current(held, held.current.values, flags, current)
    are_probabilities = held.scores.are_probabilities
    return Evaluation(
        held_out=held,
        flags=flags,
        pays=_pays(held, rules),
        estimate=found,
        diagnostics=diagnostics(held, flags, handed, found),
        simple_rules=rules,
        checks=baselines.found_by_checks(held, np.array(sizes or [held.n_rows // 4])),
        prices=pd.DataFrame(prices),
        versus_current=versus,
        calibration=calibration(held) if are_probabilities else None,
        net_benefit=net_benefit(held) if are_probabilities else None,
    )


def pays(held: HeldOut) -> bool | None:
    """Whether the scores are worth using, or None if that depends on the prices."""
    (flags,), (current,) = _ours(held, [held.goal]), _todays(held, [held.goal])
    return _pays(held, baselines.simple_rules(held, held.goal, flags, current))


def _pays(held: HeldOut, rules: pd.DataFrame) -> bool | None:
    if baselines.beats_all(rules):
        return True
    if held.goal.prices or held.goal.budget:
        return False
    # F1 was only a stand-in for the prices. At the right ones, any real ranking pays.
    return None if ranks_better(held) else False


def ranks_better(held: HeldOut) -> bool:
    """Whether the ROC AUC is clearly above that of chance, and of any current rule."""
    sample, auc = held.sample, held.ranking[0]
    rivals = [np.zeros(len(sample.y))]
    if held.current:
        rivals.append(held.current.values)
    gains = (auc - sample.ranking(rival)[0] for rival in rivals)
    # This only decides between "no" and a question, so one side takes the whole risk.
    margin = sample.student(2 * held.low_risk)
    return all(
        gain.value > margin * held.variance(gain, sample, has_threshold=False) ** 0.5
        for gain in gains
    )


def _ours(held: HeldOut, goals: list[Goal]) -> list[np.ndarray]:
    """A threshold that is in use is judged as it is. Other prices get their own."""
    in_use = held.scores.flags_in_use
    if in_use is None:
        return held.scores.decide(goals)
    others = held.scores.decide(goals[1:]) if goals[1:] else []
    return [within_budget(in_use, held.goal, held.sample), *others]


def _todays(held: HeldOut, goals: list[Goal]) -> list:
    today: Scores | None = held.current
    if today is None:
        return [None for _ in goals]
    if today.flags_in_use is None:
        return today.decide(goals)
    return [within_budget(today.flags_in_use, goal, held.sample) for goal in goals]
