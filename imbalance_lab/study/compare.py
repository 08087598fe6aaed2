"""The whole study, step by step."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from imbalance_lab.arguments import budget_in_rows, check_count
from imbalance_lab.scoring.costs import Costs
from imbalance_lab.study import contest, rules, signs
from imbalance_lab.study.candidates import candidates
from imbalance_lab.study.decision import Rehearsal
from imbalance_lab.study.estimate import HeldOut, estimate
from imbalance_lab.study.goal import Goal
from imbalance_lab.study.model import Model, Recipe
from imbalance_lab.study.result import Study
from imbalance_lab.study.roles import Request, Roles
from imbalance_lab.study.splits import N_FOLDS
from imbalance_lab.study.strictness import choose_splits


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
    current: Any = None,
    repeats: int | None = None,
    progress: bool | Callable[[int, int], None] = True,
) -> Study:
    """Check a table, try the remedies fairly, and say whether a model is worth using.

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
        Keep each group on one side of a split; train only on earlier rows. By default
        the evidence decides, and False turns that off.
    drop, keep : column names
        Leave these out; use these whatever the checks find.
    models : optional
        Names ("linear", "boosting", "forest") or classifiers, in a list or a dict.
    remedies : optional
        Names, as in ``candidates.REMEDIES``, or samplers. "plain" is always run.
    n_jobs : int, optional
        For joblib. It does not change the results.
    random_state : int or None, default=0
    current : column name, optional
        Today's flags or scores, as one more rule to beat.
    repeats : int, optional
        Rounds of five folds. By default two up to 5,000 rows, and else one.
    progress : bool or callable, default=True
        Show a bar, or call this with the splits done and their total.

    Examples
    --------
    >>> from imbalance_lab import simulate
    >>> table = simulate(1000, prevalence=0.1).frame
    >>> study = compare(table, "rare", models="linear", progress=False)
    >>> study.n_positive, study.worth_using, study.winner
    (100, True, None)
    """
    seed = random_state
    seed = int(np.random.default_rng().integers(10**9)) if seed is None else seed
    entrants = candidates(models, remedies, seed)
    check_count("repeats", 1 if repeats is None else repeats)

    request = Request(groups, time, current, drop, keep)
    roles = Roles(table, target, pos_label, request)
    y, today = roles.y, rules.todays_rule(roles)
    goal = _goal(costs, budget, len(y))

    splitter = choose_splits(roles, seed)
    repeats = repeats or (2 if len(y) <= 5000 else 1)
    plan, tidy = splitter.plan(repeats, seed), roles.columns().tidy(roles.values)

    results, folds = contest.run(entrants, tidy, y, plan, goal, n_jobs, progress)
    baseline, best = contest.choose(results)
    n_rivals = sum(best.remedy != "plain" or c.remedy == "plain" for c in entrants)

    # The estimate gets folds of its own, so the winner's luck with folds stays behind.
    tried = Rehearsal(entrants[best.name], tidy, splitter, seed + repeats, n_jobs)
    held = HeldOut(tried, n_rivals, seed)
    request = replace(request, keep=roles.features)
    recipe = Recipe(entrants[best.name], goal, roles.labels[1], request, seed)

    flags = pd.array(tried.decide(goal)[1], "boolean")
    out_of_fold = pd.DataFrame({"label": roles.labels[y]}, roles.places)
    out_of_fold["probability"] = pd.Series(
        tried.probabilities, roles.places[tried.rows]
    )
    out_of_fold["flagged"] = pd.Series(flags, roles.places[tried.rows])
    alone = {name: signs.strength(roles.values[name], y) for name in roles.features}
    return Study(
        file=table.attrs.get("file", ""),
        spellings=roles.spellings,
        target=roles.target,
        n_rows=len(y),
        n_positive=int(y.sum()),
        roles=roles.to_frame(),
        left_out=roles.reasons,
        leaks=roles.leaks,
        findings=roles.findings,
        notes=[*table.attrs.get("notes", []), *roles.notes],
        strongest=pd.Series(alone).nlargest(5),
        results=results,
        folds=folds,
        baseline=baseline.model,
        estimate=estimate(held, goal),
        simple_rules=rules.simple_rules(held, goal, today),
        checks=rules.checks(held, today),
        prices=rules.prices(held, goal, today),
        out_of_fold=out_of_fold.reindex(range(len(table))).set_axis(table.index),
        model=Model(recipe).adopt(roles, tried),
        goal=goal,
        pos_label=roles.labels.tolist()[1],
        recommended=(best.model, best.remedy),
        random_state=seed,
    )


def _goal(costs: Costs | None, budget: float | None, n_rows: int) -> Goal:
    if costs is not None and not isinstance(costs, Costs):
        raise TypeError(f"costs must be like Costs(false_alarm=1, miss=20): {costs!r}.")
    if budget is not None and (count := budget_in_rows(budget, n_rows)) < 2 * N_FOLDS:
        raise ValueError(
            f"A budget of {count:g} rows leaves too few for each of {N_FOLDS} folds. "
            f"It is for the whole table of {n_rows:,} rows, and must be at least "
            f"{2 * N_FOLDS}."
        )
    return Goal(costs, None if budget is None else min(count / n_rows, 1.0))
