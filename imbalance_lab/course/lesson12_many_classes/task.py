"""A classifier that takes the decision with the least expected cost."""

from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from imbalance_lab.course.tables import deal, distinct
from imbalance_lab.practice.task import Task, Trial, require
from imbalance_lab.practice.watching import decisions

GRADES = np.arange(4, 9)
STEPS_TOO_HIGH = GRADES - GRADES[:, None]
PRAISE_IS_DEAR = np.where(STEPS_TOO_HIGH > 0, 6, 1) * abs(STEPS_TOO_HIGH)


def my_grader(X: Any, y: Any, costs: Any) -> Any:
    model = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000)).fit(X, y)

    def grade(wines: Any) -> Any:
        expected_costs = model.predict_proba(wines) @ costs
        return model.classes_[expected_costs.argmin(axis=1)]

    return grade


def rows(seed: int) -> tuple[Any, ...]:
    X, y = distinct("wine", multiclass=True)
    return deal((X[y.isin(GRADES)], y[y.isin(GRADES)]), 2000, None, seed)


def judge(trial: Trial) -> None:
    X, y, X_new, y_new = rows(trial.seed)
    likeliest = my_grader(X, y, 1 - np.eye(len(GRADES)))(X_new)
    tables = {"high": PRAISE_IS_DEAR, "low": PRAISE_IS_DEAR.T}
    graded = {
        dear: decisions(trial.call(X, y, costs, returns="grade"), X_new)
        for dear, costs in tables.items()
    }
    for dear, costs in tables.items():
        grades = graded[dear]
        require(
            np.isin(grades, GRADES).all(),
            "Some of your answers are not grades from 4 to 8. `argmin` gives a "
            "column's position, and `classes_` turns that into its label.",
        )
        ours = my_grader(X, y, costs)(X_new)
        yours, best, default = (
            costs[y_new - GRADES[0], answers.astype(int) - GRADES[0]].mean()
            for answers in (grades, ours, likeliest)
        )
        trial.result = (
            f"When grading too {dear} is dear, a new wine costs you {yours:.2f}. The "
            f"likeliest grade costs {default:.2f}, and our least expected cost "
            f"{best:.2f}."
        )
        require(
            (graded["high"] != graded["low"]).any(),
            "Your grades are the same for both tables of costs. `predict` gives the "
            "likeliest grade, whatever the costs. So does a model that is always "
            "certain, in place of giving true probabilities.",
        )
        lean = (grades.mean() - y_new.mean()) / (ours.mean() - y_new.mean())
        require(
            lean > -0.5,
            "You lean towards the dear error. Take the least expected cost, with "
            "`argmin`. The truth is in the rows of `costs` and the decision in its "
            "columns, so it needs no transposing.",
        )
        require(
            yours < 1.15 * best,
            "Your decisions cost too much. The rule needs true probabilities, so use a "
            "model with no weights or resampling, and one that is not overconfident.",
        )


TASK = Task(
    id="12.4",
    title="Grade wines at the least cost",
    answer=my_grader,
    arguments=lambda seed: (*rows(seed)[:2], PRAISE_IS_DEAR.copy()),
    judge=judge,
    reasoning="One plain model serves any table of costs. The prices enter only in the "
    "last step, so they can change with no new training.",
    hints=[
        "Fit a plain model first. Then define the function inside your own, so that it "
        "can use the model and `costs`.",
        "Exercise 12.2 is the heart of it: `(probabilities @ costs).argmin(axis=1)`.",
        "That gives positions from 0 to 4. `model.classes_[positions]` gives the "
        "grades.",
    ],
)
