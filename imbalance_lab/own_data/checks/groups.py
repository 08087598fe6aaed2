"""Are several rows about one person or thing?

A model can learn to recognise a person from some of their rows, and then be tested on
their other rows. That says nothing of how it will do on new people. But a column of
diagnoses looks just like a column of patients, and diagnoses do come again.
"""

from contextlib import suppress

import pandas as pd

from imbalance_lab.own_data.association import BEYOND_DOUBT, agreement
from imbalance_lab.own_data.checks.falls import USUALLY, Clear, Fall, QuickModel
from imbalance_lab.own_data.groups import one_of_each
from imbalance_lab.own_data.questions import Answer, Question, Topic, listed, quoted
from imbalance_lab.own_data.setup import Setup
from imbalance_lab.own_data.splits import N_FOLDS, CannotSplit

MOST_TRIED = 3  # Each column that is tried costs five fits.
# A column is worth a try if its agreement is this many standard errors.
WORTH_A_TRY = 2.5
# Where the agreement is beyond doubt, the fall need only show that it matters.
IF_BEYOND_DOUBT = USUALLY._replace(standard_errors=1)
# Holding out clusters, or values of a reading, leaves holes among the training rows'
# numbers. Those cost an honest model a little too.
AMONG_NUMBERS = Clear(roc_auc=0.03, average_precision=0.12, standard_errors=3.5)
TEXT = "Are several rows about the same person or thing?"
NO = Answer("No, or new rows will be about these same ones", {"groups": False})


def named_groups(setup: Setup, quick: QuickModel) -> Question | None:
    """Hold out whole values of the columns whose equal values most share a label."""
    if setup.spec.groups is not None:
        return None
    # Duplicates share a label whatever the column, and are kept together already.
    apart, agreements = one_of_each(setup.splitter.groups), {}
    for name, values in setup.values.iloc[apart].items():
        keys = values if values.dtype.kind == "f" else values.where(values != "")
        agreements[name] = agreement(keys, setup.rows.y[apart])

    def likelihood(name: str) -> tuple[bool, float]:
        """Of columns that group the rows alike, a name is the likeliest answer."""
        values = setup.values[name]
        is_a_name = values.dtype.kind != "f" or (values.dropna() % 1 == 0).all()
        return is_a_name, agreements[name]

    falls: dict[str, Fall] = {}
    worth_a_try = [name for name in agreements if agreements[name] > WORTH_A_TRY]
    for name in sorted(worth_a_try, key=likelihood, reverse=True)[:MOST_TRIED]:
        clear = AMONG_NUMBERS if setup.values[name].dtype.kind == "f" else USUALLY
        if agreements[name] > BEYOND_DOUBT:
            clear = IF_BEYOND_DOUBT
        with suppress(CannotSplit):
            falls[name] = quick.fall(setup, setup.assuming(groups=(name,)), clear)
    names = [name for name, fall in falls.items() if fall.is_clear]
    if not names:
        return None
    names = [name for name in names if _fits_in_folds(setup.values[name])] or names
    return Question(
        Topic.GROUPS,
        TEXT,
        f"Rows with the same value of {listed(names)} tend to have the same outcome, "
        "and the model does worse on values that it has not seen.",
        names,
        [Answer(f"Yes, {quoted(n)} says which", {"groups": n}) for n in names] + [NO],
        assumed=min(range(len(names)), key=lambda place: falls[names[place]].roc_auc),
    )


def _fits_in_folds(keys: pd.Series) -> bool:
    """Holding out a value with more rows than a fold costs any model much."""
    return keys[keys != ""].value_counts().max() <= len(keys) / N_FOLDS


def unnamed_groups(setup: Setup, quick: QuickModel) -> Question | None:
    """Hold out whole clusters of similar rows, where no column says who is who."""
    kinds = [feature.form["kind"] for feature in setup.features.values()]
    # With one number, a cluster is a band of it, and `time.bunched` tries those.
    if setup.spec.groups is not None or kinds.count("number") < 2:
        return None
    with suppress(CannotSplit):
        if quick.fall(setup, setup.assuming(groups=True), AMONG_NUMBERS).is_clear:
            return Question(
                Topic.GROUPS,
                TEXT,
                "Rows whose numbers are alike tend to have the same outcome, and the "
                "model does worse on rows unlike any that it has seen.",
                [],
                [Answer("Yes, though no column says which", {"groups": True}), NO],
            )
    return None
