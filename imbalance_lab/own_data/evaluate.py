"""From any model's scores to a verdict. It is the second half of `compare`."""

from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from imbalance_lab.own_data.checks.blank_labels import blank_labels
from imbalance_lab.own_data.checks.prices import prices
from imbalance_lab.own_data.decision import Rule, learn_rules
from imbalance_lab.own_data.evaluation.figures import Sample
from imbalance_lab.own_data.evaluation.given_scores import (
    are_flags,
    as_scores,
    checked_scores,
    refuse_if_reversed,
)
from imbalance_lab.own_data.evaluation.held_out import (
    HandedOver,
    HeldOut,
    Scores,
    measure,
    within_budget,
)
from imbalance_lab.own_data.evaluation.summary import pays, summarise
from imbalance_lab.own_data.findings import ScoreFindings
from imbalance_lab.own_data.goal import Goal, goal_of, price_formats, read_prices
from imbalance_lab.own_data.groups import named_groups
from imbalance_lab.own_data.questions import Answer, with_figures
from imbalance_lab.own_data.result import Result, out_of_fold_table, with_calls
from imbalance_lab.own_data.rows import Rows, as_table, usable_rows
from imbalance_lab.own_data.spec import (
    Blank,
    Spec,
    make_spec,
    one_column,
    seed_of,
    some_columns,
)
from imbalance_lab.own_data.splits import N_FOLDS
from imbalance_lab.scoring.costs import Costs

FEWEST_ROWS = 2 * N_FOLDS  # Of each class. Nothing is trained, so this is enough.


@dataclass(frozen=True, repr=False, eq=False)
class Review(Result, ScoreFindings):
    """The result of `evaluate`. In a notebook it shows its verdict.

    Attributes
    ----------
    worth_using : bool or None
        Whether they clearly beat every simple rule. None if a question decides it.
    threshold : float or None
        The score from which to flag. It is None if each row has its own prices: then
        use `flag`.
    estimate, diagnostics, simple_rules, versus_current, calibration, net_benefit
        See `Result`, which has these and more.
    """

    rule: Rule

    def flag(self, table: pd.DataFrame) -> pd.Series:
        """Which of these new rows to flag. They need their scores, and any prices."""
        named, costs, goal = as_table(table)[0], self.spec.costs, Goal()
        name = one_column(list(named), "scores=", self.scores)
        if self.rule.curve and costs:
            some_columns(list(named), "A price", costs.columns)
            formats = price_formats(costs, self.rows.table)
            goal = Goal(read_prices(costs, named, formats))
        scores = checked_scores(named[name], self.rows.labels)
        return pd.Series(self.rule.flags(scores, goal), table.index)


