"""What do the two errors cost?

With no prices, the measure is F1. Scores that rank better than chance can fail by that
measure, and still be worth using where a miss is much dearer than a false alarm.
"""

from imbalance_lab.own_data.evaluation.summary import Evaluation
from imbalance_lab.own_data.questions import Answer, Question, Topic
from imbalance_lab.scoring.costs import Costs


def prices(found: Evaluation) -> Question | None:
    if found.pays is not None:
        return None
    evidence = (
        "The rows are ranked better than by any simple rule, but not well enough "
    )
    evidence += "to be of use at every price."
    if found.net_benefit is not None:
        curves = found.net_benefit
        ahead = curves.index[curves["model"] > curves.drop(columns="model").max(axis=1)]
        if len(ahead):
            low, high = ((1 - t) / t for t in (ahead.to_series().quantile([0.9, 0.1])))
            evidence += (
                f" The decision curve puts the model ahead where a miss costs about "
                f"{low:.2g} to {high:,.0f} false alarms."
            )
    answers = [
        Answer(
            f"A miss costs as much as {row.miss:g} false alarms",
            {"costs": Costs(false_alarm=1, miss=row.miss)},
            worth_using=row.worth_using,
        )
        for row in found.prices.itertuples()
    ]
    text = "What does a miss cost, compared with a false alarm?"
    return Question(Topic.PRICES, text, evidence, [], answers, assumed=None)
