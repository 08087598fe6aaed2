"""What some scores are worth, on rows that had no part in making them.

``figures`` gives each measure with its standard error. ``held_out`` holds the scores
and flags. ``estimate``, ``baselines`` and ``calibration`` each answer one question
about them, and ``summary`` gathers the answers. ``current`` reads today's rule.
"""
