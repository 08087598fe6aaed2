"""From a story about prices to a model that costs less than the simple rules."""

from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import imbalance_lab as lab
from imbalance_lab.course.tables import deal, distinct
from imbalance_lab.practice.task import Task, Trial, require
from imbalance_lab.practice.watching import decisions

COSTS = lab.Costs(false_alarm=500, hit=500, miss=3500)


def my_cheap_model(X: Any, y: Any) -> Any:
    false_alarm_adds, miss_adds = 500, 3500 - 500
    weights = {0: 1, 1: miss_adds / false_alarm_adds}
    model = make_pipeline(StandardScaler(), LogisticRegression(class_weight=weights))
    return model.fit(X, y)


def rows(seed: int) -> tuple[Any, ...]:
    return deal(distinct("crashes"), 10_000, None, seed)


def judge(trial: Trial) -> None:
    X, y, X_new, y_new = rows(trial.seed)
    flagged = decisions(trial.call(X, y, returns="model"), X_new)
    require(np.isin(flagged, [0, 1]).all(), "`predict` must answer with 0 or 1.")
    ours = decisions(my_cheap_model(X, y), X_new)

    def cost(flags: Any) -> float:
        return COSTS.total(lab.Sweep(y_new, flags).at(1)) / len(y_new)

    nobody, everybody = cost(np.zeros(len(y_new))), cost(np.ones(len(y_new)))
    trial.result = (
        f"For each new claim, your model costs €{cost(flagged):.0f}, and flags "
        f"{flagged.mean():.1%} of them. Flagging nobody costs €{nobody:.0f}, flagging "
        f"everybody €{everybody:.0f}, and our weighted regression €{cost(ours):.0f}."
    )
    require(
        flagged.mean() > 0.4 * ours.mean(),
        "Your model flags too few, as if a miss cost little more than a false alarm. "
        "Either it has not been told the price, or it cannot respond to it, as fully "
        "grown trees cannot.",
    )
    require(
        flagged.mean() < 2 * ours.mean(),
        "Your model flags too many, so it overprices a miss. Use the story's price, "
        'and use it once. "balanced" and resampling to 1 to 1 have a price of their '
        "own, and a weight with a lowered threshold counts yours twice.",
    )
    require(
        nobody - cost(flagged) > 0.4 * (nobody - cost(ours)),
        "You flag about the right number, but too many of the wrong claims. Try a "
        "model that ranks better.",
    )


TASK = Task(
    id="06.4",
    title="From a story to a price",
    answer=my_cheap_model,
    arguments=lambda seed: rows(seed)[:2],
    judge=judge,
    reasoning="A miss adds €3,000 and a false alarm €500, so a miss is worth six false "
    "alarms. A weight of 6, six copies and a threshold of 1/7 all say so. A "
    "price that is only roughly right does nearly as well.",
    hints=[
        "Write down the cost of each of the four outcomes. The handler is paid for a "
        "hit too.",
        "How much does each error add to the right decision? Their ratio is the "
        "weight, as in exercise 06.1.",
        "Pass `class_weight={0: 1, 1: weight}` to a scaled logistic regression, and "
        "return it fitted.",
    ],
)
