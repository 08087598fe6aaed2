"""The whole study, step by step."""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from imbalance_lab.scoring.costs import Costs
from imbalance_lab.scoring.inputs import budget_in_rows, check_count
from imbalance_lab.scoring.sweep import Sweep
from imbalance_lab.study import contest, verdict
from imbalance_lab.study.candidates import Candidate, candidates
from imbalance_lab.study.columns import Preparer
from imbalance_lab.study.estimate import estimate
from imbalance_lab.study.goal import Goal
from imbalance_lab.study.model import Model, Sigmoid
from imbalance_lab.study.result import Study
from imbalance_lab.study.rows import Rows, settle
from imbalance_lab.study.splits import N_FOLDS, N_INNER


def compare(
    table: pd.DataFrame,
    target: Any,
    pos_label: Any = None,
    costs: Costs | None = None,
    budget: float | None = None,
    groups: Any = None,
    time: Any = None,
    drop: Any = (),
    keep: Any = (),
    models: Any = None,
    remedies: Any = None,
    n_jobs: int | None = None,
    random_state: int | None = 0,
    *,
    repeats: int | None = None,
    progress: bool | Callable[[int, int], None] = True,
) -> Study:
    """Audit a table, try the remedies fairly, and recommend a model.

    Parameters
    ----------
    table : DataFrame
        It may hold text, gaps, dates and booleans.
    target : column name
    pos_label : label or list of labels, optional
        What you are looking for. By default the rarer of two labels.
    costs : Costs, optional
    budget : int or float, optional
        How many of this table's rows you could act on, or what share. The threshold
        serves the costs, the budget or both, and otherwise F1.
    groups, time : column name, optional
        Keep each group on one side of a split; train only on earlier rows.
    drop, keep : column names
        Leave these out; use these even if the audit objects.
    models : optional
        Names ("linear", "boosting", "forest") or classifiers, in a list or a dict.
    remedies : optional
        Names, as in ``candidates.REMEDIES``, or samplers. "plain" is always run.
    n_jobs : int, optional
        For joblib. It does not change the results.
    random_state : int or None, default=0
    repeats : int, optional
        Rounds of five folds. By default two up to 5,000 rows, and else one.
    progress : bool or callable, default=True
        Show a bar, or call this with the splits done and their total.

    Examples
    --------
    >>> from imbalance_lab import simulate
    >>> table = simulate(1000, prevalence=0.1).frame
    >>> study = compare(table, "rare", models="linear", progress=False)
    >>> study.n_positive, study.winner
    (100, None)
    """
    seed = (
        int(np.random.default_rng().integers(10**9))
        if random_state is None
        else random_state
    )
    entrants = candidates(models, remedies, seed)
    rows = settle(table, target, pos_label, groups, time, drop, keep)
    y, splitter = rows.splitter.y, rows.splitter
    goal = _goal(costs, budget, len(y))

    if repeats is not None:
        check_count("repeats", repeats)
    repeats = 1 if time is not None else repeats or (2 if len(y) <= 5000 else 1)
    outer = [
        split
        for r in range(repeats)
        for split in splitter.split(np.arange(len(y)), N_FOLDS, seed + r)
    ]
    if len(outer) < 2:
        raise ValueError(
            f"time={time!r} has too few different values for two test periods. Use a "
            "finer column."
        )
    plan = [(split, splitter.split(split[0], N_INNER, seed)) for split in outer]

    n_splits = sum(1 + len(inner) for _, inner in plan)
    with tqdm(
        total=n_splits,
        unit="split",
        ncols=70,
        file=sys.stdout,
        disable=progress is not True,
    ) as bar:
        on_progress = progress if callable(progress) else lambda *_: bar.update()
        folds, problems = contest.run(
            entrants, rows.tidy, y, plan, goal, n_jobs, on_progress
        )
    plain = [i for i in folds if entrants[i].remedy == "plain"]
    if not plain:
        raise ValueError(
            "No plain model could be trained, so there is no baseline. The first "
            f"{problems[0]}"
        )

    by_fold = pd.concat(
        [contest.tabulate(entrants[i], folds[i], y, goal) for i in folds],
        ignore_index=True,
    )
    test_share = float(
        np.mean([len(test) / (len(train) + len(test)) for train, test in outer])
    )
    everyone = pd.DataFrame(
        [(c.model, c.remedy) for c in entrants], columns=["model", "remedy"]
    )
    results = everyone.merge(verdict.standings(by_fold, goal, test_share), how="left")
    results["problem"] = [problems.get(i, "") for i in results.index]
    baseline, best = verdict.choose(results)

    # One round tests each row once. The rivals are those that the choice was among.
    one_round = len(outer) // repeats
    rivals = [
        (entrants[i], folds[i][:one_round])
        for i in (plain if best.remedy == "plain" else folds)
    ]
    return Study(
        target=str(target),
        pos_label=rows.target.positive,
        n_rows=len(y),
        n_positive=int(y.sum()),
        left_out=rows.audit.left_out,
        leaks=rows.audit.leaks,
        strongest=pd.Series(rows.audit.strength).nlargest(5),
        notes=rows.notes,
        cautions=rows.audit.cautions,
        goal=goal,
        results=results,
        folds=by_fold,
        baseline=baseline.model,
        recommended=(best.model, best.remedy),
        estimate=estimate(rivals, y, goal, rows.customers, seed),
        model=_final_model(
            entrants[best.name], folds[best.name][:one_round], rows, goal
        ),
        random_state=seed,
    )


def _goal(costs: Costs | None, budget: float | None, n_rows: int) -> Goal:
    if costs is not None and not isinstance(costs, Costs):
        raise TypeError(
            f"costs must be like Costs(false_alarm=1, miss=20); got {costs!r}."
        )
    if budget is None:
        return Goal(costs)
    if (count := budget_in_rows(budget, n_rows)) < 2 * N_FOLDS:
        raise ValueError(
            f"A budget of {count:g} rows leaves too few for each of {N_FOLDS} folds. "
            f"It is for the whole table of {n_rows:,} rows, and must be at least "
            f"{2 * N_FOLDS}."
        )
    return Goal(costs, min(count / n_rows, 1.0))


def _final_model(
    candidate: Candidate, folds: list[contest.Fold], rows: Rows, goal: Goal
) -> Model:
    """Train on every row. Calibrate, and choose the threshold, out of fold."""
    y, preparer = rows.splitter.y, Preparer()
    tested = np.concatenate([y[fold.test] for fold in folds])
    scores = np.concatenate([fold.scores for fold in folds])
    sigmoid = Sigmoid.fit(tested, scores, candidate.has_probabilities)
    with threadpool_limits(1):
        X = preparer.fit_transform(rows.tidy)
        estimator = candidate.fit(*contest.resample(candidate, preparer, X, y))
    labels = pd.Series([rows.target.negative, rows.target.positive]).to_numpy()
    threshold = goal.threshold(Sweep(tested, sigmoid(scores)))
    return Model(
        labels, threshold, rows.columns, preparer, candidate.sampler, estimator, sigmoid
    )
