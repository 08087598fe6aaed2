"""What `compare` found, and the same in plain sentences."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from imbalance_lab.study.estimate import Estimate
from imbalance_lab.study.goal import Goal
from imbalance_lab.study.model import Model


@dataclass(frozen=True, repr=False, eq=False)
class Study:
    """The result of `compare`. In a notebook it shows its verdict.

    Attributes
    ----------
    left_out : dict
        Each unused column, with the reason. ``leaks`` lists those that gave the
        answer away.
    strongest : Series
        The ROC AUC of the best columns, each alone.
    results : DataFrame
        A row for each model and remedy. ``measure`` is the goal's, and ``gain`` is
        how much better that is than the best plain model's. Its interval allows for
        the number of remedies. ``folds`` holds each fold's figures.
    recommended : (str, str)
        The model and remedy of ``model``.
    """

    target: str
    pos_label: Any
    n_rows: int
    n_positive: int
    left_out: dict[str, str]
    leaks: list[str]
    strongest: pd.Series
    notes: list[str]
    cautions: list[str]
    goal: Goal
    results: pd.DataFrame
    folds: pd.DataFrame
    baseline: str
    recommended: tuple[str, str]
    estimate: Estimate
    model: Model
    random_state: int

    @property
    def winner(self) -> str | None:
        """The remedy that clearly beats the best plain model, if there is one."""
        return None if self.recommended[1] == "plain" else self.recommended[1]

    @property
    def verdict(self) -> list[str]:
        """What to do, in sentences. Any leak comes first."""
        leaks = [
            f"{name!r} was left out, because it {self.left_out[name]}."
            for name in self.leaks
        ]
        if leaks:
            leaks.append(
                "If such a column really is known in time, bring it back with keep=."
            )
        task = (
            f"Looking for {self.pos_label!r} in {self.target!r}: {self.n_positive:,} "
            f"of {self.n_rows:,} rows ({self.n_positive / self.n_rows:.1%})."
        )
        return [
            *leaks,
            task,
            self._contest(),
            self._expectation(),
            *self.cautions,
            self._second_look(),
        ]

    def _contest(self) -> str:
        results = self.results.set_index(["model", "remedy"])
        measure = results["measure"][self.baseline, "plain"]
        plain = f"the plain {self.baseline} model ({self.goal.name} {measure:.3g})"
        remedies = results.drop(index="plain", level="remedy").dropna(subset="gain")
        if remedies.empty:
            return f"No remedy was compared. Use {plain}."
        model, remedy = self.recommended if self.winner else remedies["gain"].idxmax()
        best = remedies.loc[model, remedy]

        def by(gain: float) -> str:
            return f"{abs(gain):.3f} {'better' if gain >= 0 else 'worse'}"

        gain = (
            f"{by(best.gain)}, and the truth may be anything from {by(best.gain_low)} "
            f"to {by(best.gain_high)}"
        )
        if self.winner:
            return (
                f"A remedy wins. Use the {model} model, {remedy}. Compared with "
                f"{plain} it is {gain}."
            )
        return (
            f"No remedy clearly beats the plain model. Use {plain}. The best of "
            f"{len(remedies)} remedies ({model}, {remedy}) is {gain}."
        )

    def _expectation(self) -> str:
        found, ends = self.estimate, self.estimate.intervals
        if ends["roc_auc"][0] <= 0.5:
            return (
                f"Do not rely on the model: with a ROC AUC of {found.roc_auc:.2f}, it "
                "is not clearly better than chance. Look for better columns or more "
                "rows."
            )
        if np.isinf(self.model.threshold):
            return "For this goal, no threshold does better than flagging nobody."

        def share(metric: str) -> str:
            low, high = ends[metric]
            return f"{getattr(found, metric):.0%} ({low:.0%} to {high:.0%})"

        return (
            f"Flag from a probability of {self.model.threshold:.2g}. Expect that to "
            f"flag {found.flagged:.1%} of new rows and to find {share('recall')} of "
            f"the positive ones. Of the flags, {share('precision')} will be right."
        )

    def _second_look(self) -> str:
        names, above_chance = self.strongest.index, self.strongest.to_numpy() - 0.5
        listed = ", ".join(
            f"{name!r} ({auc:.2f})" for name, auc in self.strongest[:3].items()
        )
        text = (
            f"The strongest columns, by ROC AUC alone, are {listed}. Is each known "
            "when the decision is made? If not, use drop=."
        )
        if len(names) > 1 and above_chance[0] > max(0.15, 1.5 * above_chance[1]):
            warning = "needs a second look, as it is far stronger than any other column"
            return f"{names[0]!r} {warning}. {text}"
        return text

    def save_report(self, path: str | PathLike[str]) -> Path:
        """Write one self-contained web page, and return its path."""
        from imbalance_lab.study.report import page

        path = Path(path).expanduser()
        if path.suffix.lower() not in (".html", ".htm"):
            raise ValueError(
                "The report is a web page, so its name must end in .html; got "
                f"{path.name!r}."
            )
        html = page(self)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(html, encoding="utf-8")
        return path

    def __repr__(self) -> str:
        return "\n".join(self.verdict)

    def _repr_html_(self) -> str:
        from imbalance_lab.study.report import summary

        return summary(self)
