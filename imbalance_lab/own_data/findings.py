"""What `compare` and `evaluate` found, as data. `report` puts it into words."""

from dataclasses import dataclass, field
from datetime import date
from enum import Enum, auto
from typing import Any

import pandas as pd

from imbalance_lab.own_data.evaluation.summary import Evaluation
from imbalance_lab.own_data.questions import Question, Topic
from imbalance_lab.own_data.rows import Rows
from imbalance_lab.own_data.spec import Spec


class Status(Enum):
    WORTH_USING = auto()
    NOT_WORTH_USING = auto()
    DEPENDS = auto()  # on the answer to an open question
    NO_FIGURES = auto()  # None can be trusted until a question is answered.


@dataclass(frozen=True, repr=False, eq=False)
class Findings(Evaluation):
    """``spec`` is what the user said, without the answers that are assumed."""

    file: str
    spec: Spec
    rows: Rows
    questions: list[Question]
    notes: list[str]
    out_of_fold: pd.DataFrame
    random_state: int
    day: date = field(default_factory=date.today, kw_only=True)

    @property
    def status(self) -> Status:
        """The one decision that the flag, the verdict and the report all follow."""
        outcomes = {self.pays}
        for question in self.questions:
            if question.code is not Topic.PRICES:
                outcomes |= {answer.worth_using for answer in question.answers}
        if any(question.voids_figures for question in self.questions):
            return Status.NO_FIGURES
        if outcomes == {True}:
            return Status.WORTH_USING
        return Status.NOT_WORTH_USING if outcomes == {False} else Status.DEPENDS

    @property
    def target(self) -> str:
        return self.spec.target

    @property
    def pos_label(self) -> Any:
        return self.rows.labels.positive

    @property
    def n_rows(self) -> int:
        return len(self.rows)

    @property
    def n_positive(self) -> int:
        return int(self.rows.y.sum())


@dataclass(frozen=True, repr=False, eq=False)
class ScoreFindings(Findings):
    """What is known of scores that came from elsewhere.

    If the user gave the threshold, ``at_best_threshold`` is the goal's measure with a
    chosen one.
    """

    scores: str
    threshold: float | None
    at_best_threshold: float | None


@dataclass(frozen=True, repr=False, eq=False)
class ContestFindings(Findings):
    """What is known of a table whose model was trained here."""

    roles: pd.DataFrame
    left_out: dict[str, str]
    unread: dict[str, str]
    strongest: pd.Series
    results: pd.DataFrame
    folds: pd.DataFrame
    baseline: str
    recommended: tuple[str, str]

    @property
    def winner(self) -> str | None:
        """The remedy that clearly beats every plain model, if there is one."""
        return None if self.recommended[1] == "plain" else self.recommended[1]
