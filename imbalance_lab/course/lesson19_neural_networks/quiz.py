"""The quiz of lesson 19."""

from imbalance_lab.practice.quizzes import Question

QUESTIONS = [
    Question(
        "Half of your batches hold no rare row. What does that do to training?",
        right=(
            "It makes the steps noisier",
            "On average they still point the right way. Larger batches calm them.",
        ),
        wrong=[
            (
                "It stops the network from ever learning the class",
                "Ours learnt it well. The other half of the batches do hold one.",
            ),
            ("It inflates the scores", "It is balancing the batches that does that."),
        ],
    ),
    Question(
        "After a switch to focal loss, F1 at 0.5 is higher. What do you check?",
        right=(
            "Average precision, and the mean score",
            "The scores may only have moved towards 0.5, as a new threshold would do.",
        ),
        wrong=[
            (
                "Whether the training loss has fallen",
                "It is another loss, and always smaller. The two cannot be compared.",
            ),
            ("Whether accuracy has risen", "Accuracy hardly notices a rare class."),
        ],
    ),
    Question(
        "You use balanced batches, and also weight the rare class by the class ratio. "
        "What price is on a miss?",
        right=("The ratio squared", "Each corrects by the ratio, and they multiply."),
        wrong=[
            ("The ratio", "That is what either one does alone."),
            ("Twice the ratio", "They multiply, as copies of copies would."),
        ],
    ),
    Question(
        "When does augmentation add knowledge?",
        right=(
            "When the changed picture could really turn up, with the same label",
            "Then you have taught the network something that its rows did not.",
        ),
        wrong=[
            (
                "Always, since the network gets more pictures",
                "In the catalogue, mirrored sandals did harm.",
            ),
            (
                "When it is applied to the rare class alone",
                "Then the change itself can become a sign of the rare class.",
            ),
        ],
    ),
]
