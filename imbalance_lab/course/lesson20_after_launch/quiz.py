"""The quiz of lesson 20."""

from imbalance_lab.practice.quizzes import Question

QUESTIONS = [
    Question(
        "Overnight, the flag rate falls from 10% to almost nothing. What comes first?",
        right=(
            "Look at the inputs, column by column",
            "The world seldom changes overnight. A feed often does.",
        ),
        wrong=[
            (
                "Lower the threshold until the flags come back",
                "That hides the fault, and the ranking stays spoilt.",
            ),
            (
                "Wait for the labels, to see whether recall fell",
                "That takes weeks, and you would learn what you know already.",
            ),
        ],
    ),
    Question(
        "The inputs, the scores and the flag rate look as usual. Is the model well?",
        right=(
            "Only labels can tell",
            "The same rows may now have other outcomes. No input shows that.",
        ),
        wrong=[
            (
                "Yes, since the model has not changed either",
                "The world has a say too. The airline's new habit moved no input.",
            ),
            (
                "Yes, if a test finds no drift in any column",
                "Such a test looks at the inputs, and never at what follows from them.",
            ),
        ],
    ),
    Question(
        "Rare cases have become three times as common, and ROC AUC is as before. What "
        "does the model need?",
        right=(
            "Its probabilities corrected, or its threshold moved",
            "The ranking is sound. Only the level is wrong, as in lesson 10.",
        ),
        wrong=[
            (
                "Nothing, since its precision has even risen",
                "It tells everyone too low a risk, so it passes cases worth a flag.",
            ),
            (
                "New features",
                "They may help at any time, but nothing here says that it ranks worse.",
            ),
        ],
    ),
    Question(
        "Only flagged cases are ever looked into. What can you measure?",
        right=(
            "Precision, but not recall",
            "You see every flag's outcome, and no miss. That takes a random audit.",
        ),
        wrong=[
            (
                "Recall, but not precision",
                "Recall needs the misses, which are among the rows that nobody sees.",
            ),
            (
                "Both, from the rows that were checked",
                "Every checked row was flagged, so that recall is always 100%.",
            ),
        ],
    ),
]
