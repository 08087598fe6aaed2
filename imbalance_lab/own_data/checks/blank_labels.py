"""Does a blank label mean "no", or "not known"?

In many records only the cases are marked. Leaving out the blanks then throws away most
of the common class.
"""

from imbalance_lab.own_data.questions import Answer, Question, Topic, quoted
from imbalance_lab.own_data.rows import Rows
from imbalance_lab.own_data.spec import Spec

# Fewer blanks than this share change the positive share by less than a tenth of itself.
LEAST_SHARE = 0.1


def blank_labels(rows: Rows, spec: Spec) -> Question | None:
    n_all = len(rows) + rows.n_blank
    is_settled = spec.blank or rows.labels.blank_is_negative
    if is_settled or rows.n_blank < LEAST_SHARE * n_all:
        return None
    answers = [
        Answer("The outcome is not known: leave the row out", {"blank": "unknown"}),
        Answer(f"It means {quoted(rows.labels.negative)}", {"blank": "negative"}),
    ]
    if rows.n_blank > len(rows):
        arguments = {"blank": "negative", "pos_label": list(rows.labels.classes)}
        answers.append(Answer("Only the cases were marked, with any label", arguments))
    evidence = f"{rows.n_blank:,} of the {n_all:,} rows have none."
    text = f"What does it mean if a row has no label in {quoted(spec.target)}?"
    return Question(Topic.BLANK_LABELS, text, evidence, [spec.target], answers)
