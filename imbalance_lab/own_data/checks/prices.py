"""What do the two errors cost?

With no prices, the measure is F1. Scores that rank better than chance can fail by that
measure, and still be worth using where a miss is much dearer than a false alarm.
"""

import pandas as pd

from imbalance_lab.own_data.evaluation.summary import Evaluation
from imbalance_lab.own_data.questions import Answer, Question, Topic
from imbalance_lab.scoring.costs import Costs


def prices(found: Evaluation, asked: list[Question]) -> Question | None:
    if found.pays is not None or any(question.voids_figures for question in asked):
        return None
    evidence = (
        "The rows are ranked better than by any simple rule, but not well enough to be "
        "of use at every price."
    )
    if found.net_benefit is not None:
        evidence += _where_it_is_ahead(found.net_benefit)
    answers = []
    for row in found.prices.itertuples():
        text = f"A miss costs {row.miss:g} and a false alarm 1"
        if row.cost < row.rule_cost:
            text += f", at which it would save about {1 - row.cost / row.rule_cost:.0%}"
        costs = Costs(false_alarm=1, miss=row.miss)
        answers.append(Answer(text, {"costs": costs}, worth_using=row.worth_using))
    text = "What does a miss cost, compared with a false alarm?"
    return Question(Topic.PRICES, text, evidence, [], answers, assumed=None)


def _where_it_is_ahead(curves: pd.DataFrame) -> str:
    """The unbroken range of thresholds around the one with the greatest lead."""
    lead = curves["model"] - curves.drop(columns="model").max(axis=1)
    if lead.max() <= 0:
        return ""
    stretch = (lead <= 0).cumsum()
    ahead = lead.index[(lead > 0) & (stretch == stretch[lead.idxmax()])]
    price_ratios = (1 - ahead) / ahead
    low, high = price_ratios.min(), price_ratios.max()
    return (
        " The decision curve puts it ahead where a miss costs from about "
        f"{low:.2g} to {high:,.0f} times as much as a false alarm."
    )
