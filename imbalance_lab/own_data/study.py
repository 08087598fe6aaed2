"""What `compare` returns."""

import io
from dataclasses import dataclass
from pathlib import Path

import joblib

from imbalance_lab.own_data.contest.candidates import Candidate
from imbalance_lab.own_data.contest.training import Trainer
from imbalance_lab.own_data.findings import ContestFindings
from imbalance_lab.own_data.learning_curve import LearningCurve, learning_curve
from imbalance_lab.own_data.model import Model
from imbalance_lab.own_data.report import script
from imbalance_lab.own_data.result import Result
from imbalance_lab.own_data.saving import Name, save
from imbalance_lab.own_data.setup import Setup


@dataclass(frozen=True, repr=False, eq=False)
class Study(Result, ContestFindings):
    """The result of `compare`. In a notebook it shows its verdict.

    It has all that a `Review` has, such as ``questions``, ``worth_using`` and
    ``estimate``, and these too.

    Attributes
    ----------
    model : Model
        A scikit-learn classifier that takes raw rows.
    roles : DataFrame
        Each column's kind, role and reason. ``left_out`` has the unused ones alone.
    strongest : Series
        The ROC AUC of the best columns, each alone.
    results : DataFrame
        A row for each model and remedy. ``measure`` is the goal's, and ``gain`` is
        how much better that is than the best plain model's. ``folds`` has each fold.
    recommended, winner
        The model and remedy to use; the remedy alone, or None if it is "plain".
    """

    model: Model
    setup: Setup
    chosen: Candidate
    trainer: Trainer

    def learning_curve(self) -> LearningCurve:
        """Would more rare rows help? This trains the model about sixty more times."""
        return learning_curve(self.chosen, self.setup, self.trainer)

    def save_model(self, path: Name, *, overwrite: bool = False) -> Path:
        """Write the model for ``joblib.load``, and return its path.

        It replaces no file that differs, unless ``overwrite`` is true.
        """
        file = io.BytesIO()
        joblib.dump(self.model, file)
        return save(file.getvalue(), path, (".joblib",), overwrite)

    def save_script(self, path: Name, *, overwrite: bool = False) -> Path:
        """Write the model as a script that does not need this package.

        It replaces no file that differs, unless ``overwrite`` is true.
        """
        source = script.source(self.model, self.setup)
        return save(source.encode(), path, (".py",), overwrite)
