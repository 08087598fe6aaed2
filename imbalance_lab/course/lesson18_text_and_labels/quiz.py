"""The quiz of lesson 18."""

from imbalance_lab.practice.quizzes import Question

QUESTIONS = [
    Question(
        "On text, balanced weights improve your logistic regression. What do you try "
        "next?",
        right=(
            "A plain model with a larger `C`",
            "Weights also loosen the penalty on the slopes, and that may be the whole "
            "gain.",
        ),
        wrong=[
            (
                "SMOTE on top of the weights",
                "After SMOTE, balanced weights do nothing.",
            ),
            ("Even larger weights", "They would inflate the scores further."),
        ],
    ),
    Question(
        "You labelled the messages that a model scored highest, and 80% are urgent. "
        "How common are urgent messages?",
        right=(
            "These labels cannot say",
            "You chose them for being likely. A random audit can say.",
        ),
        wrong=[
            ("About 80%", "That is the precision at the top of the list."),
            (
                "The number found, divided by all the messages",
                "That is only a floor, as it leaves out those that you have not found.",
            ),
        ],
    ),
    Question(
        "Which rows should you test on, after a campaign of model-guided labelling?",
        right=(
            "A random sample, labelled for the purpose",
            "Only it can hold the kinds of rare case that the model never suggested.",
        ),
        wrong=[
            (
                "A fifth of the labels that the campaign gathered",
                "Those are cases that the model could already recognise.",
            ),
            (
                "All the unlabelled rows, taken as common",
                "The rare cases among them would count as false alarms.",
            ),
        ],
    ),
    Question(
        "You suspect that some rare cases are labelled as common. Where do you look?",
        right=(
            "Among the common rows with high out-of-fold scores",
            "A model that has not seen their labels can still recognise them.",
        ),
        wrong=[
            ("Among the rare rows with low scores", "That finds the opposite error."),
            (
                "In a random sample of the common rows",
                "That can count them, but it finds very few.",
            ),
        ],
    ),
]
