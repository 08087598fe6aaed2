"""Thresholds."""

import numpy as np

from imbalance_lab.practice.exercises import Exercise
from imbalance_lab.practice.quizzes import Question


def my_threshold_for_recall(
    y_true: np.ndarray, scores: np.ndarray, floor: float
) -> float:
    rare_scores = scores[y_true == 1]
    return max(t for t in rare_scores if (rare_scores >= t).mean() >= floor)


def my_net_benefit(y_true: np.ndarray, scores: np.ndarray, t: float) -> float:
    flagged = y_true[scores >= t]
    hits, false_alarms = (flagged == 1).sum(), (flagged == 0).sum()
    return (hits - false_alarms * t / (1 - t)) / len(y_true)


_Y = np.array([0, 1, 0, 1, 1, 0, 0, 1, 0, 0])
_SCORES = np.array([0.05, 0.9, 0.3, 0.2, 0.6, 0.7, 0.1, 0.4, 0.02, 0.25])

EXERCISES = [
    Exercise(
        id="07.1",
        title="A recall floor",
        answer=my_threshold_for_recall,
        cases=[(_Y, _SCORES, floor) for floor in (0.5, 0.6, 1, 0.1)],
        reasoning="Recall depends only on the rare rows' scores. Go down them until "
        "enough are flagged, and stop, since going lower only adds false alarms.",
        hints=[
            "Only `scores[y_true == 1]` matter.",
            "The recall at `t` is the share of those scores that are at least `t`.",
            "Try each of them as `t`, and take the largest that reaches the floor.",
        ],
        mistakes=[
            (
                lambda y, s, f: s.min(),
                "That is the lowest threshold that works. It flags everyone.",
            ),
            (
                lambda y, s, f: np.quantile(s[y == 1], 1 - f),
                "`np.quantile` lands between two scores, and can fall short of the "
                "floor.",
            ),
            (
                lambda y, s, f: my_threshold_for_recall(np.ones(len(y)), s, f),
                "That flags this share of all rows. Recall counts only the rare ones.",
            ),
        ],
    ),
    Exercise(
        id="07.2",
        title="A threshold from four costs",
        answer=0.05,
        reasoning="A false alarm adds €200. A miss adds €5,000 - €1,200 = €3,800. The "
        "threshold is 200 / (200 + 3,800) = 0.05.",
        hints=[
            "For a patient with a tumour, how much does the wrong decision add?",
            "Put the two extra costs into the formula, with the false alarm on top.",
        ],
        mistakes=[
            (200 / 5200, "A hit costs money too. Use only what a miss adds to it."),
            (200 / 3800, "Those are the odds. Divide by the sum of both extra costs."),
            (0.95, "That is upside down. Dear misses call for a low threshold."),
            (0.5, "That is right only when both errors cost the same."),
        ],
    ),
    Exercise(
        id="07.3",
        title="Net benefit",
        answer=my_net_benefit,
        cases=[(_Y, _SCORES, t) for t in (0.22, 0.5, 0.2, 0.95)],
        reasoning="The threshold does two jobs. It decides who is flagged, and it sets "
        "the rate at which false alarms are taken from the hits.",
        hints=[
            "Count the hits and false alarms among the rows with `scores >= t`.",
            "A false alarm counts `t / (1 - t)`. Divide the result by all the rows.",
        ],
        mistakes=[
            (
                lambda y, s, t: my_net_benefit(y, s, t) * len(y),
                "That is the total. Divide by the number of rows.",
            ),
            (
                lambda y, s, t: ((s >= t) * (y - (1 - y) * t)).mean(),
                "The rate is the odds, `t / (1 - t)`, not `t` itself.",
            ),
            (
                lambda y, s, t: ((s > t) * (y - (1 - y) * t / (1 - t))).mean(),
                "A score of exactly `t` is flagged, so use `>=`.",
            ),
        ],
    ),
]

QUESTIONS = [
    Question(
        "Your team can review 50 cases a day, and nobody knows the costs. How do you "
        "decide what to flag?",
        right=("Take the 50 highest scores", "A budget needs only a good ranking."),
        wrong=[
            (
                "Use the threshold with the best F1",
                "It may flag 5 cases or 500. F1 knows nothing about your team.",
            ),
            ("Tune for recall", "With no brake, that flags every case."),
        ],
    ),
    Question(
        "When can you trust the cost formula's threshold?",
        right=(
            "When the scores are calibrated",
            "The formula treats each score as the real chance of the rare class.",
        ),
        wrong=[
            (
                "When the classes have been balanced",
                "Balancing inflates the scores, so the formula flags far too much.",
            ),
            (
                "When ROC AUC is high",
                "AUC judges only the order. The formula depends on the scores' size.",
            ),
        ],
    ),
    Question(
        "A colleague picks the threshold with the best F1 on the test rows, and "
        "reports that F1. What is wrong?",
        right=(
            "The reported figure is too high",
            "The threshold was fitted to the luck of the same rows that judge it.",
        ),
        wrong=[
            (
                "Nothing, as the model never saw them",
                "The threshold is part of the model, and it did see them.",
            ),
            (
                "It should be chosen on the fitted training rows",
                "That can be worse. A flexible model is overconfident about rows that "
                "it has seen.",
            ),
        ],
    ),
    Question(
        "Two searches on different samples give thresholds of 0.16 and 0.21, with "
        "almost the same F1. What should you do?",
        right=(
            "Pick a round value between them and move on",
            "The top of the curve is flat, so the choice hardly matters.",
        ),
        wrong=[
            (
                "Search a finer grid",
                "The wobble comes from the sample, and a finer grid cannot remove it.",
            ),
            (
                "Go back to 0.5, which at least is stable",
                "It is stable, and far down the side of the hill.",
            ),
        ],
    ),
]
