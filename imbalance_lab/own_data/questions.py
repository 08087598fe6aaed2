"""What only the user can settle, and what each answer would change."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Any

from imbalance_lab.own_data.evaluation.held_out import HeldOut


class Topic(StrEnum):
    BLANK_LABELS = auto()
    LEAK = auto()
    OVERSAMPLING = auto()
    GROUPS = auto()
    TIME = auto()
    NEAR_PERFECT = auto()
    PRICES = auto()


@dataclass(frozen=True)
class Answer:
    """One possible answer. ``arguments`` give it, and ``call`` is ready to paste.

    The scores and ``worth_using`` are those of the study if this answer is the true
    one. They are None where this table cannot show them.
    """

    text: str
    arguments: dict[str, Any]
    call: str = ""
    roc_auc: float | None = None
    average_precision: float | None = None
    worth_using: bool | None = None


@dataclass(frozen=True, repr=False)
class Question:
    """A question whose answer matters.

    Attributes
    ----------
    code : Topic
        What it is about, such as "groups", "time" or "leak".
    text, evidence : str
        The question, and what in the table raises it.
    columns : list of str
        The columns that it is about.
    answers : list of Answer
    assumed : int or None
        The place of the answer that the study's figures assume meanwhile.
    voids_figures : bool
        Whether no figure from this table can be trusted until it is answered.
    """

    code: Topic
    text: str
    evidence: str
    columns: list[str]
    answers: list[Answer]
    assumed: int | None = 0
    voids_figures: bool = False

    def outcome(self, place: int, technical: bool = True) -> str:
        """One answer, and what it would mean."""
        answer, parts = self.answers[place], []
        if answer.roc_auc is not None and technical:
            parts.append(f"ROC AUC {answer.roc_auc:.2f}")
            parts.append(f"average precision {answer.average_precision:.2f}")
        elif answer.roc_auc is not None:
            parts.append(
                f"a case is ranked above another row {answer.roc_auc:.0%} of the time"
            )
        if answer.worth_using is not None and not self.voids_figures:
            parts.append(
                "worth using" if answer.worth_using else "not clearly worth using"
            )
        assumed = " (assumed for now)" if place == self.assumed else ""
        return f"{answer.text}{assumed}{': ' if parts else ''}{', '.join(parts)}."

    def __repr__(self) -> str:
        lines = [f"{self.text} {self.evidence}"]
        for place, answer in enumerate(self.answers):
            lines.append(f"  - {self.outcome(place)}")
            if answer.call:
                lines.append(f"    {answer.call}")
        return "\n".join(lines)


def with_figures(answer: Answer, held: HeldOut, worth_using: bool | None) -> Answer:
    roc_auc, average_precision = held.ranking
    return replace(
        answer,
        roc_auc=roc_auc.value,
        average_precision=average_precision.value,
        worth_using=worth_using,
    )


def quoted(text: object) -> str:
    """The user's own words, on one line and of a length that fits a sentence."""
    words = " ".join(str(text).split())
    return f"'{words[:80]}…'" if len(words) > 80 else f"'{words}'"


def joined(parts: list[str]) -> str:
    """Such as "a, b and c"."""
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def listed(names: list[str]) -> str:
    return joined([quoted(name) for name in names])
