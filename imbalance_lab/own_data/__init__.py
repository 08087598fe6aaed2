"""The own-data tool: from a table, or a model's scores, to a verdict.

Start with ``compare.py``, which walks through the other parts in this order.

spec, labels, rows   What the user has said, and the rows that have a label.
formats, features    How each column is read, and what the model gets of it.
splits, setup        Which rows train and which test, and all of the above together.
checks/              The questions that only the user can answer, if they matter.
contest/             Every model with every remedy, and the choice among them.
model, portable/     The model that is handed over, and the steps of its pipeline.
evaluation/          What held-out scores are worth. ``evaluate.py`` needs only this.
result, report/      What the user gets, and its wording.
"""
