"""Each candidate's figures on each fold, and its gain over the best plain model."""

import numpy as np
import pandas as pd

from imbalance_lab.own_data.contest.candidates import Candidate
from imbalance_lab.own_data.contest.nested import NestedFold, Run
from imbalance_lab.own_data.decision import budget_cutoff, learn_rules
from imbalance_lab.own_data.evaluation.held_out import measure
from imbalance_lab.own_data.goal import Goal
from imbalance_lab.own_data.setup import Setup
from imbalance_lab.scoring.paired import paired_test

KEYS = ["model", "remedy"]
# Of naming a winner by luck. Bonferroni's correction shares it among the remedies.
RISK = 0.05


def fold_figures(runs: dict[Candidate, Run], setup: Setup) -> pd.DataFrame:
    """A row for each candidate and each outer fold that holds both classes."""
    rows = []
    for candidate, run in runs.items():
        usable = [
            fold for fold in run.folds if np.ptp(setup.rows.y[fold.outer.split.test])
        ]
        for number, fold in enumerate(usable):
            names = {"model": candidate.model, "remedy": candidate.remedy}
            rows.append(names | {"fold": number} | _figures(candidate, fold, setup))
    return pd.DataFrame(rows)


def _figures(candidate: Candidate, fold: NestedFold, setup: Setup) -> dict[str, float]:
    """At a threshold that was chosen inside the fold's training rows."""
    goal, tested = setup.goal, setup.sample.of(fold.outer.split.test)
    inside = setup.sample.of(np.concatenate([each.split.test for each in fold.inner]))
    inner_scores = np.concatenate([each.scores for each in fold.inner])
    (rule,) = learn_rules([goal], inside, inner_scores, candidate.gives_probabilities)
    scores = fold.outer.scores
    priority = rule.priority(scores, goal.of(tested.rows))
    flags = judged = priority >= rule.cutoff
    if goal.budget:  # No candidate may overspend, or gain by underspending.
        affordable = priority >= budget_cutoff(goal, priority, tested.weights)
        judged = flags & affordable if goal.prices else affordable

    sweep, hits, brier = tested.sweep(scores), tested.y * flags, np.nan
    if candidate.gives_probabilities:
        brier = tested.ratio((scores - tested.y) ** 2).value
    return {
        "measure": measure(goal, tested, judged).value,
        "average_precision": sweep.average_precision,
        "roc_auc": sweep.roc_auc,
        "precision": tested.ratio(hits, flags).value,
        "recall": tested.ratio(hits, tested.y).value,
        "f1": measure(Goal(), tested, flags).value,
        "f1_untuned": sweep.at(0.5 if candidate.gives_probabilities else 0).f1,
        "brier": brier,
        "seconds": fold.outer.seconds,
    }


def standings(folds: pd.DataFrame, goal: Goal, test_share: float) -> pd.DataFrame:
    """Each candidate's means, and its gain by the corrected paired t-test."""
    results = folds.drop(columns=["fold", "seconds"]).groupby(KEYS, sort=False).mean()
    merit = goal.sign * folds.pivot(index="fold", columns=KEYS, values="measure")
    plain = [key for key in results.index if key[1] == "plain"]
    best_plain = merit[max(plain, key=lambda key: merit[key].mean())]
    n_remedies = max(1, len(results) - len(plain))
    gains = [
        paired_test(
            merit[key],
            best_plain,
            test_share=test_share,
            confidence=1 - 2 * RISK / n_remedies,
        )
        for key in results.index
    ]
    results.insert(1, "gain", [gain.mean for gain in gains])
    results.insert(2, "gain_low", [gain.low for gain in gains])
    results.insert(3, "gain_high", [gain.high for gain in gains])
    return results.reset_index()
