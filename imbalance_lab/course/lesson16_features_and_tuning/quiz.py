"""The quiz of lesson 16."""

from imbalance_lab.practice.quizzes import Question

QUESTIONS = [
    Question(
        "A new feature lifts average precision from 0.1 to 0.6. What do you do first?",
        right=(
            "Change the future, and see whether the feature's past changes",
            "A leap like that is more often a leak than a discovery.",
        ),
        wrong=[
            (
                "Confirm it with a backtest",
                "A leaking feature leaks in the later rows too, so the backtest "
                "agrees.",
            ),
            ("Tune the model to make the most of it", "First find out if it is real."),
        ],
    ),
    Question(
        "Fraud is confirmed about 30 days after a payment. Which feature can you use?",
        right=(
            "The shop's fraud rate up to a month ago",
            "Only those labels were final when the payment came in.",
        ),
        wrong=[
            (
                "The shop's fraud rate up to yesterday evening",
                "Your table has those labels today. The model would not have had them.",
            ),
            (
                "The shop's fraud rate in the training rows",
                "For a training row, that includes its own label and later ones.",
            ),
        ],
    ),
    Question(
        "You run `GridSearchCV` on a classifier, and give no `scoring`. What does it "
        "seek?",
        right=(
            "Accuracy",
            "So a model that flags nobody does about as well as any, and may win.",
        ),
        wrong=[
            (
                "The model's own loss",
                "It calls the model's `score`, which is accuracy.",
            ),
            ("F1", "It has no idea that one class is rare."),
        ],
    ),
    Question(
        "The best of 200 candidates scored 0.41 in the search. What should you report?",
        right=(
            "Its score on rows that took no part",
            "It won partly by luck, and fresh rows bring no such luck.",
        ),
        wrong=[
            (
                "0.41, since it was cross-validated",
                "Each score was fair. The largest of 200 fair scores is not.",
            ),
            (
                "The mean of all the 200 scores",
                "That is unfair the other way, as some candidates really are poor.",
            ),
        ],
    ),
]
