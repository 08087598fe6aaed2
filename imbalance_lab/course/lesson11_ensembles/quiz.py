"""The quiz of lesson 11."""

from imbalance_lab.practice.quizzes import Question

QUESTIONS = [
    Question(
        "You replace one tree with a random forest. What should you expect?",
        right=(
            "A better ranking, and still few flags at 0.5",
            "Voting steadies the scores. It does not favour the rare class.",
        ),
        wrong=[
            (
                "Much higher recall at 0.5",
                "A majority of trees is hard to win for a rare class. Recall can even "
                "fall.",
            ),
            (
                "No more need to choose a threshold for the rare class",
                "The threshold comes from your costs, whatever the model.",
            ),
        ],
    ),
    Question(
        "What does balanced bagging have over a single undersampled model?",
        right=(
            "Between them, its members see far more common rows",
            "Each draws its own sample, so less is lost.",
        ),
        wrong=[
            (
                "Its probabilities are calibrated",
                "Every member sees a balanced world, so the scores are inflated.",
            ),
            ("It sees more rare rows", "Undersampling already kept all of them."),
        ],
    ),
    Question(
        "Your `RUSBoostClassifier` trains in an instant and ranks poorly. What do you "
        "check?",
        right=(
            "How many rounds it ran",
            "It stops without a word when a round is no better than chance.",
        ),
        wrong=[
            (
                "Whether the threshold is right",
                "A threshold cannot change the ranking.",
            ),
            (
                "Whether to raise `n_estimators`",
                "If it gives up after three rounds, allowing more changes nothing.",
            ),
        ],
    ),
    Question(
        "Boosting with early stopping ends after ten rounds, and ranks poorly. Why "
        "might that be?",
        right=(
            "It was watching a measure taken at 0.5",
            "No score passes 0.5 at first, so accuracy, recall and F1 stay flat.",
        ),
        wrong=[
            (
                "Ten trees have already learnt everything there is",
                "Ten small steps of boosting have hardly begun.",
            ),
            (
                "The rare class is too small for boosting",
                "Average precision was climbing from the first round.",
            ),
        ],
    ),
]
