"""Repair a SMOTE script that leaks, skips scaling and blends categories."""

from typing import Any

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTENC
from sklearn.metrics import average_precision_score
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from imbalance_lab.course.tables import deal, distinct
from imbalance_lab.practice.task import Task, Trial, require
from imbalance_lab.practice.watching import Fit, require_same, require_use, watched

NUMBERS = ["age", "balance", "day", "days_since_contact"]
TEXT = ["marital", "education", "contact", "earlier_outcome"]
LEAK = "Split first, and fit every step on the training rows alone."


def my_smote(X: Any, y: Any, classifier: Any) -> Any:
    numbers = list(X.select_dtypes("number"))
    text = list(X.select_dtypes(exclude="number"))
    X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y)

    scaler = StandardScaler()
    X_train[numbers] = scaler.fit_transform(X_train[numbers])
    X_test[numbers] = scaler.transform(X_test[numbers])

    X_train, y_train = SMOTENC(text, random_state=0).fit_resample(X_train, y_train)
    X_train = pd.get_dummies(X_train)
    X_test = pd.get_dummies(X_test).reindex(columns=X_train.columns, fill_value=False)

    scores = classifier.fit(X_train, y_train).predict_proba(X_test)[:, 1]
    return average_precision_score(y_test, scores)


def arguments(seed: int) -> tuple[Any, ...]:
    X, y, _, _ = deal(distinct("bank", numeric=False), 2400, None, seed)
    X = X[NUMBERS + TEXT].astype(dict.fromkeys(NUMBERS, float))
    return X.reset_index(drop=True), y.reset_index(drop=True), KNeighborsClassifier(15)


def blends_categories(fit: Fit) -> bool:
    """Whether a rare row has a category, or a number of them, that no real row has."""
    common, rare = fit.X[fit.y == 0], fit.X[fit.y == 1]
    kinds = np.array([len(np.unique(column)) for column in common.T])
    codes = np.flatnonzero((kinds > 1) & (kinds <= 4))
    if not all(
        np.isin(rare[:, c].round(9), common[:, c].round(9)).all() for c in codes
    ):
        return True
    is_on = fit.X[:, kinds == 2] == common[:, kinds == 2].max(axis=0)
    n_on = is_on.sum(axis=1)
    return bool(np.ptp(n_on[fit.y == 0]) == 0 and np.ptp(n_on) > 0)


def squashed(rows: np.ndarray) -> np.ndarray:
    """For each column, whether most of its distinct values are all but equal."""
    gaps = [np.diff(np.unique(column)) for column in rows.T]
    return np.array([len(each) > 4 and np.median(each) < 1e-7 for each in gaps])


def judge(trial: Trial) -> None:
    X, y, classifier = arguments(trial.seed)

    def run(X: Any, y: Any, using: Any = classifier) -> tuple[float, list[Fit]]:
        model, fits = watched(using)
        figure = trial.call(X, y, model, returns="average_precision")
        require_use(fits, "classifier")
        return trial.number(figure, "average_precision"), fits

    figure, fits = run(X, y)
    memoriser = KNeighborsClassifier(3, weights="distance")  # It profits from any leak.
    shuffles = [pd.Series(trial.rng.permutation(y)) for _ in range(2)]
    noise = np.mean([run(X, labels, memoriser)[0] for labels in shuffles])
    trial.result = (
        f"You report an average precision of {figure:.2f}, and {noise:.2f} when the "
        f"labels are shuffled into noise. A random list has {y.mean():.2f}."
    )
    require(
        noise < 1.8 * y.mean(),
        f"Your sampler saw the test rows, so it finds a pattern even in noise. {LEAK}",
    )
    rare = fits[0].X[fits[0].y == 1]
    require(
        len(np.unique(rare, axis=0)) > y.sum(),
        "The classifier got no invented rows. Repair the SMOTE, and do not remove it.",
    )
    require(
        fits[0].X.shape[1] >= X.shape[1], "Keep all the columns, the text ones too."
    )
    require(
        not blends_categories(fits[0]),
        "Some invented clients have a blend of categories, such as partly married. "
        "`SMOTENC` keeps categories whole.",
    )
    require_same(
        fits[0].X,
        run(X.assign(balance=X["balance"] / 1024), y)[1][0].X,
        lambda: run(X, y)[1][0].X,
        "Your invented rows depend on the units: with the balance in other units, they "
        "came out differently. Scale the number columns before SMOTE.",
    )
    for n in range(8):
        # A scaler that sees a wild test value squashes the training rows' column flat.
        X_few, y_few, _, _ = deal((X, y), 400, None, trial.seed + n)
        for column in TEXT:  # Evenly, so that no category is missing from a part.
            X_few[column] = trial.rng.choice(X[column].unique(), len(X_few))
        common = trial.rng.permutation(y_few.index[y_few == 0])
        for row, column in zip(common, NUMBERS, strict=False):
            X_few.loc[row, column] = 1e12
        _, fits = run(X_few.reset_index(drop=True), y_few.reset_index(drop=True))
        spreads = np.ptp(fits[0].X, axis=0)
        flat = (spreads > 1e-13) & (spreads < 1e-4)
        require(not flat.any(), f"Your scaler saw the test rows. {LEAK}")
        require(
            not any(
                (squashed(t) & ~squashed(fits[0].X)).any() for t, _ in fits[0].scored
            ),
            "The test rows have a scaler of their own, so their numbers mean something "
            "else. Use `transform` on them, and not `fit_transform`.",
        )
    require(figure > 1.1 * y.mean(), "Your figure is no better than a random list's.")


TASK = Task(
    id="04.4",
    title="Repair a SMOTE script",
    answer=my_smote,
    arguments=arguments,
    judge=judge,
    reasoning="The figure is far lower than the script's, and it is true. Most of what "
    "the script reported came from the leak.",
    hints=[
        "Mend one fault at a time, and check after each. Begin by moving the split to "
        "the top.",
        "The order is: split, scale the numbers, `SMOTENC`, make dummies, classify. "
        "Dummies come after the sampler, so that it sees whole categories.",
        "Fit the scaler on `X_train[numbers]`, and only `transform` the test rows. "
        "Then `SMOTENC(text).fit_resample(X_train, y_train)`, where `text` lists the "
        "text columns. Then `pd.get_dummies` on each part.",
    ],
)
