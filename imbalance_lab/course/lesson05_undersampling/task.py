"""Train on a fraction of the common rows, and judge at the real prevalence."""

from typing import Any

import numpy as np
from imblearn.pipeline import make_pipeline
from imblearn.under_sampling import RandomUnderSampler
from scipy.stats import ks_2samp
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import average_precision_score

from imbalance_lab.course.tables import distinct
from imbalance_lab.practice.task import ROUNDING, Task, Trial, require
from imbalance_lab.practice.watching import (
    chances,
    places,
    require_use,
    watched,
    what_it_is,
)


def my_quick_model(
    model: Any, X_train: Any, y_train: Any, X_test: Any, y_test: Any
) -> Any:
    a_tenth = {0: (y_train == 0).sum() // 10}
    sampler = RandomUnderSampler(sampling_strategy=a_tenth, random_state=0)
    pipeline = make_pipeline(sampler, model).fit(X_train, y_train)
    return average_precision_score(y_test, pipeline.predict_proba(X_test)[:, 1])


def arguments(seed: int) -> tuple[Any, ...]:
    """Half of the flights, with the first two thirds of the year for training."""
    X, y = distinct("flights")
    X = X.sample(frac=0.5, random_state=seed).sort_index()
    y, n = y.loc[X.index], 2 * len(X) // 3
    model = HistGradientBoostingClassifier(max_depth=3, early_stopping=False)
    return model, X.iloc[:n], y.iloc[:n], X.iloc[n:], y.iloc[n:]


def judge(trial: Trial) -> None:
    plain, X_train, y_train, X_test, y_test = arguments(trial.seed)
    model, fits = watched(plain)
    rows = X_train, y_train, X_test, y_test
    given = trial.call(model, *rows, returns="average_precision")
    figure = trial.number(given, "average_precision")
    require_use(fits, "model")
    fit, full = fits[-1], chances(plain.fit(X_train, y_train), X_test)
    trial.result = (
        f"You report an average precision of {figure:.3f} from {len(fit.y):,} rows. "
        f"All {len(y_train):,} give {average_precision_score(y_test, full):.3f}, and a "
        f"random list {y_test.mean():.3f}."
    )
    require((places(fit.X, X_test) < 0).all(), "Your model was fitted on test rows.")
    kept = places(fit.X, X_train)
    common, all_common = kept[fit.y == 0], np.flatnonzero(y_train == 0)
    require(
        (common >= 0).all(),
        "Give the model real rows, unscaled. Boosting needs no scaling.",
    )
    require(
        np.isin(np.flatnonzero(y_train), kept).all(),
        "You dropped cancelled flights too. They are the scarce ones: keep them all.",
    )
    share = len(common) / len(all_common)
    require(share < 0.99, "You kept all the common rows. Keep a tenth at most.")
    require(
        share < 0.11,
        f"You kept {share:.0%} of the common rows. A float in `sampling_strategy` is "
        "rare ÷ common, and not the share to keep. A dict gives a count.",
    )
    scheduled = X_train["sched_dep_time"].to_numpy(), X_train["temp"].to_numpy()
    for trait in (np.arange(len(y_train)), *scheduled):
        require(
            ks_2samp(trait[common], trait[all_common]).pvalue > 1e-6,
            "The common rows that you kept are not like the rest: they come from "
            "particular days or hours. Choose them at random.",
        )
    whole = [s for X, s in fit.scored if np.array_equal(X, X_test.to_numpy())]
    require(
        whole,
        "Your model did not score all the test rows as they came. Undersample only the "
        "training rows: the real world will not drop its common rows for you.",
    )
    real = average_precision_score(y_test, whole[-1])
    require(
        abs(figure - real) < ROUNDING,
        f"On all the test rows, your model's scores have an average precision of "
        f"{real:.3f}. That is not what you report."
        + what_it_is(figure, y_test, whole[-1]),
    )


TASK = Task(
    id="05.4",
    title="A tenth of the rows",
    answer=my_quick_model,
    arguments=arguments,
    judge=judge,
    reasoning="A small part of the table gives much the same ranking, and you measured "
    "it at the prevalence that the airport really has.",
    hints=[
        "`RandomUnderSampler(sampling_strategy={0: n})` keeps `n` common rows.",
        "Put it before the model in imbalanced-learn's `make_pipeline`, which leaves "
        "the test rows alone.",
        "`average_precision_score` takes `y_test` and `predict_proba(X_test)[:, 1]`.",
    ],
)
