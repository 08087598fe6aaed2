"""Hold the contest, and choose. The simpler candidate stands unless it is beaten."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from imbalance_lab.own_data.contest.candidates import MODELS, Candidate
from imbalance_lab.own_data.contest.nested import nested_cross_validation
from imbalance_lab.own_data.contest.out_of_fold import OutOfFold
from imbalance_lab.own_data.contest.standings import KEYS, fold_figures, standings
from imbalance_lab.own_data.contest.training import Progress, Trainer
from imbalance_lab.own_data.evaluation.figures import Sample
from imbalance_lab.own_data.setup import Reason, Setup

# A more flexible model must rank better by this many standard errors. It is a lower bar
# than a remedy's, because here the wrong choice costs as much in either direction.
TO_BEAT_A_SIMPLER_MODEL = 1.5
# Under a reading that is not the assumed one, it must gain this much ROC AUC too.
WORTH_THE_DOUBT = 0.015

# The plain models' scores under one reading of the table.
Reading = tuple[Sample, dict[Candidate, OutOfFold]]


@dataclass(frozen=True, eq=False)
class Contest:
    """``chosen`` was the best of ``n_rivals``. ``out_of_fold`` is its first round."""

    results: pd.DataFrame
    folds: pd.DataFrame
    plain: Candidate
    chosen: Candidate
    out_of_fold: OutOfFold
    n_rivals: int


def hold_contest(
    entrants: list[Candidate],
    setup: Setup,
    other_readings: list[Reading],
    trainer: Trainer,
    repeats: int,
    progress: Progress,
) -> Contest:
    """``other_readings`` are those that an open question leaves possible."""
    runs = nested_cross_validation(trainer, entrants, setup, repeats, progress)
    scored = {each: run.first_round for each, run in runs.items() if run.first_round}
    plain = {each: found for each, found in scored.items() if each.remedy == "plain"}
    if not plain:
        raise ValueError(_nothing_trained(runs[entrants[0]].problem, setup))

    folds = fold_figures(runs, setup)
    splits = setup.splitter.folds(setup.seed)
    test_share = np.mean([len(s.test) / (len(s.train) + len(s.test)) for s in splits])
    results = pd.DataFrame([candidate.key for candidate in entrants], columns=KEYS)
    results = results.merge(standings(folds, setup.goal, float(test_share)), "left")
    results["problem"] = [runs[candidate].problem for candidate in entrants]

    simplest = simplest_that_stands((setup.sample, plain), other_readings)
    winner = winning_remedy(results)
    chosen = simplest if winner is None else entrants[winner]
    n_rivals = len(plain) if winner is None else len(scored)
    return Contest(results, folds, simplest, chosen, scored[chosen], n_rivals)


def _nothing_trained(problem: str, setup: Setup) -> str:
    message = f"No plain model could be trained. The first {problem}"
    if leaks := [n for n, reason in setup.barred.items() if reason is Reason.LEAK]:
        message += (
            f" It did not get {leaks}, which may give the answer away. If they are "
            "known in time, name them in keep=."
        )
    return message


def winning_remedy(results: pd.DataFrame) -> int | None:
    """The row of the best remedy whose whole interval of gain is above zero."""
    clear = results[(results["remedy"] != "plain") & (results["gain_low"] > 0)]
    return int(clear["gain"].idxmax()) if len(clear) else None


def simplest_that_stands(assumed: Reading, others: list[Reading]) -> Candidate:
    """Go from the simplest plain model on, and change only for a clearly better one."""
    order = list(MODELS)
    standing, *challengers = sorted(
        assumed[1],
        key=lambda c: order.index(c.model) if c.model in order else len(order),
    )
    for challenger in challengers:
        if _ranks_better(challenger, standing, assumed) or any(
            _ranks_better(challenger, standing, other, by=WORTH_THE_DOUBT)
            for other in others
        ):
            standing = challenger
    return standing


def _ranks_better(
    challenger: Candidate, standing: Candidate, reading: Reading, by: float = -np.inf
) -> bool:
    """Clearly, in ROC AUC and average precision together, and ``by`` so much ROC AUC.

    The goal's own measure hangs on a threshold, and with few rare rows it is mostly
    luck. The ranking is steadier.
    """
    everyone, scored = reading
    if challenger not in scored or standing not in scored:
        return False
    sample = everyone.of(scored[standing].rows)
    new_auc, new_precision = sample.ranking(scored[challenger].scores)
    old_auc, old_precision = sample.ranking(scored[standing].scores)
    gain = (new_auc - old_auc) + (new_precision - old_precision)
    is_clear = gain.value > TO_BEAT_A_SIMPLER_MODEL * sample.variance(gain) ** 0.5
    return is_clear and new_auc.value - old_auc.value > by
