"""Find the unanswered questions that matter.

A table's values cannot say who is one person, what orders the rows or what is known in
time. So no check decides any of that. Each one measures whether the answer would
change the figures, and gives a `Question` if it would, or else None.

``falls`` is the one measurement that ``groups`` and ``time`` share. ``asking`` runs
the checks in order, and scores each answer.
"""
