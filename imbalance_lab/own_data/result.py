"""What a `Study` and a `Review` have in common."""

import inspect
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from imbalance_lab.own_data.evaluation.summary import Evaluation
from imbalance_lab.own_data.findings import Findings, Status
from imbalance_lab.own_data.goal import Goal
from imbalance_lab.own_data.questions import Question
from imbalance_lab.own_data.report import pages, verdict
from imbalance_lab.own_data.rows import Rows
from imbalance_lab.own_data.saving import Name, save
from imbalance_lab.scoring.costs import Costs


class Result(Findings):
    """In a notebook it shows its verdict.

    Attributes
    ----------
    questions : list of Question
        What only you can settle, and what each answer would change.
    estimate : Estimate
        ROC AUC, average precision, precision, recall and F1, with intervals.
    diagnostics : DataFrame
        Sensitivity, specificity, the predictive values and the Brier score.
    simple_rules : DataFrame
        A row for each rule that needs no new model, with the ``gain`` over it.
    versus_current : DataFrame or None
        The paired ``gain`` over ``current=``, from ``low`` to ``high``.
    calibration, net_benefit
        The calibration ``slope`` and ``intercept`` with their ``intervals``, and the
        decision curve. They are None if the scores are not probabilities.
    checks, prices : DataFrame
        What some numbers of checks would find; the decision at other prices.
    out_of_fold : DataFrame
        Each row's label, probability and flag, decided without that row.
    """

    @property
    def worth_using(self) -> bool | None:
        """Whether it clearly beats every simple rule. None if a question decides it."""
        decided = {Status.WORTH_USING: True, Status.NOT_WORTH_USING: False}
        return decided.get(self.status)

    @property
    def goal(self) -> Goal:
        return self.held_out.goal

    @property
    def verdict(self) -> list[str]:
        """The open questions, and then what to do, in sentences."""
        return [*self.cautions, *verdict.sentences(self)]

    @property
    def cautions(self) -> list[str]:
        """Those of the verdict's sentences that only you can settle."""
        return [f"Open question: {question}" for question in self.questions]

    def save_report(self, path: Name, *, overwrite: bool = False) -> Path:
        """Write one self-contained web page, and return its path.

        It replaces no file that differs, unless ``overwrite`` is true.
        """
        return save(pages.report(self).encode(), path, (".html", ".htm"), overwrite)

    def __repr__(self) -> str:
        return "\n".join(self.verdict)

    def _repr_html_(self) -> str:
        return pages.summary(self)


def out_of_fold_table(found: Evaluation, rows: Rows, index: pd.Index) -> pd.DataFrame:
    """A row for each of the user's. One that was never tested has gaps."""
    labels = pd.Series([rows.labels.negative, rows.labels.positive]).to_numpy()
    table = pd.DataFrame({"label": labels[rows.y]}, rows.places)
    scores, tested = found.held_out.scores, rows.places[found.held_out.sample.rows]
    name = "probability" if scores.are_probabilities else "score"
    table[name] = pd.Series(scores.values, tested)
    table["flagged"] = pd.Series(pd.array(found.flags > 0, "boolean"), tested)
    return table.reindex(np.arange(len(index))).set_axis(index)


def with_calls(
    questions: list[Question], function: Callable[..., Any], arguments: dict[str, Any]
) -> list[Question]:
    """Give each answer the user's own call again, with that answer added."""
    parameters = inspect.signature(function).parameters
    given = {
        name: value
        for name, value in arguments.items()
        if name not in ("table", "target", "progress")
        and value is not parameters[name].default
    }

    def call(answer: dict[str, Any]) -> str:
        parts = [f"{name}={_code(value)}" for name, value in (given | answer).items()]
        target = _code(arguments["target"])
        return f"lab.{function.__name__}(table, {target}, {', '.join(parts)})"

    return [
        replace(
            question,
            answers=[
                replace(answer, call=call(answer.arguments) if answer.arguments else "")
                for answer in question.answers
            ],
        )
        for question in questions
    ]


def _code(value: Any) -> str:
    if isinstance(value, Costs):
        prices = [f"{name}={_code(p)}" for name, p in vars(value).items() if p != 0]
        return f"lab.Costs({', '.join(prices)})"
    if isinstance(value, np.generic | np.ndarray | pd.Index):
        value = value.tolist()
    if isinstance(value, float) and value > 1 and value.is_integer():
        value = int(value)
    return re.sub(r"\n\s*", " ", repr(value))
