"""The short exercises of lesson 00."""

from imbalance_lab.practice.exercises import Exercise

EXERCISES = [
    Exercise(
        id="00.1",
        title="The accuracy of doing nothing",
        answer=0.998,
        reasoning="The rule is right about all 9,980 honest payments, and 9,980 / "
        "10,000 is 0.998. It catches no fraud at all.",
        hints=[
            "Accuracy is the share of all payments that the rule gets right.",
            "It is wrong about the 20 frauds and right about all the others.",
        ],
        mistakes=[
            (0.002, "That is the share that the rule gets wrong."),
            (0, "It finds no fraud, but accuracy counts the honest payments too."),
            (9980, "That is how many it gets right. Divide by all the payments."),
            (0.98, "That would be 200 frauds. There are 20 in 10,000."),
        ],
    ),
]
