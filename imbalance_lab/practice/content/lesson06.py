"""Weights and costs."""

import numpy as np

from imbalance_lab.practice.exercises import Exercise
from imbalance_lab.practice.quizzes import Question


def my_miss_weight(
    correct_pass: float, false_alarm: float, miss: float, hit: float
) -> float:
    return (miss - hit) / (false_alarm - correct_pass)


def my_weighted_score(p: float, weight: float) -> float:
    odds = weight * p / (1 - p)
    return odds / (1 + odds)


def my_balanced_row_weights(y: np.ndarray, row_weights: np.ndarray) -> np.ndarray:
    class_weights = len(y) / (2 * np.bincount(y))
    return row_weights * class_weights[y]


EXERCISES = [
    Exercise(
        id="06.1",
        title="What a miss is worth",
        answer=my_miss_weight,
        cases=[(0, 100, 1500, 500), (0, 1, 20, 0), (10, 30, 100, -60)],
        reasoning="Within each class, only the difference between the wrong decision "
        "and the right one can be influenced. The weight is the ratio of those two "
        "differences.",
        hints=[
            "For a faulty pump, how much more does a miss cost than a hit?",
            "For a working pump, how much more does a false alarm cost than a pass? "
            "Divide the first by the second.",
        ],
        mistakes=[
            (
                lambda c, f, m, h: m / f,
                "A hit has a cost too. Count only what the error adds.",
            ),
            (
                lambda c, f, m, h: (m - h) / f,
                "Do the same for the common class: a correct pass may not be free.",
            ),
            (
                lambda c, f, m, h: (f - c) / (m - h),
                "That is upside down. Dearer misses should give a larger weight.",
            ),
        ],
    ),
    Exercise(
        id="06.2",
        title="What a weight does to a score",
        answer=my_weighted_score,
        cases=[(0.2, 4), (0.5, 3), (0.03, 32), (0.1, 1)],
        reasoning="A pump with a 3% risk gets a score of about 0.5 from a model with a "
        "weight of 32. Such a score is good for ranking, but it is not a probability.",
        hints=[
            "The odds are `p / (1 - p)`. Multiply them by the weight.",
            "To get back from odds to a score, use `odds / (1 + odds)`.",
        ],
        mistakes=[
            (lambda p, w: p * w, "Multiply the odds. A score cannot go above 1."),
            (
                lambda p, w: w * p / (1 - p),
                "Those are the new odds. Convert them back.",
            ),
            (
                lambda p, w: my_weighted_score(p, 1 / w),
                "That undoes a weight. A weight on the rare class raises the score.",
            ),
        ],
    ),
    Exercise(
        id="06.3",
        title="Row weights and class weights together",
        answer=my_balanced_row_weights,
        cases=[
            (np.array([0, 0, 0, 1]), np.ones(4)),
            (np.array([1, 0, 0, 0, 0]), np.array([10.0, 1, 2, 1, 4])),
        ],
        reasoning="Weights multiply, as copies of copies would. This does the work of "
        "an oversampler, and the rows still match their weights.",
        hints=[
            "The class weights are `len(y) / (2 * np.bincount(y))`.",
            "Index that array with `y` to get one class weight for each row.",
        ],
        mistakes=[
            (
                lambda y, w: w * (len(y) / np.bincount(y))[y],
                "The formula also divides by the number of classes, which is 2.",
            ),
            (
                lambda y, w: my_balanced_row_weights(y, np.ones(len(y))),
                "Those are the class weights alone. Multiply by `row_weights`.",
            ),
            (
                lambda y, w: w * np.where(y, (y == 0).sum() / y.sum(), 1),
                "The ratio is right, but 'balanced' also scales the common class down.",
            ),
        ],
    ),
]

QUESTIONS = [
    Question(
        "A well-fitting logistic regression gets a weight of 9 on the rare class. "
        "Which threshold on the plain model makes nearly the same decisions?",
        right=("0.1", "That is 1 / (1 + 9). Plain odds of 1 to 9 become even odds."),
        wrong=[
            ("0.9", "That would flag fewer rows, and a weight flags more."),
            (
                "0.5 divided by 9",
                "It is the odds that are divided by 9, not the score.",
            ),
            (
                "None of them",
                "The weight mostly shifts all scores, as a threshold does.",
            ),
        ],
    ),
    Question(
        'One row in 1,000 is rare. What price does "balanced" put on a miss?',
        right=(
            "About 1,000 false alarms",
            "It takes its price from the class ratio, whatever your real costs are.",
        ),
        wrong=[
            ("The same as one false alarm", "That is what no weights assume."),
            (
                "Whatever gives the best F1",
                "It searches for nothing. It only counts the rows of each class.",
            ),
        ],
    ),
    Question(
        "You add weights to a fully grown tree, and recall does not rise. Why?",
        right=(
            "Every leaf holds a single class",
            "A weight can win a vote in a mixed leaf, and there are none.",
        ),
        wrong=[
            (
                "Trees ignore `class_weight`",
                "They use it to choose splits, and a shallow tree responds strongly.",
            ),
            (
                "The weight was not large enough",
                "No weight changes the answer of a leaf that holds only one class.",
            ),
        ],
    ),
    Question(
        "Weights raise your average precision from 0.1 to 0.4. What does that suggest?",
        right=(
            "The plain model fits badly somewhere, and I should look",
            "Keep the gain, and look for wild values or a missing curve.",
        ),
        wrong=[
            (
                "The plain model's threshold was too high",
                "Average precision does not depend on a threshold.",
            ),
            (
                "Adding SMOTE as well should raise it further still",
                "Both push the same way. Stacking them does nothing, or overshoots.",
            ),
        ],
    ),
]
