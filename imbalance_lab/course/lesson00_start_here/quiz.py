"""The quiz of lesson 00."""

from imbalance_lab.practice.quizzes import Question

QUESTIONS = [
    Question(
        "A model for a rare disease is 99% accurate. What do you know about it?",
        right=(
            "Little, until I know how rare the disease is",
            "If one person in a hundred has it, calling everyone healthy scores 99%.",
        ),
        wrong=[
            (
                "It finds 99% of the people who have the disease",
                "Accuracy counts everyone, and nearly everyone is healthy. The model "
                "may find none of the ill.",
            ),
            (
                "It is better than guessing",
                "It beats a coin. But the best blind guess is 'healthy' every time, "
                "and that may score 99% too.",
            ),
        ],
    ),
    Question(
        "When you dragged the slider to the left, why were more deaths found?",
        right=(
            "A lower score was enough to be flagged",
            "The scores stayed the same. Only the line between yes and no moved.",
        ),
        wrong=[
            (
                "The model was trained again",
                "Nothing was trained. The bars of scores never moved, only the line.",
            ),
            (
                "The model became more accurate overall",
                "Accuracy fell, because there were more new false alarms than new "
                "hits. That can still be a good trade.",
            ),
        ],
    ),
]