def evaluate(
    table: pd.DataFrame,
    target: Any,
    scores: Any,
    *,
    current: Any = None,
    threshold: float | None = None,
    costs: Costs | None = None,
    budget: float | None = None,
    groups: Any = None,
    prevalence: float | None = None,
    pos_label: Any = None,
    blank: Blank | None = None,
    random_state: int | None = 0,
) -> Review:
    """Say whether some scores are worth using, and at what threshold.

    The scores may come from anything, and nothing is trained. The rows must be ones
    that the scores' model did not learn from.

    Parameters
    ----------
    table : DataFrame
    target : column name
    scores : column name
        Numbers that rise with the risk, or flags such as yes and no.
    current : column name, optional
        Today's scores or flags. The gain over them is measured row by row.
    threshold : float, optional
        One that is already in use. By default the best is chosen, and is judged on
        other rows than those that chose it.
    costs, budget, prevalence, pos_label, blank
        As for `compare`.
    groups : column name or names, optional
        What names the person or thing, if several rows can be about one.
    random_state : int or None, default=0

    Examples
    --------
    >>> from imbalance_lab import simulate
    >>> data = simulate(2000, prevalence=0.1)
    >>> table = data.frame.assign(risk=data.true_probability)
    >>> review = evaluate(table, "rare", scores="risk", current="x1")
    >>> review.worth_using, bool(review.versus_current.loc["ROC AUC", "low"] > 0)
    (True, True)
    """
    arguments = dict(locals())
    seed, (named, _) = seed_of(random_state), as_table(table)
    spec = make_spec(list(named), arguments)
    name = one_column(list(named), "scores=", scores)
    _check(spec, name, threshold)

    # 1. Read the labels and the scores.
    rows = usable_rows(named, spec, FEWEST_ROWS)
    held = _held_out(rows, spec, name, threshold, seed)

    # 2. Choose the rule to hand over, from all of the rows.
    rule = _rule(held, threshold)
    flags = rule.flags(held.scores.values, held.goal)
    flags = within_budget(flags, held.goal, held.sample)
    handed_over = HandedOver(np.nan if rule.curve else rule.cutoff, flags)

    # 3. Judge the scores, with each row's threshold chosen by other rows.
    found, at_best_threshold = summarise(held, handed_over), None
    if threshold is not None:
        (best_flags,) = held.scores.decide([held.goal])
        at_best_threshold = measure(held.goal, held.sample, best_flags).value

    # 4. Ask what only the user can say, if it matters.
    def scored(answer: Answer) -> Answer:
        other = spec.with_answers(**answer.arguments)
        try:
            its_rows = usable_rows(named, other, FEWEST_ROWS)
            its = _held_out(its_rows, other, name, threshold, seed)
        except ValueError:  # The rows with no label may have no score either.
            return answer
        return with_figures(answer, its, pays(its))

    questions = []
    if question := blank_labels(rows, spec):
        questions.append(replace(question, answers=[*map(scored, question.answers)]))
    if question := prices(found, questions):
        questions.append(question)

    return Review(
        **vars(found),
        file=table.attrs.get("file", ""),
        spec=spec,
        rows=rows,
        questions=with_calls(questions, evaluate, arguments),
        notes=[*table.attrs.get("notes", []), *rows.notes],
        out_of_fold=out_of_fold_table(found, rows, table.index),
        random_state=seed,
        scores=name,
        threshold=None if rule.curve else rule.cutoff,
        at_best_threshold=at_best_threshold,
        rule=rule,
    )


def _rule(held: HeldOut, threshold: float | None) -> Rule:
    scores = held.scores
    if scores.flags_in_use is not None:
        return Rule(1 if threshold is None else threshold)
    goals, sample = [held.goal], held.sample
    (rule,) = learn_rules(goals, sample, scores.values, scores.are_probabilities)
    return rule


def _check(spec: Spec, scores: str, threshold: float | None) -> None:
    if scores in (spec.target, spec.current):
        raise ValueError(
            f"scores= must be a column of its own; {scores!r} has two roles."
        )
    if spec.groups is True:
        raise ValueError("groups= must name the column that says who is who.")
    is_number = isinstance(threshold, Real) and np.isfinite(threshold)
    if threshold is not None and not is_number:
        raise ValueError(f"threshold= must be one finite number; got {threshold!r}.")


def _held_out(
    rows: Rows, spec: Spec, name: str, threshold: float | None, seed: int
) -> HeldOut:
    groups = named_groups(rows.table, spec.group_columns)
    every, is_sampled = np.arange(len(rows)), bool(spec.prevalence)
    sample = Sample(every, rows.y, rows.weights, groups, is_sampled)
    if sample.n_scarce < N_FOLDS:
        raise ValueError(
            f"One class occurs in only {sample.n_scarce} groups, and an interval "
            f"needs at least {N_FOLDS}. Collect more, or give groups= a finer column."
        )

    def read(column: str, threshold: float | None) -> Scores:
        values = checked_scores(rows.table[column], rows.labels)
        refuse_if_reversed(values, column, sample, rows.labels)
        if threshold is None and are_flags(values):
            threshold = 1
        return as_scores(values, sample, seed, threshold)

    scores = read(name, threshold)
    current = read(spec.current, None) if spec.current else None
    goal = goal_of(spec, rows.table)
    return HeldOut(sample, goal, scores, current, len(rows), was_trained=False)
